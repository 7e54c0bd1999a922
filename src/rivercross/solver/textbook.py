"""A search that is asked for by name, with no accelerator, and a report of what it did."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, Generic

from rivercross.rules.puzzle import M, Puzzle, S
from rivercross.solver import search, solving
from rivercross.solver.engine import Engine, Plan
from rivercross.solver.heuristics import Findings, GivenHeuristic, examine, own_heuristic
from rivercross.solver.search import AnyHeuristic, Exhausted, Node, Observer
from rivercross.support.errors import BadInput, GaveUp, unknown_choice
from rivercross.support.limits import Meter
from rivercross.support.reasons import Reason

SEARCHES: dict[str, Callable[..., Node[Any, Any] | Exhausted[Any]]] = {
    "bfs": search.breadth_first,
    "dfs": search.depth_first,
    "ids": search.iterative_deepening,
    "ucs": search.best_first,
    "greedy": search.greedy_best_first,
    "astar": search.best_first,
}
INFORMED = ("greedy", "astar")  # those that use a heuristic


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


def heuristic_for(puzzle: Puzzle[S, M], given: GivenHeuristic[S] | None) -> AnyHeuristic[S]:
    """The user's heuristic, or else ours."""
    if given is None:
        return solving.analyse(puzzle, Meter()).heuristic
    return own_heuristic(puzzle, given)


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
    heuristic = heuristic_for(puzzle, given)
    engine = Engine(solving.analyse(puzzle, meter), meter)
    report: SearchReport[S] = SearchReport(name)
    unsafe = engine.analysis.unsafe_start()
    if given is not None:
        report.findings = Findings(known=bool(unsafe))  # where no move can be made, no heuristic can fail
    if unsafe:
        return unsafe, report

    def observe(node: Node[S, M], size: int, frontier: Iterable[Node[S, M]]) -> None:
        report.expanded += 1
        report.largest_frontier = max(report.largest_frontier, size)
        if trace:
            trace(node, size, frontier)

    run = partial(SEARCHES[name], heuristic=heuristic) if name in INFORMED else SEARCHES[name]
    found = run(engine.puzzle, meter, engine.max_cost, observe)
    if isinstance(found, Exhausted):
        outcome: Plan[S, M] | Reason = _why_none(name, puzzle, meter)
    else:
        outcome = Plan.of(found.steps())
    if given is not None:
        meter.release(meter.stored)
        with suppress(GaveUp):
            report.findings = examine(engine.puzzle, heuristic, meter)
    report.optimal = isinstance(outcome, Plan) and _is_guaranteed(report, outcome, engine)
    return outcome, report


def heuristic_unused() -> BadInput:
    """The error for a heuristic that is given to a search which has no use for one."""
    return BadInput(Reason("usage", "a heuristic needs the search greedy or astar"))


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
