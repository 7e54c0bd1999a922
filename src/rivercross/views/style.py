"""Whole answers for people, in plain text or Markdown."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from rivercross.rules import Move, State
from rivercross.support.messages import Lang, Text
from rivercross.views.text import Cells
from rivercross.wording.base import Wording


class Style(Protocol):
    """What the modules `text` and `markdown` both offer."""

    def title(self, text: str) -> str: ...
    def heading(self, text: str) -> str: ...
    def lines(self, texts: Iterable[str]) -> str: ...
    def paragraph(self, text: str) -> str: ...
    def table(self, head: Cells, rows: Iterable[Cells]) -> Iterator[str]: ...


def preface(wording: Wording[State, Move], lang: Lang, style: Style, *notes: Text) -> str:
    """The title and the rules, with which each answer for people opens; then any further lines."""
    puzzle = wording.puzzle
    title = style.title(puzzle.title.say(lang)) if puzzle.title else ""
    return title + style.lines(line.say(lang) for line in (*wording.rules(), *notes))
