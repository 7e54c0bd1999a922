"""From a whole text to its steps: a list, a table, the classic format, or steps one after another."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile

from rivercross.answers.exact.crossings import Crossings
from rivercross.answers.exact.frame import unmarked
from rivercross.answers.exact.plain import telling_words
from rivercross.answers.exact.pours import Pours
from rivercross.answers.exact.steps import NotExact, Row, Shown, Step
from rivercross.loading.documents import without_repeats

Notation = Crossings | Pours
Form = Callable[[str, Notation], list[Step]]

# Lists

_PLAN_KEYS = {"moves", "solution", "steps", "actions", "crossings", "plan", "answer"}
_REMARK_KEYS = {"reasoning", "search", "largest_frontier", "optimal", "admissible", "consistent"}
_TOTAL_KEY = re.compile("(?:total_|num_)?(?:total|length|cost|time|expanded|moves|steps|trips|crossings)")
_ASSENTS = [("status", "solved"), ("solvable", True), ("valid", True), ("success", True)]
_IN_A_COMMENT = re.compile(
    r"""\d+ | one | two | pair | they | their | nobody | trip | move | step | now | first
    | (?:take|bring|come|return|join|stay|row|set)s? | (?:go|cross)(?:es)?
    | across | back | home | off | behind | alone | 过河 | 返回 | 划?回来""",
    re.IGNORECASE | re.VERBOSE,
)
_COMMENT = re.compile(r"(?:\#|//)[^\n]{0,200}+")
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
        items = _items_in_code(text, notation)
    return [*notation.moves(items)]


def _moves_in(data: object) -> list[object]:
    """An object may have totals and remarks beside its moves, but nothing that could deny them."""
    if isinstance(data, dict):
        match [(key, value) for key, value in data.items() if not _is_remark(key, value)]:
            case [(key, list(moves))] if key in _PLAN_KEYS and (moves or "reasoning" not in data):
                return moves
    if not isinstance(data, list):
        raise NotExact
    return data


def _is_remark(key: str, value: object) -> bool:
    is_total = type(value) is int and bool(_TOTAL_KEY.fullmatch(key))
    return is_total or key in _REMARK_KEYS or (key, value) in _ASSENTS


def _items_in_code(text: str, notation: Notation) -> list[object]:
    """A comment may only retell the moves: `# trip 2, bring the goat back`."""
    code = _COMMENT.sub("", text).strip().rstrip(";")
    if not re.fullmatch(LIST, code):
        raise NotExact
    for word in telling_words(" ".join(_COMMENT.findall(text))):
        if not (notation.meanings(word) or _IN_A_COMMENT.fullmatch(word)):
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
_ANY_FIELD = rf"(?:\w[\w ]{{0,20}}?[=:][ ]?)?['\"]?{_VALUE}['\"]?"
BRACKETED_ROW = rf"[(\[<](?<!pour.)[ ]?{_ANY_FIELD}(?:[,;| ]{{1,4}}+{_ANY_FIELD})++[ ]?[)\]>]"  # (3, 3, left)
_LABELLED = rf"[^\W\d]\w{{0,9}}[ ]?=[ ]?{_VALUE}"
_BARE_ROW = rf"""(?:
    {_LABELLED}(?:[, ]{{1,2}}{_LABELLED})++                                # m=3 c=3 b=1
    | \d++(?:,[ ]?{_VALUE})++ | \d++(?:[ \t]++{_VALUE})++ | \d++(?:-\d++)++  # 3,3,L  8 0 0  8-0-0
)"""
_FREE = r"(?<![^\s>→⇒:;,、)])({})(?!\w|\.\d)"  # a sign that touches a number, as in -3 or 0.3, is part of it
_ROWS = [
    re.compile(row, re.IGNORECASE | re.VERBOSE)
    for row in (f"({BRACKETED_ROW})", _FREE.format(_BARE_ROW), _FREE.format(r"\d{3,12}"))  # the last is 331
]
_AIM = re.compile(  # "the goal is (0,0,0)", "the path from (3,3,1) to (0,0,0) is"
    rf"(?:(?<=the )(?:goal|start) is|\Atarget:) {BRACKETED_ROW}"
    rf"|(?:from |从){BRACKETED_ROW}(?: to |到){BRACKETED_ROW}(?= is|的)",
    re.IGNORECASE,
)
_FIRST_STEP = re.compile(r"^[ \t*#-]*+(?:\(?1[.):、](?!\d)|step 1\b|第[1一]步)", re.IGNORECASE | re.MULTILINE)


def commands(text: str, notation: Notation) -> list[Step]:
    """Moves alone: `fill B, empty B`."""
    return _in_turn([text], notation)


def _with_rows(row: re.Pattern[str], text: str, notation: Notation) -> list[Step]:
    """Rows of one sort, beside moves or alone: `fill B (0,5)`, `Levels as (5L, 3L): (0,0) -> (5,0)`."""
    if not row.search(text):
        raise NotExact
    parts = row.split(_AIM.sub("", text))
    with suppress(NotExact):
        return _in_turn(parts, notation)
    legend, rows, gaps = parts[0], parts[1::2], parts[2::2]
    if not rows or any(map(unmarked, gaps)):
        raise NotExact
    above, _, last_line = legend.rpartition("\n")  # which may only number the first row
    return [_row(words)._replace(legend=legend if unmarked(last_line) else above) for words in rows]


def _in_turn(parts: list[str], notation: Notation) -> list[Step]:
    """Every second part is a row, and the others hold moves or nothing."""
    written: list[str | Step] = []
    for at, part in enumerate(parts):
        if at % 2 == 0:
            written += filter(None, map(unmarked, re.split(notation.separator, part)))
        else:
            written.append(_row(part))
    if not written or len(_FIRST_STEP.findall("".join(parts))) > 1:  # which would be two plans
        raise NotExact
    return _with_moves(written, notation)


def _with_moves(written: list[str | Step], notation: Notation) -> list[Step]:
    """The texts are read together, since a jug's number must mean the same in all."""
    moves = iter(notation.moves([each for each in written if isinstance(each, str)]))
    return [next(moves) if isinstance(each, str) else each for each in written]


