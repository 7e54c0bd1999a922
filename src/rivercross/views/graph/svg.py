"""The finished picture: a title and a verdict, the graph, its key, and the rules that it follows."""

import re
from collections.abc import Iterable

from rivercross.support.messages import Lang, Text
from rivercross.views.graph import canvas
from rivercross.views.graph.canvas import Canvas
from rivercross.views.graph.captions import Captions, captions_of
from rivercross.views.graph.chart import Chart, verdict
from rivercross.views.graph.geometry import FONT, LINE, Box, text_width, wrapped
from rivercross.views.graph.grid import Grid
from rivercross.views.graph.layers import Layers
from rivercross.wording import wording_of

_NARROWEST, _WIDEST = 560, 1100  # of the text
_MOST_LINES = 40
# A line may break after a space, and between Chinese characters, though not before their punctuation.
_WORD = re.compile(r"[^\s\u2e80-\uffef]{1,40}[，。；：、）]*\s*|.[，。；：、）]*\s*")


def to_svg(chart: Chart, lang: Lang) -> str:
    captions = captions_of(chart.puzzle, lang)
    return _framed(Layers(chart, captions).draw(), chart, captions, captions.how_to_read())


def to_grid_svg(chart: Chart, lang: Lang) -> str:
    captions = captions_of(chart.puzzle, lang)
    grid = Grid(chart, captions)
    return _framed(grid.draw(), chart, captions, grid.how_to_read())


def _framed(graph: Canvas, chart: Chart, captions: Captions, how_to_read: Iterable[Text]) -> str:
    lang = captions.lang
    page = _Page(min(_WIDEST, max(_NARROWEST, graph.bounds.width)))
    page.write([captions.title], size=19, font_weight="bold")
    page.write([verdict(chart).say(lang)], size=13)
    page.place(graph)
    page.explain({meaning.say(lang): sample for meaning, sample in graph.key.items()})
    page.write((note.say(lang) for note in (*how_to_read, *wording_of(chart.puzzle).rules())), canvas.MUTED)
    return page.sheet.svg(captions.title, margin=24) + "\n"


class _Page:
    """Filled from the top down."""

    def __init__(self, width: float) -> None:
        self.sheet, self.width, self.y = Canvas(), width, 0.0

    def write(
        self, paragraphs: Iterable[str], ink: str = canvas.INK, size: int = FONT, **looks: object
    ) -> None:
        room = self.width * FONT / size
        lines = [line for paragraph in paragraphs for line in wrapped(_WORD.findall(paragraph), room, "")]
        for line in lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES):
            height = 1.45 * size
            middle = 1j * (self.y + height / 2)
            markup = canvas.text([line.rstrip()], middle, ink, anchor="start", font_size=size, **looks)
            self.sheet.add(markup, Box(middle + self.width / 2, self.width, height))
            self.y += height
        self.y += 4

    def place(self, graph: Canvas) -> None:
        bounds = graph.bounds
        centre = complex(max(self.width, bounds.width) / 2, self.y + 16 + bounds.height / 2)
        self.sheet.add(graph.moved(centre - bounds.centre), bounds._replace(centre=centre))
        self.y += bounds.height + 40

    def explain(self, key: dict[str, str]) -> None:
        x = 0.0
        for meaning, sample in key.items():
            width = 38 + text_width(meaning)
            if x + width > self.width:
                x, self.y = 0.0, self.y + LINE + 8
            entry = Canvas()
            entry.add(sample + canvas.text([meaning], 22, anchor="start"))
            self.sheet.add(entry.moved(complex(x + 15, self.y + LINE / 2)))
            x += width + 10
        self.y += LINE + 14
