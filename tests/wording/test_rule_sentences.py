"""The sentence for a rule says just what its condition means, however that is spelt."""

import ast
import re
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest
from oracles.brute_force import value
from oracles.plain_english import forbids, forbids_levels
from oracles.random_puzzles import condition, seeds

import rivercross as rc
from rivercross.wording import wording_of

ANIMALS = {"cast": {"cat": 1, "dog": 1, "hen": 3, "pig": 3}}
FAMILIES = {"cast": {"cat": 1, "hen": 2}, "families": {"count": 2, "members": ["pa", "ma"]}}
FARM = {
    "cast": {"monk": 3, "monster": 3, "farmer": 1, "wolf": 1, "goat": 1, "hen": 1},
    "families": {"count": 3, "members": ["husband", "wife"]},
}
SIZES = {"a": 5, "b": 3, "c": 2}
JUGS = {"jugs": SIZES, "goal": {"any": 1}}
LITERAL = "must never happen"
ATOMS = [
    *["{}"] * 8, *["not {}"] * 5, "({} or {})", "not ({} or {})", "not ({} and {})", "{} * {}",
    "{} {sign} {n}", "{} {sign} {n}", "{n} {sign} {}", "{} {sign} {}", "{} {sign} {} + {n}",
    "0 < {} < {}", "{} + {} {sign} {}", "{} + {} {sign} {n}", "total {sign} {n}", "total {sign} {}",
    "not {} - {} {sign} {n}", "{n} <= {} <= 2",
]  # fmt: skip


def said(document, never, lang="en", **rule):
    """The sentences that the rule adds to the puzzle."""
    without, with_it = (rc.load(document | {"rules": rules}) for rules in ([], [{"never": never, **rule}]))
    lines = wording_of(with_it).limits()[len(wording_of(without).limits()) :]
    return " ".join(line.say(lang) for line in lines)


def everyday_condition(random, names):
    """Mostly of the kinds that people write, so that most are recognised."""

    def atom():
        shape = random.choice(ATOMS)
        sign = random.choice(["<", ">", "<=", ">=", "==", "==", "!="])
        return shape.format(*random.choices(names, k=3), sign=sign, n=random.randint(0, 3))

    cases = (
        " and ".join(atom() for _ in range(random.randint(1, 3))) for _ in range(random.choice([1, 1, 1, 2]))
    )
    return " or ".join(cases)


def groups_of(document):
    families = document.get("families", {"count": 0, "members": []})
    members = {f"{role}{n + 1}": 1 for role in families["members"] for n in range(families["count"])}
    counts = document["cast"] | members | {"boat": 1}
    for numbers in product(*(range(n + 1) for n in counts.values())):
        yield [name for name, n in zip(counts, numbers, strict=True) for _ in range(n)]


def is_true(tree, group):
    names = Counter(group) + Counter(name[:-1] for name in group if name[-1].isdigit())
    names["total"] = len(group) - names["boat"]
    own = ({f"own.{role}": names[f"{role}{family}"] for role in ("pa", "ma")} for family in (1, 2))
    return names["total"] > 0 and any(value(tree, Counter(names | Counter(one))) for one in own)


def sentences_by_place(text):
    """The sentences that hold on land, and those that hold in the boat."""
    sentences = text.lower().removesuffix(".").split(". ")
    if sentences[-1].endswith("on both banks and in the boat"):
        return sentences[:-1], sentences[:-1]
    if sentences[-1].endswith("on both banks, but not in the boat"):
        return sentences[:-1], []
    assert sentences[-1].endswith("only in the boat")
    return [], sentences[:-1]


@pytest.mark.parametrize("seed", seeds(2, 20))
@pytest.mark.parametrize(
    ("document", "names"),
    [
        (ANIMALS, "cat dog hen hen pig pig boat"),
        (FAMILIES, "cat hen pa pa ma ma1 pa1 pa2 own.pa own.pa own.ma own.ma boat"),
    ],
    ids=["kinds", "families"],
)
def test_a_sentence_forbids_just_what_its_condition_does(document, names, seed):
    random, groups, recognised = Random(seed), list(groups_of(document)), 0
    for _ in range(60):
        never = (everyday_condition if random.random() < 0.85 else condition)(random, names.split())
        where = random.choice(["everywhere", "land", "boat"])
        text, tree = said(document, never, where=where), ast.parse(never).body[0].value
        assert said(document, never, "zh", where=where).count("。") == text.count(".")
        if LITERAL in text:
            continue
        recognised += 1
        on_land, in_boat = sentences_by_place(text)
        for group in groups:
            broken = is_true(tree, group)
            assert any(forbids(one, group) for one in on_land) == (broken and where != "boat"), (
                never,
                text,
                group,
            )
            if "boat" in group and group != ["boat"]:
                assert any(forbids(one, group) for one in in_boat) == (broken and where != "land"), (
                    never,
                    text,
                    group,
                )
    assert recognised > 10


