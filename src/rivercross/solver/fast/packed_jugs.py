"""Jugs whose moves all cost 1, packed into integers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul, sub
from typing import Any

from rivercross.rules.conditions import TOTAL, And, Comparison, Name, Number, Or, Term
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Levels, Pour
from rivercross.rules.puzzle import Step
from rivercross.solver.analysis import JugAnalysis
from rivercross.solver.engine import Encoded
from rivercross.solver.fast import compiler
from rivercross.solver.fast.packed import MACHINE_INTEGER, Packed
from rivercross.support.limits import Meter


def pack(analysis: JugAnalysis, meter: Meter) -> "PackedJugs | None":
    jugs = analysis.puzzle
    if jugs.by_volume or not compiler.is_quick_to_compile(
        len(jugs.sizes) ** 2, len(jugs.sizes) // 4, jugs.rules
    ):
        return None
    return PackedJugs(jugs, meter) if len(jugs.sizes) > 1 else None


class PackedJugs(Packed):
    """The digits of a code are the levels."""

    original: Jugs

    def __init__(self, jugs: Jugs, meter: Meter) -> None:
        super().__init__(jugs, meter)
        self.radices = [size + 1 for size in jugs.sizes]
        *self.strides, size = accumulate(self.radices, mul, initial=1)
        meter.allow_for(size.bit_length() // 7 // 32 * 32)
        self.start, self.goal = self.encode(jugs.start), _goal_as_condition(jugs)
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
        return sum(map(mul, state, self.strides))

    def decode(self, code: int) -> Levels:
        return Levels.of(self.original.names, self.digits(code))

    def digits(self, code: Any) -> list[Any]:
        """The levels of one code, or of an array of them."""
        return [code // stride % radix for stride, radix in zip(self.strides, self.radices, strict=True)]

    def is_goal(self, code: int) -> bool:
        return self._is_goal(code)

    def has_goal(self, codes: Iterable[int]) -> bool:
        return any(map(self._is_goal, codes))

    def step(self, code: int, after: int) -> Step[Encoded, Encoded]:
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
            amount = (
                room
                if source is None
                else held
                if target is None
                else f"{held} if {held} < {room} else {room}"
            )
            after = {source: f"({held} - amount)", target: f"(n{target} + amount)"}
            allowed = "".join(
                f" and not ({self._test(rule.condition, after)})" for rule in self.original.rules
            )
            yield f"if (amount := {amount}){allowed}: found.append(code + amount * {shift})"
        yield "return found"

    def _levels_source(self) -> Iterator[str]:
        for jug, (stride, radix) in enumerate(zip(self.strides, self.radices, strict=True)):
            yield (
                f"n{jug} = code"
                + f" // {stride}" * (stride > 1)
                + f" % {radix}" * (jug + 1 < len(self.radices))
            )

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
