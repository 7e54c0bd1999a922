"""A river up to symmetry: a node says only how many families are in each arrangement.

Families that the puzzle does not single out form one clan, in which any may stand in for another.
Each other family is a clan of its own, and each kind is a clan whose "families" have one member.
"""

from __future__ import annotations

from bisect import insort
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from rivercross.limits import Meter
from rivercross.puzzles.boat import Party
from rivercross.puzzles.conditions import TOTAL, names_in
from rivercross.puzzles.protocol import Node, Space, Step
from rivercross.puzzles.river import River
from rivercross.puzzles.spaces.ferry import Ferry

if TYPE_CHECKING:
    from random import Random

Members = tuple[int, ...]  # positions within a family
Arrangement = tuple[int, tuple[int, ...]]  # a clan, and the place of each member of a family in it
Headcount = tuple[tuple[Arrangement, int], ...]  # how many families are in each arrangement
Boarding = tuple[tuple[Arrangement, Members, int], ...]  # from so many such families, these members board
Company = tuple[tuple[int, Members, int], ...]  # a group: of so many families of a clan, these members


class Clan(NamedTuple):
    firsts: tuple[int, ...]  # where in the cast each family's members begin; a kind has one entry
    size: int  # members in each family
    is_kind: bool


class FamilySpace(Space):
    """A node is a boat's place and a `Headcount`; a move is a `Boarding` and a destination."""

    merges_states = True
    holds_states = False

    def __init__(self, river: River, meter: Meter, *, named: bool) -> None:
        self.river, self.meter, self.named = river, meter, named
        self.clans = _clans(river)
        meter.fit(500 + 200 * len(self.clans) + 50 * len(river.cast.roles))
        self.ferry = Ferry.of(river)
        self.start = river.start.boat, tuple(sorted(self._first_headcount().items()))
        memory = 100_000 // len(self.clans)
        self._fare = lru_cache(memory)(self._judge_boat)
        self._is_safe = lru_cache(memory)(self._judge_land)

    def _first_headcount(self) -> Counter[Arrangement]:
        headcount = Counter[Arrangement]()
        groups = self.river.start.groups
        inhabited = [(place, group) for place, group in enumerate(groups) if any(group)]
        for number, clan in self.meter.watch(enumerate(self.clans)):
            if clan.is_kind:
                headcount.update({(number, (place,)): group[clan.firsts[0]] for place, group in inhabited})
            else:
                headcount[self.arrangement(groups, number, clan.firsts[0])] = len(clan.firsts)
        return +headcount

    def arrangement(self, groups: Sequence[Sequence[int]], clan: int, first: int) -> Arrangement:
        members = range(first, first + self.clans[clan].size)
        return clan, tuple(next(place for place, group in enumerate(groups) if group[at]) for at in members)

    def is_goal(self, node: Node) -> bool:
        boat, headcount = node
        return self.river.goal.is_met(boat, lambda place: self._census(_company(headcount, place)))

    def moves(self, node: Node) -> Iterator[Step]:
        here, headcount = node
        choices, parties = self._parties(headcount, here)
        destinations = self.river.destinations(here)
        for filling in self.river.boat.fillings(parties, [n for _, n in headcount], self.meter):
            boarding = tuple([(*choices[party], n) for party, n in filling])
            if cost := self._fare(boarding):
                for there in destinations:
                    after = _landed(headcount, boarding, there)
                    if self._is_safe(_company(after, here), False) and self._is_safe(
                        _company(after, there), True
                    ):
                        yield (boarding, there), (there, after), cost

    def _parties(
        self, headcount: Headcount, here: int
    ) -> tuple[list[tuple[Arrangement, Members]], list[Party]]:
        choices = []
        parties: list[Party] = []
        for stock, (arrangement, _) in enumerate(headcount):
            clan, places = arrangement
            present = _present(places, here)
            sizes = range(1, min(len(present), self.ferry.capacity) + 1)
            for members in chain.from_iterable(combinations(present, size) for size in sizes):
                self.meter.tick(len(parties))
                weight = sum(
                    self.river.cast.kinds[self.clans[clan].firsts[0] + member].weight for member in members
                )
                choices.append((arrangement, members))
                parties.append(Party(stock, len(members), weight))
        return choices, parties

    def _judge_boat(self, boarding: Boarding) -> int | None:
        """The cost of a crossing, or None if the boat cannot take it. Any families of a clan will do."""
        unused = {clan: iter(self.clans[clan].firsts) for (clan, _), _, _ in boarding}
        load = []
        for (clan, _), members, n in boarding:
            if self.clans[clan].is_kind:
                load.append((next(unused[clan]), n))
            else:
                load += [
                    (first + member, 1)
                    for _, first in zip(range(n), unused[clan], strict=False)
                    for member in members
                ]
        passengers = tuple(sorted(load))
        return self.river.duration(passengers) if self.river.can_carry(passengers) else None

    def _judge_land(self, company: Company, boat: bool) -> bool:
        roles = self.river.cast.roles
        families = [(members, n) for clan, members, n in company if not self.clans[clan].is_kind]
        patterns = {tuple(roles[member].name for member in members) for members, _ in families}
        if sum(n for _, n in families) < self.river.cast.families:
            patterns.add(())
        return not self.river.broken_rule(self._census(company), patterns, boat=boat)

    def _census(self, company: Company) -> dict[str, int]:
        census = Counter[str]()
        for clan, members, n in company:
            for member in members:
                # A whole clan goes by its first family's names, which no rule or goal can mention.
                kind = self.river.cast.kinds[self.clans[clan].firsts[0] + member]
                for name in (kind.name, kind.role, TOTAL):
                    census[name] += n
        return census

    def bound(self, node: Node) -> int:
        (boat, headcount), place = node, self.river.gathering
        if place is None:
            return 0
        return self.ferry.least_cost(self.ferry.people - _people_at(headcount, place), boat != place)

    def ways(self, node: Node, move: tuple[Boarding, int]) -> int:
        left, ways = dict(node[1]), 1
        for arrangement, _, n in move[0]:
            if self.named or not self.clans[arrangement[0]].is_kind:
                ways *= comb(left[arrangement], n)
                left[arrangement] -= n
        return ways

    def realise(self, steps: Sequence[Step], random: Random | None = None) -> list[Step]:
        families = {arrangement: list(self.clans[arrangement[0]].firsts) for arrangement, _ in self.start[1]}
        here, realised = self.start[0], []
        for (boarding, there), after, cost in steps:
            load, landed = [], []
            for arrangement, members, n in boarding:
                clan = self.clans[arrangement[0]]
                if clan.is_kind:
                    load.append((clan.firsts[0], n))
                    continue
                for _ in range(n):
                    first = families[arrangement].pop(
                        random.randrange(len(families[arrangement])) if random else 0
                    )
                    load += [(first + member, 1) for member in members]
                    landed.append((_moved(arrangement, members, there), first))
            for arrangement, first in landed:
                insort(families.setdefault(arrangement, []), first)
            realised.append((self.river.crossing(here, there, tuple(sorted(load))), after, cost))
            here = there
        return realised

    def unfold(self, part: Space) -> Space:
        from rivercross.puzzles.spaces.unfolded import Unfolded

        return Unfolded(self, part)

    def survey(self, nodes: Collection[Node]) -> tuple[int, int | None]:
        place = self.river.gathering
        most = None if place is None else max(_people_at(headcount, place) for _, headcount in nodes)
        return sum(self._states_in(headcount) for _, headcount in nodes), most

    def _states_in(self, headcount: Headcount) -> int:
        states, left = 1, [len(clan.firsts) for clan in self.clans]
        for (clan, _), n in headcount:
            if not self.clans[clan].is_kind:
                states *= comb(left[clan], n)
                left[clan] -= n
        return states


