"""A puzzle played one move at a time."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from rivercross.answers.judging import Judge
from rivercross.answers.reading import Replay, Unreadable
from rivercross.answers.reply import BLANK, reply_of
from rivercross.answers.report import Report
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.jugs import Pour
from rivercross.rules.river import Crossing, River
from rivercross.solver import solving
from rivercross.support.limits import Meter
from rivercross.wording import wording_of


class _Finish(NamedTuple):
    """A cheapest way on from some state."""

    first_move: Move | None
    cost: int


class Game:
    """Moves are judged as `check` judges them. A hint's search raises `GaveUp` at either limit.

    >>> import rivercross as rc
    >>> game = Game(rc.load("wolf-goat-cabbage"))
    >>> game.play("Take the wolf across.").verdict, game.distance()
    ('illegal', 7)
    >>> game.play(game.hint()).verdict, game.distance()
    ('unfinished', 6)
    """

    def __init__(
        self, puzzle: RiverOrJugs, *, max_states: int | None = None, timeout: float | None = None
    ) -> None:
        self._judge = Judge(puzzle, max_states=max_states, timeout=timeout)
        self.puzzle = puzzle
        self._limits = (max_states, timeout)
        self._replay = Replay(puzzle)
        self._history: list[tuple[State, int]] = []  # the state and the cost before each move
        self._plan: dict[State, _Finish] = {}  # for each state of the last solution that a search found

    @property
    def state(self) -> State:
        """Where everything is."""
        return self._replay.state

    def legal_moves(self) -> list[Move]:
        """In the puzzle's order. A move that would pass `max_cost` is not legal."""
        if self.puzzle.start_refusal():
            return []
        moves = self.puzzle.moves(self.state, Meter(*self._limits))
        return [move for move, _, cost in moves if cost <= self._budget]

    def play(self, move: Move | str) -> Report:
        """Make a move, or the one move in a text, and report on the game so far.

        After `illegal` or `unreadable` the state is unchanged.
        """
        try:
            made = self._move_in(move)
        except Unreadable as doubt:
            return self._judge.unreadable(doubt)
        self._history.append((self.state, self._replay.cost))
        self._replay.play(move if isinstance(move, str) else "", made)
        report = self._judge.report(self._replay)
        if report.verdict == "illegal":
            self.undo()
        return report

    def _move_in(self, given: object) -> Move:
        own_sort = Crossing if isinstance(self.puzzle, River) else Pour
        if isinstance(given, Crossing | Pour) and isinstance(given, own_sort):
            return given
        text = reply_of(given).text
        if not text.strip():
            raise Unreadable(BLANK, "")
        return self._judge.reader.read_move(text, self.state)

    def undo(self) -> Move | None:
        """Take back the last move, and return it. At the start there is none."""
        if not self._history:
            return None
        replay = self._replay
        replay.state, replay.cost = self._history.pop()
        replay.fault = None
        replay.quotes.pop()
        return replay.moves.pop()

    def hint(self) -> Move | None:
        """A first move of a cheapest finish; None at the goal, or if the goal is out of reach."""
        finish = self._finish()
        return finish.first_move if finish else None

    def distance(self) -> int | None:
        """The least cost still to pay, or None if the goal is out of reach."""
        finish = self._finish()
        return finish.cost if finish else None

    def __str__(self) -> str:
        return wording_of(self.puzzle).state(self.state).say("en")

    def __repr__(self) -> str:
        return f"<Game moves={len(self._replay.moves)} cost={self._replay.cost}>"

    @property
    def _budget(self) -> float:
        return inf if self.puzzle.max_cost is None else self.puzzle.max_cost - self._replay.cost

    def _finish(self) -> _Finish | None:
        if self.state not in self._plan:
            self._search()
        finish = self._plan.get(self.state)
        return finish if finish and finish.cost <= self._budget else None

    def _search(self) -> None:
        """The rest of a cheapest solution is a cheapest finish, so one search serves all along it."""
        budget = None if self._budget == inf else int(self._budget)
        onward = replace(self.puzzle, start=self.state, max_cost=budget)
        path = solving.cheapest(onward, Meter(*self._limits))
        if path is None:
            return
        plan = {}
        state = self.state
        to_pay = path.cost
        for move, after, cost in onward.replay(path.moves):
            plan[state] = _Finish(move, to_pay)
            state = after
            to_pay -= cost
        self._plan = plan | {state: _Finish(None, 0)}
