"""Checking a list that is meant to hold every solution."""

from contextlib import suppress
from dataclasses import dataclass

from rivercross.answers.exact.plain import under_headings
from rivercross.answers.judging import Judge
from rivercross.answers.reading import NO_ANSWER, Unreadable
from rivercross.answers.reply import reply_of
from rivercross.answers.report import Report
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message
from rivercross.support.text import digits


@dataclass(frozen=True)
class ListReport:
    """What `check --all` found."""

    reports: list[Report]  # one for each entry of the list
    left_out: dict[int, Message]  # the correct entries that do not count, by their numbers from 1, and why
    right: int  # how many different solutions count
    total: int | None  # how many there are, unless a search gave up
    missing: Plan[State, Move] | None  # one that is not among those that count

    @property
    def listed(self) -> int:
        """How many solutions the list offers. A claim that there is none offers none."""
        return sum(not report.verdict.startswith(("impossible", "undecided")) for report in self.reports)

    @property
    def complete(self) -> bool | None:
        """Whether it has every solution, once, and nothing else. None if that is not certain."""
        if self.left_out or any(report.correct is False for report in self.reports):
            return False
        if not all(self.reports):
            return None
        if self.missing:
            return False
        return None if self.total is None else self.right == self.total

    def to_dict(self, lang: Lang) -> dict[str, object]:
        """The report as JSON shows it."""
        reports = [report.to_dict(lang) for report in self.reports]
        for number, why in self.left_out.items():
            reports[number - 1]["left_out"] = why.say(lang)
        return {
            "status": "listed",
            "listed": self.listed,
            "right": self.right,
            "total": None if self.total is None else digits(self.total),
            "complete": self.complete,
            "reports": reports,
        }


def check_all(judge: Judge, text: str, limits: tuple[int | None, float], *, optimal: bool) -> ListReport:
    """Judge each entry of a list, and compare them with all the solutions, or all the optimal ones."""
    reports = _entries(judge, text)
    numbers: dict[tuple[Move, ...], int] = {}
    left_out = {}
    for number, report in enumerate(reports, 1):
        if report.verdict not in ("optimal", "valid"):
            continue
        if report.moves in numbers:
            left_out[number] = Message("it repeats solution {n}", n=numbers[report.moves])
        elif optimal and report.code == "not_optimal":
            left_out[number] = Message("it is not optimal")
        elif why := _detour(judge.puzzle, report.moves):
            left_out[number] = why
        else:
            numbers[report.moves] = number

    missing = total = None
    every = solving.list_optimal if optimal else solving.list_all
    with suppress(GaveUp):
        solutions = every(judge.puzzle, Meter(*limits))
        missing = next((plan for plan in solutions if tuple(plan.moves) not in numbers), None)
        if optimal:
            total = solving.count_optimal(judge.puzzle, Meter(*limits)).ways
        else:
            total = solving.count_all(judge.puzzle, Meter(*limits))
    return ListReport(reports, left_out, len(numbers), total, missing)


def _entries(judge: Judge, text: str) -> list[Report]:
    parts = []
    with suppress(Unreadable):
        parts = list(judge.reader.solutions_in(reply_of(text).text))
    if len(parts) < 2:
        return [judge.check(text)]
    title, *entries = parts
    if len(under_headings(title)) == 1 and judge.check(title).code == NO_ANSWER.code:
        parts = [f"{title}\n{entry}" for entry in entries]  # it may say what their numbers count
    return [judge.check(part) for part in parts]


def _detour(puzzle: RiverOrJugs, moves: tuple[Move, ...]) -> Message | None:
    """Why a correct answer is none of the solutions that are counted."""
    seen = {puzzle.start}
    before = puzzle.start
    for step, (_, state, _) in enumerate(puzzle.replay(moves), 1):
        if puzzle.is_goal(before):
            return Message("it goes on at step {step}, after the goal is reached", step=step)
        if state in seen:
            return Message("step {step} repeats a position", step=step)
        seen.add(state)
        before = state
    return None
