"""Finding the states of a chart, without looking further than it shows."""

from typing import Any

from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import Refusal
from rivercross.solver import solving
from rivercross.solver.analysis import analysis_of
from rivercross.solver.engine import Engine
from rivercross.support.errors import BadInput, GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.views.graph.chart import Chart, Edge, State
from rivercross.wording import wording_of


def chart_of(
    puzzle: RiverOrJugs,
    meter: Meter,
    *,
    depth: int | None = None,
    unsafe: bool = False,
    most: int | None = None,
) -> Chart:
    """The states within `depth` moves of the start, and the moves between them. Refuses more than `most`."""
    builder = _ChartBuilder(puzzle, meter, depth, most)
    if refusal := puzzle.start_refusal():
        builder.chart.unsafe[0] = wording_of(puzzle).refusal(refusal)
        return builder.chart
    try:
        if most and (engine := solving.quick_encoding(puzzle, meter)):
            # That count lacks the unsafe states, so further out it would name too great a depth.
            _count_ahead(engine, 1 if unsafe and depth != 0 else depth, most)
        builder.explore(unsafe)
    except GaveUp as error:
        raise error.advising(Message("{reason}. Or keep to the nearest states with --depth")) from None
    return builder.chart


def _check_size(states: int, most: int | None, fitting_depth: int) -> None:
    if most and states > most:
        raise BadInput(
            Reason(
                "too_large",
                "a picture holds {limit} states at most, and this has more; draw the nearest with "
                "--depth {typed}, or write .dot or .json",
                limit=most,
                depth=fitting_depth,
                typed=str(fitting_depth),
            )
        )


def _count_ahead(engine: Engine, depth: int | None, most: int) -> None:
    """Count with an accelerator first, so that even a thousand couples are refused at once."""
    layer: list[State] = [engine.puzzle.start]
    seen, states, fitting = set(layer), 1, 0
    while layer and fitting != depth:
        steps, layer = (step for state in layer for step in engine.puzzle.moves(state)), []
        for _, after, _ in steps:
            if after not in seen:
                seen.add(after)
                layer.append(after)
                if len(seen) > most:
                    break
        states += engine.count_states(layer)
        _check_size(states, most, fitting)
        fitting += 1


class _ChartBuilder:
    def __init__(self, puzzle: RiverOrJugs, meter: Meter, depth: int | None, most: int | None) -> None:
        self.chart = Chart(puzzle, meter, [puzzle.start], [0])
        self.meter, self.depth, self.most = meter, depth, most
        self.numbers: dict[State, int] = {puzzle.start: 0}
        self.breaches: dict[State, Refusal] = {}  # the unsafe states, which are numbered last
        self.refused: list[tuple[int, Any, State, int]] = []
        self.wording = wording_of(puzzle)
        meter.allow_for(3 * analysis_of(puzzle).state_bytes)  # the text of the file is held as well

    def explore(self, unsafe: bool) -> None:
        """Breadth first, so that every state within the depth is known before the last layer is opened."""
        chart = self.chart
        for source, state in enumerate(chart.states):
            if unsafe and chart.depths[source] != self.depth:
                self._note_refused(source)
            unlinked = len(chart.states) - 1
            for move, after, cost in chart.puzzle.moves(state, self.meter):
                if after in self.numbers or chart.depths[source] != self.depth:
                    chart.edges.append(Edge(source, self._number(after, source), move, cost))
                    self.meter.store()
                    unlinked -= 1
                else:
                    chart.cut.add(source)
                    if not unlinked:  # the other moves, perhaps billions, can only leave the chart too
                        break
        breaches, self.breaches = self.breaches, {}
        for source, move, after, cost in self.refused:
            target = self._number(after, source)
            chart.unsafe[target] = self.wording.refusal(breaches[after])
            chart.refused.append(Edge(source, target, move, cost))

    def _note_refused(self, source: int) -> None:
        """The moves whose only fault is that they lead to a state that breaks a rule."""
        puzzle, state = self.chart.puzzle, self.chart.states[source]
        for move in self.meter.watch_moves(puzzle.candidates(state)):
            refusal = puzzle.attempt(state, move)
            if isinstance(refusal, Refusal) and refusal.unsafe_state:
                after, cost = puzzle.outcome(state, move)
                self.refused.append((source, move, after, cost))
                self.breaches.setdefault(after, refusal)
                self._store(source)

    def _number(self, state: State, source: int) -> int:
        chart = self.chart
        if state not in self.numbers:
            self.numbers[state] = len(chart.states)
            chart.states.append(state)
            chart.depths.append(chart.depths[source] + 1)
            self._store(source)
        return self.numbers[state]

    def _store(self, source: int) -> None:
        _check_size(len(self.numbers) + len(self.breaches), self.most, self.chart.depths[source])
        self.meter.store()
