"""Accelerators. Each gives the same costs and counts sooner, for puzzles of a shape that it recognises.

Each module's `offer` returns an engine, or declines with None. Those that restate the rules in their own
terms never see a puzzle with a feature that is not in `_KNOWN_FIELDS`.
"""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from math import log10
from typing import cast

from rivercross.rules.boat import Boat
from rivercross.rules.cast import Cast, Kind
from rivercross.rules.conditions import Rule
from rivercross.rules.jugs import JugGoal, Jugs
from rivercross.rules.puzzle import M, S
from rivercross.rules.river import Crossing, Goal, River, RiverState
from rivercross.solver.analysis import Analysis, RiverAnalysis
from rivercross.solver.engine import Engine, Question
from rivercross.solver.fast import greedy, hybrid, layered, packed, suffix_cache, symmetry, walkers
from rivercross.solver.fast.path_counting import PathCounter
from rivercross.solver.graph import explore
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

_SHARED_FIELDS = "start max_cost title unit document goal rules"
_KNOWN_FIELDS: dict[type, str] = {
    River: f"{_SHARED_FIELDS} places routes cast boat scene",
    Jugs: f"{_SHARED_FIELDS} names sizes tap pours by_volume",
    Boat: "seats max_weight rowers crew",
    Cast: "singles roles",
    Kind: "name number label plural measure aliases weight time role family",
    Goal: "wanted boat",
    JugGoal: "levels any total",
    Rule: "never condition because says on_land in_boat at",
}
_TINY_GRAPH = 60  # states and moves, which leave too few paths to be worth more than backtracking

# When bit sets pay
_FEWEST_PEOPLE = 11  # fewer are searched sooner than NumPy is imported
_MOST_PEOPLE = 24
_ALWAYS_QUICK = 18  # people
_FEW_LOADS = 2_000
_FEW_STATES = 20_000


def accelerate(analysis: Analysis[S, M], question: Question, meter: Meter) -> Engine[S, M] | None:
    """An engine for this question, unless the puzzle is small or has a feature that is not known here."""
    if question in (Question.LIST_ALL, Question.COUNT_ALL, Question.COUNT_NAMED):
        return _for_all_solutions(analysis, question, meter)
    if analysis.is_small or not understands(analysis.puzzle):
        return None
    if question is Question.SURVEY:
        return hybrid.offer_survey(analysis, meter)
    if isinstance(analysis, RiverAnalysis):
        return cast("Engine[S, M] | None", _for_a_river(analysis, question, meter))
    return layered.offer(analysis, meter)


def _for_a_river(
    analysis: RiverAnalysis, question: Question, meter: Meter
) -> Engine[RiverState, Crossing] | None:
    if question is not Question.CHEAPEST:
        return symmetry.offer(analysis, meter) or layered.offer(analysis, meter)
    return (
        walkers.offer(analysis, meter)
        or offer_bit_sets(analysis, meter)
        or symmetry.offer(analysis, meter)
        or greedy.offer(analysis, meter)
        or layered.offer(analysis, meter)
    )


def offer_bit_sets(
    analysis: RiverAnalysis, meter: Meter, fewest: int = _FEWEST_PEOPLE
) -> Engine[RiverState, Crossing] | None:
    """Bit sets need NumPy, so whether they would pay is settled before they are imported."""
    people = analysis.bound.people
    # They tell the members of a kind apart, so it must not be a puzzle of a few large kinds.
    mostly_individuals = people * log10(2) <= analysis.magnitude + 1.5
    if not (fewest <= people <= _MOST_PEOPLE and mostly_individuals):
        return None
    if not analysis.unit_costs or len(analysis.puzzle.places) > 2 or analysis.puzzle.cast.roles:
        return None
    if people > _ALWAYS_QUICK and _is_easy(analysis, meter):
        return None
    from rivercross.solver.fast import bit_sets

    return bit_sets.offer(analysis, meter)


def _is_easy(analysis: RiverAnalysis, meter: Meter) -> bool:
    """Whether a search of single states ends soon, because the rules are very tight or very loose."""
    if analysis.has_more_loads_than(_FEW_LOADS):
        return False
    try:
        engine = layered.offer(analysis, meter.for_side_search(_FEW_STATES))
        return bool(engine and engine.cheapest())
    except GaveUp:
        meter.tick()
        return False


def _for_all_solutions(analysis: Analysis[S, M], question: Question, meter: Meter) -> Engine[S, M] | None:
    """These work on the graph that any puzzle's own moves make, so they need to know no feature."""
    if question is Question.COUNT_NAMED:
        return PathCounter(analysis, meter)
    if _is_tiny(analysis, meter):
        return None
    if question is Question.LIST_ALL:
        return suffix_cache.offer(analysis, meter)
    if understands(analysis.puzzle):
        return PathCounter(analysis, meter, packed.pack(analysis, meter))
    return PathCounter(analysis, meter)


def _is_tiny(analysis: Analysis[S, M], meter: Meter) -> bool:
    side = meter.for_side_search(_TINY_GRAPH)
    try:
        explore(analysis.metered(side), side)
    except GaveUp:
        return False
    return True


def understands(puzzle: object) -> bool:
    """Whether it is exactly a river or jugs, and neither it nor a part of it uses an unknown field."""
    return type(puzzle) in _KNOWN_FIELDS and _is_known(puzzle)


def _is_known(part: object) -> bool:
    if type(part) is tuple:
        return all(map(_is_known, part))
    record: type = type(part)
    if record not in _KNOWN_FIELDS:
        return True
    if any(getattr(part, name) != default for name, default in _unknown_fields(record).items()):
        return False
    return all(_is_known(getattr(part, name)) for name in _KNOWN_FIELDS[record].split())


@cache
def _unknown_fields(record: type) -> dict[str, object]:
    """Each with its default. A field that is left at its default changes nothing, so it does no harm."""
    if is_dataclass(record):
        defaults = {field.name: field.default for field in fields(record)}
    else:  # a named tuple
        defaults = dict.fromkeys(vars(record)["_fields"], MISSING) | vars(record)["_field_defaults"]
    known = _KNOWN_FIELDS[record].split()
    return {name: default for name, default in defaults.items() if name not in known}
