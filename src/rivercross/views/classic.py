"""The classic format: `[monks here, monsters here, monks across, monsters across, boat] <== move`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import Step
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.support.errors import BadInput
from rivercross.support.limits import Meter
from rivercross.support.messages import AND, Series
from rivercross.support.reasons import Reason
from rivercross.wording import nouns

_CLASSIC_WAYS = (
    "返回",
    "过河",
)

_GAP = b"\n\n"


class Classic:
    def __init__(self, puzzle: RiverOrJugs) -> None:
        if not (isinstance(puzzle, River) and puzzle.is_two_by_two):
            raise BadInput(Reason("usage", "--format classic needs two kinds and two banks, as in monks"))
        self.river = puzzle
        self._heading = lru_cache(1024)(self._format_heading)
        self._move = lru_cache(1024)(self._format_move)

    def block(self, path: Plan) -> bytes:
        return self._heading(len(path.moves)) + self._lines(path.steps_in(self.river)) + _GAP

    def all_blocks(self, meter: Meter, limit: int | None) -> Iterator[bytes]:
        """Every solution, or the first so many, many blocks at a time."""
        for prefix, depth, suffixes, lengths in solving.list_in_batches(self.river, meter, self._lines):
            heads = {length: self._heading(depth + length) + prefix for length in set(lengths)}
            parts = [_GAP] * (3 * len(suffixes))
            parts[0::3], parts[1::3] = map(heads.__getitem__, lengths), suffixes
            if limit is not None and (limit := limit - len(suffixes)) <= 0:
                yield b"".join(parts[: len(parts) + 3 * limit])
                return
            yield b"".join(parts)

    def _format_heading(self, length: int) -> bytes:
        return ("需要{}步\n".format(length) + _five_tuple(self.river.start) + "\n").encode()

    def _lines(self, steps: Iterable[Step[Crossing, RiverState]]) -> bytes:
        return "".join(f"{_five_tuple(state)}{self._move(move)}\n" for move, state, _ in steps).encode()

    def _format_move(self, move: Crossing) -> str:
        kinds = [(self.river.cast.by_name[name], n) for name, n in move.load]
        who = tuple(nouns.COUNTED.given(n=str(n), measure=kind.measure, noun=kind.label) for kind, n in kinds)
        return Series(who, AND).say("zh") + _CLASSIC_WAYS[self.river.places.index(move.destination)]


def _five_tuple(state: RiverState) -> str:
    here, across = state.groups
    return f"{[*here, *across, 1 - state.boat]} <== "
