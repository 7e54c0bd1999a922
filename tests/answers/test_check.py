"""Verdicts, the report and the command."""

import io
import json
import pickle
import random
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
    ("text", "lenient", "strict"),
    [(SOLVED, True, False), ("Hello", None, False), ("<think>Hmm", None, False), (7, None, False)],
)
def test_nobody_knows_whether_an_unreadable_answer_is_correct(text, lenient, strict):
    puzzle = rc.load("wolf-goat-cabbage")
    assert [rc.check(puzzle, text, strict=flag).to_dict()["correct"] for flag in (False, True)] == [
        lenient,
        strict,
    ]


@pytest.mark.parametrize("text", ["", " \n", None, float("nan"), "<answer></answer>", "<think>Hmm</think>"])
def test_a_blank_answer_is_not_correct(text):
    report = rc.check(rc.load("monks"), text)
    assert (report.verdict, report.correct, report.reason) == ("unreadable", False, "the answer is blank")


def test_an_unsure_reading_shows_its_steps_and_what_would_follow(cli):
    done = cli("check jugs any=3", stdin=b"pour A into B (3, 5, 0)\npour B into C (9, 9, 9)")
    assert done.code == 2
    assert "2     pour B into C  pour 3 litres from B into C" in done.out
    assert "disagree at '(9, 9, 9)'" in done.out
    assert "they solve the puzzle (2 moves)" in done.out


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
