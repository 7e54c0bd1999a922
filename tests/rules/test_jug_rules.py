"""`[[rules]]` for jugs, in every command."""

import json
from pathlib import Path

import pytest

import rivercross as rc

CASES = [*map(json.loads, (Path(__file__).parents[1] / "cases/jug-rules.jsonl").read_text().splitlines())]
TWO_BUCKETS = CASES[1]["puzzle"]  # 3 and 5, and never (3, 0)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "buckets.json").write_text(json.dumps(TWO_BUCKETS))
    return path


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_published_figures(case):
    puzzle = rc.load(case["puzzle"])
    assert (rc.solve(puzzle).cost, str(rc.count(puzzle, optimal=True))) == (case["cost"], case["optimal"])


def test_a_move_into_a_forbidden_state_is_illegal():
    report = rc.check(rc.load(TWO_BUCKETS), "fill A, pour A into B").to_dict()
    wanted = {
        "step": 1,
        "code": "rule_broken",
        "rule": "B == 0 and A == 3",
        "place": None,
        "who": {"A": 3, "B": 0},
    }
    assert report.items() >= wanted.items()


def test_a_forbidden_start():
    puzzle = rc.load({**TWO_BUCKETS, "rules": [{"never": "total == 0"}]})
    assert rc.solve(puzzle).to_dict().items() >= {"code": "unsafe_start", "place": None}.items()
    assert rc.check(puzzle, "fill A").step == 0


def test_the_graph_leaves_it_out_or_marks_it(cli, file):
    graph = file.with_name("graph.json")
    for flag, marks in (("", []), ("--unsafe", [True])):
        cli(f"graph {flag} -o", graph, file)
        nodes = json.loads(graph.read_text())["nodes"]
        assert [node["unsafe"] for node in nodes if node["state"]["levels"] == {"A": 3, "B": 0}] == marks


def test_the_file_is_printed_with_its_rules(cli, file):
    (copy := file.with_name("copy.toml")).write_text(cli("puzzles", file).out)
    assert rc.load(copy) == rc.load(TWO_BUCKETS)


def test_at_an_accelerated_size():
    """With one way round barred, two jugs must go the other. Bezout's identity gives each length."""
    a, b = 10_007, 9_973
    costs = set()
    for never in (f"A == {a} and B == 0", f"B == {b} and A == 0"):
        puzzle = rc.load(
            {"tap": True, "jugs": {"A": a, "B": b}, "goal": {"any": 1}, "rules": [{"never": never}]}
        )
        costs.add(rc.solve(puzzle).cost)
    fills_and_empties = ((x := pow(p, -1, q)) + (x * p - 1) // q for p, q in ((a, b), (b, a)))
    assert costs == {2 * n - 2 for n in fills_and_empties}


@pytest.mark.parametrize(
    ("rule", "code"),
    [({"never": "C == 1"}, "unknown_name"), ({"never": "A", "where": "land"}, "unknown_key")],
)
def test_bad_rules(rule, code):
    with pytest.raises(rc.BadInput) as error:
        rc.load({**TWO_BUCKETS, "rules": [rule]})
    assert error.value.code == code
