"""A chart as a file: an SVG picture, DOT for Graphviz, or the node-link JSON that NetworkX reads."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from textwrap import fill

from rivercross.rules import Move, State
from rivercross.support.messages import Message, Text
from rivercross.views.graph import canvas
from rivercross.views.graph.canvas import FONT, LINE, PENS, Box, Canvas, text_width, wrapped
from rivercross.views.graph.captions import Captions
from rivercross.views.graph.chart import Chart, Edge, verdict
from rivercross.views.graph.grid import GridPicture
from rivercross.views.graph.layers import LayerPicture
from rivercross.wording import wording_of

_NARROWEST, _WIDEST = 560, 1100  # of the text
_MOST_LINES = 40
# A line may break after a space, and between Chinese characters, though not before their punctuation.
_WORD = re.compile(r"[^\s\u2e80-\uffef]{1,40}[，。；：、）]*\s*|.[，。；：、）]*\s*")


def to_svg(chart: Chart, captions: Captions[State, Move]) -> str:
    """The picture in layers."""
    return _framed(LayerPicture(chart, captions).draw(), chart, captions, captions.how_to_read())


def to_grid_svg(chart: Chart, captions: Captions[State, Move]) -> str:
    """The lattice picture."""
    grid = GridPicture(chart, captions.lang)
    return _framed(grid.draw(), chart, captions, grid.how_to_read())


def _framed(graph: Canvas, chart: Chart, captions: Captions[State, Move], how_to_read: Iterable[Text]) -> str:
    lang = captions.lang
    poster = _Poster(min(_WIDEST, max(_NARROWEST, graph.bounds.width)))
    poster.write([captions.title], size=19, font_weight="bold")
    poster.write([verdict(chart).say(lang)], size=13)
    poster.place(graph)
    poster.explain({meaning.say(lang): sample for meaning, sample in graph.key.items()})
    poster.write((note.say(lang) for note in (*how_to_read, *wording_of(chart.puzzle).rules())), canvas.MUTED)
    return poster.sheet.svg(captions.title, margin=24) + "\n"


class _Poster:
    """A title and a verdict, the graph, its key and the rules, from the top down."""

    def __init__(self, width: float) -> None:
        self.sheet, self.width, self.y = Canvas(), width, 0.0

    def write(
        self, paragraphs: Iterable[str], ink: str = canvas.INK, size: int = FONT, **looks: object
    ) -> None:
        room = self.width * FONT / size
        lines = [line for paragraph in paragraphs for line in wrapped(_WORD.findall(paragraph), room, "")]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = ["…"]
        for line in lines:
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


_DOT_LINE = 100  # characters. Graphviz cannot lay out a very wide label
_DOT_PIECE = 2000  # characters. It refuses 16 kB between two quotes, and one character may take 5 bytes
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})  # it reads entities too


def to_dot(chart: Chart, captions: Captions[State, Move]) -> str:
    """The graph for Graphviz."""
    return "".join(f"{line}\n" for line in _dot_lines(chart, captions))


def _dot_lines(chart: Chart, captions: Captions[State, Move]) -> Iterator[str]:
    notes = (verdict(chart), *captions.how_to_read(), *wording_of(chart.puzzle).rules())
    heading = "\n".join([captions.title, *(note.say(captions.lang) for note in notes)])
    shade = canvas.SHADE if chart.closed else None
    yield "digraph states {"
    yield f"  graph {_attributes(label=heading, labelloc='t', fontname='Helvetica')};"
    yield f"  node {_attributes(shape='box', style='filled', fontname='Helvetica', fontsize=12)};"
    yield f"  edge {_attributes(fontname='Helvetica', fontsize=10)};"
    for at, state in enumerate(chart.meter.watch(chart.states)):
        pen = PENS[chart.look(at)]
        label = [*captions.tags(start=at == 0, goal=at in chart.goals), captions.state(state)]
        if at in chart.cut:
            label.append(Message("has moves not shown").say(captions.lang))
        looks = _attributes(
            label="\n".join(label),
            tooltip=chart.unsafe[at].say(captions.lang) if at in chart.unsafe else None,
            color=pen.colour,
            fillcolor=shade if shade and at not in chart.unsafe else pen.fill,
            penwidth=pen.width,
            style="filled,dashed" if pen.dashes else None,
            peripheries=2 if at in chart.goals else None,
        )
        yield f"  {at} {looks};"
    by_depth = chart.depths.__getitem__
    for _, row in groupby(sorted(range(len(chart.states)), key=by_depth), by_depth):
        yield f"  {{ rank=same; {'; '.join(map(str, row))}; }}"
    for connection in chart.meter.watch(chart.connections):
        (source, target, move, _), two_way, look = connection
        looks = _attributes(
            label=captions.comma.join(captions.move(move, either_way=chart.runs_either_way(connection))),
            color=PENS[look].colour,
            penwidth=PENS[look].width,
            style="dashed" if PENS[look].dashes else None,
            dir="both" if two_way else None,
            constraint="false" if chart.depths[target] < chart.depths[source] else None,
        )
        yield f"  {source} -> {target} {looks};"
    yield "}"


def _attributes(**values: object) -> str:
    written = (f"{name}={_quoted(value)}" for name, value in values.items() if value is not None)
    return f"[{', '.join(written)}]"


def _quoted(value: object) -> str:
    """A string of any length: in lines, and in as many quoted pieces as it needs."""
    text = "\n".join(
        fill(line, _DOT_LINE) if len(line) > _DOT_LINE else line for line in str(value).split("\n")
    )
    pieces = (
        text[at : at + _DOT_PIECE].translate(_DOT_ESCAPES) for at in range(0, len(text) or 1, _DOT_PIECE)
    )
    return " + ".join(f'"{piece}"' for piece in pieces)


def to_node_link(chart: Chart, captions: Captions[State, Move]) -> str:
    """A node or an edge to a line. Each is made into text at once, since there may be a million."""
    about = {"title": captions.title, "complete": not chart.cut, "cost": chart.best}
    nodes = (_node(chart, captions, at) for at in chart.meter.watch(range(len(chart.states))))
    edges = (_edge(chart, edge) for edge in chain(chart.edges(), chart.meter.watch(chart.refused)))
    return (
        f'{{"directed": true, "multigraph": false, "graph": {json.dumps(about)},\n'
        f'"nodes": {_list(nodes)},\n"edges": {_list(edges)}}}\n'
    )


def _node(chart: Chart, captions: Captions[State, Move], at: int) -> dict[str, object]:
    breach = chart.unsafe.get(at)
    return {
        "id": at,
        "label": captions.state(chart.states[at]),
        "state": chart.states[at].to_dict(),
        "depth": chart.depths[at],
        "start": at == 0,
        "goal": at in chart.goals,
        "optimal": at in chart.on_the_way,
        "dead_end": at in chart.dead_ends,
        "cut": at in chart.cut,
        "unsafe": breach is not None,
        **(breach.to_dict(captions.lang) if breach else {}),
    }


def _edge(chart: Chart, edge: Edge) -> dict[str, object]:
    return {
        "source": edge.source,
        "target": edge.target,
        "move": edge.move.to_dict(),
        "cost": edge.cost,
        "optimal": edge in chart.optimal,
        "unsafe": edge.target in chart.unsafe,
    }


def _list(items: Iterable[object]) -> str:
    """In ASCII, so that it loads whatever encoding the reader's `open` assumes."""
    return "[\n" + ",\n".join(map(json.dumps, items)) + "\n]"
