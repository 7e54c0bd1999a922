"""The three rules under which prose is read.

1. Every word of a move is accounted for. Within a plan, an unknown word, a name that is not aboard, a
   negation or a condition ends the reading. So does an unknown word in a remark that could amend the plan.
2. Everything in the text agrees. It has one plan, or plans that make the same moves or succeed at the same
   cost. What it says of banks and levels is true, and no claim or second thought stands beside a plan.
3. Blame needs more than credit. A whole legal plan is evidence that it was read rightly; a failure is not.
   So a plan is called wrong only if nothing in it was passed over or could mean something else.

What breaks rule 1 or 2 calls `Plan.stop`. What matters only to rule 3 calls `Plan.doubt`.
"""

from rivercross.answers.prose import second_thoughts
from rivercross.answers.prose.clauses import SHORT, VERBS, Clause, Role, Sentence
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.second_thoughts import SECOND_THOUGHT
from rivercross.answers.prose.words import NAMES, NUMERALS, Tag, shape
from rivercross.answers.reading import (
    AMBIGUOUS,
    DISAGREES,
    MISSPELT,
    NOT_UNDERSTOOD,
    TWO_ANSWERS,
    Replay,
    Unreadable,
)
from rivercross.support.errors import nearest_name

_PARTICULARS = (*NAMES, *NUMERALS, *VERBS, Tag.VESSEL, Tag.BOAT, Tag.STEP, Tag.ORDINAL, Tag.YOU)
_OF_THE_PUZZLE = (Tag.TASK, Tag.RULE, Tag.VERSION)
_ADDS_TO_A_MOVE = shape("[BOARD BOAT VAGUE] | ^ [WITH FROM TO CARRY]? [WHO JUG] $")  # "(with the goat)"
_WITH_HIM = shape("WITH [HE THEY]")


def introduce(plan: Plan) -> None:
    """Read the sentences that came before a plan. They may state the task and the rules in any words."""
    for sentence in plan.introduction:
        if plan.misnames(sentence):
            plan.stop(sentence.text, AMBIGUOUS)
        if sentence.is_supposed and (sentence.moves or sentence is plan.introduction[-1]):
            plan.doubt(sentence.text)  # "if the boat held three:"
        if not sentence.has(*_OF_THE_PUZZLE, Tag.MODAL, Tag.CANNOT) and _may_bear_on_the_plan(sentence):
            account_for_words(plan, sentence)
            may_be_a_move = sentence.has(Tag.LAND) or any(clause.action for clause in sentence.clauses)
            if may_be_a_move and not sentence.is_heading:
                plan.doubt(sentence.text)
    if plan.introduction and second_thoughts.disowns_what_follows(plan.introduction[-1]):
        plan.stop(plan.introduction[-1].text, SECOND_THOUGHT)


