"""Files to grade, as people and spreadsheets save them."""

import csv
import gzip
import io
import json
import zipfile
from datetime import datetime
from random import Random

import openpyxl
import pytest
from oracles.random_puzzles import seeds

from rivercross.cli import main
from rivercross.support import files, limits
from rivercross.tasks.grading import formats as reading
from rivercross.tasks.grading.rows import FileOptions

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
OBJECTS = [dict(zip(HEAD, row, strict=True)) for row in TABLE]
ARRAY = json.dumps(OBJECTS, ensure_ascii=False, indent=2)
SOUND = 'z,monks,monks=1 monsters=0,"[[""monk""]]"\n'


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def archive(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        zipped.writestr(zipfile.ZipInfo(member), "<workbook/>")
    return data.getvalue()


def workbook(*rows, edit=lambda book: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    edit(book)
    book.save(data)
    return data.getvalue()


CSV = as_csv([HEAD, *TABLE])
BOOK = workbook(HEAD, *TABLE)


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


@pytest.mark.parametrize("text", [JSON_LINES, CSV, ARRAY], ids=["jsonl", "csv", "array"])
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
        *(f"sep={sign}\n" + as_csv([HEAD, *TABLE], delimiter=sign) for sign in ";|^\t"),
        as_csv([HEAD, [], TABLE[0], [""] * 4, [" "], *TABLE[1:], []]),
        as_csv([[*row[::-1], "note", ""] for row in [HEAD, *TABLE]]),
        as_csv([HEAD, TABLE[0]]) + "\ufeff" + as_csv([HEAD, *TABLE[1:]]),
        CSV.rstrip(),
        CSV.replace(",monks,", ", Monks ,").replace("[2, 4]", "[2.0, 4.0]"),
        "\n" + JSON_LINES.replace("}\n", "} \n\n  "),
        json.dumps(OBJECTS),
        json.dumps(OBJECTS[:1]) + "\n" + json.dumps(OBJECTS[1:]),
        "\n".join(json.dumps(row, indent=1) for row in OBJECTS),
        JSON_LINES.replace(', "puzzle"', ',\n "puzzle"'),
        BOOK,
        workbook(["Class 3"], [], ["", *map(str.title, HEAD)], [], *(["", *row] for row in TABLE), [" "]),
        *(gzip.compress(data) for data in (CSV.encode("gbk"), JSON_LINES.encode(), ARRAY.encode(), BOOK)),
    ],
    ids=lambda _: "",
)
def test_untidy_files_give_the_same_result(grade, text):
    assert grade(text) == VERDICTS


def test_chinese_that_first_appears_late_in_the_file(grade):
    padding = json.dumps({"id": "a", "puzzle": "monks", "answer": "No solution.", "note": "x" * 600_000})
    assert grade(f"{padding}\n{JSON_LINES}".encode("gbk")) == [("a", "impossible_wrong"), *VERDICTS]


def test_a_line_in_another_encoding_is_not_misread(grade):
    data = JSON_LINES.encode() + JSON_LINES.encode("gbk")
    assert grade(data) == [(1, "bad_encoding"), *VERDICTS[1:], (4, "bad_encoding"), *VERDICTS[1:]]
    assert grade(data, "--encoding", "utf-8") == [*VERDICTS, (4, "bad_encoding"), *VERDICTS[1:]]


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
        (b'{"answer": ' + b"[" * 100_000, "bad_row"),
        (b'{"id": ' + b"9" * 5000 + b"}", "too_large"),
        (b'{"puzzle": "monks", "settings": {"monks": Infinity}, "answer": ""}', "bad_value"),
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
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 1000)
    assert grade(text + "x" * 1_000_000 + "\n" + text.split("\n")[-2])[3:] == [(4, "too_large"), VERDICTS[2]]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("name,reply\na,b\n", "bad_header"),
        ("puzzle,answer,Answer\n", "bad_header"),
        (f"// exported today\n{ARRAY}", "bad_syntax"),
        (workbook(["name", "reply"]), "bad_header"),
        (workbook(HEAD, *TABLE)[:-30], "cannot_read"),
        (archive("xl/workbook.xml"), "cannot_read"),
        (archive("word/document.xml"), "cannot_read"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "cannot_read"),
        (b"\x1f\x8b is not gzip", "cannot_read"),
    ],
    ids=range(9),
)
def test_a_file_of_another_shape_is_refused_whole(grade, data, code):
    assert grade(data, exit=2) == code


