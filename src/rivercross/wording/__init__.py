"""Rules, moves, states, refusals and questions as sentences."""

from typing import cast

from rivercross.rules import by_kind
from rivercross.rules.jugs import Jugs
from rivercross.rules.puzzle import LoadedPuzzle, M, S
from rivercross.rules.river import River
from rivercross.wording.base import Wording
from rivercross.wording.jug_wording import JugWording
from rivercross.wording.river_wording import RiverWording


def wording_of(puzzle: LoadedPuzzle[S, M]) -> Wording[S, M]:
    """The words for this puzzle."""
    match by_kind(puzzle):
        case River() as river:
            return cast(Wording[S, M], RiverWording(river))
        case Jugs() as jugs:
            return cast(Wording[S, M], JugWording(jugs))
