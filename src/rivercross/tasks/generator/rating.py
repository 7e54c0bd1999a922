"""What the solver says of a draft: its level, its solution, its id, and whether each rule matters.

All of it is exact, and none of it depends on the names, or on which optimal solution a search meets first.
"""

from abc import ABC, abstractmethod
from base64 import b32encode
from collections.abc import Sequence
from copy import copy
from decimal import Context
from fractions import Fraction
from functools import cached_property, reduce
from hashlib import sha256
from math import gcd, inf
from operator import add
from sys import maxsize
from typing import NamedTuple

from rivercross.rules import Move, RiverOrJugs, by_kind
from rivercross.rules.jugs import Jugs, Pour
from rivercross.rules.puzzle import Puzzle
from rivercross.rules.river import River
from rivercross.solver import search, solving
from rivercross.solver.engine import Encoded, OptimalMoves
from rivercross.solver.search import Tally
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter
from rivercross.tasks.generator.tables import tabulated

FIRST_SEARCH_LEVEL = 6
_BITS_IN_A_LEVEL = 3
_FIRST_SEARCH_STATES = 100
_MOST_DOUBLINGS = 400  # more than any limit on states allows
_MOST_TIES = 200  # solutions that still look alike. Only a large cast of equals has more
_MOST_STATES_FOR_PEOPLE = 200

# Each move that one name is in: when, and how many of them cross or which way the water goes
Part = tuple[tuple[int, int], ...]


def states_at(level: int) -> int:
    """The fewest that A* expands at a level that needs search.

    >>> states_at(6), states_at(14)
    (100, 25600)
    """
    doublings = min(level - FIRST_SEARCH_LEVEL, _MOST_DOUBLINGS)
    return _FIRST_SEARCH_STATES << doublings


def difficulty_of(chance: Fraction) -> float:
    """-log2, to nine places. Decimal logarithms are the same on every machine, which `math.log2` is not.

    >>> difficulty_of(Fraction(1, 8)), difficulty_of(Fraction(1, 36))
    (3.0, 5.169925001)
    """
    exact = Context(prec=30)
    bits = exact.divide(exact.ln(exact.divide(chance.denominator, chance.numerator)), exact.ln(2))
    return round(Fraction(bits) * 10**9) / 10**9


def digest(*facts: object) -> str:
    """A short name for plain data."""
    return b32encode(sha256(repr(facts).encode()).digest()[:10]).decode().lower()


class Walk(NamedTuple):
    """The beginning of a solution."""

    state: Encoded
    moves: tuple[Move, ...]
    amounts: tuple[int, ...]  # the time of each crossing, or the water of each pour
    parts: dict[str, Part]

    def then(self, move: Move, after: Encoded, cost: int) -> "Walk":
        """The walk with one more move."""
        involved: Sequence[tuple[str, int]]
        if isinstance(move, Pour):
            amount, involved = move.amount, ((move.source, -1), (move.target, 1))
        else:
            amount, involved = cost, move.load
        now = len(self.moves)
        parts = self.parts | {name: (*self.parts.get(name, ()), (now, n)) for name, n in involved}
        return Walk(after, (*self.moves, move), (*self.amounts, amount), parts)

    @property
    def shape(self) -> list[Part]:
        """The parts that are played, whoever plays them: all that is left of the moves without names."""
        return sorted(self.parts.values())


class Rating(ABC):
    """A puzzle, searched once. All but `tally` is for one that can be solved."""

    levels: range

    def __init__(self, puzzle: RiverOrJugs, meter: Meter) -> None:
        self.puzzle = puzzle
        self.meter = meter  # each search takes a copy, with the same deadline and its own count
        self.tally = Tally(None, 0)
        self.is_too_large = False  # to be searched to the end

    @property
    @abstractmethod
    def level(self) -> int:
        """On this sort of rating's own scale, which goes on past its `levels`."""

    @property
    @abstractmethod
    def optimal(self) -> OptimalMoves[Encoded, Move]:
        """The moves that optimal solutions use."""

    @abstractmethod
    def tally_of(self, puzzle: RiverOrJugs) -> Tally:
        """The least cost and the count for a puzzle that is much like this one."""

    @cached_property
    def chance(self) -> Fraction:
        """That a player who picks uniformly among the legal moves plays an optimal solution."""
        optimal = self.optimal
        onward: dict[Encoded, Fraction] = {}
        for state in sorted(optimal.least, key=optimal.least.__getitem__, reverse=True):
            if optimal.is_goal(state):
                onward[state] = Fraction(1)
            else:
                good = reduce(add, (onward[after] for _, after, _ in optimal.moves(state)))
                onward[state] = good / len(list(optimal.puzzle.moves(state)))
        return onward[optimal.start]

    @cached_property
    def solution(self) -> Walk:
        """The optimal solution that comes first by its amounts and its shape, and so under any names."""
        walks = [Walk(self.optimal.start, (), (), {})]
        while not self.optimal.is_goal(walks[0].state):
            longer = [walk.then(*step) for walk in walks for step in self.optimal.moves(walk.state)]
            ranks = [(walk.amounts, walk.shape) for walk in longer]
            first = min(ranks)
            walks = [walk for walk, rank in zip(longer, ranks, strict=True) if rank == first][:_MOST_TIES]
        return walks[0]

    @cached_property
    def id(self) -> str:
        """Made of what follows from the moves alone, so names, weights and a rule's wording do not show."""
        return digest(self.solution.shape, _reduced(self.solution.amounts), self.tally.ways, self.chance)


