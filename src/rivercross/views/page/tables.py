"""All that the page's script knows of a puzzle: moves, refusals, distances and solutions."""

from itertools import islice
from math import inf
from typing import Any, NamedTuple

from rivercross.limits import Meter
from rivercross.puzzles.jugs import Jugs
from rivercross.puzzles.river import River
from rivercross.search import solving
from rivercross.search.graph import Graph
from rivercross.search.results import Impossible, Solution
from rivercross.views import steps
from rivercross.views.page.scene import Scene
from rivercross.views.page.walk import Numbering, walk
from rivercross.words import page as words
from rivercross.words import results, verdicts
from rivercross.words.phrase import Text

_MOST_SOLUTIONS = 50
_MOST_SOLUTION_MOVES = 100_000
_FEW_STATES = 64  # here it is cheap to see whether all solutions could be listed


class Export(NamedTuple):
    tables: dict[str, Any]
    states: int
    solutions: list[Solution[Any, Any]]  # an optimal one first
    more_solutions: bool


def export(puzzle: River | Jugs, scene: Scene, meter: Meter) -> Export:
    """The tables, as `scripts/game.js` reads them. The start is state 0."""
    graph = walk(puzzle, meter, scene.choices_in)
    frozen = puzzle.start_refusal() is not None
    moves = Numbering[Any]()
    exits = [
        [entry for move, after, _ in edges for entry in (moves[move], after - state)]  # offsets pack better
        for state, edges in enumerate(graph.edges)
    ]
    choices = {move: scene.choice(move) for move in moves}
    refused: list[list[int]] = []
    for state, edges in enumerate(graph.edges):
        meter.tick()
        legal = {choices[move] for move, _, _ in edges}
        refusals = () if frozen or state in graph.goals else scene.refused(graph.states[state], legal)
        refused.append([entry for choice, refusal in refusals for entry in (*choice, refusal)])

    distances = graph.to_goal(meter)
    solvable = distances[0] < inf and (puzzle.max_cost is None or distances[0] <= puzzle.max_cost)
    found, more = _solutions(puzzle, graph, meter) if solvable else ([], False)
    phrases = _phrases(puzzle, scene)
    if not solvable and isinstance(proof := solving.solve(puzzle, meter), Impossible):
        phrases["impossible"] = results.IMPOSSIBLE(reason=proof.message)
    tables = {
        **scene.tables(graph.states),
        "moves": [_move(puzzle, scene, move, meter) for move in moves],
        "exits": exits,
        "refused": refused,
        "refusals": [refusal._asdict() for refusal in scene.refusals],
        "distances": [None if distance == inf else str(distance) for distance in distances],
        "maxCost": None if puzzle.max_cost is None else str(puzzle.max_cost),
        "frozen": frozen,
        "solutions": [[moves[move] for move in solution.moves] for solution in found],
        "words": {name: text.say(scene.lang) for name, text in phrases.items()},
    }
    return Export(tables, len(graph.states), found, more)


def _move(puzzle: River | Jugs, scene: Scene, move: Any, meter: Meter) -> dict[str, object]:
    meter.tick()
    what, where = scene.choice(move)
    text = steps.move_in_words(puzzle, move).say(scene.lang)
    return {"what": what, "where": where, "cost": str(puzzle.cost(move)), "text": text}


def _solutions(puzzle: River | Jugs, graph: Graph, meter: Meter) -> tuple[list[Solution[Any, Any]], bool]:
    """Every solution where they are few, or else the first optimal ones; and whether more are optimal."""
    if len(graph.states) <= _FEW_STATES:
        every = list(islice(solving.solutions(puzzle, meter), _MOST_SOLUTIONS + 1))
        if len(every) <= _MOST_SOLUTIONS:
            return sorted(every, key=lambda solution: solution.cost), False
    optimal = solving.solutions(puzzle, meter, optimal=True)
    first = next(optimal)
    room = min(_MOST_SOLUTIONS, _MOST_SOLUTION_MOVES // first.length)
    return [first, *islice(optimal, room - 1)], next(optimal, None) is not None


def _phrases(puzzle: River | Jugs, scene: Scene) -> dict[str, Text]:
    return {
        **words.PROGRESS,
        **scene.phrases(),
        "amount": results.COSTS[steps.measure(puzzle)],
        "tooCostly": verdicts.OVER_BUDGET,
    }
