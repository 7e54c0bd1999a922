"""The least that it can cost to gather everyone at one place, whatever the rules."""

from typing import NamedTuple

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

    def least_cost(self, away: int, boat_away: bool) -> int:
        """The bound, for so many people not yet there."""
        if not away:
            return 0
        round_trips = -(-max(0, away - boat_away * self.capacity) // self.gain)
        return (boat_away + 2 * round_trips) * self.fare

    def most_away(self, cost: int, boat_away: bool) -> int:
        """The most people for whom `least_cost` is within this cost, which is 0 or more."""
        crossings = cost // self.fare - boat_away
        return 0 if crossings < 0 else boat_away * self.capacity + crossings // 2 * self.gain
