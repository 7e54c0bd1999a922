"""From a reply to its reading: an exact form if it is one, and otherwise prose."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from rivercross.answers.exact import frame
from rivercross.answers.exact.forms import BRACKETED_ROW
from rivercross.answers.exact.reader import ExactReader, passages
from rivercross.answers.reading import (
    AMBIGUOUS,
    NO_ANSWER,
    TOO_LONG,
    TWO_ANSWERS,
    Claim,
    Reading,
    Replay,
    Unreadable,
)
from rivercross.answers.reply import BLANK, NOT_A_REPLY, Reply, after_final_heading, last_tags
from rivercross.rules import Move, RiverOrJugs, State, by_kind
from rivercross.rules.jugs import TAP, Jugs, Pour
from rivercross.support.limits import PROSE_CHARACTERS
from rivercross.support.reasons import Reason

if TYPE_CHECKING:
    from rivercross.answers.prose.reader import Prose

_NOT_STRICT = Reason("not_strict", "{shown} is in none of the forms that a strict reading accepts")
_WORDS_AFTER_TAGS = Reason("ambiguous", "the answer tags do not end the reply, which goes on with {shown}")

_ASSIGNMENT = re.compile(r"\bmoves ?= ?(?=\[)")
_DENIAL = re.compile(r"impossible|no solution|unsolvable|cannot be|无解|不可能|做不到", re.IGNORECASE)
_MOST_PASSAGES = 100


class Reader:
    """Reads any number of replies to one puzzle. A strict one takes only the exact forms."""

    def __init__(self, puzzle: RiverOrJugs, *, strict: bool) -> None:
        self.puzzle = puzzle
        self.strict = strict
        self.exact = ExactReader(puzzle, strict=strict)

    def __getstate__(self) -> dict[str, object]:
        return {name: part for name, part in vars(self).items() if name != "_prose"}  # which is made anew

    @cached_property
    def _prose(self) -> "Prose":
        from rivercross.answers.prose.reader import Prose  # which a strict reading never loads

        return Prose(self.puzzle)

    def read(self, reply: Reply) -> Reading:
        """The reply's answer, or else `Unreadable`."""
        text = reply.text
        if reading := self._first_of_several(text) or self._exactly(text):
            return reading
        if reply.is_data:
            raise Unreadable(NOT_A_REPLY, text)
        if tags := last_tags(text):
            reading = self._read_part(tags.inside)
            if tags.words_after and (self.strict or not tags.opens_line):
                raise Unreadable(_WORDS_AFTER_TAGS, tags.words_after, _plan(reading))
            return self._beside(reading, tags.words_after)
        if (final := after_final_heading(text)) and (reading := self._final(final)):
            return reading
        return self._in_words(text)

    def read_move(self, text: str, state: State) -> Move:
        """The one move, legal or not, that a text makes from this state, or else `Unreadable`."""
        move = self.exact.move(text, state)
        if move is None or self._may_be_loose(move):
            return self._prose.read_move(text, state)
        return move

    def _exactly(self, text: str, around: str = "") -> Reading | None:
        reading = self.exact.read(text, around)
        if isinstance(reading, Replay) and reading.moves and self._may_be_loose(reading.moves[-1]):
            return None
        return reading

    def _may_be_loose(self, move: Move) -> bool:
        """Where there is no tap, a person may write "fill B" and mean from another jug."""
        jugs = by_kind(self.puzzle)
        is_fill = isinstance(move, Pour) and move.source == TAP
        return is_fill and isinstance(jugs, Jugs) and not jugs.has_tap and not self.strict

    def _read_part(self, text: str) -> Reading:
        return self._exactly(text) or self._in_words(text)

    def _final(self, text: str) -> Reading | None:
        """What is under a final heading. None if that is only a remark, such as "17 minutes"."""
        if reading := self._exactly(text):
            return reading
        reading = self._unless_empty(text) if text.strip() else None
        if isinstance(reading, Replay) and not (reading.solves or reading.fault):
            raise Unreadable(AMBIGUOUS, text, reading)  # it may only sum up a plan above
        return reading

    def _unless_empty(self, text: str) -> Reading | None:
        try:
            return self._in_words(text)
        except Unreadable as doubt:
            if doubt.code == NO_ANSWER.code:
                return None
            raise

    # Exact forms among words

    def _in_words(self, text: str) -> Reading:
        if not text.strip():
            raise Unreadable(BLANK, "")
        if self.strict:
            return self._assigned(text)
        if len(text) > PROSE_CHARACTERS:
            raise Unreadable(TOO_LONG, text)
        found = passages(text)
        if len(found) > _MOST_PASSAGES:
            raise Unreadable(TOO_LONG, text)
        plans = {each[0]: plan for each in found if (plan := _plan(self._exactly(each[0], around=text)))}
        if not plans:
            return self._prose.read(text)
        first = next(iter(plans.values()))
        around = text
        for passage, plan in plans.items():
            if not _agree(first, plan):
                raise Unreadable(TWO_ANSWERS, passage)
            around = around.replace(passage, "\n")
        if not first.solves and (more := re.search(BRACKETED_ROW, around)):
            raise Unreadable(AMBIGUOUS, more[0], first)  # the plan may go on there
        return self._beside(first, around)

    def _assigned(self, text: str) -> Reading:
        """`moves = [...]` may follow any words, if it ends the reply and they hold no other answer."""
        before, *lists = _ASSIGNMENT.split(text)
        if len(lists) == 1 and not (passages(before) or _DENIAL.search(before)):
            plan = _plan(self.exact.short_form(lists[0]))
            if plan and plan.quotes:
                return plan
        raise Unreadable(_NOT_STRICT, text)

    def _beside(self, reading: Reading, words: str) -> Reading:
        """The reading, if these words beside it are only remarks or say the same."""
        try:
            other = self._unless_empty(words) if words else None
        except Unreadable as doubt:
            doubt.so_far = _plan(reading)
            raise
        if other is not None and not _agree(reading, other):
            said = other.words if isinstance(other, Claim) else other.quotes[0]
            raise Unreadable(TWO_ANSWERS, said, _plan(reading))
        return reading

    # Lists of solutions

    def _first_of_several(self, text: str) -> Replay | None:
        """The first of several solutions in exact forms, if all of them are right."""
        plans = []
        for part in self.solutions_in(text):
            plan = self._exact_solution(part) if part != text else None
            if plan is None:
                return None
            plans.append(plan)
        return plans[0] if len(plans) > 1 else None

    def _exact_solution(self, text: str) -> Replay | None:
        tags = last_tags(text)
        if tags and tags.opens_line and not tags.words_after and text.lstrip().startswith("<"):
            text = tags.inside
        try:
            plan = _plan(self.exact.read(text))
        except Unreadable:
            return None
        return plan if plan and plan.solves else None

    def solutions_in(self, text: str) -> Iterator[str]:
        """The parts of a list of solutions: under headings, or with blank lines between, or one to a line."""
        body = frame.without_preface(text)
        parts = frame.under_headings(body)
        has_headings = len(parts) > 1
        for part in parts if has_headings else re.split(r"\n[ \t]*+\n", body):
            lines = part.split("\n")
            is_one_to_a_line = (
                not has_headings and len(lines) > 1 and any(map(self._exact_solution, lines[:9]))
            )
            yield from filter(frame.unwrapped, lines if is_one_to_a_line else [part])


def _plan(reading: Reading | None) -> Replay | None:
    return reading if isinstance(reading, Replay) else None


def _agree(one: Reading, other: Reading) -> bool:
    if isinstance(one, Replay) and isinstance(other, Replay):
        return (one.moves, one.fault is None) == (other.moves, other.fault is None)
    return isinstance(one, Claim) and isinstance(other, Claim)
