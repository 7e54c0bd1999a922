"""`solve --search`, and what goes with it."""

from fractions import Fraction
from math import inf
from random import Random
from unittest.mock import Mock

import pytest
from oracles import random_puzzles
from oracles.brute_force import TooMany, graph_of, naive, optimum

import rivercross as rc
from rivercross.solver import heuristics

SEARCHES = ("bfs", "dfs", "ucs", "astar")  # those that expand each state once


class Roads:
    """The short way is dear, and the first way is long."""

    start = "S"

    def is_goal(self, town):
        return town == "G"

    def moves(self, town):
        roads = {"S": {"A": 2, "B": 1, "G": 9}, "A": {"C": 2}, "B": {"G": 3}, "C": {"G": 2, "S": 1}}
        return [(f"to {there}", there, cost) for there, cost in roads[town].items()]


@pytest.mark.parametrize(
    ("search", "towns", "expanded", "optimal"),
    [
        ("bfs", "SG", 3, False),
        ("dfs", "SACG", 3, False),
        ("ids", "SG", 1, False),
        ("ucs", "SBG", 3, True),
        ("greedy", "SG", 3, False),
        ("astar", "SBG", 3, True),
    ],
)
def test_each_search_goes_its_own_way(search, towns, expanded, optimal):
    found = rc.solve(Roads(), search=search)
    assert "".join(found.states) == towns
    assert found.to_dict().items() >= {"search": search, "expanded": expanded, "optimal": optimal}.items()


def test_the_heuristic_saves_work():
    puzzle = rc.load("monks", monks=30, monsters=20, seats=4)
    expanded = {search: rc.solve(puzzle, search=search).to_dict()["expanded"] for search in SEARCHES}
    assert expanded["bfs"] == expanded["ucs"] > 5 * expanded["astar"]
    ucs, astar = (rc.solve(rc.load("bridge"), search=search).to_dict()["expanded"] for search in SEARCHES[2:])
    assert astar < ucs


@pytest.mark.parametrize("search", SEARCHES)
def test_a_trace_has_a_row_for_each_expansion(cli, search):
    *rows, result = cli(f"solve --search {search} --trace --json").objects
    start = {"places": {"left": {"monk": 3, "monster": 3}, "right": {}}, "boat": "left"}
    estimate = {"estimate": 9} if search == "astar" else {}
    assert rows[0] == {"status": "expanded", "state": start, "cost": 0, "frontier": 3} | estimate
    assert len({str(row["state"]) for row in rows}) == len(rows) == result["expanded"]
    assert result == rc.solve(rc.load("monks"), search=search).to_dict()
    text = cli(f"solve --search {search} --trace").out
    assert ("S1 (9); S2 (9); S3 (11)" if search == "astar" else "S1 (1); S2 (1); S3 (1)") in text
    assert f"expanded {len(rows)} states." in text


@pytest.mark.parametrize("search", SEARCHES)
def test_an_impossible_puzzle_is_searched_to_the_end(cli, search):
    outcome = cli(f"solve monks=4 monsters=4 --search {search} --trace --json")
    assert (outcome.code, outcome.objects[-1]["expanded"], outcome.objects[-2]["frontier"]) == (3, 11, 0)


@pytest.mark.parametrize("line", ["bridge --search bfs", "--search dfs"])
def test_no_path_is_called_optimal_without_a_guarantee(cli, line):
    assert "optimal" not in cli(f"solve {line}").out.splitlines()[-1].lower()
    assert "最优" not in cli(f"solve {line} --lang zh").out.splitlines()[-1]


def test_a_search_that_may_miss_a_solution_never_says_impossible(cli):
    outcome = cli("solve bridge times=10,5,2,1 max_cost=17 --search dfs --json")
    assert (outcome.code, outcome.objects[0]["code"]) == (4, "incomplete_search")
    assert cli("solve bridge max_cost=16 --search dfs --json").objects[0]["best"] == 17


@pytest.mark.parametrize(
    "line",
    [
        "--trace",
        "--search bfs --all",
        "--search beam",
        "--search bfs --sample 1",
        "--search all --trace",
        "--search all --format answer",
        "--tuples --format classic",
        "--heuristic total",
        "--search bfs --heuristic total",
        "--search astar --heuristic ceil(total)",
        "--search astar --heuristic total/boat",
        "--search astar --heuristic sheep",
    ],
)
def test_misuse(cli, line):
    assert cli(f"solve {line}").code == 2


