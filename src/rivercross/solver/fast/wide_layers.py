"""Counts the optimal solutions of a river whose crossings all cost 1, a whole layer at a time.

Every crossing can be undone, so none leads back further than one layer, and only two layers are kept. States
that cannot reach the goal within a limit on the cost are left out. The limit starts at the lowest that the
heuristic allows, and rises until the goal is found or nothing is left out.
"""

from collections.abc import Mapping
from math import prod
from typing import NamedTuple

import numpy as np

from rivercross.solver.fast.arrays import NO_LIMIT, RiverArrays
from rivercross.solver.fast.long_counts import (
    Counts,
    Integers,
    Mask,
    added,
    grouped,
    shifted,
    stacked,
    to_counts,
    to_numbers,
)
from rivercross.solver.fast.packed import PackedRiver

_CELLS_PER_STATE = 8  # a sparser grid is slower than sorting
_GRID_WORK = 10_000_000  # cells times loads; a larger grid could outlast a timeout


class Layer(NamedTuple):
    """The states at one depth."""

    codes: Integers  # sorted
    ways: Counts  # of reaching each

    def only(self, chosen: Mask) -> dict[int, int]:
        """The ways to reach the chosen states."""
        return dict(zip(self.codes[chosen].tolist(), to_numbers(self.ways[chosen]), strict=True))

    def entries(self) -> int:
        """The room that it takes. A state with a short count is one entry."""
        return len(self.codes) + self.ways.size // 2


