"""Markdown, with the same parts as `text`."""

import re
from collections.abc import Iterable, Iterator

from rivercross.views.text import Cells

_MARKUP = re.compile(
    r"""
    [\\`*\[\]|\#&~$]               # *bold*, [link], a|b
    | <(?!-) | (?<!-)>             # <b>, but not the arrows <- and ->
    | (?<![^\W_])_ | _(?![^\W_])   # _italic_, but not max_cost
    | :(?=//)                      # https://
    """,
    re.VERBOSE,
)


def escape(text: str) -> str:
    """The text as it is, never as markup, a link or HTML."""
    return _MARKUP.sub(r"\\\g<0>", text)


def title(text: str) -> str:
    """The first line."""
    return f"# {escape(text)}\n\n"


def heading(text: str) -> str:
    """The line above a table."""
    return f"\n## {escape(text)}\n\n"


def lines(texts: Iterable[str]) -> str:
    """A list with bullets."""
    return "".join(f"- {escape(text)}\n" for text in texts)


def paragraph(text: str) -> str:
    """A line that stands apart."""
    return f"\n{escape(text)}\n"


def table(head: Cells, rows: Iterable[Cells]) -> Iterator[str]:
    """A table, a line at a time."""
    yield _row(head) + "|" + "---|" * len(head) + "\n"
    yield from map(_row, rows)


def _row(cells: Cells) -> str:
    return f"| {' | '.join(map(escape, cells))} |\n"
