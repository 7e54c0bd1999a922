"""How hard a puzzle is, and whether each of its rules matters.

All of it is exact, and none of it depends on which optimal solution a search meets first.
"""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from decimal import Context
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.conditions import Rule
from rivercross.rules.puzzle import Refusal, Step
from rivercross.solver import search, solving
from rivercross.solver.analysis import Analysis, SimplePuzzle
from rivercross.solver.engine import Encoded, Engine, OptimalMoves, Plan
from rivercross.solver.search import Heuristic, Node
from rivercross.support.limits import Meter
from rivercross.support.messages import Message

BANDS = (6, 9, 12, 15)  # the difficulties at which levels 2 to 5 begin
LEVELS = range(1, len(BANDS) + 2)


def level_of(chance: Fraction) -> int:
    return 1 + bisect([2**bits for bits in BANDS], 1 / chance)


def difficulty_of(chance: Fraction) -> float:
    """-log2, to nine places. Decimal logarithms are the same on every machine, which `math.log2` is not.

    >>> difficulty_of(Fraction(1, 8)), difficulty_of(Fraction(1, 36))
    (3.0, 5.169925001)
    """
    exact = Context(prec=30)
    bits = exact.divide(exact.ln(exact.divide(chance.denominator, chance.numerator)), exact.ln(2))
    return round(Fraction(bits) * 10**9) / 10**9


class Relaxation(NamedTuple):
    """A puzzle with one rule dropped."""

    puzzle: RiverOrJugs
    dropped: Rule | None  # None is the limit on who may row


def relaxations(puzzle: Any) -> Iterator[Relaxation]:
    for rule in puzzle.rules:
        others = tuple(other for other in puzzle.rules if other is not rule)
        yield Relaxation(replace(puzzle, rules=others), rule)
    if "rowers" in puzzle.document.get("boat", ()):
        yield Relaxation(replace(puzzle, boat=puzzle.boat._replace(rowers=None)), None)


class CachedMoves:
    """A puzzle for several searches to share: its states are numbered, and each move is tried only once."""

    def __init__(self, analysis: Analysis[State, Move]) -> None:
        self.analysis = analysis
        self._puzzle: Any = analysis.puzzle
        self._numbers: dict[Encoded, int] = {}
        self._states: list[Encoded] = []
        self._estimates: list[int] = []
        self._steps: dict[int, list[Step[Encoded, Encoded]]] = {}
        self._refused: dict[
            int, list[tuple[Any, Rule | None]]
        ] = {}  # each move, with the rule that it breaks
        self.heuristic = self._estimates.__getitem__
        self.start = self._number(self._puzzle.start)

    def is_goal(self, at: int) -> bool:
        return not self._estimates[at] and self._puzzle.is_goal(self._states[at])

    def moves(self, at: int) -> list[Step[Encoded, Encoded]]:
        if at not in self._steps:
            state, steps, refused = self._states[at], [], []
            for move in self._puzzle.candidates(state):
                outcome = self._puzzle.attempt(state, move)
                if isinstance(outcome, Refusal):
                    refused.append((move, outcome.facts.get("rule")))
                else:
                    steps.append((move, self._number(outcome[0]), outcome[1]))
            self._steps[at], self._refused[at] = steps, refused
        return self._steps[at]

    def extra_moves(self, at: int, relaxation: Relaxation) -> Iterator[Step[Encoded, Encoded]]:
        """Those that only the dropped rule forbids."""
        self.moves(at)
        for move, rule in self._refused[at]:
            if rule is relaxation.dropped:
                outcome = relaxation.puzzle.attempt(self._states[at], move)
                if not isinstance(outcome, Refusal):
                    yield move, self._number(outcome[0]), outcome[1]

    def _number(self, state: Encoded) -> int:
        at = self._numbers.setdefault(state, len(self._states))
        if at == len(self._states):
            self._states.append(state)
            self._estimates.append(self.analysis.heuristic(state))
        return at


class Rating(Engine[State, Move]):
    """The plain engine, which has counted a puzzle's optimal solutions and remembers the moves."""

    puzzle: CachedMoves

    def __init__(self, rules: RiverOrJugs, meter: Meter) -> None:
        self.rules = rules
        super().__init__(solving.analyse(rules, meter), meter)
        (self.best, self.ways), self.settled = self._count_cheapest(named=False)

    def encoding(self) -> tuple[CachedMoves, Heuristic[Encoded]]:
        cached = CachedMoves(self.analysis)
        return cached, cached.heuristic

    def solution(self) -> Plan[State, Move] | Message:
        """The moves that `solve` gives. On a small puzzle they are this engine's, so none is tried again."""
        found = self.cheapest() if self.analysis.is_small else None
        return found if isinstance(found, Plan) else solving.solve(self.rules, self.meter)

    @cached_property
    def chance(self) -> Fraction:
        """That a player who picks uniformly among the legal moves plays an optimal solution."""
        if self.best is None:
            return Fraction(0)
        optimal = OptimalMoves.among(self.puzzle, self.settled)
        onward: dict[Encoded, Fraction] = {}
        for state in sorted(optimal.least, key=optimal.least.__getitem__, reverse=True):
            if optimal.is_goal(state):
                onward[state] = Fraction(1)
            else:
                good = sum(onward[after] for _, after, _ in optimal.moves(state))
                onward[state] = Fraction(good, len(self.puzzle.moves(state)))
        return onward[optimal.start]

    def is_changed_by(self, relaxation: Relaxation) -> bool:
        """Whether it has another optimal cost or count: whether some solution as cheap breaks the rule.

        The search's states are the puzzle's, each with whether the rule has been broken on the way. The
        candidates and the heuristic depend on no rule, so they serve here too.
        """
        cached = self.puzzle

        def moves(marked: tuple[int, bool]) -> Iterator[Step[Encoded, Encoded]]:
            at, broken = marked
            yield from (
                (move, (after, True), cost) for move, after, cost in cached.extra_moves(at, relaxation)
            )
            yield from ((move, (after, broken), cost) for move, after, cost in cached.moves(at))

        breaking = SimplePuzzle(
            (cached.start, False), lambda marked: marked[1] and cached.is_goal(marked[0]), moves
        )
        found = search.best_first(
            breaking, self.meter, self.best or inf, heuristic=lambda marked: cached.heuristic(marked[0])
        )
        return isinstance(found, Node)
