"""From a plan's statements to moves, and whether those are sure enough for a verdict."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rivercross.answers import verdicts
from rivercross.answers.clauses import Link
from rivercross.answers.exact.number_rows import Row
from rivercross.answers.prose.statements import Plan, Role, Statement, Step
from rivercross.answers.replay import Illegal, Replay, Unreadable
from rivercross.rules.puzzle import Refusal

_MOST_FACTS = 20  # after one move
# A move that is missed or doubled leads to these faults, so they say little about the writer.
_SIGNS_OF_MISREADING = ("boat_elsewhere", "not_there", "empty_boat", "too_many", "wrong_amount", "no_tap")


class Grammar(ABC):
    """Reads the prose of one answer to one kind of puzzle."""

    @abstractmethod
    def statements(self, line: str) -> list[Statement]: ...

    @abstractmethod
    def interpreter(self, replay: Replay, plan: Plan) -> "Interpreter": ...

    def pictures(self, lines: list[str]) -> Iterator[Row]:
        """States that are drawn, or said in words."""
        return iter(())

    def loads(self, rows: list[Row]) -> Plan | None:
        """Rows of numbers, if they are moves."""
        return None


class Interpreter(ABC):
    """Plays one plan. The last move is held back, since what follows may finish it or say it again."""

    def __init__(self, replay: Replay, plan: Plan) -> None:
        self.replay, self.plan = replay, plan
        self.step: Step = []  # the one being read
        self.in_step = False  # the move that is held back belongs to this step
        self.facts: list[Statement] = []  # stated since that move
        self._guessed = ""
        self._suspected = "", 0  # the last such words, and how many moves were played before them
        self._contradiction = ""

    def run(self) -> None:
        with suppress(Illegal):
            for step in self.plan.steps:
                self._read(step)
            self._close()
        if self._contradiction and not (self.replay.fault or self.may_fall_short_of_its_facts()):
            raise Unreadable(self._contradiction, verdicts.DISAGREES)
        if not self.replay.solves and (words := self._guessed or self._cause_of_misreading()):
            raise Unreadable(words, verdicts.AMBIGUOUS)

    def _read(self, step: Step) -> None:
        self.step, self.in_step = step, False
        has_move = any(statement.moves for statement in step)
        for statement in step:
            role, link = statement.role, statement.link
            if statement.moves:
                self.in_step |= self.take(statement)
            elif role is Role.FACT:
                self.note(statement._replace(early=has_move and self.plan.listed and not self.in_step))
            elif role > Role.MENTION and not (statement.tentative and self.in_step and self.plan.listed):
                self._stop_at(statement)
            elif role is Role.MENTION and not has_move and (self.plan.listed or link.goes_on):
                self.guess(statement.words)
            elif role is not Role.REMARK or not (
                (self.plan.listed and has_move) or step is self.plan.steps[-1]
            ):
                self.suspect(statement.words)

    def _close(self) -> None:
        for statement in self.plan.closing:
            if statement.role is Role.FACT:
                self.note(statement)
            elif statement.role is Role.MENTION:
                self.suspect(statement.words)
        self.finish()
        self.check_facts()

    def guess(self, words: str) -> None:
        """These words had to be guessed at or passed over, after which no mistake is certain."""
        self._guessed = self._guessed or words

    def suspect(self, words: str) -> None:
        """These words may have put the reading out of step with the writer."""
        self._suspected = words, len(self.replay.quotes)

    def _cause_of_misreading(self) -> str:
        """In a list, whose steps keep count of the moves, only words just before the fault can be it."""
        (words, played), fault, quotes = self._suspected, self.replay.fault, self.replay.quotes
        if isinstance(fault, Refusal) and fault.code not in _SIGNS_OF_MISREADING:
            return ""
        at_start = fault.code if isinstance(fault, Refusal) and len(quotes) == 1 < self.plan.length else None
        if at_start == "boat_elsewhere" or (at_start not in (None, "too_many") and not self.plan.listed):
            return quotes[0]  # the first move was probably missed
        return words if not self.plan.listed or len(quotes) <= played + 1 + bool(fault) else ""

    def _stop_at(self, unclear: Statement) -> None:
        """What cannot be read ends the reading, unless it is only a last word after the goal is reached."""
        if unclear.role is Role.UNCLEAR or unclear.link is not Link.AND:  # which may change the move before
            self.finish()
        is_last_word = unclear.link.may_explain and (self.in_step or not self.plan.listed)
        if unclear.role is Role.VAGUE or not (is_last_word and self.replay.solves):
            raise Unreadable(unclear.words)

    def note(self, fact: Statement) -> None:
        """A fact that holds before the held move is about then, if it is a reason or is given again later."""
        kept = self.facts[-_MOST_FACTS:]
        self.facts = [each for each in kept if not (each.tentative and each.meaning[0] == fact.meaning[0])]
        held_before = self.holds(fact.meaning)
        if not (held_before and fact.tentative):
            self.facts.append(fact._replace(tentative=held_before))

    def check_facts(self) -> None:
        """Call it between one move and the next."""
        facts, self.facts = self.facts, []
        for fact in facts:
            if self.holds(fact.meaning):
                continue
            if fact.early:
                self.facts.append(fact._replace(early=False))
            else:
                self._contradiction = self._contradiction or fact.words

    def may_fall_short_of_its_facts(self) -> bool:
        """Whether a plan that stops short can be called unfinished, although what it states is false."""
        return False

    @abstractmethod
    def take(self, statement: Statement) -> bool:
        """A move, or a part of one. False if it is neither after all."""

    @abstractmethod
    def finish(self) -> None:
        """Play what is held back."""

    @abstractmethod
    def holds(self, fact: Any) -> bool:
        """Its first field is what the fact is about."""
