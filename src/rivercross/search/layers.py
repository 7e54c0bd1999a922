"""Breadth-first search, for spaces whose moves all cost 1. A fast path beside `best_first`.

Thin layers are dictionaries. Once one is wide, `wide_layers` takes over with NumPy.
"""

from contextlib import suppress
from math import inf

from rivercross.errors import GaveUp
from rivercross.limits import Meter
from rivercross.puzzles.protocol import Node, Step, UnitSpace
from rivercross.search import best_first
from rivercross.search.best_first import Exhausted, Tally
from rivercross.search.corridor import Corridor

WIDE = 40  # nodes in a layer at which arrays overtake dictionaries
WORTH_NUMPY = 4_000  # nodes that take as long to search as NumPy does to import
_DIVE = 40  # nodes that A* may store for each move that the bound foresees


def cheapest(space: UnitSpace, meter: Meter, max_cost: float) -> list[Step] | Exhausted:
    """Where the bound is exact A* dives straight to the goal, so it gets a short try first."""
    bound = space.bound(space.start)
    if bound:
        with suppress(GaveUp):
            return (
                best_first.cheapest(space, meter.share(_DIVE * bound), bound)
                if bound <= max_cost
                else _fail()
            )
    found = corridor(space, meter, max_cost)
    return found if isinstance(found, Exhausted) else found.first_path(meter)
