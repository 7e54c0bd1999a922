"""A river's states and moves, just as they are."""

from collections.abc import Collection, Iterator
from itertools import combinations

from rivercross.limits import Meter
from rivercross.puzzles.cast import Load
from rivercross.puzzles.protocol import Node, Space, Step
from rivercross.puzzles.river import River, RiverState
from rivercross.puzzles.spaces.ferry import Ferry

Seating = tuple[tuple[int, ...], ...]


class RiverSpace(Space):
    def __init__(self, river: River, meter: Meter) -> None:
        meter.fit(300 + 16 * len(river.cast.kinds) + 8 * len(river.places))
        self.river, self.meter, self.start = river, meter, river.start
        self.ferry = Ferry.of(river)

    def is_goal(self, node: RiverState) -> bool:
        return self.river.is_goal(node)

    def moves(self, node: RiverState) -> Iterator[Step]:
        return self.river.moves(node, self.meter)

    def bound(self, node: RiverState) -> int:
        place = self.river.gathering
        if place is None:
            return 0
        return self.ferry.least_cost(self.ferry.people - sum(node.groups[place]), node.boat != place)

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
            self.meter.tick()
            places = tuple(there if who in chosen else place for who, place in enumerate(seating[at]))
            yield from self._reseated((*seating[:at], places, *seating[at + 1 :]), load[1:], here, there)
