"""Whatever `solve` prints reads back, in every format and language, and under --strict too."""

import json
from itertools import count
from pathlib import Path

import pytest
from oracles.random_puzzles import slowly

import rivercross as rc
from rivercross.cli import main
from rivercross.wording import wording_of

FILES = Path(__file__).parents[1] / "cases" / "puzzles"
FORMATS = ["--format=text", "--format=markdown", "--format=classic", "--format=answer", "--json"]
AWKWARD = {
    "title": "Final answer: or is it?",
    "places": ["dock", "mid_stream", "far_shore"],
    "cast": {
        "back": {"count": 2, "label": "no, or | yes", "plural": "*back* to 3", "time": 3},
        "over": {"label": {"en": "7 [dwarfs]", "zh": "不能过河"}, "time": 1},
        "return_": {"count": 3, "time": 2},
    },
    "boat": {"seats": 3},
}
PUZZLES = [
    "monks",
    "monks monks=4 monsters=4",
    "actors pairs=5 seats=3",
    "bridge times=1,1,5,5,9",
    "jugs sizes=3,5 tap=true any=4 minimize=volume",
    "AWKWARD",
    *slowly(
        "monks monks=3 monsters=2",
        "monks monks=1 monsters=0",
        "monks monks=120 monsters=0 seats=110",
        "monks monks=1 monsters=2",
        "couples couples=1",
        "couples couples=7 seats=14",
        "actors pairs=6 seats=3",
        "bridge",
        "bridge max_cost=16",
        "wolf-goat-cabbage",
        "family",
        "jugs",
        "jugs any=8",
        "jugs sizes=2,4 tap=true any=3",
        *(str(path) for path in sorted(FILES.glob("*.toml"))),
    ),
]


def arguments(puzzle, tmp_path):
    if puzzle == "AWKWARD":
        (tmp_path / "awkward.json").write_text(json.dumps(AWKWARD))
        return [str(tmp_path / "awkward.json")]
    return [puzzle] if puzzle.endswith(".toml") else puzzle.split()


def loaded(words):
    return rc.load(words[0], **dict(word.split("=") for word in words[1:]))


def assert_reads_back(puzzle, text):
    solution = rc.solve(puzzle)
    for strict in (False, True):
        report = rc.check(puzzle, text, strict=strict)
        assert report.verdict == ("optimal" if solution else "impossible_right"), report
        assert report.moves == (solution.moves if solution else ())


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: Path(puzzle).name)
def test_what_solve_prints_reads_back(puzzle, form, lang, tmp_path, capsys):
    words = arguments(puzzle, tmp_path)
    code = main(["solve", *words, form, "--lang", lang])
    printed = capsys.readouterr().out
    if form == "--format=classic" and code:
        assert not printed  # it has no words for this puzzle, or for there being no solution
    else:
        assert_reads_back(loaded(words), printed)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: Path(puzzle).name)
def test_moves_copied_from_the_page_read_back(puzzle, numbered, lang, tmp_path):
    puzzle = loaded(arguments(puzzle, tmp_path))
    if (solution := rc.solve(puzzle)) and solution.moves:
        lines = (wording_of(puzzle).move(move).say(lang) for move in solution.moves)
        assert_reads_back(puzzle, "\n".join(f"{n}. " * numbered + line for n, line in enumerate(lines, 1)))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("strict", [False, True])
def test_several_right_solutions_get_the_verdict_of_the_first(form, strict, capsys):
    main(["solve", "monks=2", "monsters=1", "--all", form])
    puzzle = rc.load("monks", monks=2, monsters=1)
    report = rc.check(puzzle, capsys.readouterr().out, strict=strict)
    assert (report.verdict, report.moves) == ("optimal", next(rc.solutions(puzzle)).moves)


@pytest.mark.parametrize("words", ["monks", "jugs", "bridge", "couples couples=30 seats=4"])
def test_what_python_prints_reads_back(words):
    puzzle = loaded(words.split())
    assert_reads_back(puzzle, str(rc.solve(puzzle)))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "line",
    [
        "monks --tuples",
        "jugs --tuples --format markdown",
        "bridge --tuples",
        "couples --tuples",
        "monks --search astar --heuristic monk",
    ],
)
def test_other_ways_to_print_read_back(cli, line, lang):
    printed = cli(f"solve {line} --lang {lang}").out
    assert rc.check(rc.load(line.split()[0]), printed, strict=True).verdict == "optimal"


def test_a_name_may_be_a_plain_word():
    puzzle = rc.load({"cast": {"passenger": 3}, "boat": {"seats": 2}})
    assert_reads_back(puzzle, str(rc.solve(puzzle)))


def test_a_name_may_hold_the_word_for_from():
    puzzle = rc.load({"cast": {"侍从": 2, "骑士": 1}, "boat": {"seats": 3}})
    assert_reads_back(puzzle, "1个侍从、1个骑士和1个侍从去右岸")


def test_a_printed_solution_is_replayed_and_not_trusted(capsys):
    main(["solve", "monks", "seats=3"])
    report = rc.check(rc.load("monks"), capsys.readouterr().out)
    assert (report.verdict, report.code) == ("illegal", "too_many")


@pytest.mark.parametrize(
    "line", (FILES.parent / "first-wording.jsonl").read_text("utf-8").splitlines(), ids=count()
)
def test_the_first_wording_still_reads_back(line):
    row = json.loads(line)
    puzzle = rc.load(row["puzzle"], **row["settings"])
    for strict in (False, True):
        report = rc.check(puzzle, row["answer"], strict=strict)
        assert report.verdict == ("optimal" if rc.solve(puzzle) else "impossible_right"), report


@pytest.mark.parametrize(
    ("puzzle", "right", "wrong"), [("monks", "2 monks, 2 monsters", "2 monks"), ("jugs", " 6 ", " 7 ")]
)
def test_a_printed_solution_is_not_credited_beside_a_wrong_state(puzzle, right, wrong, capsys):
    main(["solve", puzzle])
    assert rc.check(rc.load(puzzle), capsys.readouterr().out.replace(right, wrong, 1)).code == "disagrees"
