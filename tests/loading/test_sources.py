"""A built-in under another name, and a generated row, as the puzzle."""

import json

import pytest

import rivercross as rc


@pytest.mark.parametrize(
    ("name", "lang", "words", "ours"),
    [
        ("missionaries", "en", "3 missionaries and 3 cannibals", "monk|monster"),
        ("Missionaries and Cannibals", "zh", "3个传教士和3个野人", "和尚|妖怪"),
        ("传教士与野人", "zh", "3个传教士和3个野人", "和尚|妖怪"),
        ("传教士与食人族问题", "zh", "3个传教士和3个食人族", "和尚|妖怪|野人"),
        ("商人过河", "zh", "3个商人和3个随从", "和尚|妖怪"),
        ("wolf-sheep-cabbage", "en", "the wolf eats the sheep", "goat"),
    ],
)
def test_a_built_in_speaks_with_the_name_that_it_was_called_by(cli, name, lang, words, ours):
    puzzle = rc.load(name)
    solved = cli(f"solve --lang {lang}", name).out
    assert words in solved
    assert not any(word in solved + rc.ask(puzzle, lang=lang) for word in ours.split("|"))
    assert rc.check(puzzle, solved).verdict == "optimal"


def test_its_json_keeps_our_names_and_ours_keeps_its_words():
    retold, ours = rc.solve(rc.load("missionaries")), rc.solve(rc.load("monks"))
    assert retold.to_dict()["moves"] == ours.to_dict()["moves"]
    assert "3 monks and 3 monsters" in rc.ask(rc.load("monks"))
    assert "the wolf eats the goat" in rc.ask(rc.load("wolf-goat-cabbage"))


@pytest.mark.parametrize("name", ["task.json", "task.jsonl"])
def test_a_file_with_one_generated_row_is_a_puzzle(cli, tmp_path, name):
    (row,) = rc.generate(1, seed=3)
    file = tmp_path / name
    file.write_text(json.dumps(row) + "\n")
    assert cli("ask", file).out == row["prompt"] + "\n"
    assert cli("check", file, stdin=row["solution"].encode()).code == 0
    assert rc.load(row) == rc.load(file) == rc.load(row["puzzle"])
    file.write_text(2 * (json.dumps(row) + "\n"))
    with pytest.raises(rc.BadInput, match="more than one puzzle"):
        rc.load(file)
