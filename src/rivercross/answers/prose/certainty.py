"""The three rules under which prose is read.

1. Every word is accounted for. An unknown word ends the reading wherever it stands, since it could amend the
   plan. Within a plan, so does a name that is not aboard, a negation or a condition.
2. Everything in the text agrees. It has one plan, or plans that make the same moves or succeed at the same
   cost. What it says of banks and levels is true, and no claim or second thought stands beside a plan.
3. Blame needs more than credit. A whole legal plan is evidence that it was read rightly; a failure is not.
   So a plan is called wrong only if nothing in it was passed over or could mean something else.

What breaks rule 1 or 2 calls `Plan.stop`. What matters only to rule 3 calls `Plan.doubt`.
"""

from rivercross.answers.prose.clauses import Clause, Role, Sentence
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.words import NAMES, Tag, shape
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
from rivercross.support.reasons import Reason

SECOND_THOUGHT = Reason("two_answers", "{shown} may take back or change the answer")

_SHORT = 6  # words, not counting "the" and the like
_DENIES_TROUBLE = shape("TALK* IS? NOT [PERSON TALK IS PLACE]* (RULE | TALK STEP) .*")  # "no conflicts"
_DENIES_A_THING = shape("(IS NOT | [JUG BOAT]) [^STEP TASK TOTAL]*")  # "there is no wolf"
_AMENDS = shape("[BOARD BOAT VAGUE] | ^ [WITH FROM TO CARRY]? [WHO JUG] $")  # "(with the goat)"
_ONE_OF_THE_STEPS = shape("ORDINAL NUMERAL? STEP | ORDINAL NUMERAL (?![UNIT VESSEL])")  # "the third one"


def introduce(plan: Plan) -> None:
    """Read the sentences that came before a plan. They may state the task and the rules in any words."""
    for sentence in plan.introduction:
        if plan.misnames(sentence.words):
            plan.stop(sentence.text, AMBIGUOUS)
        states_the_task = sentence.has(Tag.MODAL, Tag.TASK, Tag.RULE, Tag.CANNOT, Tag.VERSION)
        if not states_the_task:
            account_for_words(plan, sentence)
        hints_at_a_move = not states_the_task and any(map(_may_hide_a_move, sentence.clauses))
        if not sentence.is_heading and (hints_at_a_move or (sentence.moves and sentence.is_supposed)):
            plan.doubt(sentence.text)
    for last in plan.introduction[-1:]:
        if last.is_supposed:
            plan.doubt(last.text)  # "if the boat held three:"
        elif any(len(each.words) <= _SHORT and _is_denial(each) for each in last.clauses):
            plan.stop(last.text, SECOND_THOUGHT)  # "never do this:"


