"""The picture in layers: a card for each state, in the places that `layout` finds."""

from collections.abc import Sequence
from typing import cast

from rivercross.rules import Move, State, by_kind
from rivercross.rules.jugs import Jugs, Levels
from rivercross.rules.river import River, RiverState
from rivercross.support.messages import Message
from rivercross.views.graph import canvas
from rivercross.views.graph.canvas import LINE, PENS, Box, Canvas, Pen, Stroke, text_width, wrapped
from rivercross.views.graph.captions import Captions, TupleCaptions
from rivercross.views.graph.chart import Chart
from rivercross.views.graph.layout import Layout, Track

_RIVER = 30
_NARROWEST = 90  # room for the arrows that meet a card
_HULL = (-8 - 1j, -1 - 1j, -1 - 12j, 6 - 3j, 0.5 - 3j, 0.5 - 1j, 8 - 1j, 5 + 4j, -5 + 4j)
_FLAME = (-12j, 4 - 5j, 2.5 - 2j, -2.5 - 2j, -4 - 5j)
_HANDLE = (-2.5 - 1j, 2.5 - 1j, 1 + 8j, -1 + 8j)


class Cards:
    """States as small pictures of one size: banks with water between them, or jugs with water in them."""

    def __init__(self, captions: Captions[State, Move], states: Sequence[State]) -> None:
        self.puzzle = by_kind(captions.puzzle)
        self._has_scenery = not isinstance(captions, TupleCaptions)
        self._gap = _RIVER if isinstance(self.puzzle, River) else 0  # between cells
        cells = [captions.cells(state) for state in states]
        crowd = max(sum(map(text_width, names)) for state in cells for names in state)
        room = max(62, 5.5 * crowd**0.5)  # a crowd makes a cell both wider and taller
        self._lines = {
            state: [wrapped(names, room, captions.comma) for names in cell]
            for state, cell in zip(states, cells, strict=True)
        }
        every_cell = [lines for state in self._lines.values() for lines in state]
        widest = max(text_width(line) for lines in every_cell for line in lines)
        self._cell = max(30, _NARROWEST / len(cells[0]), 10 + widest)
        self.width = len(cells[0]) * (self._cell + self._gap) - self._gap
        self.height = max(32, 10 + LINE * max(map(len, every_cell)))

    def box(self, centre: complex) -> Box:
        """The room that a card takes here."""
        return Box(centre, self.width, self.height)

    def draw(self, state: State, centre: complex, pen: Pen) -> list[str]:
        """The markup of one card."""
        box, lines = self.box(centre), self._lines[state]
        first = centre - (self.width - self._cell) / 2
        cells = [
            Box(first + at * (self._cell + self._gap), self._cell, self.height) for at in range(len(lines))
        ]
        return [
            canvas.rectangle(box, fill=pen.fill, rx=3),
            *self._scenery(state, cells),
            canvas.rectangle(box, fill="none", rx=3, **pen.stroke),
            *(canvas.text(said, cell.centre, pen.ink) for said, cell in zip(lines, cells, strict=True)),
        ]

    def _scenery(self, state: State, cells: list[Box]) -> list[str]:
        if not self._has_scenery:
            return []
        match self.puzzle:
            case River() as river:
                return _water_and_boat(river, cast(RiverState, state), cells)
            case Jugs() as jugs:
                return _water_in_jugs(jugs, cast(Levels, state), cells)


def _water_in_jugs(jugs: Jugs, state: Levels, cells: list[Box]) -> list[str]:
    parts = []
    for level, size, cell in zip(state, jugs.sizes, cells, strict=True):
        if level:
            depth = cell.height * (level / size)
            water = Box(cell.centre + 0.5j * (cell.height - depth), cell.width, depth)
            parts.append(canvas.rectangle(water, fill=canvas.WATER))
    walls = (Box(cell.centre - cell.width / 2, 1, cell.height) for cell in cells[1:])
    return parts + [canvas.rectangle(wall, fill=canvas.MUTED) for wall in walls]


def _water_and_boat(river: River, state: RiverState, cells: list[Box]) -> list[str]:
    waters = [Box(cell.centre + (cell.width + _RIVER) / 2, _RIVER, cell.height) for cell in cells[:-1]]
    parts = [canvas.rectangle(water, fill=canvas.WATER) for water in waters]
    bank = cells[state.boat]
    side = -1 if state.boat == len(cells) - 1 else 1
    mooring = bank.centre + side * (bank.width / 2 + 8) + 3j
    shapes: list[tuple[Sequence[complex], str]] = [(_HULL, canvas.WOOD)]
    if river.scene == "bridge":
        shapes = [(_FLAME, canvas.FLAME), (_HANDLE, canvas.WOOD)]
        mooring -= side * 2 + 1j
    return parts + [canvas.polygon((mooring + corner for corner in shape), fill) for shape, fill in shapes]


