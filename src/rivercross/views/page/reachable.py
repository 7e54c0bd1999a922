"""Every state and move that a page needs, or a quick refusal where they are too many."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from rivercross.rules import RiverOrJugs
from rivercross.rules.puzzle import Step
from rivercross.solver.graph import Graph, explore
from rivercross.solver.solving import quick_encoding
from rivercross.support import limits
from rivercross.support.errors import BadInput, GaveUp
from rivercross.support.limits import Meter
from rivercross.support.messages import Message, Text
from rivercross.support.reasons import Reason

MOST_CHOICES = 2_000_000  # legal or not, in all states together
MOST_LOADS = 100_000
MOST_FIGURES = 1_000

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int], Generic[T]):
    """Numbers things from 0 as they are first looked up, so that a table lists each only once."""

    def __missing__(self, thing: T) -> int:
        self[thing] = len(self)
        return self[thing]


def check_fits(size: int, limit: int, what: Text) -> None:
    if size > limit:
        raise BadInput(
            Reason(
                "too_large",
                "a page holds {limit} {what} at most, and this puzzle has more; choose smaller "
                "settings, or get a solution from 'rivercross solve'",
                limit=limit,
                what=what,
            )
        )


def reachable_graph(puzzle: RiverOrJugs, meter: Meter, choices_in: Callable[[Any], int]) -> Graph:
    """The graph of the reachable states. `choices_in` says how many moves a player can try in a state.

    Depth first, and counting a state's choices as soon as it is seen: that passes a limit after
    a small part of the work that `explore` would do.
    """
    if puzzle.start_refusal():
        return Graph([puzzle.start], [0], [[]], set(), set())
    states: list[Any] = []
    edges: list[list[Step[Any, int]]] = []
    numbers: dict[Any, int] = {}
    moves: dict[Any, Any] = {}  # one object for each move, however often it occurs
    waiting, goals, choices = [], set(), 0

    def number(state: Any) -> int:
        nonlocal choices
        if state not in numbers:
            numbers[state] = len(states)
            states.append(state)
            edges.append([])
            meter.store()
            check_fits(len(states), limits.PAGE_STATES, Message("states"))
            if puzzle.is_goal(state):
                goals.add(numbers[state])
            else:
                choices += choices_in(state)
                check_fits(choices, MOST_CHOICES, Message("moves to try"))
                waiting.append(state)
        return numbers[state]

    number(puzzle.start)
    while waiting:
        state = waiting.pop()
        exits = edges[numbers[state]]
        for move, after, cost in puzzle.moves(state, meter):
            exits.append((moves.setdefault(move, move), number(after), cost))
        meter.store(len(exits))
    return Graph(states, [], edges, goals, set())


def reachable_at_least(puzzle: RiverOrJugs, enough: int, meter: Meter) -> int:
    """At least so many states can be reached without passing a goal, as a brief search shows."""
    engine = quick_encoding(puzzle, meter)
    found = 1

    def count(state: object, depth: int) -> None:
        nonlocal found
        found += engine.count_states([state]) if engine else 0
        check_fits(found, enough, Message("states"))

    if engine:
        with suppress(GaveUp):
            explore(engine.puzzle, meter.for_side_search(11 * enough), newest_first=True, on_found=count)
    return found
