"""Clicks, drags, keys and buttons do what they look as if they would."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

BUCKETS = Path(__file__).parents[1] / "cases" / "puzzles" / "buckets.toml"
TAP = ("jugs", "sizes=3,5", "tap=true", "any=4")
MONK = ".near-bank .figure[title=monk]:visible"
MOTION = ["reduce", "no-preference"]

# Notes what the page shows on each frame from now on.
FILM = """() => {
  window.film = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shoot = () => {
    film.push({
      levels: all(".level").map((level) => level.textContent),
      depths: all(".jug").map((jug) => Number(jug.style.getPropertyValue("--depth"))),
      spent: all("#spent")[0].textContent,
      listed: all("#moves li").length,
    });
    requestAnimationFrame(shoot);
  };
  shoot();
}"""


def test_a_hinted_pour_is_made_by_clicking_the_source_and_the_target_that_it_names(play):
    player = play("jugs")
    player.click("#hint")
    hint = player.message.text_content()
    assert player.text(".suggested .name") == ["A"]
    player.pour("A")
    assert (player.message.text_content(), player.text(".suggested .name")) == (hint, ["B"])
    player.pour("B")
    assert player.text(".level") == ["3", "5", "0"]


@pytest.mark.parametrize("clicks", ["AB", "B"])
def test_a_hint_can_be_followed_with_its_source_already_in_hand(play, clicks):
    player = play("jugs")
    player.pour("A")
    player.click("#hint")
    player.pour(*clicks)
    assert player.text(".level") == ["3", "5", "0"]


def test_a_hint_need_not_be_followed(play):
    player = play("jugs")
    player.click("#hint")
    player.pour("A", "C")
    assert (player.text(".level"), player.text(".suggested")) == (["5", "0", "3"], [])


def test_undo_empties_the_boat_before_it_takes_back_a_crossing(play):
    player = play()
    player.cross(0, "monster", "monster")
    player.cross(1, "monster")
    player.board(0, "monk", "monk")
    player.click("#undo")
    assert (player.who(".boat"), player.text("#spent")) == ([], ["2"])
    player.click("#undo")
    assert player.text("#spent") == ["1"]


def test_undo_and_escape_let_go_of_a_jug(play):
    player = play("jugs")
    player.pour("A", "B")
    for let_go in (lambda: player.click("#undo"), lambda: player.press("Escape")):
        player.pour("B")
        let_go()
        assert (player.text("[aria-pressed=true]"), player.text("#spent")) == ([], ["1"])


def test_choosing_a_solution_that_begins_with_the_moves_so_far_keeps_them(play):
    player = play(BUCKETS)
    player.pour(*"ACCBAC")
    moves = player.text("#moves li")
    player.page.select_option("#solution", index=1)
    player.settle()
    assert player.text("#moves li") == moves
    player.click("#step")
    assert player.text("#moves li")[:-1] == moves


@pytest.mark.parametrize("button", ["#step", "#play"])
@pytest.mark.parametrize("pours", ["AC", "ACCBACCBBACBACCB"], ids=["begun", "finished"])
def test_watching_asks_before_it_replaces_a_players_own_game(play, button, pours):
    player = play(BUCKETS)
    player.pour(*pours)
    moves = player.text("#moves li")
    player.click(button)
    expect(player.page.get_by_role("dialog")).to_be_visible()
    player.click("#keep")
    assert player.text("#moves li") == moves
    player.click(button)
    player.click("#start-again")
    assert player.text(".level") == ["3", "5", "0"]


def test_two_quick_clicks_on_a_crowd_seat_two(play):
    player = play("monks", "monks=12", "monsters=10", "seats=3", reduced_motion="no-preference")
    player.page.mouse.dblclick(*player.middle(MONK), delay=20)
    player.settle()
    assert player.text(".boat .figure:visible .count") == ["×2"]


@pytest.mark.parametrize("motion", MOTION)
@pytest.mark.parametrize("target", [".hull", ".cross:visible", ".far-bank .slot >> nth=3"])
def test_a_double_click_makes_one_crossing(play, target, motion):
    player = play(reduced_motion=motion)
    player.board(0, "monster", "monster")
    player.page.mouse.dblclick(*player.middle(target), delay=20)
    player.settle()
    assert (player.text("#spent"), player.who(".boat")) == (["1"], [])
    expect(player.message).to_have_text(f"1. {player.text('#moves li')[0]}")


@pytest.mark.parametrize("motion", MOTION)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_double_click_takes_one_passenger_off(play, seat, motion):
    player = play(reduced_motion=motion)
    player.board(0, "monk", "monster")
    box = player.box(f".boat .figure:visible >> nth={seat}")
    towards_the_other = box["x"] + box["width"] * (0.2 if seat else 0.8)
    player.page.mouse.dblclick(towards_the_other, box["y"] + box["height"] / 3, delay=20)
    player.settle()
    assert player.who(".boat") == ["monk" if seat else "monster"]


def test_a_click_on_a_boat_with_two_routes_asks_where_to(play):
    player = play({"places": ["left", "island", "right"], "cast": {"goat": 2}})
    player.board(0, "goat")
    player.click(".hull")
    expect(player.message).to_contain_text("Where to?")
    assert player.who(".boat") == ["goat"]


def test_a_second_click_on_a_boat_under_way_asks_for_nothing(play):
    player = play(reduced_motion="no-preference")
    player.board(0, "monster", "monster")
    player.page.locator(".hull").evaluate("hull => { hull.click(); hull.click(); }")
    player.settle()
    expect(player.message).to_have_text(f"1. {player.text('#moves li')[0]}")


def test_the_numbers_move_with_the_water(play):
    player = play("jugs", reduced_motion="no-preference")
    player.page.evaluate(FILM)
    player.pour("A", "B")
    player.click("#undo")
    film = player.page.evaluate("film")
    assert all(abs(int(frame["levels"][1]) - 5 * frame["depths"][1]) <= 0.5 for frame in film)
    assert all(sum(map(int, frame["levels"])) == 8 for frame in film)
    assert {frame["levels"][1] for frame in film} > {"0", "5"}


@pytest.mark.parametrize("puzzle", ["monks", "jugs"])
def test_the_counter_moves_with_the_list(play, puzzle):
    player = play(puzzle, reduced_motion="no-preference")
    player.page.evaluate(FILM)
    player.page.click("#play")
    player.page.wait_for_function("film.at(-1).listed >= 2")
    assert all(int(frame["spent"]) == frame["listed"] for frame in player.page.evaluate("film"))


def test_buttons_look_as_they_act(play):
    player = play()
    at_the_start = {"hint", "play", "step"}
    assert player.usable() == at_the_start
    player.click("#hint")
    assert player.usable() == at_the_start | {"undo", "restart"}
    player.click("#back")
    assert player.who(".boat") != []
    player.click("#undo")
    assert (player.usable(), player.who(".boat")) == (at_the_start, [])
    player.board(0, "monk")
    player.click(".boat .figure:visible")
    assert player.usable() == at_the_start
    for _ in range(11):
        player.click("#step")
    assert player.usable() == {"undo", "restart", "back", "play", "copy"}
    expect(player.page.locator(".cross:visible")).to_be_disabled()


@pytest.mark.parametrize(("source", "said"), [("A", "A is empty"), ("Drain", "out of the drain")])
def test_a_source_with_nothing_to_give_is_refused_at_once(play, source, said):
    player = play(*TAP)
    player.pour(source)
    expect(player.message).to_have_class("refused")
    expect(player.message).to_contain_text(said)
    assert player.text("[aria-pressed=true]") == []


def drag(player, start, end):
    mouse = player.page.mouse
    mouse.move(*player.middle(start))
    mouse.down()
    mouse.move(*player.middle(end), steps=4)
    mouse.up()
    player.settle()


@pytest.mark.parametrize("motion", MOTION)
def test_a_figure_can_be_dragged_into_the_boat_and_out(play, motion):
    player = play(reduced_motion=motion)
    drag(player, MONK, ".sky")
    expect(player.message).to_contain_text("drag them in")
    assert (player.who(".boat"), player.text("#spent")) == ([], ["0"])
    for _ in range(3):
        drag(player, MONK, ".hull")
    assert player.who(".boat") == ["monk", "monk"]
    expect(player.message).to_have_class("refused")
    drag(player, ".boat .figure:visible", ".near-bank")
    assert player.who(".boat") == ["monk"]
    assert player.page.locator(".picture[style*=translate]").count() == 0  # nobody is left in mid-air


@pytest.mark.parametrize("motion", MOTION)
def test_a_figure_that_is_dragged_to_the_far_bank_crosses_or_is_told_why_not(play, motion):
    player = play(reduced_motion=motion)
    drag(player, MONK, ".far-bank")
    expect(player.message).to_have_class("refused")
    player.board(0, "monster")
    drag(player, ".boat .figure:visible", ".far-bank")
    assert (player.who(".far-bank"), player.text("#spent")) == (["monk", "monster"], ["1"])
    drag(player, ".far-bank .figure[title=monk]:visible", ".near-bank")
    assert (player.who(".far-bank"), player.text("#spent")) == (["monster"], ["2"])


def swipe(player, start, end):
    screen = player.page.context.new_cdp_session(player.page)
    for part in range(5):
        x, y = (a + (b - a) * part / 4 for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if part else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_figure_can_be_dragged_by_a_finger(play):
    player = play(size=(390, 720), has_touch=True, is_mobile=True)
    swipe(player, player.middle(MONK), player.middle(".hull"))
    expect(player.page.locator(".boat .figure:visible")).to_have_count(1)
    player.page.locator(MONK).first.tap()
    expect(player.page.locator(".boat .figure:visible")).to_have_count(2)


@pytest.mark.parametrize("pixels", [10, 20])
def test_a_tap_that_slides_is_a_tap(play, pixels):
    player = play(size=(390, 720), has_touch=True, is_mobile=True)
    for figure, aboard in ((MONK, 1), (".boat .figure:visible", 0)):
        x, y = player.middle(figure)
        swipe(player, (x, y), (x, y - pixels))
        expect(player.page.locator(".boat .figure:visible")).to_have_count(aboard)
        player.settle()


def test_players_are_told_of_the_arrow_keys_which_work_wherever_the_focus_is(play):
    player = play()
    expect(player.page.get_by_text("← and →")).to_be_in_viewport()
    player.click("#hint")
    player.press("ArrowRight")
    assert player.text("#spent") == ["1"]


def test_players_are_told_of_the_tap(play):
    expect(play(*TAP).message).to_contain_text("The tap fills a jug")
    expect(play("jugs").message).not_to_contain_text("tap")


def test_the_moves_can_be_copied_by_hand_where_the_clipboard_is_refused(play):
    player = play("jugs", permissions=[])
    context = player.page.context.new_cdp_session(player.page)
    target = context.send("Target.getTargetInfo")["targetInfo"]
    denial = {"permission": {"name": "clipboard-write"}, "setting": "denied"}
    whole_browser = player.page.context.browser.new_browser_cdp_session()
    whole_browser.send("Browser.setPermission", denial | {"browserContextId": target["browserContextId"]})
    player.pour("A", "B")
    player.click("#copy")
    assert_selected_for_copying(player)


def test_the_moves_can_be_copied_by_hand_where_there_is_no_clipboard(play):
    player = play("jugs")
    player.page.evaluate("delete Navigator.prototype.clipboard")
    player.pour("A", "B")
    player.click("#copy")
    assert_selected_for_copying(player)


def assert_selected_for_copying(player):
    transcript = player.page.locator("#transcript")
    expect(transcript).to_be_focused()
    expect(transcript).to_be_in_viewport()
    selected = transcript.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert selected == f"1. {player.text('#moves li')[0]}\n"
