"""What every exact form comes down to: moves and states as they were written, in order."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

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


class Notation(Protocol):
    """What each kind of puzzle writes in its own way."""

    separator: str  # a pattern for what stands between two moves

    def moves(self, items: Sequence[object]) -> list[Told]:
        """One move for each text, list or JSON object, or else `NotExact`."""

    def layouts(self, first: Values) -> Iterator[Layout]:
        """How rows that begin with this one may be laid out, the most usual way first."""

    def may_label(self, label: str, name: str) -> bool:
        """Whether this may be the label of the column with that name."""

    def is_possible(self, state: State) -> bool:
        """Whether the numbers make sense, rules apart."""

    def is_same(self, shown: State, state: State) -> bool:
        """Whether a state that was written is this one."""

    def move_between(self, before: State, after: State) -> Move | None:
        """The move, legal or not, that would lead from the one state to the other."""
