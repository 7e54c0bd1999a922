"""Solutions as rows of text, for any view that shows a table; and how a list of them is summed up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Generic, cast

from rivercross.rules import State, loaded
from rivercross.rules.puzzle import LoadedPuzzle, M, Puzzle, S
from rivercross.solver.engine import Plan
from rivercross.support.messages import Lang, Message, Text, in_context, listed, say
from rivercross.views import text
from rivercross.views.text import Cells
from rivercross.views.tuples import as_tuple, tuple_key
from rivercross.wording import wording_of
from rivercross.wording.base import Wording


class StepTable(Generic[S, M]):
    """One row for the start and one for each move: its number, the move, and the state that it leaves."""

    def __init__(self, wording: Wording[S, M], lang: Lang, *, tuples: bool = False) -> None:
        self.wording = wording
        self.lang = lang
        headings = [Message("step"), *wording.move_headings]
        self._state_cells: Callable[[S], Iterable[str]]
        if tuples:
            headings.append(tuple_key(loaded(wording.puzzle), lang))
            self._state_cells = lambda state: [as_tuple(cast(State, state))]
        else:
            headings += wording.state_headings
            self._state_cells = wording.state_cells(lang)
        if wording.measure == "time":
            headings.append(in_context("time", "{units} so far", units=wording.unit.many))
        if wording.measure == "volume":
            headings.append(in_context("volume", "{units} so far", units=wording.unit.many))
        self.heading = tuple(say(cell, lang) for cell in headings)
        self._shows_cost = wording.measure in ("time", "volume")
        self._move_cells = lru_cache(1024)(self._say_move)  # moves recur, also from solution to solution

    def rows(self, plan: Plan[S, M]) -> Iterator[Cells]:
        """The rows for one solution."""
        puzzle = self.wording.puzzle
        no_move = [""] * len(self.wording.move_headings)
        spent = 0
        yield self._row(0, no_move, puzzle.start, spent)
        for step, (move, state, cost) in enumerate(plan.steps_in(puzzle), 1):
            spent += cost
            yield self._row(step, self._move_cells(move), state, spent)

    def _say_move(self, move: M) -> list[str]:
        return [say(cell, self.lang) for cell in self.wording.move_cells(move)]

    def _row(self, step: int, move: list[str], state: S, spent: int) -> Cells:
        row = str(step), *move, *self._state_cells(state)
        return (*row, str(spent)) if self._shows_cost else row


def as_text(puzzle: Puzzle[S, M], plan: Plan[S, M]) -> str:
    """What `print(solution)` shows. The moves and states of a user's own class appear as `str` gives them."""
    if isinstance(puzzle, LoadedPuzzle):
        wording = wording_of(puzzle)
        table = StepTable(wording, "en")
        lines = text.table(table.heading, table.rows(plan))
        size = wording.size(len(plan.moves), plan.cost)
    else:
        rows = [("0", "", say(str(puzzle.start), "en"))]
        for step, (move, state, _) in enumerate(plan.steps_in(puzzle), 1):
            rows.append((str(step), say(str(move), "en"), say(str(state), "en")))
        lines = text.table(("step", "move", "state"), rows)
        size = Message("{length:move|moves}, cost {cost}", length=len(plan.moves), cost=plan.cost)
    return "".join(lines) + size.say("en")


def summary(wording: Wording[S, M], sizes: Mapping[tuple[int, int], int], counted: Message) -> Text:
    """How many solutions there were, from how many had each length and cost. `counted` has a slot `{n}`."""
    total = sum(sizes.values())
    if len(sizes) == 1:
        [(length, cost)] = sizes
        return of_one_size(counted, total, wording.size(length, cost))
    lengths: Counter[int] = Counter()
    for (length, _), n in sorted(sizes.items()):
        lengths[length] += n
    parts = [Message("{n} of {size}", n=n, size=wording.length(length)) for length, n in lengths.items()]
    return Message("{found}: {sizes}.", found=counted.given(n=total), sizes=listed(parts, None))


def of_one_size(counted: Message, n: int, size: Text) -> Text:
    """The same where all are alike: "4 solutions, each of 11 crossings"."""
    if n == 1:
        return Message("{found}, of {size}.", found=counted.given(n=n), size=size)
    return Message("{found}, each of {size}.", found=counted.given(n=n), size=size)
