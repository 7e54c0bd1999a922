"""What rivers and jugs have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Generic, TypeVar

from rivercross.limits import Meter
from rivercross.puzzles.protocol import Model, S
from rivercross.words.phrase import Label, Message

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
        return f"<{type(self).__name__} {self.title.en!r}>" if self.title else f"<{type(self).__name__}>"

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import puzzle_html

        return puzzle_html(self)
