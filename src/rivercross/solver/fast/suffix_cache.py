"""Lists every solution of a small graph many at a time, by caching the ways in which they can end.

How a solution may end depends only on its state and on the region still open to it. Few such pairs occur,
so their suffixes are rendered once and reused. Sets of states are bit masks.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Generic

from rivercross.rules.puzzle import Step
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import Batch, Encoded, Engine, Piece
from rivercross.solver.graph import Graph, explore
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

_LARGEST_GRAPH = 2_500  # states and edges; exploring more would hold up the first solution
_SUFFIXES_EACH = 400


@dataclass(slots=True)
class _Visit(Generic[Piece]):
    state: int
    region: int
    edges: Iterator[tuple[int, Piece]]
    piece: Piece
    prefix: Piece
    suffixes: list[Piece] | None  # None once there are too many to keep
    lengths: list[int]

    def extend(self, piece: Piece, suffixes: list[Piece] | None, lengths: list[int]) -> None:
        if self.suffixes is None or suffixes is None or len(self.suffixes) + len(suffixes) > _SUFFIXES_EACH:
            self.suffixes = None
        else:
            self.suffixes += [piece + suffix for suffix in suffixes]
            self.lengths += [length + 1 for length in lengths]


class SuffixCache(Engine):
    def __init__(self, analysis: Analysis, meter: Meter, graph: Graph, steps_kept: int) -> None:
        super().__init__(analysis, meter)
        self.graph, self.steps_kept = graph, steps_kept

    @classmethod
    def offer(cls, analysis: Analysis, meter: Meter, steps_kept: int = 3_000_000) -> Engine | None:
        if analysis.max_cost < inf or analysis.puzzle.is_goal(analysis.puzzle.start):
            return None
        side = meter.for_side_search(_LARGEST_GRAPH, seconds=0.5)
        try:
            return cls(analysis, meter, explore(analysis.metered(side), side), steps_kept)
        except GaveUp:
            meter.tick()
            return None

    def list_all(self, render: Callable[[Sequence[Step[Encoded, Encoded]]], Piece]) -> Iterator[Batch[Piece]]:
        graph, nothing = self.graph, render(())
        edges = [
            [(j, render([(move, graph.states[j], cost)])) for move, j, cost in out] for out in graph.edges
        ]
        goals = sum(1 << goal for goal in graph.goals)
        region_from = _region_finder(graph)
        known: dict[tuple[int, int], tuple[list[Piece], list[int]]] = {}
        kept = 0
        stack = [_Visit(0, region_from(0, ~1), iter(edges[0]), nothing, nothing, None, [])]
        while stack:
            visit = stack[-1]
            for state, piece in visit.edges:
                if not visit.region >> state & 1:
                    continue
                self.meter.tick()
                if state in graph.goals:
                    ready: tuple[list[Piece], list[int]] | None = [nothing], [0]
                elif (region := region_from(state, visit.region ^ 1 << state)) & goals:
                    ready = known.get((state, region))
                else:
                    continue
                if ready is None:
                    stack.append(
                        _Visit(state, region, iter(edges[state]), piece, visit.prefix + piece, [], [])
                    )
                    break
                yield Batch(visit.prefix + piece, len(stack), *ready)
                visit.extend(piece, *ready)
            else:
                stack.pop()
                if stack:
                    stack[-1].extend(visit.piece, visit.suffixes, visit.lengths)
                if visit.suffixes is not None:
                    if kept > self.steps_kept:
                        known, kept = {}, 0
                    known[visit.state, visit.region] = visit.suffixes, visit.lengths
                    kept += sum(visit.lengths)


def _region_finder(graph: Graph) -> Callable[[int, int], int]:
    onward = [sum({1 << j for _, j, _ in out}) for out in graph.edges]

    @lru_cache(maxsize=20_000)
    def region_from(state: int, free: int) -> int:
        """The states that can be reached from this one through free states only."""
        region = fresh = onward[state] & free
        while fresh:
            last = fresh.bit_length() - 1
            more = onward[last] & free & ~region
            region |= more
            fresh ^= more | 1 << last
        return region

    return region_from
