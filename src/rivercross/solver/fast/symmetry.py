"""A river up to symmetry: a state says only how many families are in each arrangement.

Families that the puzzle does not single out form one class, in which any may stand in for another. So do
individuals that nothing tells apart, each as a family of one. Each kind is a class too, but its members
have no names. This is sound for optimal solutions only: a longer one may pass through two states that
are alike.
"""

from __future__ import annotations

from bisect import insort
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice, pairwise
from math import comb, log10
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from rivercross.rules.boat import Party
from rivercross.rules.cast import Load
from rivercross.rules.conditions import TOTAL, broken_by_group, names_in
from rivercross.rules.puzzle import Puzzle, Step
from rivercross.rules.river import Crossing, Goal, River, RiverState
from rivercross.solver.analysis import CrossingBound, RiverAnalysis
from rivercross.solver.engine import Plan
from rivercross.solver.fast.hybrid import HybridEngine, Tuning
from rivercross.solver.fast.packed import MOST_KINDS, PackedRiver
from rivercross.solver.listing import all_paths
from rivercross.solver.search import Exhausted, Heuristic
from rivercross.support.limits import TOO_MANY_MOVES, Meter

if TYPE_CHECKING:
    from rivercross.solver.fast.arrays import Arrays

Members = tuple[int, ...]  # positions within a family
Arrangement = tuple[int, tuple[int, ...]]  # a class, and the place of each member of a family in it
Headcount = tuple[tuple[Arrangement, int], ...]  # how many families are in each arrangement
Boarding = tuple[tuple[Arrangement, Members, int], ...]  # from so many such families, these members board
GroupCount = tuple[tuple[int, Members, int], ...]  # a group: of so many families of a class, these members
FoldedState = tuple[int, Headcount]  # the boat's place comes first
FoldedMove = tuple[Boarding, int]  # and the destination
FoldedStep = Step[FoldedMove, FoldedState]
UnfoldedState = tuple[RiverState, FoldedState]

_LEAST_SAVING = 2.0  # powers of ten in the number of states: each costs far more here than a packed one
_LEAST_FOR_FAMILIES = 0.3  # whose rules are slow to compile, since each has its own copy
_TUNING = Tuning(brief=300)


def offer(
    analysis: RiverAnalysis, meter: Meter, tuning: Tuning = _TUNING, by_start: bool = False
) -> SymmetricEngine | None:
    """An engine, if enough families or individuals are alike.

    Where they start makes no difference to the way on from a state, but it does to which states are reached.
    For counting those, `by_start` keeps apart the families that start differently.
    """
    river = analysis.puzzle
    if not river.cast.families and river.cast.everyone.count(1) < 2:
        return None
    classes = symmetry_classes(river, by_start)
    saving = 0.0
    for cls in classes:
        n = len(cls.firsts)
        arrangements = len(river.places) ** cls.size
        saving += n * log10(arrangements) - log10(comb(n + arrangements - 1, n))
    if saving < (_LEAST_FOR_FAMILIES if river.cast.families else _LEAST_SAVING):
        return None
    return SymmetricEngine(analysis, FoldedRiver(river, classes, meter), tuning)


