"""A river up to symmetry: a state says only how many families are in each arrangement.

Families that the puzzle does not single out form one class, in which any may stand in for another. So do
individuals that nothing tells apart, each as a family of one. Each kind is a class too, but its members
have no names. This is sound for optimal solutions only: a longer one may pass through two states that
are alike.
"""

from __future__ import annotations

from bisect import insort
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from rivercross.rules.boat import Party
from rivercross.rules.conditions import TOTAL, broken_by_group, names_in
from rivercross.rules.puzzle import Step
from rivercross.rules.river import Crossing, Goal, River
from rivercross.solver.analysis import CrossingBound
from rivercross.solver.engine import Encoded
from rivercross.support.limits import Meter
from rivercross.support.reasons import Reason

if TYPE_CHECKING:
    from random import Random

Members = tuple[int, ...]  # positions within a family
Arrangement = tuple[int, tuple[int, ...]]  # a class, and the place of each member of a family in it
Headcount = tuple[tuple[Arrangement, int], ...]  # how many families are in each arrangement
Boarding = tuple[tuple[Arrangement, Members, int], ...]  # from so many such families, these members board
GroupCount = tuple[tuple[int, Members, int], ...]  # a group: of so many families of a class, these members


class SymmetryClass(NamedTuple):
    firsts: tuple[int, ...]  # where in the cast each family's members begin; a kind has one entry
    size: int  # members in each family
    is_kind: bool


class SymmetricRiver:
    """A state is a boat's place and a `Headcount`; a move is a `Boarding` and a destination."""

    def __init__(self, river: River, classes: list[SymmetryClass], meter: Meter) -> None:
        self.river, self.classes, self.meter = river, classes, meter
        self.goal = _merged_goal(river, classes)
        self._land_rules = [rule for rule in river.rules if rule.on_land]
        meter.allow_for(500 + 200 * len(self.classes) + 50 * len(river.cast.roles))
        self.bound = CrossingBound.of(river)
        self.start = river.start.boat, tuple(sorted(self._first_headcount().items()))
        memory = 100_000 // len(self.classes)
        self._duration = lru_cache(memory)(self._judge_boat)
        self._is_safe = lru_cache(memory)(self._judge_land)

    def _first_headcount(self) -> Counter[Arrangement]:
        headcount = Counter[Arrangement]()
        groups = self.river.start.groups
        inhabited = [(place, group) for place, group in enumerate(groups) if any(group)]
        for number, cls in self.meter.watch(enumerate(self.classes)):
            if cls.is_kind:
                headcount.update({(number, (place,)): group[cls.firsts[0]] for place, group in inhabited})
            else:
                headcount[self.arrangement(groups, number, cls.firsts[0])] = len(cls.firsts)
        return +headcount

    def arrangement(self, groups: Sequence[Sequence[int]], cls: int, first: int) -> Arrangement:
        members = range(first, first + self.classes[cls].size)
        return cls, tuple(next(place for place, group in enumerate(groups) if group[at]) for at in members)

    def is_goal(self, state: Encoded) -> bool:
        boat, headcount = state
        return self.goal.is_met(boat, lambda place: self._census(_group_at(headcount, place)))

    def moves(self, state: Encoded) -> Iterator[Step[Encoded, Encoded]]:
        here, headcount = state
        choices, parties = self._parties(headcount, here)
        destinations = self.river.destinations(here)
        for filling in self.meter.watch_moves(self.river.boat.loads(parties, [n for _, n in headcount])):
            boarding = tuple([(*choices[party], n) for party, n in filling])
            if cost := self._duration(boarding):
                for there in destinations:
                    after = _landed(headcount, boarding, there)
                    if self._is_safe(_group_at(after, here), False) and self._is_safe(
                        _group_at(after, there), True
                    ):
                        yield (boarding, there), (there, after), cost

    def _parties(
        self, headcount: Headcount, here: int
    ) -> tuple[list[tuple[Arrangement, Members]], list[Party]]:
        choices = []
        parties: list[Party] = []
        for stock, (arrangement, _) in enumerate(headcount):
            cls, places = arrangement
            present = _present(places, here)
            sizes = range(1, min(len(present), self.bound.capacity) + 1)
            for members in chain.from_iterable(combinations(present, size) for size in sizes):
                self.meter.tick(
                    len(parties),
                    Reason("max_states", "one state has more than {limit:move|moves} to try{advice}"),
                )
                weight = sum(
                    self.river.cast.kinds[self.classes[cls].firsts[0] + member].weight for member in members
                )
                choices.append((arrangement, members))
                parties.append(Party(stock, len(members), weight))
        return choices, parties

    def _judge_boat(self, boarding: Boarding) -> int | None:
        """The cost of a crossing, or None if the boat cannot take it. Any families of a class will do."""
        unused = {cls: iter(self.classes[cls].firsts) for (cls, _), _, _ in boarding}
        load = []
        for (cls, _), members, n in boarding:
            if self.classes[cls].is_kind:
                load.append((next(unused[cls]), n))
            else:
                load += [
                    (first + member, 1)
                    for _, first in zip(range(n), unused[cls], strict=False)
                    for member in members
                ]
        passengers = tuple(sorted(load))
        return None if self.river.load_refusal(passengers) else self.river.duration(passengers)

    def _judge_land(self, group: GroupCount, boat: bool) -> bool:
        roles, kinds = self.river.cast.roles, self.river.cast.kinds
        families = [(members, n) for cls, members, n in group if kinds[self.classes[cls].firsts[0]].family]
        patterns = {tuple(roles[member].name for member in members) for members, _ in families}
        if sum(n for _, n in families) < self.river.cast.families:
            patterns.add(())
        return not broken_by_group(self._land_rules, self._census(group), patterns, boat=boat)

    def _census(self, group: GroupCount) -> dict[str, int]:
        census = Counter[str]()
        for cls, members, n in group:
            for member in members:
                # A whole class goes by its first family's names, which no rule mentions.
                kind = self.river.cast.kinds[self.classes[cls].firsts[0] + member]
                for name in (kind.name, kind.role, TOTAL):
                    census[name] += n
        return census

    def heuristic(self, state: Encoded) -> int:
        (boat, headcount), place = state, self.river.gathering
        if place is None:
            return 0
        return self.bound.estimate(self.bound.people - _people_at(headcount, place), boat != place)

    def multiplicity(self, named: bool, state: Encoded, move: tuple[Boarding, int]) -> int:
        left, ways = dict(state[1]), 1
        for arrangement, _, n in move[0]:
            if named or not self.classes[arrangement[0]].is_kind:
                ways *= comb(left[arrangement], n)
                left[arrangement] -= n
        return ways

    def crossings(self, steps: Sequence[Step[Encoded, Encoded]], random: Random | None) -> Iterator[Crossing]:
        """Real crossings for a path from the start: by the first families that fit, or by random ones."""
        families = {
            arrangement: list(self.classes[arrangement[0]].firsts) for arrangement, _ in self.start[1]
        }
        here = self.start[0]
        for (boarding, there), _, _ in steps:
            load, landed = [], []
            for arrangement, members, n in boarding:
                cls = self.classes[arrangement[0]]
                if cls.is_kind:
                    load.append((cls.firsts[0], n))
                    continue
                for _ in range(n):
                    first = families[arrangement].pop(
                        random.randrange(len(families[arrangement])) if random else 0
                    )
                    load += [(first + member, 1) for member in members]
                    landed.append((_moved(arrangement, members, there), first))
            for arrangement, first in landed:
                insort(families.setdefault(arrangement, []), first)
            yield self.river.crossing(here, there, tuple(sorted(load)))
            here = there

    def most_arrived(self, states: Collection[Encoded]) -> int | None:
        place = self.river.gathering
        return None if place is None else max(_people_at(headcount, place) for _, headcount in states)

    def states_in(self, headcount: Headcount) -> int:
        """How many of the river's own states it stands for."""
        states, left = 1, [len(cls.firsts) for cls in self.classes]
        for (cls, _), n in headcount:
            if not self.classes[cls].is_kind:
                states *= comb(left[cls], n)
                left[cls] -= n
        return states


