"""The states to show, and what is known of each: how far it is, and whether it leads anywhere."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rivercross.rules import RiverOrJugs
from rivercross.solver.analysis import analysis_of
from rivercross.solver.graph import Graph
from rivercross.support.limits import Meter
from rivercross.support.messages import SPACE, Message, Series, Text
from rivercross.support.reasons import Reason
from rivercross.wording import wording_of

State = Any  # a RiverState or the jugs' levels, as the puzzle has it


class Edge(NamedTuple):
    source: int
    target: int
    move: Any
    cost: int


class Link(NamedTuple):
    """What is drawn as one line: a move, with the move that undoes it if there is one."""

    edge: Edge
    two_way: bool
    look: str  # "optimal", "plain", "dead" or "unsafe"


@dataclass
class Chart:
    """States are numbered from the start, nearest first; the unsafe ones come last."""

    puzzle: RiverOrJugs
    meter: Meter
    states: list[State]
    depths: list[int]
    edges: list[Edge] = field(default_factory=list)  # the legal moves
    cut: set[int] = field(default_factory=set)  # states with a move that leaves the chart
    unsafe: dict[int, Reason] = field(default_factory=dict)  # each with the rule that it breaks
    refused: list[Edge] = field(default_factory=list)  # the moves into those

    @cached_property
    def reachable(self) -> range:
        return range(max(1, len(self.states) - len(self.unsafe)))

    @cached_property
    def goals(self) -> set[int]:
        return {at for at in self.reachable if at not in self.unsafe and self.puzzle.is_goal(self.states[at])}

    @property
    def closed(self) -> bool:
        """Whether the chart proves that there is no solution: it holds no goal, and nothing leads out."""
        return not (self.goals or self.cut or 0 in self.unsafe)

    @cached_property
    def least(self) -> int | None:
        """The least cost of reaching a goal, unless a way through states not shown might be cheaper."""
        if not self.goals:
            return None
        least = min(self._from_start[at] for at in self.goals)
        return int(least) if all(self._from_start[at] >= least for at in self.cut) else None

    @cached_property
    def best(self) -> int | None:
        """The cost of an optimal solution."""
        limit = self.puzzle.max_cost
        return self.least if self.least is not None and (limit is None or self.least <= limit) else None

    @cached_property
    def optimal(self) -> set[Edge]:
        """The moves that lie on an optimal solution."""
        if self.best is None:
            return set()
        before, after = self._from_start, self._graph.to_goal(self.meter)
        return {
            edge for edge in self.edges if before[edge.source] + edge.cost + after[edge.target] == self.best
        }

    @cached_property
    def on_the_way(self) -> set[int]:
        return {edge.target for edge in self.optimal} | ({0} if self.best is not None else set())

    @cached_property
    def dead_ends(self) -> set[int]:
        """States that can reach no goal, and blind alleys, whose only way on is back."""
        ends = self.goals | self.cut
        neighbours: list[set[int]] = [set() for _ in self.reachable]
        sources: list[list[int]] = [[] for _ in self.reachable]
        for source, target, _, _ in self.edges:
            neighbours[source].add(target)
            neighbours[target].add(source)
            sources[target].append(source)
        alive, waiting = set(ends), list(ends)
        while waiting:
            found = set(sources[waiting.pop()]) - alive
            alive |= found
            waiting += found
        waiting = list(alive)
        while waiting:
            at = waiting.pop()
            if at and at in alive and at not in ends and len(ways := neighbours[at] & alive) <= 1:
                alive.remove(at)
                waiting += ways
        return set(self.reachable) - alive

    def look(self, at: int) -> str:
        """How a state is drawn. Where all are dead ends, none is singled out."""
        if at in self.unsafe:
            return "unsafe"
        if at in self.on_the_way:
            return "optimal"
        return "dead" if at in self.dead_ends and not self.closed else "plain"

    @cached_property
    def links(self) -> list[Link]:
        """A two-way link keeps the optimal move of the two, or else the one that leads from the start."""
        pairs: dict[tuple[int, int], Link] = {}
        for edge in self.meter.watch(self.edges):
            pair = min(edge[:2]), max(edge[:2])
            if edge in self.optimal:
                pairs[pair] = Link(edge, pair in pairs, "optimal")
            elif pair in pairs:
                pairs[pair] = pairs[pair]._replace(two_way=True)
            else:
                pairs[pair] = Link(edge, False, "dead" if "dead" in map(self.look, pair) else "plain")
        return [*pairs.values(), *(Link(edge, False, "unsafe") for edge in self.refused)]

    def runs_either_way(self, link: Link) -> bool:
        """Whether neither an arrow nor the rows show which way its label is meant."""
        return link.two_way and self.depths[link.edge.source] == self.depths[link.edge.target]

    @cached_property
    def missed_goal(self) -> State | None:
        """The goal that a closed chart lacks, if the puzzle asks for just one state."""
        return analysis_of(self.puzzle).sole_goal() if self.closed else None

    @cached_property
    def _from_start(self) -> list[float]:
        return self._graph.from_start(self.meter)

    @cached_property
    def _graph(self) -> Graph:
        """The chart as the searches see it: a solution ends at a goal."""
        leaving: list[list[tuple[Any, int, int]]] = [[] for _ in self.reachable]
        for source, target, move, cost in self.edges:
            if source not in self.goals:
                leaving[source].append((move, target, cost))
        return Graph(self.states[: len(leaving)], self.depths, leaving, self.goals, self.cut)


def verdict(chart: Chart) -> Text:
    """What the chart shows of the puzzle, in a sentence or two."""
    wording, states = wording_of(chart.puzzle), len(chart.reachable)
    if refusal := chart.puzzle.start_refusal():
        return Message("There is no solution: {reason}.", reason=wording.unsafe_start(refusal))
    if chart.closed:
        return Message(
            "No solution: the start is in the shaded set of {states:state|states}, no legal move "
            "leads out of it, and it holds no goal.",
            states=states,
        )
    said = [
        Message(
            "{states:state|states} within {depth:move|moves} of the start; more lie beyond.",
            states=states,
            depth=chart.depths[states - 1],
        )
        if chart.cut
        else Message("{states:state|states} can be reached.", states=states)
    ]
    if chart.best is not None:
        said.append(Message("Optimal: {cost}.", cost=wording.cost(chart.best)))
    elif chart.least is not None:
        said.append(Message("There is no solution: {reason}.", reason=wording.too_costly(chart.least)))
    return Series(tuple(said), SPACE)
