"""Answers as they are written. The cases are model-written and model-labelled."""

import json
import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from oracles.random_puzzles import slowly

import rivercross as rc
from rivercross.answers.judging import Judge
from rivercross.views import feedback
from rivercross.views import text as style

CASES = Path(__file__).parents[1] / "cases"


def rows_of(pattern):
    return [
        json.loads(line)
        for path in sorted(CASES.glob(pattern))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


WRITTEN, REPORTED = rows_of("answers*.jsonl"), rows_of("reported-answers.jsonl")


@cache
def _judge(source, settings, strict):
    source = json.loads(source)
    return Judge(
        rc.load(CASES / source if ".toml" in source else source, **json.loads(settings)), strict=strict
    )


def judge_of(row, strict=False):
    return _judge(json.dumps(row["puzzle"]), json.dumps(row["settings"]), strict)


def is_right(row, report):
    return report.verdict in (row["verdict"], row.get("also")) and report.step == row.get("step")


@pytest.mark.parametrize("row", REPORTED, ids=lambda row: row["id"])
def test_a_reported_answer_gets_a_fair_verdict(row):
    report = judge_of(row, row.get("strict", False)).check(row["answer"])
    assert report.verdict in row["accept"], report
    assert report.verdict != "illegal" or report.step == row.get("step", report.step)


@pytest.mark.slow
def test_no_written_answer_is_misjudged_and_most_are_read():
    reports = [(row, judge_of(row).check(row["answer"])) for row in WRITTEN]
    missed = {row["id"]: report for row, report in reports if not is_right(row, report)}
    assert {name: report for name, report in missed.items() if report.verdict != "unreadable"} == {}
    assert len(missed) < 0.05 * len(reports)


@pytest.mark.parametrize("every", [5, *slowly(1)])
def test_strict_reads_the_exact_answers_and_credits_no_wrong_one(every):
    for row in WRITTEN[::every]:
        report = judge_of(row, True).check(row["answer"])
        assert is_right(row, report) or not (row.get("exact") or report), (row["id"], report)


def test_a_strict_reading_does_not_import_the_prose():
    code = (
        "import sys, rivercross as rc\n"
        "for name in ('monks', 'jugs'): rc.check(rc.load(name), 'Two cross. (3,3,1) (3,1,0)', strict=True)\n"
        "sys.exit(any('prose' in module for module in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("trials", [100, *slowly(3000)])
def test_scrambled_answers_end_in_a_report(trials):
    draw, rows = random.Random(7), WRITTEN + REPORTED * 10
    pieces = [re.findall(r"\w+|\s+|.", row["answer"]) or [""] for row in rows]
    for _ in range(trials):
        which = draw.randrange(len(rows))
        words = list(pieces[which])
        for _ in range(draw.randint(1, 8)):
            at = draw.randrange(len(words) + 1)
            words[at : at + draw.randint(0, 3)] = draw.choices(draw.choice(pieces), k=draw.randint(0, 3))
        report = judge_of(rows[which], draw.random() < 0.2).check("".join(words))
        json.dumps(report.to_dict("zh"))
        assert feedback.verdict_in_words(report).say("en")
        assert len(list(feedback.reading_rows(report, "en"))) == len(report.quotes)


@pytest.mark.parametrize("puzzle", ["monks", "actors", "bridge", "jugs"])
@pytest.mark.parametrize(
    "text",
    [
        None,
        "\ud800\x00",
        "[" * 3000 + "]" * 3000,
        "(" * 3000,
        '[{"a":' * 3000,
        "9" * 5000,
        "第" + "9" * 5000 + "步",
    ],
    ids=["none", "controls", "brackets", "parentheses", "objects", "digits", "ordinal"],
)
def test_a_senseless_text_is_unreadable(puzzle, text):
    report = rc.check(rc.load(puzzle), text)
    assert report.verdict == "unreadable"
    assert "".join(feedback.in_full(report, "zh", style))


def test_a_final_answer_is_found_after_megabytes_of_drafts():
    text = "Let me think. " * 200_000 + 'moves = [["monster", "monster"]]'
    assert rc.check(rc.load("monks"), text).verdict == "unfinished"
