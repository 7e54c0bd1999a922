"""Generated tasks, against the brute force and against the promises of an edition."""

import json
import math
import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from hashlib import sha256
from itertools import combinations, islice, permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from oracles.brute_force import graph_of, naive, optimum

import rivercross as rc
from rivercross.tasks.generator import themes
from rivercross.tasks.generator.structures import Ban, Jug, JugStructure, Passengers, RiverStructure, identify

FAMILIES = ["outnumber", "pairs", "conflict", "weights", "bridge", "jugs"]
KEYS = "id family level prompt solution puzzle solvable best optimal_count difficulty"


@cache
def sample():
    return list(rc.generate(24, impossible=0.25))


def solved(document):
    puzzle = naive(document)
    graph = graph_of(puzzle, most=5000)
    return puzzle, graph, optimum(puzzle, graph, math.inf)


def chance_of_optimal_play(puzzle, graph, best):
    """The probability of all walks that reach the goal at exactly the least cost."""

    @cache
    def chance(state, left):
        if puzzle.is_goal(state):
            return Fraction(left == 0)
        onward = (chance(after, left - cost) for _, after, cost in graph[state] if cost <= left)
        return sum(onward, Fraction(0)) / len(graph[state]) if graph[state] else 0

    return chance(puzzle.start, best)


def without_each_rule(document):
    for rule in document.get("rules", ()):
        yield document | {"rules": [other for other in document["rules"] if other is not rule]}
    for limit in {"rowers", "max_weight"} & {*document.get("boat", ())}:
        yield document | {"boat": {key: value for key, value in document["boat"].items() if key != limit}}


def assert_true_to_the_brute_force(row):
    document = json.loads(row["puzzle"])
    puzzle, graph, (best, ways) = solved(document)
    assert (row["solvable"], row["best"], row["optimal_count"]) == (best is not None, best, str(ways))
    if best is None:
        assert row["difficulty"] is None
    else:
        bits = -math.log2(chance_of_optimal_play(puzzle, graph, best))
        assert row["difficulty"] == pytest.approx(bits, abs=1e-9)
        assert row["level"] == 1 + sum(bits >= band for band in (6, 9, 12, 15))
    for easier in without_each_rule(document):
        assert solved(easier)[2] != (best, ways)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_brute_force_agrees(family):
    for row in rc.generate(3, family=family, level=2, impossible=1 / 3):
        assert_true_to_the_brute_force(row)


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_the_brute_force_agrees_on_hundreds(family):
    for row in rc.generate(60, seed=1, family=family, impossible=0.2):
        assert_true_to_the_brute_force(row)


def assert_consistent(row, lang="en"):
    puzzle = rc.load(row["puzzle"])
    assert list(row) == KEYS.split()
    assert (row["prompt"], row["solution"]) == (rc.ask(puzzle, lang=lang), rc.solve(puzzle).to_answer())
    assert rc.reward([row["solution"], row["prompt"]], row["puzzle"]) == [1.0, 0.0]


def test_each_solution_earns_everything_and_each_prompt_nothing():
    for row in sample():
        assert_consistent(row)


def test_the_reader_knows_a_casts_own_measure_word():
    statue = {"count": 2, "label": "雕像", "measure": "座"}
    puzzle = rc.load({"cast": {"statue": statue, "作家": 1}, "boat": {"seats": 2}})
    assert [move.load for move in rc.check(puzzle, "1座雕像和作家去右岸").moves] == [
        (("statue", 1), ("作家", 1))
    ]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_reader_knows_every_cast(lang, cli, tmp_path):
    for row in rc.generate(300, seed=2, impossible=0.1, lang=lang):
        assert_consistent(row, lang)
        (tmp_path / "task.json").write_text(row["puzzle"], "utf-8")
        printed = cli(f"solve --lang {lang}", tmp_path / "task.json").out
        assert rc.check(rc.load(row["puzzle"]), printed).verdict in ("optimal", "impossible_right"), printed


# The promise of an edition


def fingerprint(rows):
    """All but the wording, and the choice among optimal solutions."""

    def unworded(part):
        if isinstance(part, dict):
            return {
                key: unworded(item) for key, item in part.items() if key not in ("label", "measure", "unit")
            }
        return [*map(unworded, part)] if isinstance(part, list) else part

    kept = [
        row | {"prompt": "", "solution": "", "puzzle": unworded(json.loads(row["puzzle"]))} for row in rows
    ]
    return sha256(json.dumps(kept).encode()).hexdigest()[:16]


