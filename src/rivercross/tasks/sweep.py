"""One row for each combination of settings."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

from rivercross.loading.templates import Source, Template, open_template
from rivercross.solver import solving
from rivercross.support import limits
from rivercross.support.errors import RivercrossError, language
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang
from rivercross.support.text import digits
from rivercross.tasks.sweep_grid import Grid
from rivercross.tasks.workers import in_order

Row = dict[str, Any]


def sweep(
    source: Source,
    settings: Mapping[str, object],
    /,
    *,
    executor: Executor | None = None,
    lang: Lang = "en",
    max_states: int | None = None,
    timeout: float | None = limits.ROW_SECONDS,
) -> Iterator[Row]:
    """Yield the cost and the number of optimal solutions for each combination; the last range varies fastest.

    >>> [row["cost"] for row in sweep("monks", {"monks": range(1, 5), "monsters": "monks"})]
    [1, 5, 11, None]
    """
    return solve_grid(Grid(open_template(source), settings), executor, language(lang), max_states, timeout)


def solve_grid(
    grid: Grid, executor: Executor | None, lang: Lang, max_states: int | None, timeout: float | None
) -> Iterator[Row]:
    Meter(max_states, timeout)  # a bad limit is refused now, not in each row
    return in_order(partial(_row, grid.template, lang, max_states, timeout), grid, executor)


def _row(template: Template, lang: Lang, max_states: int | None, timeout: float | None, settings: Row) -> Row:
    try:
        puzzle, meter = template.fill(settings), Meter(max_states, timeout)
        cost, ways = solving.count_optimal(puzzle, meter)
    except RivercrossError as error:
        return {"settings": settings, **error.to_dict(lang), "cost": None, "count": None}
    return {
        "settings": settings,
        "status": "solved" if ways else "impossible",
        "cost": cost,
        "count": digits(ways),
    }
