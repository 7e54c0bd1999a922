"""What each kind of puzzle reads in its own way, without guessing."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from rivercross.answers import tables, verdicts
from rivercross.answers import vocabulary_cues as cues
from rivercross.answers.exact.number_rows import Row
from rivercross.answers.exact.states import Layout, Path
from rivercross.answers.replay import Reading, Replay, Unreadable
from rivercross.support.text import quoted

_GAP = r"(?:[\s,]++|#[^\n]*+|//[^\n]*+|/\*[^*\n]*+\*/)*+"
_LOAD = r"\[[^\[\]]*+\]|\([^()\[\]]*+\)"
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
# With the closing bracket optional, a broken list is passed over once, not tried again from each bracket.
_LISTS = {item: re.compile(rf"\[{_GAP}((?:(?:{item}){_GAP})*+)(\])?") for item in (_LOAD, _STRING)}
_ITEMS = {item: re.compile(rf"#[^\n]*+|//[^\n]*+|({item})") for item in _LISTS}
_STEP_MARK = re.compile(rf"[\s#>*+•-]*+(?:{'|'.join(cues.STEP_MARKS)})?[\s:.,)—–-]*+", re.IGNORECASE)


def unmarked(line: str) -> str:
    """Without its bullet, or the number of its step."""
    return _STEP_MARK.sub("", line, 1)


class Written(NamedTuple):
    """Moves, and where in the text they start and end."""

    reading: Reading
    steps: int
    start: int
    end: int
    rivals: Sequence[Reading] = ()  # less likely readings: if only one of those solves it, none is certain


class Listed(NamedTuple):
    items: list[str]
    start: int
    end: int
    whole: bool


def lists_in(text: str, *, of_strings: bool = False) -> list[Listed]:
    """Each list of lists, or of strings, whole or broken off."""
    item = _STRING if of_strings else _LOAD
    matches = list(islice(_LISTS[item].finditer(text), tables.MOST_LISTS + 1)) if "]" in text else []
    if len(matches) > tables.MOST_LISTS:
        raise Unreadable(text, verdicts.TOO_LONG)
    items = _ITEMS[item].findall
    return [
        Listed(list(filter(None, items(each[1]))), *each.span(), bool(each[2])) for each in matches if each[1]
    ]


def printed_rows(text: str) -> list[list[str]] | None:
    """The cells of each step, in a table such as `solve` prints: one whose rows count from 0."""
    if not re.search(r"\n(?:\| )?0(?: \||  )", text):
        return None
    rows: list[list[str]] = []
    for line in filter(None, text.split("\n")):
        if line[0] == "|" or line[0].isdecimal():
            number, *cells = tables.cells_of(line)
            if number == "0" and rows:
                raise Unreadable(line, verdicts.TWO_ANSWERS)
            if number == str(len(rows)):
                rows.append(cells)
            elif rows and number.isdecimal():
                return None
    return rows[1:] if rows else None


class Forms(ABC):
    """One is made for each judge, and may be used from several threads at once."""

    words: Any  # turns a text into the tokens of this kind of puzzle

    @abstractmethod
    def notation(self) -> str:
        """The names, and how to write a move with them, for a transcriber."""

    @abstractmethod
    def listed(self, text: str) -> Written | None:
        """Moves as data, which other text may stand around: lists, JSON, or what `solve` prints."""

    @abstractmethod
    def commands(self, text: str, *, among_words: bool = False) -> Written | None:
        """Moves written one after another, with nothing else unless other words are to be passed over."""

    @abstractmethod
    def layouts(self, rows: list[Row], keys: list[str], from_start: bool) -> list[Layout]:
        """How these rows may be states, the likeliest first. One of the keys may name the columns."""

    @abstractmethod
    def labelled_rows(self, lines: list[str]) -> Iterator[Row]:
        """States that are written with words, each of which says what a number is."""

    @abstractmethod
    def move_between(self, before: Any, after: Any) -> Any:
        """The move, legal or not, that would lead from the one state to the other; or None."""

    def refuse_other_words(self, path: Path, moves: list[Any]) -> None:  # noqa: B027
        """Raise `Unreadable` if the words beside a state tell of another move than the states do."""

    def is_same(self, written: Any, state: Any) -> bool:
        return bool(written == state)

    def walk(self, rows: list[Row], states: list[Any]) -> Reading:
        def reading(replay: Replay) -> None:
            move_between = lru_cache(4096)(self.move_between)
            for row, state in zip(rows, states, strict=True):
                if (move := move_between(replay.state, state)) is None:
                    replay.refuse(row.words, verdicts.NO_SUCH_MOVE.given(shown=quoted(row.words)))
                replay.play(row.words, move)

        return reading
