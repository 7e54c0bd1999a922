"""From a row to its puzzle and its answer. This runs in the caller's process, which alone reads files."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rivercross.loading.builtins import VAGUE_NAMES, Telling
from rivercross.loading.entry import Entry, fold
from rivercross.loading.settings import given_twice, settings_line, split_settings
from rivercross.loading.templates import Template, is_json_text, is_puzzle_file, open_template
from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import LoadedPuzzle
from rivercross.support.errors import BadInput
from rivercross.support.messages import Lang, Message, listed
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain
from rivercross.tasks.grading.formats import NOT_FOR_JSON, parse_json
from rivercross.tasks.grading.rows import COLUMNS, BrokenRow, column_name, is_blank

PUZZLES_KEPT = 512

_PREFIX = "settings."
_ALSO_IN_MARK_SHEETS = ("total", "start")
_NEARLY_SETTINGS = re.compile("set+ings?|param(eter)?s|设置|参数")
_ALIKE = 0.8  # one letter in five may differ: "monsers" is near "monsters", but "marks" is not near "monks"


class Submission(NamedTuple):
    """What a row asks to have judged."""

    name: str  # of the puzzle, with its settings
    puzzle: RiverOrJugs | BadInput  # or why the row cannot be judged
    answer: str = ""  # its text, or else as JSON


class DoubtfulColumn(BadInput):
    """A column that may or may not be a setting. Either guess could turn every verdict, so grading stops."""


class _Opened(NamedTuple):
    """A puzzle without its settings, and the columns that may give them."""

    template: Template | BadInput
    explicit: Sequence[str] = ()  # settings.monks
    bare: Sequence[str] = ()  # monks
    vague: Sequence[str] = ()  # seat, which is more likely the pupil's than the boat's
    doubtful: Mapping[str, str] = {}  # total, monstres: each with the name that would make it count


class SubmissionReader:
    """Opens and loads each puzzle once. The `kept` columns are known to be meant as no settings."""

    def __init__(self, folder: Path, lang: Lang, kept: Sequence[str], answer_column: str = "answer") -> None:
        self._folder = folder
        self._lang = lang
        self._kept = set(map(column_name, kept))
        self._answer_column = answer_column
        self._opened = lru_cache(PUZZLES_KEPT)(self._open)
        self._loaded = lru_cache(PUZZLES_KEPT)(self._load)
        self.puzzle_files: set[str] = set()
        self._taken: set[str] = set()
        self._ignored: set[str] = set()

    def read(self, row: object) -> Submission:
        """What this row submits. A fault of this row alone is returned, not raised."""
        try:
            return self._read(row)
        except DoubtfulColumn:
            raise
        except BadInput as error:
            return Submission("", error)

    def notes(self) -> Iterable[Message]:
        """Which columns have counted as settings so far, and which have not in spite of their names."""
        if self._taken:
            shown = listed(map(quoted, sorted(self._taken)))
            yield Message("note: columns taken as settings: {shown}", shown=shown)
        for column in sorted(self._ignored):
            yield Message(
                "warning: the column {shown} is ignored; if it is a setting, put settings. before its name",
                shown=quoted(column),
            )

    def _read(self, row: object) -> Submission:
        if isinstance(row, BrokenRow):
            raise row.error
        if not isinstance(row, Mapping):
            raise Entry(row).expected(Message("an object with a puzzle and an answer"))
        given_puzzle = _required(row, "puzzle")
        answer = _required(row, self._answer_column)
        source = _source_text(given_puzzle)
        columns = tuple(row)
        written = _settings_text(plain(row.get("settings")))
        cells = self._setting_cells(row, self._opened(source, columns), written)
        name, puzzle = self._loaded(source, columns, written, _as_json(cells) if cells else "")
        return Submission(name, puzzle, answer if isinstance(answer, str) else _as_json(answer))

    def _setting_cells(self, row: Mapping[str, object], opened: _Opened, written: str) -> dict[str, object]:
        """Beside `settings`, only the explicit columns count: a bare one may be a mere note."""

        def filled(columns: Iterable[str]) -> list[str]:
            return [column for column in columns if not is_blank(plain(row[column]))]

        taken = filled(opened.explicit)
        doubtful = dict(opened.doubtful)
        if written:
            unkept = (column for column in opened.bare if column_name(column) not in self._kept)
            doubtful |= {column: _PREFIX + column for column in unkept}
        else:
            taken += filled(opened.bare)
        for column in filled(doubtful):
            if column_name(column) not in written.lower():  # or it only repeats what `settings` says
                raise _doubt(column, doubtful[column])
        self._ignored.update(filled(opened.vague))
        self._taken.update(taken)
        return {column: row[column] for column in taken}

    def _open(self, source: str, columns: tuple[object, ...]) -> _Opened:
        own = (*COLUMNS, "answer", self._answer_column)
        others = [column for column in columns if isinstance(column, str) and column not in own]
        try:
            template = open_template(self._folder / source if is_puzzle_file(source) else source)
            settings = template.setting_names(others)
        except BadInput as error:
            return _Opened(error)
        self.puzzle_files.add(template.file)
        # A whole puzzle in the row seldom has settings, and its cast may resemble any column: best, beast.
        may_be_misspelt = settings or not is_json_text(source)
        explicit, bare, vague, doubtful = [], [], [], {}
        for column in others:
            name = column_name(column)
            setting = settings.get(column)
            is_vague = setting and name != setting.lower() and name in VAGUE_NAMES
            if name.startswith(_PREFIX):
                explicit.append(column)
            elif setting and setting not in _ALSO_IN_MARK_SHEETS and not is_vague:
                bare.append(column)
            elif name in self._kept:
                continue
            elif is_vague:
                vague.append(column)
            elif setting:
                doubtful[column] = _PREFIX + setting
            elif may_be_misspelt and (meant := _near_miss(name, template)):
                doubtful[column] = meant
        return _Opened(template, explicit, bare, vague, doubtful)

    def _load(
        self, source: str, columns: tuple[object, ...], written: str, cells: str
    ) -> tuple[str, RiverOrJugs | BadInput]:
        """A name for the puzzle, and the puzzle or why there is none."""
        template = self._opened(source, columns).template
        name = Message("(puzzle in the row)").say(self._lang) if is_json_text(source) else source
        if isinstance(template, BadInput):
            return name, template
        try:
            settings = template.read(_joined(_parsed_settings(written), _parsed_settings(cells)))
            puzzle = template.fill(settings)
        except BadInput as error:
            return name, error
        if isinstance(template.source, Telling):
            name = template.source.puzzle
        elif puzzle.title and not template.file:
            name = puzzle.title.say(self._lang)
        in_order = dict(sorted(settings.items()))
        return f"{name} {settings_line(in_order)}".rstrip(), puzzle


def _near_miss(name: str, template: Template) -> str | None:
    """The column's right name, if this one looks like a slip for it."""
    if _NEARLY_SETTINGS.fullmatch(name):
        return "settings"
    spellings = template.setting_spellings
    swapped = [spelling for spelling in spellings if sorted(spelling) == sorted(name)]  # gaol
    near = swapped or get_close_matches(name, spellings, n=1, cutoff=_ALIKE)
    if not near:
        return None
    setting = template.setting_names(near)[near[0]]
    return _PREFIX + setting if setting in _ALSO_IN_MARK_SHEETS else setting


def _doubt(column: str, meant: str) -> DoubtfulColumn:
    fault = Reason(
        "bad_header",
        "the column {shown} may be a setting; if it is, name it {meant}, and if not, add --keep {column}",
    )
    return DoubtfulColumn(fault.given(shown=quoted(column), meant=meant, column=column.strip()))


def _settings_text(written: object) -> str:
    """A row's `settings` as on a command line or as JSON, so that they can be looked up."""
    if is_blank(written):
        return ""
    if isinstance(written, Mapping):
        return _as_json(written)
    if isinstance(written, str):
        return written
    raise Entry(written, "settings").expected(Message("a table, or text such as pairs=4 seats=3"))


def _joined(written: Mapping[str, object], cells: Mapping[str, object]) -> dict[str, object]:
    settings = dict(written)
    for column, cell in cells.items():
        name = fold(column)[len(_PREFIX) :] if column_name(column).startswith(_PREFIX) else column
        if settings.get(name) is not None:
            raise given_twice(name)
        settings[name] = cell
    return settings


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
