"""A sheet of SVG to draw on. A point is a complex number, with y downwards.

All text goes through `escape`, so a user's words stay text. Looks are attributes, not a style sheet:
word processors and notebooks then show the picture unchanged.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import product
from math import inf
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from rivercross.support.limits import Meter
from rivercross.support.messages import Message

FONT = 12
LINE = 15
INK, MUTED, FAINT, PAPER = "#1f2933", "#66707a", "#d9dee3", "#ffffff"
WATER, WOOD, FLAME, SHADE = "#bfe0f7", "#7a4a21", "#e08a00", "#fdf0d2"
GOAL = "#1a7f4b"
FONTS = "Helvetica, Arial, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"


# Shapes, and the size of text


class Box(NamedTuple):
    """A rectangle."""

    centre: complex
    width: float
    height: float

    @property
    def corner(self) -> complex:
        """The top left."""
        return self.centre - complex(self.width, self.height) / 2

    def grown(self, margin: float) -> "Box":
        """The box with a margin all round."""
        return Box(self.centre, self.width + 2 * margin, self.height + 2 * margin)

    def overlaps(self, other: "Box") -> bool:
        """Whether the two share more than an edge."""
        apart = 2 * (self.centre - other.centre)
        return abs(apart.real) < self.width + other.width and abs(apart.imag) < self.height + other.height


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    pull: complex
    push: complex
    end: complex

    @classmethod
    def between(cls, start: complex, end: complex, bulge: complex = 0) -> "Curve":
        """A straight line, or one that bows out by `bulge`."""
        third = (end - start) / 3
        return cls(start, start + third + bulge, end - third + bulge, end)

    def at(self, t: float) -> complex:
        """The point at this share of the way."""
        s = 1 - t
        return s**3 * self.start + 3 * s * t * (s * self.pull + t * self.push) + t**3 * self.end

    @property
    def length(self) -> float:
        """No less than the true length."""
        return abs(self.pull - self.start) + abs(self.push - self.pull) + abs(self.end - self.push)

    def points(self, apart: float) -> Iterator[complex]:
        """Points along it, about so far apart."""
        steps = int(self.length / apart) + 1
        return (self.at(step / steps) for step in range(steps + 1))


def text_width(text: str) -> float:
    """A generous guess, since the reader's machine picks the font."""
    return FONT * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in " .,:;'|!iljtfr()":
        return 0.36
    if character in "mwMW@%" or east_asian_width(character) in "WFA":
        return 1.0
    if combining(character):
        return 0
    return 0.74 if character.isupper() else 0.62


def wrapped(words: Iterable[str], width: float, between: str = " ") -> list[str]:
    """The words on as few lines as fit this width. A word is never split."""
    lines: list[str] = []
    for word in words:
        if lines and text_width(lines[-1] + between + word) <= width:
            lines[-1] += between + word
        else:
            lines.append(word)
    return lines


# Markup


class Pen(NamedTuple):
    """Looks differ in weight or dashes as well as in colour, so that they survive a grey printer."""

    colour: str
    width: float
    dashes: str | None = None
    fill: str = PAPER
    ink: str = INK

    @property
    def stroke(self) -> dict[str, object]:
        """The pen as SVG attributes."""
        return {"stroke": self.colour, "stroke_width": self.width, "stroke_dasharray": self.dashes}


