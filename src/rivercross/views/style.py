"""Whole answers for people, in plain text or Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rivercross.rules import Move, State
from rivercross.support.messages import Lang, Text
from rivercross.views import text
from rivercross.views.text import Cells
from rivercross.wording.base import Wording

_MARKUP = re.compile(
    r"""
    [\\`*\[\]|\#&~$]               # *bold*, [link], a|b
    | <(?!-) | (?<!-)>             # <b>, but not the arrows <- and ->
    | (?<![^\W_])_ | _(?![^\W_])   # _italic_, but not max_cost
    | :(?=//)                      # https://
    """,
    re.VERBOSE,
)


class Style(NamedTuple):
    """How each part of an answer is written. In a form, {} stands for the words."""

    title_form: str
    heading_form: str
    item_form: str
    escape: Callable[[str], str]  # so that words stay words, and never become markup, a link or HTML
    table: Callable[[Cells, Iterable[Cells]], Iterator[str]]  # from its head and its rows

    def heading(self, words: str) -> str:
        """The line above a table."""
        return self.heading_form.format(self.escape(words))

    def lines(self, items: Iterable[str]) -> str:
        """A list."""
        return "".join(self.item_form.format(self.escape(item)) for item in items)

    def paragraph(self, words: str) -> str:
        """A line that stands apart."""
        return f"\n{self.escape(words)}\n"


def _escape_markdown(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words)


def _markdown_table(head: Cells, rows: Iterable[Cells]) -> Iterator[str]:
    def line(cells: Cells) -> str:
        return f"| {' | '.join(map(_escape_markdown, cells))} |\n"

    yield line(head) + "|" + "---|" * len(head) + "\n"
    yield from map(line, rows)


PLAIN = Style("{}\n", "\n{}\n", "  {}\n", str, text.table)
MARKDOWN = Style("# {}\n\n", "\n## {}\n\n", "- {}\n", _escape_markdown, _markdown_table)


def preface(wording: Wording[State, Move], lang: Lang, style: Style, *notes: Text) -> str:
    """The title and the rules, with which each answer for people opens; then any further lines."""
    title = wording.puzzle.title
    first_line = style.title_form.format(style.escape(title.say(lang))) if title else ""
    return first_line + style.lines(line.say(lang) for line in (*wording.rules(), *notes))