def test_an_unknown_search():
    with pytest.raises(rc.BadInput, match="astar"):
        rc.solve(rc.load("monks"), search="a*star")


def test_states_as_plain_data():
    assert rc.solve(rc.load("jugs")).states[-1].to_dict() == {"levels": {"A": 4, "B": 4, "C": 0}}
    large = rc.solve(rc.load("monks", monks=300, monsters=200, seats=5))
    assert large.states[-1].to_dict()["places"] == {"left": {}, "right": {"monk": 300, "monster": 200}}


def test_printing_a_solution_shows_the_steps(cli):
    table = str(rc.solve(rc.load("wolf-goat-cabbage"))).rpartition("\n")[0]
    assert table.count("\n") == 8
    assert table in cli("solve wolf-goat-cabbage").out
    assert str(rc.solve(Roads())).splitlines()[2].split() == ["1", "to", "B", "B"]


def test_a_class_that_breaks_the_protocol():
    class Lists(Roads):
        def moves(self, town):
            return [("on", [town], 1)]

    class Pairs(Roads):
        def moves(self, town):
            return [("on", "G")]

    for puzzle in (Lists(), Pairs()):
        with pytest.raises(rc.BadInput):
            rc.solve(puzzle)


def small_puzzle(seed):
    """A random document, its naive model and its graph, with a few states at least."""
    random = Random(seed)
    while True:
        document = random.choice([random_puzzles.river, random_puzzles.jugs])(random)
        try:
            graph = graph_of(model := naive(document), most=40)
        except TooMany:
            continue
        if len(graph) > 3:
            return document, model, graph


@pytest.mark.parametrize("seed", random_puzzles.seeds(40, 300))
def test_the_new_searches_agree_with_the_brute_force(seed):
    document, model, graph = small_puzzle(seed)
    document.pop("max_cost", None)
    best, _ = optimum(model, graph, inf)
    fewest, _ = optimum(model, {state: [(*step[:2], 1) for step in graph[state]] for state in graph}, inf)
    puzzle = rc.load(document)
    for search in ("greedy", "ids") if best is not None or len(graph) < 9 else ("greedy",):
        found = rc.solve(puzzle, search=search)
        assert bool(found) == (best is not None)
        if found:
            assert random_puzzles.cost_of(puzzle, found.moves) == found.cost
            assert found.cost == best or not found.to_dict()["optimal"]
            assert found.length == fewest or search == "greedy"


def true_distances(model, graph):
    """By Bellman and Ford."""
    distance = {state: 0 if model.is_goal(state) else inf for state in graph}
    for _ in graph:
        for state, moves in graph.items():
            distance[state] = min([distance[state], *(cost + distance[after] for _, after, cost in moves)])
    return distance


def test_the_verdicts_on_a_heuristic_agree_with_true_distances():
    seen = set()
    for seed in range(200):
        document, model, graph = small_puzzle(seed)
        scale, less = Fraction(seed % 5 + 1, 3), seed % 4
        if "jugs" in document:
            name, amounts = next(iter(document["jugs"])), {state: state[0] for state in graph}
        else:
            name, amounts = "total", {state: state[0].count(model.places[0]) for state in graph}
        h = {state: max(0, amounts[state] * scale - less) for state in graph}
        distance = true_distances(model, graph)
        admissible = all(h[state] <= distance[state] for state in graph)
        drops = any(h[state] > cost + h[after] for state in graph for _, after, cost in graph[state])
        consistent = not drops and not any(h[state] for state in graph if model.is_goal(state))

        document.pop("max_cost", None)
        found = rc.solve(rc.load(document), search="astar", heuristic=f"{name} * {scale} - {less}")
        report = found.to_dict()
        assert (report["admissible"], report["consistent"]) == (admissible, consistent), seed
        assert report["optimal"] == (admissible and bool(found))
        assert not report["optimal"] or found.cost == distance[model.start]
        seen.add((admissible, consistent))
    assert seen == {(True, True), (True, False), (False, False)}


