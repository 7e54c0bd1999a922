"""A puzzle's structure: all that matters to its solutions, and no names."""

import json
from base64 import b32encode
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import chain, groupby, permutations, product
from math import gcd
from typing import Any, NamedTuple, Protocol

Document = dict[str, Any]

_CONDITIONS = {
    "outnumbered": "0 < {0} < {1}",
    "not ahead": "0 < {0} <= {1}",
    "unguarded": "{0} and {1} and not {2}",
    "away from own": "own.{0} and {1} and not own.{2}",
    "together": "{0} and {1}",
}
_EITHER_WAY = ("unguarded", "together")  # the first two names may change places
_NEAR = 2  # how many steps a weight limit or a goal may be from one that can be met


class Names(NamedTuple):
    nouns: Sequence[Document]  # for each kind and then each role, or each jug: its name and its other words
    unit: Document | None = None


class Structure(Protocol):
    def canonical(self) -> object:
        """Plain data that is equal for two structures just if they differ only in order and scale."""

    def neighbours(self) -> Iterator["Structure"]:
        """The puzzles with a slightly higher weight limit, or a slightly different amount as the goal."""

    def document(self, words: Names) -> Document: ...


def identify(structure: Structure) -> str:
    digest = sha256(json.dumps(structure.canonical(), separators=(",", ":")).encode()).digest()
    return b32encode(digest[:10]).decode().lower()


class Passengers(NamedTuple):
    """One kind, or one member of a family."""

    number: int = 1
    across: int = 0  # how many start on the far bank
    rows: bool = True
    weight: int = 0
    time: int = 0


class Ban(NamedTuple):
    """A rule. It numbers the kinds from 0, and the families' roles after them."""

    shape: str  # a key of `_CONDITIONS`
    who: tuple[int, ...]
    where: str = ""  # "land" or "boat", unless it holds everywhere

    def renumbered(self, numbers: Mapping[int, int]) -> "Ban":
        """Its one form once these kinds have other numbers."""
        who = [numbers.get(at, at) for at in self.who]
        if self.shape in _EITHER_WAY:
            who[:2] = sorted(who[:2])
        return self._replace(who=tuple(who))

    def table(self, names: Sequence[str]) -> Document:
        never = _CONDITIONS[self.shape].format(*(names[at] for at in self.who))
        return _given(never=never, where=self.where)


class RiverStructure(NamedTuple):
    """Everyone must reach the far bank."""

    kinds: tuple[Passengers, ...]
    families: tuple[tuple[Passengers, ...], ...] = ()
    bans: tuple[Ban, ...] = ()
    seats: int | None = None
    max_weight: int | None = None

    def canonical(self) -> object:
        """The least of all the ways to number the kinds. Only kinds that look alike need change places."""
        kilos = gcd(self.max_weight or 0, *(kind.weight for kind in self.kinds)) or 1
        minutes = gcd(*(kind.time for kind in self.kinds)) or 1
        kinds = [kind._replace(weight=kind.weight // kilos, time=kind.time // minutes) for kind in self.kinds]

        def looks(at: int) -> tuple[Passengers, int]:
            return kinds[at], sum(at in ban.who for ban in self.bans)

        alike = (permutations(run) for _, run in groupby(sorted(range(len(kinds)), key=looks), looks))
        bans = min(self._bans_for([*chain(*order)]) for order in product(*alike))
        limit = self.max_weight and self.max_weight // kilos
        return "river", sorted(kinds), sorted(self.families), bans, self.seats, limit

    def _bans_for(self, order: Sequence[int]) -> list[Ban]:
        """The rules as they read once the kinds stand in this order."""
        numbers = {old: new for new, old in enumerate(order)}
        return sorted(ban.renumbered(numbers) for ban in self.bans)

    def neighbours(self) -> Iterator["RiverStructure"]:
        if self.max_weight:
            step = gcd(self.max_weight, *(kind.weight for kind in self.kinds))
            yield from (self._replace(max_weight=self.max_weight + n * step) for n in range(1, _NEAR + 1))

    def document(self, words: Names) -> Document:
        names = [noun["name"] for noun in words.nouns]
        cast = {
            name: _given(count=kind.number, weight=kind.weight, time=kind.time)
            | _given(**noun | {"name": None})
            for name, noun, kind in zip(names, words.nouns, self.kinds, strict=False)
        }
        across: dict[str, int] = {}
        rowers = []
        for name, members in self._members(names).items():
            across |= {member: one.across for member, one in members.items()}
            able = [member for member, one in members.items() if one.rows]
            rowers += [name] if len(able) == len(members) else able
        return _given(
            scene="bridge" if any(kind.time for kind in self.kinds) else None,
            unit=words.unit,
            cast=cast,
            families=_given(count=len(self.families), members=words.nouns[len(self.kinds) :]),
            boat=_given(seats=self.seats, max_weight=self.max_weight, rowers=rowers != names and rowers),
            start=_given(right=_given(**across)),
            rules=[ban.table(names) for ban in self.bans],
        )

    def _members(self, names: Sequence[str]) -> dict[str, dict[str, Passengers]]:
        """Under each role its members, and under each kind just itself."""
        roles = zip(names[len(self.kinds) :], zip(*self.families, strict=True), strict=True)
        return {name: {name: kind} for name, kind in zip(names, self.kinds, strict=False)} | {
            role: {f"{role}{n}": one for n, one in enumerate(members, 1)} for role, members in roles
        }


class Jug(NamedTuple):
    holds: int
    start: int = 0
    goal: int = 0  # 0 if the goal does not name this jug
    never: int = 0  # a level that is forbidden, unless it is 0


class JugStructure(NamedTuple):
    jugs: tuple[Jug, ...]
    tap: bool
    by_volume: bool = False
    in_any: int = 0  # the goal, if it names no jug

    def canonical(self) -> object:
        unit = self._unit
        jugs = sorted([amount // unit for amount in jug] for jug in self.jugs)
        return "jugs", jugs, self.tap, self.by_volume, self.in_any // unit

    @property
    def _unit(self) -> int:
        return gcd(self.in_any, *chain(*self.jugs))

    def neighbours(self) -> Iterator["JugStructure"]:
        for steps, sign in product(range(1, _NEAR + 1), (-1, 1)):
            amount = max(self.in_any, *(jug.goal for jug in self.jugs)) + sign * steps * self._unit
            if amount > 0:
                jugs = tuple(jug._replace(goal=jug.goal and amount) for jug in self.jugs)
                yield self._replace(jugs=jugs, in_any=self.in_any and amount)

    def document(self, words: Names) -> Document:
        jugs = {noun["name"]: jug for noun, jug in zip(words.nouns, self.jugs, strict=True)}
        nevers = [f"{name} == {jug.never}" for name, jug in jugs.items() if jug.never]
        return {
            "unit": words.unit,
            "tap": self.tap,
            "minimize": "volume" if self.by_volume else "moves",
            "jugs": {name: {"holds": jug.holds, "start": jug.start} for name, jug in jugs.items()},
            "goal": _given(any=self.in_any, **{name: jug.goal for name, jug in jugs.items()}),
            **_given(rules=[{"never": never} for never in nevers]),
        }


def _given(**entries: object) -> Document:
    return {key: value for key, value in entries.items() if value}
