"""What a caller asks `generate` for, checked."""

from fractions import Fraction
from typing import NamedTuple

from rivercross.loading.entry import Entry
from rivercross.loading.settings import number
from rivercross.support.messages import Message
from rivercross.support.values import is_list, plain
from rivercross.tasks.generator.families import FAMILIES
from rivercross.tasks.generator.rating import PeopleRating
from rivercross.tasks.sweep import range_in

SPLITS = ("train", "test")


class Request(NamedTuple):
    """The arguments of `generate` that decide which puzzles come."""

    n: int
    seed: int
    families: tuple[str, ...]
    levels: range
    impossible: Fraction
    unique: bool
    split: str | None

    @classmethod
    def of(
        cls,
        n: object,
        seed: object,
        family: object,
        level: object,
        impossible: object,
        unique: object,
        split: object,
    ) -> "Request":
        """Check a caller's arguments."""
        return cls(
            n=Entry(n, "n").number(),
            seed=Entry(seed, "seed").number(),
            families=_families(family),
            levels=PeopleRating.levels if level is None else _levels(Entry(level, "level")),
            impossible=_share(Entry(impossible, "impossible")),
            unique=Entry(unique, "unique").flag(),
            split=None if split is None else Entry(split, "split").one_of(SPLITS),
        )


def _families(given: object) -> tuple[str, ...]:
    """All of them, unless some are named; and always in one order."""
    named = given if is_list(given) or isinstance(given, set) else [given]
    wanted = {Entry(name, "family").one_of(FAMILIES) for name in named if name is not None}
    return tuple(name for name in FAMILIES if name in wanted or not wanted)


def _levels(entry: Entry) -> range:
    levels = range_in(entry)
    if levels is None:
        level = number(entry, least=1)
        return range(level, level + 1)
    Entry(min(levels[0], levels[-1]), entry.key).number(least=1)
    return levels


def _share(entry: Entry) -> Fraction:
    share = plain(entry.value)
    if type(share) not in (int, float, Fraction) or not 0 <= share <= 1:
        raise entry.expected(Message("a share from 0 to 1"))
    return Fraction(share).limit_denominator(10**6)  # 0.1 is a tenth, and 1/3 a third
