"""A puzzle with each state packed into one integer, its code. A move then just adds a number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from operator import mul, sub
from typing import Generic, cast

from rivercross.rules.cast import Load
from rivercross.rules.conditions import BOAT, TOTAL, And, Comparison, Name, Number, Or, Term, Value
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.rules.puzzle import M, S, Step
from rivercross.rules.river import Crossing, RiverState
from rivercross.solver.analysis import Analysis, CrossingBound, JugAnalysis, RiverAnalysis
from rivercross.solver.fast import compiler
from rivercross.solver.fast.compiler import MACHINE_INTEGER
from rivercross.support.limits import Meter

# Beyond these, a table of every load on every route is mostly zeros.
_MOST_PLACES = 6
_MOST_KINDS = 32
_TABLE_CELLS = 3_000_000


def pack(analysis: Analysis[S, M], meter: Meter) -> "Packed[S, M] | None":
    """The puzzle in codes, unless it has too many different moves to compile."""
    if isinstance(analysis, RiverAnalysis) and PackedRiver.can_hold(analysis, meter):
        return cast("Packed[S, M]", PackedRiver(analysis, meter))
    if isinstance(analysis, JugAnalysis) and PackedJugs.can_hold(analysis.puzzle):
        return cast("Packed[S, M]", PackedJugs(analysis.puzzle, meter))
    return None


class Packed(ABC, Generic[S, M]):
    """It follows the `Puzzle` protocol, with the original's moves in the original's order."""

    start: int
    reversible = False
    mirror: int | None = None  # if `mirror - code` is a symmetry of the puzzle that swaps start and goal
    fits_arrays: bool  # whether its codes and conditions fit in machine integers
    successors: Callable[[int], list[int]]  # where the moves lead, compiled for this puzzle

    def __init__(self, size: int, meter: Meter) -> None:
        self.size = size  # every code is below this
        self.meter = meter
        code_bytes = size.bit_length() // 7
        meter.allow_for(code_bytes - code_bytes % 32)  # an entry has room for a short code already

    @abstractmethod
    def decode(self, code: int) -> S:
        """The state that a code stands for."""

    @abstractmethod
    def is_goal(self, code: int) -> bool:
        """Whether a solution ends here."""

    @abstractmethod
    def step(self, code: int, after: int) -> Step[M, int]:
        """The move to one of the successors."""

    @abstractmethod
    def moves_along(self, codes: Sequence[int]) -> Iterable[M]:
        """The move between each code and the next."""

    def moves(self, code: int) -> Iterator[Step[M, int]]:
        """Each move, with the code that it leads to and its cost."""
        self.meter.tick()
        return (self.step(code, after) for after in self.successors(code))

    def has_goal(self, codes: Collection[int]) -> bool:
        """Whether a solution ends at any of these."""
        return any(map(self.is_goal, codes))

    def heuristic(self, code: int) -> int:
        """At least this much is still to pay."""
        return 0

    def most_arrived(self, codes: Iterable[int]) -> int | None:
        """The most who are ever at the place where the goal wants everyone."""
        return None


def solution_length(depth: int, mirror: int | None) -> int:
    """The length of the solutions that a search finds at this depth, which with a mirror is halfway."""
    return depth if mirror is None else 2 * depth - 1


class PackedRiver(Packed[RiverState, Crossing]):
    """The digits of a code, lowest first: the boat's place, then each kind's count at each later place.

    Whoever is at none of those is at the first place.
    """

    reversible = True  # whoever has just crossed can row back, to a state that was safe

    @staticmethod
    def can_hold(analysis: RiverAnalysis, meter: Meter) -> bool:
        """Whether it has no families, and few enough crossings to list them all."""
        river = analysis.puzzle
        places = len(river.places)
        kinds = len(river.cast.kinds)
        if river.cast.families or places > _MOST_PLACES or kinds > _MOST_KINDS:
            return False
        most_crossings = min(_TABLE_CELLS // (kinds + 1), meter.max_states // 4)
        routes = places * (places - 1)
        return not analysis.has_more_loads_than(most_crossings // routes)

    def __init__(self, analysis: RiverAnalysis, meter: Meter) -> None:
        self.original = river = analysis.puzzle
        everyone = river.cast.everyone
        self.places = len(river.places)
        self.radices = [n + 1 for n in everyone]
        *strides, size = accumulate(self.radices * (self.places - 1), mul, initial=self.places)
        super().__init__(size, meter)
        rows = pairwise(range(0, len(strides) + 1, len(everyone)))
        self.strides = [[0] * len(everyone), *(strides[start:end] for start, end in rows)]
        self.start = self.encode(river.start)
        goal = analysis.sole_goal()
        self.sole_goal = self.encode(goal) if goal and not river.is_goal(river.start) else None
        if self.places == 2 and self.sole_goal == self.size - 1 - self.start:
            self.mirror = self.size - 1  # it swaps the banks, which no rule can tell apart

        self.loads = [load for load in meter.watch(river.loads(everyone)) if not river.load_refusal(load)]
        self.bound = CrossingBound.of(river, max((sum(n for _, n in load) for load in self.loads), default=0))
        self.fits_arrays = (
            max(self.size, compiler.largest_value(river.rules, sum(everyone))) < MACHINE_INTEGER
        )
        self._crossings = [  # from each place, by what they add to a code
            {
                self.shift(load, here, there): (load, there)
                for load in self.loads
                for there in river.destinations(here)
            }
            for here in range(self.places)
        ]
        meter.store(sum(map(len, self._crossings)))
        self._move = lru_cache(50_000)(self._crossing)
        self.successors = self._compiled()

    def encode(self, state: RiverState) -> int:
        """The code of a state."""
        return state.boat + sum(map(mul, chain(*state.groups), chain(*self.strides)))

    def decode(self, code: int) -> RiverState:
        boat, groups = self.digits(code)
        return self.original.state(tuple(map(tuple, groups)), boat)

    def digits(self, code: Value) -> tuple[Value, list[list[Value]]]:
        """The boat's place and the groups, of one code or of an array of them."""
        boat, code = _split_digit(code, self.places)
        groups = [list(self.original.cast.everyone)]
        for _ in self.strides[1:]:
            groups.append([])
            for kind, radix in enumerate(self.radices):
                n, code = _split_digit(code, radix)
                groups[-1].append(n)
                groups[0][kind] = groups[0][kind] - n
        return boat, groups

    def shift(self, load: Load, here: int, there: int) -> int:
        """What a crossing adds to a code."""
        return there - here + sum(n * (self.strides[there][at] - self.strides[here][at]) for at, n in load)

    def is_goal(self, code: int) -> bool:
        return self.original.is_goal(self.decode(code)) if self.sole_goal is None else code == self.sole_goal

    def has_goal(self, codes: Collection[int]) -> bool:
        return super().has_goal(codes) if self.sole_goal is None else self.sole_goal in codes

    def step(self, code: int, after: int) -> Step[Crossing, int]:
        crossing, cost = self._move(code % self.places, after - code)
        return crossing, after, cost

    def moves_along(self, codes: Sequence[int]) -> Iterable[Crossing]:
        places = (code % self.places for code in codes)
        return (crossing for crossing, _ in map(self._move, places, map(sub, codes[1:], codes)))

    def _crossing(self, here: int, shift: int) -> tuple[Crossing, int]:
        load, there = self._crossings[here][shift]
        return self.original.crossing(here, there, load), self.original.duration(load)

    def heuristic(self, code: int) -> int:
        place = self.original.gathering
        if place is None:
            return 0
        cost = self.bound.estimate(self.bound.people - self._at(place, code), code % self.places != place)
        if self.bound.slowest_first:
            cost += self.bound.delay(self.original.cast.everyone, self.digits(code)[1][place])
        return cost

    def most_arrived(self, codes: Iterable[int]) -> int | None:
        place = self.original.gathering
        return None if place is None else max(self._at(place, code) for code in codes)

    def _at(self, place: int, code: int) -> int:
        """How many are at the place. A* asks this of every state, so it reads only the digits it needs."""
        if not place:
            return sum(self.digits(code)[1][0])
        people = 0
        for stride, radix in zip(self.strides[place], self.radices, strict=True):
            people += code // stride % radix
        return people

    # Source code for `successors`, in which `n1_0` counts kind 0 at place 1

    def _compiled(self) -> Callable[[int], list[int]]:
        kinds, source = len(self.radices), list(self._counts_source())
        unrolled = compiler.is_quick_to_compile(sum(map(len, self._crossings)), kinds, self.original.rules)
        for here in range(self.places):
            lines = self._unrolled_source(here) if unrolled else self._loop_source(here)
            source += [f"if boat == {here}:", *(f"    {line}" for line in lines), "    return found"]
        table = [
            [
                (shift, there, *(dict(load).get(kind, 0) for kind in range(kinds)))
                for shift, (load, there) in crossings.items()
            ]
            for crossings in self._crossings
            if not unrolled
        ]
        return compiler.function(source, crossings=table)

    def _counts_source(self) -> Iterator[str]:
        everyone, later_places = self.original.cast.everyone, range(1, self.places)
        yield f"found, boat, rest = [], code % {self.places}, code // {self.places}"
        for place in later_places:
            for kind, n in enumerate(everyone):
                yield f"n{place}_{kind}, rest = rest % {n + 1}, rest // {n + 1}"
        for kind, n in enumerate(everyone):
            yield f"n0_{kind} = {n}" + "".join(f" - n{place}_{kind}" for place in later_places)

    def _unrolled_source(self, here: int) -> Iterator[str]:
        """A line for each crossing, which is quicker to run than a loop, but slow to compile."""
        yield from self._changes(sorted({party for load in self.loads for party in load}), here)
        for shift, (load, there) in self._crossings[here].items():
            yield f"if not ({self._refusals(load, here, there)}): found.append(code + {shift})"

    def _loop_source(self, here: int) -> Iterator[str]:
        load = [(kind, f"aboard{kind}") for kind in range(len(self.radices))]
        yield f"for shift, there, {', '.join(n for _, n in load)} in crossings[{here}]:"
        yield f"    if {' or '.join(f'{n} > n{here}_{kind}' for kind, n in load)}: continue"
        yield from (f"    {line}" for line in self._changes(load, here))
        for there in self.original.destinations(here):
            refusals = self._refusals(load, here, there)
            yield f"    if there == {there} and not ({refusals}): found.append(code + shift)"

    def _changes(self, parties: Iterable[tuple[int, int | str]], here: int) -> Iterator[str]:
        for kind, n in parties:
            yield f"less{kind}_{n} = n{here}_{kind} - {n}"
            for there in self.original.destinations(here):
                yield f"more{there}_{kind}_{n} = n{there}_{kind} + {n}"

    def _refusals(self, load: Sequence[tuple[int, int | str]], here: int, there: int) -> str:
        staying, arrived = (
            [f"n{place}_{kind}" for kind in range(len(self.radices))] for place in (here, there)
        )
        for kind, n in load:
            staying[kind], arrived[kind] = f"less{kind}_{n}", f"more{there}_{kind}_{n}"
        missing = [f"{staying[kind]} < 0" for kind, _ in load]
        return " or ".join(
            [*self._broken_rules(staying, boat=0), *self._broken_rules(arrived, boat=1), *missing]
        )

    def _broken_rules(self, group: Sequence[str], boat: int) -> Iterator[str]:
        variables = dict(zip(self.original.cast.position, group, strict=True))
        variables |= {TOTAL: f"({' + '.join(group)})", BOAT: str(boat)}
        for rule in self.original.rules:
            if rule.on_land and not rule.per_family:
                broken = compiler.truth(rule.condition, variables)
                # A group with nobody in it breaks no rule, but most conditions see to that themselves.
                yield (
                    f"({broken}) and ({' or '.join(group)})" if rule.condition.value({BOAT: boat}) else broken
                )


