"""Random choices that depend on a key alone. Python's `random` may change from one version to the next."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Each throw is SHA-256 of the key and the number of throws so far.

    >>> dice = Dice("example", 1)
    >>> dice.between(1, 6), dice.choice("abc"), dice.shuffled(range(4))
    (2, 'c', [2, 3, 0, 1])
    """

    def __init__(self, *key: str | int) -> None:
        self._key, self._throws = "/".join(map(str, key)), count()

    def between(self, least: int, most: int) -> int:
        digest = sha256(f"{self._key}/{next(self._throws)}".encode()).digest()
        return least + int.from_bytes(digest, "big") % (most - least + 1)

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Iterable[Item], n: int) -> list[Item]:
        """So many of the items, or all if there are fewer, in a random order."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(min(n, len(left)))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))
