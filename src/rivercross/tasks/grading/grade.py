"""Judging many answers, in order and in flat memory."""

import os
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from rivercross.answers.judging import Judge, Transcriber, refuse_bad_transcriber
from rivercross.loading.entry import Entry, fold
from rivercross.loading.settings import settings_line, split_settings
from rivercross.loading.templates import is_json_text
from rivercross.support import limits
from rivercross.support.errors import BadInput, language
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message
from rivercross.support.values import plain
from rivercross.tasks.grading.columns import Broken, Warn, find_column
from rivercross.tasks.grading.json_rows import parse_json
from rivercross.tasks.grading.submissions import MAPPING, PUZZLES_KEPT, Source, Submission, SubmissionReader
from rivercross.tasks.workers import in_order

Line = dict[str, object]

RESULT_COLUMNS = ("verdict", "correct", "step", "cost", "best", "code", "reason")
_BATCH_ROWS, _BATCH_CHARACTERS = 200, 200_000


class Options(NamedTuple):
    """What a worker needs to know of the run."""

    strict: bool
    transcriber: Transcriber | None
    lang: Lang
    max_states: int | None
    timeout: float | None

    def checked(self) -> "Options":
        """Bad options are refused before the first row."""
        refuse_bad_transcriber(self.transcriber, self.strict)
        language(self.lang)
        Meter(self.max_states, self.timeout)
        return self


class Graded(NamedTuple):
    puzzle: str  # its name and settings
    cells: Line  # the row's id, and the other columns that were asked for
    result: Line

    def line(self, keep: Sequence[str]) -> Line:
        if not keep:
            return {"id": self.cells["id"], **self.result}
        kept = {output_name(column): self.cells[column] for column in ("id", *keep)}
        return kept | self.result | kept  # they come first, and replace a field such as an error's `name`


