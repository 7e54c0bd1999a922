"""A search at work: a row for each state that it expands."""

from collections.abc import Iterable, Iterator

from rivercross.cli import console
from rivercross.rules import Move, State
from rivercross.solver.analysis import analysis_of
from rivercross.solver.search import INFORMED, AnyHeuristic, Estimate, Node
from rivercross.support.messages import SEMICOLON, Label, Message, Text
from rivercross.views.graph.captions import Captions, TupleCaptions
from rivercross.views.search_report import as_number, shown
from rivercross.views.style import Style
from rivercross.views.text import Cells
from rivercross.views.tuples import as_tuple, numbers_of

_SHORT_OPEN_LIST = 8  # states
_SHORT_CLOSED_LIST = 16
_ROWS_AT_ONCE = 400

Frontier = Iterable[Node[State, Move]]


class Trace:
    """Prints a search's steps: as a table in this style, or else as JSON.

    Unless they are tuples, states get numbers as they first appear, so that a list fits on a line.
    """

    def __init__(
        self,
        search: str,
        heuristic: AnyHeuristic[State] | None,
        captions: Captions[State, Move],
        style: Style | None,
    ) -> None:
        self.search = search
        self.heuristic = heuristic
        if not heuristic and search in INFORMED:
            self.heuristic = analysis_of(captions.puzzle).heuristic
        self.captions = captions
        self.tuples = isinstance(captions, TupleCaptions)
        self.lang = captions.lang
        self.style = style
        self.numbers: dict[State, int] = {}
        self.closed: dict[State, None] = {}  # a set that keeps its order
        self.expanded = 0
        self.depth_limit = 0
        self.head: Cells = ()
        self.rows: list[Cells] = []

    def add(self, node: Node[State, Move], size: int, frontier: Frontier) -> None:
        """The row for one expansion."""
        if not self.style:
            console.write_json(self._as_json(node, size))
            return
        self.expanded += 1
        columns = list(self._columns(node, size, frontier))
        self.head = self.head or tuple(heading.say(self.lang) for heading, _ in columns)
        self.rows.append(tuple(cell for _, cell in columns))
        if len(self.rows) == _ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        """Print the rows that are waiting."""
        if self.style and self.rows:
            console.write("\n" + "".join(self.style.table(self.head, self.rows)))
            self.rows.clear()

    def _as_json(self, node: Node[State, Move], size: int) -> dict[str, object]:
        state = numbers_of(node.state) if self.tuples else node.state.to_dict()
        row: dict[str, object] = {"status": "expanded", "state": state, "cost": node.cost, "frontier": size}
        if self.heuristic:
            row["estimate"] = as_number(self.heuristic(node.state))
        return row

    def _columns(self, node: Node[State, Move], size: int, frontier: Frontier) -> Iterator[tuple[Text, str]]:
        """Each heading, with its cell."""
        yield Message("n"), str(self.expanded)
        if self.search == "ids":
            if node.parent is None:  # each round begins again at the start
                self.depth_limit += 1
            yield Message("depth limit"), str(self.depth_limit)
        state = self._name(node.state)
        if not self.tuples:
            state += f": {self.captions.state(node.state)}"
        yield Message("state expanded"), state

        if self.heuristic:
            yield Label("g", "g"), str(node.cost)
            yield Label("h", "h"), shown(self.heuristic(node.state))
            yield Label("f", "f"), shown(self._priority(node))
            yield Message("open list afterwards, with f"), self._open_list(size, frontier)
        else:
            yield Message("cost"), str(node.cost)
            yield Message("open list afterwards, with costs"), self._open_list(size, frontier)
        if self.search != "ids":  # which keeps none
            yield Message("closed list"), self._closed_list(node.state)

    def _priority(self, node: Node[State, Move]) -> Estimate:
        """f, by which the informed searches sort the open list; for the others, the cost."""
        if not self.heuristic:
            return node.cost
        estimate = self.heuristic(node.state)
        return estimate if self.search == "greedy" else node.cost + estimate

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
        if self.tuples:
            return as_tuple(state)
        return f"S{self.numbers.setdefault(state, len(self.numbers))}"