class SymmetricEngine(HybridEngine[RiverState, Crossing]):
    """Searches the folded river."""

    analysis: RiverAnalysis

    def __init__(self, analysis: RiverAnalysis, folded: FoldedRiver, tuning: Tuning) -> None:
        self.folded = folded
        if len(folded.river.cast.kinds) > MOST_KINDS:
            tuning = tuning._replace(brief=0)  # there will be no arrays to change to
        super().__init__(analysis, folded.meter, tuning)

    def arrays(self) -> Arrays | None:
        if not PackedRiver.can_hold(self.analysis, self.meter):
            return None
        self.packed = PackedRiver(self.analysis, self.meter)
        if not self.packed.fits_arrays:
            return None
        from rivercross.solver.fast.arrays import RiverArrays

        alike = [(cls.firsts, cls.size) for cls in self.folded.classes if len(cls.firsts) > 1]
        return RiverArrays(self.packed, alike)

    def state_of(self, code: int) -> FoldedState:
        return self.folded.fold(self.packed.decode(code))

    def plan_along(self, codes: Sequence[int], cost: int) -> Plan[RiverState, Crossing]:
        steps = []
        for state, after in pairwise(map(self.state_of, codes)):
            ways = (step for step in self.folded.moves(state) if step[1] == after)
            steps.append(min(ways, key=itemgetter(2)))  # the cheapest
        return self.decoded(steps)

    def encoding(self) -> tuple[FoldedRiver, Heuristic[FoldedState]]:
        return self.folded, self.folded.heuristic

    def decoded(
        self, steps: Sequence[FoldedStep], random: Random | None = None
    ) -> Plan[RiverState, Crossing]:
        return Plan(tuple(self.folded.crossings(steps, random)), sum(cost for _, _, cost in steps))

    def multiplicity(self, named: bool, state: FoldedState, move: FoldedMove) -> int:
        _, headcount = state
        boarding, _ = move
        ashore = dict(headcount)
        ways = 1
        for arrangement, _, n in boarding:
            if named or not self.folded.classes[arrangement[0]].is_kind:
                ways *= comb(ashore[arrangement], n)
                ashore[arrangement] -= n
        return ways

    def list_optimal(self) -> Iterator[Plan[RiverState, Crossing]]:
        if optimal := self.optimal_moves():
            for steps in all_paths(Unfolded(self.folded, optimal), self.meter):
                moves, cost, _ = Plan.of(steps)
                yield Plan(moves, cost)

    def count_states(self, reached: Collection[FoldedState]) -> int:
        river = self.folded.river
        if not self.folded.starts_alike:
            self.meter.release(self.meter.stored)
            finer = FoldedRiver(river, symmetry_classes(river, by_start=True), self.meter)
            engine = SymmetricEngine(self.analysis, finer, self.tuning)
            found = engine.cheapest()
            assert isinstance(found, Exhausted)
            return engine.count_states(found.reached)
        return sum(self.folded.states_in(headcount) for _, headcount in reached)

    def most_arrived(self, reached: Collection[FoldedState]) -> int | None:
        place = self.folded.river.gathering
        if place is None:
            return None
        return max(_people_at(headcount, place) for _, headcount in reached)


class SymmetryClass(NamedTuple):
    """Families, or individuals, any of which may stand in for another."""

    firsts: tuple[int, ...]  # where in the cast each family's members begin; a kind has one entry
    size: int  # members in each family
    is_kind: bool


