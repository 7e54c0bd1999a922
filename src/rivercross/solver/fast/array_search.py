"""A* for any packed puzzle, thousands of states at a time.

Each round expands the most promising of the waiting states together. One of those may later be reached more
cheaply, and then it waits again. So when no waiting state could lead to a cheaper goal, every state of an
optimal solution has its least cost, just as if they had been taken one by one.
"""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rivercross.solver.fast.arrays import NO_LIMIT, Arrays, Moves
from rivercross.solver.fast.long_counts import Integers, distinct
from rivercross.support.limits import PACKING, Meter, entries_for

Item = TypeVar("Item", bound=np.generic)

# States are numbered as they are met. Two numbers are kept apart; their cost is -1, so nothing improves it.
_UNSEEN, _UNSAFE, _START = range(3)

_SHARE = 4  # a round takes one in so many of the waiting states: more would often be taken too early
_FEWEST_MOVES = 2**14  # to try in a round, if there are that many: fewer take hardly less time
# After so many rounds, with fewer states than this expanded, dictionaries would be quicker.
_TRIAL_ROUNDS = 300
_THIN = 10 * _TRIAL_ROUNDS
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

    def find(self, codes: Integers) -> Integers:
        """The number of each code."""
        if self.is_direct:
            return self.slots.take(codes).astype(np.int64)
        slots = self._first_slots(codes)
        numbers = self.slots.take(slots).astype(np.int64)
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
        if 3 * self.count > len(self.slots):
            self.slots = np.zeros(1 << (4 * self.count).bit_length(), np.int32)
            first = _START
        for numbers in _pieces(np.arange(first, self.count), 2**18):
            slots = self._first_slots(self.codes[numbers])
            while len(numbers):
                free = self.slots.take(slots) == _UNSEEN
                self.slots[slots[free]] = numbers[free]  # of several that want one slot, one gets it
                homeless = self.slots.take(slots) != numbers
                numbers = numbers[homeless]
                slots = (slots[homeless] + 1) % len(self.slots)

    def _first_slots(self, codes: Integers) -> Integers:
        bits = len(self.slots).bit_length() - 1
        scrambled = codes.view(np.uint64) * _SCRAMBLE
        return (scrambled >> np.uint64(64 - bits)).view(np.int64)


