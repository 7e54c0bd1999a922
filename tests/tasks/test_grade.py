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
import pytest

import rivercross as rc
from rivercross.answers import judging
from rivercross.cli import main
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
    assert err.endswith("5 rows, 2 correct.\n")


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


def test_such_a_column_is_ignored_with_a_warning_beside_settings(cli):
    outcome = cli(
        "grade -", stdin=b"puzzle,settings,monsters,answer\n" + b"monks,seats=2,4,No solution.\n" * 2
    )
    assert [line["verdict"] for line in outcome.objects] == ["impossible_wrong"] * 2
    assert outcome.err.count("the column 'monsters' is ignored") == 1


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