class WideCount:
    """Goes on from the last two thin layers."""

    def __init__(self, packed: PackedRiver, mirror: int | None, moves_at_once: int) -> None:
        self.packed = packed
        self.mirror = mirror
        self.arrays = RiverArrays(packed)
        self.meter = packed.meter
        self.moves_at_once = moves_at_once
        self.left_out = False  # whether the limit has ruled out any state
        self.meter.allow_for_arrays()

    def last_layers(
        self, layer: Mapping[int, int], previous: Mapping[int, int], depth: int, max_cost: float
    ) -> tuple[dict[int, int], dict[int, int], int]:
        """The ways to the states at which it stops, the same for their mirror images, and the depth."""
        codes = sorted(layer)
        first = Layer(np.array(codes, np.int64), to_counts([layer[code] for code in codes]))
        before = np.array(sorted(previous), np.int64)
        lowest = depth + min(map(self.packed.heuristic, layer))
        slack = 0 if lowest > depth else NO_LIMIT
        while True:
            limit = int(min(lowest + slack, max_cost))
            self.left_out = False
            if found := self._within(limit, first, before, depth):
                return found
            if not self.left_out or limit == max_cost:
                return {}, {}, depth
            slack = 4 * slack or 2

    def _within(
        self, limit: int, layer: Layer, before: Integers, depth: int
    ) -> tuple[dict[int, int], dict[int, int], int] | None:
        mirror = self.mirror
        deepest = limit if mirror is None else (limit + 1) // 2
        while depth < deepest:
            depth += 1
            seen = [before] if self.packed.places == 2 else [before, layer.codes]
            to_go = limit - depth
            following = self._by_shifting(layer, seen, to_go) or self._by_sorting(layer, seen, to_go)
            if not len(following.codes):
                return None
            self.meter.tick(layer.entries() + following.entries())
            if mirror is None and (ends := self.arrays.is_goal(following.codes)).any():
                return following.only(ends), {}, depth
            if mirror is not None and (ends := _among(mirror - following.codes, layer.codes)).any():
                return following.only(ends), layer.only(_among(mirror - layer.codes, following.codes)), depth
            before = layer.codes
            layer = following
        self.left_out = True
        return None

    def _by_sorting(self, layer: Layer, seen: list[Integers], to_go: int) -> Layer:
        """The next layer, without the states whose heuristic is above `to_go`."""
        parts = [Layer(layer.codes[:0], layer.ways[:0])]
        merged = 0
        at_once = max(1, self.moves_at_once // max(1, self.arrays.branching))
        for start in range(0, len(layer.codes), at_once):
            codes = layer.codes[start : start + at_once]
            for moves in self.arrays.moves(codes, np.zeros_like(codes), to_go + 1):
                self.left_out |= len(moves.held_back) > 0
                afters, rows, starts = grouped(moves.afters, start + moves.sources(slice(None)))
                new = self._new(afters, seen)
                parts.append(Layer(afters[new], added(layer.ways, rows, starts[new], starts[new + 1])))
            if sum(part.entries() for part in parts) > 2 * merged + 2 * self.moves_at_once:
                parts = [_merged(parts)]  # the parts overlap, and the meter must count each state once
                merged = parts[0].entries()
            self.meter.tick(merged)
        return _merged(parts)

    def _by_shifting(self, layer: Layer, seen: list[Integers], to_go: int) -> Layer | None:
        """The same with no sorting, if there are two banks and the states lie close together.

        A state is then a point of a grid: how many are across in all, and of each kind but the first. Each
        load shifts all the points alike.
        """
        arrays = self.arrays
        if self.packed.places > 2 or not arrays.branching:
            return None
        groups = arrays.groups(layer.codes)
        here = int(layer.codes[0]) % 2  # the boat changes banks with each layer
        there = 1 - here
        departures = arrays.departures[here]
        loads = np.flatnonzero(departures.stranded <= arrays.spare(groups, to_go)[there].max())
        if not len(loads):
            return None
        points = _with_total(groups[1])
        steps = _with_total(departures.aboard[:, loads]) * (there - here)
        lowest_point = points.min(axis=1, keepdims=True)
        lowest_step = steps.min(axis=1, keepdims=True)
        points -= lowest_point
        steps -= lowest_step
        shape = (points.max(axis=1) + steps.max(axis=1) + 1).tolist()
        if prod(shape) > min(_CELLS_PER_STATE * len(layer.codes), _GRID_WORK // len(loads)):
            return None
        self.meter.tick(prod(shape) * layer.ways.shape[1] // 2)
        cells = np.ravel_multi_index(tuple(points), shape)
        sums = shifted(layer.ways, cells, np.ravel_multi_index(tuple(steps), shape).tolist())

        reached = np.flatnonzero(sums.any(axis=1))
        across = np.array(np.unravel_index(reached, shape)) + (lowest_point + lowest_step)
        across[0] -= across[1:].sum(axis=0)
        behind = arrays.everyone - across
        exist = (np.minimum(across, behind) >= 0).all(axis=0)
        within = arrays.spare(np.array([behind, across]), to_go)[there] >= 0
        self.left_out |= len(loads) < arrays.branching or bool((exist & ~within).any())
        chosen = np.flatnonzero(exist & within)
        codes = there + np.array(self.packed.strides[1]) @ across[:, chosen]
        order = np.argsort(codes)
        new = order[self._new(codes[order], seen)]
        return Layer(codes[new], sums.take(reached[chosen[new]], axis=0))

    def _new(self, codes: Integers, seen: list[Integers]) -> Integers:
        """The indexes of those codes that are safe, and in none of the layers that were seen."""
        is_new = self.arrays.is_safe(codes)
        for earlier in seen:
            is_new &= ~_among(codes, earlier)
        return np.flatnonzero(is_new)


def _with_total(counts: Integers) -> Integers:
    """Counts by kind, with the total in place of the first."""
    return np.vstack([counts.sum(axis=0), counts[1:]])


def _merged(parts: list[Layer]) -> Layer:
    codes = np.concatenate([part.codes for part in parts])
    codes, rows, starts = grouped(codes, np.arange(len(codes)))
    return Layer(codes, added(stacked([part.ways for part in parts]), rows, starts[:-1], starts[1:]))


def _among(codes: Integers, sorted_codes: Integers) -> Mask:
    if not len(sorted_codes):
        return np.zeros(len(codes), np.bool_)
    nearest = sorted_codes.take(sorted_codes.searchsorted(codes), mode="clip")
    return np.equal(nearest, codes)
