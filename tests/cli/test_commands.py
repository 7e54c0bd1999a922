"""solve, count, sweep and puzzles, as a user runs them."""

import io
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from oracles.random_puzzles import slowly
from rich.cells import cell_len

import rivercross as rc
from rivercross.cli import COMMANDS, main
from rivercross.loading.builtins import BUILT_INS

ROOT = Path(__file__).parents[2]
CLASSIC = (ROOT / "tests/cases/classic-3-3.txt").read_bytes()
PROGRAM = [sys.executable, "-m", "rivercross"]
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux devices and signals")


def process(line, **environment):
    return subprocess.run(
        [*PROGRAM, *line.split()], capture_output=True, env=os.environ | environment, check=False
    )


@pytest.fixture
def printed_in():
    """The bytes that a command prints, where standard output has this encoding."""

    def run(encoding, line, terminal=False):
        stream = io.TextIOWrapper(type("Output", (io.BytesIO,), {"isatty": lambda _: terminal})(), encoding)
        with redirect_stdout(stream):
            assert main(line.split()) == (3 if "seats=1" in line else 0)
        return stream.buffer.getvalue()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252", "gbk"])
def test_classic_is_the_same_bytes_in_every_locale(printed_in, capsys, encoding):
    written = printed_in(encoding, "solve --all --format classic --lang en")
    assert (written, capsys.readouterr().err) == (CLASSIC, "")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk", "big5", "cp932", "cp949"])
def test_chinese_survives_any_locale(printed_in, encoding):
    written = printed_in(encoding, "solve --lang zh").decode("gbk" if encoding == "gbk" else "utf-8")
    assert "3个和尚" in written
    assert "\\u" not in written
    assert printed_in(encoding, "solve --lang zh --json seats=1").isascii()


@pytest.mark.slow
def test_chinese_in_the_c_locale():
    assert "3个和尚" in process("solve --lang zh", PYTHONIOENCODING="ascii", LC_ALL="C").stdout.decode()


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
def test_csv_is_utf8_in_every_locale(printed_in, tmp_path, encoding):
    (tmp_path / "rows").write_text("id,puzzle,answer\n张三,monks,无解", "utf-8")
    assert "张三".encode() in printed_in(encoding, f"grade {tmp_path / 'rows'} --format csv")


@pytest.mark.parametrize(("encoding", "word"), [("gbk", "和尚"), ("big5", "monks")])
def test_a_terminal_that_cannot_show_our_chinese_gets_english(printed_in, monkeypatch, encoding, word):
    monkeypatch.setenv("LANG", "zh_TW")
    assert word in printed_in(encoding, "solve", terminal=True).decode(encoding)


def classic_by_hand(monks, monsters, seats):
    """The blocks of the classic format, in order, by the plainest depth-first search."""
    loads = [(a, b) for a in range(seats + 1) for b in range(seats + 1) if 0 < a + b <= seats]
    loads.sort(key=lambda load: "a" * load[0] + "b" * load[1])

    def blocks(path, text):
        a, b, boat = path[-1]
        if a == b == 0:
            yield f"需要{len(path) - 1}步\n{text}\n\n"
            return
        for x, y in loads:
            left = (a - x, b - y) if boat else (a + x, b + y)
            right = (monks - left[0], monsters - left[1])
            safe = all(min(group) >= 0 and not 0 < group[0] < group[1] for group in (left, right, (x, y)))
            if safe and (after := (*left, 1 - boat)) not in path:
                who = "和".join(f"{n}个{name}" for n, name in ((x, "和尚"), (y, "妖怪")) if n)
                line = f"{[*left, *right, 1 - boat]} <== {who}{'过河' if boat else '返回'}\n"
                yield from blocks([*path, after], text + line)

    return list(blocks([(monks, monsters, 1)], f"{[monks, monsters, 0, 0, 1]} <== \n"))


