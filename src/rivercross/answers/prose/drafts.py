"""Who is aboard on a trip that is told in words, and where it goes, given where everyone is."""

from collections import Counter
from typing import NamedTuple

from rivercross.answers.boarding import Boarding, in_order, sole_rower
from rivercross.answers.clauses import Link
from rivercross.answers.passengers import BY_NUMBER, HE, IMPLIED, IT, THEY, Party, Pick
from rivercross.answers.prose.sides import Sides
from rivercross.answers.prose.statements import Plan, Step
from rivercross.answers.prose.trips import Stage, Trip
from rivercross.answers.replay import Replay
from rivercross.rules.river import Crossing, River


class Draft(NamedTuple):
    """A trip, as it would be made from the present state."""

    trip: Trip
    load: Counter[str] | None  # None if the words do not settle it
    heading: int | None  # where the words say that it goes
    tentative: bool  # it may only be announced or recalled
    aside: bool = False  # it is told in the explanation of another trip, and may be told again

    def within(self, other: "Draft") -> bool:
        return self.load is None or other.load is None or self.load <= other.load

    def nests(self, other: "Draft") -> bool:
        return self.within(other) or other.within(self)


class Drafter:
    """Follows one plan."""

    def __init__(self, river: River, replay: Replay, plan: Plan) -> None:
        self.river, self.replay, self.rower = river, replay, sole_rower(river)
        trips: list[Trip] = [statement.meaning for statement in plan.moves]
        sailed = [trip for trip in trips if trip.stage is Stage.SAILED]
        loads = sailed if river.timed and sailed else trips  # whose numbers are not durations
        self.boarding = Boarding(river, replay, (trip.parties for trip in loads))
        self.sides = Sides(river, sailed)
        self.is_only_trip = len(trips) == 1
        self._offers: dict[frozenset[tuple[Party, ...]], int] = {}  # after how many moves each came up
        self._subject: tuple[Party, ...] = ()  # of the last trip

    def with_subject(self, trip: Trip, link: Link) -> Trip:
        """A pronoun means whoever made the last trip. So does a missing subject, if that was one person."""
        if self.rower:
            return trip._replace(doers=tuple(each for each in trip.doers if each not in _PRONOUNS))
        subject = self._subject if _is_one(self._subject) else ()
        if trip.doers == (IMPLIED,):
            trip = trip._replace(doers=subject if link < Link.LINE else ())
        elif HE in trip.doers:
            others = (party for party in trip.doers if party != HE)
            meant = subject or (self._subject if trip.parties == (HE,) else (IT,))
            trip = trip._replace(doers=(*meant, *others))
        if trip.stage is not Stage.NAMED:
            self._subject = trip.doers or (self._subject if trip.stage is Stage.WANTED else trip.cargo)
        return trip

    def chosen(self, trip: Trip, step: Step) -> Trip:
        """Of "the wolf or the cabbage": the one that its step names, or that an earlier choice has left."""
        settled = [each.meaning.cargo for each in step if each.moves and not each.otherwise]
        played = len(self.replay.quotes)
        first_offer = self._offers.setdefault(frozenset((trip.cargo, trip.otherwise)), played)
        is_gone = played > first_offer + 1 and not self._is_at_boat(trip.cargo[0])
        return trip.other_choice if is_gone or trip.otherwise in settled else trip

    def draft(self, trip: Trip, tentative: bool, *, beside_another: bool = False) -> Draft:
        """Beside another trip, "they" and "it" are left out, as they may be that one's passengers."""
        parties = [party for party in trip.parties if not (beside_another and party in (THEY, IT))]
        load = self._load([*parties, *filter(self._is_at_boat, trip.company)])
        return Draft(trip, load if beside_another else load or None, self.sides.heading(trip), tentative)

    def _load(self, parties: list[Party]) -> Counter[str] | None:
        parties = [Party(self.rower), *parties] if self.rower else parties
        once = dict.fromkeys(filter(self._is_individual, parties))
        load = self.boarding.load([*once, *(party for party in parties if party not in once)])
        # "The monks cross" does not mean more of them than fit.
        loose = any(party.number is None or party.pick is Pick.RECENT for party in parties)
        return None if loose and self.is_too_many(load) else load

    def _is_individual(self, party: Party) -> bool:
        kind = self.river.cast.by_name.get(party.name)
        return kind is not None and kind.number == party.number == 1

    def _is_at_boat(self, party: Party) -> bool:
        at, state = self.river.cast.position.get(party.name), self.replay.state
        return at is not None and state.groups[state.boat][at] > 0

    def is_too_many(self, load: Counter[str] | None, margin: int = 0) -> bool:
        """To be what the writer means, which it is if the answer says nothing else."""
        seats = self.river.boat.seats
        return bool(load and seats and load.total() > seats + margin and not self.is_only_trip)

    @property
    def across(self) -> int | None:
        """Where the boat goes next, if there is no choice."""
        routes = self.river.destinations(self.replay.state.boat)
        return routes[0] if len(routes) == 1 else None

    @property
    def is_inbound(self) -> bool:
        return bool(self.replay.state.boat != self.river.start.boat)

    def crossing(self, draft: Draft) -> Crossing | None:
        """None if the words leave open who goes, or where."""
        there = self.across if draft.heading is None else draft.heading
        if not draft.load or there is None:
            return None
        places, origin = self.river.places, self.sides.origin(draft.trip, there, self.replay.state.boat)
        return Crossing(places[origin], places[there], in_order(self.river, draft.load))

    def finishes(self, draft: Draft) -> bool:
        crossing = self.crossing(draft) if draft.trip.stage >= Stage.TAKEN else None
        return crossing is not None and self.replay.would_solve(crossing)


_PRONOUNS = (HE, IMPLIED, Party(pick=Pick.RECENT))


def _is_one(parties: tuple[Party, ...]) -> bool:
    return len(parties) == 1 and (parties[0].number == 1 or parties[0].pick in BY_NUMBER)
