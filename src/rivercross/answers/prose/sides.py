"""Which place an answer means by "left", "east", "across" or "back"."""

from collections.abc import Callable, Iterable

from rivercross.answers import vocabulary_rivers as words
from rivercross.answers.prose.river_grammar import Bank
from rivercross.answers.prose.trips import Trip, Way
from rivercross.rules.river import River

_FEW_TRIPS = 4


class Sides:
    def __init__(self, river: River, trips: list[Trip]) -> None:
        self._count, self._first = len(river.places), river.start.boat
        last = river.gathering if river.gathering not in (None, self._first) else None
        self._places = {
            "first": self._first,
            "last": (0 if self._first else self._count - 1) if last is None else last,
        }
        self._places |= {place: at for at, place in enumerate(river.places)}
        self._says_back = any(trip.way is Way.BACK for trip in trips)
        self._named = {side for trip in trips for side in (trip.origin, trip.destination) if side}
        # Some say "across" of every trip, and it then tells nothing.
        self._has_ways = self._says_back or bool(self._named) or len(trips) <= _FEW_TRIPS
        for pair in words.OPPOSITES if self._count == 2 else ():
            self._take_bearings(pair, trips)

    def _take_bearings(self, pair: tuple[str, str], trips: list[Trip]) -> None:
        """The first trip to name one shows which bank is east; the first two, that left is called right."""
        facing = dict(zip(pair, reversed(pair), strict=True))
        ends = [facing.get(trip.origin or "") or trip.destination for trip in trips]
        first = next((at for at, end in enumerate(ends) if end in pair), None)
        if first is None:
            return
        settled = pair == words.OPPOSITES[0] or not self._places.keys().isdisjoint(pair)
        if not settled or ends[1:2] == [facing.get(ends[0] or "", "")]:
            place = self._first if trips[first].way is Way.BACK else 1 - self._first
            self._places |= {side: place if side == ends[first] else 1 - place for side in pair}
        elif pair[0] not in self._places:
            self._places |= {side: at for at, side in enumerate(pair)}

    def orient(self, banks: list[Bank], fits: Callable[[Bank, int], bool]) -> None:
        """If no trip says which bank is which, the banks after the first trip do."""
        for pair in words.OPPOSITES if self._count == 2 else ():
            if self._named.isdisjoint(pair) and (stated := [bank for bank in banks if bank.side in pair]):
                usual = all(fits(bank, pair.index(bank.side)) for bank in stated)
                self._places |= {side: at if usual else 1 - at for at, side in enumerate(pair)}

    def places(self, side: str) -> Iterable[int]:
        return [self._places[side]] if side in self._places else range(self._count)

    def heading(self, trip: Trip) -> int | None:
        """Where the words say that a trip goes, if they do."""
        if trip.destination in self._places:
            return self._places[trip.destination]
        if self._count > 2:
            return None
        if trip.origin in self._places:
            return 1 - self._places[trip.origin]
        if not self._has_ways or trip.way in (None, Way.ACROSS, Way.TURNED):
            return None
        return self._first if trip.way is Way.BACK else 1 - self._first

    def origin(self, trip: Trip, destination: int, boat: int) -> int:
        return 1 - destination if self._count == 2 else self._places.get(trip.origin or "", boat)

    def may_be_turned(self, trip: Trip, boat: int) -> bool:
        """Whether only a word such as "across" or "back" says that it goes against the boat's way."""
        if trip.origin or trip.destination or trip.drawn or self._count > 2 or not self._has_ways:
            return False
        if boat == self._first:
            return trip.way is Way.BACK
        return trip.way is Way.OVER or (trip.way is Way.ACROSS and self._says_back)
