import csv
import io
import re
from base64 import b64decode
from html import unescape
from pathlib import Path

import pytest

import rivercross as rc

OPTIONS = {"seed": 3, "level": 2, "impossible": 0.2}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_from_the_worksheet_and_its_key_to_grade(cli, tmp_path, lang):
    html = cli(f"generate 7 --seed 3 --level 2 --impossible 0.2 --format worksheet --lang {lang}").out
    rows = list(rc.generate(7, lang=lang, **OPTIONS))
    sheets = re.findall(r'<section class="sheet">(.*?)</section>', html, re.DOTALL)
    for sheet, row in zip(sheets, rows, strict=True):
        story, rules = row["prompt"].split("\n\n")[:2]
        assert all(line.removeprefix("- ") in unescape(sheet) for line in (story, *rules.split("\n")[1:]))
    assert len({sheet.count("<li></li>") for sheet in sheets}) == 1

    table = b64decode(re.search(r'base64,([^"]*)', html)[1]).decode("utf-8-sig")
    entries = list(csv.DictReader(io.StringIO(table)))
    for entry, key in zip(entries, re.findall(r"</h2>(.*?)</article>", html, re.DOTALL), strict=True):
        entry["answer"] = unescape(
            "\n".join(re.findall(r"<li>(.*?)</li>", key) or re.findall("<p>(.*)</p>", key))
        )
    with (tmp_path / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(entries[0]), *(entry.values() for entry in entries)])
    verdicts = [line["verdict"] for line in cli("grade", tmp_path / "answers.csv").objects]
    assert verdicts == ["optimal" if row["solvable"] else "impossible_right" for row in rows]


def test_an_html_file_is_a_worksheet(cli, tmp_path):
    assert cli("generate 1 --family jugs -o", tmp_path / "class.html").code == 0
    assert (tmp_path / "class.html").read_text("utf-8").startswith("<!DOCTYPE html>")
    assert cli("generate 1 --format worksheet --json").code == 2


def text_of(pattern, html):
    return unescape(re.search(pattern, html, re.DOTALL)[1])


def test_a_chosen_puzzle_gets_a_sheet_a_key_and_a_table_for_the_class(cli, tmp_path):
    assert cli("ask monks -o", tmp_path / "sheet.html").code == 0
    html = (tmp_path / "sheet.html").read_text("utf-8")
    assert html.count('<section class="sheet">') == 1
    assert "Best: 11 crossings. One of 4 optimal solutions" in html
    key = "\n".join(re.findall(r"<li>(.*?)</li>", text_of("<article>(.*)", html)))
    table = b64decode(text_of('base64,([^"]*)', html)).decode("utf-8-sig")
    entries = [entry | {"answer": key} for entry in csv.DictReader(io.StringIO(table))]
    assert len(entries) == 40
    assert {rc.check(rc.load(entry["puzzle"]), entry["answer"]).verdict for entry in entries} == {"optimal"}


def test_only_the_key_tells_that_a_chosen_puzzle_is_impossible(cli, tmp_path):
    sheets = []
    for monks in (3, 4):
        cli(f"ask monks={monks} monsters={monks} -o", tmp_path / "sheet.html")
        sheets.append((tmp_path / "sheet.html").read_text("utf-8"))
    assert [html.count('class="box"') for html in sheets] == [1, 1]
    assert len({html.count("<li></li>") for html in sheets}) == 1
    assert "There is no solution: only 11 positions" in text_of("<article>(.*)", sheets[1])


def test_a_sheet_is_not_written_under_another_ending(cli, tmp_path):
    assert cli("ask -o", tmp_path / "sheet.pdf").code == 2
    assert not list(tmp_path.iterdir())


PUZZLES = Path(__file__).parents[1] / "cases" / "puzzles"


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "puzzle",
    ["monks", "family", "couples", "bridge", "jugs", *map(str, sorted(PUZZLES.glob("*.toml")))],
    ids=lambda name: Path(name).stem,
)
def test_check_reads_the_example_on_a_sheet(cli, tmp_path, puzzle, lang):
    assert cli(f"ask --lang {lang} -o", tmp_path / "sheet.html", puzzle).code == 0
    example = text_of("<q>(.*?)</q>", (tmp_path / "sheet.html").read_text("utf-8"))
    assert_read(rc.load(puzzle), example)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_check_reads_the_examples_on_generated_sheets(cli, lang):
    html = cli(f"generate 24 --level 2 --format worksheet --lang {lang}").out
    for row, example in zip(rc.generate(24, level=2), re.findall("<q>(.*?)</q>", html), strict=True):
        assert_read(rc.load(row["puzzle"]), unescape(example))


def assert_read(puzzle, example):
    report = rc.check(puzzle, example)
    assert report.verdict in ("illegal", "unfinished"), example
    assert len(report.moves) == (report.step or len(re.split("[;；]", example))), example
