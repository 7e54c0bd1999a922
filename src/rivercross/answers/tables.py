"""Tables and lists of JSON objects, with each row put as the words that it stands for."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rivercross.answers import verdicts, vocabulary_cues
from rivercross.answers.replay import Unreadable
from rivercross.answers.sections import folded

_RULED = re.compile(r"[\s|:+=-]*+")
_OBJECTS = re.compile(r"\[\s*+\{\s*+[\"']")
MOST_LISTS = 100_000  # in one answer, drafts and states included
_MOST_COLUMNS = 30
_EMPTY_CELL = ("", "-", "—", "–", "/")
# In this order, so that a row's move comes before what it leads to
_SAYINGS = {"": "{}", "way": "{}", "amount": "{}", "from": "from {}", "to": "to {}"}


def cells_of(line: str) -> list[str]:
    """Those of a row of Markdown, or of columns set apart by tabs or wide spaces."""
    line = line.strip()
    if line.startswith("|") or line.count(" | ") > 1:
        return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))]
    return re.split(r" *+\t\s*+| {2,}+", line)


@lru_cache(256)
def column(heading: str) -> str:
    """What a column with this heading holds; "" is who crosses, or what is done."""
    kinds = vocabulary_cues.COLUMNS.items()
    return next((kind for kind, cue in kinds if re.search(cue, folded(heading[:100]))), "")


def as_steps(lines: list[str]) -> Iterator[str]:
    """The lines, one for one, with each row of a table as a numbered step and its heading left blank."""
    heading: list[str] = []
    number = 0
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        row = cells_of(line) if "|" in line or "\t" in line or "  " in line.strip() else []
        if heading and line.strip() and _RULED.fullmatch(line):
            yield ""
        elif heading and 1 < len(row) <= len(heading) and (len(row) == len(heading) or "|" in line):
            number += 1
            yield f"{number}) {_in_words(dict(enumerate(row)), heading)}".replace("<br>", "; ")
        elif 1 < len(row) <= _MOST_COLUMNS and _is_heading(row, following):
            heading, number = row, 0
            yield ""
        else:
            heading = []
            yield line


def _is_heading(row: list[str], following: str) -> bool:
    if "-" in following and _RULED.fullmatch(following):
        return True
    kinds = [column(cell) for cell in row if not re.search(r"\d", cell)]
    is_labelled = column(row[0]) == "step" or (len(kinds) == len(row) > 2 and kinds.count("state") == 2)
    return is_labelled and not re.search(r"\d", row[0]) and len(cells_of(following)) > 1


def _in_words(row: dict[int, str], heading: list[str]) -> str:
    said: dict[str, list[str]] = {kind: [] for kind in (*_SAYINGS, "return", "state")}
    for at, cell in row.items():
        title, kind = heading[at], column(heading[at])
        if (
            cell in _EMPTY_CELL
            or (kind == "return" and cell in ("无", "none"))
            or (at == 0 and cell.isdecimal() and kind in ("step", ""))
        ):
            continue
        if kind == "state" or (kind == "" and re.fullmatch(r"\d+ ?[^\W\d]{0,7}", cell) and _is_jug(title)):
            said["state"].append(f"{title.partition('(')[0]}: {cell}")
        elif kind == "" and cell.isdecimal():
            said[""].append(f"{title} = {cell}")
        elif kind == "step" and not re.search(r"\d", cell) and len(cell) > 9:
            said[""].append(cell)
        elif kind in said:
            said[kind].append(_SAYINGS.get(kind, "{}").format(cell))
    move = " ".join(words for kind in _SAYINGS for words in said[kind])
    if column(heading[0]) == "step" and not re.search(r"[1-9一二三四五六七八九十]|.{10}", row[0]):
        move = ""  # the start, or a total
    elif not said[""] and any(
        column(heading[at]) == "" and cell in _EMPTY_CELL for at, cell in row.items() if at
    ):
        move = f"none {move}"
    return "; ".join([move, *(f"then back: {cell}" for cell in said["return"]), *said["state"]])


def _is_jug(title: str) -> bool:
    return bool(re.search(vocabulary_cues.JUG_HEADING, folded(title)))


def last_objects(text: str) -> tuple[list[Any], int, int] | None:
    """The last list of JSON objects, and where it starts and ends."""
    if text.count('"status"') > 1:
        raise Unreadable(text[text.rfind('"status"') :], verdicts.TWO_ANSWERS)  # as `solve --all` prints them
    found, end = None, 0
    for _ in range(MOST_LISTS):
        if not (opening := _OBJECTS.search(text, end)):
            return found
        source = text.replace("'", '"') if opening[0].endswith("'") and not found else text
        try:
            objects, end = json.JSONDecoder().raw_decode(source, opening.start())
        except (ValueError, RecursionError):
            raise Unreadable(text[opening.start() :]) from None
        found = objects, opening.start(), end
    raise Unreadable(text, verdicts.TOO_LONG)


def object_in_words(entry: object) -> str:
    """An object with keys of its writer's choosing, read as a row under those headings."""
    if not isinstance(entry, dict) or len(entry) > _MOST_COLUMNS:
        raise Unreadable(str(type(entry).__name__))
    return _in_words(dict(enumerate(["", *map(_cell, entry.values())])), ["", *entry])


def _cell(value: object, nested: bool = False) -> str:
    if isinstance(value, list | dict) and nested:
        return "..."
    if isinstance(value, dict):
        return " + ".join(f"{_cell(n, True)} {name}" for name, n in value.items())
    if isinstance(value, list):
        return " + ".join(_cell(item, True) for item in value)
    return "" if value is None else " ".join(str(value).split())
