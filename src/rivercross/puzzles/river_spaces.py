"""A river puzzle made ready for a search."""

from collections.abc import Collection, Iterator
from itertools import combinations

from rivercross.limits import Meter
from rivercross.puzzles.cast import Load
from rivercross.puzzles.protocol import Node, Space, Step
from rivercross.puzzles.river import River, RiverState

Seating = tuple[tuple[int, ...], ...]

_PACKED_COUNTS = 64  # kinds times places; beyond this, sparse loads beat dense ones


def plain_space(river: River, meter: Meter, *, named: bool) -> Space:
    return NamedSpace(river, meter) if named else RiverSpace(river, meter)


def quick_space(river: River, meter: Meter, *, named: bool) -> Space:
    return RiverSpace(river, meter)


class RiverSpace(Space):
    def __init__(self, river: River, meter: Meter) -> None:
        meter.fit(300 + 16 * len(river.cast.kinds) + 8 * len(river.places))
        self.river, self.meter, self.start = river, meter, river.start

    def is_goal(self, node: RiverState) -> bool:
        return self.river.is_goal(node)

    def moves(self, node: RiverState) -> Iterator[Step]:
        return self.river.moves(node, self.meter)

    def survey(self, nodes: Collection[RiverState]) -> tuple[int, int | None]:
        place = self.river.gathering
        return len(nodes), None if place is None else max(sum(node.groups[place]) for node in nodes)


class NamedSpace(Space):
    """Everyone told apart. A node is a state and, for each kind, the place of each of its members."""

    holds_states = False

    def __init__(self, river: River, meter: Meter) -> None:
        people = sum(river.cast.everyone)
        meter.tick(people)
        meter.fit(600 + 80 * people)
        self.river, self.meter = river, meter
        columns = zip(*river.start.groups, strict=True)
        seating = (tuple(place for place, n in enumerate(counts) for _ in range(n)) for counts in columns)
        self.start = river.start, tuple(seating)

    def is_goal(self, node: Node) -> bool:
        return self.river.is_goal(node[0])

    def moves(self, node: Node) -> Iterator[Step]:
        state, seating = node
        for crossing, after, cost in self.river.moves(state, self.meter):
            for moved in self._reseated(seating, self.river.load_of(crossing), state.boat, after.boat):
                yield crossing, (after, moved), cost

    def _reseated(self, seating: Seating, load: Load, here: int, there: int) -> Iterator[Seating]:
        if not load:
            yield seating
            return
        at, n = load[0]
        for chosen in combinations([who for who, place in enumerate(seating[at]) if place == here], n):
            places = tuple(there if who in chosen else place for who, place in enumerate(seating[at]))
            yield from self._reseated((*seating[:at], places, *seating[at + 1 :]), load[1:], here, there)
