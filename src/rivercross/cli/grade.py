"""rivercross grade"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import click

from rivercross.cli import console
from rivercross.cli.check import transcriber_of
from rivercross.cli.options import Call, Exit, jobs_option, option, subcommand
from rivercross.cli.summary import Summary
from rivercross.support.errors import BadInput, unknown
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import quoted
from rivercross.tasks.grading.columns import Broken, find_column
from rivercross.tasks.grading.grade import RESULT_COLUMNS, Options, graded, kept_columns, output_name
from rivercross.tasks.grading.rows import read_rows
from rivercross.tasks.workers import workers
from rivercross.views.spreadsheet import csv_line

_NEARLY_SETTINGS = re.compile(r" ?(set+ings?|param(eter)?s|设置|参数) ?", re.IGNORECASE)
_PUPIL = re.compile(r" ?(name|student|pupil|姓名|学生|学号) ?", re.IGNORECASE)
_MOST_LAYOUTS = 1_000  # different sets of columns that are remembered


@subcommand(
    Message("Judge a file of answers: JSON Lines, JSON, CSV or .xlsx; - is standard input."),
    "grade answers.jsonl",
    "grade class.xlsx --keep name --format csv > marks.csv",
    "grade answers.jsonl.gz --strict --by level --jobs 4",
    takes_puzzle=False,
)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@option(
    "--format",
    "form",
    says=Message("How to print the verdicts."),
    type=click.Choice(["jsonl", "csv"]),
    default="jsonl",
)
@option("--keep", says=Message("Copy these columns to the output."), multiple=True, metavar="COLUMN,...")
@option("--by", says=Message("Group the summary by this column."), metavar="COLUMN")
@option("--strict", says=Message("Read only the forms meant for programs."), is_flag=True)
@option(
    "--transcriber",
    says=Message(
        "A language model's command, such as 'llm', to rewrite an answer that cannot be read otherwise."
    ),
    metavar="COMMAND",
)
@jobs_option
def command(
    call: Call,
    file: str,
    form: str,
    keep: tuple[str, ...],
    by: str | None,
    strict: bool,
    transcriber: str | None,
    jobs: int,
) -> Exit:
    if call.json and form == "csv":
        raise BadInput(Reason("usage", "{one} cannot go with {other}", one="--json", other="--format csv"))
    model = transcriber_of(transcriber, call.timeout)
    options = Options(strict, model, call.lang, call.max_states, call.row_timeout).checked()
    kept = kept_columns(",".join(keep))
    wanted = [*kept, by] if by else kept
    head = ["id", *map(output_name, kept), *RESULT_COLUMNS, *(["transcribed"] if model else [])]
    summary, warnings = Summary(by), list[Message]()
    with (
        console.opened(file) as stream,
        workers(jobs) as executor,
        console.progress(lambda: Message("{rows:row|rows} graded", rows=summary.rows), call.lang),
    ):
        rows = _Rows(read_rows(stream, file, call.encoding, warnings.append))
        if form == "csv":
            _write_csv(head)
        for row in graded(rows, options, executor, Path(file).parent, wanted, warnings.append):
            line = row.line(kept)
            if form == "csv":
                _write_csv(map(line.get, head))
            else:
                console.write_json(line)
            summary.add(row.cells[by] if by else row.puzzle, row.result)
    if rows.error:
        raise rows.error
    for warning in (*warnings, *rows.warnings(kept)):
        console.warn(f"rivercross: {warning.say(call.lang)}")
    console.warn(summary.say(call.lang))
    rows.require(wanted)
    return Exit.DONE


class _Rows:
    """Notes which columns a file has. If it breaks off, the rows before that are still all graded."""

    def __init__(self, rows: Iterator[object]) -> None:
        self._rows = chain(list(islice(rows, 1)), rows)  # a file of the wrong kind is refused at once
        self._layouts: dict[tuple[str, ...], None] = {}
        self.error: BadInput | None = None

    def __iter__(self) -> Iterator[object]:
        try:
            for row in self._rows:
                cells = row.cells if isinstance(row, Broken) else row
                if isinstance(cells, dict) and len(self._layouts) < _MOST_LAYOUTS:
                    self._layouts[tuple(cells)] = None
                yield row
        except BadInput as error:
            self.error = error

    def warnings(self, kept: Sequence[str]) -> Iterator[Message]:
        """Other columns are ignored, but these were probably meant to count."""
        if column := self._in_place_of("settings", _NEARLY_SETTINGS):
            yield Message(
                "warning: {shown} is ignored; settings go under the name 'settings'", shown=quoted(column)
            )
        if not kept and (column := self._in_place_of("id", _PUPIL)):
            yield Message(
                "note: the rows have no id, so they are numbered; add --keep {column} to see whose they are",
                column=column.strip(),
            )

    def require(self, wanted: Sequence[str]) -> None:
        columns = dict.fromkeys(chain(["id"], *self._layouts))
        for name in wanted if 0 < len(self._layouts) < _MOST_LAYOUTS else ():
            if find_column(name, columns) is None:
                raise unknown(Reason("unknown_key", "no row has the column {shown}; {hint}"), name, columns)

    def _in_place_of(self, column: str, pattern: re.Pattern[str]) -> str | None:
        others = chain.from_iterable(layout for layout in self._layouts if column not in layout)
        return next(filter(pattern.fullmatch, others), None)


def _write_csv(cells: Iterable[object]) -> None:
    flat = (json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else cell for cell in cells)
    console.write(f"{csv_line(flat)}\n".encode())