class ArraySearch:
    """After `run`, it knows the least cost and can give the optimal solutions."""

    def __init__(self, arrays: Arrays, meter: Meter, moves_at_once: int) -> None:
        self.arrays = arrays
        self.meter = meter
        self.states_at_once = max(1, moves_at_once // max(1, arrays.branching))
        self.fewest_states = max(1, min(_FEWEST_MOVES, moves_at_once) // max(1, arrays.branching))
        self.numbering = Numbering(arrays.size, most_slots=8 * meter.max_states)
        # By number
        self.spent = np.full(_START, -1, np.int64)  # the least cost found so far
        self.to_go = np.zeros(_START, np.int64)  # the heuristic
        self.parents = np.zeros(_START, np.int32)
        self.is_waiting = np.zeros(_START, np.bool_)
        self.goals = np.zeros(0, np.int64)
        self.best: int | None = None  # the cost of the optimal solutions
        self.cut_short = False  # whether it dropped any path for costing too much

    def run(self, max_cost: float, *, every: bool, in_stages: bool) -> bool:
        """Search for one optimal solution, or for every one. False if the graph proves too thin for arrays.

        `in_stages` suits a heuristic that is often exact. Then moves that lose anything by it are not even
        made, until a stage has failed and the ceiling on the cost is raised.
        """
        waiting = self._numbers(np.array([self.arrays.start], np.int64))
        self.spent[_START] = 0
        lowest = int(self.to_go[_START])
        limit = int(min(max_cost, NO_LIMIT))
        slack = 0 if in_stages and lowest else NO_LIMIT
        rounds = expanded = 0
        while True:
            put_off: list[Integers] = []
            while len(waiting):
                ceiling = min(lowest + slack, limit)
                chosen, waiting, too_costly = self._choose(waiting, ceiling)
                put_off.append(too_costly)
                rounds += 1
                expanded += len(chosen)
                if expanded >= _THIN:
                    self.meter.allow_for_arrays()
                elif rounds == _TRIAL_ROUNDS:
                    return False
                is_goal = self.arrays.is_goal(self.numbering.codes[chosen])
                if is_goal.any():
                    self.goals = np.union1d(self.goals, chosen[is_goal])
                    self.best = int(self.spent[self.goals].min())
                    limit = self.best if every else self.best - 1
                    chosen = chosen[~is_goal & (self._estimates(chosen) <= limit)]
                improved = [waiting]
                for moves in self._moves(chosen, ceiling):
                    improved.append(self._relax(moves))
                    put_off.append(moves.held_back)
                waiting = np.concatenate(improved)
            if lowest + slack >= limit or not any(map(len, put_off)):
                self.cut_short = any(map(len, put_off))
                self.goals = self.goals[self.spent[self.goals] == self.best]
                return True
            slack = 4 * slack or 2
            waiting = distinct(np.concatenate(put_off))
            self.is_waiting[waiting] = True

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
        return self.spent.take(states) + self.to_go.take(states)

    def _moves(self, states: Integers, ceiling: int) -> Iterator[Moves]:
        """The moves from these states. The sources are numbers, and the costs are counted from the start."""
        for piece in _pieces(states, self.states_at_once):
            spent = self.spent[piece]
            for sources, afters, costs, held_back in self.arrays.moves(
                self.numbering.codes[piece], ceiling - spent
            ):
                self.meter.tick()
                yield Moves(piece.take(sources), afters, spent.take(sources) + costs, piece[held_back])

    def _relax(self, moves: Moves) -> Integers:
        """Note each move that is the cheapest way yet to its state. Returns the states that now wait too."""
        targets = self._numbers(moves.afters)
        cheaper = np.flatnonzero(moves.costs < self.spent.take(targets))
        targets = targets.take(cheaper)
        costs = moves.costs.take(cheaper)
        np.minimum.at(self.spent, targets, costs)
        cheapest = np.flatnonzero(costs == self.spent.take(targets))
        targets = targets.take(cheapest)
        self.parents[targets] = moves.sources.take(cheaper.take(cheapest))
        woken = distinct(targets[~self.is_waiting.take(targets)])
        self.is_waiting[woken] = True
        return woken

    def _numbers(self, codes: Integers) -> Integers:
        """The number of each code. Those met for the first time are judged, and numbered if they are safe."""
        numbers = self.numbering.find(codes)
        unseen = np.flatnonzero(numbers == _UNSEEN)
        if len(unseen):
            codes = codes.take(unseen)
            new = distinct(codes)
            safe = self.arrays.is_safe(new)
            self._add(new[safe], unsafe=new[~safe])
            numbers[unseen] = self.numbering.find(codes)
        return numbers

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

    def one_path(self) -> dict[int, int]:
        """The codes of an optimal solution from the start, each with the cost of reaching it."""
        path = [self.goals[0]]
        while path[-1] != _START:
            path.append(self.parents[path[-1]])
        return self._least_costs(np.array(path[::-1]))

    def optimal_states(self) -> dict[int, int]:
        """The code of each state of any optimal solution, with the cost of reaching it."""
        states = np.concatenate([self.goals, *(distinct(sources) for sources, _ in self._optimal_moves())])
        return self._least_costs(states)

    def count_paths(self) -> int:
        """How many optimal solutions there are."""
        onward = dict.fromkeys(self.goals.tolist(), 1)
        for sources, targets in self._optimal_moves():
            latest_first = np.argsort(-self.spent[sources])
            known = len(onward)
            ways = 0
            for source, target in zip(
                sources[latest_first].tolist(), targets[latest_first].tolist(), strict=True
            ):
                ways = onward[source] = onward.get(source, 0) + onward[target]
            self.meter.store((len(onward) - known) * (1 + PACKING * entries_for(ways)))
        return onward[_START]

    def _optimal_moves(self) -> Iterator[tuple[Integers, Integers]]:
        """The sources and targets of the moves that optimal solutions make, working back from the goals."""
        assert self.best is not None
        is_optimal = np.zeros(self.numbering.count, np.bool_)
        is_optimal[self.goals] = True
        states = self.states_below(self.best + 1)
        states = states[self.spent[states] < self.best]
        for piece in _pieces(states[np.argsort(-self.spent[states])], self.states_at_once):
            parts = [np.zeros((2, 0), np.int64)]
            for moves in self._moves(piece, self.best):
                targets = self.numbering.find(moves.afters)
                lose_nothing = np.flatnonzero(moves.costs == self.spent.take(targets))
                parts.append(np.array([moves.sources.take(lose_nothing), targets.take(lose_nothing)]))
            sources, targets = np.concatenate(parts, axis=1)
            while True:  # some of these moves lead to others of the piece
                lead_on = is_optimal.take(targets)
                leaders = sources[lead_on]
                if is_optimal.take(leaders).all():
                    break
                is_optimal[leaders] = True
            yield leaders, targets[lead_on]

    def _least_costs(self, states: Integers) -> dict[int, int]:
        self.meter.store(PACKING * len(states))
        return dict(zip(self.numbering.codes[states].tolist(), self.spent[states].tolist(), strict=True))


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
