"""What programs rely on. A later release may add to these lists, but never change or drop an entry."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

import rivercross as rc
from rivercross.cli import COMMANDS
from rivercross.support.reasons import Reason

MANUAL = "".join(page.read_text("utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
SIGNATURES = {
    "load": "(source, /, **settings)",
    "solve": "(puzzle, *, search=None, heuristic=None, max_states=None, timeout=None)",
    "solutions": "(puzzle, *, optimal=False, max_states=None, timeout=None)",
    "sample": "(puzzle, n=1, *, seed=None, max_states=None, timeout=None)",
    "count": "(puzzle, *, optimal=False, named=False, max_states=None, timeout=None)",
    "sweep": "(source, settings, /, *, executor=None, lang='en', max_states=None, timeout=10.0)",
    "ask": "(puzzle, *, lang='en')",
    "generate": "(n, *, seed=0, family=None, level=None, impossible=0.0, unique=False, split=None, "
    "lang='en')",
    "reward": "(completions, puzzle, **other_columns)",
    "check": "(puzzle, text, *, strict=False, transcriber=None, max_states=None, timeout=None)",
    "grade": "(rows, *, keep=(), executor=None, strict=False, transcriber=None, folder=None, lang='en', "
    "max_states=None, timeout=10.0)",
}
CLASSES = {
    "Puzzle": "start is_goal moves",
    "Solution": "moves states length cost to_dict to_answer",
    "Impossible": "reason code to_dict to_answer",
    "Report": "verdict correct step moves cost best reason code to_dict",
    "Game": "state legal_moves play undo hint distance",
    "RivercrossError": "code to_dict",
    "BadInput": "code to_dict",
    "GaveUp": "code to_dict",
}
FLAGS = {
    "solve": "--all --optimal --limit --sample --seed --format --search --heuristic --trace --tuples",
    "count": "--optimal --named",
    "sweep": "--format --jobs",
    "ask": "-o --output",
    "generate": "--seed --family --level --impossible --unique --split --format -o --output",
    "check": "--answer --all --optimal --strict --transcriber",
    "grade": "--format --strict --jobs --keep --by --transcriber --answer-column -o --output",
    "graph": "-o --output --depth --unsafe --layout --tuples",
    "play": "-o --output",
    "puzzles": "",
}
CODES = {  # by the fields that always go with them
    "": """usage nobody bad_value bad_name bad_condition bad_syntax bad_encoding misplaced_key
        unknown_format cannot_read cannot_write bad_header bad_row out_of_memory none_empty_or_full
        no_route empty_boat no_tap no_pour no_such_move optimal not_optimal best_unknown unfinished
        no_solution has_solution undecided incomplete_search""",
    "name nearest": "unknown_puzzle unknown_setting unknown_key unknown_name",
    "limit": "too_large max_states timeout",
    "found wanted": "too_few_tasks",
    "place": "boat_elsewhere",
    "name": "not_in_puzzle",
    "name place": "not_there",
    "amount": "wrong_amount",
    "amount limit": "too_many too_heavy no_crew over_max_cost",
    "rule place who": "rule_broken unsafe_start",
    "reachable most_across seats_needed": "exhausted",
    "max_cost best": "too_costly",
    "amount divisor": "not_a_multiple",
    "amount room": "more_than_held",
    "amount water": "water_is_fixed",
    "quote": "no_answer not_understood ambiguous two_answers not_strict disagrees too_long",
}


def test_the_public_names():
    assert sorted(rc.__all__) == sorted([*SIGNATURES, *CLASSES])
    assert all(f"`{name}" in MANUAL for name in rc.__all__)
    assert issubclass(rc.BadInput, ValueError)
    assert all(issubclass(error, rc.RivercrossError) for error in (rc.BadInput, rc.GaveUp))


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    parameters = inspect.signature(getattr(rc, name)).parameters.values()
    assert (
        str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters])) == SIGNATURES[name]
    )


@pytest.mark.parametrize("name", CLASSES)
def test_members(name):
    assert set(CLASSES[name].split()) <= {*dir(getattr(rc, name)), *getattr(rc, name).__annotations__}


@pytest.mark.parametrize("name", COMMANDS)
def test_flags(name):
    parameters = import_module(f"rivercross.cli.{name}").command.params
    flags = {flag for parameter in parameters for flag in parameter.opts if flag.startswith("-")}
    assert flags == {*FLAGS[name].split(), "--lang", "--json", "--max-states", "--timeout", "--encoding"}


def test_codes_and_their_fields():
    promised = {code: set(fields.split()) for fields, codes in CODES.items() for code in codes.split()}
    source = "".join(path.read_text("utf-8") for path in Path(rc.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'Reason\(\s*"(\w+)"', source)) == promised.keys()
    for code, fields in promised.items():
        assert Reason(code, "", **dict.fromkeys(fields)).fields.keys() == fields
    assert [code for code in promised if f"`{code}`" not in MANUAL] == []


ONE_MOVE = json.dumps([["monk", "monster"]]).encode()
ROW = json.dumps({"puzzle": "monks", "answer": "no solution"}).encode()


@pytest.mark.parametrize(
    ("line", "stdin", "code", "keys"),
    [
        ("solve", b"", 0, "status length cost moves"),
        ("solve jugs sizes=4,6 tap=true any=3", b"", 3, "status reason code amount divisor"),
        ("solve --max-states 3", b"", 4, "status reason code limit"),
        ("solve seats=x", b"", 2, "status reason code key"),
        ("count", b"", 0, "status count"),
        ("count --optimal seats=1", b"", 0, "status count cost"),
        ("sweep", b"", 0, "settings status cost count"),
        ("ask", b"", 0, "status prompt"),
        ("check monks=1 monsters=1", ONE_MOVE, 0, "verdict correct step reason code cost best moves"),
        ("check", ONE_MOVE, 3, "verdict correct step reason code moves"),
        ("check", b"hello", 2, "verdict correct step reason code quote moves"),
        ("check --max-states 3", b"There is no solution.", 4, "verdict correct step reason code moves"),
        ("grade -", ROW, 0, "id verdict correct step reason code cost best moves"),
        ("graph -o g.json", b"", 0, "status file states moves"),
        ("play -o p.html", b"", 0, "status file states"),
        ("generate 1 -o t.jsonl", b"", 0, "status file tasks"),
        ("puzzles", b"", 0, "puzzles"),
    ],
)
def test_json_keys_and_exit_codes(cli, tmp_path, monkeypatch, line, stdin, code, keys):
    monkeypatch.chdir(tmp_path)
    outcome = cli(line, "--json", stdin=stdin)
    assert (outcome.code, set(outcome.objects[0])) == (code, set(keys.split()))


def test_moves_as_json():
    assert rc.solve(rc.load("monks")).to_dict()["moves"][0].keys() == {"from", "to", "load"}
    assert rc.solve(rc.load("jugs")).to_dict()["moves"][0].keys() == {"from", "to", "amount"}
