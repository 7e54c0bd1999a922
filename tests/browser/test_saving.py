"""A game outlives its page, where the browser allows."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def two_crossings(player):
    player.cross(0, "monster", "monster")
    player.cross(1, "monster")
    return player.text("#moves li")


def visit(player, file):
    player.page.goto(file.as_uri())
    player.settle()


def test_a_game_is_kept_over_a_reload_and_a_visit_elsewhere(play):
    player = play()
    moves, address = two_crossings(player), player.page.url
    player.reload()
    assert (player.text("#moves li"), player.who(".far-bank")) == (moves, ["monster"])
    expect(player.message).to_contain_text("Welcome back")
    player.page.goto("about:blank")
    player.page.goto(address)
    player.settle()
    player.cross(0, "monster", "monster")
    player.reload()
    assert (player.text("#spent"), player.who(".far-bank")) == (["3"], ["monster"] * 3)
    player.click("#restart")
    player.reload()
    assert player.text("#spent") == ["0"]


@pytest.mark.parametrize("crosses", [False, True], ids=["seated", "crossed"])
def test_another_tab_does_not_erase_a_game(play, crosses):
    first = play()
    second = type(first)(first.page.context.new_page())
    second.page.goto(first.page.url)
    second.settle()
    moves = two_crossings(first)
    (second.cross if crosses else second.board)(0, "monster")
    second.click("#undo")
    first.reload()
    assert first.text("#moves li") == moves


def test_a_new_tab_carries_on_from_the_game_that_was_last_changed(play):
    first = play()
    idle, new = (type(first)(first.page.context.new_page()) for _ in range(2))
    idle.page.goto(first.page.url)
    idle.settle()
    moves = two_crossings(first)
    idle.board(0, "monk")
    idle.click("#undo")
    new.page.goto(first.page.url)
    new.settle()
    assert new.text("#moves li") == moves


def test_undo_brings_back_a_game_that_was_restarted(play):
    player = play()
    moves = two_crossings(player)
    player.click("#restart")
    expect(player.message).to_contain_text("Undo brings your moves back")
    player.click("#restart")
    player.reload()
    player.click("#undo")
    assert (player.text("#moves li"), player.who(".far-bank")) == (moves, ["monster"])


def test_moves_that_were_only_watched_are_cleared_without_a_question_after_a_reload(play):
    player = play()
    for _ in range(6):
        player.click("#step")
    player.reload()
    player.page.select_option("#solution", index=3)
    player.click("#step")
    expect(player.page.locator("dialog")).to_be_hidden()
    assert player.text("#spent") == ["1"]


def test_jugs_come_back_as_they_were(play):
    player = play("jugs")
    player.pour(*"ABBC")
    player.reload()
    assert player.text(".level") == ["3", "2", "3"]
    player.click("#undo")
    assert player.text(".level") == ["3", "5", "0"]


def test_each_puzzle_keeps_its_own_game_even_under_one_file_name(play, write_page):
    player, file = play(), write_page()
    classic = file.read_bytes()
    visit(player, file)
    moves = two_crossings(player)
    for other in (["monks", "seats=3"], ["monks", "max_cost=13"], ["jugs"]):
        write_page(*other).replace(file)
        player.reload()
        assert player.text("#moves li") == []
        player.click("#step")
    file.write_bytes(classic)
    player.reload()
    assert player.text("#moves li") == moves


def test_puzzles_that_differ_only_in_title_keep_their_own_games(play, write_page):
    player = play({"title": "Ann's", "cast": {"monster": 3}})
    two_crossings(player)
    visit(player, write_page({"title": "Ben's", "cast": {"monster": 3}}))
    assert player.text("#moves li") == []


@pytest.mark.parametrize(
    ("damage", "kept"), [("saved.replace('|', ' 999 0|')", 2), ("'{not moves'", 0), ("''", 0)]
)
def test_a_damaged_save_is_kept_as_far_as_it_is_legal(play, damage, kept):
    player = play()
    moves = two_crossings(player)
    player.page.evaluate(
        f"for (const [key, saved] of Object.entries(sessionStorage)) sessionStorage[key] = {damage}"
    )
    player.reload()
    assert player.text("#moves li") == moves[:kept]


def test_the_page_works_in_a_frame_that_is_refused_storage(play, write_page, tmp_path):
    player, course = play(), tmp_path / "course.html"
    frame = f'<iframe sandbox="allow-scripts" width="1000" height="650" src="{write_page().name}"></iframe>'
    course.write_text(f"<!doctype html>{frame}")
    player.page.goto(course.as_uri())
    framed = type(player)(player.page.frames[1])
    framed.settle()
    assert framed.page.evaluate("try { localStorage } catch (error) { error.name }") == "SecurityError"
    assert len(two_crossings(framed)) == 2
    framed.click("#step")
    framed.click("#start-again")
    expect(framed.page.locator("dialog")).to_be_hidden()
    assert framed.text("#spent") == ["1"]


def test_the_page_works_where_storage_is_full(play):
    player = play()
    player.page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    assert len(two_crossings(player)) == 2
