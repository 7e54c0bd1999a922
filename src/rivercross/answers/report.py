"""The verdict on one answer."""

from dataclasses import dataclass
from typing import Literal

from rivercross.rules import RiverOrJugs
from rivercross.rules.jugs import Pour
from rivercross.rules.river import Crossing
from rivercross.support.errors import language
from rivercross.support.messages import Lang
from rivercross.support.reasons import Reason

Verdict = Literal[
    "optimal", "valid", "illegal", "unfinished",
    "impossible_right", "impossible_wrong", "undecided", "unreadable",
]  # fmt: skip


@dataclass(frozen=True, slots=True, repr=False)
class Report:
    """What `check` found. It is true if the answer is correct."""

    puzzle: RiverOrJugs
    verdict: Verdict
    message: Reason
    moves: tuple[Crossing | Pour, ...] = ()  # as they were read, as far as the first wrong one
    quotes: tuple[str, ...] = ()  # the words that each step was read from
    step: int | None = None  # the first wrong step, from 1; 0 for a start that breaks a rule
    cost: int | None = None  # of a finished answer
    best: int | None = None  # the least cost, if it was needed and is known
    transcribed: bool = False  # the moves are a transcriber's rewriting of the answer

    @property
    def correct(self) -> bool | None:
        """None if the answer says that there is no solution and the search gave up."""
        if self.verdict == "undecided":
            return None
        return self.verdict in ("optimal", "valid", "impossible_right")

    @property
    def reason(self) -> str:
        return self.message.say("en")

    @property
    def code(self) -> str:
        return self.message.code

    def to_dict(self, lang: Lang = "en") -> dict[str, object]:
        report = {"verdict": self.verdict, "correct": self.correct, "step": self.step}
        costs = {} if self.cost is None and self.best is None else {"cost": self.cost, "best": self.best}
        origin = {"transcribed": True} if self.transcribed else {}
        moves = [move.to_dict() for move in self.moves]
        return {**report, **self.message.to_dict(language(lang)), **costs, "moves": moves, **origin}

    def __bool__(self) -> bool:
        return bool(self.correct)

    def __repr__(self) -> str:
        at = "" if self.step is None else f" at step {self.step}"
        return f"<Report {self.verdict}{at}: {self.reason}>"

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import report_html

        return report_html(self)


def legal_moves(report: Report) -> tuple[Crossing | Pour, ...]:
    return report.moves[: report.step - 1] if report.step else report.moves


def known_moves(report: Report) -> tuple[Crossing | Pour, ...]:
    """Those that can be put in words: a wrong step may name someone who is not in the puzzle."""
    return legal_moves(report) if report.code == "not_in_puzzle" else report.moves
