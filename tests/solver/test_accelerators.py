"""Each accelerator against the plain engine, on puzzles small enough for both."""

from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import islice, pairwise
from math import inf
from random import Random
from unittest.mock import patch

import pytest
from oracles import random_puzzles
from oracles.brute_force import graph_of, naive, optimum
from oracles.random_puzzles import cost_of, seeds

import rivercross as rc
from rivercross.rules.puzzle import Refusal
from rivercross.rules.river import River
from rivercross.solver import fast, solving
from rivercross.solver.engine import Engine, Question
from rivercross.solver.fast import (
    array_search,
    bit_sets,
    greedy,
    hybrid,
    layered,
    long_counts,
    packed,
    path_counting,
    suffix_cache,
    symmetry,
    walkers,
)
from rivercross.solver.fast.hybrid import Tuning
from rivercross.solver.graph import explore
from rivercross.solver.search import Exhausted
from rivercross.support.limits import Meter

ARRAYS = Tuning(brief=0, wide=1, worth_numpy=0)
IN_PIECES = Tuning(brief=0, wide=2, worth_numpy=0, moves_at_once=1)
FOR_ALL_OPTIMAL = {
    "dictionaries": partial(layered.offer, tuning=Tuning(brief=10**6, wide=10**6)),
    "arrays": partial(layered.offer, tuning=ARRAYS),
    "arrays in pieces": partial(layered.offer, tuning=IN_PIECES),
    "symmetry": partial(symmetry.offer, tuning=Tuning(brief=10**6)),
    "symmetry in arrays": partial(symmetry.offer, tuning=ARRAYS),
}
FOR_ONE = {
    **FOR_ALL_OPTIMAL,
    "bit sets": lambda analysis, meter: fast.suits_bit_sets(analysis) and bit_sets.offer(analysis, meter),
    "walkers": walkers.offer,
    "greedy": greedy.offer,
}
FOR_JUGS = ["dictionaries", "arrays", "arrays in pieces"]


def engine(offer, puzzle):
    """The engine, even for a puzzle on which it would not pay."""
    meter = Meter()
    with (
        patch.multiple(symmetry, _LEAST_SAVING=-1, _LEAST_FOR_FAMILIES=-1),
        patch.object(greedy, "_MANY_LOADS", 0),
    ):
        return offer(solving.analyse(puzzle, meter), meter)


def outcome(engine, puzzle):
    found = engine.cheapest()
    if not isinstance(found, Exhausted):
        assert cost_of(puzzle, found.moves) == found.cost
        return found.cost
    if puzzle.max_cost is not None:
        return None
    assert not found.cut_short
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
    assert solving.least_cost(puzzle, Meter()) == (expected if isinstance(expected, int) else None)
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


@pytest.mark.parametrize("seed", seeds(15, 120))
def test_rivers(seed):
    agree(safe(random_puzzles.river, seed))


@pytest.mark.parametrize("seed", seeds(30, 150))
def test_jugs(seed):
    agree(safe(random_puzzles.jugs, seed))


@pytest.mark.parametrize("seed", seeds(6, 50))
def test_individuals(seed):
    agree(safe(random_puzzles.individuals, seed))


def mixed(random, people=(3, 5), families=(2, 3)):
    """Times, weights, rowers, places and rules at once. Families may start anywhere."""
    places = ["west", "isle", "east"] if random.random() < 0.6 else ["west", "east"]
    timed = random.random() < 0.7

    def traits():
        return {"weight": random.randint(1, 3)} | ({"time": random.choice([1, 2, 5, 9, 20])} if timed else {})

    document = {"places": places, "boat": {"seats": random.randint(2, 3), "max_weight": random.randint(5, 9)}}
    if random.random() < 0.5:
        count = random.randint(*families)
        members = [{"name": role, **traits()} for role in ("pa", "ma")]
        document["families"] = {"count": count, "members": members}
        names = [f"{role}{n + 1}" for role in ("pa", "ma") for n in range(count)]
        document["start"] = {places[1]: dict.fromkeys(random.sample(names, random.randint(0, 2)), 1)}
        never = random.choice(
            ["own.ma and pa and not own.pa", "ma > pa + 1", "total == 3 and own.pa and boat"]
        )
    else:
        names = list("abcdefghijk"[: random.randint(*people)])
        document["cast"] = {name: {"count": 1, **traits()} for name in names}
        document["boat"]["rowers"] = names[: random.randint(2, len(names))]
        never = "{} and {} and not {}".format(*random.sample(names, 3))
    scope = random.choice([{"where": "land"}, {"where": "everywhere"}, {"at": [random.choice(places)]}])
    document["rules"] = [{"never": never, **scope}]
    if len(places) == 3 and random.random() < 0.5:
        document["routes"] = [places[:2], places[1:]]
    return document | ({"max_cost": random.randint(5, 60)} if random.random() < 0.15 else {})


