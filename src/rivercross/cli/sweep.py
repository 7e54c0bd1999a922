"""rivercross sweep"""

from collections.abc import Iterator

import click

from rivercross.cli import console
from rivercross.cli import sweep_table as view
from rivercross.cli.options import Call, Exit, jobs_option, option, subcommand
from rivercross.loading.settings import settings_line
from rivercross.rules import RiverOrJugs
from rivercross.support.errors import BadInput
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.tasks.sweep import Row, solve_grid
from rivercross.tasks.sweep_grid import Grid
from rivercross.tasks.workers import workers
from rivercross.views import style, text
from rivercross.wording import wording_of


@subcommand(
    Message("Solve for each combination of settings."),
    "sweep monks=1..10 monsters=monks seats=2..4",
    "sweep jugs sizes=3,5 tap=true any=1..5 --format csv",
    "sweep monsters=1..8 monks=monsters+2",
    "sweep jugs sizes=8,9,10 goal=0,_,0..10",
    "sweep couples couples=1..8 seats=2..4 --jobs 2 --json",
)
@option("--format", "form", says=Message("How to print the result."), type=click.Choice(["text", "csv"]))
@jobs_option
def command(call: Call, form: str | None, jobs: int) -> Exit:
    if call.json and form:
        raise BadInput(Reason("usage", "{one} cannot go with {other}", one="--json", other="--format"))
    grid = Grid(*call.template())
    settings, puzzle = _first_puzzle(grid)
    call.meter()  # a bad limit is refused before anything is printed
    done = 0

    def counted(rows: Iterator[Row]) -> Iterator[Row]:
        nonlocal done
        for row in rows:
            done += 1
            yield row

    if not call.json and form != "csv":
        caption = (
            Message("The rules, as they are for {settings}:", settings=settings_line(settings)).say(call.lang)
            + "\n"
            if settings
            else ""
        )
        console.write(caption + style.preface(wording_of(puzzle), call.lang, text) + "\n")
    with (
        workers(jobs) as executor,
        console.progress(lambda: Message("{done} of {rows:row|rows}", done=done, rows=grid.rows), call.lang),
    ):
        rows = counted(solve_grid(grid, executor, call.lang, call.max_states, call.row_timeout))
        if call.json:
            for row in rows:
                console.write_json(row)
        else:
            for part in (
                map(str.encode, view.as_csv(grid, rows))
                if form == "csv"
                else view.as_text(grid, rows, wording_of(puzzle).cost_heading(), call.lang)
            ):
                console.write(part)
    return Exit.DONE


def _first_puzzle(grid: Grid) -> tuple[Row, RiverOrJugs]:
    """If no combination makes a puzzle, the fault lies with the input and not with a row."""
    first_fault = None
    for settings in grid:
        try:
            return settings, grid.template.fill(settings)
        except BadInput as fault:
            first_fault = first_fault or fault
    assert first_fault, "a grid has at least one row"
    raise first_fault
