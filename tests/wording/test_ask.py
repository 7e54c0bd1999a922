"""The question has all that `check` holds an answer to, and gives nothing away."""

import re
from pathlib import Path
from random import Random

import pytest
from oracles import random_puzzles

import rivercross as rc
from rivercross.wording.question import impossible_form, short_form

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))
PUZZLES = [
    *(rc.load(source) for source in ("monks", "couples", "bridge", "jugs", "family", *EXAMPLES)),
    rc.load("monks", monks=4, monsters=4),
    rc.load("monks", monks=2),
    rc.load("jugs", any=8),
    rc.load("jugs", sizes=[2, 4], tap=True, any=3),
    rc.load({"cast": {"name": 2, "名字": 0}, "goal": {"right": {"name": 1}}}),
    rc.load({"tap": True, "jugs": {"X": 3, "Y": 2}, "goal": {"X": 1}}),
]


def assert_is_no_answer(puzzle):
    """Nor is any part of it that ends with a tag."""
    for lang in ("en", "zh"):
        question = rc.ask(puzzle, lang=lang)
        assert not question.rstrip(".。").endswith(">")
        for echo in (question, *re.findall(r"<answer>.*?</answer>", question)):
            assert not rc.check(puzzle, echo).correct
            assert not rc.check(puzzle, echo, strict=True).correct


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_the_question_is_no_answer_but_spoils_none(puzzle):
    assert_is_no_answer(puzzle)
    for lang in ("en", "zh"):
        reply = f"{rc.ask(puzzle, lang=lang)}\n\n{rc.solve(puzzle).to_answer()}"
        assert rc.check(puzzle, reply, strict=True).verdict in ("optimal", "impossible_right")


@pytest.mark.parametrize("seed", random_puzzles.seeds(10, 100))
@pytest.mark.parametrize("kind", ["river", "jugs"])
def test_no_random_question_is_an_answer_and_each_gives_the_names_to_write(kind, seed):
    puzzle = rc.load(getattr(random_puzzles, kind)(Random(seed)))
    assert_is_no_answer(puzzle)
    written = re.findall(r'"(?:-> )?(\w+)"|\b([ABC])\b', rc.solve(puzzle).to_answer())
    assert [name for name in map("".join, written) if f'"{name}"' not in rc.ask(puzzle)] == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_it_does_not_show_whether_there_is_a_solution(lang):
    solvable, impossible, unsafe = (
        rc.load("monks", monks=m, monsters=n) for m, n in ((3, 3), (4, 4), (2, 3))
    )
    assert (
        len({re.sub(r"\d", "", rc.ask(puzzle, lang=lang)) for puzzle in (solvable, impossible, unsafe)}) == 1
    )


BASE = {
    "places": ["left", "island", "right"],
    "cast": {"cat": {"count": 2, "weight": 1, "time": 1}, "hen": {"count": 2, "weight": 2, "time": 3}},
    "boat": {"seats": 3, "max_weight": 5},
    "rules": [{"never": "0 < hen < cat"}],
}
CHANGES = [
    {},
    {"max_cost": 9},
    {"routes": [["left", "island"], ["island", "right"]]},
    {"routes": [["left", "island"], ["left", "right"]]},
    {"start": {"boat": "island"}},
    {"start": {"island": {"cat": 1}}},
    {"goal": {"right": {"cat": 1}}},
    {"goal": {"right": {"cat": 0}}},
    {"goal": {"right": {"cat": 2}}},
    {"goal": {"right": {"cat": 2, "hen": 2}, "boat": "left"}},
    {"goal": {"island": {"cat": 2, "hen": 2}}},
    {"boat": {"seats": 2, "max_weight": 5}},
    {"boat": {"seats": 3, "max_weight": 4}},
    {"boat": {"max_weight": 5}},
    {"boat": {"seats": 3}},
    *(
        {"boat": BASE["boat"] | crew}
        for crew in ({"crew": 2}, {"rowers": "cat"}, {"rowers": "hen"}, {"rowers": "cat", "crew": 2})
    ),
    *(
        {"cast": BASE["cast"] | {"cat": BASE["cast"]["cat"] | {key: 4}}}
        for key in ("count", "weight", "time")
    ),
    *({"rules": [{"never": "0 < hen < cat", "where": where}]} for where in ("land", "boat")),
    {"rules": [{"never": "hen < cat"}]},
    {"rules": []},
]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("scene", ["river", "bridge"])
def test_whatever_changes_the_rules_changes_the_question(scene, lang):
    questions = {rc.ask(rc.load(BASE | change | {"scene": scene}), lang=lang) for change in CHANGES}
    assert len(questions) == len(CHANGES)


