"""The lattice picture of modelling courses: a point for each count of two kinds on the first bank."""

from collections.abc import Iterator
from itertools import product
from math import gcd
from typing import cast

from rivercross.rules import RiverOrJugs
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.support import limits
from rivercross.support.errors import BadInput
from rivercross.support.messages import Lang, Message, Text
from rivercross.support.reasons import Reason
from rivercross.views.graph import canvas
from rivercross.views.graph.canvas import PENS, Box, Canvas, Curve, Pen, Stroke, text_width
from rivercross.views.graph.captions import RiverCaptions
from rivercross.views.graph.chart import Chart, Connection
from rivercross.views.tuples import carrier
from rivercross.wording.nouns import plural
from rivercross.wording.river_wording import RiverWording

Point = tuple[int, ...]

_WHOLE_LATTICE = 30  # up to this many of each kind, points that are not reached are shown too
_RADIUS = 7
# A point stands for two states, and is drawn as the earlier of them in this order.
_MEANINGS = {**canvas.STATE_KEY, "unreached": Message("safe, but not reached")}


def lattice_river(puzzle: RiverOrJugs) -> River:
    """The puzzle, if it can be drawn as a lattice."""
    if isinstance(puzzle, River) and puzzle.is_two_by_two:
        return puzzle
    raise BadInput(
        Reason(
            "usage", "--layout grid needs a river with two banks and two kinds, such as monks; leave it out"
        )
    )


