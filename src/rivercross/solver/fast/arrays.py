"""The moves, rules, goal and heuristic of a packed puzzle, for whole arrays of codes at once."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple, Protocol

import numpy as np

from rivercross.rules.conditions import BOAT, TOTAL, Value
from rivercross.rules.puzzle import M, S
from rivercross.solver.fast.long_counts import Integers, Mask
from rivercross.solver.fast.packed import Packed, PackedJugs, PackedRiver

NO_LIMIT = 2**61  # on a cost


class Moves(NamedTuple):
    """Moves from the codes in an array. Each is legal if `is_safe` accepts where it leads."""

    sources: Integers  # indexes into that array
    afters: Integers
    costs: Integers
    held_back: Integers  # the indexes of those codes whose budget may have ruled out some move


class Arrays(Protocol):
    """A puzzle for arrays of codes."""

    start: int
    size: int  # every code is below this
    branching: int  # the most moves that a state can have

    def moves(self, codes: Integers, budgets: Integers) -> Iterator[Moves]:
        """The moves from these states. It may leave out those that cannot finish within a state's budget."""

    def is_safe(self, codes: Integers) -> Mask:
        """Which break no rule."""

    def is_goal(self, codes: Integers) -> Mask:
        """Which meet the goal."""

    def heuristic(self, codes: Integers) -> Integers:
        """At least this much is still to pay from each."""


def arrays_of(packed: Packed[S, M]) -> Arrays:
    """The same puzzle, for arrays of its codes."""
    if isinstance(packed, PackedRiver):
        return RiverArrays(packed)
    assert isinstance(packed, PackedJugs)
    return JugArrays(packed)


