"""The rules of jug puzzles: what a pour does, and when it is refused."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from rivercross.rules.conditions import TOTAL, Rule
from rivercross.rules.puzzle import LoadedPuzzle, Refusal

TAP = "tap"
DRAIN = "drain"


class Levels(tuple[int, ...]):
    """A state: how much is in each jug."""

    names: tuple[str, ...]

    @classmethod
    def of(cls, names: tuple[str, ...], amounts: Iterable[int]) -> Levels:
        """So much in the jugs of these names."""
        levels = cls(amounts)
        levels.names = names
        return levels

    def by_name(self) -> dict[str, int]:
        """The level of each jug."""
        return dict(zip(self.names, self, strict=True))

    def census(self) -> dict[str, int]:
        """The value of each name that a condition may use."""
        return self.by_name() | {TOTAL: sum(self)}

    def to_dict(self) -> dict[str, object]:
        """The state as JSON shows it."""
        return {"levels": self.by_name()}


class Pour(NamedTuple):
    """A move."""

    source: str  # a jug, or the tap
    target: str  # a jug, or the drain
    amount: int

    def to_dict(self) -> dict[str, object]:
        """The move as JSON shows it."""
        return {"from": self.source, "to": self.target, "amount": self.amount}


def can_flow(source: str, target: str) -> bool:
    """Whether any puzzle could have this pour. Water never leaves the drain or enters the tap."""
    return source not in (target, DRAIN) and target != TAP and (source, target) != (TAP, DRAIN)


class JugGoal(NamedTuple):
    """The amounts that are wanted. All that are not None must hold."""

    levels: tuple[int | None, ...]
    any: int | None = None  # in some jug
    total: int | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Jugs(LoadedPuzzle[Levels, Pour]):
    """Jugs with no markings, and an amount to measure out."""

    names: tuple[str, ...]
    sizes: tuple[int, ...]
    start: Levels
    goal: JugGoal
    rules: tuple[Rule, ...] = ()
    tap: bool = False  # whether water can come from a tap, or go down a drain
    pours: frozenset[tuple[str, str]] | None = None  # the only sources and targets, if some are forbidden
    by_volume: bool = False  # whether a pour costs its amount, and not 1

    def is_goal(self, state: Levels) -> bool:
        """Whether every amount that the goal names is there."""
        levels, in_any, total = self.goal
        return (
            (in_any is None or in_any in state)
            and (total is None or total == sum(state))
            and all(wanted in (None, level) for wanted, level in zip(levels, state, strict=True))
        )

    def candidates(self, state: Levels) -> Iterator[Pour]:
        """Each pour that moves something."""
        for source, target in self.ways_to_pour():
            pour = self.pour(state, source, target)
            if pour.amount:
                yield pour

    def attempt(self, state: Levels, move: Pour) -> tuple[Levels, int] | Refusal:
        """The levels after a pour and its cost, or why it cannot be made."""
        if refusal := self.pair_refusal(move.source, move.target):
            return refusal
        amount = self.pour(state, move.source, move.target).amount
        if amount != move.amount:
            return Refusal("wrong_amount", amount=amount, stated=move.amount)
        after, cost = self.outcome(state, move)
        if refusal := self._level_refusal(after):
            return refusal
        return after, cost

    def outcome(self, state: Levels, move: Pour) -> tuple[Levels, int]:
        """The levels after a pour and its cost, with nothing checked."""
        levels = list(state)
        if move.source != TAP:
            levels[self.position[move.source]] -= move.amount
        if move.target != DRAIN:
            levels[self.position[move.target]] += move.amount
        cost = move.amount if self.by_volume else 1
        return Levels.of(self.names, levels), cost

    def pour(self, state: Levels, source: str, target: str) -> Pour:
        """A pour runs until its source is empty or its target is full."""
        if target == DRAIN:
            return Pour(source, target, state[self.position[source]])
        room = self.sizes[self.position[target]] - state[self.position[target]]
        if source == TAP:
            return Pour(source, target, room)
        return Pour(source, target, min(room, state[self.position[source]]))

    def start_refusal(self) -> Refusal | None:
        """The rule that the first levels break, if any."""
        return self._level_refusal(self.start)

    def _level_refusal(self, state: Levels) -> Refusal | None:
        for rule in self.rules:
            if rule.condition.value(state.census()):
                return Refusal("rule_broken", unsafe_state=True, rule=rule, levels=state)
        return None

    def pair_refusal(self, source: str, target: str) -> Refusal | None:
        """Why nothing can ever be poured from the one to the other."""
        for name in (source, target):
            if name not in self.position and name not in (TAP, DRAIN):
                return Refusal("not_in_puzzle", name=name)
        if not self.tap and self.pours is None and (source == TAP or target == DRAIN):
            return Refusal("no_tap")
        if not self._is_a_way(source, target):
            return Refusal("no_pour", source=source, target=target)
        return None

    def ways_to_pour(self) -> Iterator[tuple[str, str]]:
        """Each source and target, by source and then by target, with tap and drain last."""
        sources = (*self.names, TAP) if self.tap else self.names
        targets = (*self.names, DRAIN) if self.tap else self.names
        for source, target in product(sources, targets):
            if self._is_a_way(source, target):
                yield source, target

    def _is_a_way(self, source: str, target: str) -> bool:
        if self.pours is not None:
            return (source, target) in self.pours
        return can_flow(source, target)

    @cached_property
    def has_tap(self) -> bool:
        """Whether some jug may be filled from the tap."""
        return any(not self.pair_refusal(TAP, name) for name in self.names)

    @cached_property
    def has_drain(self) -> bool:
        """Whether some jug may be emptied down the drain."""
        return any(not self.pair_refusal(name, DRAIN) for name in self.names)

    @cached_property
    def position(self) -> dict[str, int]:
        """Where each jug stands in `Levels`."""
        return {name: at for at, name in enumerate(self.names)}
