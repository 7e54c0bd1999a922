"""The combinations that a sweep's settings stand for."""

from math import gcd

import numpy as np
import pytest

import rivercross as rc


def settings(cli, line):
    return [tuple(row["settings"].values()) for row in cli(f"sweep {line} --json").objects]


def test_a_range_inside_a_list_asks_which_amounts_can_be_reached(cli):
    rows = cli("sweep jugs sizes=4,6 tap=true goal=_,0..6 --json").objects
    assert [row["settings"]["goal"] for row in rows] == [[None, n] for n in range(7)]
    assert [row["status"] == "solved" for row in rows] == [n % gcd(4, 6) == 0 for n in range(7)]
    rows = cli("sweep jugs sizes=8,9,10 goal=0,_,0..10 --json").objects
    alone = [rc.solve(rc.load("jugs", sizes=[8, 9, 10], goal=[0, None, n])) for n in range(11)]
    assert [row["cost"] for row in rows] == [best.cost if best else None for best in alone]


def test_two_ranges_in_one_list_make_a_grid(cli):
    out = cli("sweep bridge times=1..2,4..5").out
    assert "times[1] \\ times[2]  4  5\n1                    4  5\n2                    4  5\n" in out


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("monsters=1..2 monks=monsters+2", [(1, 3), (2, 4)]),
        ("monks = 2 * monsters - 1 monsters=1..3", [(1, 1), (3, 2), (5, 3)]),
        ("seats=2*(monks-monsters) monks=monsters+1 monsters=2", [(2, 3, 2)]),
        ("妖怪=1..2 和尚=妖怪+1", [(1, 2), (2, 3)]),
        ("jugs tap=true any=1..2 sizes=3,2*(any+1)", [(True, 1, [3, 4]), (True, 2, [3, 6])]),
        ("jugs sizes=3,4..5 start=sizes any=3", [([3, 4], [3, 4], 3), ([3, 5], [3, 5], 3)]),
        ("jugs sizes=2..3 any=2 minimize=volume", [(2, 2, "volume"), (3, 2, "volume")]),
    ],
)
def test_formulas_and_copies(cli, line, expected):
    assert settings(cli, line) == expected


def test_a_formula_that_goes_below_zero_spoils_only_its_row(cli):
    rows = cli("sweep monks=1..3 monsters=monks-2 --json").objects
    assert [row["status"] for row in rows] == ["error", "solved", "solved"]


def test_ranges_and_missing_values_from_python():
    given = {"sizes": [np.int64(3), range(4, 6)], "tap": np.True_, "any": 2.0, "total": np.nan}
    assert [row["settings"] for row in rc.sweep("jugs", given)] == [
        {"sizes": [3, size], "tap": True, "any": 2, "total": None} for size in (4, 5)
    ]
    assert [row["cost"] for row in rc.sweep("monks", {"monks": None, "monsters": "monks"})] == [11]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("monks=monsters+2", "give 'monsters' a value"),
        ("monsters=1 monks=monstrs+2", "did you mean 'monsters'?"),
        ("monks=monks+1", "circle"),
        ("monsters=2 monks=monsters/2", "whole number"),
        ("monsters=2 monks=monsters*1.5", "+ - * of settings"),
        ("monsters=2 monks=monsters+1>2", "+ - * of settings"),
        ("monsters=2 monks=monsters+", "+ - * of settings"),
        ("monsters=2 monks=monsters-3", "0 or more"),
        ("monks=1-3", "1..3"),
        ("jugs sizes=3,5 any=sizes+1", "+ - * of settings"),
        ("jugs sizes=3,9..5", "empty"),
        ("jugs sizes=1..400,1..400", "100,000"),
        (f"monks={10**99} monsters=monks*monks seats=monsters*monsters", "digits"),
    ],
)
def test_bad_settings_get_one_line(cli, line, cause):
    code, out, err = cli(f"sweep {line}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
