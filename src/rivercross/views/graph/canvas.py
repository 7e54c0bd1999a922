"""A sheet of SVG to draw on. All text goes through `escape`, so a user's words stay text.

Looks are attributes, not a style sheet: word processors and notebooks then show the picture unchanged.
"""

from collections.abc import Iterable, Sequence
from html import escape
from math import inf
from typing import NamedTuple

from rivercross.support.messages import Message
from rivercross.views.graph.geometry import FONT, LINE, Box, Curve, text_width

INK, MUTED, FAINT, PAPER = "#1f2933", "#66707a", "#d9dee3", "#ffffff"
WATER, WOOD, FLAME, SHADE = "#bfe0f7", "#7a4a21", "#e08a00", "#fdf0d2"
GOAL = "#1a7f4b"
FONTS = "Helvetica, Arial, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"


class Pen(NamedTuple):
    """Looks differ in weight or dashes as well as in colour, so that they survive a grey printer."""

    colour: str
    width: float
    dashes: str | None = None
    fill: str = PAPER
    ink: str = INK

    @property
    def stroke(self) -> dict[str, object]:
        return {"stroke": self.colour, "stroke_width": self.width, "stroke_dasharray": self.dashes}


PENS = {
    "optimal": Pen("#1659c4", 2.6, ink="#12408c"),
    "back": Pen("#1659c4", 2.2, "7 4", ink="#12408c"),
    "plain": Pen("#66707a", 1.1),
    "dead": Pen("#aab2ba", 1, fill="#eceff1", ink=MUTED),
    "unsafe": Pen("#c8372d", 1, "4 3", fill="#fdeeec", ink="#a52a22"),
    "missed": Pen(GOAL, 1.4, "2 3"),
}


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. In an attribute's name, `_` stands for `-`; one that is None is left out."""
    written = "".join(_attribute(key, value) for key, value in attributes.items() if value is not None)
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def group(parts: Iterable[str], kind: str, tip: str = "") -> str:
    return element("g", (tip and element("title", escape(tip))) + "".join(parts), class_=kind)


def rectangle(box: Box, **looks: object) -> str:
    return element("rect", x=box.corner.real, y=box.corner.imag, width=box.width, height=box.height, **looks)


def circle(centre: complex, radius: float, **looks: object) -> str:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **looks)


def polygon(corners: Iterable[complex], fill: str) -> str:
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
    return group([text([said], at, colour, font_weight="bold")], "tag")


def box_around(lines: Sequence[str], centre: complex = 0) -> Box:
    return Box(centre, max(map(text_width, lines), default=0) + 4, LINE * len(lines))


def path(curves: Sequence[Curve], pen: Pen) -> str:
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
        self.marks.append(markup)
        for box in covered:
            low, high = box.corner, 2 * box.centre - box.corner
            self._low = complex(min(self._low.real, low.real), min(self._low.imag, low.imag))
            self._high = complex(max(self._high.real, high.real), max(self._high.imag, high.imag))

    @property
    def bounds(self) -> Box:
        size = self._high - self._low
        return Box(self._low + size / 2, size.real, size.imag)

    def moved(self, by: complex) -> str:
        return element("g", "\n".join(["", *self.marks, ""]), transform=f"translate({_point(by)})")

    def svg(self, title: str, margin: float = 2) -> str:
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
