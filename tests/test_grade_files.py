"""Files to grade, as people and spreadsheets save them."""

import csv
import io
import json
import zipfile
from random import Random

import pytest

from rivercross import files
from rivercross.batches import rows as reading
from rivercross.cli import main

HEAD = ["id", "puzzle", "settings", "answer"]
TABLE = [
    ["张三", "monks", "", '[["和尚", "妖怪"],\n ["和尚"]]'],
    ["b", "jugs", '{"sizes": [2, 4], "tap": true, "any": 3}', "No solution."],
    ["c", "monks", "monks=1 monsters=1", '[["monk", "monster"]]'],
]
VERDICTS = [("张三", "unfinished"), ("b", "impossible_right"), ("c", "optimal")]
JSON_LINES = "".join(
    json.dumps(dict(zip(HEAD, row, strict=True)), ensure_ascii=False) + "\n" for row in TABLE
)
SOUND = 'z,monks,monks=1 monsters=0,"[[""monk""]]"\n'


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def workbook():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo("xl/workbook.xml"), "<workbook/>")
    return data.getvalue()


CSV = as_csv([HEAD, *TABLE])


@pytest.fixture
def grade(tmp_path, capsys):
    def grade(data, *options, exit=0):
        (tmp_path / "answers").write_bytes(data if isinstance(data, bytes) else data.encode())
        assert main(["grade", str(tmp_path / "answers"), "--json", *options]) == exit
        lines = [json.loads(line) for line in capsys.readouterr().out.split("\n")[:-1]]
        if exit:
            return lines[0]["code"]
        return [(line["id"], line["code" if line["verdict"] == "error" else "verdict"]) for line in lines]

    return grade


@pytest.mark.parametrize("text", [JSON_LINES, CSV], ids=["jsonl", "csv"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
def test_encodings_and_line_ends(grade, text, line_end, encoding):
    assert grade(text.replace("\n", line_end).encode(encoding)) == VERDICTS


@pytest.mark.parametrize(
    "text",
    [
        as_csv([HEAD, *TABLE], delimiter=";"),
        as_csv([HEAD, *TABLE], delimiter="\t"),
        as_csv([HEAD, *TABLE], quoting=csv.QUOTE_ALL).replace('","', '" , "'),
        as_csv([[" ID", "Puzzle ", "SETTINGS", "Ａｎｓｗｅｒ"], *TABLE]),
        as_csv([["Class 3: puzzle and answer", "", ""], [], HEAD, *TABLE]),
        "sep=;\n" + as_csv([HEAD, *TABLE], delimiter=";"),
        as_csv([HEAD, [], TABLE[0], [""] * 4, [" "], *TABLE[1:], []]),
        as_csv([[*row[::-1], "note", ""] for row in [HEAD, *TABLE]]),
        as_csv([HEAD, TABLE[0]]) + "\ufeff" + as_csv([HEAD, *TABLE[1:]]),
        CSV.rstrip(),
        CSV.replace(",monks,", ", Monks ,").replace("[2, 4]", "[2.0, 4.0]"),
        "\n" + JSON_LINES.replace("}\n", "} \n\n  "),
    ],
)
def test_untidy_files_give_the_same_result(grade, text):
    assert grade(text) == VERDICTS


def test_chinese_that_first_appears_late_in_the_file(grade):
    padding = json.dumps({"id": "a", "puzzle": "monks", "answer": "No solution.", "note": "x" * 600_000})
    assert grade(f"{padding}\n{JSON_LINES}".encode("gbk")) == [("a", "impossible_wrong"), *VERDICTS]


def test_a_line_in_another_encoding_is_not_misread(grade):
    lines = grade(JSON_LINES.encode("gbk") * 9 + JSON_LINES.encode())
    assert lines == [*VERDICTS * 9, (28, "bad_encoding"), *VERDICTS[1:]]


def test_a_huge_cell(grade):
    assert grade(as_csv([[*HEAD, "note"], [*TABLE[2], "many lines\n" * 50_000]])) == VERDICTS[2:]


def test_an_uncertain_encoding_is_never_guessed(grade):
    data = (",".join(HEAD) + "\nRenée,monks,,No solution.\n" + SOUND).encode("cp1252")
    assert grade(data) == [(1, "bad_encoding"), ("z", "optimal")]
    assert grade(data, "--encoding", "cp1252") == [("Renée", "impossible_wrong"), ("z", "optimal")]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"not json", "bad_syntax"),
        (b'{"puzzle": "monks", "ans', "bad_syntax"),
        (b"[1, 2]", "bad_value"),
        (b'{"answer": "\xff\xfe"}', "bad_encoding"),
        (b'{"answer": ' + b"[" * 100_000, "bad_row"),
        (b'{"id": ' + b"9" * 5000 + b"}", "too_large"),
        (b'{"puzzle": "monks", "settings": {"monks": NaN}, "answer": ""}', "bad_value"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_line_keeps_its_place(grade, line, code):
    sound = JSON_LINES.encode()
    assert grade(line + b"\n" + sound + line + b"\n" + sound) == [(1, code), *VERDICTS, (5, code), *VERDICTS]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('a,monks,,"[[monk]]', "bad_row"),
        ("a,monks,,[[monk, monster]]", "bad_row"),
        ('a,monks,,"[["monk"]]"', "bad_row"),
        ("a,monks", "bad_value"),
        ("a,,,No solution.", "bad_value"),
    ],
)
def test_a_broken_csv_row_swallows_no_other(grade, line, code):
    text = f"{','.join(HEAD)}\n{line}\nb,monks,,No solution.\n{SOUND}"
    assert grade(text) == [("a", code), ("b", "impossible_wrong"), ("z", "optimal")]


