"""Whole games in the page: moves, refusals and hints agree with the library."""

import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import rivercross as rc
from rivercross.rules.puzzle import Refusal
from rivercross.wording import wording_of

pytestmark = pytest.mark.slow

PUZZLES = Path(__file__).parents[1] / "cases" / "puzzles"
CLASSIC = ["CC", "C", "CC", "C", "MM", "MC", "MM", "C", "CC", "C", "CC"]
BUCKETS = ["AB", "BC", "CA", "BC", "AB", "BC", "CA"]


def test_the_classic_with_a_refusal_an_undo_and_a_hint(play):
    player = play()
    player.cross(0, "monk")
    expect(player.message).to_contain_text("That would leave 2 monks with 3 monsters on the left")
    player.board(0, "monster", "monster")
    expect(player.message).to_contain_text("room for only 2")
    player.click(".cross:visible")
    assert player.who(".far-bank") == ["monk", "monster"]
    player.cross(1, "monster")
    expect(player.message).to_contain_text("2 monks with 3 monsters on the left bank")
    player.click("#hint")
    expect(player.message).to_contain_text("10 crossings")
    assert player.who(".boat") == ["monk"]
    player.click("#undo")
    player.click("#undo")
    assert (player.text("#spent"), player.who(".far-bank"), player.who(".boat")) == (["0"], [], [])

    for step, load in enumerate(CLASSIC):
        player.cross(step % 2, *({"M": "monk", "C": "monster"}[letter] for letter in load))
    expect(player.message).to_contain_text("Solved! It took 11 crossings, and nobody can do better")
    assert player.who(".far-bank") == ["monk"] * 3 + ["monster"] * 3
    assert rc.check(rc.load("monks"), player.copied()).to_dict()["verdict"] == "optimal"
    player.click("#restart")
    assert (player.text("#moves li"), player.who(".far-bank")) == ([], [])


def test_the_buckets_with_a_refusal_an_undo_and_a_hint(play):
    player = play(PUZZLES / "buckets.toml")
    player.pour("A", "C")
    assert player.text(".level") == ["5", "0", "3"]
    player.pour("A", "C")
    expect(player.message).to_contain_text("C is already full")
    player.click("#undo")
    player.click("#hint")
    expect(player.message).to_contain_text("pour 5 litres from A into B")
    for pour in BUCKETS:
        player.pour(*pour)
    expect(player.message).to_contain_text("Solved! It took 7 moves")
    assert player.text(".level") == ["4", "4", "0"]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("puzzle", "settings"),
    [
        ("wolf-goat-cabbage", {}),
        ("bridge", {}),
        ("actors", {}),
        ("jugs", {"sizes": "3,5", "tap": "true", "any": "4", "minimize": "volume"}),
        (PUZZLES / "soldiers.toml", {"soldier": "2"}),
        (PUZZLES / "couples-island.toml", {"families": "2"}),
    ],
    ids=["wolf", "bridge", "actors", "tap", "soldiers", "island"],
)
def test_hints_lead_to_a_win_that_check_calls_optimal(play, puzzle, settings, lang):
    player = play(puzzle, *map("=".join, settings.items()), lang=lang)
    while not player.page.locator(".scene.won").count():
        player.click(".suggested" if player.page.locator(".suggested").count() else "#hint")
    report = rc.check(rc.load(puzzle, **settings), player.copied()).to_dict()
    assert report["verdict"] == "optimal"
    assert re.findall(r"\d+", player.text("#spent")[0]) == player.text("#best") == [str(report["cost"])]


@pytest.mark.parametrize(("puzzle", "monks"), [("family", None), ("monks", 20)])
def test_random_play_agrees_with_the_library(play, puzzle, monks):
    settings = {"monks": monks, "monsters": monks - 1, "seats": 3} if monks else {}
    river, chance = rc.load(puzzle, **settings), random.Random(6)
    player = play(puzzle, *(f"{name}={n}" for name, n in settings.items()))
    state = river.start
    for _ in range(12):
        load = chance.choice(list(river.loads(state.groups[state.boat])))
        names = [name for name, n in river.cast.named(load) for _ in range(n)]
        move = next(river.moves(state))[0]._replace(load=river.cast.named(load))
        player.cross(state.boat, *names)
        if isinstance(outcome := river.attempt(state, move), Refusal):
            refusal = wording_of(river).refusal(outcome)
            expect(player.message).to_contain_text(refusal.say("en"), ignore_case=True)
            for _ in names:
                player.click(".boat .figure:visible")
        else:
            state = outcome[0]
            expect(player.message).not_to_have_class("refused")
        assert player.who(".boat") == []


