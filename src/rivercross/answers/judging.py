"""From what was read to a verdict."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

from rivercross.answers import verdicts
from rivercross.answers.claims import Claim
from rivercross.answers.old_reading import Reader
from rivercross.answers.replay import OVER_BUDGET, Reading, Replay, Unreadable
from rivercross.answers.report import Report
from rivercross.answers.sections import text_of
from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import LoadedPuzzle, Refusal
from rivercross.solver.solving import least_cost
from rivercross.support.errors import BadInput, GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.wording import wording_of

Transcriber = Callable[[str], str]

_REMEMBERED_STEPS = 4096
# These answers were read, and say too much: no transcript could be true to them.
_NOT_FOR_TRANSCRIBING = [
    reason.english
    for reason in (verdicts.TWO_ANSWERS, verdicts.DISAGREES, verdicts.TOO_LONG, verdicts.STILL_THINKING)
]


def check(
    puzzle: RiverOrJugs,
    text: object,
    *,
    strict: bool = False,
    transcriber: Transcriber | None = None,
    max_states: int | None = None,
    timeout: float | None = None,
) -> Report:
    """Judge an answer: a text, lists of names or chat messages. Neither it nor a limit makes this raise.

    With `strict`, only the forms meant for programs are read, and no rower is implied. A `transcriber` is
    a language model, as a function from text to text, that is asked to rewrite what is otherwise unreadable.
    """
    judge = Judge(puzzle, strict=strict, transcriber=transcriber, max_states=max_states, timeout=timeout)
    return judge.check(text)


def refuse_bad_transcriber(transcriber: object, strict: bool) -> None:
    if transcriber is not None and not callable(transcriber):
        raise BadInput(
            Reason(
                "bad_value",
                "expected {wanted}, not {value}",
                wanted=verdicts.A_TRANSCRIBER,
                value=quoted(transcriber),
            )
        )
    if transcriber is not None and strict:
        raise BadInput(verdicts.NOT_WITH_STRICT.given())


class Judge:
    """Judges any number of answers to one puzzle, from any thread. It solves the puzzle only if it must."""

    def __init__(
        self,
        puzzle: RiverOrJugs,
        *,
        strict: bool = False,
        transcriber: Transcriber | None = None,
        max_states: int | None = None,
        timeout: float | None = None,
    ) -> None:
        if not isinstance(puzzle, LoadedPuzzle):
            raise BadInput(
                Reason(
                    "bad_value",
                    "expected {wanted}, not {value}",
                    wanted=Message("a puzzle, such as load('monks')"),
                    value=quoted(puzzle),
                )
            )
        refuse_bad_transcriber(transcriber, strict)
        Meter(max_states, timeout)  # refuses a senseless limit now, rather than at the first search
        self.puzzle = puzzle
        self._limits, self._transcriber = (max_states, timeout), transcriber
        self._reader = Reader(puzzle, strict=strict)
        self._wording = wording_of(puzzle)
        self._unsafe_start = puzzle.start_refusal()
        self._attempt = lru_cache(_REMEMBERED_STEPS)(self._attempt_once)
        self._is_goal = lru_cache(_REMEMBERED_STEPS)(puzzle.is_goal)
        self._known = lru_cache(_REMEMBERED_STEPS)(lambda state: state)

    def check(self, reply: object) -> Report:
        text = ""
        try:
            text = text_of(reply)
            return self.report(self._reader.read(text, self._play))
        except Unreadable as fault:
            if self._transcriber and text.strip() and fault.message.english not in _NOT_FOR_TRANSCRIBING:
                return self._transcribed(text, self._transcriber, fault.message)
            return Report(self.puzzle, "unreadable", fault.message)

    def read_move(self, state: Any, text: object) -> Any:
        """The one move, legal or not, that a text makes from this state. Raises `Unreadable` otherwise."""
        read = self._reader.read(text_of(text), partial(self._play, state=state))
        if isinstance(read, Replay) and read.doubt:
            raise read.doubt
        if isinstance(read, Claim) or not len(read.quotes) == len(read.moves) == 1:
            raise Unreadable(text_of(text), verdicts.NOT_ONE_MOVE)
        return read.moves[0]

    def _attempt_once(self, state: Any, move: Any) -> tuple[Any, int] | Refusal:
        """Equal states are made one object, which the caches then find without comparing them."""
        outcome = self.puzzle.attempt(state, move)
        return outcome if isinstance(outcome, Refusal) else (self._known(outcome[0]), outcome[1])

    def _play(self, reading: Reading, state: Any = None) -> Replay:
        return Replay(self.puzzle, self._attempt, self.puzzle.start if state is None else state).run(reading)

    def _transcribed(self, text: str, transcriber: Transcriber, why: Reason) -> Report:
        from rivercross.answers import transcribing

        try:
            read = transcribing.transcript(text, transcriber, self._reader.forms, self._play, self.read_move)
            return replace(self.report(read), transcribed=True)
        except transcribing.NoTranscript as fault:
            return Report(self.puzzle, "unreadable", transcribing.with_cause(why, fault.message))

    def report(self, read: Replay | Claim) -> Report:
        puzzle, say = self.puzzle, self._wording.cost
        if isinstance(read, Claim):
            return self._judge_claim()
        if self._unsafe_start and (read.quotes or not read.doubt):
            return Report(puzzle, "illegal", self._wording.refusal(self._unsafe_start), step=0)
        if read.doubt:
            raise read.doubt
        played, cost = (tuple(read.moves), tuple(read.quotes)), read.cost
        if read.fault:
            return Report(puzzle, "illegal", self._in_words(read.fault, cost), *played, step=len(read.quotes))
        if not self._is_goal(read.state):
            return Report(puzzle, "unfinished", verdicts.UNFINISHED.given(), *played)
        best = self._best
        if isinstance(best, GaveUp):
            return Report(
                puzzle, "valid", verdicts.BEST_UNKNOWN.given(limit=best.message), *played, cost=cost
            )
        if best is None or best == cost:
            return Report(puzzle, "optimal", verdicts.OPTIMAL.given(), *played, cost=cost, best=cost)
        message = verdicts.NOT_OPTIMAL.given(cost=say(cost), best=say(best))
        return Report(puzzle, "valid", message, *played, cost=cost, best=best)

    def _in_words(self, fault: Refusal | Reason, cost: int) -> Reason:
        if isinstance(fault, Reason):
            return fault
        return self._wording.over_budget(cost) if fault.code == OVER_BUDGET else self._wording.refusal(fault)

    def _judge_claim(self) -> Report:
        best = self._best
        if isinstance(best, GaveUp):
            return Report(self.puzzle, "undecided", verdicts.UNDECIDED.given(limit=best.message))
        if best is None:
            return Report(self.puzzle, "impossible_right", verdicts.IMPOSSIBLE_RIGHT.given())
        message = verdicts.IMPOSSIBLE_WRONG.given(best=self._wording.cost(best))
        return Report(self.puzzle, "impossible_wrong", message, best=best)

    @cached_property
    def _best(self) -> int | GaveUp | None:
        """The least cost, None if there is no solution, or why the search gave up."""
        try:
            return least_cost(self.puzzle, Meter(*self._limits))
        except GaveUp as limit:
            return GaveUp(limit.message)  # without its traceback, which holds the whole search
