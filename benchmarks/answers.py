"""A large file of answers to grade: `python benchmarks/answers.py FILE [ROWS]`."""

import json
import sys
from pathlib import Path
from random import Random

import rivercross as rc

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


if __name__ == "__main__":
    write_answers(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