def test_watching_each_of_the_classics_four_solutions(play):
    player, seen = play(), set()
    for solution in range(4):
        player.page.select_option("#solution", index=solution)
        for _ in range(11):
            player.click("#step")
        expect(player.message).to_contain_text("Solved")
        seen.add(tuple(player.text("#moves li")))
    assert len(seen) == 4
    player.click("#back")
    assert player.text("#spent") == ["10"]


@pytest.mark.parametrize("puzzle", ["wolf-goat-cabbage", "jugs"])
def test_play_and_pause_with_motion(play, puzzle):
    player = play(puzzle, reduced_motion="no-preference")
    player.page.get_by_role("button", name="Play").click()
    player.page.wait_for_selector("#moves li >> nth=1")
    player.page.get_by_role("button", name="Pause").click()
    player.settle()
    expect(player.page.get_by_role("button", name="Play")).to_be_visible()
    for _ in range(7):  # without waiting: a click hurries the animation, and is never lost
        player.page.click("#step", force=True)
    expect(player.message).to_contain_text("Solved", timeout=30_000)


def test_the_keyboard_alone_and_what_a_screen_reader_hears(play):
    player = play("wolf-goat-cabbage")
    player.press("Tab", "Tab", "Enter")
    expect(player.page.get_by_role("button", name="farmer can row, in the boat")).to_be_focused()
    player.press("Shift+Tab", "Shift+Tab", "Space", "ArrowRight")
    expect(player.page.get_by_role("button", name="goat on the right bank")).to_be_focused()
    assert player.page.get_by_role("status").all_text_contents() == [
        "1. the farmer and the goat cross to the right bank",
        "left bank: wolf and cabbage. right bank: farmer and goat. The boat is on the right bank.",
    ]
    player.press("Shift+Tab", "Enter", "Tab", "Tab", "Enter")
    assert player.text("#spent") == ["2"]
    expect(player.page.locator(".near-bank .figure:focus")).to_have_count(1)


def test_other_refusals_on_a_river(play):
    player = play(PUZZLES / "couples-island.toml")
    player.click(".cross:visible")
    expect(player.message).to_contain_text("cannot cross empty")
    player.board(0, "wife1", "wife2")
    player.click(".far-bank .sign")
    expect(player.message).to_contain_text("no crossing from the left bank to the right bank")
    player.click(".island .sign")
    player.board(0, "husband1")
    expect(player.message).to_contain_text("The boat is on the island")

    player = play(PUZZLES / "soldiers.toml")
    player.board(0, "boy", "soldier")
    expect(player.message).to_contain_text("weigh 3 units, and the boat can carry only 2")


@pytest.mark.parametrize(
    ("puzzle", "lang", "said"),
    [
        ("bridge", "en", "17 minutes to go."),
        ("bridge", "zh", "还要17分钟。"),
        ("jugs", "en", "7 moves to go."),
    ],
)
def test_a_hint_says_what_is_still_to_go(play, puzzle, lang, said):
    player = play(puzzle, lang=lang)
    player.click("#hint")
    assert player.message.text_content().endswith(said)


def test_jugs_show_their_unit(play):
    player = play({"unit": "gallon", "tap": True, "jugs": {"A": 1, "B": 5}, "goal": {"B": 4}})
    assert player.page.locator(".amount").all_inner_texts() == ["0 / 1 gallon", "0 / 5 gallons"]
    assert player.text("#scene-in-words") == ["A has 0 gallons in it. B has 0 gallons in it."]


def test_a_refusal_marks_only_those_at_fault(play):
    player = play("wolf-goat-cabbage")
    player.cross(0, "farmer")
    marked = player.page.locator(".at-fault:visible")
    assert marked.evaluate_all("figures => figures.map(figure => figure.title)") == ["wolf", "goat"]


def test_max_cost_puts_the_goal_out_of_reach_and_then_refuses(play):
    player = play("bridge", "max_cost=17")
    player.cross(0, "A", "D")
    expect(player.message).to_contain_text("cannot reach the goal")
    player.cross(1, "D")
    expect(player.message).to_contain_text("That would make")
    assert len(player.text("#moves li")) == 1


