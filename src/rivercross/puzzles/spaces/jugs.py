"""A jug puzzle made ready for a search."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from operator import mul, sub
from typing import Any

from rivercross.limits import Meter
from rivercross.puzzles.jugs import Jugs, Levels
from rivercross.puzzles.protocol import Arrays, Space, Step, UnitSpace


class JugSpace(Space):
    def __init__(self, jugs: Jugs, meter: Meter) -> None:
        meter.fit(200 + 8 * len(jugs.sizes))
        self.jugs, self.meter, self.start = jugs, meter, jugs.start

    def is_goal(self, node: Levels) -> bool:
        return self.jugs.is_goal(node)

    def moves(self, node: Levels) -> Iterator[Step]:
        return self.jugs.moves(node, self.meter)


class PackedJugs(UnitSpace):
    """The digits of a node are the levels. Tap and drain are one more jug, which no pour changes."""

    holds_states = False

    def __init__(self, jugs: Jugs, meter: Meter) -> None:
        self.jugs, self.meter = jugs, meter
        self.radices = [size + 1 for size in jugs.sizes]
        *self.strides, self.size = accumulate(self.radices, mul, initial=1)
        meter.fit(self.size.bit_length() // 7 // 32 * 32)
        self._digits = list(zip(self.strides, self.radices, strict=True))
        self.start = self._pack(jugs.start)
        strides, outside = [*self.strides, 0], len(self.strides)
        pairs = ([jugs.position.get(name, outside) for name in pair] for pair in jugs.ways_to_pour())
        self.pours = [(source, target, strides[target] - strides[source]) for source, target in pairs]

    @staticmethod
    def suits(jugs: Jugs) -> bool:
        return not jugs.by_volume and 1 < len(jugs.sizes) <= 32

    def _pack(self, levels: Levels) -> int:
        return sum(map(mul, levels, self.strides))

    def unpack(self, node: Any) -> list[Any]:
        """The levels of one node, or of an array of them."""
        return [node // stride % radix for stride, radix in self._digits]

    def is_goal(self, node: int) -> bool:
        return self.jugs.is_goal(tuple(self.unpack(node)))

    def moves(self, node: int) -> Iterator[Step]:
        moves = self.jugs.moves(tuple(self.unpack(node)), self.meter)
        return ((pour, self._pack(levels), cost) for pour, levels, cost in moves)

    def neighbours(self, node: Any, lesser: Callable[[Any, Any], Any] = min) -> list[Any]:
        levels, endless = self.unpack(node), self.size
        room = list(map(sub, self.jugs.sizes, levels))
        levels.append(endless)
        room.append(endless)
        return [node + lesser(levels[source], room[target]) * shift for source, target, shift in self.pours]

    def arrays(self) -> Arrays | None:
        from rivercross.puzzles.spaces.arrays import SAFE, JugArrays

        return JugArrays(self) if self.size < SAFE else None
