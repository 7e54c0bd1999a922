"""What a search returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Generic, TypeVar

from rivercross.errors import language
from rivercross.puzzles.protocol import S
from rivercross.words.phrase import Lang, Message

M = TypeVar("M")


@dataclass(frozen=True, repr=False)
class Solution(Generic[S, M]):
    """Moves from the start that end on first reaching the goal, and repeat no state."""

    puzzle: Any = field(compare=False)
    moves: tuple[M, ...]
    cost: int
    _states: tuple[S, ...] | None = field(default=None, compare=False)  # None: found again by replaying

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def states(self) -> tuple[S, ...]:
        """The start, and the state after each move."""
        return tuple(replay(self))

    def to_dict(self) -> dict[str, object]:
        moves = [move.to_dict() if hasattr(move, "to_dict") else move for move in self.moves]
        return {"status": "solved", "length": self.length, "cost": self.cost, "moves": moves}

    def __repr__(self) -> str:
        return f"<Solution length={self.length} cost={self.cost}>"

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import solution_html

        return solution_html(self)


def replay(solution: Solution[S, Any]) -> Iterator[S]:
    """A solution's states one at a time: those of a thousand couples are too large to hold together."""
    if solution._states:
        return iter(solution._states)
    return accumulate(solution.moves, solution.puzzle.after, initial=solution.puzzle.start)


@dataclass(frozen=True, repr=False)
class Impossible:
    """Proof that there is no solution. It is falsy."""

    puzzle: Any = field(compare=False)
    message: Message = field(hash=False)

    @property
    def reason(self) -> str:
        return self.message.say("en")

    @property
    def code(self) -> str:
        return self.message.code

    def to_dict(self, lang: Lang = "en") -> dict[str, object]:
        return {"status": "impossible", **self.message.to_dict(language(lang))}

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<Impossible: {self.reason}>"

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import impossible_html

        return impossible_html(self)
