"""The keys that list the pours, tie a rule to places, and give a rule the author's own words."""

import json

import pytest

import rivercross as rc

JUGS = {"jugs": {"barrel": {"holds": 9, "start": 9}, "A": 4, "B": 3}, "goal": {"B": 1}}
ONE_WAY = JUGS | {"pours": [["A", "drain"], ["A", "B"], ["barrel", "A"], ["B", "drain"]]}
PETS = {"cast": {"cat": 2, "dog": 1}, "boat": {"seats": 2}}
SAYS = {"en": "Cats must not crowd the dog.", "zh": "猫不能挤着狗。"}


def test_the_question_lists_the_pours():
    question = rc.ask(rc.load(ONE_WAY))
    assert (
        "Water may go only these ways: from the barrel into jug A; from jug A into jug B or the drain; "
        "from jug B into the drain. The drain takes all that is in a jug."
    ) in question
    assert "tap" not in question


@pytest.mark.parametrize(
    ("minimize", "counts"), [("moves", "emptying is one move"), ("volume", "emptyings add up")]
)
def test_an_emptying_is_said_to_count_where_there_is_no_tap(minimize, counts):
    assert counts in rc.ask(rc.load(ONE_WAY | {"minimize": minimize}))


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("pour barrel into A, pour A into barrel", "nothing can be poured from jug A into the barrel"),
        ("empty barrel", "nothing can be poured from the barrel into the drain"),
        ("pour tap into A", "nothing can be poured from the tap into jug A"),
    ],
)
def test_any_other_pour_is_refused(answer, reason):
    report = rc.check(rc.load(ONE_WAY), f"<answer>{answer}</answer>").to_dict()
    assert (report["code"], report["reason"]) == ("no_pour", reason)


def test_a_rule_at_one_place_spares_the_boat_and_the_other_bank():
    puzzle = rc.load(PETS | {"rules": [{"never": "cat == 2 and not dog", "at": "right"}]})
    assert "This rule holds only on the right bank." in rc.ask(puzzle)
    assert rc.check(puzzle, '[["cat", "cat"]]').to_dict()["place"] == "right"
    assert rc.check(puzzle, '[["dog"]]').verdict == "unfinished"


def test_the_author_s_sentence_stands_for_ours_and_solve_shows_the_condition(cli, tmp_path):
    document = PETS | {"rules": [{"never": "cat * dog > 1", "says": SAYS}], "start": {"right": {"dog": 1}}}
    puzzle = rc.load(document)
    assert "- Cats must not crowd the dog. This rule holds on both banks and in the boat." in rc.ask(puzzle)
    assert "- 猫不能挤着狗。这条规则" in rc.ask(puzzle, lang="zh")
    reason = rc.check(puzzle, '[["cat", "cat"]]').to_dict()["reason"]
    assert reason.endswith('but the rule is "Cats must not crowd the dog"')
    file = tmp_path / "pets.json"
    file.write_text(json.dumps(document))
    assert "Cats must not crowd the dog (never: cat * dog > 1)." in cli("solve", file).out


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (JUGS | {"pours": [["barel", "A"]]}, "pours[1][1]: unknown name 'barel'; did you mean 'barrel'?"),
        (JUGS | {"pours": [["drain", "A"]]}, "pours[1]: nothing can be poured from 'drain' into 'A'"),
        (JUGS | {"pours": [["A", "A"]]}, "pours[1]: nothing can be poured from 'A' into 'A'"),
        (JUGS | {"pours": [["tap", "drain"]]}, "pours[1]: nothing can be poured from 'tap' into 'drain'"),
        (JUGS | {"pours": ["A", "B"]}, """pours[1]: expected a pair such as ["from", "into"], not 'A'"""),
        (JUGS | {"pours": []}, "pours: this must not be empty"),
        (ONE_WAY | {"tap": True}, "pours: give either pours or tap = true, not both"),
        (JUGS | {"goal": {"B": 1, "pours": []}}, "goal: 'pours' is a top-level key"),
        (JUGS | {"rules": [{"never": "A", "at": "A"}]}, "rules[1]: unknown key 'at'"),
        (PETS | {"rules": [{"never": "cat", "at": ["rihgt"]}]}, "rules[1].at[1]: unknown place 'rihgt'; did"),
        (PETS | {"rules": [{"never": "cat", "at": []}]}, "rules[1].at: this must not be empty"),
        (PETS | {"rules": [{"never": "cat", "at": "left", "where": "land"}]}, "rules[1]: give either at or"),
    ],
)
def test_a_mistake_is_one_clear_error(document, message):
    with pytest.raises(rc.BadInput) as error:
        rc.load(document)
    assert str(error.value).startswith(message)


@pytest.mark.parametrize("says", ["", " ", "..."])
def test_a_sentence_with_no_words_does_not_hide_the_rule(says):
    assert "more than 1 cat" in rc.ask(rc.load(PETS | {"rules": [{"never": "cat > 1", "says": says}]}))


def test_the_new_keys_are_still_free_as_names():
    assert rc.solve(rc.load({"cast": {"pours": 1, "at": 1, "says": {"count": 1}}})).length == 1
    assert rc.solve(rc.load({"tap": True, "jugs": {"pours": 2}, "goal": {"pours": 2}})).length == 1
