"""Solutions as rows of text, for any view that shows a table."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from rivercross.rules.puzzle import LoadedPuzzle
from rivercross.solver.engine import Plan
from rivercross.support.messages import Lang, Message, Text, in_context, listed, say
from rivercross.views import text
from rivercross.views.text import Row
from rivercross.wording import wording_of
from rivercross.wording.base import Wording

_SO_FAR = {"time": in_context("time", "{units} so far"), "volume": in_context("volume", "{units} so far")}


class StepTable:
    """One row for the start and one for each move: its number, the move, and the state that it leaves."""

    def __init__(self, wording: Wording, lang: Lang) -> None:
        self.wording = wording
        self.running_cost = _SO_FAR.get(wording.measure)
        extra = [self.running_cost.given(units=wording.unit.many)] if self.running_cost else []
        headings = (Message("step"), *wording.move_headings(), *wording.state_headings(), *extra)
        self.heading = tuple(say(cell, lang) for cell in headings)
        # Moves recur from row to row, and from one solution to the next.
        self._move_cells = lru_cache(1024)(
            lambda move: [say(cell, lang) for cell in wording.move_cells(move)]
        )
        self._state_cells = wording.state_cells(lang)

    def rows(self, path: Plan) -> Iterator[Row]:
        puzzle, spent = self.wording.puzzle, 0
        yield self._row(0, [""] * len(self.wording.move_headings()), puzzle.start, spent)
        for step, (move, state, cost) in enumerate(path.steps_in(puzzle), 1):
            spent += cost
            yield self._row(step, self._move_cells(move), state, spent)

    def _row(self, step: int, move: list[str], state: Any, spent: int) -> Row:
        row = str(step), *move, *self._state_cells(state)
        return (*row, str(spent)) if self.running_cost else row


def as_text(puzzle: Any, path: Plan) -> str:
    """What `print(solution)` shows. The moves and states of a user's own class appear as `str` gives them."""
    if isinstance(puzzle, LoadedPuzzle):
        wording = wording_of(puzzle)
        table, size = StepTable(wording, "en"), wording.size(len(path.moves), path.cost)
        lines = text.table(table.heading, table.rows(path))
    else:
        size = Message("{length:move|moves}, cost {cost}", length=len(path.moves), cost=path.cost)
        steps = enumerate([("", puzzle.start, 0), *path.steps_in(puzzle)])
        rows = ((str(n), say(str(move), "en"), say(str(state), "en")) for n, (move, state, _) in steps)
        lines = text.table(
            tuple(cell.say("en") for cell in (Message("step"), Message("move"), Message("state"))), rows
        )
    return "".join(lines) + size.say("en")


def summary(wording: Wording, sizes: Mapping[tuple[int, int], int], found: Message) -> Text:
    """How many solutions there were, given how many had each length and cost."""
    total = sum(sizes.values())
    if len(sizes) == 1:
        phrase = Message("{found}, of {size}.") if total == 1 else Message("{found}, each of {size}.")
        return phrase.given(found=found.given(n=total), size=wording.size(*next(iter(sizes))))
    lengths = Counter[int]()
    for (length, _), n in sorted(sizes.items()):
        lengths[length] += n
    parts = (Message("{n} of {size}", n=n, size=wording.length(length)) for length, n in lengths.items())
    return Message("{found}: {sizes}.", found=found.given(n=total), sizes=listed(parts, None))
