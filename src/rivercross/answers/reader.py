"""From a reply to its reading: an exact form if it is one, and otherwise prose."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from rivercross.answers.exact import frame
from rivercross.answers.exact.passages import Passage, only_signs_off, passage_in
from rivercross.answers.exact.reader import ExactReader
from rivercross.answers.reading import (
    AMBIGUOUS,
    NO_ANSWER,
    TOO_LONG,
    TWO_ANSWERS,
    Claim,
    Reading,
    Replay,
    Unreadable,
    agree,
)
from rivercross.answers.reply import BLANK, NOT_A_REPLY, Reply, Tagged, after_final_heading, last_tags
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.jugs import TAP, Pour
from rivercross.support.limits import PROSE_CHARACTERS
from rivercross.support.reasons import Reason

if TYPE_CHECKING:
    from rivercross.answers.prose.reader import Prose

_NOT_STRICT = Reason("not_strict", "{shown} is in none of the forms that a strict reading accepts")
_GOES_ON = Reason("two_answers", "the answer is followed by {shown}, which may change it")


class Reader:
    """Reads any number of replies to one puzzle. A strict one takes only the exact forms."""

    def __init__(self, puzzle: RiverOrJugs, *, strict: bool) -> None:
        self.puzzle = puzzle
        self.strict = strict
        self.exact = ExactReader(puzzle, strict=strict)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Reader, strict=self.strict), (self.puzzle,)  # without the caches

    @cached_property
    def _prose(self) -> "Prose":
        from rivercross.answers.prose.reader import Prose  # which a strict reading never loads

        return Prose(self.puzzle)

    def read(self, reply: Reply) -> Reading:
        """The reply's answer, or else `Unreadable`."""
        text = reply.text
        tags = None if reply.is_data else last_tags(text)
        may_be_several = "\n" in text.strip() and (not tags or text.count("</answer>") > 1)
        if may_be_several and (first := self._first_of_several(text)):
            return first
        if tags:
            return self._tagged(tags, text)
        if reading := self._exactly(text):
            return reading
        if reply.is_data:
            raise Unreadable(NOT_A_REPLY, text)
        final = after_final_heading(text)
        return self._in_words(text) if final is None else self._final(final, text)

    def read_move(self, text: str, state: State) -> Move:
        """The one move, legal or not, that a text makes from this state, or else `Unreadable`."""
        return self.exact.move(text, state) or self._prose.read_move(text, state)

    def _exactly(self, text: str, around: str = "") -> Reading | None:
        reading = self.exact.read(text, around)
        match reading:
            case Replay(fault=Reason(code="no_tap"), moves=[*_, Pour(source)]) if source == TAP:
                # With no tap, a person may write "fill B" and mean from another jug.
                return reading if self.strict else None
        return reading

    def _tagged(self, tags: Tagged, text: str) -> Reading:
        """What is in the tags. In the middle of a sentence they may be only an example."""
        stands_apart = tags.opens_line and tags.inside.strip() and not self.strict
        if tags.words_after and not stands_apart:
            raise Unreadable(_GOES_ON, tags.words_after, _plan(self._exactly(tags.inside)))
        reading = self.exact.read(tags.inside, around=text) or self._in_words(tags.inside)
        self._refuse_sequel(reading, tags.words_after)
        return reading

    def _final(self, final: str, text: str) -> Reading:
        """What is under a final heading; or the plan above, if that is a remark such as "17 minutes"."""
        if reading := self._exactly(final, around=text):
            return reading
        if reading := self._unless_empty(final):
            if isinstance(reading, Replay) and not (reading.solves or reading.fault):
                raise Unreadable(AMBIGUOUS, final, reading)  # it may only sum up a plan above
            return reading
        reading = self._in_words(text)
        if isinstance(reading, Claim) or frame.DOUBT.search(final):
            raise Unreadable(AMBIGUOUS, final, _plan(reading))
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
        """One plan in an exact form, with words around it; or else prose."""
        if not text.strip():
            raise Unreadable(BLANK, "")
        if self.strict:
            return self._strictly(text)
        if passage := passage_in(text, partial(self._exactly, around=text)):
            self._refuse_prelude(passage)
            self._refuse_sequel(passage.plan, passage.after)
            return passage.plan
        if len(text) > PROSE_CHARACTERS:
            raise Unreadable(TOO_LONG, text)
        return self._prose.read(text)

    def _strictly(self, text: str) -> Replay:
        """The words around the plan may be only those that need no reading of prose."""
        read = partial(self._exactly, around=text)
        body, _, last_line = text.strip().rpartition("\n")
        if only_signs_off(last_line) and (plan := _plan(read(body))):
            return plan
        passage = passage_in(text, read)
        if not passage or passage.follows_denial or not only_signs_off(passage.after):
            raise Unreadable(_NOT_STRICT, text, passage.plan if passage else None)
        return passage.plan

    def _refuse_prelude(self, passage: Passage) -> None:
        """Words before a plan need not be understood, but may hold no other answer."""
        try:
            other = self._unless_empty(passage.before)
        except Unreadable as doubt:
            other = doubt.so_far if doubt.so_far and doubt.so_far.quotes else None
            if other or passage.follows_denial or doubt.code == TWO_ANSWERS.code:
                raise Unreadable(TWO_ANSWERS, passage.before, passage.plan) from None
        if other and not agree(passage.plan, other):
            raise Unreadable(TWO_ANSWERS, passage.before, passage.plan)

    def _refuse_sequel(self, reading: Reading, words: str) -> None:
        """Words after an answer could amend it, so they must say the same again, or only sign off."""
        if not words:
            return
        try:
            other = self._unless_empty(words)
        except Unreadable as doubt:
            doubt.so_far = _plan(reading)
            raise
        adds_nothing = isinstance(reading, Replay) and only_signs_off(words)
        is_in_agreement = agree(reading, other) if other else adds_nothing
        if frame.DOUBT.search(words) or not is_in_agreement:
            raise Unreadable(_GOES_ON, words, _plan(reading))

    # Lists of solutions

    def _first_of_several(self, text: str) -> Replay | None:
        """The first of several solutions in exact forms, if all of them are right."""
        plans = []
        for part in self.solutions_in(text, lines_tried=1):
            plan = self._exact_solution(part) if part != text else None
            if plan is None:
                return None
            plans.append(plan)
        if len(plans) < 2:
            return None
        may_be_one_plan = all(len(plan.moves) == 1 for plan in plans) and self.exact.read(text)
        return None if may_be_one_plan else plans[0]

    def _exact_solution(self, text: str) -> Replay | None:
        tags = last_tags(text)
        if tags and tags.opens_line and not tags.words_after and text.lstrip().startswith("<"):
            text = tags.inside
        try:
            plan = _plan(self.exact.read(text))
        except Unreadable:
            return None
        return plan if plan and plan.solves else None

    def solutions_in(self, text: str, lines_tried: int = 9) -> Iterator[str]:
        """The parts of a list of solutions: under headings, or with blank lines between, or one to a line."""
        body = frame.without_preface(text)
        parts = frame.under_headings(body)
        has_headings = len(parts) > 1
        for part in parts if has_headings else re.split(r"\n\s*\n", body):
            lines = part.split("\n")
            if len(lines) > 1 and not has_headings and any(map(self._exact_solution, lines[:lines_tried])):
                yield from filter(frame.unwrapped, lines)
            elif frame.unwrapped(part):
                yield part


def _plan(reading: Reading | None) -> Replay | None:
    return reading if isinstance(reading, Replay) else None
