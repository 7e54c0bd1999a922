import json
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import numpy as np
import pytest

import rivercross as rc
from rivercross.answers import judging
from rivercross.support.reasons import Reason

JUGS = json.dumps({"tap": True, "jugs": {"A": 3, "B": 5}, "goal": {"any": 2}})
BEST = "<answer>fill B, pour B into A</answer>"
CLAIM = "<answer>impossible</answer>"


def test_each_verdict_has_its_reward():
    answers = {
        BEST: 1.0,
        "<answer>fill A, empty A, fill B, pour B into A</answer>": 0.5 * 2 / 4,
        "<answer>fill B</answer>": 0.0,
        "<answer>fill C</answer>": 0.0,
        CLAIM: 0.0,
        "<answer>\n```\n装满B，把B倒入A\n```\n</answer>。</s>": 1.0,
        "<answer>(0,0) (0,5) (3,2)</answer>": 0.0,
        f"{BEST} I think": 0.0,
        "fill B, pour B into A": 0.0,
        f"<think>{BEST}": 0.0,
        "First I fill up the big jug, and then top up the small one from it.": 0.0,
    }
    assert rc.reward(list(answers), JUGS) == list(answers.values())
    claims = [CLAIM, "<answer>做不到</answer>", r"<answer>$\boxed{impossible}$</answer>"]
    assert rc.reward(claims, rc.load("monks", monks=4, monsters=4)) == [1.0] * 3


def test_a_search_that_gives_up_settles_neither_a_claim_nor_the_best(monkeypatch):
    def give_up(*_):
        raise rc.GaveUp(
            Reason(
                "timeout",
                "the search took more than {limit:second|seconds}; a longer --timeout may do",
                limit=10,
            )
        )

    monkeypatch.setattr(judging, "least_cost", give_up)
    assert rc.reward([CLAIM], rc.load("monks", monks=41)) == [None]
    assert rc.reward(["<answer>fill A</answer>"], rc.load("jugs", sizes=[41], tap=True, any=41)) == [0.5]


def test_as_trl_calls_it():
    """By keyword, with every column of the data set repeated for each completion of a group."""
    rows = [row for row in rc.generate(3, family=["jugs", "weights"], impossible=0.4) for _ in range(2)]
    columns = {key: [row[key] for row in rows] for key in rows[0] if key != "prompt"}
    texts = [row["solution"] if at % 2 else "Hmm." for at, row in enumerate(rows)]
    for completions in (texts, [[{"role": "assistant", "content": text}] for text in texts]):
        rewards = rc.reward(
            prompts=[[{"role": "user", "content": row["prompt"]}] for row in rows],
            completions=completions,
            completion_ids=[[1, 2]] * len(rows),
            trainer_state=object(),
            **columns,
        )
        assert rewards == [0.0, 1.0] * 3
    assert rc.reward.__name__ == "reward"


def test_no_completion_makes_it_raise():
    loop = []
    loop.append(loop)
    odd = [
        None,
        3,
        b"\xff",
        "",
        "\ud800",
        "[" * 10**4,
        [],
        {},
        [{"role": "assistant"}],
        [None],
        loop,
        object(),
    ]
    assert rc.reward(odd, JUGS) == [0.0] * len(odd)


def test_a_puzzle_may_be_anything_that_load_takes(tmp_path):
    file = tmp_path / "jugs.json"
    file.write_text(JUGS)
    assert rc.reward(np.array([BEST] * 4), [JUGS, json.loads(JUGS), rc.load(JUGS), file]) == [1.0] * 4
    file.write_text(JUGS.replace("2", "1"))
    assert rc.reward([BEST], str(file)) == [0.0]


def test_threads_solve_each_puzzle_once(monkeypatch):
    searches, least_cost = [], judging.least_cost

    def slowly(puzzle, meter):
        searches.append(puzzle.sizes)
        sleep(0.01)
        return least_cost(puzzle, meter)

    monkeypatch.setattr(judging, "least_cost", slowly)
    puzzles = [JUGS.replace("3", str(size)).replace("5}", f"{size + 2}}}") for size in (11, 12, 13)]
    with ThreadPoolExecutor(8) as pool:
        rewards = list(pool.map(lambda _: rc.reward([BEST] * 6, puzzles * 2), range(16)))
    assert rewards == [[1.0] * 6] * 16
    assert sorted(searches) == [(11, 13), (12, 14), (13, 15)]


@pytest.mark.parametrize(
    ("completions", "puzzle", "complaint"),
    [
        ([BEST] * 2, [JUGS] * 3, "2 completions but 3 puzzles"),
        (BEST, JUGS, "completions: expected a list"),
        ([BEST], "monkz", "did you mean 'monks'"),
        ([BEST], None, "expected a puzzle's name"),
    ],
)
def test_bad_input(completions, puzzle, complaint):
    with pytest.raises(rc.BadInput, match=complaint):
        rc.reward(completions, puzzle)
