"""Generated tasks, against the brute force and the real A*; and the options of `generate`."""

import json
import math
import os
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from hashlib import sha256
from itertools import combinations, islice
from random import Random

import numpy as np
import pandas as pd
import pytest
from oracles.brute_force import graph_of, naive, optimum

import rivercross as rc
from rivercross.solver.graph import explore
from rivercross.support.limits import Meter
from rivercross.tasks.generator import casts, families
from rivercross.tasks.generator.drafts import Draft
from rivercross.tasks.generator.rating import PeopleRating
from rivercross.tasks.generator.tables import tabulated

FAMILIES = ["outnumber", "pairs", "conflict", "weights", "bridge", "jugs"]
KEYS = "id family level prompt solution puzzle solvable best optimal_count difficulty"


@cache
def sample():
    return list(rc.generate(24, impossible=0.25))


def solved(document):
    puzzle = naive(document)
    graph = graph_of(puzzle, most=5000)
    return puzzle, graph, optimum(puzzle, graph, document.get("max_cost", math.inf))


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
    for row in [*rc.generate(3, family=family), *rc.generate(2, family=family, impossible=0.5)]:
        assert_true_to_the_brute_force(row)


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_the_brute_force_agrees_on_hundreds(family):
    for row in [*rc.generate(50, seed=1, family=family), *rc.generate(30, family=family, impossible=0.5)]:
        assert_true_to_the_brute_force(row)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_table_has_the_puzzles_own_moves(family):
    for seed in range(25):
        puzzle = Draft(families.FAMILIES[family], 3 + seed % 4, seed).puzzle
        if not puzzle.start_refusal():
            plain, quick = explore(puzzle, Meter()), explore(tabulated(puzzle), Meter())
            assert (quick.edges, quick.goals) == (plain.edges, plain.goals)


# Levels that need search


def assert_needs_search(row):
    puzzle = rc.load(row["puzzle"])
    result = rc.solve(puzzle, search="astar").to_dict()
    assert result["expanded"] >= 100 * 2 ** (row["level"] - 6)
    assert result.get("cost") == row["best"]
    assert rc.reward([row["solution"], row["prompt"]], row["puzzle"]) == [1.0, 0.0]
    key = row["best"], int(row["optimal_count"])
    for easier in map(rc.load, without_each_rule(json.loads(row["puzzle"]))):
        assert (rc.solve(easier).to_dict().get("cost"), rc.count(easier, optimal=True)) != key


@pytest.mark.parametrize("family", ["weights", "bridge", "jugs"])
def test_from_level_6_a_star_expands_enough(family):
    rows = [*rc.generate(1, family=family, level=7), *rc.generate(2, family=family, level=6, impossible=0.5)]
    assert [row["level"] for row in rows] == [7, 6, 6]
    for row in rows:
        assert_needs_search(row)


@pytest.mark.slow
@pytest.mark.parametrize("level", [6, 7, 9, 11])
def test_a_star_expands_enough_in_each_family_that_reaches_a_level(level):
    for row in rc.generate(4, seed=1, level=level):
        assert row["level"] == level
        assert_needs_search(row)


@pytest.mark.slow
def test_the_brute_force_agrees_at_level_6():
    for row in rc.generate(6, family=["bridge", "jugs", "weights"], level=6):
        puzzle = naive(json.loads(row["puzzle"]))
        best, ways = optimum(puzzle, graph_of(puzzle, most=50_000), math.inf)
        assert (row["best"], row["optimal_count"]) == (best, str(ways))


def test_a_family_sits_out_a_level_that_it_cannot_reach():
    assert {row["family"] for row in rc.generate(2, family=["outnumber", "jugs"], level=6)} == {"jugs"}
    with pytest.raises(rc.GaveUp, match="allow more families or levels"):
        list(rc.generate(1, family="outnumber", level=14))


@pytest.mark.parametrize("level", [30, 10**50, range(1, 10**50)])
def test_a_level_out_of_reach_gives_up_at_once(level):
    with pytest.raises(rc.GaveUp, match="states"):
        list(rc.generate(1, level=level))


# Prompts and solutions


def assert_consistent(row, lang="en"):
    puzzle = rc.load(row["puzzle"])
    assert list(row) == KEYS.split()
    assert row["prompt"] == rc.ask(puzzle, lang=lang)
    assert rc.reward([row["solution"], row["prompt"]], row["puzzle"]) == [1.0, 0.0]


def test_each_solution_earns_everything_and_each_prompt_nothing():
    for row in sample():
        assert_consistent(row)


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_reader_knows_every_cast(lang, cli, tmp_path):
    for row in rc.generate(300, seed=2, lang=lang):
        assert_consistent(row, lang)
        (tmp_path / "task.json").write_text(row["puzzle"], "utf-8")
        printed = cli(f"solve --lang {lang}", tmp_path / "task.json").out
        assert rc.check(rc.load(row["puzzle"]), printed).verdict == "optimal", printed


# The same rows everywhere


def fingerprint(rows):
    """All but the wording."""
    figures = [row | {"prompt": "", "solution": ""} for row in rows]
    return sha256(json.dumps(figures).encode()).hexdigest()[:16]


def test_the_rows_for_a_seed_stay_the_same():
    """If they must change, say so in the changelog."""
    assert fingerprint(sample()) == "456dab9282f92d7d"
    assert fingerprint(rc.generate(6, level=range(5, 7), family=["bridge", "jugs"])) == "5a545a83b199f9bc"


