"""The rules of river puzzles: who may cross, and why not."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from rivercross.rules.boat import Boat, Party
from rivercross.rules.cast import Cast, Group, Kind, Load, sparse
from rivercross.rules.conditions import Rule, broken_by_group
from rivercross.rules.puzzle import LoadedPuzzle, Refusal

_CACHED_NAMES = 100_000  # the size of each cache, in the kinds that its entries mention
_Question = ParamSpec("_Question")
_Answer = TypeVar("_Answer")


def _remembered(
    method: Callable[Concatenate[River, _Question], _Answer],
) -> cached_property[Callable[_Question, _Answer]]:
    """Give a method a cache for each river: a search meets the same loads and groups again and again."""

    def with_cache(river: River) -> Callable[_Question, _Answer]:
        size = _CACHED_NAMES // (len(river.cast.kinds) + len(river.places))
        return cast("Callable[_Question, _Answer]", lru_cache(size)(partial(method, river)))

    return cached_property(with_cache)


@dataclass(slots=True, unsafe_hash=True)  # never changed, but twice as quick to make as a frozen class
class RiverState:
    """Who is where."""

    groups: tuple[Group, ...]  # who is at each place
    boat: int  # the place where the boat lies
    places: tuple[str, ...] = field(compare=False, repr=False)
    cast: Cast = field(compare=False, repr=False)

    def to_dict(self) -> dict[str, object]:
        """The state as JSON shows it."""
        groups = [dict(self.cast.named(sparse(group))) for group in self.groups]
        return {"places": dict(zip(self.places, groups, strict=True)), "boat": self.places[self.boat]}


class Crossing(NamedTuple):
    """A move."""

    origin: str
    destination: str
    load: tuple[tuple[str, int], ...]  # names, each with how many

    def to_dict(self) -> dict[str, object]:
        """The move as JSON shows it."""
        return {"from": self.origin, "to": self.destination, "load": dict(self.load)}


class Goal(NamedTuple):
    """Who must be where at the end. What it leaves out is free."""

    wanted: tuple[tuple[int, str, int], ...]  # at a place, of a kind, role or member, exactly so many
    boat: int | None = None

    def is_met(self, boat: int, census_at: Callable[[int], Mapping[str, int]]) -> bool:
        """Whether it is met with the boat at this place, given how to count those at any place."""
        if self.boat not in (None, boat):
            return False
        places = {place for place, _, _ in self.wanted}
        censuses = {place: census_at(place) for place in places}
        return all(censuses[place].get(name, 0) == n for place, name, n in self.wanted)


@dataclass(frozen=True, repr=False, kw_only=True)
class River(LoadedPuzzle[RiverState, Crossing]):
    """A cast, a boat, and rules about who may be with whom. Places are numbered from 0."""

    places: tuple[str, ...]
    routes: frozenset[frozenset[int]] | None  # None joins every pair of places
    cast: Cast
    boat: Boat
    start: RiverState
    goal: Goal
    rules: tuple[Rule, ...]
    scene: str = "river"

    def is_goal(self, state: RiverState) -> bool:
        """Whether everyone whom the goal names is in place."""
        return self.goal.is_met(state.boat, lambda place: self.cast.census(sparse(state.groups[place])))

    def candidates(self, state: RiverState) -> Iterator[Crossing]:
        """Each load that fits in the boat, in dictionary order, to each place that the boat can reach."""
        for load in self.loads(state.groups[state.boat]):
            for there in self.destinations(state.boat):
                yield self.crossing(state.boat, there, load)

    def attempt(self, state: RiverState, move: Crossing) -> tuple[RiverState, int] | Refusal:
        """The state after a crossing and its cost, or why it cannot be made."""
        try:
            here, there, load, _ = self._look_up(move)
        except KeyError as unknown:
            return Refusal("not_in_puzzle", name=unknown.args[0])
        if here != state.boat:
            return Refusal("boat_elsewhere", place=state.boat, stated=here)
        if there not in self.destinations(here):
            return Refusal("no_route", origin=here, destination=there)
        for kind, wanted in load:
            present = state.groups[here][kind]
            if wanted > present:
                return Refusal("not_there", kind=kind, place=here, wanted=wanted, present=present)
        if refusal := self.load_refusal(load):
            return refusal
        after, cost = self.outcome(state, move)
        if refusal := self._land_refusal(after, (here, there)):
            return refusal
        return after, cost

    def outcome(self, state: RiverState, move: Crossing) -> tuple[RiverState, int]:
        """The state after a crossing and its cost, with nothing checked."""
        here, there, load, cost = self._look_up(move)
        staying = list(state.groups[here])
        arrived = list(state.groups[there])
        for kind, n in load:
            staying[kind] -= n
            arrived[kind] += n
        groups = list(state.groups)
        groups[here] = tuple(staying)
        groups[there] = tuple(arrived)
        return self.state(tuple(groups), there), cost

    def start_refusal(self) -> Refusal | None:
        """The rule that is broken before anyone moves, if any."""
        return self._land_refusal(self.start, range(len(self.places)))

    @_remembered
    def load_refusal(self, load: Load) -> Refusal | None:
        """Why this load cannot cross, wherever it is."""
        if refusal := self.boat.refusal(self.cast, load):
            return refusal
        rules = [rule for rule in self.rules if rule.in_boat]
        if rule := self._first_broken(rules, load, boat=True):
            return Refusal("rule_broken", rule=rule, place=None, group=load, boat=True)
        return None

    def _land_refusal(self, state: RiverState, places: Iterable[int]) -> Refusal | None:
        """The rule that is broken at one of these places, if any."""
        for place in places:
            group = state.groups[place]
            boat = place == state.boat
            if rule := self.rule_broken_on_land(place, group, boat):
                facts = {"rule": rule, "place": place, "group": sparse(group), "boat": boat}
                return Refusal("rule_broken", unsafe_state=True, **facts)
        return None

    @_remembered
    def rule_broken_on_land(self, place: int, group: Group, boat: bool) -> Rule | None:
        """The first rule that a group breaks at a place, with the boat there or not."""
        rules = [rule for rule in self.rules if rule.holds_at(place)]
        return self._first_broken(rules, sparse(group), boat=boat)

    def _first_broken(self, rules: list[Rule], group: Load, *, boat: bool) -> Rule | None:
        if not rules:
            return None
        return broken_by_group(rules, self.cast.census(group), self.cast.roles_by_family(group), boat=boat)

    def duration(self, load: Load) -> int:
        """A crossing takes as long as its slowest passenger; or 1, if nobody has a time."""
        if not self.timed:
            return 1
        return max((self.cast.kinds[kind].time or 0 for kind, _ in load), default=0)

    # Between names and positions

    def state(self, groups: tuple[Group, ...], boat: int) -> RiverState:
        """The state with these groups, and the boat at this place."""
        return RiverState(groups, boat, self.places, self.cast)

    def crossing(self, here: int, there: int, load: Load) -> Crossing:
        """The move that takes this load from one place to another."""
        return Crossing(self.places[here], self.places[there], self.cast.named(load))

    def load_of(self, move: Crossing) -> Load:
        """Who is aboard, by position in the cast."""
        _, _, load, _ = self._look_up(move)
        return load

    @_remembered
    def _look_up(self, move: Crossing) -> tuple[int, int, Load, int]:
        """The origin, destination, load and duration. An unknown name raises `KeyError`."""
        here = self._position[move.origin]
        there = self._position[move.destination]
        load = self.cast.load_of(move.load)
        return here, there, load, self.duration(load)

    # What follows from the puzzle alone

    def loads(self, group: Group, keep: Callable[[Load], bool] | None = None) -> Iterator[Load]:
        """Each load out of this group that is not too many or too heavy, legal or not."""
        return self.boat.loads(self._parties, group, keep)

    @_remembered
    def destinations(self, place: int) -> list[int]:
        """The places that the boat can reach from a place."""
        others = [there for there in range(len(self.places)) if there != place]
        if self.routes is None:
            return others
        return [there for there in others if frozenset((place, there)) in self.routes]

    @cached_property
    def timed(self) -> bool:
        """Whether a crossing costs its time."""
        return any(kind.time is not None for kind in self.cast.kinds)

    @property
    def is_two_by_two(self) -> bool:
        """Two kinds and two banks, so that a state is two counts and the boat."""
        return len(self.places) == len(self.cast.kinds) == 2

    @cached_property
    def gathering(self) -> int | None:
        """The place where the goal wants everyone, if there is one."""
        wanted = set(self.goal.wanted)

        def wants_all(kind: Kind, place: int) -> bool:
            by_name = (place, kind.name, kind.number) in wanted
            by_role = (place, kind.role, self.cast.families) in wanted
            return by_name or by_role

        for place in {place for place, _, _ in wanted}:
            if all(wants_all(kind, place) for kind in self.cast.kinds if kind.number):
                return place
        return None

    @cached_property
    def _position(self) -> dict[str, int]:
        return {place: at for at, place in enumerate(self.places)}

    @cached_property
    def _parties(self) -> list[Party]:
        return [Party(at, 1, kind.weight) for at, kind in enumerate(self.cast.kinds)]
