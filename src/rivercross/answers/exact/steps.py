"""What every exact form comes down to: moves and states as they were written, in order."""

from collections.abc import Callable, Sequence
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


Step = Told | Shown | Row


class Layout(NamedTuple):
    """One way to read rows: whom or what each column counts, and the state that a row then is."""

    names: Sequence[str]
    state: Callable[[Values], State]