class FoldedRiver:
    """A state is a boat's place and a `Headcount`; a move is a `Boarding` and a destination."""

    def __init__(self, river: River, classes: list[SymmetryClass], meter: Meter) -> None:
        self.river = river
        self.classes = classes
        self.meter = meter
        self.goal = _merged_goal(river, classes)
        meter.allow_for(500 + 200 * len(self.classes) + 50 * len(river.cast.roles))
        self.bound = CrossingBound.of(river)
        self.start = self.fold(river.start)
        starting = [cls for (cls, _), _ in self.start[1] if not classes[cls].is_kind]
        self.starts_alike = len(starting) == len(set(starting))  # whether each class starts in just one way
        memory = 100_000 // len(self.classes)
        self._duration = lru_cache(memory)(self._judge_boat)
        self._is_safe = lru_cache(memory)(self._judge_land)

    def fold(self, state: RiverState) -> FoldedState:
        """The state that stands for this one of the river's own."""
        headcount = Counter[Arrangement]()
        inhabited = [(place, group) for place, group in enumerate(state.groups) if any(group)]
        for number, cls in self.meter.watch(enumerate(self.classes)):
            if cls.is_kind:
                headcount.update({(number, (place,)): group[cls.firsts[0]] for place, group in inhabited})
            else:
                headcount.update(self.arrangement(state.groups, number, first) for first in cls.firsts)
        return state.boat, tuple(sorted((+headcount).items()))

    def arrangement(self, groups: Sequence[Sequence[int]], cls: int, first: int) -> Arrangement:
        """Where the members of one real family are."""
        members = range(first, first + self.classes[cls].size)
        return cls, tuple(next(place for place, group in enumerate(groups) if group[at]) for at in members)

    def is_goal(self, state: FoldedState) -> bool:
        """Whether a solution ends here."""
        boat, headcount = state
        return self.goal.is_met(boat, lambda place: self._census(_group_at(headcount, place)))

    def moves(self, state: FoldedState) -> Iterator[FoldedStep]:
        """One move for all the crossings that are alike."""
        here, headcount = state
        choices, parties = self._parties(headcount, here)
        destinations = self.river.destinations(here)
        for filling in self.meter.watch_moves(self.river.boat.loads(parties, [n for _, n in headcount])):
            boarding = tuple([(*choices[party], n) for party, n in filling])
            if cost := self._duration(boarding):
                for there in destinations:
                    after = _landed(headcount, boarding, there)
                    if not self._is_safe(here, _group_at(after, here), False):
                        continue
                    if self._is_safe(there, _group_at(after, there), True):
                        yield (boarding, there), (there, after), cost

    def _parties(
        self, headcount: Headcount, here: int
    ) -> tuple[list[tuple[Arrangement, Members]], list[Party]]:
        choices = []
        parties: list[Party] = []
        for stock, (arrangement, _) in enumerate(headcount):
            cls, places = arrangement
            first = self.classes[cls].firsts[0]
            present = _present(places, here)
            sizes = range(1, min(len(present), self.bound.capacity) + 1)
            for members in chain.from_iterable(combinations(present, size) for size in sizes):
                self.meter.tick(len(parties), TOO_MANY_MOVES)
                weight = sum(self.river.cast.kinds[first + member].weight for member in members)
                choices.append((arrangement, members))
                parties.append(Party(stock, len(members), weight))
        return choices, parties

    def _judge_boat(self, boarding: Boarding) -> int | None:
        """The cost of a crossing, or None if the boat cannot take it. Any families of a class will do."""
        unused = {cls: iter(self.classes[cls].firsts) for (cls, _), _, _ in boarding}
        load = []
        for (cls, _), members, n in boarding:
            if self.classes[cls].is_kind:
                load.append((next(unused[cls]), n))
            else:
                load += [(first + member, 1) for first in islice(unused[cls], n) for member in members]
        passengers = tuple(sorted(load))
        return None if self.river.load_refusal(passengers) else self.river.duration(passengers)

    def _judge_land(self, place: int, group: GroupCount, boat: bool) -> bool:
        roles, kinds = self.river.cast.roles, self.river.cast.kinds
        families = [(members, n) for cls, members, n in group if kinds[self.classes[cls].firsts[0]].family]
        patterns = {tuple(roles[member].name for member in members) for members, _ in families}
        if sum(n for _, n in families) < self.river.cast.families:
            patterns.add(())
        rules = [rule for rule in self.river.rules if rule.holds_at(place)]
        return not broken_by_group(rules, self._census(group), patterns, boat=boat)

    def _census(self, group: GroupCount) -> dict[str, int]:
        census = Counter[str]()
        for cls, members, n in group:
            for member in members:
                # A whole class goes by its first family's names, which no rule mentions.
                kind = self.river.cast.kinds[self.classes[cls].firsts[0] + member]
                for name in (kind.name, kind.role, TOTAL):
                    census[name] += n
        return census

    def heuristic(self, state: FoldedState) -> int:
        """At least this much is still to pay."""
        boat, headcount = state
        place = self.river.gathering
        if place is None:
            return 0
        return self.bound.estimate(self.bound.people - _people_at(headcount, place), boat != place)

    def crossings(self, steps: Sequence[FoldedStep], random: Random | None) -> Iterator[Crossing]:
        """Real crossings for a path from the start: by the first families that fit, or by random ones."""
        families: dict[Arrangement, list[int]] = {}
        for number, cls in enumerate(self.classes):
            for first in () if cls.is_kind else cls.firsts:
                arrangement = self.arrangement(self.river.start.groups, number, first)
                families.setdefault(arrangement, []).append(first)
        here = self.river.start.boat
        for (boarding, there), _, _ in steps:
            load = []
            landed = []
            for arrangement, members, n in boarding:
                cls = self.classes[arrangement[0]]
                if cls.is_kind:
                    load.append((cls.firsts[0], n))
                    continue
                for _ in range(n):
                    chosen = random.randrange(len(families[arrangement])) if random else 0
                    first = families[arrangement].pop(chosen)
                    load += [(first + member, 1) for member in members]
                    landed.append((_moved(arrangement, members, there), first))
            for arrangement, first in landed:
                insort(families.setdefault(arrangement, []), first)
            yield self.river.crossing(here, there, tuple(sorted(load)))
            here = there

    def states_in(self, headcount: Headcount) -> int:
        """How many of the river's own states it stands for."""
        states = 1
        left = [len(cls.firsts) for cls in self.classes]
        for (cls, _), n in headcount:
            if not self.classes[cls].is_kind:
                states *= comb(left[cls], n)
                left[cls] -= n
        return states


def symmetry_classes(river: River, by_start: bool) -> list[SymmetryClass]:
    """The cast, sorted into those whom nothing in the puzzle tells apart."""
    cast = river.cast
    boat = river.boat
    starts = river.start.groups if by_start else ()
    in_rules = {name for rule in river.rules for name in names_in(rule.condition)}
    goals: dict[str, list[tuple[int, int]]] = {}
    for place, name, n in river.goal.wanted:
        goals.setdefault(name, []).append((place, n))
    alike: dict[object, list[int]] = {}
    for first, kind in enumerate(cast.singles):
        start = tuple(group[first] for group in starts)
        traits = kind.weight, kind.time, boat.can_row(kind), start, tuple(goals.get(kind.name, ()))
        singled_out = kind.number != 1 or kind.name in in_rules
        alike.setdefault(first if singled_out else traits, []).append(first)
    classes = [SymmetryClass(tuple(firsts), 1, is_kind=len(firsts) == 1) for firsts in alike.values()]

    alike = {}
    mentioned = {*in_rules, *goals, *(boat.rowers or ())}
    for first in range(len(cast.singles), len(cast.kinds), len(cast.roles) or 1):
        members = slice(first, first + len(cast.roles))
        singled_out = any(kind.name in mentioned for kind in cast.kinds[members])
        start_of_family = tuple(group[members] for group in starts)
        alike.setdefault(first if singled_out else start_of_family, []).append(first)
    families = [SymmetryClass(tuple(firsts), len(cast.roles), is_kind=False) for firsts in alike.values()]
    return classes + families


