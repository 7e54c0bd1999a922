"""The report on an answer: how it was read, the verdict, and what would have worked."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from rivercross.answers.listing import ListReport
from rivercross.answers.report import Report, known_moves, legal_moves
from rivercross.rules import Move, RiverOrJugs
from rivercross.solver.solving import cheapest
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import SEMICOLON, Lang, Message, Series, Text
from rivercross.support.text import cut, printable
from rivercross.views.step_table import StepTable
from rivercross.views.style import Style, preface
from rivercross.views.text import Cells
from rivercross.wording import wording_of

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
_IF_SO = {
    "valid": Message("If these steps are all that is meant, they solve the puzzle ({size})."),
    "illegal": Message("If these steps are what is meant, step {step} is wrong: {reason}."),
    "unfinished": Message("These steps break no rule, but do not reach the goal."),
}

_MOVES_OFFERED = 6
_QUOTE_WIDTH = 57
_HINT_STATES = 20_000  # a hint is not worth a long search
_HINT_SECONDS = 2.0


def in_full(report: Report, lang: Lang, style: Style) -> Iterator[str]:
    """The rules, each step as it was read, the verdict, and advice."""
    yield preface(wording_of(report.puzzle), lang, style)
    read = report if report.if_so is None else report.if_so
    if read.quotes:
        yield "\n"
        head = (Message("step"), Message("written"), Message("read as"))
        yield from style.table(tuple(cell.say(lang) for cell in head), _steps(read, lang))
    if report.transcribed:
        yield style.paragraph(Message("The moves were read by the transcriber.").say(lang))
    yield style.paragraph(_verdict(report).say(lang))
    yield style.lines(line.say(lang) for line in _advice(report))


def _steps(report: Report, lang: Lang) -> Iterator[Cells]:
    """Each step's number, the words that it was read from, and the move that they were taken for."""
    wording = wording_of(report.puzzle)
    for step, (quote, move) in enumerate(zip_longest(report.quotes, known_moves(report)), 1):
        meant = wording.move(move) if move else Message("(no such move)")
        yield str(step), printable(cut(quote, _QUOTE_WIDTH)), meant.say(lang)


def _verdict(report: Report, phrases: dict[str, Message] = _VERDICTS) -> Text:
    if report.step == 0:
        return Message("Wrong: {reason}.", reason=report.message)
    size = wording_of(report.puzzle).size(len(report.moves), report.cost or 0)
    return phrases[report.verdict].given(reason=report.message, step=report.step, size=size)


def _advice(report: Report) -> Iterator[Text]:
    """Where a wrong or unfinished answer had got to, and how it could have gone on."""
    if report.if_so is not None:
        yield _verdict(report.if_so, _IF_SO)
    if report.verdict != "unfinished" and not report.step:
        return
    wording = wording_of(report.puzzle)
    onward = _after(report.puzzle, legal_moves(report))
    where = Message("Before that step: {state}.") if report.step else Message("At the end: {state}.")
    yield where.given(state=wording.state(onward.start))
    try:
        meter = Meter(_HINT_STATES, _HINT_SECONDS)
        yield _options(onward, meter)
        rest = cheapest(onward, meter)
    except GaveUp:
        return
    if rest is None:
        yield Message("No way leads from there to the goal.")
    elif rest.moves:
        yield Message(
            "What would have worked: {move}. That way it takes {size} to finish.",
            move=wording.move(rest.moves[0]),
            size=wording.size(len(rest.moves), rest.cost),
        )


def _after(puzzle: RiverOrJugs, moves: tuple[Move, ...]) -> RiverOrJugs:
    """The puzzle that is left after these moves."""
    state = puzzle.start
    spent = 0
    for _, after, cost in puzzle.replay(moves):
        state = after
        spent += cost
    budget = None if puzzle.max_cost is None else puzzle.max_cost - spent
    return replace(puzzle, start=state, max_cost=budget)


def _options(puzzle: RiverOrJugs, meter: Meter) -> Text:
    steps = puzzle.moves(puzzle.start, meter)
    affordable = (move for move, _, cost in steps if puzzle.max_cost is None or cost <= puzzle.max_cost)
    said: list[object] = list(map(wording_of(puzzle).move, islice(affordable, _MOVES_OFFERED + 1)))
    if not said:
        return Message("No move is allowed from there.")
    if len(said) > _MOVES_OFFERED:
        said[-1] = "..."
    return Message("Moves allowed from there: {moves}.", moves=Series(tuple(said), SEMICOLON))


# A list of all solutions


def on_list(found: ListReport, lang: Lang, style: Style) -> Iterator[str]:
    """The entries that are wrong or repeat, one solution that is missing, and the totals."""
    wording = wording_of(found.reports[0].puzzle)
    yield preface(wording, lang, style, wording.conventions())
    if faults := list(_faults(found)):
        yield "\n" + style.lines(fault.say(lang) for fault in faults)
    if found.missing:
        yield style.heading(Message("A solution that is missing:").say(lang))
        table = StepTable(wording, lang)
        yield from style.table(table.heading, table.rows(found.missing))
    yield style.paragraph(_totals(found).say(lang))


def _faults(found: ListReport) -> Iterator[Text]:
    for number, report in enumerate(found.reports, 1):
        if number in found.left_out:
            yield Message("Solution {n} does not count: {why}.", n=number, why=found.left_out[number])
        elif not found.listed:
            yield _verdict(report)
        elif not report.correct:
            yield Message("Solution {n}. {verdict}", n=number, verdict=_verdict(report))


def _totals(found: ListReport) -> Text:
    if found.complete:
        phrase = Message("The list is complete: it has {right:solution|solutions}, and there are no others.")
    elif found.total is None and found.missing:
        phrase = Message("{listed} listed, {right} right, and some missing: there are too many to count.")
    elif found.total is None:
        phrase = Message("{listed} listed, {right} right. The search for any that are missing gave up.")
    elif any(report.verdict == "unreadable" for report in found.reports):
        phrase = Message(
            "{listed} listed, {right} right, of {total} in all. Not all of the list could be read."
        )
    else:
        phrase = Message("{listed} listed, {right} right, of {total} in all: {missing} missing.")
    total = found.total or 0
    return phrase.given(listed=found.listed, right=found.right, total=total, missing=total - found.right)
