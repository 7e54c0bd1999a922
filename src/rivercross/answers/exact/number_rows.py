"""Rows of numbers in a text, however they are written: (3,3,1), 3-3-1, m=3 c=3, 331, or a table's columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from rivercross.answers import verdicts
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.replay import Unreadable
from rivercross.answers.tables import cells_of
from rivercross.support.limits import PROSE_CHARACTERS

_MOST_ROWS = 400_000
_INSIDE = r"[^()\[\]{}\n]"
_BRACKETED = re.compile(
    rf"[(\[{{]((?:{_INSIDE}|[(\[][\d, ]{{1,40}}[)\]]){{1,2000}}+)[)\]}}]|<([^<>()\[\]\n]{{1,200}}+)>"
)
_FIELD = re.compile(r"(?:([^=:]{1,30}?) ?[=:] ?)?(?:(-?\d{1,100}) ?([^\W\d]{0,15})|([^\W\d]{1,9}))")
_BARE = [
    re.compile(rf"(?<![\w,./-])({run})(?![\w/-]|[.,]\d)", re.ASCII)
    for run in (
        r"[A-Za-z]\w{0,9} ?= ?\w{1,100}(?:,? ?\b[A-Za-z]\w{0,9} ?= ?\w{1,100}){1,30}+",
        r"\d{1,100}(?:-\d{1,100}){1,30}+|\d{1,100}(?:/\d{1,100}){1,30}+",
        r"\d{1,100}(?:,\d{1,100}){1,30}+(?:,[LR])?",
        r"\d{1,100}(?:, \d{1,100}){1,30}+(?:, [LR])?",
        r"\d{1,100}(?:[ \t]++\d{1,100}\b){1,30}+(?:[ \t]++[LR])?",
    )
]
_PACKED = re.compile(r"\b(?:\d{3,12}|\d\d[LR]|[LR]{3,12}|[EW]{3,12})\b", re.ASCII)
_SPACED = re.compile(r"[\d ]*+(?:[A-Za-z]|left|right)?|(?:[A-Za-z] )++[A-Za-z]")
_MAY_BE_ROW = re.compile(
    r"\d[^\W\d]{0,15}+\W{1,20}+(?:\w{1,30}+ ?[=:] ?)?\d|\d{3}|\d[LR]|[LREW]{3}|[(\[{<][^,()]{1,30}+,|\|"
)
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST_LABEL = 200

Values = tuple[int | str, ...]


class Row(NamedTuple):
    line: int
    words: str
    values: Values
    labels: str = ""  # of its fields, or of its table's columns
    before: str = ""  # the other words on its line, as far as the next row
    after: str = ""

    @property
    def alone(self) -> bool:
        return not _LETTER.search(self.before + self.after)

    @property
    def stands_clear(self) -> bool:
        """Whether it is plainly one row, rather than numbers in a sentence or two rows."""
        return (self.alone or self.words[0] in "([<{|") and len(_BRACKETED.findall(self.words)) < 2


def row_sets(text: str) -> list[list[Row]]:
    """Each set of rows that are written alike, and have the same width. A long text needs brackets."""
    if text.count("\n") > 2 * _MOST_ROWS:
        raise Unreadable(text, verdicts.TOO_LONG)
    lines = [(number, line) for number, line in enumerate(text.split("\n")) if _MAY_BE_ROW.search(line)]
    bracketed = list(islice(_bracketed(lines), _MOST_ROWS + 1))
    if len(bracketed) > _MOST_ROWS:
        raise Unreadable(text, verdicts.TOO_LONG)
    finders = [_in_halves(iter(bracketed)), iter(bracketed)]
    if len(text) <= PROSE_CHARACTERS:
        finders += [_in_columns(lines), *(_bare(lines, run) for run in (*_BARE, _PACKED))]
    sets = []
    for finder in finders if lines else ():
        by_width: dict[int, list[Row]] = {}
        for row in finder:
            by_width.setdefault(len(row.values), []).append(row)
        sets += sorted(by_width.values(), key=lambda rows: -len(rows) * len(rows[0].values))[:3]
    return sets


def _fields(texts: list[str]) -> tuple[Values, str]:
    """The values and their labels; or nothing, if these are not the fields of a state."""
    values: list[int | str] = []
    labels = []
    for text in texts:
        if not (found := _FIELD.fullmatch(text.strip(" \t()[]").replace("'", "").replace('"', ""))):
            return (), ""
        values.append(int(found[2]) if found[2] else found[4].lower())
        labels.append(found[1] or (found[0] if found[3] else ""))
    words = {value for value in values if isinstance(value, str)}
    return (tuple(values), ", ".join(labels)) if len(values) > 1 and len(words) <= 2 else ((), "")


def _on_line(number: int, line: str, found: list[tuple[re.Match[str], Values, str]]) -> Iterator[Row]:
    edges = [0, *(edge for match, _, _ in found for edge in match.span()), len(line)]
    for at, (match, values, labels) in enumerate(found):
        before, after = line[edges[2 * at] : match.start()], line[match.end() : edges[2 * at + 3]]
        if not (before and re.search(cues.NO_STATE, before[-12:].lower())):
            yield Row(number, match[0], values, labels, before[-_LONGEST_LABEL:], after[:_LONGEST_LABEL])


def _bracketed(lines: list[tuple[int, str]]) -> Iterator[Row]:
    known: dict[str, tuple[Values, str]] = {}
    budget = 2 * _MOST_ROWS  # of brackets, whatever they hold
    for number, line in lines:
        found = []
        # A list of states is not one state of several parts.
        listed = (
            re.sub(r"\[(?=(?: ?[(\[][^()\[\]]{1,60}[)\]],){2})", " ", line) if line.count(",") > 4 else line
        )
        for match in _BRACKETED.finditer(listed):
            if not (budget := budget - 1):
                raise Unreadable(line, verdicts.TOO_LONG)
            inside = match[1] or match[2]
            if inside not in known:
                known[inside] = _fields(re.split(" +" if _SPACED.fullmatch(inside) else "[,;|]", inside))
            if known[inside][0]:
                found.append((match, *known[inside]))
        yield from _on_line(number, line, found)


def _in_halves(rows: Iterator[Row]) -> Iterator[Row]:
    """One row of each line that has two, as in "left (3, 1), right (0, 2)"."""
    for _, group in groupby(rows, key=lambda row: row.line):
        one, *others = islice(group, 3)
        if len(others) != 1:
            return
        words = one.words + one.after + others[0].words
        yield one._replace(words=words, values=one.values + others[0].values, after=others[0].after)


def _in_columns(lines: list[tuple[int, str]]) -> Iterator[Row]:
    """The columns of a table that hold only numbers or sides, other than one that numbers the rows."""
    table = [(number, line, row) for number, line in lines if "|" in line and len(row := cells_of(line)) > 2]
    body = [entry for entry in table if sum(cell.isdecimal() for cell in entry[2]) > 1]
    if not body or body[0] is table[0] or len({len(row) for _, _, row in (table[0], *body)}) > 1:
        return
    columns = [
        (title, cells)
        for title, *cells in zip(table[0][2], *(row for _, _, row in body), strict=True)
        if all(map(_FIELD.fullmatch, cells)) and (cells[0][:1].isdecimal() or len(set(cells)) <= 2)
    ]
    if columns and _counts_up(columns[0][1]):
        del columns[0]
    labels = ", ".join(title for title, _ in columns)
    for at, (number, line, _) in enumerate(body):
        if values := _fields([cells[at] for _, cells in columns])[0]:
            yield Row(number, line.strip(), values, labels)


def _counts_up(cells: Sequence[object]) -> bool:
    return any(list(map(str, cells)) == [str(n + first) for n in range(len(cells))] for first in (0, 1))


def _bare(lines: list[tuple[int, str]], run: re.Pattern[str]) -> Iterator[Row]:
    rows: list[Row] = []
    for number, line in lines:
        fields = ((match, *_fields(_parts(match[0], packed=run is _PACKED))) for match in run.finditer(line))
        rows += _on_line(number, line, [entry for entry in fields if entry[1]])
    numbered = len(rows) > 2 and _counts_up([row.values[0] for row in rows])
    yield from (row._replace(values=row.values[numbered:]) for row in rows)


def _parts(run: str, *, packed: bool) -> list[str]:
    return list(run) if packed else re.split(r"[\s,/-]+", re.sub(" ?= ?", "=", run))