class Detour(Roads):
    """With the estimates below, A* first reaches C the dear way."""

    def moves(self, town):
        roads = {"S": {"A": 1, "C": 3}, "A": {"C": 1}, "C": {"G": 5}}
        return [(f"to {there}", there, cost) for there, cost in roads[town].items()]


def test_a_state_is_opened_again_under_an_inconsistent_heuristic():
    found = rc.solve(Detour(), search="astar", heuristic=lambda town: 6 if town == "A" else 0)
    assert (found.states, found.cost) == (tuple("SACG"), 7)
    wanted = {"expanded": 4, "admissible": True, "consistent": False, "optimal": True}
    assert found.to_dict().items() >= wanted.items()


def test_rounding_does_not_spoil_a_verdict():
    estimates = {"S": 5 / 3, "A": 2 / 3, "C": 0, "G": 0}
    assert estimates["S"] > 1 + estimates["A"]
    assert rc.solve(Detour(), search="astar", heuristic=estimates.get).to_dict()["consistent"]


def test_nothing_is_promised_of_a_heuristic_past_the_limits():
    puzzle = rc.load("monks", monks=30, monsters=20, seats=4)
    report = rc.solve(puzzle, search="astar", heuristic="total", max_states=600).to_dict()
    assert (report["admissible"], report["consistent"], report["optimal"]) == (None, None, False)


@pytest.mark.parametrize("heuristic", [3, lambda state: "far", lambda state: float("nan")])
def test_a_heuristic_that_gives_no_number(heuristic):
    with pytest.raises(rc.BadInput, match="heuristic"):
        rc.solve(rc.load("monks"), search="greedy", heuristic=heuristic)


def test_the_text_names_a_state_where_the_heuristic_fails(cli):
    text = cli("solve --search astar --heuristic 和尚+monsters --tuples").out
    assert "not admissible: at (1,1,1) it is 2, but finishing from there costs 1." in text
    assert "An optimal solution:" not in text


def test_the_trace_shows_g_h_f_and_the_closed_list(cli):
    lines = cli("solve --search astar --heuristic total/2 --trace --tuples").out.splitlines()
    second = next(line for line in lines if line.startswith("2 "))
    assert (
        " ".join(second.split())
        == "2 (2,2,0) 1 2 3 (3,1,0) (3); (3,2,0) (3.5); (3,2,1) (4.5) (3,3,1) (2,2,0)"
    )


def test_all_is_the_six_searches(cli):
    rows = cli("solve bridge --search all --json").objects
    assert [row["search"] for row in rows] == ["bfs", "dfs", "ids", "ucs", "greedy", "astar"]
    assert rows == [rc.solve(rc.load("bridge"), search=row["search"]).to_dict() for row in rows]
    assert cli("solve monks=4 monsters=4 --search all").code == 3


@pytest.mark.parametrize("search", ["all", "astar --trace"])
def test_a_formula_is_read_once_and_examined_once(cli, monkeypatch, search):
    spies = {name: Mock(wraps=getattr(heuristics, name)) for name in ("parse_condition", "explore")}
    for name, spy in spies.items():
        monkeypatch.setattr(heuristics, name, spy)
    assert "is not admissible" in cli(f"solve --search {search} --heuristic 9*total").out
    assert [spy.call_count for spy in spies.values()] == [1, 1]


def test_a_search_that_gives_up_does_not_stop_the_comparison(cli):
    outcome = cli("solve --search all --max-states 100 --json")
    assert outcome.code == 0
    assert [row["search"] for row in outcome.objects if row["status"] == "gave_up"] == ["ids"]


def test_a_state_where_a_heuristic_fails_shows_where_the_boat_is(cli):
    text = cli("solve --search astar --heuristic total").out
    assert "at (1 monk, 1 monster [boat] | 2 monks, 2 monsters) it is 2" in text


def test_a_start_that_breaks_a_rule_leaves_no_doubt_about_a_heuristic(cli):
    [result] = cli("solve monks=2 monsters=3 --search astar --heuristic total --json").objects
    assert (result["code"], result["admissible"], result["consistent"]) == ("unsafe_start", True, True)
