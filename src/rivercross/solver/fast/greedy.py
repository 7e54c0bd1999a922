"""A river where each state has too many loads to try them all: take the first that loses nothing.

If the boat gets to the goal like that, the solution costs just what the heuristic said, so it is optimal.
Where the rules are loose this takes a few attempts for each crossing. Where it fails, it declines.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rivercross.rules.puzzle import Refusal
from rivercross.rules.river import Crossing, RiverState
from rivercross.solver.analysis import RiverAnalysis
from rivercross.solver.engine import Engine, Plan
from rivercross.support.limits import Meter

_MANY_LOADS = 500
_ATTEMPTS = 10_000  # for one crossing: about a second
_LOADS_SEEN = 100  # in the time of one attempt


class Solved(Engine[RiverState, Crossing]):
    """An engine that was only offered once it had its solution."""

    def __init__(self, analysis: RiverAnalysis, meter: Meter, plan: Plan[RiverState, Crossing]) -> None:
        super().__init__(analysis, meter)
        self.plan = plan

    def cheapest(self) -> Plan[RiverState, Crossing]:
        return self.plan


def offer(analysis: RiverAnalysis, meter: Meter, attempts: int = _ATTEMPTS) -> Solved | None:
    """An engine, if everyone is to gather on one of two banks, and losing nothing gets them there."""
    river = analysis.puzzle
    if river.timed or river.gathering is None or len(river.places) > 2:
        return None
    if not analysis.has_more_loads_than(_MANY_LOADS):
        return None
    length = analysis.heuristic(river.start)
    if length > min(analysis.max_cost, meter.max_states):
        return None
    state = river.start
    moves = []
    for to_go in reversed(range(length)):
        for move in islice(_losing_nothing(analysis, state, to_go, attempts * _LOADS_SEEN, meter), attempts):
            outcome = river.attempt(state, move)
            if not isinstance(outcome, Refusal):
                state, _ = outcome
                moves.append(move)
                break
        else:
            return None
    if not river.is_goal(state):
        return None
    return Solved(analysis, meter, Plan(tuple(moves), length))


def _losing_nothing(
    analysis: RiverAnalysis, state: RiverState, to_go: int, most_loads: int, meter: Meter
) -> Iterator[Crossing]:
    """The crossings after which the heuristic is at most `to_go`, among the first so many loads."""
    river = analysis.puzzle
    bound = analysis.bound
    here = state.boat
    returning = here == river.gathering
    away = bound.people - (analysis.arrived(state) or 0)
    may_be_away = bound.most_away(to_go, returning)
    if returning:
        fewest_aboard = 0
        most_aboard = min(may_be_away - away, bound.capacity)
        river = replace(river, boat=river.boat._replace(seats=most_aboard))
    else:
        fewest_aboard = away - may_be_away
    for load in meter.watch(islice(river.loads(state.groups[here]), most_loads)):
        if sum(n for _, n in load) >= fewest_aboard:
            yield river.crossing(here, 1 - here, load)
