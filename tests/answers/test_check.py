"""Verdicts, the report and the command."""

import io
import json
import pickle
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rivercross as rc
from rivercross.answers import judging
from rivercross.cli import main
from rivercross.support import limits

FERRY = "Take the goat over. Return. Take the wolf over. Bring the goat back. Take the cabbage over. Return. "
SOLVED = FERRY + "Take the goat over."


def first_wrong_step(loads, pairs, seats):
    """The actors' puzzle from its statement, on sets of names. None if every step is legal."""

    def safe(group):
        agents = {name[1:] for name in group if name[0] == "A"}
        return not agents or all(name[1:] in agents for name in group)

    banks = [{f"{role}_{n}" for role in "Aa" for n in range(1, pairs + 1)}, set()]
    for step, load in enumerate(loads):
        here, there = banks[step % 2], banks[1 - step % 2]
        if not (0 < len(load) == len(set(load)) <= seats and set(load) <= here):
            return step + 1, False
        here -= set(load)
        there |= set(load)
        if not all(map(safe, (here, there, load))):
            return step + 1, False
    return None, not banks[0]


def test_random_lists_of_names_are_judged_as_the_rules_say():
    draw, puzzle = random.Random(5), rc.load("actors", pairs=2, seats=3)
    names = ["A_1", "A_2", "a_1", "a_2"] * 9 + ["a_3", "Zed"]
    judge, seen = judging.Judge(puzzle), set()
    for _ in range(1500):
        loads = []
        while len(loads) < 9 and first_wrong_step(loads, 2, 3) == (None, False) and draw.random() < 0.95:
            tries = [[*loads, draw.choices(names, k=draw.randint(0, 4))] for _ in range(12)]
            loads = next((more for more in tries if not first_wrong_step(more, 2, 3)[0]), tries[0])
        step, finished = first_wrong_step(loads, 2, 3)
        report = judge.check(f"moves = {loads}")
        assert (report.step, report.correct) == (step, finished), loads
        seen.add(report.verdict)
    assert seen == {"optimal", "valid", "illegal", "unfinished"}


@pytest.mark.parametrize(
    ("puzzle", "settings", "text", "verdict", "step", "code"),
    [
        ("monks", {"monks": 1, "monsters": 2}, "CC ->", "illegal", 0, "rule_broken"),
        ("monks", {"max_cost": 2}, "CC ->, <- C, CC ->", "illegal", 3, "over_max_cost"),
        ("monks", {}, "CC ->, C ->", "illegal", 2, "boat_elsewhere"),
        ("monks", {}, "(3,3,1) (3,1,0) (3,0,0)", "illegal", 2, "no_such_move"),
        ("monks", {}, "[[]]", "illegal", 1, "empty_boat"),
        ("monks", {}, '[["monk", "dragon"]]', "illegal", 1, "not_in_puzzle"),
        ("monks", {}, "moves = []", "unfinished", None, "unfinished"),
        ("monks", {}, "11", "unreadable", None, "no_answer"),
        (
            "monks",
            {},
            "Two monsters cross. Two monsters cross. One returns.",
            "unreadable",
            None,
            "ambiguous",
        ),
        ("monks", {}, "CC -> (3,1,0)\n<- C (3,3,1)", "unreadable", None, "disagrees"),
        ("actors", {}, '[["a_1", "a_1"]]', "illegal", 1, "not_there"),
        ("actors", {}, '[["a_1"]] or [["a_2"]]', "unreadable", None, "two_answers"),
        ("actors", {}, '[["a_1"]]\nNo, that is wrong.', "unreadable", None, "two_answers"),
        ("monks", {}, "［［“和尚”，“妖怪”］，［“和尚”］］", "unfinished", None, "unfinished"),
        ("actors", {}, '[["a_1"]] is the correct plan because a_1 crosses', "unfinished", None, "unfinished"),
        ("jugs", {}, "pour 4 from A into B", "illegal", 1, "wrong_amount"),
        ("jugs", {}, "pour B into C", "unfinished", None, "unfinished"),
        ("jugs", {"sizes": [2, 1], "tap": True, "any": 1}, "fill 1", "unreadable", None, "ambiguous"),
        ("wolf-goat-cabbage", {}, SOLVED + " There is no solution.", "unreadable", None, "two_answers"),
    ],
)
def test_verdicts(puzzle, settings, text, verdict, step, code):
    report = rc.check(rc.load(puzzle, **settings), text)
    assert (report.verdict, report.step, report.code) == (verdict, step, code)


