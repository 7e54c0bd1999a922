"""Answers given as a sequence of states: rows of numbers, in whatever layout the first of them shows."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from rivercross.answers import verdicts
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.exact.number_rows import Row, Values, row_sets
from rivercross.answers.replay import Unreadable
from rivercross.answers.sections import folded
from rivercross.rules import RiverOrJugs

_KEY = re.compile(r"[(\[<]([^()\[\]<>\n,]{1,40}(?:,[^()\[\]<>\n,]{1,40}){1,30})[)\]>]")
_LINES_ABOVE = 60  # within which a key to the columns is looked for

Layout = Callable[[Values], Any]  # the state that a row stands for
# Given rows, the texts that may say what their columns are, and whether the first must be the start
Layouts = Callable[[list[Row], list[str], bool], list[Layout]]


class Path(NamedTuple):
    """The states after the start."""

    rows: list[Row]
    states: list[Any]
    from_start: bool  # the start was written too, which shows that the layout is right
    other_layouts: Sequence[Layout]  # which are less likely

    def rivals(self) -> Iterator[list[Any]]:
        return ([layout(row.values) for row in self.rows] for layout in map(cache, self.other_layouts))


class Lines:
    """A text, searched for a path."""

    def __init__(self, text: str, puzzle: RiverOrJugs, layouts: Layouts) -> None:
        self.text, self._puzzle, self._layouts = text, puzzle, layouts

    @cached_property
    def texts(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def row_sets(self) -> list[list[Row]]:
        return row_sets(self.text)

    def path(self) -> Path | None:
        """Rows that open with the start; or else rows that stand clear of the words."""
        paths = (self._path(rows, self.texts, from_start=True) for rows in self.row_sets)
        clear = (rows for rows in self.row_sets if all(row.stands_clear for row in rows))
        others = (self._path(rows, self.texts, from_start=False) for rows in clear)
        return next(filter(None, paths), None) or next(filter(None, others), None)

    def path_through(self, rows: list[Row], lines: list[str] | None = None) -> Path | None:
        paths = (self._path(rows, lines or self.texts, from_start=start) for start in (True, False))
        return next(filter(None, paths), None) if len(rows) > 1 else None

    def _path(self, rows: list[Row], lines: list[str], *, from_start: bool) -> Path | None:
        if len(rows) > 2 and all(re.fullmatch(r"\s*(?:<-+|←)\s*", row.before) for row in rows[1:]):
            rows = rows[::-1]
        if len(rows) > 2:
            opening = (row for row in rows[:2] if not re.search(cues.GOAL, _sentence(row.before)[-20:]))
            rows = [*opening, *rows[2:]]
        layouts = self._layouts(rows, _keys(rows[0], lines), from_start)
        if (
            not layouts and len(rows) > 2 and (from_start or rows[0].labels)
        ):  # the first may be the jugs' sizes
            key, *rows = rows
            layouts = self._layouts(rows, [key.labels, *_keys(rows[0], lines)], from_start)
        if not layouts:
            return None
        states = {values: layouts[0](values) for values in {row.values for row in rows}}
        rows = self._steps(rows, states)
        if len(rows) < 2 - from_start or (len(rows) == 1 and re.search("[a-z]{4}", rows[0].words)):
            return None
        _refuse_gaps(lines[rows[0].line : rows[-1].line + 2], rows)
        return Path(rows, [states[row.values] for row in rows], from_start, layouts[1:])

    def _steps(self, rows: list[Row], states: dict[Values, Any]) -> list[Row]:
        """The rows that are not the start, a state said again, or a mention of the start or the goal."""
        starts = {values for values, state in states.items() if state == self._puzzle.start}
        goals = {values for values, state in states.items() if self._puzzle.is_goal(state)}
        first = next(
            (at for at, row in enumerate(rows) if row.values not in starts and row.values not in goals),
            len(rows),
        )
        begin = max((at + 1 for at, row in enumerate(rows[:first]) if row.values in starts), default=0)
        steps: list[Row] = []
        for at, row in enumerate(rows[begin:], begin):
            last = steps[-1] if steps else None
            shares_line = at + 1 < len(rows) and rows[at + 1].line == row.line
            said_again = (
                (row.values == last.values and row.line != last.line) if last else row.values in starts
            )
            if ((said_again or at < first < len(rows)) and not row.alone) or (said_again and shares_line):
                continue
            done = last is not None and last.values in goals
            if last and row.values in starts and row.line > last.line + (0 if done else 2):
                _refuse_second_path(steps, rows[at:], starts | goals)
                break
            apart = last and (row.line > last.line + (not last.alone) or re.search(r"[.。] ?\w", row.before))
            if done and apart and not row.alone:
                break
            steps.append(row)
        return steps


def _sentence(before: str) -> str:
    """The words of a row's own sentence, ahead of it."""
    return folded(re.split("[.;。]", before)[-1])


def _keys(first: Row, lines: list[str]) -> list[str]:
    """What may name the columns: labels, then a line such as "a state is (monks, monsters, boat)"."""
    above = [line[:500] for line in lines[max(first.line - _LINES_ABOVE, 0) : first.line + 1]][::-1]
    keyed = [(key[1], line) for line in above for key in _KEY.finditer(line) if re.search(r"[^\W\d]", key[1])]
    heading = [line for line in above[1:3] if len(line) < 60 and not re.search(r"[.。]|\b\d+ ", line)]
    return [first.labels, *(key for key, _ in keyed), *(line for _, line in keyed), *heading][:12]


def _refuse_second_path(steps: list[Row], rest: list[Row], ends: set[Values]) -> None:
    first, second = ([row.values for row in rows if row.values not in ends] for rows in (steps, rest))
    if second and second != first:
        raise Unreadable(rest[0].words, verdicts.TWO_ANSWERS)


def _refuse_gaps(lines: list[str], rows: list[Row]) -> None:
    """No step may be left out or passed over, nor the last be one that is said not to be reached."""
    last = rows[-1]
    opening = _sentence(last.before)
    if opening.strip(" ->=→,") and re.search(
        cues.NOT_REACHED, opening + folded(re.split("[.;,。]", last.after)[0])
    ):
        raise Unreadable(last.before + last.words + last.after)
    if re.search(rf"\d(?:, ?\d+){{{len(last.values) - 1}}}", last.after):
        raise Unreadable(last.after)
    read = {row.line - rows[0].line for row in rows}
    odd = [
        line
        for at, line in enumerate(lines)
        if at not in read and re.match(r"\W*[(\[]-?\d+ ?,\S", line[:200])
    ]
    dotted = [line for line in lines if "..." in line and not re.search(r"\w\.\.\.", line)]
    if gaps := dotted + odd * (2 * len(odd) < len(rows)):  # an odd row to every step would be the loads
        raise Unreadable(gaps[0])
