"""The SVG as a reader sees it: what is marked, and that nothing lies on anything else."""

import re
import shutil
import xml.etree.ElementTree as ET
from itertools import combinations, pairwise

import numpy as np
import pytest

from rivercross.cli import main

JUGS = [
    "jugs",
    "jugs sizes=3,5 tap=true any=4",
    "jugs sizes=3,4 tap=true any=2",
    "jugs sizes=10,7,3 --lang zh",
]
TIDY = [*JUGS, "monks", "monks --lang zh", "monks --unsafe", "monks=4 monsters=4", "bridge", "family"]


@pytest.fixture
def draw(tmp_path):
    def draw(arguments):
        assert main(["graph", *arguments.split(), "-o", str(tmp_path / "graph.svg")]) == 0
        return (tmp_path / "graph.svg").read_text("utf-8")

    return draw


def groups(svg, *kinds):
    found = ET.fromstring(svg).findall(".//{*}g[@class]")
    return [group for group in found if set(kinds) <= set(group.get("class").split())]


def outline(group):
    x, y, width, height = (float(group.find("{*}rect").get(key)) for key in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def trace(group):
    """Points along a path of cubic curves, by De Casteljau's method."""
    pairs = re.findall(r"(-?[\d.]+),(-?[\d.]+)", group.find("{*}path").get("d"))
    controls = [complex(float(x), float(y)) for x, y in pairs]
    steps, curves = np.linspace(0, 1, 101), []
    for first in range(0, len(controls) - 1, 3):
        points = controls[first : first + 4]
        while len(points) > 1:
            points = [a + (b - a) * steps for a, b in pairwise(points)]
        curves += points
    return np.concatenate(curves)


def evenly(points):
    """The same line, with a point at each pixel."""
    along = np.concatenate([[0], abs(np.diff(points)).cumsum()])
    return np.interp(np.arange(along[-1]), along, points)


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def crosses(points, box):
    x, y = np.real(points), np.imag(points)
    return ((box[0] + 1 < x) & (x < box[2] - 1) & (box[1] + 1 < y) & (y < box[3] - 1)).any()


@pytest.mark.parametrize("puzzle", TIDY)
def test_nothing_overlaps(draw, puzzle):
    svg = draw(puzzle)
    states, labels = (list(map(outline, groups(svg, kind))) for kind in ("state", "label"))
    lines = [trace(group) for group in groups(svg, "move")]
    assert not any(overlap(*pair) for pair in combinations(states + labels, 2))
    assert not any(crosses(line, state) for line in lines for state in states)
    assert all(sum(crosses(line, label) for line in lines) == 1 for label in labels)  # its own


@pytest.mark.parametrize("puzzle", JUGS)
def test_each_pour_has_a_label_and_a_line_of_its_own_from_state_to_state(draw, puzzle):
    svg = draw(puzzle)
    lines = [evenly(trace(group)) for group in groups(svg, "move")]
    assert len(groups(svg, "label")) == len(lines)
    states = [(a - 9, b - 9, c + 9, d + 9) for a, b, c, d in map(outline, groups(svg, "state"))]
    assert all(any(crosses([line[end]], state) for state in states) for line in lines for end in (0, -1))
    for one, other in combinations(lines, 2):
        touching = (abs(one[::3, None] - other[::2]).min(axis=1) < 2.7).sum() * 3
        assert touching < 30  # pixels: lines may cross, but never run together


@pytest.mark.parametrize(("puzzle", "lines", "optimal"), [("monks", 17, 15), ("jugs", 41, 7)])
def test_every_move_of_the_classic_and_the_buckets_is_labelled(draw, puzzle, lines, optimal):
    svg = draw(puzzle)
    assert len(groups(svg, "state")) == 16
    assert sum(group.find("{*}title") is not None for group in groups(svg, "move")) == lines
    assert len(groups(svg, "label")) == lines
    assert len(groups(svg, "move", "optimal")) == optimal
    assert [group.findtext("{*}text") for group in groups(svg, "tag")] == ["start", "goal"]


@pytest.mark.parametrize("layout", ["layers", "grid"])
def test_an_impossible_puzzle_is_drawn_as_a_closed_set(draw, layout):
    svg = draw(f"monks=4 monsters=4 --layout {layout}")
    assert groups(svg, "closed")
    assert "set of 11 states" in svg
    assert "goal, out of reach" in svg
    assert not groups(svg, "optimal")


def test_a_cut_picture_never_claims_that_there_is_no_solution(draw):
    svg = draw("monks=4 monsters=4 --depth 3")
    assert not groups(svg, "closed")
    assert "no solution" not in svg.lower()
    assert groups(svg, "cut")


def test_the_grid_has_the_textbook_points(draw):
    svg = draw("--layout grid --unsafe")
    points = {
        kind: {group.findtext("{*}title") for group in groups(svg, "point", kind)}
        for kind in ("optimal", "unsafe")
    }
    lattice = {(m, c) for m in range(4) for c in range(4)}
    assert points["optimal"] == {str((m, c)) for m, c in lattice if m in (0, 3, c)}
    assert points["unsafe"] == {str((m, c)) for m, c in lattice if m not in (0, 3, c)}
    assert {int(group.findtext("{*}text")) for group in groups(svg, "label")} == set(range(1, 12))


def test_the_same_picture_is_drawn_every_time(draw):
    assert draw("couples couples=2 --unsafe") == draw("couples couples=2 --unsafe")


@pytest.mark.slow
def test_in_a_browser_text_stays_in_its_box_and_clear_of_other_text(draw):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    measure = """() => [...document.querySelectorAll('text')].map(text =>
        [text, text.closest('.state, .label')?.querySelector('rect') ?? text.closest('svg')]
            .map(part => part.getBoundingClientRect())
            .map(r => [r.left, r.top + 2, r.right, r.bottom - 2]))"""
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        for puzzle in (*TIDY, "monks --layout grid"):
            page.set_content(draw(puzzle))
            texts = page.evaluate(measure)
            assert all(frame[0] <= text[0] and text[2] <= frame[2] for text, frame in texts), puzzle
            assert not any(overlap(one, other) for (one, _), (other, _) in combinations(texts, 2)), puzzle