def symmetry_classes(river: River) -> list[SymmetryClass]:
    cast, boat = river.cast, river.boat
    in_rules = {name for rule in river.rules for name in names_in(rule.condition)}
    goals: dict[str, list[tuple[int, int]]] = {}
    for place, name, n in river.goal.wanted:
        goals.setdefault(name, []).append((place, n))
    alike: dict[object, list[int]] = {}
    for first, kind in enumerate(cast.singles):
        start = tuple(group[first] for group in river.start.groups)
        traits = kind.weight, kind.time, boat.can_row(kind), start, tuple(goals.get(kind.name, ()))
        alike.setdefault(first if kind.number != 1 or kind.name in in_rules else traits, []).append(first)
    classes = [SymmetryClass(tuple(firsts), 1, is_kind=len(firsts) == 1) for firsts in alike.values()]

    alike, mentioned = {}, {*in_rules, *goals, *(boat.rowers or ())}
    for first in range(len(cast.singles), len(cast.kinds), len(cast.roles) or 1):
        members = slice(first, first + len(cast.roles))
        singled_out = any(kind.name in mentioned for kind in cast.kinds[members])
        start_of_family = tuple(group[members] for group in river.start.groups)
        alike.setdefault(first if singled_out else start_of_family, []).append(first)
    return classes + [
        SymmetryClass(tuple(firsts), len(cast.roles), is_kind=False) for firsts in alike.values()
    ]


def _merged_goal(river: River, classes: Sequence[SymmetryClass]) -> Goal:
    """A class goes by its first member's name, so that name must stand for all of them in the goal too."""
    firsts = {river.cast.kinds[at].name: cls.firsts for cls in classes for at in cls.firsts}
    wanted = (
        (place, river.cast.kinds[firsts[name][0]].name, n * len(firsts[name]))
        if name in firsts
        else (place, name, n)
        for place, name, n in river.goal.wanted
    )
    return river.goal._replace(wanted=tuple(set(wanted)))


@lru_cache(4096)
def _moved(arrangement: Arrangement, members: Members, there: int) -> Arrangement:
    cls, places = arrangement
    return cls, tuple(there if member in members else place for member, place in enumerate(places))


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


def _group_at(headcount: Headcount, place: int) -> GroupCount:
    return tuple([(cls, _present(places, place), n) for (cls, places), n in headcount if place in places])


def _people_at(headcount: Headcount, place: int) -> int:
    return sum(places.count(place) * n for (_, places), n in headcount)
