"""A text as lines, each with its indent and its bullet or number: one step to a line, and no line broken."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rivercross.answers import tables, verdicts, vocabulary
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.replay import Unreadable
from rivercross.answers.sections import folded

_MARK = re.compile("|".join(cues.STEP_MARKS))
_MAY_HAVE_MARK = re.compile(
    r"\d[.):、-]|[一二三四五六七八九十第]|[pdgnre骤] ?#?\d|(?:st|nd|rd|th) [stmcrpaj]|step "
)  # for speed
_OPENS_SMALL = re.compile(r"\s*+[a-z]{2}")
_BULLET = re.compile(
    r"\s*+(?:(?:>|//|[^\x00-\uffff](?= ?(?:\d\.|第|Step)))\s*+)*+(?:(#++)"
    r"|([-*+•·](?!\S)|(?:[a-z]|[ivx]{2,4})\. |(?:[A-Za-z]|[ivx]{2,4})\) |\[1\]))?\s*+"
)
_AFTER_MARK = re.compile(r"(?:[\s:.,、)]|[—–-](?![->]))*+")
_SIGN_BEFORE_MARK = re.compile(r"(?:^|[.;。:,!)])\s*+$")
_OPENS_STEP = re.compile(r"(?!\s*+(?:[.;。→]|$))")  # unlike the time in "A returns (1)."
_SENTENCE_END = re.compile(r"[.!?;。\n][\s.]*+")
_MOST_SENTENCES = 20_000
_LONGEST_MARK = 8
_SHORTEST_BARE_RUN = 3  # of marks with no sign before them, as on a page whose line breaks are lost
_NO_ITEM = ("", "#")  # the styles of lines that are not in a list
_PHASE = re.compile(cues.PHASE)
_INTRODUCTION = re.compile(cues.INTRODUCTION)
_SEQUENCE = re.compile(r"(?:\w{1,20} ?[=:] ?)?\[(.*)\]\W*")
_ITEM = re.compile(r"(?:[^,()\[\]]|[(\[][^()\[\]]*+[)\]])++")
_NUMBERS = vocabulary.NUMBERS | {word: n for n, word in enumerate(vocabulary.ORDINALS[0].split(), 1)}
_LEADING_NUMBER = re.compile(r"^\s*+(\d{1,6})(?:[ \t]++(?=\S)|\.(?=\d))")
_TERM = r"\d{1,9}+(?: ?(?:[Ll]\w{0,6}+|gal\w{0,4}+|min\w{0,4}+|升|分钟))?+"
_SUM = re.compile(
    rf"\b{_TERM}(?: ?[-+] ?{_TERM}){{1,30}}+ ?= ?\d++", re.ASCII
)  # arithmetic, which names nobody
_LONG_LINE = 60  # characters: a longer one may have been broken to fit a page


class Line(NamedTuple):
    text: str
    indent: int = 0
    style: str = ""  # "#" for a heading, "-" for a bullet, or how its number is written
    number: int | None = None
    apart: bool = False  # there is a blank line above


def lines_of(text: str) -> list[Line]:
    if len(_SENTENCE_END.findall(text)) > _MOST_SENTENCES:
        raise Unreadable(text, verdicts.TOO_LONG)
    lines: list[Line] = []
    apart, last = False, 0
    for written in _unwrapped(_numbered(list(tables.as_steps(_SUM.sub("total", text).split("\n"))))):
        if not written.strip(" \t\r|"):
            apart = True
            continue
        for line in _parted(written, last):
            lines.append(line._replace(apart=apart))
            apart, last = False, last if line.number is None else line.number
    return _without_phases(lines)


def _without_phases(lines: list[Line]) -> list[Line]:
    """A line such as "Phase 2: get the monks over" is no move if it heads the items of a list."""
    kept: list[Line] = []
    for line in lines:
        under_heading = kept and kept[-1].style in _NO_ITEM and line.style not in _NO_ITEM
        if under_heading and _PHASE.fullmatch(folded(kept[-1].text[:200])):
            kept.pop()
            line = line._replace(apart=True)
        kept.append(line)
    return kept


def _numbered(lines: list[str]) -> list[str]:
    """A number alone at the start of a line is the step's, if all such numbers count up."""
    numbers = [int(found[1]) for found in map(_LEADING_NUMBER.match, lines) if found]
    if len(numbers) < 4 or numbers[0] > 1 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return lines
    return [_LEADING_NUMBER.sub(r"\1) ", line) for line in lines]


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """A line goes on in the next if it breaks off within a sentence, in a paragraph that has sentences."""
    held: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        held.append(line.strip() if held else line.rstrip())
        broken = _OPENS_SMALL.match(following) and re.search(r"[A-Za-z,)-]$", held[-1][-1:])
        in_prose = broken and (
            len(line) > _LONG_LINE or re.search(r"[a-z]\. [A-Z]|[a-z]\.$", f"{line}\n{following}")
        )
        if not (in_prose and "|" not in line and not _MARK.match(following.strip())):
            yield " ".join(held)
            held = []


