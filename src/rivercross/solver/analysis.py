"""What is known of a puzzle without searching it: its size, a heuristic for A*, and obvious obstacles."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, islice
from math import comb, gcd, inf, log10, prod
from operator import index
from typing import Generic, NamedTuple, cast

from rivercross.rules.cast import Group, Load
from rivercross.rules.jugs import Jugs, Levels, Pour
from rivercross.rules.puzzle import LoadedPuzzle, M, Puzzle, S, Step, not_a_puzzle
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support.errors import expected
from rivercross.support.limits import Meter
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.wording import nouns, wording_of
from rivercross.wording.units import LITRE, Unit

SMALL = 10_000  # states times moves. Up to here the textbook searches take a few hundredths of a second
_MOST_EXTRA_SEATS = 8  # that are worth suggesting


class SimplePuzzle(NamedTuple, Generic[S, M]):
    """A puzzle made of its three parts."""

    start: S
    is_goal: Callable[[S], bool]
    moves: Callable[[S], Iterable[Step[M, S]]]


class Analysis(Generic[S, M]):
    """What holds for any puzzle, a user's own class too. Rivers and jugs know more."""

    def __init__(self, puzzle: Puzzle[S, M]) -> None:
        if not all(hasattr(puzzle, member) for member in ("start", "is_goal", "moves")):
            raise not_a_puzzle(puzzle)
        _check_hashable(puzzle.start)
        self.puzzle = puzzle
        self.max_cost: float = inf
        self.unit_costs = False  # whether every move is known to cost 1
        self.magnitude: float | None = None  # there are no more states than 10 to this power

    @cached_property
    def is_small(self) -> bool:
        """Whether the textbook searches are sure to be quick."""
        return self.is_within(SMALL)

    def is_within(self, work: int) -> bool:
        """Whether its states times the moves of each are sure to be no more than this."""
        return False

    def metered(self, meter: Meter) -> Puzzle[S, M]:
        """The puzzle as a search should see it. A user's own class is held to the protocol."""
        puzzle = self.puzzle
        meter.allow_for(_bytes_in(puzzle.start))
        return SimplePuzzle(puzzle.start, puzzle.is_goal, partial(_checked_moves, puzzle, meter))

    def heuristic(self, state: S) -> int:
        """At least this much is still to pay."""
        return 0

    def unsafe_start(self) -> Reason | None:
        """The rule that the start breaks, if any."""
        return None

    def obstacle(self) -> Reason | None:
        """A reason why there is no solution that needs no search."""
        return self.unsafe_start()

    def least_length(self) -> int:
        """No solution has fewer moves than this."""
        return 0

    def count_first_moves(self, meter: Meter) -> None:
        """Give up now if the start alone has too many moves: counting is far quicker than trying them."""

    def arrived(self, state: S) -> int | None:
        """How many have reached the place where the goal wants everyone."""
        return None

    def with_more_seats(self) -> Iterator[tuple[int, Puzzle[S, M]]]:
        """Easier versions of the puzzle to suggest when it is impossible, each with its number of seats."""
        return iter(())

    def sole_goal(self) -> S | None:
        """The goal, if just one state meets it."""
        return None

    def named_choices(self, state: S, move: M) -> int:
        """How many moves this one stands for, if everyone is told apart."""
        return 1

    def named(self, meter: Meter) -> "Puzzle[S, M] | NamedRiver":
        """The puzzle with everyone told apart."""
        return self.metered(meter)


def analysis_of(puzzle: Puzzle[S, M]) -> Analysis[S, M]:
    """The analysis that suits this kind of puzzle."""
    match puzzle:
        case River():
            return cast(Analysis[S, M], RiverAnalysis(puzzle))
        case Jugs():
            return cast(Analysis[S, M], JugAnalysis(puzzle))
    return Analysis(puzzle)


def _checked_moves(puzzle: Puzzle[S, M], meter: Meter, state: S) -> Iterator[Step[M, S]]:
    for step in meter.watch_moves(puzzle.moves(state)):
        try:
            move, after, cost = step
        except (TypeError, ValueError):
            raise expected(Message("(move, next state, cost) from moves()"), step) from None
        if not hasattr(cost, "__index__") or cost < 1:  # any other cost would make "optimal" a guess
            raise expected(Message("a move's cost to be a whole number above 0"), cost)
        _check_hashable(after)
        yield move, after, index(cost)


