"""A printable page for each pupil, and the key, as one HTML file."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from rivercross.rules import Move, RiverOrJugs, State, by_kind
from rivercross.rules.cast import sparse
from rivercross.rules.jugs import DRAIN, TAP, Jugs
from rivercross.rules.river import River
from rivercross.solver.engine import Plan
from rivercross.support.limits import check_size
from rivercross.support.messages import SEMICOLON, Lang, Message, Series, Text
from rivercross.views.page.figures import Figure, figures_of
from rivercross.views.page.templating import render
from rivercross.views.spreadsheet import csv_line
from rivercross.wording import wording_of
from rivercross.wording.jug_wording import as_command
from rivercross.wording.nouns import describe
from rivercross.wording.question import problem
from rivercross.wording.river_wording import RiverWording

_FEWEST_LINES = 16
_SPARE_LINES = 4
_LINES_IN_A_COLUMN = 13
_MOST_COLUMNS = 4
_MOST_MOVES = 1_000
_PUPILS = 40  # rows in the table for answers, where the whole class has one puzzle


class Sheet(NamedTuple):
    """One pupil's puzzle, with what the key says of it."""

    puzzle: RiverOrJugs
    solution: Plan[State, Move] | Message  # or why there is none
    ways: int  # how many solutions are optimal
    id: str = ""  # a generated puzzle has these two
    level: int | None = None

    @property
    def kind(self) -> str:
        """Which of the template's pictures it gets."""
        return "river" if isinstance(self.puzzle, River) else "jugs"

    @property
    def how_to_write(self) -> Text:
        """What comes before the example."""
        if isinstance(self.puzzle, River):
            return Message(
                "Write who crosses, one crossing a line. If you type, use semicolons. "
                "This shows only the form:"
            )
        return Message("Write one move a line. If you type, use semicolons. This shows only the form:")

    @property
    def example(self) -> Text:
        """The form of an answer. It uses the puzzle's first names, whatever the solution is."""
        match by_kind(self.puzzle):
            case River() as river:
                return Series(_example_crossings(river), SEMICOLON)
            case Jugs() as jugs:
                return Series(_example_pours(jugs), SEMICOLON)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those of the solution, if there is one."""
        return self.solution.moves if isinstance(self.solution, Plan) else ()


def worksheet(sheets: Sequence[Sheet], lang: Lang, *, may_be_impossible: bool) -> str:
    """The HTML. `may_be_impossible` gives each sheet a box to tick for no solution."""
    longest = max((len(sheet.moves) for sheet in sheets), default=0)
    check_size(longest, _MOST_MOVES, Message("too many moves for a worksheet"))
    # Every sheet has the same room to answer, in round numbers, so that the room gives nothing away.
    lines = max(_FEWEST_LINES, 8 * ceil((longest + _SPARE_LINES) / 8))
    columns = min(_MOST_COLUMNS, ceil(lines / _LINES_IN_A_COLUMN))
    return render(
        "worksheet.html",
        lang,
        sheets=sheets,
        problem=problem,
        wording_of=wording_of,
        figures_at=partial(_figures_at, lang=lang),
        columns=columns,
        rows=ceil(lines / columns),
        may_be_impossible=may_be_impossible,
        answers=b64encode(_answers_file(sheets).encode("utf-8-sig")).decode(),
    )


def _figures_at(river: River, place: int, lang: Lang) -> Iterator[tuple[Figure, int]]:
    """The figures that start at this place, each with how many passengers it stands for."""
    undrawn = list(river.start.groups[place])
    for figure in figures_of(river, lang):
        if undrawn[figure.kind]:
            n = undrawn[figure.kind] if figure.stacked else 1
            undrawn[figure.kind] -= n
            yield figure, n


def _example_crossings(river: River) -> tuple[Text, ...]:
    """One crosses and two come back. The other way round, it would often be how the solution begins."""
    home = river.start.boat
    waiting = sparse(river.start.groups[home]) or sparse(river.cast.everyone)
    pair = tuple((kind, 1) for kind, _ in waiting[:2])
    there = describe(river.cast, pair[:1])
    back = describe(river.cast, pair)
    if len(river.places) == 2:
        return there, back
    away = next(iter(river.destinations(home)), home)
    place = RiverWording(river).the_place
    return (
        Message("{who} to {place}", who=there, place=place(away)),
        Message("{who} to {place}", who=back, place=place(home)),
    )


def _example_pours(jugs: Jugs) -> tuple[Text, ...]:
    """A fill, a pour and an emptying; or, with no tap or drain, two pours."""
    ways = list(jugs.ways_to_pour())
    fills = [as_command(source, target) for source, target in ways if source == TAP]
    emptyings = [as_command(source, target) for source, target in ways if target == DRAIN]
    pours = [as_command(source, target) for source, target in ways if source != TAP and target != DRAIN]
    if fills or emptyings:
        return *fills[:1], *pours[:1], *emptyings[-1:]
    return *pours[:1], *pours[1:][-1:]


def _answers_file(sheets: Sequence[Sheet]) -> str:
    """A table for `grade`, in which only the names and answers are left to fill in."""
    puzzles = [json.dumps(sheet.puzzle.document) for sheet in sheets]
    if len(puzzles) == 1:
        puzzles *= _PUPILS
    rows = [(number, "", "", puzzle) for number, puzzle in enumerate(puzzles, 1)]
    return "".join(csv_line(row) + "\r\n" for row in [("id", "name", "answer", "puzzle"), *rows])
