"""From a whole text to its steps: a list, a table, the classic format, or steps one after another."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from rivercross.answers.exact.crossings import Crossings
from rivercross.answers.exact.frame import DOUBT, starts_twice, unmarked
from rivercross.answers.exact.pours import Pours
from rivercross.answers.exact.steps import NotExact, Row, Shown, Step
from rivercross.loading.documents import without_repeats

Notation = Crossings | Pours
Form = Callable[[str, Notation], list[Step]]

# Lists

_PLAN_KEYS = {"moves", "solution", "steps", "actions", "crossings", "plan", "answer"}
_REMARK_KEYS = {"status", "search", "optimal", "admissible", "consistent", "reasoning", "explanation"}
_VERDICT_KEYS = {"solvable", "possible", "solved", "valid", "success"}
_COMMENT = re.compile(r"(?:#|//)[^\n]*+")
_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_LOAD = r"\[[^\[\]]*+\]|\([^()\[\]]*+\)"
_ITEMS = rf"(?:(?:{_LOAD}|{_STRING})(?:[\s,]|{_COMMENT.pattern})*+)"
LIST = rf"\[(?:\s|{_COMMENT.pattern})*+{_ITEMS}++\]"


def listed(text: str, notation: Notation) -> list[Step]:
    """A list of moves as JSON or as code writes it: `[["A", "B"], ["A"]]`, `[(A, B), (A,)]`."""
    text = text.rstrip(";.。")
    if re.match(r"""\[["'][^\[\]]*+\][\s,]*+\[""", text):  # ["A", "B"], ["A"]
        text = f"[{text}]"
    try:
        items = _moves_in(json.loads(text, object_pairs_hook=without_repeats))
    except (ValueError, RecursionError):
        items = _items_in_code(text)
    return [*notation.moves(items)]


def _moves_in(data: object) -> list[object]:
    """An object may have numbers and remarks beside its moves, but nothing that could deny them."""
    if isinstance(data, list):
        return data
    if isinstance(data, dict):
        plans = [data[key] for key in data.keys() & _PLAN_KEYS if isinstance(data[key], list)]
        counts = {key for key in data.keys() - _VERDICT_KEYS if type(data[key]) is int}
        assents = {key for key in data.keys() & _VERDICT_KEYS if data[key] is True}
        others = data.keys() - _REMARK_KEYS - counts - assents
        is_solved = data.get("status", "solved") == "solved" and not DOUBT.search(
            str(data.get("explanation"))
        )
        if len(plans) == len(others) == 1 and is_solved and (plans[0] or "status" in data or len(data) == 1):
            return list(plans[0])
    raise NotExact


def _items_in_code(text: str) -> list[object]:
    code = _COMMENT.sub("", text).strip().rstrip(";")
    if not re.fullmatch(LIST, code) or any(map(DOUBT.search, _COMMENT.findall(text))):
        raise NotExact
    items: list[object] = []
    for load, string in re.findall(f"({_LOAD})|({_STRING})", code[1:-1]):
        entries = [entry.strip("\"' \t\n") for entry in re.split("[,、]", load[1:-1]) if entry.strip()]
        items.append(entries if load else string[1:-1])
    return items


# Moves and rows of numbers, one after another

_SIDE = "left|right|[LR]|[左右]岸?"
_VALUE = rf"(?:\d{{1,100}}+|{_SIDE})"
_FIELD = re.compile(rf"(?:(\w[\w ]{{0,20}}?) ?[=:] ?)?['\"]?({_VALUE})['\"]?", re.IGNORECASE)  # m=3
_ANY_FIELD = rf"(?:\w[\w ]{{0,20}}? ?[=:] ?)?['\"]?{_VALUE}['\"]?"
BRACKETED_ROW = rf"(?<!pour)[(\[<] ?{_ANY_FIELD}(?:[,;| ]{{1,4}}+{_ANY_FIELD})++ ?[)\]>]"  # (3, 3, left)
_LABELLED = rf"[^\W\d]\w{{0,9}}[ ]?=[ ]?{_VALUE}"
_BARE_ROW = rf"""(?<![\w(])(?:
    {_LABELLED}(?:[, ]{{1,2}}{_LABELLED})++                                # m=3 c=3 b=1
    | \d++(?:,[ ]?{_VALUE})++ | \d++(?:[ \t]++{_VALUE})++ | \d++(?:-\d++)++  # 3,3,L  8 0 0  8-0-0
)(?!\w)"""
_PACKED = re.compile(r"\b(\d{3,12})\b")  # 331
_LABEL = r"(?! *+\d++ *+[,)\]>])[^,()\[\]<>\n]{1,40}+"
_KEY = re.compile(rf"[(\[<]((?:{_LABEL},){{1,11}}{_LABEL})[)\]>]")  # (cannibals, missionaries, boat)


def _in_turn(row: re.Pattern[str] | None, text: str, notation: Notation) -> list[Step]:
    """Moves, or rows of one sort, or both: `fill B, empty B`, `(0,0) -> (0,5)`, `fill B (0,5)`."""
    parts = row.split(text) if row else [text]
    if (row and len(parts) == 1) or starts_twice(text) or "..." in text:
        raise NotExact
    written: list[str | Row] = []
    for at, part in enumerate(parts):
        if at % 2 == 0:
            written += filter(None, map(unmarked, re.split(notation.separator, part)))
        else:
            written.append(_row(" ".join(part) if row is _PACKED else part))
    if not written:
        raise NotExact
    moves = iter(notation.moves([each for each in written if isinstance(each, str)]))
    return [each if isinstance(each, Row) else next(moves) for each in written]


commands: Form = partial(_in_turn, None)
WITH_ROWS: list[Form] = [
    partial(_in_turn, re.compile(f"({BRACKETED_ROW})", re.IGNORECASE)),
    partial(_in_turn, re.compile(f"({_BARE_ROW})", re.IGNORECASE | re.VERBOSE)),
    partial(_in_turn, _PACKED),
]


def keys_in(text: str) -> list[tuple[str, ...]]:
    """The labels in each bracket that may say what the columns are."""
    return [tuple(label.strip() for label in key.split(",")) for key in _KEY.findall(text)]


def _row(words: str) -> Row:
    fields = _FIELD.findall(words)
    return Row(words, tuple(_value(value) for _, value in fields), tuple(label for label, _ in fields))


def _value(words: str) -> int | str:
    if not re.fullmatch(_VALUE, words, re.IGNORECASE):
        raise NotExact
    return int(words) if words.isdecimal() else words.lower()


# The classic format

_CLASSIC_LINE = r"(\[[\d, ]{1,500}\]) *+(?:<==)?(?: *+(.+?)(过河|返回))? *+"


def classic(text: str, notation: Notation) -> list[Step]:
    """A state on each line, and then the move that led to it: `[3, 1, 0, 2, 0] <== 2个妖怪过河`."""
    steps: list[Step] = []
    for line in text.split("\n"):
        found = re.fullmatch(_CLASSIC_LINE, line)
        if not (found and isinstance(notation, Crossings)):
            raise NotExact
        row, who, way = found.groups()
        if who:
            steps.append(notation.told(who + way, notation.group(who), ("返回", "过河").index(way)))
        steps.append(_row(row))
    return steps


# Tables

_STEP_HEADING = re.compile(r"step|#|步骤|序号|次数", re.IGNORECASE)
_MOVE_HEADING = re.compile(r"move|action|operation|pour|who crosses|way|操作|过河者|方向", re.IGNORECASE)
_TOTAL_HEADING = re.compile(r".* so far|累计.*")
_HEAD_COUNT = re.compile(r"[\d,]+ in all|共\d+个")  # in place of a crowd's names


def table(text: str, notation: Notation) -> list[Step]:
    """A row for each step, with its move or its state or both, as `solve` prints it."""
    headings, *rows = list(_cells(text)) or [[]]
    if not rows or len(headings) < 2:
        raise NotExact
    first = 1 if _STEP_HEADING.fullmatch(headings[0]) else 0
    last = -1 if _TOTAL_HEADING.fullmatch(headings[-1]) else len(headings)
    rows[0][1:1] = [""] * (len(headings) - len(rows[0]))  # spaces alone do not show the start's empty cells
    numbers = [row[0] for row in rows if first]
    if any(len(row) != len(headings) for row in rows) or len(set(numbers)) < len(numbers):
        raise NotExact
    if not all(number.isdecimal() or not unmarked(number) for number in numbers):
        raise NotExact
    headings, *rows = (row[first:last] for row in (headings, *rows))
    width = len(list(takewhile(_MOVE_HEADING.fullmatch, headings)))
    moving = [row for row in rows if any(map(unmarked, row[:width]))]
    if isinstance(notation, Crossings) and width == 2:
        moves = [notation.in_table(*row[:width]) for row in moving]
    else:
        moves = notation.moves([" ".join(row[:width]) for row in moving])
    upcoming = iter(moves)
    steps: list[Step] = []
    for row in rows:
        if any(map(unmarked, row[:width])):
            steps.append(next(upcoming))
        steps += _state_in_table(headings[width:], row[width:], notation)
    return steps


def _cells(text: str) -> Iterator[list[str]]:
    for line in text.split("\n"):
        if not line.startswith("|"):
            yield re.split("  +", line.strip())
        elif line.strip("|-: "):  # not the line under the headings
            cells = re.split(r"(?<!\\)\|", line.strip().removesuffix("|"))[1:]
            yield [re.sub(r"\\(.)", r"\1", cell.strip()) for cell in cells]


def _state_in_table(headings: list[str], cells: list[str], notation: Notation) -> list[Step]:
    """A tuple under its key; a number in each column; or those at each place, unless only counted."""
    words = " | ".join(cells)
    if not cells or any(map(_HEAD_COUNT.fullmatch, cells)):
        return []
    if re.fullmatch(BRACKETED_ROW, words):
        key = headings[0].strip("()").split(", ") if headings[0].startswith("(") else []
        return [_row(words)._replace(labels=tuple(key))]
    if isinstance(notation, Crossings) and not re.fullmatch(_VALUE, cells[0]):
        return [Shown(words, notation.state_of(dict(zip(headings, cells, strict=True))))]
    return [Row(words, tuple(map(_value, cells)), tuple(headings))]
