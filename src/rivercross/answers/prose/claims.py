"""Sentences which say that the puzzle cannot be solved."""

import re
from itertools import pairwise, takewhile

from rivercross.answers.prose.clauses import Sentence
from rivercross.answers.prose.words import NUMERALS, Tag, Word, Words, data_file, shape, spellings
from rivercross.answers.reading import TWO_ANSWERS, Claim, Unreadable
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River

# "No", "No, ..." and "No because ...", but not "No problem"
_NO = re.compile(r"\W*(no|-1|不行|不能|不|否)(\W*$| *[^\w ]| (because|as|it)\b| [^ -~])", re.IGNORECASE)
_REASONS = (Tag.BECAUSE, Tag.NOT, Tag.CANNOT, Tag.IMPOSSIBLE, Tag.RULE)
# "It is even, so [it cannot be done] because ..."
_MAIN_CLAUSE = shape("(?<![^COMMA COLON THEN AND SUMMING]) [^COMMA COLON THEN BECAUSE OPEN SUMMING]+")
# All that a claim may be made of. Any other word could narrow it: "impossible at once", "with the small jug"
_CLAIM = shape(
    "[IMPOSSIBLE CANNOT TASK TALK VERSION HEDGE RULE AFTER STEP IS IT YOU THEY MODAL AND OF TO FROM AT WITH"
    " WITHOUT ALL BOTH EACH PERSON NUMBER ONE COUNT UNIT VESSEL NAME PLURAL BOAT GO CARRY WAY PLACE TOTAL]+"
)
_NARROWING = set(spellings(data_file("words.toml")["narrowing"]))
_NARROWER = shape("NUMERAL STEP | ^ BOAT")  # "in three steps", "the boat cannot carry everyone"
_THE_TASK = shape("TASK | ALL .* [GO WAY PLACE] | [GO CARRY] .* ALL")  # "solve it", "get everyone across"
# "it is impossible"
_SAYS_NO_MORE = shape("(YOU? TALK+)? [IT YOU]? [IS HEDGE]* [IMPOSSIBLE CANNOT] IS? (WITH .*)?")
_COUNTS_STEPS = shape("NUMERAL STEP")  # "11 crossings"
_MEASURE = shape("NUMBER UNIT")


def standing_claim(text: str, sentences: list[Sentence], puzzle: River | Jugs) -> Claim | None:
    """The last claim in a text, if there is one. It must be the last word on the matter (rule 2)."""
    claimed = [at for at, each in enumerate(sentences) if _is_claim(each, sentences[-2:], puzzle)]
    if sentences and _is_plain_no(text, sentences):
        claimed.insert(0, 0)
    if not claimed:
        return None
    claim, *rest = sentences[claimed[-1] :]
    later = list(takewhile(lambda sentence: not _turns_to_another_puzzle(sentence, puzzle), rest))
    against = [each for each in (*sentences[: claimed[-1]], claim, *later) if each.has(Tag.SOLVABLE)]
    against += [each for each in (claim, *later) if each.has(Tag.VAGUE)]  # "but you can tilt the jug"
    if not _ends_over_the_limit(later, puzzle):
        against += [each for each in later if each.has(Tag.RETHINK, Tag.RETRACT, Tag.HEDGE)]
        against += [each for each in later if _COUNTS_STEPS.fullmatch(each.tags)]
        if sum(len(each.moves) for each in later) > 1:
            against += [each for each in later if each.moves]
    for sentence in against:
        if not sentence.has(Tag.IF):
            raise Unreadable(TWO_ANSWERS, sentence.text)
    if later and later[-1].has(Tag.IF) and later[-1].is_terse:  # "Or is it?"
        raise Unreadable(TWO_ANSWERS, later[-1].text)
    return Claim(claim.text)


