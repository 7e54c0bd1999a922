import json
import math
import pickle
from random import Random

import pytest
from oracles.brute_force import graph_of, naive, optimum

import rivercross as rc


@pytest.fixture
def searches(monkeypatch):
    """The states from which a game has searched for a hint."""
    begun, search = [], rc.Game._search
    monkeypatch.setattr(rc.Game, "_search", lambda game: (begun.append(game.state), search(game)))
    return begun


@pytest.mark.parametrize("slack", [None, 4])
@pytest.mark.parametrize("family", ["outnumber", "pairs", "conflict", "weights", "bridge", "jugs"])
def test_a_random_game_agrees_with_the_brute_force_and_with_check(family, slack):
    [row], random = rc.generate(1, family=family, level=1), Random(0)
    budget = math.inf if slack is None else row["best"] + slack
    puzzle = rc.load(row["puzzle"], max_cost=slack and budget)
    game, model, played = rc.Game(puzzle), naive(json.loads(row["puzzle"])), []
    for _ in range(12):
        steps = [step for step in model.moves(model.start) if step[2] <= budget]
        assert [move.to_dict() for move in game.legal_moves()] == [move for move, _, _ in steps]
        assert game.distance() == optimum(model, graph_of(model), budget)[0]
        if distance := game.distance():
            _, _, price = steps[game.legal_moves().index(game.hint())]
            game.play(game.hint())
            assert game.distance() == distance - price
            game.undo()
        else:
            assert game.hint() is None
        if steps:
            at = random.randrange(len(steps))
            move, model.start, cost = steps[at]
            budget, played = budget - cost, [*played, move]
            assert game.play(game.legal_moves()[at]).to_dict() == rc.check(puzzle, played).to_dict()


def test_text_is_one_move_and_a_wrong_one_changes_nothing():
    game = rc.Game(rc.load("wolf-goat-cabbage"))
    assert game.play("农夫带羊过河").verdict == "unfinished"
    state = game.state
    assert state.to_dict()["places"]["right"] == {"farmer": 1, "goat": 1}
    assert "right bank: farmer, goat" in str(game)
    wrong = game.play("The farmer takes the wolf back.")
    assert (wrong.verdict, wrong.step, wrong.code, game.state) == ("illegal", 2, "not_there", state)
    pour = rc.solve(rc.load("jugs")).moves[0]
    for nonsense in (
        "",
        "Hello",
        "The farmer returns alone. Then he takes the wolf.",
        "impossible",
        None,
        7,
        pour,
    ):
        assert (bool(game.play(nonsense).moves), game.state) == (False, state)
    assert len(game.play("The farmer returns alone.").moves) == 2


@pytest.mark.parametrize(
    ("name", "text", "moved"),
    [
        ("monks", '["monk", "monster"]', True),
        ("monks", "2 monsters cross to the right bank", True),
        ("monks", '[["monk", "monk"], ["monk"]]', False),
        ("jugs", "把A倒进B", True),
        ("jugs", "pour A into B, pour B into C", False),
        ("wolf-goat-cabbage", "Avoid taking the goat across", False),
        ("wolf-goat-cabbage", "Take the goat across if it rains", False),
    ],
)
def test_a_text_is_read_as_check_reads_it(name, text, moved):
    assert rc.Game(rc.load(name)).play(text).verdict == ("unfinished" if moved else "unreadable")


@pytest.mark.parametrize(("name", "text"), [("monks", "Two monsters cross."), ("jugs", "Tip A into B.")])
def test_a_game_survives_pickling(name, text):
    game = rc.Game(rc.load(name))
    game.play(text)
    distance = game.distance()
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.state, copy.distance()) == (game.state, distance)
    assert follow_hints(copy).cost == distance + 1
    assert game.undo()


def test_undo_goes_back_to_the_start_and_no_further():
    game = rc.Game(rc.load("jugs"))
    first = game.hint()
    game.play(first)
    assert (game.undo(), game.undo(), game.state, game.distance()) == (first, None, game.puzzle.start, 7)


def test_max_cost_makes_a_move_illegal():
    game = rc.Game(rc.load("bridge", max_cost=17))
    game.play("A and D cross")
    assert (game.distance(), game.hint()) == (None, None)
    report = game.play("D returns")
    assert (report.code, len(game.legal_moves())) == ("over_max_cost", 1)
    game.undo()
    assert game.distance() == 17


def test_nothing_is_legal_from_an_unsafe_start():
    game = rc.Game(rc.load("monks", monks=1, monsters=2))
    assert (game.legal_moves(), game.hint(), game.distance()) == ([], None, None)
    assert (game.play('[["monk"]]').step, game.state) == (0, game.puzzle.start)


def follow_hints(game):
    while move := game.hint():
        report = game.play(move)
    return report


def test_twenty_pairs_after_a_detour(searches):
    """The jealous husbands with four seats take 2n - 3 crossings."""
    game = rc.Game(rc.load("couples", couples=20, seats=4))
    assert game.distance() == 37
    game.play('[["wife7", "wife9"]]')
    game.play('[["wife9"]]')
    distance = game.distance()
    assert (follow_hints(game).cost, len(searches)) == (distance + 2, 2)


@pytest.mark.parametrize("n", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_many_walkers_need_one_search(n, searches):
    game = rc.Game(rc.load("bridge", times=range(1, n + 1)))
    distance = game.distance()
    report = follow_hints(game)
    assert (report.verdict, report.cost, game.distance(), len(searches)) == ("optimal", distance, 0, 1)


def test_limits_and_bad_input():
    with pytest.raises(rc.GaveUp):
        rc.Game(rc.load("monks"), max_states=3).hint()
    with pytest.raises(rc.BadInput, match="expected a puzzle"):
        rc.Game("monks")
