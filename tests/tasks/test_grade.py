"""Grading: one line for each row, in order, from the library and from the command."""

import csv
import io
import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from openpyxl.utils.escape import unescape

import rivercross as rc
from rivercross.answers import judging
from rivercross.cli import console, main
from rivercross.loading.builtins import BUILT_INS
from rivercross.tasks.grading.summary import wilson_interval
from rivercross.views.spreadsheet import csv_line

FERRY = [["goat"], [], ["wolf"], ["goat"], ["cabbage"], [], ["goat"]]
RIGHT = json.dumps([["farmer", *load] for load in FERRY])
ROWS = [
    {"id": "a", "puzzle": "wolf-goat-cabbage", "answer": RIGHT, "model": "ignored"},
    {"puzzle": "monks", "answer": [["monk", "monk"]]},
    {"id": 0, "puzzle": "actors", "settings": {"pairs": 6, "seats": 3}, "answer": "No solution."},
    {"id": "d", "puzzle": "monkz", "answer": "[]"},
    {"id": "e", "puzzle": {"cast": {"goat": 1}}, "settings": "goat=2", "answer": '[["goat"]]'},
]
VERDICTS = [("a", "optimal"), (2, "illegal"), (0, "impossible_right"), ("d", "error"), ("e", "unfinished")]


def verdicts(lines):
    return [(line["id"], line["verdict"]) for line in lines]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "answers.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return str(path)


def test_a_line_is_the_id_and_what_check_gives():
    lines = list(rc.grade(ROWS, lang="zh"))
    assert verdicts(lines) == VERDICTS
    assert lines[0] == {"id": "a", **rc.check(rc.load("wolf-goat-cabbage"), RIGHT).to_dict("zh")}


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ([1], "bad_value"),
        ({"answer": "[]"}, "bad_value"),
        ({"puzzle": "monks"}, "bad_value"),
        ({"puzzle": 7, "answer": ""}, "bad_value"),
        ({"puzzle": "monks", "settings": [1], "answer": ""}, "bad_value"),
        ({"puzzle": "monks", "settings": "{", "answer": ""}, "bad_syntax"),
        ({"puzzle": "monks", "settings": {"oars": 1}, "answer": ""}, "unknown_setting"),
        ({"puzzle": "missing.toml", "answer": ""}, "cannot_read"),
        ({"puzzle": "nul\0.toml", "answer": ""}, "cannot_read"),
        ({"puzzle": {"cast": 3}, "answer": ""}, "bad_value"),
        ({"puzzle": "monks", "answer": object()}, "bad_row"),
    ],
)
def test_a_broken_row_gets_an_error_and_the_rest_go_on(row, code):
    broken, sound = rc.grade([row, ROWS[0]])
    assert (broken["id"], broken["verdict"], broken["correct"], broken["code"]) == (1, "error", None, code)
    assert sound["verdict"] == "optimal"


@pytest.mark.parametrize(
    "options",
    [{"lang": "fr"}, {"timeout": 0}, {"max_states": -1}, {"rows": "a.jsonl"}, {"keep": 1}, {"keep": [1]}],
)
def test_senseless_arguments_are_refused_before_the_first_row(options):
    with pytest.raises(rc.BadInput):
        rc.grade(**{"rows": [], **options})


def test_each_distinct_puzzle_is_solved_once(monkeypatch):
    solved, least_cost = [], judging.least_cost
    monkeypatch.setattr(judging, "least_cost", lambda *given: solved.append(1) or least_cost(*given))
    spellings = ["pairs=4 seats=3", {"seats": 3, "pairs": 4}, '{"pairs": 4, "seats": 3}', "pairs=4"]
    rows = [{"puzzle": "actors", "settings": settings, "answer": "No solution."} for settings in spellings]
    assert [line["correct"] for line in rc.grade(rows * 5)] == [False, False, False, True] * 5
    assert len(solved) == 2


def test_a_search_that_gives_up_leaves_the_row_undecided():
    row = {"puzzle": "monks", "settings": "monks=50 monsters=50", "answer": "No solution."}
    assert verdicts(rc.grade([row], max_states=3)) == [(1, "undecided")]


