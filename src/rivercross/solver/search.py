"""The textbook searches. They know only the `Puzzle` protocol: no monks, boats or jugs.

Each tests a state for the goal when it takes it from the frontier, and drops paths that cost more than
`max_cost`. The meter raises `GaveUp` at a limit.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, SupportsFloat, TypeAlias

from rivercross.rules.puzzle import M, Puzzle, S, Step
from rivercross.support.errors import BadInput
from rivercross.support.limits import Meter, entries_for
from rivercross.support.reasons import Reason

if TYPE_CHECKING:
    from fractions import Fraction

Heuristic = Callable[[S], int]  # never above the cost still to pay; a move lowers it by its cost at most
Estimate: TypeAlias = "int | Fraction | float"
AnyHeuristic = Callable[[S], Estimate]  # a student's own, which promises nothing
GivenHeuristic = str | Callable[[S], SupportsFloat]  # a formula, or a function of the state
Multiplicity = Callable[[S, M], int]  # how many times a move from a state counts

_TOO_MANY_EXPANDED = Reason("max_states", "the search needs to expand more than {limit:state|states}{advice}")


class Node(NamedTuple, Generic[S, M]):
    """A state, with the path by which it was reached."""

    state: S
    cost: int = 0
    move: M | None = None
    parent: Node[S, M] | None = None

    def steps(self) -> list[Step[M, S]]:
        """The path from the start."""
        steps: list[Step[M, S]] = []
        node = self
        while node.parent:
            steps.append((node.move, node.state, node.cost - node.parent.cost))  # type: ignore[arg-type]
            node = node.parent
        return steps[::-1]


class Exhausted(NamedTuple, Generic[S]):
    """A search that ran out of states without meeting the goal."""

    reached: Collection[S]
    cut_short: bool  # whether it dropped any path for costing too much
    best: int | None = None  # the cost of the cheapest of those, if that is known


# Is told of each node that has been expanded, the size of the frontier, and the frontier from its front.
Observer = Callable[[Node[S, M], int, Iterable[Node[S, M]]], None]


def no_heuristic(state: object) -> int:
    """The estimate that is right to use when nothing is known."""
    return 0


def breadth_first(
    puzzle: Puzzle[S, M], meter: Meter, max_cost: float = inf, observe: Observer[S, M] | None = None
) -> Node[S, M] | Exhausted[S]:
    """Of the paths with the fewest moves, the first in the puzzle's order."""
    frontier: deque[Node[S, M]] = deque([Node(puzzle.start)])
    reached = {puzzle.start}
    cut_short = False
    while frontier:
        node = frontier.popleft()
        if puzzle.is_goal(node.state):
            return node
        for move, state, cost in puzzle.moves(node.state):
            if node.cost + cost > max_cost:
                cut_short = True
            elif state not in reached:
                meter.store()
                reached.add(state)
                frontier.append(Node(state, node.cost + cost, move, node))
        if observe:
            observe(node, len(frontier), frontier)
    return Exhausted(reached, cut_short)


def depth_first(
    puzzle: Puzzle[S, M], meter: Meter, max_cost: float = inf, observe: Observer[S, M] | None = None
) -> Node[S, M] | Exhausted[S]:
    """Some path, found by always going on from the newest state. No state is expanded twice."""
    frontier: dict[S, Node[S, M]] = {puzzle.start: Node(puzzle.start)}  # a stack without duplicates
    expanded = set()
    cut_short = False
    while frontier:
        _, node = frontier.popitem()
        if puzzle.is_goal(node.state):
            return node
        expanded.add(node.state)
        for move, state, cost in reversed(list(puzzle.moves(node.state))):
            if node.cost + cost > max_cost:
                cut_short = True
            elif state not in expanded:
                if not frontier.pop(state, None):
                    meter.store()
                frontier[state] = Node(state, node.cost + cost, move, node)
        if observe:
            observe(node, len(frontier), reversed(frontier.values()))
    return Exhausted(expanded, cut_short)


def iterative_deepening(
    puzzle: Puzzle[S, M], meter: Meter, max_cost: float = inf, observe: Observer[S, M] | None = None
) -> Node[S, M] | Exhausted[S]:
    """A path with the fewest moves: depth first to depth 0, 1, 2, ... It remembers only the path it is on."""
    expanded = 0
    for depth_limit in count():
        frontier: list[Node[S, M]] = [Node(puzzle.start)]
        met_the_limit = False
        while frontier:
            node = frontier.pop()
            if puzzle.is_goal(node.state):
                return node
            path = {puzzle.start, *(state for _, state, _ in node.steps())}
            if len(path) > depth_limit:
                met_the_limit = True
                continue
            for move, state, cost in reversed(list(puzzle.moves(node.state))):
                if state not in path and node.cost + cost <= max_cost:
                    frontier.append(Node(state, node.cost + cost, move, node))
            expanded += 1
            meter.tick(expanded, _TOO_MANY_EXPANDED)  # it stores so little that nothing else would end it
            if observe:
                observe(node, len(frontier), reversed(frontier))
        if not met_the_limit:
            break
    return Exhausted((), cut_short=max_cost < inf)


