"""Reads an answer that is told in words.

`layout` finds the steps, `words` tags their words, and `clauses` groups those. This module finds the
sentences that tell a plan, and `certainty` has the three rules under which they are read. `crossings` and
`pours` say what a clause means.
"""

from contextlib import suppress

from rivercross.answers.prose import certainty, claims, layout, second_thoughts
from rivercross.answers.prose.clauses import Clause, Role, Sentence, repeats_somebody, sentences_of
from rivercross.answers.prose.crossings import CrossingPlan
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.pours import PourPlan
from rivercross.answers.prose.words import Tag
from rivercross.answers.reading import (
    AMBIGUOUS,
    NO_ANSWER,
    NOT_ONE_MOVE,
    NOT_UNDERSTOOD,
    TOO_LONG,
    TWO_ANSWERS,
    Reading,
    Replay,
    Unreadable,
)
from rivercross.rules import Move, RiverOrJugs, State, by_kind
from rivercross.rules.river import River

_MOST_SENTENCES = 10_000
_MAY_UNDO = (Tag.POUR, Tag.EMPTY, Tag.ROUTE, Tag.PLACE, Tag.ARROW, Tag.VAGUE)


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
                start = _start_of_plan(passage, self._new_plan())
                attempt = self._attempt(passage[start:])
                if attempt.has_succeeded:
                    raise Unreadable(TWO_ANSWERS, claim.words, attempt.replay)
            return claim
        plans = self._plans_in(passages)
        so_far = plans[0].replay if plans else None
        for sentence in sentences:
            if second_thoughts.retracts(sentence):
                raise Unreadable(second_thoughts.SECOND_THOUGHT, sentence.text, so_far)
        if not plans:
            for sentence in sentences:
                if sentence.having(Role.BROKEN):  # "take the dragon across" gets a better reason
                    certainty.account_for_words(self._new_plan(), sentence)
            raise Unreadable(NO_ANSWER, text)
        return certainty.agreed(plans)

    def read_move(self, text: str, state: State) -> Move:
        """The one move that a text tells, legal or not. If in doubt, raises `Unreadable`."""
        plan = self._new_plan(state)
        for passage in self._passages(text):
            for sentence in passage:
                certainty.follow(plan, sentence)
        plan.end()
        if len(plan.replay.moves) != 1 or plan.goes_on:
            raise Unreadable(NOT_ONE_MOVE, text)
        if plan.weak_spot:  # one legal move is little evidence
            raise Unreadable(NOT_UNDERSTOOD, plan.weak_spot)
        return plan.replay.moves[0]

    def read_remarks(self, replay: Replay, before: str, after: str) -> None:
        """Raise `Unreadable` if the words around a plan in an exact form may disown it or change it."""
        plan = self._new_plan()
        plan.replay = replay
        plan.introduction = [sentence for passage in self._passages(before) for sentence in passage]
        certainty.introduce(plan)
        for passage in self._passages(after):
            for sentence in passage:
                may_be_a_step = sentence.is_terse or _told_steps(sentence)
                if may_be_a_step or second_thoughts.retracts(sentence):
                    plan.stop(sentence.text, second_thoughts.SECOND_THOUGHT)
                certainty.comment(plan, sentence)

    def _new_plan(self, start: State | None = None) -> Plan:
        if isinstance(self._puzzle, River):
            return CrossingPlan(self._puzzle, start)
        return PourPlan(self._puzzle, start)

    def _passages(self, text: str) -> list[list[Sentence]]:
        grammar = self._new_plan().grammar
        laid_out = layout.passages(text)
        if sum(len(step) for passage in laid_out for step in passage.steps) > _MOST_SENTENCES:
            raise Unreadable(TOO_LONG, text)
        passages = []
        for passage in laid_out:
            sentences = list(sentences_of(passage, grammar))
            if len(laid_out) > 1 and not repeats_somebody(sentences):
                for sentence in sentences:
                    sentence.may_be_names = False
            passages.append(sentences)
        return passages

    def _plans_in(self, passages: list[list[Sentence]]) -> list[Plan]:
        """A passage tells one plan or none. Running text may then tell it again."""
        plans = [self._new_plan()]
        for passage in passages:
            start = _start_of_plan(passage, plans[-1])
            for at, sentence in enumerate(passage):
                plan = plans[-1]
                has_begun = bool(plan.replay.moves)
                if at >= start and has_begun and (at == start or self._starts_afresh(plan, sentence)):
                    plan.end()
                    plans.append(self._new_plan())
                    certainty.follow(plans[-1], sentence)
                elif at >= start and not _only_talks_on(plan, sentence):
                    certainty.follow(plan, sentence)
                elif has_begun:
                    certainty.comment(plan, sentence)
                else:
                    plan.introduction.append(sentence)
        plans[-1].end()
        told = [plan for plan in plans if plan.replay.moves]
        for plan in told:
            certainty.introduce(plan)
        return told

    def _attempt(self, sentences: list[Sentence]) -> Plan:
        """As much of a plan as can be read."""
        plan = self._new_plan()
        with suppress(Unreadable):
            for sentence in sentences:
                certainty.follow(plan, sentence)
        return plan

    def _starts_afresh(self, plan: Plan, sentence: Sentence) -> bool:
        """Whether a finished plan is told again: "They can simply cross together. He rows the sheep over"."""
        if sentence.in_list or sentence.has(Tag.THEN) or not plan.has_succeeded:
            return False
        again = self._attempt([sentence])
        only_boards = again.boarding and not again.replay.moves
        if not only_boards and again.replay.moves[:1] != plan.replay.moves[:1]:
            return False
        if len(plan.replay.moves) > 1:
            plan.stop(sentence.text, AMBIGUOUS)  # it may go on with the move that it began with
        return True


