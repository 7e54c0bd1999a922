"""River puzzles: who may cross, and why not."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from rivercross.limits import Meter
from rivercross.puzzles.boat import Boat, Party, Promising
from rivercross.puzzles.cast import Cast, Group, Load, sparse
from rivercross.puzzles.condition_words import statement
from rivercross.puzzles.conditions import BOAT, OWN, Term, names_in
from rivercross.puzzles.loaded import Loaded
from rivercross.puzzles.protocol import Model, Space
from rivercross.words import nouns, reasons
from rivercross.words.phrase import Label, Message, Text, quoted


class RiverState(NamedTuple):
    groups: tuple[Group, ...]  # who is at each place
    boat: int  # where the boat lies


class Crossing(NamedTuple):
    origin: str
    destination: str
    load: tuple[tuple[str, int], ...]  # names, each with how many

    def to_dict(self) -> dict[str, object]:
        return {"from": self.origin, "to": self.destination, "load": dict(self.load)}


@dataclass(frozen=True)
class Rule:
    never: str
    condition: Term = field(compare=False)
    because: Label | None = None
    on_land: bool = True
    in_boat: bool = True

    @cached_property
    def per_family(self) -> bool:
        return any(name.startswith(OWN) for name in names_in(self.condition))


class Goal(NamedTuple):
    wanted: tuple[tuple[int, str, int], ...]  # at a place, of a kind, role or member, exactly so many
    boat: int | None = None

    def is_met(self, boat: int, census_at: Callable[[int], Mapping[str, int]]) -> bool:
        if self.boat not in (None, boat):
            return False
        censuses = {place: census_at(place) for place in {place for place, _, _ in self.wanted}}
        return all(censuses[place].get(name, 0) == n for place, name, n in self.wanted)


@dataclass(frozen=True, repr=False, kw_only=True)
class River(Loaded[RiverState, Crossing]):
    places: tuple[str, ...]
    routes: frozenset[frozenset[int]] | None  # None joins every pair of places
    cast: Cast
    boat: Boat
    start: RiverState
    goal: Goal
    rules: tuple[Rule, ...]
    scene: str = "river"

    # The rules of the game

    def is_goal(self, state: RiverState) -> bool:
        return self.goal.is_met(state.boat, lambda place: self.cast.census(sparse(state.groups[place])))

    def moves(
        self, state: RiverState, meter: Meter | None = None
    ) -> Iterator[tuple[Crossing, RiverState, int]]:
        """Each legal crossing, by load in dictionary order and then by destination."""
        here = state.groups[state.boat]
        for load in self.loads(here, meter or Meter()):
            if not self.can_carry(load) or self._breaks(staying := _changed(here, load, -1), False):
                continue
            for there in self.destinations(state.boat):
                if not self._breaks(arrived := _changed(state.groups[there], load, +1), True):
                    yield (
                        self.crossing(state.boat, there, load),
                        _landed(state, staying, there, arrived),
                        self.duration(load),
                    )

    def loads(self, group: Group, meter: Meter, promising: Promising | None = None) -> Iterator[Load]:
        """Each load out of this group that is not too many or too heavy, legal or not."""
        return self.boat.fillings(self._parties, group, meter, promising)

    def crossing(self, here: int, there: int, load: Load) -> Crossing:
        return Crossing(self.places[here], self.places[there], self.cast.named(load))

    def destinations(self, place: int) -> list[int]:
        others = (there for there in range(len(self.places)) if there != place)
        return [there for there in others if self.routes is None or frozenset((place, there)) in self.routes]

    def duration(self, load: Load) -> int:
        return max(self.cast.kinds[at].time or 0 for at, _ in load) if self.timed else 1

    def broken_rule(
        self,
        census: Mapping[str, int],
        families: Collection[Iterable[str]],
        *,
        boat: bool,
        afloat: bool = False,
    ) -> Rule | None:
        """The first rule that a group breaks. `families` has the roles that each family has in the group."""
        if not any(census.values()):
            return None
        census = {**census, BOAT: int(boat)}
        for rule in self.rules:
            if rule.in_boat if afloat else rule.on_land:
                for roles in families if rule.per_family else [()]:
                    if rule.condition.value(census | {OWN + role: 1 for role in roles}):
                        return rule
        return None

    def rule_broken_by(self, group: Load, *, boat: bool, afloat: bool = False) -> Rule | None:
        present: dict[int, tuple[str, ...]] = {}
        for at, _ in group:
            if (kind := self.cast.kinds[at]).family:
                present[kind.family] = (*present.get(kind.family, ()), kind.role)
        families = {*present.values(), *[()] * (len(present) < self.cast.families)}
        return self.broken_rule(self.cast.census(group), families, boat=boat, afloat=afloat)

    @cached_property
    def can_carry(self) -> Callable[[Load], bool]:
        """Whether a load is legal in itself, wherever it crosses."""
        return lru_cache(self._memory)(
            lambda load: (
                not (self.boat.refusal(self.cast, load) or self.rule_broken_by(load, boat=True, afloat=True))
            )
        )

    @cached_property
    def _breaks(self) -> Callable[[Group, bool], Rule | None]:
        return lru_cache(self._memory)(lambda group, boat: self.rule_broken_by(sparse(group), boat=boat))

    @cached_property
    def _memory(self) -> int:
        return 100_000 // len(self.cast.kinds)

    @cached_property
    def _parties(self) -> list[Party]:
        return [Party(at, 1, kind.weight) for at, kind in enumerate(self.cast.kinds)]

    @cached_property
    def timed(self) -> bool:
        return any(kind.time is not None for kind in self.cast.kinds)

    # Somebody's own moves

    def refusal(self, state: RiverState, move: Crossing) -> Message | None:
        if stray := self._stray_name(move):
            return reasons.NOT_IN_CAST(name=stray, shown=quoted(stray))
        origin, there = self.places.index(move.origin), self.places.index(move.destination)
        if origin != state.boat:
            return reasons.BOAT_ELSEWHERE(
                place=self.places[state.boat], there=self.at(state.boat), stated=self.at(origin)
            )
        if there not in self.destinations(origin):
            return reasons.NO_ROUTE(origin=self.place_label(origin), destination=self.place_label(there))
        load = self.load_of(move)
        for at, n in load:
            kind, present = self.cast.kinds[at], state.groups[origin][at]
            if n > present:
                fault = reasons.NOT_THERE if present else reasons.NONE_THERE
                who = {"wanted": kind.counted(n), "present": kind.counted(present), "name": kind.name}
                return fault(place=move.origin, at=self.at(origin), **who)
        after = self.after(state, move)
        return (
            self.boat.refusal(self.cast, load)
            or self._breach(self.rule_broken_by(load, boat=True, afloat=True), None, load)
            or self._breach_on_land(after, (origin, there))
        )

    def after(self, state: RiverState, move: Crossing) -> RiverState:
        load, there = self.load_of(move), self.places.index(move.destination)
        return _landed(
            state,
            _changed(state.groups[state.boat], load, -1),
            there,
            _changed(state.groups[there], load, +1),
        )

    def cost(self, move: Crossing) -> int:
        return self.duration(self.load_of(move))

    def load_of(self, move: Crossing) -> Load:
        counts: dict[int, int] = {}
        for name, n in move.load:
            at = self.cast.position[name]
            counts[at] = counts.get(at, 0) + n
        return tuple(sorted(item for item in counts.items() if item[1]))

    def _outline(self) -> str:
        seats = "" if self.boat.seats is None else f"seats={self.boat.seats}; "
        return seats + self.cast.describe(sparse(self.cast.everyone)).say("en")

    def start_refusal(self) -> Message | None:
        return self._breach_on_land(self.start, range(len(self.places)))

    def _stray_name(self, move: Crossing) -> str | None:
        strays = [place for place in move[:2] if place not in self.places]
        strays += [name for name, _ in move.load if name not in self.cast.position]
        return str(strays[0]) if strays else None

    def _breach_on_land(self, state: RiverState, places: Iterable[int]) -> Message | None:
        for place in places:
            if rule := self._breaks(state.groups[place], place == state.boat):
                return self._breach(rule, place, sparse(state.groups[place]))
        return None

    def _breach(self, rule: Rule | None, place: int | None, group: Load) -> Message | None:
        if rule is None:
            return None
        return reasons.BREACH(
            rule=rule.never,
            place=BOAT if place is None else self.places[place],
            who=dict(self.cast.named(group)),
            group=self.cast.describe(group),
            at=nouns.IN_BOAT if place is None else self.at(place),
            because=rule.because or reasons.NEVER(condition=statement(rule.condition, self.cast)),
        )

    def place_label(self, place: int) -> Text:
        return nouns.PLACES.get(self.places[place]) or nouns.label_for(self.places[place])

    def at(self, place: int) -> Text:
        """ "on the left bank"."""
        return (nouns.ON_LAND if self.places[place] in nouns.PLACES else nouns.AT_PLACE)(
            place=self.place_label(place)
        )

    # For the searches

    @cached_property
    def gathering(self) -> int | None:
        """The place where the goal wants everyone, if there is one."""
        wanted = set(self.goal.wanted)
        for place in {place for place, _, _ in wanted}:
            if all(
                not kind.number
                or (place, kind.name, kind.number) in wanted
                or (place, kind.role, self.cast.families) in wanted
                for kind in self.cast.kinds
            ):
                return place
        return None

    def gathered(self, boat: int) -> RiverState:
        """Everyone at the gathering place, with the boat at this one."""
        nobody = (0,) * len(self.cast.kinds)
        groups = (self.cast.everyone if at == self.gathering else nobody for at in range(len(self.places)))
        return RiverState(tuple(groups), boat)

    @property
    def is_two_by_two(self) -> bool:
        """Two kinds and two banks, so that a state is two counts and the boat."""
        return len(self.places) == len(self.cast.kinds) == 2

    def space(self, meter: Meter, *, named: bool = False) -> Space:
        from rivercross.puzzles.spaces.plain import NamedSpace, RiverSpace

        return NamedSpace(self, meter) if named else RiverSpace(self, meter)

    def quick_space(self, meter: Meter, *, named: bool = False) -> Space:
        from rivercross.puzzles.spaces.choice import quickest

        return quickest(self, meter, named=named)

    def obstacle(self) -> Message | None:
        breach = self.start_refusal()
        return breach and reasons.UNSAFE_START(breach=breach, **breach.facts)

    def least_length(self) -> int:
        if self.gathering is None or not self.boat.seats:
            return 0
        return (sum(self.cast.everyone) - sum(self.start.groups[self.gathering])) // self.boat.seats

    def repairs(self) -> Iterator[tuple[int, Model]]:
        if self.boat.seats is not None:
            for seats in range(self.boat.seats + 1, min(self.boat.seats + 8, sum(self.cast.everyone)) + 1):
                yield seats, replace(self, boat=self.boat._replace(seats=seats))

    def furthest(self, most_across: int) -> Message | None:
        if self.gathering is None:
            return None
        fault = reasons.FURTHEST if most_across else reasons.NOBODY_ARRIVES
        return fault(most=most_across, everyone=sum(self.cast.everyone), at=self.at(self.gathering))


def _changed(group: Group, load: Load, sign: int) -> Group:
    counts = list(group)
    for at, n in load:
        counts[at] += sign * n
    return tuple(counts)


def _landed(state: RiverState, staying: Group, there: int, arrived: Group) -> RiverState:
    groups = list(state.groups)
    groups[state.boat], groups[there] = staying, arrived
    return RiverState(tuple(groups), there)
