"""The verdict on one answer."""

from dataclasses import dataclass
from typing import Literal

from rivercross.rules import Move, RiverOrJugs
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
    correct: bool | None  # None if nobody knows
    moves: tuple[Move, ...] = ()  # as they were read, as far as the first wrong one
    quotes: tuple[str, ...] = ()  # the words that each step was read from
    step: int | None = None  # the first wrong step, from 1; 0 for a start that breaks a rule
    cost: int | None = None  # of a finished answer
    best: int | None = None  # the least cost, if it was needed and is known
    transcribed: bool = False  # the moves are a transcriber's rewriting of the answer
    if_so: "Report | None" = None  # for an unreadable answer: what would follow from the unsure reading

    @property
    def reason(self) -> str:
        """Why it got its verdict, in English."""
        return self.message.say("en")

    @property
    def code(self) -> str:
        """The same in a word that never changes."""
        return self.message.code

    def to_dict(self, lang: Lang = "en") -> dict[str, object]:
        """The report as JSON shows it."""
        report: dict[str, object] = {"verdict": self.verdict, "correct": self.correct, "step": self.step}
        report |= self.message.to_dict(language(lang))
        if self.cost is not None or self.best is not None:
            report |= {"cost": self.cost, "best": self.best}
        report["moves"] = [move.to_dict() for move in self.moves]
        if self.transcribed:
            report["transcribed"] = True
        return report

    def __bool__(self) -> bool:
        return bool(self.correct)

    def __repr__(self) -> str:
        at = "" if self.step is None else f" at step {self.step}"
        return f"<Report {self.verdict}{at}: {self.reason}>"

    def _repr_html_(self) -> str:
        from rivercross.views.notebook import report_html  # Jupyter asks the object, so this import points up

        return report_html(self)


def legal_moves(report: Report) -> tuple[Move, ...]:
    """The moves before the first wrong step."""
    return report.moves[: report.step - 1] if report.step else report.moves


def known_moves(report: Report) -> tuple[Move, ...]:
    """Those that can be put in words: a wrong step may name someone who is not in the puzzle."""
    return legal_moves(report) if report.code == "not_in_puzzle" else report.moves
