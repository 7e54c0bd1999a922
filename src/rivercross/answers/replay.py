"""An answer's moves, played one at a time as they are read, as far as the first fault."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, NoReturn

from rivercross.answers import verdicts
from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import Refusal
from rivercross.support.errors import RivercrossError
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted

_QUOTE_WIDTH = 80
OVER_BUDGET = "over_max_cost"

Attempt = Callable[[Any, Any], tuple[Any, int] | Refusal]


class Unreadable(RivercrossError):
    """These words cannot be read with certainty."""

    def __init__(self, words: str, why: Reason = verdicts.NOT_UNDERSTOOD) -> None:
        quote = " ".join(words.strip()[: 4 * _QUOTE_WIDTH].split())
        super().__init__(why.given(quote=quote[:_QUOTE_WIDTH], shown=quoted(quote, _QUOTE_WIDTH)))


class Illegal(Exception):
    """Ends a reading at its first wrong step."""


class Replay:
    """A reader asks it for the state, since words such as "the others" depend on that, and gives it moves."""

    def __init__(self, puzzle: RiverOrJugs, attempt: Attempt, state: Any) -> None:
        self.puzzle, self.state, self._attempt = puzzle, state, attempt
        self._first, self.cost = state, 0
        self.moves: list[Any] = []
        self.quotes: list[str] = []
        self.fault: Refusal | Reason | None = None  # why the last step is wrong
        self.doubt: Unreadable | None = None  # or why reading stopped

    def run(self, reading: "Reading") -> "Replay":
        try:
            reading(self)
        except Illegal:
            pass
        except Unreadable as doubt:
            self.doubt = doubt.with_traceback(None)
        return self

    def play(self, words: str, move: Any) -> None:
        self.moves.append(move)
        outcome = self._attempt(self.state, move)
        if isinstance(outcome, Refusal):
            self.refuse(words, outcome)
        self.state = outcome[0]
        self.cost += outcome[1]
        if self.puzzle.max_cost is not None and self.cost > self.puzzle.max_cost:
            self.refuse(words, Refusal(OVER_BUDGET))
        self.quotes.append(words)

    def allows(self, move: Any) -> bool:
        return not isinstance(self._attempt(self.state, move), Refusal)

    def would_solve(self, move: Any) -> bool:
        outcome = self._attempt(self.state, move)
        return not isinstance(outcome, Refusal) and self.puzzle.is_goal(outcome[0])

    def refuse(self, words: str, why: Refusal | Reason) -> NoReturn:
        """End with a step that is clear, and wrong."""
        self.quotes.append(words)
        self.fault = why
        raise Illegal

    def states(self) -> list[Any]:
        """The first, and that after each legal move."""
        return list(
            accumulate(
                self.legal_moves, lambda state, move: self.puzzle.outcome(state, move)[0], initial=self._first
            )
        )

    @property
    def legal_moves(self) -> list[Any]:
        return self.moves[: len(self.quotes) - bool(self.fault)]

    @property
    def solves(self) -> bool:
        return not (self.fault or self.doubt) and self.puzzle.is_goal(self.state)


Reading = Callable[[Replay], None]  # plays one answer's moves
Player = Callable[[Reading], Replay]  # runs a reading from the start
