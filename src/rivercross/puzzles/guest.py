"""A user's own puzzle, as the searches see it."""

import sys
from collections.abc import Iterator
from operator import index
from typing import Any

from rivercross.errors import BadInput
from rivercross.limits import Meter
from rivercross.puzzles.protocol import Model, Node, Puzzle, Space, Step
from rivercross.words import faults
from rivercross.words.phrase import quoted


def model_of(puzzle: Puzzle[Any, Any]) -> Model:
    if isinstance(puzzle, Model):
        return puzzle
    if not all(hasattr(puzzle, member) for member in ("start", "is_goal", "moves")):
        raise BadInput(faults.EXPECTED(wanted=faults.A_PUZZLE, value=quoted(puzzle)))
    try:
        hash(puzzle.start)
    except TypeError:
        raise BadInput(faults.EXPECTED(wanted=faults.A_STATE, value=quoted(puzzle.start))) from None
    return Guest(puzzle)


class Guest(Model):
    def __init__(self, puzzle: Puzzle[Any, Any]) -> None:
        self.puzzle = puzzle

    def space(self, meter: Meter, *, named: bool = False) -> Space:
        meter.fit(_bytes_in(self.puzzle.start))
        return GuestSpace(self.puzzle, meter)


class GuestSpace(Space):
    def __init__(self, puzzle: Puzzle[Any, Any], meter: Meter) -> None:
        self.puzzle, self.meter, self.start = puzzle, meter, puzzle.start

    def is_goal(self, node: Node) -> bool:
        return self.puzzle.is_goal(node)

    def moves(self, node: Node) -> Iterator[Step]:
        self.meter.tick()
        for tried, (move, after, cost) in enumerate(self.puzzle.moves(node)):
            self.meter.tick(tried)
            if not hasattr(cost, "__index__") or cost < 1:  # any other cost would make "optimal" a guess
                raise BadInput(faults.EXPECTED(wanted=faults.A_COST, value=quoted(cost)))
            yield move, after, index(cost)


def _bytes_in(state: object, levels: int = 3) -> int:
    parts = state if levels and isinstance(state, tuple | frozenset) else ()
    return sys.getsizeof(state) + sum(
        _bytes_in(part, levels - 1) for part in parts if not isinstance(part, int)
    )
