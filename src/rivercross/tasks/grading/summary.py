"""How many answers got each verdict, and what share of them is correct."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import get_args

from rivercross.answers.report import Verdict
from rivercross.support.messages import Lang, Message, paragraph, say
from rivercross.support.text import cut
from rivercross.tasks.grading.grade import GradedRow
from rivercross.views import text

Group = tuple[str | Message, ...]  # a value for each column

_VERDICTS = (*get_args(Verdict), "error")
_MOST_PUZZLES = 200
_MOST_GROUPS = 10_000
_LONGEST_NAME = 60
_Z = 1.959964  # 95% of a normal distribution lies within so many standard deviations


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The rates that could well have given this many successes, at 95% confidence.

    >>> [round(end, 3) for end in wilson_interval(8, 10)]
    [0.49, 0.943]
    """
    failures = trials - successes
    weight = trials + _Z**2
    centre = (successes + _Z**2 / 2) / weight
    margin = _Z * sqrt(successes * failures / trials + _Z**2 / 4) / weight
    return max(centre - margin, 0), min(centre + margin, 1)


class Summary:
    """Counts for each puzzle; or counts and rates for each combination of values in the `columns`."""

    def __init__(self, columns: Sequence[str]) -> None:
        self.rows = 0
        self._columns = columns
        self._counts: defaultdict[Group, Counter[object]] = defaultdict(Counter)

    def counting(self, rows: Iterable[GradedRow]) -> Iterator[GradedRow]:
        """The same rows, each counted as it passes."""
        for row in rows:
            count = self._counts[self._group_of(row)]
            count["rows"] += 1
            count[row.result["verdict"]] += 1
            count[row.result["correct"]] += 1  # True, False, or None if nobody knows
            self.rows += 1
            yield row

    def say(self, lang: Lang) -> str:
        """A table with a column for each verdict that occurs, and the totals."""
        overall = sum(self._counts.values(), Counter[object]())
        totals = [Message("{rows:row|rows}, {correct} correct.", rows=self.rows, correct=overall[True])]
        if overall[None]:
            unknown = Message("{rows:row needs|rows need} a look.")
            totals.append(unknown.given(rows=overall[None]))
        if not self.rows:
            return paragraph(*totals).say(lang)
        lines = (tuple(cut(say(cell, lang), _LONGEST_NAME) for cell in line) for line in self._table(overall))
        return "".join(text.table(next(lines), lines)) + paragraph(*totals).say(lang)

    def _table(self, overall: Counter[object]) -> Iterator[list[object]]:
        verdicts = [verdict for verdict in _VERDICTS if overall[verdict]]
        groups = list(self._counts.items())
        if self._columns:
            groups.sort(key=lambda group: [_natural_order(value) for value in group[0]])
            rates = [Message("correct"), Message("rate"), Message("95% interval")]
            yield [*self._columns, Message("rows"), *verdicts, *rates]
        else:
            yield [Message("puzzle"), Message("rows"), *verdicts]
        if len(groups) > 1:
            groups.append((self._headed(Message("all")), overall))
        for group, count in groups:
            line: list[object] = [*group, count["rows"], *(count[verdict] for verdict in verdicts)]
            if self._columns:
                line += [count[True], *_rates(count[True], count[None], count["rows"])]
            yield line

    def _group_of(self, row: GradedRow) -> Group:
        if self._columns:
            group, most = tuple(_value_name(row.cells[column]) for column in self._columns), _MOST_GROUPS
        else:
            group, most = (row.puzzle or Message("(no puzzle)"),), _MOST_PUZZLES
        if group in self._counts or len(self._counts) < most:
            return group
        return self._headed(Message("(others)"))

    def _headed(self, heading: Message) -> Group:
        return heading, *("" for _ in self._columns[1:])


def _rates(correct: int, unknown: int, rows: int) -> tuple[str, str]:
    """The rate and its interval. Unknown rows may all be wrong or all be right, so they widen both.

    >>> _rates(8, 0, 10), _rates(8, 1, 10)
    (('80.0%', '49.0-94.3%'), ('80.0-90.0%', '49.0-98.2%'))
    """
    at_most = correct + unknown
    rate = _span(correct / rows, at_most / rows) if unknown else f"{correct / rows:.1%}"
    low, _ = wilson_interval(correct, rows)
    _, high = wilson_interval(at_most, rows)
    return rate, _span(low, high)


def _span(low: float, high: float) -> str:
    return f"{100 * low:.1f}-{high:.1%}"


def _value_name(value: object) -> str | Message:
    if value in (None, ""):
        return Message("(empty)")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _natural_order(name: str | Message) -> tuple[bool, str]:
    """Level 2 before level 10, and our own headings last."""
    if isinstance(name, Message):
        return True, ""
    return False, re.sub(r"(?<![\d.])\d+", lambda number: number[0].zfill(20), name)
