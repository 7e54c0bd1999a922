"""Each question about a puzzle, put to an engine: the plain one, unless an accelerator offers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

from rivercross.rules import loaded
from rivercross.rules.puzzle import M, Puzzle, S, Step
from rivercross.solver.analysis import Analysis, analysis_of
from rivercross.solver.engine import Batch, Encoded, Engine, Piece, Plan, Question, Survey
from rivercross.solver.fast import accelerate
from rivercross.solver.graph import explore
from rivercross.solver.search import Exhausted, Tally
from rivercross.support.errors import GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import Message
from rivercross.support.reasons import Reason
from rivercross.support.text import digits
from rivercross.wording import wording_of

# For searches that would help, but that no answer depends on
_SIDE_STATES = 20_000
_SIDE_SECONDS = 1.0


def solve(puzzle: Puzzle[S, M], meter: Meter) -> Plan[S, M] | Reason:
    """An optimal solution, or the reason why there is none."""
    analysis = analyse(puzzle, meter)
    if obvious_reason := analysis.obstacle():
        return obvious_reason
    engine = _engine(analysis, Question.CHEAPEST, meter)
    found = engine.cheapest()
    if isinstance(found, Exhausted):
        return explain(engine, found)
    return found


def analyse(puzzle: Puzzle[S, M], meter: Meter) -> Analysis[S, M]:
    """What is known of the puzzle without a search. The meter learns from it what to expect."""
    analysis = analysis_of(puzzle)
    meter.expect(analysis.least_length(), analysis.magnitude)
    return analysis


def _engine(analysis: Analysis[S, M], question: Question, meter: Meter) -> Engine[S, M]:
    if accelerator := accelerate(analysis, question, meter):
        return accelerator
    if question in (Question.CHEAPEST, Question.ALL_OPTIMAL):
        analysis.count_first_moves(meter)
    return Engine(analysis, meter)


def explain(engine: Engine[S, M], found: Exhausted[Encoded]) -> Reason:
    """Why a search found no solution, with whatever a brief further look can add."""
    side = engine.meter.for_side_search(_SIDE_STATES, _SIDE_SECONDS)
    puzzle = engine.analysis.puzzle
    if found.cut_short:
        best = found.best or _cost_without_a_limit(puzzle, side)
        return wording_of(loaded(puzzle)).too_costly(best)
    states = engine.count_states(found.reached)
    most_across = seats_needed = None
    with suppress(GaveUp):
        most_across = engine.most_arrived(found.reached)
    with suppress(GaveUp):
        seats_needed = _seats_needed(engine.analysis, side)
    repair = Message(". It could be done if {seats} could cross at a time", seats=seats_needed)
    return Reason(
        "exhausted",
        "only {states:position|positions} can be reached, and the goal is not among them{furthest}{repair}",
        states=states,
        furthest="" if most_across is None else wording_of(loaded(puzzle)).furthest(most_across),
        repair=repair if seats_needed else "",
        reachable=digits(states),
        most_across=most_across,
        seats_needed=seats_needed,
    )


def _cost_without_a_limit(puzzle: Puzzle[S, M], meter: Meter) -> int | None:
    analysis = analyse(puzzle, meter)
    analysis.max_cost = inf
    try:
        plan = _cheapest(analysis, meter)
    except GaveUp:
        return None
    return plan.cost if plan else None


def _seats_needed(analysis: Analysis[S, M], meter: Meter) -> int | None:
    for seats, easier in analysis.with_more_seats():
        if cheapest(easier, meter):
            return seats
    return None


# One solution, with no time spent on why there is none


def cheapest(puzzle: Puzzle[S, M], meter: Meter) -> Plan[S, M] | None:
    """Any optimal solution, or None if there is no solution."""
    return _cheapest(analyse(puzzle, meter), meter)


def least_cost(puzzle: Puzzle[S, M], meter: Meter) -> int | None:
    """The cost of an optimal solution, or None if there is no solution."""
    plan = _cheapest(analyse(puzzle, meter), meter, Question.LEAST_COST)
    return plan.cost if plan else None


def _cheapest(
    analysis: Analysis[S, M], meter: Meter, question: Question = Question.CHEAPEST
) -> Plan[S, M] | None:
    if analysis.obstacle():
        return None
    accelerator = accelerate(analysis, question, meter)
    found = accelerator.cheapest() if accelerator else Engine(analysis, meter).any_cheapest()
    return None if isinstance(found, Exhausted) else found


# The optimal solutions


def count_optimal(puzzle: Puzzle[S, M], meter: Meter, *, named: bool = False) -> Tally:
    """The least cost, and how many solutions have it. `named` tells everyone apart."""
    analysis = analyse(puzzle, meter)
    if analysis.obstacle():
        return Tally(None, 0)
    return _engine(analysis, Question.ALL_OPTIMAL, meter).count_optimal(named=named)


def survey(puzzle: Puzzle[S, M], meter: Meter) -> Survey[M]:
    """What `count_optimal` tells, and how many states A* must expand. For rating a puzzle."""
    analysis = analyse(puzzle, meter)
    if analysis.obstacle():
        return Survey(Tally(None, 0), 0, lambda: None)
    return _engine(analysis, Question.SURVEY, meter).survey()


def list_optimal(puzzle: Puzzle[S, M], meter: Meter) -> Iterator[Plan[S, M]]:
    """Each optimal solution, in the puzzle's order."""
    analysis = analyse(puzzle, meter)
    if not analysis.obstacle():
        yield from _engine(analysis, Question.ALL_OPTIMAL, meter).list_optimal()


