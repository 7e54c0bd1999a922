"""The state graph as data: read by NetworkX and Graphviz, and compared with a search written here."""

import json
import shutil
import subprocess
import xml.etree.ElementTree as ET
from contextlib import suppress
from itertools import pairwise, permutations, product
from math import inf
from pathlib import Path
from random import Random

import networkx as nx
import pytest
from oracles import random_puzzles
from oracles.brute_force import TooMany, graph_of, naive, optimum
from oracles.random_puzzles import seeds, slowly

import rivercross as rc
from rivercross.cli import main
from rivercross.support.limits import Meter
from rivercross.views.graph.captions import captions_of
from rivercross.views.graph.chart import chart_of
from rivercross.views.graph.formats import to_grid_svg, to_svg

PUZZLES = Path(__file__).parents[1] / "cases" / "puzzles"
HOSTILE = '<script>alert(1)</script> "q" \\N &amp; ]]> \x1b[31m'
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


@pytest.fixture
def draw(tmp_path):
    def draw(name, *arguments):
        assert main(["graph", *map(str, arguments), "-o", str(tmp_path / name)]) == 0
        return tmp_path / name

    return draw


@pytest.fixture
def network(draw):
    return lambda *arguments: nx.node_link_graph(
        json.loads(draw("graph.json", *arguments).read_text("ascii")), edges="edges"
    )


@pytest.fixture
def refusal(tmp_path, capsys):
    def refusal(*arguments, name="graph.svg", exit=2):
        (tmp_path / name).write_text("kept")
        assert main(["graph", "--json", *arguments, "-o", str(tmp_path / name)]) == exit
        assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]
        return json.loads(capsys.readouterr().out)

    return refusal


def monks_graph(monks, monsters, seats):
    def safe(m, c):
        return m >= 0 and c >= 0 and (m == 0 or m >= c)

    graph = nx.DiGraph()
    graph.add_node(start := (monks, monsters, 1))
    for m, c, dm, dc in product(range(monks + 1), range(monsters + 1), range(seats + 1), range(seats + 1)):
        groups = (m, c), (monks - m, monsters - c), (dm, dc), (m - dm, c - dc)
        if 0 < dm + dc <= seats and all(safe(*g) for g in (*groups, (monks - m + dm, monsters - c + dc))):
            nx.add_cycle(graph, [(m, c, 1), (m - dm, c - dc, 0)])
    return graph.subgraph({start, *nx.descendants(graph, start)})


def as_triples(graph):
    def triple(state):
        left = state["places"]["left"]
        return left.get("monk", 0), left.get("monster", 0), int(state["boat"] == "left")

    return nx.relabel_nodes(graph, {node: triple(state) for node, state in graph.nodes(data="state")})


def marked(graph, key):
    return {node for node, value in graph.nodes(data=key) if value}


@pytest.mark.parametrize(("monks", "monsters", "seats"), [(3, 3, 2), (4, 4, 2), (5, 5, 3), (6, 3, 2)])
@pytest.mark.parametrize("depth", [None, 0, 1, 4])
def test_states_and_moves_match_an_independent_graph(network, monks, monsters, seats, depth):
    cut = [] if depth is None else ["--depth", depth]
    ours = as_triples(network(f"monks={monks}", f"monsters={monsters}", f"seats={seats}", *cut))
    whole = monks_graph(monks, monsters, seats)
    depths = nx.single_source_shortest_path_length(whole, (monks, monsters, 1), depth)
    assert dict(ours.nodes(data="depth")) == depths
    assert set(ours.edges) == set(whole.subgraph(depths).edges)
    assert marked(ours, "cut") == {state for state in depths if set(whole[state]) - set(depths)}
    assert ours.graph["complete"] == (len(depths) == len(whole))


def test_the_classic_has_sixteen_states_and_two_dead_ends(network):
    graph = as_triples(network())
    assert len(graph) == 16
    assert (marked(graph, "start"), marked(graph, "goal")) == ({(3, 3, 1)}, {(0, 0, 0)})
    assert marked(graph, "dead_end") == {(3, 2, 0), (0, 1, 1)}
    assert graph.edges[(3, 3, 1), (2, 2, 0)] == {
        "move": {"from": "left", "to": "right", "load": {"monk": 1, "monster": 1}},
        "cost": 1,
        "optimal": True,
        "unsafe": False,
    }


