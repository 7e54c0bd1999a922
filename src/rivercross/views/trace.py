"""A search at work: a row for each state that it expands."""

from collections.abc import Iterable
from typing import Any

from rivercross.rules import RiverOrJugs
from rivercross.solver.search import Node
from rivercross.support.messages import SEMICOLON, Lang, Message
from rivercross.views.graph.captions import captions_of
from rivercross.views.text import Row

_TRACE_HEADINGS = (
    Message("n"),
    Message("state expanded"),
    Message("cost"),
    Message("open list afterwards, with costs"),
)

_SHORT_LIST = 8  # states


class Trace:
    """States get numbers as they first appear, so that the open list fits on a line."""

    def __init__(self, puzzle: RiverOrJugs, lang: Lang) -> None:
        self.captions, self.lang = captions_of(puzzle, lang), lang
        self.heading = tuple(cell.say(lang) for cell in _TRACE_HEADINGS)
        self._numbers: dict[Any, int] = {}
        self._rows = 0

    def row(self, node: Node, size: int, frontier: Iterable[Node]) -> Row:
        self._rows += 1
        expanded = f"{self._name(node)}: {self.captions.state(node.state)}"
        if 0 < size <= _SHORT_LIST:
            waiting = SEMICOLON.say(self.lang).join(f"{self._name(one)} ({one.cost})" for one in frontier)
        else:
            waiting = Message("{n:state|states}", n=size).say(self.lang)
        return str(self._rows), expanded, str(node.cost), waiting

    def _name(self, node: Node) -> str:
        return f"S{self._numbers.setdefault(node.state, len(self._numbers))}"