def test_another_process_and_language_give_the_same_puzzles():
    line = [sys.executable, "-m", "rivercross", "generate", "12", "--impossible", "0.25", "--lang", "zh"]
    printed = subprocess.check_output(line, env=os.environ | {"PYTHONHASHSEED": "1"})
    rows = [json.loads(text) for text in printed.splitlines()]
    assert fingerprint(rows) == fingerprint(sample()[:12])
    assert all("规则" in row["prompt"] for row in rows)


def test_another_seed_gives_other_puzzles():
    ids = [{row["id"] for row in rc.generate(20, seed=seed, family="jugs")} for seed in (0, 1)]
    assert len(ids[0] & ids[1]) < 3


# Ids


def id_of(document):
    rating = PeopleRating(rc.load(document), Meter())
    return rating.id if rating.tally.ways else rating.dead_end


def disguised(row, random):
    """The same puzzle with other names, in another order, and with each weight doubled and a little less."""
    document = json.loads(row["puzzle"])
    part = "jugs" if "jugs" in document else "cast"
    entries = list(document.get(part, {}).items())
    document[part] = dict(random.sample(entries, len(entries)))
    document["rules"] = document.get("rules", [])[::-1]
    if "max_weight" in document.get("boat", {}):
        document["boat"]["max_weight"] *= 20
        for traits in document["cast"].values():
            traits["weight"] = 20 * traits["weight"] - random.randint(0, 3)
    text = json.dumps(document)
    for name, _ in entries:
        text = re.sub(rf"\b{name}\b", f"x{random.randrange(10**9)}", text)
    return text


def test_an_id_ignores_names_order_and_weights_that_change_no_load():
    random = Random(0)
    for row in [*sample(), *rc.generate(30)]:
        if "max_cost" not in row["puzzle"]:
            assert id_of(disguised(row, random)) == row["id"]


def test_an_id_ignores_a_common_factor_but_not_another_amount():
    def jugs(one, other, amount):
        return id_of({"tap": True, "jugs": {"A": one, "B": other}, "goal": {"any": amount}})

    def walkers(*times):
        return id_of(
            {"cast": {f"w{at}": {"time": time} for at, time in enumerate(times)}, "boat": {"seats": 2}}
        )

    assert jugs(3, 5, 4) == jugs(10, 6, 8) != jugs(3, 7, 5)
    assert walkers(1, 2, 5, 10) == walkers(30, 3, 15, 6) != walkers(1, 2, 5, 11)


# Options


def test_the_mix_is_even_and_the_share_exact():
    assert Counter((row["family"], row["solvable"]) for row in sample()) == {
        (family, solvable): 3 if solvable else 1 for family in FAMILIES for solvable in (True, False)
    }
    assert len({at % 4 for at, row in enumerate(sample()) if not row["solvable"]}) > 1
    for share, impossible in ((0.1, 1), (0.7, 7), (1, 10)):
        rows = rc.generate(10, family="weights", level=2, impossible=share)
        assert sum(not row["solvable"] for row in rows) == impossible


def test_a_range_gives_each_of_its_levels(cli):
    rows = list(rc.generate(12, family="weights", level=range(2, 5)))
    assert {row["level"] for row in rows} == {2, 3, 4}
    assert cli("generate 12 --family weights --level 2..4").objects == rows


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_each_level_is_well_populated(family):
    for level in range(1, 6):
        assert [row["level"] for row in rc.generate(20, family=family, level=level)] == [level] * 20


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
        ({"level": 0}, "1 or more"),
        ({"level": True}, "1 or more"),
        ({"level": range(3)}, "1 or more"),
        ({"level": range(3, 3)}, "is empty"),
        ({"impossible": 1.5}, "a share from 0 to 1"),
        ({"impossible": math.nan}, "a share from 0 to 1"),
        ({"unique": "yes"}, "true or false"),
        ({"split": "dev"}, "train, test"),
        ({"lang": "fr"}, "en, zh"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(options, complaint):
    with pytest.raises(rc.BadInput, match=complaint):
        rc.generate(**{"n": 1} | options)


def test_names_are_distinct_within_a_cast():
    together = [
        *(one + other for one, other in casts.RIVALS),
        *casts.KEEPERS_AND_ANIMALS,
        *(pair + casts.BEASTS + casts.CARGO for pair in casts.GUARDIANS_AND_WARDS),
        casts.CHILDREN + casts.ADULTS + casts.CARGO,
    ]
    for names in together:
        cast = casts.with_labels({"cast": {name: {} for name in names}})["cast"]
        for one, other in combinations((words["label"] for words in cast.values()), 2):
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


def test_a_worksheet_is_at_level_2_unless_another_is_asked_for(cli):
    sheets = {
        line: cli(f"generate 2 --format worksheet {line}").out for line in ("", "--level 2", "--level 3")
    }
    assert sheets[""] == sheets["--level 2"] != sheets["--level 3"]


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
        "1 --level 5..3",
        "1 --level 3-5",
        "1 -o no/such/file.jsonl",
        "1 -o tasks.csv",
        "1 --format worksheet -o tasks.jsonl",
    ],
)
def test_bad_usage_gets_one_line(cli, line):
    outcome = cli(f"generate {line}")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
