"""The worksheet as one HTML file."""

import json
from base64 import b64encode
from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from rivercross.rules import RiverOrJugs
from rivercross.solver.engine import Plan
from rivercross.support.messages import Lang, Message, Text
from rivercross.views.spreadsheet import csv_line
from rivercross.views.templating import render
from rivercross.views.worksheet.start_pictures import picture_of
from rivercross.wording import wording_of

LANGUAGE_TAG = Message("en")
IMPOSSIBLE = Message("There is no solution: {reason}.")


_FEWEST_LINES, _SPARE_LINES, _LINES_IN_A_COLUMN = 16, 4, 13


class Sheet(NamedTuple):
    id: str
    level: int
    puzzle: RiverOrJugs
    story: Text
    rules: list[Text]
    task: Text
    solution: Plan | Message  # or why there is none
    ways: int

    @property
    def moves(self) -> tuple[Any, ...]:
        return self.solution.moves if isinstance(self.solution, Plan) else ()


def worksheet(sheets: Sequence[Sheet], lang: Lang, *, may_be_impossible: bool) -> str:
    # Every sheet has the same room to answer, so that the room gives nothing away.
    lines = max([_FEWEST_LINES, *(len(sheet.moves) + _SPARE_LINES for sheet in sheets)])
    columns = ceil(lines / _LINES_IN_A_COLUMN)
    return render(
        "worksheet",
        "worksheet.html",
        lang,
        language_tag=LANGUAGE_TAG,
        impossible=IMPOSSIBLE,
        sheets=sheets,
        wording_of=wording_of,
        picture_of=picture_of,
        columns=columns,
        rows=ceil(lines / columns),
        may_be_impossible=may_be_impossible,
        answers=b64encode(_answers_file(sheets).encode("utf-8-sig")).decode(),
    )


def _answers_file(sheets: Sequence[Sheet]) -> str:
    """A table for `grade`, in which only the names and answers are left to fill in."""
    rows = ((number, "", "", json.dumps(sheet.puzzle.document)) for number, sheet in enumerate(sheets, 1))
    return "".join(csv_line(row) + "\r\n" for row in (("id", "name", "answer", "puzzle"), *rows))