def sample(puzzle: Puzzle[S, M], meter: Meter, random: Random) -> Iterator[Plan[S, M]]:
    """Optimal solutions without end, each drawn uniformly."""
    analysis = analyse(puzzle, meter)
    if not analysis.obstacle():
        yield from _engine(analysis, Question.ALL_OPTIMAL, meter).sample(random)


# All solutions


def count_all(puzzle: Puzzle[S, M], meter: Meter, *, named: bool = False) -> int:
    """How many solutions there are. `named` tells everyone apart."""
    analysis = analyse(puzzle, meter)
    if _surely_impossible(analysis, meter):
        return 0
    question = Question.COUNT_NAMED if named else Question.COUNT_ALL
    try:
        return _engine(analysis, question, meter).count_all(named=named)
    except GaveUp as limit:
        if limit.message is meter.too_long:
            raise
        advice = Message("{reason}. Counting only the optimal solutions (--optimal) is far cheaper")
        raise limit.advising(advice) from None


def list_all(puzzle: Puzzle[S, M], meter: Meter) -> Iterator[Plan[S, M]]:
    """Every solution, in the puzzle's order."""
    for batch in list_in_batches(puzzle, meter, tuple):
        for suffix in meter.watch(batch.suffixes):
            yield Plan.of(batch.prefix + suffix)


def list_in_batches(
    puzzle: Puzzle[S, M], meter: Meter, render: Callable[[Sequence[Step[M, S]]], Piece]
) -> Iterator[Batch[Piece]]:
    """Every solution, for a view that can write many at a time."""
    analysis = analyse(puzzle, meter)
    if not _surely_impossible(analysis, meter):
        yield from _engine(analysis, Question.LIST_ALL, meter).list_all(render)


def _surely_impossible(analysis: Analysis[S, M], meter: Meter) -> bool:
    """A brief search for one solution may prove this, where all the paths are far too many to try."""
    try:
        return _cheapest(analysis, meter.for_side_search(_SIDE_STATES, _SIDE_SECONDS)) is None
    except GaveUp:
        meter.tick()  # the whole request may be out of time too
        return False


def count_ahead(
    puzzle: Puzzle[S, M], meter: Meter, most: int, check_size: Callable[[int, int], None], **how: Any
) -> None:
    """Briefly explore an accelerator's encoding, so that even a thousand couples are found too many at once.

    `check_size` is told how many states there are so far, and the last one's depth. It raises past `most`.
    `how` has options for `explore`.
    """
    engine = accelerate(analysis_of(puzzle), Question.REACHABLE, meter)
    if not engine:
        return
    states = 1

    def count(state: object, depth: int) -> None:
        nonlocal states
        states += engine.count_states([state])
        check_size(states, depth)

    side = meter.for_side_search(11 * most)  # room for ten moves from each
    with suppress(GaveUp):
        explore(engine.puzzle, side, on_found=count, **how)
