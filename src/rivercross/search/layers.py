"""Breadth-first search, for spaces whose moves all cost 1: a fast path beside `best_first`.

Thin layers are dictionaries. Once one is wide, `wide_layers` goes on from it with NumPy.
"""

from typing import NamedTuple

from rivercross.errors import GaveUp
from rivercross.limits import Meter
from rivercross.puzzles.protocol import Arrays, Step, UnitSpace
from rivercross.search import best_first
from rivercross.search.best_first import Exhausted, Tally
from rivercross.search.corridor import Corridor

WIDE = 40  # nodes in a layer at which arrays overtake dictionaries
WORTH_NUMPY = 10_000  # nodes that take as long to search as NumPy takes to import
_LIKELY_DEPTH = 30  # layers still to come, where the bound cannot tell
_BETWEEN_TICKS = 64  # nodes


class Front(NamedTuple):
    """Where the thin search stopped."""

    layer: dict[int, int]  # each node with the ways to reach it; empty if the search ran out
    depth: int
    depths: dict[int, int]  # of every node so far, shallowest first
    arrays: Arrays | None  # given if it stopped because the layer is wide


def cheapest(space: UnitSpace, meter: Meter, max_cost: float) -> list[Step] | Exhausted:
    bound = space.bound(space.start)
    if bound > max_cost:
        return Exhausted((), cut_short=True)
    if bound and (path := _dive(space, meter, bound)):
        return path
    found = corridor(space, meter, max_cost)
    return found if isinstance(found, Exhausted) else found.first_path(meter)


def _dive(space: UnitSpace, meter: Meter, bound: int) -> list[Step] | None:
    """Where the bound is exact, A* goes almost straight to the goal; elsewhere it is slow. So try briefly."""
    try:
        path = best_first.cheapest(space, meter.share(min(100 * bound, 5_000 + 12 * bound)), bound)
    except GaveUp:
        return None
    return None if isinstance(path, Exhausted) else path


def tally(space: UnitSpace, meter: Meter, max_cost: float) -> Tally:
    front = _advance(space, meter, max_cost, counting=True)
    if front.arrays:
        from rivercross.search.wide_layers import WideSearch

        return WideSearch(space, front.arrays, meter, front.depths, front.layer).tally(max_cost)
    ways = sum(ways for node, ways in front.layer.items() if space.is_goal(node))
    return Tally(front.depth if ways else None, ways)


def corridor(space: UnitSpace, meter: Meter, max_cost: float) -> Corridor | Exhausted:
    front = _advance(space, meter, max_cost, counting=False)
    if front.arrays:
        from rivercross.search.wide_layers import WideSearch

        useful = WideSearch(space, front.arrays, meter, front.depths, front.layer).corridor(max_cost)
        if isinstance(useful, Exhausted):
            return useful
    elif not (useful := {node: front.depth for node in front.layer if space.is_goal(node)}):
        return Exhausted(front.depths, cut_short=bool(front.layer))
    for node, depth in reversed(front.depths.items()):
        meter.tick()
        if depth < front.depth and depth + 1 in map(useful.get, space.neighbours(node)):
            useful[node] = depth
    return Corridor(space, useful)


def _advance(space: UnitSpace, meter: Meter, max_cost: float, *, counting: bool) -> Front:
    """Go on until a layer is empty, has a goal, is as deep as allowed, or is wide."""
    layer, depth, depths = {space.start: int(counting)}, 0, {space.start: 0}
    neighbours, is_goal, may_widen = space.neighbours, space.is_goal, True
    stored, untimed = meter.stored, 0
    while layer and depth < max_cost and not any(map(is_goal, layer)):
        if (
            may_widen
            and len(layer) >= WIDE
            and len(depths) + len(layer) * max(_LIKELY_DEPTH, space.bound(min(layer))) >= WORTH_NUMPY
        ):
            if arrays := space.arrays():
                return Front(layer, depth, depths, arrays)
            may_widen = False
        depth += 1
        following: dict[int, int] = {}
        for node, ways in layer.items():
            for after in neighbours(node):
                if after not in depths:
                    depths[after], following[after] = depth, ways
                elif after in following:
                    following[after] += ways
            untimed += 1
            if untimed == _BETWEEN_TICKS:
                meter.stored, untimed = stored + len(depths), 0
                meter.tick()
        layer = following
    meter.stored = stored + len(depths)
    meter.tick()
    return Front(layer, depth, depths, None)
