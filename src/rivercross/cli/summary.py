"""How many answers got each verdict: for each puzzle, or for each value in one column."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import get_args

from rivercross.answers.report import Verdict
from rivercross.support.messages import Lang, Message, say
from rivercross.support.text import cut
from rivercross.views import text

_VERDICTS = (*get_args(Verdict), "error")
_MOST_PUZZLES, _MOST_VALUES = 200, 10_000
_LONGEST_NAME = 60


class Summary:
    def __init__(self, column: str | None = None) -> None:
        self.rows = self.correct = 0
        self._column = column
        self._counts: dict[str | Message, Counter[object]] = {}

    def add(self, group: object, result: Mapping[str, object]) -> None:
        count = self._counts.get(group) if isinstance(group, str) else None
        count = count or self._counts.setdefault(self._name(group), Counter())
        count[result["verdict"]] += 1
        self.rows += 1
        if result["correct"]:
            count["correct"] += 1
            self.correct += 1

    def _name(self, group: object) -> str | Message:
        name: str | Message = str(group).lower() if isinstance(group, bool) else str(group)
        if group in (None, ""):
            name = Message("(empty)") if self._column else Message("(no puzzle)")
        has_room = len(self._counts) < (_MOST_VALUES if self._column else _MOST_PUZZLES)
        return name if has_room or name in self._counts else Message("(others)")

    def say(self, lang: Lang) -> str:
        """A table with a column for each verdict that occurs, and the totals."""
        totals = Message("{rows:row|rows}, {correct} correct.", rows=self.rows, correct=self.correct).say(
            lang
        )
        if not self.rows:
            return totals
        overall = sum(self._counts.values(), Counter[object]())
        verdicts = [verdict for verdict in _VERDICTS if overall[verdict]]
        names = sorted(self._counts, key=_natural_order) if self._column else list(self._counts)
        groups = {name: self._counts[name] for name in names} | (
            {Message("all"): overall} if names[1:] else {}
        )
        columns = [*verdicts, "correct"] if self._column else verdicts
        head = (
            self._column or Message("puzzle"),
            Message("rows"),
            *verdicts,
            *[Message("correct")] * bool(self._column),
        )
        rows = (
            (name, sum(count[verdict] for verdict in verdicts), *(count[column] for column in columns))
            for name, count in groups.items()
        )
        first, *rest = (tuple(cut(say(cell, lang), _LONGEST_NAME) for cell in row) for row in (head, *rows))
        return "".join(text.table(first, rest)) + totals


def _natural_order(name: str | Message) -> tuple[bool, str]:
    """Level 2 before level 10, and our own headings last."""
    if isinstance(name, Message):
        return True, ""
    return False, re.sub(r"(?<![\d.])\d+", lambda number: number[0].zfill(20), name)
