"""The classic format, which is always Chinese.

需要1步
[1, 1, 0, 0, 1] <==
[0, 0, 1, 1, 0] <== 1个和尚和1个妖怪过河

A state is the monks and the monsters here, the monks and the monsters across, and 1 if the boat is here.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import cast

from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.puzzle import Step
from rivercross.rules.river import Crossing, River, RiverState
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.support.errors import BadInput
from rivercross.support.limits import Meter
from rivercross.support.reasons import Reason
from rivercross.support.text import printable

_GAP = b"\n\n"


class Classic:
    """Writes the solutions of one puzzle, as UTF-8."""

    def __init__(self, puzzle: RiverOrJugs) -> None:
        if not (isinstance(puzzle, River) and puzzle.is_two_by_two):
            raise BadInput(Reason("usage", "--format classic needs two kinds and two banks, as in monks"))
        self.river: River = puzzle
        self._heading = lru_cache(1024)(self._format_heading)
        self._move = lru_cache(1024)(self._format_move)

    def block(self, plan: Plan[State, Move]) -> bytes:
        """One solution."""
        steps = cast(Plan[RiverState, Crossing], plan).steps_in(self.river)
        return self._heading(len(plan.moves)) + self._lines(steps) + _GAP

    def all_blocks(self, meter: Meter, limit: int | None) -> Iterator[bytes]:
        """Every solution, or the first so many, many blocks at a time."""
        for prefix, depth, suffixes, lengths in solving.list_in_batches(self.river, meter, self._lines):
            openings = {length: self._heading(depth + length) + prefix for length in set(lengths)}
            # A block is three parts: an opening, a suffix and a gap. Slices fill them in the fastest.
            parts = [_GAP] * (3 * len(suffixes))
            parts[0::3] = [openings[length] for length in lengths]
            parts[1::3] = suffixes
            if limit is not None:
                if limit <= len(suffixes):
                    yield b"".join(parts[: 3 * limit])
                    return
                limit -= len(suffixes)
            yield b"".join(parts)

    def _format_heading(self, length: int) -> bytes:
        return f"需要{length}步\n{_five_numbers(self.river.start)} <== \n".encode()

    def _lines(self, steps: Iterable[Step[Crossing, RiverState]]) -> bytes:
        return "".join(
            f"{_five_numbers(state)} <== {self._move(move)}\n" for move, state, _ in steps
        ).encode()

    def _format_move(self, move: Crossing) -> str:
        kinds = self.river.cast.by_name
        who = "和".join(f"{n}{kinds[name].measure}{kinds[name].label.zh}" for name, n in move.load)
        way = "返回" if move.destination == self.river.places[0] else "过河"
        return printable(who) + way


def _five_numbers(state: RiverState) -> list[int]:
    here, across = state.groups
    return [*here, *across, 1 - state.boat]
