"""Everyone must cross, and only the seats limit who goes together: the bridge and torch, at any size.

Some optimal plan has this shape (Rote, 2002, for two seats; Backhouse and Truong, 2015, for any number).
The slowest cross first, in full groups. Only the fastest ever return, one at a time; on the way over they are
escorts. A trip with no escort needs someone already across to bring the torch back, so it leaves a debt of
one, and a trip with k escorts repays k - 1.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

from rivercross.rules.river import Crossing, RiverState
from rivercross.solver.analysis import RiverAnalysis
from rivercross.solver.engine import Engine, Plan
from rivercross.solver.search import Exhausted
from rivercross.support.limits import Meter

_CELLS_PER_ENTRY = 8  # of the table, in the room of one stored state
_LITTLE_WORK = 2e6  # steps to fill the table: a quarter of a second
_MOST_WORK = 1e8  # ten seconds
_SEARCHABLE = 10  # with fewer states than 10 to this power, a search is quicker than a large table


class Trip(NamedTuple):
    """A crossing towards the goal. Walkers are numbered from the fastest, 0."""

    escorts: int  # so many of the fastest, who will return
    staying: range


def offer(analysis: RiverAnalysis, meter: Meter) -> "WalkersEngine | None":
    """An engine, if everyone goes from one bank to the other, and nothing but the seats limits the boat."""
    river = analysis.puzzle
    here = river.start.boat
    if len(river.places) > 2 or river.start.groups[here] != river.cast.everyone:
        return None
    goal = analysis.sole_goal()
    if goal is None or goal.boat != river.gathering or river.destinations(here) != [goal.boat]:
        return None
    boat = river.boat
    only_seats = boat.max_weight is None and boat.crew == 1 and all(map(boat.can_row, river.cast.kinds))
    if river.rules or not only_seats or boat.seats in (0, 1):
        return None
    people = analysis.bound.people
    seats = analysis.bound.capacity
    if seats > 2 and analysis.bound.slowest_first:
        table_work = people * (people // 2 + 10 * seats)
        most_work = _MOST_WORK if analysis.magnitude > _SEARCHABLE else _LITTLE_WORK
        if table_work > most_work:
            return None
    return WalkersEngine(analysis, meter)


class WalkersEngine(Engine[RiverState, Crossing]):
    """Finds one optimal solution."""

    analysis: RiverAnalysis

    def cheapest(self) -> Plan[RiverState, Crossing] | Exhausted[RiverState]:
        river = self.analysis.puzzle
        meter = self.meter
        meter.store(self.analysis.bound.people)
        times: list[int] = []  # of each walker
        kinds: list[int] = []
        for time, kind in sorted((river.duration(((at, 1),)), at) for at in range(len(river.cast.kinds))):
            times += [time] * river.cast.everyone[kind]
            kinds += [kind] * river.cast.everyone[kind]
        groups = list(meter.watch(_groups(self._best_trips(times))))
        cost = sum(times[group[-1]] for group in groups)
        if cost > self.max_cost:
            return Exhausted((), cut_short=True, best=cost)

        @cache
        def crossing(here: int, aboard: tuple[int, ...]) -> Crossing:
            return river.crossing(here, 1 - here, tuple(sorted(Counter(aboard).items())))

        moves = []
        here = river.start.boat
        for group in meter.watch(groups):
            moves.append(crossing(here, tuple([kinds[walker] for walker in group])))
            here = 1 - here
        return Plan(tuple(moves), cost)

    def _best_trips(self, times: Sequence[int]) -> Iterable[Trip]:
        seats = self.analysis.bound.capacity
        if seats > 2 and times[0] < times[-1]:
            return _Timetable(times, seats, self.meter).best_trips()
        return _trips_in_turn(times, seats)


def _trips_in_turn(times: Sequence[int], seats: int) -> Iterator[Trip]:
    """For two seats, where a debt is repaid at once; or for equal times, where none is worth having."""
    left = len(times)
    while left > seats:
        if left > 3 and 2 * times[1] < times[0] + times[left - 2]:
            yield Trip(0, range(left - 2, left))
            yield Trip(2, range(0))
            left -= 2
        else:
            yield Trip(1, range(left - seats + 1, left))
            left -= seats - 1
    yield Trip(0, range(left))


class _Timetable:
    """`spent[left][debt]` is the least time, returns included, after which only the fastest `left` remain."""

    def __init__(self, times: Sequence[int], seats: int, meter: Meter) -> None:
        self.times = times
        self.seats = seats
        self.meter = meter
        self.returns = [0, *accumulate(times)]  # of so many escorts
        self.spent: dict[int, list[float]] = {len(times): [0]}
        for left in reversed(range(1, len(times))):
            row = self.spent[left] = []
            for before, escorts, price in self._ways_to(left):
                # By the debt afterwards: a trip with no escort adds to it.
                earlier = self.spent[before][escorts - 1 :] if escorts else [inf, *self.spent[before]]
                row += [inf] * (len(earlier) - len(row))
                row[: len(earlier)] = [
                    known if known < time + price else time + price
                    for known, time in zip(row, earlier, strict=False)
                ]
            meter.store(len(row) // _CELLS_PER_ENTRY)

    def _ways_to(self, left: int) -> Iterator[tuple[int, int, int]]:
        """Each full trip that leaves so many: how many there were before it, its escorts, and its time."""
        fewest_escorts = max(0, left + self.seats - len(self.times))
        for escorts in range(fewest_escorts, min(self.seats, left)):
            before = left + self.seats - escorts
            yield before, escorts, self.times[before - 1] + self.returns[escorts]

    def best_trips(self) -> list[Trip]:
        """The last trip takes all who are left. Just before it, escorts alone repay what is still owed."""
        lasts = range(1, min(self.seats, len(self.times)) + 1)
        repayments = {left: self._repayments(left) for left in lasts}
        _, left, debt = min(
            (time + repayments[left][debt][0] + self.times[left - 1], left, debt)
            for left in lasts
            for debt, time in enumerate(self.spent[left])
        )
        trips = [Trip(0, range(left))]  # from the last to the first
        owed = debt
        while owed:
            _, escorts = repayments[left][owed]
            trips.append(Trip(escorts, range(0)))
            owed -= escorts - 1
        while left < len(self.times):
            before, escorts = self._way_back(left, debt)
            trips.append(Trip(escorts, range(left, before)))
            left = before
            debt += escorts - 1
        return trips[::-1]

    def _repayments(self, left: int) -> list[tuple[float, int]]:
        """For each debt, the least time in which those left repay it, and the escorts of one such trip."""
        best: list[tuple[float, int]] = [(0, 0)]
        for debt in self.meter.watch(range(1, len(self.spent[left]))):
            sizes = range(2, min(left, debt + 1) + 1)
            trips = ((best[debt - k + 1][0] + self.times[k - 1] + self.returns[k], k) for k in sizes)
            best.append(min(trips, default=(inf, 0)))
        return best

    def _way_back(self, left: int, debt: int) -> tuple[int, int]:
        """The trip that gave this cell of the table: how many there were before it, and its escorts."""
        ways = []
        for before, escorts, price in self._ways_to(left):
            earlier_debt = debt + escorts - 1
            if 0 <= earlier_debt < len(self.spent[before]):
                ways.append((self.spent[before][earlier_debt] + price, escorts, before))
        _, escorts, before = min(ways)
        return before, escorts


def _groups(trips: Iterable[Trip]) -> Iterator[Sequence[int]]:
    """Who crosses each time, there and back by turns. A trip with no escort waits for one to be across."""
    waiting: list[range] = []
    for escorts, staying in trips:
        if not escorts:
            waiting.append(staying)
            continue
        yield *range(escorts), *staying
        yield (0,)
        for escort in range(1, escorts):
            yield waiting.pop()
            yield (escort,)
    yield from waiting  # the last trip
