"""A jug puzzle made ready for a search."""

from collections.abc import Iterator

from rivercross.limits import Meter
from rivercross.puzzles.jugs import Jugs, Levels
from rivercross.puzzles.protocol import Space, Step


def jug_space(jugs: Jugs, meter: Meter) -> Space:
    return JugSpace(jugs, meter)


class JugSpace(Space):
    def __init__(self, jugs: Jugs, meter: Meter) -> None:
        meter.fit(200 + 8 * len(jugs.sizes))
        self.jugs, self.meter, self.start = jugs, meter, jugs.start

    def is_goal(self, node: Levels) -> bool:
        return self.jugs.is_goal(node)

    def moves(self, node: Levels) -> Iterator[Step]:
        return self.jugs.moves(node, self.meter)
