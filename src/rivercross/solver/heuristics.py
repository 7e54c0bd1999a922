"""A heuristic of the user's own, and whether it is admissible and consistent."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import inf
from numbers import Real
from typing import Generic, NamedTuple, cast

from rivercross.loading.condition_parser import parse_condition
from rivercross.rules import State, by_kind
from rivercross.rules.cast import sparse
from rivercross.rules.conditions import BOAT, TOTAL
from rivercross.rules.jugs import Jugs, Levels
from rivercross.rules.puzzle import M, Puzzle, S
from rivercross.rules.river import River
from rivercross.solver.graph import Graph, explore
from rivercross.solver.search import AnyHeuristic, Estimate, GivenHeuristic
from rivercross.support.errors import BadInput, GaveUp, expected, located
from rivercross.support.limits import Meter
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason

_LARGEST_DENOMINATOR = 10**6


class OwnHeuristic(Generic[S]):
    """A formula or a function, read once and examined once, however many searches use it."""

    def __init__(self, puzzle: Puzzle[S, M], given: GivenHeuristic[S]) -> None:
        function = (
            cast(AnyHeuristic[S], _formula(by_kind(puzzle), given)) if isinstance(given, str) else given
        )
        if not callable(function):
            raise expected(Message("a formula, or a function of the state"), given, key="heuristic")
        self._estimate = lru_cache(1024)(lambda state: _exact(function(state)))
        self._findings: Findings[S] | None = None

    def __call__(self, state: S) -> Estimate:
        """Its estimate, as an exact number that is never negative."""
        return self._estimate(state)

    def findings(self, puzzle: Puzzle[S, M], meter: Meter) -> "Findings[S]":
        """Whether it is admissible and consistent, if the meter allows that to be settled."""
        if self._findings is None:
            try:
                self._findings = _examine(puzzle, self, meter)
            except GaveUp:
                self._findings = Findings(known=False)
        return self._findings


def _exact(estimate: object) -> Estimate:
    if not isinstance(estimate, Real) or estimate != estimate:  # only NaN differs from itself
        raise expected(Message("a number"), estimate, key="heuristic")
    if estimate <= 0:
        return 0  # no cost is negative, so nothing is lost
    if estimate == inf:
        return inf
    if isinstance(estimate, int | Fraction):
        return estimate
    # As floats, 5/3 is more than 1 + 2/3, which would make a sound heuristic look inconsistent.
    return Fraction(float(estimate)).limit_denominator(_LARGEST_DENOMINATOR)


def _formula(puzzle: River | Jugs, text: str) -> AnyHeuristic[State]:
    meanings = _names(puzzle)
    with located(key="heuristic"):
        formula = parse_condition(text, meanings, may_divide=True)

    def estimate(state: State) -> Estimate:
        census = _census(state)
        values = {word: census.get(name, 0) for word, name in meanings.items()}
        try:
            return cast(Estimate, formula.value(values))
        except ZeroDivisionError:
            raise BadInput(
                Reason("bad_condition", "it divides by 0 in some state"), key="heuristic"
            ) from None

    return estimate


def _names(puzzle: River | Jugs) -> dict[str, str]:
    """Each word that a formula may use, with the name that it means: "monks" and 和尚 mean monk."""
    if isinstance(puzzle, Jugs):
        return {name: name for name in (*puzzle.names, TOTAL)}
    candidates: dict[str, set[str]] = {}
    for kind in puzzle.cast.by_name.values():
        for word in (*kind.label, *(kind.plural or ()), *kind.aliases):
            candidates.setdefault(word, set()).add(kind.name)
    clear = {
        word: min(names) for word, names in candidates.items() if len(names) == 1 and word.isidentifier()
    }
    return clear | {name: name for name in (*puzzle.cast.by_name, TOTAL, BOAT)}


def _census(state: State) -> dict[str, int]:
    """The levels, or those at the first place."""
    if isinstance(state, Levels):
        return state.census()
    return state.cast.census(sparse(state.groups[0])) | {BOAT: int(state.boat == 0)}


class Overestimate(NamedTuple, Generic[S]):
    """A state whose estimate is more than the true cost of finishing."""

    state: S
    estimate: Estimate
    cost: int  # of finishing


class Drop(NamedTuple, Generic[S]):
    """A move along which the estimate falls by more than the move costs."""

    state: S
    estimate: Estimate
    after: S
    estimate_after: Estimate
    cost: int


class Findings(NamedTuple, Generic[S]):
    """Where a heuristic first fails each test. If the states are too many to try, nothing is known."""

    known: bool
    overestimate: Overestimate[S] | None = None
    drop: Drop[S] | Overestimate[S] | None = None  # a goal whose estimate is not 0 counts too

    @property
    def admissible(self) -> bool | None:
        """Whether it never overestimates."""
        return self.overestimate is None if self.known else None

    @property
    def consistent(self) -> bool | None:
        """Whether it is 0 at each goal, and no move lowers it by more than the move costs."""
        return self.drop is None if self.known else None


def _examine(puzzle: Puzzle[S, M], heuristic: AnyHeuristic[S], meter: Meter) -> Findings[S]:
    """Try the heuristic on each state that can be reached, and on each move."""
    graph = explore(puzzle, meter)
    estimates = [heuristic(state) for state in meter.watch(graph.states)]
    overestimates = [
        Overestimate(state, estimate, int(true_cost))
        for state, estimate, true_cost in zip(graph.states, estimates, graph.to_goal(meter), strict=True)
        if estimate > true_cost
    ]
    at_goals = (found for found in overestimates if found.cost == 0)
    drop = next(_drops(graph, estimates), None) or next(at_goals, None)
    return Findings(True, next(iter(overestimates), None), drop)


def _drops(graph: Graph[S, M], estimates: list[Estimate]) -> Iterator[Drop[S]]:
    for source, moves in enumerate(graph.edges):
        for _, target, cost in moves:
            if estimates[source] > cost + estimates[target]:
                yield Drop(
                    graph.states[source], estimates[source], graph.states[target], estimates[target], cost
                )
