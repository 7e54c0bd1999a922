"""From a draw to a task. The solver rates each draft, and that decides the next size and the next change."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from rivercross.loading.puzzle_file import Document, read_puzzle
from rivercross.rules import Move, RiverOrJugs, State, by_kind, loaded
from rivercross.rules.conditions import names_in
from rivercross.rules.jugs import Jugs
from rivercross.rules.river import River
from rivercross.solver.analysis import analysis_of
from rivercross.solver.engine import Plan
from rivercross.support.limits import Meter
from rivercross.tasks.generator.casts import with_labels
from rivercross.tasks.generator.dice import Dice
from rivercross.tasks.generator.drafts import Draft
from rivercross.tasks.generator.families import FAMILIES
from rivercross.tasks.generator.rating import PeopleRating, Rating, SearchRating, digest
from rivercross.tasks.generator.request import Request

_TEST_PERCENT = 20
_SMALLEST_SIZE = 3
_CHANGES = 3  # that are tried on a solvable draft, to bring it to a level
_REPAIRS = 10  # that are tried on an impossible one, to make it solvable
_PATIENCE_FOR_A_DETAIL = 50  # draws, after which twins may differ by their budget instead
_PATIENCE = 500  # a family has run out after so many draws in a row without a task

_FEWEST_MOVES = 3
_FEWEST_STATES = 4  # that can be reached in an impossible task
_FIRST_LEVEL_WITHOUT_ROUTINE = 3
_MOVES_IN_A_ROUTINE = 3  # fill A, pour A into B, empty B; or round and round three jugs


class Task(NamedTuple):
    """A puzzle with its key."""

    id: str
    family: str
    level: int
    puzzle: RiverOrJugs
    plan: Plan[State, Move] | None = None
    ways: int = 0
    chance: Fraction | None = None


class Steering:
    """One family's tasks for a request, all solvable or all impossible. None has an id that is in `seen`.

    Where a request has impossible tasks, both sorts are found in the same way: as twins that differ by one
    small change, of which one is shown.
    """

    def __init__(
        self, family: str, request: Request, meter: Meter, seen: set[str], *, solvable: bool
    ) -> None:
        self._name = family
        self._family = FAMILIES[family]
        self._request = request
        self._meter = meter
        self._seen = seen
        self._solvable = solvable
        self._dice = Dice(request.seed, family, solvable)
        top = self._family.top_unique_level if request.unique else self._family.top_level
        levels = [level for level in request.levels if level <= top]
        self._sizes = {level: level + 2 for level in levels}  # first guesses

    def tasks(self) -> Iterator[Task]:
        """As many as can be found. Each draw aims at one level, but any that was asked for will do."""
        failures = 0
        while self._sizes and failures < _PATIENCE:
            aim = self._dice.choice([*self._sizes])
            draft = Draft(self._family, self._sizes[aim], self._dice.throw())
            if not self._request.impossible:
                task = self._single(draft, aim)
            elif aim in PeopleRating.levels and failures < _PATIENCE_FOR_A_DETAIL:
                task = self._twin_by_a_detail(draft, aim)
            else:
                task = self._twin_by_a_budget(draft, aim)
            failures += 1
            if task:
                failures = 0
                self._seen.add(task.id)
                yield task

    # Three ways to a task

    def _single(self, draft: Draft, aim: int) -> Task | None:
        draft, rating = self._steered(draft, aim)
        if not self._is_wanted(rating):
            return None
        if idle := _idle_rules(draft, rating):
            draft = draft.without(*idle)
            rating = self._rate(draft.puzzle, aim)
        if self._is_wanted(rating) and _limits_matter(rating):
            return self._solvable_task(rating, draft.document)
        return None

    def _twin_by_a_detail(self, draft: Draft, aim: int) -> Task | None:
        """Impossible drafts are the rarer sort, so this begins with one, and looks for a repair."""
        stuck = PeopleRating(draft.puzzle, self._meter)
        self._resize(stuck, aim)
        if stuck.tally.ways or not stuck.reached:
            return None
        if idle := _idle_rules(draft, stuck):
            draft = draft.without(*idle)
            stuck = PeopleRating(draft.puzzle, self._meter)
        if _is_evidently_stuck(stuck) or not self._may_show(stuck.dead_end) or not _limits_matter(stuck):
            return None
        for repaired in draft.changes(self._dice, _REPAIRS):
            rating = self._rate(repaired.puzzle, aim)
            if self._is_wanted(rating) and not _idle_rules(repaired, rating) and _limits_matter(rating):
                if self._solvable:
                    return self._solvable_task(rating, repaired.document)
                return self._impossible_task(stuck.dead_end, rating.level, draft.document)
        return None

    def _twin_by_a_budget(self, draft: Draft, aim: int) -> Task | None:
        """This works for any puzzle; and a large one that is stuck for another reason is stuck at once."""
        draft, rating = self._steered(draft, aim)
        if rating.tally.cost is None or not self._is_wanted(rating):
            return None
        best = rating.tally.cost

        def too_costly(draft: Draft) -> Rating:
            return self._rate(replace(draft.puzzle, max_cost=best - 1), aim)

        draft = draft.without(*_idle_rules(draft, too_costly(draft)))
        rating = self._rate(draft.puzzle, aim)
        if not self._is_wanted(rating) or not _limits_matter(too_costly(draft)):
            return None
        if self._solvable:
            return self._solvable_task(rating, draft.document | {"max_cost": best + 1})
        key = digest(rating.id, "too costly")
        if not self._may_show(key):
            return None
        return self._impossible_task(key, rating.level, draft.document | {"max_cost": best - 1})

    # Steering

    def _steered(self, draft: Draft, aim: int) -> tuple[Draft, Rating]:
        """Drop rules until it can be solved. Then keep each change that leads no further from the aim."""
        rating = self._rate(draft.puzzle, aim)
        while not rating.tally.ways and not rating.is_too_large and len(draft.rules) > 1:
            draft = draft.without(self._dice.choice([*draft.rules]))
            rating = self._rate(draft.puzzle, aim)
        self._resize(rating, aim)
        for _ in range(_CHANGES):
            if _miss(rating, aim) > 1 or self._is_wanted(rating):
                break
            for changed in draft.changes(self._dice, 1):
                other = self._rate(changed.puzzle, aim)
                if _miss(other, aim) <= _miss(rating, aim):
                    draft, rating = changed, other
        return draft, rating

    def _rate(self, puzzle: RiverOrJugs, aim: int) -> Rating:
        if aim in PeopleRating.levels:
            return PeopleRating(puzzle, self._meter)
        return SearchRating(puzzle, self._meter)

    def _resize(self, rating: Rating, aim: int) -> None:
        """The next draw for this level is larger if this one was too easy, and smaller if it was too hard."""
        size = self._sizes[aim]
        if rating.is_too_large or (rating.tally.ways and rating.level > aim):
            self._sizes[aim] = max(size - 1, _SMALLEST_SIZE)
        elif rating.tally.ways and rating.level < aim:
            self._sizes[aim] = min(size + 1, self._family.largest)

    # What makes a task

    def _is_wanted(self, rating: Rating) -> bool:
        """Whether it can be solved and fits the request, if its rules prove to matter."""
        if not rating.tally.ways or rating.level not in rating.levels or rating.level not in self._sizes:
            return False
        if self._family.needs_a_rule and not by_kind(rating.puzzle).rules:
            return False
        if rating.tally.ways > self._family.most_ways:
            return False
        if len(rating.solution.moves) < max(_FEWEST_MOVES, rating.level):
            return False
        if rating.level >= _FIRST_LEVEL_WITHOUT_ROUTINE and _is_routine(rating):
            return False
        if not self._solvable:
            return True  # only its twin will be shown
        if self._request.unique and rating.tally.ways > 1:
            return False
        return self._is_on_our_side(rating.solution.shape) and rating.id not in self._seen

    def _may_show(self, key: str) -> bool:
        """The same for an impossible twin, which has only its id to decide its side."""
        return self._solvable or (self._is_on_our_side(key) and key not in self._seen)

    def _is_on_our_side(self, shape: object) -> bool:
        is_test = Dice("split", shape).chance(_TEST_PERCENT)
        return self._request.split in (None, "test" if is_test else "train")

    def _solvable_task(self, rating: Rating, document: Document) -> Task:
        plan: Plan[State, Move] = Plan(rating.solution.moves, rating.tally.cost or 0)
        puzzle = read_puzzle(with_labels(document))
        return Task(rating.id, self._name, rating.level, puzzle, plan, rating.tally.ways, rating.chance)

    def _impossible_task(self, key: str, level: int, document: Document) -> Task:
        return Task(key, self._name, level, read_puzzle(with_labels(document)))


def _miss(rating: Rating, aim: int) -> float:
    return abs(rating.level - aim) if rating.tally.ways else inf


def _idle_rules(draft: Draft, rating: Rating) -> list[int]:
    """Rules that can all go without changing the least cost or the count. Each of the rest matters."""
    puzzle = by_kind(rating.puzzle)
    idle = []
    for at, rule in zip(draft.rules, puzzle.rules, strict=True):
        relaxed = replace(puzzle, rules=tuple(other for other in puzzle.rules if other is not rule))
        if rating.tally_of(loaded(relaxed)) == rating.tally:
            puzzle = relaxed
            idle.append(at)
    return idle


def _limits_matter(rating: Rating) -> bool:
    """Whether letting anyone row changes the least cost or the count, and so does allowing any weight."""
    river = by_kind(rating.puzzle)
    if not isinstance(river, River):
        return True
    boats = river.boat._replace(rowers=None), river.boat._replace(max_weight=None)
    relaxed = (loaded(replace(river, boat=boat)) for boat in boats if boat != river.boat)
    return all(rating.tally_of(puzzle) != rating.tally for puzzle in relaxed)


def _is_evidently_stuck(stuck: PeopleRating) -> bool:
    """Whether a glance shows it: hardly a move can be made, arithmetic forbids the goal, or a rule does."""
    if len(stuck.reached) < _FEWEST_STATES or analysis_of(stuck.puzzle).obstacle():
        return True
    match by_kind(stuck.puzzle):
        case River() as river:
            return river.rule_broken_on_land(1, river.cast.everyone, True) is not None
        case Jugs() as jugs:
            goal = jugs.document["goal"]
            about_the_goal = (rule for rule in jugs.rules if goal.keys() >= set(names_in(rule.condition)))
            return any(rule.condition.value(goal) for rule in about_the_goal)


def _is_routine(rating: Rating) -> bool:
    """Whether a well-known recipe solves it: that for a plain bridge, an escort, or pouring one way."""
    moves = rating.solution.moves
    match by_kind(rating.puzzle):
        case River() as river:
            has_an_escort = any(len(part) == len(moves) for part in rating.solution.shape)
            return river.timed and (has_an_escort or not river.rules)
        case Jugs():
            return len({move[:2] for move in moves}) <= _MOVES_IN_A_ROUTINE
