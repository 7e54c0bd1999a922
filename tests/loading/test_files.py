"""Puzzle files as people write and save them."""

import ast
import codecs
import copy
import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import random_puzzles
from oracles.brute_force import value
from oracles.random_puzzles import seeds

import rivercross as rc
from rivercross.loading.condition_parser import parse_condition

ROOT = Path(__file__).parents[2]
FORMAT_1 = ROOT / "tests/cases/puzzles"
MERCHANTS = (FORMAT_1 / "merchants.toml").read_text("utf-8")
CAST = "[cast]\nwolf = 1\ngoat = 2\nred_hen = 1\n"


def rule(never):
    return f"{CAST}[[rules]]\nnever = '{never}'\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="p.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + MERCHANTS.encode(),
        MERCHANTS.replace("\n", "\r\n"),
        MERCHANTS.replace("\n", "\r"),
        MERCHANTS.replace("\n", " \u3000\n\n\u00a0"),
        MERCHANTS.replace("= 4", "＝ ４").replace("[boat]", "［boat］"),
        MERCHANTS.replace("0 < 商人 < 随从", " ０ ＜ 商人 ＜ 随从 "),
        MERCHANTS.replace('"商人" =', '" 商人 " ='),
        *(MERCHANTS.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk")),
    ],
    ids=range(12),
)
def test_however_it_was_saved(saved, content):
    assert rc.load(saved(content, "P.TOML")) == rc.load(FORMAT_1 / "merchants.toml")


@pytest.mark.parametrize("ending", ["toml", "json"])
def test_the_txt_that_notepad_adds(cli, saved, ending):
    printed = cli("puzzles family", *["--json"] * (ending == "json")).out
    path = saved(printed, f"mine.{ending}.txt")
    assert rc.load(path) == rc.load("family")
    assert f"there is '{path.name}'" in cli("solve", path.with_suffix("")).err
    assert (cli("play -o", path).code, path.read_text("utf-8")) == (2, printed)


@pytest.mark.parametrize(("where", "nearest"), [("island", None), ("lnad", "land")])
def test_a_place_is_not_taken_for_a_typo(where, nearest):
    with pytest.raises(rc.BadInput, match="For one place, write at") as caught:
        rc.load({"cast": {"goat": 1}, "rules": [{"never": "goat", "where": where}]})
    assert caught.value.to_dict()["nearest"] == nearest


def test_a_text_for_a_list_of_one_and_a_whole_number_with_a_point(saved):
    loose = "[cast]\npa = { aliases = 'dad' }\nhen = 2.0\n[boat]\nseats = 2.0\nrowers = 'pa'"
    exact = "[cast]\npa = { aliases = ['dad'] }\nhen = 2\n[boat]\nseats = 2\nrowers = ['pa']"
    assert rc.load(saved(loose)) == rc.load(saved(exact))


def test_max_weight_is_a_setting_unless_a_kind_has_that_name():
    cast = {"adult": {"weight": 150}, "child": {"count": 2, "weight": 75}}
    assert [rc.solve(rc.load({"cast": cast}, max_weight=most)).length for most in (150, 300)] == [5, 1]
    crowd = rc.load({"cast": {"max_weight": 1}, "boat": {"seats": 2}}, max_weight=3)
    assert rc.solve(crowd).length == 3


def test_half_a_character_is_printed_as_a_question_mark(cli, saved):
    path = saved(json.dumps({"title": "a\ud800b", "cast": {"goat": 1}}), "p.json")
    assert 'title = "a?b"' in cli("puzzles", path).out


