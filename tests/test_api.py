"""The library, with users' own puzzles above all."""

import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from math import comb, inf
from random import Random

import numpy as np
import pytest
from oracles.brute_force import every_solution, graph_of, optimum
from oracles.random_puzzles import seeds, slowly

import rivercross as rc
from rivercross.solver import solving
from rivercross.support import limits
from rivercross.support.text import digits


class Toy:
    """A puzzle given as a graph: one-way edges, parallel edges and loops are all allowed."""

    start, safe_start = 0, True

    def __init__(self, edges, goals):
        self.edges, self.goals = edges, goals

    def is_goal(self, state):
        return state in self.goals

    def moves(self, state):
        return [(name, to, cost) for name, (at, to, cost) in enumerate(self.edges) if at == state]


class Line:
    """Endless in both directions."""

    start = 0

    def __init__(self, goal, cost=1):
        self.goal, self.cost = goal, cost

    def is_goal(self, state):
        return state == self.goal

    def moves(self, state):
        yield "up", state + 1, self.cost
        yield "down", state - 1, self.cost


class Lattice:
    start = (0, 0)

    def is_goal(self, state):
        return state == (30, 30)

    def moves(self, state):
        x, y = state
        return [(None, after, 1) for after in ((x + 1, y), (x, y + 1)) if max(after) <= 30]


@pytest.mark.parametrize("seed", seeds(50, 150))
def test_random_graphs(seed):
    random = Random(seed)
    n = random.randint(2, 8)
    edges = [
        (random.randrange(n), random.randrange(n), random.randint(1, 3))
        for _ in range(random.randint(n, 2 * n))
    ]
    edges += [(to, at, cost) for at, to, cost in edges if seed % 2 or random.random() < 0.3]
    toy = Toy(edges, set(random.sample(range(n), random.randint(1, 2))))
    graph = graph_of(toy)
    truth, (cost, ways) = every_solution(toy, graph, inf, most=10**6), optimum(toy, graph, inf)
    assert [(list(solution.moves), solution.cost) for solution in rc.solutions(toy)] == truth
    assert [list(one.moves) for one in rc.solutions(toy, optimal=True)] == [
        moves for moves, c in truth if c == cost
    ]
    assert (rc.count(toy), rc.count(toy, optimal=True)) == (len(truth), ways)
    best = rc.solve(toy)
    assert (list(best.moves), best.cost) in truth and best.cost == cost if truth else not best


def test_an_endless_puzzle():
    assert rc.solve(Line(-3)).states == (0, -1, -2, -3)
    assert next(rc.solutions(Line(5000))).length == 5000
    assert rc.solve(Line(2)).to_dict() == {"status": "solved", "length": 2, "cost": 2, "moves": ["up", "up"]}


def test_a_wide_one_way_graph():
    assert rc.count(Lattice()) == comb(60, 30)


SEARCHES = [
    rc.solve,
    rc.count,
    lambda puzzle, **limit: rc.count(puzzle, optimal=True, **limit),
    lambda puzzle, **limit: next(rc.solutions(puzzle, **limit)),
    lambda puzzle, **limit: next(rc.solutions(puzzle, optimal=True, **limit)),
    lambda puzzle, **limit: next(rc.sample(puzzle, **limit)),
]
HUGE = [
    Line(None),
    rc.load("monks", monks=10**30, monsters=10**29),
    rc.load("monks", monks=10**30, monsters=10**29, seats=10**15),
    rc.load("couples", couples=200, seats=4),
    rc.load("jugs", sizes=[10**12 + 1, 10**12], tap=True, any=10**11),
]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("puzzle", HUGE)
@pytest.mark.parametrize(
    ("limit", "code"), [({"max_states": 300}, "max_states"), ({"timeout": 0.005}, "timeout")]
)
def test_a_limit_is_giving_up_and_never_impossible(search, puzzle, limit, code):
    with pytest.raises(rc.GaveUp) as caught:
        search(puzzle, **limit)
    assert caught.value.to_dict()["status"] == "gave_up"
    assert pickle.loads(pickle.dumps(caught.value)).code == code


def test_more_loads_than_the_limit():
    with pytest.raises(rc.GaveUp):
        rc.count(rc.load("bridge", times=range(1, 31), seats=15), optimal=True, max_states=10_000)


def test_a_timeout_is_noticed_inside_the_moves_of_one_state():
    class Restless(Line):
        def moves(self, state):
            return ((None, state, 1) for _ in count())

    with pytest.raises(rc.GaveUp):
        rc.solve(Restless(1), timeout=0.02)


def test_the_default_limit_is_lower_for_large_states():
    meter = limits.Meter()
    solving.analyse(rc.load("couples", couples=5000), meter).metered(meter)
    assert meter.max_states * 2 * 10_000 * 8 < 2e9


@pytest.mark.parametrize("cost", [0, -1, 1.5, None])
def test_a_cost_must_be_a_positive_integer(cost):
    with pytest.raises(rc.BadInput, match="cost"):
        rc.solve(Line(1, cost))


