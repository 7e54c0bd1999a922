"""A plan while it is being told. `crossings` and `pours` say what its clauses mean."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NoReturn

from rivercross.answers.prose.clauses import Clause, Grammar, Sentence
from rivercross.answers.prose.words import Tag, Word, shape
from rivercross.answers.reading import NOT_UNDERSTOOD, Replay, Unreadable
from rivercross.rules import Move, RiverOrJugs, State
from rivercross.support.reasons import Reason

_LETTER_KEY = shape("[NAME PLURAL ROLE] [COLON OPEN TO IS] [NAME PLURAL ROLE] (?![GO CARRY WAY NUMBER])")
_NUMBER_KEY = shape("NAME [COLON OPEN IS CARRY] NUMBER | NUMBER UNIT [VESSEL PERSON] [COLON OPEN]? NAME")


class Plan(ABC):
    """The moves that have been read so far, and what the next words may refer to."""

    sentence: Sentence  # the one that is being read, or else the one with the fault

    def __init__(
        self, puzzle: RiverOrJugs, start: State | None, grammar: Grammar, numbers: Mapping[str, int | None]
    ) -> None:
        self.grammar = grammar
        self.numbers = numbers  # the size of each jug, or the time of each walker
        self.replay = Replay(puzzle, start)
        self.weak_spot = ""  # the first words that were passed over, or could mean something else
        self.boarding = ""  # the words for a move that is half told
        self.introduction: list[Sentence] = []  # what stands before the first move
        self.step_has_move = False
        self.goes_on = False  # whether another move is told after the fault

    # What each kind of puzzle supplies

    @abstractmethod
    def make(self, clause: Clause) -> None:
        """Follow a clause that has the shape of a move."""

    @abstractmethod
    def note(self, clause: Clause) -> None:
        """Take in any other clause of a step. If it hints at a move, that must be the one just made."""

    @abstractmethod
    def is_true(self, fact: Word) -> bool:
        """Whether what a phrase says of the banks, the levels or the total is so."""

    def may_begin(self, clause: Clause) -> bool:
        """Whether a clause that tells of a move may be a plan's first, and does not just state the task."""
        return True

    # What they share

    @property
    def has_succeeded(self) -> bool:
        """Whether its moves reach the goal."""
        return bool(self.replay.moves) and self.replay.solves

    def begin_sentence(self, sentence: Sentence) -> None:
        """Take note of where the next clauses stand."""
        if not sentence.moves and not self.replay.moves:
            self.introduction.append(sentence)
        if sentence.opens_step:
            self._end_step()
        if self.step_has_move and sentence.moves:
            self.doubt(sentence.text)  # it may explain the step's move in other words
        self.sentence = sentence

    def _end_step(self) -> None:
        """A step that makes no move may be one: "3. He reaches the far side", or an empty row."""
        is_idle = self.replay.moves and not self.step_has_move and not self.boarding
        if is_idle and (self.sentence.in_list or not self.sentence.clauses):
            self.doubt(self.sentence.text)
        self.step_has_move = False

    def end(self) -> None:
        """Check that no move is left half told."""
        self._end_step()
        if self.boarding:
            self.stop(self.boarding)

    def play(self, clause: Clause, move: Move) -> None:
        """Make a move."""
        self.step_has_move = True
        if clause.is_gerund:
            self.doubt(clause.quote)  # "the boy does the rowing"
        self.replay.play(clause.quote, move)

    def misnames(self, sentence: Sentence) -> bool:
        """Whether a key uses a name otherwise than the puzzle does: "M = monster", "jug A (5 litres)"."""
        for found in _LETTER_KEY.finditer(sentence.tags):
            one, _, other = sentence.within(found)
            if one.value != other.value and _is_letter(one) != _is_letter(other):
                return True
        for found in _NUMBER_KEY.finditer(sentence.tags):
            key = {word.tag: word.value for word in sentence.within(found)}
            number = int(key[Tag.NUMBER])
            if number in self.numbers.values() and self.numbers.get(key[Tag.NAME]) != number:
                return True
        return False

    def doubt(self, words: str) -> None:
        """These words are no bar to credit, but they might explain a failure (rule 3)."""
        self.weak_spot = self.weak_spot or words

    def stop(self, words: str, why: Reason = NOT_UNDERSTOOD) -> NoReturn:
        """End the reading at these words."""
        raise Unreadable(why, words, self.replay if self.replay.quotes else None)


def _is_letter(word: Word) -> bool:
    return len(word.text) == 1 and word.text.isascii()
