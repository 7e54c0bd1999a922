"""The library's main functions. Each search takes two limits, and raises `GaveUp` at either:

`max_states` is how many states it may store (by default, what fits in 2 GB), and `timeout` is how many
seconds it may take (by default, any).
"""

from collections.abc import Iterator
from typing import TypeVar

from rivercross.limits import Meter
from rivercross.puzzles.entry import Entry
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.loading import Source, open_template
from rivercross.puzzles.protocol import Puzzle, S
from rivercross.puzzles.river import River
from rivercross.search import solving
from rivercross.search.results import Impossible, Solution

M = TypeVar("M")


def load(source: Source, /, **settings: object) -> River | Jugs:
    """A puzzle from a built-in's name, the path of a file, or a mapping shaped like a file.

    >>> load("jugs", sizes=[3, 5], tap=True, any=4)
    <Jugs 'Water jugs': sizes 3, 5>
    """
    return open_template(source).fill(settings)


def solve(
    puzzle: Puzzle[S, M], *, max_states: int | None = None, timeout: float | None = None
) -> Solution[S, M] | Impossible:
    """One optimal solution, the same each time; or why there is none, which is falsy.

    >>> solve(load("monks")).length
    11
    """
    return solving.solve(puzzle, Meter(max_states, timeout))


def solutions(
    puzzle: Puzzle[S, M],
    *,
    optimal: bool = False,
    max_states: int | None = None,
    timeout: float | None = None,
) -> Iterator[Solution[S, M]]:
    """Yield each solution once, depth first. There may be exponentially many; see `count`.

    >>> [solution.length for solution in solutions(load("monks"))]
    [11, 11, 11, 11]
    """
    return solving.solutions(puzzle, Meter(max_states, timeout), optimal=optimal)


def sample(
    puzzle: Puzzle[S, M],
    n: int = 1,
    *,
    seed: int | None = None,
    max_states: int | None = None,
    timeout: float | None = None,
) -> Iterator[Solution[S, M]]:
    """Yield `n` optimal solutions, each drawn exactly uniformly; none if the puzzle is impossible."""
    return solving.sample(puzzle, Meter(max_states, timeout), Entry(n, "n").number(), seed)


def count(
    puzzle: Puzzle[S, M],
    *,
    optimal: bool = False,
    named: bool = False,
    max_states: int | None = None,
    timeout: float | None = None,
) -> int:
    """How many solutions there are, exactly, without listing them. `named` tells everyone apart.

    Counting the optimal ones costs about as much as finding one. Counting all of them takes time
    exponential in the width of the state graph, though not in its length.

    >>> count(load("monks"), optimal=True, named=True)
    8100
    """
    meter = Meter(max_states, timeout)
    if optimal:
        return solving.count_optimal(puzzle, meter, named=named).ways
    return solving.count_all(puzzle, meter, named=named)
