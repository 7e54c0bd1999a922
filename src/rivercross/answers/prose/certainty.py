"""The three rules under which prose is read.

1. Every word of a move is accounted for. Within a plan, an unknown word, a name that is not aboard, a
   negation or a condition ends the reading.
2. Everything in the text agrees. It has one plan, or plans that make the same moves or succeed at the same
   cost. What it says of banks and levels is true, and no claim or second thought stands beside a plan.
3. Blame needs more than credit. A whole legal plan is evidence that it was read rightly; a failure is not.
   So a plan is called wrong only if nothing in it was passed over or could mean something else.

What breaks rule 1 or 2 calls `Plan.stop`. What matters only to rule 3 calls `Plan.doubt`.
"""

from itertools import pairwise

from rivercross.answers.prose.clauses import Clause, Role, Sentence
from rivercross.answers.prose.plans import Plan
from rivercross.answers.prose.words import Tag, shape
from rivercross.answers.reading import AMBIGUOUS, NOT_UNDERSTOOD, TWO_ANSWERS, Replay, Unreadable
from rivercross.support.reasons import Reason

SECOND_THOUGHT = Reason("two_answers", "{shown} may take back or change the answer")

_SHORT = 6  # words, not counting "the" and the like
_DENIES_TROUBLE = shape("TALK* IS? NOT [PERSON TALK IS PLACE]* (RULE | TALK STEP) .*")  # "no conflicts"
_DENIES_A_THING = shape("(IS NOT | [JUG BOAT]) [^STEP TASK TOTAL]*")  # "there is no wolf"
_AMENDS = shape("[BOARD BOAT VAGUE UNKNOWN] | ^ [WITH FROM TO CARRY]? [WHO JUG] $")  # "(with the goat)"
_TAMPERS = shape("(THEN | ORDINAL)? COMMA? UNKNOWN [NAME PLURAL ROLE VESSEL]")  # "Kill the wolf"


# Rule 1