@pytest.mark.parametrize(
    ("puzzle", "text", "lenient", "strict"),
    [
        ("wolf-goat-cabbage", SOLVED, "optimal", "unreadable"),
        ("wolf-goat-cabbage", '[["goat"], []]', "unfinished", "illegal"),
        ("monks", "CC ->, <- C", "unfinished", "unreadable"),
        ("monks", "(3,3,1) (3,1,0)", "unfinished", "unfinished"),
        ("jugs", '["pour A->B", "POUR(2,3)"]', "unfinished", "unfinished"),
        ("jugs", "Pour the big jug into the small one.", "unfinished", "unreadable"),
    ],
)
def test_strict_reads_only_the_forms_for_programs(puzzle, text, lenient, strict):
    verdicts = [rc.check(rc.load(puzzle), text, strict=flag).verdict for flag in (False, True)]
    assert verdicts == [lenient, strict]


def test_a_users_own_names_labels_and_aliases_are_read():
    cast = {
        "keeper": {"label": {"en": "zoo keeper", "zh": "饲养员"}},
        "fox": {"aliases": ["Reynard"]},
        "goose": {"count": 2, "label": {"en": "goose", "zh": "鹅"}},
    }
    puzzle = rc.load({"cast": cast, "boat": {"seats": 3, "rowers": ["keeper"]}})
    for text in (
        "The zoo keeper rows two geese over, comes back, and takes Reynard over.",
        "饲养员带两只鹅过河，自己回来，再带fox过河。",
    ):
        assert rc.check(puzzle, text).verdict == "optimal"


ONE_TRIP = '[["monk", "monster"]]'


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ([["monk", "monster"]], "optimal"),
        ((("monk",),), "unfinished"),
        ({"moves": [["monk", "monster"]]}, "optimal"),
        (
            [{"role": "assistant", "content": "impossible"}, {"role": "assistant", "content": ONE_TRIP}],
            "optimal",
        ),
        ([{"role": "assistant", "content": ONE_TRIP}, {"role": "user", "content": "impossible"}], "optimal"),
        ({"role": "assistant", "content": [{"type": "text", "text": ONE_TRIP[:5]}, ONE_TRIP[5:]]}, "optimal"),
        ([{"role": "assistant", "content": [{"type": "thinking", "text": ONE_TRIP}]}], "unreadable"),
        ([{"role": "user", "content": ONE_TRIP}], "unreadable"),
        ([{"role": "assistant", "content": None}], "unreadable"),
        ([[object()]], "unreadable"),
        (7, "unreadable"),
        (f"<think>{ONE_TRIP}", "unreadable"),
        (f"<think>no</think>{ONE_TRIP}", "optimal"),
        (f"Answer like this: <answer>{ONE_TRIP}</answer>", "unreadable"),
        (f"If you cannot, write <answer>impossible</answer>.\n<answer>{ONE_TRIP}</answer>", "optimal"),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_what_a_reply_may_be(reply, verdict, strict):
    assert rc.check(rc.load("monks", monks=1, monsters=1), reply, strict=strict).verdict == verdict


@pytest.mark.parametrize(
    ("puzzle", "text", "move"),
    [
        ("wolf-goat-cabbage", "Return alone", ("right", "left", (("farmer", 1),))),
        ("wolf-goat-cabbage", "带羊回来", ("right", "left", (("farmer", 1), ("goat", 1)))),
        ("wolf-goat-cabbage", "goat", ("right", "left", (("farmer", 1), ("goat", 1)))),
        ("wolf-goat-cabbage", '["farmer", "goat"]', ("right", "left", (("farmer", 1), ("goat", 1)))),
        ("wolf-goat-cabbage", "Return alone and take the wolf over", None),
        ("monks", "2 monks", ("right", "left", (("monk", 2),))),
        ("monks", "impossible", None),
        ("jugs", "pour B into C", ("B", "C", 3)),
        ("jugs", "pour B into C, pour C into A", None),
    ],
)
def test_one_move_is_read_from_a_given_state(puzzle, text, move):
    judge = judging.Judge(rc.load(puzzle))
    state = rc.solve(judge.puzzle).states[1]
    if move:
        assert judge.read_move(state, text) == move
    else:
        with pytest.raises(rc.RivercrossError):
            judge.read_move(state, text)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("monks", {"monks": 4, "monsters": 4}),
        ("monks", {"monks": 1, "monsters": 1}),
        ("bridge", {"times": [1, 2]}),
        ("jugs", {"sizes": [3], "tap": True, "any": 3}),
        ("jugs", {"sizes": [2, 4], "tap": True, "any": 3}),
    ],
)
def test_the_question_earns_nothing_and_hides_no_answer(name, settings, lang):
    puzzle = rc.load(name, **settings)
    question = rc.ask(puzzle, lang=lang)
    for strict in (False, True):
        assert not rc.check(puzzle, question, strict=strict)
        assert not rc.check(puzzle, re.sub("</?answer>", "", question), strict=strict)
        assert rc.check(puzzle, f"{question}\n\n{rc.solve(puzzle).to_answer()}", strict=strict)


