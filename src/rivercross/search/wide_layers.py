"""Breadth-first search a whole layer at a time, with NumPy.

Nodes that cannot reach the goal within a ceiling on the cost are dropped. The ceiling starts at the
lowest that the bound allows, and rises until the goal is found or nothing is dropped.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rivercross.limits import PACKING, Meter
from rivercross.puzzles.protocol import Arrays, Fan, UnitSpace
from rivercross.search.best_first import Exhausted, Tally
from rivercross.search.long_counts import (
    Counts,
    Integers,
    added,
    distinct,
    grouped,
    shifted,
    stacked,
    to_counts,
    total,
)

_MOVES_AT_ONCE = 2**17  # enough to hide Python's overhead, and few enough to notice a timeout
_ANY = 2**62


class _Attempt(NamedTuple):
    layers: list[Integers]  # all of them, or only the last when counting; that is empty if the search ran out
    depth: int
    ways: Counts | None
    ceiling: int
    dropped_any: bool


@dataclass
class _Reached(Collection[int]):
    """The nodes of both searches, left where they are: as a list they would take five times the room."""

    thin: Collection[int]
    layers: list[Integers]

    def __len__(self) -> int:
        return len(self.thin) + sum(map(len, self.layers))

    def __iter__(self) -> Iterator[int]:
        return chain(self.thin, map(int, chain.from_iterable(self.layers)))

    def __contains__(self, node: object) -> bool:
        return any(node == one for one in self)


class WideSearch:
    """Goes on from the last layer of a thin search, which met the nodes in `depths`."""

    def __init__(
        self,
        space: UnitSpace,
        arrays: Arrays,
        meter: Meter,
        depths: Mapping[int, int],
        layer: Mapping[int, int],
    ) -> None:
        self.arrays, self.meter, self.reversible = arrays, meter, space.reversible
        self.depths, self.layer, self.bound = depths, layer, space.bound
        self.first: Integers = np.array(sorted(layer), np.int64)
        self.depth = depths[next(iter(layer))]
        meter.widen()

    def tally(self, max_cost: float) -> Tally:
        found = self._deepen(max_cost, to_counts([self.layer[node] for node in self.first.tolist()]))
        assert found.ways is not None
        ways = total(found.ways[np.flatnonzero(self.arrays.goals(found.layers[-1]))])
        return Tally(found.depth if ways else None, ways)

    def corridor(self, max_cost: float) -> dict[int, int] | Exhausted:
        """The depth of each node from the first layer on that lies on an optimal path."""
        found = self._deepen(max_cost, None)
        if not len(found.layers[-1]):
            return Exhausted(_Reached(self.depths, found.layers[1:]), found.dropped_any)
        useful = found.layers[-1][self.arrays.goals(found.layers[-1])]
        depths = dict.fromkeys(useful.tolist(), found.depth)
        for depth in reversed(range(self.depth, found.depth)):
            layer = found.layers[depth - self.depth]
            leads_on = np.zeros(len(layer), np.bool_)
            for sources, afters, possible, _ in self._spread(layer, found.ceiling - depth - 1):
                leads_on[sources[(possible & _among(afters, useful)).any(axis=0)]] = True
            useful = layer[leads_on]
            self.meter.store(PACKING * len(useful))
            depths.update(dict.fromkeys(useful.tolist(), depth))
        return depths

    def _deepen(self, max_cost: float, ways: Counts | None) -> _Attempt:
        lowest = self.depth + min(map(self.bound, self.layer))
        stored, slack = self.meter.stored, 0 if lowest > self.depth else _ANY
        while True:
            self.meter.stored = stored
            found = self._attempt(int(min(lowest + slack, max_cost, _ANY)), ways)
            if len(found.layers[-1]) or not found.dropped_any or found.ceiling == max_cost:
                return found
            slack = 4 * slack or 2

    def _attempt(self, ceiling: int, ways: Counts | None) -> _Attempt:
        layers, depth, dropped_any = [self.first], self.depth, False
        seen = [np.sort(np.fromiter(self.depths, np.int64))]
        while len(layers[-1]) and not self.arrays.goals(layers[-1]).any():
            if depth >= ceiling:
                return _Attempt([*layers, self.first[:0]], depth, ways, ceiling, True)
            depth += 1
            layer, ways, dropped = self._step(layers[-1], ways, seen, ceiling - depth)
            dropped_any |= dropped
            self.meter.store(len(layer))
            layers.append(layer)
            seen.append(layer)
            if self.reversible:  # then a move can only lead back one layer
                del seen[:-2]
                if ways is not None and len(layers) > 2:
                    self.meter.release(len(layers.pop(0)))
            while not self.reversible and len(seen) > 1 and len(seen[-2]) <= 4 * len(seen[-1]):
                seen[-2:] = [np.sort(np.concatenate(seen[-2:]), kind="stable")]
        return _Attempt(layers, depth, ways, ceiling, dropped_any)

    def _step(
        self, layer: Integers, ways: Counts | None, seen: list[Integers], allowance: int
    ) -> tuple[Integers, Counts | None, bool]:
        """The next layer, the ways to reach its nodes, and whether any were dropped."""
        if ways is not None and (patch := self.arrays.patch(layer, allowance)):
            self.meter.tick(int(patch.cells.max()) * ways.shape[1] // 2)
            sums = shifted(ways, patch.cells, patch.shifts)
            reached = np.flatnonzero(sums.any(axis=1))
            chosen, nodes, dropped = patch.read(reached)
            order = np.argsort(nodes)
            fresh = order[self._fresh(nodes[order], seen)]
            return nodes[fresh], sums.take(reached[chosen[fresh]], axis=0), dropped
        parts, counts, dropped, held = [], [], False, 0
        for sources, afters, possible, left_out in self._spread(layer, allowance):
            dropped |= left_out
            if ways is None:
                nodes = distinct(afters[possible])
                parts.append(nodes[self._fresh(nodes, seen)])
            else:
                nodes, rows, starts = grouped(afters, sources, possible)
                fresh = self._fresh(nodes, seen)
                parts.append(nodes[fresh])
                counts.append(added(ways, rows, starts[fresh], starts[fresh + 1]))
            held += len(parts[-1]) * (1 if ways is None else 1 + ways.shape[1] // 2)
            self.meter.tick(held)
        if len(parts) == 1:
            return parts[0], None if ways is None else counts[0], dropped
        nodes = np.concatenate([layer[:0], *parts])
        if ways is None or not parts:
            return distinct(nodes), ways, dropped
        nodes, rows, starts = grouped(nodes, np.arange(len(nodes)))
        return nodes, added(stacked(counts), rows, starts[:-1], starts[1:]), dropped

    def _fresh(self, nodes: Integers, seen: list[Integers]) -> Integers:
        """The indexes of those nodes that are legal and new."""
        fresh = np.flatnonzero(self.arrays.admits(nodes))
        for earlier in reversed(seen):
            fresh = fresh[~_among(nodes[fresh], earlier)]
        return fresh

    def _spread(self, layer: Integers, allowance: int) -> Iterator[Fan]:
        at_once = max(1, _MOVES_AT_ONCE // (self.arrays.fan_out or 1))
        for start in range(0, len(layer), at_once):
            self.meter.tick()
            for fan in self.arrays.spread(layer[start : start + at_once], allowance):
                yield fan._replace(sources=fan.sources + start)


def _among(nodes: Integers, sorted_nodes: Integers) -> NDArray[np.bool_]:
    if len(sorted_nodes) < 8:
        return np.isin(nodes, sorted_nodes, kind="sort")
    return np.equal(sorted_nodes.take(sorted_nodes.searchsorted(nodes), mode="clip"), nodes)
