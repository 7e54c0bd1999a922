"""Accelerators. Each gives the same costs and counts sooner, for puzzles of a shape that it recognises.

Each module's `offer` returns an engine, or declines with None. Those that restate the rules in their own
terms never see a puzzle with a feature that is not in `_KNOWN_FIELDS`. They are imported only once a puzzle
may need them, since a small one is solved in less time than that takes.
"""

from collections.abc import Callable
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
_MODEST = 300_000  # states times moves. Up to here, packed states are searched sooner than folded ones

# When bit sets pay
_FEWEST_PEOPLE = 11  # fewer are searched sooner than NumPy is imported
_MOST_PEOPLE = 24
_ALWAYS_QUICK = 18  # people
_FEW_LOADS = 2_000
_FEW_STATES = 20_000
_FEW_FOLDED_STATES = 200
_FEW_ATTEMPTS = 100

Offer = Callable[[RiverAnalysis, Meter], Engine[RiverState, Crossing] | None]


def accelerate(analysis: Analysis[S, M], question: Question, meter: Meter) -> Engine[S, M] | None:
    """An engine for this question, unless the puzzle is small or has a feature that is not known here."""
    if question in (Question.LIST_ALL, Question.COUNT_ALL, Question.COUNT_NAMED):
        return _for_all_solutions(analysis, question, meter)
    # A solution that is shown comes from the textbook where that is quick. A cost is the same from anywhere.
    if question is not Question.LEAST_COST and analysis.is_small:
        return None
    if not understands(analysis.puzzle):
        return None
    from rivercross.solver.fast import hybrid, layered

    if question is Question.SURVEY:
        return hybrid.offer_survey(analysis, meter)
    if isinstance(analysis, RiverAnalysis):
        return cast("Engine[S, M] | None", _for_a_river(analysis, question, meter))
    return layered.offer(analysis, meter)


def _for_a_river(
    analysis: RiverAnalysis, question: Question, meter: Meter
) -> Engine[RiverState, Crossing] | None:
    from rivercross.solver.fast import greedy, layered, symmetry, walkers

    if question in (Question.ALL_OPTIMAL, Question.REACHABLE):
        by_start = question is Question.REACHABLE
        return symmetry.offer(analysis, meter, by_start=by_start) or layered.offer(analysis, meter)
    is_modest = question is Question.LEAST_COST and analysis.is_within(_MODEST)
    return (
        walkers.offer(analysis, meter)
        or (is_modest and layered.offer(analysis, meter))
        or _for_a_few_dozen(analysis, meter)
        or symmetry.offer(analysis, meter)
        or greedy.offer(analysis, meter)
        or layered.offer(analysis, meter)
    )


def _for_a_few_dozen(analysis: RiverAnalysis, meter: Meter) -> Engine[RiverState, Crossing] | None:
    """Bit sets take as long whatever the rules, and need NumPy. So what may be far quicker is tried first."""
    from rivercross.solver.fast import greedy, layered, symmetry

    if not suits_bit_sets(analysis) or analysis.bound.people < _FEWEST_PEOPLE:
        return None
    if solved := greedy.offer(analysis, meter, attempts=_FEW_ATTEMPTS):
        return solved
    if _ends_soon(symmetry.offer, analysis, meter, _FEW_FOLDED_STATES):
        return symmetry.offer(analysis, meter)
    worth_a_try = analysis.bound.people > _ALWAYS_QUICK and not analysis.has_more_loads_than(_FEW_LOADS)
    if worth_a_try and _ends_soon(layered.offer, analysis, meter, _FEW_STATES):
        return layered.offer(analysis, meter)
    from rivercross.solver.fast import bit_sets

    return bit_sets.offer(analysis, meter)


def suits_bit_sets(analysis: RiverAnalysis) -> bool:
    """Whether it has two banks, no times or families, and few enough people, most of them individuals."""
    river = analysis.puzzle
    people = analysis.bound.people
    if len(river.places) > 2 or river.timed or river.cast.roles or people > _MOST_PEOPLE:
        return False
    return people * log10(2) <= analysis.magnitude + 1.5  # they tell the members of a kind apart


def _ends_soon(offer: Offer, analysis: RiverAnalysis, meter: Meter, states: int) -> bool:
    try:
        engine = offer(analysis, meter.for_side_search(states))
        return bool(engine and engine.cheapest())
    except GaveUp:
        meter.tick()
        return False


def _for_all_solutions(analysis: Analysis[S, M], question: Question, meter: Meter) -> Engine[S, M] | None:
    """These work on the graph that any puzzle's own moves make, so they need to know no feature."""
    if question is not Question.COUNT_NAMED and _is_tiny(analysis, meter):
        return None
    from rivercross.solver.fast import packed, suffix_cache
    from rivercross.solver.fast.path_counting import PathCounter

    if question is Question.LIST_ALL:
        return suffix_cache.offer(analysis, meter)
    if question is Question.COUNT_ALL and understands(analysis.puzzle):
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
    if type(puzzle) is River:
        parts = [puzzle.cast, puzzle.boat, *puzzle.cast.singles, *puzzle.cast.roles]
    elif type(puzzle) is Jugs:
        parts = []
    else:
        return False
    return all(map(_is_known, [puzzle, puzzle.goal, *puzzle.rules, *parts]))


def _is_known(part: object) -> bool:
    record: type = type(part)
    if record not in _KNOWN_FIELDS:
        return False
    return all(getattr(part, name) == default for name, default in _unknown_fields(record).items())


@cache
def _unknown_fields(record: type) -> dict[str, object]:
    """Each with its default. A field that is left at its default changes nothing, so it does no harm."""
    if is_dataclass(record):
        defaults = {field.name: field.default for field in fields(record)}
    else:  # a named tuple
        defaults = dict.fromkeys(vars(record)["_fields"], MISSING) | vars(record)["_field_defaults"]
    known = _KNOWN_FIELDS[record].split()
    return {name: default for name, default in defaults.items() if name not in known}
