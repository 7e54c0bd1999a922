"""The states to show, and what is known of each: how far it is, and whether it leads anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.puzzle import Refusal, Step
from rivercross.solver.analysis import LoadedAnalysis, SimplePuzzle, analysis_of
from rivercross.solver.graph import Graph, explore
from rivercross.solver.solving import count_ahead
from rivercross.support.errors import BadInput, GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import Message, Text, paragraph
from rivercross.support.reasons import Reason
from rivercross.wording import wording_of
from rivercross.wording.base import no_solution


class Edge(NamedTuple):
    """A move between two numbered states."""

    source: int
    target: int
    move: Move
    cost: int


class Connection(NamedTuple):
    """What is drawn as one line: a move, with the move that undoes it if there is one."""

    edge: Edge
    two_way: bool
    look: str  # "optimal", "plain", "dead" or "unsafe"


class Chart:
    """States are numbered from the start, nearest first; the unsafe ones come last."""

    def __init__(self, puzzle: RiverOrJugs, graph: Graph[State, Move], meter: Meter) -> None:
        self.puzzle = puzzle
        self.graph = graph
        self.meter = meter
        self.reachable = range(len(graph.states))
        self.states = list(graph.states)
        self.depths = list(graph.depths)
        self.goals = graph.goals
        self.cut = graph.cut
        self.unsafe: dict[int, Reason] = {}  # each with the rule that it breaks
        self.refused: list[Edge] = []  # the moves into those

    def edges(self) -> Iterator[Edge]:
        """The legal moves."""
        for source, steps in enumerate(self.meter.watch(self.graph.edges)):
            for move, target, cost in steps:
                yield Edge(source, target, move, cost)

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
        if self.least is not None and limit is not None and self.least > limit:
            return None
        return self.least

    @cached_property
    def optimal(self) -> set[Edge]:
        """The moves that lie on an optimal solution."""
        if self.best is None:
            return set()
        before = self._from_start
        after = self.graph.to_goal(self.meter)
        return {
            edge for edge in self.edges() if before[edge.source] + edge.cost + after[edge.target] == self.best
        }

    @cached_property
    def on_the_way(self) -> set[int]:
        """The states that lie on an optimal solution."""
        if self.best is None:
            return set()
        return {0} | {edge.target for edge in self.optimal}

    @cached_property
    def dead_ends(self) -> set[int]:
        """States that can reach no goal, and blind alleys, whose only way on is back."""
        ends = self.goals | self.cut
        to_an_end = self.graph._replace(goals=ends).to_goal(self.meter)
        alive = {at for at in self.reachable if to_an_end[at] < inf}
        neighbours: list[set[int]] = [set() for _ in self.reachable]
        for source, target, _, _ in self.edges():
            neighbours[source].add(target)
            neighbours[target].add(source)
        waiting = list(alive)
        while waiting:  # shorten each blind alley from its far end
            at = waiting.pop()
            if at == 0 or at in ends or at not in alive:
                continue
            ways = neighbours[at] & alive
            if len(ways) <= 1:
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
    def connections(self) -> list[Connection]:
        """A two-way one keeps the optimal move of the two, or else the one that leads from the start."""
        pairs: dict[tuple[int, int], Connection] = {}
        for edge in self.edges():
            pair = min(edge.source, edge.target), max(edge.source, edge.target)
            if edge in self.optimal:
                pairs[pair] = Connection(edge, pair in pairs, "optimal")
            elif pair in pairs:
                pairs[pair] = pairs[pair]._replace(two_way=True)
            else:
                look = "dead" if "dead" in map(self.look, pair) else "plain"
                pairs[pair] = Connection(edge, False, look)
        return [*pairs.values(), *(Connection(edge, False, "unsafe") for edge in self.refused)]

    def runs_either_way(self, connection: Connection) -> bool:
        """Whether neither an arrow nor the rows show which way its label is meant."""
        edge = connection.edge
        return connection.two_way and self.depths[edge.source] == self.depths[edge.target]

    @cached_property
    def missed_goal(self) -> State | None:
        """The goal that a closed chart lacks, if the puzzle asks for just one state."""
        return analysis_of(self.puzzle).sole_goal() if self.closed else None

    @cached_property
    def _from_start(self) -> list[float]:
        return self.graph.from_start(self.meter)


def chart_of(
    puzzle: RiverOrJugs,
    meter: Meter,
    *,
    depth: int | None = None,
    unsafe: bool = False,
    most: int | None = None,
) -> Chart:
    """The states within `depth` moves of the start, and the moves between them. Refuses more than `most`."""
    if refusal := puzzle.start_refusal():
        chart = Chart(puzzle, Graph.of_start(puzzle.start), meter)
        chart.unsafe[0] = wording_of(puzzle).refusal(refusal)
        return chart
    try:
        return _Survey(puzzle, meter, depth, unsafe, most).chart()
    except GaveUp as error:
        raise error.advising(Message("{reason}. Or keep to the nearest states with --depth")) from None


@dataclass
class _Survey:
    """Follows `explore`, to note the unsafe states on the way and to refuse a chart that grows too large."""

    puzzle: RiverOrJugs
    meter: Meter
    depth: int | None
    with_unsafe: bool
    most: int | None
    depths: dict[State, int] = field(default_factory=dict)
    breaches: dict[State, Refusal] = field(default_factory=dict)  # the unsafe states
    refused: list[tuple[State, Step[Move, State]]] = field(default_factory=list)

    def chart(self) -> Chart:
        puzzle, meter = self.puzzle, self.meter
        analysis = analysis_of(puzzle)
        assert isinstance(analysis, LoadedAnalysis)
        meter.allow_for(3 * analysis.state_bytes)  # the text of the file is held as well
        if self.most:
            # That count lacks the unsafe states, so further out it would name too great a depth.
            depth = 1 if self.with_unsafe and self.depth != 0 else self.depth
            count_ahead(puzzle, meter, self.most, self._check_size, depth=depth, past_goals=True)
        self.depths[puzzle.start] = 0
        watched = SimplePuzzle(puzzle.start, puzzle.is_goal, self._moves)
        graph = explore(watched, meter, depth=self.depth, past_goals=True, on_found=self._found)
        chart = Chart(puzzle, graph, meter)
        if self.refused:
            self._add_unsafe(chart)
        return chart

    def _found(self, state: State, depth: int) -> None:
        self.depths[state] = depth
        self._check_size(len(self.depths) + len(self.breaches), depth)

    def _moves(self, state: State) -> Iterator[Step[Move, State]]:
        if self.with_unsafe and self.depths[state] != self.depth:
            self._note_refused(state)
        return self.puzzle.moves(state, self.meter)

    def _note_refused(self, state: State) -> None:
        """The moves whose only fault is that they lead to a state that breaks a rule."""
        for move in self.meter.watch_moves(self.puzzle.candidates(state)):
            refusal = self.puzzle.attempt(state, move)
            if isinstance(refusal, Refusal) and refusal.unsafe_state:
                after, cost = self.puzzle.outcome(state, move)
                self.refused.append((state, (move, after, cost)))
                self.breaches.setdefault(after, refusal)
                self._check_size(len(self.depths) + len(self.breaches), self.depths[state] + 1)
                self.meter.store()

    def _add_unsafe(self, chart: Chart) -> None:
        wording = wording_of(self.puzzle)
        numbers = {state: at for at, state in enumerate(chart.states)}
        for state, (move, after, cost) in self.meter.watch(self.refused):
            if after not in numbers:
                numbers[after] = len(chart.states)
                chart.states.append(after)
                chart.depths.append(self.depths[state] + 1)
                chart.unsafe[numbers[after]] = wording.refusal(self.breaches[after])
                self.meter.store()
            chart.refused.append(Edge(numbers[state], numbers[after], move, cost))

    def _check_size(self, states: int, depth: int) -> None:
        """So many states have been found, the last of them at this depth."""
        if self.most and states > self.most:
            reason = Reason(
                "too_large",
                "a picture holds {limit} states at most, and this has more; draw the nearest with "
                "--depth {typed}, or write .dot or .json",
            )
            raise BadInput(reason.given(limit=self.most, depth=depth - 1, typed=str(depth - 1)))


def verdict(chart: Chart) -> Text:
    """What the chart shows of the puzzle, in a sentence or two."""
    wording = wording_of(chart.puzzle)
    states = len(chart.reachable)
    if refusal := chart.puzzle.start_refusal():
        return no_solution(wording.unsafe_start(refusal))
    if chart.closed:
        return Message(
            "No solution: the start is in the shaded set of {states:state|states}, no legal move "
            "leads out of it, and it holds no goal.",
            states=states,
        )
    if chart.cut:
        size = Message("{states:state|states} within {depth:move|moves} of the start; more lie beyond.")
    else:
        size = Message("{states:state|states} can be reached.")
    size = size.given(states=states, depth=chart.graph.depths[-1])
    if chart.best is not None:
        return paragraph(size, Message("Optimal: {cost}.", cost=wording.cost(chart.best)))
    if chart.least is not None:
        return paragraph(size, no_solution(wording.too_costly(chart.least)))
    return size
