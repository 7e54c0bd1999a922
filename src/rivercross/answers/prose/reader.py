"""Reads an answer that is told in words, under three rules.

1. Every word of a move is accounted for. Within a plan, an unknown word, a name that is not aboard, a
   negation or a condition ends the reading. (`_follow`)
2. Everything in the text agrees. It has one plan, or plans that make the same moves or all succeed. What it
   says of banks and levels is true, and no claim or second thought stands beside a plan. (`_comment`)
3. Blame needs more than credit. A whole legal plan is evidence that it was read rightly; a failure is not.
   So a plan is called wrong only if nothing in it was passed over or could mean something else. (`_agreed`)

Before that, `layout` finds the steps, `words` tags their words, and `clauses` groups those. `crossings` and
`pours` say what a clause means.
"""

import re
from contextlib import suppress
from itertools import pairwise, takewhile

from rivercross.answers.prose import claims, layout
from rivercross.answers.prose.clauses import Clause, Role, Sentence, parse
from rivercross.answers.prose.crossings import CrossingPlan
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.pours import PourPlan
from rivercross.answers.prose.words import NAMES, Tag, shape
from rivercross.answers.reading import (
    AMBIGUOUS,
    NO_ANSWER,
    NOT_ONE_MOVE,
    NOT_UNDERSTOOD,
    TOO_LONG,
    TWO_ANSWERS,
    Claim,
    Reading,
    Replay,
    Unreadable,
)
from rivercross.rules import Move, RiverOrJugs, State, by_kind
from rivercross.rules.river import River
from rivercross.support.limits import PROSE_CHARACTERS
from rivercross.support.reasons import Reason

SECOND_THOUGHT = Reason("two_answers", "{shown} may take back or change the answer")

Passage = list[Sentence]

# "No", "No, because ...", "No, both are even"
_PLAIN_NO = re.compile(
    r"\W*(no|-1|不行?|否)(\W*$|\W+(because|since|you can'?t|.{0,40}\b(even|odd))\b|\W*因为)", re.IGNORECASE
)
_SHORT = 6  # words, not counting "the" and the like
_TERSE = 4
_THINGS = (Tag.WHO, Tag.JUG, Tag.BOAT, Tag.FACT)
_DENIES_TROUBLE = shape(
    "TALK* IS? NOT [PERSON TALK IS PLACE]* (RULE | TALK STEP) .*"
)  # "there are no conflicts"
_DENIES_A_THING = shape("(IS NOT | [JUG BOAT]) [^STEP TASK TOTAL]*")  # "there is no wolf"
_AMENDS = shape("[BOARD BOAT VAGUE UNKNOWN] | ^ [WITH FROM TO CARRY]? [WHO JUG] $")  # "(with the goat)"