def grade(
    rows: Iterable[Mapping[str, Any]],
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
    each process, within the limits.

    >>> rows = [{"puzzle": "monks", "settings": "monks=4 monsters=4", "answer": "There is no solution."}, {}]
    >>> [(line["id"], line["verdict"]) for line in grade(rows)]
    [(1, 'impossible_right'), (2, 'error')]
    """
    if hasattr(rows, "iterrows") and hasattr(rows, "to_dict"):  # a DataFrame would yield its columns' names
        rows = rows.to_dict("records")
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise Entry(rows).expected(Message("rows, each a mapping"))
    columns = kept_columns(keep)
    options = Options(strict, transcriber, lang, max_states, timeout).checked()

    def lines() -> Iterator[Line]:
        with closing(graded(rows, options, executor, Path(folder or ""), columns)) as results:
            yield from (result.line(columns) for result in results)

    return lines()


def kept_columns(keep: object) -> list[str]:
    """The columns to copy, from a list of names or a text such as "name,level"."""
    if isinstance(keep, str):
        keep = re.split("[,，、]", keep)
    if keep is not None and not isinstance(keep, Iterable):
        raise Entry(keep, "keep").expected(Message("names of columns"))
    names = (Entry(name, "keep").text() for name in (() if keep is None else keep))
    return [name for name in dict.fromkeys(names) if name not in ("", "id")]


def output_name(column: str) -> str:
    """A kept column must not be taken for the result's own."""
    return f"input_{column}" if column in RESULT_COLUMNS or column in ("moves", "transcribed") else column


def graded(
    rows: Iterable[object],
    options: Options,
    executor: Executor | None,
    folder: Path,
    columns: Sequence[str],
    warn: Warn | None = None,
) -> Generator[Graded]:
    reader = SubmissionReader(folder, warn)
    held: deque[Line] = deque()  # cells can hold anything, so they stay in this process

    def tasks() -> Iterator[Submission | Line]:
        for number, row in enumerate(rows, 1):
            held.append(_cells(row, number, columns))
            try:
                yield reader.read(row)
            except BadInput as error:
                yield _error_line(error, options.lang)

    grader = _Grader(os.urandom(16), options)
    # One call to a language model is work enough for a worker.
    batches = _batches(tasks()) if executor and not options.transcriber else ([task] for task in tasks())
    with closing(in_order(grader.judge_all, batches, executor)) as results:
        for batch in results:
            for puzzle, result in batch:
                yield Graded(puzzle, held.popleft(), result)


def _cells(row: object, number: int, columns: Sequence[str]) -> Line:
    """The row's id, which by default is its number, and these columns."""
    given = row if isinstance(row, MAPPING) else row.cells if isinstance(row, Broken) else {}
    name = plain(given.get("id"))
    cells: Line = {"id": number if name is None else name}
    for column in columns:
        cells.setdefault(column, plain(given.get(column if column in given else find_column(column, given))))
    return cells


def _batches(tasks: Iterable[Submission | Line]) -> Iterator[list[Submission | Line]]:
    """Enough rows to be worth sending to a worker. A new puzzle may need a search, which is enough alone."""
    batch: list[Submission | Line] = []
    size, met = 0, set[int]()
    for task in tasks:
        batch.append(task)
        if isinstance(task, Submission):
            size += len(task.source.text) + len(task.settings) + len(task.answer)
            if len(met) < PUZZLES_KEPT and (puzzle := hash((task.source.text, task.settings))) not in met:
                met.add(puzzle)
                size = _BATCH_CHARACTERS
        if len(batch) == _BATCH_ROWS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Grader:
    """Caches the puzzles of one run. Sent to a worker, it becomes that worker's grader for the run."""

    def __init__(self, run: bytes, options: Options) -> None:
        self.run, self.options = run, options
        self._prepared = lru_cache(PUZZLES_KEPT)(self._prepare)
        # Rows may write one puzzle in many ways, so judges are cached by the puzzle itself as well.
        self._judge = lru_cache(PUZZLES_KEPT)(
            partial(
                Judge,
                strict=options.strict,
                transcriber=options.transcriber,
                max_states=options.max_states,
                timeout=options.timeout,
            )
        )

    def __reduce__(self) -> tuple[object, ...]:
        return _grader_of_this_process, (self.run, self.options)

    def judge_all(self, batch: list[Submission | Line]) -> list[tuple[str, Line]]:
        return [self._judge_one(task) if isinstance(task, Submission) else ("", task) for task in batch]

    def _judge_one(self, task: Submission) -> tuple[str, Line]:
        name, judge = self._prepared(task.source, task.settings)
        if not isinstance(judge, Judge):
            return name, judge
        return name, judge.check(_reply(task.answer)).to_dict(self.options.lang)

    def _prepare(self, source: Source, written: str) -> tuple[str, Judge | Line]:
        """A name for the puzzle, and its judge or why it has none."""
        template, lang = source.template, self.options.lang
        name = Message("(puzzle in the row)").say(lang) if is_json_text(source.text) else source.text
        if isinstance(template, BadInput):
            return name, _error_line(template, lang)
        try:
            as_json = fold(written).startswith("{")
            settings = template.read(parse_json(written.strip()) if as_json else split_settings([written]))
            puzzle = template.fill(settings)
        except BadInput as error:
            return name, _error_line(error, lang)
        if isinstance(template.source, str):
            name = template.source
        elif puzzle.title and not template.file:
            name = puzzle.title.say(lang)
        return f"{name} {settings_line(dict(sorted(settings.items())))}".rstrip(), self._judge(puzzle)


def _grader_of_this_process(run: bytes, options: Options) -> _Grader:
    graders = _graders_of(run)
    if not graders:
        graders.append(_Grader(run, options))
    return graders[0]


@lru_cache(4)
def _graders_of(run: bytes) -> list[_Grader]:
    """The options are no part of the key: each copy of a transcriber may be a different object."""
    return []


def _reply(answer: str) -> object:
    """Chat messages come as JSON text, from the caller or from a cell. Any other answer is read as text."""
    if '"role"' in answer and answer.lstrip().startswith(("[", "{")):
        with suppress(BadInput):
            return parse_json(answer.strip())
    return answer


def _error_line(error: BadInput, lang: Lang) -> Line:
    facts = {key: value for key, value in error.to_dict(lang).items() if key != "status"}
    return {"verdict": "error", "correct": None, "step": None, **facts}
