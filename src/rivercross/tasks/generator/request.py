"""What a caller asks `generate` for, checked."""

from fractions import Fraction
from typing import Any, NamedTuple

from rivercross.loading.entry import Entry
from rivercross.support.errors import unknown
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.values import is_list, plain
from rivercross.tasks.generator.dice import Dice
from rivercross.tasks.generator.families import FAMILIES
from rivercross.tasks.generator.rating import LEVELS

EDITIONS = (1,)
SPLITS = ("train", "test")


class Request(NamedTuple):
    n: int
    seed: int
    families: tuple[str, ...]
    level: int | None
    impossible: Fraction
    unique: bool
    split: str | None
    edition: int

    @classmethod
    def of(
        cls,
        n: Any,
        seed: Any,
        family: Any,
        level: Any,
        impossible: Any,
        unique: Any,
        split: Any,
        edition: Any,
    ) -> "Request":
        """Check a caller's arguments."""
        named = [] if family is None else family if is_list(family) or isinstance(family, set) else [family]
        wanted = {Entry(name, "family").one_of(FAMILIES) for name in named}
        return cls(
            n=Entry(n, "n").number(),
            seed=Entry(seed, "seed").number(),
            families=tuple(name for name in FAMILIES if name in wanted or not wanted),
            level=None if level is None else _level(Entry(level, "level")),
            impossible=_share(Entry(impossible, "impossible")),
            unique=Entry(unique, "unique").flag(),
            split=None if split is None else Entry(split, "split").one_of(SPLITS),
            edition=_edition(Entry(edition, "edition")),
        )

    def dice(self, *purpose: str | int) -> Dice:
        return Dice(self.edition, self.seed, *purpose)


def _level(entry: Entry) -> int:
    level = plain(entry.value)
    if type(level) is not int or level not in LEVELS:
        raise entry.expected(
            Message("a whole number from {least} to {most}", least=LEVELS[0], most=LEVELS[-1])
        )
    return level


def _edition(entry: Entry) -> int:
    if entry.number() not in EDITIONS:
        raise unknown(
            Reason("unknown_name", "{shown} is not allowed; {hint}"),
            str(entry.number()),
            map(str, EDITIONS),
            key=entry.key,
        )
    return entry.number()


def _share(entry: Entry) -> Fraction:
    share = plain(entry.value)
    if type(share) not in (int, float, Fraction) or not 0 <= share <= 1:
        raise entry.expected(Message("a share from 0 to 1"))
    return Fraction(share).limit_denominator(10**6)  # 0.1 is a tenth, and 1/3 a third
