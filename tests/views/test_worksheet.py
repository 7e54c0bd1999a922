import csv
import io
import re
from base64 import b64decode
from html import unescape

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
