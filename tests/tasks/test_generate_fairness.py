"""Generated tasks cannot be answered by memory, by a glance at the words, or by a fixed policy."""

import json
import re
from collections import Counter
from functools import cache
from itertools import permutations
from math import gcd, log

import pytest
from oracles.brute_force import naive

import rivercross as rc

# No leak


def without_names(solution):
    """What each name does in turn, in an order that does not depend on the names."""
    answer = solution.removeprefix("<answer>").removesuffix("</answer>")
    if answer.startswith("["):
        steps = [Counter(load) for load in json.loads(answer)]
    else:
        commands = [command.split() for command in answer.split(", ")]
        steps = [Counter({words[1]: words[0], words[-1]: words[-2]}) for words in commands]
    names = {name for step in steps for name in step}
    return tuple(sorted(str([step[name] for step in steps]) for name in names))


@pytest.mark.parametrize(("n", "level"), [(24, 2), pytest.param(300, None, marks=pytest.mark.slow)])
def test_the_sides_share_no_id_and_no_solution(n, level):
    def side(split, seed):
        rows = list(rc.generate(n, seed=seed, level=level, split=split))
        assert len({row["id"] for row in rows}) == n
        return {row["id"] for row in rows} | {without_names(row["solution"]) for row in rows}

    train, other_train, test = side("train", 0), side("train", 1), side("test", 0)
    assert train & other_train, "there are few enough solutions for an overlap to show"
    assert not test & (train | other_train)


# No tell


@cache
def half_impossible(n):
    return list(rc.generate(n, impossible=0.5))


def guessed_by_naive_bayes(rows):
    """The share that it gets right, each fifth of the rows guessed from the words of the others."""
    words = [Counter(re.findall(r"\w+", row["prompt"].lower())) for row in rows]
    vocabulary = len(set().union(*words))
    right = 0
    for fold in range(5):
        counts = {True: Counter(), False: Counter()}
        for at, row in enumerate(rows):
            if at // 2 % 5 != fold:  # two rows in a row are one of each sort
                counts[row["solvable"]] += words[at]
        totals = {sort: counts[sort].total() + vocabulary for sort in counts}
        for at, row in enumerate(rows):
            if at // 2 % 5 == fold:
                likelihood = {
                    sort: sum(
                        n * log((counts[sort][word] + 1) / totals[sort]) for word, n in words[at].items()
                    )
                    for sort in counts
                }
                right += max(likelihood, key=likelihood.get) == row["solvable"]
    return right / len(rows)


SIZES = [72, pytest.param(300, marks=pytest.mark.slow)]


@pytest.mark.parametrize("n", SIZES)
def test_the_words_do_not_tell_which_are_impossible(n):
    rows = half_impossible(n)
    assert guessed_by_naive_bayes(rows) <= 0.6
    told = [row | {"prompt": row["prompt"] + " alas" * 9 * (not row["solvable"])} for row in rows]
    assert guessed_by_naive_bayes(told) > 0.7, "a tell would show"


@pytest.mark.parametrize("n", SIZES)
def test_no_common_divisor_explains_impossible_jugs(n):
    rows = [row for row in half_impossible(n) if row["family"] == "jugs" and not row["solvable"]]
    assert rows
    for document in (json.loads(row["puzzle"]) for row in rows):
        divisor = gcd(*(amount for jug in document["jugs"].values() for amount in jug.values()))
        assert not any(amount % divisor for amount in document["goal"].values())


# No fixed policy


def escorted(document):
    """The time if the fastest escorts the slowest who wait, whether the rules allow it or not."""
    across = document.get("start", {}).get("right", {})
    times = sorted(
        traits["time"]
        for name, traits in document["cast"].items()
        for _ in range(traits["count"] - across.get(name, 0))
    )
    fastest, *others = times
    trips = others[:: 1 - document["boat"]["seats"]]
    return sum(trips) + fastest * (len(trips) - 1)


def poured_one_way(document):
    """The least cost of always filling one jug, pouring it into another and emptying that when it is full."""
    puzzle = naive(document)
    names = list(document["jugs"])
    ends = [("tap", "drain")] if document["tap"] else [(name, name) for name in names]
    costs = []
    for source, sink in ends:
        for first, second in permutations([name for name in names if name != source], 2):
            state, cost = puzzle.start, 0
            for _ in range(200):
                levels = dict(zip(names, state, strict=True))
                pour = first, second
                if levels[second] == document["jugs"][second]["holds"]:
                    pour = second, sink
                elif levels[first] == 0:
                    pour = source, first
                legal = {(move["from"], move["to"]): step for move, *step in puzzle.moves(state)}
                if pour not in legal:
                    break
                state, paid = legal[pour]
                cost += paid
                if puzzle.is_goal(state):
                    costs.append(cost)
                    break
    return min(costs, default=None)


def test_the_policies_solve_the_classics():
    jugs = {
        name: {"holds": holds, "start": 8 * (holds == 8)}
        for name, holds in zip("ABC", (8, 5, 3), strict=True)
    }
    assert poured_one_way({"tap": False, "minimize": "moves", "jugs": jugs, "goal": {"A": 4, "B": 4}}) == 7
    walkers = {
        "cast": {f"w{time}": {"count": 1, "time": time} for time in (1, 2, 5, 10)},
        "boat": {"seats": 2},
    }
    assert escorted(walkers) == 19


@pytest.mark.parametrize("n", [30, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("family", "policy"), [("bridge", escorted), ("jugs", poured_one_way)])
def test_from_level_3_a_fixed_policy_is_seldom_optimal(family, policy, n):
    rows = rc.generate(n, family=family, level=range(3, 6))
    assert sum(policy(json.loads(row["puzzle"])) == row["best"] for row in rows) <= n / 5
