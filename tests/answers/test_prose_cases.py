"""Answers as they are written. The cases are model-written and model-labelled."""

import json
import random
import re
from functools import cache
from pathlib import Path

import pytest
from oracles.random_puzzles import slowly

import rivercross as rc
from rivercross.answers.judging import Judge

CASES = Path(__file__).parents[1] / "cases"


def rows_of(*patterns):
    paths = [path for pattern in patterns for path in sorted(CASES.glob(pattern))]
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


WRITTEN = rows_of("answers*.jsonl", "reported-answers.jsonl")


@cache
def _judge(source, settings, strict):
    source = json.loads(source)
    puzzle = rc.load(CASES / source if ".toml" in source else source, **json.loads(settings))
    return Judge(puzzle, strict=strict)


def report_on(row, text=None):
    judge = _judge(json.dumps(row["puzzle"]), json.dumps(row.get("settings", {})), row.get("strict", False))
    return judge.check(row["answer"] if text is None else text)


def is_fair(row, report):
    accepted = row.get("accept") or [row["verdict"], row.get("also")]
    if report.verdict == "illegal" and report.step != row.get("step", report.step):
        return False
    return report.verdict in accepted


@pytest.mark.parametrize("row", rows_of("typed-answers.jsonl", "trap-*.jsonl"), ids=lambda row: row["id"])
def test_a_typed_answer_or_a_trap_gets_a_fair_verdict(row):
    report = report_on(row)
    assert is_fair(row, report), report


@pytest.mark.slow
def test_no_written_answer_is_misjudged_and_most_are_read():
    reports = [(row, report_on(row)) for row in WRITTEN]
    missed = {row["id"]: report for row, report in reports if not is_fair(row, report)}
    assert {name: report for name, report in missed.items() if report.verdict != "unreadable"} == {}
    assert len(missed) <= 0.25 * len(reports)


@pytest.mark.parametrize("trials", [100, *slowly(2000)])
def test_a_scrambled_answer_ends_in_a_report(trials):
    draw = random.Random(7)
    pieces = [re.findall(r"[a-zA-Z]+|\s+|.", row["answer"]) or [""] for row in WRITTEN]
    for _ in range(trials):
        which = draw.randrange(len(WRITTEN))
        words = list(pieces[which])
        for _ in range(draw.randint(1, 8)):
            at = draw.randrange(len(words) + 1)
            words[at : at + draw.randint(0, 3)] = draw.choices(draw.choice(pieces), k=draw.randint(0, 3))
        assert report_on(WRITTEN[which], "".join(words)).to_dict("zh")["reason"]


@pytest.mark.parametrize("puzzle", ["monks", "actors", "bridge", "jugs"])
@pytest.mark.parametrize("piece", ["\ud800\x00", "( ", "9", "第9步", "A, ", "|-", "1. "])
def test_a_senseless_text_is_unreadable(puzzle, piece):
    assert rc.check(rc.load(puzzle), "Well: " + piece * 3000).verdict == "unreadable"
