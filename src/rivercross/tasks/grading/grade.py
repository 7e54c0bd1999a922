"""Judging many answers, in order and in flat memory."""

import os
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from rivercross.answers.judging import Judge, Transcriber, refuse_bad_transcriber
from rivercross.loading.entry import Entry
from rivercross.rules import RiverOrJugs
from rivercross.support import limits
from rivercross.support.errors import BadInput, language
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message
from rivercross.support.values import plain
from rivercross.tasks.grading.rows import Cells, cells_of, find_column
from rivercross.tasks.grading.submissions import PUZZLES_KEPT, Submission, SubmissionReader
from rivercross.tasks.workers import in_order

RESULT_COLUMNS = ("verdict", "correct", "step", "cost", "best", "code", "reason")
_BATCH_ROWS = 200
_BATCH_CHARACTERS = 200_000


@dataclass(frozen=True)
class Grading:
    """How one run judges its rows. Copies of it are equal, though their transcribers may not be."""

    strict: bool
    transcriber: Transcriber | None = field(compare=False)
    lang: Lang
    max_states: int | None
    timeout: float | None
    run: bytes = field(default_factory=partial(os.urandom, 16))

    def __post_init__(self) -> None:
        """Bad options are refused before the first row."""
        refuse_bad_transcriber(self.transcriber, self.strict)
        language(self.lang)
        Meter(self.max_states, self.timeout)


class GradedRow(NamedTuple):
    """A row with its verdict."""

    puzzle: str  # its name and settings
    cells: Cells  # the row's id, and the other columns that were asked for
    result: Cells

    def line(self, keep: Sequence[str]) -> Cells:
        """The id and these columns, and then the result."""
        kept = {output_name(column): self.cells[column] for column in ("id", *keep)}
        return kept | self.result | kept  # they come first, and replace a field such as an error's `name`


def grade(
    rows: Iterable[Mapping[str, object]],
    *,
    keep: str | Iterable[str] = (),
    executor: Executor | None = None,
    strict: bool = False,
    transcriber: Transcriber | None = None,
    folder: str | os.PathLike[str] | None = None,
    lang: Lang = "en",
    max_states: int | None = None,
    timeout: float | None = limits.ROW_SECONDS,
) -> Iterator[dict[str, object]]:
    """Yield for each row, lazily and in order, its `id` and what `check` gives, or the verdict `error`.

    A row has a `puzzle` and an `answer`, and may have `settings` and an `id`. The keys named in `keep` are
    copied to the result. Puzzle files are looked for in `folder`. Each distinct puzzle is solved once in
    each process, within the limits. A key that may or may not be a setting raises `BadInput`.

    >>> rows = [{"puzzle": "monks", "settings": "monks=4 monsters=4", "answer": "There is no solution."}, {}]
    >>> [(line["id"], line["verdict"]) for line in grade(rows)]
    [(1, 'impossible_right'), (2, 'error')]
    """
    if hasattr(rows, "iterrows") and hasattr(rows, "to_dict"):  # a DataFrame would yield its columns' names
        rows = rows.to_dict("records")
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise Entry(rows).expected(Message("rows, each a mapping"))
    columns = column_names(keep)
    grading = Grading(strict, transcriber, lang, max_states, timeout)
    reader = SubmissionReader(Path(folder or ""), lang, columns)

    def lines() -> Iterator[Cells]:
        with closing(grade_rows(rows, reader, grading, executor, columns)) as graded:
            for row in graded:
                yield row.line(columns)

    return lines()


def column_names(keep: object) -> list[str]:
    """Names of columns, from a list or a text.

    >>> column_names("name, level")
    ['name', 'level']
    """
    if keep is None:
        return []
    if isinstance(keep, str):
        keep = re.split("[,，、]", keep)
    if not isinstance(keep, Iterable):
        raise Entry(keep, "keep").expected(Message("names of columns"))
    names = dict.fromkeys(Entry(name, "keep").text() for name in keep)
    return [name for name in names if name]


def output_name(column: str) -> str:
    """A kept column must not be taken for the result's own."""
    if column in RESULT_COLUMNS or column in ("moves", "transcribed"):
        return f"input_{column}"
    return column


def grade_rows(
    rows: Iterable[object],
    reader: SubmissionReader,
    grading: Grading,
    executor: Executor | None,
    columns: Sequence[str],
) -> Generator[GradedRow]:
    """Each row's verdict, with its cells in these columns. If reading stops, the rows so far come first."""
    waiting: deque[tuple[str, Cells]] = deque()  # cells can hold anything, so they stay in this process
    stopped_by: BadInput | None = None

    def submissions() -> Iterator[Submission]:
        nonlocal stopped_by
        try:
            for number, row in enumerate(rows, 1):
                submission = reader.read(row)
                waiting.append((submission.name, _cells(row, number, columns)))
                yield submission
        except BadInput as error:
            stopped_by = error

    # One call to a language model is work enough for a worker.
    most_rows = _BATCH_ROWS if executor and not grading.transcriber else 1
    batches = _batches(submissions(), most_rows)
    with closing(in_order(partial(_judge_all, grading), batches, executor)) as judged:
        for results in judged:
            for result in results:
                name, cells = waiting.popleft()
                yield GradedRow(name, cells, result)
    if stopped_by:
        raise stopped_by


def _cells(row: object, number: int, columns: Sequence[str]) -> Cells:
    """The row's id, which by default is its number, and these columns."""
    given = cells_of(row)
    own_id = plain(given.get("id"))
    cells: Cells = {"id": number if own_id is None else own_id}
    for column in columns:
        written = column if column in given else find_column(column, given)
        cells.setdefault(column, plain(given.get(written or column)))
    return cells


def _batches(submissions: Iterable[Submission], most_rows: int) -> Iterator[list[Submission]]:
    """Enough rows to be worth sending to a worker. A new puzzle may need a search, which is enough alone."""
    batch: list[Submission] = []
    characters = 0
    met: set[object] = set()
    for submission in submissions:
        batch.append(submission)
        characters += len(submission.answer)
        is_new = len(met) < PUZZLES_KEPT and submission.puzzle not in met
        if is_new:
            met.add(submission.puzzle)
        if is_new or len(batch) == most_rows or characters >= _BATCH_CHARACTERS:
            yield batch
            batch = []
            characters = 0
    if batch:
        yield batch


def _judge_all(grading: Grading, batch: list[Submission]) -> list[Cells]:
    """This much runs in a worker."""
    results = []
    for _, puzzle, answer in batch:
        if isinstance(puzzle, BadInput):
            results.append(_error_result(puzzle, grading.lang))
        else:
            report = _judge_of(puzzle, grading).check(answer)
            results.append(report.to_dict(grading.lang))
    return results


@lru_cache(PUZZLES_KEPT)
def _judge_of(puzzle: RiverOrJugs, grading: Grading) -> Judge:
    """A judge remembers its puzzle's least cost, so each process solves a puzzle once."""
    return Judge(
        puzzle,
        strict=grading.strict,
        transcriber=grading.transcriber,
        max_states=grading.max_states,
        timeout=grading.timeout,
    )


def _error_result(error: BadInput, lang: Lang) -> Cells:
    facts = error.to_dict(lang)
    del facts["status"]
    return {"verdict": "error", "correct": None, "step": None, **facts}