def test_puzzle_files_are_found_from_the_folder_and_read_afresh_each_run(tmp_path):
    rows = [{"puzzle": Path("own.toml"), "answer": '[["goat"]]'}]
    for goats, verdict in ((1, "optimal"), (2, "unfinished")):
        (tmp_path / "own.toml").write_text(f"[cast]\ngoat = {goats}\n")
        assert verdicts(rc.grade(rows, folder=tmp_path)) == [(1, verdict)]


@pytest.mark.parametrize("threads", [False, True])
def test_an_endless_stream_is_read_only_a_little_ahead(threads):
    numbers = count()
    with ThreadPoolExecutor(2) as executor:
        lines = rc.grade((ROWS[1] for _ in numbers), executor=executor if threads else None)
        assert [line["id"] for line in islice(lines, 500)] == list(range(1, 501))
        lines.close()
    assert next(numbers) <= (15_000 if threads else 500)


@pytest.mark.slow
def test_processes_give_the_same_lines():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert list(rc.grade(ROWS * 100, executor=executor)) == list(rc.grade(ROWS * 100))


def test_the_command_prints_lines_and_then_a_summary(file, capsys):
    assert main(["grade", file, "--lang", "en"]) == 0
    out, err = capsys.readouterr()
    assert verdicts(map(json.loads, out.splitlines())) == VERDICTS
    table = [line.split() for line in err.splitlines()]
    assert table[0] == ["puzzle", "rows", "optimal", "illegal", "unfinished", "impossible_right", "error"]
    assert ["actors", "pairs=6", "seats=3", "1", "0", "0", "0", "1", "0"] in table
    assert err.endswith("5 rows, 2 correct. 1 row needs a look.\n")


@pytest.mark.slow
def test_the_command_reads_standard_input_with_several_jobs(file):
    command = [sys.executable, "-c", "from rivercross.cli import run; run()", "grade", "-", "--jobs", "2"]
    done = subprocess.run(command, input=Path(file).read_bytes(), capture_output=True, check=True)
    assert verdicts(map(json.loads, done.stdout.splitlines())) == VERDICTS


def test_strict_implies_no_rower():
    rows = [{"puzzle": "wolf-goat-cabbage", "answer": json.dumps(FERRY)}]
    assert [next(rc.grade(rows, strict=strict))["correct"] for strict in (False, True)] == [True, False]


def test_text_in_csv_cannot_become_a_formula(tmp_path, capsys):
    ids = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1", "a;=1", ["=1"]]
    path = tmp_path / "answers.jsonl"
    path.write_text("".join(json.dumps({**ROWS[0], "id": name}) + "\n" for name in ids))
    assert main(["grade", str(path), "--format", "csv"]) == 0
    out = capsys.readouterr().out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [(row["verdict"], row["correct"], row["cost"]) for row in rows] == [("optimal", "true", "7")] * 10
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(out), delimiter=separator) for cell in row]
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)


def test_numbers_in_csv_stay_numbers():
    assert csv_line([-1, 10**5000, 1.5]) == f"-1,1{'0' * 5000},1.5"


@pytest.mark.parametrize(
    "columns", ["monks,monsters", "Monks, MONSTERS", "和尚,妖怪", "missionaries,cannibals"]
)
def test_a_column_named_after_a_setting_is_that_setting(cli, columns):
    rows = [f"id,puzzle,{columns},pairs,answer"]
    rows += [f"Ann,monks,{cells},9,There is no solution" for cells in ("4,4", ",", "4,four")]
    outcome = cli("grade -", stdin="\n".join(rows).encode())
    assert [line["verdict"] for line in outcome.objects] == ["impossible_right", "impossible_wrong", "error"]
    assert "monks monks=4 monsters=4 " in outcome.err
    taken = outcome.err.splitlines()[0]
    assert all(column.strip() in taken for column in columns.split(","))
    assert "pairs" not in taken


JUGS = 'puzzle,sizes,tap,{},answer\njugs,"2,4",true,{},No solution.\n'


