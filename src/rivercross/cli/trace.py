"""A search at work: a row for each state that it expands."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from rivercross.cli import console
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.solver.search import AnyHeuristic, Estimate, Node, Observer
from rivercross.support.messages import SEMICOLON, Label, Lang, Message, Text
from rivercross.views.graph.captions import captions_of
from rivercross.views.search_report import as_number, shown
from rivercross.views.style import Style
from rivercross.views.text import Cells
from rivercross.views.tuples import as_tuple, numbers_of

_SHORT_OPEN_LIST = 8  # states
_SHORT_CLOSED_LIST = 16
_ROWS_AT_ONCE = 400

Frontier = Iterable[Node[State, Move]]


class Watched(NamedTuple):
    """The search to trace."""

    puzzle: RiverOrJugs
    search: str
    heuristic: AnyHeuristic[State] | None  # if it uses one
    tuples: bool  # whether its states are written so


@contextmanager
def tracing(watched: Watched, lang: Lang, style: Style | None) -> Iterator[Observer[State, Move]]:
    """An observer that prints a search's steps: as a table in this style, or else as JSON."""
    if style is None:
        yield partial(_print_json, watched)
        return
    table = _Table(watched, lang, style)
    try:
        yield table.add
    finally:
        table.flush()


def _print_json(watched: Watched, node: Node[State, Move], size: int, frontier: Frontier) -> None:
    state = numbers_of(node.state) if watched.tuples else node.state.to_dict()
    row: dict[str, object] = {"status": "expanded", "state": state, "cost": node.cost, "frontier": size}
    if watched.heuristic:
        row["estimate"] = as_number(watched.heuristic(node.state))
    console.write_json(row)


class _Table:
    """Unless they are tuples, states get numbers as they first appear, so that a list fits on a line."""

    def __init__(self, watched: Watched, lang: Lang, style: Style) -> None:
        self.watched = watched
        self.captions = captions_of(watched.puzzle, lang)
        self.lang = lang
        self.style = style
        self.numbers: dict[State, int] = {}
        self.closed: dict[State, None] = {}  # a set that keeps its order
        self.expanded = 0
        self.depth_limit = 0
        self.head: Cells = ()
        self.rows: list[Cells] = []

    def add(self, node: Node[State, Move], size: int, frontier: Frontier) -> None:
        """The row for one expansion."""
        self.expanded += 1
        columns = list(self._columns(node, size, frontier))
        self.head = self.head or tuple(heading.say(self.lang) for heading, _ in columns)
        self.rows.append(tuple(cell for _, cell in columns))
        if len(self.rows) == _ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        """Print the rows that are waiting."""
        if self.rows:
            console.write("\n" + "".join(self.style.table(self.head, self.rows)))
            self.rows.clear()

    def _columns(self, node: Node[State, Move], size: int, frontier: Frontier) -> Iterator[tuple[Text, str]]:
        """Each heading, with its cell."""
        yield Message("n"), str(self.expanded)
        if self.watched.search == "ids":
            if node.parent is None:  # each round begins again at the start
                self.depth_limit += 1
            yield Message("depth limit"), str(self.depth_limit)
        state = self._name(node.state)
        if not self.watched.tuples:
            state += f": {self.captions.state(node.state)}"
        yield Message("state expanded"), state

        if self.watched.heuristic:
            yield Label("g", "g"), str(node.cost)
            yield Label("h", "h"), shown(self.watched.heuristic(node.state))
            yield Label("f", "f"), shown(self._priority(node))
            yield Message("open list afterwards, with f"), self._open_list(size, frontier)
        else:
            yield Message("cost"), str(node.cost)
            yield Message("open list afterwards, with costs"), self._open_list(size, frontier)
        if self.watched.search != "ids":  # which keeps none
            yield Message("closed list"), self._closed_list(node.state)

    def _priority(self, node: Node[State, Move]) -> Estimate:
        """f, by which the informed searches sort the open list; for the others, the cost."""
        if not self.watched.heuristic:
            return node.cost
        estimate = self.watched.heuristic(node.state)
        return estimate if self.watched.search == "greedy" else node.cost + estimate

    def _open_list(self, size: int, frontier: Frontier) -> str:
        if not 0 < size <= _SHORT_OPEN_LIST:
            return self._how_many(size)
        entries = [f"{self._name(node.state)} ({shown(self._priority(node))})" for node in frontier]
        return SEMICOLON.say(self.lang).join(entries)

    def _closed_list(self, newest: State) -> str:
        self.closed[newest] = None
        if len(self.closed) > _SHORT_CLOSED_LIST:
            return self._how_many(len(self.closed))
        return " ".join(map(self._name, self.closed))

    def _how_many(self, n: int) -> str:
        return Message("{n:state|states}", n=n).say(self.lang)

    def _name(self, state: State) -> str:
        if self.watched.tuples:
            return as_tuple(state)
        return f"S{self.numbers.setdefault(state, len(self.numbers))}"
