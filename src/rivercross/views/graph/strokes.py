"""The lines of a picture, with a label on each that has room for one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rivercross.support.limits import Meter
from rivercross.views.graph import canvas
from rivercross.views.graph.canvas import PENS, Canvas, Pen
from rivercross.views.graph.geometry import Box, Curve, Occupancy

_ORDER = ("unsafe", "dead", "plain", "back", "optimal")  # the last is painted on top, and labelled first
_SPOTS = sorted((step / 40 for step in range(4, 37)), key=lambda t: abs(t - 0.5))
_PLACINGS = ((0, 0, 8), (0, 0, 4), (0, 0, 0), (0.35, 0, 0), (-0.35, 0, 0), (0, -0.38, 0), (0, 0.38, 0))
_INK_TO_LABEL = 300_000  # with more line than this there is no room for labels, and looking is slow
_SAMPLE = [Curve.between(-15, 15)]


class Stroke(NamedTuple):
    curves: Sequence[Curve]
    look: str
    headed: bool = False
    labels: Sequence[Sequence[str]] = ()  # ways to write its label, the best first, each as lines
    tip: str = ""


def sample(look: str, *, headed: bool = False) -> str:
    return (canvas.arrow if headed else canvas.path)(_SAMPLE, PENS[look])


def draw_shade(sheet: Canvas, strokes: Iterable[Stroke], boxes: Iterable[Box]) -> None:
    """One patch under these boxes and the legal moves between them."""
    wide = Pen(canvas.SHADE, 56)
    patches = [box.grown(14) for box in boxes]
    parts = [canvas.path(stroke.curves, wide) for stroke in strokes if stroke.look != "unsafe"]
    parts += (canvas.rectangle(patch, fill=canvas.SHADE, rx=20) for patch in patches)
    sheet.add(canvas.element("g", "".join(parts), class_="closed", stroke_linecap="round"), *patches)


def draw_strokes(
    sheet: Canvas, strokes: Iterable[Stroke], obstacles: Iterable[Box], paper: str, meter: Meter
) -> None:
    strokes = sorted(strokes, key=lambda stroke: _ORDER.index(stroke.look))
    for stroke in meter.watch(strokes):
        line = (canvas.arrow if stroke.headed else canvas.path)(stroke.curves, PENS[stroke.look])
        reach = (Box(curve.at(0.5), 8, 8) for curve in stroke.curves)
        sheet.add(canvas.group([line], f"move {stroke.look}", stroke.tip), *reach)
    if sum(curve.length for stroke in meter.watch(strokes) for curve in stroke.curves) > _INK_TO_LABEL:
        return
    occupancy = _occupancy(meter.watch(strokes), obstacles)
    for stroke in meter.watch(reversed(strokes)):
        for lines, box, clearance in _spots(stroke):
            if occupancy.is_free(box.grown(clearance), stroke):
                occupancy.take(box.grown(2))
                backing = canvas.rectangle(box, fill=canvas.PAPER if stroke.look == "unsafe" else paper, rx=4)
                sheet.add(
                    canvas.group([backing, canvas.text(lines, box.centre, PENS[stroke.look].ink)], "label"),
                    box,
                )
                break


def _occupancy(strokes: Iterable[Stroke], obstacles: Iterable[Box]) -> Occupancy:
    occupancy = Occupancy()
    for box in obstacles:
        occupancy.take(box.grown(3))
    for stroke in strokes:
        for curve in stroke.curves:
            for point in curve.points(apart=4):
                occupancy.take(Box(point, 4, 4), stroke)
        if stroke.headed:
            occupancy.take(Box(stroke.curves[-1].end, 20, 20))
    return occupancy


def _spots(stroke: Stroke) -> Iterator[tuple[Sequence[str], Box, float]]:
    """Where a label might go, and how far from all else: well clear if it can, so that it plainly belongs
    to its line, and at worst leaning to one side of it."""
    boxes = [(lines, canvas.box_around(lines)) for lines in stroke.labels]
    for across, down, clearance in _PLACINGS:
        for lines, box in boxes:
            lean = complex(across * box.width, down * box.height)
            for t in _SPOTS:
                yield lines, box._replace(centre=stroke.curves[0].at(t) + lean), clearance