@pytest.mark.parametrize(
    ("rows", "column", "meant"),
    [
        (JUGS.format("total", 4), "total", "settings.total"),
        (JUGS.format("Total", 4), "Total", "settings.total"),
        (JUGS.format("totals", 4), "totals", "settings.total"),
        (JUGS.format("start", "9:00"), "start", "settings.start"),
        (JUGS.format("gaol", '"0,1"'), "gaol", "goal"),
        ("puzzle,monks,monstres,answer\nmonks,4,4,No solution.", "monstres", "monsters"),
        ("puzzle,canibals,answer\nmonks,4,No solution.", "canibals", "monsters"),
        ("puzzle,setting,answer\nmonks,seats=1,No solution.", "setting", "settings"),
    ],
)
def test_a_column_that_may_be_a_setting_stops_the_grading_unless_it_is_kept(cli, rows, column, meant):
    for options in ("", f"--by {column}", "--format csv"):
        code, out, err = cli(f"grade - {options}", stdin=rows.encode())
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert f"name it {meant}, and if not, add --keep {column}" in err
    assert cli(f"grade - --keep {column}", stdin=rows.encode()).code == 0


def test_marks_that_are_kept_do_not_become_the_goal():
    row = {"puzzle": "jugs", "total": 17, "answer": rc.solve(rc.load("jugs")).to_answer()}
    with pytest.raises(rc.BadInput, match=r"settings\.total"):
        next(rc.grade([row]))
    assert (
        verdicts(rc.grade([row], keep="total"))
        == verdicts(rc.grade([row | {"total": ""}]))
        == [(1, "optimal")]
    )


def test_an_explicit_column_always_counts():
    row = {"puzzle": "jugs", "settings": "sizes=2,4 tap=true", "answer": "No solution."}
    more = [{"settings.total": 3}, {"Settings.Total": 6}, {"settings.sizes": 3}, {"settings.oars": 1}]
    lines = list(rc.grade(row | columns for columns in more))
    assert [line["verdict"] for line in lines[:2]] == ["impossible_right", "impossible_wrong"]
    assert [line["code"] for line in lines[2:]] == ["bad_value", "unknown_setting"]


@pytest.mark.parametrize("puzzle", BUILT_INS)
def test_the_usual_columns_of_a_mark_sheet_or_a_log_are_no_near_misses(puzzle):
    columns = """name class group date marks score points notes grade level model prompt solution best family
        cost tokens max_tokens max_score seed status step teacher comment email 姓名 班级 学号 总分 得分"""
    row = dict.fromkeys(columns.split(), 1) | {"puzzle": puzzle, "answer": "No solution."}
    assert verdicts(rc.grade([row])) == [(1, "impossible_wrong")]


def test_a_setting_that_settings_leaves_out_stops_the_grading(cli):
    rows = b"puzzle,settings,monsters,answer\nmonks,seats=2,4,No solution.\n"
    outcome = cli("grade -", stdin=rows)
    assert (outcome.code, outcome.out) == (2, "")
    assert "name it settings.monsters, and if not, add --keep monsters" in outcome.err
    assert cli("grade - --keep monsters", stdin=rows).objects[0]["verdict"] == "impossible_wrong"
    renamed = rows.replace(b"monsters", b"settings.monsters")
    assert cli("grade -", stdin=renamed).objects[0]["verdict"] == "impossible_right"


def test_a_pupils_seat_and_time_are_not_settings():
    row = {"puzzle": "bridge", "seat": 1, "用时": 17, "time": 12.5, "answer": "No solution."}
    assert next(rc.grade([row]))["best"] == 17


def test_a_setting_in_two_columns_is_an_error(cli):
    (line,) = cli("grade -", stdin=b"puzzle,monks,monks,answer\nmonks,3,4,No solution.").objects
    assert line["reason"] == "the setting 'monks' is given twice"


def test_the_rows_own_columns_are_never_settings():
    puzzle = {"cast": {"id": 1, "answer": 0, "A": 0, "a": 0}}
    assert verdicts(rc.grade([{"id": 5, "puzzle": puzzle, "a": 1, "answer": [["id", "a"]]}])) == [
        (5, "optimal")
    ]


CLASS = b'Name,puzzle,best,answer\nAnn,monks,x,No solution.\nBo,monkz,y,No solution.\nCy,monks,z,"open'


def test_kept_columns_follow_the_id_and_hide_no_result(cli):
    lines = cli("grade - --keep name,best", stdin=CLASS).objects
    assert list(lines[0])[:4] == ["id", "name", "input_best", "verdict"]
    assert [(line["name"], line["input_best"], line.get("best")) for line in lines] == [
        ("Ann", "x", 11),
        ("Bo", "y", None),
        ("Cy", "z", None),
    ]
    table = cli("grade - --keep Name --keep id --format csv", stdin=CLASS).out
    assert table.startswith("id,Name,verdict,correct,step,cost,best,code,reason\n1,Ann,impossible_wrong,")


