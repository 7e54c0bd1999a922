"""From a text to the steps that it holds."""

import re

from rivercross.answers.steps import Party, Reading, Trip, Unreadable
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import River
from rivercross.words import verdicts


class Reader:
    def __init__(self, puzzle: River | Jugs, *, strict: bool) -> None:
        self.names = {}
        for kind in puzzle.cast.kinds if isinstance(puzzle, River) else ():
            self.names |= {f"{alias}_{kind.family}": kind.name for alias in kind.aliases}

    def read(self, text: str) -> Reading:
        loads = re.findall(r"\[([^\[\]]*)\]", text)
        if not loads:
            raise Unreadable(text, verdicts.NO_ANSWER)
        parties = ([Party((self.names.get(n, n),), 1) for n in re.findall(r"\w+", load)] for load in loads)
        return Reading(tuple(Trip(load, tuple(party)) for load, party in zip(loads, parties, strict=True)))
