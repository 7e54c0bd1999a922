"""Sentences which say that the puzzle cannot be solved."""

import re
from itertools import pairwise

from rivercross.answers.prose.clauses import Sentence
from rivercross.answers.prose.words import NUMERALS, Tag, Word, data_file, shape, spellings, tags_of
from rivercross.answers.reading import TWO_ANSWERS, Claim, Unreadable
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River

# "No", "No, because ...", "No, both are even"
_PLAIN_NO = re.compile(
    r"\W*(no|-1|不行?|否)(\W*$|\W+(because|since|you can'?t|.{0,40}\b(even|odd))\b|\W*因为)", re.IGNORECASE
)
_MAIN_CLAUSE = shape("(?<![^COMMA COLON THEN AND SUMMING]) [^COMMA COLON THEN BECAUSE OPEN SUMMING]+")
# All that a claim may be made of. Any other word could narrow it: "impossible at once", "with the small jug"
_CLAIM = shape(
    "[IMPOSSIBLE CANNOT TASK TALK RULE AFTER STEP IS IT YOU THEY MODAL AND OF TO FROM AT WITH WITHOUT ALL"
    " BOTH EACH PERSON NUMBER ONE COUNT UNIT VESSEL NAME PLURAL BOAT GO CARRY WAY PLACE TOTAL]+"
)
_NARROWING = set(spellings(data_file("words.toml")["narrowing"]))
_NARROWER = shape("NUMERAL STEP | ^ BOAT")  # "in three steps", "the boat cannot carry everyone"
_THE_TASK = shape("TASK | ALL .* [GO WAY PLACE] | [GO CARRY] .* ALL")  # "solve it", "get everyone across"
_SAYS_NO_MORE = shape("(YOU? TALK+)? [IT YOU]? IS* [IMPOSSIBLE CANNOT] IS? (WITH .*)?")  # "it is impossible"
_TIME = shape("NUMBER UNIT")
_TERSE = 4  # words


def standing_claim(text: str, sentences: list[Sentence], puzzle: River | Jugs) -> Claim | None:
    """The last claim in a text, if there is one. It must be the last word on the matter (rule 2)."""
    claimed = [at for at, sentence in enumerate(sentences) if _is_claim(sentence, puzzle)]
    if _PLAIN_NO.match(text) and sentences and not sentences[0].is_supposed:
        claimed.insert(0, 0)
    if not claimed:
        return None
    claim, *later = sentences[claimed[-1] :]
    against = [sentence for sentence in sentences if sentence.has(Tag.SOLVABLE)]
    if claim.has(Tag.VAGUE):  # "but you can tilt the jug"
        against.append(claim)
    if not _ends_over_the_limit(later, puzzle):
        against += [each for each in later if each.moves or each.has(Tag.RETHINK, Tag.RETRACT, Tag.VAGUE)]
    for sentence in against:
        if not sentence.is_supposed:
            raise Unreadable(TWO_ANSWERS, sentence.text)
    if later and later[-1].is_supposed and len(later[-1].words) <= _TERSE:  # "Or is it?"
        raise Unreadable(TWO_ANSWERS, later[-1].text)
    return Claim(claim.text)


def _ends_over_the_limit(sentences: list[Sentence], puzzle: River | Jugs) -> bool:
    """Whether the last time that is given is too long, so that a plan only shows the best that there is."""
    times = [each.words[found.start()] for each in sentences for found in _TIME.finditer(each.tags)]
    return bool(times) and puzzle.max_cost is not None and int(times[-1].value) > puzzle.max_cost


def _is_claim(sentence: Sentence, puzzle: River | Jugs) -> bool:
    """Whether a sentence says outright that the whole task cannot be done."""
    if not sentence.has(Tag.IMPOSSIBLE, Tag.CANNOT) or sentence.is_supposed:
        return False
    clauses = [sentence.words[found.start() : found.end()] for found in _MAIN_CLAUSE.finditer(sentence.tags)]
    return any(_denies_the_task(clause, puzzle) for clause in clauses)


def _denies_the_task(words: list[Word], puzzle: River | Jugs) -> bool:
    tags = tags_of(words)
    denials = [word for word in words if word.tag in (Tag.IMPOSSIBLE, Tag.CANNOT)]
    if len(denials) != 1 or not _CLAIM.fullmatch(tags) or _is_narrowed(words):
        return False
    wanted, given = _numbers(puzzle)
    numbers = {int(word.value) for word in words if word.tag in NUMERALS}
    if not numbers <= wanted | given:
        return False  # "it cannot be done in 15 minutes", where the limit is 17
    sizes = set(puzzle.sizes) if isinstance(puzzle, Jugs) else set()
    if numbers & (sizes - wanted) and not sizes <= numbers:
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


def _numbers(puzzle: River | Jugs) -> tuple[set[int | None], set[int | None]]:
    """The numbers in the puzzle's goal, and its other numbers."""
    if isinstance(puzzle, Jugs):
        levels, in_any, total = puzzle.goal
        return {*levels, in_any, total, puzzle.max_cost}, {*puzzle.sizes, len(puzzle.sizes)}
    cast = puzzle.cast
    times = [kind.time for kind in cast.kinds]
    return {puzzle.max_cost}, {*cast.everyone, sum(cast.everyone), cast.families, puzzle.boat.seats, *times}
