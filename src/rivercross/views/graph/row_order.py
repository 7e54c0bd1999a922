"""Where things stand in their rows, so that the lines between rows are short and seldom cross.

This is the middle of Sugiyama's method: order each row by its neighbours, then pull it towards them.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rivercross.support.limits import Meter

_SWEEPS = 4
_PULLS = 24


class Segment(NamedTuple):
    """A line between things in neighbouring rows. The stronger it is, the straighter it is kept."""

    upper: int
    lower: int
    strength: float


Neighbours = Mapping[int, list[tuple[int, float]]]


def arrange(
    rows: Sequence[list[int]], widths: Sequence[float], segments: Iterable[Segment], meter: Meter
) -> list[float]:
    """The x of each thing's centre. The rows are sorted in place; `widths` include the room around."""
    above: Neighbours = defaultdict(list)
    below: Neighbours = defaultdict(list)
    for upper, lower, strength in meter.watch(segments):
        above[lower].append((upper, strength))
        below[upper].append((lower, strength))
    around = {thing: above[thing] + below[thing] for row in rows for thing in row}
    x = [0.0] * len(widths)

    def settle(row: list[int], neighbours: Neighbours, *, reorder: bool) -> None:
        meter.tick()
        wishes = {thing: _mean(neighbours[thing], x, x[thing]) for thing in row}
        if reorder:
            row.sort(key=lambda thing: round(wishes[thing], 6))  # Pythons differ in a sum's last digits
        weights = [sum(strength for _, strength in around[thing]) or 1 for thing in row]
        places = _spread([wishes[thing] for thing in row], weights, [widths[thing] for thing in row])
        for thing, place in zip(row, places, strict=True):
            x[thing] = place

    for row in rows:
        settle(row, above, reorder=True)
    for _ in range(_SWEEPS):
        for order, neighbours in ((rows[::-1], below), (rows, above)):
            for row in order:
                settle(row, neighbours, reorder=True)
    for pull in range(_PULLS):
        for row in rows[:: (-1) ** pull]:
            settle(row, around, reorder=False)
    return x


def _mean(neighbours: list[tuple[int, float]], x: Sequence[float], default: float) -> float:
    total = sum(strength for _, strength in neighbours)
    return sum(x[other] * strength for other, strength in neighbours) / total if total else default


def _spread(wishes: Sequence[float], weights: Sequence[float], widths: Sequence[float]) -> list[float]:
    """The places nearest to these wishes that keep the order and do not overlap.

    Things that would collide move on as one block, to the mean of their wishes.

    >>> _spread([0, 0, 50], [1, 1, 1], [10, 10, 10])
    [-5.0, 5.0, 50.0]
    """
    offsets = list(accumulate(((left + right) / 2 for left, right in pairwise(widths)), initial=0.0))
    blocks: list[tuple[float, float, int]] = []  # shift, weight, how many
    for wish, weight, offset in zip(wishes, weights, offsets, strict=True):
        shift, size = wish - offset, 1
        while blocks and blocks[-1][0] > shift:
            other, heavy, many = blocks.pop()
            shift = (shift * weight + other * heavy) / (weight + heavy)
            weight, size = weight + heavy, size + many
        blocks.append((shift, weight, size))
    shifts = (shift for shift, _, size in blocks for _ in range(size))
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]
