"""What is said of puzzles, moves and refusals, in both languages."""

import json
import re
from itertools import islice
from random import Random

import pytest
from oracles import random_puzzles

import rivercross as rc
from rivercross.rules.puzzle import Refusal
from rivercross.wording import wording_of

WALKERS = {
    "scene": "bridge",
    "places": ["left", "island", "right"],
    "routes": [["left", "island"], ["island", "right"]],
    "max_cost": 9,
    "cast": {name: {"time": time, "weight": time} for name, time in zip("ABCD", (1, 2, 5, 9), strict=True)},
    "boat": {"seats": 2, "max_weight": 10, "rowers": ["A", "B", "D"]},
    "rules": [{"never": "A and B and not boat"}, {"never": "B and C", "where": "boat"}],
}
WEIGHED = {
    "unit": "kg",
    "cast": {"Ann": {"weight": 60}, "cub": {"count": 2, "weight": 25}},
    "boat": {"max_weight": 60},
}
BUCKETS = {
    "tap": True,
    "jugs": {"A": 3, "B": 5, "C": 2},
    "goal": {"any": 1},
    "rules": [{"never": "not A and B == 5"}],
}


def reasons(puzzle, answer):
    report = rc.check(puzzle, answer if isinstance(answer, str) else json.dumps(answer))
    return report.to_dict("en")["reason"], report.to_dict("zh")["reason"]


@pytest.mark.parametrize(
    ("source", "answer", "english", "chinese"),
    [
        (
            "monks",
            [["monk", "monk"]],
            "that would leave 1 monk with 3 monsters on the left bank, "
            "but monsters may never outnumber monks",
            "这样一来，左岸就会有1个和尚和3个妖怪，可是妖怪不能比和尚多",
        ),
        ("monks", [["monk"] * 3], "the boat has room for only 2, not 3", "船上只有2个位置，坐不下3个"),
        (
            "monks",
            [["monk", "monster"], ["monk", "monk"]],
            "only 1 monk is on the right bank, not 2",
            "右岸只有1个和尚，不够2个",
        ),
        (
            "couples",
            [["husband2"]],
            "that would leave wife 2 with husband 1 and husband 3 on the left bank, "
            "but a wife may never be with someone else's husband, unless her own husband is there",
            "这样一来，左岸就会有2号妻子和1号丈夫、3号丈夫，"
            "可是自己的丈夫不在身边时，妻子不能和别人的丈夫在一起",
        ),
        (
            "family",
            [["mother", "son"]],
            "that would put the mother with 1 son in the boat, "
            "but the mother may never be with a son, unless the father is there",
            "这样一来，船上就会有妈妈和1个儿子，可是爸爸不在时，妈妈不能和儿子在一起",
        ),
        (
            "wolf-goat-cabbage",
            [["farmer", "wolf"]],
            "that would leave the goat with the cabbage on the left bank, without the farmer "
            "(the goat eats the cabbage)",
            "这样一来，左岸就会有羊和白菜，却没有农夫（羊会吃掉白菜）",
        ),
        (
            {
                "cast": {"coach": {"count": 2, "label": {"en": "coach", "zh": "教练"}}},
                "families": {
                    "count": 2,
                    "members": [{"name": "runner", "label": {"en": "runner", "zh": "运动员"}}],
                },
                "boat": {"rowers": ["coach", "runner2"]},
            },
            [["runner1"]],
            "only the coaches and runner 2 can row",
            "只有教练和2号运动员会划船",
        ),
        (
            "family",
            [["son"]],
            "only the father, the mother and the officer can row",
            "只有爸爸、妈妈和警察会划船",
        ),
        (
            "wolf-goat-cabbage",
            [["farmer", "goat"], ["farmer", "wolf"]],
            "the wolf is not on the right bank",
            "狼不在右岸",
        ),
        (
            {"cast": {"cat": 1, "hen": 2}, "rules": [{"never": "hen and total == 1", "where": "land"}]},
            [["cat", "hen"]],
            "that would leave 1 hen alone on the left bank, where a hen may never be alone",
            "这样一来，左岸就会有1个hen落单，可是在那里，hen不能独自待着",
        ),
        (
            {"cast": {"cat": 1, "hen": 3}, "rules": [{"never": "hen > 2", "where": "boat"}]},
            [["cat", "hen", "hen", "hen"]],
            "that would put 3 hens in the boat, where there may never be more than 2 hens together",
            "这样一来，船上就会有3个hen，可是在那里，不能有超过2个hen待在一起",
        ),
        (
            WEIGHED,
            [["Ann", "cub"]],
            "that would weigh 85 kg, and the boat can carry only 60 kg",
            "这样一共重85千克，可是船最多只能载60千克",
        ),
        (
            BUCKETS,
            "fill B",
            "that would leave nothing in jug A and 5 litres in jug B, "
            "but jug A may never be empty while jug B is full",
            "这样一来，A里没有水，B里有5升水，可是B装满时，A不能空着",
        ),
    ],
)
def test_a_refusal_names_only_who_is_at_fault_and_says_why(source, answer, english, chinese):
    assert reasons(rc.load(source), answer) == (english, chinese)


def test_json_still_has_the_whole_group():
    assert len(rc.check(rc.load("couples"), '[["husband2"]]').to_dict()["who"]) == 5


def test_an_unsafe_start_is_not_blamed_on_a_move():
    puzzle = rc.load("monks", monks=2)
    reason = "the start already breaks a rule: it leaves 2 monks with 3 monsters on the left bank"
    assert rc.solve(puzzle).reason == reasons(puzzle, [["monk"]])[0]
    assert rc.solve(puzzle).reason.startswith(reason)


