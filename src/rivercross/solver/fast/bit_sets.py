"""Two banks and a couple of dozen people: breadth-first search over whole sets of states at once.

A state, but for the boat, is a number whose bit i says that person i is at the second place. A set of
states is an array of 64-bit words, with a bit for each such number. However many loads the boat can take,
a crossing is a few passes over the set for each person.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rivercross.rules.conditions import (
    BOAT,
    TOTAL,
    And,
    Comparison,
    Name,
    Not,
    Number,
    Or,
    Rule,
    Term,
    Value,
    names_in,
)
from rivercross.rules.river import Crossing, RiverState
from rivercross.solver.analysis import RiverAnalysis
from rivercross.solver.engine import Encoded, Engine, Plan
from rivercross.solver.fast.compiler import MACHINE_INTEGER, largest_value
from rivercross.solver.fast.long_counts import Integers
from rivercross.solver.search import Exhausted
from rivercross.support.limits import ENTRY_BYTES, Meter

StateSet = NDArray[np.uint64]

_IN_WORD = 6  # people whose bits choose a place within a word
_FULL_WORD = np.uint64(2**64 - 1)
# For each of those people, the bits of a word that have them at the first place: ...0101, ...0011, and so on.
_AT_FIRST = [np.uint64(sum(1 << n for n in range(64) if not n >> person & 1)) for person in range(_IN_WORD)]
_NAMES_AT_ONCE = 2**15
_MOST_WORDS = 50_000_000  # in the sets that one crossing needs
_WORDS_OF_OVERHEAD = 2_000  # a smaller set takes no less time


class Aboard(NamedTuple):
    """All that matters of those who have boarded so far. What has no limit stays 0."""

    size: int = 0
    weight: int = 0
    crew: int = 0


def offer(analysis: RiverAnalysis, meter: Meter) -> "BitSetEngine | None":
    """An engine for a river of two banks, without times or families, unless its rules are out of reach."""
    river = analysis.puzzle
    if not river.destinations(0) or largest_value(river.rules, analysis.bound.people) >= MACHINE_INTEGER:
        return None
    engine = BitSetEngine(analysis, meter)
    if not engine.plan_boardings() or engine.forbids_a_load():
        return None
    return engine


class BitSetEngine(Engine[RiverState, Crossing]):
    """Finds one optimal solution."""

    def __init__(self, analysis: RiverAnalysis, meter: Meter) -> None:
        super().__init__(analysis, meter)
        self.river = river = analysis.puzzle
        kinds = river.cast.kinds
        rowers_first = sorted(range(len(kinds)), key=lambda at: not river.boat.can_row(kinds[at]))
        self.people = [at for at in rowers_first for _ in range(kinds[at].number)]  # the kind of each
        self.masks = dict.fromkeys(river.cast.by_name, 0)  # the people whom each name counts
        for person, at in enumerate(self.people):
            self.masks[kinds[at].name] |= 1 << person
        self.masks[TOTAL] = (1 << len(self.people)) - 1
        self.words = 1 << max(0, len(self.people) - _IN_WORD)
        self.boardings: list[tuple[int, Aboard, Aboard]] = []  # a person, a load, and the load with them
        self._presence: dict[tuple[str, int], StateSet] = {}

    def cheapest(self) -> Plan[RiverState, Crossing] | Exhausted[Encoded]:
        unseen = [self._safe(0), self._safe(1)]  # by where the boat lies
        goals = [self._goals(0), self._goals(1)]
        side = self.river.start.boat
        layers = [self._only(self._start())]
        while layers[-1].any():
            layer = layers[-1]
            found = layer & goals[side]
            if found.any():
                return self._plan_to(_first(found), layers, side)
            if len(layers) > self.max_cost:
                return Exhausted((), cut_short=True)
            self.meter.store(layer.nbytes // ENTRY_BYTES + 1)
            unseen[side] &= ~layer
            layers.append(self._crossed(layer, side) & unseen[1 - side])
            side = 1 - side
        # `count_states` and `most_arrived` take these, one array for each side of the boat.
        reached = [_members(self._union(layers[parity::2])) for parity in (0, 1)]
        return Exhausted(reached, cut_short=False)

    def _plan_to(self, goal: int, layers: list[StateSet], side: int) -> Plan[RiverState, Crossing]:
        """Every crossing can be undone, so the state before one is among those that it can cross to."""
        states = [goal]
        for layer in reversed(layers[:-1]):
            neighbours = self._crossed(self._only(states[-1]), side)
            states.append(_first(neighbours & layer))
            side = 1 - side
        moves = []
        for before, after in pairwise(reversed(states)):
            aboard = before ^ after
            load = Counter(kind for person, kind in enumerate(self.people) if aboard >> person & 1)
            moves.append(self.river.crossing(side, 1 - side, tuple(sorted(load.items()))))
            side = 1 - side
        return Plan(tuple(moves), len(moves))

    def _start(self) -> int:
        state = 0
        for kind, across in zip(self.river.cast.kinds, self.river.start.groups[1], strict=True):
            so_many_bits = (1 << across) - 1
            state |= so_many_bits * _lowest_bit(self.masks[kind.name])
        return state

    def count_states(self, reached: Collection[Integers]) -> int:
        """States that differ only in which members of a kind are where count once."""
        total = 0
        for states in reached:
            for kind in self.river.cast.kinds:
                if kind.number > 1:
                    mask = self.masks[kind.name]
                    head_count = _bit_count(states & mask) * _lowest_bit(mask)
                    states = np.unique(states & ~mask | head_count)
            total += len(states)
        return total

    def most_arrived(self, reached: Collection[Integers]) -> int | None:
        if self.river.gathering is None:
            return None
        across = _bit_count(np.concatenate(list(reached)))
        if self.river.gathering == 1:
            return int(across.max())
        return len(self.people) - int(across.min())

    # Crossings

    def plan_boardings(self) -> bool:
        """People board or not, one after another. False if that makes too many different loads."""
        boat = self.river.boat
        loads = {Aboard(): None}  # a set that keeps its order
        for person, at in enumerate(self.people):
            kind = self.river.cast.kinds[at]
            rows = boat.can_row(kind)
            size = 0 if boat.seats is None else 1
            weight = 0 if boat.max_weight is None else kind.weight
            for before in list(loads):
                after = Aboard(before.size + size, before.weight + weight, min(boat.crew, before.crew + rows))
                fits = after.size <= (boat.seats or 0) and after.weight <= (boat.max_weight or 0)
                if fits and (rows or after.crew == boat.crew):
                    self.boardings.append((person, before, after))
                    loads[after] = None
            if len(loads) * max(self.words, _WORDS_OF_OVERHEAD) > _MOST_WORDS:
                return False
        return True

    def forbids_a_load(self) -> bool:
        """Whether a rule forbids a load that the boat could take. No set records who is aboard."""
        loads = self._crossed(self._only(0), 0)
        rules = [rule for rule in self.river.rules if rule.in_boat]
        return bool((loads & self._breaking(rules, place=1, boat=1)).any())

    def _crossed(self, states: StateSet, here: int) -> StateSet:
        """Where the boat can take these states from this side, whether or not that is safe."""
        sets = {Aboard(): states}
        for person, before, after in self.meter.watch(self.boardings):
            if after not in sets:
                sets[after] = self._empty()
            if person >= _IN_WORD:
                by_place = -1, 2, 1 << (person - _IN_WORD)  # the middle axis is where the person is
                sets[after].reshape(by_place)[:, 1 - here] |= sets[before].reshape(by_place)[:, here]
            elif here == 0:
                sets[after] |= (sets[before] & _AT_FIRST[person]) << np.uint64(1 << person)
            else:
                sets[after] |= (sets[before] >> np.uint64(1 << person)) & _AT_FIRST[person]
        return self._union(moved for aboard, moved in sets.items() if aboard.crew == self.river.boat.crew)

    # Conditions

    def _safe(self, side: int) -> StateSet:
        safe = ~self._empty()
        for place, deserted in enumerate((self.masks[TOTAL], 0)):
            rules = [rule for rule in self.river.rules if rule.holds_at(place)]
            broken = self._breaking(rules, place, boat=int(place == side))
            safe &= ~broken | self._only(deserted)  # a group with nobody in it breaks no rule
        return safe

    def _goals(self, side: int) -> StateSet:
        if self.river.goal.boat not in (None, side):
            return self._empty()
        goals = ~self._empty()
        for place, name, n in self.river.goal.wanted:
            goals &= self._where(Comparison((Name(name), Number(n)), ("==",)), place, boat=0)
        return goals

    def _breaking(self, rules: Iterable[Rule], place: int, boat: int) -> StateSet:
        return self._union(self._where(rule.condition, place, boat) for rule in rules)

    def _where(self, term: Term, place: int, boat: int) -> StateSet:
        """The states in which a condition holds at a place."""
        match term:
            case And(terms):
                return reduce(np.bitwise_and, (self._where(part, place, boat) for part in terms))
            case Or(terms):
                return self._union(self._where(part, place, boat) for part in terms)
            case Not((part,)):
                return ~self._where(part, place, boat)
            case Name(name) if name != BOAT:  # these recur from rule to rule
                if (name, place) not in self._presence:
                    self._presence[name, place] = self._evaluated(term, place, boat)
                return self._presence[name, place]
        return self._evaluated(term, place, boat)

    def _evaluated(self, term: Term, place: int, boat: int) -> StateSet:
        names = list(names_in(term))
        at_once = max(1, _NAMES_AT_ONCE // max(1, len(names)))  # words: each part of the term takes an array
        blocks = []
        for start in self.meter.watch(range(0, self.words, at_once)):
            words = np.arange(start, min(start + at_once, self.words))
            census = {name: self._how_many(name, place, words) for name in set(names) - {BOAT}}
            holds = np.atleast_2d(term.value(census | {BOAT: boat}) != 0)
            if holds.shape[1] == 1:  # the same for every bit of a word
                block = holds * _FULL_WORD
            else:
                block = np.packbits(holds, axis=1, bitorder="little").view("<u8")
            blocks.append(np.broadcast_to(block[:, 0], words.shape))
        return np.concatenate(blocks)

    def _how_many(self, name: str, place: int, words: Integers) -> Value:
        """A row for each word and a column for each bit, or just one where they are alike."""
        by_word, by_bit = divmod(self.masks[name], 64)
        across: Value = 0
        if by_word:
            across = _bit_count(words[:, None] & by_word)
        if by_bit:
            across = across + _bit_count(np.arange(64) & by_bit)
        return across if place == 1 else self.masks[name].bit_count() - across

    # Sets

    def _empty(self) -> StateSet:
        return np.zeros(self.words, np.uint64)

    def _only(self, state: int) -> StateSet:
        word, bit = divmod(state, 64)
        states = self._empty()
        states[word] = 1 << bit
        return states

    def _union(self, sets: Iterable[StateSet]) -> StateSet:
        union = self._empty()
        for states in sets:
            union |= states
        return union


def _first(states: StateSet) -> int:
    word = int(np.argmax(states != 0))
    bit = _lowest_bit(int(states[word])).bit_length() - 1
    return 64 * word + bit


def _members(states: StateSet) -> Integers:
    bits = np.unpackbits(states.astype("<u8").view(np.uint8), bitorder="little")
    return np.flatnonzero(bits)


def _bit_count(numbers: Integers) -> Integers:
    return np.asarray(np.bitwise_count(numbers), np.int64)


def _lowest_bit(number: int) -> int:
    return number & -number
