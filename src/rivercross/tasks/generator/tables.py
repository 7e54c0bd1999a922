"""A small draft's moves, worked out several times sooner than by `attempt`.

Steering rates many drafts for each task. These tables know only what the families draw: rivers with two
banks, the usual goal, and no rule that names a place or the boat; and jugs with no rule about the total.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate, compress
from operator import mul
from typing import Any

import numpy as np

from rivercross.rules import RiverOrJugs, by_kind
from rivercross.rules.jugs import DRAIN, TAP, Jugs, Pour
from rivercross.rules.puzzle import Puzzle, Step
from rivercross.rules.river import Crossing, River
from rivercross.solver.analysis import SimplePuzzle
from rivercross.solver.engine import Encoded


def tabulated(puzzle: RiverOrJugs) -> Puzzle[Encoded, Encoded]:
    """The same moves in the same order, between plainer states."""
    match by_kind(puzzle):
        case River() as river:
            return _river(river)
        case Jugs() as jugs:
            return _jugs(jugs)


def _river(river: River) -> Puzzle[tuple[int, int], Crossing]:
    """A state is the number of the group that is with the boat, and the boat's bank.

    A group's number has a digit for each kind, so the numbers of two groups add up to that of both together.
    """
    radices = [n + 1 for n in river.cast.everyone]
    *strides, size = accumulate(radices, mul, initial=1)
    everyone = size - 1
    groups = np.arange(size) // np.array(strides)[:, None] % np.array(radices)[:, None]  # a row for each kind
    safe_on_land, safe_in_boat = _safety(river, groups)
    may_stay = safe_on_land & safe_on_land[::-1]  # the others will be on the other bank

    loads = []
    for load in river.loads(river.cast.everyone):
        number = sum(n * strides[kind] for kind, n in load)
        if safe_in_boat[number] and not river.boat.refusal(river.cast, load):
            crossings = river.crossing(0, 1, load), river.crossing(1, 0, load)
            loads.append((number, crossings, river.duration(load)))
    numbers = np.array([number for number, _, _ in loads], int)
    is_legal = may_stay[np.arange(size)[:, None] - numbers]  # a row for each group, a column for each load
    for present in groups:
        is_legal &= present[:, None] >= present[numbers]

    @cache
    def moves(state: tuple[int, int]) -> list[Step[Crossing, tuple[int, int]]]:
        group, bank = state
        return [
            (crossings[bank], (everyone - group + load, 1 - bank), cost)
            for load, crossings, cost in compress(loads, is_legal[group].tolist())
        ]

    start = sum(map(mul, river.start.groups[0], strides)), 0
    return SimplePuzzle(start, (everyone, 1).__eq__, moves)


def _safety(river: River, groups: Any) -> tuple[Any, Any]:
    """For each group, whether it keeps the rules on land, and in the boat."""
    census = river.cast.full_census(groups, partial(np.sum, axis=0))
    on_land = np.ones(groups.shape[1], bool)
    in_boat = on_land.copy()
    for rule in river.rules:
        for each in river.cast.censuses_for(rule, census):
            kept = rule.condition.value(each) == 0
            if rule.on_land:
                on_land &= kept
            if rule.in_boat:
                in_boat &= kept
    on_land[0] = True  # a group with nobody in it breaks no rule
    return on_land, in_boat


def _jugs(jugs: Jugs) -> Puzzle[tuple[int, ...], Pour]:
    """A state is a plain tuple. While a pour is worked out, the tap and the drain are two more jugs."""
    plenty = sum(jugs.sizes)
    sizes = (*jugs.sizes, plenty, plenty)
    position = jugs.position | {TAP: -2, DRAIN: -1}
    ways = [(source, target, position[source], position[target]) for source, target in jugs.ways_to_pour()]

    @cache
    def is_safe(levels: Sequence[int]) -> bool:
        census = dict(zip(jugs.names, levels, strict=True))
        return not any(rule.condition.value(census) for rule in jugs.rules)

    @cache
    def moves(state: tuple[int, ...]) -> list[Step[Pour, tuple[int, ...]]]:
        before = (*state, plenty, 0)
        steps = []
        for source, target, out_of, into in ways:
            if amount := min(before[out_of], sizes[into] - before[into]):
                levels = list(before)
                levels[out_of] -= amount
                levels[into] += amount
                after = tuple(levels[:-2])
                if is_safe(after):
                    steps.append((Pour(source, target, amount), after, amount if jugs.by_volume else 1))
        return steps

    return SimplePuzzle(tuple(jugs.start), jugs.is_goal, moves)  # type: ignore[arg-type]
