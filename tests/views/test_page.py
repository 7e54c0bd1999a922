"""What `play` writes, and what it refuses. The page at work is in tests/browser/."""

import base64
import gzip
import json
import re
import tempfile
import webbrowser
from itertools import permutations, product
from pathlib import Path

import networkx as nx
import pytest

import rivercross as rc
from rivercross.cli import main
from rivercross.support import limits

PUZZLES = Path(__file__).parents[1] / "cases" / "puzzles"


@pytest.fixture
def write(tmp_path):
    def write(*arguments):
        file = tmp_path / "page.html"
        assert main(["play", "--lang", "en", *map(str, arguments), "-o", str(file)]) == 0
        return file.read_text("utf-8")

    return write


def tables_in(html):
    packed = re.search(r'<script id="tables"[^>]*>([^<]*)<', html)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def exits_in(tables):
    for state, row in enumerate(tables["exits"]):
        for move, offset in zip(row[::2], row[1::2], strict=True):
            yield state, tables["moves"][move], state + offset


def assert_same_game(tables, states, graph, start, is_goal):
    """The tables have just the moves, costs and distances of a graph that was built without rivercross."""
    graph.remove_edges_from([edge for edge in graph.edges if is_goal(edge[0])])
    graph = graph.subgraph({start} | nx.descendants(graph, start))
    assert states[0] == start
    assert sorted(states) == sorted(graph)
    exported = {(states[a], states[b], int(move["cost"])) for a, move, b in exits_in(tables)}
    assert exported == set(graph.edges.data("weight"))
    goals = set(filter(is_goal, graph))
    distances = nx.multi_source_dijkstra_path_length(graph.reverse(), goals) if goals else {}
    assert [found and int(found) for found in tables["distances"]] == list(map(distances.get, states))


@pytest.mark.parametrize(("monks", "monsters", "seats"), [(3, 3, 2), (4, 4, 2), (5, 5, 3), (9, 6, 4)])
def test_a_river_has_the_moves_and_distances_of_an_independent_model(write, monks, monsters, seats):
    def safe(m, c):
        return m >= 0 and c >= 0 and not 0 < m < c

    graph = nx.DiGraph()
    banks = [(m, c) for m in range(monks + 1) for c in range(monsters + 1)]
    banks = [(m, c) for m, c in banks if safe(m, c) and safe(monks - m, monsters - c)]
    for (m, c), (m2, c2) in permutations(banks, 2):
        if safe(m - m2, c - c2) and m - m2 + c - c2 <= seats:
            graph.add_edges_from([((m, c, 0), (m2, c2, 1)), ((m2, c2, 1), (m, c, 0))], weight=1)
    tables = tables_in(write(f"monks={monks}", f"monsters={monsters}", f"seats={seats}"))
    states = [(*map(int, tables["groups"][left]), boat) for boat, left, _ in tables["states"]]
    assert_same_game(tables, states, graph, (monks, monsters, 0), lambda state: state[:2] == (0, 0))


def test_jugs_have_the_moves_and_distances_of_an_independent_model(write):
    sizes, graph = (8, 5, 3), nx.DiGraph()
    for state in [(8 - b - c, b, c) for b in range(6) for c in range(4)]:
        for source, target in permutations(range(3), 2):
            if amount := min(state[source], sizes[target] - state[target]):
                after = [n + amount * ((at == target) - (at == source)) for at, n in enumerate(state)]
                graph.add_edge(state, tuple(after), weight=amount)
    tables = tables_in(write("jugs", "minimize=volume"))
    states = [tuple(map(int, state)) for state in tables["states"]]
    assert_same_game(tables, states, graph, (8, 0, 0), lambda state: state == (4, 4, 0))


@pytest.mark.parametrize("file", sorted(PUZZLES.glob("*.toml")), ids=lambda file: file.stem)
def test_whatever_a_player_can_try_is_either_a_move_or_refused(write, file):
    tables = tables_in(write(file))
    answered = [list(zip(row[::3], row[1::3], strict=True)) for row in tables["refused"]]
    for state, move, _ in exits_in(tables):
        answered[state].append((move["what"], move["where"]))
    for number, state in enumerate(tables["states"]):
        if tables["distances"][number] == "0":
            continue
        if "jugs" in tables:
            vessels = [*state, "tap", "0"] if rc.load(file).tap else state  # the drain is as good as empty
            pairs = product(range(len(vessels)), repeat=2)
            choices = [(a, b) for a, b in pairs if (a == b) == (vessels[a] == "0")]  # refused before a target
        else:
            here = tables["groups"][state[1 + state[0]]]
            choices = [
                (what, where)
                for what, load in enumerate(tables["loads"])
                if load["refusal"] is None and all(int(n) <= int(here[kind]) for kind, n in load["aboard"])
                for where in tables["places"][state[0]]["routes"]
            ]
        assert sorted(answered[number]) == sorted(choices)


