"""Breadth-first search, for spaces whose moves all cost 1: a fast path beside `best_first`.

Thin layers are dictionaries. Once one is wide, `wide_layers` goes on from it with NumPy.
"""

from typing import TYPE_CHECKING, NamedTuple

from rivercross.errors import GaveUp
from rivercross.limits import Meter
from rivercross.puzzles.protocol import Step, UnitSpace
from rivercross.search import best_first
from rivercross.search.best_first import Exhausted, Tally
from rivercross.search.corridor import Corridor

if TYPE_CHECKING:
    from rivercross.search.wide_layers import WideSearch

WIDE = 40  # nodes in a layer at which arrays overtake dictionaries
WORTH_NUMPY = 10_000  # nodes that take as long to search as NumPy takes to import
_LIKELY_DEPTH = 30  # layers still to come, where the bound cannot tell
_BETWEEN_TICKS = 64  # nodes


class Front(NamedTuple):
    """Where the thin search stopped."""

    layer: dict[int, int]  # each node with the ways to reach it; empty if the search ran out
    depth: int
    depths: dict[int, int]  # of every node so far, shallowest first
    wide: bool  # whether that is why it stopped


def cheapest(space: UnitSpace, meter: Meter, max_cost: float) -> list[Step] | Exhausted:
    bound = space.bound(space.start)
    if bound > max_cost:
        return Exhausted((), cut_short=True)
    front = _advance(space, meter, max_cost, counting=False)
    if front.wide and bound and (path := _dive(space, meter, bound)):
        return path
    found = _corridor_from(front, space, meter, max_cost)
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
    if front.wide:
        if search := _wide_search(front, space, meter):
            return search.tally(max_cost)
        front = _advance(space, meter, max_cost, counting=True, may_widen=False)
    ways = sum(ways for node, ways in front.layer.items() if space.is_goal(node))
    return Tally(front.depth if ways else None, ways)


def corridor(space: UnitSpace, meter: Meter, max_cost: float) -> Corridor | Exhausted:
    return _corridor_from(_advance(space, meter, max_cost, counting=False), space, meter, max_cost)


def _corridor_from(front: Front, space: UnitSpace, meter: Meter, max_cost: float) -> Corridor | Exhausted:
    if front.wide and (search := _wide_search(front, space, meter)):
        useful = search.corridor(max_cost)
        if isinstance(useful, Exhausted):
            return useful
    else:
        if front.wide:
            front = _advance(space, meter, max_cost, counting=False, may_widen=False)
        if not (useful := {node: front.depth for node in front.layer if space.is_goal(node)}):
            return Exhausted(front.depths, cut_short=bool(front.layer))
    for node, depth in reversed(front.depths.items()):
        meter.tick()
        if depth < front.depth and depth + 1 in map(useful.get, space.neighbours(node)):
            useful[node] = depth
    return Corridor(space, useful)


def _wide_search(front: Front, space: UnitSpace, meter: Meter) -> "WideSearch | None":
    """A search that goes on from the front; or None, if it must be done again without arrays."""
    from rivercross.search.wide_layers import WideSearch

    if arrays := space.arrays():
        return WideSearch(space, arrays, meter, front.depths, front.layer)
    meter.release(len(front.depths))
    return None


def _advance(
    space: UnitSpace, meter: Meter, max_cost: float, *, counting: bool, may_widen: bool = True
) -> Front:
    """Go on until a layer is empty, has a goal, is as deep as allowed, or is wide."""
    layer, depth, depths = {space.start: int(counting)}, 0, {space.start: 0}
    neighbours, has_goal = space.neighbours, space.has_goal
    stored, untimed = meter.stored, 0
    while layer and depth < max_cost and not has_goal(layer):
        if len(layer) >= WIDE and may_widen:
            to_come = len(layer) * max(_LIKELY_DEPTH, space.bound(min(layer)))
            if len(depths) + to_come >= WORTH_NUMPY:
                meter.stored = stored + len(depths)
                return Front(layer, depth, depths, wide=True)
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
    return Front(layer, depth, depths, wide=False)
