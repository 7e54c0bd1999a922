"""Each question about a puzzle, put to the search that suits it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import inf
from typing import Any

from rivercross.errors import GaveUp
from rivercross.limits import Meter
from rivercross.puzzles.guest import model_of
from rivercross.puzzles.protocol import Model, Puzzle, Space, Step, UnitSpace
from rivercross.search import best_first, layers, listing
from rivercross.search.best_first import Exhausted, Tally
from rivercross.search.corridor import Corridor
from rivercross.search.graph import explore
from rivercross.search.listing import Bundle, Piece
from rivercross.search.results import Impossible, Solution
from rivercross.words import reasons
from rivercross.words.phrase import Message, digits

AnyPuzzle = Puzzle[Any, Any]

_SIDE_STATES = 20_000  # for searches that would help, but that the answer does not depend on
_SIDE_SECONDS = 1.0


def solve(puzzle: AnyPuzzle, meter: Meter) -> Solution[Any, Any] | Impossible:
    model = _model(puzzle, meter)
    if obstacle := model.obstacle():
        return Impossible(puzzle, obstacle)
    space = model.quick_space(meter)
    path = _cheapest(space, meter, _ceiling(model))
    if isinstance(path, Exhausted):
        return Impossible(puzzle, _explain(model, space, path, meter))
    return _solution(puzzle, space, space.realise(path))


def least_cost(puzzle: AnyPuzzle, meter: Meter) -> int | None:
    """The cost of an optimal solution, or None if there is no solution."""
    model = _model(puzzle, meter)
    return _least_cost(model, meter, _ceiling(model))


def count_optimal(puzzle: AnyPuzzle, meter: Meter, *, named: bool = False) -> Tally:
    model = _model(puzzle, meter)
    if model.obstacle():
        return Tally(None, 0)
    space = model.quick_space(meter, named=named)
    if isinstance(space, UnitSpace):
        return layers.tally(space, meter, _ceiling(model))
    return best_first.tally(space, meter, _ceiling(model))[0]


def count_all(puzzle: AnyPuzzle, meter: Meter, *, named: bool = False) -> int:
    from rivercross.search.counting import count_paths

    model = _model(puzzle, meter)
    if _surely_impossible(model, meter):
        return 0
    try:
        space = model.quick_space(meter, named=named)
        if space.merges_states:  # a path may pass through two states that are alike, so they must stay apart
            space = model.space(meter, named=named)
        return count_paths(explore(space, meter), meter, _ceiling(model))
    except GaveUp as limit:
        if limit.message.phrase is reasons.TOO_LONG:
            raise
        raise GaveUp(reasons.COUNT_LIMITS[limit.code](reason=limit.message, **limit.message.facts)) from None


def solutions(puzzle: AnyPuzzle, meter: Meter, *, optimal: bool = False) -> Iterator[Solution[Any, Any]]:
    model = _model(puzzle, meter)  # a bad argument fails now, not at the first `next`
    return _optimal_solutions(puzzle, model, meter) if optimal else _all_solutions(puzzle, meter)


def bundles(
    puzzle: AnyPuzzle, meter: Meter, spell: Callable[[Step], Piece], join: Callable[[list[Piece]], Piece]
) -> Iterator[Bundle[Piece]]:
    """Every solution, for a view that can write many at a time."""
    model = _model(puzzle, meter)
    if not _surely_impossible(model, meter):
        yield from listing.bundles(model.space(meter), meter, _ceiling(model), spell, join)


def sample(puzzle: AnyPuzzle, meter: Meter, n: int, seed: int | None) -> Iterator[Solution[Any, Any]]:
    from random import Random

    model, random = _model(puzzle, meter), Random(seed)

    def draws() -> Iterator[Solution[Any, Any]]:
        if corridor := _corridor(model, meter):
            for _, path in zip(range(n), corridor.random_paths(meter, random), strict=False):
                yield _solution(puzzle, corridor, corridor.space.realise(path, random))

    return draws()


def _all_solutions(puzzle: AnyPuzzle, meter: Meter) -> Iterator[Solution[Any, Any]]:
    for bundle in bundles(puzzle, meter, lambda step: (step,), lambda pieces: tuple(chain(*pieces))):
        for ending in bundle.endings:
            meter.tick()
            yield _solution(puzzle, None, bundle.opening + ending)


def _optimal_solutions(puzzle: AnyPuzzle, model: Model, meter: Meter) -> Iterator[Solution[Any, Any]]:
    if corridor := _corridor(model, meter):
        space = corridor.space.unfold(corridor)
        for path in listing.paths(space, meter):
            yield _solution(puzzle, space, path)


def _solution(puzzle: AnyPuzzle, space: Space | None, steps: Sequence[Step]) -> Solution[Any, Any]:
    moves, nodes, costs = zip(*steps, strict=True) if steps else ((), (), ())
    states = (puzzle.start, *nodes) if space is None or space.holds_states else None
    return Solution(puzzle, moves, sum(costs), states)


def _model(puzzle: AnyPuzzle, meter: Meter) -> Model:
    model = model_of(puzzle)
    meter.foresee(model.least_length())
    return model


def _ceiling(model: Model) -> float:
    return inf if model.max_cost is None else model.max_cost


def _cheapest(space: Space, meter: Meter, max_cost: float) -> list[Step] | Exhausted:
    if isinstance(space, UnitSpace):
        return layers.cheapest(space, meter, max_cost)
    return best_first.cheapest(space, meter, max_cost)


def _least_cost(model: Model, meter: Meter, max_cost: float) -> int | None:
    if model.obstacle():
        return None
    path = _cheapest(model.quick_space(meter), meter, max_cost)
    return None if isinstance(path, Exhausted) else sum(cost for _, _, cost in path)


def _corridor(model: Model, meter: Meter) -> Corridor | None:
    if model.obstacle():
        return None
    space = model.quick_space(meter)
    if isinstance(space, UnitSpace):
        found = layers.corridor(space, meter, _ceiling(model))
        return None if isinstance(found, Exhausted) else found
    tally, settled = best_first.tally(space, meter, _ceiling(model))
    return Corridor.within(space, settled) if tally.ways else None


def _surely_impossible(model: Model, meter: Meter) -> bool:
    """A quick space may prove this where the full one is far too large to go through."""
    try:
        return _least_cost(model, meter.share(_SIDE_STATES, _SIDE_SECONDS), _ceiling(model)) is None
    except GaveUp:
        meter.tick()
        return False


def _explain(model: Model, space: Space, search: Exhausted, meter: Meter) -> Message:
    side = meter.share(_SIDE_STATES, _SIDE_SECONDS)
    if search.cut_short:
        try:
            best = _least_cost(model, side, inf)
        except GaveUp:
            best = None
        least = reasons.LEAST_COST(best=best) if best else ""
        return reasons.TOO_COSTLY(max_cost=model.max_cost, best=best, least=least)
    try:
        states, most_across = space.survey(search.nodes)
    except (
        GaveUp
    ):  # only spaces with a state to a node take long enough, and the proof stands without the figure
        states, most_across = len(search.nodes), None
    try:
        easier = (seats for seats, repair in model.repairs() if _least_cost(repair, side, _ceiling(repair)))
        seats = next(easier, None)
    except GaveUp:
        seats = None
    return reasons.EXHAUSTED(
        states=states,
        reachable=digits(states),
        most_across=most_across,
        furthest="" if most_across is None else model.furthest(most_across),
        seats_needed=seats,
        repair=reasons.MORE_SEATS(seats=seats) if seats else "",
    )