@pytest.mark.parametrize(("monks", "monsters", "seats"), [(4, 3, 2), (5, 3, 2), (4, 2, 3)])
def test_classic_in_bundles_is_what_a_plain_search_prints(cli, monks, monsters, seats):
    blocks = classic_by_hand(monks, monsters, seats)
    line = f"solve --all --format classic monks={monks} monsters={monsters} seats={seats}"
    assert len(blocks) > 20
    assert cli(line).out == "".join(blocks)
    assert cli(f"{line} --limit 20").out == "".join(blocks[:20])


@pytest.mark.slow
def test_classic_as_a_tight_depth_first_search_prints_it(cli):
    yardstick = subprocess.check_output([sys.executable, ROOT / "benchmarks/yardsticks.py", "list", "5", "3"])
    assert cli("solve --all --format classic monks=5").out == yardstick.decode()


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("solve --all", "4 solutions, each of 11 crossings."),
        ("solve --all --lang zh", "共4种解法，每种都是11步。"),
        ("solve --all monks=1 monsters=1", "1 solution, of 1 crossing."),
        ("solve --all --optimal jugs", "1 optimal solution, of 7 moves."),
        (
            "solve --all --limit 2",
            "2 solutions, each of 11 crossings. Stopped at the limit; there may be more.",
        ),
        ("solve --all monks=2 monsters=0 seats=2", "1 solution, of 1 crossing."),
        ("solve --all jugs sizes=2,1,1 any=1", "2 solutions, each of 1 move."),
        ("solve bridge", "An optimal solution: 5 crossings, 17 minutes."),
        ("solve jugs any=8", "An optimal solution: 0 moves."),
        ("count monks=8 monsters=4", "3,074,761,076 solutions."),
        ("count --optimal --named", "8,100 optimal solutions, each of 11 crossings."),
        ("count monks=4 monsters=4", "0 solutions."),
    ],
)
def test_the_last_line_sums_up(cli, line, last):
    code, out, err = cli(line)
    assert (code, out.splitlines()[-1], err) == (0, last, "")


def test_the_summary_counts_each_length(cli):
    lengths = [solution["length"] for solution in cli("solve --all --json monks=4").objects]
    parts = ", ".join(f"{lengths.count(n)} of {n} crossings" for n in sorted(set(lengths)))
    assert cli("solve --all monks=4").out.endswith(f"49 solutions: {parts}.\n")


def test_chinese_columns_line_up(cli):
    rows = [line for line in cli("solve --lang zh").out.splitlines() if "->" in line or "<-" in line]
    assert len(rows) == 11
    assert len({cell_len(row.replace("<-", "->").partition("->")[0]) for row in rows}) == 1


