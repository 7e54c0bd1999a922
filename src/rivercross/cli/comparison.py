"""`solve --search all`: the six textbook searches on one puzzle."""

from typing import NamedTuple

from rivercross.api import Impossible, Solution
from rivercross.cli import console
from rivercross.cli.options import Call, Exit
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.solver.engine import Plan
from rivercross.solver.textbook import INFORMED, SEARCHES, SearchReport, solve_by
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message, Text, say
from rivercross.support.reasons import Reason
from rivercross.views.search_report import SEARCH_NAMES, verdicts
from rivercross.views.style import Style
from rivercross.wording import wording_of
from rivercross.wording.base import no_solution


class _Run(NamedTuple):
    found: Plan[State, Move] | Reason | GaveUp
    report: SearchReport[State]


def compare(
    call: Call, puzzle: RiverOrJugs, heuristic: str | None, tuples: bool, style: Style | None
) -> Exit:
    """Print a row for each search: in a table of this style, or else as JSON. Each has its own limits."""
    runs = [_run(name, puzzle, heuristic if name in INFORMED else None, call) for name in SEARCHES]
    if style:
        _print_table(puzzle, runs, style, call.lang)
        _print_notes(puzzle, runs, tuples, style, call.lang)
    else:
        for run in runs:
            console.write_json(_as_json(puzzle, run, call.lang))
    if any(isinstance(run.found, Plan) for run in runs):
        return Exit.DONE
    if any(isinstance(run.found, Reason) for run in runs):
        return Exit.NO
    return Exit.GAVE_UP


def _run(name: str, puzzle: RiverOrJugs, heuristic: str | None, call: Call) -> _Run:
    try:
        with console.searching(Meter(call.max_states, call.row_timeout), call.lang) as meter:
            return _Run(*solve_by(name, puzzle, meter, heuristic))
    except GaveUp as limit:
        return _Run(limit.with_traceback(None), SearchReport(name))  # the traceback holds the search's states


def _as_json(puzzle: RiverOrJugs, run: _Run, lang: Lang) -> dict[str, object]:
    if isinstance(run.found, GaveUp):
        return run.found.to_dict(lang) | {"search": run.report.search}
    if isinstance(run.found, Reason):
        return Impossible(puzzle, run.found, run.report).to_dict(lang)
    return Solution(puzzle, run.found, run.report).to_dict()


def _print_table(puzzle: RiverOrJugs, runs: list[_Run], style: Style, lang: Lang) -> None:
    best = next((run.found.cost for run in runs if isinstance(run.found, Plan) and run.report.optimal), None)
    head = (
        Message("search"),
        Message("states expanded"),
        Message("largest frontier"),
        wording_of(puzzle).cost_heading(),
        Message("optimal?"),
    )
    rows = [head, *((SEARCH_NAMES[run.report.search], *_cells(run, best)) for run in runs)]
    said = [tuple(say(cell, lang) for cell in row) for row in rows]
    console.write("\n" + "".join(style.table(said[0], said[1:])))


def _cells(run: _Run, best: int | None) -> tuple[object, ...]:
    found, report = run
    if isinstance(found, GaveUp):
        return "", "", "", Message("gave up")
    work = report.expanded, report.largest_frontier
    if isinstance(found, Reason):
        return *work, "", Message("impossible")
    if report.optimal:
        return *work, found.cost, Message("yes, guaranteed")
    if best is None:
        return *work, found.cost, Message("not guaranteed")
    if found.cost == best:
        return *work, found.cost, Message("yes, but not guaranteed")
    return *work, found.cost, Message("no")


def _print_notes(puzzle: RiverOrJugs, runs: list[_Run], tuples: bool, style: Style, lang: Lang) -> None:
    notes: list[Text] = []
    for found, report in runs:
        if isinstance(found, GaveUp):
            notes.append(
                Message("{search} gave up: {reason}.", search=SEARCH_NAMES[report.search], reason=found)
            )
    if findings := next((run.report.findings for run in runs if run.report.findings), None):
        notes.append(verdicts(puzzle, findings, tuples))
    if reason := next((run.found for run in runs if isinstance(run.found, Reason)), None):
        notes.append(no_solution(reason))
    for note in notes:
        console.write(style.paragraph(note.say(lang)))
