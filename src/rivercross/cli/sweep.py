"""rivercross sweep"""

from collections.abc import Iterator

import click

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, clash, jobs_option, option, subcommand
from rivercross.loading.settings import as_typed, settings_line
from rivercross.support.messages import Lang, Message, Text
from rivercross.tasks.sweep import Combinations, SweepRow, solve_each
from rivercross.tasks.workers import workers
from rivercross.views.spreadsheet import csv_line
from rivercross.views.style import PLAIN, preface
from rivercross.wording import wording_of

_STATUS_WORDS = {
    "impossible": Message("impossible"),
    "gave_up": Message("gave up"),
    "error": Message("error"),
}
_STATUS_MARKS = {"impossible": "-", "gave_up": "?", "error": "!"}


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
    """Print a row for each combination, as it is solved."""
    if call.json and form:
        raise clash("--json", "--format")
    template, given = call.template()
    combinations = Combinations(template, given)
    settings, puzzle = combinations.first_that_makes(template.fill)
    wording = wording_of(puzzle)
    if not call.json and form != "csv":
        if settings:
            caption = Message("The rules, as they are for {settings}:", settings=settings_line(settings))
            console.write(caption.say(call.lang) + "\n")
        console.write(preface(wording, call.lang, PLAIN) + "\n")

    done = 0
    errors: dict[str, str] = {}  # one example for each code

    def watched(rows: Iterator[SweepRow]) -> Iterator[SweepRow]:
        nonlocal done
        for row in rows:
            done += 1
            if "code" in row:
                errors.setdefault(row["code"], f"{settings_line(row['settings'])}: {row['reason']}")
            yield row

    def status() -> Message:
        return Message("{done} of {rows:row|rows}", done=done, rows=combinations.size)

    with workers(jobs) as executor, console.progress(status, call.lang):
        rows = watched(solve_each(combinations, executor, call.lang, call.max_states, call.row_timeout))
        if call.json:
            for row in rows:
                console.stream(console.json_line(row))
        elif form == "csv":
            _write_csv(combinations, rows)
        else:
            write = _write_grid if len(combinations.axes) == 2 else _write_table
            write(combinations, rows, wording.cost_heading(), call.lang)
            for example in errors.values():
                console.write(PLAIN.paragraph(example))
    return Exit.DONE


def _write_csv(combinations: Combinations, rows: Iterator[SweepRow]) -> None:
    columns = ("status", "cost", "count", "reason")
    console.write(csv_line([*combinations.names, *columns]).encode() + b"\n")
    for row in rows:
        cells = [*map(as_typed, row["settings"].values()), *map(row.get, columns)]
        console.stream(csv_line(cells).encode() + b"\n")


def _write_grid(combinations: Combinations, rows: Iterator[SweepRow], cost: Text, lang: Lang) -> None:
    """The costs, with one setting down the side and the other across the top."""
    (down, down_values), (across, across_values) = combinations.axes.items()
    cells = (_STATUS_MARKS.get(row["status"]) or str(row["cost"]) for row in rows)

    def line(value: int) -> tuple[str, ...]:
        return str(value), *(next(cells) for _ in across_values)

    head = (f"{down} \\ {across}", *map(str, across_values))
    for part in PLAIN.table(head, map(line, down_values)):
        console.stream(part)
    legend = Message(
        "Each cell has the {cost} of an optimal solution. '-' is impossible, '?' gave up, "
        "and '!' is no puzzle.",
        cost=cost,
    )
    console.write(PLAIN.paragraph(legend.say(lang)))


def _write_table(combinations: Combinations, rows: Iterator[SweepRow], cost: Text, lang: Lang) -> None:
    def line(row: SweepRow) -> tuple[str, ...]:
        unsolved = _STATUS_WORDS.get(row["status"])
        best = unsolved.say(lang) if unsolved else str(row["cost"])
        return *map(as_typed, row["settings"].values()), best, row["count"] or ""

    head = (*combinations.names, cost.say(lang), Message("optimal solutions").say(lang))
    for part in PLAIN.table(head, map(line, rows)):
        console.stream(part)
