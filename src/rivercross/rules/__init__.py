"""What a puzzle is, and which moves it allows. `attempt`, in `river` and `jugs`, judges every move."""

import typing

from rivercross.rules.jugs import Jugs, Levels, Pour
from rivercross.rules.puzzle import LoadedPuzzle, not_a_puzzle
from rivercross.rules.river import Crossing, River, RiverState

State = RiverState | Levels
Move = Crossing | Pour
# For code that serves both kinds. It hands a puzzle only the states and moves that the puzzle gave it.
RiverOrJugs = LoadedPuzzle[State, Move]


def by_kind(puzzle: object) -> River | Jugs:
    """The puzzle, to `match` on: mypy then reports each place that lacks a case for some kind."""
    if not isinstance(puzzle, River | Jugs):
        raise not_a_puzzle(puzzle)
    return puzzle


def loaded(puzzle: object) -> RiverOrJugs:
    """The puzzle, for code that serves both kinds. Anything else is refused."""
    return typing.cast(RiverOrJugs, by_kind(puzzle))
