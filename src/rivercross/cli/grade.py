"""rivercross grade"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import click

from rivercross.batches.grade import Line, Options, graded
from rivercross.batches.pool import workers
from rivercross.batches.rows import read_rows
from rivercross.cli import console
from rivercross.cli.options import Call, Exit, jobs_option, option, subcommand
from rivercross.errors import BadInput
from rivercross.views.spreadsheet import csv_line
from rivercross.views.summary import Summary
from rivercross.words import commands
from rivercross.words import grading as words
from rivercross.words.phrase import Lang, quoted

_COLUMNS = ("id", "verdict", "correct", "step", "cost", "best", "code", "reason")
_NEARLY_SETTINGS = re.compile(r" ?(set+ings?|param(eter)?s|设置|参数) ?", re.IGNORECASE)


@subcommand(
    words.COMMAND,
    "grade answers.jsonl",
    "grade class.csv --format csv > marks.csv",
    "grade answers.jsonl --strict --jobs 4",
    takes_puzzle=False,
)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@option("--format", "form", says=words.FORMAT, type=click.Choice(["jsonl", "csv"]), default="jsonl")
@option("--strict", says=words.STRICT, is_flag=True)
@jobs_option
def command(call: Call, file: str, form: str, strict: bool, jobs: int) -> Exit:
    if call.json and form == "csv":
        raise BadInput(commands.CLASH(one="--json", other="--format csv"))
    options = Options(strict, Path(file).parent, call.lang, call.max_states, call.row_timeout)
    summary, write = Summary(), _write_csv if form == "csv" else console.write_json
    with console.opened(file) as stream, workers(jobs) as executor:
        lines = graded(_heeded(read_rows(stream, file, call.encoding), call.lang), options, executor)
        if form == "csv":
            console.write(csv_line(_COLUMNS) + "\n")
        with console.progress(lambda: words.GRADED(rows=summary.rows), call.lang):
            for puzzle, line in lines:
                write(line)
                summary.add(puzzle, line)
    console.warn(summary.say(call.lang))
    return Exit.DONE


def _heeded(rows: Iterator[object], lang: Lang) -> Iterator[object]:
    """Other keys are ignored, but without its settings a row is judged against the wrong puzzle."""
    for row in rows:
        yield row
        keys = row if isinstance(row, dict) and "settings" not in row else ()
        if key := next(filter(_NEARLY_SETTINGS.fullmatch, keys), None):
            console.warn(f"rivercross: {words.IGNORED(shown=quoted(key)).say(lang)}")
            break
    yield from rows


def _write_csv(line: Line) -> None:
    cells = (line.get(column) for column in _COLUMNS)
    plain = (json.dumps(cell) if isinstance(cell, list | dict) else cell for cell in cells)
    console.write(csv_line(plain) + "\n")