def test_the_buckets_keep_their_one_way_pours(network):
    graph, sizes = network("jugs"), (8, 5, 3)
    levels = {node: tuple(state["levels"].values()) for node, state in graph.nodes(data="state")}
    assert len(graph) == 16
    for node, before in levels.items():
        expected = set()
        for a, b in permutations(range(3), 2):
            if amount := min(before[a], sizes[b] - before[b]):
                expected.add(
                    tuple(n - amount * (at == a) + amount * (at == b) for at, n in enumerate(before))
                )
        assert {levels[other] for other in graph[node]} == expected


@pytest.mark.parametrize(
    "puzzle",
    [
        "monks",
        "bridge times=1,2,5",
        "jugs",
        "jugs minimize=volume",
        "jugs sizes=3,5 tap=true any=4",
        "family",
    ],
)
def test_optimal_moves_and_dead_ends_agree_with_networkx(network, puzzle):
    graph = network(*puzzle.split())
    goals, marks = marked(graph, "goal"), {(u, v) for u, v, optimal in graph.edges(data="optimal") if optimal}
    graph.remove_edges_from(list(graph.out_edges(goals)))
    graph.add_edges_from(((goal, "end") for goal in goals), cost=0)
    paths = list(nx.all_shortest_paths(graph, 0, "end", weight="cost"))
    assert marks == {edge for path in paths for edge in pairwise(path[:-1])}
    assert marked(graph, "optimal") == {node for path in paths for node in path[:-1]}
    assert graph.graph["cost"] == nx.path_weight(graph, paths[0], "cost")
    assert not marked(graph, "dead_end") & {
        node for path in nx.all_simple_paths(graph, 0, "end") for node in path
    }


def test_nothing_is_called_optimal_in_doubt_or_past_max_cost(network):
    cheap_way_is_longer = ["jugs", "sizes=3,5,11", "tap=true", "any=8", "minimize=volume"]
    best = network(*cheap_way_is_longer).graph["cost"]
    for depth in range(6):
        assert network(*cheap_way_is_longer, "--depth", depth).graph["cost"] in (None, best)
    assert not marked(network("max_cost=10"), "optimal")
    assert network("max_cost=11").graph["cost"] == 11


def test_unsafe_adds_the_refused_states_with_their_rule(network):
    graph = as_triples(network("--unsafe"))
    unsafe = marked(graph, "unsafe")
    assert unsafe == {(m, c, boat) for m, c, boat in product((1, 2), range(4), (0, 1)) if m != c}
    assert all(graph.nodes[state]["code"] == "rule_broken" and not graph[state] for state in unsafe)
    assert set(graph.subgraph(set(graph) - unsafe).edges) == set(monks_graph(3, 3, 2).edges)


def test_a_start_that_breaks_a_rule_leads_nowhere(network):
    graph = network("monks=2", "monsters=3")
    assert (len(graph), marked(graph, "unsafe"), graph.size()) == (1, {0}, 0)


def test_depth_does_not_explore_a_huge_puzzle(network):
    assert len(network(f"monks={10**30}", f"monsters={10**20}", "--depth", 2, "--max-states", 100)) == 8
    walkers = "times=" + ",".join(map(str, range(1, 31)))
    assert len(network("bridge", walkers, "seats=15", "--depth", 0, "--max-states", 100)) == 1


@pytest.mark.parametrize(
    "puzzle",
    [
        "monks=1000 monsters=1000",
        *slowly(
            "monks=200 monsters=100 seats=4",
            "monks=1000 monsters=1000 --unsafe",
            "couples couples=9 seats=4 --unsafe",
            "couples couples=1000 seats=4",
            "couples couples=1000 seats=4 --unsafe",
            "bridge seats=15 times=" + ",".join(map(str, range(1, 31))),
        ),
    ],
)
def test_too_large_a_picture_is_refused_with_a_depth_that_fits(refusal, network, puzzle):
    fault = refusal(*puzzle.split())
    assert (fault["code"], fault["limit"]) == ("too_large", 2000)
    assert f"--depth {fault['depth']}" in fault["reason"]
    assert len(network(*puzzle.split(), "--depth", fault["depth"])) <= 2000


def test_drawing_heeds_the_limits():
    chart = chart_of(rc.load("monks"), Meter())
    to_svg(chart, captions_of(chart.puzzle, "en"))
    chart.meter = Meter(timeout=1e-9)
    for write in (to_svg, to_grid_svg):
        with pytest.raises(rc.GaveUp):
            write(chart, captions_of(chart.puzzle, "en"))


def test_tuples_label_the_states_in_every_format(draw, network):
    labels = [label for _, label in network("--tuples").nodes.data("label")]
    assert (labels[0], len(set(labels))) == ("(3,3,1)", 16)
    assert "(0,0,0)" in labels
    for name in ("graph.svg", "graph.dot"):
        text = draw(name, "--tuples", "--lang", "en").read_text("utf-8")
        assert all(label in text for label in [*labels, "(monk, monster, boat)"])
    assert network("jugs", "--tuples").nodes[0]["label"] == "(8,0,0)"


