"""An exact form among words: a list of moves or a run of states, and what may be said around it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rivercross.answers.exact import frame
from rivercross.answers.exact.forms import BRACKETED_ROW, CLASSIC_LINE, LIST
from rivercross.answers.reading import AMBIGUOUS, TOO_LONG, TWO_ANSWERS, Reading, Replay, Unreadable, agree

_BETWEEN_ROWS = r"(?:[\s,>→⇒=-]|\\to|(?:step |S)?\d{1,9}(?:[.):]| =))*+"
_PASSAGE = re.compile(
    rf"{LIST}"
    rf"|(?:^{CLASSIC_LINE}$\n?){{2,}}+"
    rf"|{BRACKETED_ROW}(?:{_BETWEEN_ROWS}{BRACKETED_ROW}){{2,}}+"
    r"|^\|.*+\n\|[-|: ]++(?:\n\|[^|\n]*+\|[\d| ]++$){2,}+",  # a table of numbers
    re.IGNORECASE | re.MULTILINE,
)
_MOST_PASSAGES = 100
_LONGEST_INTRODUCTION = 1_000  # characters

_DENIAL = re.compile(r"impossible|no solution|unsolvable|cannot be|无解|不可能|做不到", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not?|never|bad|false|avoid)\b|n't|[不别]", re.IGNORECASE)
DOUBT = re.compile(
    r"\b(?:wait|hmm+|oops|actually|however|wrong|mistake|fails?|in(?:correct|valid)|give up)\b"
    r"|(?:not|n't) (?:know|sure)|等等|不对|不行|不知道|放弃|错",
    re.IGNORECASE,
)
_SIGNS_OFF = re.compile(
    r"\b(?:total|takes|crossings|trips|minutes|safe\w*|ever\w*|each|all|done|goal|optimal|minim\w+|solve[sd]"
    r"|because|since|helps|let me know)\b|\d (?:moves|steps)|[共最每]|\d ?[步次]|安全|完成|所有|因为|满足",
    re.IGNORECASE,
)
_NAMES_A_PLAN = re.compile(
    r"answer|ans\b|state\b|solution|plan|path|moves|sequence|trips|crossings|output|printed"
    r"|答案|解|方案|路径|步骤|序列|过程|变化|输出",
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
    def is_only_introduced(self) -> bool:
        """Whether it ends the text, and follows no denial: all that can be told without reading prose."""
        return not (frame.unwrapped(self.after).strip("\n }];.。") or self.follows_denial)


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
    if DOUBT.search(introduction) or _NEGATION.search(introduction):
        raise Unreadable(AMBIGUOUS, introduction, plan)
    # What fails may be something else, such as the safe states; or it may go on elsewhere.
    is_plan = not introduction or _NAMES_A_PLAN.search(introduction) or re.search("→|->", passages[-1])
    if not (plan.solves or (is_plan and not re.search(BRACKETED_ROW, after))):
        raise Unreadable(AMBIGUOUS, introduction or after, plan)
    return Passage(plan, before, after)


def only_signs_off(words: str) -> bool:
    """Whether each sentence gives a total, says that all is well, or takes its leave."""
    sentences = [
        each for each in re.split(r"[.!?。\n]", frame.unwrapped(words)) if re.search(r"[^\W\d_]", each)
    ]
    return all(map(_SIGNS_OFF.search, sentences)) and not re.search(r"(?i)\b(?:but|not)\b|n't|[但不]", words)


def _last_words(text: str) -> str:
    """The last line that has words, with any label such as "moves =" on the lines below it."""
    end = text[-_LONGEST_INTRODUCTION:]
    lines = end.split("\n")
    with_words = [
        at for at, line in enumerate(lines) if re.search(r"\w", frame.unmarked(frame.unwrapped(line)))
    ]
    return " ".join(lines[with_words[-1] if with_words else 0 :]).strip()
