"""A search that gives up says what was too large, and advises only what can work."""

import pytest

import rivercross as rc
from rivercross.solver import solving
from rivercross.solver.engine import Engine
from rivercross.support import limits
from rivercross.support.limits import Meter

WALKERS = rc.load("bridge", times=range(1, 41)).document
QUARREL = {"rules": [{"never": "A and B and not C"}]}


def reason(ask, *arguments, **options):
    with pytest.raises(rc.GaveUp) as caught:
        ask(*arguments, **options)
    assert caught.value.code == "max_states"
    return str(caught.value)


@pytest.fixture
def small_machine(monkeypatch):
    monkeypatch.setattr(limits, "DEFAULT_STATES", 10_000)


def test_a_limit_that_the_caller_lowered_can_be_raised():
    assert "higher --max-states" in reason(rc.solve, rc.load("monks"), max_states=3)


@pytest.mark.usefixtures("small_machine")
def test_no_limit_would_hold_forty_walkers_with_a_rule():
    said = reason(rc.solve, rc.load(WALKERS | QUARREL))
    assert "10^13" in said  # 2 ** 41 states
    assert "--max-states" not in said


@pytest.mark.usefixtures("small_machine")
def test_a_puzzle_that_a_larger_machine_would_hold():
    puzzle = rc.load("jugs", sizes=[97, 89, 83, 79], tap=True, goal=[50, 70, 31, 0], minimize="volume")
    assert "higher --max-states" in reason(rc.solve, puzzle)


@pytest.mark.usefixtures("small_machine")
def test_too_many_loads_are_not_called_states():
    said = reason(rc.solve, rc.load(WALKERS | QUARREL, seats=20))
    assert "moves to try" in said
    assert "--max-states" not in said


def test_too_many_paths_are_not_called_states():
    said = reason(rc.count, rc.load("couples", couples=4, seats=3), max_states=20_000)
    assert "paths" in said
    assert "--optimal" in said


def test_the_same_optimum_for_a_thousand_walkers_everywhere():
    """With two seats, Rote's formula for the times 1 to n: each further pair costs its slower plus 5."""
    times, best = range(1, 1001), 2 + sum(slower + 5 for slower in range(4, 1001, 2))
    solution = rc.solve(puzzle := rc.load("bridge", times=times))
    assert solution.cost == best
    assert rc.check(puzzle, solution.to_answer(), strict=True).verdict == "optimal"
    assert rc.solve(rc.load("bridge", times=times, max_cost=best))
    assert rc.solve(rc.load("bridge", times=times, max_cost=best - 1)).to_dict()["best"] == best


def test_a_limit_that_holds_every_state_is_enough():
    puzzle = rc.load("bridge", times=[n * n + 1 for n in range(6)], seats=3)
    assert rc.solve(puzzle, search="ucs", max_states=2**7)


def test_long_counts_take_room_too():
    """The plain search has room for every state here, but not for the counts that it keeps with them."""
    puzzle = rc.load("monks", monks=200, monsters=200, seats=4)
    roomy = Meter()
    tally = Engine(solving.analyse(puzzle, roomy), roomy).count_optimal(named=True)
    assert tally.ways == rc.count(puzzle, optimal=True, named=True)
    tight = Meter(max_states=roomy.stored + 10)
    with pytest.raises(rc.GaveUp):
        Engine(solving.analyse(puzzle, tight), tight).count_optimal(named=True)
