"""Reads an answer that is told in words.

`layout` finds the steps, `words` tags their words, and `clauses` groups those. This module finds the
sentences that tell a plan, and `certainty` has the three rules under which they are read. `crossings` and
`pours` say what a clause means.
"""

from contextlib import suppress
from itertools import takewhile

from rivercross.answers.prose import certainty, claims, layout
from rivercross.answers.prose.clauses import Clause, Role, Sentence
from rivercross.answers.prose.crossings import CrossingPlan
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.pours import PourPlan
from rivercross.answers.prose.words import NAMES, Tag
from rivercross.answers.reading import (
    AMBIGUOUS,
    NO_ANSWER,
    NOT_ONE_MOVE,
    NOT_UNDERSTOOD,
    TOO_LONG,
    TWO_ANSWERS,
    Reading,
    Unreadable,
)
from rivercross.rules import Move, RiverOrJugs, State, by_kind
from rivercross.rules.river import River

Passage = list[Sentence]

_MOST_SENTENCES = 10_000
_TERSE = 4  # words. So short a sentence after the last move is about that move: "Cancel that"


class Prose:
    """Reads answers to one puzzle."""

    def __init__(self, puzzle: RiverOrJugs) -> None:
        self._puzzle = by_kind(puzzle)

    def read(self, text: str) -> Reading:
        """The plan that a text tells, or its claim that there is none. If in doubt, raises `Unreadable`."""
        passages = self._passages(text)
        sentences = [sentence for passage in passages for sentence in passage]
        if claim := claims.standing_claim(text, sentences, self._puzzle):
            for passage in passages:
                attempt = self._attempt(passage)
                if attempt.has_succeeded:
                    raise Unreadable(TWO_ANSWERS, claim.words, attempt.replay)
            return claim
        plans: list[Plan] = []
        for passage in passages:
            plans += self._plans_in(passage, plans[-1] if plans else None)
            if not plans:  # or a summary below could be taken for the plan of a list that is not understood
                self._object_to_strange_steps([each for each in passage if each.in_list and each.opens_step])
        certainty.object_to_retractions(sentences, plans)
        if plans:
            return certainty.agreed(plans)
        self._object_to_stray_steps(sentences)
        raise Unreadable(NO_ANSWER, text)

    def read_move(self, text: str, state: State) -> Move:
        """The one move that a text tells, legal or not. If in doubt, raises `Unreadable`."""
        plan = self._new_plan(state)
        for passage in self._passages(text):
            for sentence in passage:
                certainty.follow(plan, sentence)
        plan.end()
        if len(plan.replay.moves) != 1 or plan.goes_on or plan.boarding:
            raise Unreadable(NOT_ONE_MOVE, text)
        if plan.weak_spot:  # one legal move is little evidence
            raise Unreadable(NOT_UNDERSTOOD, plan.weak_spot)
        return plan.replay.moves[0]

    def _new_plan(self, start: State | None = None) -> Plan:
        if isinstance(self._puzzle, River):
            return CrossingPlan(self._puzzle, start)
        return PourPlan(self._puzzle, start)

    def _passages(self, text: str) -> list[Passage]:
        grammar = self._new_plan().grammar
        laid_out = layout.passages(text)
        if sum(len(step) for passage in laid_out for step in passage.steps) > _MOST_SENTENCES:
            raise Unreadable(TOO_LONG, text)
        passages = []
        for passage in laid_out:
            sentences = [
                Sentence(said, grammar, opens_step=at == 0, in_list=passage.is_list)
                for step in passage.steps
                for at, said in enumerate(step)
            ]
            if len(laid_out) > 1 and _repeats_nobody(sentences):
                for sentence in sentences:
                    sentence.may_be_names = False  # they list the cast, or make a title
            passages.append(sentences)
        return passages

    def _plans_in(self, passage: Passage, earlier: Plan | None) -> list[Plan]:
        """A passage tells one plan or none. Running text may then tell it again."""
        plans = [self._new_plan()]
        span = _span(passage, plans[0], earlier)
        certainty.doubt_a_title(plans[0], passage)
        for at, sentence in enumerate(passage):
            plan = plans[-1]
            if at in span and not _only_talks_on(plan, sentence):
                if self._starts_afresh(plan, sentence):
                    plan.end()
                    plans.append(self._new_plan())
                certainty.follow(plans[-1], sentence)
            elif latest := (plan if plan.replay.moves else earlier):
                certainty.comment(latest, sentence)
            else:
                certainty.introduce(plan, sentence)
        plans[-1].end()
        return [plan for plan in plans if plan.replay.moves]

    def _attempt(self, passage: Passage) -> Plan:
        """As much of a plan as can be read."""
        plan = self._new_plan()
        with suppress(Unreadable):
            for at in _span(passage, plan, None):
                certainty.follow(plan, passage[at])
        return plan

    def _starts_afresh(self, plan: Plan, sentence: Sentence) -> bool:
        """Whether a finished plan is told again: "They can simply cross together. He rows the sheep over"."""
        if sentence.in_list or sentence.has(Tag.THEN) or not plan.has_succeeded:
            return False
        again = self._new_plan()
        with suppress(Unreadable):
            certainty.follow(again, sentence)
        only_boards = again.boarding and not again.replay.moves
        if not only_boards and again.replay.moves[:1] != plan.replay.moves[:1]:
            return False
        if plan.could_repeat_first_move():
            plan.stop(sentence.text, AMBIGUOUS)
        return True

    def _object_to_strange_steps(self, sentences: list[Sentence]) -> None:
        """Outside any plan there may still be a step with a word that is not known."""
        for sentence in sentences:
            if any(each.has_action and _is_strange(each) for each in sentence.having(Role.BROKEN)):
                certainty.follow(self._new_plan(), sentence)  # which names the word

    def _object_to_stray_steps(self, sentences: list[Sentence]) -> None:
        """A text with no plan may still hold a step that is not understood."""
        self._object_to_strange_steps(sentences)
        for sentence in sentences:
            if sentence.has(Tag.THEN) and sentence.has(Tag.NUMBER, *NAMES) and not sentence.has(Tag.TALK):
                raise Unreadable(NOT_UNDERSTOOD, sentence.text)  # "and finally 4, 4, 0"


