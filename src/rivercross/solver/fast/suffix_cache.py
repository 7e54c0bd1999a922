"""Lists every solution of a small graph many at a time, by caching the ways in which they can end.

How a solution may end depends only on its state and on the region still open to it. Few such pairs occur,
so their suffixes are rendered once and reused. Sets of states are bit masks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import Generic

from rivercross.rules.puzzle import M, S, Step
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import Batch, Engine, Piece
from rivercross.solver.graph import Graph, explore
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

_LARGEST_GRAPH = 2_500  # states and edges; exploring more would hold up the first solution
_SUFFIXES_EACH = 400
_STEPS_KEPT = 3_000_000


def offer(analysis: Analysis[S, M], meter: Meter) -> Engine[S, M] | None:
    """An engine, if the graph is small and the cost has no limit."""
    if analysis.max_cost < inf or analysis.puzzle.is_goal(analysis.puzzle.start):
        return None
    side = meter.for_side_search(_LARGEST_GRAPH, seconds=0.5)
    try:
        graph = explore(analysis.metered(side), side)
    except GaveUp:
        meter.tick()
        return None
    return SuffixCache(analysis, meter, graph)


class _Junction(Generic[Piece]):
    """A state on the current path, which collects the suffixes that lead on from it."""

    def __init__(
        self, state: int, region: int, edges: Iterable[tuple[int, Piece]], piece: Piece, prefix: Piece
    ) -> None:
        self.state = state
        self.region = region  # the states that the path can still reach
        self.untried: Iterator[tuple[int, Piece]] = iter(edges)
        self.piece: Piece = piece  # the step that led here
        self.prefix: Piece = prefix  # all the steps that led here
        self.suffixes: list[Piece] | None = []  # None once there are too many to keep
        self.lengths: list[int] = []

    def extend(self, piece: Piece, suffixes: list[Piece] | None, lengths: list[int]) -> None:
        """Learn that this step may be followed by these suffixes."""
        if self.suffixes is None or suffixes is None or len(self.suffixes) + len(suffixes) > _SUFFIXES_EACH:
            self.suffixes = None
        else:
            self.suffixes += [piece + suffix for suffix in suffixes]
            self.lengths += [length + 1 for length in lengths]


class SuffixCache(Engine[S, M]):
    """Lists all solutions. It empties its cache when that holds too many steps."""

    def __init__(self, analysis: Analysis[S, M], meter: Meter, graph: Graph[S, M]) -> None:
        super().__init__(analysis, meter)
        self.graph = graph

    def list_all(self, render: Callable[[Sequence[Step[M, S]]], Piece]) -> Iterator[Batch[Piece]]:
        graph = self.graph
        nothing = render(())
        edges = []
        for out in graph.edges:
            edges.append([(after, render([(move, graph.states[after], cost)])) for move, after, cost in out])
        goals = sum(1 << goal for goal in graph.goals)
        region_from = _region_finder(graph)
        known: dict[tuple[int, int], tuple[list[Piece], list[int]]] = {}
        steps_known = 0
        all_but_the_start = ~1
        stack = [_Junction(0, region_from(0, all_but_the_start), edges[0], nothing, nothing)]
        while stack:
            here = stack[-1]
            for after, piece in here.untried:
                if not here.region >> after & 1:
                    continue
                self.meter.tick()
                if after in graph.goals:
                    suffixes, lengths = [nothing], [0]
                else:
                    region = region_from(after, here.region ^ (1 << after))
                    if not region & goals:
                        continue
                    if (after, region) not in known:
                        stack.append(_Junction(after, region, edges[after], piece, here.prefix + piece))
                        break
                    suffixes, lengths = known[after, region]
                yield Batch(here.prefix + piece, len(stack), suffixes, lengths)
                here.extend(piece, suffixes, lengths)
            else:  # every move from here has been tried, so step back
                stack.pop()
                if stack:
                    stack[-1].extend(here.piece, here.suffixes, here.lengths)
                if here.suffixes is not None:
                    if steps_known > _STEPS_KEPT:
                        known.clear()
                        steps_known = 0
                    known[here.state, here.region] = here.suffixes, here.lengths
                    steps_known += sum(here.lengths)


def _region_finder(graph: Graph[S, M]) -> Callable[[int, int], int]:
    onward = [sum({1 << after for _, after, _ in out}) for out in graph.edges]

    @lru_cache(maxsize=20_000)
    def region_from(state: int, free: int) -> int:
        """The states that can be reached from this one through free states only."""
        region = waiting = onward[state] & free
        while waiting:
            highest = waiting.bit_length() - 1
            found = onward[highest] & free & ~region
            region |= found
            waiting ^= found | (1 << highest)  # those go in, and this one comes out
        return region

    return region_from