def _is_plain_no(text: str, sentences: list[Sentence]) -> bool:
    """So are "No" and "No, both are even", but not "No problem" or "No, it is easy"."""
    no = _NO.match(text)
    if not no:
        return False
    rest = [word for sentence in sentences for word in sentence.words][1:]
    if any(word.tag == Tag.HEDGE or word.text in ("i", "我") for word in rest):
        return False
    has_no_more = not re.search(r"\w", text[no.end(1) :])
    return has_no_more or any(word.tag in _REASONS for word in rest)


def _measures(sentence: Sentence) -> list[int]:
    """Its times or volumes."""
    return [int(sentence.words[found.start()].value) for found in _MEASURE.finditer(sentence.tags)]


def _turns_to_another_puzzle(sentence: Sentence, puzzle: River | Jugs) -> bool:
    """So does "if B took 2 minutes", where he takes 3."""
    if not sentence.has(Tag.IF) or sentence.has(Tag.VAGUE, Tag.POUR, Tag.FILL):
        return False
    wanted, measures, _ = _numbers(puzzle)
    return not set(_measures(sentence)) <= wanted | measures


def _ends_over_the_limit(sentences: list[Sentence], puzzle: River | Jugs) -> bool:
    """Whether the last time that is given is too long, so that a plan only shows the best that there is."""
    times = [time for sentence in sentences for time in _measures(sentence)]
    return bool(times) and puzzle.max_cost is not None and times[-1] > puzzle.max_cost


def _is_claim(sentence: Sentence, conclusion: list[Sentence], puzzle: River | Jugs) -> bool:
    """Whether a sentence says that the whole task cannot be done. Only a conclusion may say "it seems"."""
    if not sentence.has(Tag.IMPOSSIBLE, Tag.CANNOT):
        return False
    hedges = sentence.all(Tag.HEDGE, Tag.IF)
    only_seems = all(word.value == "seem" for word in hedges)
    concludes = sentence in conclusion and all(word.text != "but" for word in sentence.words)
    if hedges and not (only_seems and concludes):
        return False
    clauses = [Words(sentence.within(found)) for found in _MAIN_CLAUSE.finditer(sentence.tags)]
    return any(_denies_the_task(clause, puzzle) for clause in clauses)


def _denies_the_task(clause: Words, puzzle: River | Jugs) -> bool:
    tags = clause.tags
    denials = clause.all(Tag.IMPOSSIBLE, Tag.CANNOT)
    if len(denials) != 1 or not _CLAIM.fullmatch(tags) or _is_narrowed(clause.words):
        return False
    wanted, measures, counts = _numbers(puzzle)
    numbers = {int(word.value) for word in clause.all(*NUMERALS)}
    if not numbers <= wanted | measures | counts:
        return False  # "it cannot be done in 15 minutes", where the limit is 17
    if isinstance(puzzle, Jugs) and numbers & (measures - wanted) and not measures <= numbers:
        return False  # "it cannot be done with the 4-litre jug"
    if denials[0].value == "unsolvable":
        return True
    names_the_task = numbers & wanted or _THE_TASK.search(tags) or _SAYS_NO_MORE.fullmatch(tags)
    return bool(names_the_task) and not _NARROWER.search(tags)


def _is_narrowed(words: list[Word]) -> bool:
    """Whether it speaks of one way, or of the writer: "I cannot solve it", but not "I conclude that ..."."""
    if words[0].text == "that" or any(word.text in _NARROWING for word in words):
        return True
    after_i = [following for word, following in pairwise(words) if word.text in ("i", "我")]
    return any(word.tag not in (Tag.TALK, Tag.MODAL) for word in after_i)


def _numbers(puzzle: River | Jugs) -> tuple[set[int | None], ...]:
    """The numbers in the puzzle's goal; its sizes or times; and how many it has of things."""
    if isinstance(puzzle, Jugs):
        levels, in_any, total = puzzle.goal
        return {*levels, in_any, total, puzzle.max_cost}, {*puzzle.sizes}, {len(puzzle.sizes)}
    cast = puzzle.cast
    counts = {*cast.everyone, sum(cast.everyone), cast.families, puzzle.boat.seats}
    return {puzzle.max_cost}, {kind.time for kind in cast.kinds}, counts