PENS = {
    "optimal": Pen("#1659c4", 2.6, ink="#12408c"),
    "back": Pen("#1659c4", 2.2, "7 4", ink="#12408c"),
    "plain": Pen("#66707a", 1.1),
    "dead": Pen("#aab2ba", 1, fill="#eceff1", ink=MUTED),
    "unsafe": Pen("#c8372d", 1, "4 3", fill="#fdeeec", ink="#a52a22"),
    "missed": Pen(GOAL, 1.4, "2 3"),
}
STATE_KEY = {
    "optimal": Message("on an optimal solution"),
    "plain": Message("reachable"),
    "dead": Message("dead end"),
    "unsafe": Message("breaks a rule"),
}


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. In an attribute's name, `_` stands for `-`; one that is None is left out.

    >>> element("path", stroke_width=2.0, fill=None)
    '<path stroke-width="2"/>'
    """
    written = "".join(_attribute(key, value) for key, value in attributes.items() if value is not None)
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def group(parts: Iterable[str], kind: str, tip: str = "") -> str:
    """Parts under one class, with a tip that shows when the mouse rests on them."""
    title = element("title", escape(tip)) if tip else ""
    return element("g", title + "".join(parts), class_=kind)


def rectangle(box: Box, **looks: object) -> str:
    """The box as SVG."""
    return element("rect", x=box.corner.real, y=box.corner.imag, width=box.width, height=box.height, **looks)


def circle(centre: complex, radius: float, **looks: object) -> str:
    """A circle as SVG."""
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **looks)


def polygon(corners: Iterable[complex], fill: str) -> str:
    """A filled shape."""
    return element("polygon", points=" ".join(map(_point, corners)), fill=fill)


def text(
    lines: Sequence[str], at: complex, fill: str = INK, *, anchor: str = "middle", **looks: object
) -> str:
    """Lines of text, with their middle at this height."""
    first = at.imag - LINE * (len(lines) - 1) / 2 + 0.35 * FONT
    return "".join(
        element("text", escape(line), x=at.real, y=first + LINE * row, fill=fill, text_anchor=anchor, **looks)
        for row, line in enumerate(lines)
    )


def tag(said: str, at: complex, colour: str) -> str:
    """A word in bold, such as "start"."""
    return group([text([said], at, colour, font_weight="bold")], "tag")


def box_around(lines: Sequence[str], centre: complex = 0) -> Box:
    """The room that these lines of text take."""
    return Box(centre, max(map(text_width, lines), default=0) + 4, LINE * len(lines))


def path(curves: Sequence[Curve], pen: Pen) -> str:
    """Curves that join end to end, as one line."""
    steps = "".join(f" C{' '.join(map(_point, curve[1:]))}" for curve in curves)
    return element("path", d=f"M{_point(curves[0].start)}{steps}", fill="none", **pen.stroke)


def arrow(curves: Sequence[Curve], pen: Pen) -> str:
    """A path with a head at its end. The line stops inside the head, so that the point stays sharp."""
    *rest, last = curves
    tip, size = last.end, 7 + 1.4 * pen.width
    heading = tip - last.at(max(0, 1 - size / last.length))
    back = heading / abs(heading) * size
    head = polygon((tip, tip - back * (1 + 0.4j), tip - back * (1 - 0.4j)), pen.colour)
    return path([*rest, last._replace(end=tip - 0.7 * back)], pen) + head


class Canvas:
    """Markup in painting order, the room that it takes, and a sample for the key of each look it uses."""

    def __init__(self) -> None:
        self.marks: list[str] = []
        self.key: dict[Message, str] = {}  # a sample is drawn around 0, and is 30 wide at most
        self._low, self._high = complex(inf, inf), complex(-inf, -inf)

    def add(self, markup: str, *covered: Box) -> None:
        """Paint this on top. It covers these boxes."""
        self.marks.append(markup)
        for box in covered:
            low, high = box.corner, 2 * box.centre - box.corner
            self._low = complex(min(self._low.real, low.real), min(self._low.imag, low.imag))
            self._high = complex(max(self._high.real, high.real), max(self._high.imag, high.imag))

    @property
    def bounds(self) -> Box:
        """The least box round all that is covered."""
        size = self._high - self._low
        return Box(self._low + size / 2, size.real, size.imag)

    def moved(self, by: complex) -> str:
        """All the marks, shifted, to go on another canvas."""
        return element("g", "\n".join(["", *self.marks, ""]), transform=f"translate({_point(by)})")

    def svg(self, title: str, margin: float = 2) -> str:
        """The whole picture."""
        box = self.bounds.grown(margin)
        parts = [element("title", escape(title)), rectangle(box, fill=PAPER), *self.marks]
        return element(
            "svg",
            "\n".join(["", *parts, ""]),
            xmlns="http://www.w3.org/2000/svg",
            role="img",
            width=box.width,
            height=box.height,
            viewBox=" ".join(map(_number, (box.corner.real, box.corner.imag, box.width, box.height))),
            font_family=FONTS,
            font_size=FONT,
        )


def _attribute(key: str, value: object) -> str:
    written = _number(value) if isinstance(value, float) else escape(str(value))
    return f' {key.rstrip("_").replace("_", "-")}="{written}"'


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _point(point: complex) -> str:
    return f"{_number(point.real)},{_number(point.imag)}"


# Lines, with a label on each that has room for one

_ORDER = ("unsafe", "dead", "plain", "back", "optimal")  # the last is painted on top, and labelled first
_SPOTS = sorted((step / 40 for step in range(4, 37)), key=lambda t: abs(t - 0.5))
# How far a label leans across and down, as shares of its size, and how clear of all else it stands
_PLACINGS = ((0, 0, 8), (0, 0, 4), (0, 0, 0), (0.35, 0, 0), (-0.35, 0, 0), (0, -0.38, 0), (0, 0.38, 0))
_INK_TO_LABEL = 300_000  # with more line than this there is no room for labels, and looking is slow
_SAMPLE = [Curve.between(-15, 15)]


class Stroke(NamedTuple):
    """A line to draw."""

    curves: Sequence[Curve]
    look: str
    headed: bool = False
    labels: Sequence[Sequence[str]] = ()  # ways to write its label, the best first, each as lines
    tip: str = ""


def sample(look: str, *, headed: bool = False) -> str:
    """A short line for the key."""
    draw = arrow if headed else path
    return draw(_SAMPLE, PENS[look])


def draw_shade(sheet: Canvas, strokes: Iterable[Stroke], boxes: Iterable[Box]) -> None:
    """One patch under these boxes and the legal moves between them."""
    wide = Pen(SHADE, 56)
    patches = [box.grown(14) for box in boxes]
    parts = [path(stroke.curves, wide) for stroke in strokes if stroke.look != "unsafe"]
    parts += (rectangle(patch, fill=SHADE, rx=20) for patch in patches)
    sheet.add(element("g", "".join(parts), class_="closed", stroke_linecap="round"), *patches)


def draw_strokes(
    sheet: Canvas, strokes: Iterable[Stroke], obstacles: Iterable[Box], paper: str, meter: Meter
) -> None:
    """Draw the lines, and then each label where it hides nothing."""
    strokes = sorted(strokes, key=lambda stroke: _ORDER.index(stroke.look))
    for stroke in meter.watch(strokes):
        draw = arrow if stroke.headed else path
        line = draw(stroke.curves, PENS[stroke.look])
        reach = (Box(curve.at(0.5), 8, 8) for curve in stroke.curves)
        sheet.add(group([line], f"move {stroke.look}", stroke.tip), *reach)
    if sum(curve.length for stroke in meter.watch(strokes) for curve in stroke.curves) > _INK_TO_LABEL:
        return
    occupancy = _occupancy(meter.watch(strokes), obstacles)
    for stroke in meter.watch(reversed(strokes)):
        for lines, box, clearance in _spots(stroke):
            if occupancy.is_free(box.grown(clearance), stroke):
                occupancy.take(box.grown(2))
                backing = rectangle(box, fill=PAPER if stroke.look == "unsafe" else paper, rx=4)
                words = text(lines, box.centre, PENS[stroke.look].ink)
                sheet.add(group([backing, words], "label"), box)
                break


class Occupancy:
    """What has been drawn where, so that a label can find a free spot without looking at everything."""

    _TILE = 40

    def __init__(self) -> None:
        self._taken: defaultdict[tuple[int, int], list[tuple[Box, object]]] = defaultdict(list)

    def take(self, box: Box, owner: object = None) -> None:
        """Note that this box is in use."""
        for tile in self._tiles(box):
            self._taken[tile].append((box, owner))

    def is_free(self, box: Box, owner: object) -> bool:
        """Whether only the owner's own things are in the way."""
        nearby = (entry for tile in self._tiles(box) for entry in self._taken.get(tile, ()))
        return not any(whose is not owner and box.overlaps(other) for other, whose in nearby)

    def _tiles(self, box: Box) -> Iterable[tuple[int, int]]:
        low = box.corner / self._TILE
        high = low + complex(box.width, box.height) / self._TILE
        columns = range(round(low.real), round(high.real) + 1)
        rows = range(round(low.imag), round(high.imag) + 1)
        return product(columns, rows)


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
    boxes = [(lines, box_around(lines)) for lines in stroke.labels]
    for across, down, clearance in _PLACINGS:
        for lines, box in boxes:
            lean = complex(across * box.width, down * box.height)
            for t in _SPOTS:
                yield lines, box._replace(centre=stroke.curves[0].at(t) + lean), clearance
