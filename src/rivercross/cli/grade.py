"""rivercross grade"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import get_args

import click

from rivercross.answers.report import Verdict
from rivercross.cli import console
from rivercross.cli.check import transcriber_of
from rivercross.cli.options import Call, Exit, clash, jobs_option, option, subcommand
from rivercross.support.errors import BadInput, unknown
from rivercross.support.messages import Lang, Message, say
from rivercross.support.reasons import Reason
from rivercross.support.text import cut, quoted
from rivercross.tasks.grading.formats import read_rows
from rivercross.tasks.grading.grade import (
    RESULT_COLUMNS,
    GradedRow,
    Grading,
    grade_rows,
    kept_columns,
    output_name,
)
from rivercross.tasks.grading.rows import BrokenRow, find_column
from rivercross.tasks.workers import workers
from rivercross.views import text
from rivercross.views.spreadsheet import csv_line

_NEARLY_SETTINGS = re.compile(r" ?(set+ings?|param(eter)?s|设置|参数) ?", re.IGNORECASE)
_PUPIL = re.compile(r" ?(name|student|pupil|姓名|学生|学号) ?", re.IGNORECASE)
_MOST_LAYOUTS = 1_000  # different sets of columns that are remembered

_VERDICTS = (*get_args(Verdict), "error")
_MOST_PUZZLES = 200  # lines of the summary
_MOST_VALUES = 10_000  # the same with --by
_LONGEST_NAME = 60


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
    """Print each row's verdict as it is reached, and then a summary."""
    if call.json and form == "csv":
        raise clash("--json", "--format csv")
    model = transcriber_of(transcriber, call.timeout)
    grading = Grading(strict, model, call.lang, call.max_states, call.row_timeout)
    kept = kept_columns(",".join(keep))
    wanted = [*kept, by] if by else kept
    head = ["id", *map(output_name, kept), *RESULT_COLUMNS]
    if model:
        head.append("transcribed")
    summary = _Summary(by)
    warnings: list[Message] = []
    with (
        console.opened(file) as stream,
        workers(jobs) as executor,
        console.progress(lambda: Message("{rows:row|rows} graded", rows=summary.rows), call.lang),
    ):
        rows = _WatchedRows(read_rows(stream, file, call.encoding, warnings.append))
        if form == "csv":
            _write_csv(head)
        for row in grade_rows(rows, grading, executor, Path(file).parent, wanted, warnings.append):
            line = row.line(kept)
            if form == "csv":
                _write_csv(map(line.get, head))
            else:
                console.stream(console.json_line(line))
            summary.add(row)
    if rows.error:
        raise rows.error
    for warning in (*warnings, *rows.warnings(kept)):
        console.warn(f"rivercross: {warning.say(call.lang)}")
    console.warn(summary.say(call.lang))
    rows.require(wanted)
    return Exit.DONE


class _WatchedRows:
    """Notes which columns a file has. If it breaks off, the rows before that are still all graded."""

    def __init__(self, rows: Iterator[object]) -> None:
        self._rows = chain(list(islice(rows, 1)), rows)  # a file of the wrong kind is refused at once
        self._layouts: dict[tuple[str, ...], None] = {}
        self.error: BadInput | None = None

    def __iter__(self) -> Iterator[object]:
        try:
            for row in self._rows:
                cells = row.cells if isinstance(row, BrokenRow) else row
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
        """Refuse a column that no row has, if all the rows' columns are known."""
        if not 0 < len(self._layouts) < _MOST_LAYOUTS:
            return
        columns = dict.fromkeys(chain(["id"], *self._layouts))
        for name in wanted:
            if find_column(name, columns) is None:
                raise unknown(Reason("unknown_key", "no row has the column {shown}; {hint}"), name, columns)

    def _in_place_of(self, column: str, pattern: re.Pattern[str]) -> str | None:
        others = chain.from_iterable(layout for layout in self._layouts if column not in layout)
        return next(filter(pattern.fullmatch, others), None)


def _write_csv(cells: Iterable[object]) -> None:
    flat = (json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else cell for cell in cells)
    console.stream(f"{csv_line(flat)}\n".encode())


class _Summary:
    """How many answers got each verdict: for each puzzle, or for each value in one column."""

    def __init__(self, column: str | None) -> None:
        self.rows = 0
        self._column = column
        self._counts: dict[str | Message, Counter[object]] = {}

    def add(self, row: GradedRow) -> None:
        group = self._group_of(row)
        if group not in self._counts:
            self._counts[group] = Counter()
        count = self._counts[group]
        count["rows"] += 1
        count[row.result["verdict"]] += 1
        if row.result["correct"]:
            count["correct"] += 1
        self.rows += 1

    def _group_of(self, row: GradedRow) -> str | Message:
        value = row.cells[self._column] if self._column else row.puzzle
        group: str | Message = str(value).lower() if isinstance(value, bool) else str(value)
        if value in (None, ""):
            group = Message("(empty)") if self._column else Message("(no puzzle)")
        most_groups = _MOST_VALUES if self._column else _MOST_PUZZLES
        if group in self._counts or len(self._counts) < most_groups:
            return group
        return Message("(others)")

    def say(self, lang: Lang) -> str:
        """A table with a column for each verdict that occurs, and the totals."""
        overall = sum(self._counts.values(), Counter[object]())
        totals = Message("{rows:row|rows}, {correct} correct.", rows=self.rows, correct=overall["correct"])
        if not self.rows:
            return totals.say(lang)
        verdicts = [verdict for verdict in _VERDICTS if overall[verdict]]
        columns = ["rows", *verdicts]
        head = [self._column or Message("puzzle"), Message("rows"), *verdicts]
        groups = list(self._counts.items())
        if self._column:
            columns.append("correct")
            head.append(Message("correct"))
            groups.sort(key=lambda group: _natural_order(group[0]))
        if len(groups) > 1:
            groups.append((Message("all"), overall))

        def said(cells: Iterable[object]) -> tuple[str, ...]:
            return tuple(cut(say(cell, lang), _LONGEST_NAME) for cell in cells)

        lines = [said([name, *(count[column] for column in columns)]) for name, count in groups]
        return "".join(text.table(said(head), lines)) + totals.say(lang)


def _natural_order(name: str | Message) -> tuple[bool, str]:
    """Level 2 before level 10, and our own headings last."""
    if isinstance(name, Message):
        return True, ""
    return False, re.sub(r"(?<![\d.])\d+", lambda number: number[0].zfill(20), name)