def test_edition_1_never_changes():
    assert [(row["id"], row["family"], row["best"]) for row in sample()[:3]] == [
        ("2heoruyhyz6uhcoo", "pairs", None),
        ("l2m3e3igpg2ija4j", "bridge", 38),
        ("adadfcjtc7xwsw2m", "jugs", 4),
    ]
    assert fingerprint(sample()) == "cd2f2b23024f82b7"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("n", "options", "pinned"),
    [
        (600, {"seed": 7, "impossible": 0.2}, "00ca38d6bbdf192a"),
        (30, {"seed": 8, "unique": True}, "328f44c7eb060c88"),
        (60, {"seed": 9, "level": 5, "split": "test"}, "044b5438d3f44151"),
        (
            30,
            {"seed": 10, "family": "pairs", "level": 1, "impossible": 0.1, "split": "train"},
            "b767bab532f5e664",
        ),
    ],
)
def test_edition_1_never_changes_under_any_option(n, options, pinned):
    assert fingerprint(rc.generate(n, **options)) == pinned


def test_another_process_and_language_give_the_same_puzzles():
    line = [sys.executable, "-m", "rivercross", "generate", "12", "--impossible", "0.25", "--lang", "zh"]
    printed = subprocess.check_output(line, env=os.environ | {"PYTHONHASHSEED": "1"})
    rows = [json.loads(text) for text in printed.splitlines()]
    assert [row | {"prompt": ""} for row in rows] == [row | {"prompt": ""} for row in sample()[:12]]
    assert all("规则" in row["prompt"] for row in rows)


def test_another_seed_gives_other_puzzles():
    ids = [{row["id"] for row in rc.generate(20, seed=seed, family="jugs")} for seed in (0, 1)]
    assert len(ids[0] & ids[1]) < 3


# Ids


def conflicts(edges, order=range(5)):
    bans = tuple(Ban("unguarded", (order[one], order[other], 5)) for one, other in edges)
    return RiverStructure((*[Passengers(rows=False)] * 5, Passengers()), bans=bans, seats=3)


def test_conflict_graphs_share_an_id_just_if_they_are_isomorphic():
    """The atlas lists each of the 34 graphs on five vertices once."""
    graphs = [graph for graph in nx.graph_atlas_g()[:53] if len(graph) == 5]
    orders = list(permutations(range(5)))[::13]
    ids = [{identify(conflicts(graph.edges, order)) for order in orders} for graph in graphs]
    assert [len(same) for same in ids] == [1] * 34
    assert len(set.union(*ids)) == 34


def test_an_id_ignores_order_and_a_common_factor():
    def jugs(one, other, amount):
        return identify(JugStructure((Jug(one), Jug(other)), tap=True, in_any=amount))

    def walkers(*times):
        return identify(RiverStructure(tuple(Passengers(time=time) for time in times), seats=2))

    def boat(limit, *weights):
        return identify(RiverStructure(tuple(Passengers(weight=one) for one in weights), max_weight=limit))

    assert jugs(3, 5, 4) == jugs(10, 6, 8) != jugs(10, 6, 7)
    assert walkers(1, 2, 5, 10) == walkers(30, 3, 15, 6) != walkers(1, 2, 5, 9)
    assert boat(8, 4, 3, 8) == boat(80, 80, 30, 40) != boat(90, 80, 30, 40)


def test_the_splits_share_nothing_and_no_id_repeats():
    def ids(seed, split):
        return {row["id"] for row in rc.generate(12, seed=seed, family="outnumber", level=1, split=split)}

    train, test, other_test = ids(0, "train"), ids(0, "test"), ids(1, "test")
    assert len(train) == len(test) == 12
    assert test & other_test, "there are few enough puzzles for an overlap to show"
    assert not train & (test | other_test)


# Options


def test_the_mix_is_even_and_the_share_exact():
    assert Counter((row["family"], row["solvable"]) for row in sample()) == {
        (family, solvable): 3 if solvable else 1 for family in FAMILIES for solvable in (True, False)
    }
    assert len({at % 4 for at, row in enumerate(sample()) if not row["solvable"]}) > 1
    for share, impossible in ((0.1, 2), (0.7, 14), (1, 20)):
        assert (
            sum(not row["solvable"] for row in rc.generate(20, family="jugs", impossible=share)) == impossible
        )


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_each_level_is_well_populated(family):
    for level in range(1, 6):
        assert [row["level"] for row in rc.generate(40, family=family, level=level)] == [level] * 40


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_impossible_tasks_have_no_feature_of_their_own(family):
    features = {True: set(), False: set()}
    for row in rc.generate(80, family=family, impossible=0.25):
        document = json.loads(row["puzzle"])
        features[row["solvable"]] |= {*document, *document.get("boat", ()), *row["prompt"].split("\n\n")[2:3]}
    assert features[False] <= features[True]


