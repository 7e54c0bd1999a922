"""The search behind `bit_sets`.

A state, but for the boat, is a number whose bit i says that person i is at the second place. A set of
states is an array of 64-bit words, with a bit for each such number.
"""

from collections import Counter
from collections.abc import Collection
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rivercross.rules.conditions import BOAT, TOTAL, And, Comparison, Name, Not, Number, Or, Term, names_in
from rivercross.rules.river import Crossing
from rivercross.solver.analysis import RiverAnalysis
from rivercross.solver.engine import Encoded, Engine, Plan
from rivercross.solver.fast.compiler import largest_value
from rivercross.solver.fast.packed import MACHINE_INTEGER
from rivercross.solver.search import Exhausted
from rivercross.support.limits import ENTRY_BYTES, Meter

StateSet = NDArray[np.uint64]

_IN_WORD = 6  # people whose bits choose a place within a word
_ALL = np.uint64(2**64 - 1)
_STAYING = [np.uint64(sum(1 << n for n in range(64) if not n >> person & 1)) for person in range(_IN_WORD)]
_NAMES_AT_ONCE = 2**15
_MOST_WORDS = 50_000_000  # in the sets that one crossing needs


class Aboard(NamedTuple):
    """All that matters of those who have boarded so far. What has no limit stays 0."""

    size: int = 0
    weight: int = 0
    crew: int = 0