@pytest.mark.parametrize("text", [JSON_LINES, CSV], ids=["jsonl", "csv"])
def test_a_row_past_the_limit_is_refused_alone(grade, monkeypatch, text):
    monkeypatch.setattr(reading, "ROW_CHARACTERS", 1000)
    assert grade(text + "x" * 1_000_000 + "\n" + text.split("\n")[-2])[3:] == [(4, "too_large"), VERDICTS[2]]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("name,reply\na,b\n", "bad_header"),
        ("puzzle,answer,Answer\n", "bad_header"),
        (json.dumps([{"puzzle": "monks", "answer": ""}], indent=1), "bad_header"),
        (workbook(), "cannot_read"),
    ],
)
def test_a_file_of_another_shape_is_refused_whole(grade, data, code):
    assert grade(data, exit=2) == code


def test_an_empty_file_has_no_rows(grade):
    assert grade("") == grade("\n \n") == grade(",".join(HEAD)) == []


class Trickle(io.BytesIO):
    """A pipe that hands over a few bytes at a time."""

    def __init__(self, data, random):
        super().__init__(data)
        self.random = random

    def read1(self, size=-1):
        return self.read(self.random.randint(1, 9))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_lines_do_not_depend_on_where_blocks_end(encoding):
    for seed in range(40):
        stream = Trickle(CSV.replace("\n", "\r\n").encode(encoding), Random(seed))
        assert list(files.read_lines(stream, "-", limit=1000)) == CSV.splitlines(keepends=True)


def test_whatever_csv_writes_is_read_back():
    random = Random(1)
    for separator in ",;\t":
        answers = ["x" + "".join(random.choices('a,;\t" \n河', k=random.randrange(9))) for _ in range(300)]
        text = as_csv([["puzzle", "answer"], *(["monks", answer] for answer in answers)], delimiter=separator)
        assert [row["answer"] for row in reading.read_rows(io.BytesIO(text.encode()), "-")] == answers


def test_damaged_files_end_in_lines_or_one_message(tmp_path, capsys):
    random, path = Random(2), tmp_path / "answers"
    for _ in range(150):
        data = bytearray(random.choice([CSV, JSON_LINES]).encode(random.choice(["utf-8", "utf-16", "gbk"])))
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(data))
            data[at : at + random.randrange(3)] = random.choice(
                [b'"', b"\n", b"\0", b"\xff", b"{", b",", b""]
            )
        path.write_bytes(data)
        assert main(["grade", str(path)]) in (0, 2)
        assert all("verdict" in json.loads(line) for line in capsys.readouterr().out.split("\n")[:-1])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("郑伟", "gbk"),  # valid UTF-8 as well
        ("谢谦 叶平", "gbk"),
        ("张三 王婧 李鑫 陈昊", "gbk"),  # with rarer characters
        ("Renée", "utf-8"),  # valid GBK as well
        ("Şükrü Dvořák", "utf-8"),
        ("Иван", "utf-8"),
    ],
)
def test_names_keep_their_letters(grade, names, encoding):
    rows = [HEAD, *([name, "monks", "", "No solution."] for name in names.split())]
    assert [name for name, _ in grade(as_csv(rows).encode(encoding))] == names.split()


def test_a_misspelt_settings_column_is_pointed_out(cli):
    rows = b"puzzle,setting,answer\n" + b"monks,monks=4 monsters=4,No solution.\n" * 2
    assert cli("grade -", stdin=rows).err.count("'setting' is ignored") == 1
