"""Accelerators. Each gives the same costs and counts sooner, for puzzles of a shape that it recognises.

Each module in `_ACCELERATORS` has `offer(analysis, meter)`, which returns an engine or declines with None.
They restate the rules in their own terms, so none sees a puzzle with a feature that is not in `_KNOWN`.
"""

from dataclasses import MISSING, fields, is_dataclass
from importlib import import_module
from typing import Any

from rivercross.rules.boat import Boat
from rivercross.rules.cast import Cast, Kind
from rivercross.rules.conditions import Rule
from rivercross.rules.jugs import JugGoal, Jugs
from rivercross.rules.river import Goal, River
from rivercross.solver.analysis import Analysis
from rivercross.solver.engine import Engine, Question
from rivercross.solver.graph import explore
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

_ACCELERATORS = {  # in order of preference
    Question.CHEAPEST: ("walkers", "bit_sets", "symmetry", "greedy", "layered"),
    Question.ALL_OPTIMAL: ("symmetry", "layered"),
    Question.REACHABLE: ("symmetry", "layered"),
}
_SHARED = "start max_cost title unit document goal rules"
_KNOWN: dict[type, str] = {
    River: f"{_SHARED} places routes cast boat scene",
    Jugs: f"{_SHARED} names sizes tap by_volume",
    Boat: "seats max_weight rowers crew",
    Cast: "singles roles",
    Kind: "name number label plural measure aliases weight time role family",
    Goal: "wanted boat",
    JugGoal: "levels any total",
    Rule: "never condition because on_land in_boat",
}
_TINY_GRAPH = 60  # states and moves, which leave too few paths to be worth more than backtracking


def accelerate(analysis: Analysis, question: Question, meter: Meter) -> Engine | None:
    """An engine for this question, unless the puzzle is small or has a feature that is not known here."""
    if question not in _ACCELERATORS:
        return _for_all_solutions(analysis, question, meter)
    if analysis.is_small or not understands(analysis.puzzle):
        return None
    offers = (import_module(f"{__name__}.{name}").offer(analysis, meter) for name in _ACCELERATORS[question])
    return next(filter(None, offers), None)


def understands(puzzle: Any) -> bool:
    """Whether it is exactly a river or jugs, and neither it nor a part of it uses an unknown field."""
    return type(puzzle) in _KNOWN and _is_known(puzzle)


def _is_known(part: Any) -> bool:
    if type(part) is tuple:
        return all(map(_is_known, part))
    if type(part) not in _KNOWN:
        return True
    known = _KNOWN[type(part)].split()
    return all(
        _is_known(getattr(part, name)) if name in known else getattr(part, name) == default
        for name, default in _DEFAULTS[type(part)].items()
    )


def _defaults(record: Any) -> dict[str, object]:
    if is_dataclass(record):
        return {field.name: field.default for field in fields(record)}
    return dict.fromkeys(record._fields, MISSING) | dict(record._field_defaults)


_DEFAULTS = {record: _defaults(record) for record in _KNOWN}


def _for_all_solutions(analysis: Analysis, question: Question, meter: Meter) -> Engine | None:
    """These work on the graph that any puzzle's own moves make, so they need to know no feature."""
    if question is not Question.COUNT_NAMED and _is_tiny(analysis, meter):
        return None
    if question is Question.LIST_ALL:
        from rivercross.solver.fast.suffix_cache import SuffixCache

        return SuffixCache.offer(analysis, meter)
    from rivercross.solver.fast.layered import offer
    from rivercross.solver.fast.path_counting import PathCounter

    packed = question is Question.COUNT_ALL and understands(analysis.puzzle) and offer(analysis, meter)
    return PathCounter(analysis, meter, packed.puzzle if packed else None)


def _is_tiny(analysis: Analysis, meter: Meter) -> bool:
    side = meter.for_side_search(_TINY_GRAPH)
    try:
        return bool(explore(analysis.metered(side), side))
    except GaveUp:
        return False
