"""The classic format: `[monks here, monsters here, monks across, monsters across, boat] <== move`."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from rivercross.errors import BadInput
from rivercross.limits import Meter
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import Crossing, River, RiverState
from rivercross.search import solving
from rivercross.search.results import Solution, replay
from rivercross.words import nouns
from rivercross.words import results as words
from rivercross.words.phrase import AND, Series

_GAP = b"\n\n"


class Classic:
    def __init__(self, puzzle: River | Jugs) -> None:
        if not (isinstance(puzzle, River) and puzzle.is_two_by_two):
            raise BadInput(words.NOT_CLASSIC())
        self.river = puzzle
        self._heading = lru_cache(1024)(self._spell_heading)
        self._move = lru_cache(1024)(self._spell_move)

    def block(self, solution: Solution[Any, Any]) -> bytes:
        lines = map(self._line, solution.moves, islice(replay(solution), 1, None))
        return self._heading(solution.length) + b"".join(lines) + _GAP

    def all_blocks(self, meter: Meter, limit: int | None) -> Iterator[bytes]:
        """Every solution, or the first so many, many blocks at a time."""
        bundles = solving.bundles(self.river, meter, lambda step: self._line(*step[:2]), b"".join)
        for opening, depth, endings, lengths in bundles:
            heads = {length: self._heading(depth + length) + opening for length in set(lengths)}
            parts = [_GAP] * (3 * len(endings))
            parts[0::3], parts[1::3] = map(heads.__getitem__, lengths), endings
            if limit is not None and (limit := limit - len(endings)) <= 0:
                yield b"".join(parts[: len(parts) + 3 * limit])
                return
            yield b"".join(parts)

    def _spell_heading(self, length: int) -> bytes:
        return (words.CLASSIC_HEADING.format(length) + _five_tuple(self.river.start) + "\n").encode()

    def _line(self, move: Crossing, state: RiverState) -> bytes:
        return f"{_five_tuple(state)}{self._move(move)}\n".encode()

    def _spell_move(self, move: Crossing) -> str:
        kinds = [(self.river.cast.by_name[name], n) for name, n in move.load]
        who = tuple(nouns.COUNTED(n=str(n), measure=kind.measure, noun=kind.label) for kind, n in kinds)
        return Series(who, AND).say("zh") + words.CLASSIC_WAYS[self.river.places.index(move.destination)]


def _five_tuple(state: RiverState) -> str:
    here, across = state.groups
    return f"{[*here, *across, 1 - state.boat]} <== "