def test_unique():
    for row in rc.generate(4, family=["weights", "jugs"], level=1, unique=True):
        assert solved(json.loads(row["puzzle"]))[2] == (row["best"], 1)


def test_it_is_lazy_and_takes_numpy_values():
    rows = rc.generate(10**9, seed=np.int64(0), impossible=np.float64(0.25), unique=np.False_)
    assert list(islice(rows, 2)) == sample()[:2]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"n": -1}, "n: expected a whole number"),
        ({"seed": "x"}, "seed: expected a whole number"),
        ({"family": "jug"}, "did you mean 'jugs'"),
        ({"family": ["jugs", 3]}, "family: expected text"),
        ({"level": 6}, "from 1 to 5"),
        ({"level": True}, "from 1 to 5"),
        ({"impossible": 1.5}, "a share from 0 to 1"),
        ({"impossible": math.nan}, "a share from 0 to 1"),
        ({"unique": "yes"}, "true or false"),
        ({"split": "dev"}, "train, test"),
        ({"lang": "fr"}, "en, zh"),
        ({"edition": 2}, "edition"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(options, complaint):
    with pytest.raises(rc.BadInput, match=complaint):
        rc.generate(**{"n": 1} | options)


def test_names_are_distinct_within_a_cast():
    casts = [
        *(one + other for one, other in themes.RIVALS + themes.KEEPERS_AND_ANIMALS),
        *(pair + themes.BEASTS + themes.CARGO for pair in themes.GUARDIANS_AND_WARDS),
        themes.CHILDREN + themes.ADULTS + themes.CARGO,
    ]
    for cast in casts:
        for one, other in combinations((noun["label"] for noun in cast), 2):
            assert not any(one[lang] in other[lang] or other[lang] in one[lang] for lang in one)


def test_rows_survive_pandas(tmp_path):
    pd.DataFrame(sample()).to_json(tmp_path / "tasks.jsonl", orient="records", lines=True)
    frame = pd.read_json(tmp_path / "tasks.jsonl", lines=True, dtype=False, precise_float=True)
    assert frame.astype(object).where(frame.notna(), None).to_dict("records") == sample()
    assert rc.reward(frame["solution"], frame["puzzle"]) == [1.0] * len(frame)
    verdicts = {line["verdict"] for line in rc.grade(frame.rename(columns={"solution": "answer"}))}
    assert verdicts == {"optimal", "impossible_right"}


# The command


def test_the_command_prints_or_writes_the_same_rows(cli, tmp_path):
    assert cli("generate 4 --impossible 0.25").objects == sample()[:4]
    file = tmp_path / "tasks.jsonl"
    assert cli("generate 4 --impossible 0.25 --json -o", file).objects == [
        {"status": "written", "file": str(file), "tasks": 4}
    ]
    assert [*map(json.loads, file.read_text("utf-8").splitlines())] == sample()[:4]


@pytest.mark.slow
def test_too_few_puzzles_are_written_and_then_it_gives_up(cli, tmp_path):
    file = tmp_path / "tasks.jsonl"
    outcome = cli("generate 5000 --family conflict --level 1 --split test --json -o", file)
    written, gave_up = outcome.objects
    assert (outcome.code, gave_up["code"], gave_up["wanted"]) == (4, "too_few_tasks", 5000)
    assert 0 < written["tasks"] == gave_up["found"] == len(file.read_text("utf-8").splitlines())


def test_a_limit_stops_the_run_and_spares_an_older_file(cli, tmp_path):
    file = tmp_path / "tasks.jsonl"
    file.write_text("older")
    assert cli("generate 5 --max-states 2 -o", file).code == 4
    assert (file.read_text(), [*tmp_path.iterdir()]) == ("older", [file])


@pytest.mark.parametrize(
    "line",
    [
        "",
        "x",
        "1 --family jug",
        "1 --impossible 2",
        "1 --impossible some",
        "1 --level 0",
        "1 -o no/such/file",
    ],
)
def test_bad_usage_gets_one_line(cli, line):
    outcome = cli(f"generate {line}")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