class GridPicture:
    """The whole chart, with a point for each pair of states that differ only in where the boat is."""

    def __init__(self, chart: Chart, lang: Lang) -> None:
        self.chart = chart
        self.river = lattice_river(chart.puzzle)
        self.captions = RiverCaptions(self.river, lang)
        self.states = cast(list[RiverState], chart.states)
        self.points: list[Point] = [state.groups[0] for state in self.states]
        everyone = self.river.cast.everyone
        self.whole = max(everyone) <= _WHOLE_LATTICE
        corners = [(0, 0), everyone] if self.whole else self.points
        self.low = tuple(map(min, zip(*corners, strict=True)))
        self.high = tuple(map(max, zip(*corners, strict=True)))
        side = max(high - low for low, high in zip(self.low, self.high, strict=True))
        if side >= limits.SVG_STATES:
            raise BadInput(
                Reason(
                    "too_large",
                    "a grid has {limit} lines a side at most, and this needs more; leave out --layout grid",
                    limit=limits.SVG_STATES,
                )
            )
        self.cell = max(56, text_width(str(self.high[0])) + 12, min(150, 600 / max(1, side)))

    def draw(self) -> Canvas:
        """The picture, with its key."""
        sheet, chart = Canvas(), self.chart
        lines = [
            self._stroke(connection)
            for connection in chart.meter.watch(chart.connections)
            if connection.look != "unsafe"
        ]
        looks = self._looks()
        if chart.closed:
            reached = (Box(self._spot(self.points[at]), 12, 12) for at in chart.reachable)
            canvas.draw_shade(sheet, chart.meter.watch(lines), reached)
        self._draw_axes(sheet, [line.curves[0].at(0.5) for line in lines])
        boxes = [Box(self._spot(point), 2 * _RADIUS + 4, 2 * _RADIUS + 4) for point in looks]
        tags = list(self._tags())
        paper = canvas.SHADE if chart.closed else canvas.PAPER
        canvas.draw_strokes(sheet, lines, boxes + [box for _, box in tags], paper, chart.meter)
        for (point, look), box in zip(looks.items(), boxes, strict=True):
            sheet.add(canvas.group([_marker(box.centre, look)], f"point {look}", str(point)), box)
        for at in chart.cut:
            sheet.add(_ring(self._spot(self.points[at]), PENS["plain"]._replace(dashes="2 2")))
        for markup, box in tags:
            sheet.add(markup, box)
        self._fill_key(sheet, set(looks.values()), {line.look for line in lines})
        return sheet

    def how_to_read(self) -> list[Text]:
        """What the points and the numbers mean."""
        points = Message(
            "A point is who is {at}, and stands for two states: with the {boat} there or across.",
            at=RiverWording(self.river).at(0),
            boat=carrier(self.river),
        )
        if not self.chart.optimal:
            return [points]
        if self.river.timed:
            return [points, Message("The numbers give the time of each move.")]
        return [points, Message("The numbers give the order of the moves.")]

    def _spot(self, point: Point) -> complex:
        return self.cell * complex(point[0] - self.low[0], self.low[1] - point[1])

    def _looks(self) -> dict[Point, str]:
        lattice = product(*(range(n + 1) for n in self.high)) if self.whole else ()
        looks: dict[Point, str] = dict.fromkeys(filter(self._is_safe, lattice), "unreached")
        order = list(_MEANINGS)
        for at, point in enumerate(self.points):
            looks[point] = min(self.chart.look(at), looks.get(point, "unreached"), key=order.index)
        return looks

    def _is_safe(self, point: Point) -> bool:
        """With the boat on one side or the other."""
        across = tuple(n - here for n, here in zip(self.river.cast.everyone, point, strict=True))
        breaks = self.river.rule_broken_on_land
        return any(not (breaks(0, point, here) or breaks(1, across, not here)) for here in (True, False))

    def _stroke(self, connection: Connection) -> Stroke:
        edge = connection.edge
        source, target = self.points[edge.source], self.points[edge.target]
        start, end = self._spot(source), self._spot(target)
        steps = gcd(target[0] - source[0], target[1] - source[1])
        # A move of several steps bows round the points that it passes over.
        bulge = (end - start) / abs(end - start) * 1j * self.cell * min(0.6, 0.3 * (steps - 1) ** 0.5)
        curve = Curve.between(start, end, bulge)
        leaving, arriving = curve.pull - start, curve.push - end
        curve = curve._replace(
            start=start + leaving / abs(leaving) * (_RADIUS + 3),
            end=end + arriving / abs(arriving) * (_RADIUS + 5),
        )
        tip = self.captions.comma.join(self.captions.move(cast(Crossing, edge.move)))
        if connection.look != "optimal":
            return Stroke([curve], connection.look, tip=tip)
        look = "optimal" if self.states[edge.source].boat == self.river.start.boat else "back"
        number = edge.cost if self.river.timed else self.chart.depths[edge.source] + 1
        return Stroke([curve], look, True, [[str(number)]], tip)

    def _draw_axes(self, sheet: Canvas, bows: list[complex]) -> None:
        """The numbers stand clear of the moves that bow out of the lattice."""
        below = 1j * (44 + max([0, *(bow.imag - 14 for bow in bows)]))
        left, bottom = self.low
        right, top = self.high
        ticks = [(x, self._spot((x, bottom)), self._spot((x, top)), below) for x in range(left, right + 1)]
        aside = min([0, *(bow.real for bow in bows)]) - 32 - text_width(str(top)) / 2
        ticks += [(y, self._spot((left, y)), self._spot((right, y)), aside) for y in range(bottom, top + 1)]
        for number, start, end, offset in ticks:
            sheet.add(canvas.path([Curve.between(start, end)], Pen(canvas.FAINT, 1)), Box(end, 40, 40))
            label = canvas.box_around([str(number)], start + offset)
            sheet.add(canvas.text([str(number)], label.centre, canvas.MUTED), label)
        middle = self._spot(self.high) / 2
        heading = Message("{kind} {at}", at=RiverWording(self.river).at(0))
        across, up = (
            heading.given(kind=plural(kind)).say(self.captions.lang) for kind in self.river.cast.kinds
        )
        under = middle.real + below + 24j
        sheet.add(canvas.text([across], under), canvas.box_around([across], under))
        at = complex(aside - text_width(str(top)) / 2 - 20, middle.imag)
        turned = f"rotate(-90 {at.real:.0f} {at.imag:.0f})"
        sheet.add(canvas.text([up], at, transform=turned), Box(at, 16, text_width(up)))

    def _tags(self) -> Iterator[tuple[str, Box]]:
        """The start is named above its point, and a goal below."""
        missed = self.chart.missed_goal
        tags: list[tuple[Point, Message, str, complex]] = [
            (self.points[0], Message("start"), canvas.INK, -23j)
        ]
        for goal in sorted({self.points[at] for at in self.chart.goals}):
            tags.append((goal, Message("goal"), canvas.GOAL, 23j))
        if self.whole and isinstance(missed, RiverState):
            tags.append((missed.groups[0], Message("goal, out of reach"), canvas.GOAL, 23j))
        for point, tag, colour, offset in tags:
            said, spot = tag.say(self.captions.lang), self._spot(point)
            markup = _ring(spot, Pen(colour, 1.6)) + canvas.tag(said, spot + offset, colour)
            yield markup, canvas.box_around([said], spot + offset)

    def _fill_key(self, sheet: Canvas, points: set[str], lines: set[str]) -> None:
        key = {meaning: _marker(0, look) for look, meaning in _MEANINGS.items() if look in points}
        for look, meaning in (("optimal", Message("optimal crossing")), ("back", Message("optimal return"))):
            if look in lines:
                key[meaning] = canvas.sample(look, headed=True)
        if lines & {"plain", "dead"}:
            key[Message("move, either way")] = canvas.sample("plain" if "plain" in lines else "dead")
        if self.chart.cut:
            key[Message("has moves not shown")] = _ring(0, PENS["plain"]._replace(dashes="2 2"))
        sheet.key = key


def _marker(centre: complex, look: str) -> str:
    if look == "unsafe":
        pen = Pen(PENS[look].colour, 2)
        return "".join(
            canvas.path([Curve.between(centre - arm, centre + arm)], pen) for arm in (5 + 5j, 5 - 5j)
        )
    if look == "unreached":
        return canvas.circle(centre, _RADIUS - 1, fill=canvas.PAPER, **PENS["plain"].stroke)
    return canvas.circle(centre, _RADIUS, fill=PENS[look].colour)


def _ring(centre: complex, pen: Pen) -> str:
    return canvas.circle(centre, _RADIUS + 3.5, fill="none", **pen.stroke)