def follow(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence within a plan."""
    if plan.replay.fault or sentence.explains_a_rule:
        plan.doubt(sentence.text if sentence.explains_a_rule else "")
        comment(plan, sentence)
        return
    account_for_words(plan, sentence)
    plan.begin_sentence(sentence)
    _object_to_conditions(plan, sentence)
    for clause in sentence.clauses:
        _object_to_second_thought(plan, sentence, clause)
        if plan.replay.fault:
            _look_past_fault(plan, clause)
            continue
        if clause.role == Role.BROKEN or (clause.is_negative and _tells_of_a_move(clause)):
            plan.stop(clause.quote)
        if clause.role == Role.TALK:
            plan.note(clause)
            if clause.has_action or _names_something(clause) or _only_arrives(sentence):
                plan.doubt(clause.quote)
        else:
            plan.make(clause)
        _check_facts(plan, sentence, clause)


def comment(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence that comes after a plan, or explains one of its steps."""
    account_for_words(plan, sentence)
    if _ONE_OF_THE_STEPS.search(sentence.tags) and len(plan.replay.moves) > 1 and not sentence.in_list:
        plan.stop(sentence.text, SECOND_THOUGHT)
    for clause in sentence.clauses:
        _object_to_second_thought(plan, sentence, clause)
        if plan.replay.fault:
            _look_past_fault(plan, clause)
            continue
        is_chat = clause.has(Tag.TALK, Tag.TASK, Tag.STEP) and not clause.has(Tag.ALL, Tag.VAGUE)
        if _may_hide_a_move(clause) or (_names_something(clause) and not is_chat):
            plan.doubt(clause.quote)
        if not clause.opener.endswith(Tag.BECAUSE):  # a reason may speak of any earlier state
            _check_facts(plan, sentence, clause)


# Rule 1


def account_for_words(plan: Plan, sentence: Sentence) -> None:
    """End the reading at a word that is not known, and give the name that it may be meant for."""
    for word in sentence.words:
        if word.tag == Tag.UNKNOWN:
            names = plan.grammar.lexicon.spellings_of(*NAMES)
            if len(word.text) > 2 and (nearest := nearest_name(word.text, names)):
                plan.stop(word.text, MISSPELT.given(nearest=nearest))
            plan.stop(sentence.text)
    if sentence.has(Tag.STRANGER) and not sentence.has(Tag.TASK, Tag.RULE, Tag.IF, Tag.VERSION):
        plan.stop(sentence.text)


def _object_to_conditions(plan: Plan, sentence: Sentence) -> None:
    says_when = any(clause.opener == Tag.AFTER for clause in sentence.clauses[1:])  # "only when it is safe"
    is_condition = sentence.is_supposed or (says_when and sentence.moves)
    if is_condition or sentence.has(Tag.STRANGER) or any(each.has(Tag.VAGUE) for each in sentence.clauses):
        plan.stop(sentence.text)


def _tells_of_a_move(clause: Clause) -> bool:
    return (clause.has_action or clause.has(Tag.BOAT)) and clause.has(Tag.WHO, Tag.JUG)


# Rule 2


def object_to_retractions(sentences: list[Sentence], so_far: Replay | None) -> None:
    """Some words count wherever they stand: "that is wrong", "it is impossible"."""
    for sentence in sentences:
        denies_the_task = sentence.has(Tag.IMPOSSIBLE) and not sentence.has(Tag.RULE)
        if sentence.has(Tag.RETRACT) or denies_the_task:
            raise Unreadable(SECOND_THOUGHT, sentence.text, so_far)


def _object_to_second_thought(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    admits_harm = clause.tags == Tag.WHO + Tag.RULE and clause.words[1].value == "harm"  # "it gets eaten"
    is_of_something_else = clause.is_remark or sentence.is_supposed or _DENIES_A_THING.fullmatch(clause.tags)
    if clause.has(Tag.RETHINK) or (not is_of_something_else and (admits_harm or _is_denial(clause))):
        plan.stop(clause.quote, SECOND_THOUGHT)


def _is_denial(clause: Clause) -> bool:
    """A negation is harmless only in talk of the rules, such as "the wolf will not eat the cabbage"."""
    if not clause.is_negative or clause.is_remark or _DENIES_TROUBLE.fullmatch(clause.tags):
        return False
    is_of_rules = clause.has(Tag.RULE, Tag.LAND) or any(word.value == "need" for word in clause.words)
    points_at_step = "this" in (clause.words[0].value, clause.words[-1].value)  # "we do not need this"
    names_nothing = not clause.has(Tag.WHO, Tag.JUG, Tag.BOAT, Tag.FACT)  # "not needed"
    return not is_of_rules or (len(clause.words) <= _SHORT and (points_at_step or names_nothing))


def _check_facts(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    """A reason may speak of the state before the move. Any other fact must hold now."""
    if plan.replay.fault or sentence.is_supposed or clause.is_negative or clause.has(Tag.MODAL, Tag.RULE):
        return
    states = [plan.replay.state, plan.before] if clause.opener.endswith(Tag.BECAUSE) else [plan.replay.state]
    for fact in clause.all(Tag.FACT, Tag.ROW, Tag.TOTAL):
        if not any(plan.is_true(fact, state) for state in states):
            plan.stop(clause.quote, DISAGREES)


# Rule 3


def agreed(plans: list[Plan]) -> Replay:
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


def _look_past_fault(plan: Plan, clause: Clause) -> None:
    """Until the next move, words may still add to the wrong one. And names alone may have been a title."""
    if clause.role in (Role.MOVE, Role.NAMES) and not clause.is_aside:
        plan.goes_on = True
    may_follow_a_title = len(plan.replay.moves) == 1 and plan.is_by_names and clause.has(Tag.CARRY)
    if may_follow_a_title or (not plan.goes_on and _AMENDS.search(clause.tags)):
        plan.doubt(clause.quote)


def _may_hide_a_move(clause: Clause) -> bool:
    return clause.has_action and not clause.is_remark and not clause.has(Tag.RULE)


def _only_arrives(sentence: Sentence) -> bool:
    """A step that makes no move may be a crossing: "3. He reaches the far side with the goat"."""
    return sentence.in_list and not sentence.moves and sentence.has(Tag.LAND) and sentence.has(Tag.PLACE)


def _names_something(clause: Clause) -> bool:
    """Whether a clause that is no move speaks of a passenger or a jug in a way that is not understood."""
    return clause.has(Tag.WHO, Tag.ALL, Tag.JUG, Tag.NUMBER, Tag.VAGUE) and not clause.has(Tag.RULE, Tag.LAND)