class Prose:
    """Reads answers to one puzzle."""

    def __init__(self, puzzle: RiverOrJugs) -> None:
        self._puzzle = by_kind(puzzle)

    def read(self, text: str) -> Reading:
        """The plan that a text tells, or its claim that there is none. If in doubt, raises `Unreadable`."""
        passages = self._passages(text)
        sentences = [sentence for passage in passages for sentence in passage]
        claimed = [at for at, each in enumerate(sentences) if claims.is_claim(each, self._puzzle)]
        if _PLAIN_NO.match(text) and sentences and not sentences[0].is_supposed:
            claimed.insert(0, 0)
        if claimed:
            return self._standing_claim(passages, sentences[claimed[-1] :])
        plans: list[Plan] = []
        for passage in passages:
            plans += self._plans_in(passage, plans[-1] if plans else None)
        for sentence in sentences:
            if _spoils_any_plan(sentence):
                raise Unreadable(SECOND_THOUGHT, sentence.text, plans[0].replay if plans else None)
        for before, sentence in pairwise(sentences):
            if plans and sentence.moves and sentence.moves[0].quote in plans[0].replay.quotes[:1]:
                if _warns(before):
                    raise Unreadable(SECOND_THOUGHT, before.text, plans[0].replay)
                break
        if plans:
            return _agreed(plans)
        for sentence in sentences:
            if any(each.has_action and _is_strange(each) for each in sentence.having(Role.BROKEN)):
                _follow(self._new_plan(), sentence)  # which says what is not understood
            if sentence.has(Tag.THEN) and sentence.has(Tag.NUMBER, *NAMES) and not sentence.has(Tag.TALK):
                raise Unreadable(NOT_UNDERSTOOD, sentence.text)  # "and finally 4, 4, 0"
        if sentences and sentences[-1].has(Tag.RETHINK):
            raise Unreadable(SECOND_THOUGHT, sentences[-1].text)
        raise Unreadable(NO_ANSWER, text)

    def read_move(self, text: str, state: State) -> Move:
        """The one move that a text tells, legal or not. If in doubt, raises `Unreadable`."""
        plan = self._new_plan(state)
        for passage in self._passages(text):
            for sentence in passage:
                _follow(plan, sentence)
        plan.end()
        if len(plan.replay.moves) != 1 or plan.goes_on:
            raise Unreadable(NOT_ONE_MOVE, text)
        if plan.weak_spot:  # one legal move is little evidence
            raise Unreadable(NOT_UNDERSTOOD, plan.weak_spot)
        return plan.replay.moves[0]

    def _new_plan(self, start: State | None = None) -> Plan:
        if isinstance(self._puzzle, River):
            return CrossingPlan(self._puzzle, start)
        return PourPlan(self._puzzle, start)

    def _passages(self, text: str) -> list[Passage]:
        if len(text) > PROSE_CHARACTERS:
            raise Unreadable(TOO_LONG, text)
        grammar = self._new_plan().grammar
        passages = [
            [
                parse(sentence, grammar, opens_step=at == 0, in_list=passage.is_list)
                for step in passage.steps
                for at, sentence in enumerate(step)
            ]
            for passage in layout.passages(text)
        ]
        return _with_names_settled(passages)

    def _standing_claim(self, passages: list[Passage], ending: list[Sentence]) -> Claim:
        """A claim stands if it is the last word on the matter, and no attempt before it works."""
        claim, *later = ending
        if claims.ends_over_the_limit(later, self._puzzle):
            later = []
        if claim.has(Tag.VAGUE):
            raise Unreadable(AMBIGUOUS, claim.text)
        for sentence in later:
            if not sentence.is_supposed and (
                sentence.has(Tag.RETHINK, Tag.RETRACT, Tag.VAGUE) or sentence.moves
            ):
                raise Unreadable(TWO_ANSWERS, sentence.text)
        for passage in passages:
            attempt = self._new_plan()
            with suppress(Unreadable):  # one that was given up need not be understood
                for at in _span(passage, attempt):
                    _follow(attempt, passage[at])
            if attempt.has_succeeded:
                raise Unreadable(TWO_ANSWERS, claim.text, attempt.replay)
            for sentence in passage:
                if sentence.has(Tag.SOLVABLE) and not sentence.is_supposed:
                    raise Unreadable(TWO_ANSWERS, sentence.text)
        return Claim(claim.text)

    def _plans_in(self, passage: Passage, earlier: Plan | None) -> list[Plan]:
        """A passage tells one plan or none. Running text may then tell it again."""
        plans = [self._new_plan()]
        moves = [clause for sentence in passage for clause in sentence.moves]
        span = _span(passage, plans[0]) if moves or earlier else range(0)
        says_what_could_be = all(each.has(Tag.MODAL) and not plans[0].may_undo(each) for each in moves)
        if earlier and earlier.has_succeeded and moves and says_what_could_be:
            span = range(0)  # "the man can row the boat himself"
        if (
            moves
            and moves[0].role == Role.NAMES
            and any(each.has(Tag.GO, Tag.CARRY, Tag.ARROW) for each in moves)
        ):
            plans[0].doubt(moves[0].quote)  # those names may be a title
        for at, sentence in enumerate(passage):
            plan = plans[-1]
            if at in span and not _is_afterword(plan, sentence):
                if self._starts_afresh(plan, sentence):
                    plan.end()
                    plans.append(self._new_plan())
                _follow(plans[-1], sentence)
            elif latest := (plan if plan.replay.moves else earlier):
                for clause in sentence.clauses:
                    _comment(latest, sentence, clause)
            elif plan.misnames(sentence.words):
                raise Unreadable(AMBIGUOUS, sentence.text)
            elif not (sentence.is_heading or sentence.has(Tag.MODAL)) and any(
                map(_may_hide_a_move, sentence.clauses)
            ):
                plan.doubt(sentence.text)
        plans[-1].end()
        return [plan for plan in plans if plan.replay.moves]

    def _starts_afresh(self, plan: Plan, sentence: Sentence) -> bool:
        """Whether a finished plan is told again: "They can simply cross together. He rows the sheep over"."""
        if sentence.in_list or sentence.has(Tag.THEN) or not plan.has_succeeded:
            return False
        again = self._new_plan()
        with suppress(Unreadable):
            _follow(again, sentence)
        if again.replay.moves[:1] != plan.replay.moves[:1] and not (again.boarding and not again.replay.moves):
            return False
        if plan.could_repeat_first_move():
            plan.stop(sentence.text, AMBIGUOUS)
        return True


