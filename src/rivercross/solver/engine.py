"""The plain engine: each question, put to the textbook search that answers it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import groupby
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from rivercross.rules.puzzle import LoadedPuzzle, M, Puzzle, S, Step
from rivercross.solver import search
from rivercross.solver.analysis import Analysis
from rivercross.solver.listing import all_paths
from rivercross.solver.search import Exhausted, Heuristic, Multiplicity, Tally
from rivercross.support.limits import Meter, entries_for

Encoded = Any  # a state or a move as an engine searches it: the puzzle's own, or an accelerator's stand-in
Piece = TypeVar("Piece", bytes, tuple[Any, ...])  # steps in the form that a caller wants, which `+` joins


class Question(Enum):
    """What an engine is wanted for."""

    CHEAPEST = auto()
    LEAST_COST = auto()  # by any optimal solution, since nobody will see it
    ALL_OPTIMAL = auto()  # to count, list or sample
    LIST_ALL = auto()
    COUNT_ALL = auto()
    COUNT_NAMED = auto()  # all, with everyone told apart
    REACHABLE = auto()
    SURVEY = auto()


class Plan(NamedTuple, Generic[S, M]):
    """The moves of a solution. An accelerator leaves out the steps, whose states may be too large to hold."""

    moves: tuple[M, ...]
    cost: int
    steps: Sequence[Step[M, S]] | None = None

    @classmethod
    def of(cls, steps: Sequence[Step[M, S]]) -> "Plan[S, M]":
        """The plan that takes these steps."""
        if not steps:
            return cls((), 0, steps)
        moves, _, costs = zip(*steps, strict=True)
        return cls(moves, sum(costs), steps)

    def steps_in(self, puzzle: Puzzle[S, M]) -> Iterator[Step[M, S]]:
        """Each move, with the state that it leads to and its cost."""
        if self.steps is None and isinstance(puzzle, LoadedPuzzle):
            return puzzle.replay(self.moves)
        return iter(self.steps or ())


class Batch(NamedTuple, Generic[Piece]):
    """Consecutive solutions that begin alike: each is the prefix followed by one of the suffixes."""

    prefix: Piece
    depth: int  # how many moves the prefix has
    suffixes: list[Piece]
    lengths: list[int]  # how many moves each suffix has


class Survey(NamedTuple, Generic[M]):
    """How hard a puzzle is to search. Every engine gives the same figures."""

    tally: Tally
    must_expand: int  # the states that A* expands, however it breaks ties: those with g + h below the optimum
    optimal_moves: Callable[[], "OptimalMoves[Encoded, M] | None"]  # the moves are the puzzle's own


class Engine(Generic[S, M]):
    """An accelerator is a subclass. It overrides a method, or searches another encoding of the puzzle."""

    def __init__(self, analysis: Analysis[S, M], meter: Meter) -> None:
        self.analysis = analysis
        self.meter = meter
        self.max_cost = analysis.max_cost
        self.puzzle, self.heuristic = self.encoding()

    def cheapest(self) -> Plan[S, M] | Exhausted[Encoded]:
        """An optimal solution. For a small puzzle whose moves all cost 1, the first that `--all` lists."""
        if not (self.analysis.unit_costs and self.analysis.is_small):
            return self.any_cheapest()
        if self.heuristic(self.puzzle.start) > self.max_cost:
            return Exhausted((), cut_short=True)
        found = search.breadth_first(self.puzzle, self.meter, self.max_cost)
        return found if isinstance(found, Exhausted) else self.decoded(found.steps())

    def any_cheapest(self) -> Plan[S, M] | Exhausted[Encoded]:
        """By A*, which is sooner done, but whose solution need not be the first in the puzzle's order."""
        found = search.best_first(self.puzzle, self.meter, self.max_cost, heuristic=self.heuristic)
        return found if isinstance(found, Exhausted) else self.decoded(found.steps())

    def count_optimal(self, *, named: bool) -> Tally:
        """The least cost, and how many solutions have it."""
        tally, _ = self._count_cheapest(named)
        return tally

    def optimal_moves(self) -> "OptimalMoves[Encoded, Encoded] | None":
        """The part of the puzzle that optimal solutions use, if there are any."""
        tally, settled = self._count_cheapest(named=False)
        return OptimalMoves.among(self.puzzle, settled) if tally.ways else None

    def survey(self) -> Survey[M]:
        """Count the optimal solutions, and the states that stand before them."""
        tally, settled = self._count_cheapest(named=False)
        too_costly = self.max_cost + 1 if tally.cost is None else tally.cost
        must_expand = sum(cost + self.heuristic(state) < too_costly for state, cost in settled.items())
        if not tally.ways:
            return Survey(tally, must_expand, lambda: None)
        return Survey(tally, must_expand, partial(OptimalMoves.among, self.puzzle, settled))

    def list_optimal(self) -> Iterator[Plan[S, M]]:
        """Each optimal solution, in the puzzle's order."""
        if optimal := self.optimal_moves():
            yield from map(self.decoded, all_paths(optimal, self.meter))

    def sample(self, random: Random) -> Iterator[Plan[S, M]]:
        """Optimal solutions without end, each drawn uniformly."""
        if optimal := self.optimal_moves():
            for steps in optimal.random_paths(self.meter, random, partial(self.multiplicity, False)):
                yield self.decoded(steps, random)

    def list_all(self, render: Callable[[Sequence[Step[M, S]]], Piece]) -> Iterator[Batch[Piece]]:
        """Every solution, as `render` writes its steps. Here each batch has just one."""
        for steps in all_paths(self.puzzle, self.meter, self.max_cost, self.heuristic):
            yield Batch(render(steps), len(steps), [render(())], [0])

    def count_all(self, *, named: bool) -> int:
        """How many solutions there are."""
        puzzle: Puzzle[Encoded, Encoded] = self.analysis.named(self.meter) if named else self.puzzle
        return sum(1 for _ in all_paths(puzzle, self.meter, self.max_cost))

    def _count_cheapest(self, named: bool) -> tuple[Tally, dict[Encoded, int]]:
        multiplicity = partial(self.multiplicity, named)
        return search.count_cheapest(self.puzzle, self.meter, self.max_cost, self.heuristic, multiplicity)

    # What depends on the encoding

    def encoding(self) -> tuple[Puzzle[Encoded, Encoded], Heuristic[Encoded]]:
        """The puzzle to search, and its heuristic."""
        return self.analysis.metered(self.meter), self.analysis.heuristic

    def decoded(self, steps: Sequence[Step[Encoded, Encoded]], random: Random | None = None) -> Plan[S, M]:
        """The solution for a path. Where it stands for several: the first, or one drawn uniformly."""
        return Plan.of(steps)

    def multiplicity(self, named: bool, state: Encoded, move: Encoded) -> int:
        """How many moves this one counts for."""
        return self.analysis.named_choices(state, move) if named else 1

    def count_states(self, reached: Collection[Encoded]) -> int:
        """How many of the puzzle's own states these stand for."""
        return len(reached)

    def most_arrived(self, reached: Collection[Encoded]) -> int | None:
        """The most who are ever at the place where the goal wants everyone."""
        arrived = map(self.analysis.arrived, self.meter.watch(reached))
        return max((n for n in arrived if n is not None), default=None)