def follow(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence within a plan."""
    if not plan.replay.fault:
        plan.begin_sentence(sentence)
        for clause in sentence.clauses:
            _account_for_words(plan, sentence, clause)
    for clause in sentence.clauses:
        if plan.replay.fault:
            _look_past_fault(plan, sentence, clause)
            continue
        if clause.role == Role.BROKEN:
            plan.stop(clause.quote)
        if clause.role == Role.TALK:
            plan.note(clause)
            if clause.has_action or _names_something(clause) or _may_be_a_crossing(sentence):
                plan.doubt(clause.quote)
        else:
            plan.make(clause)
        _check_facts(plan, sentence, clause)


def _account_for_words(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    tells_of_move = clause.has_action or clause.has(Tag.BOAT)
    for unknown in clause.all(Tag.UNKNOWN):
        is_explanation = clause.is_remark or clause.has(Tag.RULE)
        if tells_of_move or not is_explanation:
            plan.stop_at_unknown(unknown, sentence.text)
        plan.doubt(clause.quote)
    says_when = clause.opener == Tag.AFTER and clause is not sentence.clauses[0]
    is_condition = (sentence.is_supposed or says_when) and (sentence.moves or not sentence.has(Tag.RULE))
    if is_condition or clause.has(Tag.VAGUE):
        plan.stop(sentence.text)
    if clause.is_negative and tells_of_move and clause.has(Tag.WHO, Tag.JUG):
        plan.stop(clause.quote)
    if _is_second_thought(clause):
        plan.stop(clause.quote, SECOND_THOUGHT)


# Rule 2


def introduce(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence that comes before any plan."""
    if plan.misnames(sentence.words):
        plan.stop(sentence.text, AMBIGUOUS)
    states_the_task = sentence.is_heading or sentence.has(Tag.MODAL)
    if not states_the_task and any(map(_may_hide_a_move, sentence.clauses)):
        plan.doubt(sentence.text)


def comment(plan: Plan, sentence: Sentence) -> None:
    """Read a sentence that comes after a plan."""
    plan.step_has_move = False
    for clause in sentence.clauses:
        if plan.replay.fault:
            _look_past_fault(plan, sentence, clause)
            continue
        _object_to_afterthought(plan, sentence, clause)
        is_chat = clause.has(Tag.TALK, Tag.TASK, Tag.STEP, Tag.SOLVABLE) and not clause.has(
            Tag.ALL, Tag.VAGUE
        )
        is_foreign = set(clause.tags) == {Tag.UNKNOWN}
        if _may_hide_a_move(clause) or is_foreign or (_names_something(clause) and not is_chat):
            plan.doubt(clause.quote)
        if not clause.opener.endswith(Tag.BECAUSE):  # a reason may speak of any earlier state
            _check_facts(plan, sentence, clause)


def object_to_retractions(sentences: list[Sentence], plans: list[Plan]) -> None:
    """Some words count wherever they stand: "that is wrong", "it is impossible", "never do this:"."""
    first = plans[0].replay if plans else None
    for sentence in sentences:
        denies_the_task = sentence.has(Tag.IMPOSSIBLE) and not sentence.has(Tag.RULE)
        ends_in_doubt = sentence.has(Tag.RETHINK) and sentence is sentences[-1]
        if sentence.has(Tag.RETRACT) or denies_the_task or ends_in_doubt:
            raise Unreadable(SECOND_THOUGHT, sentence.text, first)
        if plans and _TAMPERS.fullmatch(sentence.tags):
            raise Unreadable(NOT_UNDERSTOOD, sentence.text, first)
    for introduction, sentence in pairwise(sentences):
        if plans and sentence is plans[0].opening and _warns(introduction):
            raise Unreadable(SECOND_THOUGHT, introduction.text, first)


def _warns(introduction: Sentence) -> bool:
    if introduction.is_supposed:
        return introduction.is_heading or len(introduction.words) <= _SHORT
    short = [each for each in introduction.clauses if len(each.words) <= _SHORT and not each.is_remark]
    return any(clause.is_negative and _is_second_thought(clause) for clause in short)


def _object_to_afterthought(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    is_of_something_else = clause.is_remark or sentence.is_supposed or _DENIES_A_THING.fullmatch(clause.tags)
    if clause.has(Tag.RETHINK) or (not is_of_something_else and _is_second_thought(clause)):
        plan.stop(clause.quote, SECOND_THOUGHT)


def _is_second_thought(clause: Clause) -> bool:
    """A negation is harmless only in talk of the rules, such as "the wolf will not eat the cabbage"."""
    admits_harm = clause.tags == Tag.WHO + Tag.RULE and clause.words[1].value == "harm"  # "it gets eaten"
    if admits_harm or clause.has(Tag.RETHINK, Tag.RETRACT):
        return True
    if not clause.is_negative or _DENIES_TROUBLE.fullmatch(clause.tags):
        return False
    is_of_rules = clause.has(Tag.RULE, Tag.LAND) or any(word.value == "need" for word in clause.words)
    points_at_step = "this" in (clause.words[0].value, clause.words[-1].value)  # "we do not need this"
    names_nothing = not clause.has(Tag.WHO, Tag.JUG, Tag.BOAT, Tag.FACT)  # "not needed"
    return not is_of_rules or (len(clause.words) <= _SHORT and (points_at_step or names_nothing))


def _check_facts(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    for fact in clause.all(Tag.FACT, Tag.ROW, Tag.TOTAL):
        is_stated = not (sentence.is_supposed or clause.is_negative or clause.has(Tag.MODAL, Tag.RULE))
        if is_stated and not plan.replay.fault:
            plan.check(clause, fact)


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


def doubt_a_title(plan: Plan, passage: list[Sentence]) -> None:
    """Names alone above moves with verbs may be no crossing: "Wolf and goat. Take the goat over"."""
    moves = [clause for sentence in passage for clause in sentence.moves]
    has_verbs = any(clause.has(Tag.GO, Tag.CARRY, Tag.ARROW) for clause in moves)
    if has_verbs and moves[0].role == Role.NAMES:
        plan.doubt(moves[0].quote)


def _look_past_fault(plan: Plan, sentence: Sentence, clause: Clause) -> None:
    """Until the next move, words may still add to the wrong one. A second thought may come at any time."""
    _object_to_afterthought(plan, sentence, clause)
    if clause.role in (Role.MOVE, Role.NAMES) and not clause.is_aside:
        plan.goes_on = True
    if not plan.goes_on and _AMENDS.search(clause.tags):
        plan.doubt(clause.quote)


def _may_hide_a_move(clause: Clause) -> bool:
    return clause.has_action and not clause.is_remark and not clause.has(Tag.RULE)


def _may_be_a_crossing(sentence: Sentence) -> bool:
    """Whether a step that makes no move tells of arriving: "3. He reaches the far side with the goat"."""
    is_step = sentence.in_list and sentence.opens_step and not sentence.moves
    return is_step and sentence.has(Tag.LAND) and sentence.has(Tag.PLACE)


def _names_something(clause: Clause) -> bool:
    """Whether a clause that is no move speaks of a passenger or a jug in a way that is not understood."""
    return clause.has(Tag.WHO, Tag.ALL, Tag.JUG, Tag.NUMBER, Tag.VAGUE) and not clause.has(Tag.RULE, Tag.LAND)