def test_the_language_follows_the_locale(cli, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert "和尚" in cli("solve").out
    assert "示例" in cli("count --help").out
    assert "monks" in cli("solve --lang en").out


@pytest.mark.parametrize(
    ("settings", "facts"),
    [
        ("monks=4 monsters=4", {"code": "exhausted", "reachable": "11", "most_across": 4, "seats_needed": 3}),
        ("monks=2", {"code": "unsafe_start", "place": "left", "who": {"monk": 2, "monster": 3}}),
        ("seats=0", {"code": "exhausted", "reachable": "1"}),
        (f"monks={10**30} seats=1", {"code": "exhausted"}),
        ("actors pairs=60 seats=3", {"code": "exhausted"}),
        ("max_cost=10", {"code": "too_costly", "max_cost": 10, "best": 11}),
        (f"jugs sizes={2 * 10**30},6 tap=true any=3", {"code": "not_a_multiple", "divisor": 2}),
        ("jugs sizes=3,5 tap=true total=9", {"code": "more_than_held", "room": 8}),
        ("jugs total=7", {"code": "water_is_fixed", "water": 8}),
        ("jugs goal=4,3,1", {"code": "none_empty_or_full"}),
    ],
)
@pytest.mark.parametrize("mode", ["", "--all", *slowly("--all --optimal", "--sample 2")])
def test_impossible_is_an_answer(cli, settings, facts, mode):
    outcome = cli(f"solve {settings} {mode} --json")
    (result,) = outcome.objects
    assert (outcome.code, result["status"]) == (3, "impossible")
    assert result | facts == result


def test_classic_keeps_the_reason_off_standard_output(cli):
    code, out, err = cli("solve --all --format classic monks=4 monsters=4")
    assert (code, out) == (3, "")
    assert "11 positions" in err


def test_a_count_that_gives_up_says_what_would_work(cli):
    outcome = cli("count monks=30 monsters=10 seats=5 --max-states 20000 --json")
    assert (outcome.code, outcome.objects[0]["status"]) == (4, "gave_up")
    assert "--optimal" in outcome.err
    assert "--max-states" in outcome.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve monks=-1", "monks: expected a whole number, 0 or more, not '-1'"),
        ("solve seats=two", "seats: expected a whole number"),
        ("solve seets=3", "did you mean 'seats'?"),
        ("solve munks", "did you mean 'monks'?"),
        ("solve monks=0 monsters=0", "nobody to carry"),
        ("solve monks=1 monks=2", "given twice"),
        ("solve monks 4", "name=value"),
        ("solve boat_rule=maybe", "true or false"),
        ("solve monks=" + "9" * 5000, "too many digits"),
        ("solve missing.toml", "missing.toml: cannot read it: no such file"),
        ("solve jugs sizes=7,5,3", "give goal=, any= or total="),
        ("solve jugs goal=4,4", "3 entries"),
        ("solve jugs start=10,0,0", "cannot start with 10"),
        ("solve bridge times=1,0", "1 or more"),
        ("solve couples couples=5001", "the limit is 10,000"),
        ("solve jugs --format classic", "two kinds"),
        ("solve --al", "did you mean '--all'?"),
        ("solve --seats 3", "without dashes, as seats=VALUE"),
        ("count --max-cost=9", "without dashes, as max_cost=VALUE"),
        ("solve --max-stats 9", "did you mean '--max-states'?"),
        ("solve monks=4 4", "expected a whole number"),
        ("solve monks=4 和尚=5", "given twice"),
        ("solve monks=4 jugs", "name=value"),
        ("solve monks=1.000", "expected a whole number"),
        ("solve jugs sizes=1 000,3", "expected a whole number"),
        ("solve --all --limit 0", "--limit takes a whole number, 1 or more"),
        ("solve --format pdf", "--format takes text, classic, markdown or answer"),
        ("graph", "--output is missing"),
        ("solve --limit 2", "needs --all"),
        ("solve --all --sample 2", "cannot go with"),
        ("solve --timeout nan", "timeout"),
        ("slove", "did you mean 'solve'?"),
        ("sweep monks=1..1000 monsters=1..1000", "the limit is 100,000"),
        (f"sweep monks=1..{10**30}", "the limit is 100,000"),
        ("sweep monks=5..1", "empty"),
        ("sweep monks=monsters monsters=monks", "circle"),
        ("sweep monks=0 monsters=0", "nobody"),
    ],
)
def test_bad_input_gets_one_line(cli, line, cause):
    code, out, err = cli(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    (result,) = cli(line, "--json", "--lang", "zh").objects
    assert result["status"] == "error"
    assert result["code"]
    assert not result["reason"].isascii()


def test_settings_as_people_type_them(cli):
    assert cli("count jugs ｓｉｚｅｓ＝３，５ tap = True any= 4") == cli(
        "count jugs sizes=3,5 tap=true any=4"
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["missionaries", "和尚=4"], "missionaries monks=4"),
        (["Missionaries and Cannibals", "missionaries=4", "Cannibals=2"], "cannibals monks=4 monsters=2"),
        (["传教士与野人", "野人=2", "座位=3"], "missionaries monsters=2 seats=3"),
        (["jealous_husbands", "pairs=2"], "couples couples=2"),
        (["农夫过河", "wolves=2.0", "capacity=3"], "wolf-goat-cabbage wolf=2 seats=3"),
        (["Water-Jugs", "capacities=[3 5]", "tap=1", "any=4"], "jugs sizes=3,5 tap=true any=4"),
        (["torch", "times=1 2 5 8", "seats=3"], "bridge times=1,2,5,8 seats=3"),
        (["bridge", 'times="1', "2", '5"'], "bridge times=1,2,5"),
    ],
)
def test_well_known_names_and_loose_lists(cli, typed, meant):
    assert cli("puzzles", *typed) == (0, cli(f"puzzles {meant}").out, "")


