"""Solutions as rows of text, for any view that shows a table."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from rivercross.puzzles.cast import Group, sparse
from rivercross.puzzles.jugs import Jugs, Pour
from rivercross.puzzles.river import Crossing, River
from rivercross.search.results import Solution, replay
from rivercross.views import steps
from rivercross.words import results as words
from rivercross.words.phrase import Lang, Phrase, Text, listed, say

Row = tuple[str, ...]


class StepTable:
    """One row for the start and one for each move: its number, the move, and the state that it leaves."""

    def __init__(self, puzzle: River | Jugs, lang: Lang) -> None:
        self.puzzle, self.lang = puzzle, lang
        self.running_cost = words.SO_FAR.get(steps.measure(puzzle))
        move = (words.WHO_CROSSES, words.DIRECTION) if isinstance(puzzle, River) else (words.MOVE,)
        extra = [self.running_cost] if self.running_cost else []
        self.heading = tuple(say(cell, lang) for cell in (words.STEP, *move, *steps.headings(puzzle), *extra))
        self._no_move = ("",) * len(move)
        # Moves and groups recur from row to row, and from one solution to the next.
        self._move_cells = lru_cache(1024)(self._say_move)
        self._group_cell = lru_cache(256)(self._say_group)

    def rows(self, solution: Solution[Any, Any]) -> Iterator[Row]:
        cost = 0
        for step, (move, state) in enumerate(zip((None, *solution.moves), replay(solution), strict=True)):
            cells = map(self._group_cell, state.groups) if isinstance(self.puzzle, River) else map(str, state)
            row = (str(step), *(self._move_cells(move) if move else self._no_move), *cells)
            if self.running_cost:
                cost += self.puzzle.cost(move) if move else 0
                row += (str(cost),)
            yield row

    def _say_move(self, move: Crossing | Pour) -> Row:
        puzzle = self.puzzle
        if not (isinstance(puzzle, River) and isinstance(move, Crossing)):
            return (steps.move_in_words(puzzle, move).say(self.lang),)
        there = puzzle.places.index(move.destination)
        way = (
            ("<-", "->")[there]
            if len(puzzle.places) == 2
            else f"-> {puzzle.place_label(there).say(self.lang)}"
        )
        return puzzle.cast.describe(puzzle.load_of(move)).say(self.lang), way

    def _say_group(self, group: Group) -> str:
        assert isinstance(self.puzzle, River)
        return self.puzzle.cast.describe(sparse(group)).say(self.lang)


def summary(puzzle: River | Jugs, sizes: Mapping[tuple[int, int], int], found: Phrase) -> Text:
    """How many solutions there were, given how many had each length and cost."""
    total = sum(sizes.values())
    if len(sizes) == 1:
        phrase = words.OF_ONE_SIZE if total == 1 else words.ALL_OF_ONE_SIZE
        return phrase(found=found(n=total), size=steps.size_in_words(puzzle, *next(iter(sizes))))
    lengths = Counter[int]()
    for (length, _), n in sorted(sizes.items()):
        lengths[length] += n
    parts = (words.OF_SIZE(n=n, size=steps.length_in_words(puzzle, length)) for length, n in lengths.items())
    return words.OF_SIZES(found=found(n=total), sizes=listed(parts, None))
