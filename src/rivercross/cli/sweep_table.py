"""The rows of a sweep as a grid, a table or CSV."""

from collections.abc import Iterable, Iterator

from rivercross.loading.settings import as_typed, settings_line
from rivercross.support.messages import Lang, Message, Text
from rivercross.tasks.sweep import Row
from rivercross.tasks.sweep_grid import Grid
from rivercross.views import text
from rivercross.views.spreadsheet import csv_line

_SWEEP_STATUS = {
    "impossible": Message("impossible"),
    "gave_up": Message("gave up"),
    "error": Message("error"),
}

_MARKS = {"impossible": "-", "gave_up": "?", "error": "!"}


def as_text(grid: Grid, rows: Iterable[Row], cost: Text, lang: Lang) -> Iterator[str]:
    """A grid of costs where two settings vary, else a table. Then one example of each kind of error."""
    errors: dict[str, str] = {}

    def noted() -> Iterator[Row]:
        for row in rows:
            if "code" in row:
                errors.setdefault(row["code"], f"{settings_line(row['settings'])}: {row['reason']}")
            yield row

    yield from (_grid if len(grid.axes) == 2 else _table)(grid, noted(), cost, lang)
    yield from map(text.paragraph, errors.values())


def as_csv(grid: Grid, rows: Iterable[Row]) -> Iterator[str]:
    columns = ("status", "cost", "count", "reason")
    yield csv_line([*grid.names, *columns]) + "\n"
    for row in rows:
        yield csv_line([*map(as_typed, row["settings"].values()), *map(row.get, columns)]) + "\n"


def _grid(grid: Grid, rows: Iterator[Row], cost: Text, lang: Lang) -> Iterator[str]:
    (down, downs), (across, acrosses) = grid.axes.items()
    cells = (_MARKS.get(row["status"]) or str(row["cost"]) for row in rows)
    lines = ((str(value), *(next(cells) for _ in acrosses)) for value in downs)
    yield from text.table((f"{down} \\ {across}", *map(str, acrosses)), lines)
    yield text.paragraph(
        Message(
            "Each cell has the {cost} of an optimal solution. '-' is impossible, '?' gave up, "
            "and '!' is no puzzle.",
            cost=cost,
        ).say(lang)
    )


def _table(grid: Grid, rows: Iterator[Row], cost: Text, lang: Lang) -> Iterator[str]:
    def cells(row: Row) -> tuple[str, ...]:
        unsolved = _SWEEP_STATUS.get(row["status"])
        best = unsolved.say(lang) if unsolved else str(row["cost"])
        return *map(as_typed, row["settings"].values()), best, row["count"] or ""

    return text.table((*grid.names, cost.say(lang), Message("optimal solutions").say(lang)), map(cells, rows))
