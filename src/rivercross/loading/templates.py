"""Finds a built-in or a file, and fills in its settings."""

import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from rivercross.loading.builtins import BUILT_INS, Telling, setting_named, spellings_of, telling_named
from rivercross.loading.entry import Entry, fold
from rivercross.loading.puzzle_file import Document, as_document, read_puzzle, setting_keys
from rivercross.loading.settings import Setting, SettingReader, given_twice, number
from rivercross.rules import RiverOrJugs
from rivercross.support.errors import located, unknown
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.values import plain, plain_data

Source = str | os.PathLike[str] | Mapping[str, Any]


class Template(NamedTuple):
    """A puzzle that has yet to get its settings."""

    source: Telling | Document  # a built-in, or a file's contents
    file: str = ""

    def fill(self, settings: Mapping[str, object]) -> RiverOrJugs:
        """The puzzle with these settings."""
        values = self.read(settings) if settings else {}
        if isinstance(self.source, Telling):
            return read_puzzle(self.source.document(values))
        document = self.source
        if values:
            document = plain_data(document)  # a copy
            keys = setting_keys(self.source)
            for name, value in values.items():
                _write(document, keys[name], value)
        with located(file=self.file):
            return read_puzzle(document)

    def read(self, settings: Mapping[str, object]) -> dict[str, Setting]:
        """The settings under their own names, each in its own type."""
        readers = self.readers
        return {name: readers[name](Entry(value, name)) for name, value in self.named(settings).items()}

    def named(self, settings: Mapping[str, object]) -> dict[str, object]:
        """The settings under their own names. None and NaN stand for a setting left out."""
        names = self.setting_names(map(str, settings))
        values: dict[str, object] = {}
        for written, given in settings.items():
            value = plain(given)
            if value is None:
                continue
            name = names.get(str(written))
            if name is None:
                fault = Reason("unknown_setting", "unknown setting {shown}; {hint}")
                raise unknown(fault, fold(str(written)), self.readers)
            if name in values:
                raise given_twice(name)
            values[name] = value
        return values

    def setting_names(self, written: Iterable[str]) -> dict[str, str]:
        """The setting that each of these names stands for, leaving out those that stand for none."""
        readers = self.readers
        return {name: setting for name in written if (setting := self._setting_named(name, readers))}

    @property
    def setting_spellings(self) -> list[str]:
        """Every name by which a setting may be given."""
        if isinstance(self.source, Telling):
            return [spelling for name in self.readers for spelling in spellings_of(name)]
        return list(self.readers)

    @property
    def readers(self) -> dict[str, SettingReader]:
        """The settings that it takes, and how each is read."""
        if isinstance(self.source, Telling):
            return BUILT_INS[self.source.puzzle].readers
        with located(file=self.file):
            return dict.fromkeys(setting_keys(self.source), number)

    def _setting_named(self, written: str, settings: Collection[str]) -> str | None:
        name = fold(written)
        if name in settings:
            return name
        if isinstance(self.source, Telling):
            return setting_named(name, settings)
        alike = [setting for setting in settings if setting.lower() == name.lower()]
        return alike[0] if len(alike) == 1 else None


def open_template(source: Source, encoding: str | None = None) -> Template:
    """The puzzle that a name, a path, a mapping or JSON text stands for."""
    if isinstance(source, Mapping):
        return Template(_document(source))
    if not isinstance(source, str | os.PathLike):
        raise Entry(source).expected(Message("a puzzle's name, a path, a mapping or JSON text"))
    if isinstance(source, str) and not is_json_text(source) and (telling := telling_named(source)):
        return Template(telling)
    from rivercross.loading import documents  # slower to import than most puzzles are to solve

    text = os.fspath(source)
    if is_puzzle_file(text):
        with located(file=text):
            return Template(_document(documents.read_document(text, encoding)), text)
    if is_json_text(text):
        return Template(_document(documents.parse_inline(text)))
    fault = Reason("unknown_puzzle", "{shown} is neither a built-in puzzle nor a .toml or .json file; {hint}")
    raise unknown(fault, text, BUILT_INS)


def is_puzzle_file(name: str) -> bool:
    """Whether the name ends as that of a puzzle file does."""
    return name.lower().removesuffix(".txt").endswith((".toml", ".json", ".jsonl"))  # Notepad adds the .txt


def is_json_text(source: str) -> bool:
    """Whether this is a whole puzzle, and not the name of one."""
    return source.lstrip().startswith("{") and not is_puzzle_file(source)


def _document(data: object) -> Document:
    """The checked document, which in a row from `generate` is the JSON text under "puzzle"."""
    if isinstance(data, Mapping) and "prompt" in data and isinstance(data.get("puzzle"), str):
        from rivercross.loading.documents import parse_inline

        data = parse_inline(data["puzzle"])
    return as_document(data)


def _write(table: Document, keys: tuple[str, ...], value: Setting) -> None:
    """Put the value at the end of these keys, adding any table that is missing."""
    for depth, key in enumerate(keys[:-1], 1):
        table = table.setdefault(key, {})
        Entry(table, ".".join(keys[:depth])).table()  # refuses what is no table
    table[keys[-1]] = value
