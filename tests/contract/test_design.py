"""The claims of docs/architecture.md."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import rivercross as rc
from rivercross.rules.jugs import Jugs
from rivercross.rules.puzzle import Refusal
from rivercross.rules.river import River
from rivercross.solver import solving

SOURCE = Path(rc.__file__).parent
MODULES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imports_of(path):
    """All of them, deferred and for type checking too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield name if (name := f"{node.module}.{alias.name}") in MODULES else node.module


def test_no_import_circles():
    graph = {name: {*imports_of(path)} & MODULES.keys() for name, path in MODULES.items()}
    graph["rivercross.views.notebook"] = set()  # Jupyter asks the objects that it draws
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


def test_nothing_is_imported_by_a_string_but_the_public_names_and_the_commands():
    importers = {name for name, path in MODULES.items() if "import_module" in path.read_text("utf-8")}
    assert importers == {"rivercross", "rivercross.cli"}


def test_a_small_puzzle_needs_no_numpy():
    program = "import sys, rivercross as rc; rc.solve(rc.load('monks')); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_a_plain_solve_imports_only_what_it_uses():
    program = "import sys; from rivercross.cli import main; main(['solve']); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split()
    unused = ("fractions", "decimal", ".heuristics", ".textbook", ".trace", ".comparison", ".captions")
    assert [name for name in imported if name.endswith(unused) or ".fast." in name] == []


@pytest.mark.parametrize(
    ("name", "cost", "optimal", "every"),
    [("monks", 11, 4, 4), ("wolf-goat-cabbage", 7, 2, 2), ("jugs", 7, 1, 16), ("couples", 11, 486, None)],
)
def test_the_rest_never_needs_an_accelerator(monkeypatch, name, cost, optimal, every):
    monkeypatch.setattr(solving, "accelerate", lambda *_: None)
    puzzle = rc.load(name)
    assert rc.solve(puzzle).cost == next(rc.sample(puzzle)).cost == cost
    assert rc.count(puzzle, optimal=True) == len(list(rc.solutions(puzzle, optimal=True))) == optimal
    if every:
        assert rc.count(puzzle) == len(list(rc.solutions(puzzle))) == every


@pytest.mark.parametrize(("rules", "name"), [(River, "monks"), (River, "bridge"), (Jugs, "jugs")])
def test_every_answer_comes_from_attempt(rules, name, monkeypatch, cli, tmp_path):
    answer = cli(f"solve {name} --json").out.encode()
    monkeypatch.setattr(rules, "attempt", lambda *_: Refusal("not_in_puzzle", name="it"))
    puzzle = rc.load(name)
    assert not rc.solve(puzzle)
    assert rc.count(puzzle) == rc.count(puzzle, optimal=True) == len(list(rc.solutions(puzzle))) == 0
    assert cli(f"check {name} --json", stdin=answer).objects[0]["step"] == 1
    assert cli(f"graph {name} --json -o", tmp_path / "graph.json").objects[0]["states"] == 1
    assert cli(f"play {name} --json -o", tmp_path / "page.html").objects[0]["states"] == 1
