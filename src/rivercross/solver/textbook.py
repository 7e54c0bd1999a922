"""A search that is asked for by name, with no accelerator, and a report of what it did."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from rivercross.rules.puzzle import M, Puzzle, S
from rivercross.solver import search, solving
from rivercross.solver.engine import Engine, Plan
from rivercross.solver.search import Exhausted, Node, Observer
from rivercross.support.errors import GaveUp, unknown_choice
from rivercross.support.limits import Meter
from rivercross.support.reasons import Reason

SEARCHES = ("bfs", "dfs", "ucs", "astar")


class SearchReport(NamedTuple):
    """What a search did."""

    search: str
    expanded: int
    optimal: bool  # whether it guarantees that its solution is


def solve_by(
    name: str, puzzle: Puzzle[S, M], meter: Meter, trace: Observer[S, M] | None = None
) -> tuple[Plan[S, M] | Reason, SearchReport]:
    """A solution by one of the `SEARCHES`, or why there is none. Not all of them find an optimal one."""
    if name not in SEARCHES:
        raise unknown_choice(str(name), SEARCHES, key="search")
    analysis = solving.analyse(puzzle, meter)
    if unsafe := analysis.unsafe_start():
        return unsafe, SearchReport(name, 0, optimal=False)
    engine = Engine(analysis, meter)
    expanded = 0

    def observe(node: Node[S, M], size: int, frontier: Iterable[Node[S, M]]) -> None:
        nonlocal expanded
        expanded += 1
        if trace:
            trace(node, size, frontier)

    found = _run(name, engine, observe)
    cheapest_first = name in ("ucs", "astar") or (name == "bfs" and analysis.unit_costs)
    if isinstance(found, Node):
        plan = Plan.of(found.steps())
        # No path is shorter than breadth-first search's, and none costs less than its length.
        costs_its_length = name == "bfs" and plan.cost == len(plan.moves) and engine.max_cost == inf
        return plan, SearchReport(name, expanded, cheapest_first or costs_its_length)
    report = SearchReport(name, expanded, optimal=False)
    if cheapest_first or not found.cut_short:
        return analysis.obstacle() or solving.explain(engine, found), report
    reason = solving.solve(puzzle, meter)  # the search may have spent a state on a path that cost too much
    if isinstance(reason, Reason):
        return reason, report
    raise GaveUp(
        Reason(
            "incomplete_search",
            "{search} missed every solution within max_cost, though there is one; ucs or astar will find it",
            search=name,
        )
    )


def _run(name: str, engine: Engine[S, M], observe: Observer[S, M]) -> Node[S, M] | Exhausted[S]:
    if name == "bfs":
        return search.breadth_first(engine.puzzle, engine.meter, engine.max_cost, observe)
    if name == "dfs":
        return search.depth_first(engine.puzzle, engine.meter, engine.max_cost, observe)
    heuristic = engine.heuristic if name == "astar" else search.no_heuristic
    return search.best_first(engine.puzzle, engine.meter, engine.max_cost, observe, heuristic)
