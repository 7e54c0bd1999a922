"""The graph for Graphviz."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill

from rivercross.support.messages import Lang, Message
from rivercross.views.graph import canvas
from rivercross.views.graph.canvas import PENS
from rivercross.views.graph.captions import Captions, captions_of
from rivercross.views.graph.chart import Chart, verdict
from rivercross.wording import wording_of

_LINE = 100  # characters. Graphviz cannot lay out a very wide label
_PIECE = 2000  # characters. It refuses 16 kB between two quotes, and one character may take 5 bytes
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})  # it reads HTML entities too


def to_dot(chart: Chart, lang: Lang) -> str:
    return "".join(f"{line}\n" for line in _lines(chart, captions_of(chart.puzzle, lang)))


def _lines(chart: Chart, captions: Captions) -> Iterator[str]:
    notes = (verdict(chart), *captions.how_to_read(), *wording_of(chart.puzzle).rules())
    heading = "\n".join([captions.title, *(note.say(captions.lang) for note in notes)])
    shade = canvas.SHADE if chart.closed else None
    yield "digraph states {"
    yield f"  graph {_attributes(label=heading, labelloc='t', fontname='Helvetica')};"
    yield f"  node {_attributes(shape='box', style='filled', fontname='Helvetica', fontsize=12)};"
    yield f"  edge {_attributes(fontname='Helvetica', fontsize=10)};"
    for at, state in enumerate(chart.meter.watch(chart.states)):
        pen = PENS[chart.look(at)]
        more = [Message("has moves not shown").say(captions.lang)] * (at in chart.cut)
        looks = _attributes(
            label="\n".join(
                [*captions.tags(start=at == 0, goal=at in chart.goals), captions.state(state), *more]
            ),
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
    for link in chart.meter.watch(chart.links):
        (source, target, move, _), two_way, look = link
        looks = _attributes(
            label=captions.comma.join(captions.move(move, either_way=chart.runs_either_way(link))),
            color=PENS[look].colour,
            penwidth=PENS[look].width,
            style="dashed" if PENS[look].dashes else None,
            dir="both" if two_way else None,
            constraint="false" if chart.depths[target] < chart.depths[source] else None,
        )
        yield f"  {source} -> {target} {looks};"
    yield "}"


def _attributes(**values: object) -> str:
    return f"[{', '.join(f'{name}={_quoted(value)}' for name, value in values.items() if value is not None)}]"


def _quoted(value: object) -> str:
    """A string of any length: in lines, and in as many quoted pieces as it needs."""
    text = "\n".join(fill(line, _LINE) if len(line) > _LINE else line for line in str(value).split("\n"))
    pieces = (text[at : at + _PIECE].translate(_ESCAPES) for at in range(0, len(text) or 1, _PIECE))
    return " + ".join(f'"{piece}"' for piece in pieces)
