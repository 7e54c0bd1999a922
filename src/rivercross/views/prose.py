"""Whole answers for people, in plain text or Markdown."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import River
from rivercross.views.rules import rules_in_words
from rivercross.views.tables import Row
from rivercross.words.phrase import Lang


class Style(Protocol):
    """What the modules `text` and `markdown` both offer."""

    def title(self, text: str) -> str: ...
    def heading(self, text: str) -> str: ...
    def lines(self, texts: Iterable[str]) -> str: ...
    def paragraph(self, text: str) -> str: ...
    def table(self, head: Row, rows: Iterable[Row]) -> Iterator[str]: ...


def preface(puzzle: River | Jugs, lang: Lang, style: Style, *, named: bool = False) -> str:
    """The title and the rules, with which each answer for people opens."""
    title = style.title(puzzle.title.say(lang)) if puzzle.title else ""
    return title + style.lines(line.say(lang) for line in rules_in_words(puzzle, named=named))