def greedy_best_first(
    puzzle: Puzzle[S, M],
    meter: Meter,
    max_cost: float = inf,
    observe: Observer[S, M] | None = None,
    heuristic: AnyHeuristic[S] = no_heuristic,
) -> Node[S, M] | Exhausted[S]:
    """Some path, found by always going on from the state that seems nearest to the goal."""
    frontier: list[tuple[Estimate, int, Node[S, M]]] = [(0, 0, Node(puzzle.start))]
    reached = {puzzle.start}
    age = count(1)
    cut_short = False
    while frontier:
        *_, node = heappop(frontier)
        if puzzle.is_goal(node.state):
            return node
        for move, state, cost in puzzle.moves(node.state):
            if node.cost + cost > max_cost:
                cut_short = True
            elif state not in reached:
                meter.store()
                reached.add(state)
                heappush(frontier, (heuristic(state), next(age), Node(state, node.cost + cost, move, node)))
        if observe:
            observe(node, len(frontier), _in_order(frontier))
    return Exhausted(reached, cut_short)


def best_first(
    puzzle: Puzzle[S, M],
    meter: Meter,
    max_cost: float = inf,
    observe: Observer[S, M] | None = None,
    heuristic: AnyHeuristic[S] = no_heuristic,
) -> Node[S, M] | Exhausted[S]:
    """A*: a cheapest path, if the heuristic never overestimates. With none, it is uniform-cost search.

    Ties go to the costlier path. A state is opened again if a cheaper path to it turns up.
    """
    least = {puzzle.start: 0}
    waiting: dict[S, Node[S, M]] = {puzzle.start: Node(puzzle.start)}  # the frontier, without outdated paths
    frontier: list[tuple[Estimate, int, int, Node[S, M]]] = [(0, 0, 0, waiting[puzzle.start])]
    age = count(1)
    cut_short = False
    while frontier:
        *_, node = heappop(frontier)
        if waiting.get(node.state) is not node:
            continue  # a cheaper path to it was found meanwhile
        del waiting[node.state]
        if puzzle.is_goal(node.state):
            return node
        for move, state, step_cost in puzzle.moves(node.state):
            cost = node.cost + step_cost
            if cost >= least.get(state, inf):
                continue
            estimate = cost + heuristic(state)
            if estimate > max_cost:
                cut_short = True
                continue
            meter.store(0 if state in least else 1)
            least[state] = cost
            child = waiting[state] = Node(state, cost, move, node)
            heappush(frontier, (estimate, -cost, next(age), child))
        if observe:
            observe(node, len(waiting), (one for one in _in_order(frontier) if waiting.get(one.state) is one))
    return Exhausted(least, cut_short)


def _in_order(heap: Iterable[tuple[*tuple[Estimate, ...], Node[S, M]]]) -> Iterator[Node[S, M]]:
    """The nodes of a heap, from its front. It is sorted only if somebody looks."""
    for *_, node in sorted(heap):
        yield node


SEARCHES: dict[str, Callable[..., Node[Any, Any] | Exhausted[Any]]] = {
    "bfs": breadth_first,
    "dfs": depth_first,
    "ids": iterative_deepening,
    "ucs": best_first,
    "greedy": greedy_best_first,
    "astar": best_first,
}
INFORMED = ("greedy", "astar")  # those that use a heuristic


def heuristic_unused() -> BadInput:
    """The error for a heuristic that is given to a search which has no use for one."""
    return BadInput(Reason("usage", "a heuristic needs the search greedy or astar"))


class Tally(NamedTuple):
    """The cost of the optimal solutions, and how many there are."""

    cost: int | None
    ways: int


def count_cheapest(
    puzzle: Puzzle[S, M],
    meter: Meter,
    max_cost: float,
    heuristic: Heuristic[S],
    multiplicity: Multiplicity[S, M],
) -> tuple[Tally, dict[S, int]]:
    """Count the cheapest paths. Also returns the least cost of each state that they may pass through.

    This is A* in which ties go to the cheaper path, so all the ways into a state are added up before
    it passes them on.
    """
    least = {puzzle.start: 0}
    ways = {puzzle.start: 1}
    settled: dict[S, int] = {}
    frontier = [(0, 0, 0, puzzle.start)]
    age = count(1)
    tally = Tally(None, 0)
    while frontier:
        estimate, so_far, _, state = heappop(frontier)
        if estimate > max_cost:
            break
        if state in settled:
            continue
        settled[state] = so_far
        ways_here = ways.pop(state)
        meter.tick(len(ways) * entries_for(ways_here))  # long counts take room of their own
        if puzzle.is_goal(state):
            max_cost = so_far
            tally = Tally(so_far, tally.ways + ways_here)
            continue
        for move, after, step_cost in puzzle.moves(state):
            cost = so_far + step_cost
            known = least.get(after, inf)
            if cost < known:
                meter.store(0 if after in least else 1)
                least[after] = cost
                ways[after] = 0
                heappush(frontier, (cost + heuristic(after), cost, next(age), after))
            if cost <= known:
                ways[after] += ways_here * multiplicity(state, move)
    return tally, settled
