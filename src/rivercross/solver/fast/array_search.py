"""A* for any packed puzzle, thousands of states at a time.

Each round expands the most promising of the waiting states together. One of those may later be reached more
cheaply, and then it waits again. So when no waiting state could lead to a cheaper goal, every state of an
optimal solution has its least cost, just as if they had been taken one by one.
"""

import itertools
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rivercross.solver.fast.arrays import NO_LIMIT, Arrays, Moves
from rivercross.solver.fast.long_counts import Integers, distinct
from rivercross.support.limits import PACKING, Meter, entries_for

Item = TypeVar("Item", bound=np.generic)

# States are numbered as they are met, after two numbers that stand for many states.
_UNSEEN, _UNSAFE, _START = range(3)

_SHARE = 4  # a round takes one in so many of the waiting states: more would often be taken too early
_FEWEST_MOVES = 2**14  # to try in a round, if there are that many: fewer take hardly less time
_MOST_STATES = 2**13  # to expand in one array: a longer one falls out of the processor's cache
# After so many rounds, with fewer states than this expanded, dictionaries would be quicker.
_TRIAL_ROUNDS = 300
_THIN = 10 * _TRIAL_ROUNDS
_SLOTS_PER_STATE = 8  # that the limit on states allows, for a slot to each possible code
_FULLEST = 0.4  # the share of a hash table's slots that may be taken
_PLACED_AT_ONCE = 2**16
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # 2 ** 64 divided by the golden ratio


class Numbering:
    """A dictionary from codes to numbers, for arrays.

    Where there are few enough possible codes, each has a slot of its own. Otherwise it is a hash table, in
    which a code whose slot is taken goes on to the next.
    """

    def __init__(self, size: int, most_slots: int) -> None:
        self.is_direct = size <= most_slots
        self.slots = np.zeros(size if self.is_direct else 1024, np.int32)
        self.codes = np.full(_START, -1, np.int64)  # by number
        self.count = _START

    def find(self, codes: Integers) -> NDArray[np.int32]:
        """The number of each code."""
        if self.is_direct:
            return self.slots.take(codes)
        slots = self._first_slots(codes)
        numbers = self.slots.take(slots)
        clashes = np.flatnonzero((numbers != _UNSEEN) & (self.codes.take(numbers) != codes))
        slots = slots[clashes]
        while len(clashes):
            slots += 1
            numbers[clashes] = found = self.slots.take(slots, mode="wrap")
            clash = (found != _UNSEEN) & (self.codes.take(found) != codes.take(clashes))
            clashes = clashes[clash]
            slots = slots[clash]
        return numbers

    def add(self, codes: Integers, unsafe: Integers) -> None:
        """Give these new codes the next numbers. The unsafe ones are remembered only where that is free."""
        first = self.count
        self.count += len(codes)
        self.codes = _with_room(self.codes, self.count)
        self.codes[first : self.count] = codes
        if self.is_direct:
            self.slots[codes] = np.arange(first, self.count)
            self.slots[unsafe] = _UNSAFE
            return
        if self.count > _FULLEST * len(self.slots):
            self.slots = np.zeros(1 << (3 * self.count).bit_length(), np.int32)
            first = _START
        for start in range(first, self.count, _PLACED_AT_ONCE):
            numbers = np.arange(start, min(start + _PLACED_AT_ONCE, self.count))
            slots = self._first_slots(self.codes[numbers])
            while len(numbers):
                free = self.slots.take(slots) == _UNSEEN
                self.slots[slots[free]] = numbers[free]  # of several that want one slot, one gets it
                homeless = self.slots.take(slots) != numbers
                numbers = numbers[homeless]
                slots = (slots[homeless] + 1) & (len(self.slots) - 1)

    def _first_slots(self, codes: Integers) -> Integers:
        bits = len(self.slots).bit_length() - 1
        scrambled = codes.view(np.uint64) * _SCRAMBLE
        return (scrambled >> np.uint64(64 - bits)).view(np.int64)


