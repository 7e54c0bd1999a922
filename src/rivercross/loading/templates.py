"""Finds a built-in or a file, and fills in its settings."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from rivercross.loading import puzzle_file
from rivercross.loading.builtins import BUILT_INS, TITLES, Document, built_in_named
from rivercross.loading.entry import Entry, fold
from rivercross.loading.settings import Reader, number
from rivercross.rules import RiverOrJugs, loaded
from rivercross.support.errors import BadInput, unknown
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.support.values import plain, plain_data

Source = str | os.PathLike[str] | Mapping[str, Any]


class Template(NamedTuple):
    """A puzzle that has yet to get its settings."""

    source: str | Document  # a built-in's name, or a document
    file: str = ""

    @property
    def readers(self) -> dict[str, Reader]:
        """The settings that it takes."""
        if isinstance(self.source, str):
            return BUILT_INS[self.source].readers | {"max_cost": number}
        with _in_file(self.file):
            return dict.fromkeys(_setting_keys(self.source), number)

    def setting_names(self, written: Iterable[str]) -> dict[str, str]:
        """The setting that each of these names stands for, leaving out those that stand for none."""
        readers = self.readers
        found = {
            name: fold(name) if fold(name) in readers else self._synonym(name, readers) for name in written
        }
        return {name: setting for name, setting in found.items() if setting}

    def _synonym(self, written: str, settings: Collection[str]) -> str | None:
        if isinstance(self.source, str):
            from rivercross.loading.builtins import setting_named

            return setting_named(written, settings)
        alike = [name for name in settings if name.lower() == fold(written).lower()]
        return alike[0] if len(alike) == 1 else None

    def named(self, settings: Mapping[str, object]) -> dict[str, object]:
        """The settings under their own names. None and NaN stand for a setting left out."""
        names, values = self.setting_names(map(str, settings)), dict[str, object]()
        for written, given in settings.items():
            if (value := plain(given)) is None:
                continue
            if not (name := names.get(str(written))):
                raise unknown(
                    Reason("unknown_setting", "unknown setting {shown}; {hint}"),
                    fold(str(written)),
                    self.readers,
                )
            if name in values:
                raise BadInput(Reason("bad_value", "the setting {shown} is given twice", shown=quoted(name)))
            values[name] = value
        return values

    def read(self, settings: Mapping[str, object]) -> dict[str, Any]:
        """The same, with each value in its setting's type."""
        readers = self.readers
        return {name: readers[name](Entry(value, name)) for name, value in self.named(settings).items()}

    def fill(self, settings: Mapping[str, object]) -> RiverOrJugs:
        values = self.read(settings)
        if isinstance(self.source, str):
            write, defaults = BUILT_INS[self.source]
            heading = {"title": TITLES[self.source]}
            heading |= {"max_cost": values.pop("max_cost")} if "max_cost" in values else {}
            return _read(heading | write(**{**defaults, **values}))
        document, keys = plain_data(self.source), _setting_keys(self.source)
        for name, value in values.items():
            _write(document, keys[name], value)
        with _in_file(self.file):
            return _read(document)


def open_template(source: Source, encoding: str | None = None) -> Template:
    if isinstance(source, Mapping):
        return Template(_checked(source))
    if not isinstance(source, str | os.PathLike):
        raise Entry(source).expected(Message("a puzzle's name, a path, a mapping or JSON text"))
    if isinstance(source, str) and fold(source) in BUILT_INS:
        return Template(fold(source))
    from rivercross.loading import documents  # slower to import than most puzzles are to solve

    text = os.fspath(source)
    if is_puzzle_file(text):
        with _in_file(text):
            return Template(_checked(documents.read_document(text, encoding)), text)
    if is_json_text(text):
        return Template(_checked(documents.parse_inline(text)))
    if isinstance(source, str) and (name := built_in_named(text)):
        return Template(name)
    raise unknown(
        Reason("unknown_puzzle", "{shown} is neither a built-in puzzle nor a .toml or .json file; {hint}"),
        text,
        BUILT_INS,
    )


def is_puzzle_file(name: str) -> bool:
    return name.lower().removesuffix(".txt").endswith((".toml", ".json"))  # Notepad adds the .txt


def is_json_text(source: str) -> bool:
    return source.lstrip().startswith("{") and not is_puzzle_file(source)


def _checked(source: object) -> Document:
    """A copy of the document with its top-level keys checked, which tell a river from jugs."""
    source = plain_data(source)
    if isinstance(source, Mapping) and "format" in source and Entry(source["format"], "format").number() != 1:
        raise Entry(None, "format").fault(
            Reason(
                "unknown_format", "this release reads format 1 only; a later format needs a later rivercross"
            )
        )
    top = Entry(source).table(dict.fromkeys(key for key in (*puzzle_file.JUG_KEYS, *puzzle_file.RIVER_KEYS)))
    _is_jugs(top)
    return {key: entry.value for key, entry in top.items()}


def _read(document: Document) -> RiverOrJugs:
    return loaded(puzzle_file.read_jugs(document) if _is_jugs(document) else puzzle_file.read_river(document))


def _is_jugs(document: Mapping[str, object]) -> bool:
    """Otherwise it is a river, or else it is refused."""
    if "jugs" in document:
        return True
    if "cast" in document or "families" in document:
        return False
    raise BadInput(Reason("bad_value", "a puzzle needs a [cast] or [families] for a river, or [jugs]"))


def _setting_keys(document: Document) -> dict[str, tuple[str, ...]]:
    """The settings that a file takes, each with the keys that lead to its value."""
    keys = {} if _is_jugs(document) else puzzle_file.setting_keys(document)
    return keys | {"max_cost": ("max_cost",)}


def _write(table: Document, keys: tuple[str, ...], value: object) -> None:
    for depth, key in enumerate(keys[:-1], 1):
        table = table.setdefault(key, {})
        Entry(table, ".".join(keys[:depth])).table()
    table[keys[-1]] = value


@contextmanager
def _in_file(file: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        if file:
            error.where["file"] = file
        raise
