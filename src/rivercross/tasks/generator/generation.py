"""`generate`: mixes the families' tasks, solvable and impossible, and writes them as rows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise, repeat
from math import ceil
from typing import Any

from rivercross.solver.engine import Plan
from rivercross.support.errors import GaveUp, language
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang
from rivercross.support.reasons import Reason
from rivercross.tasks.generator.rating import difficulty_of
from rivercross.tasks.generator.request import Request
from rivercross.tasks.generator.selection import Selector, Task
from rivercross.wording.question import IMPOSSIBLE, question, short_form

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
    level: int | None = None,
    impossible: float = 0.0,
    unique: bool = False,
    split: str | None = None,
    lang: Lang = "en",
    edition: int = 1,
) -> Iterator[dict[str, Any]]:
    """Yield `n` distinct tasks as flat rows. If it finds too few, it raises `GaveUp` after the last of them.

    The same edition, seed and options give the same puzzles everywhere, and a larger `n` only adds rows.
    """
    request = Request.of(n, seed, family, level, impossible, unique, split, edition)
    lang = language(lang)
    return (row(task, lang) for task in tasks(request, Meter()))


def row(task: Task, lang: Lang) -> dict[str, Any]:
    rating, solvable = task.rating, task.rating.best is not None
    plan = rating.solution() if solvable else None
    return {
        "id": task.id,
        "family": task.family,
        "level": task.level,
        "prompt": question(rating.rules, lang),
        "solution": short_form(rating.rules, plan.moves) if isinstance(plan, Plan) else IMPOSSIBLE,
        "puzzle": json.dumps(rating.rules.document, ensure_ascii=False),
        "solvable": solvable,
        "best": rating.best,
        "optimal_count": str(rating.ways),
        "difficulty": difficulty_of(rating.chance) if solvable else None,
    }


def tasks(request: Request, meter: Meter) -> Iterator[Task]:
    """The meter's clock runs for the whole request, and its limit on states holds for each puzzle."""
    selectors = [Selector(family, request, meter) for family in request.families]
    sources = {solvable: _in_turn(selectors, request, solvable) for solvable in (True, False)}
    for found, solvable in zip(range(request.n), _solvable_or_not(request), strict=False):
        task = next(sources[solvable], None)
        if task is None:
            raise GaveUp(_TOO_FEW[solvable].given(found=found, wanted=request.n))
        yield task


def _solvable_or_not(request: Request) -> Iterator[bool]:
    """For a share of a quarter, one of each four is impossible, at a random place among them."""
    if not request.impossible:
        yield from repeat(True)
    dice = request.dice("solvable")
    for start, end in pairwise(ceil(n / request.impossible) for n in count()):
        impossible = dice.between(start, end - 1)
        yield from (at != impossible for at in range(start, end))


def _in_turn(selectors: Sequence[Selector], request: Request, solvable: bool) -> Iterator[Task]:
    """The families take turns, in a new order each round, until all have run out."""
    dice, left = request.dice("turns", solvable), list(selectors)
    while left:
        for selector in dice.shuffled(left):
            if task := selector.find(solvable):
                yield task
            else:
                left.remove(selector)
