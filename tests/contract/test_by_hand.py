"""examples/by_hand.py, where the tour of the code starts."""

import subprocess
import sys
from ast import literal_eval
from pathlib import Path

import rivercross as rc

PROGRAM = Path(__file__).parents[2] / "examples" / "by_hand.py"


def test_it_lists_our_four_solutions_in_our_order():
    printed = subprocess.check_output([sys.executable, PROGRAM], text=True)
    theirs = [list(map(literal_eval, line.split(" -> "))) for line in printed.splitlines() if line]
    ours = [
        [(*state.groups[0], 1 - state.boat) for state in solution.states]
        for solution in rc.solutions(rc.load("monks"))
    ]
    assert len(theirs) == 4
    assert theirs == ours


def test_it_imports_nothing():
    assert "import" not in PROGRAM.read_text("utf-8")
