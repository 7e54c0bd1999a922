"""Each accelerator against the plain engine, on puzzles small enough for both."""

from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import islice
from math import inf
from random import Random

import pytest
from oracles import random_puzzles
from oracles.random_puzzles import cost_of, seeds

import rivercross as rc
from rivercross.rules.puzzle import Refusal
from rivercross.rules.river import River
from rivercross.solver import fast, solving
from rivercross.solver.engine import Engine, Question
from rivercross.solver.fast import (
    compiler,
    greedy,
    hybrid,
    layered,
    long_counts,
    suffix_cache,
    symmetry,
    walkers,
)
from rivercross.solver.fast.hybrid import Tuning
from rivercross.solver.fast.path_counting import count_paths
from rivercross.solver.graph import explore
from rivercross.solver.search import Exhausted
from rivercross.support.limits import Meter

ARRAYS = Tuning(brief=0, wide=1, worth_numpy=0)
IN_PIECES = Tuning(brief=0, wide=2, worth_numpy=0, moves_at_once=1)
FOR_ALL_OPTIMAL = {
    "dictionaries": partial(layered.offer, tuning=Tuning(brief=10**6, wide=10**6)),
    "arrays": partial(layered.offer, tuning=ARRAYS),
    "arrays in pieces": partial(layered.offer, tuning=IN_PIECES),
    "symmetry": partial(symmetry.offer, least_saving=0, tuning=Tuning(brief=10**6)),
    "symmetry in arrays": partial(symmetry.offer, least_saving=0, tuning=ARRAYS),
}
FOR_ONE = {
    **FOR_ALL_OPTIMAL,
    "bit sets": lambda analysis, meter: fast.suits_bit_sets(analysis) and bit_sets.offer(analysis, meter),
    "walkers": walkers.offer,
    "greedy": partial(greedy.offer, many_loads=0),
}
FOR_JUGS = ["dictionaries", "arrays", "arrays in pieces"]


def engine(offer, puzzle):
    meter = Meter()
    return offer(solving.analyse(puzzle, meter), meter)


def outcome(engine, puzzle):
    found = engine.cheapest()
    if not isinstance(found, Exhausted):
        assert cost_of(puzzle, found.moves) == found.cost
        return found.cost
    if puzzle.max_cost is not None:
        return None
    return engine.count_states(found.reached), engine.most_arrived(found.reached)


def safe(make_document, seed):
    """The first of a seed's puzzles whose start breaks no rule. No engine is asked about the others."""
    random = Random(seed)
    while rc.load(document := make_document(random)).start_refusal():
        pass
    return document


def agree(document):
    """Returns the accelerators that took the puzzle. Some must."""
    puzzle = rc.load(document)
    plain = engine(Engine, puzzle)
    expected = outcome(plain, puzzle)
    counts = [plain.count_optimal(named=named) for named in (False, True)]
    first = [path.moves for path in islice(plain.list_optimal(), 30)]
    names = FOR_ONE if isinstance(puzzle, River) else FOR_JUGS
    took = {name for name in names if engine(FOR_ONE[name], puzzle)}
    assert took
    for name in took:
        assert outcome(engine(FOR_ONE[name], puzzle), puzzle) == expected, name
    for name in took & FOR_ALL_OPTIMAL.keys():
        accelerated = engine(FOR_ALL_OPTIMAL[name], puzzle)
        assert [accelerated.count_optimal(named=named) for named in (False, True)] == counts, name
        assert [path.moves for path in islice(accelerated.list_optimal(), 30)] == first, name
        assert all(
            cost_of(puzzle, path.moves) == expected for path in islice(accelerated.sample(Random(1)), 2)
        )
    for tuning in (ARRAYS, IN_PIECES):
        assert engine(partial(hybrid.offer_survey, tuning=tuning), puzzle).survey()[:2] == plain.survey()[:2]
    return took


@pytest.mark.parametrize("seed", seeds(25, 300))
def test_rivers(seed):
    agree(safe(random_puzzles.river, seed))


@pytest.mark.parametrize("seed", seeds(30, 250))
def test_jugs(seed):
    agree(safe(random_puzzles.jugs, seed))


@pytest.mark.parametrize("seed", seeds(8, 150))
def test_individuals(seed):
    agree(safe(random_puzzles.individuals, seed))


@pytest.mark.parametrize("seed", seeds(5, 60))
def test_two_large_kinds(seed):
    random = Random(seed)
    monsters = random.randint(3, 12)
    settings = {"monks": monsters + random.randint(0, 8), "monsters": monsters, "seats": random.randint(2, 5)}
    assert "arrays" in agree(rc.load("monks", **settings).document)


@pytest.mark.parametrize("seed", seeds(20, 300))
def test_walkers(seed):
    random = Random(seed)
    slowest, kinds = random.choice([3, 10, 100]), random.randint(1, 5)
    cast = {
        f"k{n}": {"count": random.randint(1, 3), "time": random.choice([1, 2, random.randint(1, slowest)])}
        for n in range(kinds)
    }
    puzzle = rc.load({"cast": cast, "boat": {"seats": random.randint(2, 5)}})
    assert outcome(engine(walkers.offer, puzzle), puzzle) == outcome(engine(Engine, puzzle), puzzle)