class PeopleRating(Rating):
    """For levels 1 to 5, which go by the chance of playing an optimal solution at random."""

    levels = range(1, FIRST_SEARCH_LEVEL)

    def __init__(self, puzzle: RiverOrJugs, meter: Meter) -> None:
        super().__init__(puzzle, meter)
        self.reached: dict[Encoded, int] = {}
        if puzzle.start_refusal():
            return
        self.table = tabulated(puzzle)
        room = meter.for_side_search(_MOST_STATES_FOR_PEOPLE)
        try:
            self.tally, self.reached = _count(self.table, room, puzzle.max_cost)
        except GaveUp:
            meter.tick(room.stored)  # the request's own limits end the run, and never change its rows
            self.is_too_large = True

    @cached_property
    def level(self) -> int:
        whole_bits = int(1 / self.chance).bit_length() - 1
        return whole_bits // _BITS_IN_A_LEVEL

    @cached_property
    def optimal(self) -> OptimalMoves[Encoded, Move]:
        return OptimalMoves.among(self.table, self.reached)

    def tally_of(self, puzzle: RiverOrJugs) -> Tally:
        tally, _ = _count(tabulated(puzzle), copy(self.meter), puzzle.max_cost)
        return tally

    @cached_property
    def dead_end(self) -> str:
        """The id of an impossible puzzle: how many moves there are at each state, and what is wanted."""
        choices = sorted(len(list(self.table.moves(state))) for state in self.reached)
        return digest(choices, _figures(self.puzzle))


class SearchRating(Rating):
    """From level 6, by the states that A* expands. Such puzzles are large, so the solver's engines do it."""

    levels = range(FIRST_SEARCH_LEVEL, maxsize)

    def __init__(self, puzzle: RiverOrJugs, meter: Meter) -> None:
        super().__init__(puzzle, meter)
        self.survey = solving.survey(puzzle, copy(self.meter))
        self.tally = self.survey.tally

    @property
    def level(self) -> int:
        doublings = (self.survey.must_expand // _FIRST_SEARCH_STATES).bit_length()
        return FIRST_SEARCH_LEVEL - 1 + doublings

    @cached_property
    def optimal(self) -> OptimalMoves[Encoded, Move]:
        optimal = self.survey.optimal_moves()
        assert optimal, "it can be solved"
        return optimal

    def tally_of(self, puzzle: RiverOrJugs) -> Tally:
        return solving.count_optimal(puzzle, copy(self.meter))


def _count(
    table: Puzzle[Encoded, Encoded], meter: Meter, max_cost: int | None
) -> tuple[Tally, dict[Encoded, int]]:
    return search.count_cheapest(table, meter, max_cost or inf, search.no_heuristic, lambda state, move: 1)


def _reduced(amounts: Sequence[int]) -> list[int]:
    """Without their common factor."""
    factor = gcd(*amounts)
    return [amount // factor for amount in amounts]


def _figures(puzzle: RiverOrJugs) -> object:
    """The start and the goal without names, which tell apart puzzles that are stuck in the same way."""
    match by_kind(puzzle):
        case River() as river:
            return sorted(zip(*river.start.groups, strict=True))
        case Jugs() as jugs:
            wanted = [level or 0 for level in jugs.goal.levels]
            return sorted(zip(jugs.sizes, jugs.start, wanted, strict=True)), jugs.goal.any
