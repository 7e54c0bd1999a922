"""From a name, a path or a mapping, with settings, to a puzzle."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from rivercross.errors import BadInput, unknown
from rivercross.puzzles.builtins import BUILT_INS, Document
from rivercross.puzzles.entry import Entry, fold
from rivercross.puzzles.jug_file import KEYS as JUG_KEYS
from rivercross.puzzles.jug_file import read_jugs
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import River
from rivercross.puzzles.river_file import KEYS as RIVER_KEYS
from rivercross.puzzles.river_file import read_river
from rivercross.puzzles.settings import Reader, number, read_settings
from rivercross.words import casts, faults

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
        with _blaming(self.file):
            return dict.fromkeys(_setters(self.source), number)

    def fill(self, settings: Mapping[str, object]) -> River | Jugs:
        values = read_settings(settings, self.readers)
        if isinstance(self.source, str):
            write, defaults = BUILT_INS[self.source]
            heading = {"title": casts.TITLES[self.source]}
            heading |= {"max_cost": values.pop("max_cost")} if "max_cost" in values else {}
            return _read(heading | write(**{**defaults, **values}))
        document, setters = _copied(self.source), _setters(self.source)
        for name, value in values.items():
            setters[name](document, value)
        with _blaming(self.file):
            return _read(document)


def open_template(source: Source, encoding: str | None = None) -> Template:
    if isinstance(source, Mapping):
        return Template(_checked(source))
    if not isinstance(source, str | os.PathLike):
        raise Entry(source).expected(faults.A_SOURCE)
    if isinstance(source, str) and fold(source) in BUILT_INS:
        return Template(fold(source))
    if not is_puzzle_file(os.fspath(source)):
        raise unknown(faults.UNKNOWN_PUZZLE, os.fspath(source), BUILT_INS)
    from rivercross.puzzles.documents import (
        read_document,
    )  # the parsers take longer to import than most puzzles to solve

    with _blaming(os.fspath(source)):
        return Template(_checked(read_document(os.fspath(source), encoding)), os.fspath(source))


def is_puzzle_file(name: str) -> bool:
    return name.lower().endswith((".toml", ".json"))


def _checked(source: object) -> Document:
    """The document with its top-level keys checked, which tell a river from jugs."""
    if isinstance(source, Mapping) and "format" in source and Entry(source["format"], "format").number() != 1:
        raise Entry(None, "format").fault(faults.NEWER_FORMAT())
    top = Entry(source).table(dict.fromkeys((*RIVER_KEYS, *JUG_KEYS)))
    if not top.keys() & {"cast", "families", "jugs"}:
        raise BadInput(faults.NEITHER_KIND())
    return {key: _copied(entry.value) for key, entry in top.items()}


def _read(document: Document) -> River | Jugs:
    return read_jugs(document) if "jugs" in document else read_river(document)


def _setters(document: Document) -> dict[str, Callable[[Document, int], None]]:
    """For each setting that a file takes, how to write it into the document."""

    def setter(*keys: str) -> Callable[[Document, int], None]:
        def write(table: Document, value: int) -> None:
            for depth, key in enumerate(keys[:-1], 1):
                table = table.setdefault(key, {})
                Entry(table, ".".join(keys[:depth])).table()
            table[keys[-1]] = value

        return write

    setters = {}
    if "jugs" not in document:
        cast = document.get("cast", {})
        for written, (name, kind) in zip(cast, Entry(cast, "cast").table().items(), strict=True):
            setters[name] = setter("cast", written, "count") if kind.is_table else setter("cast", written)
        setters["seats"] = setter("boat", "seats")
        if "families" in document:
            setters["families"] = setter("families", "count")
    return setters | {"max_cost": setter("max_cost")}


def _copied(value: Any, levels: int = 6) -> Any:
    """A copy deep enough for any valid document, so that the caller's own is neither changed nor shared."""
    entry = Entry(value)
    if levels and entry.is_table:
        return {key: _copied(item, levels - 1) for key, item in value.items()}
    if levels and entry.is_list:
        return [_copied(item, levels - 1) for item in value]
    return value


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        if file:
            error.where["file"] = file
        raise