# Where a plan is


def _with_names_settled(passages: list[Passage]) -> list[Passage]:
    """Names alone are steps, unless they stand beside other passages and, like a cast, repeat nobody."""
    for passage in passages if len(passages) > 1 else ():
        named = [word.value for sentence in passage for word in sentence.words if word.tag in NAMES]
        if len(set(named)) == len(named):
            passage[:] = [sentence.without(Role.NAMES) for sentence in passage]
    return passages


def _span(passage: Passage, plan: Plan) -> range:
    """The sentences of the plan in a passage: all of a list, or else from the first move to the last."""
    telling: list[int] = []
    for at, sentence in enumerate(passage):
        if not sentence.in_list and (sentence.is_supposed or (sentence.is_heading and not (telling or sentence.moves))):
            continue
        broken = sentence.having(Role.BROKEN)
        clauses = sentence.moves + [each for each in broken if sentence.in_list or _is_no_summary(each, plan)]
        may_begin = any(
            plan.may_begin(each) and (each.has_action or each.role == Role.NAMES) for each in clauses
        )
        if may_begin or (telling and clauses):
            telling.append(at)
    if not telling:
        return range(0)
    if passage[0].in_list or any(sentence.having(Role.NAMES) for sentence in passage):
        return range(len(passage))
    afterthoughts = takewhile(
        lambda sentence: len(sentence.words) <= _TERSE, passage[telling[-1] + 1 :]
    )
    return range(telling[0], telling[-1] + 1 + len(list(afterthoughts)))


def _is_afterword(plan: Plan, sentence: Sentence) -> bool:
    """Whether a sentence only talks on, once the goal is reached and the step that reached it is over."""
    is_in_last_step = sentence.in_list and plan.step_has_move and not sentence.opens_step
    if not plan.has_succeeded or is_in_last_step or len(sentence.words) <= _TERSE:
        return False
    if sentence.in_list or not sentence.is_supposed:
        broken = [each for each in sentence.having(Role.BROKEN) if sentence.in_list or _is_no_summary(each, plan)]
        if sentence.moves or broken or (sentence.in_list and sentence.tags.startswith(Tag.UNKNOWN)):
            return False
    plan.step_has_move = False
    return True


def _is_no_summary(clause: Clause, plan: Plan) -> bool:
    """Running text may sum a plan up loosely, in known words: "he takes all the items across"."""
    return Tag.THEN in clause.opener or plan.may_undo(clause) or _is_strange(clause)


def _is_strange(clause: Clause) -> bool:
    """Whether it would be a plain step but for an unknown word: "take the dragon across"."""
    return clause.has(Tag.UNKNOWN) and not clause.has(Tag.TALK, Tag.TASK, Tag.STEP, Tag.MODAL)


# Rule 1