@pytest.mark.parametrize(
    ("opening", "cause"),
    [(b"PK\3\4\x14\0\6\0", "Word document"), (b"%PDF-1.7", "PDF"), (b"\x89PNG", "picture")],
)
def test_an_answer_that_is_not_text_is_called_what_it_is(cli, opening, cause):
    code, _, err = cli("check", stdin=opening + bytes(range(256)))
    assert (code, err.count("\n")) == (2, 1)
    assert cause in err


@posix
@pytest.mark.parametrize("path", ["/dev/fd/{}", "/proc/self/fd/{}", "link.html"])
def test_writing_to_an_open_log_appends(cli, tmp_path, path):
    (tmp_path / "log").write_text("keep\n")
    with (tmp_path / "log").open("a") as log:
        (tmp_path / "link.html").symlink_to(f"/dev/fd/{log.fileno()}")
        assert cli("play -o", tmp_path / path.format(log.fileno())).code == 0
    assert (tmp_path / "log").read_text("utf-8").lower().startswith("keep\n<!doctype html>")


@pytest.mark.slow
@posix
def test_a_page_on_standard_output_is_the_page_alone(cli, tmp_path):
    (tmp_path / "log").write_text("keep\n")
    with (tmp_path / "log").open("a") as log:
        subprocess.run([*PROGRAM, "play", "-o", "/dev/stdout"], stdout=log, check=True)
    cli("play -o", tmp_path / "page.html")
    assert (tmp_path / "log").read_bytes() == b"keep\n" + (tmp_path / "page.html").read_bytes()


def test_sweep(cli):
    rows = cli("sweep monks=0..4 monsters=monks seats=2..3 --json").objects
    assert [row["cost"] for row in rows] == [None, None, 1, 1, 5, 3, 11, 5, None, 9]
    assert [row["status"] for row in rows[::4]] == ["error", "solved", "impossible"]
    assert "\n4              -   9\n" in cli("sweep monks=3..4 monsters=monks seats=2..3").out
    csv = cli("sweep jugs sizes=3,5 tap=true any=4..4 --format csv").out
    assert csv == 'sizes,tap,any,status,cost,count,reason\n"3,5",true,4,solved,6,1,\n'


@pytest.mark.slow
def test_a_sweep_gives_the_same_rows_with_several_jobs(cli):
    line = "sweep monks=0..4 monsters=monks seats=2..3 --json"
    assert cli(f"{line} --jobs 2") == cli(line)


def test_a_sweep_row_that_gives_up_does_not_stop_the_rest(cli):
    outcome = cli("sweep monks=900 monsters=900 seats=3..4 --max-states 2500 --json")
    assert (outcome.code, [row["status"] for row in outcome.objects]) == (0, ["impossible", "gave_up"])


@pytest.mark.parametrize("name", BUILT_INS)
@pytest.mark.parametrize(("flag", "ending"), [("", "toml"), ("--json", "json")])
def test_a_printed_puzzle_loads_back(cli, tmp_path, name, flag, ending):
    path = tmp_path / f"mine.{ending}"
    path.write_text(cli(f"puzzles {name} max_cost=40 {flag}").out, "utf-8")
    assert rc.load(path) == rc.load(name, max_cost=40)
    assert name in cli("puzzles").out


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples(cli, command):
    code, out, _ = cli(f"{command} --help")
    assert code == 0
    assert f"  rivercross {command}" in out.partition("Examples:")[2]


