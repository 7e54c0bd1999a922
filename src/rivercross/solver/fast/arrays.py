"""The moves, rules, goal and heuristic of a packed puzzle, for whole arrays of codes at once."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple, Protocol

import numpy as np

from rivercross.rules.conditions import BOAT, TOTAL, Value
from rivercross.solver.fast.long_counts import Integers, Mask
from rivercross.solver.fast.packed import PackedJugs, PackedRiver

NO_LIMIT = 2**61  # on a cost


class Moves(NamedTuple):
    """Moves from some of the codes in an array. Each is legal if `is_safe` accepts where it leads."""

    origins: Integers  # the indexes of those codes
    # For each move
    columns: Integers  # which of the origins it leaves
    afters: Integers
    costs: Integers  # counted from the start
    held_back: Integers  # the indexes of the codes from which the limit may have ruled out some move

    def sources(self, chosen: Integers | slice) -> Integers:
        """For these moves, the index of the code that each leaves."""
        return self.origins.take(self.columns[chosen])


class Arrays(Protocol):
    """A puzzle for arrays of codes."""

    start: int
    size: int  # every code is below this
    branching: int  # the most moves that a state can have
    mirror: int | None  # as in `Packed`

    def moves(self, codes: Integers, spent: Integers, limit: int) -> Iterator[Moves]:
        """The moves from states that cost so much to reach, but for some that cannot finish in the limit."""

    def is_safe(self, codes: Integers) -> Mask:
        """Which break no rule."""

    def is_goal(self, codes: Integers) -> Mask:
        """Which meet the goal."""

    def heuristic(self, codes: Integers) -> Integers:
        """At least this much is still to pay from each."""


class Departures(NamedTuple):
    """The crossings from one place, as columns."""

    destinations: Integers
    shifts: Integers
    costs: Integers
    aboard: Integers  # by kind
    needs: Integers  # a row for each kind aboard: the number of a need, such as "two monks"
    stranded: Integers  # how many more it leaves away from the gathering place


class RiverArrays:
    """`alike` has each set of families that may stand in for one another: their first members, and size.

    States that differ only in which of those is where are merged, by sorting the families' digits.
    """

    def __init__(self, packed: PackedRiver, alike: Sequence[tuple[Sequence[int], int]] = ()) -> None:
        self.packed = packed
        self.river = packed.river
        self.alike = alike
        self.start = int(self._merged(np.array([packed.start], np.int64))[0])
        self.size = packed.size
        self.branching = packed.branching
        self.mirror = None if alike else packed.mirror
        self.count_type = np.min_scalar_type(-1 - packed.largest_count)  # short numbers are far quicker
        self.code_type = np.int32 if packed.size < 2**31 else np.int64
        self.everyone = np.array(packed.everyone, self.count_type)[:, None]
        self.individuals = np.flatnonzero(self.everyone == 1)
        self.radices = np.array(packed.radices, self.code_type)
        self.digit_rows = np.array(packed.digits_of_kinds).T

        loads = packed.loads
        aboard = np.zeros((len(packed.everyone), len(loads)), np.int64)
        numbered = {(0, 0): 0}  # the needs. This one, for nobody, pads the shorter loads
        needs = np.zeros((max(map(len, loads), default=1), len(loads)), np.int64)
        for column, load in enumerate(loads):
            for row, (kind, n) in enumerate(load):
                aboard[kind, column] = n
                needs[row, column] = numbered.setdefault((kind, n), len(numbered))
        self.kinds_needed = np.array([kind for kind, _ in numbered])
        self.numbers_needed = np.array([[n] for _, n in numbered], self.count_type)
        costs = np.array([self.river.duration(load) for load in loads], np.int64)
        self.departures = []
        for here, crossings in enumerate(packed.crossings):
            routes = np.array(self.river.destinations(here), np.int64)
            load_of_each = np.arange(len(loads)).repeat(len(routes))
            destinations = np.tile(routes, len(loads))
            sizes = aboard.sum(axis=0)[load_of_each]
            stranded = np.where(destinations == self.river.gathering, -sizes, 0)
            if here == self.river.gathering:
                stranded = sizes
            shifts = np.array(list(crossings), np.int64)
            by_load = costs[load_of_each], aboard[:, load_of_each], needs[:, load_of_each]
            self.departures.append(Departures(destinations, shifts, *by_load, stranded))

    def boats(self, codes: Integers) -> Integers:
        """Where the boat lies."""
        return _digit(codes, 1, self.packed.places)

    def groups(self, codes: Integers) -> Value:
        """How many there are, by place, kind and state."""
        places = self.packed.places
        quotients = np.empty((len(self.radices) + 1, len(codes)), self.code_type)
        quotients[0] = codes // places
        for row, radix in enumerate(self.radices):
            np.floor_divide(quotients[row], radix, out=quotients[row + 1])
        digits = quotients[:-1] - quotients[1:] * self.radices[:, None]
        groups = np.empty((places, len(self.everyone), len(codes)), self.count_type)
        groups[1:] = digits.astype(self.count_type)[self.digit_rows]
        if places > 2:  # an individual's digit is a place, and no count
            later_places = np.arange(1, places, dtype=self.count_type)[:, None, None]
            groups[1:, self.individuals] = groups[1, self.individuals] == later_places
        groups[0] = self.everyone - groups[1:].sum(axis=0, dtype=self.count_type)
        return groups

    def moves(self, codes: Integers, spent: Integers, limit: int) -> Iterator[Moves]:
        boats = self.boats(codes)
        for here, departures in enumerate(self.departures):
            origins = np.flatnonzero(boats == here)
            if not len(origins) or not len(departures.shifts):
                continue
            groups = self.groups(codes[origins])
            spare = self.spare(groups, limit - spent[origins] - self.packed.bound.cheapest)
            held_back = origins[spare.min(axis=0) < departures.stranded.max()]
            rows = np.flatnonzero(departures.stranded <= spare.max(axis=1)[departures.destinations])
            is_met = groups[here, self.kinds_needed] >= self.numbers_needed
            possible = reduce(np.logical_and, (is_met[needs] for needs in departures.needs[:, rows]))
            if len(held_back):
                possible &= departures.stranded[rows, None] <= spare[departures.destinations[rows]]
            columns, in_each_row = _where(possible)
            afters = codes[origins].take(columns) + departures.shifts[rows].repeat(in_each_row)
            costs = spent[origins].take(columns) + departures.costs[rows].repeat(in_each_row)
            yield Moves(origins, columns, self._merged(afters), costs, held_back)

    def _merged(self, codes: Integers) -> Integers:
        for firsts, size in self.alike:
            strides = np.array([[self.packed.strides[1][first]] for first in firsts], np.int64)
            families = np.array([_digit(codes, stride, self.packed.places**size) for (stride,) in strides])
            codes = codes + ((np.sort(families, axis=0) - families) * strides).sum(axis=0)
        return codes

    def spare(self, groups: Value, budgets: Value) -> Integers:
        """For the boat at each place: how many more the budget lets be away from the gathering place."""
        place = self.river.gathering
        bound = self.packed.bound
        spare = np.zeros((self.packed.places, groups.shape[-1]), np.int64)
        if place is not None:
            ample = 4 * (bound.people // bound.gain + 1)  # crossings: they rule out no move, and fit in int64
            budgets = np.minimum(budgets, ample * bound.cheapest)
            spare[:] = bound.most_away(budgets, boat_away=True)
            spare[place] = bound.most_away(budgets, boat_away=False)
            spare -= bound.people - groups[place].sum(axis=0)
        return spare

    def heuristic(self, codes: Integers) -> Integers:
        place = self.river.gathering
        if place is None:
            return np.zeros_like(codes)
        arrived = self.groups(codes)[place].astype(np.int64)
        boat_away: Value = self.boats(codes) != place
        return np.asarray(self.packed.bound.least_cost(arrived, boat_away))

    def is_safe(self, codes: Integers) -> Mask:
        places = range(self.packed.places)
        if not self.river.rules:
            return np.ones(len(codes), np.bool_)
        broken = np.zeros((len(places), len(codes)), np.bool_)
        census = self._census(codes)
        census[BOAT] = (self.boats(codes) == np.array(places)[:, None]).astype(self.count_type)
        for rule in (rule for rule in self.river.rules if rule.on_land):
            holds_at = np.array([[rule.holds_at(place)] for place in places])
            for values in self.river.cast.censuses_for(rule, census):
                broken |= (rule.condition.value(values) != 0) & holds_at
        broken &= census[TOTAL] > 0  # a group with nobody in it breaks no rule
        return np.logical_not(broken.any(axis=0))

    def is_goal(self, codes: Integers) -> Mask:
        if self.packed.sole_goal is not None:
            return np.equal(codes, self.packed.sole_goal)
        census = self._census(codes)
        met = np.ones(len(codes), np.bool_)
        if self.river.goal.boat is not None:
            met &= self.boats(codes) == self.river.goal.boat
        for place, name, n in self.river.goal.wanted:
            met &= (census[name][place] if name in census else 0) == n
        return met

    def _census(self, codes: Integers) -> dict[str, Value]:
        """The value of each name, by place and state."""
        by_kind = self.groups(codes).swapaxes(0, 1)
        return self.river.cast.full_census(by_kind, partial(np.sum, axis=0, dtype=self.count_type))


class JugArrays:
    """`Arrays` for jugs, which have no heuristic."""

    def __init__(self, packed: PackedJugs) -> None:
        self.packed = packed
        self.jugs = packed.jugs
        self.start = packed.start
        self.size = packed.size
        self.branching = packed.branching
        self.mirror: int | None = None
        self.shifts = np.array([shift for _, _, shift in packed.pours], np.int64)

    def moves(self, codes: Integers, spent: Integers, limit: int) -> Iterator[Moves]:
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
        possible = amounts != 0
        columns, in_each_row = _where(possible)
        poured = amounts.compress(possible.ravel())
        afters = codes.take(columns) + poured * self.shifts.repeat(in_each_row)
        costs = spent.take(columns) + (poured if self.jugs.by_volume else 1)
        yield Moves(np.arange(len(codes)), columns, afters, costs, held_back=columns[:0])

    def heuristic(self, codes: Integers) -> Integers:
        return np.zeros_like(codes)

    def is_safe(self, codes: Integers) -> Mask:
        safe = np.ones(len(codes), np.bool_)
        if self.jugs.rules:
            census = self.packed.decode(codes).census()
            for rule in self.jugs.rules:
                safe &= rule.condition.value(census) == 0
        return safe

    def is_goal(self, codes: Integers) -> Mask:
        census = self.packed.decode(codes).census()
        return np.broadcast_to(self.packed.goal.value(census) != 0, codes.shape)


def _digit(codes: Integers, stride: int, radix: int) -> Integers:
    """`codes // stride % radix`, by a way that is several times faster."""
    higher = codes // stride
    return higher - higher // radix * radix


def _where(table: Mask) -> tuple[Integers, Integers]:
    """The column of each true cell, row by row, and how many each row has. Far faster than `np.nonzero`."""
    cells = np.flatnonzero(table)
    row_starts = np.arange(len(table) + 1) * table.shape[1]
    in_each_row = np.diff(cells.searchsorted(row_starts))
    return cells - row_starts[:-1].repeat(in_each_row), in_each_row
