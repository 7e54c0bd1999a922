"""Answers in words."""

from rivercross.answers.reading import NO_ANSWER, NOT_UNDERSTOOD, Reading, Unreadable
from rivercross.rules import Move, RiverOrJugs, State


class Prose:
    """Reads no words yet."""

    def __init__(self, puzzle: RiverOrJugs) -> None:
        self.puzzle = puzzle

    def read(self, text: str) -> Reading:
        """The answer in a text."""
        raise Unreadable(NOT_UNDERSTOOD if any(map(str.isalpha, text)) else NO_ANSWER, text)

    def read_move(self, text: str, state: State) -> Move:
        """The one move in a text."""
        raise Unreadable(NOT_UNDERSTOOD, text)
