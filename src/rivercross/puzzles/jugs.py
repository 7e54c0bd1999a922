"""Jug puzzles: what a pour does, and what no pouring can do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import gcd
from typing import NamedTuple

from rivercross.limits import Meter
from rivercross.puzzles.loaded import Loaded
from rivercross.puzzles.protocol import Space
from rivercross.words import nouns, reasons
from rivercross.words.phrase import Message, quoted

TAP, DRAIN = "tap", "drain"

Levels = tuple[int, ...]


class Pour(NamedTuple):
    source: str  # a jug, or the tap
    target: str  # a jug, or the drain
    amount: int

    def to_dict(self) -> dict[str, object]:
        return {"from": self.source, "to": self.target, "amount": self.amount}


class JugGoal(NamedTuple):
    levels: tuple[int | None, ...]
    any: int | None = None
    total: int | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Jugs(Loaded[Levels, Pour]):
    names: tuple[str, ...]
    sizes: tuple[int, ...]
    start: Levels
    goal: JugGoal
    tap: bool = False
    by_volume: bool = False

    def is_goal(self, state: Levels) -> bool:
        levels, in_any, total = self.goal
        return (
            (in_any is None or in_any in state)
            and (total is None or total == sum(state))
            and all(wanted in (None, level) for wanted, level in zip(levels, state, strict=True))
        )

    def moves(self, state: Levels, meter: Meter | None = None) -> Iterator[tuple[Pour, Levels, int]]:
        """Each pour that moves something, by source and then by target, with tap and drain last."""
        for tried, (source, target) in enumerate(self.ways_to_pour()):
            if meter:
                meter.tick(tried)
            if (pour := self.pour(state, source, target)).amount:
                yield pour, self.after(state, pour), self.cost(pour)

    def ways_to_pour(self) -> Iterator[tuple[str, str]]:
        sources, targets = (
            ((*self.names, TAP), (*self.names, DRAIN)) if self.tap else (self.names, self.names)
        )
        return (pair for pair in product(sources, targets) if _can_pour(*pair))

    def pour(self, state: Levels, source: str, target: str) -> Pour:
        """A pour runs until its source is empty or its target is full."""
        if target == DRAIN:
            return Pour(source, target, state[self.position[source]])
        room = self.sizes[self.position[target]] - state[self.position[target]]
        return Pour(source, target, room if source == TAP else min(room, state[self.position[source]]))

    def after(self, state: Levels, move: Pour) -> Levels:
        levels = list(state)
        if move.source != TAP:
            levels[self.position[move.source]] -= move.amount
        if move.target != DRAIN:
            levels[self.position[move.target]] += move.amount
        return tuple(levels)

    def _outline(self) -> str:
        return f"sizes {', '.join(map(str, self.sizes))}"

    def cost(self, move: Pour) -> int:
        return move.amount if self.by_volume else 1

    def refusal(self, state: Levels, move: Pour) -> Message | None:
        if refusal := self.pair_refusal(move.source, move.target):
            return refusal
        amount = self.pour(state, move.source, move.target).amount
        return None if amount == move.amount else reasons.WRONG_AMOUNT(amount=amount, stated=move.amount)

    def pair_refusal(self, source: str, target: str) -> Message | None:
        """Why nothing can ever be poured from the one to the other."""
        for name in (source, target):
            if name not in self.position and name not in (TAP, DRAIN):
                return reasons.NOT_IN_CAST(name=name, shown=quoted(name))
        if not self.tap and (source == TAP or target == DRAIN):
            return reasons.NO_TAP()
        if not _can_pour(source, target):
            shown = {TAP: nouns.TAP, DRAIN: nouns.DRAIN}
            return reasons.NO_POUR(source=shown.get(source, source), target=shown.get(target, target))
        return None

    @cached_property
    def position(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.names)}

    def space(self, meter: Meter, *, named: bool = False) -> Space:
        from rivercross.puzzles.spaces.jugs import JugSpace

        return JugSpace(self, meter)

    def quick_space(self, meter: Meter, *, named: bool = False) -> Space:
        from rivercross.puzzles.spaces.jugs import PackedJugs

        return PackedJugs(self, meter) if PackedJugs.suits(self) else self.space(meter)

    def obstacle(self) -> Message | None:
        return (
            None
            if self.is_goal(self.start)
            else self._too_much() or self._out_of_step() or self._all_partly_full()
        )

    def _too_much(self) -> Message | None:
        levels, in_any, total = self.goal
        by_jug = zip(levels, self.sizes, self.names, strict=True)
        for fault, amount, room, jug in (
            *((reasons.MORE_THAN_JUG, *wanted) for wanted in by_jug),
            (reasons.MORE_THAN_ANY, in_any, max(self.sizes), ""),
            (reasons.MORE_THAN_HELD, total, sum(self.sizes), ""),
        ):
            if amount is not None and amount > room:
                return fault(amount=amount, room=room, jug=jug)
        if self.tap:
            return None
        water = sum(self.start)
        in_levels = sum(level or 0 for level in levels)
        for amount, exactly in ((in_levels, None not in levels), (in_any, False), (total, True)):
            if amount is not None and (amount != water if exactly else amount > water):
                return reasons.WATER_IS_FIXED(amount=amount, water=water)
        spare = sum(size for size, level in zip(self.sizes, levels, strict=True) if level is None)
        if water - in_levels > spare:
            return reasons.MORE_THAN_REST(amount=water - in_levels, room=spare)
        return None

    def _out_of_step(self) -> Message | None:
        water = sum(self.start)
        # A jug that can never be filled never measures anything.
        divisor = gcd(*self.start, *(size for size in self.sizes if self.tap or size <= water))
        for amount in (*self.goal.levels, self.goal.any, self.goal.total):
            if amount and divisor and amount % divisor:
                return reasons.ALWAYS_MULTIPLE(amount=amount, divisor=divisor)
        return None

    def _all_partly_full(self) -> Message | None:
        wanted = zip(self.goal.levels, self.sizes, strict=True)
        if all(level is not None and 0 < level < size for level, size in wanted):
            return reasons.NONE_EMPTY_OR_FULL()
        return None


def _can_pour(source: str, target: str) -> bool:
    return source not in (target, DRAIN) and target != TAP and (source, target) != (TAP, DRAIN)