class BitSetEngine(Engine):
    def __init__(self, analysis: RiverAnalysis, meter: Meter) -> None:
        super().__init__(analysis, meter)
        self.river = river = analysis.puzzle
        kinds = sorted(
            range(len(river.cast.kinds)), key=lambda at: not river.boat.can_row(river.cast.kinds[at])
        )
        self.people = [kind for kind in kinds for _ in range(river.cast.everyone[kind])]  # rowers first
        self.masks = dict.fromkeys(river.cast.by_name, 0)
        for person, kind in enumerate(self.people):
            self.masks[river.cast.kinds[kind].name] |= 1 << person
        self.masks[TOTAL] = (1 << len(self.people)) - 1
        self.words = 1 << max(0, len(self.people) - _IN_WORD)
        self.boardings = self._plan_boardings()
        self._conditions: dict[tuple[Term, int], StateSet] = {}

    @classmethod
    def offer(cls, analysis: RiverAnalysis, meter: Meter) -> Engine | None:
        """It declines if a rule forbids any load that the boat could take: no set records who is aboard."""
        engine, rules = cls(analysis, meter), analysis.puzzle.rules
        if engine.boardings is None or largest_value(rules, len(engine.people)) >= MACHINE_INTEGER:
            return None
        forbidden = engine._where(
            Or((Number(0), *(rule.condition for rule in rules if rule.in_boat))), 1, boat=1
        )
        return None if (forbidden & engine._crossed(engine._only(0), 0)).any() else engine

    def cheapest(self) -> Plan | Exhausted[Encoded]:
        boat = self.river.start.boat
        unseen = [self._safe(0), self._safe(1)]  # by where the boat lies
        goals = [self._goals(0), self._goals(1)]
        layers = [self._only(self._start())]
        while layers[-1].any():
            side = (boat + len(layers) - 1) % 2
            if (found := layers[-1] & goals[side]).any():
                return self._path_to(found, layers, side)
            if len(layers) > self.max_cost:
                return Exhausted((), cut_short=True)
            self.meter.store(layers[-1].nbytes // ENTRY_BYTES + 1)
            unseen[side] &= ~layers[-1]
            layers.append(self._crossed(layers[-1], side) & unseen[1 - side])
        reached = [reduce(np.bitwise_or, layers[side::2]) for side in (0, 1)]
        # `count_states` and `most_arrived` take these, one array for each side of the boat.
        return Exhausted([_members(states) for states in reached], cut_short=False)

    def _path_to(self, goals: StateSet, layers: list[StateSet], side: int) -> Plan:
        """Every crossing can be undone, so the state before one is among those that it can cross to."""
        states = [_first(goals)]
        for layer in reversed(layers[:-1]):
            states.append(_first(self._crossed(self._only(states[-1]), side) & layer))
            side = 1 - side
        steps = enumerate(pairwise(reversed(states)), side)
        moves = tuple(self._crossing(n % 2, before ^ after) for n, (before, after) in steps)
        return Plan(moves, len(moves))

    def _crossing(self, here: int, aboard: int) -> Crossing:
        load = Counter(kind for person, kind in enumerate(self.people) if aboard >> person & 1)
        return self.river.crossing(here, 1 - here, tuple(sorted(load.items())))

    def _start(self) -> int:
        state = 0
        for kind, n in zip(self.river.cast.kinds, self.river.start.groups[1], strict=True):
            state |= _lowest_bit(self.masks[kind.name]) * ((1 << n) - 1)
        return state

    def count_states(self, reached: Collection[NDArray[np.int64]]) -> int:
        """States that differ only in which members of a kind are where count once."""
        total = 0
        for states in reached:
            for kind in self.river.cast.kinds:
                if kind.number > 1:
                    mask = self.masks[kind.name]
                    states = np.unique(states & ~mask | _bit_count(states & mask) * _lowest_bit(mask))
            total += len(states)
        return total

    def most_arrived(self, reached: Collection[NDArray[np.int64]]) -> int | None:
        if self.river.gathering is None:
            return None
        across = _bit_count(np.concatenate(list(reached)))
        return int(across.max() if self.river.gathering else len(self.people) - across.min())

    # Crossings

    def _plan_boardings(self) -> list[tuple[int, Aboard, Aboard]] | None:
        """People board or not, one after another: each with the load that they join, and what it becomes."""
        boat, loads, boardings = self.river.boat, {Aboard(): None}, []
        for person, kind in enumerate(self.river.cast.kinds[at] for at in self.people):
            for before in list(loads):
                after = Aboard(
                    before.size + (boat.seats is not None),
                    before.weight + (boat.max_weight is not None) * kind.weight,
                    min(boat.crew, before.crew + boat.can_row(kind)),
                )
                fits = after.size <= (boat.seats or 0) and after.weight <= (boat.max_weight or 0)
                if fits and (boat.can_row(kind) or after.crew == boat.crew):
                    boardings.append((person, before, after))
                    loads[after] = None
            if len(loads) * max(self.words, 2_000) > _MOST_WORDS:
                return None
        return boardings

    def _crossed(self, states: StateSet, here: int) -> StateSet:
        """Where the boat can take these states from this side, whether or not that is safe."""
        sets = {Aboard(): states}
        for person, before, after in self.meter.watch(self.boardings or ()):
            if after not in sets:
                sets[after] = self._empty()
            if person < _IN_WORD:
                shift, staying = np.uint64(1 << person), _STAYING[person]
                sets[after] |= (
                    (sets[before] >> shift) & staying if here else (sets[before] & staying) << shift
                )
            else:
                halves = -1, 2, 1 << person - _IN_WORD
                sets[after].reshape(halves)[:, 1 - here] |= sets[before].reshape(halves)[:, here]
        manned = (states for aboard, states in sets.items() if aboard.crew == self.river.boat.crew)
        return reduce(np.bitwise_or, manned, self._empty())

    # Conditions

    def _safe(self, side: int) -> StateSet:
        any_rule = Or((Number(0), *(rule.condition for rule in self.river.rules if rule.on_land)))
        # A group with nobody in it breaks no rule.
        broken = (
            self._where(any_rule, place, boat=int(place == side))
            & ~self._only(0 if place else self.masks[TOTAL])
            for place in (0, 1)
        )
        return ~reduce(np.bitwise_or, broken)

    def _goals(self, side: int) -> StateSet:
        goal = self.river.goal
        if goal.boat not in (None, side):
            return self._empty()
        wanted = (
            self._where(Comparison((Name(name), Number(n)), ("==",)), at, 0) for at, name, n in goal.wanted
        )
        return reduce(np.bitwise_and, wanted, ~self._empty())

    def _where(self, term: Term, place: int, boat: int) -> StateSet:
        """The states in which a condition holds at a place."""
        match term:
            case And(terms) | Or(terms):
                parts = (self._where(part, place, boat) for part in terms)
                return reduce(np.bitwise_and if isinstance(term, And) else np.bitwise_or, parts)
            case Not((part,)):
                return ~self._where(part, place, boat)
            case Name(name) if name != BOAT:  # these recur from rule to rule
                if (term, place) not in self._conditions:
                    self._conditions[term, place] = self._evaluated(term, place, boat)
                return self._conditions[term, place]
        return self._evaluated(term, place, boat)

    def _evaluated(self, term: Term, place: int, boat: int) -> StateSet:
        names = list(names_in(term))
        at_once = max(1, _NAMES_AT_ONCE // max(1, len(names)))  # words: each part of the term takes an array
        blocks = []
        for start in self.meter.watch(range(0, self.words, at_once)):
            words = np.arange(start, min(start + at_once, self.words))
            census = {
                name: boat if name == BOAT else self._how_many(name, place, words) for name in set(names)
            }
            holds = np.atleast_2d(term.value(census) != 0)
            alike = holds.shape[1] == 1
            block = holds * _ALL if alike else np.packbits(holds, axis=1, bitorder="little").view("<u8")
            blocks.append(np.broadcast_to(block[:, 0], words.shape))
        return np.concatenate(blocks)

    def _how_many(self, name: str, place: int, words: NDArray[np.int64]) -> Any:
        """A row for each word and a column for each bit, or just one where they are alike."""
        by_word, by_bit = divmod(self.masks[name], 64)
        across: Any = _bit_count(words[:, None] & by_word) if by_word else 0
        across = across + (_bit_count(np.arange(64) & by_bit) if by_bit else 0)
        return across if place else self.masks[name].bit_count() - across

    def _empty(self) -> StateSet:
        return np.zeros(self.words, np.uint64)

    def _only(self, state: int) -> StateSet:
        states = self._empty()
        states[state // 64] = 1 << state % 64
        return states


def _first(states: StateSet) -> int:
    word = int(np.argmax(states != 0))
    return 64 * word + _lowest_bit(int(states[word])).bit_length() - 1


def _members(states: StateSet) -> NDArray[np.int64]:
    return np.flatnonzero(np.unpackbits(states.astype("<u8").view(np.uint8), bitorder="little"))


def _bit_count(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.asarray(np.bitwise_count(numbers), np.int64)


def _lowest_bit(number: int) -> int:
    return number & -number
