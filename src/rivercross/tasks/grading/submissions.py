"""From a row to its puzzle and its answer. This runs in the caller's process, which alone reads files."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rivercross.loading.builtins import VAGUE_NAMES
from rivercross.loading.entry import Entry, fold
from rivercross.loading.settings import settings_line, split_settings
from rivercross.loading.templates import Template, is_json_text, is_puzzle_file, open_template
from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import LoadedPuzzle
from rivercross.support.errors import BadInput
from rivercross.support.messages import Lang, Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain
from rivercross.tasks.grading.formats import NOT_FOR_JSON, parse_json
from rivercross.tasks.grading.rows import COLUMNS, BrokenRow, Warn, column_name, is_blank

PUZZLES_KEPT = 512


class Submission(NamedTuple):
    """What a row asks to have judged."""

    name: str  # of the puzzle, with its settings
    puzzle: RiverOrJugs | BadInput  # or why the row cannot be judged
    answer: str = ""  # its text, or else as JSON


class SubmissionReader:
    """Opens and loads each puzzle once. `warn` hears of columns that do not count."""

    def __init__(self, folder: Path, lang: Lang, warn: Warn | None) -> None:
        self._folder = folder
        self._lang = lang
        self._warn = warn
        self._opened = lru_cache(PUZZLES_KEPT)(self._open)
        self._loaded = lru_cache(PUZZLES_KEPT)(self._load)

    def read(self, row: object) -> Submission:
        """What this row submits. A fault in it is returned, not raised."""
        try:
            return self._read(row)
        except BadInput as error:
            return Submission("", error)

    def _read(self, row: object) -> Submission:
        if isinstance(row, BrokenRow):
            raise row.error
        if not isinstance(row, Mapping):
            raise Entry(row).expected(Message("an object with a puzzle and an answer"))
        given_puzzle = _required(row, "puzzle")
        answer = _required(row, "answer")
        source = _source_text(given_puzzle)
        columns = tuple(row)
        _, setting_columns = self._opened(source, columns)
        cells = {column: row[column] for column in setting_columns if not is_blank(plain(row[column]))}
        settings = self._settings_text(plain(row.get("settings")), cells)
        name, puzzle = self._loaded(source, columns, settings)
        return Submission(name, puzzle, answer if isinstance(answer, str) else _as_json(answer))

    def _open(self, source: str, columns: tuple[object, ...]) -> tuple[Template | BadInput, list[str]]:
        """The puzzle without its settings, and the columns that are named after one of them."""
        others = [column for column in columns if isinstance(column, str) and column not in COLUMNS]
        try:
            template = open_template(self._folder / source if is_puzzle_file(source) else source)
            settings = template.setting_names(others)
        except BadInput as error:
            return error, []
        setting_columns = [
            column
            for column, setting in settings.items()
            if column_name(column) == setting.lower() or column_name(column) not in VAGUE_NAMES
        ]
        return template, setting_columns

    def _load(
        self, source: str, columns: tuple[object, ...], written: str
    ) -> tuple[str, RiverOrJugs | BadInput]:
        """A name for the puzzle, and the puzzle or why there is none."""
        template, _ = self._opened(source, columns)
        name = Message("(puzzle in the row)").say(self._lang) if is_json_text(source) else source
        if isinstance(template, BadInput):
            return name, template
        try:
            settings = template.read(_parsed_settings(written))
            puzzle = template.fill(settings)
        except BadInput as error:
            return name, error
        if isinstance(template.source, str):
            name = template.source
        elif puzzle.title and not template.file:
            name = puzzle.title.say(self._lang)
        in_order = dict(sorted(settings.items()))
        return f"{name} {settings_line(in_order)}".rstrip(), puzzle

    def _settings_text(self, written: object, cells: Mapping[str, object]) -> str:
        """The row's settings as on a command line or as JSON, so that they can be looked up."""
        if is_blank(written):
            return _as_json(cells) if cells else ""
        if isinstance(written, Mapping):
            written = _as_json(written)
        if not isinstance(written, str):
            raise Entry(written, "settings").expected(Message("a table, or text such as pairs=4 seats=3"))
        ignored = [column for column in cells if column not in written]
        if ignored and self._warn:
            warning = Message("warning: the column {shown} is ignored in rows that also have 'settings'")
            self._warn(warning.given(shown=quoted(ignored[0])))
            self._warn = None  # once is enough
        return written


def _required(row: Mapping[str, object], key: str) -> object:
    value: object = plain(row.get(key))
    if value is None:
        raise BadInput(Reason("bad_value", "the key {shown} is missing or null", shown=quoted(key)))
    return value


def _source_text(puzzle: object) -> str:
    """A row's `puzzle` as a name, a path or JSON."""
    if isinstance(puzzle, str):
        return puzzle.strip()
    if isinstance(puzzle, os.PathLike):
        return os.fsdecode(puzzle)
    if isinstance(puzzle, LoadedPuzzle):
        return _as_json(puzzle.document)
    if isinstance(puzzle, Mapping):
        return _as_json(puzzle)
    raise Entry(puzzle).expected(Message("a puzzle's name, a path, a mapping or JSON text"))


def _parsed_settings(written: str) -> Mapping[str, object]:
    if fold(written).startswith("{") and isinstance(table := parse_json(written), dict):
        return table
    return split_settings([written])


def _as_json(value: object) -> str:
    try:
        return _JSON.encode(value)
    except (TypeError, ValueError, RecursionError):
        raise BadInput(NOT_FOR_JSON) from None


def _encodable(value: object) -> object:
    """What JSON can hold, for the mappings, ranges and NumPy values that `load` takes too."""
    simpler: object = plain(value)
    if simpler is not value:
        return simpler
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError


_JSON = json.JSONEncoder(ensure_ascii=False, default=_encodable)