def everything_said(puzzle):
    """The rules, and the words for each move that can be tried in the first few states."""
    wording, states = wording_of(puzzle), [puzzle.start]
    yield from (*wording.rules(), wording.conventions(), wording.over_budget(99))
    if refusal := puzzle.start_refusal():
        yield wording.unsafe_start(refusal)
    tried = list(puzzle.candidates(puzzle.start))
    for state in islice(states, 6):
        yield wording.state(state)
        for move in [*tried, *puzzle.candidates(state)]:
            outcome = puzzle.attempt(state, move)
            yield wording.move(move)
            if isinstance(outcome, Refusal):
                yield wording.refusal(outcome)
            elif outcome[0] not in states:
                states.append(outcome[0])


def test_a_bridge_has_no_boat(cli):
    puzzle = rc.load(WALKERS)
    texts = [text.say(lang) for text in everything_said(puzzle) for lang in ("en", "zh")]
    for lang in ("en", "zh"):
        texts += [rc.ask(puzzle, lang=lang), cli(f"solve bridge max_cost=16 --lang {lang}").out]
        texts += [cli(f"{line} --lang {lang}").out for line in ("solve bridge seats=1", "sweep bridge")]
        for answer in ([[]], [["A", "B", "C"]], [["A", "D"], ["A"], ["A", "C"], ["A"], ["A", "B"]]):
            texts.append(cli(f"check bridge --lang {lang}", stdin=json.dumps(answer).encode()).out)
    assert re.findall(r"boat|passenger|cost|\brow|seat|aboard|船|乘客|代价", " ".join(texts)) == []
    assert all(word in " ".join(texts) for word in ("walkers", "torch", "19 minutes", "手电筒", "19分钟"))


@pytest.mark.parametrize("seed", random_puzzles.seeds(20, 200))
@pytest.mark.parametrize("kind", ["river", "individuals", "jugs"])
def test_any_puzzle_can_be_put_in_words_and_no_individual_is_plural(kind, seed):
    document = getattr(random_puzzles, kind)(Random(seed))
    puzzle = rc.load(document)
    english, chinese = (" ".join(text.say(lang) for text in everything_said(puzzle)) for lang in ("en", "zh"))
    assert not re.search(r"[{}]|None|Phrase", english + chinese)
    assert not re.search(r"\b(the|is|and|may|when|litres?|minutes?)\b", chinese, re.ASCII)
    individuals = [
        name for name in ("cat", "dog", "hen") if document.get("cast", {}).get(name, {}).get("count") == 1
    ]
    assert [name for name in individuals if re.search(rf"\b{name}s\b", english)] == []


@pytest.mark.parametrize(
    ("unit", "one", "three", "chinese"),
    [
        (None, "1 litre", "3 litres", "3升"),
        ("gallon", "1 gallon", "3 gallons", "3加仑"),
        ("Liters", "1 liter", "3 liters", "3升"),
        ("加仑", "1 gallon", "3 gallons", "3加仑"),
        ("ml", "1 ml", "3 ml", "3毫升"),
        ("dram", "1 dram", "3 drams", "3 dram"),
        ("瓢", "1 瓢", "3 瓢", "3瓢"),
        ({"en": "ladle", "zh": "瓢"}, "1 ladle", "3 ladles", "3瓢"),
        ({"en": "litre", "zh": "公升"}, "1 litre", "3 litres", "3公升"),
        ("{n}", "1 {n}", "3 {n}", "3 {n}"),
    ],
)
def test_units(unit, one, three, chinese):
    puzzle = rc.load(BUCKETS | {"unit": unit})
    wording, solution = wording_of(puzzle), rc.solve(puzzle)
    assert [wording.unit(n).say(lang) for n, lang in ((1, "en"), (3, "en"), (3, "zh"))] == [
        one,
        three,
        chinese,
    ]
    for lang in ("en", "zh"):
        copied = "\n".join(wording.move(move).say(lang) for move in solution.moves)
        assert rc.check(puzzle, copied, strict=True).verdict == "optimal"


@pytest.mark.parametrize(
    ("places", "move"),
    [
        (["west", "east"], "Ann crosses to the east bank"),
        (["old_dock", "Paris"], "Ann crosses to Paris"),
        (["Paris", "near", "old_dock"], "Ann crosses from Paris to the old dock"),
    ],
)
def test_moves_between_other_places_read_well_and_read_back(places, move):
    puzzle = rc.load(WEIGHED | {"places": places})
    wording, solution = wording_of(puzzle), rc.solve(puzzle)
    assert move in [wording.move(one).say("en") for one in solution.moves]
    for lang in ("en", "zh"):
        copied = "\n".join(wording.move(one).say(lang) for one in solution.moves)
        assert rc.check(puzzle, copied, strict=True).verdict == "optimal"


def test_only_solve_and_count_give_the_conventions_for_counting(cli):
    for line in ("solve", "count", "check", "ask"):
        shown = cli(line, stdin=b"impossible").out
        assert shown.count("repeats") == shown.count("interchangeable") == (line in ("solve", "count"))
    assert "everyone is told apart" in cli("count --named --optimal").out


def test_a_table_only_counts_a_great_crowd():
    puzzle = rc.load("bridge", times=list(range(1, 43)))
    table = str(rc.solve(puzzle))
    assert re.search(r"^0 +42 in all +nobody +0\n1 +A, B +-> +C, D, E, ", table, re.MULTILINE)
    assert rc.check(puzzle, table, strict=True).verdict == "optimal"
