"""What every exact form comes down to: moves and states as they were written, in order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from rivercross.answers.reading import AMBIGUOUS, Unreadable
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


def numbering(numbers: Iterable[int], *meanings: Mapping[int, str]) -> dict[int, str]:
    """What an answer's numbers stand for, if just one meaning explains them all.

    >>> numbering([3, 5], {3: "A", 5: "B"}, {1: "A", 2: "B"})
    {3: 'A', 5: 'B'}
    """
    used = sorted(set(numbers))
    fitting = [{n: meaning[n] for n in used} for meaning in meanings if meaning.keys() >= set(used)]
    if not fitting:
        raise NotExact
    if any(other != fitting[0] for other in fitting):
        raise Unreadable(AMBIGUOUS, ", ".join(map(str, used)))
    return fitting[0]


def by_measure(names: Sequence[str], measures: Sequence[int | None]) -> dict[int, str]:
    """Each size or time that only one of them has, with its name."""
    owners: dict[int | None, list[str]] = {}
    for name, measure in zip(names, measures, strict=True):
        owners.setdefault(measure, []).append(name)
    return {measure: own[0] for measure, own in owners.items() if measure is not None and len(own) == 1}
