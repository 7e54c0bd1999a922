"""`solve --search all`: the six textbook searches on one puzzle."""

from collections.abc import Iterator
from typing import NamedTuple

from rivercross.api import Impossible, Solution
from rivercross.cli import console
from rivercross.cli.options import Call, Exit
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.solver.engine import Plan
from rivercross.solver.search import INFORMED, SEARCHES, GivenHeuristic
from rivercross.solver.textbook import SearchReport, solve_by
from rivercross.support.errors import GaveUp
from rivercross.support.limits import ROW_SECONDS
from rivercross.support.messages import Lang, Message, Text, say
from rivercross.support.reasons import Reason
from rivercross.views.graph.captions import Captions
from rivercross.views.search_report import SEARCH_NAMES, verdicts
from rivercross.views.style import Style
from rivercross.wording import wording_of
from rivercross.wording.base import no_solution


class _Run(NamedTuple):
    found: Plan[State, Move] | Reason | GaveUp
    report: SearchReport[State]


def compare(
    call: Call, captions: Captions[State, Move], heuristic: GivenHeuristic[State] | None, style: Style | None
) -> Exit:
    """Print a row for each search: in a table of this style, or else as JSON. Each has its own limits."""
    puzzle = captions.puzzle
    runs = [_run(name, puzzle, heuristic if name in INFORMED else None, call) for name in SEARCHES]
    if style:
        _print_table(puzzle, runs, style, call.lang)
        for note in _notes(runs, captions):
            console.write(style.paragraph(note.say(call.lang)))
    else:
        for run in runs:
            console.write_json(_as_json(puzzle, run, call.lang))
    if any(isinstance(run.found, Plan) for run in runs):
        return Exit.DONE
    if any(isinstance(run.found, Reason) for run in runs):
        return Exit.NO
    return Exit.GAVE_UP


def _run(name: str, puzzle: RiverOrJugs, heuristic: GivenHeuristic[State] | None, call: Call) -> _Run:
    try:
        with call.searching(ROW_SECONDS) as meter:
            return _Run(*solve_by(name, puzzle, meter, heuristic))
    except GaveUp as limit:
        return _Run(limit.with_traceback(None), SearchReport(name))  # the traceback holds the search's states


def _as_json(puzzle: RiverOrJugs, run: _Run, lang: Lang) -> dict[str, object]:
    if isinstance(run.found, GaveUp):
        return run.found.to_dict(lang) | {"search": run.report.search}
    if isinstance(run.found, Reason):
        return Impossible(puzzle, run.found, run.report.to_dict()).to_dict(lang)
    return Solution(puzzle, run.found, run.report.to_dict()).to_dict()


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


def _notes(runs: list[_Run], captions: Captions[State, Move]) -> Iterator[Text]:
    for found, report in runs:
        if isinstance(found, GaveUp):
            yield Message("{search} gave up: {reason}.", search=SEARCH_NAMES[report.search], reason=found)
    if findings := next((run.report.findings for run in runs if run.report.findings), None):
        yield verdicts(findings, captions)
    if reason := next((run.found for run in runs if isinstance(run.found, Reason)), None):
        yield no_solution(reason)