def _parted(written: str, last: int) -> Iterator[Line]:
    """Steps that run on in one line are parted at their numbers, as are the items of a list in brackets."""
    bullet = _BULLET.match(written)
    assert bullet
    indent, text = len(written.expandtabs(4)) - len(written.expandtabs(4).lstrip()), written[bullet.end() :]
    if (listed := _SEQUENCE.fullmatch(text)) and len(items := _ITEM.findall(listed[1])) > 4:
        yield from (Line(item.strip(), indent, "[", n) for n, item in enumerate(items, 1))
        return
    line, start = Line("", indent, "#" if bullet[1] else "-" if bullet[2] else ""), 0
    for mark in _step_marks(folded(text), last):
        if before := text[start : mark.start()].rstrip():
            yield from _introduced(line._replace(text=before))
        if before or not start:
            line = Line("", indent, str(mark.lastindex), _number(mark))
        start = mark.end()
    yield from _introduced(line._replace(text=text[start:]))


def _step_marks(text: str, last: int) -> list[re.Match[str]]:
    """One that opens the line, and any run of marks that are written alike and count up."""
    hints = [hint.start() for hint in islice(_MAY_HAVE_MARK.finditer(text), 2)]
    if len(hints) < 2 and not (hints and hints[0] > _LONGEST_MARK):  # the usual line, only for speed
        return [mark] if hints and (mark := _MARK.match(text)) else []
    marks = list(_MARK.finditer(text))
    opening = marks[:1] if marks and marks[0].start() == 0 else []
    runs = {_style(mark): [mark] for mark in opening}
    for mark in marks[len(opening) :]:
        run = runs.setdefault(_style(mark), [])
        expected = (_number(run[-1]) + 1,) if run else (1, last + 1)
        if _number(mark) in expected and _OPENS_STEP.match(text, mark.end()):
            run.append(mark)
    longest = max(runs.values(), key=len, default=[])
    after_signs = all(
        _SIGN_BEFORE_MARK.search(text, max(mark.start() - 9, 0), mark.start()) for mark in longest
    )
    if len(longest) < (1 if after_signs else _SHORTEST_BARE_RUN):
        return opening
    return longest if longest[:1] == opening else opening + longest


def _style(mark: re.Match[str]) -> tuple[int | None, str]:
    """Which pattern it fits, and its sign: "1)" and "2:" are not of one list."""
    return mark.lastindex, mark[0][-1] if mark[0][-1] in ".:)、" else ""


def _number(mark: re.Match[str]) -> int:
    written = mark[mark.lastindex or 0]
    return int(written) if written.isdecimal() else _NUMBERS.get(written, 0)


def _introduced(line: Line) -> Iterator[Line]:
    """What follows "here is the solution:" is a line of its own."""
    if line.number is not None:
        line = line._replace(text=_AFTER_MARK.sub("", line.text, 1))
    found = _INTRODUCTION.search(folded(line.text)) if line.number is None and ":" in line.text[:-1] else None
    if found and line.text[found.end() :].strip():
        yield line._replace(text=line.text[: found.end()])
        line = Line(line.text[found.end() :].strip(), line.indent)
    yield line
