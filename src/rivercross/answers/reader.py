"""From a reply to its reading: an exact form if it is one, and otherwise prose."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from rivercross.answers.exact import frame
from rivercross.answers.exact.forms import BRACKETED_ROW, passages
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
)
from rivercross.answers.reply import BLANK, NOT_A_REPLY, Reply, Tagged, after_final_heading, last_tags
from rivercross.rules import Move, RiverOrJugs, State, by_kind
from rivercross.rules.jugs import TAP, Jugs, Pour
from rivercross.support.limits import PROSE_CHARACTERS
from rivercross.support.reasons import Reason

if TYPE_CHECKING:
    from rivercross.answers.prose.reader import Prose

_NOT_STRICT = Reason("not_strict", "{shown} is in none of the forms that a strict reading accepts")
_WORDS_AFTER_TAGS = Reason("ambiguous", "the answer tags do not end the reply, which goes on with {shown}")

_DENIAL = re.compile(r"impossible|no solution|unsolvable|cannot be|无解|不可能|做不到", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(?:not?|never|wrong|bad|fail\w*|false|in(?:correct|valid))\b|n't|[不错别]", re.IGNORECASE
)
_LONGEST_INTRODUCTION = 1_000  # characters
_MOST_PASSAGES = 100
_CUT = "\u2002"  # marks where a passage was; a normalised text has no such space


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
            return self._tagged(tags)
        if reading := self._exactly(text):
            return reading
        if reply.is_data:
            raise Unreadable(NOT_A_REPLY, text)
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

    def _tagged(self, tags: Tagged) -> Reading:
        """What is in the tags. In the middle of a sentence they may be only an example."""
        stands_apart = tags.opens_line and tags.inside.strip() and not self.strict
        if tags.words_after and not stands_apart:
            raise Unreadable(_WORDS_AFTER_TAGS, tags.words_after, _plan(self._exactly(tags.inside)))
        reading = self._exactly(tags.inside) or self._in_words(tags.inside)
        return self._beside(reading, tags.words_after)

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
        """One plan in an exact form, with words around it; or else prose."""
        if not text.strip():
            raise Unreadable(BLANK, "")
        if self.strict:
            return self._introduced(text)
        if len(text) > PROSE_CHARACTERS:
            raise Unreadable(TOO_LONG, text)
        plan, around = self._plan_among(text)
        return self._prose.read(text) if plan is None else self._beside(plan, around.replace(_CUT, "\n"))

    def _introduced(self, text: str) -> Reading:
        """Without prose, words can only be let stand before the plan, and if they say nothing against it."""
        plan, around = self._plan_among(text)
        before, _, after = around.rpartition(_CUT)
        introduction = frame.unwrapped(before[-_LONGEST_INTRODUCTION:]).rpartition("\n")[2]
        is_last = not frame.unwrapped(after).strip("\n }];.。")
        if plan and is_last and not (_DENIAL.search(before) or _NEGATION.search(introduction)):
            return plan
        raise Unreadable(_NOT_STRICT, text, plan)

    def _plan_among(self, text: str) -> tuple[Replay | None, str]:
        """The plan that every exact passage of the text makes, and the text with those cut out."""
        found = passages(text)
        if len(found) > _MOST_PASSAGES:
            raise Unreadable(TOO_LONG, text)
        plan = None
        around = text
        for passage in found:
            if other := _plan(self._exactly(passage, around=text[-PROSE_CHARACTERS:])):
                if plan and not _agree(plan, other):
                    raise Unreadable(TWO_ANSWERS, passage)
                plan = other
                around = around.replace(passage, _CUT)
        if plan and (unread := passages(around)):
            raise Unreadable(TWO_ANSWERS, unread[0], plan)
        if plan and not plan.solves and (row := re.search(BRACKETED_ROW, around)):
            raise Unreadable(AMBIGUOUS, row[0], plan)  # the plan may go on there
        return plan, around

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
            is_one_to_a_line = (
                not has_headings and len(lines) > 1 and any(map(self._exact_solution, lines[:lines_tried]))
            )
            yield from filter(frame.unwrapped, lines if is_one_to_a_line else [part])


def _plan(reading: Reading | None) -> Replay | None:
    return reading if isinstance(reading, Replay) else None


def _agree(one: Reading, other: Reading) -> bool:
    if isinstance(one, Replay) and isinstance(other, Replay):
        return (one.moves, one.fault is None) == (other.moves, other.fault is None)
    return isinstance(one, Claim) and isinstance(other, Claim)
