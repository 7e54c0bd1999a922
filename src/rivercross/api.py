"""The library's main functions, and their results.

Each search takes two limits, and raises `GaveUp` at either: `max_states` is how many states it may store
(by default, what fits in 2 GB), and `timeout` is how many seconds it may take (by default, any).
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic

from rivercross.loading.entry import Entry
from rivercross.loading.templates import Source, open_template
from rivercross.rules import RiverOrJugs, loaded
from rivercross.rules.puzzle import M, Puzzle, S
from rivercross.solver import solving
from rivercross.solver.analysis import analysis_of
from rivercross.solver.engine import Plan
from rivercross.solver.search import GivenHeuristic, heuristic_unused
from rivercross.support.errors import language
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message
from rivercross.support.reasons import Reason
from rivercross.support.values import plain
from rivercross.views.step_table import as_text
from rivercross.wording.base import no_solution
from rivercross.wording.question import impossible_form, question, short_form


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Generic[S, M]):
    """Moves from the start that end on first reaching the goal, and repeat no state."""

    puzzle: Puzzle[S, M]
    _plan: Plan[S, M]
    _search: Mapping[str, object] | None = None  # what a textbook search adds to the JSON

    @property
    def moves(self) -> tuple[M, ...]:
        """In order."""
        return self._plan.moves

    @property
    def cost(self) -> int:
        """What is minimised: the length, the total time or the volume moved."""
        return self._plan.cost

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.moves)

    @property
    def states(self) -> tuple[S, ...]:
        """The start, and the state after each move."""
        return self.puzzle.start, *(state for _, state, _ in self._plan.steps_in(self.puzzle))

    def to_dict(self) -> dict[str, object]:
        """The solution as `solve --json` shows it."""
        moves = [move.to_dict() if hasattr(move, "to_dict") else move for move in self.moves]
        return solved(moves, self.cost, self._search)

    def to_answer(self) -> str:
        """The short form, which a strict `check` reads. Only rivers and jugs have one."""
        return short_form(self.puzzle, self.moves)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and (self.moves, self.cost) == (other.moves, other.cost)

    def __hash__(self) -> int:
        return hash((self.moves, self.cost))

    def __repr__(self) -> str:
        return f"<Solution length={self.length} cost={self.cost}>"

    def __str__(self) -> str:
        return as_text(self.puzzle, self._plan)

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import solution_html

        return solution_html(self.puzzle, self._plan)


def solved(moves: Sequence[object], cost: int, search: Mapping[str, object] | None) -> dict[str, object]:
    """A solution as JSON shows it, given its moves as JSON shows them."""
    return {"status": "solved", "length": len(moves), "cost": cost, "moves": moves, **(search or {})}


@dataclass(frozen=True, repr=False)
class Impossible:
    """Proof that there is no solution. It is falsy."""

    puzzle: object = field(compare=False)
    message: Reason = field(hash=False)
    _search: Mapping[str, object] | None = field(default=None, compare=False)

    @property
    def reason(self) -> str:
        """Why there is none, in English."""
        return self.message.say("en")

    @property
    def code(self) -> str:
        """The same in a word that never changes."""
        return self.message.code

    def to_dict(self, lang: Lang = "en") -> dict[str, object]:
        """The result as `solve --json` shows it."""
        return {"status": "impossible", **self.message.to_dict(language(lang)), **(self._search or {})}

    def to_answer(self) -> str:
        """The short form, which a strict `check` reads."""
        return impossible_form()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<Impossible: {self.reason}>"

    def __str__(self) -> str:
        return no_solution(self.message).say("en")

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import impossible_html

        return impossible_html(self.puzzle, self.message)


def load(source: Source, /, **settings: object) -> RiverOrJugs:
    """A puzzle from a built-in's name, the path of a file, a mapping shaped like a file, or JSON text.

    >>> load("jugs", sizes=[3, 5], tap=True, any=4)
    <Jugs 'Water jugs'>
    """
    return open_template(source).fill(settings)


def solve(
    puzzle: Puzzle[S, M],
    *,
    search: str | None = None,
    heuristic: GivenHeuristic[S] | None = None,
    max_states: int | None = None,
    timeout: float | None = None,
) -> Solution[S, M] | Impossible:
    """One optimal solution, the same each time; or why there is none, which is falsy.

    `search` picks a textbook search: "bfs", "dfs", "ids", "ucs", "greedy" or "astar". The result's
    `to_dict()` then says how many states it expanded, and whether its solution is sure to be optimal.
    The last two take a `heuristic`: a formula, or a function of the state.

    >>> solve(load("monks")).length
    11
    """
    meter = Meter(max_states, timeout)
    if search is not None:
        from rivercross.solver.textbook import solve_by

        found, report = solve_by(search, puzzle, meter, heuristic)
        work = report.to_dict()
    elif heuristic is not None:
        raise heuristic_unused()
    else:
        found, work = solving.solve(puzzle, meter), None
    if isinstance(found, Reason):
        return Impossible(puzzle, found, work)
    return Solution(puzzle, found, work)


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
    analysis_of(puzzle)  # what is no puzzle is refused now, not at the first `next`
    meter = Meter(max_states, timeout)
    plans = solving.list_optimal(puzzle, meter) if optimal else solving.list_all(puzzle, meter)
    return (Solution(puzzle, plan) for plan in plans)


def sample(
    puzzle: Puzzle[S, M],
    n: int = 1,
    *,
    seed: int | None = None,
    max_states: int | None = None,
    timeout: float | None = None,
) -> Iterator[Solution[S, M]]:
    """Yield `n` optimal solutions, each drawn exactly uniformly; none if the puzzle is impossible."""
    analysis_of(puzzle)  # what is no puzzle is refused now, not at the first `next`
    plans = solving.sample(puzzle, Meter(max_states, timeout), _seeded(seed))
    draws = range(Entry(n, "n").number())
    return (Solution(puzzle, plan) for _, plan in zip(draws, plans, strict=False))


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


def ask(puzzle: RiverOrJugs, *, lang: Lang = "en") -> str:
    """The question alone: the story, every rule that `check` enforces, and how to write the answer."""
    return question(loaded(puzzle), language(lang))


def _seeded(seed: object) -> Random:
    """It takes any seed that `random` does, or a NumPy integer."""
    if seed is None or isinstance(seed, int | float | str | bytes | bytearray):
        return Random(seed)
    if isinstance(number := plain(seed), int):
        return Random(number)
    raise Entry(seed, "seed").expected(Message("a whole number"))
