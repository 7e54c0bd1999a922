"""rivercross grade"""

import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import click

from rivercross.cli import console
from rivercross.cli.check import transcriber_of, transcriber_option
from rivercross.cli.options import Call, Exit, clash, jobs_option, option, subcommand
from rivercross.support.errors import unknown
from rivercross.support.files import output_ending, write_whole
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import printable
from rivercross.tasks.grading.formats import read_rows
from rivercross.tasks.grading.grade import RESULT_COLUMNS, Grading, column_names, grade_rows, output_name
from rivercross.tasks.grading.rows import Cells, FileOptions, cells_of, find_column
from rivercross.tasks.grading.submissions import SubmissionReader
from rivercross.tasks.grading.summary import Summary
from rivercross.tasks.workers import workers
from rivercross.views import text
from rivercross.views.spreadsheet import csv_line, workbook

_ENDINGS = (".jsonl", ".csv", ".xlsx")
_PUPIL = re.compile(r" ?(name|student|pupil|姓名|学生|学号) ?", re.IGNORECASE)
_MOST_COLUMNS = 10_000  # whose names are remembered


@subcommand(
    Message("Judge a file of answers: JSON Lines, JSON, CSV or .xlsx; - is standard input."),
    "grade answers.jsonl",
    "grade class.xlsx --keep name -o marks.xlsx",
    "grade answers.jsonl.gz --strict --by model,level --jobs 4",
    takes_puzzle=False,
)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@option("-o", "--output", says=Message("Write the verdicts here: .xlsx, .csv or .jsonl."), metavar="FILE")
@option(
    "--format",
    "form",
    says=Message("How to print the verdicts."),
    type=click.Choice(["text", "jsonl", "csv"]),
)
@option("--keep", says=Message("Copy these columns to the output."), multiple=True, metavar="COLUMN,...")
@option(
    "--by",
    says=Message("Group the summary by these columns, with rates."),
    multiple=True,
    metavar="COLUMN,...",
)
@option(
    "--answer-column", says=Message("The column that holds the answers."), default="answer", metavar="NAME"
)
@option("--strict", says=Message("Read only the forms meant for programs."), is_flag=True)
@transcriber_option
@jobs_option
def command(
    call: Call,
    file: str,
    output: str | None,
    form: str | None,
    keep: tuple[str, ...],
    by: tuple[str, ...],
    answer_column: str,
    strict: bool,
    transcriber: str | None,
    jobs: int,
) -> Exit:
    """Give each row's verdict as it is reached, and then a summary."""
    output = None if output == "-" else output
    model = transcriber_of(transcriber, call.timeout)
    grading = Grading(strict, model, call.lang, call.max_states, call.row_timeout)
    kept = column_names(",".join(keep))
    grouped = column_names(",".join(by))
    wanted = [*kept, *grouped]
    head = [*dict.fromkeys(["id", *map(output_name, kept)]), *RESULT_COLUMNS]
    if model:
        head.append("transcribed")
    reader = SubmissionReader(Path(file).parent, call.lang, kept, answer_column)
    summary = Summary(grouped)
    notes: list[Message] = []
    columns: dict[str, None] = {}

    def rows(stream: BinaryIO) -> Iterator[object]:
        for row in read_rows(stream, file, FileOptions(call.encoding, answer_column, notes.append)):
            if len(columns) < _MOST_COLUMNS:
                columns.update(dict.fromkeys(cells_of(row)))
            yield row
        if output is not None:
            for puzzle_file in reader.puzzle_files:  # these are input too, and only now known
                output_ending(output, _ENDINGS, puzzle_file)

    with (
        console.opened(file) as stream,
        workers(jobs) as executor,
        console.progress(lambda: Message("{rows:row|rows} graded", rows=summary.rows), call.lang),
    ):
        form = _printed_form(form, call.json) if output is None else _saved_form(form, output, stream)
        graded = summary.counting(grade_rows(rows(stream), reader, grading, executor, wanted))
        lines = (row.line(kept) for row in graded)
        first = list(islice(lines, 1))  # a file of the wrong kind is refused before the head is printed
        parts = _formatted(form, head, chain(first, lines))
        if output is None:
            for part in parts:
                console.stream(part)
        else:
            write_whole(output, chain([BOM_UTF8], parts) if form == "csv" else parts)

    for note in (*notes, *reader.notes(), *_lost_names(columns, kept)):
        console.remark(note, call.lang)
    console.warn(summary.say(call.lang))
    if output is not None:
        call.wrote(output, Message("Wrote {file}."), rows=summary.rows)
    _require(wanted, columns)
    return Exit.DONE


def _printed_form(asked: str | None, as_json: bool) -> str:
    if as_json and asked not in (None, "jsonl"):
        raise clash("--json", f"--format {asked}")
    if asked:
        return asked
    return "text" if console.is_terminal() and not as_json else "jsonl"


def _saved_form(asked: str | None, output: str, stream: BinaryIO) -> str:
    source: str | int = ""
    with suppress(OSError):  # standard input may be closed
        source = stream.fileno()
    form = output_ending(output, _ENDINGS, source).removeprefix(".")
    if asked not in (None, form):
        raise clash(f"--format {asked}", f"-o {output}")
    return form


def _formatted(form: str, head: Sequence[str], lines: Iterator[Cells]) -> Iterator[str | bytes]:
    if form == "text":
        head = [column for column in head if column not in ("correct", "code")]  # the others say as much
    rows = ([line.get(column) for column in head] for line in lines)
    if form == "jsonl":
        yield from map(console.json_line, lines)
    elif form == "csv":
        for row in chain([head], rows):
            yield f"{csv_line(row)}\n".encode()
    elif form == "xlsx":
        yield workbook(head, list(rows))
    else:
        yield from text.table(_shown(head), map(_shown, rows))
        yield "\n"


def _shown(row: Iterable[object]) -> tuple[str, ...]:
    return tuple("" if cell is None else printable(str(cell)) for cell in row)


def _lost_names(columns: Iterable[str], kept: Sequence[str]) -> Iterator[Message]:
    pupils = next(filter(_PUPIL.fullmatch, columns), None)
    if pupils and not kept and "id" not in columns:
        yield Message(
            "note: the rows have no id, so they are numbered; add --keep {column} to see whose they are",
            column=pupils.strip(),
        )


def _require(wanted: Iterable[str], columns: Collection[str]) -> None:
    """Refuse a column that no row has, if all the rows' columns are known."""
    if not 0 < len(columns) < _MOST_COLUMNS:
        return
    for name in wanted:
        if find_column(name, ["id", *columns]) is None:
            raise unknown(Reason("unknown_key", "no row has the column {shown}; {hint}"), name, columns)
