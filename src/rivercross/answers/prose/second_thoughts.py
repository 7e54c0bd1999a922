"""Sentences that may take back a plan, or change it."""

from rivercross.answers.prose.clauses import SHORT, Clause, Sentence
from rivercross.answers.prose.words import NAMES, Tag, shape
from rivercross.support.reasons import Reason

SECOND_THOUGHT = Reason("two_answers", "{shown} may take back or change the answer")

_DENIES_TROUBLE = shape("TALK* IS? NOT [PERSON TALK IS PLACE]* (RULE | TALK STEP) .*")  # "no conflicts"
_DENIES_A_THING = shape(
    "(IS NOT | [JUG BOAT]) [^STEP TASK TOTAL]*"  # there is no wolf
    "| NOT [TALK GO STEP JUG]* IS [TALK RULE AT]+"  # no return journey is required
)
_SOME_STEP = shape(
    "[ORDINAL OTHER] NUMERAL? STEP"  # the first trip, the last two steps
    "| ORDINAL NUMERAL (?![UNIT VESSEL])"  # the third one
    "| ^ (?! .* RULE) .* EACH STEP"  # on every trip, but not "it is never eaten at any step"
)
_STARTS_ELSEWHERE = shape("^ THEN COLON? $ | [AT FROM] STEP NUMBER")  # "Then:", "start at step 3"


def retracts(sentence: Sentence) -> bool:
    """Some words count wherever they stand: "that is wrong", "it is impossible"."""
    return sentence.has(Tag.RETRACT) or (sentence.has(Tag.IMPOSSIBLE) and not sentence.has(Tag.RULE))


def disowns_what_follows(sentence: Sentence) -> bool:
    """For the sentence before a plan: "Never do this:"."""
    warns = any(len(clause.words) <= SHORT and _is_denial(clause) for clause in sentence.clauses)
    return (warns and not sentence.is_supposed) or bool(_STARTS_ELSEWHERE.search(sentence.tags))


def takes_back(sentence: Sentence) -> bool:
    """For a sentence in a plan or after it: "Wait", "not really", "the goat gets eaten"."""
    if len(sentence.words) <= SHORT and sentence.has(Tag.HEDGE):  # "I don't know"
        return True
    for clause in sentence.clauses:
        admits_harm = clause.words[-1].value == "harm" and not clause.has(Tag.NOT, Tag.ALONE)
        is_of_something_else = sentence.is_supposed or _DENIES_A_THING.fullmatch(clause.tags)
        if clause.has(Tag.RETHINK) or (not is_of_something_else and (admits_harm or _is_denial(clause))):
            return True
    return False


def amends(sentence: Sentence) -> bool:
    """A sentence that makes no move may change one ("the wolf is on the first trip"), or add one."""
    if sentence.moves or not sentence.has(*NAMES, Tag.VESSEL, Tag.BOAT, Tag.ALONE, Tag.ONE, Tag.COUNT):
        return False
    goes_on = sentence.tags.startswith(Tag.THEN) and not sentence.has(Tag.LAND, Tag.IS, Tag.TASK)
    return goes_on or (not sentence.is_heading and bool(_SOME_STEP.search(sentence.tags)))


def _is_denial(clause: Clause) -> bool:
    """A negation is harmless only in talk of the rules, such as "the wolf will not eat the cabbage"."""
    if not clause.is_negative or clause.is_remark or _DENIES_TROUBLE.fullmatch(clause.tags):
        return False
    forbids = clause.has(Tag.CANNOT) and clause.has(Tag.FACT)  # "you can't leave them on the far side"
    is_of_rules = (
        forbids or clause.has(Tag.RULE, Tag.LAND) or any(word.value == "need" for word in clause.words)
    )
    points_at_step = "this" in (clause.words[0].value, clause.words[-1].value)  # "we do not need this"
    names_nothing = clause.tags.count(Tag.TALK) < 2 and not clause.has(
        Tag.WHO, Tag.JUG, Tag.BOAT, Tag.FACT
    )  # "not needed"
    return not is_of_rules or (len(clause.words) <= SHORT and (points_at_step or names_nothing))
