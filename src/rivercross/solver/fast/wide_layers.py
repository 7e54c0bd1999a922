"""Breadth-first search a whole layer at a time, with NumPy.

States that cannot reach the goal within a limit on the cost are pruned. The limit starts at the
lowest that the heuristic allows, and rises until the goal is found or nothing is pruned.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rivercross.solver.engine import Encoded
from rivercross.solver.fast.arrays import ARRAYS, Successors
from rivercross.solver.fast.long_counts import (
    Counts,
    Integers,
    added,
    distinct,
    grouped,
    shifted,
    stacked,
    to_counts,
    to_numbers,
)
from rivercross.solver.fast.packed import Packed, solution_length
from rivercross.solver.search import Exhausted
from rivercross.support.limits import PACKING

_ANY = 2**62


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


class WideSearch:
    """Goes on from a layer of states, each with the ways to reach it. All so far are in `reached`."""

    def __init__(
        self,
        packed: Packed,
        layer: Mapping[int, int],
        depth: int,
        reached: Collection[int],
        mirror: int | None,
        moves_at_once: int,
    ) -> None:
        self.packed, self.arrays, self.meter = packed, ARRAYS[type(packed)](packed), packed.meter
        self.layer, self.depth, self.reached, self.moves_at_once = layer, depth, reached, moves_at_once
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

    def optimal_states(self, max_cost: float) -> dict[int, int] | Exhausted[Encoded]:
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
                self.meter.release(len(layers.pop(0).codes) * self.packed.reversible)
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


def _among(codes: Integers, sorted_codes: Integers) -> NDArray[np.bool_]:
    if len(sorted_codes) < 8:
        return np.isin(codes, sorted_codes, kind="sort")
    return np.equal(sorted_codes.take(sorted_codes.searchsorted(codes), mode="clip"), codes)