def follow(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence within a plan."""
    if sentence.explains_a_rule:
        plan.doubt(sentence.text)
    if sentence.explains_a_rule or plan.replay.fault:
        comment(plan, sentence)
        return
    plan.begin_sentence(sentence)
    account_for_words(plan, sentence)
    _object_to_conditions(plan, sentence)
    _object_to_second_thoughts(plan, sentence)
    for clause in sentence.clauses:
        if plan.replay.fault:
            _look_past_fault(plan, sentence, clause)
            continue
        if clause.role == Role.BROKEN or (clause.is_negative and _hints_at_a_move(clause)):
            plan.stop(clause.quote)
        if clause.role == Role.TALK:
            plan.note(clause)
            if clause.action or _names_something(clause):
                plan.doubt(clause.quote)
        else:
            plan.make(clause)
        _check_facts(plan, sentence, clause)


def comment(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence that comes after a plan, or after its fault."""
    if _may_bear_on_the_plan(sentence):
        account_for_words(plan, sentence)
    _object_to_second_thoughts(plan, sentence)
    for clause in sentence.clauses:
        if plan.replay.fault:
            _look_past_fault(plan, sentence, clause)
            continue
        is_chat = clause.has(Tag.TALK, Tag.TASK, Tag.STEP) and not clause.has(Tag.ALL, Tag.VAGUE)
        if clause.action or (_names_something(clause) and not is_chat):
            plan.doubt(clause.quote)
        if not clause.opener.endswith(Tag.BECAUSE):  # a reason may speak of any earlier state
            _check_facts(plan, sentence, clause)


# Rule 1


def account_for_words(plan: Plan, sentence: Sentence) -> None:
    """End the reading at an unknown word, unless it only explains. Give the name that it may be meant for."""
    for clause in sentence.clauses:
        only_explains = (clause.is_remark or clause.has(Tag.RULE)) and not _hints_at_a_move(clause)
        if clause.has(Tag.UNKNOWN) and only_explains:
            plan.doubt(clause.quote)
        elif clause.has(Tag.UNKNOWN):
            word = clause.all(Tag.UNKNOWN)[0].text
            if len(word) > 2 and (nearest := nearest_name(word, plan.grammar.lexicon.spellings_of(*NAMES))):
                plan.stop(word, MISSPELT.given(nearest=nearest))
            plan.stop(sentence.text)
    if sentence.has(Tag.STRANGER) and not sentence.has(*_OF_THE_PUZZLE):
        plan.stop(sentence.text)


def _may_bear_on_the_plan(sentence: Sentence) -> bool:
    """Questions and general talk cannot. But "scrap that" is too short to be general talk."""
    return not sentence.has(Tag.IF) and (len(sentence.words) <= SHORT or sentence.has(*_PARTICULARS))


def _object_to_conditions(plan: Plan, sentence: Sentence) -> None:
    says_when = any(clause.opener == Tag.AFTER for clause in sentence.clauses[1:])  # "only when it is safe"
    is_vague = any(clause.has(Tag.VAGUE, Tag.STRANGER) for clause in sentence.clauses)
    if sentence.is_supposed or is_vague or says_when:
        plan.stop(sentence.text)


def _hints_at_a_move(clause: Clause) -> bool:
    return bool(clause.action) or clause.has(Tag.BOAT)


# Rule 2


def _object_to_second_thoughts(plan: Plan, sentence: Sentence) -> None:
    has_several_moves = len(plan.replay.moves) > 1
    if second_thoughts.takes_back(sentence) or (has_several_moves and second_thoughts.amends(sentence)):
        plan.stop(sentence.text, SECOND_THOUGHT)


def _check_facts(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    """What is stated outright must hold now."""
    if plan.replay.fault or sentence.is_supposed or clause.is_negative or clause.has(Tag.MODAL, Tag.RULE):
        return
    for fact in clause.all(Tag.FACT, Tag.ROW, Tag.TOTAL):
        if not plan.is_true(fact):
            plan.stop(clause.quote, DISAGREES)


# Rule 3


def agreed(plans: list[Plan]) -> Replay:
    """The first plan, if the others agree with it and no failure could come of a misreading."""
    if len(plans) > 1 and _is_a_preview(*plans[:2]):
        plans = plans[1:]
    first = plans[0].replay
    for plan in plans:
        other = plan.replay
        both_succeed = first.solves and other.solves and first.cost == other.cost
        if other.moves != first.moves and not both_succeed:
            raise Unreadable(TWO_ANSWERS, other.quotes[0], first)
        if plan.weak_spot and not other.solves:
            raise Unreadable(NOT_UNDERSTOOD, plan.weak_spot, other)
    return first


def _is_a_preview(plan: Plan, following: Plan) -> bool:
    """So is "He must take the goat over first", above a list that does."""
    says_first = any("first" in quote.split() for quote in plan.replay.quotes)
    return says_first and plan.replay.moves == following.replay.moves[:1]


def _look_past_fault(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    """Until the next move, words may still add to the wrong one. And names alone may have been a title."""
    is_move = clause.role in (Role.MOVE, Role.NAMES) and not clause.is_aside
    if is_move:
        is_with_him = bool(_WITH_HIM.search(sentence.tags))  # "the goat comes with him"
        adds_to_it = is_with_him or (clause.has_manner and clause.opener == Tag.COMMA)  # 羊也一起回来
    else:
        adds_to_it = bool(_ADDS_TO_A_MOVE.search(clause.tags))
    may_follow_a_title = plan.sentence.having(Role.NAMES) and clause.has(Tag.CARRY)
    if may_follow_a_title or (adds_to_it and not plan.goes_on):
        plan.doubt(clause.quote)
    plan.goes_on = plan.goes_on or is_move


def _names_something(clause: Clause) -> bool:
    """Whether a clause that is no move speaks of a passenger or a jug in a way that is not understood."""
    return clause.has(Tag.WHO, Tag.ALL, Tag.JUG, Tag.NUMBER, Tag.VAGUE) and not clause.has(Tag.RULE, Tag.LAND)
