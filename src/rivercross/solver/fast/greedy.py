"""A river where each state has too many loads to try them all: take the first that loses nothing.

If the boat gets to the goal like that, the solution costs just what the heuristic said, so it is optimal.
Where the rules are loose this takes a few attempts for each crossing. Where it fails, it declines.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rivercross.rules.puzzle import Refusal
from rivercross.rules.river import Crossing, RiverState
from rivercross.solver.analysis import Analysis, RiverAnalysis
from rivercross.solver.engine import Engine, Plan
from rivercross.support.limits import Meter

_MANY_LOADS = 500
_LOADS_SEEN, _ATTEMPTS = 1_000_000, 10_000  # for one crossing: about a second


def offer(analysis: Analysis, meter: Meter, many_loads: int = _MANY_LOADS) -> Engine | None:
    if not isinstance(analysis, RiverAnalysis):
        return None
    river = analysis.puzzle
    if (
        river.timed
        or river.gathering is None
        or len(river.places) > 2
        or not analysis.has_more_loads_than(many_loads)
    ):
        return None
    state, moves, length = river.start, [], analysis.heuristic(river.start)
    if length > min(analysis.max_cost, meter.max_states):
        return None
    for to_go in reversed(range(length)):
        for move in islice(_losing_nothing(analysis, state, to_go, meter), _ATTEMPTS):
            if not isinstance(outcome := river.attempt(state, move), Refusal):
                state = outcome[0]
                moves.append(move)
                break
        else:
            return None
    return _Solved(analysis, meter, Plan(tuple(moves), length)) if river.is_goal(state) else None


def _losing_nothing(
    analysis: RiverAnalysis, state: RiverState, to_go: int, meter: Meter
) -> Iterator[Crossing]:
    """The crossings after which the heuristic is at most `to_go`."""
    river, bound, here = analysis.puzzle, analysis.bound, state.boat
    returning = here == river.gathering
    spare = bound.most_away(to_go, returning) - bound.people + (analysis.arrived(state) or 0)
    if returning:
        river = replace(river, boat=river.boat._replace(seats=min(spare, bound.capacity)))
    for load in meter.watch(islice(river.loads(state.groups[here]), _LOADS_SEEN)):
        if returning or sum(n for _, n in load) >= -spare:
            yield river.crossing(here, 1 - here, load)


class _Solved(Engine):
    def __init__(self, analysis: Analysis, meter: Meter, path: Plan) -> None:
        super().__init__(analysis, meter)
        self.path = path

    def cheapest(self) -> Plan:
        return self.path