def test_a_judge_may_be_shared_by_threads():
    judge = judging.Judge(rc.load("couples"), strict=True)
    texts = [solution.to_answer() for solution in rc.sample(judge.puzzle, 100, seed=1)]
    with ThreadPoolExecutor(8) as pool:
        assert {report.verdict for report in pool.map(judge.check, texts)} == {"optimal"}


def test_a_search_that_gives_up_decides_nothing():
    puzzle = rc.load("wolf-goat-cabbage")
    finished = rc.check(puzzle, SOLVED, max_states=1).to_dict()
    assert (finished["verdict"], finished["cost"], finished["best"]) == ("valid", 7, None)
    claim = rc.check(puzzle, "No solution.", max_states=1)
    assert (claim.verdict, claim.correct) == ("undecided", None)


def test_a_judge_searches_once_and_only_when_it_must(monkeypatch):
    searches = []
    monkeypatch.setattr(judging, "least_cost", lambda *given: searches.append(given) or 7)
    judge = judging.Judge(rc.load("wolf-goat-cabbage"))
    assert not judge.check(FERRY)
    assert not searches
    assert judge.check(SOLVED)
    assert not judge.check("It is impossible.")
    assert len(searches) == 1


def test_a_report_survives_pickling():
    report = rc.check(rc.load("wolf-goat-cabbage"), "Take the wolf over.")
    assert pickle.loads(pickle.dumps(report)).to_dict("zh") == report.to_dict("zh")
    assert repr(report).startswith("<Report illegal at step 1: ")


def run(monkeypatch, answer, *arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(answer)))
    return main(["check", "wolf-goat-cabbage", "--lang", "en", *arguments])


@pytest.mark.parametrize(
    ("text", "flags", "code"),
    [(SOLVED, [], 0), ("Hello", [], 2), (FERRY, [], 3), ("No solution.", ["--max-states", "1"], 4)],
)
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_exit_codes(text, flags, code, form, monkeypatch, capsys):
    assert run(monkeypatch, text.encode(), *flags, *form) == code
    assert capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_an_answer_file_is_read_however_it_was_saved(encoding, tmp_path, capsys):
    (tmp_path / "answer.txt").write_bytes("农夫带羊过河。\r\n自己回来。\r\n".encode(encoding))
    assert main(["check", "wolf-goat-cabbage", "--answer", str(tmp_path / "answer.txt"), "--json"]) == 3
    assert len(json.loads(capsys.readouterr().out)["moves"]) == 2


def test_the_report_says_where_why_and_what_would_have_worked(monkeypatch, capsys):
    run(monkeypatch, b"Take the wolf over.")
    shown = capsys.readouterr().out
    assert "Wrong at step 1: that would leave the goat with the cabbage on the left bank, without" in shown
    assert "What would have worked: the farmer and the goat cross to the right bank" in shown


@pytest.mark.parametrize("answer", [b"Take the \x1b[2J over.", b'[["goat", "dragon"]]'])
def test_an_answer_cannot_steer_the_terminal(answer, monkeypatch, capsys):
    run(monkeypatch, answer)
    assert "\x1b" not in capsys.readouterr().out


def test_too_long_an_answer_is_refused(monkeypatch, capsys):
    assert run(monkeypatch, b" " * (limits.ANSWER_BYTES + 1)) == 2
    assert "too many bytes" in capsys.readouterr().err
