"""Random solutions, told in many styles: each is credited, and none is once a move is made illegal."""

import json
import random

import pytest

import rivercross as rc
from rivercross.answers.judging import Judge
from rivercross.rules.jugs import DRAIN, TAP, Pour
from rivercross.rules.puzzle import Refusal

COUNTS = ["no", "one", "two", "three", "four"]
LAYOUTS = [
    lambda steps: " ".join(f"{step}." for step in steps),
    lambda steps: "\n".join(f"- {step}" for step in steps),
    lambda steps: (
        "Here is a plan:\n\n"
        + "\n".join(f"{n}. **{step}.**\n   - All is well." for n, step in enumerate(steps, 1))
    ),
    lambda steps: (
        "\n\n".join(f"### Step {n}\n{step}." for n, step in enumerate(steps, 1)) + "\n\nThat solves it!"
    ),
    lambda steps: (
        "| Step | Action |\n|---|---|\n" + "\n".join(f"| {n} | {step} |" for n, step in enumerate(steps, 1))
    ),
    lambda steps: "；".join(f"第{n}步：{step}" for n, step in enumerate(steps, 1)),
]


def english(puzzle, move):
    many = {kind.name for kind in puzzle.cast.kinds if kind.number > 1}
    who = " and ".join(
        f"{COUNTS[n]} {name}{'s' * (n > 1)}" if name in many else name for name, n in move.load
    )
    return f"{who} {'will cross the river' if move.origin == 'left' else 'will come back'}"


def chinese(puzzle, move):
    kinds = [(puzzle.cast.by_name[name], n) for name, n in move.load]
    who = "和".join(f"{n}个" * (kind.number > 1) + kind.label.zh for kind, n in kinds)
    return who + ("过河" if move.origin == "left" else "返回")


def arrows(puzzle, move):
    who = " + ".join(name for name, n in move.load for _ in range(n))
    return f"{who} ->" if move.origin == "left" else f"<- {who}"


def pouring(puzzle, move):
    jugs = {name: f"the {size}-litre jug" for name, size in zip(puzzle.names, puzzle.sizes, strict=True)}
    if move.source == TAP:
        return f"Fill {jugs[move.target]} up to the brim"
    if move.target == DRAIN:
        return f"Empty {jugs[move.source]}"
    return f"Carefully pour {move.amount} litres from {jugs[move.source]} into {jugs[move.target]}"


def pouring_in_chinese(puzzle, move):
    jugs = {name: f"{size}升桶" for name, size in zip(puzzle.names, puzzle.sizes, strict=True)}
    if move.source == TAP or move.target == DRAIN:
        return f"把{jugs[move.target]}装满" if move.source == TAP else f"把{jugs[move.source]}倒空"
    return f"从{jugs[move.source]}往{jugs[move.target]}里倒{move.amount}升水"


def other_crossing(puzzle, move, draw):
    kinds = draw.sample(puzzle.cast.kinds, draw.randint(1, 2))
    load = {kind.name: draw.randint(1, min(kind.number, 2)) for kind in kinds}
    rowers = {"farmer": 1} if "farmer" in puzzle.cast.position else {}  # who would be implied
    return move._replace(load=tuple((rowers | load).items()))


def other_pour(puzzle, move, draw):
    return Pour(*draw.sample(puzzle.names, 2), draw.randint(1, 5))


RIVERS = [("monks", {}), ("monks", {"monks": 4, "monsters": 4, "seats": 3}), ("couples", {}), ("family", {})]
RIVERS += [("wolf-goat-cabbage", {}), ("bridge", {"times": [1, 3, 6, 8, 12]})]
JUGS = [("jugs", {}), ("jugs", {"sizes": [4, 9], "tap": True, "any": 6})]
CASES = [(*river, [english, chinese, arrows], other_crossing) for river in RIVERS]
CASES += [(*jugs, [pouring, pouring_in_chinese], other_pour) for jugs in JUGS]


@pytest.mark.parametrize(
    ("name", "settings", "styles", "other"), CASES, ids=lambda each: json.dumps(each, default=lambda _: "")
)
def test_an_illegal_move_is_never_credited(name, settings, styles, other):
    puzzle, draw = rc.load(name, **settings), random.Random(3)
    judge = Judge(puzzle)
    for solution in rc.sample(puzzle, 25, seed=1):
        style, layout = draw.choice(styles), draw.choice(LAYOUTS)
        text = layout([style(puzzle, move) for move in solution.moves])
        assert judge.check(text).moves == solution.moves, text
        moves, at = list(solution.moves), draw.randrange(solution.length)
        moves[at] = other(puzzle, moves[at], draw)
        if isinstance(puzzle.attempt(solution.states[at], moves[at]), Refusal):
            text = layout([style(puzzle, move) for move in moves])
            assert not judge.check(text), text