def test_names_that_would_be_dropped_are_pointed_out(cli):
    assert "--keep Name" in cli("grade -", stdin=CLASS).err


@pytest.mark.parametrize("option", ["--keep", "--by"])
def test_a_column_that_no_row_has_is_an_error(cli, option):
    code, _, err = cli(f"grade - {option} nmae", stdin=CLASS)
    assert (code, err.splitlines()[-1]) == (
        2,
        "rivercross: error: no row has the column 'nmae'; did you mean 'Name'?",
    )


@pytest.mark.slow
@pytest.mark.parametrize("convert", [lambda table: table, lambda table: table.convert_dtypes()])
def test_a_data_frame_with_gaps(convert):
    import pandas as pd

    table = pd.DataFrame(
        [
            {"id": 7, "puzzle": "actors", "pairs": 4, "level": 1, "answer": "No solution."},
            {
                "puzzle": "actors",
                "settings": {"pairs": np.int64(4), "seats": pd.NA},
                "answer": "No solution.",
            },
            {"puzzle": rc.load("monks", monks=1, monsters=0), "answer": np.array([["monk"]])},
            {"puzzle": "actors"},
        ]
    )
    lines = json.loads(json.dumps(list(rc.grade(convert(table), keep="level")), allow_nan=False))
    assert verdicts(lines) == [(7, "impossible_right"), (2, "impossible_right"), (3, "optimal"), (4, "error")]
    assert [line["level"] for line in lines] == [1, None, None, None]


def test_chat_messages_reach_the_judge_as_data_or_as_json_text():
    chat = [{"content": RIGHT, "role": "user"}, {"content": "No solution.", "role": "assistant"}]
    rows = [
        {"puzzle": "wolf-goat-cabbage", "answer": form} for form in (chat, np.array(chat), json.dumps(chat))
    ]
    assert [line["verdict"] for line in rc.grade(rows)] == ["impossible_wrong"] * 3


def test_a_transcriber_is_asked_about_unreadable_rows(cli, tmp_path):
    (tmp_path / "model.py").write_text("""print('{"impossible": "zzz qqq"}')""")
    rows = b"puzzle,seats,answer\nmonks,1,zzz qqq\nmonks,1,No solution."
    out = cli(
        "grade - --format csv --transcriber", f"'{sys.executable}' '{tmp_path}/model.py'", stdin=rows
    ).out
    assert [(row["verdict"], row["transcribed"]) for row in csv.DictReader(io.StringIO(out))] == [
        ("impossible_right", "true"),
        ("impossible_right", ""),
    ]
    with pytest.raises(rc.BadInput):
        rc.grade([], strict=True, transcriber=str)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_intervals_are_the_published_ones(successes, trials, interval):
    """Newcombe (1998), Statistics in Medicine 17, 857-872: the score method without continuity correction."""
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=5e-5)


def test_rates_by_several_columns_allow_for_rows_that_nobody_knows(cli):
    right, wrong, unknown = "monks,1,No solution.", "monks,2,No solution.", "monkz,2,No solution."
    rows = ["model,level,puzzle,seats,answer", f"a,10,{right}", *[f"a,2,{wrong}"] * 20]
    rows += [f"b,2,{unknown}", *[f"b,2,{wrong}"] * 28]
    for options in ("--by model,level", "--by model --by level"):
        *_, head, a2, a10, b2, overall, totals = cli(
            f"grade - {options}", stdin="\n".join(rows).encode()
        ).err.splitlines()
        assert head.split()[:3] == ["model", "level", "rows"]
        assert a2.split() == ["a", "2", "20", "0", "20", "0", "0", "0.0%", "0.0-16.1%"]
        assert a10.split()[:2] == ["a", "10"]
        assert b2.split()[-3:] == ["0", "0.0-3.4%", "0.0-17.2%"]
        assert overall.split()[-2] == "2.0-4.0%"
        assert totals == "50 rows, 1 correct. 1 row needs a look."


MARKS = ["=1+1", "007", "张三", "#N/A", "_x0041_", "two\nlines", 10**18 + 1, 12]


