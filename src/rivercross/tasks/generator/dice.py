"""Random choices that are the same on every machine."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Every choice comes from `Random.random`, the one method that Python promises never to change.

    >>> dice = Dice("example", 1)
    >>> dice.between(1, 6), dice.choice("abc"), dice.shuffled(range(4))
    (4, 'a', [0, 2, 1, 3])
    """

    def __init__(self, *key: object, instead: Mapping[int, float] | None = None) -> None:
        """The throws depend on the key alone, but for those that `instead` replaces, counted from 1."""
        self._random = Random("/".join(map(str, key)))
        self._instead = instead or {}
        self.throws = 0

    def throw(self) -> float:
        """A number from 0 up to 1."""
        self.throws += 1
        return self._instead.get(self.throws, self._random.random())

    def between(self, least: int, most: int) -> int:
        """A whole number, which may be either end."""
        return least + int(self.throw() * (most - least + 1))

    def chance(self, percent: int) -> bool:
        """True so many times in a hundred."""
        return self.between(1, 100) <= percent

    def choice(self, items: Sequence[Item]) -> Item:
        """One of the items."""
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[Item], n: int) -> list[Item]:
        """So many of the items, or all if there are fewer.

        Where one is taken already, the next will do. So another throw for one seldom changes the others.
        """
        taken: list[int] = []
        for _ in range(min(n, len(items))):
            at = self.between(0, len(items) - 1)
            while at in taken:
                at = (at + 1) % len(items)
            taken.append(at)
        return [items[at] for at in taken]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """The items in any order."""
        return sorted(items, key=lambda _: self.throw())
