"""From a reply to what it answers: moves as they were played, or a claim that there is no solution."""

import re
from typing import Any

from rivercross.answers import claims, sections, verdicts
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.claims import Claim
from rivercross.answers.exact import states
from rivercross.answers.exact.agreement import agreed, contradicts_itself
from rivercross.answers.exact.forms import Forms, Written
from rivercross.answers.exact.jug_forms import JugForms
from rivercross.answers.exact.river_forms import RiverForms
from rivercross.answers.replay import Player, Replay, Unreadable
from rivercross.rules import RiverOrJugs, by_kind
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River
from rivercross.support.limits import PROSE_CHARACTERS

_MARGIN = 400  # characters: a claim further than this above a list is part of the working
_NO_MOVES = re.compile(r"(?:[^\[\]]{0,200}[=:]|[^\w\[]*+\w{0,10}+)\s*+\[\s*+\]\W*+")
_HAS_STATE = re.compile(r"\d[,)\]]")


class Reader:
    """Reads any number of answers to one puzzle. Exact forms come first, and are all that `strict` takes."""

    def __init__(self, puzzle: RiverOrJugs, *, strict: bool) -> None:
        self.puzzle, self.strict = puzzle, strict
        self.forms: Forms = _forms_of(puzzle, strict)

    def read(self, reply: str, play: Player) -> Replay | Claim:
        text = sections.after_fresh_start(sections.narrow(sections.answer_in(reply)))
        solutions = [] if self.strict else sections.numbered_solutions(text)
        if solutions and not self.forms.listed(solutions[0]):
            solutions.sort(
                key=lambda each: not re.search(cues.BEST, sections.folded(each.partition("\n")[0]))
            )
            first, *others = (self._solution(each, play, reply) for each in solutions)
            if isinstance(first, Replay) and first.solves and not any(map(_stands_against, others)):
                return first
        return self._section(text, play, reply)

    def _solution(self, text: str, play: Player, reply: str) -> Replay | Claim | Unreadable:
        try:
            return self._section(text, play, reply)
        except Unreadable as doubt:
            return doubt

    def _section(self, text: str, play: Player, reply: str) -> Replay | Claim:
        final = sections.after_final_mark(text)
        for section in dict.fromkeys((final, text)):
            # Words under "final answer" may only sum up a plan above, so prose is read whole if it can be.
            in_words = not self.strict and (section is text or len(text) > PROSE_CHARACTERS)
            if answer := self._data(section, play) or self._moves(section, play, reply, in_words):
                return answer
        raise Unreadable(text.strip() or reply, verdicts.NOT_STRICT if self.strict else verdicts.NO_ANSWER)

    def _data(self, text: str, play: Player) -> Replay | Claim | None:
        """A bare claim, or moves as data, which any other words must let stand."""
        if claim := claims.short_claim(text, strict=self.strict):
            return claim
        if not (written := self.forms.listed(text)):
            return (self._claim(text) or play(lambda _: None)) if _NO_MOVES.fullmatch(text) else None
        before, after = text[: written.start], text[written.end :]
        if len(after) > PROSE_CHARACTERS:
            raise Unreadable(after, verdicts.TOO_LONG)
        replay = play(written.reading)
        if claim := self._claim(after):
            return _claim_or_plan(claim, replay)
        if claim := self._claim(
            before if len(before) < 2 * _MARGIN else f"{before[:_MARGIN]}\n{before[-_MARGIN:]}"
        ):
            return _claim_or_plan(claim, replay, both_stand=self.strict)
        if after or written.rivals:
            _refuse_other_lists(written, before[-_MARGIN:].rpartition("]")[2], after, replay, play)
        return replay

    def _moves(self, text: str, play: Player, reply: str, in_words: bool) -> Replay | Claim | None:
        """Commands, states or prose, unless there is a claim that outranks them."""
        written = self.forms.commands(text)
        if written and not _HAS_STATE.search(text):
            return play(written.reading)
        try:
            replay = self._with_states(text, written, play, reply, in_words)
        except Unreadable:
            if self.strict or not (claim := self._claim(text)):
                raise
            return claim
        claim = self._claim(_part_with(replay, text)) if replay or in_words else None
        return _claim_or_plan(claim, replay, both_stand=self.strict) if claim else replay

    def _with_states(
        self, text: str, written: Written | None, play: Player, reply: str, in_words: bool
    ) -> Replay | None:
        short = len(text) <= PROSE_CHARACTERS
        lines = states.Lines(sections.plain(text) if short else text, self.puzzle, self.forms.layouts)
        path = lines.path()
        if not (short or path or written or self.strict):
            return self._end_of(text, play, reply)
        if short and not (self.strict or written) and (in_words or path):
            from rivercross.answers.prose.plans import Prose

            legend = sections.plain(sections.narrow(reply[:PROSE_CHARACTERS]))
            grammar = _grammar_of(self.forms, legend)
            return Prose(lines, grammar, self.forms, play).read(path)
        if path and not written:
            written = self.forms.commands(text, among_words=True)
        elif short and self.strict and not written:
            path = lines.path_through(list(self.forms.labelled_rows(lines.texts)))
        return agreed(self.forms, play, (play(written.reading), written.steps) if written else None, path)

    def _end_of(self, text: str, play: Player, reply: str) -> Replay:
        """Of a very long text only the end is read, and counts only if a plan begins well within it."""
        end = text[-PROSE_CHARACTERS:]
        replay = self._with_states(end, None, play, reply, in_words=True)
        if not (replay and replay.quotes and sections.plain(end).find(replay.quotes[0]) > len(end) // 10):
            raise Unreadable(text, verdicts.TOO_LONG)
        return replay

    def _claim(self, text: str) -> Claim | None:
        return claims.standing_claim(text[-PROSE_CHARACTERS:], self.puzzle.max_cost) if text else None


def _stands_against(other: Replay | Claim | Unreadable) -> bool:
    """Whether one solution speaks against another that works: it fails, denies, or takes something back."""
    if isinstance(other, Claim):
        return True
    if isinstance(other, Unreadable):
        return contradicts_itself(other)
    return contradicts_itself(other.doubt) if other.doubt else not other.solves


def _part_with(replay: Replay | None, text: str) -> str:
    """The final answer, if the plan is there: a claim above it was given up."""
    if not (replay and replay.quotes) or (final := sections.after_final_mark(text)) is text:
        return text
    return final if replay.quotes[0] in sections.plain(final[:PROSE_CHARACTERS]) else text


def _claim_or_plan(claim: Claim, replay: Replay | None, *, both_stand: bool = False) -> Replay | Claim:
    """A claim that there is no solution outranks a plan that fails, as a best effort does."""
    both_stand |= claims.offers_choice(claim.words[:20])
    if not (replay and (replay.solves or both_stand)):
        return claim
    if claim.firm or both_stand:
        raise Unreadable(claim.words, verdicts.TWO_ANSWERS)
    return replay


def _refuse_other_lists(written: Written, before: str, after: str, replay: Replay, play: Player) -> None:
    """The text around a list must not take it back, offer another, or go on from it."""
    if words := claims.withdrawal(after):
        raise Unreadable(words, verdicts.TWO_ANSWERS)
    if written.rivals and (claims.offers_choice(f"{before}\n{after}") or sections.introduces_example(before)):
        raise Unreadable(before + after, verdicts.TWO_ANSWERS)
    if not replay.solves and any(play(rival).solves for rival in written.rivals):
        raise Unreadable(before or replay.quotes[0], verdicts.AMBIGUOUS)
    if not (replay.solves or replay.fault) and re.search(cues.GOING_ON, sections.folded(after[:_MARGIN])):
        raise Unreadable(after)


def _forms_of(puzzle: RiverOrJugs, strict: bool) -> Forms:
    match by_kind(puzzle):
        case River() as river:
            return RiverForms(river, strict)
        case Jugs() as jugs:
            return JugForms(jugs, strict)


def _grammar_of(forms: Forms, legend: str) -> Any:
    from rivercross.answers.prose.crossings import RiverGrammar
    from rivercross.answers.prose.pours import JugGrammar

    return (RiverGrammar if isinstance(forms, RiverForms) else JugGrammar)(forms.words, legend)