def test_dot_states_the_rules(draw):
    assert "may never outnumber" in draw("graph.dot").read_text("utf-8")


def test_giving_up_writes_nothing_and_suggests_depth(refusal):
    fault = refusal("monks=50", "--max-states", "100", name="graph.json", exit=4)
    assert fault["code"] == "max_states"
    assert "--depth" in fault["reason"]


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("", "a.png"),
        ("jugs --layout grid", "a.svg"),
        ("family --layout grid", "a.svg"),
        ("--layout grid", "a.dot"),
    ],
)
def test_misuse_is_explained(refusal, arguments, name):
    assert refusal(*arguments.split(), name=name)["code"] == "usage"


def test_the_puzzle_file_is_not_overwritten(tmp_path):
    path = tmp_path / "puzzle.json"
    path.write_text(text := '{"cast": {"goat": 1}}')
    assert main(["graph", str(path), "-o", str(path)]) == 2
    assert path.read_text() == text


def graphviz(path):
    done = subprocess.run(["dot", "-Tsvg", path], capture_output=True, check=True)
    assert b"Error" not in done.stderr
    return ET.fromstring(done.stdout)


@needs_dot
@pytest.mark.parametrize(
    "puzzle", ["monks", "monks --unsafe --lang zh", "jugs", "bridge", "monks=4 monsters=4"]
)
def test_graphviz_draws_every_state_and_move(draw, network, puzzle):
    graph, picture = network(*puzzle.split()), graphviz(draw("graph.dot", *puzzle.split()))
    assert len(picture.findall(".//{*}g[@class='node']")) == len(graph)
    assert len(picture.findall(".//{*}g[@class='edge']")) == graph.to_undirected().size()


@pytest.mark.parametrize("suffix", ["svg", pytest.param("dot", marks=needs_dot)])
def test_a_users_words_stay_text(draw, tmp_path, suffix):
    rules = [{"never": "goat == 1", "because": HOSTILE, "where": "land"}]
    document = {"title": HOSTILE, "cast": {"goat": {"count": 2, "label": HOSTILE}}, "rules": rules}
    (tmp_path / "puzzle.json").write_text(json.dumps(document))
    path = draw(f"graph.{suffix}", tmp_path / "puzzle.json", "--unsafe")
    picture = graphviz(path) if suffix == "dot" else ET.parse(path).getroot()
    assert not picture.findall(".//{*}script")
    assert HOSTILE.replace("\x1b", "\\u001b") in [text.text for text in picture.findall(".//{*}text")]


@needs_dot
@pytest.mark.parametrize("character", ["&", "\\", '"', "𠮷"])
def test_graphviz_takes_texts_of_any_length(draw, tmp_path, character):
    text = character * 4000
    rules = [{"never": "goat == 1", "because": text, "where": "land"}]
    document = {"title": text, "cast": {"goat": {"count": 2, "label": text}}, "rules": rules}
    (tmp_path / "puzzle.json").write_text(json.dumps(document))
    picture = graphviz(draw("graph.dot", tmp_path / "puzzle.json", "--unsafe"))
    assert "".join(line.text for line in picture.findall("{*}g/{*}text")).startswith(text)


@pytest.mark.parametrize("lang", ["en", *slowly("zh")])
@pytest.mark.parametrize("puzzle", sorted(PUZZLES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_can_be_drawn(draw, network, puzzle, lang):
    arguments = puzzle, "--depth", 2, "--unsafe", "--lang", lang
    groups = ET.parse(draw("graph.svg", *arguments)).findall(".//{*}g[@class]")
    assert sum(group.get("class").startswith("state") for group in groups) == len(network(*arguments))


@pytest.mark.parametrize("make", [random_puzzles.river, random_puzzles.jugs])
@pytest.mark.parametrize("seed", seeds(5, 25))
def test_random_puzzles_are_drawn_and_agree_with_a_brute_force(make, seed):
    document = make(Random(seed))
    with suppress(rc.BadInput, TooMany):  # no puzzle, or a large one
        puzzle, model = rc.load(document), naive(document)
        chart = chart_of(puzzle, Meter(), unsafe=seed % 2 == 0, most=60)
        assert chart.best == optimum(model, graph_of(model), document.get("max_cost", inf))[0]
        ET.fromstring(to_svg(chart, captions_of(chart.puzzle, "zh")))
        ET.fromstring(to_grid_svg(chart, captions_of(chart.puzzle, "en")))