def test_an_empty_file_has_no_rows(grade):
    assert grade("") == grade("\n \n") == grade(",".join(HEAD)) == grade("[ ]") == grade(workbook(HEAD)) == []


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
        assert "".join(files.read_pieces(stream)) == CSV


def test_whatever_csv_writes_is_read_back():
    random = Random(1)
    for separator in ",;\t":
        answers = ["x" + "".join(random.choices('a,;\t" \n河', k=random.randrange(9))) for _ in range(300)]
        text = as_csv([["puzzle", "answer"], *(["monks", answer] for answer in answers)], delimiter=separator)
        assert [
            row["answer"] for row in reading.read_rows(io.BytesIO(text.encode()), "-", FileOptions())
        ] == answers


@pytest.mark.parametrize("seed", seeds(1, 20))
def test_damaged_files_end_in_lines_or_one_message(tmp_path, capsys, seed):
    random, path = Random(seed), tmp_path / "answers"
    texts = [text.encode(code) for text in (CSV, JSON_LINES, ARRAY) for code in ("utf-8", "utf-16", "gbk")]
    for _ in range(30):
        data = bytearray(random.choice([*texts, gzip.compress(CSV.encode(), mtime=0), BOOK]))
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
        ("郑伟 张三", "gbk"),  # the first alone is valid UTF-8 as well
        ("张三 王婧 李鑫 陈昊", "gbk"),  # with rarer characters
        ("Renée", "utf-8"),  # valid GBK as well
        ("Şükrü Dvořák", "utf-8"),
        ("Иван", "utf-8"),
    ],
)
def test_names_keep_their_letters(grade, names, encoding):
    rows = [HEAD, *([name, "monks", "", "No solution."] for name in names.split())]
    assert [name for name, _ in grade(as_csv(rows).encode(encoding))] == names.split()


@pytest.mark.parametrize("save", [as_csv, lambda rows: workbook(*rows), None], ids=["csv", "xlsx", "jsonl"])
def test_answers_in_a_column_of_another_name(grade, save):
    head = ["id", "puzzle", "settings", "Reply", "answer"]
    rows = [[*row, "the key"] for row in TABLE]
    data = (
        save([head, *rows])
        if save
        else "\n".join(json.dumps(dict(zip(head, row, strict=True))) for row in rows)
    )
    assert grade(data, "--answer-column", "Reply") == VERDICTS


def test_a_strict_open_xml_workbook_is_refused_for_what_it_is(cli):
    ordinary, data = zipfile.ZipFile(io.BytesIO(BOOK)), io.BytesIO()
    namespaces = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
    with zipfile.ZipFile(data, "w") as strict:
        for name in ordinary.namelist():
            strict.writestr(name, ordinary.read(name).replace(*namespaces))
    code, _, err = cli("grade -", stdin=data.getvalue())
    assert (code, "Strict Open XML" in err) == (2, True)


def test_one_object_on_several_lines(grade):
    assert grade(json.dumps(OBJECTS[2], indent=4)) == VERDICTS[2:]


@pytest.mark.parametrize("text", [ARRAY, json.dumps(OBJECTS), JSON_LINES], ids=["indented", "array", "jsonl"])
def test_json_does_not_depend_on_where_blocks_end(text):
    class Pipe(Trickle):
        def peek(self, size=0):
            return self.getvalue()[:8]

    for seed in range(20):
        assert list(reading.read_rows(Pipe(text.encode(), Random(seed)), "-", FileOptions())) == OBJECTS


def test_an_array_is_read_a_row_at_a_time(monkeypatch):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 1000)
    stream = io.BytesIO(json.dumps(OBJECTS * 5000).encode())
    rows = reading.read_rows(stream, "-", FileOptions())
    assert next(rows) == OBJECTS[0]
    assert stream.tell() < len(stream.getvalue()) / 4
    assert sum(1 for _ in rows) == 14_999


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ARRAY[:-1].encode(), "no closing ]"),
        (f'{ARRAY[:-2]},\n{{"id": ?}}]'.encode(), "line 20: not valid JSON"),
        (gzip.compress(JSON_LINES.encode())[:-4], "damaged or incomplete"),
    ],
    ids=["unclosed", "syntax", "gzip"],
)
def test_a_file_that_breaks_off_is_graded_that_far_and_then_refused(cli, data, cause):
    outcome = cli("grade -", stdin=data)
    assert [(line["id"], line["verdict"]) for line in outcome.objects] == VERDICTS
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err