def test_a_pour_that_cannot_be_undone_is_a_dead_end(play):
    player = play("jugs", "sizes=6,4", "start=0,1", "tap=true", "any=3")
    player.pour("B", "Drain")
    expect(player.message).to_contain_text("cannot reach the goal")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_pour_that_breaks_a_rule_is_refused_with_its_reason(play, lang):
    rule = {"never": "A == 0 and B == 5", "because": "the big jug may not be the only full one"}
    document = {"tap": True, "jugs": {"A": 3, "B": 5}, "goal": {"any": 1}, "rules": [rule]}
    player = play(document, lang=lang)
    player.click(".tap")
    player.pour("B")
    expect(player.message).to_have_class("refused")
    expect(player.message).to_contain_text(rule["because"], ignore_case=True)
    assert (player.text(".level"), player.text("#moves li")) == (["0", "0"], [])
    for jug in "AB":  # with A full, the same pour is legal
        player.click(".tap")
        player.pour(jug)
    player.pour("A")
    player.click(".drain")
    expect(player.message).to_contain_text(rule["because"], ignore_case=True)
    assert player.text(".level") == ["3", "5"]


def test_only_the_listed_pours_can_be_made(play):
    pours = [["A", "B"], ["B", "drain"]]
    player = play({"jugs": {"A": {"holds": 8, "start": 8}, "B": 3}, "pours": pours, "goal": {"A": 2}})
    assert player.text(".vessel .name") == ["A", "B", "Drain"]
    expect(player.message).not_to_contain_text("tap")
    player.pour("A", "B", "B", "A")
    expect(player.message).to_have_class("refused")
    expect(player.message).to_contain_text("from jug B into jug A")
    player.pour("B", "Drain", "A", "B")
    expect(player.message).to_contain_text("nobody can do better")


def test_a_rule_holds_only_at_its_place_and_is_told_in_its_authors_words(play):
    rule = {"never": "goat == 1", "at": ["right"], "says": "No goat may be lonely on the right bank."}
    player = play({"cast": {"goat": 3}, "boat": {"seats": 2}, "rules": [rule]})
    assert rule["says"] in player.text(".rules")[0]
    player.cross(0, "goat")
    expect(player.message).to_contain_text("lonely on the right bank")
    player.cross(0, "goat")
    assert player.who(".near-bank") == ["goat"]


def test_a_refusal_says_why_that_would_be_bad(play):
    player = play()
    player.cross(0, "monk")
    expect(player.message).to_contain_text("may never outnumber")


def test_the_page_says_that_fills_count_as_poured(play):
    player = play("jugs", "sizes=3,5", "tap=true", "any=4", "minimize=volume")
    assert "fills" in player.text(".rules")[0]


def test_an_impossible_puzzle_says_so_and_can_still_be_tried(play):
    player = play("monks", f"monks={10**30}", f"monsters={10**29}", "seats=1")
    expect(player.message).to_contain_text("There is no solution")
    player.cross(0, "monk")
    assert player.text(".near-bank .count") == [f"×{10**30 - 1}", f"×{10**29}"]
    expect(player.page.locator("#hint")).to_be_disabled()


def test_a_start_that_breaks_a_rule_or_is_the_goal_allows_no_move(play):
    for player, said in (
        (play("monks", "monks=2"), "start already breaks a rule"),
        (play({"cast": {"monster": 1}, "goal": {"left": {"monster": 1}}}), "Solved! It took 0 crossings"),
    ):
        player.cross(0, "monster")
        expect(player.message).to_contain_text(said)
        assert player.text("#spent") == ["0"]


def test_users_text_stays_text(play):
    text = '</script><img src="x.png">"\'&amp; {group} {{ 7 * 7 }} $& <!--'
    player = play(
        {
            "title": text,
            "cast": {"cat": {"label": text}, "dog": 2},
            "rules": [{"never": "cat and total == 1", "because": text}],
        }
    )
    player.cross(0, "dog", "dog")
    assert player.message.text_content().endswith(f"{text} alone on the left bank ({text}).")
    assert player.page.title() == player.text("h1")[0] == text
    assert player.page.locator("img").count() == 0
