"""The report on an answer: how it was read, the verdict, and what would have worked."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from rivercross.answers.report import Report, known_moves, legal_moves
from rivercross.rules import Move, State
from rivercross.solver.engine import Plan
from rivercross.solver.solving import solve
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import SEMICOLON, Lang, Message, Series, Text
from rivercross.support.text import printable
from rivercross.views.style import Style, preface
from rivercross.views.text import Cells
from rivercross.wording import wording_of
from rivercross.wording.base import Wording

_VERDICTS = {
    "optimal": Message("Correct and optimal ({size}): {reason}."),
    "valid": Message("Correct ({size}): {reason}."),
    "illegal": Message("Wrong at step {step}: {reason}."),
    "unfinished": Message("Unfinished: {reason}."),
    "impossible_right": Message("Correct: {reason}."),
    "impossible_wrong": Message("Wrong: {reason}."),
    "undecided": Message("Undecided: {reason}."),
    "unreadable": Message("Unreadable: {reason}."),
}

_MOVES_OFFERED = 6
_QUOTE_WIDTH = 60
_HINT_STATES, _HINT_SECONDS = 20_000, 2.0  # a hint is not worth a long search


def in_full(report: Report, lang: Lang, style: Style) -> Iterator[str]:
    """The whole report, piece by piece."""
    yield preface(wording_of(report.puzzle), lang, style)
    if report.quotes:
        yield "\n"
        head = tuple(cell.say(lang) for cell in (Message("step"), Message("written"), Message("read as")))
        yield from style.table(head, reading_rows(report, lang))
    if report.transcribed:
        yield style.paragraph(Message("The moves were read by the transcriber.").say(lang))
    yield style.paragraph(verdict_in_words(report).say(lang))
    yield style.lines(line.say(lang) for line in advice(report))


def reading_rows(report: Report, lang: Lang) -> Iterator[Cells]:
    """Each step's number, the words that it was read from, and the move that they were taken for."""
    for step, (quote, move) in enumerate(zip_longest(report.quotes, known_moves(report)), 1):
        shown = quote if len(quote) <= _QUOTE_WIDTH else quote[: _QUOTE_WIDTH - 3] + "..."
        meant = wording_of(report.puzzle).move(move) if move else Message("(no such move)")
        yield str(step), printable(shown), meant.say(lang)


def verdict_in_words(report: Report) -> Text:
    """One sentence."""
    if report.step == 0:
        return Message("Wrong: {reason}.", reason=report.message)
    size = wording_of(report.puzzle).size(len(report.moves), report.cost or 0)
    return _VERDICTS[report.verdict].given(reason=report.message, step=report.step, size=size)


def advice(report: Report) -> Iterator[Text]:
    """Where a wrong or unfinished answer had got to, and how it could have gone on."""
    if report.verdict != "unfinished" and not report.step:
        return
    puzzle, wording = report.puzzle, wording_of(report.puzzle)
    state, spent = puzzle.start, 0
    for _, after, cost in puzzle.replay(legal_moves(report)):
        state, spent = after, spent + cost
    if report.step:
        yield Message("Before that step: {state}.", state=wording.state(state))
    else:
        yield Message("At the end: {state}.", state=wording.state(state))
    budget = None if puzzle.max_cost is None else puzzle.max_cost - spent
    try:
        meter = Meter(_HINT_STATES, _HINT_SECONDS)
        affordable = (
            move for move, _, cost in puzzle.moves(state, meter) if budget is None or cost <= budget
        )
        yield _options(wording, list(islice(affordable, _MOVES_OFFERED + 1)))
        rest = solve(replace(puzzle, start=state, max_cost=budget), meter)
    except GaveUp:
        return
    if not isinstance(rest, Plan):
        yield Message("No way leads from there to the goal.")
    elif rest.moves:
        size = wording.size(len(rest.moves), rest.cost)
        yield Message(
            "What would have worked: {move}. That way it takes {size} to finish.",
            move=wording.move(rest.moves[0]),
            size=size,
        )


def _options(wording: Wording[State, Move], moves: list[Move]) -> Text:
    if not moves:
        return Message("No move is allowed from there.")
    said: list[object] = [wording.move(move) for move in moves[:_MOVES_OFFERED]]
    if len(moves) > _MOVES_OFFERED:
        said.append("...")
    return Message("Moves allowed from there: {moves}.", moves=Series(tuple(said), SEMICOLON))