def test_each_visible_sheet_with_a_header_is_graded(grade, cli):
    def edit(book):
        for rows, state in ((TABLE[:1], "visible"), (TABLE, "hidden"), (TABLE[1:], "visible")):
            sheet = book.create_sheet()
            sheet.sheet_state = state
            for row in (HEAD, *rows):
                sheet.append(row)

    assert grade(workbook(["Notes"], edit=edit)) == VERDICTS
    assert cli("grade -", stdin=workbook(["Notes"], edit=edit)).err.count("the sheet 'Sheet' is ignored") == 1


def test_an_answer_that_runs_on_into_further_cells_is_not_judged_in_part(grade):
    assert grade(workbook(HEAD, ["a", "jugs", "", "fill A", "empty A"], *TABLE)) == [
        ("a", "bad_row"),
        *VERDICTS,
    ]


def test_a_merged_cell_counts_in_each_of_its_rows(grade):
    rows = [[n, "monks", "monks=4 monsters=4" * (n == 1), "No solution."] for n in (1, 2, 3)]
    book = workbook(HEAD, *rows, edit=lambda book: book.active.merge_cells("C2:C3"))
    assert grade(book) == [(1, "impossible_right"), (2, "impossible_right"), (3, "impossible_wrong")]


def test_cells_of_a_workbook_keep_their_meaning(cli):
    head = ["puzzle", "sizes", "tap", "any", "day", "answer"]
    day = datetime(2024, 3, 1)
    book = workbook(head, ["jugs", "2,4", True, 2.0, day, "fill B_x000D_\npour B into A"], ["jugs"])
    full, empty = cli("grade - --keep day,answer", stdin=book).objects
    assert (full["cost"], full["day"], full["answer"]) == (2, "2024-03-01 00:00:00", "fill B\npour B into A")
    assert empty["verdict"] == "unreadable"


def test_a_workbook_that_unpacks_past_the_limit_is_refused(grade, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 2 * len(BOOK))
    assert grade(BOOK, exit=2) == "too_large"


@pytest.mark.slow
@pytest.mark.parametrize(
    "save",
    [
        lambda table, path: table.to_json(path, orient="records", lines=True, compression="gzip"),
        lambda table, path: table.to_json(path, orient="records", indent=1),
        lambda table, path: path.write_text("\n".join(map(json.dumps, table.to_dict("records")))),
        lambda table, path: table.to_csv(path),
        lambda table, path: table.to_excel(path, engine="openpyxl"),
    ],
    ids=["jsonl.gz", "json", "NaN", "csv", "xlsx"],
)
def test_rows_with_gaps_as_pandas_saves_them(cli, tmp_path, save):
    import pandas as pd

    own = json.dumps({"cast": {"goat": 1}})
    rows = [
        {"puzzle": "monks", "level": 10, "monks": 4, "monsters": 4, "answer": "No solution."},
        {"puzzle": "monks", "level": 2, "answer": "No solution."},
        {"puzzle": own, "level": 2, "family": "conflict", "best": 1, "answer": '[["goat"]]'},
    ]
    save(pd.DataFrame(rows), tmp_path / "rows.xlsx")
    outcome = cli("grade --keep level --by level", tmp_path / "rows.xlsx")
    assert [(str(line["level"]), line["verdict"]) for line in outcome.objects] == [
        ("10", "impossible_right"),
        ("2", "impossible_wrong"),
        ("2", "optimal"),
    ]
    assert [line.split()[:6] for line in outcome.err.splitlines()[1:-1]] == [
        ["level", "rows", "optimal", "impossible_right", "impossible_wrong", "correct"],
        ["2", "2", "1", "0", "1", "1"],
        ["10", "1", "0", "1", "0", "1"],
        ["all", "3", "1", "1", "1", "2"],
    ]
