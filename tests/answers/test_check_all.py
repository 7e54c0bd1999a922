"""`check --all`. The totals are the brute force's, or published: 4 for the monks, 16 for the jugs."""

import pytest

PATHS = [
    "331 310 321 300 311 110 221 020 031 010 021 000",
    "331 310 321 300 311 110 221 020 031 010 111 000",
    "331 220 321 300 311 110 221 020 031 010 021 000",
    "331 220 321 300 311 110 221 020 031 010 111 000",
]
EATEN = "331 230 331"
DETOUR = "331 320 " + PATHS[0]


def states(path, between):
    return between.join(f"({', '.join(state)})" for state in path.split())


LAYOUTS = {
    "headed": lambda paths: "\n".join(
        f"Solution {n}:\n" + states(path, "\n") for n, path in enumerate(paths, 1)
    ),
    "chinese": lambda paths: "\n".join(
        f"第{n}种方案：{states(path, '→')}" for n, path in enumerate(paths, 1)
    ),
    "blank lines": lambda paths: "\n\n".join(states(path, "\n") for path in paths),
    "one to a line": lambda paths: "\n".join(states(path, " -> ") for path in paths),
    "with remarks": lambda paths: "Depth-first search\n\n" + "\n\n".join(paths) + "\n\nFound 4 solutions.",
}


def checked(cli, text, flags=""):
    done = cli(f"check --all --json {flags}", stdin=text.encode())
    [found] = done.objects
    return done.code, *(found[key] for key in ("listed", "right", "total", "complete"))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (PATHS, (0, 4, 4, "4", True)),
        (PATHS[:3], (3, 3, 3, "4", False)),
        (PATHS[:1], (3, 1, 1, "4", False)),
        (PATHS[:1] * 4, (3, 4, 1, "4", False)),
        ([*PATHS, PATHS[1]], (3, 5, 4, "4", False)),
        ([EATEN, *PATHS], (3, 5, 4, "4", False)),
        ([*PATHS[1:], DETOUR], (3, 4, 3, "4", False)),
    ],
)
def test_a_students_list(cli, layout, paths, expected):
    assert checked(cli, LAYOUTS[layout](paths)) == expected


@pytest.mark.parametrize(
    ("key", "complete"),
    [("(m, c, b)", True), ("(monsters, monks, boat)", False), ("for the right bank", None)],
)
def test_a_key_in_the_title_holds_for_every_entry(cli, key, complete):
    assert checked(cli, f"States are {key}\n\n" + LAYOUTS["blank lines"](PATHS))[-1] is complete


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("form", ["--format text", "--format markdown", "--format answer", "--json"])
@pytest.mark.parametrize(("puzzle", "total"), [("monks", 4), ("jugs", 16), ("wolf-goat-cabbage", 2)])
def test_what_solve_lists_is_complete(cli, puzzle, total, form, lang):
    listed = cli(f"solve {puzzle} --all {form} --lang {lang}").out
    assert checked(cli, listed, f"{puzzle} --strict") == (0, total, total, str(total), True)
    cut_short = cli(f"solve {puzzle} --all --limit {total - 1} {form} --lang {lang}").out
    assert checked(cli, cut_short, puzzle) == (3, total - 1, total - 1, str(total), False)


def test_the_classic_format(cli):
    assert checked(cli, cli("solve --all --format classic").out) == (0, 4, 4, "4", True)


def test_only_the_optimal_ones(cli):
    assert checked(cli, cli("solve jugs --all --optimal").out, "jugs --optimal") == (0, 1, 1, "1", True)
    assert checked(cli, cli("solve jugs --all").out, "jugs --optimal") == (3, 16, 1, "1", False)
    assert "--optimal needs --all" in cli("check --optimal").err


def test_a_claim_that_there_are_none(cli):
    assert checked(cli, "No solution.", "seats=1") == (0, 0, 0, "0", True)
    assert checked(cli, "No solution.") == (3, 0, 0, "4", False)
    assert checked(cli, "Found 4 solutions\n\nNo solution.", "seats=1")[::4] == (2, None)
    assert checked(cli, "", "seats=1")[::4] == (2, False)


def test_a_list_is_complete_only_if_that_is_sure(cli):
    whole = LAYOUTS["headed"](PATHS)
    assert checked(cli, whole + "\nSolution 5:\nAbracadabra") == (2, 5, 4, "4", None)
    assert checked(cli, whole, "--max-states 3") == (4, 4, 4, None, None)


def test_the_report_names_each_fault_and_shows_one_that_is_missing(cli):
    shown = cli("check --all", stdin=LAYOUTS["headed"]([PATHS[0], EATEN, PATHS[0], DETOUR]).encode()).out
    assert "Solution 2. Wrong at step 1" in shown
    assert "Solution 3 does not count: it repeats solution 1." in shown
    assert "Solution 4 does not count: step 2 repeats a position." in shown
    assert "4 listed, 1 right, of 4 in all: 3 missing." in shown
    missing = shown.partition("A solution that is missing:")[2].rpartition("\n\n")[0]
    assert cli("check", stdin=missing.encode()).code == 0