class RiverArrays:
    """`alike` has each set of families that may stand in for one another: their first members, and size.

    States that differ only in which of those is where are merged, by sorting the families' digits.
    """

    def __init__(self, packed: PackedRiver, alike: Sequence[tuple[Sequence[int], int]] = ()) -> None:
        self.packed = packed
        self.river = river = packed.river
        self.start = packed.start
        self.size = packed.size
        self.branching = max(map(len, packed.crossings))
        self.alike = alike
        loads = packed.loads
        self.aboard = np.zeros((len(packed.everyone), len(loads)), np.int64)  # by kind, then by load
        # A load needs a few things such as "two monks". Need 0, for no one at all, pads the shorter loads.
        needs = {(0, 0): 0}
        self.needs_of_loads = np.zeros((max(map(len, loads), default=1), len(loads)), np.int64)
        for column, load in enumerate(loads):
            for row, (kind, n) in enumerate(load):
                self.aboard[kind, column] = n
                self.needs_of_loads[row, column] = needs.setdefault((kind, n), len(needs))
        self.kinds_needed, self.numbers_needed = np.array(list(needs), np.int64).T
        self.sizes: Integers = self.aboard.sum(axis=0)
        self.costs = np.array([river.duration(load) for load in loads], np.int64)
        # What each load adds to a code by lying, with the boat, at each place.
        self.worth = np.array(packed.strides, np.int64) @ self.aboard + np.arange(packed.places)[:, None]

    def moves(self, codes: Integers, budgets: Integers) -> Iterator[Moves]:
        boats = codes % self.packed.places
        for here in range(self.packed.places):
            sources = np.flatnonzero(boats == here)
            if len(sources) and self.branching:
                yield from self._moves_from(here, sources, codes[sources], budgets[sources])

    def _moves_from(
        self, here: int, sources: Integers, codes: Integers, budgets: Integers
    ) -> Iterator[Moves]:
        _, groups = self.packed.digits(codes)
        is_met = np.array(groups[here])[self.kinds_needed] >= self.numbers_needed[:, None]
        for there in self.river.destinations(here):
            spare = self.spare(groups, there, budgets - self.packed.bound.cheapest)
            stranded = self.stranded(here, there)
            held_back = sources[spare < stranded.max()]
            loads = np.flatnonzero(stranded <= spare.max())
            possible = reduce(np.logical_and, (is_met[needs] for needs in self.needs_of_loads[:, loads]))
            if len(held_back):
                possible &= stranded[loads, None] <= spare
            rows, columns = _where(possible)
            shifts = self.worth[there, loads] - self.worth[here, loads]
            afters = self._merged(codes.take(columns) + shifts.take(rows))
            yield Moves(sources.take(columns), afters, self.costs[loads].take(rows), held_back)

    def _merged(self, codes: Integers) -> Integers:
        for firsts, size in self.alike:
            strides = [self.packed.strides[1][first] for first in firsts]
            radix = self.packed.places**size
            families = np.empty((len(codes), len(firsts)), np.int64)
            for family, stride in enumerate(strides):
                higher = codes // stride
                families[:, family] = higher - higher // radix * radix
            codes = codes + (np.sort(families) - families) @ strides
        return codes

    def spare(self, groups: Sequence[Value], there: int, budgets: Value) -> Integers:
        """How many more the budget lets be away from the gathering place, once the boat is there."""
        place = self.river.gathering
        bound = self.packed.bound
        if place is None:
            return np.zeros(len(groups[0][0]), np.int64)
        ample = 2 * (bound.people // bound.gain) + 4  # crossings; far more would overflow
        crossings = np.minimum(budgets // bound.cheapest, ample)
        if there == place:
            most_away = crossings // 2 * bound.gain
        else:
            most_away = np.where(crossings > 0, bound.capacity + (crossings - 1) // 2 * bound.gain, 0)
        spare: Integers = most_away - bound.people + sum(groups[place])
        return spare

    def stranded(self, here: int, there: int) -> Integers:
        """How many more each load leaves away from the gathering place."""
        if here == self.river.gathering:
            return self.sizes
        if there == self.river.gathering:
            return -self.sizes
        return np.zeros_like(self.sizes)

    def heuristic(self, codes: Integers) -> Integers:
        """As `CrossingBound` has it."""
        place = self.river.gathering
        bound = self.packed.bound
        if place is None:
            return np.zeros_like(codes)
        boats, groups = self.packed.digits(codes)
        away = bound.people - sum(groups[place])
        first_crossing = (boats != place) & (away > 0)
        left = np.where(first_crossing, np.maximum(0, away - bound.capacity), away)
        round_trips = (left + bound.gain - 1) // bound.gain
        least: Integers = (first_crossing + 2 * round_trips) * bound.cheapest
        return least + bound.delay(self.packed.everyone, groups[place])

    def is_safe(self, codes: Integers) -> Mask:
        safe = np.ones(len(codes), np.bool_)
        if self.river.rules:
            boats, groups = self.packed.digits(codes)
            for place, group in enumerate(groups):
                census = self.packed.census(group, sum) | {BOAT: (boats == place) * 1}
                deserted = census[TOTAL] == 0
                for rule, values in self.packed.tests(place, census):
                    safe &= (rule.condition.value(values) == 0) | deserted
        return safe

    def is_goal(self, codes: Integers) -> Mask:
        if self.packed.sole_goal is not None:
            return np.equal(codes, self.packed.sole_goal)
        boats, groups = self.packed.digits(codes)
        censuses = [self.packed.census(group, sum) for group in groups]
        met = np.ones(len(codes), np.bool_)
        if self.river.goal.boat is not None:
            met &= boats == self.river.goal.boat
        for place, name, n in self.river.goal.wanted:
            met &= censuses[place].get(name, 0) == n
        return met


class JugArrays:
    """`Arrays` for jugs, which have no heuristic."""

    def __init__(self, packed: PackedJugs) -> None:
        self.packed = packed
        self.jugs = packed.jugs
        self.start = packed.start
        self.size = packed.size
        self.branching = len(packed.pours)
        self.shifts = np.array([shift for _, _, shift in packed.pours], np.int64)

    def moves(self, codes: Integers, budgets: Integers) -> Iterator[Moves]:
        levels = self.packed.digits(codes)
        rooms = [size - level for size, level in zip(self.jugs.sizes, levels, strict=True)]
        amounts = np.empty((self.branching, len(codes)), np.int64)
        for row, (source, target, _) in enumerate(self.packed.pours):
            if source is None:
                amounts[row] = rooms[target or 0]
            elif target is None:
                amounts[row] = levels[source]
            else:
                np.minimum(levels[source], rooms[target], out=amounts[row])
        pours, sources = _where(amounts != 0)
        poured = amounts.take(pours * len(codes) + sources)
        afters = codes.take(sources) + poured * self.shifts.take(pours)
        costs = poured if self.jugs.by_volume else np.ones_like(poured)
        yield Moves(sources, afters, costs, held_back=sources[:0])

    def heuristic(self, codes: Integers) -> Integers:
        return np.zeros_like(codes)

    def is_safe(self, codes: Integers) -> Mask:
        safe = np.ones(len(codes), np.bool_)
        if self.jugs.rules:
            census = self._census(codes)
            for rule in self.jugs.rules:
                safe &= rule.condition.value(census) == 0
        return safe

    def is_goal(self, codes: Integers) -> Mask:
        return np.broadcast_to(self.packed.goal.value(self._census(codes)) != 0, codes.shape)

    def _census(self, codes: Integers) -> dict[str, Value]:
        levels = self.packed.digits(codes)
        return dict(zip(self.jugs.names, levels, strict=True)) | {TOTAL: sum(levels)}


def _where(table: Mask) -> tuple[Integers, Integers]:
    """The row and the column of each true cell. This is several times faster than `np.nonzero`."""
    cells = np.flatnonzero(table)
    rows = cells // table.shape[1]
    return rows, cells - rows * table.shape[1]
