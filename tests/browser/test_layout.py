"""What is in view, on screens of each shape."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
TAP = ("jugs", "sizes=3,5", "tap=true", "any=4")
PUZZLES = {
    "monks": ["monks"],
    "wolf": ["wolf-goat-cabbage"],
    "family": ["family"],
    "bridge": ["bridge"],
    "lamp": [EXAMPLES / "lamp.toml"],
    "island": [EXAMPLES / "island.toml"],
    "crowd": ["monks", "monks=12", "monsters=10", "seats=4"],
    "tap": TAP,
    "three jugs and a tap": ["jugs", "sizes=12,8,5", "tap=true", "any=6"],
}
DESKS = [(1920, 950), (1366, 625), (1024, 768)]
PHONES = [(390, 720), (375, 553), (360, 640), (320, 568)]
SIDEWAYS = [(844, 340), (667, 331)]
ZOOMED = [(683, 312), (512, 384)]  # two of the desks at 200%
SCREENS = [*DESKS, (768, 950), *PHONES, *SIDEWAYS, *ZOOMED]

# Each piece of text that is too small, is cut off by a box round it, or lies on other text in the scene.
UNREADABLE = """() => {
  const faults = [], inScene = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement, range = document.createRange();
    if (!text.data.trim() || parent.closest(".unseen, select, .rules, #moves, svg")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNode(text);
    const { left, right, top, bottom, height } = range.getBoundingClientRect(), slack = height / 5;
    if (parseFloat(getComputedStyle(parent).fontSize) < 12) faults.push(`small: ${text.data}`);
    if (/^[a-z]+$/i.test(text.data) && range.getClientRects().length > 1) faults.push(`split: ${text.data}`);
    for (let box = parent; box; box = box.parentElement) {
      if (getComputedStyle(box).overflow === "visible" && !box.matches(".buttons button, body")) continue;
      const frame = box.getBoundingClientRect();
      const across = left < frame.left - 1 || right > frame.right + 1;
      const down = top + slack < frame.top || bottom - slack > frame.bottom;
      if (across || down) faults.push(`cut: ${text.data}`);
      if (getComputedStyle(box).position === "fixed") break;
    }
    if (!parent.closest(".scene")) continue;
    const covers = (other) => other.left < right - 1 && left < other.right - 1
      && other.top < bottom - slack && top + slack < other.bottom;
    if (inScene.some(covers)) faults.push(`covered: ${text.data}`);
    inScene.push({ left, right, top: top + slack, bottom: bottom - slack });
  }
  return faults;
}"""
# Each of these elements that is not wholly on the screen, or that has more in it than shows.
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const scrolls = getComputedStyle(part).overflowY === "auto";
  const overflows = part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1;
  const outside = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  return outside || (scrolls && overflows);
}).map((part) => part.id || part.className)"""


def resize(player, size):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    player.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_game_is_in_view_and_readable_on_every_screen(play, puzzle, lang):
    player, faults = play(*PUZZLES[puzzle], lang=lang), {}
    for size in SCREENS:
        resize(player, size)
        for stage in ("#restart", "#hint"):
            player.click(stage)
            found = player.page.evaluate(OUT_OF_VIEW, "#goal, .scene, #message, .controls")
            found += player.page.evaluate(UNREADABLE)
            if player.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                found.append("the page scrolls sideways")
            faults |= {(stage, size): found} if found else {}
    assert not faults, str(faults)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("puzzle", ["tap", "wolf", "monks", "bridge", "family"])
def test_the_goal_and_all_the_rules_are_on_the_first_screen(play, puzzle, lang):
    player = play(*PUZZLES[puzzle], lang=lang)
    for size in (*DESKS, (390, 720), (375, 553), (720, 390), (553, 375)):
        resize(player, size)
        assert player.page.evaluate(OUT_OF_VIEW, ".rules") == [], size


def test_what_may_never_happen_comes_before_the_boat(play):
    rules = play("family").text(".rules li")
    assert all("may never" in rule for rule in rules[:3])
    assert "can row" in rules[-1]


@pytest.mark.parametrize("size", [(1920, 950), (1366, 625), (375, 553)])
@pytest.mark.parametrize(("start", "pour"), [("8,0,0", "AB"), ("1,5,2", "AC"), ("0,5,3", "CA")])
def test_a_tilted_jug_stays_in_the_scene(play, size, start, pour):
    player = play("jugs", f"start={start}", size=size, reduced_motion="no-preference")
    player.page.evaluate("""() => {
      window.overhang = [];
      (function measure() {
        const scene = document.querySelector(".scene").getBoundingClientRect();
        for (const body of document.querySelectorAll(".jug .body")) {
          const { left, right, top } = body.getBoundingClientRect();
          overhang.push(Math.max(scene.left - left, right - scene.right, scene.top - top));
        }
        requestAnimationFrame(measure);
      })();
    }""")
    player.pour(*pour)
    assert player.text("#spent") == ["1"]
    assert max(player.page.evaluate("overhang")) <= 0


