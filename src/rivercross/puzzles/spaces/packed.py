"""A river without families, each state packed into one integer. A move then just adds a number."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from math import comb, prod
from operator import mul
from typing import Any

from rivercross.limits import Meter
from rivercross.puzzles.cast import Load
from rivercross.puzzles.protocol import Arrays, Space, Step, UnitSpace
from rivercross.puzzles.river import Crossing, River, RiverState
from rivercross.puzzles.spaces.compiler import compile_neighbours
from rivercross.puzzles.spaces.ferry import Ferry


class PackedRiver(Space):
    """The digits of a node, lowest first: the boat's place, then each kind's count at each later place.

    Whoever is at none of those is at the first place.
    """

    holds_states = False

    def __init__(self, river: River, meter: Meter, *, named: bool) -> None:
        self.river, self.meter = river, meter
        self.named = self.merges_states = named  # then a move stands for each choice of its passengers
        everyone, places = river.cast.everyone, len(river.places)
        self.radices = [n + 1 for n in everyone]
        *strides, self.size = accumulate(self.radices * (places - 1), mul, initial=places)
        meter.fit(self.size.bit_length() // 7 // 32 * 32)
        rows = pairwise(range(0, len(strides) + 1, len(everyone)))
        self.strides = [[0] * len(everyone), *(strides[start:end] for start, end in rows)]
        self.start = self._pack(river.start)

        self.loads = [load for load in river.loads(everyone, meter) if river.can_carry(load)]
        self.routes = {
            (here, there): [self._shift(load, here, there) for load in self.loads]
            for here in range(places)
            for there in river.destinations(here)
        }
        meter.store(len(self.loads) * len(self.routes))
        self.neighbours = compile_neighbours(river, self.loads, self.routes) or self._plain_neighbours
        self._ranks: list[dict[int, int]] = [{} for _ in range(places)]
        for (here, there), shifts in self.routes.items():
            self._ranks[here].update((shift, at * places + there) for at, shift in enumerate(shifts))
        self._crossing = lru_cache(50_000)(self._spell_crossing)

        self.ferry = Ferry.of(river, max((sum(n for _, n in load) for load in self.loads), default=0))
        self.only_goal = None
        if river.gathering is not None and not river.is_goal(river.start):
            gathered = river.gathered(boat=river.gathering)
            self.only_goal = self._pack(gathered) if river.is_goal(gathered) else None

    def _pack(self, state: RiverState) -> int:
        return state.boat + sum(map(mul, chain(*state.groups), chain(*self.strides)))

    def _state(self, node: int) -> RiverState:
        boat, groups = self.unpack(node)
        return RiverState(tuple(map(tuple, groups)), boat)

    def _plain_neighbours(self, node: int) -> list[int]:
        return [self._pack(after) for _, after, _ in self.river.moves(self._state(node), self.meter)]

    def _shift(self, load: Load, here: int, there: int) -> int:
        return there - here + sum(n * (self.strides[there][at] - self.strides[here][at]) for at, n in load)

    def _spell_crossing(self, here: int, rank: int) -> tuple[Crossing, int]:
        at, there = divmod(rank, len(self.strides))
        return self.river.crossing(here, there, self.loads[at]), self.river.duration(self.loads[at])

    def unpack(self, node: Any) -> tuple[Any, list[list[Any]]]:
        """The boat's place and the groups, of one node or of an array of them."""
        boat, node = _split_digit(node, len(self.strides))
        groups = [list(self.river.cast.everyone)]
        for _ in self.strides[1:]:
            groups.append([])
            for at, radix in enumerate(self.radices):
                n, node = _split_digit(node, radix)
                groups[-1].append(n)
                groups[0][at] = groups[0][at] - n
        return boat, groups

    def is_goal(self, node: int) -> bool:
        if self.only_goal is not None:
            return node == self.only_goal
        return self.river.is_goal(self._state(node))

    def moves(self, node: int) -> Iterator[Step]:
        self.meter.tick()
        here = node % len(self.strides)
        ranks = self._ranks[here]
        for rank, after in sorted([(ranks[after - node], after) for after in self.neighbours(node)]):
            crossing, cost = self._crossing(here, rank)
            yield crossing, after, cost

    def bound(self, node: int) -> int:
        place = self.river.gathering
        if place is None:
            return 0
        return self.ferry.least_cost(self._away(node, place), node % len(self.strides) != place)

    def _away(self, node: int, place: int) -> int:
        """How many are not at the place. A* asks this of every node, so it reads only the digits it needs."""
        if not place:
            return sum(sum(group) for group in self.unpack(node)[1][1:])
        away = self.ferry.people
        for stride, radix in zip(self.strides[place], self.radices, strict=True):
            away -= node // stride % radix
        return away

    def ways(self, node: int, move: Crossing) -> int:
        if not self.named:
            return 1
        boat, groups = self.unpack(node)
        return prod(comb(groups[boat][at], n) for at, n in self.river.load_of(move))

    def survey(self, nodes: Collection[int]) -> tuple[int, int | None]:
        place = self.river.gathering
        if place is None:
            return len(nodes), None
        return len(nodes), self.ferry.people - min(
            self._away(node, place) for node in self.meter.watch(nodes)
        )


class UnitRiver(PackedRiver, UnitSpace):
    reversible = True  # whoever has just crossed can row back, to a state that was safe

    def has_goal(self, nodes: Collection[int]) -> bool:
        return super().has_goal(nodes) if self.only_goal is None else self.only_goal in nodes

    def arrays(self) -> Arrays | None:
        from rivercross.puzzles.spaces.arrays import RiverArrays

        return RiverArrays(self) if RiverArrays.suits(self) else None


def _split_digit(node: Any, radix: int) -> tuple[Any, Any]:
    """The lowest digit and the rest. On arrays this is several times faster than `divmod`."""
    rest = node // radix
    return node - rest * radix, rest