def _repeats_nobody(passage: Passage) -> bool:
    named = [word.value for sentence in passage for word in sentence.words if word.tag in NAMES]
    return len(set(named)) == len(named)


def _span(passage: Passage, plan: Plan, earlier: Plan | None) -> range:
    """The sentences of the plan in a passage: all of a list, or else from the first move to the last."""
    moves = [clause for sentence in passage for clause in sentence.moves]
    if not moves and not earlier:
        return range(0)
    only_says_what_could_be = all(each.has(Tag.MODAL) and not plan.may_undo(each) for each in moves)
    if moves and earlier and earlier.has_succeeded and only_says_what_could_be:
        return range(0)  # "the man can row the boat himself"
    telling: list[int] = []
    for at, sentence in enumerate(passage):
        steps = _told_steps(sentence, plan)
        if (telling and steps) or any(_may_begin(plan, sentence, clause) for clause in steps):
            telling.append(at)
    if not telling:
        return range(0)
    if passage[0].in_list or any(clause.role == Role.NAMES for clause in moves):
        return range(len(passage))
    after = telling[-1] + 1
    afterthoughts = list(takewhile(lambda sentence: len(sentence.words) <= _TERSE, passage[after:]))
    return range(telling[0], after + len(afterthoughts))


def _told_steps(sentence: Sentence, plan: Plan) -> list[Clause]:
    """The clauses that make a move, or set out to. Running text may also suppose, and sum up loosely."""
    broken = sentence.having(Role.BROKEN)
    if sentence.in_list:
        return sentence.moves + broken
    if sentence.is_supposed:
        return []
    unlike_summaries = [
        clause
        for clause in broken
        if Tag.THEN in clause.opener or plan.may_undo(clause) or _is_strange(clause)
    ]
    return sentence.moves + unlike_summaries


def _may_begin(plan: Plan, sentence: Sentence, clause: Clause) -> bool:
    is_introduction = sentence.is_heading and not sentence.in_list
    if clause.role == Role.BROKEN and (is_introduction or not clause.has_action):
        return False
    return plan.may_begin(clause)


def _only_talks_on(plan: Plan, sentence: Sentence) -> bool:
    """Whether a sentence tells no step, once the goal is reached and the step that reached it is over."""
    if not plan.has_succeeded or len(sentence.words) <= _TERSE or _told_steps(sentence, plan):
        return False
    if not sentence.in_list:
        return True
    is_in_last_step = plan.step_has_move and not sentence.opens_step
    return not is_in_last_step and not sentence.tags.startswith(Tag.UNKNOWN)


def _is_strange(clause: Clause) -> bool:
    """Whether it would be a plain step but for an unknown word: "take the dragon across"."""
    return clause.has(Tag.UNKNOWN) and not clause.has(Tag.TALK, Tag.TASK, Tag.STEP, Tag.MODAL)
