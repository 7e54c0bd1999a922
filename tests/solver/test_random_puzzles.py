"""Random puzzles against a naive brute force."""

import pickle
import tomllib
from contextlib import suppress
from math import inf
from random import Random

import pytest
from oracles import random_puzzles
from oracles.brute_force import TooMany, every_solution, graph_of, naive, optimum

import rivercross as rc
from rivercross.loading.documents import write_document


def agree(document):
    """Compare all that the brute force can manage."""
    max_cost = document.get("max_cost", inf)
    puzzle = rc.load(document)
    with suppress(TooMany):
        for named in (False, True):
            model = naive(document, named)
            graph = graph_of(model)
            truth = {"graph": graph, "optimum": optimum(model, graph, max_cost)}
            with suppress(TooMany):
                truth["all"] = every_solution(model, graph, max_cost, most=4000)
                assert rc.count(puzzle, named=named) == len(truth["all"])
            assert rc.count(puzzle, optimal=True, named=named) == truth["optimum"][1]
            if not named:
                solves_alike(puzzle, truth)
                searches_alike(puzzle, truth["optimum"][0])


def solves_alike(puzzle, truth):
    cost, ways = truth["optimum"]
    best = rc.solve(puzzle)
    assert (best.cost if best else None) == cost
    if not best and best.code == "exhausted":
        assert best.to_dict()["reachable"] == str(len(truth["graph"]))
    for solution in [best, *rc.sample(puzzle, 2, seed=1)] if best else []:
        assert random_puzzles.cost_of(puzzle, solution.moves) == solution.cost == cost
    if "all" in truth:
        assert listed(rc.solutions(puzzle)) == truth["all"]
        assert listed(rc.solutions(puzzle, optimal=True)) == [one for one in truth["all"] if one[1] == cost]
    elif ways < 300:
        assert len(set(rc.solutions(puzzle, optimal=True))) == ways


def searches_alike(puzzle, cost):
    for search in ("bfs", "dfs", "ucs", "astar"):
        try:
            found = rc.solve(puzzle, search=search)
        except rc.GaveUp:
            assert search in ("bfs", "dfs")
            assert None not in (puzzle.max_cost, cost)
            continue
        assert bool(found) == (cost is not None)
        if found:
            assert random_puzzles.cost_of(puzzle, found.moves) == found.cost
            assert len(set(found.states)) == found.length + 1
            assert found.cost == cost or not found.to_dict()["optimal"]
            assert found.to_dict()["optimal"] or search in ("bfs", "dfs")


def listed(solutions):
    return [(solution.to_dict()["moves"], solution.cost) for solution in solutions]


@pytest.mark.parametrize("seed", random_puzzles.seeds(30, 250))
def test_rivers(seed):
    agree(random_puzzles.river(Random(seed)))


@pytest.mark.parametrize("seed", random_puzzles.seeds(30, 200))
def test_jugs(seed):
    agree(random_puzzles.jugs(Random(seed)))


@pytest.mark.parametrize("seed", random_puzzles.seeds(5, 60))
def test_monks(seed):
    random = Random(seed)
    monsters, margin = random.randint(0, 4), random.choice([0, 0, 0, 1, 2])
    monks = max(1, monsters + random.randint(-1, 3))
    seats, boat_rule = random.randint(1, 4), random.random() < 0.5
    rule = {
        "never": f"monk > 0 and monster > 0 and monk - monster < {margin}",
        "where": "everywhere" if boat_rule else "land",
    }
    document = {"cast": {"monk": monks, "monster": monsters}, "boat": {"seats": seats}, "rules": [rule]}
    agree(document)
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
    assert pickle.loads(pickle.dumps(puzzle.start)).to_dict() == puzzle.start.to_dict()