@pytest.mark.parametrize("command", ["", "solve", "count", "puzzles", *slowly("sweep")])
def test_the_examples_in_the_help_run(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in cli(f"{command} --help").out.partition("Examples:")[2].strip().splitlines():
        assert cli(example.strip().removeprefix("rivercross")).code in (0, 3), example


def test_options_may_come_before_the_command(cli):
    assert cli("--lang zh count") == cli("count --lang zh")
    assert "示例" in cli("--lang zh --help").out


def test_version(cli):
    assert cli("--version").out == f"rivercross {rc.__version__}\n"


@pytest.mark.slow
def test_completion():
    done = process(
        "", _RIVERCROSS_COMPLETE="bash_complete", COMP_WORDS="rivercross solve jugs si", COMP_CWORD="3"
    )
    assert done.stdout.split() == [b"plain,sizes="]


def test_the_classic_puzzle_imports_nothing_heavy():
    imported = process("solve --all", PYTHONPROFILEIMPORTTIME="1").stderr.decode().split()
    assert "rivercross" in imported
    assert not {"numpy", "rich", "jinja2", "tomlkit"} & set(imported)


@pytest.mark.parametrize("form", ["--json", *slowly("--format=text", "--format=classic")])
def test_a_closed_pipe_ends_quietly(form):
    command = [*PROGRAM, "solve", "--all", "monks=12", "monsters=6", form]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@posix
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("check", 3),
        ("check --json", 3),
        ("solve monks=4 monsters=4", 3),
        ("solve monks=4 monsters=4 --all --json", 3),
        ("solve monks=4 monsters=4 --search bfs --trace", 3),
        ("count --max-states 2", 4),
        ("solve", 0),
    ],
)
def test_a_closed_pipe_does_not_change_the_verdict(line, code):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    ended = subprocess.run([*PROGRAM, *line.split()], input=b'[["monk"]]', stdout=writing_end, check=False)
    os.close(writing_end)
    assert ended.returncode == code


@pytest.mark.slow
@posix
def test_ctrl_c_ends_cleanly():
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it

    command = [*PROGRAM, "solve", "monks=900000", "monsters=900000", "seats=4"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=listen
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[1].strip(), child.returncode) == (b"rivercross: interrupted", 130)


@pytest.mark.slow
def test_ctrl_c_inside_generated_code_has_the_same_exit_code(tmp_path):
    (tmp_path / "interrupted.py").write_text(
        "from rivercross import cli\n"
        "from rivercross.solver import solving\n"
        "solving.solve = lambda *_: exec('raise KeyboardInterrupt')\n"
        "cli.run()"
    )
    done = subprocess.run([sys.executable, "-m", "interrupted", "solve"], cwd=tmp_path, capture_output=True)
    assert (done.stderr.strip(), done.returncode) == (b"rivercross: interrupted", 130)


@pytest.mark.slow
@posix
@pytest.mark.parametrize("line", ["solve --all", "solve --json", "solve --format classic", "--help"])
def test_a_full_disk(line):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*PROGRAM, *line.split()], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (2, b"rivercross: error: cannot write: the disk is full\n")


@pytest.mark.parametrize("limit", [1, 2, 17, 48, 49, 50])
def test_a_limit_cuts_the_classic_listing_between_solutions(cli, limit):
    whole = cli("solve monks=4 --all --format classic").out.split("\n\n\n")[:-1]
    assert len(whole) == 49
    cut = cli(f"solve monks=4 --all --format classic --limit {limit}").out
    assert cut == "".join(f"{block}\n\n\n" for block in whole[:limit])