@pytest.mark.parametrize(
    ("arguments", "listed", "more"),
    [((), 4, False), (("jugs",), 16, False), (("couples",), 50, True), (("monks=4", "monsters=4"), 0, False)],
)
def test_the_solutions_to_choose_from(write, arguments, listed, more):
    html = write(*arguments)
    lengths = list(map(len, tables_in(html)["solutions"]))
    assert len(lengths) == html.count("<option>") == listed
    assert lengths == sorted(lengths)
    assert ("<option disabled>" in html) == more


def words_in(html):
    """All that a player may read or hear."""
    markup = re.sub(r"(?s)<(script|style)\b.*?</\1>|<!--.*?-->", "", html)
    tables = tables_in(html)
    said = [*re.findall(r">([^<]+)<", markup), *re.findall(r'(?:aria-label|title)="([^"]*)"', markup)]
    said += [*tables["words"].values(), *(row["text"] for row in tables["refusals"] + tables["moves"])]
    return re.sub(r"\{\w+\}", "", "\n".join(said + tables["overBudget"]["many"]))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "puzzle",
    ["monks", "couples", "monks=4 monsters=4", "monks=2", "bridge max_cost=16", "jugs tap=true any=4"],
)
def test_a_pupil_reads_no_command_cost_or_convention_for_counting(write, puzzle, lang):
    said = words_in(write(*puzzle.split(), "--lang", lang))
    assert not re.findall(r"rivercross|\bcost|interchangeable|told apart|repeat|代价|区分|重复", said)


@pytest.mark.parametrize(
    ("lang", "never", "always"),
    [
        ("en", r"boat|passenger|\brow|aboard", ["torch", "10 minutes"]),
        ("zh", "船|乘客", ["手电筒", "10分钟"]),
    ],
)
def test_a_bridge_has_a_torch_and_minutes_and_no_boat(write, lang, never, always):
    said = words_in(write("bridge", "--lang", lang))
    assert not re.findall(never, said)
    assert all(word in said for word in always)


def test_the_page_is_the_same_every_time_and_points_nowhere(write):
    html = write("family")
    assert html == write("family")
    assert set(re.findall(r"https?://[\w./]+", html)) == {"http://www.w3.org/2000/svg"}
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:href|src)="([^"]*)"', html))


def test_the_state_limit_is_exact(write, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "PAGE_STATES", 15)  # the classic's sixteenth state lies beyond the goal
    write()
    monkeypatch.setattr(limits, "PAGE_STATES", 14)
    assert main(["play", "-o", str(tmp_path / "page.html")]) == 2


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("monks=1000 monsters=500 seats=4", 50_000),
        ("jugs sizes=100003,99991 tap=true any=1", 50_000),
        ("bridge seats=15 times=" + ",".join(map(str, range(1, 31))), 100_000),
        ("couples couples=2000", 1_000),
    ],
)
def test_a_puzzle_too_large_is_refused_and_the_old_file_kept(tmp_path, capsys, arguments, limit):
    file = tmp_path / "page.html"
    file.write_text("old")
    assert main(["play", *arguments.split(), "-o", str(file), "--json"]) == 2
    error = json.loads(capsys.readouterr().out)
    assert (error["code"], error["limit"]) == ("too_large", limit)
    assert "rivercross solve" in error["reason"]
    assert file.read_text() == "old"


def test_the_shared_limits_give_up(tmp_path):
    assert main(["play", "family", "--max-states", "10", "-o", str(tmp_path / "page.html")]) == 4
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["page.pdf", "page", "answers.csv"])
def test_a_page_is_not_written_under_another_ending(tmp_path, name):
    assert main(["play", "-o", str(tmp_path / name)]) == 2
    assert not list(tmp_path.iterdir())


def test_a_puzzle_file_is_never_overwritten(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("[cast]\ngoat = 1\n")
    assert main(["play", "-o", str(file)]) == 2
    assert file.read_text() == "[cast]\ngoat = 1\n"


@pytest.mark.parametrize("opens", [True, False])
def test_without_a_file_the_page_opens_in_the_browser(tmp_path, monkeypatch, capsys, opens):
    opened = []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or opens)
    assert main(["play", "--json", "--lang", "en"]) == 0
    (file,) = tmp_path.iterdir()
    output = capsys.readouterr()
    assert opened == [file.as_uri()]
    assert json.loads(output.out) == {"status": "written", "file": str(file), "states": 15}
    assert ("open the file yourself" in output.err) != opens
