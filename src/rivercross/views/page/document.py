"""The page itself: the template, filled with its style, its script, and the tables that the script reads."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from math import inf

from rivercross.rules import Move, RiverOrJugs, State
from rivercross.rules.puzzle import Step
from rivercross.solver import solving
from rivercross.solver.analysis import SimplePuzzle
from rivercross.solver.engine import Plan
from rivercross.solver.graph import Graph, explore
from rivercross.support import limits
from rivercross.support.limits import Meter
from rivercross.support.messages import Lang, Message, Sentence
from rivercross.views.page.scenes import Numbering, Scene, check_fits, scene_of
from rivercross.views.page.templating import render
from rivercross.wording.base import no_solution

_UNTITLED = {"river": Message("Get across"), "jugs": Message("A jug puzzle")}
_SPENT = {
    "crossings": Message("Crossings"),
    "moves": Message("Moves"),
    "time": Message("Time"),
    "volume": Message("Poured"),
}
_PROGRESS = {
    "hint": Message("Hint: {move}. {rest} to go."),
    "resumed": Message("Welcome back! Carry on where you left off, or press Restart."),
    "restarted": Message("Back at the start. Undo brings your moves back."),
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
_MOST_CHOICES = 2_000_000  # legal or not, in all states together


def page(puzzle: RiverOrJugs, lang: Lang, meter: Meter) -> tuple[str, int]:
    """The page on which this puzzle is played, and how many states it holds."""
    scene = scene_of(puzzle, lang, meter)
    graph = _reachable(puzzle, scene, meter)
    distances = graph.to_goal(meter)
    solvable = distances[0] < inf and (puzzle.max_cost is None or distances[0] <= puzzle.max_cost)
    solutions, more_solutions = _solutions(puzzle, graph, meter) if solvable else ([], False)
    tables = _packed(_tables(scene, graph, distances, solutions, meter))
    wording, title = scene.wording, puzzle.title or _UNTITLED[scene.name]
    goal, rules = wording.goal(), wording.limits_in_brief()
    html = render(
        f"{scene.name}.html",
        lang,
        puzzle=puzzle,
        scene=scene,
        title=title,
        spent=_SPENT[wording.measure],
        best=solutions[0].cost if solutions else None,
        goal=goal,
        rules=rules,
        solutions=[
            Message("Solution {n}: {cost}", n=n, cost=wording.cost(solution.cost))
            for n, solution in enumerate(solutions, 1)
            if solution.moves
        ],
        more_solutions=more_solutions,
        tables=tables,
        fingerprint=_fingerprint(tables, *(text.say(lang) for text in (title, goal, *rules))),
    )
    return html, len(graph.states)


def _fingerprint(*parts: str) -> str:
    """What a saved game is filed under. All pages on one site, or on one disk, may share their storage."""
    return sha256("\n".join(parts).encode()).hexdigest()[:32]


def _packed(tables: object) -> str:
    """Base 64 cannot close the element that holds it, whatever a user's text says."""
    text = json.dumps(tables, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _tables(
    scene: Scene[State, Move],
    graph: Graph[State, Move],
    distances: list[float],
    solutions: list[Plan[State, Move]],
    meter: Meter,
) -> dict[str, object]:
    """All that `scripts/game.js` knows: moves, refusals, distances and solutions. The start is state 0."""
    wording, puzzle = scene.wording, scene.wording.puzzle
    unsafe_start = puzzle.start_refusal() is not None
    moves = Numbering[Move]()
    exits: list[list[int]] = [[] for _ in graph.states]
    for state, edges in enumerate(graph.edges):
        for move, after, _ in edges:
            exits[state] += moves[move], after - state  # offsets pack better than numbers
    costs = {move: cost for edges in graph.edges for move, _, cost in edges}
    choices = {move: scene.choice(move) for move in moves}
    refused: list[list[int]] = [[] for _ in graph.states]
    for state, edges in enumerate(meter.watch(graph.edges)):
        if not unsafe_start and state not in graph.goals:
            legal = {choices[move] for move, _, _ in edges}
            for choice, reason_number in scene.refused(graph.states[state], legal):
                refused[state] += *choice, reason_number

    phrases = {**_PROGRESS, **scene.phrases()}
    if not solutions and isinstance(reason := solving.solve(puzzle, meter), Message):
        phrases["impossible"] = no_solution(reason)
    return {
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
        "solutions": [[moves[move] for move in solution.moves] for solution in solutions],
        "words": {name: text.say(scene.lang) for name, text in phrases.items()},
    }


def _reachable(puzzle: RiverOrJugs, scene: Scene[State, Move], meter: Meter) -> Graph[State, Move]:
    """Every state and move of the game. Going depth first passes a limit after a small part of the work."""
    states = 0
    choices = 0
    known_moves: dict[Move, Move] = {}  # one object for each move, however often it occurs

    def check_states(so_far: int, depth: int) -> None:
        check_fits(so_far, limits.PAGE_STATES, Message("states"))

    def found(state: State, depth: int) -> None:
        nonlocal states, choices
        states += 1
        check_states(states, depth)
        if not puzzle.is_goal(state):
            choices += scene.choices_in(state)
            check_fits(choices, _MOST_CHOICES, Message("moves to try"))

    def moves(state: State) -> Iterator[Step[Move, State]]:
        for move, after, cost in puzzle.moves(state, meter):
            yield known_moves.setdefault(move, move), after, cost

    scene.choices_in(puzzle.start)  # too many loads are refused soonest here
    if puzzle.start_refusal():
        return Graph.of_start(puzzle.start)
    solving.count_ahead(puzzle, meter, limits.PAGE_STATES, check_states, newest_first=True)
    found(puzzle.start, 0)
    return explore(
        SimplePuzzle(puzzle.start, puzzle.is_goal, moves), meter, newest_first=True, on_found=found
    )


def _move(scene: Scene[State, Move], move: Move, cost: int) -> dict[str, object]:
    what, where = scene.choice(move)
    text = scene.wording.move(move).say(scene.lang)
    return {"what": what, "where": where, "cost": str(cost), "text": text}


def _solutions(
    puzzle: RiverOrJugs, graph: Graph[State, Move], meter: Meter
) -> tuple[list[Plan[State, Move]], bool]:
    """Every solution, cheapest first, where they are few, or else the first optimal ones; and if more are."""
    if len(graph.states) <= _FEW_STATES:
        every = list(islice(solving.list_all(puzzle, meter), _MOST_SOLUTIONS + 1))
        if len(every) <= _MOST_SOLUTIONS:
            return sorted(every, key=lambda solution: solution.cost), False
    optimal = solving.list_optimal(puzzle, meter)
    first = next(optimal)
    room = min(_MOST_SOLUTIONS, _MOST_SOLUTION_MOVES // len(first.moves))
    return [first, *islice(optimal, room - 1)], next(optimal, None) is not None
