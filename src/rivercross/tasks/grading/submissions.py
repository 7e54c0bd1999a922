"""From a row to what its judge needs. This runs in the caller's process, which alone reads puzzle files."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rivercross.loading.builtins import VAGUE_NAMES
from rivercross.loading.entry import Entry
from rivercross.loading.templates import Template, is_puzzle_file, open_template
from rivercross.rules.puzzle import LoadedPuzzle
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain
from rivercross.tasks.grading.columns import COLUMNS, Broken, Warn, column_name

PUZZLES_KEPT = 512
MAPPING = (dict, Mapping)  # the test for a dict is several times quicker


@dataclass(frozen=True)
class Source:
    """A row's `puzzle`. It is compared by its text, which is quick to look up."""

    text: str
    template: Template | BadInput = field(compare=False)


class Submission(NamedTuple):
    source: Source
    settings: str  # as on a command line, or as JSON
    answer: str  # its text, or else as JSON


class SubmissionReader:
    """Opens each distinct puzzle once. `warn` is told of a setting's column that does not count."""

    def __init__(self, folder: Path, warn: Warn | None) -> None:
        self._folder, self._warn = folder, warn
        self._source = lru_cache(PUZZLES_KEPT)(self._open)
        self._source_and_columns = lru_cache(PUZZLES_KEPT)(self._find_setting_columns)

    def read(self, row: object) -> Submission:
        if isinstance(row, Broken):
            raise row.error
        if not isinstance(row, MAPPING):
            raise Entry(row).expected(Message("an object with a puzzle and an answer"))
        puzzle, answer = _required(row, "puzzle"), _required(row, "answer")
        source, columns = self._source_and_columns(_puzzle_text(puzzle), tuple(row))
        cells = {name: row[name] for name in columns if not _is_blank(plain(row[name]))} if columns else {}
        settings = self._settings(plain(row.get("settings")), cells)
        return Submission(source, settings, answer if isinstance(answer, str) else _as_json(answer))

    def _open(self, text: str) -> Source:
        try:
            return Source(text, open_template(self._folder / text if is_puzzle_file(text) else text))
        except BadInput as error:
            return Source(text, error)

    def _find_setting_columns(self, text: str, columns: tuple[object, ...]) -> tuple[Source, list[str]]:
        """The puzzle, and the columns that are named after one of its settings."""
        source = self._source(text)
        if isinstance(source.template, BadInput):
            return source, []
        others = [column for column in columns if isinstance(column, str) and column not in COLUMNS]
        try:
            settings = source.template.setting_names(others)
        except BadInput as error:
            return Source(text, error), []
        return source, [
            column
            for column, setting in settings.items()
            if column_name(column) == setting.lower() or column_name(column) not in VAGUE_NAMES
        ]

    def _settings(self, written: object, cells: Mapping[str, object]) -> str:
        if isinstance(written, MAPPING):
            text = _as_json(written)
        elif _is_blank(written):
            return _as_json(cells) if cells else ""
        elif isinstance(written, str):
            text = written
        else:
            raise Entry(written, "settings").expected(Message("a table, or text such as pairs=4 seats=3"))
        if cells and self._warn and (ignored := [column for column in cells if column not in text]):
            self._warn(
                Message(
                    "warning: the column {shown} is ignored in rows that also have 'settings'",
                    shown=quoted(ignored[0]),
                )
            )
            self._warn = None
        return text


def _required(row: Mapping[Any, object], key: str) -> Any:
    if (value := plain(row.get(key))) is None:
        raise BadInput(Reason("bad_value", "the key {shown} is missing or null", shown=quoted(key)))
    return value


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _puzzle_text(puzzle: object) -> str:
    if isinstance(puzzle, str):
        return puzzle.strip()
    if isinstance(puzzle, os.PathLike):
        return os.fsdecode(puzzle)
    if isinstance(puzzle, Mapping | LoadedPuzzle):
        return _as_json(puzzle.document if isinstance(puzzle, LoadedPuzzle) else puzzle)
    raise Entry(puzzle).expected(Message("a puzzle's name, a path, a mapping or JSON text"))


def _as_json(value: object) -> str:
    try:
        return _JSON.encode(value)
    except (TypeError, ValueError, RecursionError):
        raise BadInput(
            Reason("bad_row", "the row has a value that cannot be written as JSON, or is nested too deeply")
        ) from None


def _encodable(value: Any) -> object:
    """What JSON can hold, for the mappings, ranges and NumPy values that `load` takes too."""
    if (simpler := plain(value)) is not value:
        return simpler
    return dict(value) if isinstance(value, Mapping) else list(value)


_JSON = json.JSONEncoder(ensure_ascii=False, default=_encodable)
