"""The least that it can cost to gather everyone at one place, whatever the rules."""

from typing import Any, NamedTuple

from rivercross.puzzles.river import River


class Ferry(NamedTuple):
    people: int
    capacity: int  # the most that one crossing brings
    gain: int  # the most that a round trip nets, since the crew must row out again
    fare: int  # the cheapest crossing

    @classmethod
    def of(cls, river: River, capacity: int | None = None) -> "Ferry":
        people = sum(river.cast.everyone)
        capacity = min(limit for limit in (capacity, river.boat.seats, people) if limit is not None)
        fare = min(kind.time or 1 for kind in river.cast.kinds if kind.number)
        return cls(people, capacity, max(1, capacity - river.boat.crew), fare)

    def least_cost(self, away: Any, boat_away: Any) -> Any:
        """For so many people not yet there. Takes integers, or arrays of them."""
        first_trip = (away > 0) * boat_away
        rest = away - first_trip * self.capacity
        round_trips = (rest > 0) * -(-rest // self.gain)
        return (first_trip + 2 * round_trips) * self.fare
