"""Packed rivers and jugs, a whole layer at a time."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rivercross.puzzles.conditions import BOAT, TOTAL, magnitude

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
        return space.size < SAFE // 4 and all(magnitude(rule.condition, people) < SAFE for rule in space.river.rules)

    def spread(self, nodes: Nodes, allowance: int) -> tuple[Nodes, Nodes, bool]:
        boat, groups = self.space.unpack(nodes)
        sources, afters, left_out = [nodes[:0]], [nodes[:0]], False
        for (here, there), shifts in self.shifts.items():
            rows = np.flatnonzero(boat == here)
            if not len(rows):
                continue
            useful = np.flatnonzero(self._within(allowance, groups, rows, here, there))
            left_out |= len(useful) < len(shifts)
            present = np.ones((len(useful), len(rows)), np.bool_)
            for count, aboard in zip(groups[here], self.aboard, strict=True):
                present &= aboard[useful, None] <= count[rows]
            sources.append(np.broadcast_to(rows, present.shape)[present])
            afters.append((shifts[useful, None] + nodes[rows])[present])
        return np.concatenate(sources), np.concatenate(afters), left_out

    def _within(self, allowance: int, groups: list[list[Any]], rows: Nodes, here: int, there: int) -> Any:
        """Which loads would keep even the most advanced of these nodes within the allowance."""
        place, ferry = self.river.gathering, self.space.ferry
        if place is None:
            return np.ones(len(self.sizes), np.bool_)
        away = ferry.people - np.max(sum(groups[place])[rows]) + self.sizes * ((here == place) - (there == place))
        return ferry.least_cost(away, there != place) <= allowance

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
        boat, groups = self.space.unpack(nodes)
        goal, position = self.river.goal, self.river.cast.position
        met = np.ones(len(nodes), np.bool_) if goal.boat is None else boat == goal.boat
        for place, name, n in goal.wanted:
            met &= (groups[place][position[name]] if name in position else 0) == n
        return met

    def bounds(self, nodes: Nodes) -> Nodes:
        bounds: Nodes = self.space.bound(nodes)
        return bounds


class JugArrays:
    def __init__(self, space: "PackedJugs") -> None:
        self.space, self.fan_out = space, len(space.pours)

    def spread(self, nodes: Nodes, allowance: int) -> tuple[Nodes, Nodes, bool]:
        afters = np.concatenate(self.space.neighbours(nodes, np.minimum))
        return np.tile(np.arange(len(nodes)), self.fan_out), afters, False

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

    def bounds(self, nodes: Nodes) -> Nodes:
        return np.zeros_like(nodes)
