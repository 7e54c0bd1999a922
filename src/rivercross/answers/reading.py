"""What comes of reading an answer: moves as they were played, a claim of no solution, or a doubt."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.puzzle import Refusal
from rivercross.support.errors import RivercrossError
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.wording import wording_of

NO_ANSWER = Reason("no_answer", "found no moves, and no claim that there is no solution, in {shown}")
NOT_UNDERSTOOD = Reason("not_understood", "{shown} may hold a move, and is not understood")
NOT_ONE_MOVE = Reason("not_understood", "{shown} is not just one move")
MISSPELT = Reason("not_understood", "there is no {shown} in this puzzle; the nearest name is {nearest}")
AMBIGUOUS = Reason("ambiguous", "{shown} can be read in more than one way")
TWO_ANSWERS = Reason("two_answers", "there is more than one answer, and none is marked as final: see {shown}")
DISAGREES = Reason("disagrees", "the moves and the states given beside them disagree at {shown}")
TOO_LONG = Reason("too_long", "the answer that starts {shown} is too long")

Attempt = Callable[[State, Move], tuple[State, int] | Refusal]

_QUOTE_WIDTH = 80
_wording_of = lru_cache(64)(wording_of)  # the words for a broken rule take long to work out


class Replay:
    """An answer's steps, played one at a time as they are read, as far as the first fault.

    >>> import rivercross as rc
    >>> jugs = rc.load("jugs", sizes=[3], tap=True, any=3)
    >>> replay = Replay(jugs)
    >>> replay.play("fill it", jugs.pour(replay.state, "tap", "A")), replay.solves
    (True, True)
    """

    def __init__(
        self, puzzle: RiverOrJugs, start: State | None = None, attempt: Attempt | None = None
    ) -> None:
        self.puzzle = puzzle
        self._attempt = attempt or puzzle.attempt
        self.state = puzzle.start if start is None else start
        self.cost = 0
        self.moves: list[Move] = []  # a wrong last step is among them, if it is a move at all
        self.quotes: list[str] = []  # the words of each step
        self.fault: Reason | None = None  # why the last step is wrong

    def play(self, words: str, move: Move) -> bool:
        """Make the move that these words say, and tell whether it is legal. After a fault, nothing is."""
        if self.fault:
            return False
        self.moves.append(move)
        outcome = self._attempt(self.state, move)
        if isinstance(outcome, Refusal):
            self.refuse(words, _wording_of(self.puzzle).refusal(outcome))
            return False
        after, cost = outcome
        if self.puzzle.max_cost is not None and self.cost + cost > self.puzzle.max_cost:
            self.refuse(words, _wording_of(self.puzzle).over_budget(self.cost + cost))
            return False
        self.state = after
        self.cost += cost
        self.quotes.append(words)
        return True

    def refuse(self, words: str, why: Reason) -> None:
        """End with a step that is clear, and wrong."""
        if not self.fault:
            self.quotes.append(words)
            self.fault = why

    @property
    def solves(self) -> bool:
        """Whether every step is legal, and the last state is a goal."""
        return not self.fault and self.puzzle.is_goal(self.state)


class Claim(NamedTuple):
    """Words which say that there is no solution."""

    words: str


Reading = Replay | Claim


class Unreadable(RivercrossError):
    """These words cannot be read with certainty. `so_far` has the steps of a plan that was found."""

    def __init__(self, why: Reason, words: str, so_far: Replay | None = None) -> None:
        quote = " ".join(words.strip()[: 4 * _QUOTE_WIDTH].split())
        super().__init__(why.given(quote=quote[:_QUOTE_WIDTH], shown=quoted(quote, _QUOTE_WIDTH)))
        self.so_far = so_far
