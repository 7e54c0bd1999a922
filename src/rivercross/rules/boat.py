"""The boat: which loads it can carry."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from rivercross.rules.cast import Cast, Kind, Load
from rivercross.rules.puzzle import Refusal


class Party(NamedTuple):
    """Passengers who board as one, drawn from a stock that other parties may share."""

    stock: int
    size: int
    weight: int


class Boat(NamedTuple):
    """The boat's limits. None is no limit."""

    seats: int | None = None
    max_weight: int | None = None
    rowers: frozenset[str] | None = None  # kinds, roles and members
    crew: int = 1  # how many rowers must be aboard

    def can_row(self, kind: Kind) -> bool:
        """Whether those of this kind count towards the crew."""
        return self.rowers is None or kind.name in self.rowers or kind.role in self.rowers

    def refusal(self, cast: Cast, load: Load) -> Refusal | None:
        """Why the boat cannot carry this load, rules apart."""
        size = weight = crew = 0
        for at, n in load:
            kind = cast.kinds[at]
            size += n
            weight += n * kind.weight
            if self.can_row(kind):
                crew += n
        if size == 0:
            return Refusal("empty_boat")
        if self.seats is not None and size > self.seats:
            return Refusal("too_many", amount=size, limit=self.seats)
        if self.max_weight is not None and weight > self.max_weight:
            return Refusal("too_heavy", amount=weight, limit=self.max_weight)
        if crew < self.crew:
            return Refusal("no_crew", amount=crew, limit=self.crew)
        return None

    def loads(
        self, parties: Sequence[Party], stocks: Sequence[int], keep: Callable[[Load], bool] | None = None
    ) -> Iterator[Load]:
        """Each choice of parties that fits, in dictionary order: (a), (a, a), (a, b), (b), (b, b).

        Lazy, since there may be billions. One that `keep` rejects is left out, with all that begin like it.
        """
        ashore = list(stocks)
        free_seats = inf if self.seats is None else self.seats
        free_weight = inf if self.max_weight is None else self.max_weight
        aboard: dict[int, int] = {}  # how many of each party
        next_party = 0
        while True:
            if free_seats and next_party < len(parties):  # the next party boards, if it can
                stock, size, weight = parties[next_party]
                if not ashore[stock] or size > free_seats or weight > free_weight:
                    next_party += 1
                    continue
                aboard[next_party] = aboard.get(next_party, 0) + 1
                ashore[stock] -= 1
                free_seats -= size
                free_weight -= weight
                load = tuple(aboard.items())
                if keep is None or keep(load):
                    yield load
                else:
                    next_party = len(parties)
            elif aboard:  # the last to board steps off, to make room for those after it
                last_party, n = aboard.popitem()
                if n > 1:
                    aboard[last_party] = n - 1
                stock, size, weight = parties[last_party]
                ashore[stock] += 1
                free_seats += size
                free_weight += weight
                next_party = last_party + 1
            else:
                return
