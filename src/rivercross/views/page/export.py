"""All that the page's script knows of a puzzle: moves, refusals, distances and solutions."""

from itertools import islice
from math import inf
from typing import Any, NamedTuple

from rivercross.rules import RiverOrJugs
from rivercross.solver import solving
from rivercross.solver.engine import Plan
from rivercross.solver.graph import Graph
from rivercross.support import limits
from rivercross.support.limits import Meter
from rivercross.support.messages import Message, Sentence
from rivercross.views.page.reachable import Numbering, check_fits, reachable_at_least, reachable_graph
from rivercross.views.page.scene import Scene

_PROGRESS = {
    "hint": Message("Hint: {move}. {rest} to go."),
    "resumed": Message("Welcome back! Carry on where you left off, or press Restart."),
    "won": Message("Solved! It took {cost}. Can you get it down to {best}?"),
    "wonBest": Message("Solved! It took {cost}, and nobody can do better."),
    "deadEnd": Message("You cannot reach the goal from here. Press Undo or Restart."),
    "stillImpossible": Message("This puzzle has no solution, but you can keep exploring."),
    "copied": Message("Your moves are copied. Paste them wherever you like."),
    "copyByHand": Message("Your moves are selected in the box. Copy them from there."),
}

_MOST_SOLUTIONS = 50
_MOST_SOLUTION_MOVES = 100_000
_FEW_STATES = 64  # here it is cheap to see whether all solutions could be listed


class Export(NamedTuple):
    tables: dict[str, Any]
    states: int
    solutions: list[Plan]  # an optimal one first
    more_solutions: bool


def export(puzzle: RiverOrJugs, scene: Scene, meter: Meter) -> Export:
    """The tables, as `scripts/game.js` reads them. The start is state 0."""
    unsafe_start = puzzle.start_refusal() is not None
    scene.choices_in(puzzle.start)  # too many loads are refused soonest here
    if not unsafe_start:
        check_fits(
            reachable_at_least(puzzle, limits.PAGE_STATES, meter), limits.PAGE_STATES, Message("states")
        )
    graph = reachable_graph(puzzle, meter, scene.choices_in)
    moves = Numbering[Any]()
    exits = [
        [entry for move, after, _ in edges for entry in (moves[move], after - state)]  # offsets pack better
        for state, edges in enumerate(graph.edges)
    ]
    costs = {move: cost for edges in graph.edges for move, _, cost in edges}
    choices = {move: scene.choice(move) for move in moves}
    refused: list[list[int]] = []
    for state, edges in enumerate(graph.edges):
        meter.tick()
        legal = {choices[move] for move, _, _ in edges}
        refusals = () if unsafe_start or state in graph.goals else scene.refused(graph.states[state], legal)
        refused.append([entry for choice, refusal in refusals for entry in (*choice, refusal)])

    distances = graph.to_goal(meter)
    solvable = distances[0] < inf and (puzzle.max_cost is None or distances[0] <= puzzle.max_cost)
    found, more = _solutions(puzzle, graph, meter) if solvable else ([], False)
    phrases = _PROGRESS | scene.phrases()
    if not solvable and isinstance(reason := solving.solve(puzzle, meter), Message):
        phrases["impossible"] = Message("There is no solution: {reason}.", reason=reason)
    wording = scene.wording
    tables = {
        **scene.tables(graph.states),
        "moves": [_move(scene, move, costs[move]) for move in meter.watch(moves)],
        "exits": exits,
        "refused": refused,
        "refusals": [reason._asdict() for reason in scene.reasons],
        "distances": [None if distance == inf else str(distance) for distance in distances],
        "maxCost": None if puzzle.max_cost is None else str(puzzle.max_cost),
        "overBudget": scene.counting(lambda spent: Sentence(wording.over_budget(spent))),
        "cost": scene.counting(wording.cost),
        "score": scene.counting(str if wording.measure == wording.length_measure else wording.cost),
        "unsafeStart": unsafe_start,
        "solutions": [[moves[move] for move in solution.moves] for solution in found],
        "words": {name: text.say(scene.lang) for name, text in phrases.items()},
    }
    return Export(tables, len(graph.states), found, more)


def _move(scene: Scene, move: Any, cost: int) -> dict[str, object]:
    what, where = scene.choice(move)
    text = scene.wording.move(move).say(scene.lang)
    return {"what": what, "where": where, "cost": str(cost), "text": text}


def _solutions(puzzle: RiverOrJugs, graph: Graph, meter: Meter) -> tuple[list[Plan], bool]:
    """Every solution where they are few, or else the first optimal ones; and whether more are optimal."""
    if len(graph.states) <= _FEW_STATES:
        every = list(islice(solving.list_all(puzzle, meter), _MOST_SOLUTIONS + 1))
        if len(every) <= _MOST_SOLUTIONS:
            return sorted(every, key=lambda solution: solution.cost), False
    optimal = solving.list_optimal(puzzle, meter)
    first = next(optimal)
    room = min(_MOST_SOLUTIONS, _MOST_SOLUTION_MOVES // len(first.moves))
    return [first, *islice(optimal, room - 1)], next(optimal, None) is not None