def test_a_figure_is_what_its_name_says_or_a_piece_with_its_own_letter(play):
    names = ["eagle", "cat", "hamster", "ferret", "phoenix", "vase", "toad", "tortoise", "goat"]
    player = play({"cast": dict.fromkeys(names, 1), "boat": {"seats": 2}}, size=(375, 553))
    drawn = [text.strip() for text in player.text(".near-bank .picture > svg")]
    assert drawn == ["🦅", "🐈", "🐹", "F", "P", "V", "T", "To", ""]
    uses = player.page.locator(".near-bank .picture > svg use")
    shapes = uses.evaluate_all("uses => uses.map(use => use.getAttribute('href'))")
    assert shapes == [*["#figure-piece"] * 5, "#figure-goat"]


@pytest.mark.parametrize("size", [(1366, 625), (1024, 768), (375, 553), (667, 331), (683, 312)])
def test_the_scene_and_the_current_move_stay_in_view_while_watching(play, size):
    player = play(size=size)
    in_its_list = """move => {
        const [inner, outer] = [move, move.parentElement].map(part => part.getBoundingClientRect());
        return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1 }"""
    for _ in range(11):
        player.page.locator("#step").evaluate("button => button.scrollIntoView({ block: 'nearest' })")
        player.click("#step")
        assert player.page.locator("#moves li").last.evaluate(in_its_list)
        assert player.page.evaluate(OUT_OF_VIEW, ".scene, #message, #step") == []
    if size in DESKS:
        assert player.page.evaluate(OUT_OF_VIEW, "#moves") == []  # all eleven


@pytest.mark.parametrize("size", [(1366, 625), (375, 553), (667, 331), (683, 312)])
def test_the_focus_is_always_in_view(play, size):
    player = play(size=size)
    player.press("Tab", "Tab", "Enter", "Tab")
    for keys in (["Tab"] * 12, ["Shift+Tab"] * 12):
        for key in keys:
            player.press(key)
            for focused in player.page.locator("body :focus").all():
                expect(focused).to_be_in_viewport(ratio=0.9)


def test_a_jugs_focus_ring_is_clear_of_the_glass_and_in_front_of_it(play):
    player = play("jugs")
    player.press("Tab", "Tab")
    ring = player.page.locator(".jug:focus").evaluate("""jug => {
        const ring = getComputedStyle(jug, "::after"), body = getComputedStyle(jug.firstElementChild);
        return [parseFloat(ring.borderTopWidth), -parseFloat(ring.left), -parseFloat(ring.top),
                ring.zIndex - body.zIndex] }""")
    width, beside, above, in_front = ring
    assert width >= 3
    assert min(beside, above) >= 10
    assert in_front > 0


@pytest.mark.parametrize("size", [(1366, 625), (375, 553)])
@pytest.mark.parametrize("islands", [["island"], ["reef", "rock"]])
def test_the_boat_moors_at_each_island(play, islands, size):
    places = ["left", *islands, "right"]
    player = play({"places": places, "cast": {"farmer": 1, "goat": 2}}, size=size)
    for at in range(len(islands)):
        player.board(at, "farmer")
        player.click(f".cross >> nth={at + 1}")
        resize(player, (size[0] - 10 * at, size[1]))
        hull, jetty, land = map(player.box, (".hull", f".jetty >> nth={at}", f".island >> nth={at}"))
        assert hull["x"] < jetty["x"] < jetty["x"] + jetty["width"] < hull["x"] + hull["width"]
        assert jetty["y"] <= land["y"] + land["height"] + 1
        assert hull["y"] < jetty["y"] + jetty["height"]


@pytest.mark.parametrize("size", [(1366, 625), (390, 720), (375, 553)])
def test_the_grandfather_is_drawn_as_one_with_his_whole_name(play, size):
    player = play(EXAMPLES / "lamp.toml", size=size)
    grandfather = player.page.locator(".near-bank .figure[title=grandfather]")
    expect(grandfather.locator(".picture > svg use")).to_have_attribute("href", "#figure-grandfather")
    expect(grandfather.locator(".name")).to_be_visible()
    assert player.page.evaluate(UNREADABLE) == []