class ArraySearch:
    """A search for one optimal solution, or for `every` one. After `run`, it can tell what it found."""

    def __init__(
        self, arrays: Arrays, meter: Meter, max_cost: float, moves_at_once: int, every: bool
    ) -> None:
        self.arrays = arrays
        self.meter = meter
        self.every = every
        # With a mirror, a solution is a path to some state and then, backwards, one to that state's image.
        self.mirror = None if every else arrays.mirror
        self.states_at_once = min(_MOST_STATES, max(1, moves_at_once // max(1, arrays.branching)))
        self.fewest_states = max(1, min(_FEWEST_MOVES, moves_at_once) // max(1, arrays.branching))
        self.numbering = Numbering(arrays.size, most_slots=_SLOTS_PER_STATE * meter.max_states)
        # By number
        self.spent: Integers = np.array([NO_LIMIT, -1])  # any cost improves on unseen, and none on unsafe
        self.to_go = np.zeros(_START, np.int64)  # the heuristic
        self.parents = np.zeros(_START, np.int32)
        self.is_waiting = np.zeros(_START, np.bool_)

        self.limit = int(min(max_cost, NO_LIMIT))  # a solution that costs more is of no interest
        self.best: int | None = None  # the cost of the cheapest solution so far
        self.ends = np.zeros(0, np.int64)  # the goals of that cost; or with a mirror, the states halfway
        self.cut_short = False  # whether it dropped any path for costing too much

    def run(self, in_stages: bool) -> bool:
        """Search to the end. False if the graph proves too thin for arrays.

        `in_stages` suits a heuristic that is often exact. Then moves that lose anything by it are not even
        made, until a stage has failed and the ceiling on the cost is raised.
        """
        waiting = self._meet(np.array([self.arrays.start], np.int64))
        self.spent[_START] = 0
        lowest = int(self.to_go[_START])
        slack = 0 if in_stages and lowest else NO_LIMIT
        put_off: list[Integers] = []
        expanded = 0
        for rounds in itertools.count(1):
            ceiling = min(lowest + slack, self.limit)
            chosen, waiting, too_costly = self._choose(waiting, ceiling)
            expanded += len(chosen)
            if expanded >= _THIN:
                self.meter.allow_for_arrays()
            elif rounds == _TRIAL_ROUNDS:
                return False
            woken, held_back = self._expand(chosen, ceiling)
            waiting = np.concatenate([waiting, *woken])
            put_off += [too_costly, *held_back]
            if not len(waiting):  # the stage is over
                self.cut_short = any(map(len, put_off))
                if lowest + slack >= self.limit or not self.cut_short:
                    break
                slack = 4 * slack or 2
                waiting = distinct(np.concatenate(put_off))
                self.is_waiting[waiting] = True
                put_off = []
        return True

    def _expand(self, states: Integers, ceiling: int) -> tuple[list[Integers], list[Integers]]:
        """Make the moves from these. Returns the states that now wait, and those with moves held back."""
        is_goal = self.arrays.is_goal(self.numbering.codes[states])
        self._note_ends(states[is_goal], self.spent[states[is_goal]])
        going_on = ~is_goal & (self._estimates(states) <= self.limit)
        woken = []
        held_back = []
        for moves in self._moves(states[going_on], ceiling):
            improved = self._relax(moves)
            if self.mirror is not None:
                images = self.numbering.find(self.mirror - self.numbering.codes[improved])
                self._note_ends(improved, self.spent[improved] + self.spent[images])
            woken.append(distinct(improved[~self.is_waiting[improved]]))
            self.is_waiting[improved] = True
            held_back.append(moves.held_back)
        return woken, held_back

    def _note_ends(self, states: Integers, costs: Integers) -> None:
        """Learn of solutions that have these costs."""
        least = int(costs.min(initial=NO_LIMIT))
        if least == NO_LIMIT or least > self.limit:
            return
        if least != self.best:
            self.best = least
            self.limit = least if self.every else least - 1
            self.ends = self.ends[:0]
        self.ends = np.union1d(self.ends, states[costs == least])

    def _choose(self, waiting: Integers, ceiling: int) -> tuple[Integers, Integers, Integers]:
        """The states to expand now, those that wait on, and those that are past the ceiling."""
        estimates = self._estimates(waiting)
        cutoff = ceiling
        wanted = max(self.fewest_states, len(waiting) // _SHARE)
        if wanted < len(waiting):
            cutoff = min(ceiling, np.partition(estimates, wanted)[wanted])
        chosen = waiting[estimates <= cutoff]
        too_costly = waiting[estimates > ceiling]
        self.is_waiting[chosen] = self.is_waiting[too_costly] = False
        return chosen, waiting[(cutoff < estimates) & (estimates <= ceiling)], too_costly

    def _estimates(self, states: Integers) -> Integers:
        """The least that a solution can cost, if it needs each of these to be expanded."""
        spent: Integers = self.spent.take(states)
        to_go = self.to_go.take(states)
        if self.mirror is not None:
            np.maximum(to_go, spent + 1, out=to_go)  # it needs only the states before halfway
        spent += to_go
        return spent

    def _moves(self, states: Integers, ceiling: int) -> Iterator[Moves]:
        """The moves from these states, with the states' numbers in place of indexes."""
        for piece in _pieces(states, self.states_at_once):
            for moves in self.arrays.moves(self.numbering.codes[piece], self.spent[piece], ceiling):
                self.meter.tick()
                yield moves._replace(origins=piece[moves.origins], held_back=piece[moves.held_back])

    def _relax(self, moves: Moves) -> Integers:
        """Note each move that is the cheapest way yet to its state. Returns those states."""
        numbers = self.numbering.find(moves.afters)
        cheaper = np.flatnonzero(moves.costs < self.spent.take(numbers))
        targets = numbers.take(cheaper).astype(np.int64)
        unseen = np.flatnonzero(targets == _UNSEEN)
        if len(unseen):
            targets[unseen] = self._meet(moves.afters.take(cheaper.take(unseen)))
        costs = moves.costs.take(cheaper)
        np.minimum.at(self.spent, targets, costs)
        cheapest = np.flatnonzero(costs == self.spent.take(targets))
        targets = targets.take(cheapest)
        self.parents[targets] = moves.sources(cheaper.take(cheapest))
        return targets

    def _meet(self, codes: Integers) -> Integers:
        """Judge codes that have no number yet, and give one to each that is safe. Returns their numbers."""
        new = distinct(codes)
        safe = self.arrays.is_safe(new)
        self._add(new[safe], unsafe=new[~safe])
        numbers = self.numbering.find(codes)
        return np.where(numbers == _UNSEEN, _UNSAFE, numbers).astype(np.int64)

    def _add(self, codes: Integers, unsafe: Integers) -> None:
        self.meter.store(len(codes))
        first = self.numbering.count
        self.numbering.add(codes, unsafe)
        count = self.numbering.count
        self.spent = _with_room(self.spent, count)
        self.to_go = _with_room(self.to_go, count)
        self.parents = _with_room(self.parents, count)
        self.is_waiting = _with_room(self.is_waiting, count)
        self.spent[first:count] = NO_LIMIT
        self.to_go[first:count] = self.arrays.heuristic(codes)

    # What it found

    def reached(self) -> "memoryview[int]":
        """The code of each state that it met."""
        return self.numbering.codes[_START : self.numbering.count].data

    def states_below(self, cost: float) -> Integers:
        """The states for which the cost so far and the heuristic come to less than this."""
        estimates = self.spent[: self.numbering.count] + self.to_go[: self.numbering.count]
        return _START + np.flatnonzero(estimates[_START:] < min(cost, NO_LIMIT))

    def one_path(self) -> list[int]:
        """The codes of an optimal solution."""
        path = self._path_to(self.ends[0])
        if self.mirror is not None:
            (image,) = self.numbering.find(np.array([self.mirror - path[-1]]))
            path += [self.mirror - code for code in reversed(self._path_to(image)[:-1])]
        return path

    def _path_to(self, state: int) -> list[int]:
        path = [state]
        while path[-1] != _START:
            path.append(self.parents[path[-1]])
        return [int(code) for code in self.numbering.codes[path[::-1]]]

    def optimal_states(self) -> Iterator[tuple[int, int]]:
        """The code of each state of any optimal solution, with the cost of reaching it."""
        states = np.concatenate([self.ends, *(distinct(sources) for sources, _ in self._optimal_moves())])
        self.meter.store(PACKING * len(states))
        states = states[np.argsort(self.numbering.codes[states])]  # a dictionary is quicker to read in order
        return zip(self.numbering.codes[states].tolist(), self.spent[states].tolist(), strict=True)

    def count_paths(self) -> int:
        """How many optimal solutions there are."""
        onward = dict.fromkeys(self.ends.tolist(), 1)
        for sources, targets in self._optimal_moves():
            order = np.argsort(self.spent[sources])[::-1]
            known = len(onward)
            ways = 0
            for source, target in zip(sources[order].tolist(), targets[order].tolist(), strict=True):
                ways = onward[source] = onward.get(source, 0) + onward[target]
            self.meter.store((len(onward) - known) * (1 + PACKING * entries_for(ways)))
        return onward[_START]

    def _optimal_moves(self) -> Iterator[tuple[Integers, Integers]]:
        """The sources and targets of the moves that optimal solutions make, working back from the goals."""
        assert self.best is not None
        is_optimal = np.zeros(self.numbering.count, np.bool_)
        is_optimal[self.ends] = True
        states = self.states_below(self.best + 1)
        states = states[self.spent[states] < self.best]
        costliest_first = np.argsort(self.spent[states])[::-1]
        for indexes in _pieces(costliest_first, self.states_at_once):
            parts = [np.zeros((2, 0), np.int64)]
            for moves in self._moves(states[indexes], self.best):
                targets = self.numbering.find(moves.afters)
                lose_nothing = np.flatnonzero(moves.costs == self.spent.take(targets))
                parts.append(np.array([moves.sources(lose_nothing), targets.take(lose_nothing)]))
            sources, targets = np.concatenate(parts, axis=1)
            while True:  # some of these moves lead to others of the piece
                lead_on = is_optimal.take(targets)
                leaders = sources[lead_on]
                if is_optimal.take(leaders).all():
                    break
                is_optimal[leaders] = True
            yield leaders, targets[lead_on]


def _pieces(states: Integers, size: int) -> Iterator[Integers]:
    for start in range(0, len(states), size):
        yield states[start : start + size]


def _with_room(array: NDArray[Item], length: int) -> NDArray[Item]:
    """The array, or a copy that is long enough and goes on with zeros."""
    if length <= len(array):
        return array
    longer = np.zeros(2 * length, array.dtype)
    longer[: len(array)] = array
    return longer