class LayerPicture:
    """The whole chart, with a row for each distance from the start."""

    def __init__(self, chart: Chart, captions: Captions[State, Move]) -> None:
        self.chart, self.captions = chart, captions
        missed = [] if chart.missed_goal is None else [chart.missed_goal]
        self.cards = Cards(captions, chart.states + missed)
        self.tags = {
            at: captions.comma.join(captions.tags(start=at == 0, goal=at in chart.goals))
            for at in (0, *sorted(chart.goals))
        }
        sizes = {at: canvas.box_around([tag]) for at, tag in self.tags.items()}
        self.layout = Layout(chart, self.cards.box(0), sizes)

    def draw(self) -> Canvas:
        """The picture, with its key."""
        sheet, chart, layout = Canvas(), self.chart, self.layout
        lines = list(map(self._stroke, chart.meter.watch(layout.tracks)))
        boxes = list(map(layout.box, range(len(chart.states))))
        tags = {at: layout.beside(boxes[at], size) for at, size in layout.tags.items()}
        if chart.closed:
            canvas.draw_shade(sheet, chart.meter.watch(lines), boxes[: len(chart.reachable)])
        paper = canvas.SHADE if chart.closed else canvas.PAPER
        canvas.draw_strokes(sheet, lines, [*boxes, *tags.values()], paper, chart.meter)
        for at, box in enumerate(boxes):
            self._draw_state(sheet, at, box)
        for at, box in tags.items():
            colour = canvas.GOAL if at in chart.goals else canvas.INK
            sheet.add(canvas.tag(self.tags[at], box.centre, colour), box)
        self._draw_missed_goal(sheet)
        self._draw_distances(sheet)
        self._fill_key(sheet)
        return sheet

    def _stroke(self, track: Track) -> Stroke:
        route, comma = self.layout.route(track), self.captions.comma
        if not track.connection:
            return Stroke(route, track.look, headed=self.layout.is_state(track.through[-1]))
        parts = self.captions.move(
            track.connection.edge.move, either_way=self.chart.runs_either_way(track.connection)
        )
        labels = [
            wrapped(parts, 130, comma),
            wrapped(parts, 50, comma),
            wrapped(comma.join(parts).split(), 50),
        ]
        return Stroke(route, track.look, not track.connection.two_way, labels, comma.join(parts))

    def _draw_state(self, sheet: Canvas, at: int, box: Box) -> None:
        chart, look = self.chart, self.chart.look(at)
        parts = self.cards.draw(chart.states[at], box.centre, PENS[look])
        if at in chart.goals:
            ring = canvas.rectangle(box.grown(4), fill="none", stroke=canvas.GOAL, stroke_width=1.6, rx=6)
            parts.append(ring)
        breach = chart.unsafe.get(at)
        tip = breach.say(self.captions.lang) if breach else self.captions.state(chart.states[at])
        sheet.add(canvas.group(parts, f"state {look}", tip), box.grown(4))
        if at in chart.cut:
            dots = self.layout.beyond(box, 20 if self.layout.sideways else 12)
            sheet.add(_dots(dots), Box(dots, 24, 8))

    def _draw_missed_goal(self, sheet: Canvas) -> None:
        """Drawn apart, past the last row."""
        if (goal := self.chart.missed_goal) is None:
            return
        layout, said = self.layout, Message("goal, out of reach").say(self.captions.lang)
        box = self.cards.box(layout.turned(complex(layout.x[0], layout.y[-1] + layout.deep + 56)))
        tag = layout.beside(box, canvas.box_around([said]))
        sheet.add(canvas.group(self.cards.draw(goal, box.centre, PENS["missed"]), "missed"), box.grown(2))
        sheet.add(canvas.tag(said, tag.centre, canvas.GOAL), tag)

    def _draw_distances(self, sheet: Canvas) -> None:
        layout, heading = self.layout, Message("moves").say(self.captions.lang)
        margin = layout.turned(sheet.bounds.corner).real - (20 if layout.sideways else 36)
        numbers = [(str(row), y) for row, y in enumerate(layout.y)]
        for said, y in ((heading, -36 if layout.sideways else -20), *numbers):
            at = layout.turned(complex(margin, y))
            sheet.add(canvas.text([said], at, canvas.MUTED), canvas.box_around([said], at))

    def _fill_key(self, sheet: Canvas) -> None:
        chart, key = self.chart, sheet.key
        looks = set(map(chart.look, range(len(chart.states))))
        for look, meaning in canvas.STATE_KEY.items():
            if look in looks:
                pen = PENS[look]
                key[meaning] = canvas.rectangle(Box(0, 26, 13), fill=pen.fill, rx=3, **pen.stroke)
        ways = {connection.two_way for connection in chart.connections if connection.look != "unsafe"}
        for shown, meaning, sample in (
            (chart.optimal, Message("optimal move"), canvas.sample("optimal")),
            (True in ways, Message("move, either way"), canvas.sample("plain")),
            (False in ways, Message("move, one way"), canvas.sample("plain", headed=True)),
            (chart.refused, Message("refused move"), canvas.sample("unsafe", headed=True)),
            (chart.cut, Message("has moves not shown"), _dots(0)),
        ):
            if shown:
                key[meaning] = sample


def _dots(centre: complex) -> str:
    return canvas.group((canvas.circle(centre + step, 2, fill=canvas.MUTED) for step in (-8, 0, 8)), "cut")
