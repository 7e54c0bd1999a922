"""How `solve` prints its results, in each format."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from rivercross.api import Impossible, Solution
from rivercross.cli import console
from rivercross.rules import RiverOrJugs
from rivercross.solver.engine import Plan
from rivercross.solver.search import Node, Observer
from rivercross.solver.textbook import SearchReport
from rivercross.support.messages import SPACE, Lang, Message, Series, Text
from rivercross.support.reasons import Reason
from rivercross.wording import wording_of

_SEARCH_NAMES = {
    "bfs": Message("Breadth-first search"),
    "dfs": Message("Depth-first search"),
    "ucs": Message("Uniform-cost search"),
    "astar": Message("A* search"),
}

_MOVES_AT_ONCE = 20_000
_TRACE_ROWS_AT_ONCE = 400


class Printer(ABC):
    @abstractmethod
    def solutions(self, paths: Iterable[Plan], search: SearchReport | None = None) -> bool:
        """Returns whether there were any."""

    @abstractmethod
    def impossible(self, reason: Reason, search: SearchReport | None) -> None: ...

    def tracing(self) -> AbstractContextManager[Observer | None]:
        """While a search runs, an observer that prints its steps, if the format has room for them."""
        return nullcontext()


class JsonPrinter(Printer):
    def __init__(self, puzzle: RiverOrJugs, lang: Lang) -> None:
        self.puzzle, self.lang = puzzle, lang

    @contextmanager
    def tracing(self) -> Iterator[Observer]:
        def write(node: Node, size: int, _: Iterable[Node]) -> None:
            row = {"status": "expanded", "state": node.state.to_dict(), "cost": node.cost, "frontier": size}
            console.write_json(row)

        yield write

    def solutions(self, paths: Iterable[Plan], search: SearchReport | None = None) -> bool:
        path = None
        for path in paths:
            self._write(path, search)
        return path is not None

    def _write(self, path: Plan, search: SearchReport | None) -> None:
        """What `to_dict` gives, but a million moves are written a part at a time."""
        outline = Solution(self.puzzle, Plan((), path.cost), search).to_dict() | {"length": len(path.moves)}
        text, _, tail = console.as_json(outline).partition("[]")
        text += "["
        for start in range(0, len(path.moves), _MOVES_AT_ONCE):
            if start:
                console.write(text)
                text = ", "
            text += _as_json(path.moves[start : start + _MOVES_AT_ONCE])
        console.write(f"{text}]{tail}\n")

    def impossible(self, reason: Reason, search: SearchReport | None) -> None:
        console.write_json(Impossible(self.puzzle, reason, search).to_dict(self.lang))


def _as_json(moves: Sequence[Any]) -> str:
    """The items of a JSON list. Each distinct move is encoded once; no name can contain a brace."""
    distinct = dict.fromkeys(moves)
    texts = console.as_json([move.to_dict() for move in distinct])[2:-2].split("}, {")
    return "{" + "}, {".join(map(dict(zip(distinct, texts, strict=True)).__getitem__, moves)) + "}"


class AnswerPrinter(Printer):
    """The short form, one solution to a line."""

    def __init__(self, puzzle: RiverOrJugs) -> None:
        self.puzzle = puzzle

    def solutions(self, paths: Iterable[Plan], search: SearchReport | None = None) -> bool:
        path = None
        for path in paths:
            console.write(Solution(self.puzzle, path).to_answer() + "\n")
        return path is not None

    def impossible(self, reason: Reason, search: SearchReport | None) -> None:
        console.write(Impossible(self.puzzle, reason).to_answer() + "\n")


class ClassicPrinter(Printer):
    def __init__(self, puzzle: RiverOrJugs, lang: Lang) -> None:
        from rivercross.views.classic import Classic

        self.view, self.lang = Classic(puzzle), lang

    def solutions(self, paths: Iterable[Plan], search: SearchReport | None = None) -> bool:
        return self.blocks(map(self.view.block, paths))

    def blocks(self, blocks: Iterable[bytes]) -> bool:
        block = None
        for block in blocks:
            console.write(block)
        return block is not None

    def impossible(self, reason: Reason, search: SearchReport | None) -> None:
        console.warn(Message("There is no solution: {reason}.", reason=reason).say(self.lang))


class ProsePrinter(Printer):
    """Plain text or Markdown. `found` is how to sum up a list; without it there is one solution."""

    def __init__(
        self, puzzle: RiverOrJugs, lang: Lang, form: str | None, found: Message | None, limit: int | None
    ) -> None:
        from rivercross.views import markdown, style, text

        self.wording, self.lang, self.found, self.limit = wording_of(puzzle), lang, found, limit
        self.style: style.Style = markdown if form == "markdown" else text
        console.write(style.preface(self.wording, lang, self.style, self.wording.conventions()))

    @contextmanager
    def tracing(self) -> Iterator[Observer]:
        from rivercross.views.trace import Trace

        trace = Trace(self.wording.puzzle, self.lang)
        rows: list[tuple[str, ...]] = []

        def flush() -> None:
            if rows:
                console.write("\n" + "".join(self.style.table(trace.heading, rows)))
                rows.clear()

        def note(node: Node, size: int, frontier: Iterable[Node]) -> None:
            rows.append(trace.row(node, size, frontier))
            if len(rows) == _TRACE_ROWS_AT_ONCE:
                flush()

        try:
            yield note
        finally:
            flush()

    def solutions(self, paths: Iterable[Plan], search: SearchReport | None = None) -> bool:
        from rivercross.views.step_table import StepTable, summary

        table, sizes = StepTable(self.wording, self.lang), Counter[tuple[int, int]]()
        for n, path in enumerate(paths, 1):
            sizes[len(path.moves), path.cost] += 1
            size = self.wording.size(len(path.moves), path.cost)
            heading = Message("Solution {n}: {size}", n=n, size=size)
            console.write(self.style.heading(heading.say(self.lang)) if self.found else "\n")
            for part in self.style.table(table.heading, table.rows(path)):
                console.write(part)
        if not sizes:
            return False
        if self.found:
            stopped = [Message("Stopped at the limit; there may be more.")] * (sizes.total() == self.limit)
            self._conclude(summary(self.wording, sizes, self.found), *stopped)
        else:
            self._conclude(
                (
                    Message("A solution: {size}. This search does not promise the best one.")
                    if search and not search.optimal
                    else Message("An optimal solution: {size}.")
                ).given(size=size),
                search=search,
            )
        return True

    def impossible(self, reason: Reason, search: SearchReport | None) -> None:
        self._conclude(Message("There is no solution: {reason}.", reason=reason), search=search)

    def _conclude(self, *sentences: Text, search: SearchReport | None = None) -> None:
        if search:
            sentences += (
                Message(
                    "{search} expanded {n:state|states}.",
                    search=_SEARCH_NAMES[search.search],
                    n=search.expanded,
                ),
            )
        console.write(self.style.paragraph(Series(sentences, SPACE).say(self.lang)))
