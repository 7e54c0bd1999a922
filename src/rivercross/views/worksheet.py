"""A printable page for each pupil, and the key, as one HTML file."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.river import River
from rivercross.solver.engine import Plan
from rivercross.support.messages import Lang, Message, Text
from rivercross.views.page.figures import Figure, figures_of
from rivercross.views.page.templating import render
from rivercross.views.spreadsheet import csv_line
from rivercross.wording import wording_of

_FEWEST_LINES = 16
_SPARE_LINES = 4
_LINES_IN_A_COLUMN = 13


class Sheet(NamedTuple):
    """One pupil's puzzle, with what the key says of it."""

    id: str
    level: int
    puzzle: RiverOrJugs
    story: Text
    rules: list[Text]
    task: Text
    solution: Plan[State, Move] | Message  # or why there is none
    ways: int

    @property
    def kind(self) -> str:
        """Which of the template's pictures it gets."""
        return "river" if isinstance(self.puzzle, River) else "jugs"

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those of the solution, if there is one."""
        return self.solution.moves if isinstance(self.solution, Plan) else ()


def worksheet(sheets: Sequence[Sheet], lang: Lang, *, may_be_impossible: bool) -> str:
    """The HTML. `may_be_impossible` gives each sheet a box to tick for no solution."""
    # Every sheet has the same room to answer, so that the room gives nothing away.
    lines = max([_FEWEST_LINES, *(len(sheet.moves) + _SPARE_LINES for sheet in sheets)])
    columns = ceil(lines / _LINES_IN_A_COLUMN)
    return render(
        "worksheet.html",
        lang,
        sheets=sheets,
        wording_of=wording_of,
        figures_at=_figures_at,
        columns=columns,
        rows=ceil(lines / columns),
        may_be_impossible=may_be_impossible,
        answers=b64encode(_answers_file(sheets).encode("utf-8-sig")).decode(),
    )


def _figures_at(river: River, bank: int) -> list[Figure]:
    """Those who start on this bank, of two."""
    first_bank = Counter(dict(enumerate(river.start.groups[0])))
    banks: tuple[list[Figure], list[Figure]] = [], []
    for figure in figures_of(river):
        first_bank[figure.kind] -= 1
        banks[0 if first_bank[figure.kind] >= 0 else 1].append(figure)
    return banks[bank]


def _answers_file(sheets: Sequence[Sheet]) -> str:
    """A table for `grade`, in which only the names and answers are left to fill in."""
    rows = ((number, "", "", json.dumps(sheet.puzzle.document)) for number, sheet in enumerate(sheets, 1))
    return "".join(csv_line(row) + "\r\n" for row in (("id", "name", "answer", "puzzle"), *rows))
