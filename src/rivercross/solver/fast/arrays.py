"""Packed rivers and jugs, a whole layer at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from math import prod
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from rivercross.rules.conditions import BOAT, TOTAL
from rivercross.solver.fast.packed import MACHINE_INTEGER
from rivercross.solver.fast.packed_jugs import PackedJugs
from rivercross.solver.fast.packed_river import PackedRiver

Codes = NDArray[np.int64]
Mask = NDArray[np.bool_]

_CELLS_PER_STATE = 8  # a sparser window is slower than sorting
_WINDOW_WORK = 10_000_000  # cells times loads; a larger window could outlast a timeout


class Successors(NamedTuple):
    """Moves from some of the codes in an array: a column for each code, a row for each kind of move."""

    sources: Codes  # each column's index in the array
    afters: Codes
    possible: Mask  # where the move can be made, if `is_safe` also accepts where it leads
    pruned: bool  # whether the budget ruled out any


class Window(NamedTuple):
    """Codes laid out in a row of cells so closely that each kind of move can shift the whole row."""

    cells: Codes  # of the codes
    shifts: list[int]  # of the moves; none is negative
    # For shifted cells: which are states within the budget, their codes, and whether it ruled out any.
    read: Callable[[Codes], tuple[Codes, Codes, bool]]


class Arrays(Protocol):
    """The same puzzle for sorted arrays of codes."""

    @property
    def branching(self) -> int:
        """The most moves that a state can have."""

    def expand(self, codes: Codes, budget: int) -> Iterator[Successors]:
        """The moves from these states to any whose heuristic is within the budget."""

    def window(self, codes: Codes, budget: int) -> Window | None:
        """The same moves in a form that needs no sorting, if the states lie close together."""

    def is_safe(self, codes: Codes) -> Mask: ...

    def is_goal(self, codes: Codes) -> Mask: ...


class RiverArrays:
    def __init__(self, packed: PackedRiver) -> None:
        self.packed, self.river = packed, packed.original
        self.aboard = np.zeros((len(packed.radices), len(packed.loads)), np.int64)  # by kind, then by load
        for column, load in enumerate(packed.loads):
            for at, n in load:
                self.aboard[at, column] = n
        self.everyone = np.array(self.river.cast.everyone, np.int64)[:, None]
        self.sizes: Codes = self.aboard.sum(axis=0)
        self.shifts = {
            (here, there): np.array([packed.shift(load, here, there) for load in packed.loads], np.int64)
            for here in range(packed.places)
            for there in self.river.destinations(here)
        }
        self.branching = len(packed.loads) * (len(self.river.places) - 1)

    def expand(self, codes: Codes, budget: int) -> Iterator[Successors]:
        boat, groups = self.packed.digits(codes)
        for (here, there), shifts in self.shifts.items():
            sources = np.flatnonzero(boat == here)
            if not len(sources):
                continue
            spare = self._spare(groups, there, budget)[sources]
            needed = self._needed(here, there)
            loads = np.flatnonzero(needed <= spare.max())
            possible = needed[loads, None] <= spare
            pruned = len(loads) < len(shifts) or not possible.all()
            for count, aboard in zip(groups[here], self.aboard, strict=True):
                possible &= aboard[loads, None] <= count[sources]
            yield Successors(sources, shifts[loads, None] + codes[sources], possible, pruned)

    def window(self, codes: Codes, budget: int) -> Window | None:
        """With two banks, a state is a point: how many are across in all, and of each kind but the first."""
        if len(self.river.places) > 2 or not self.shifts:
            return None
        boat, groups = self.packed.digits(codes)
        here, there = int(boat[0]), 1 - int(boat[0])  # the boat changes banks with each layer
        loads = np.flatnonzero(self._needed(here, there) <= self._spare(groups, there, budget).max())
        if not len(loads):
            return None
        points = np.array([sum(groups[1]), *groups[1][1:]])
        steps = np.array([self.sizes, *self.aboard[1:]])[:, loads] * (there - here)
        low_point, low_step = points.min(axis=1, keepdims=True), steps.min(axis=1, keepdims=True)
        points, steps = points - low_point, steps - low_step
        shape = (points.max(axis=1) + steps.max(axis=1) + 1).tolist()
        if prod(shape) > min(_CELLS_PER_STATE * len(codes), _WINDOW_WORK // len(loads)):
            return None

        def read(cells: Codes) -> tuple[Codes, Codes, bool]:
            across = np.array(np.unravel_index(cells, shape)) + (low_point + low_step)
            across[0] -= across[1:].sum(axis=0)
            behind = self.everyone - across
            exist = (np.minimum(across, behind) >= 0).all(axis=0)
            within = self._spare([behind, across], there, budget) >= 0
            chosen = np.flatnonzero(exist & within)
            afters = there + np.array(self.packed.strides[1]) @ across[:, chosen]
            return chosen, afters, len(loads) < len(self.sizes) or bool((exist & ~within).any())

        shifts = np.ravel_multi_index(tuple(steps), shape).tolist()
        return Window(np.ravel_multi_index(tuple(points), shape), shifts, read)

    def _spare(self, groups: Sequence[Any], there: int, budget: int) -> Any:
        """How many more the budget lets be away from the gathering place, once the boat is there."""
        place, bound = self.river.gathering, self.packed.bound
        if place is None:
            return 0 * groups[0][0]
        return (
            min(MACHINE_INTEGER, bound.most_away(budget, there != place)) - bound.people + sum(groups[place])
        )

    def _needed(self, here: int, there: int) -> Codes:
        """How many more each load leaves away from the gathering place."""
        sign = int(here == self.river.gathering) - int(there == self.river.gathering)
        return sign * self.sizes

    def is_safe(self, codes: Codes) -> Mask:
        boat, groups = self.packed.digits(codes)
        safe = np.ones(len(codes), np.bool_)
        for place, group in enumerate(groups):
            census = dict(zip(self.river.cast.position, group, strict=True))
            census |= {TOTAL: sum(group), BOAT: (boat == place) * 1}
            for rule in self.river.rules:
                if rule.on_land and not rule.per_family:
                    safe &= (rule.condition.value(census) == 0) | (census[TOTAL] == 0)
        return safe

    def is_goal(self, codes: Codes) -> Mask:
        if self.packed.sole_goal is not None:
            return np.equal(codes, self.packed.sole_goal)
        boat, groups = self.packed.digits(codes)
        goal, position = self.river.goal, self.river.cast.position
        met = np.ones(len(codes), np.bool_) if goal.boat is None else boat == goal.boat
        for place, name, n in goal.wanted:
            met &= (groups[place][position[name]] if name in position else 0) == n
        return met


class JugArrays:
    def __init__(self, packed: PackedJugs) -> None:
        self.packed, self.jugs, self.branching = packed, packed.original, len(packed.pours)

    def expand(self, codes: Codes, budget: int) -> Iterator[Successors]:
        levels = self.packed.digits(codes)
        rooms = [size - level for size, level in zip(self.jugs.sizes, levels, strict=True)]
        afters = np.empty((self.branching, len(codes)), np.int64)
        for row, (source, target, shift) in zip(afters, self.packed.pours, strict=True):
            limits = [side[jug] for side, jug in ((levels, source), (rooms, target)) if jug is not None]
            np.multiply(reduce(np.minimum, limits), shift, out=row)
        afters += codes
        yield Successors(np.arange(len(codes)), afters, afters != codes, pruned=False)

    def window(self, codes: Codes, budget: int) -> None:
        return None

    def is_safe(self, codes: Codes) -> Mask:
        safe = np.ones(len(codes), np.bool_)
        for rule in self.jugs.rules:
            safe &= rule.condition.value(self._census(codes)) == 0
        return safe

    def is_goal(self, codes: Codes) -> Mask:
        return np.broadcast_to(self.packed.goal.value(self._census(codes)) != 0, codes.shape)

    def _census(self, codes: Codes) -> dict[str, Any]:
        levels = self.packed.digits(codes)
        return dict(zip(self.jugs.names, levels, strict=True)) | {TOTAL: sum(levels)}


ARRAYS: dict[type, Callable[[Any], Arrays]] = {PackedRiver: RiverArrays, PackedJugs: JugArrays}
