"""Finding the states of a chart, without looking further than it shows."""

from collections.abc import Iterator

from rivercross.errors import BadInput, GaveUp
from rivercross.limits import Meter
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.protocol import Node, Space
from rivercross.puzzles.river import Crossing, River, RiverState
from rivercross.views.graph.chart import Chart, Edge, State
from rivercross.words import graph as words
from rivercross.words.phrase import Message


def chart_of(
    puzzle: River | Jugs,
    meter: Meter,
    *,
    depth: int | None = None,
    unsafe: bool = False,
    most: int | None = None,
) -> Chart:
    """The states within `depth` moves of the start, and the moves between them. Refuses more than `most`."""
    survey = _Survey(puzzle, meter, depth, most)
    if breach := puzzle.start_refusal():
        survey.chart.unsafe[0] = breach
        return survey.chart
    try:
        if most and depth != 0 and isinstance(puzzle, River) and puzzle.cast.families:
            # That count lacks the unsafe states, so further out it would name too great a depth.
            _count_families(puzzle.quick_space(meter), 1 if unsafe else depth, most)
        survey.spread(unsafe)
    except GaveUp as error:
        raise GaveUp(words.LIMITS[error.code](reason=error.message, **error.message.facts)) from None
    return survey.chart


def _check_size(states: int, most: int | None, fitting_depth: int) -> None:
    if most and states > most:
        raise BadInput(words.TOO_MANY_STATES(limit=most, depth=fitting_depth, typed=str(fitting_depth)))


def _count_families(space: Space, depth: int | None, most: int) -> None:
    """Count up to symmetry first, so that even a thousand couples are refused at once."""
    layer: list[Node] = [space.start]
    seen, states, fitting = set(layer), 1, 0
    while layer and fitting != depth:
        steps, layer = (step for node in layer for step in space.moves(node)), []
        for _, after, _ in steps:
            if after not in seen:
                seen.add(after)
                layer.append(after)
                if len(seen) > most:
                    break
        states += space.survey(layer)[0] if layer else 0
        _check_size(states, most, fitting)
        fitting += 1


class _Survey:
    def __init__(self, puzzle: River | Jugs, meter: Meter, depth: int | None, most: int | None) -> None:
        self.chart = Chart(puzzle, meter, [puzzle.start], [0])
        self.meter, self.depth, self.most = meter, depth, most
        self.numbers: dict[State, int] = {puzzle.start: 0}
        self.breaches: dict[State, Message] = {}  # the unsafe states, which are numbered last
        self.refused: list[tuple[int, Crossing, State, int]] = []
        counts = (
            len(puzzle.names) if isinstance(puzzle, Jugs) else len(puzzle.places) * len(puzzle.cast.kinds)
        )
        meter.fit(800 + 40 * counts)  # the text of the file is held as well

    def spread(self, unsafe: bool) -> None:
        """Breadth first, so that every state within the depth is known before the last layer is opened."""
        chart = self.chart
        for source, state in enumerate(chart.states):
            if unsafe and isinstance(chart.puzzle, River) and chart.depths[source] != self.depth:
                self._note_refused(chart.puzzle, source)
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
            chart.unsafe[target] = breaches[after]
            chart.refused.append(Edge(source, target, move, cost))

    def _note_refused(self, river: River, source: int) -> None:
        state = self.chart.states[source]
        for move, breach in _refused_crossings(river, state, self.meter):
            self.refused.append((source, move, after := river.after(state, move), river.cost(move)))
            self.breaches.setdefault(after, breach)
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


def _refused_crossings(river: River, state: RiverState, meter: Meter) -> Iterator[tuple[Crossing, Message]]:
    """The crossings that the boat could make, but that break a rule on land."""
    for load in filter(river.can_carry, river.loads(state.groups[state.boat], meter)):
        for there in river.destinations(state.boat):
            move = river.crossing(state.boat, there, load)
            if breach := river.refusal(state, move):
                yield move, breach
