"""What a puzzle is. A search needs only `Puzzle`; rivers and jugs follow it through `LoadedPuzzle`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Generic, Protocol, TypeVar

from rivercross.support.errors import BadInput, expected
from rivercross.support.limits import Meter
from rivercross.support.messages import Label, Message
from rivercross.support.text import cut

S = TypeVar("S", bound=Hashable)  # a state
M = TypeVar("M")  # a move
M_co = TypeVar("M_co", covariant=True)

Step = tuple[M, S, int]  # a move, the state that it leads to, and its cost


class Puzzle(Protocol[S, M_co]):
    """A start, a goal, and the moves between states. Moves need not be reversible."""

    @property
    def start(self) -> S:
        """The first state."""

    def is_goal(self, state: S, /) -> bool:
        """Whether a solution ends here."""

    def moves(self, state: S, /) -> Iterable[tuple[M_co, S, int]]:
        """Yield `(move, next state, cost)` in a fixed order. Each cost is a positive integer."""


class Refusal:
    """Why a move cannot be made: a code such as "too_heavy", and the facts. `wording` puts it in words."""

    __slots__ = ("code", "facts", "unsafe_state")

    def __init__(self, code: str, *, unsafe_state: bool = False, **facts: object) -> None:
        self.code = code
        self.facts: dict[str, Any] = facts
        self.unsafe_state = unsafe_state  # whether its only fault is the state that it leads to


@dataclass(frozen=True, repr=False, kw_only=True)
class LoadedPuzzle(ABC, Generic[S, M]):
    """A puzzle that can judge any move. The solver, the checker, the graph and the page all ask `attempt`."""

    start: S
    max_cost: int | None = None
    title: Label | None = None
    unit: Label | None = None  # of levels or times
    document: Mapping[str, Any] = field(compare=False)  # the puzzle file that describes it

    @abstractmethod
    def is_goal(self, state: S) -> bool:
        """Whether a solution ends here."""

    @abstractmethod
    def candidates(self, state: S) -> Iterable[M]:
        """The moves worth trying here, in the puzzle's fixed order. No legal move is left out."""

    @abstractmethod
    def attempt(self, state: S, move: M) -> tuple[S, int] | Refusal:
        """Where a move leads and what it costs, or why it cannot be made."""

    @abstractmethod
    def outcome(self, state: S, move: M) -> tuple[S, int]:
        """The same for a move that is known to be legal, or whose only fault is where it leads."""

    @abstractmethod
    def start_refusal(self) -> Refusal | None:
        """The rule that the start breaks, if any."""

    def moves(self, state: S, meter: Meter | None = None) -> Iterator[Step[M, S]]:
        """The candidates that are legal. There may be billions to try, so a search lends its meter."""
        candidates = self.candidates(state)
        if meter:
            candidates = meter.watch_moves(candidates)
        for move in candidates:
            outcome = self.attempt(state, move)
            if not isinstance(outcome, Refusal):
                after, cost = outcome
                yield move, after, cost

    def replay(self, moves: Iterable[M]) -> Iterator[Step[M, S]]:
        """Each of these legal moves from the start, with the state that it leads to and its cost."""
        state = self.start
        for move in moves:
            state, cost = self.outcome(state, move)
            yield move, state, cost

    def __getstate__(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name) for part in fields(self)}  # without the caches

    def __repr__(self) -> str:
        title = f" {cut(self.title.en, 60)!r}" if self.title else ""
        return f"<{type(self).__name__}{title}>"

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import puzzle_html  # Jupyter asks the object, so this import points up

        return puzzle_html(self)


def not_a_puzzle(value: object) -> BadInput:
    """The error for something that was passed where a puzzle belongs."""
    return expected(Message("a puzzle, such as load('monks')"), value)
