"""The graph of the reachable states, numbered."""

from collections import deque
from collections.abc import Callable, Collection
from heapq import heappop, heappush
from math import inf
from typing import Generic, NamedTuple

from rivercross.rules.puzzle import M, Puzzle, S, Step
from rivercross.support.limits import Meter


class Graph(NamedTuple, Generic[S, M]):
    """The start is state 0."""

    states: list[S]
    depths: list[int]  # after how many moves each state was found
    edges: list[list[Step[M, int]]]  # from each state: a move, the number of the next state, and the cost
    goals: set[int]
    cut: set[int]  # the states with a move that leads past the depth explored

    @classmethod
    def of_start(cls, start: S) -> "Graph[S, M]":
        """The graph before any move is tried."""
        return cls([start], [0], [[]], set(), set())

    def from_start(self, meter: Meter) -> list[float]:
        """The least cost of reaching each state. A solution ends at a goal, so no path goes on from one."""
        onward = [[] if at in self.goals else out for at, out in enumerate(self.edges)]
        return _least_costs(onward, [0], meter)

    def to_goal(self, meter: Meter) -> list[float]:
        """The least cost of finishing from each state, which is infinite where it cannot be done."""
        backward: list[list[Step[M, int]]] = [[] for _ in self.states]
        for source, out in meter.watch(enumerate(self.edges)):
            for move, target, cost in out:
                backward[target].append((move, source, cost))
        return _least_costs(backward, self.goals, meter)


def explore(
    puzzle: Puzzle[S, M],
    meter: Meter,
    *,
    depth: int | None = None,
    past_goals: bool = False,
    newest_first: bool = False,
    on_found: Callable[[S, int], None] | None = None,
) -> Graph[S, M]:
    """Every state that can be reached, or those within `depth` moves. The meter counts states and edges.

    It goes breadth first; `newest_first` meets many states sooner, but not by the fewest moves. `on_found`
    is told of each state after the start, with its depth, and may raise to stop the walk.
    """
    graph: Graph[S, M] = Graph.of_start(puzzle.start)
    numbers = {puzzle.start: 0}
    waiting = deque([0])
    while waiting:
        source = waiting.pop() if newest_first else waiting.popleft()
        if puzzle.is_goal(graph.states[source]):
            graph.goals.add(source)
            if not past_goals:
                continue
        out = graph.edges[source]
        for move, after, cost in puzzle.moves(graph.states[source]):
            target = numbers.get(after)
            if target is None and graph.depths[source] == depth:
                graph.cut.add(source)
                if len(out) == len(numbers) - 1:
                    break  # the other moves, perhaps billions, can only lead past the depth too
                continue
            if target is None:
                target = numbers[after] = len(numbers)
                graph.states.append(after)
                graph.depths.append(graph.depths[source] + 1)
                graph.edges.append([])
                waiting.append(target)
                if on_found:
                    on_found(after, graph.depths[target])
                meter.store()
            out.append((move, target, cost))
            meter.store()
    return graph


def _least_costs(edges: list[list[Step[M, int]]], sources: Collection[int], meter: Meter) -> list[float]:
    """Dijkstra's algorithm."""
    least = [inf] * len(edges)
    frontier = [(0, source) for source in sorted(sources)]
    while frontier:
        so_far, state = heappop(frontier)
        if least[state] == inf:
            meter.tick()
            least[state] = so_far
            for _, after, cost in edges[state]:
                if least[after] == inf:
                    heappush(frontier, (so_far + cost, after))
    return least