def _merged_goal(river: River, classes: Sequence[SymmetryClass]) -> Goal:
    """A class goes by its first member's name, so that name must stand for all of them in the goal too."""
    firsts = {river.cast.kinds[at].name: cls.firsts for cls in classes for at in cls.firsts}
    wanted = set()
    for place, name, n in river.goal.wanted:
        if name in firsts:
            n *= len(firsts[name])
            name = river.cast.kinds[firsts[name][0]].name
        wanted.add((place, name, n))
    return river.goal._replace(wanted=tuple(wanted))


@lru_cache(4096)
def _moved(arrangement: Arrangement, members: Members, there: int) -> Arrangement:
    cls, places = arrangement
    return cls, tuple(there if member in members else place for member, place in enumerate(places))


@lru_cache(4096)
def _present(places: tuple[int, ...], place: int) -> Members:
    return tuple(member for member, at in enumerate(places) if at == place)


def _landed(headcount: Headcount, boarding: Boarding, there: int) -> Headcount:
    counts = dict(headcount)
    for arrangement, members, n in boarding:
        counts[arrangement] -= n
        moved = _moved(arrangement, members, there)
        counts[moved] = counts.get(moved, 0) + n
    return tuple(sorted([entry for entry in counts.items() if entry[1]]))


def _group_at(headcount: Headcount, place: int) -> GroupCount:
    return tuple([(cls, _present(places, place), n) for (cls, places), n in headcount if place in places])


def _people_at(headcount: Headcount, place: int) -> int:
    return sum(places.count(place) * n for (_, places), n in headcount)


class Unfolded:
    """Part of a folded river, as crossings by real individuals again, in dictionary order."""

    def __init__(self, folded: FoldedRiver, part: Puzzle[FoldedState, FoldedMove]) -> None:
        self.folded = folded
        self.part = part
        self.river = folded.river
        self.start = self.river.start, part.start
        self._homes = {
            first + member: (number, first)
            for number, cls in enumerate(folded.classes)
            for first in cls.firsts
            for member in range(cls.size)
        }

    def is_goal(self, pair: UnfoldedState) -> bool:
        """As in the part."""
        return self.part.is_goal(pair[1])

    def moves(self, pair: UnfoldedState) -> Iterator[Step[Crossing, UnfoldedState]]:
        """Each real crossing that a move of the part stands for."""
        state, counterpart = pair
        wanted: dict[frozenset[object], list[tuple[int, FoldedState, int]]] = {}
        quotas = []
        for (boarding, there), after, cost in self.part.moves(counterpart):
            wanted.setdefault(frozenset(boarding), []).append((there, after, cost))
            quotas.append(_demand(boarding))

        def promising(load: Load) -> bool:
            self.folded.meter.tick()
            demand = _demand(self._boarding(state, load))
            return any(all(n <= quota[need] for need, n in demand.items()) for quota in quotas)

        for load in self.folded.meter.watch_moves(self.river.loads(state.groups[state.boat], promising)):
            for there, after, cost in wanted.get(frozenset(self._boarding(state, load)), ()):
                crossing = self.river.crossing(state.boat, there, load)
                yield crossing, (self.river.outcome(state, crossing)[0], after), cost

    def _boarding(self, state: RiverState, load: Load) -> Boarding:
        aboard: dict[tuple[int, int], Members] = {}
        parties = Counter[tuple[Arrangement, Members]]()
        for at, n in load:
            cls, first = home = self._homes[at]
            if self.folded.classes[cls].is_kind:
                parties[(cls, (state.boat,)), (0,)] = n
            else:
                aboard[home] = (*aboard.get(home, ()), at - first)
        parties.update(
            (self.folded.arrangement(state.groups, *home), members) for home, members in aboard.items()
        )
        return tuple([(*party, n) for party, n in parties.items()])


def _demand(boarding: Boarding) -> Counter[object]:
    """How many families of each arrangement board, and how many of each of their members."""
    demand = Counter[object]()
    for arrangement, members, n in boarding:
        for need in (None, *members):
            demand[arrangement, need] += n
    return demand
