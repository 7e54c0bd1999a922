"""The graph as the node-link JSON that NetworkX reads."""

import json
from collections.abc import Iterable

from rivercross.support.messages import Lang
from rivercross.views.graph.captions import Captions, captions_of
from rivercross.views.graph.chart import Chart, Edge


def to_node_link(chart: Chart, lang: Lang) -> str:
    """A node or an edge to a line. Each is made into text at once, since there may be a million."""
    captions = captions_of(chart.puzzle, lang)
    about = {"title": captions.title, "complete": not chart.cut, "cost": chart.best}
    nodes = (_node(chart, captions, at) for at in chart.meter.watch(range(len(chart.states))))
    edges = (_edge(chart, edge) for edge in chart.meter.watch(chart.edges + chart.refused))
    return (
        f'{{"directed": true, "multigraph": false, "graph": {_json(about)},\n'
        f'"nodes": {_list(nodes)},\n"edges": {_list(edges)}}}\n'
    )


def _node(chart: Chart, captions: Captions, at: int) -> dict[str, object]:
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
    return "[\n" + ",\n".join(map(_json, items)) + "\n]"


def _json(value: object) -> str:
    return json.dumps(value)  # ASCII, so that it loads whatever encoding the reader's `open` assumes