def test_an_uncertain_encoding_is_asked_for(cli, saved):
    path = saved(f'title = "La chèvre et le bébé"\n{CAST}'.encode("cp1252"))
    assert "--encoding" in cli("solve", path).err
    assert "La chèvre et le bébé" in cli("solve --encoding cp1252", path).out
    assert "unknown encoding" in cli("solve --encoding hex", path).err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CAST + 'title = "x"', "cast: 'title' is a top-level key"),
        (CAST + "hen = '2'", "without quotes"),
        (CAST + "format = 1", "cast: 'format' is a top-level key"),
        (CAST + "max_cost = 3", "cast.max_cost: 'max_cost' is a top-level key"),
        (CAST + "[boat]\nseats = 2\nplaces = ['a', 'b']", "boat: 'places' is a top-level key"),
        ("[jugs]\nA = 3\n[goal]\nA = 1\ntap = true", "goal: 'tap' is a top-level key"),
        ("[jugs]\nA = 3\ntap = true\n[goal]\nA = 1", "jugs: 'tap' is a top-level key"),
        ("seats = 2\n" + CAST, "'seats' belongs under [boat]"),
        (CAST + "[boat]\nseets = 2", "boat: unknown key 'seets'; did you mean 'seats'?"),
        ("[cast]\n商人 = 3", 'line 2: a key that is not ASCII needs quotes: "商人"'),
        ("[cast]\nred knight = 3", "line 2: 'red knight' is not a name"),
        ("[cast]\nred-knight = 3", "such as red_knight"),
        ("title = “x”\n" + CAST, "line 1: curly quotes"),
        ('title = "x”\n' + CAST, "line 1: curly quotes"),
        ("title = Wolves\n" + CAST, 'text needs quotes: "Wolves"'),
        ("tap = True\n[jugs]\nA = 1", "lower case"),
        (CAST + "goat = 3", "line 5: not valid TOML"),
        (CAST + "'ｇｏａｔ' = 3", "'goat' is used twice"),
        (CAST + "total = 3", "already has a meaning"),
        (CAST + "pa1 = 1\n[families]\ncount = 1\nmembers = ['pa']", "'pa1' is used twice"),
        (
            CAST + "[start]\nright = { goat = 3 }",
            "start.right.goat: this places 3 of 'goat', but the cast has only 2",
        ),
        (CAST + "[start]\nleft = { goat = 1 }", "which makes 2 of 'goat' there, not 1"),
        (CAST + "[goal]\nright = { goat = 2 }\nleft = { goat = 1 }", "has only 2"),
        (CAST + "[goal]\nrigth = { goat = 2 }", "did you mean 'right'?"),
        (CAST + "[goal]", "goal: this must not be empty"),
        ("[families]\ncount = 2\nmembers = ['pa']\n[start]\nright = { pa = 1 }", "such as pa1"),
        (CAST + "[boat]\nrowers = ['wolfe']", "boat.rowers[1]: unknown name 'wolfe'; did you mean 'wolf'?"),
        (CAST + "[boat]\nrowers = 'wolf, goat'", "boat.rowers: expected a list"),
        (CAST + "[boat]\nseats = nan", "boat.seats: expected a whole number"),
        (CAST + "[boat]\nseats = 1e30", "boat.seats: expected a whole number"),
        (CAST + "A = { time = 2 }", "would take no time"),
        (CAST + "A = { weight = 2.5 }", "cast.A.weight: expected a whole number"),
        (CAST + "[rules]\nnever = 'goat'", "write '[[rules]]'"),
        ("format = 2\nnovelty = 1\n" + CAST, "later rivercross"),
        ("", "needs a [cast]"),
        (rule("goat = 1"), "rules[1].never: write '==' instead of '='"),
        (rule("goat && wolf"), "write 'and' instead of '&&'"),
        (rule("gaot"), "did you mean 'goat'?"),
        (rule("red hen"), "did you mean 'red_hen'?"),
        (rule("red-hen"), "did you mean 'red_hen'?"),
        (rule("goat wolf"), "'wolf' is out of place after 'goat'"),
        (rule("(goat"), "ends too early"),
        (rule("goat(1)"), "'(' is out of place"),
        (rule("exec(1)"), "'exec' is not allowed"),
        (rule("goat.real"), "'goat.real' is not allowed"),
        (rule("own.goat"), "unknown name"),
        (rule("goat ** 2"), "'**' is not allowed"),
        (rule('"goat"'), "is not allowed"),
        (rule("1.5"), "is not allowed"),
        (rule("True"), "unknown name"),
        (rule("(" * 3000 + "goat" + ")" * 3000), "the limit is 50"),
        (rule("not " * 51 + "goat"), "the limit is 50"),
        (rule("goat + " * 2000 + "1"), "the limit is 10,000"),
        ("title = " + "[" * 3000 + "]" * 3000, "levels"),
        ("a" + ".a" * 100_000 + " = 1", "levels"),
        ("[cast]\na = " + "9" * 5000, "digits"),
        ("#" * 2**20 + "\n", "too many bytes"),
    ],
    ids=lambda text: ascii(text[-40:]),
)
def test_errors_teach(cli, saved, content, message):
    code, out, err = cli("solve", saved(content))
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "p.toml" in err
    assert message in err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"cast": {"a": 1, "a": 2}}', "twice"),
        ('{\n"cast": }', "line 2"),
        ("[]", "expected a table"),
        ("[" * 10**5, "levels"),
    ],
    ids=range(4),
)
def test_json_errors(saved, content, message):
    with pytest.raises(rc.BadInput, match=message):
        rc.load(saved(content, "p.json"))


