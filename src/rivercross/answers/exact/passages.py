"""An exact form among words: a list of moves or a run of states, and what may be said around it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rivercross.answers.exact import frame
from rivercross.answers.exact.forms import BRACKETED_ROW, LIST
from rivercross.answers.reading import AMBIGUOUS, TOO_LONG, TWO_ANSWERS, Reading, Replay, Unreadable, agree

_BETWEEN_ROWS = r"(?:[\s,>→⇒=-]|\\to|(?:step |S)?\d{1,9}(?:[.):]| =))*+"
_PASSAGE = re.compile(
    rf"{LIST}"
    rf"|{BRACKETED_ROW}(?:{_BETWEEN_ROWS}{BRACKETED_ROW}){{2,}}+"
    r"|^\|.*+\n\|[-|: ]++(?:\n\|[^|\n]*+\|[\d| ]++$){2,}+",  # a table of numbers
    re.IGNORECASE | re.MULTILINE,
)
_MOST_PASSAGES = 100
_LONGEST_INTRODUCTION = 1_000  # characters

_DENIAL = re.compile(
    r"impossible|no solution|unsolvable|cannot be|not work|无解|不可能|做不到", re.IGNORECASE
)
_NEGATION = re.compile(r"\b(?:not?|never|bad|false|avoid)\b|n't|[不别]", re.IGNORECASE)
_RENAMES = re.compile(r"\b(?:[Ll]et|[Cc]all) [A-Z]\b|[设令] ?[A-Z]")  # Let A be the big jug
# All that a sign-off may say. These words cannot make a move, give a level, or take a plan back.
_SIGN_OFF = re.compile(
    r"""(?:
        \b(?:\d+|one|five|seven|nine|eleven)[ *]*+(?:crossing|trip|move|step|pour|operation|minute|edge)s?\b
        | \b(?:hope[ ]this[ ]helps|let[ ]me[ ]know[ ]if[ ]you)\b[^.!\n]*+
        | \b(?:no[ ]\w+[ ]is[ ]ever|\w+[ ](?:is|are)[ ]never)[ ](?:exposed|outnumbered|with)\b[^.!,\n]*+
        | \b(?:the|a|this|that|it|'s|we|i|my|so|and|in|of|on|as|after|is|are|has|have|be|been|can|now|total
            |takes|uses|needed|required|time|each|every|everyone|all|both|safe|safely|safety|across|done
            |goal|reached|solved|optimal|minimum|minimal|answer|solution|path|plan|state|arrow|single|operation
            |banks|checked|rules|conditions?|constraints?|satisfie[sd]|hold)\b
        | 倒?[\d一二三四五六七八九十 ]{1,9}(?:[步次趟]|分钟)
        | 一?共|总共|所以|因此|需要|最少|每|都|均|所有人?|全部|安全|满足|约束|条件|完成|到达|目标|状态|即可
        | [\s.,:;!*`}\])。-]
    )*+""",
    re.IGNORECASE | re.VERBOSE,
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
    follows_denial: bool  # the words before it speak of there being no solution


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
    if frame.DOUBT.search(introduction) or _NEGATION.search(introduction) or _RENAMES.search(before):
        raise Unreadable(AMBIGUOUS, introduction, plan)
    # What fails may be something else, such as the safe states; or it may go on elsewhere.
    is_plan = not introduction or _NAMES_A_PLAN.search(introduction) or re.search("→|->", passages[-1])
    may_be_other = _LISTS_CHOICES.search(introduction) or re.search(BRACKETED_ROW, after)
    if not plan.solves and (may_be_other or not is_plan):
        raise Unreadable(AMBIGUOUS, introduction or after, plan)
    return Passage(plan, before, after, bool(_DENIAL.search(before)))


def only_signs_off(words: str) -> bool:
    """Whether the words only give a total, say that all is well, or offer help."""
    return bool(_SIGN_OFF.fullmatch(frame.unwrapped(words)))


def _last_words(text: str) -> str:
    """The last line that has words, with any label such as "moves =" on the lines below it."""
    end = text[-_LONGEST_INTRODUCTION:]
    lines = end.split("\n")
    with_words = [
        at for at, line in enumerate(lines) if re.search(r"\w", frame.unmarked(frame.unwrapped(line)))
    ]
    return " ".join(lines[with_words[-1] if with_words else 0 :]).strip()