def test_the_examples_of_moves_use_the_puzzle_s_own_jugs():
    assert '"pour X into Y", "empty X" or "fill X"' in rc.ask(PUZZLES[-1])


@pytest.mark.parametrize(
    ("source", "settings", "lang", "answer"),
    [
        ("couples", {"couples": 1}, "zh", '[["1号丈夫", "1号妻子"]]'),
        ("missionaries", {"monks": 1, "monsters": 1}, "en", '[["missionary", "cannibal"]]'),
        ("wolf-goat-cabbage", {"seats": 4}, "zh", '[["农夫", "狼", "羊", "白菜"]]'),
        ({"places": ["left", "island", "right"], "cast": {"cat": 1}}, {}, "zh", '[["cat", "-> 右岸"]]'),
        ("jugs", {"sizes": [3, 2], "tap": True, "goal": [1, 0]}, "zh", "装满A，把A倒入B，倒空B"),
        ("monks", {"seats": 1}, "zh", "做不到"),
        ("monks", {"seats": 1}, "en", "impossible"),
    ],
)
def test_an_answer_in_the_words_that_are_asked_for_is_read_strictly(source, settings, lang, answer):
    puzzle = rc.load(source, **settings)
    question = rc.ask(puzzle, lang=lang)
    assert all(word in question for word in re.findall(r"[^\WAB]+", answer))
    assert rc.check(puzzle, f"<answer>{answer}</answer>", strict=True).correct


@pytest.mark.parametrize("seed", random_puzzles.seeds(10, 60))
@pytest.mark.parametrize("kind", ["river", "jugs"])
def test_a_key_in_the_words_of_a_chinese_question_is_right(kind, seed):
    puzzle = rc.load(getattr(random_puzzles, kind)(Random(seed)))
    best = rc.solve(puzzle)
    key = short_form(puzzle, best.moves, "zh") if best else impossible_form("zh")
    assert not re.search("pour|fill|empty|impossible|left|right", key)
    assert rc.check(puzzle, key, strict=True).verdict in ("optimal", "impossible_right")


def test_things_are_not_everyone_and_take_seats():
    question = rc.ask(rc.load("wolf-goat-cabbage"))
    assert "everyone" not in question
    assert "whoever or whatever is aboard takes one" in question


def test_a_label_that_two_share_is_not_asked_for():
    cast = {"ewe": {"label": "羊"}, "ram": {"label": "羊"}, "dog": {"label": "狗"}}
    assert '"ewe"（羊）、"ram"（羊）、"狗"' in rc.ask(rc.load({"cast": cast}), lang="zh")


def test_the_command(cli):
    question = rc.ask(rc.load("bridge", max_cost=17), lang="zh")
    assert cli("ask bridge max_cost=17 --lang zh").out == question + "\n"
    assert cli("ask bridge max_cost=17 --lang zh --json").objects == [{"status": "asked", "prompt": question}]


def test_bad_input():
    with pytest.raises(rc.BadInput, match="monks"):
        rc.ask("monks")
    with pytest.raises(rc.BadInput, match="lang"):
        rc.ask(rc.load("monks"), lang="fr")
