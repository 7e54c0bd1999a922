"""The picture in layers: a card for each state, in the places that `layering` finds."""

from rivercross.support.messages import Message
from rivercross.views.graph import canvas, strokes
from rivercross.views.graph.canvas import PENS, Canvas
from rivercross.views.graph.captions import Captions
from rivercross.views.graph.cards import cards_of
from rivercross.views.graph.chart import Chart
from rivercross.views.graph.geometry import Box, wrapped
from rivercross.views.graph.layering import Layering, Line
from rivercross.views.graph.strokes import Stroke

_STATE_KEY = {
    "optimal": Message("on an optimal solution"),
    "plain": Message("reachable"),
    "dead": Message("dead end"),
    "unsafe": Message("breaks a rule"),
}


class Layers:
    def __init__(self, chart: Chart, captions: Captions) -> None:
        self.chart, self.captions = chart, captions
        missed = [] if chart.missed_goal is None else [chart.missed_goal]
        self.cards = cards_of(captions, chart.states + missed)
        self.tags = {
            at: captions.comma.join(captions.tags(start=at == 0, goal=at in chart.goals))
            for at in (0, *sorted(chart.goals))
        }
        sizes = {at: canvas.box_around([tag]) for at, tag in self.tags.items()}
        self.places = Layering(chart, self.cards.box(0), sizes)

    def draw(self) -> Canvas:
        sheet, chart, places = Canvas(), self.chart, self.places
        lines = list(map(self._stroke, chart.meter.watch(places.lines)))
        boxes = list(map(places.box, range(len(chart.states))))
        tags = {at: places.beside(boxes[at], size) for at, size in places.tags.items()}
        if chart.closed:
            strokes.draw_shade(sheet, chart.meter.watch(lines), boxes[: len(chart.reachable)])
        paper = canvas.SHADE if chart.closed else canvas.PAPER
        strokes.draw_strokes(sheet, lines, [*boxes, *tags.values()], paper, chart.meter)
        for at, box in enumerate(boxes):
            self._draw_state(sheet, at, box)
        for at, box in tags.items():
            sheet.add(
                canvas.tag(self.tags[at], box.centre, canvas.GOAL if at in chart.goals else canvas.INK), box
            )
        self._draw_missed_goal(sheet)
        self._draw_distances(sheet)
        self._fill_key(sheet)
        return sheet

    def _stroke(self, line: Line) -> Stroke:
        route, comma = self.places.route(line), self.captions.comma
        if not line.link:
            return Stroke(route, line.look, headed=self.places.is_state(line.through[-1]))
        parts = self.captions.move(line.link.edge.move, either_way=self.chart.runs_either_way(line.link))
        labels = [
            wrapped(parts, 130, comma),
            wrapped(parts, 50, comma),
            wrapped(comma.join(parts).split(), 50),
        ]
        return Stroke(route, line.look, not line.link.two_way, labels, comma.join(parts))

    def _draw_state(self, sheet: Canvas, at: int, box: Box) -> None:
        chart, look = self.chart, self.chart.look(at)
        parts = self.cards.draw(chart.states[at], box.centre, PENS[look])
        if at in chart.goals:
            parts.append(
                canvas.rectangle(box.grown(4), fill="none", stroke=canvas.GOAL, stroke_width=1.6, rx=6)
            )
        breach = chart.unsafe.get(at)
        tip = breach.say(self.captions.lang) if breach else self.captions.state(chart.states[at])
        sheet.add(canvas.group(parts, f"state {look}", tip), box.grown(4))
        if at in chart.cut:
            dots = self.places.beyond(box, 20 if self.places.sideways else 12)
            sheet.add(_dots(dots), Box(dots, 24, 8))

    def _draw_missed_goal(self, sheet: Canvas) -> None:
        """Drawn apart, past the last row."""
        if (goal := self.chart.missed_goal) is None:
            return
        places, said = self.places, Message("goal, out of reach").say(self.captions.lang)
        box = self.cards.box(places.turned(complex(places.x[0], places.y[-1] + places.deep + 56)))
        tag = places.beside(box, canvas.box_around([said]))
        sheet.add(canvas.group(self.cards.draw(goal, box.centre, PENS["missed"]), "missed"), box.grown(2))
        sheet.add(canvas.tag(said, tag.centre, canvas.GOAL), tag)

    def _draw_distances(self, sheet: Canvas) -> None:
        places, heading = self.places, Message("moves").say(self.captions.lang)
        margin = places.turned(sheet.bounds.corner).real - (20 if places.sideways else 36)
        numbers = [(str(row), y) for row, y in enumerate(places.y)]
        for said, y in ((heading, -36 if places.sideways else -20), *numbers):
            at = places.turned(complex(margin, y))
            sheet.add(canvas.text([said], at, canvas.MUTED), canvas.box_around([said], at))

    def _fill_key(self, sheet: Canvas) -> None:
        chart, key = self.chart, sheet.key
        looks = set(map(chart.look, range(len(chart.states))))
        for look, meaning in _STATE_KEY.items():
            if look in looks:
                key[meaning] = canvas.rectangle(
                    Box(0, 26, 13), fill=PENS[look].fill, rx=3, **PENS[look].stroke
                )
        ways = {link.two_way for link in chart.links if link.look != "unsafe"}
        for shown, meaning, sample in (
            (chart.optimal, Message("optimal move"), strokes.sample("optimal")),
            (True in ways, Message("move, either way"), strokes.sample("plain")),
            (False in ways, Message("move, one way"), strokes.sample("plain", headed=True)),
            (chart.refused, Message("refused move"), strokes.sample("unsafe", headed=True)),
            (chart.cut, Message("has moves not shown"), _dots(0)),
        ):
            if shown:
                key[meaning] = sample


def _dots(centre: complex) -> str:
    return canvas.group((canvas.circle(centre + step, 2, fill=canvas.MUTED) for step in (-8, 0, 8)), "cut")
