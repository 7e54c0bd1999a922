"""From a reply to its reading: an exact form if it is one, and otherwise prose."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

from rivercross.answers.exact import forms, frame, plain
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
from rivercross.answers.reply import BLANK, NOT_A_REPLY, Reply, Tagged, last_tags, split_at_final_heading
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.jugs import TAP, Pour
from rivercross.support.limits import PROSE_CHARACTERS
from rivercross.support.reasons import Reason

if TYPE_CHECKING:
    from rivercross.answers.prose.reader import Prose

_NOT_STRICT = Reason("not_strict", "{shown} is in none of the forms that a strict reading accepts")
_GOES_ON = Reason("two_answers", "the answer stands beside {shown}, which may change it")
_RUN_OF_ROWS = rf"(?:{forms.BRACKETED_ROW}{frame.MARKS}){{3,}}+"
_PASSAGE = re.compile(f"{forms.LIST}|{_RUN_OF_ROWS}", re.IGNORECASE | re.VERBOSE)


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
        is_chosen = text.count("</answer>") == 1
        if not is_chosen and (first := self._first_of_several(text)):
            return first
        if not reply.is_data and (tags := last_tags(text)):
            return self._tagged(tags)
        if reading := self._exactly(text):
            return reading
        if reply.is_data:
            raise Unreadable(NOT_A_REPLY, text)
        drafts, final = split_at_final_heading(text)
        if final:
            return self._final(drafts, final, text)
        return self._in_words(text)

    def read_move(self, text: str, state: State) -> Move:
        """The one move, legal or not, that a text makes from this state, or else `Unreadable`."""
        return self.exact.move(text, state) or self._prose.read_move(text, state)

    def _exactly(self, text: str, before: str = "") -> Reading | None:
        reading = self.exact.read(text, before)
        match reading:
            case Replay(fault=Reason(code="no_tap"), moves=[*_, Pour(source)]) if source == TAP:
                # With no tap, a person may write "fill B" and mean from another jug.
                return reading if self.strict else None
        return reading

    def _tagged(self, tags: Tagged) -> Reading:
        """What is in the tags. Only a plan may be signed off, and only on a later line."""
        reading = self.exact.read(tags.inside, tags.before) or self._in_words(tags.inside)
        is_signed_off = re.match(r"[^\w\n]*+\n", tags.words_after) and plain.is_plain(tags.words_after)
        if tags.words_after and (self.strict or isinstance(reading, Claim) or not is_signed_off):
            raise Unreadable(_GOES_ON, tags.words_after, _plan(reading))
        return reading

    def _final(self, drafts: str, final: str, text: str) -> Reading:
        """What is under a final heading; or the plan above, if that is a remark such as "17 minutes"."""
        if reading := self._exactly(final, drafts):
            return reading
        if reading := self._unless_empty(final):
            if isinstance(reading, Replay) and not (reading.solves or reading.fault):
                raise Unreadable(AMBIGUOUS, final, reading)  # it may only sum up a plan above
            return reading
        exact = self._exactly(drafts) if plain.is_plain(final) else None
        reading = exact or self._in_words(text)
        if isinstance(reading, Claim):
            raise Unreadable(AMBIGUOUS, final)
        return reading

    def _unless_empty(self, text: str) -> Reading | None:
        try:
            return self._in_words(text)
        except Unreadable as doubt:
            if doubt.code == NO_ANSWER.code:
                return None
            raise

    def _in_words(self, text: str) -> Reading:
        """One list of moves among sentences, or else prose."""
        if not text.strip():
            raise Unreadable(BLANK, "")
        if len(text) > PROSE_CHARACTERS:
            raise Unreadable(TOO_LONG, text)
        readings = {passage: self.exact.read(passage) for passage in _PASSAGE.findall(text)}
        plans = {passage: plan for passage, plan in readings.items() if isinstance(plan, Replay)}
        if len(plans) > 1:
            raise Unreadable(TWO_ANSWERS, text, plans.popitem()[1])
        if self.strict:
            raise Unreadable(_NOT_STRICT, text, next(iter(plans.values()), None))
        if plans:
            return self._among_words(*plans.popitem(), text)
        reading = self._prose.read(text)
        if isinstance(reading, Claim) and plain.says_it_is_solved(text):
            raise Unreadable(TWO_ANSWERS, reading.words)
        return reading

    def _among_words(self, passage: str, plan: Replay, text: str) -> Replay:
        """A list among sentences. Rows get no verdict there, since words may say what their numbers mean."""
        head, _, tail = text.partition(passage)
        before, _, label = head.rpartition("\n")
        rest_of_line, _, after = tail.partition("\n")
        is_list = re.fullmatch(forms.LIST, passage) and not re.search(forms.BRACKETED_ROW, passage)
        has_its_own_lines = plain.is_plain(label) and plain.is_plain(rest_of_line)
        offer = label or frame.without_markup(before).rpartition("\n")[2]  # "moves =", or the line above
        is_offered = plain.is_plain(offer) and plain.is_plain(after)
        if not (is_list and has_its_own_lines and (plan.solves or is_offered)):  # what fails may be no plan
            raise Unreadable(_GOES_ON, " ".join(filterfalse(plain.is_plain, (head, tail))) or text, plan)
        try:
            earlier = None if plain.is_plain(before) else self._unless_empty(before)
        except Unreadable as doubt:
            doubt.so_far = plan
            raise
        leads_up_to_it = isinstance(earlier, Replay) and earlier.moves == plan.moves[: len(earlier.moves)]
        if earlier and not leads_up_to_it:
            raise Unreadable(TWO_ANSWERS, before, plan)
        self._prose.read_remarks(plan, frame.without_markup(before), "" if plain.is_plain(after) else after)
        return plan

    # Lists of solutions

    def _first_of_several(self, text: str) -> Replay | None:
        """The first of several solutions in exact forms, if all of them are right."""
        parts = self.solutions_in(text, lines_tried=1)
        opening = list(islice(parts, 2))
        first = self._solution(opening[0]) if len(opening) == 2 else None
        if not (first and all(map(self._solution, [opening[1], *parts]))):
            return None
        if self.exact.short_form(text) or (len(first.moves) == 1 and self.exact.read(text)):
            raise Unreadable(AMBIGUOUS, text, first)  # they may be the steps of one plan
        return first

    def _solution(self, text: str) -> Replay | None:
        with suppress(Unreadable):
            plan = _plan(self.exact.read(re.sub("</?answer>", "", text)))
            return plan if plan and plan.solves else None
        return None

    def solutions_in(self, text: str, lines_tried: int = 9) -> Iterator[str]:
        """The entries of a list: under headings, one to a line, or with blank lines between them."""
        body = frame.without_printed_frame(text)
        parts = plain.under_headings(body)
        if len(parts) == 1:
            lines = list(islice(filterfalse(plain.is_plain, body.split("\n")), lines_tried + 1))
            is_one_to_a_line = len(lines) > 1 and any(map(self._solution, lines[:lines_tried]))
            parts = re.split(r"\n" if is_one_to_a_line else r"\n\s*\n", body)
        return filterfalse(plain.is_plain, parts)


def _plan(reading: Reading | None) -> Replay | None:
    return reading if isinstance(reading, Replay) else None
