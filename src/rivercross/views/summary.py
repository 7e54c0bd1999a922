"""How many answers to each puzzle got each verdict."""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

from rivercross.answers.report import Verdict
from rivercross.views import text
from rivercross.words import grading as words
from rivercross.words import results
from rivercross.words.phrase import Lang, cut, say

_VERDICTS = (*get_args(Verdict), "error")
_MOST_PUZZLES = 200
_LONGEST_NAME = 60


class Summary:
    def __init__(self) -> None:
        self.rows = self.correct = 0
        self._counts: dict[object, Counter[object]] = {}

    def add(self, puzzle: str, line: Mapping[str, object]) -> None:
        name: object = puzzle or words.NO_PUZZLE
        if name not in self._counts and len(self._counts) >= _MOST_PUZZLES:
            name = words.OTHERS
        if name not in self._counts:
            self._counts[name] = Counter()
        self._counts[name][line["verdict"]] += 1
        self.rows += 1
        self.correct += bool(line["correct"])

    def say(self, lang: Lang) -> str:
        """A table with a column for each verdict that occurs, and the totals."""
        totals = words.TOTALS(rows=self.rows, correct=self.correct).say(lang)
        if not self.rows:
            return totals
        overall = sum(self._counts.values(), Counter[object]())
        verdicts = [verdict for verdict in _VERDICTS if overall[verdict]]
        counts = self._counts | ({words.ALL: overall} if len(self._counts) > 1 else {})
        rows = (
            (
                cut(say(name, lang), _LONGEST_NAME),
                *(say(n, lang) for n in (count.total(), *map(count.__getitem__, verdicts))),
            )
            for name, count in counts.items()
        )
        head = (results.PUZZLE.say(lang), words.ROW_COUNT.say(lang), *verdicts)
        return "".join(text.table(head, rows)) + totals