@pytest.mark.parametrize("seed", seeds(4, 40))
def test_mixed_puzzles(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(array_search, "_SLOTS_PER_STATE", 0)  # as if there were too many codes
    assert "arrays" in agree(safe(partial(mixed, families=(2, 2)), seed))


def jugs_by_volume(random):
    sizes = dict(zip("ABCD", random.sample(range(5, 14), 4), strict=True))
    goal = {name: random.randint(1, sizes[name]) for name in "ABC"}
    return {
        "jugs": {name: {"holds": size, "start": 0} for name, size in sizes.items()},
        "tap": True,
        "minimize": "volume",
        "goal": goal,
    }


@pytest.mark.parametrize("seed", seeds(1, 5))
def test_arrays_as_they_are_really_used_agree_with_the_brute_force(seed, monkeypatch):
    searches = []
    run = array_search.ArraySearch.run
    monkeypatch.setattr(array_search.ArraySearch, "run", lambda *a, **k: searches.append(a) or run(*a, **k))
    random = Random(seed)
    make_document = jugs_by_volume if seed % 3 == 0 else partial(mixed, people=(7, 7), families=(4, 4))
    while not searches:
        document = safe(make_document, random.random())
        puzzle = rc.load(document)
        best = rc.solve(puzzle)
    model = naive(document)
    graph = graph_of(model, most=30_000)
    cost, ways = optimum(model, graph, document.get("max_cost", inf))
    assert (cost_of(puzzle, best.moves) if best else None) == cost
    assert rc.count(puzzle, optimal=True) == ways
    assert solving.survey(puzzle, Meter()).tally == (cost, ways)
    if best:
        assert best.cost == cost
        assert rc.check(puzzle, best.to_answer(), strict=True).verdict == "optimal"
    elif best.code == "exhausted":
        assert best.to_dict()["reachable"] == str(len(graph))


def test_the_lift_of_advent_of_code():
    """The example of day 11, 2016, takes 11 trips."""
    floors = ["f1", "f2", "f3", "f4"]
    document = {
        "places": floors,
        "routes": [list(pair) for pair in pairwise(floors)],
        "families": {"count": 2, "members": ["chip", "generator"]},
        "boat": {"seats": 2},
        "start": {"f2": {"generator1": 1}, "f3": {"generator2": 1}},
        "rules": [{"never": "own.chip and generator and not own.generator"}],
    }
    puzzle = rc.load(document)
    assert outcome(engine(FOR_ONE["symmetry in arrays"], puzzle), puzzle) == 11


def test_a_long_thin_graph_goes_back_to_dictionaries():
    puzzle = rc.load("jugs", sizes=[2003, 1999], tap=True, any=1, minimize="volume")
    assert rc.solve(puzzle).cost == rc.solve(puzzle, search="ucs").cost


def test_a_boat_that_starts_with_no_crew_is_not_blamed_on_the_cost():
    cast = {name: {"time": time} for time, name in enumerate("abcdefghij", 1)}
    puzzle = rc.load({"cast": cast, "boat": {"seats": 4, "crew": 3}, "start": {"boat": "right"}})
    reason = rc.solve(puzzle).to_dict()
    assert (reason["code"], reason["reachable"]) == ("exhausted", "1")


def test_costs_too_large_for_arrays():
    quarrel = {"rules": [{"never": "A and B and not C"}]}
    small, large = (
        rc.load(rc.load("bridge", times=[scale * n * n for n in range(1, 10)], seats=3).document | quarrel)
        for scale in (1, 10**18)
    )
    assert rc.solve(large).cost == rc.solve(small).cost * 10**18


@pytest.mark.parametrize("rules", [[], [{"never": "p1 and p2 and not p0"}]])
def test_an_easy_crowd_of_individuals_is_not_given_to_bit_sets(rules):
    cast = {f"p{n}": 1 for n in range(20)}
    puzzle = rc.load({"cast": cast, "boat": {"seats": 4, "rowers": ["p0"]}, "rules": rules})
    chosen = fast.accelerate(solving.analyse(puzzle, Meter()), Question.CHEAPEST, Meter())
    assert not isinstance(chosen, bit_sets.BitSetEngine)
    assert chosen.cheapest().cost == 13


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
    puzzles = [rc.load(safe(random_puzzles.individuals, seed)) for seed in range(14)]
    for name, offer in FOR_ONE.items():
        assert any(engine(offer, puzzle) for puzzle in puzzles), name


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
def test_listing_all(seed, monkeypatch):
    puzzle, paths = with_few_solutions(seed, max_cost=None)
    for steps_kept in (5, 10**6):
        monkeypatch.setattr(suffix_cache, "_STEPS_KEPT", steps_kept)
        assert listed(engine(suffix_cache.offer, puzzle)) == paths


@pytest.mark.parametrize("seed", seeds(4, 100))
def test_counting_all(seed, monkeypatch):
    puzzle, paths = with_few_solutions(seed)
    plain = engine(Engine, puzzle)
    graph = explore(plain.puzzle, Meter())
    for narrow, worth_numpy in ((0, inf), (99, inf), (99, -1)):
        monkeypatch.setattr(path_counting, "_NARROW", narrow)
        monkeypatch.setattr(path_counting, "_WORTH_NUMPY", worth_numpy)
        assert path_counting.count_paths(graph, Meter(), plain.max_cost) == len(paths)


def test_long_counts_carry():
    import numpy as np

    random = Random(0)
    numbers = [random.choice([2**162 - 1, random.getrandbits(162)]) for _ in range(700)]
    counts, rows = long_counts.to_counts(numbers), np.arange(700)
    sums = long_counts.added(counts, rows, np.array([0, 3]), np.array([700, 600]))
    assert long_counts.to_numbers(sums) == [sum(numbers), sum(numbers[3:600])]
    assert sum(long_counts.to_numbers(long_counts.shifted(counts, rows, range(600)))) == 600 * sum(numbers)


def test_rules_too_long_to_unroll_or_too_large_for_arrays():
    for never in ("0 < monk < monster" + " and 1" * 1600, f"0 < monk * {10**30} < monster * {10**30}"):
        document = {"cast": {"monk": 9, "monster": 7}, "boat": {"seats": 5}, "rules": [{"never": never}]}
        puzzle = rc.load(document)
        expected = rc.count(rc.load("monks", monks=9, monsters=7, seats=5), optimal=True)
        assert engine(FOR_ONE["arrays"], puzzle).count_optimal(named=False).ways == expected


@pytest.mark.parametrize("seed", seeds(20, 300))
@pytest.mark.parametrize("few_codes", [0, 10**6], ids=["unrolled", "looped"])
def test_a_packed_river_has_the_rivers_own_moves(seed, few_codes, monkeypatch):
    monkeypatch.setattr(packed, "_FEW_CODES", few_codes)
    puzzle = rc.load(safe(random_puzzles.river if seed % 4 else partial(mixed, families=(2, 2)), seed))
    plain, quick = explore(puzzle, Meter()), explore(engine(packed.pack, puzzle), Meter())
    assert (quick.edges, quick.goals) == (plain.edges, plain.goals)


@pytest.mark.parametrize("seed", seeds(40, 600))
def test_the_least_cost_agrees_with_the_brute_force(seed):
    makers = [random_puzzles.river, random_puzzles.jugs, random_puzzles.individuals, mixed]
    document = safe(makers[seed % 4], seed)
    model = naive(document)
    cost, _ = optimum(model, graph_of(model, most=30_000), document.get("max_cost", inf))
    assert solving.least_cost(rc.load(document), Meter()) == cost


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
    for question in (Question.CHEAPEST, Question.LEAST_COST):
        assert not fast.accelerate(solving.analyse(puzzle, Meter()), question, Meter())
    assert (("monk", 1),) in [move.load for move in rc.solve(monks).moves]
    assert (("monk", 1),) not in [move.load for move in rc.solve(puzzle).moves]
