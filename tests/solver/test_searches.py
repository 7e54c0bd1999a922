"""`solve --search`, and what goes with it."""

import pytest

import rivercross as rc

SEARCHES = ("bfs", "dfs", "ucs", "astar")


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
    [("bfs", "SG", 3, False), ("dfs", "SACG", 3, False), ("ucs", "SBG", 3, True), ("astar", "SBG", 3, True)],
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
    assert rows[0] == {"status": "expanded", "state": start, "cost": 0, "frontier": 3}
    assert len({str(row["state"]) for row in rows}) == len(rows) == result["expanded"]
    assert result == rc.solve(rc.load("monks"), search=search).to_dict()
    text = cli(f"solve --search {search} --trace").out
    assert "S1 (1); S2 (1); S3 (1)" in text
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
    "line", ["--trace", "--search bfs --all", "--search greedy", "--search bfs --sample 1"]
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
