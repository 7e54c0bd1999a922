"""Counts paths by deciding on one link after another, to take it or not (Knuth's Simpath).

The links taken so far form pieces of path. All that matters for the rest is how those pieces meet the
frontier, the states that have both decided and undecided links. So choices that meet it alike are
counted together, under one key.
"""

from math import inf
from typing import Any

from rivercross.solver.fast.edge_order import SINK, START, Decision, Plan
from rivercross.support.limits import ENTRY_BYTES, Meter
from rivercross.support.reasons import Reason

_KEY_BYTES = 1_000  # generous: a frontier too wide for arrays rarely ends well, so give up early

_UNUSED, _INSIDE, _OUTSIDE, _MATE = range(4)


class Keys:
    """A key has a field for each slot, then (if links are one-way) a bit for each, then the cost so far.

    A field says that its state is unused, or inside a piece, or the end of a piece. Then it names the
    other end: `_MATE` plus a slot, or `_OUTSIDE` for the start or the sink. The bit marks a piece's
    first state. The methods take one key or an array of them.
    """

    def __init__(self, width: int, max_cost: float, directed: bool) -> None:
        self.max_cost, self.directed = max_cost, directed
        self.bits = (_MATE + width - 1).bit_length()
        self.field = (1 << self.bits) - 1
        self.marks_at = width * self.bits
        self.cost_at = self.marks_at + width * directed
        self.length = self.cost_at + (0 if max_cost == inf else (2 * int(max_cost)).bit_length())

    def entered(self, key: Any, decision: Decision) -> Any:
        for slot, state in decision.entering:
            if state in (START, SINK):
                key = (
                    key
                    | _OUTSIDE << slot * self.bits
                    | (self.directed and state == SINK) << self.marks_at + slot
                )
        return key

    def can_take(self, key: Any, decision: Decision) -> Any:
        source, target = (
            key >> decision.source * self.bits & self.field,
            key >> decision.target * self.bits & self.field,
        )
        can = (source != _INSIDE) & (target != _INSIDE) & (source != _MATE + decision.target)
        if self.directed:
            marks = key >> self.marks_at
            can &= (marks >> decision.source & 1 == 0) & (
                (target == _UNUSED) | (marks >> decision.target & 1 == 1)
            )
        if self.max_cost < inf:
            can &= key >> self.cost_at <= max(-1, self.max_cost - decision.cost)
        return can

    def taken(self, key: Any, decision: Decision) -> Any:
        """The key once the link has joined two pieces, whose far ends become each other's mates."""
        far_ends = []
        for slot in decision[:2]:
            value = key >> slot * self.bits & self.field
            unused = value == _UNUSED
            far_ends.append(value + unused * (_MATE + slot))
            key = key ^ (value ^ _INSIDE) << slot * self.bits
            if self.directed:
                mark = 1 << self.marks_at + slot
                key = key & ~mark | unused * mark * (slot == decision.source)
        for end, mate in (far_ends, far_ends[::-1]):
            on_frontier = end != _OUTSIDE
            shift = (end - _MATE) * self.bits * on_frontier
            key = key ^ (key >> shift & self.field ^ mate) * on_frontier << shift
        return key if self.max_cost == inf else key + (min(decision.cost, int(self.max_cost)) << self.cost_at)

    def leaving(self, decision: Decision) -> tuple[int, int]:
        """Two masks: the bits that show a piece left dangling, and all the bits of the slots to clear."""
        shifts = [slot * self.bits for slot in decision.leaving]
        return sum((self.field ^ _INSIDE) << shift for shift in shifts), sum(
            self.field << shift for shift in shifts
        )


def count(plan: Plan, meter: Meter, max_cost: float, *, directed: bool, worth_numpy: float) -> int:
    keys = Keys(plan.width, max_cost, directed)
    if plan.work * (1 if max_cost == inf else 10) > worth_numpy and keys.length < 63:
        return _count_with_arrays(plan, keys, meter)
    meter.allow_for(_KEY_BYTES)
    ways = {0: 1}
    for decision in plan.decisions:
        dangling, cleared = keys.leaving(decision)
        following: dict[int, int] = {}
        weight = 1 + max(ways.values(), default=0).bit_length() // (4 * ENTRY_BYTES)
        for key, n in ways.items():
            meter.tick(
                weight * (len(ways) + len(following)),
                Reason(
                    "max_states",
                    "the paths branch too widely to count in the room of {limit:state|states}{advice}",
                ),
            )
            key = keys.entered(key, decision)
            for outcome in (key, keys.taken(key, decision)) if keys.can_take(key, decision) else (key,):
                if not outcome & dangling:
                    following[outcome & ~cleared] = following.get(outcome & ~cleared, 0) + n
        ways = following
    return sum(ways.values())


def _count_with_arrays(plan: Plan, keys: Keys, meter: Meter) -> int:
    import numpy as np

    from rivercross.solver.fast.long_counts import added, grouped, to_counts, total

    layer, ways = np.zeros(1, np.int64), to_counts([1])
    rows = np.zeros(1, np.int64)  # where each key's count is: keys are merged only now and then
    for decision in plan.decisions:
        meter.tick(
            len(layer) * (2 + ways.shape[1] // 4),
            Reason(
                "max_states",
                "the paths branch too widely to count in the room of {limit:state|states}{advice}",
            ),
        )
        layer = keys.entered(layer, decision)
        takers = np.flatnonzero(keys.can_take(layer, decision))
        layer = np.concatenate([layer, keys.taken(layer[takers], decision)])
        rows = np.concatenate([rows, rows[takers]])
        if decision.leaving:
            dangling, cleared = keys.leaving(decision)
            whole = np.flatnonzero(layer & dangling == 0)
            layer, rows, starts = grouped(layer[whole] & ~cleared, rows[whole])
            ways, rows = added(ways, rows, starts[:-1], starts[1:]), np.arange(len(layer))
    return total(ways)