def _clans(river: River) -> list[Clan]:
    cast = river.cast
    mentioned = {name for rule in river.rules for name in names_in(rule.condition)}
    mentioned |= {name for _, name, _ in river.goal.wanted} | (river.boat.rowers or set())
    alike: dict[object, list[int]] = {}
    for first in range(len(cast.singles), len(cast.kinds), len(cast.roles) or 1):
        members = slice(first, first + len(cast.roles))
        singled_out = any(kind.name in mentioned for kind in cast.kinds[members])
        alike.setdefault(
            first if singled_out else tuple(group[members] for group in river.start.groups), []
        ).append(first)
    kinds = [Clan((at,), 1, True) for at in range(len(cast.singles))]
    return kinds + [Clan(tuple(firsts), len(cast.roles), False) for firsts in alike.values()]


@lru_cache(4096)
def _moved(arrangement: Arrangement, members: Members, there: int) -> Arrangement:
    clan, places = arrangement
    return clan, tuple(there if member in members else place for member, place in enumerate(places))


@lru_cache(4096)
def _present(places: tuple[int, ...], place: int) -> Members:
    return tuple(member for member, at in enumerate(places) if at == place)


def _landed(headcount: Headcount, boarding: Boarding, there: int) -> Headcount:
    counts = dict(headcount)
    for arrangement, members, n in boarding:
        counts[arrangement] -= n
        moved = _moved(arrangement, members, there)
        counts[moved] = counts.get(moved, 0) + n
    return tuple(sorted([entry for entry in counts.items() if entry[1]]))


def _company(headcount: Headcount, place: int) -> Company:
    return tuple([(clan, _present(places, place), n) for (clan, places), n in headcount if place in places])


def _people_at(headcount: Headcount, place: int) -> int:
    return sum(places.count(place) * n for (_, places), n in headcount)