def _start_of_plan(passage: list[Sentence], earlier: Plan) -> int:
    """How many sentences come before a passage's plan: none in a list, and all if there is no plan."""
    moves = [clause for sentence in passage for clause in sentence.moves]
    if not moves and not earlier.replay.moves:
        return len(passage)
    if moves and earlier.has_succeeded and all(map(_only_describes, moves)):
        return len(passage)
    is_list = any(sentence.in_list or sentence.having(Role.NAMES) for sentence in passage)
    for at, sentence in enumerate(passage):
        if any(map(earlier.may_begin, _told_steps(sentence))):
            return 0 if is_list else at
    return len(passage)


def _told_steps(sentence: Sentence) -> list[Clause]:
    """The clauses that make a move, or set out to. Running text may also suppose, and sum up loosely."""
    broken = sentence.having(Role.BROKEN)
    if sentence.in_list:
        return sentence.moves + broken
    if sentence.is_supposed:
        return []
    return sentence.moves + list(filter(_may_change_the_plan, broken))


def _only_talks_on(plan: Plan, sentence: Sentence) -> bool:
    """Whether a sentence tells no step, once the goal is reached and the step that reached it is over."""
    if not plan.has_succeeded or sentence.is_terse:  # "Cancel that" is about the last move
        return False
    if steps := _told_steps(sentence):
        return all(clause.is_gerund and _only_describes(clause) for clause in steps)
    return sentence.opens_step or not plan.step_has_move


def _only_describes(clause: Clause) -> bool:
    """After the goal, "he can row the boat himself" and "filling it gives you 3 litres" are no moves."""
    return (clause.is_gerund or clause.has(Tag.MODAL)) and not _may_change_the_plan(clause)


def _may_change_the_plan(clause: Clause) -> bool:
    """Whether it goes on with "then", or tells of a move that could undo what has been done."""
    goes_back = any(word.value == "back" for word in clause.words)
    return Tag.THEN in clause.opener or goes_back or clause.has(*_MAY_UNDO)