@pytest.mark.parametrize(
    "never",
    [
        "(" * 50 + "goat > 5" + ")" * 50,
        "goat + " * 1400 + "0 < 0",
        "0 and (0 or 1 < 1 + 1 + 1 + 1 + 1 * 1 * 1 * 1 * " * 49 + "goat" + ")" * 49,
        "-" * 50 + "goat < 0",
    ],
    ids=range(4),
)
def test_the_largest_conditions_work(cli, saved, never):
    assert cli("solve", saved(rule(never))).code == 0


def test_names_in_any_script_and_pythons_keywords():
    names = ["class", "None", "बकरी", "node", "found"]
    puzzle = rc.load(
        {"cast": dict.fromkeys(names, 1), "rules": [{"never": " and ".join(names) + " and not boat"}]}
    )
    assert rc.solve(puzzle).to_dict()["moves"][0]["load"] == dict.fromkeys(names, 1)


def test_a_passenger_needs_no_time_if_the_rower_has_one():
    assert (
        rc.solve(
            rc.load({"cast": {"pa": {"time": 3}, "hen": 2}, "boat": {"seats": 2, "rowers": ["pa"]}})
        ).cost
        == 9
    )


@pytest.mark.parametrize(
    "line", ["solve", "solve --json seats=0", "solve --format markdown", "count", "puzzles", "sweep"]
)
def test_users_text_stays_text(cli, saved, line):
    text = "<b>|\x1b[2J\x07\x9b\u202e\n# {n}"
    document = {
        "title": text,
        "cast": {"a": {"label": text}},
        "rules": [{"never": "a and not boat", "because": text}],
    }
    command, *rest = line.split()
    code, out, err = cli(command, saved(json.dumps(document), "p.json"), *rest)
    assert code in (0, 3)
    assert not set(out + err) & set("\x1b\x07\x9b\u202e")
    assert "markdown" not in line or "<b>" not in out


@pytest.mark.parametrize(
    "path", [*FORMAT_1.iterdir(), *(ROOT / "examples").glob("*.toml")], ids=lambda path: path.name
)
def test_files_of_format_1_still_open_and_solve(cli, path):
    assert rc.solve(rc.load(path))
    assert cli("solve --lang zh", path).code == 0


@pytest.mark.parametrize("seed", seeds(30, 100))
def test_conditions_mean_what_python_means(seed):
    random = Random(seed)
    text = random_puzzles.condition(random, ["a", "b"], depth=3)
    for _ in range(10):
        census = {name: random.randint(0, 3) for name in ("a", "b", "total", "boat")}
        assert parse_condition(text, census).value(census) == value(ast.parse(text).body[0].value, census)


TOKENS = ["a", "b", "own.", "1", "٣", "²", " and ", " or ", "not ", *"()+-*<>=!.,'\\\0（≤", "**", " "]


@pytest.mark.slow
@given(st.lists(st.sampled_from(TOKENS), max_size=12).map("".join) | st.text())
def test_any_condition_is_read_or_refused(text):
    try:
        outcome = rc.count(rc.load({"cast": {"a": 2, "b": 1}, "rules": [{"never": text}]})) >= 0
    except rc.BadInput as error:
        outcome = error.say("zh").isprintable() or "\n" not in error.say("en")
    assert outcome


ODD = [
    None,
    True,
    -1,
    0,
    3,
    1.5,
    "",
    "all",
    "left",
    "cat",
    "\ud800",
    [],
    [[]],
    ["left"],
    {},
    {"count": {}},
    {1: 2},
    10**200,
]


def damaged(document, random):
    """The document with one value replaced."""
    holder = document = copy.deepcopy(document)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and random.random() < 0.75):
            holder[key] = random.choice(ODD)
            return document
        holder = holder[key]


@pytest.mark.parametrize("seed", seeds(4, 20))
def test_any_document_is_read_or_refused(seed):
    random, loaded = Random(seed), []
    for _ in range(100):
        document = random.choice([random_puzzles.river, random_puzzles.jugs])(random)
        with suppress(rc.BadInput):
            loaded.append(rc.load(damaged(document, random)))
    assert 0 < len(loaded) < 100


@pytest.mark.parametrize("seed", seeds(2, 10))
def test_any_bytes_are_read_or_refused(cli, saved, seed):
    random = Random(seed)
    for path in FORMAT_1.iterdir():
        content = bytearray(path.read_bytes())
        for _ in range(3):
            at = random.randrange(len(content))
            content[at : at + random.randint(0, 3)] = random.choice(
                [b"", random.randbytes(1), b'"', b"[", b"\n", b"="]
            )
        assert cli("count --optimal --max-states 2000", saved(bytes(content), path.name)).code in (0, 2, 4)
