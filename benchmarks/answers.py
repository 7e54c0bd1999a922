"""Answers to time `check` on.

python benchmarks/answers.py FILE [ROWS]      write lists of names, to grade
python benchmarks/answers.py --read [FILE]    time the reading of prose, short forms and the longest texts

With a FILE, `--read` also times its rows, each of which has a `puzzle`, `settings` and an `answer`.
"""

import json
import sys
import time
from functools import partial
from pathlib import Path
from random import Random

import rivercross as rc
from rivercross.answers.judging import Judge
from rivercross.rules.jugs import DRAIN, TAP
from rivercross.support import limits

SETTINGS = {"pairs": 5, "seats": 3}
PLANS = 2_000
WRAPPINGS = ("{}", "moves = {}", "```python\nmoves = {}\n```", "Here is the plan.\n<answer>{}</answer>")


def write_answers(path: str | Path, rows: int) -> None:
    """Write name-list answers to five actors and their agents, the same on every run.

    Each is a random optimal solution with its passengers shuffled, so almost no two are alike.
    Two in five are then spoilt: by a detour, an early stop or a wrong passenger.
    """
    random = Random(1)
    solutions = rc.sample(rc.load("actors", **SETTINGS), PLANS, seed=1)
    plans = [[[_short(name) for name, _ in move.load] for move in solution.moves] for solution in solutions]
    with Path(path).open("w", encoding="utf-8") as file:
        for number in range(1, rows + 1):
            loads = [random.sample(load, len(load)) for load in random.choice(plans)]
            _spoil(loads, random)
            answer = random.choice(WRAPPINGS).format(json.dumps(loads))
            row = {"id": number, "puzzle": "actors", "settings": SETTINGS, "answer": answer}
            file.write(json.dumps(row) + "\n")


def _short(name: str) -> str:
    return name.replace("agent", "A_").replace("actor", "a_")


def _spoil(loads: list[list[str]], random: Random) -> None:
    at, chance = random.randrange(1, len(loads)), random.random()
    if chance < 0.1:
        loads[at:at] = [loads[at]] * 2
    elif chance < 0.2:
        del loads[at:]
    elif chance < 0.4:
        loads[at][0] = f"{random.choice('Aa')}_{random.randint(1, SETTINGS['pairs'])}"


# Prose of the length and the shape of a chat model's reply: an introduction, explained steps and a summary

OPENING = """This is a classic puzzle, and the key is to think about what must never happen along the way.
Each step has to keep the rules, so let's work through it carefully and check the result every time.

### Step-by-step solution
"""
CLOSING = """
### Why this works
At no point is a rule broken, and the goal is reached in {} steps. The trick is that a step which seems
to undo earlier work is sometimes needed. Let me know if you would like to try another puzzle!"""
TOLD = [
    ("wolf-goat-cabbage", {}),
    ("monks", {}),
    ("bridge", {}),
    ("jugs", {"sizes": [3, 5], "tap": True, "any": 4}),
]


def _crossing(puzzle, move, state):
    def named(group):
        return " and ".join(f"{n} {name}s" if n > 1 else name for name, n in group.items()) or "nobody"

    way = "cross to the far side" if move.origin == "left" else "return to the starting side"
    banks = (
        f"   - {place.title()} bank: {named(group)}" for place, group in state.to_dict()["places"].items()
    )
    return "\n".join([f"**{named(dict(move.load))} {way}.** This is safe, since no rule is broken.", *banks])


def _pour(puzzle, move, state):
    jugs = {name: f"the {size}-liter jug" for name, size in zip(puzzle.names, puzzle.sizes, strict=True)}
    if move.source == TAP or move.target == DRAIN:
        action = (
            f"Fill {jugs[move.target]} completely" if move.source == TAP else f"Empty {jugs[move.source]}"
        )
    else:
        action = f"Pour water from {jugs[move.source]} into {jugs[move.target]}"
    levels = " and ".join(f"{jugs[name]} has {n} liters" for name, n in state.by_name().items())
    return f"**{action}.**\n   - This is an important part of the method.\n   - Now {levels}."


def prose_rows():
    for name, settings in TOLD:
        puzzle = rc.load(name, **settings)
        tell = _pour if name == "jugs" else _crossing
        for solution in rc.sample(puzzle, 100, seed=1):
            steps = enumerate(zip(solution.moves, solution.states[1:], strict=True), 1)
            plan = "".join(f"\n{n}. {tell(puzzle, *step)}\n" for n, step in steps)
            yield puzzle, OPENING + plan + CLOSING.format(solution.length)


LONGEST = {
    "a table of bars": "|\n" * (limits.PROSE_CHARACTERS // 2),
    "crossings in words": "Two monks cross. One monk returns. " * (limits.PROSE_CHARACTERS // 35),
    "one letter": "M" * limits.PROSE_CHARACTERS,
    "U+FDFA": "\ufdfa" * (limits.ANSWER_BYTES // 3),
    "a list of names": json.dumps([["monk", "monster"]] * (limits.ANSWER_BYTES // 21)),
}


def _seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def _rate(name, rows):
    length = sum(len(answer) for _, answer in rows) // len(rows)
    seconds = min(_seconds(lambda: [rc.check(*row) for row in rows]) for _ in range(3))
    print(f"| `rc.check`, {name} of {length:,} characters | {len(rows) / seconds:,.0f} a second |")


def time_reading(path=None):
    print("| work | CPU time |\n|---|---|")
    rows = list(prose_rows())
    if not all(rc.check(*row) for row in rows):
        sys.exit("the generated prose is not read")
    _rate("generated prose", rows)
    if path:
        rows = map(json.loads, Path(path).read_text(encoding="utf-8").strip().split("\n"))
        _rate(
            Path(path).name,
            [(rc.load(row["puzzle"], **row.get("settings", {})), row["answer"]) for row in rows],
        )
    judge = Judge(rc.load("actors", **SETTINGS), strict=True)
    answers = [solution.to_answer() for solution in rc.sample(judge.puzzle, PLANS, seed=1)]
    seconds = _seconds(lambda: list(map(judge.check, answers)))
    print(f"| one strict judge, short forms | {PLANS / seconds:,.0f} a second |")
    for name, text in LONGEST.items():
        seconds = _seconds(partial(rc.check, rc.load("monks"), text))
        print(f"| {name}, {len(text):,} characters | {seconds:.2f} s |")


if __name__ == "__main__":
    if sys.argv[1] == "--read":
        time_reading(*sys.argv[2:])
    else:
        write_answers(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
