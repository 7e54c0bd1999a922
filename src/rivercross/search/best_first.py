"""The textbook searches for optimal solutions. They serve every puzzle."""

from collections.abc import Collection
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from rivercross.limits import Meter
from rivercross.puzzles.protocol import Node, Space, Step


class Exhausted(NamedTuple):
    """A search that ran out of nodes without meeting the goal."""

    nodes: Collection[Node]
    cut_short: bool  # whether it left some out for costing too much


class Tally(NamedTuple):
    """The cost of the optimal solutions, and how many there are."""

    cost: int | None
    ways: int


def cheapest(space: Space, meter: Meter, max_cost: float = inf) -> list[Step] | Exhausted:
    """One optimal path, by A*. Among equally promising nodes the deepest goes first."""
    spent = {space.start: 0}
    came_from: dict[Node, tuple[Node, Step]] = {}
    order = count(1)
    frontier = [(0, 0, 0, space.start)]
    cut_short = False
    while frontier:
        _, depth, _, node = heappop(frontier)
        if -depth > spent[node]:
            continue  # it was reached more cheaply meanwhile
        if space.is_goal(node):
            return _traced(came_from, node)
        for step in space.moves(node):
            _, after, cost = step
            cost += spent[node]
            if cost < spent.get(after, inf):
                promise = cost + space.bound(after)
                if promise > max_cost:
                    cut_short = True
                    continue
                meter.store()
                spent[after], came_from[after] = cost, (node, step)
                heappush(frontier, (promise, -cost, next(order), after))
    return Exhausted(spent, cut_short)


def _traced(came_from: dict[Node, tuple[Node, Step]], node: Node) -> list[Step]:
    path = []
    while node in came_from:
        node, step = came_from[node]
        path.append(step)
    return path[::-1]


def tally(space: Space, meter: Meter, max_cost: float = inf) -> tuple[Tally, dict[Node, int]]:
    """Count the optimal paths. Also returns the least cost of each node that they may pass through.

    Among equally promising nodes the shallowest goes first, so all the ways into a node are added up
    before it passes them on.
    """
    spent, ways = {space.start: 0}, {space.start: 1}
    settled: dict[Node, int] = {}
    order = count(1)
    frontier = [(0, 0, 0, space.start)]
    best, total = None, 0
    while frontier and frontier[0][0] <= max_cost:
        _, so_far, _, node = heappop(frontier)
        if node in settled:
            continue
        settled[node], ways_here = so_far, ways.pop(node)
        if space.is_goal(node):
            best = max_cost = so_far
            total += ways_here
            continue
        for move, after, cost in space.moves(node):
            cost += so_far
            known = spent.get(after, inf)
            if cost < known:
                meter.store()
                spent[after], ways[after] = cost, 0
                heappush(frontier, (cost + space.bound(after), cost, next(order), after))
            if cost <= known:
                ways[after] += ways_here * space.ways(node, move)
    return Tally(best, total), settled