class OptimalMoves(Generic[S, M]):
    """A puzzle cut down to the moves that optimal solutions use. Any walk through it is one of them."""

    def __init__(self, puzzle: Puzzle[S, M], least: Mapping[S, int]) -> None:
        self.puzzle = puzzle
        self.start = puzzle.start
        self.least = least  # the least cost of reaching each state on an optimal path, and of no other

    @classmethod
    def among(cls, puzzle: Puzzle[S, M], settled: Mapping[S, int]) -> "OptimalMoves[S, M]":
        """Work back from the goals, keeping the settled states that lead to one at no extra cost."""
        least: dict[S, int] = {}
        optimal = cls(puzzle, least)
        for state in sorted(settled, key=settled.__getitem__, reverse=True):
            least[state] = settled[state]
            if not puzzle.is_goal(state) and not any(optimal.moves(state)):
                del least[state]
        return optimal

    def is_goal(self, state: S) -> bool:
        """As in the whole puzzle."""
        return self.puzzle.is_goal(state)

    def moves(self, state: S) -> Iterator[Step[M, S]]:
        """Those that reach a state of an optimal path at its least cost."""
        so_far = self.least[state]
        for move, after, cost in self.puzzle.moves(state):
            if self.least.get(after) == so_far + cost:
                yield move, after, cost

    def ways_on(self, state: S, onward: Mapping[S, int], multiplicity: Multiplicity[S, M]) -> int:
        """How many ways lead on from a state, given that of each state which costs more to reach."""
        return sum(multiplicity(state, move) * onward[after] for move, after, _ in self.moves(state))

    def random_paths(
        self, meter: Meter, random: Random, multiplicity: Multiplicity[S, M]
    ) -> Iterator[list[Step[M, S]]]:
        """Paths without end, each drawn exactly uniformly: a move is as likely as the ways that follow it."""
        onward: dict[S, int] = {}
        cost_of = self.least.__getitem__
        for _, states in groupby(sorted(self.least, key=cost_of, reverse=True), key=cost_of):
            found = {}
            for state in states:
                found[state] = 1 if self.is_goal(state) else self.ways_on(state, onward, multiplicity)
                meter.store(entries_for(found[state]))
            onward |= found
        while True:
            meter.tick()
            yield self._numbered_path(random.randrange(onward[self.start]), onward, multiplicity)

    def _numbered_path(
        self, number: int, onward: Mapping[S, int], multiplicity: Multiplicity[S, M]
    ) -> list[Step[M, S]]:
        """The path that has this number, from 0, in the puzzle's order."""
        path = []
        state = self.start
        while not self.is_goal(state):
            for move, after, cost in self.moves(state):
                paths_by_this_move = multiplicity(state, move) * onward[after]
                if number < paths_by_this_move:
                    path.append((move, after, cost))
                    state = after
                    number %= onward[after]
                    break
                number -= paths_by_this_move
        return path
