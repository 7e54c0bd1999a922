"""How many solutions there are, without listing them."""

from collections import Counter
from math import inf
from typing import Any

from rivercross.rules.puzzle import Puzzle
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import Engine
from rivercross.solver.fast import frontier
from rivercross.solver.fast.edge_order import SINK, START, Link, schedule
from rivercross.solver.graph import Graph, explore
from rivercross.support.errors import GaveUp
from rivercross.support.limits import ENTRY_BYTES, Meter

_NARROW = 8  # a frontier of so few states is never the slow way
_WORTH_NUMPY = 60_000  # the `Plan.work` that takes as long as NumPy takes to import


class PathCounter(Engine):
    def __init__(self, analysis: Analysis, meter: Meter, packed: Puzzle[Any, Any] | None = None) -> None:
        """`packed` is the same puzzle in a form that is quicker to explore."""
        self.packed = packed
        super().__init__(analysis, meter)

    def count_all(self, *, named: bool) -> int:
        puzzle = self.analysis.named(self.meter) if named else self.packed or self.puzzle
        return count_paths(explore(puzzle, self.meter), self.meter, self.max_cost)


def count_paths(
    graph: Graph,
    meter: Meter,
    max_cost: float = inf,
    narrow: int = _NARROW,
    worth_numpy: float = _WORTH_NUMPY,
) -> int:
    """The paths from the start that end at a goal, repeat no state and cost `max_cost` at most."""
    if START in graph.goals:
        return 1
    to_goal = graph.to_goal(meter)
    links = _useful_links(graph, to_goal, meter, max_cost)
    if not links:
        return 0
    if max_cost >= sum(max((cost for _, _, cost in out), default=0) for out in graph.edges):
        max_cost = inf
    inner = Counter(link for link in meter.watch(links) if link[0] != START and link[1] != SINK)
    two_way = all(inner[j, i, cost] == n for (i, j, cost), n in meter.watch(inner.items()))
    if two_way:
        links = [link for link in meter.watch(links) if link not in inner or link[0] < link[1]]
    plan = schedule(links, meter)
    if plan.width > narrow and (max_cost < inf or not two_way):
        try:
            return _count_by_walking(graph, to_goal, meter.for_side_search(meter.max_states // 2), max_cost)
        except GaveUp:
            meter.tick()
    return frontier.count(plan, meter, max_cost, directed=not two_way, worth_numpy=worth_numpy)


def _useful_links(graph: Graph, to_goal: list[float], meter: Meter, max_cost: float) -> list[Link]:
    """The edges between states that some solution might use, with all goals merged into one sink."""
    useful = [
        on < inf and so_far + on <= max_cost
        for so_far, on in zip(graph.from_start(meter), to_goal, strict=True)
    ]
    return [
        (i, SINK if j in graph.goals else j, cost)
        for i, out in meter.watch(enumerate(graph.edges))
        for _, j, cost in out
        if useful[i] and useful[j] and j not in (i, START)
    ]


def _count_by_walking(graph: Graph, to_goal: list[float], meter: Meter, max_cost: float) -> int:
    """Depth first, remembering the count for a state, a budget, and the visited states that still matter.

    Few visited states matter where moves are one-way, or where the budget is tight.
    """
    weight = 1 + len(to_goal) // (4 * ENTRY_BYTES)
    may_loop = _has_cycle(graph, meter)
    known: dict[tuple[int, float, int], int] = {}
    stack = [((START, max_cost, 1 << START), iter(graph.edges[START]))]
    ways = [0, 0]
    while stack:
        (_, budget, visited), edges = stack[-1]
        for _, j, cost in edges:
            left = budget if budget == inf else budget - cost
            if visited >> j & 1 or to_goal[j] > left or to_goal[j] == inf:
                continue
            if j in graph.goals:
                ways[-1] += 1
                continue
            key = j, left, _still_matter(graph, to_goal, j, left, visited, meter) if may_loop else 0
            if key in known:
                ways[-1] += known[key]
            else:
                meter.store(weight)
                stack.append((key, iter(graph.edges[j])))
                ways.append(0)
                break
        else:
            known[stack.pop()[0]] = found = ways.pop()
            ways[-1] += found
    return ways[0]


def _has_cycle(graph: Graph, meter: Meter) -> bool:
    ways_in = Counter(j for out in meter.watch(graph.edges) for _, j, _ in out)
    passed = [] if ways_in[START] else [START]
    for i in meter.watch(passed):
        for _, j, _ in graph.edges[i]:
            ways_in[j] -= 1
            if not ways_in[j]:
                passed.append(j)
    return len(passed) < len(graph.edges)


def _still_matter(
    graph: Graph, to_goal: list[float], state: int, budget: float, visited: int, meter: Meter
) -> int:
    """This state, and the visited ones that a way on from it could run into."""
    matter, best, waiting = 1 << state, {state: budget}, [state]
    for i in waiting:
        for _, j, cost in graph.edges[i]:
            left = budget if budget == inf else best[i] - cost
            if to_goal[j] <= left and left > best.get(j, -1):
                best[j] = left
                if visited >> j & 1:
                    matter |= 1 << j
                else:
                    waiting.append(j)
    meter.store(len(waiting) // 4)  # nothing is kept, but this bounds the time before the other method's turn
    return matter