def _row(words: str) -> Row:
    fields = _FIELD.findall(" ".join(words) if words.isdecimal() else words)
    return Row(words, tuple(_value(value) for _, value in fields), tuple(label for label, _ in fields))


def _value(words: str) -> int | str:
    if not re.fullmatch(_VALUE, words, re.IGNORECASE):
        raise NotExact
    if words.isdecimal():
        return int(words)
    return "left" if words[0] in "lL左" else "right"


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
    rows[0][1:1] = [""] * (len(headings) - len(rows[0]))  # spaces alone do not show the start's empty cells
    if any(len(row) != len(headings) for row in rows):
        raise NotExact
    first = 1 if _STEP_HEADING.fullmatch(headings[0]) else 0
    last = -1 if _TOTAL_HEADING.fullmatch(headings[-1]) else len(headings)
    numbers = [row[0] for row in rows if first and unmarked(row[0])]
    if not all(map(str.isdecimal, numbers)) or len(set(numbers)) < len(numbers):
        raise NotExact
    state_begins = first + len(list(takewhile(_MOVE_HEADING.fullmatch, headings[first:])))
    written: list[str | Step] = []
    for row in rows:
        move = row[first:state_begins]
        if isinstance(notation, Crossings) and len(move) == 2 and move[0]:
            written.append(notation.in_table(*move))
        elif any(map(unmarked, move)):
            written.append(" ".join(move))
        written += _state_in_table(headings[state_begins:last], row[state_begins:last], notation)
    return _with_moves(written, notation)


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


ALL: list[Form] = [listed, table, classic, commands, *(partial(_with_rows, row) for row in _ROWS)]
