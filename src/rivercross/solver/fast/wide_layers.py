"""Breadth-first search a whole layer at a time, with NumPy.

States that cannot reach the goal within a limit on the cost are pruned. The limit starts at the
lowest that the heuristic allows, and rises until the goal is found or nothing is pruned.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from math import prod
from typing import Generic, NamedTuple, Protocol

import numpy as np

from rivercross.rules.conditions import BOAT, TOTAL, Value
from rivercross.rules.puzzle import M, S
from rivercross.solver.fast.compiler import MACHINE_INTEGER
from rivercross.solver.fast.long_counts import (
    Counts,
    Integers,
    Mask,
    added,
    distinct,
    grouped,
    shifted,
    stacked,
    to_counts,
    to_numbers,
)
from rivercross.solver.fast.packed import Packed, PackedJugs, PackedRiver, solution_length
from rivercross.solver.search import Exhausted
from rivercross.support.limits import PACKING

_ANY = 2**62  # a limit on the cost that is no limit
_CELLS_PER_STATE = 8  # a sparser window is slower than sorting
_WINDOW_WORK = 10_000_000  # cells times loads; a larger window could outlast a timeout


class _Layer(NamedTuple):
    codes: Integers  # sorted
    ways: Counts | None  # of reaching each, when counting

    def ways_to(self, codes: Integers) -> dict[int, int]:
        assert self.ways is not None
        return dict(zip(codes.tolist(), to_numbers(self.ways[self.codes.searchsorted(codes)]), strict=True))


class _Attempt(NamedTuple):
    layers: list[_Layer]  # all of them, or when counting the last few; the last is empty if it ran out
    depth: int
    limit: int
    pruned_any: bool


@dataclass
class _Reached(Collection[int]):
    """The codes of both searches, left where they are: as a list they would take five times the room."""

    thin: Collection[int]
    layers: list[Integers]

    def __len__(self) -> int:
        return len(self.thin) + sum(map(len, self.layers))

    def __iter__(self) -> Iterator[int]:
        return chain(self.thin, map(int, chain.from_iterable(self.layers)))

    def __contains__(self, code: object) -> bool:
        return any(code == one for one in self)


class WideSearch(Generic[S, M]):
    """Goes on from a layer of states, each with the ways to reach it. All so far are in `reached`."""

    def __init__(
        self,
        packed: Packed[S, M],
        layer: Mapping[int, int],
        depth: int,
        reached: Collection[int],
        mirror: int | None,
        moves_at_once: int,
    ) -> None:
        self.packed = packed
        self.arrays = arrays_of(packed)
        self.meter = packed.meter
        self.layer = layer
        self.depth = depth
        self.reached = reached
        self.moves_at_once = moves_at_once
        self.mirror = mirror
        self.first: Integers = np.array(sorted(layer), np.int64)
        self.meter.allow_for_arrays()

    def last_layers(self, max_cost: float) -> tuple[dict[int, int], dict[int, int], int]:
        """The last layer and the one before it, each state with the ways to reach it; and the depth."""
        found = self._deepen(max_cost, to_counts([self.layer[code] for code in self.first.tolist()]))
        previous, last = found.layers[-2:]
        ends = self._ends(last.codes, previous.codes)
        halves = self.first[:0] if self.mirror is None else self.mirror - ends
        return last.ways_to(ends), previous.ways_to(halves), found.depth

    def optimal_states(self, max_cost: float) -> dict[int, int] | Exhausted[int]:
        """The depth of each state from the first layer on that lies on an optimal path."""
        found = self._deepen(max_cost, None)
        layers = [layer.codes for layer in found.layers]
        if not len(layers[-1]):
            return Exhausted(_Reached(self.reached, layers[1:]), found.pruned_any)
        useful = self._ends(layers[-1], layers[-2])
        depths = dict.fromkeys(useful.tolist(), found.depth)
        for depth in reversed(range(self.depth, found.depth)):
            layer = layers[depth - self.depth]
            leads_on = np.zeros(len(layer), np.bool_)
            for sources, afters, possible, _ in self._expand(layer, found.limit - depth - 1):
                leads_on[sources[(possible & _among(afters, useful)).any(axis=0)]] = True
            useful = layer[leads_on]
            self.meter.store(PACKING * len(useful))
            depths.update(dict.fromkeys(useful.tolist(), depth))
        return depths

    def _ends(self, codes: Integers, previous: Integers) -> Integers:
        """Those states of a layer at which the search may stop."""
        return codes[
            self.arrays.is_goal(codes) if self.mirror is None else _among(self.mirror - codes, previous)
        ]

    def _deepen(self, max_cost: float, ways: Counts | None) -> _Attempt:
        lowest = self.depth + min(map(self.packed.heuristic, self.layer))
        stored, slack = self.meter.stored, 0 if lowest > self.depth else _ANY
        while True:
            self.meter.stored = stored
            found = self._attempt(int(min(lowest + slack, max_cost, _ANY)), ways)
            if len(found.layers[-1].codes) or not found.pruned_any or found.limit == max_cost:
                return found
            slack = 4 * slack or 2

    def _attempt(self, limit: int, ways: Counts | None) -> _Attempt:
        layers, depth, pruned_any = [_Layer(self.first, ways)], self.depth, False
        seen = [np.sort(np.fromiter(self.reached, np.int64))]
        while solution_length(depth + 1, self.mirror) <= limit:
            depth += 1
            codes, ways, pruned = self._step(*layers[-1], seen, limit - depth)
            pruned_any |= pruned
            self.meter.store(len(codes))
            layers.append(_Layer(codes, ways))
            if not len(codes) or len(self._ends(codes, layers[-2].codes)):
                return _Attempt(layers, depth, limit, pruned_any)
            seen.append(codes)
            if self.packed.reversible:  # then a move can only lead back one layer
                del seen[:-2]
            while not self.packed.reversible and len(seen) > 1 and len(seen[-2]) <= 4 * len(seen[-1]):
                seen[-2:] = [np.sort(np.concatenate(seen[-2:]), kind="stable")]
            if ways is not None and len(layers) > 2:
                dropped = layers.pop(0)
                if self.packed.reversible:
                    self.meter.release(len(dropped.codes))
        return _Attempt([*layers, _Layer(self.first[:0], ways)], depth, limit, True)

    def _step(
        self, layer: Integers, ways: Counts | None, seen: list[Integers], budget: int
    ) -> tuple[Integers, Counts | None, bool]:
        """The next layer, the ways to reach its codes, and whether any were pruned."""
        if ways is not None and (window := self.arrays.window(layer, budget)):
            self.meter.tick(int(window.cells.max()) * ways.shape[1] // 2)
            sums = shifted(ways, window.cells, window.shifts)
            reached = np.flatnonzero(sums.any(axis=1))
            chosen, codes, pruned = window.read(reached)
            order = np.argsort(codes)
            fresh = order[self._fresh(codes[order], seen)]
            return codes[fresh], sums.take(reached[chosen[fresh]], axis=0), pruned
        parts: list[_Layer] = []
        pruned, merged = False, 0
        for sources, afters, possible, pruned_here in self._expand(layer, budget):
            pruned |= pruned_here
            if ways is None:
                codes = distinct(afters[possible])
                parts.append(_Layer(codes[self._fresh(codes, seen)], None))
            else:
                codes, rows, starts = grouped(afters, sources, possible)
                fresh = self._fresh(codes, seen)
                parts.append(_Layer(codes[fresh], added(ways, rows, starts[fresh], starts[fresh + 1])))
            if sum(len(part.codes) for part in parts) > 2 * merged + 8 * self.moves_at_once:
                parts = [_merged(parts)]  # the parts overlap, and the meter must count each state once
                merged = len(parts[0].codes)
                self.meter.tick(merged * (1 if ways is None else 1 + ways.shape[1] // 2))
        return *_merged(parts or [_Layer(layer[:0], ways)]), pruned

    def _fresh(self, codes: Integers, seen: list[Integers]) -> Integers:
        """The indexes of those codes that are legal and new."""
        fresh = np.flatnonzero(self.arrays.is_safe(codes))
        for earlier in reversed(seen):
            fresh = fresh[~_among(codes[fresh], earlier)]
        return fresh

    def _expand(self, layer: Integers, budget: int) -> Iterator[Successors]:
        at_once = max(1, self.moves_at_once // (self.arrays.branching or 1))
        for start in range(0, len(layer), at_once):
            self.meter.tick()
            for successors in self.arrays.expand(layer[start : start + at_once], budget):
                yield successors._replace(sources=successors.sources + start)


def _merged(parts: list[_Layer]) -> _Layer:
    if len(parts) == 1:
        return parts[0]
    codes = np.concatenate([part.codes for part in parts])
    counts = [part.ways for part in parts if part.ways is not None]
    if not counts:
        return _Layer(distinct(codes), None)
    codes, rows, starts = grouped(codes, np.arange(len(codes)))
    return _Layer(codes, added(stacked(counts), rows, starts[:-1], starts[1:]))


def _among(codes: Integers, sorted_codes: Integers) -> Mask:
    if len(sorted_codes) < 8:
        return np.isin(codes, sorted_codes, kind="sort")
    return np.equal(sorted_codes.take(sorted_codes.searchsorted(codes), mode="clip"), codes)


# The moves of rivers and jugs, in arrays


class Successors(NamedTuple):
    """Moves from some of the codes in an array: a column for each code, a row for each kind of move."""

    sources: Integers  # each column's index in the array
    afters: Integers
    possible: Mask  # where the move can be made, if `is_safe` also accepts where it leads
    pruned: bool  # whether the budget ruled out any


class Window(NamedTuple):
    """States laid out in a row of cells so closely that each kind of move can shift the whole row."""

    cells: Integers  # of the codes
    shifts: list[int]  # of the moves; none is negative
    # For shifted cells: which are states within the budget, their codes, and whether it ruled out any.
    read: Callable[[Integers], tuple[Integers, Integers, bool]]


class Arrays(Protocol):
    """The same puzzle for sorted arrays of codes."""

    @property
    def branching(self) -> int:
        """The most moves that a state can have."""

    def expand(self, codes: Integers, budget: int) -> Iterator[Successors]:
        """The moves from these states to any whose heuristic is within the budget."""

    def window(self, codes: Integers, budget: int) -> Window | None:
        """The same moves in a form that needs no sorting, if the states lie close together."""

    def is_safe(self, codes: Integers) -> Mask:
        """Which break no rule."""

    def is_goal(self, codes: Integers) -> Mask:
        """Which meet the goal."""


class RiverArrays:
    """`Arrays` for a river."""

    def __init__(self, packed: PackedRiver) -> None:
        self.packed, self.river = packed, packed.original
        self.aboard = np.zeros((len(packed.radices), len(packed.loads)), np.int64)  # by kind, then by load
        for column, load in enumerate(packed.loads):
            for at, n in load:
                self.aboard[at, column] = n
        self.everyone = np.array(self.river.cast.everyone, np.int64)[:, None]
        self.sizes: Integers = self.aboard.sum(axis=0)
        self.shifts = {
            (here, there): np.array([packed.shift(load, here, there) for load in packed.loads], np.int64)
            for here in range(packed.places)
            for there in self.river.destinations(here)
        }
        self.branching = len(packed.loads) * (len(self.river.places) - 1)

    def expand(self, codes: Integers, budget: int) -> Iterator[Successors]:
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

    def window(self, codes: Integers, budget: int) -> Window | None:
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

        def read(cells: Integers) -> tuple[Integers, Integers, bool]:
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

    def _spare(self, groups: Sequence[Value], there: int, budget: int) -> Value:
        """How many more the budget lets be away from the gathering place, once the boat is there."""
        place, bound = self.river.gathering, self.packed.bound
        if place is None:
            return 0 * groups[0][0]
        return (
            min(MACHINE_INTEGER, bound.most_away(budget, there != place)) - bound.people + sum(groups[place])
        )

    def _needed(self, here: int, there: int) -> Integers:
        """How many more each load leaves away from the gathering place."""
        sign = int(here == self.river.gathering) - int(there == self.river.gathering)
        return sign * self.sizes

    def is_safe(self, codes: Integers) -> Mask:
        boat, groups = self.packed.digits(codes)
        safe = np.ones(len(codes), np.bool_)
        for place, group in enumerate(groups):
            census = dict(zip(self.river.cast.position, group, strict=True))
            census |= {TOTAL: sum(group), BOAT: (boat == place) * 1}
            for rule in self.river.rules:
                if rule.on_land and not rule.per_family:
                    safe &= (rule.condition.value(census) == 0) | (census[TOTAL] == 0)
        return safe

    def is_goal(self, codes: Integers) -> Mask:
        if self.packed.sole_goal is not None:
            return np.equal(codes, self.packed.sole_goal)
        boat, groups = self.packed.digits(codes)
        goal, position = self.river.goal, self.river.cast.position
        met = np.ones(len(codes), np.bool_) if goal.boat is None else boat == goal.boat
        for place, name, n in goal.wanted:
            met &= (groups[place][position[name]] if name in position else 0) == n
        return met


class JugArrays:
    """`Arrays` for jugs."""

    def __init__(self, packed: PackedJugs) -> None:
        self.packed, self.jugs, self.branching = packed, packed.original, len(packed.pours)

    def expand(self, codes: Integers, budget: int) -> Iterator[Successors]:
        levels = self.packed.digits(codes)
        rooms = [size - level for size, level in zip(self.jugs.sizes, levels, strict=True)]
        afters = np.empty((self.branching, len(codes)), np.int64)
        for row, (source, target, shift) in zip(afters, self.packed.pours, strict=True):
            limits = [side[jug] for side, jug in ((levels, source), (rooms, target)) if jug is not None]
            np.multiply(reduce(np.minimum, limits), shift, out=row)
        afters += codes
        yield Successors(np.arange(len(codes)), afters, afters != codes, pruned=False)

    def window(self, codes: Integers, budget: int) -> None:
        return None

    def is_safe(self, codes: Integers) -> Mask:
        safe = np.ones(len(codes), np.bool_)
        for rule in self.jugs.rules:
            safe &= rule.condition.value(self._census(codes)) == 0
        return safe

    def is_goal(self, codes: Integers) -> Mask:
        return np.broadcast_to(self.packed.goal.value(self._census(codes)) != 0, codes.shape)

    def _census(self, codes: Integers) -> dict[str, Value]:
        levels = self.packed.digits(codes)
        return dict(zip(self.jugs.names, levels, strict=True)) | {TOTAL: sum(levels)}


def arrays_of(packed: Packed[S, M]) -> Arrays:
    """The same puzzle, for arrays of its codes."""
    if isinstance(packed, PackedRiver):
        return RiverArrays(packed)
    assert isinstance(packed, PackedJugs)
    return JugArrays(packed)
