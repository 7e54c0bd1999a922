"""Packed rivers and jugs, a whole layer at a time."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rivercross.puzzles.conditions import BOAT, TOTAL, magnitude
from rivercross.puzzles.protocol import Fan, Patch

if TYPE_CHECKING:
    from rivercross.puzzles.spaces.jugs import PackedJugs
    from rivercross.puzzles.spaces.packed import PackedRiver

Nodes = NDArray[np.int64]
Mask = NDArray[np.bool_]

SAFE = 2**62  # NumPy's integers overflow without a word
_CELLS_PER_NODE = 8  # a sparser patch is slower than sorting
_PATCH_WORK = 10_000_000  # cells times loads; a larger patch could outlast a timeout


class RiverArrays:
    def __init__(self, space: "PackedRiver") -> None:
        self.space, self.river = space, space.river
        self.aboard = np.zeros((len(space.radices), len(space.loads)), np.int64)  # by kind, then by load
        for column, load in enumerate(space.loads):
            for at, n in load:
                self.aboard[at, column] = n
        self.everyone = np.array(self.river.cast.everyone, np.int64)[:, None]
        self.sizes: Nodes = self.aboard.sum(axis=0)
        self.shifts = {route: np.array(shifts, np.int64) for route, shifts in space.routes.items()}
        self.fan_out = len(space.loads) * (len(self.river.places) - 1)

    @staticmethod
    def suits(space: "PackedRiver") -> bool:
        people = space.ferry.people
        return space.size < SAFE // 4 and all(
            magnitude(rule.condition, people) < SAFE for rule in space.river.rules
        )

    def spread(self, nodes: Nodes, allowance: int) -> Iterator[Fan]:
        boat, groups = self.space.unpack(nodes)
        for (here, there), shifts in self.shifts.items():
            sources = np.flatnonzero(boat == here)
            if not len(sources):
                continue
            spare = self._spare(groups, there, allowance)[sources]
            needed = self._needed(here, there)
            loads = np.flatnonzero(needed <= spare.max())
            possible = needed[loads, None] <= spare
            left_out = len(loads) < len(shifts) or not possible.all()
            for count, aboard in zip(groups[here], self.aboard, strict=True):
                possible &= aboard[loads, None] <= count[sources]
            yield Fan(sources, shifts[loads, None] + nodes[sources], possible, left_out)

    def patch(self, nodes: Nodes, allowance: int) -> Patch | None:
        """With two banks, a node is a point: how many are across in all, and of each kind but the first."""
        if len(self.river.places) > 2 or not self.shifts:
            return None
        boat, groups = self.space.unpack(nodes)
        here, there = int(boat[0]), 1 - int(boat[0])  # the boat changes banks with each layer
        loads = np.flatnonzero(self._needed(here, there) <= self._spare(groups, there, allowance).max())
        if not len(loads):
            return None
        points = np.array([sum(groups[1]), *groups[1][1:]])
        steps = np.array([self.sizes, *self.aboard[1:]])[:, loads] * (there - here)
        low_point, low_step = points.min(axis=1, keepdims=True), steps.min(axis=1, keepdims=True)
        points, steps = points - low_point, steps - low_step
        shape = (points.max(axis=1) + steps.max(axis=1) + 1).tolist()
        if prod(shape) > min(_CELLS_PER_NODE * len(nodes), _PATCH_WORK // len(loads)):
            return None

        def read(cells: Nodes) -> tuple[Nodes, Nodes, bool]:
            across = np.array(np.unravel_index(cells, shape)) + (low_point + low_step)
            across[0] -= across[1:].sum(axis=0)
            behind = self.everyone - across
            exist = (np.minimum(across, behind) >= 0).all(axis=0)
            within = self._spare([behind, across], there, allowance) >= 0
            chosen = np.flatnonzero(exist & within)
            afters = there + np.array(self.space.strides[1]) @ across[:, chosen]
            return chosen, afters, len(loads) < len(self.sizes) or bool((exist & ~within).any())

        shifts = np.ravel_multi_index(tuple(steps), shape).tolist()
        return Patch(np.ravel_multi_index(tuple(points), shape), shifts, read)

    def _spare(self, groups: Sequence[Any], there: int, allowance: int) -> Any:
        """How many more the allowance lets be away from the gathering place, once the boat is there."""
        place, ferry = self.river.gathering, self.space.ferry
        if place is None:
            return 0 * groups[0][0]
        return min(SAFE, ferry.most_away(allowance, there != place)) - ferry.people + sum(groups[place])

    def _needed(self, here: int, there: int) -> Nodes:
        """How many more each load leaves away from the gathering place."""
        sign = int(here == self.river.gathering) - int(there == self.river.gathering)
        return sign * self.sizes

    def admits(self, nodes: Nodes) -> Mask:
        boat, groups = self.space.unpack(nodes)
        safe = np.ones(len(nodes), np.bool_)
        for place, group in enumerate(groups):
            census = dict(zip(self.river.cast.position, group, strict=True))
            census |= {TOTAL: sum(group), BOAT: (boat == place) * 1}
            for rule in self.river.rules:
                if rule.on_land and not rule.per_family:
                    safe &= (rule.condition.value(census) == 0) | (census[TOTAL] == 0)
        return safe

    def goals(self, nodes: Nodes) -> Mask:
        if self.space.only_goal is not None:
            return np.equal(nodes, self.space.only_goal)
        boat, groups = self.space.unpack(nodes)
        goal, position = self.river.goal, self.river.cast.position
        met = np.ones(len(nodes), np.bool_) if goal.boat is None else boat == goal.boat
        for place, name, n in goal.wanted:
            met &= (groups[place][position[name]] if name in position else 0) == n
        return met


class JugArrays:
    def __init__(self, space: "PackedJugs") -> None:
        self.space, self.fan_out = space, len(space.pours)

    def spread(self, nodes: Nodes, allowance: int) -> Iterator[Fan]:
        afters = np.stack(self.space.neighbours(nodes, np.minimum))
        yield Fan(np.arange(len(nodes)), afters, afters != nodes, left_out=False)

    def patch(self, nodes: Nodes, allowance: int) -> None:
        return None

    def admits(self, nodes: Nodes) -> Mask:
        return np.ones(len(nodes), np.bool_)

    def goals(self, nodes: Nodes) -> Mask:
        levels, goal = np.array(self.space.unpack(nodes)), self.space.jugs.goal
        met = np.ones(len(nodes), np.bool_)
        for level, wanted in (*zip(levels, goal.levels, strict=True), (levels.sum(axis=0), goal.total)):
            if wanted is not None:
                met &= level == wanted
        if goal.any is not None:
            met &= (levels == goal.any).any(axis=0)
        return met
