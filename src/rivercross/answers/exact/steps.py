"""What every exact form comes down to: moves and states as they were written, in order."""

from collections.abc import Callable
from typing import NamedTuple

from rivercross.rules import Move, State


class NotExact(Exception):
    """The text is not in the form that is being tried."""


class Told(NamedTuple):
    """A move. Its words may leave something to the state, such as which way the boat goes."""

    words: str
    move_from: Callable[[State], Move]


class Shown(NamedTuple):
    """A state."""

    words: str
    state: State


Values = tuple[int | str, ...]  # (3, 3, "left")


class Row(NamedTuple):
    """A state, before it is known which of its numbers is which."""

    words: str
    values: Values
    labels: tuple[str, ...] = ()  # of its fields, or of its table's columns
    legend: str = ""  # the words that introduce the rows


Step = Told | Shown | Row


class Column(NamedTuple):
    """What one number of a row gives: a jug's level, a kind's count at a place, or where the boat is."""

    name: str
    place: str = ""
    at_start: int | str | None = None  # what the first row has for the boat


Layout = list[Column]
