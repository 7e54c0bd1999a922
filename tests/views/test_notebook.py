"""What Jupyter shows: well formed, short, and with a user's words as text."""

import json
import xml.etree.ElementTree as ET

import pytest

import rivercross as rc

HOSTILE = "<img src=x onerror=alert(1)> & $x$"


class Doubling:
    start = 1

    def is_goal(self, state):
        return state == self.goal

    def __init__(self, goal):
        self.goal = goal

    def moves(self, state):
        if state < 100:
            yield "<double>", 2 * state, 3


def shown(thing):
    html = thing._repr_html_()
    assert len(html) < 150_000
    return ET.fromstring(html)


def said(page):
    return " ".join(page.itertext())


def rows(page):
    return page.findall(".//tbody/tr")


def test_a_puzzle_shows_its_start_and_rules():
    page = shown(rc.load("monks"))
    assert len(page.findall(".//{*}svg")) == 1
    assert "Monsters may never outnumber monks" in said(page)


@pytest.mark.parametrize("name", ["monks", "jugs", "bridge", "couples", "family"])
def test_a_solution_has_a_picture_for_each_state(name):
    solution = rc.solve(rc.load(name))
    page = shown(solution)
    assert len(rows(page)) == len(page.findall(".//{*}svg")) == solution.length + 1


@pytest.mark.parametrize(
    ("name", "settings"),
    [("monks", {"monks": 10**30}), ("couples", {"couples": 4000}), ("jugs", {"sizes": [2] * 5000})],
)
def test_a_huge_puzzle_is_short(name, settings):
    assert len(rc.load(name, **settings)._repr_html_()) < 10_000


def test_a_long_solution_shows_its_opening():
    page = shown(rc.solve(rc.load("monks", monks=2000, monsters=2000, seats=4)))
    assert len(rows(page)) == 31
    assert "3,967 more" in said(page)


def test_a_small_proof_is_drawn_and_a_large_one_is_said():
    assert "set of 11 states" in said(shown(rc.solve(rc.load("monks", monks=4, monsters=4))))
    page = shown(rc.solve(rc.load("jugs", sizes=[2000, 1998], tap=True, any=1)))
    assert "multiple of 2" in said(page)
    assert not page.findall(".//{*}svg")


def test_a_report_ends_at_the_wrong_step():
    answer = [["monster"]] * 100 + [["monk"], ["monk"]]
    page = shown(rc.check(rc.load("monks"), json.dumps(answer)))
    assert "illegal at step 101" in said(page)
    assert rows(page)[-1][0].text == "101"
    assert len(rows(page)) == 30


@pytest.mark.parametrize(
    "answer", ["", HOSTILE, '[["a_1"]]', '[["a_9"]]', '[["a_1", "a_1"]]', "No solution."]
)
def test_every_kind_of_report_is_shown(answer):
    report = rc.check(rc.load("actors"), answer)
    assert report.verdict in said(shown(report))


def test_a_users_words_stay_text():
    rules = [{"never": "goat > 2", "because": HOSTILE}]
    puzzle = rc.load({"title": HOSTILE, "cast": {"goat": {"label": HOSTILE}}, "rules": rules})
    for thing in (puzzle, rc.solve(puzzle), rc.check(puzzle, '[["goat"]]')):
        assert HOSTILE in said(page := shown(thing))
        assert not page.findall(".//{*}img")


def test_a_users_own_class():
    page = shown(rc.solve(Doubling(8)))
    assert ["".join(cell.itertext()) for cell in rows(page)[-1]] == ["3", "<double>", "8"]
    assert "no solution" in said(shown(rc.solve(Doubling(7))))
