"""A river without families, packed into integers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from operator import mul, sub
from typing import Any

from rivercross.rules.cast import Load
from rivercross.rules.conditions import BOAT, TOTAL
from rivercross.rules.puzzle import Step
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.solver.analysis import CrossingBound, RiverAnalysis
from rivercross.solver.engine import Encoded
from rivercross.solver.fast import compiler
from rivercross.solver.fast.packed import MACHINE_INTEGER, Packed
from rivercross.support.limits import Meter

_PLACES, _KINDS = 6, 32  # beyond these, a table of every load on every route is mostly zeros
_TABLE_CELLS = 3_000_000


def pack(analysis: RiverAnalysis, meter: Meter) -> "PackedRiver | None":
    river = analysis.puzzle
    places, kinds = len(river.places), len(river.cast.kinds)
    if river.cast.families or places > _PLACES or kinds > _KINDS:
        return None
    most = min(_TABLE_CELLS // (kinds + 1), meter.max_states // 4) // (places * (places - 1))
    return None if analysis.has_more_loads_than(most) else PackedRiver(analysis, meter)


class PackedRiver(Packed):
    """The digits of a code, lowest first: the boat's place, then each kind's count at each later place.

    Whoever is at none of those is at the first place.
    """

    original: River
    reversible = True  # whoever has just crossed can row back, to a state that was safe

    def __init__(self, analysis: RiverAnalysis, meter: Meter) -> None:
        super().__init__(river := analysis.puzzle, meter)
        everyone, self.places = river.cast.everyone, len(river.places)
        self.radices = [n + 1 for n in everyone]
        *strides, self.size = accumulate(self.radices * (self.places - 1), mul, initial=self.places)
        meter.allow_for(self.size.bit_length() // 7 // 32 * 32)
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
        return state.boat + sum(map(mul, chain(*state.groups), chain(*self.strides)))

    def decode(self, code: int) -> RiverState:
        boat, groups = self.digits(code)
        return self.original.state(tuple(map(tuple, groups)), boat)

    def digits(self, code: Any) -> tuple[Any, list[list[Any]]]:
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
        return there - here + sum(n * (self.strides[there][at] - self.strides[here][at]) for at, n in load)

    def is_goal(self, code: int) -> bool:
        return self.original.is_goal(self.decode(code)) if self.sole_goal is None else code == self.sole_goal

    def has_goal(self, codes: Collection[int]) -> bool:
        return super().has_goal(codes) if self.sole_goal is None else self.sole_goal in codes

    def step(self, code: int, after: int) -> Step[Encoded, Encoded]:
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
        successors: Callable[[int], list[int]] = compiler.function(source, crossings=table)
        return successors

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


def _split_digit(code: Any, radix: int) -> tuple[Any, Any]:
    """The lowest digit and the rest. On arrays this is several times faster than `divmod`."""
    rest = code // radix
    return code - rest * radix, rest
