"""Every solution, depth first, in memory that does not grow with their number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from rivercross.errors import GaveUp
from rivercross.limits import Meter
from rivercross.puzzles.protocol import Node, Space, Step
from rivercross.search.graph import Graph, explore

SMALL_GRAPH = 2_500  # states and edges; exploring more would hold up the first solution
_ENDINGS_EACH = 400
_STEPS_KEPT = 3_000_000

Piece = TypeVar("Piece", bytes, tuple[Any, ...])


def paths(space: Space, meter: Meter, max_cost: float = inf) -> Iterator[list[Step]]:
    """Yield each solution's steps. The list is reused.

    A node from which the goal was not found stays hopeless for as long as the path that barred its way
    stands. So the wait for the next solution is never exponential, and nothing is explored in advance.
    """
    if space.is_goal(space.start):
        yield []
        return
    path: list[Step] = []
    barred = {space.start: inf}  # not worth entering with this much to spend, or less
    hopeless: list[Node] = []
    found = 0
    stack = [(space.start, iter(space.moves(space.start)), max_cost, found, 0)]
    while stack:
        node, moves, budget, found_before, hopeless_before = stack[-1]
        for step in moves:
            meter.tick(4 * len(stack) + len(hopeless))  # a suspended generator is as large as several states
            _, after, cost = step
            left = budget if budget == inf else budget - cost
            if left <= barred.get(after, -1) or (left < inf and left < space.bound(after)):
                continue
            path.append(step)
            if not space.is_goal(after):
                barred[after] = inf
                stack.append((after, iter(space.moves(after)), left, found, len(hopeless)))
                break
            found += 1
            yield path
            path.pop()
        else:
            stack.pop()
            del path[-1:]
            hopeless.append(node)
            barred[node] = budget
            if found > found_before:
                for freed in hopeless[hopeless_before:]:
                    barred.pop(freed, None)
                del hopeless[hopeless_before:]


class Bundle(NamedTuple, Generic[Piece]):
    """Consecutive solutions that open alike: each is the opening followed by one of the endings."""

    opening: Piece
    depth: int  # how many moves the opening has
    endings: list[Piece]
    lengths: list[int]  # how many moves each ending has


def bundles(
    space: Space,
    meter: Meter,
    max_cost: float,
    spell: Callable[[Step], Piece],
    join: Callable[[list[Piece]], Piece],
) -> Iterator[Bundle[Piece]]:
    """The solutions of `paths`, in the same order, with each step spelt as a piece of text or a tuple."""
    if max_cost == inf and not space.is_goal(space.start):
        try:
            graph = explore(space, meter.share(SMALL_GRAPH, seconds=0.5))
        except GaveUp:
            meter.tick()
        else:
            yield from _with_shared_endings(graph, meter, spell, join)
            return
    for path in paths(space, meter, max_cost):
        yield Bundle(join(list(map(spell, path))), len(path), [join([])], [0])


@dataclass(slots=True)
class _Visit(Generic[Piece]):
    state: int
    region: int
    edges: Iterator[tuple[int, Piece]]
    piece: Piece
    opening: Piece
    endings: list[Piece] | None  # None once there are too many to keep
    lengths: list[int]

    def extend(self, piece: Piece, endings: list[Piece] | None, lengths: list[int]) -> None:
        if self.endings is None or endings is None or len(self.endings) + len(endings) > _ENDINGS_EACH:
            self.endings = None
        else:
            self.endings += [piece + ending for ending in endings]
            self.lengths += [length + 1 for length in lengths]


def _with_shared_endings(
    graph: Graph, meter: Meter, spell: Callable[[Step], Piece], join: Callable[[list[Piece]], Piece]
) -> Iterator[Bundle[Piece]]:
    """How a solution may end depends only on its state and on the region still open to it.

    Few such pairs occur, so their endings are spelt once and reused. Sets of states are bit masks.
    """
    nothing = join([])
    edges = [[(j, spell((move, graph.states[j], cost))) for move, j, cost in out] for out in graph.edges]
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
            meter.tick()
            if state in graph.goals:
                ready: tuple[list[Piece], list[int]] | None = [nothing], [0]
            elif (region := region_from(state, visit.region ^ 1 << state)) & goals:
                ready = known.get((state, region))
            else:
                continue
            if ready is None:
                stack.append(_Visit(state, region, iter(edges[state]), piece, visit.opening + piece, [], []))
                break
            yield Bundle(visit.opening + piece, len(stack), *ready)
            visit.extend(piece, *ready)
        else:
            stack.pop()
            if stack:
                stack[-1].extend(visit.piece, visit.endings, visit.lengths)
            if visit.endings is not None:
                if kept > _STEPS_KEPT:
                    known, kept = {}, 0
                known[visit.state, visit.region] = visit.endings, visit.lengths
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
