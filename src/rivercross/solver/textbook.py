"""A search that is asked for by name, with no accelerator, and a report of what it did."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Generic

from rivercross.rules.puzzle import M, Puzzle, S
from rivercross.solver import solving
from rivercross.solver.engine import Engine, Plan
from rivercross.solver.heuristics import Findings, OwnHeuristic
from rivercross.solver.search import (
    INFORMED,
    SEARCHES,
    Exhausted,
    GivenHeuristic,
    Node,
    Observer,
    heuristic_unused,
)
from rivercross.support.errors import GaveUp, unknown_choice
from rivercross.support.limits import Meter
from rivercross.support.reasons import Reason


@dataclass
class SearchReport(Generic[S]):
    """What a search did."""

    search: str
    expanded: int = 0
    largest_frontier: int = 1
    optimal: bool = False  # whether it guarantees that its solution is
    findings: Findings[S] | None = None  # about the user's own heuristic

    def to_dict(self) -> dict[str, object]:
        """The keys that it adds to a result in JSON."""
        keys = ("search", "expanded", "largest_frontier", "optimal")
        report = {key: getattr(self, key) for key in keys}
        if self.findings:
            report |= {"admissible": self.findings.admissible, "consistent": self.findings.consistent}
        return report


def solve_by(
    name: str,
    puzzle: Puzzle[S, M],
    meter: Meter,
    given: GivenHeuristic[S] | None = None,
    trace: Observer[S, M] | None = None,
) -> tuple[Plan[S, M] | Reason, SearchReport[S]]:
    """A solution by one of the `SEARCHES`, or why there is none. Not all of them find an optimal one."""
    if str(name) not in SEARCHES:
        raise unknown_choice(str(name), SEARCHES, key="search")
    if given is not None and name not in INFORMED:
        raise heuristic_unused()
    own = given if given is None or isinstance(given, OwnHeuristic) else OwnHeuristic(puzzle, given)
    engine = Engine(solving.analyse(puzzle, meter), meter)
    report: SearchReport[S] = SearchReport(name)
    if unsafe := engine.analysis.unsafe_start():
        if own:
            report.findings = Findings(known=True)  # where no move can be made, no heuristic can fail
        return unsafe, report

    def observe(node: Node[S, M], size: int, frontier: Iterable[Node[S, M]]) -> None:
        report.expanded += 1
        report.largest_frontier = max(report.largest_frontier, size)
        if trace:
            trace(node, size, frontier)

    run = partial(SEARCHES[name], heuristic=own or engine.heuristic) if name in INFORMED else SEARCHES[name]
    found = run(engine.puzzle, meter, engine.max_cost, observe)
    if isinstance(found, Exhausted):
        outcome: Plan[S, M] | Reason = _why_none(name, puzzle, meter)
    else:
        outcome = Plan.of(found.steps())
    if own:
        meter.release(meter.stored)
        report.findings = own.findings(engine.puzzle, meter)
    report.optimal = isinstance(outcome, Plan) and _is_guaranteed(report, outcome, engine)
    return outcome, report


def _why_none(name: str, puzzle: Puzzle[S, M], meter: Meter) -> Reason:
    """Ask the solver: the search may have spent a state on a path that cost too much, and so missed one."""
    meter.release(meter.stored)
    reason = solving.solve(puzzle, meter)
    if isinstance(reason, Reason):
        return reason
    raise GaveUp(
        Reason(
            "incomplete_search",
            "{search} missed every solution within max_cost, though there is one; ucs will find it",
            search=name,
        )
    )


def _is_guaranteed(report: SearchReport[S], plan: Plan[S, M], engine: Engine[S, M]) -> bool:
    """Whether the search proves its solution optimal."""
    if report.search in ("bfs", "ids"):
        # No path has fewer moves, and none costs less than its length.
        costs_its_length = plan.cost == len(plan.moves) and engine.max_cost == inf
        return engine.analysis.unit_costs or costs_its_length
    if report.search == "astar" and report.findings:
        return report.findings.admissible is True
    return report.search in ("ucs", "astar")
