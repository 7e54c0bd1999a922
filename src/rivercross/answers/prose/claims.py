"""Sentences which say that the puzzle cannot be solved."""

from itertools import pairwise

from rivercross.answers.prose.clauses import Sentence
from rivercross.answers.prose.words import NUMERALS, Tag, Word, data_file, shape, spellings, tags_of
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River

_MAIN_CLAUSE = shape("(?<![^COMMA COLON THEN AND SUMMING]) [^COMMA COLON THEN BECAUSE OPEN SUMMING]+")
# All that a claim may be made of. Any other word could narrow it: "impossible at once", "with the small jug"
_CLAIM = shape(
    "[IMPOSSIBLE CANNOT TASK TALK RULE AFTER STEP IS IT YOU THEY MODAL AND OF TO FROM AT WITH WITHOUT ALL BOTH EACH"
    " PERSON NUMERALS UNIT VESSEL NAME PLURAL BOAT GO CARRY WAY PLACE TOTAL]+".replace(
        "NUMERALS", "NUMBER ONE COUNT"
    )
)
_NARROWER = shape("NUMERAL STEP | ^ BOAT")  # "in three steps", "the boat cannot carry everyone"
_TIME = shape("NUMBER UNIT")
_THE_TASK = shape("TASK | ALL .* [GO WAY PLACE] | [GO CARRY] .* ALL")  # "solve it", "get everyone across"
# "it is impossible"
_SAYS_NO_MORE = shape("(TALK* | YOU TALK+) [IT YOU]? IS* [IMPOSSIBLE CANNOT] IS? (WITH .*)?")


def is_claim(sentence: Sentence, puzzle: River | Jugs) -> bool:
    """Whether a sentence says outright that the whole task cannot be done."""
    if sentence.is_supposed or not sentence.has(Tag.IMPOSSIBLE, Tag.CANNOT):
        return False
    clauses = [sentence.words[found.start() : found.end()] for found in _MAIN_CLAUSE.finditer(sentence.tags)]
    return any(_denies_the_task(clause, puzzle) for clause in clauses)


def _denies_the_task(words: list[Word], puzzle: River | Jugs) -> bool:
    tags = tags_of(words)
    denials = [word for word in words if word.tag in (Tag.IMPOSSIBLE, Tag.CANNOT)]
    if len(denials) != 1 or not _CLAIM.fullmatch(tags):
        return False
    if words[0].text == "that" or any(
        word.text in spellings(data_file("words.toml")["narrowing"]) for word in words
    ):
        return False
    if any(
        word.text in ("i", "我") and after.tag not in (Tag.TALK, Tag.MODAL) for word, after in pairwise(words)
    ):
        return False  # "I cannot solve it", but not "I conclude that nobody can"
    wanted, given = _numbers(puzzle)
    numbers = {int(word.value) for word in words if word.tag in NUMERALS}
    if not numbers <= wanted | given:
        return False  # "it cannot be done in 15 minutes", where the limit is 17
    if isinstance(puzzle, Jugs) and numbers & set(puzzle.sizes) - wanted and not numbers >= set(puzzle.sizes):
        return False  # "it cannot be done with the 4-litre jug"
    if denials[0].value != "unsolvable" and _NARROWER.search(tags):
        return False
    names_the_task = bool(numbers & wanted or _THE_TASK.search(tags))
    return names_the_task or denials[0].value == "unsolvable" or bool(_SAYS_NO_MORE.fullmatch(tags))


def _numbers(puzzle: River | Jugs) -> tuple[set[int | None], set[int | None]]:
    """The numbers in the puzzle's goal, and its other numbers."""
    if isinstance(puzzle, Jugs):
        levels, in_any, total = puzzle.goal
        return {*levels, in_any, total, puzzle.max_cost}, {*puzzle.sizes, len(puzzle.sizes)}
    cast = puzzle.cast
    times = [kind.time for kind in cast.kinds]
    return {puzzle.max_cost}, {*cast.everyone, sum(cast.everyone), cast.families, puzzle.boat.seats, *times}


def ends_over_the_limit(sentences: list[Sentence], puzzle: River | Jugs) -> bool:
    """Whether the last word on time is that it takes too long, so that any plan only shows the best there is."""
    times = [each.words[found.start()] for each in sentences for found in _TIME.finditer(each.tags)]
    return bool(times) and puzzle.max_cost is not None and int(times[-1].value) > puzzle.max_cost
