"""From a reading to a verdict."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from rivercross.answers.reader import Reader
from rivercross.answers.reading import TOO_LONG, Claim, Reading, Replay, Unreadable
from rivercross.answers.reply import BLANK, Reply, reply_of
from rivercross.answers.report import Report
from rivercross.rules import RiverOrJugs, loaded
from rivercross.solver.solving import least_cost
from rivercross.support.errors import BadInput, GaveUp, expected
from rivercross.support.limits import PROSE_CHARACTERS, Meter
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.wording import wording_of

Transcriber = Callable[[str], str]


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
    """Raise `BadInput` for a transcriber that could never be used."""
    if transcriber is not None and not callable(transcriber):
        raise expected(Message("a function from text to text"), transcriber)
    if transcriber is not None and strict:
        raise BadInput(Reason("usage", "a strict reading takes no transcriber: choose one or the other"))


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
        self.puzzle = loaded(puzzle)
        refuse_bad_transcriber(transcriber, strict)
        Meter(max_states, timeout)  # refuses a senseless limit now, rather than at the first search
        self.reader = Reader(puzzle, strict=strict)
        self._limits = (max_states, timeout)
        self._transcriber = transcriber
        self._unsafe_start = puzzle.start_refusal()

    def check(self, answer: object) -> Report:
        """The verdict on a text, lists of names or chat messages."""
        try:
            reply = reply_of(answer)
        except Unreadable as doubt:
            return self.unreadable(doubt)
        try:
            return self.report(self.reader.read(reply))
        except Unreadable as doubt:
            report = self.unreadable(doubt)
        is_too_long = report.code == TOO_LONG.code or len(reply.text) > PROSE_CHARACTERS
        if self._transcriber and report.correct is None and not (is_too_long or reply.is_data):
            return self._transcribed(reply, self._transcriber, report)
        return report

    def unreadable(self, doubt: Unreadable) -> Report:
        """Nobody knows whether it is correct, unless it is blank or its form is part of the task."""
        is_wrong = self.reader.strict or doubt.message.english == BLANK.english
        if_so = self._played(doubt.so_far) if doubt.so_far and doubt.so_far.quotes else None
        return Report(self.puzzle, "unreadable", doubt.message, False if is_wrong else None, if_so=if_so)

    def _transcribed(self, reply: Reply, transcriber: Transcriber, unreadable: Report) -> Report:
        from rivercross.answers.transcribing import NoTranscript, transcript

        why = unreadable.message
        try:
            reading = transcript(reply.text, transcriber, self.reader, why)
        except NoTranscript as failure:
            both = Message("{reason}; and {cause}", reason=why, cause=failure.args[0])
            return replace(unreadable, message=why.reworded(both))
        return replace(self.report(reading), transcribed=True)

    def report(self, reading: Reading) -> Report:
        """The verdict on what was read."""
        if isinstance(reading, Claim):
            return self._judge_claim()
        report = self._played(reading)
        if not report.correct:
            return report
        best = self._best
        if isinstance(best, GaveUp):
            why = Reason("best_unknown", "every move keeps the rules; the best is not known, since {limit}")
            return replace(report, message=why.given(limit=best.message))
        if best is None or best == reading.cost:
            why = Reason("optimal", "every move keeps the rules, and no solution is better")
            return replace(report, verdict="optimal", message=why, best=reading.cost)
        in_words = wording_of(self.puzzle).cost
        why = Reason(
            "not_optimal", "every move keeps the rules; it takes {cost}, and the best takes only {best}"
        )
        return replace(report, message=why.given(cost=in_words(reading.cost), best=in_words(best)), best=best)

    def _played(self, plan: Replay) -> Report:
        """As much of the verdict as needs no search."""
        puzzle = self.puzzle
        if self._unsafe_start:
            return Report(puzzle, "illegal", wording_of(puzzle).refusal(self._unsafe_start), False, step=0)
        moves = tuple(plan.moves)
        quotes = tuple(plan.quotes)
        if plan.fault:
            return Report(puzzle, "illegal", plan.fault, False, moves, quotes, step=len(quotes))
        if not plan.solves:
            why = Reason("unfinished", "no move breaks a rule, but the goal is not reached")
            return Report(puzzle, "unfinished", why, False, moves, quotes)
        why = Reason("best_unknown", "every move keeps the rules, and the goal is reached")
        return Report(puzzle, "valid", why, True, moves, quotes, cost=plan.cost)

    def _judge_claim(self) -> Report:
        best = self._best
        if isinstance(best, GaveUp):
            why = Reason(
                "undecided",
                "the answer says that there is no solution, and that could not be settled: {limit}",
            )
            return Report(self.puzzle, "undecided", why.given(limit=best.message), None)
        if best is None:
            why = Reason("no_solution", "the answer says that there is no solution, and there is none")
            return Report(self.puzzle, "impossible_right", why, True)
        why = Reason(
            "has_solution", "the answer says that there is no solution, but there is one that takes {best}"
        )
        in_words = wording_of(self.puzzle).cost(best)
        return Report(self.puzzle, "impossible_wrong", why.given(best=in_words), False, best=best)

    @cached_property
    def _best(self) -> int | GaveUp | None:
        """The least cost, None if there is no solution, or why the search gave up."""
        try:
            return least_cost(self.puzzle, Meter(*self._limits))
        except GaveUp as limit:
            return GaveUp(limit.message)  # without its traceback, which holds the whole search
