"""A puzzle with each state packed into one integer, its code. A move then just adds a number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from math import prod
from operator import mul, sub
from typing import Generic, cast

from rivercross.rules.cast import Group, Load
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
MOST_KINDS = 32
_TABLE_CELLS = 3_000_000
_LONGEST_RULES = 100_000  # characters
_FEW_CODES = 5_000  # too few to repay a line of source for each crossing
_LONGEST_PATH = 2**30  # in moves, of any search whose states fit in memory


def pack(analysis: Analysis[S, M], meter: Meter) -> "Packed[S, M] | None":
    """The puzzle in codes, unless it has too many different moves. Its start must break no rule."""
    if isinstance(analysis, RiverAnalysis) and PackedRiver.can_hold(analysis, meter):
        return cast("Packed[S, M]", PackedRiver(analysis, meter))
    if isinstance(analysis, JugAnalysis) and PackedJugs.can_hold(analysis.puzzle):
        return cast("Packed[S, M]", PackedJugs(analysis.puzzle, meter))
    return None


class Packed(ABC, Generic[S, M]):
    """It follows the `Puzzle` protocol, with the original's moves in the original's order."""

    start: int
    branching: int  # the most moves that a state can have
    mirror: int | None = None  # if `mirror - code` is a symmetry of the puzzle that swaps start and goal

    def __init__(self, size: int, largest_value: int, dearest_move: int, meter: Meter) -> None:
        self.size = size  # every code is below this
        self.fits_arrays = max(size, largest_value, dearest_move * _LONGEST_PATH) < MACHINE_INTEGER
        self.meter = meter
        code_bytes = size.bit_length() // 7
        meter.allow_for(code_bytes - code_bytes % 32)  # an entry has room for a short code already

    @cached_property
    @abstractmethod
    def successors(self) -> Callable[[int], list[int]]:
        """Where the moves from a code lead. The function is made for this puzzle."""

    @abstractmethod
    def decode(self, code: int) -> S:
        """The state that a code stands for."""

    @abstractmethod
    def is_goal(self, code: int) -> bool:
        """Whether a solution ends here."""

    @abstractmethod
    def has_goal(self, codes: Collection[int]) -> bool:
        """Whether a solution ends at any of these."""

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

    def heuristic(self, code: int) -> int:
        """At least this much is still to pay."""
        return 0

    def most_arrived(self, codes: Iterable[int]) -> int | None:
        """The most who are ever at the place where the goal wants everyone."""
        return None


class PackedRiver(Packed[RiverState, Crossing]):
    """The digits of a code, lowest first, are the boat's place and then those of each kind.

    An individual has one digit: their place. Any other kind has its count at each place but the first.
    So with three monks and three monsters, one monk and the boat across is 1 + 2 * (1 + 4 * 0) = 3.
    """

    @staticmethod
    def can_hold(analysis: RiverAnalysis, meter: Meter) -> bool:
        """Whether there are few enough crossings to list them all."""
        river = analysis.puzzle
        places = len(river.places)
        kinds = len(river.cast.kinds)
        if places > _MOST_PLACES or kinds > MOST_KINDS:
            return False
        if river.cast.families**2 * sum(len(rule.never) for rule in river.rules) > _LONGEST_RULES:
            return False  # a rule is written out for each family, and a role as the sum of its members
        most_crossings = min(_TABLE_CELLS // (kinds + 1), meter.max_states // 4)
        routes = places * (places - 1)
        return not analysis.has_more_loads_than(most_crossings // routes)

    def __init__(self, analysis: RiverAnalysis, meter: Meter) -> None:
        self.river = river = analysis.puzzle
        self.everyone = river.cast.everyone
        self.places = len(river.places)
        self.strides = [[0] * len(self.everyone) for _ in river.places]  # what one of a kind at a place adds
        self.radices: list[int] = []  # of the digits after the boat's
        self.digits_of_kinds: list[list[int]] = []  # which of those tells of each place but the first
        size = self.places
        for kind, n in enumerate(self.everyone):
            first = len(self.radices)
            later_places = range(1, self.places)
            if n == 1:
                self.radices.append(self.places)
                self.digits_of_kinds.append([first for _ in later_places])
            else:
                self.radices += [n + 1 for _ in later_places]
                self.digits_of_kinds.append([first + place - 1 for place in later_places])
            for place in later_places:
                self.strides[place][kind] = size * (place if n == 1 else (n + 1) ** (place - 1))
            size *= prod(self.radices[first:])
        slowest = max(kind.time or 1 for kind in river.cast.kinds)
        people = sum(self.everyone)
        largest_heuristic = 4 * people * slowest
        self.largest_count = max(people, compiler.largest_value(river.rules, people))  # met in testing a rule
        super().__init__(size, max(largest_heuristic, self.largest_count), slowest, meter)

        self.start = self.encode(river.start)
        goal = analysis.sole_goal()
        self.sole_goal = self.encode(goal) if goal and not river.is_goal(river.start) else None
        if self.sole_goal == size - 1 - self.start and self._can_be_mirrored():
            self.mirror = size - 1

        fitting = meter.watch(river.loads(self.everyone))
        self.loads = [load for load in fitting if not river.load_refusal(load)]
        largest_load = max((sum(n for _, n in load) for load in self.loads), default=0)
        self.bound = CrossingBound.of(river, largest_load)
        # From each place, by what it adds to a code: each load and destination.
        self.crossings: list[dict[int, tuple[Load, int]]] = [{} for _ in river.places]
        for here, crossings in enumerate(self.crossings):
            for load in self.loads:
                for there in river.destinations(here):
                    crossings[self.shift(load, here, there)] = load, there
            meter.store(len(crossings))
        self.branching = max(map(len, self.crossings))
        self._move = lru_cache(50_000)(self._crossing)

    def _can_be_mirrored(self) -> bool:
        """Whether taking a code from the highest reverses the order of the places, and no rule can tell."""
        river = self.river
        if self.places > 2 and max(self.everyone) > 1:
            return False
        last = self.places - 1
        for place in range(self.places):
            if any(rule.holds_at(place) != rule.holds_at(last - place) for rule in river.rules):
                return False
            if {last - there for there in river.destinations(place)} != set(river.destinations(last - place)):
                return False
        return True

    def encode(self, state: RiverState) -> int:
        """The code of a state."""
        return state.boat + sum(map(mul, chain(*state.groups), chain(*self.strides)))

    def decode(self, code: int) -> RiverState:
        return self.river.state(self._groups(code), code % self.places)

    def shift(self, load: Load, here: int, there: int) -> int:
        """What a crossing adds to a code."""
        return there - here + sum(n * (self.strides[there][at] - self.strides[here][at]) for at, n in load)

    def is_goal(self, code: int) -> bool:
        if self.sole_goal is None:
            return self.river.is_goal(self.decode(code))
        return code == self.sole_goal

    def has_goal(self, codes: Collection[int]) -> bool:
        if self.sole_goal is None:
            return any(map(self.is_goal, codes))
        return self.sole_goal in codes

    def step(self, code: int, after: int) -> Step[Crossing, int]:
        crossing, cost = self._move(code % self.places, after - code)
        return crossing, after, cost

    def moves_along(self, codes: Sequence[int]) -> Iterable[Crossing]:
        origins = (code % self.places for code in codes)
        shifts = map(sub, codes[1:], codes)
        return (crossing for crossing, _ in map(self._move, origins, shifts))

    def _crossing(self, here: int, shift: int) -> tuple[Crossing, int]:
        load, there = self.crossings[here][shift]
        return self.river.crossing(here, there, load), self.river.duration(load)

    def heuristic(self, code: int) -> int:
        place = self.river.gathering
        if place is None:
            return 0
        return self.bound.least_cost(self._groups(code)[place], code % self.places != place)

    def most_arrived(self, codes: Iterable[int]) -> int | None:
        place = self.river.gathering
        return None if place is None else max(sum(self._groups(code)[place]) for code in codes)

    @cached_property
    def successors(self) -> Callable[[int], list[int]]:
        tests = sum(map(len, self.crossings)) * max(1, self.river.cast.families)
        is_quick = compiler.is_quick_to_compile(tests, len(self.everyone), self.river.rules)
        return self._unrolled() if is_quick and self.size > _FEW_CODES else self._looped()

    def _looped(self) -> Callable[[int], list[int]]:
        """A loop over the crossings, which needs little to be compiled.

        One subtraction tests a whole load. Each count has a field of bits, topped by a guard bit that is
        borrowed if too few are there: 1_11 - 0_10 keeps its guard, and 1_01 - 0_10 loses it.
        """
        width = max(self.everyone).bit_length() + 1
        units = [1 << width * kind for kind in range(len(self.everyone))]
        guards = sum(units) << (width - 1)
        in_fields = {load: sum(n * units[kind] for kind, n in load) for load in self.loads}
        table = [[(in_fields[load], shift) for shift, (load, _) in out.items()] for out in self.crossings]

        def successors(code: int) -> list[int]:
            here = code % self.places
            ashore = guards + sum(map(mul, self._groups(code)[here], units))
            possible = [code + shift for load, shift in table[here] if (ashore - load) & guards == guards]
            return list(filter(self._groups, possible))

        return successors

    # Source code, in which `n1_0` counts kind 0 at place 1

    @cached_property
    def _groups(self) -> Callable[[int], tuple[Group, ...]]:
        """For a code, who is at each place; or nothing, if that breaks a rule."""
        groups = [self._counts_at(place) for place in range(self.places)]
        source = list(self._counts_source())
        for place, group in enumerate(groups):
            for broken in self._broken_rules(place, group, boat=f"(boat == {place})"):
                source.append(f"if {broken}: return ()")
        tuples = [f"({', '.join(group)},)" for group in groups]
        source.append(f"return {', '.join(tuples)}")
        return lru_cache(_FEW_CODES)(compiler.function(source))

    def _counts_at(self, place: int) -> list[str]:
        return [f"n{place}_{kind}" for kind in range(len(self.everyone))]

    def _unrolled(self) -> Callable[[int], list[int]]:
        """A line for each crossing, which is quicker to run than a loop, but slow to compile."""
        source = ["found = []", *self._counts_source()]
        for here in range(self.places):
            lines = [*self._crossings_source(here), "return found"]
            source += [f"if boat == {here}:", *(f"    {line}" for line in lines)]
        return compiler.function(source)

    def _counts_source(self) -> Iterator[str]:
        """Reads the digits of a code."""
        yield f"boat, rest = code % {self.places}, code // {self.places}"
        for kind, n in enumerate(self.everyone):
            if n == 1 and self.places > 2:
                yield f"where, rest = rest % {self.places}, rest // {self.places}"
                yield from (f"n{place}_{kind} = 1 if where == {place} else 0" for place in range(self.places))
            else:
                elsewhere = [f"n{place}_{kind}" for place in range(1, self.places)]
                yield from (f"{count}, rest = rest % {n + 1}, rest // {n + 1}" for count in elsewhere)
                yield f"n0_{kind} = {n} - {' - '.join(elsewhere)}"

    def _crossings_source(self, here: int) -> Iterator[str]:
        """It begins `less0_2 = n0_0 - 2` and `more1_0_2 = n1_0 + 2`, for two of kind 0 who go to place 1."""
        for kind, n in sorted(set(chain(*self.loads))):
            yield f"less{kind}_{n} = n{here}_{kind} - {n}"
            for there in self.river.destinations(here):
                yield f"more{there}_{kind}_{n} = n{there}_{kind} + {n}"
        for shift, (load, there) in self.crossings[here].items():
            yield f"if not ({self._refusals(load, here, there)}): found.append(code + {shift})"

    def _refusals(self, load: Load, here: int, there: int) -> str:
        staying = self._counts_at(here)
        arrived = self._counts_at(there)
        for kind, n in load:
            staying[kind] = f"less{kind}_{n}"
            arrived[kind] = f"more{there}_{kind}_{n}"
        broken = [*self._broken_rules(here, staying, boat="0"), *self._broken_rules(there, arrived, boat="1")]
        missing = [f"{staying[kind]} < 0" for kind, _ in load]
        if max(self.everyone) == 1:  # then most loads are not there, so that is the quicker test
            return " or ".join(missing + broken)
        return " or ".join(broken + missing)

    def _broken_rules(self, place: int, group: Sequence[str], boat: str) -> Iterator[str]:
        cast = self.river.cast
        census = cast.full_census(group, compiler.added) | {BOAT: boat}
        for rule in self.river.rules:
            if not rule.holds_at(place):
                continue
            for variables in cast.censuses_for(rule, census):
                broken = compiler.truth(rule.condition, variables)
                # A group with nobody in it breaks no rule, but most conditions see to that themselves.
                if rule.true_of_nobody:
                    broken = f"({broken}) and ({' or '.join(group)})"
                yield broken


class PackedJugs(Packed[Levels, Pour]):
    """The digits of a code are the levels."""

    @staticmethod
    def can_hold(jugs: Jugs) -> bool:
        """Whether there are few enough pours to compile."""
        number = len(jugs.sizes)
        return compiler.is_quick_to_compile(number**2, number // 4, jugs.rules)

    def __init__(self, jugs: Jugs, meter: Meter) -> None:
        self.jugs = jugs
        self.radices = [size + 1 for size in jugs.sizes]
        *self.strides, size = accumulate(self.radices, mul, initial=1)
        dearest_move = max(jugs.sizes) if jugs.by_volume else 1
        super().__init__(size, compiler.largest_value(jugs.rules, sum(jugs.sizes)), dearest_move, meter)
        self.start = sum(map(mul, jugs.start, self.strides))
        self.goal = _goal_as_condition(jugs)
        self._is_goal = compiler.function([*self._levels_source(), f"return {self._test(self.goal, {})}"])
        stride = dict(zip(jugs.names, self.strides, strict=True))
        self.pours = []  # the two jugs (None is tap or drain), and what each unit poured adds to a code
        for source, target in jugs.ways_to_pour():
            shift = stride.get(target, 0) - stride.get(source, 0)
            self.pours.append((jugs.position.get(source), jugs.position.get(target), shift))
        self.branching = len(self.pours)

    def decode(self, code: Value) -> Levels:
        return Levels.of(self.jugs.names, self.digits(code))

    def digits(self, code: Value) -> list[Value]:
        """The levels of one code, or of an array of them."""
        levels = []
        for radix in self.radices:
            rest = code // radix  # on arrays this is several times faster than `divmod`
            levels.append(code - rest * radix)
            code = rest
        return levels

    def is_goal(self, code: int) -> bool:
        return bool(self._is_goal(code))

    def has_goal(self, codes: Iterable[int]) -> bool:
        return any(map(self._is_goal, codes))

    def step(self, code: int, after: int) -> Step[Pour, int]:
        pour = self._pour(tuple(map(sub, self.digits(after), self.digits(code))))
        return pour, after, pour.amount if self.jugs.by_volume else 1

    def moves_along(self, codes: Sequence[int]) -> Iterable[Pour]:
        changes_by_jug = []
        for stride, radix in zip(self.strides, self.radices, strict=True):
            levels = [code // stride % radix for code in codes]
            changes_by_jug.append(map(sub, levels[1:], levels))
        return map(lru_cache(64)(self._pour), zip(*changes_by_jug, strict=True))

    def _pour(self, changes: tuple[int, ...]) -> Pour:
        """The pour that changes the levels by these amounts: (0, -3, 3) is 3 from the second to the third."""
        loss = min(changes)
        gain = max(changes)
        source = self.jugs.names[changes.index(loss)] if loss < 0 else TAP
        target = self.jugs.names[changes.index(gain)] if gain > 0 else DRAIN
        return Pour(source, target, max(gain, -loss))

    # Source code, in which `n0` is the level of jug 0, and `room0` its room

    @cached_property
    def successors(self) -> Callable[[int], list[int]]:
        """Each pour as one would write it by hand."""
        lines = ["found = []", *self._levels_source()]
        lines += [f"room{jug} = {size} - n{jug}" for jug, size in enumerate(self.jugs.sizes)]
        for source, target, shift in self.pours:
            held = f"n{source}"
            room = f"room{target}"
            if source is None:
                amount = room
            elif target is None:
                amount = held
            else:
                amount = f"{held} if {held} < {room} else {room}"
            after = {source: f"({held} - amount)", target: f"(n{target} + amount)"}
            allowed = "".join(f" and not ({self._test(rule.condition, after)})" for rule in self.jugs.rules)
            lines.append(f"if (amount := {amount}){allowed}: found.append(code + amount * {shift})")
        return compiler.function([*lines, "return found"])

    def _levels_source(self) -> Iterator[str]:
        for jug, (stride, radix) in enumerate(zip(self.strides, self.radices, strict=True)):
            line = f"n{jug} = code"
            if stride > 1:
                line += f" // {stride}"
            if stride * radix < self.size:
                line += f" % {radix}"
            yield line

    def _test(self, condition: Term, changed: dict[int | None, str]) -> str:
        levels = {name: changed.get(jug, f"n{jug}") for name, jug in self.jugs.position.items()}
        return compiler.truth(condition, levels | {TOTAL: compiler.added(levels.values())})


def _goal_as_condition(jugs: Jugs) -> Term:
    def holds(name: str, amount: int) -> Term:
        return Comparison((Name(name), Number(amount)), ("==",))

    levels, in_any, total = jugs.goal
    wanted = (*zip(jugs.names, levels, strict=True), (TOTAL, total))
    parts = [holds(name, amount) for name, amount in wanted if amount is not None]
    if in_any is not None:
        parts.append(Or(tuple(holds(name, in_any) for name in jugs.names)))
    return And((Number(1), *parts))