@pytest.fixture
def marked(cli, tmp_path):
    def marked(name):
        rows = "".join(json.dumps(ROWS[0] | {"id": mark}) + "\n" for mark in MARKS)
        outcome = cli("grade - --json -o", tmp_path / name, stdin=rows.encode())
        assert outcome.objects == [{"status": "written", "file": str(tmp_path / name), "rows": len(MARKS)}]
        return tmp_path / name

    return marked


def test_verdicts_in_a_file_of_text(marked):
    assert [json.loads(line)["id"] for line in marked("marks.jsonl").read_text("utf-8").splitlines()] == MARKS
    table = marked("marks.CSV").read_bytes().decode()
    assert table.startswith("\ufeffid,verdict,correct,step,cost,best,code,reason\n'=1+1,optimal,true,,7,7,")
    assert "\n张三,optimal" in table


def test_text_in_a_workbook_stays_text(marked):
    head, *rows = openpyxl.load_workbook(marked("marks.xlsx")).active.iter_rows()
    assert [cell.value for cell in head[:3]] == ["id", "verdict", "correct"]
    assert [cell.value for cell in rows[-1][:6]] == [12, "optimal", True, None, 7, 7]
    texts = [(row[0].data_type, unescape(row[0].value)) for row in rows[:-1]]
    assert texts == [("s", str(mark)) for mark in MARKS[:-1]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o class.csv", "is being read"),
        ("-o ./class.csv --keep total", "is being read"),
        ("-o marks.pdf", "must end in"),
        ("-o marks.csv --format jsonl", "cannot go with"),
        ("-o marks.csv", "may be a setting"),
    ],
)
def test_no_file_is_lost_to_a_refusal(cli, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    before = {"class.csv": "puzzle,total,answer\nmonks,1,x\njugs,1,x\n", "marks.csv": "old"}
    for name, content in before.items():
        Path(name).write_text(content)
    code, _, err = cli(f"grade class.csv {options}")
    assert (code, cause in err) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before


def test_a_puzzle_file_that_a_row_names_is_not_replaced(cli, tmp_path):
    task = tmp_path / "task.jsonl"
    task.write_text(written := cli("generate 1").out)
    outcome = cli("grade - -o", task, stdin=json.dumps({"puzzle": str(task), "answer": ""}).encode())
    assert (outcome.code, task.read_text()) == (2, written)


def test_a_terminal_gets_a_table_unless_a_format_is_asked_for(cli, monkeypatch):
    monkeypatch.setattr(console, "is_terminal", lambda: True)
    rows = json.dumps(ROWS[0] | {"name": "Ann\x1b[2J"}).encode()
    head, line = cli("grade - --keep name", stdin=rows).out.splitlines()[:2]
    assert head.split() == ["id", "name", "verdict", "step", "cost", "best", "reason"]
    assert line.split()[:5] == ["a", "Ann\\u001b[2J", "optimal", "7", "7"]
    for options in ("--json", "--format jsonl"):
        assert verdicts(cli(f"grade - {options}", stdin=rows).objects) == VERDICTS[:1]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_transcriber_that_does_not_exist_stops_the_grading(cli, jobs):
    rows = b"puzzle,answer\nmonks,zzz qqq"
    code, out, err = cli(f"grade - --jobs {jobs} --transcriber no-such-model", stdin=rows)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "no-such-model" in err


def test_an_unreadable_answer_needs_a_look_and_a_blank_one_does_not(cli):
    rows = b"puzzle,answer\nmonks,zzz qqq\nmonks,\nmonks, "
    outcome = cli("grade -", stdin=rows)
    assert [line["correct"] for line in outcome.objects] == [None, False, False]
    assert all("blank" in line["reason"] for line in outcome.objects[1:])
    assert outcome.err.endswith("3 rows, 0 correct. 1 row needs a look.\n")
    assert cli("grade - --strict", stdin=rows).err.endswith("3 rows, 0 correct.\n")


def test_a_structure_of_unknown_shape_is_not_searched_for_an_answer():
    row = {"puzzle": "monks", "seats": 1, "answer": {"prompt": "<answer>impossible</answer>"}}
    assert [next(rc.grade([row], strict=strict))["verdict"] for strict in (False, True)] == ["unreadable"] * 2
