"""Two banks and a couple of dozen people: breadth-first search over whole sets of states at once.

However many loads the boat can take, a crossing is a few passes over the set for each person.
"""

from math import log10

from rivercross.solver.analysis import Analysis, RiverAnalysis
from rivercross.solver.engine import Engine
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter

_FEWEST, _MOST = 11, 24  # people. Fewer are searched sooner than NumPy is imported
_ALWAYS_QUICK = 18  # people
_FEW_LOADS, _FEW_STATES = 2_000, 20_000


def offer(analysis: Analysis, meter: Meter, fewest: int = _FEWEST) -> Engine | None:
    if not isinstance(analysis, RiverAnalysis):
        return None
    river, people = analysis.puzzle, analysis.bound.people
    two_banks = len(river.places) == 2 and river.destinations(0)
    # Members of one kind are told apart here, so it must not be a puzzle of a few large kinds.
    mostly_individuals = people * log10(2) <= analysis.magnitude + 1.5
    if (
        not (two_banks and mostly_individuals and fewest <= people <= _MOST)
        or river.timed
        or river.cast.roles
    ):
        return None
    if people > _ALWAYS_QUICK and not analysis.has_more_loads_than(_FEW_LOADS) and _is_easy(analysis, meter):
        return None
    from rivercross.solver.fast.bit_search import BitSetEngine

    return BitSetEngine.offer(analysis, meter)


def _is_easy(analysis: RiverAnalysis, meter: Meter) -> bool:
    """Whether a search of single states ends soon, because the rules are very tight or very loose."""
    from rivercross.solver.fast import layered

    try:
        engine = layered.offer(analysis, meter.for_side_search(_FEW_STATES))
        return bool(engine and engine.cheapest())
    except GaveUp:
        meter.tick()
        return False