def _split_digit(code: Value, radix: int) -> tuple[Value, Value]:
    """The lowest digit and the rest. On arrays this is several times faster than `divmod`."""
    rest = code // radix
    return code - rest * radix, rest


class PackedJugs(Packed[Levels, Pour]):
    """The digits of a code are the levels."""

    @staticmethod
    def can_hold(jugs: Jugs) -> bool:
        """Whether every pour costs 1, and there are few enough to compile."""
        number = len(jugs.sizes)
        if jugs.by_volume or number < 2:
            return False
        return compiler.is_quick_to_compile(number**2, number // 4, jugs.rules)

    def __init__(self, jugs: Jugs, meter: Meter) -> None:
        self.original = jugs
        self.radices = [size + 1 for size in jugs.sizes]
        *self.strides, size = accumulate(self.radices, mul, initial=1)
        super().__init__(size, meter)
        self.start = self.encode(jugs.start)
        self.goal = _goal_as_condition(jugs)
        stride = dict(zip(jugs.names, self.strides, strict=True))
        self.pours = [  # the two jugs (None is tap or drain), and what each unit poured adds to a code
            (
                jugs.position.get(source),
                jugs.position.get(target),
                stride.get(target, 0) - stride.get(source, 0),
            )
            for source, target in jugs.ways_to_pour()
        ]
        self.fits_arrays = max(size, compiler.largest_value(jugs.rules, sum(jugs.sizes))) < MACHINE_INTEGER
        self.successors = compiler.function(self._source())
        goal_test = [*self._levels_source(), f"return {self._test(self.goal, {})}"]
        self._is_goal: Callable[[int], bool] = compiler.function(goal_test)

    def encode(self, state: Levels) -> int:
        """The code of a state."""
        return sum(map(mul, state, self.strides))

    def decode(self, code: int) -> Levels:
        return Levels.of(self.original.names, self.digits(code))

    def digits(self, code: Value) -> list[Value]:
        """The levels of one code, or of an array of them."""
        return [code // stride % radix for stride, radix in zip(self.strides, self.radices, strict=True)]

    def is_goal(self, code: int) -> bool:
        return self._is_goal(code)

    def has_goal(self, codes: Iterable[int]) -> bool:
        return any(map(self._is_goal, codes))

    def step(self, code: int, after: int) -> Step[Pour, int]:
        return self._pour(tuple(map(sub, self.digits(after), self.digits(code)))), after, 1

    def moves_along(self, codes: Sequence[int]) -> Iterable[Pour]:
        digits = zip(self.strides, self.radices, strict=True)
        levels = ([code // stride % radix for code in codes] for stride, radix in digits)
        changes = zip(*(map(sub, column[1:], column) for column in levels), strict=True)
        return map(lru_cache(64)(self._pour), changes)

    def _pour(self, changes: tuple[int, ...]) -> Pour:
        """The pour that changes the levels by these amounts."""
        loss, gain, names = min(changes), max(changes), self.original.names
        source = names[changes.index(loss)] if loss else TAP
        return Pour(source, names[changes.index(gain)] if gain else DRAIN, gain or -loss)

    def _source(self) -> Iterator[str]:
        """Each pour as one would write it by hand. `n0` is the level of jug 0, and `room0` its room."""
        yield from self._levels_source()
        for jug, size in enumerate(self.original.sizes):
            yield f"room{jug} = {size} - n{jug}"
        yield "found = []"
        for source, target, shift in self.pours:
            held, room = f"n{source}", f"room{target}"
            if source is None:
                amount = room
            elif target is None:
                amount = held
            else:
                amount = f"{held} if {held} < {room} else {room}"
            after = {source: f"({held} - amount)", target: f"(n{target} + amount)"}
            allowed = "".join(
                f" and not ({self._test(rule.condition, after)})" for rule in self.original.rules
            )
            yield f"if (amount := {amount}){allowed}: found.append(code + amount * {shift})"
        yield "return found"

    def _levels_source(self) -> Iterator[str]:
        for jug, (stride, radix) in enumerate(zip(self.strides, self.radices, strict=True)):
            line = f"n{jug} = code"
            if stride > 1:
                line += f" // {stride}"
            if stride * radix < self.size:
                line += f" % {radix}"
            yield line

    def _test(self, condition: Term, changed: dict[int | None, str]) -> str:
        levels = {name: changed.get(jug, f"n{jug}") for name, jug in self.original.position.items()}
        return compiler.truth(condition, levels | {TOTAL: f"({' + '.join(levels.values())})"})


def _goal_as_condition(jugs: Jugs) -> Term:
    def holds(name: str, amount: int) -> Term:
        return Comparison((Name(name), Number(amount)), ("==",))

    levels, in_any, total = jugs.goal
    wanted = (*zip(jugs.names, levels, strict=True), (TOTAL, total))
    parts = [holds(name, amount) for name, amount in wanted if amount is not None]
    if in_any is not None:
        parts.append(Or(tuple(holds(name, in_any) for name in jugs.names)))
    return And((Number(1), *parts))