@pytest.mark.parametrize("seed", seeds(2, 20))
def test_a_sentence_forbids_just_the_levels_that_its_condition_does(seed):
    random, recognised = Random(seed), 0
    for _ in range(60):
        never = everyday_condition(random, list(SIZES))
        text, tree = said(JUGS, never), ast.parse(never).body[0].value
        assert said(JUGS, never, "zh").count("。") == text.count(".")
        if LITERAL in text:
            continue
        recognised += 1
        sentences = text.lower().removesuffix(".").split(". ")
        for amounts in product(*(range(size + 1) for size in SIZES.values())):
            levels = dict(zip(SIZES, amounts, strict=True))
            broken = bool(value(tree, levels | {"total": sum(amounts)}))
            assert any(forbids_levels(one, levels, SIZES) for one in sentences) == broken, (
                never,
                text,
                levels,
            )
    assert recognised > 10


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "0 < monk < monster",
            "monk and monster and monk < monster",
            "monster > monk and monk != 0",
            "monk >= 1 and monster - monk >= 1",
            "not (monk == 0 or monk >= monster)",
            "monk and monk + 1 <= monster",
        ],
        [
            "monk and monster and monk < monster + 1",
            "0 < monk <= monster",
            "monk * monster and not monk > monster",
        ],
        [
            "wolf and goat and not farmer",
            "wolf + goat == 2 and farmer == 0",
            "not farmer and wolf > 0 and goat > 0",
            "not (farmer or not wolf or not goat)",
            "wolf * goat and farmer < 1",
        ],
        ["wolf and goat and not farmer and not hen", "wolf and goat and farmer + hen == 0"],
        ["wolf and (goat or hen)", "wolf and goat + hen > 0", "(goat or hen) and wolf"],
        ["wolf and total > 1", "wolf and total > wolf", "wolf and total != 1"],
        [
            "own.wife and husband and not own.husband",
            "husband > own.husband and own.wife and not own.husband",
        ],
    ],
)
def test_spellings_of_one_meaning_read_alike(spellings):
    for lang in ("en", "zh"):
        assert len({said(FARM, never, lang) for never in spellings}) == 1
    assert LITERAL not in said(FARM, spellings[0])


def test_the_manual_s_table_of_sentences_is_true():
    manual = (Path(__file__).parents[2] / "docs" / "puzzle-files.md").read_text("utf-8")
    rows = re.findall(r"^\| `(.+)` \| ([A-Z].+\.) \|$", manual, re.MULTILINE)
    assert len(rows) > 10
    assert [sentence for never, sentence in rows if not said(FARM, never).startswith(sentence)] == []


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ("monks", "有和尚时，妖怪不能比和尚多。"),
        ("couples", "自己的丈夫不在身边时，妻子不能和别人的丈夫在一起。"),
        ("family", "妈妈不在时，爸爸不能和女儿在一起。"),
    ],
)
def test_chinese(source, sentence):
    assert sentence in rc.ask(rc.load(source), lang="zh")


def test_two_individuals_outnumber_together():
    text = said({"cast": {"elf": 3, "orc": 1, "troll": 1}}, "0 < elf < orc + troll")
    assert text.startswith("The orc and the troll together may never outnumber elves")


def test_in_chinese_all_of_a_guarding_kind_must_be_away():
    text = said({"cast": {"猫": 1, "鱼": 1, "狗": 2}}, "猫 and 鱼 and not 狗", "zh")
    assert text.startswith("狗都不在时，猫不能和鱼在一起")


def test_the_size_of_a_puzzle_does_not_matter():
    assert "by at least 1,000 when" in rc.ask(rc.load("monks", monks=10**99, margin=1000))
    assert LITERAL in said(FARM, " * ".join(["9" * 100] * 9) + " * monk > monster")


@pytest.mark.parametrize(
    ("never", "reading"),
    [
        ("wolf and not wolf", "the wolf is there, and the wolf is not there"),
        (
            "monk * goat < 2",
            "the number of monks times (1 if the goat is there, else 0) is less than 2 "
            "(a place with nobody at it breaks no rule)",
        ),
        ("1 < monk * farmer", "the number of monks times (1 if the farmer is there, else 0) is more than 1"),
        ("own.wife and wife", "that family's wife is there, and a wife is there"),
    ],
)
def test_the_rest_are_read_out_literally(never, reading):
    assert f"{LITERAL} that {reading}." in said(FARM, never)


def test_rules_that_hold_in_different_places_each_say_where():
    rules = [
        {"never": "cat and dog", "where": "boat"},
        {"never": "hen > 2", "where": "land"},
        {"never": "cat and pig"},
    ]
    assert [line.say("en") for line in wording_of(rc.load(ANIMALS | {"rules": rules})).limits()[1:]] == [
        "The cat may never be with the dog. This rule holds only in the boat.",
        "There may never be more than 2 hens together. This rule holds on both banks, but not in the boat.",
        "The cat may never be with a pig. This rule holds on both banks and in the boat.",
    ]
