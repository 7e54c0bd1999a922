"""Which of a family's draws become tasks. The numbers here are part of edition 1."""

from collections import Counter, deque
from fractions import Fraction
from typing import NamedTuple

from rivercross.loading.templates import Template
from rivercross.rules import RiverOrJugs
from rivercross.support.limits import Meter
from rivercross.tasks.generator.dice import Dice
from rivercross.tasks.generator.families import FAMILIES, Aim
from rivercross.tasks.generator.rating import Rating, level_of, relaxations
from rivercross.tasks.generator.request import Request
from rivercross.tasks.generator.structures import Structure, identify

_TEST_PERCENT = 20
_AIMS = {  # for each level that may be asked for. Draws often miss by one, so those next to it add puzzles
    None: (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5),
    1: (1, 1, 1, 1, 2),
    2: (1, 2, 2, 2, 3),
    3: (2, 3, 3, 3, 4),
    4: (3, 4, 4, 4, 5),
    5: (4, 5, 5, 5, 5),
}
_SET_ASIDE = 1_000  # the most draws kept for later because they were solvable, or impossible, out of turn

# A puzzle is too plain with a lower cost, a better chance, or, if it is impossible, fewer reachable states.
_LEAST_COST, _BEST_CHANCE, _FEWEST_STATES = 3, Fraction(1, 9), 4

# A family has run out after so many draws in a row that do not fit, or so many new puzzles among them.
# Each task found shows that there may be more, and so adds to the patience.
_DRAWS = 10_000
_PATIENCE, _PATIENCE_PER_TASK, _MOST_PATIENCE = 400, 50, 1_000


class Draw(NamedTuple):
    id: str
    structure: Structure


class Task(NamedTuple):
    id: str
    family: str
    level: int
    rating: Rating


class Selector:
    """One family's tasks for one request. No structure comes twice."""

    def __init__(self, family: str, request: Request, meter: Meter) -> None:
        self._family, self._request, self._meter = family, request, meter
        self._dice = request.dice("draws", family)
        self._seen: set[str] = set()
        self._aside = {solvable: deque[Draw](maxlen=_SET_ASIDE) for solvable in (True, False)}
        self._found = Counter[bool]()

    def find(self, solvable: bool) -> Task | None:
        """The next such task, or None if the family has run out of them."""
        patience = min(_PATIENCE + _PATIENCE_PER_TASK * self._found[solvable], _MOST_PATIENCE)
        for _ in range(_DRAWS):
            self._meter.tick()
            draw = self._aside[solvable].popleft() if self._aside[solvable] else self._draw()
            if draw:
                if task := self._task(draw, solvable):
                    self._found[solvable] += 1
                    return task
                if not (patience := patience - 1):
                    break
        return None

    def _draw(self) -> Draw | None:
        """A structure, unless it has been seen or is in the other split."""
        aim = Aim(self._dice.choice(_AIMS[self._request.level]), self._request.unique)
        structure = FAMILIES[self._family].draw(self._dice, aim)
        key = identify(structure)
        if key in self._seen or self._request.split not in (None, _split_of(key)):
            return None
        self._seen.add(key)
        return Draw(key, structure)

    def _task(self, draw: Draw, solvable: bool) -> Task | None:
        puzzle = self._named(draw)
        if puzzle.start_refusal():
            return None
        rating = self._rate(puzzle)
        if solvable != (rating.best is not None):
            self._aside[not solvable].append(draw)
            return None
        level = self._solvable_level(rating) if solvable else self._impossible_level(rating, draw)
        return Task(draw.id, self._family, level, rating) if level else None

    def _solvable_level(self, rating: Rating) -> int | None:
        if self._request.unique and rating.ways > 1:
            return None
        level = self._wanted_level(rating)
        return level if level and _every_rule_matters(rating) else None

    def _impossible_level(self, rating: Rating, draw: Draw) -> int | None:
        """That of the hardest puzzle with one rule less; or, if it has none, with a nearby limit or goal."""
        if len(rating.settled) < _FEWEST_STATES or not _every_rule_matters(rating):
            return None
        near = [puzzle for puzzle, dropped in relaxations(rating.rules) if dropped]
        near = near or [self._named(draw._replace(structure=other)) for other in draw.structure.neighbours()]
        solvable = (other for other in map(self._rate, near) if other.best)
        closest = min(solvable, key=lambda other: other.chance, default=None)
        return self._wanted_level(closest) if closest else None

    def _wanted_level(self, rating: Rating) -> int | None:
        if (rating.best or 0) < _LEAST_COST or rating.chance > _BEST_CHANCE:
            return None
        level = level_of(rating.chance)
        return level if self._request.level in (None, level) else None

    def _named(self, draw: Draw) -> RiverOrJugs:
        # Names have dice of their own, so that a word list cannot change which structures come.
        names = FAMILIES[self._family].cast(self._request.dice("names", draw.id), draw.structure)
        return Template(draw.structure.document(names)).fill({})

    def _rate(self, puzzle: RiverOrJugs) -> Rating:
        return Rating(puzzle, self._meter.for_side_search(self._meter.max_states))


def _every_rule_matters(rating: Rating) -> bool:
    return all(map(rating.is_changed_by, relaxations(rating.rules)))


def _split_of(key: str) -> str:
    return "test" if Dice("split", key).chance(_TEST_PERCENT) else "train"
