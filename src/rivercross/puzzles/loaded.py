"""What rivers and jugs have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Generic, TypeVar

from rivercross.limits import Meter
from rivercross.puzzles.protocol import Model, S
from rivercross.words.phrase import Label, Message, cut

M = TypeVar("M")


@dataclass(frozen=True, repr=False, kw_only=True)
class Loaded(Model, Generic[S, M]):
    """A puzzle that `load` made. It follows the `Puzzle` protocol, and can also judge any move."""

    start: S
    title: Label | None = None
    max_cost: int | None = None
    document: Mapping[str, Any] = field(compare=False)  # the puzzle file that describes it

    @abstractmethod
    def is_goal(self, state: S) -> bool: ...

    @abstractmethod
    def moves(self, state: S, meter: Meter | None = None) -> Iterator[tuple[M, S, int]]: ...

    @abstractmethod
    def refusal(self, state: S, move: M) -> Message | None:
        """Why this move cannot be made here, or None if it can."""

    @abstractmethod
    def after(self, state: S, move: M) -> S:
        """The state that a move leads to, even if it breaks a rule there."""

    @abstractmethod
    def cost(self, move: M) -> int: ...

    def start_refusal(self) -> Message | None:
        """The rule that the start breaks, if any."""
        return None

    def __getstate__(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}  # without the caches

    def __repr__(self) -> str:
        title = f" {cut(self.title.en, 60)!r}" if self.title else ""
        return f"<{type(self).__name__}{title}: {cut(self._outline(), 60)}>"

    @abstractmethod
    def _outline(self) -> str:
        """Enough to tell it from others of its title."""

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import puzzle_html

        return puzzle_html(self)
