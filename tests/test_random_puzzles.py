"""Random puzzles against a naive brute force, on the default paths and with every fast path forced."""

import pickle
import tomllib
from contextlib import suppress
from math import inf
from random import Random

import pytest
import random_puzzles
from brute_force import TooMany, every_solution, graph_of, naive, optimum

import rivercross as rc
from rivercross.puzzles.documents import write_document
from rivercross.puzzles.spaces import arrays, choice, compiler
from rivercross.search import counting, frontier, layers, listing, long_counts, wide_layers

PATHS = {
    "default": [],
    "arrays": [
        (layers, "WIDE", 1), (layers, "WORTH_NUMPY", 0), (frontier, "WORTH_NUMPY", -1),
        (counting, "_NARROW", 99), (arrays, "_CELLS_PER_NODE", 999), (listing, "_ENDINGS_EACH", 3),
    ],
    "arrays in pieces": [
        (layers, "WIDE", 2), (layers, "WORTH_NUMPY", 0), (wide_layers, "_MOVES_AT_ONCE", 1),
        (long_counts, "_BITS", 2), (long_counts, "_DIGIT", 3), (long_counts, "_TERMS", 2),
        (compiler, "_LONGEST_SOURCE", 0), (arrays, "_CELLS_PER_NODE", 2), (listing, "_STEPS_KEPT", 5),
    ],
    "too large for arrays": [(layers, "WIDE", 2), (layers, "WORTH_NUMPY", 0), (arrays, "SAFE", 0)],
    "plain": [(choice, "_KINDS", 0), (listing, "SMALL_GRAPH", 0), (counting, "_NARROW", 0)],
}  # fmt: skip


def agree(document, monkeypatch):
    """Compare all that the brute force can manage."""
    max_cost = document.get("max_cost", inf)
    truths = {}
    with suppress(TooMany):
        for named in (False, True):
            model = naive(document, named)
            graph = graph_of(model)
            truths[named] = {"graph": graph, "optimum": optimum(model, graph, max_cost)}
            with suppress(TooMany):
                truths[named]["all"] = every_solution(model, graph, max_cost, most=4000)
    for patches in PATHS.values():
        with monkeypatch.context() as patch:
            for change in patches:
                patch.setattr(*change)
            puzzle = rc.load(document)
            for named, truth in truths.items():
                assert rc.count(puzzle, optimal=True, named=named) == truth["optimum"][1]
                if "all" in truth:
                    assert rc.count(puzzle, named=named) == len(truth["all"])
            if truths:
                solves_alike(puzzle, truths[False])


def solves_alike(puzzle, truth):
    cost, ways = truth["optimum"]
    best = rc.solve(puzzle)
    assert (best.cost if best else None) == cost
    if not best and best.code == "exhausted":
        assert best.to_dict()["reachable"] == str(len(truth["graph"]))
    for solution in [best, *rc.sample(puzzle, 2, seed=1)] if best else []:
        steps = zip(solution.states, solution.moves, solution.states[1:], strict=False)
        assert all((move, after, puzzle.cost(move)) in puzzle.moves(state) for state, move, after in steps)
        assert puzzle.is_goal(solution.states[-1])
        assert solution.cost == cost
    if "all" in truth:
        assert listed(rc.solutions(puzzle)) == truth["all"]
        assert listed(rc.solutions(puzzle, optimal=True)) == [one for one in truth["all"] if one[1] == cost]
    elif ways < 300:
        assert len(set(rc.solutions(puzzle, optimal=True))) == ways


def listed(solutions):
    return [(solution.to_dict()["moves"], solution.cost) for solution in solutions]


@pytest.mark.parametrize("seed", range(200))
def test_rivers(seed, monkeypatch):
    agree(random_puzzles.river(Random(seed)), monkeypatch)


@pytest.mark.parametrize("seed", range(150))
def test_jugs(seed, monkeypatch):
    agree(random_puzzles.jugs(Random(seed)), monkeypatch)


@pytest.mark.parametrize("seed", range(60))
def test_monks(seed, monkeypatch):
    random = Random(seed)
    monsters, margin = random.randint(0, 4), random.choice([0, 0, 0, 1, 2])
    monks, seats, boat_rule = (
        max(1, monsters + random.randint(-1, 3)),
        random.randint(1, 4),
        random.random() < 0.5,
    )
    document = {
        "cast": {"monk": monks, "monster": monsters},
        "boat": {"seats": seats},
        "rules": [
            {
                "never": f"monk > 0 and monster > 0 and monk - monster < {margin}",
                "where": "everywhere" if boat_rule else "land",
            }
        ],
    }
    agree(document, monkeypatch)
    built_in = rc.load(
        "monks", monks=monks, monsters=monsters, seats=seats, margin=margin, boat_rule=boat_rule
    )
    assert rc.count(built_in) == rc.count(rc.load(document))


@pytest.mark.parametrize("seed", range(40))
def test_a_puzzle_survives_its_file_and_a_pickle(seed):
    puzzle = rc.load((random_puzzles.river if seed % 3 else random_puzzles.jugs)(Random(seed)))
    result = rc.solve(puzzle)
    assert rc.load(tomllib.loads(write_document(puzzle.document))) == puzzle
    assert pickle.loads(pickle.dumps((puzzle, result))) == (puzzle, result)
