"""`generate`: mixes the families' tasks, solvable and impossible, and writes them as rows."""

import json
from collections.abc import Iterable, Iterator
from itertools import count, pairwise, repeat
from math import ceil
from typing import Any

from rivercross.support.errors import GaveUp, language
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang
from rivercross.support.reasons import Reason
from rivercross.tasks.generator.dice import Dice
from rivercross.tasks.generator.rating import FIRST_SEARCH_LEVEL, difficulty_of, states_at
from rivercross.tasks.generator.request import Request
from rivercross.tasks.generator.steering import Steering, Task
from rivercross.wording.question import impossible_form, question, short_form

_TOO_FEW = {
    True: Reason(
        "too_few_tasks",
        "found {found} of {wanted:puzzle|puzzles}, and many more tries gave no new one; "
        "allow more families or levels",
    ),
    False: Reason(
        "too_few_tasks",
        "found {found} of {wanted:puzzle|puzzles}, and many more tries gave no new "
        "impossible one; allow more families or levels, or lower the share of impossible ones",
    ),
}


def generate(
    n: int,
    *,
    seed: int = 0,
    family: str | Iterable[str] | None = None,
    level: int | range | None = None,
    impossible: float = 0.0,
    unique: bool = False,
    split: str | None = None,
    lang: Lang = "en",
) -> Iterator[dict[str, Any]]:
    """Yield `n` distinct tasks as flat rows. If it finds too few, it raises `GaveUp` after the last of them.

    The same release, seed and options give the same rows everywhere, and a larger `n` only adds rows.
    """
    request = Request.of(n, seed, family, level, impossible, unique, split)
    lang = language(lang)
    return (row(task, lang) for task in tasks(request, Meter()))


def row(task: Task, lang: Lang) -> dict[str, Any]:
    """The task as `generate` yields it."""
    return {
        "id": task.id,
        "family": task.family,
        "level": task.level,
        "prompt": question(task.puzzle, lang),
        "solution": short_form(task.puzzle, task.plan.moves, lang) if task.plan else impossible_form(lang),
        "puzzle": json.dumps(task.puzzle.document, ensure_ascii=False),
        "solvable": task.plan is not None,
        "best": task.plan.cost if task.plan else None,
        "optimal_count": str(task.ways),
        "difficulty": difficulty_of(task.chance) if task.chance else None,
    }


def tasks(request: Request, meter: Meter) -> Iterator[Task]:
    """The meter's clock runs for the whole request, and its limit on states holds for each search."""
    for level in request.levels:
        if level >= FIRST_SEARCH_LEVEL:
            meter.tick(states_at(level))  # give up now at a level that is out of reach
    seen: set[str] = set()
    sources = {solvable: _in_turn(request, meter, seen, solvable) for solvable in (True, False)}
    for found, solvable in zip(range(request.n), _solvable_or_not(request), strict=False):
        task = next(sources[solvable], None)
        if task is None:
            raise GaveUp(_TOO_FEW[solvable].given(found=found, wanted=request.n))
        yield task


def _solvable_or_not(request: Request) -> Iterator[bool]:
    """For a share of a quarter, one of each four is impossible, at a random place among them."""
    if not request.impossible:
        yield from repeat(True)
    dice = Dice(request.seed, "solvable")
    for start, end in pairwise(ceil(n / request.impossible) for n in count()):
        impossible = dice.between(start, end - 1)
        yield from (at != impossible for at in range(start, end))


def _in_turn(request: Request, meter: Meter, seen: set[str], solvable: bool) -> Iterator[Task]:
    """The families take turns, in a new order each round, until all have run out."""
    dice = Dice(request.seed, "turns", solvable)
    left = [Steering(family, request, meter, seen, solvable=solvable).tasks() for family in request.families]
    while left:
        for source in dice.shuffled(left):
            if task := next(source, None):
                yield task
            else:
                left.remove(source)
