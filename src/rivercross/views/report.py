"""The report on an answer: how it was read, the verdict, and what would have worked."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import chain, islice, zip_longest
from typing import Any

from rivercross.answers.report import Report, known_moves, legal_moves
from rivercross.errors import GaveUp
from rivercross.limits import Meter
from rivercross.puzzles.jugs import Jugs, Pour
from rivercross.puzzles.loaded import Loaded
from rivercross.puzzles.river import Crossing, River
from rivercross.search.results import Impossible
from rivercross.search.solving import solve
from rivercross.views import steps
from rivercross.views.prose import Style, preface
from rivercross.views.tables import Row
from rivercross.words import checking as words
from rivercross.words import results
from rivercross.words.phrase import CLAUSE, Lang, Series, Text, printable

_MOVES_OFFERED = 6
_QUOTE_WIDTH = 60
_HINT_STATES, _HINT_SECONDS = 20_000, 2.0  # a hint is not worth a long search


def in_full(report: Report, lang: Lang, style: Style) -> Iterator[str]:
    yield preface(report.puzzle, lang, style)
    if report.quotes:
        yield "\n"
        head = tuple(cell.say(lang) for cell in (results.STEP, words.WRITTEN, words.READ_AS))
        yield from style.table(head, reading_rows(report, lang))
    yield style.paragraph(verdict_in_words(report).say(lang))
    yield style.lines(line.say(lang) for line in advice(report))


def reading_rows(report: Report, lang: Lang) -> Iterator[Row]:
    """Each step's number, the words that it was read from, and the move that they were taken for."""
    for step, (quote, move) in enumerate(zip_longest(report.quotes, known_moves(report)), 1):
        shown = quote if len(quote) <= _QUOTE_WIDTH else quote[: _QUOTE_WIDTH - 3] + "..."
        meant = steps.move_in_words(report.puzzle, move) if move else words.NO_MOVE
        yield str(step), printable(shown), meant.say(lang)


def verdict_in_words(report: Report) -> Text:
    if report.step == 0:
        return words.UNSAFE_START(reason=report.message)
    size = steps.size_in_words(report.puzzle, len(report.moves), report.cost or 0)
    return words.VERDICTS[report.verdict](reason=report.message, step=report.step, size=size)


def advice(report: Report) -> Iterator[Text]:
    """Where a wrong or unfinished answer had got to, and how it could have gone on."""
    if report.verdict != "unfinished" and not report.step:
        return
    puzzle = report.puzzle
    rules: Loaded[Any, Any] = puzzle
    legal = legal_moves(report)
    state = reduce(rules.after, legal, rules.start)
    yield (words.BEFORE_IT if report.step else words.AT_THE_END)(state=steps.state_in_words(puzzle, state))
    budget = None if puzzle.max_cost is None else puzzle.max_cost - sum(map(rules.cost, legal))
    try:
        meter = Meter(_HINT_STATES, _HINT_SECONDS)
        affordable = (move for move, _, cost in rules.moves(state, meter) if budget is None or cost <= budget)
        yield _options(puzzle, list(islice(affordable, _MOVES_OFFERED + 1)))
        rest = solve(replace(rules, start=state, max_cost=budget), meter)
    except GaveUp:
        return
    if isinstance(rest, Impossible):
        yield words.DEAD_END
    elif rest.moves:
        size = steps.size_in_words(puzzle, rest.length, rest.cost)
        yield words.WOULD_WORK(move=steps.move_in_words(puzzle, rest.moves[0]), size=size)


def _options(puzzle: River | Jugs, moves: list[Crossing | Pour]) -> Text:
    if not moves:
        return words.NOTHING_LEGAL
    said = (steps.move_in_words(puzzle, move) for move in moves[:_MOVES_OFFERED])
    return words.COULD_DO(moves=Series(tuple(chain(said, ["..."] * (len(moves) > _MOVES_OFFERED))), CLAUSE))
