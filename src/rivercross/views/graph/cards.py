"""One state as a small picture: banks with water between them, or jugs with water in them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rivercross.rules import State, by_kind
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River
from rivercross.support.messages import Message
from rivercross.views.graph import canvas
from rivercross.views.graph.canvas import Pen
from rivercross.views.graph.captions import Captions, JugCaptions, RiverCaptions
from rivercross.views.graph.geometry import LINE, Box, text_width, wrapped

_RIVER = 30
_NARROWEST = 90  # room for the arrows that meet a card
_HULL = (-8 - 1j, -1 - 1j, -1 - 12j, 6 - 3j, 0.5 - 3j, 0.5 - 1j, 8 - 1j, 5 + 4j, -5 + 4j)
_FLAME = (-12j, 4 - 5j, 2.5 - 2j, -2.5 - 2j, -4 - 5j)
_HANDLE = (-2.5 - 1j, 2.5 - 1j, 1 + 8j, -1 + 8j)


class Cards(ABC):
    """Cards for some states of a puzzle, all of one size."""

    _gap: int  # between cells

    def __init__(self, captions: Captions, states: Sequence[State]) -> None:
        self.captions = captions
        cells = [captions.cells(state) for state in states]
        crowd = max(sum(map(text_width, names)) for state in cells for names in state)
        room = max(62, 5.5 * crowd**0.5)  # a crowd makes a cell both wider and taller
        self._lines = {
            state: [wrapped(names, room, captions.comma) for names in cell]
            for state, cell in zip(states, cells, strict=True)
        }
        every_cell = [lines for state in self._lines.values() for lines in state]
        widest = max(text_width(line) for lines in every_cell for line in lines)
        self._cell = max(30, _NARROWEST / len(cells[0]), 10 + widest)
        self.width = len(cells[0]) * (self._cell + self._gap) - self._gap
        self.height = max(32, 10 + LINE * max(map(len, every_cell)))

    def box(self, centre: complex) -> Box:
        return Box(centre, self.width, self.height)

    def draw(self, state: State, centre: complex, pen: Pen) -> list[str]:
        box, lines = self.box(centre), self._lines[state]
        first = centre - (self.width - self._cell) / 2
        cells = [
            Box(first + at * (self._cell + self._gap), self._cell, self.height) for at in range(len(lines))
        ]
        return [
            canvas.rectangle(box, fill=pen.fill, rx=3),
            *self._scenery(state, cells),
            canvas.rectangle(box, fill="none", rx=3, **pen.stroke),
            *(canvas.text(said, cell.centre, pen.ink) for said, cell in zip(lines, cells, strict=True)),
        ]

    @abstractmethod
    def _scenery(self, state: State, cells: list[Box]) -> list[str]: ...


class JugCards(Cards):
    captions: JugCaptions
    _gap = 0

    def _scenery(self, state: State, cells: list[Box]) -> list[str]:
        parts = []
        for level, size, cell in zip(state, self.captions.puzzle.sizes, cells, strict=True):
            if level:
                depth = cell.height * (level / size)
                water = Box(cell.centre + 0.5j * (cell.height - depth), cell.width, depth)
                parts.append(canvas.rectangle(water, fill=canvas.WATER))
        walls = (Box(cell.centre - cell.width / 2, 1, cell.height) for cell in cells[1:])
        return parts + [canvas.rectangle(wall, fill=canvas.MUTED) for wall in walls]


class RiverCards(Cards):
    captions: RiverCaptions
    _gap = _RIVER

    def _scenery(self, state: State, cells: list[Box]) -> list[str]:
        waters = [Box(cell.centre + (cell.width + _RIVER) / 2, _RIVER, cell.height) for cell in cells[:-1]]
        side = -1 if state.boat == len(cells) - 1 else 1
        mooring = cells[state.boat].centre + side * (self._cell / 2 + 8) + 3j
        if self.captions.boat == Message("torch"):
            shapes = [(_FLAME, canvas.FLAME), (_HANDLE, canvas.WOOD)]
            mooring -= side * 2 + 1j
        else:
            shapes = [(_HULL, canvas.WOOD)]
        return [
            *(canvas.rectangle(water, fill=canvas.WATER) for water in waters),
            *(canvas.polygon((mooring + corner for corner in shape), fill) for shape, fill in shapes),
        ]


def cards_of(captions: Captions, states: Sequence[State]) -> Cards:
    """The boxes that suit this puzzle, sized for these states."""
    match by_kind(captions.puzzle):
        case River():
            return RiverCards(captions, states)
        case Jugs():
            return JugCards(captions, states)
