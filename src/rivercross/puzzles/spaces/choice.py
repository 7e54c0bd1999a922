"""Which space a river is searched in."""

from collections import deque
from itertools import islice

from rivercross.limits import Meter
from rivercross.puzzles.protocol import Space
from rivercross.puzzles.river import River
from rivercross.puzzles.spaces.packed import PackedRiver, UnitRiver

_PLACES, _KINDS = 6, 32  # beyond these, a table of every load on every route is mostly zeros
_TABLE_CELLS = 3_000_000


def quickest(river: River, meter: Meter, *, named: bool) -> Space:
    if not river.cast.families and _can_pack(river, meter):
        return (PackedRiver if named or river.timed else UnitRiver)(river, meter, named=named)
    from rivercross.puzzles.spaces.families import FamilySpace
    from rivercross.puzzles.spaces.plain import RiverSpace

    if river.cast.families or named:
        return FamilySpace(river, meter, named=named)
    space = RiverSpace(river, meter)
    if not river.is_goal(river.start):
        # The search must try each first load. If those alone pass the limit, say so before judging them.
        deque(river.loads(river.start.groups[river.start.boat], meter), maxlen=0)
    return space


def _can_pack(river: River, meter: Meter) -> bool:
    places, kinds = len(river.places), len(river.cast.kinds)
    if places > _PLACES or kinds > _KINDS:
        return False
    most = min(_TABLE_CELLS // (kinds + 1), meter.max_states // 4) // (places * (places - 1))
    return next(islice(river.loads(river.cast.everyone, meter), most, None), None) is None
