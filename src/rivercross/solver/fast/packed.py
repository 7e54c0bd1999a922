"""A puzzle with each state packed into one integer, its code. A move then just adds a number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import Step
from rivercross.solver.engine import Encoded
from rivercross.support.limits import Meter

MACHINE_INTEGER = 2**60  # NumPy's integers overflow without a word, a little above this


class Packed(ABC):
    """It follows the `Puzzle` protocol, with the original's moves in the original's order."""

    start: int
    reversible = False
    mirror: int | None = None  # if `mirror - code` is a symmetry of the puzzle that swaps start and goal
    fits_arrays: bool  # whether its codes and conditions fit in machine integers
    successors: Callable[[int], list[int]]  # where the moves lead, compiled for this puzzle

    def __init__(self, original: RiverOrJugs, meter: Meter) -> None:
        self.original, self.meter = original, meter

    @abstractmethod
    def decode(self, code: int) -> Any: ...

    @abstractmethod
    def is_goal(self, code: int) -> bool: ...

    @abstractmethod
    def step(self, code: int, after: int) -> Step[Encoded, Encoded]:
        """The move to one of the successors."""

    @abstractmethod
    def moves_along(self, codes: Sequence[int]) -> Iterable[Any]:
        """The move between each code and the next."""

    def moves(self, code: int) -> Iterator[Step[Encoded, Encoded]]:
        self.meter.tick()
        return (self.step(code, after) for after in self.successors(code))

    def has_goal(self, codes: Collection[int]) -> bool:
        return any(map(self.is_goal, codes))

    def heuristic(self, code: int) -> int:
        return 0

    def most_arrived(self, codes: Iterable[int]) -> int | None:
        return None


def solution_length(depth: int, mirror: int | None) -> int:
    """The length of the solutions that a search finds at this depth, which with a mirror is halfway."""
    return depth if mirror is None else 2 * depth - 1