@pytest.mark.parametrize(
    "call",
    [
        lambda: rc.solutions("monks"),
        lambda: rc.solutions(Line(1), max_states=0),
        lambda: rc.sample(Line(1), -1),
        lambda: rc.solve(Line(1), timeout=float("nan")),
        lambda: rc.sweep("monks", {"munks": range(3)}),
        lambda: rc.sweep("monks", None),
        lambda: rc.sweep("monks", {}, lang="fr"),
        lambda: rc.grade([], lang="fr"),
        lambda: rc.solve(rc.load("monks", seats=1)).to_dict("fr"),
        lambda: rc.solve(type("Listed", (Line,), {"start": []})(1)),
        lambda: rc.sample(Line(1), seed=[1]),
        lambda: rc.load(3),
        lambda: rc.load("monks", monks=np.True_),
        lambda: rc.load("monks", monks=True),
        lambda: rc.load("monks", monks=2.5),
    ],
)
def test_bad_arguments_fail_at_the_call(call):
    with pytest.raises(rc.BadInput):
        call()


def test_the_first_of_very_many_solutions_needs_no_whole_graph():
    puzzle = rc.load("monks", monks=40, monsters=20, seats=3)
    assert len(list(islice(rc.solutions(puzzle, max_states=20_000), 3))) == 3
    couples = rc.load("couples", couples=30, seats=4)
    assert [solution.length for solution in islice(rc.solutions(couples, optimal=True), 3)] == [57] * 3


@pytest.mark.parametrize(
    "puzzle",
    [
        *slowly(rc.load("monks", monks=4, monsters=2, seats=3)),
        rc.load("couples", couples=2),
        rc.load("bridge"),
    ],
)
def test_draws_are_uniform(puzzle):
    optimal = set(rc.solutions(puzzle, optimal=True))
    draws = Counter(rc.sample(puzzle, 200 * len(optimal), seed=3))
    assert draws.keys() == optimal
    assert sum((n - 200) ** 2 / 200 for n in draws.values()) < 2 * len(optimal) + 10  # chi-squared


def test_drawing_from_a_puzzle_that_is_already_solved_notices_a_timeout():
    with pytest.raises(rc.GaveUp):
        sum(1 for _ in rc.sample(Line(0), 10**12, timeout=0.02))


def test_counts_of_any_length_are_written_exactly():
    assert digits(10**30_000 - 1) == "9" * 30_000
    assert digits(7**3000) == str(7**3000)


def test_a_seed_repeats_its_draws():
    puzzle = rc.load("monks", monks=60, monsters=30, seats=5)
    assert (
        list(rc.sample(puzzle, 3, seed=1))
        == list(rc.sample(puzzle, 3, seed=1))
        != list(rc.sample(puzzle, 3, seed=2))
    )


def test_sweep_takes_any_executor():
    settings = {"monks": range(1, 8), "monsters": "monks", "seats": "2..4"}
    with ThreadPoolExecutor(2) as pool:
        rows = list(rc.sweep("monks", settings, executor=pool))
    assert rows == list(rc.sweep("monks", settings))
    assert rows[6] == {
        "settings": {"monks": 3, "monsters": 3, "seats": 2},
        "status": "solved",
        "cost": 11,
        "count": "4",
    }


def test_loading_leaves_the_callers_mapping_alone():
    document = {"cast": {"goat": {"count": 1}}}
    assert rc.solve(rc.load(document, goat=3, seats=2)).length == 3
    assert document == {"cast": {"goat": {"count": 1}}}


def test_numpy_values_in_any_argument():
    puzzle = rc.load(
        "monks", monks=np.int64(4), monsters=np.float64(2), seats=np.uint8(3), boat_rule=np.False_
    )
    assert rc.count(puzzle, optimal=np.True_, max_states=np.int32(999), timeout=np.float32(60)) == 28
    assert list(rc.sample(puzzle, np.int64(3), seed=np.int64(7))) == list(rc.sample(puzzle, 3, seed=7))
    jugs = rc.load("jugs", sizes=np.array([3, 5]), tap=np.True_, goal=np.array([np.nan, 4]))
    assert jugs == rc.load("jugs", sizes=[3, 5], tap=True, goal=[None, 4])
    with pytest.raises(rc.GaveUp) as caught:
        rc.solve(puzzle, max_states=np.int64(2))
    assert json.loads(json.dumps(caught.value.to_dict()))["limit"] == 2


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan")])
def test_none_and_nan_are_keys_and_settings_left_out(missing):
    padded = {
        "title": missing,
        "jugs": missing,
        "cast": {"goat": {"count": 3.0, "time": missing}, "wolf": missing},
        "boat": {"seats": np.int64(2), "rowers": np.array(["goat"]), "max_weight": missing},
    }
    clean = {"cast": {"goat": {"count": 3}}, "boat": {"seats": 2, "rowers": ["goat"]}}
    assert rc.load(padded, seats=missing) == rc.load(clean)
    assert json.dumps(rc.load(padded).document) == json.dumps(clean)


def test_a_puzzle_as_json_text(cli):
    text = cli("puzzles wolf-goat-cabbage --json").out
    assert rc.load(text, goat=2) == rc.load("wolf-goat-cabbage", goat=2)
    assert cli("count", '{"cast": {"a": 1}, "rules": [{"never": "a == 2"}]}').out.endswith("1 solution.\n")
    with pytest.raises(rc.BadInput, match=r"^not valid JSON"):
        rc.load(text[:50])


def test_the_repr_of_an_error_is_its_message():
    with pytest.raises(rc.BadInput) as caught:
        rc.load("monks", monks=0, monsters=0)
    assert repr(caught.value) == "BadInput('there is nobody to carry')"
    assert " at 0x" not in repr(caught.value.args)
