"""An exact form among words: a list of moves or a run of states, and what may be said around it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rivercross.answers.exact import frame
from rivercross.answers.exact.forms import BRACKETED_ROW, CLASSIC_LINE, LIST
from rivercross.answers.exact.frame import DOUBT
from rivercross.answers.reading import AMBIGUOUS, TOO_LONG, TWO_ANSWERS, Reading, Replay, Unreadable, agree

_BETWEEN_ROWS = r"(?:[\s,>→⇒=-]|\\to|(?:step |S)?\d{1,9}(?:[.):]| =))*+"
_PASSAGE = re.compile(
    rf"{LIST}"
    rf"|(?:^(?=.{{0,500}}<==){CLASSIC_LINE}$\n?){{2,}}+"
    rf"|{BRACKETED_ROW}(?:{_BETWEEN_ROWS}{BRACKETED_ROW}){{2,}}+"
    r"|^\|.*+\n\|[-|: ]++(?:\n\|[^|\n]*+\|[\d| ]++$){2,}+",  # a table of numbers
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_TITLE = 20  # characters
_MOST_PASSAGES = 100
_LONGEST_INTRODUCTION = 1_000  # characters

_DENIAL = re.compile(r"impossible|no solution|unsolvable|cannot be|无解|不可能|做不到", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not?|never|bad|false|avoid)\b|n't|[不别]", re.IGNORECASE)
_RENAMES = re.compile(r"\b(?:[Ll]et|[Cc]all) [A-Z]\b|[设令] ?[A-Z]")  # Let A be the big jug
_TOTAL = re.compile(
    r"(?:\d+|one|five|seven|nine|eleven)[ *]*+(?:[a-z]+ )?"
    r"(?:crossing|trip|move|step|pour|operation|minute|edge)s?"
    r"|倒?[\d一二三四五六七八九十 ]{1,9}(?:[步次趟]|分钟)|length \d+",
    re.IGNORECASE,
)
_ALL_IS_WELL = re.compile(
    r"\b(?:safe(?:ly|ty)?|satisf\w+|done|optimal|minim\w+|solve[sd]|helps|let me know|as required)\b"
    r"|goal (?:is )?reached|reach\w* the goal|(?:everyone|all)\b.* (?:across|on the right)"
    r"|constraints hold|(?:is ever|never) (?:exposed|outnumbered|left|with)"
    r"|安全|以上就是|完成|满足|到达目标",
    re.IGNORECASE,
)
_GOES_FURTHER = re.compile(
    r"\b(?:but|not|cannot|nobody|un(?:safe|solv\w+)|then|next|finally|more|back|into|(?:take|move)s? the"
    r"|(?:return|bring|send|row|go|cross|carr(?:y|ie)|fill|empty|tip)e?s?|pour \w+|(?-i:[B-H]))\b"
    r"|never (?!exposed|outnumbered|left|with)|\bno(?:ne)?\b(?!.{0,99} ever )"
    r"|n't|[但不没未再回带倒装→]|->|然后|最后|(?<![a-z_])\d",
    re.IGNORECASE,
)
_LISTS_CHOICES = re.compile(r"(?:forbidden|possible|legal|allowed|available) (?:moves|trips)", re.IGNORECASE)
_NAMES_A_PLAN = re.compile(
    r"answer|ans\b|state\b|solution|plan|path|moves|sequence|trips|crossings|output|printed"
    r"|答案|解|方案|路径|步骤|序列|过程|变化|输出|结果",
    re.IGNORECASE,
)


class Passage(NamedTuple):
    """A plan, and the words around it."""

    plan: Replay
    before: str
    after: str

    @property
    def follows_denial(self) -> bool:
        """Whether the words before it speak of there being no solution."""
        return bool(_DENIAL.search(self.before))

    @property
    def stands_alone(self) -> bool:
        """Whether it follows no denial, and only a sign-off follows it. That needs no reading of prose."""
        return only_signs_off(self.after) and not self.follows_denial


def passage_in(text: str, read: Callable[[str], Reading | None]) -> Passage | None:
    """The plan that every exact passage of the text makes, if it has any and is offered as the answer."""
    passages = [found[0] for found in _PASSAGE.finditer(text)]
    if len(passages) > _MOST_PASSAGES:
        raise Unreadable(TOO_LONG, text)
    readings = {words: read(words) for words in passages}
    plans = [reading for reading in readings.values() if isinstance(reading, Replay)]
    if not plans:
        return None
    plan = plans[0]
    are_as_good = all(other.solves and other.cost == plan.cost for other in plans)
    for words, reading in readings.items():
        if not (isinstance(reading, Replay) and (are_as_good or agree(plan, reading))):
            raise Unreadable(TWO_ANSWERS, words)

    before, _, after = text.rpartition(passages[-1])
    before = _PASSAGE.sub("\n", before)
    introduction = _last_words(before)
    if DOUBT.search(introduction) or _NEGATION.search(introduction) or _RENAMES.search(before):
        raise Unreadable(AMBIGUOUS, introduction, plan)
    # What fails may be something else, such as the safe states; or it may go on elsewhere.
    is_plan = not introduction or _NAMES_A_PLAN.search(introduction) or re.search("→|->", passages[-1])
    may_be_other = _LISTS_CHOICES.search(introduction) or re.search(BRACKETED_ROW, after)
    if not plan.solves and (may_be_other or not is_plan):
        raise Unreadable(AMBIGUOUS, introduction or after, plan)
    return Passage(plan, before, after)


def without_title_and_sign_off(text: str) -> str:
    """Without a first line such as "Output:" that offers a plan, and a last line that only signs off."""
    lines = text.strip().split("\n")
    title = lines[0].strip("*# ")
    is_title = title.endswith(":") and _NAMES_A_PLAN.search(title) and len(title) <= _LONGEST_TITLE
    if is_title and not any(each.search(title) for each in (DOUBT, _NEGATION, _DENIAL, _LISTS_CHOICES)):
        lines = lines[1:]
    if lines and only_signs_off(lines[-1]):
        lines = lines[:-1]
    return "\n".join(lines)


def only_signs_off(words: str) -> bool:
    """Whether each sentence gives a total, says that all is well, or takes its leave."""
    for sentence in re.split(r"[.!?。\n]", frame.unwrapped(words)):
        rest, totals = _TOTAL.subn("", sentence)
        if re.search(r"\w", sentence) and not (totals or _ALL_IS_WELL.search(rest)):
            return False
        if _GOES_FURTHER.search(rest):
            return False
    return not (DOUBT.search(words) or _DENIAL.search(words))


def _last_words(text: str) -> str:
    """The last line that has words, with any label such as "moves =" on the lines below it."""
    end = text[-_LONGEST_INTRODUCTION:]
    lines = end.split("\n")
    with_words = [
        at for at, line in enumerate(lines) if re.search(r"\w", frame.unmarked(frame.unwrapped(line)))
    ]
    return " ".join(lines[with_words[-1] if with_words else 0 :]).strip()