def test_the_random_puzzles_reach_every_accelerator():
    assert set().union(*(agree(safe(random_puzzles.individuals, seed)) for seed in range(8, 14))) == {
        *FOR_ONE
    }


@pytest.mark.parametrize(
    "feature",
    [
        {"rules": [{"never": "A and B and not C"}]},
        {"boat": {"seats": 2, "rowers": ["A"]}},
        {"boat": {"seats": 3, "crew": 2}},
        {"boat": {"seats": 2, "max_weight": 5}},
        {"places": ["left", "island", "right"]},
        {"routes": []},
        {"start": {"right": {"A": 1}}},
        {"start": {"boat": "right"}},
        {"goal": {"right": {"A": 1}}},
        {"goal": {"right": {"A": 1, "B": 1, "C": 1, "D": 1}, "boat": "left"}},
    ],
)
def test_the_method_for_walkers_declines_what_it_cannot_prove(feature):
    assert engine(walkers.offer, rc.load({**rc.load("bridge").document, **feature})) is None


def listed(engine):
    batches = engine.list_all(tuple)
    return list(islice((batch.prefix + end for batch in batches for end in batch.suffixes), 200))


def with_few_solutions(seed, **changes):
    """The first of a seed's puzzles that has from 2 to 199 solutions, and those."""
    random = Random(seed)
    make_document = random_puzzles.river if seed % 2 else random_puzzles.jugs
    while True:
        document = safe(make_document, random.random())
        puzzle = replace(rc.load(document), **changes)
        plain = engine(Engine, puzzle)
        if plain.analysis.magnitude <= 2 and 1 < len(paths := listed(plain)) < 200:
            return puzzle, paths


@pytest.mark.parametrize("seed", seeds(4, 100))
def test_listing_all(seed):
    puzzle, paths = with_few_solutions(seed, max_cost=None)
    for steps_kept in (5, 10**6):
        assert listed(engine(partial(suffix_cache.offer, steps_kept=steps_kept), puzzle)) == paths


@pytest.mark.parametrize("seed", seeds(4, 100))
def test_counting_all(seed):
    puzzle, paths = with_few_solutions(seed)
    plain = engine(Engine, puzzle)
    graph = explore(plain.puzzle, Meter())
    for narrow, worth_numpy in ((0, inf), (99, inf), (99, -1)):
        assert count_paths(graph, Meter(), plain.max_cost, narrow, worth_numpy) == len(paths)


def test_long_counts_carry():
    import numpy as np

    random = Random(0)
    numbers = [random.choice([2**162 - 1, random.getrandbits(162)]) for _ in range(700)]
    counts, rows = long_counts.to_counts(numbers), np.arange(700)
    sums = long_counts.added(counts, rows, np.array([0, 3]), np.array([700, 600]))
    assert [long_counts.total(sums[[n]]) for n in (0, 1)] == [sum(numbers), sum(numbers[3:600])]
    assert long_counts.total(long_counts.shifted(counts, rows, range(600))) == 600 * sum(numbers)


def test_rules_too_long_to_unroll_or_too_large_for_arrays():
    for never in ("0 < monk < monster" + " and 1" * 1600, f"0 < monk * {10**30} < monster * {10**30}"):
        document = {"cast": {"monk": 9, "monster": 7}, "boat": {"seats": 5}, "rules": [{"never": never}]}
        puzzle = rc.load(document)
        expected = rc.count(rc.load("monks", monks=9, monsters=7, seats=5), optimal=True)
        assert engine(FOR_ONE["arrays"], puzzle).count_optimal(named=False).ways == expected


@pytest.mark.parametrize("seed", seeds(6, 60))
def test_crossings_compiled_as_a_loop(seed, monkeypatch):
    monkeypatch.setattr(compiler, "_LONGEST_SOURCE", 0)
    assert "dictionaries" in agree(safe(random_puzzles.river, seed))


def test_a_goal_that_gathers_everyone_and_contradicts_itself():
    goal = {"right": {"h": "all", "w": "all", "w1": 0}}
    assert not rc.solve(
        rc.load({"families": {"count": 6, "members": ["h", "w"]}, "boat": {"seats": 3}, "goal": goal})
    )


@pytest.mark.parametrize("time", [1, 2])
def test_a_crowd_of_few_kinds_needs_no_large_table(time):
    cast = {"sheep": {"count": 3000, "time": time}, "goat": {"count": 1, "time": 1}}
    solution = rc.solve(rc.load({"cast": cast, "boat": {"seats": 3}}), max_states=50_000)
    assert solution.cost == 1500 * time + 1499


def test_a_rule_added_to_attempt_is_obeyed_at_any_size():
    @dataclass(frozen=True, kw_only=True)
    class NoLoneMonk(River):
        def attempt(self, state, move):
            return Refusal("no_crew") if move.load == (("monk", 1),) else super().attempt(state, move)

    monks = rc.load("monks", monks=40, monsters=30, seats=4)
    puzzle = NoLoneMonk(**{field.name: getattr(monks, field.name) for field in fields(monks)})
    assert fast.accelerate(solving.analyse(monks, Meter()), Question.CHEAPEST, Meter())
    assert not fast.accelerate(solving.analyse(puzzle, Meter()), Question.CHEAPEST, Meter())
    assert (("monk", 1),) in [move.load for move in rc.solve(monks).moves]
    assert (("monk", 1),) not in [move.load for move in rc.solve(puzzle).moves]
