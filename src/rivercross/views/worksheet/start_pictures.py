"""What the picture of a puzzle's start shows. Each class names the template that draws it."""

from collections import Counter
from typing import NamedTuple

from rivercross.rules import RiverOrJugs, by_kind
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River
from rivercross.views.page.figures import Figure, figures_of


class RiverPicture:
    """Two banks, as every generated river has."""

    template = "river"

    def __init__(self, river: River) -> None:
        self.banks: tuple[list[Figure], list[Figure]] = [], []
        placed = Counter[int]()
        for figure in figures_of(river):
            placed[figure.kind] += 1
            self.banks[placed[figure.kind] > river.start.groups[0][figure.kind]].append(figure)


class Vessel(NamedTuple):
    name: str
    size: int
    height: float  # as a share of the tallest jug's
    filled: float


class JugPicture:
    template = "jugs"

    def __init__(self, jugs: Jugs) -> None:
        self.jugs = [
            Vessel(name, size, size / max(jugs.sizes), level / size)
            for name, size, level in zip(jugs.names, jugs.sizes, jugs.start, strict=True)
        ]


def picture_of(puzzle: RiverOrJugs) -> RiverPicture | JugPicture:
    """What to draw for this puzzle."""
    match by_kind(puzzle):
        case River() as river:
            return RiverPicture(river)
        case Jugs() as jugs:
            return JugPicture(jugs)
