"""Solve, count, check, draw and play river-crossing and water-jug puzzles.

>>> import rivercross as rc
>>> rc.count(rc.load("monks", monks=8, monsters=4))
3074761076
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rivercross.answers.game import Game
    from rivercross.answers.judging import check
    from rivercross.answers.report import Report
    from rivercross.api import Impossible, Solution, ask, count, load, sample, solutions, solve
    from rivercross.rules.puzzle import Puzzle
    from rivercross.support.errors import BadInput, GaveUp, RivercrossError
    from rivercross.tasks.generator.generation import generate
    from rivercross.tasks.grading.grade import grade
    from rivercross.tasks.rewards import reward
    from rivercross.tasks.sweep import sweep

__version__ = "0.1.0"
__all__ = [
    "BadInput",
    "Game",
    "GaveUp",
    "Impossible",
    "Puzzle",
    "Report",
    "RivercrossError",
    "Solution",
    "ask",
    "check",
    "count",
    "generate",
    "grade",
    "load",
    "reward",
    "sample",
    "solutions",
    "solve",
    "sweep",
]

# Each is imported when it is first used: importing them all takes longer than solving a small puzzle.
_MODULES = {
    "api": ("Impossible", "Solution", "ask", "count", "load", "sample", "solutions", "solve"),
    "answers.game": ("Game",),
    "answers.judging": ("check",),
    "answers.report": ("Report",),
    "rules.puzzle": ("Puzzle",),
    "support.errors": ("BadInput", "GaveUp", "RivercrossError"),
    "tasks.generator.generation": ("generate",),
    "tasks.grading.grade": ("grade",),
    "tasks.rewards": ("reward",),
    "tasks.sweep": ("sweep",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
