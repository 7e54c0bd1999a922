"""Packed rivers and jugs, a whole layer at a time."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from rivercross.puzzles.conditions import BOAT, TOTAL, magnitude
from rivercross.puzzles.protocol import Fan

if TYPE_CHECKING:
    from rivercross.puzzles.spaces.jugs import PackedJugs
    from rivercross.puzzles.spaces.packed import PackedRiver

Nodes = NDArray[np.int64]
Mask = NDArray[np.bool_]

SAFE = 2**62  # NumPy's integers overflow without a word


class RiverArrays:
    def __init__(self, space: "PackedRiver") -> None:
        self.space, self.river = space, space.river
        self.aboard = np.zeros((len(space.radices), len(space.loads)), np.int64)  # by kind, then by load
        for column, load in enumerate(space.loads):
            for at, n in load:
                self.aboard[at, column] = n
        self.sizes = self.aboard.sum(axis=0)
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
        place, ferry = self.river.gathering, self.space.ferry
        away = nodes * 0 if place is None else ferry.people - np.sum(groups[place], axis=0)
        for (here, there), shifts in self.shifts.items():
            sources = np.flatnonzero(boat == here)
            if not len(sources):
                continue
            # How many more each node may leave away from the gathering place, and how many each load does.
            spare = (0 if place is None else min(SAFE, ferry.most_away(allowance, there != place))) - away[
                sources
            ]
            taken_away = self.sizes * ((here == place) - (there == place))
            loads = np.flatnonzero(taken_away <= spare.max())
            possible = taken_away[loads, None] <= spare
            left_out = len(loads) < len(shifts) or not possible.all()
            for count, aboard in zip(groups[here], self.aboard, strict=True):
                possible &= aboard[loads, None] <= count[sources]
            yield Fan(sources, shifts[loads, None] + nodes[sources], possible, left_out)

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