def _follow(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence within a plan."""
    if not plan.replay.fault:
        plan.begin_sentence(sentence)
        for clause in sentence.clauses:
            _account_for_words(plan, sentence, clause)
    elif sentence.opens_step and sentence.moves:
        plan.goes_on = True
    for clause in sentence.clauses:
        if plan.replay.fault:
            _comment(plan, sentence, clause)
            continue
        if clause.role == Role.BROKEN:
            plan.stop(clause.quote)
        if clause.role != Role.TALK:
            plan.make(clause)
        else:
            plan.note(clause)
            if clause.has_action or _names_something(clause):
                plan.doubt(clause.quote)
        _check_facts(plan, sentence, clause)


def _account_for_words(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    tells_of_move = clause.has_action or clause.has(Tag.BOAT)
    for unknown in clause.all(Tag.UNKNOWN):
        is_explanation = clause.is_remark or clause.has(Tag.RULE)
        if tells_of_move or not is_explanation:
            plan.stop_at_unknown(unknown, sentence.text)
        plan.doubt(clause.quote)
    is_condition = sentence.is_supposed or (clause.opener == Tag.AFTER and clause is not sentence.clauses[0])
    if clause.has(Tag.VAGUE) or (is_condition and (sentence.moves or not sentence.has(Tag.RULE))):
        plan.stop(sentence.text)
    if clause.is_negative and tells_of_move and clause.has(Tag.WHO, Tag.JUG):
        plan.stop(clause.quote)
    if _is_second_thought(clause):
        plan.stop(clause.quote, SECOND_THOUGHT)


# Rule 2


def _comment(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    """Read a clause that comes after a plan, or after its first fault."""
    is_about_something_else = (
        clause.is_remark or sentence.is_supposed or _DENIES_A_THING.fullmatch(clause.tags)
    )
    if _is_second_thought(clause) and (clause.has(Tag.RETHINK) or not is_about_something_else):
        plan.stop(clause.quote, SECOND_THOUGHT)
    if plan.replay.fault:
        plan.goes_on = plan.goes_on or (clause.role in (Role.MOVE, Role.NAMES) and not clause.is_aside)
        if not plan.goes_on and _AMENDS.search(clause.tags):
            plan.doubt(clause.quote)
        return
    is_chat = clause.has(Tag.TALK, Tag.TASK, Tag.STEP, Tag.SOLVABLE) and not clause.has(Tag.ALL, Tag.VAGUE)
    if (
        _may_hide_a_move(clause)
        or (_names_something(clause) and not is_chat)
        or set(clause.tags) == {Tag.UNKNOWN}
    ):
        plan.doubt(clause.quote)
    if not clause.opener.endswith(Tag.BECAUSE):  # a reason may speak of any earlier state
        _check_facts(plan, sentence, clause)


def _is_second_thought(clause: Clause) -> bool:
    """A negation is harmless only in talk of the rules, such as "the wolf will not eat the cabbage"."""
    if clause.has(Tag.RETHINK, Tag.RETRACT):
        return True
    is_short = len(clause.words) <= _SHORT
    is_of_the_step = is_short and (
        "this" in (clause.words[0].value, clause.words[-1].value) or not clause.has(*_THINGS)
    )
    is_of_rules = clause.has(Tag.RULE, Tag.LAND) or any(word.value == "need" for word in clause.words)
    return clause.is_negative and (
        not is_of_rules or (is_of_the_step and not _DENIES_TROUBLE.fullmatch(clause.tags))
    )


def _warns(introduction: Sentence) -> bool:
    """ "Never do this:", "If it rains:"."""
    if introduction.is_supposed:
        return introduction.is_heading or len(introduction.words) <= _SHORT
    return any(
        len(clause.words) <= _SHORT
        and clause.is_negative
        and not clause.is_remark
        and _is_second_thought(clause)
        for clause in introduction.clauses
    )


def _spoils_any_plan(sentence: Sentence) -> bool:
    """ "That is wrong" and "it is impossible" count even where they come before the plan."""
    return sentence.has(Tag.RETRACT) or (sentence.has(Tag.IMPOSSIBLE) and not sentence.has(Tag.RULE))


def _check_facts(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    if not (
        plan.replay.fault or sentence.is_supposed or clause.is_negative or clause.has(Tag.MODAL, Tag.RULE)
    ):
        for fact in clause.all(Tag.FACT, Tag.ROW, Tag.TOTAL):
            plan.check(clause, fact)


# Rule 3


def _may_hide_a_move(clause: Clause) -> bool:
    return clause.has_action and not clause.is_remark and not clause.has(Tag.RULE)


def _names_something(clause: Clause) -> bool:
    """Whether a clause that is no move speaks of a passenger or a jug in a way that is not understood."""
    return clause.has(Tag.WHO, Tag.ALL, Tag.JUG, Tag.NUMBER, Tag.VAGUE) and not clause.has(Tag.RULE, Tag.LAND)


def _agreed(plans: list[Plan]) -> Replay:
    """The first plan, if the others agree with it and no failure could come of a misreading."""
    first = plans[0].replay
    for plan in plans:
        other = plan.replay
        both_succeed = first.solves and other.solves and first.cost == other.cost
        if other.moves != first.moves and not both_succeed:
            raise Unreadable(TWO_ANSWERS, other.quotes[0], first)
        if plan.weak_spot and not other.solves:
            raise Unreadable(NOT_UNDERSTOOD, plan.weak_spot, other)
    return first
