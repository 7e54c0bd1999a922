"""rivercross generate"""

import json
from collections.abc import Iterator
from typing import Any

import click

from rivercross.cli import console
from rivercross.cli.options import Call, Exit, option, subcommand
from rivercross.solver import solving
from rivercross.support.errors import BadInput, GaveUp
from rivercross.support.files import output_ending, write_whole
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message
from rivercross.support.reasons import Reason
from rivercross.tasks.generator.families import FAMILIES
from rivercross.tasks.generator.generation import row, tasks
from rivercross.tasks.generator.request import SPLITS, Request
from rivercross.tasks.generator.steering import Task

_ENDINGS = {None: (".jsonl", ".json", ".html"), "jsonl": (".jsonl", ".json"), "worksheet": (".html",)}
_WORKSHEET_LEVEL = "2"


@subcommand(
    Message("Invent N puzzles with their keys, as JSON Lines or a worksheet."),
    "generate 1000 --impossible 0.2 --split train -o train.jsonl",
    "generate 5 --family jugs --family bridge --level 3 --lang zh",
    "generate 100 --level 6..10 --split test -o test.jsonl",
    "generate 30 -o class.html",
    takes_puzzle=False,
)
@click.argument("n", type=click.IntRange(0), metavar="N")
@option(
    "--seed",
    says=Message("Another seed gives other puzzles."),
    type=click.IntRange(0),
    default=0,
    metavar="S",
)
@option(
    "--family",
    says=Message("Only this family; may be repeated."),
    multiple=True,
    metavar=f"[{'|'.join(FAMILIES)}]",
)
@option(
    "--level",
    says=Message(
        "A level, or a range such as 3..8. Levels 1 to 5 are for people; from 6 a task needs search."
    ),
    metavar="L",
)
@option(
    "--impossible",
    says=Message("The share that have no solution, from 0 to 1."),
    default="0",
    metavar="SHARE",
)
@option("--unique", says=Message("Only puzzles with one optimal solution."), is_flag=True)
@option("--split", says=Message("Only this side of a fixed split."), type=click.Choice(SPLITS))
@option(
    "--format", "form", says=Message("How to print the result."), type=click.Choice(["jsonl", "worksheet"])
)
@option("-o", "--output", says=Message("Write to this file."), metavar="FILE")
def command(
    call: Call, form: str | None, output: str | None, level: str | None, impossible: str, **options: Any
) -> Exit:
    file = None if output == "-" else output
    ending = None if file is None else output_ending(file, _ENDINGS[form])
    as_worksheet = form == "worksheet" or ending == ".html"
    if as_worksheet and level is None:
        level = _WORKSHEET_LEVEL
    request = Request.of(level=level, impossible=_number(impossible), **options)
    if call.json and as_worksheet and file is None:
        raise BadInput(Reason("usage", "{one} needs {other}", one="--json --format worksheet", other="-o"))
    found = _Found(tasks(request, call.meter()))
    with console.progress(
        lambda: Message("{done} of {n:puzzle|puzzles}", done=found.number, n=request.n), call.lang
    ):
        if as_worksheet:
            _write_worksheet(found, request, file, call.lang)
        elif file is None:
            for task in found:
                console.stream(console.json_line(row(task, call.lang)))
        else:
            write_whole(file, (json.dumps(row(task, call.lang), ensure_ascii=False) + "\n" for task in found))
    if file is not None:
        call.wrote(file, Message("Wrote {tasks:puzzle|puzzles} to {file}."), tasks=found.number)
    if found.gave_up:
        raise found.gave_up
    return Exit.DONE


class _Found:
    """Counts the tasks, and holds back a `GaveUp` until those before it have been written."""

    def __init__(self, source: Iterator[Task]) -> None:
        self._source, self.number = source, 0
        self.gave_up: GaveUp | None = None

    def __iter__(self) -> Iterator[Task]:
        try:
            for task in self._source:
                self.number += 1
                yield task
        except GaveUp as limit:
            self.gave_up = limit
            if not self.number:
                raise  # and leave any earlier file as it is


def _write_worksheet(found: _Found, request: Request, file: str | None, lang: Lang) -> None:
    from rivercross.views.worksheet import Sheet, worksheet

    sheets = []
    for task in found:
        solution = task.plan or solving.solve(task.puzzle, Meter())  # which says why there is none
        sheets.append(Sheet(task.puzzle, solution, task.ways, task.id, task.level))
    html = worksheet(sheets, lang, may_be_impossible=bool(request.impossible))
    if file is None:
        console.write(html.encode())
    else:
        write_whole(file, html)


def _number(text: str) -> float | str:
    """Any other text is left for the request to refuse."""
    try:
        return float(text)
    except ValueError:
        return text
