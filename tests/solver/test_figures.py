"""Known answers. Each row of cases/figures.jsonl names its source."""

import json
from pathlib import Path

import pytest

import rivercross as rc

CASES = Path(__file__).parents[1] / "cases"
ROWS = [json.loads(line) for line in (CASES / "figures.jsonl").read_text("utf-8").splitlines()]
COUNTS = {"optimal": (True, False), "all": (False, False), "named": (True, True), "all_named": (False, True)}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['puzzle']} {row['settings']}")
def test_figure(row):
    puzzle = rc.load(CASES / row["puzzle"] if "/" in row["puzzle"] else row["puzzle"], **row["settings"])
    best = rc.solve(puzzle)
    found = {"cost": best.cost if best else None}
    for key, (optimal, named) in COUNTS.items():
        if key in row:
            found[key] = str(rc.count(puzzle, optimal=optimal, named=named))
    assert row | found == found | row


NEW_KEYS = [json.loads(line) for line in (CASES / "new-keys.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("row", NEW_KEYS, ids=lambda row: row["id"])
def test_published_puzzles_with_listed_pours_or_a_rule_for_one_place(row):
    puzzle = rc.load(row["puzzle"])
    best = rc.solve(puzzle)
    assert best.cost == row["cost"]
    assert rc.check(puzzle, best.to_answer(), strict=True).verdict == "optimal"


@pytest.mark.parametrize(("monks", "ways"), [(3, 4), (4, 49), (5, 4761)])
def test_listing_gives_each_solution_once(monks, ways):
    solutions = list(rc.solutions(rc.load("monks", monks=monks)))
    assert len(solutions) == len(set(solutions)) == ways


def test_a_count_of_222_digits(cli):
    (result,) = cli("count --optimal monks=2000 monsters=1000 seats=20 --json").objects
    assert (result["cost"], len(result["count"]), result["count"][-9:]) == (315, 222, "361907768")


@pytest.mark.slow
def test_a_thousand_couples(cli):
    (result,) = cli("count --optimal couples couples=1000 seats=4 --json").objects
    remainder = 0
    for digit in result["count"]:  # too long for int()
        remainder = (10 * remainder + int(digit)) % 1_000_000_007
    assert (result["cost"], remainder) == (1997, 456323160)


@pytest.mark.slow
def test_all_solutions_of_20_and_16_as_graphillion_counts_them():
    ways = rc.count(rc.load("monks", monks=20, monsters=16, seats=3))
    assert ways == 197531125712320606504509931274918864450446958869923423689178


@pytest.mark.slow
def test_large_jugs_as_a_plain_breadth_first_search_finds_them():
    puzzle = rc.load("jugs", sizes=[100003, 50021, 49999], tap=True, any=1)
    assert (rc.solve(puzzle).length, rc.count(puzzle, optimal=True)) == (51, 2814071654668)


@pytest.mark.parametrize("n", [6, 50, 3000])
def test_four_seats_take_2n_minus_3_crossings(n):
    assert rc.solve(rc.load("monks", monks=n, monsters=n, seats=4)).length == 2 * n - 3
