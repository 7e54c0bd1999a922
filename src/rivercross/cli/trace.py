"""A search at work: a row for each state that it expands."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rivercross.cli import console
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.solver.search import Node, Observer
from rivercross.support.messages import SEMICOLON, Lang, Message
from rivercross.views.graph.captions import captions_of
from rivercross.views.style import Style

_SHORT_LIST = 8  # states
_ROWS_AT_ONCE = 400


@contextmanager
def tracing(puzzle: RiverOrJugs, lang: Lang, style: Style | None) -> Iterator[Observer[State, Move]]:
    """An observer that prints a search's steps: as a table in this style, or else as JSON."""
    if style is None:
        yield _print_json
        return
    table = _Table(puzzle, lang, style)
    try:
        yield table.add
    finally:
        table.flush()


def _print_json(node: Node[State, Move], size: int, frontier: Iterable[Node[State, Move]]) -> None:
    console.write_json(
        {"status": "expanded", "state": node.state.to_dict(), "cost": node.cost, "frontier": size}
    )


class _Table:
    """States get numbers as they first appear, so that the open list fits on a line."""

    def __init__(self, puzzle: RiverOrJugs, lang: Lang, style: Style) -> None:
        self.captions = captions_of(puzzle, lang)
        self.lang = lang
        self.style = style
        self.numbers: dict[State, int] = {}
        self.expanded = 0
        self.rows: list[tuple[str, ...]] = []

    def add(self, node: Node[State, Move], size: int, frontier: Iterable[Node[State, Move]]) -> None:
        self.expanded += 1
        state = f"{self._name(node)}: {self.captions.state(node.state)}"
        if 0 < size <= _SHORT_LIST:
            waiting = SEMICOLON.say(self.lang).join(f"{self._name(one)} ({one.cost})" for one in frontier)
        else:
            waiting = Message("{n:state|states}", n=size).say(self.lang)
        self.rows.append((str(self.expanded), state, str(node.cost), waiting))
        if len(self.rows) == _ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        headings = (
            Message("n"),
            Message("state expanded"),
            Message("cost"),
            Message("open list afterwards, with costs"),
        )
        if self.rows:
            head = tuple(heading.say(self.lang) for heading in headings)
            console.write("\n" + "".join(self.style.table(head, self.rows)))
            self.rows.clear()

    def _name(self, node: Node[State, Move]) -> str:
        return f"S{self.numbers.setdefault(node.state, len(self.numbers))}"