def _check_hashable(state: object) -> None:
    try:
        hash(state)
    except TypeError:
        raise expected(Message("a hashable start, such as a tuple"), state) from None


def _bytes_in(state: object, levels: int = 3) -> int:
    size = sys.getsizeof(state)
    if levels and isinstance(state, tuple | frozenset):
        size += sum(_bytes_in(part, levels - 1) for part in state if not isinstance(part, int))
    return size


class LoadedAnalysis(Analysis[S, M]):
    """The part that rivers and jugs share."""

    puzzle: LoadedPuzzle[S, M]
    magnitude: float

    def __init__(self, puzzle: LoadedPuzzle[S, M], state_bytes: int) -> None:
        super().__init__(puzzle)
        self.max_cost = inf if puzzle.max_cost is None else puzzle.max_cost
        self.state_bytes = state_bytes

    def metered(self, meter: Meter) -> Puzzle[S, M]:
        meter.allow_for(self.state_bytes)
        return SimplePuzzle(self.puzzle.start, self.puzzle.is_goal, partial(self.puzzle.moves, meter=meter))

    def unsafe_start(self) -> Reason | None:
        refusal = self.puzzle.start_refusal()
        return wording_of(self.puzzle).unsafe_start(refusal) if refusal else None


# Rivers


class CrossingBound(NamedTuple):
    """The least that it can cost to gather everyone at one place, whatever the rules.

    The last crossing can bring a full boat. Each one before it can bring only a full boat less its
    crew, who must row back for the others.

    The array search gives the methods arrays for numbers, so they multiply by a truth in place of `if`.
    """

    everyone: Group
    people: int
    capacity: int  # the most that one crossing brings
    gain: int  # the most that a round trip adds
    cheapest: int  # the cost of the cheapest crossing
    slowest_first: list[tuple[int, int]]  # how much longer than that each slower kind takes, and the kind

    @classmethod
    def of(cls, river: River, capacity: int | None = None) -> "CrossingBound":
        """The bound for a river. `capacity` is the largest legal load, if that is known."""
        people = sum(river.cast.everyone)
        capacity = min(limit for limit in (capacity, river.boat.seats, people) if limit is not None)
        gain = max(1, capacity - river.boat.crew)
        cheapest = min(kind.time or 1 for kind in river.cast.kinds if kind.number)
        extras = [((kind.time or 0) - cheapest, at) for at, kind in enumerate(river.cast.kinds)]
        slowest_first = sorted(((extra, at) for extra, at in extras if extra > 0), reverse=True)
        return cls(river.cast.everyone, people, capacity, gain, cheapest, slowest_first)

    def estimate(self, away: int, boat_away: bool) -> int:
        """For so many people not yet there, if every crossing were the cheapest."""
        first_crossing = boat_away & (away > 0)
        left = away - first_crossing * self.capacity
        round_trips = (left > 0) * ((left + self.gain - 1) // self.gain)
        return (first_crossing + 2 * round_trips) * self.cheapest

    def least_cost(self, arrived: Sequence[int], boat_away: bool) -> int:
        """With what the slow add. At best, the slowest share a boat, then the next slowest, and so on."""
        cost = self.estimate(self.people - sum(arrived), boat_away)
        seats = self.capacity or 1
        waiting = boats = 0
        for extra, kind in self.slowest_first:
            waiting += self.everyone[kind] - arrived[kind]
            boats_needed = (waiting + seats - 1) // seats
            cost += (boats_needed - boats) * extra
            boats = boats_needed
        return cost

    def most_away(self, cost: int, boat_away: bool) -> int:
        """The most people for whom `estimate` is within this cost."""
        crossings = cost // self.cheapest
        if boat_away:
            return (crossings > 0) * (self.capacity + (crossings - 1) // 2 * self.gain)
        return crossings // 2 * self.gain


class RiverAnalysis(LoadedAnalysis[RiverState, Crossing]):
    """A river has a heuristic, where the goal gathers everyone at one place."""

    puzzle: River

    def __init__(self, river: River) -> None:
        places = len(river.places)
        super().__init__(river, state_bytes=300 + 16 * len(river.cast.kinds) + 8 * places)
        self.bound = CrossingBound.of(river)
        self.unit_costs = not river.timed
        # A kind can be spread by its number at each place but one, or by the place of each member.
        spreads = (min((places - 1) * log10(n + 1), n * log10(places)) for n in river.cast.everyone)
        self.magnitude = log10(places) + sum(spreads)

    def is_within(self, work: int) -> bool:
        moves_in_a_state = int(work * 0.1**self.magnitude)
        destinations = len(self.puzzle.places) - 1
        return not self.has_more_loads_than(moves_in_a_state // destinations)

    def has_more_loads_than(self, most: int) -> bool:
        """Whether the boat could be filled in more ways than this. It looks no further."""
        if self.magnitude < log10(most + 1):
            return False  # there are fewer loads than states
        return any(islice(self.puzzle.loads(self.puzzle.cast.everyone), most, None))

    def heuristic(self, state: RiverState) -> int:
        place = self.puzzle.gathering
        if place is None:
            return 0
        arrived = state.groups[place]
        return self.bound.least_cost(arrived, boat_away=state.boat != place)

    def least_length(self) -> int:
        arrived = self.arrived(self.puzzle.start)
        seats = self.puzzle.boat.seats
        if arrived is None or not seats:
            return 0
        return (self.bound.people - arrived) // seats

    def count_first_moves(self, meter: Meter) -> None:
        start = self.puzzle.start
        if not self.puzzle.is_goal(start):
            for _ in meter.watch_moves(self.puzzle.loads(start.groups[start.boat])):
                pass

    def arrived(self, state: RiverState) -> int | None:
        place = self.puzzle.gathering
        return None if place is None else sum(state.groups[place])

    def with_more_seats(self) -> Iterator[tuple[int, River]]:
        boat = self.puzzle.boat
        if boat.seats is not None:
            most = min(boat.seats + _MOST_EXTRA_SEATS, self.bound.people)
            for seats in range(boat.seats + 1, most + 1):
                yield seats, replace(self.puzzle, boat=boat._replace(seats=seats))

    def sole_goal(self) -> RiverState | None:
        """Everyone gathered, and the boat with them unless the goal wants it elsewhere."""
        river = self.puzzle
        if river.gathering is None:
            return None
        nobody = (0,) * len(river.cast.kinds)
        groups = [nobody] * len(river.places)
        groups[river.gathering] = river.cast.everyone
        boat = river.gathering if river.goal.boat is None else river.goal.boat
        state = river.state(tuple(groups), boat)
        return state if river.is_goal(state) else None

    def named_choices(self, state: RiverState, move: Crossing) -> int:
        at_the_boat = state.groups[state.boat]
        return prod(comb(at_the_boat[kind], n) for kind, n in self.puzzle.load_of(move))

    def named(self, meter: Meter) -> "NamedRiver":
        return NamedRiver(self.puzzle, meter)


Whereabouts = tuple[tuple[int, ...], ...]  # for each kind, the place of each of its members
NamedState = tuple[RiverState, Whereabouts]


class NamedRiver:
    """A river in which everyone is told apart, for `count --named`."""

    def __init__(self, river: River, meter: Meter) -> None:
        people = sum(river.cast.everyone)
        meter.tick(people)
        meter.allow_for(600 + 80 * people)
        self.river = river
        self.meter = meter
        whereabouts = []
        for number_at_each_place in zip(*river.start.groups, strict=True):
            places = [place for place, n in enumerate(number_at_each_place) for _ in range(n)]
            whereabouts.append(tuple(places))
        self.start: NamedState = river.start, tuple(whereabouts)

    def is_goal(self, state: NamedState) -> bool:
        """Any members in the right numbers meet the goal."""
        return self.river.is_goal(state[0])

    def moves(self, state: NamedState) -> Iterator[Step[Crossing, NamedState]]:
        """Each crossing, once for each way to choose who makes it."""
        before, whereabouts = state
        for crossing, after, cost in self.river.moves(before, self.meter):
            for moved in self._choices(whereabouts, self.river.load_of(crossing), before.boat, after.boat):
                yield crossing, (after, moved), cost

    def _choices(self, whereabouts: Whereabouts, load: Load, here: int, there: int) -> Iterator[Whereabouts]:
        if not load:
            yield whereabouts
            return
        kind, n = load[0]
        present = [who for who, place in enumerate(whereabouts[kind]) if place == here]
        for chosen in combinations(present, n):
            self.meter.tick()
            places = tuple(there if who in chosen else place for who, place in enumerate(whereabouts[kind]))
            moved = (*whereabouts[:kind], places, *whereabouts[kind + 1 :])
            yield from self._choices(moved, load[1:], here, there)


# Jugs


class JugAnalysis(LoadedAnalysis[Levels, Pour]):
    """What arithmetic shows of jugs. Rules only take moves away, so these proofs hold under any."""

    puzzle: Jugs

    def __init__(self, jugs: Jugs) -> None:
        super().__init__(jugs, state_bytes=500 + 8 * len(jugs.sizes))
        self.unit_costs = not jugs.by_volume
        self.magnitude = sum(log10(size + 1) for size in jugs.sizes)

    def is_within(self, work: int) -> bool:
        return self.magnitude + 2 * log10(len(self.puzzle.sizes)) <= log10(work)

    def sole_goal(self) -> Levels | None:
        levels = [level for level in self.puzzle.goal.levels if level is not None]
        return Levels.of(self.puzzle.names, levels) if len(levels) == len(self.puzzle.names) else None

    def obstacle(self) -> Reason | None:
        if unsafe := self.unsafe_start():
            return unsafe
        if self.puzzle.is_goal(self.puzzle.start):
            return None
        reason = self._too_much() or self._water_is_fixed() or self._not_a_multiple() or self._partly_full()
        return reason.given(unit=Unit(self.puzzle.unit or LITRE)) if reason else None

    def _too_much(self) -> Reason | None:
        jugs = self.puzzle
        levels, in_any, total = jugs.goal
        for name, size, level in zip(jugs.names, jugs.sizes, levels, strict=True):
            if level is not None and level > size:
                reason = Reason("more_than_held", "{jug} can hold only {room@unit}, not {amount@unit}")
                return reason.given(jug=nouns.jug(name), room=size, amount=level)
        if in_any is not None and in_any > max(jugs.sizes):
            reason = Reason(
                "more_than_held", "even the largest jug can hold only {room@unit}, not {amount@unit}"
            )
            return reason.given(room=max(jugs.sizes), amount=in_any)
        if total is not None and total > sum(jugs.sizes):
            reason = Reason(
                "more_than_held", "all the jugs together can hold only {room@unit}, not {amount@unit}"
            )
            return reason.given(room=sum(jugs.sizes), amount=total)
        return None

    def _water_is_fixed(self) -> Reason | None:
        jugs = self.puzzle
        if jugs.tap:
            return None
        levels, in_any, total = jugs.goal
        water = sum(jugs.start)
        fixed = Reason(
            "water_is_fixed",
            "with no tap and no drain the water always comes to {water@unit}, "
            "and the goal needs {amount@unit}",
        )
        in_named_jugs = sum(level or 0 for level in levels)
        other_sizes = [size for size, level in zip(jugs.sizes, levels, strict=True) if level is None]
        if in_named_jugs > water or (in_named_jugs < water and not other_sizes):
            return fixed.given(amount=in_named_jugs, water=water)
        if in_any is not None and in_any > water:
            return fixed.given(amount=in_any, water=water)
        if total is not None and total != water:
            return fixed.given(amount=total, water=water)
        if water - in_named_jugs > sum(other_sizes):
            return Reason(
                "more_than_held",
                "the other jugs would have to hold {amount@unit}, and they have room for only {room@unit}",
                amount=water - in_named_jugs,
                room=sum(other_sizes),
            )
        return None

    def _not_a_multiple(self) -> Reason | None:
        jugs = self.puzzle
        water = sum(jugs.start)
        fillable = [size for size in jugs.sizes if jugs.tap or size <= water]  # no other measures anything
        divisor = gcd(*jugs.start, *fillable)
        for amount in (*jugs.goal.levels, jugs.goal.any, jugs.goal.total):
            if amount and divisor and amount % divisor:
                return Reason(
                    "not_a_multiple",
                    "every jug always holds a multiple of {divisor@unit}, "
                    "and {amount} is not a multiple of {divisor}",
                    amount=amount,
                    divisor=divisor,
                )
        return None

    def _partly_full(self) -> Reason | None:
        wanted = zip(self.puzzle.goal.levels, self.puzzle.sizes, strict=True)
        if all(level is not None and 0 < level < size for level, size in wanted):
            return Reason(
                "none_empty_or_full",
                "every move leaves some jug empty or full, but the goal has every jug partly full",
            )
        return None
