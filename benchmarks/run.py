"""The CPU time and peak memory of whole commands, beside their yardsticks. Prints Markdown.

run.py [NAME...]     the rows whose names begin so, or all of them; an unknown name lists the names
"""

import compileall
import hashlib
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from threading import Timer
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PATIENCE = 300  # seconds that one run may take
MEMORY = 4 << 30  # bytes
MOST_RUNS = 7
ENOUGH = 6  # seconds, after which a command is not run again

# The jobs of yardsticks.py. One that needs a package is left out where that is not installed.
LABELS = {
    "list": "tight DFS",
    "bridge": "dynamic programming",
    "conflicts": "BFS over bit sets",
    "timed": "NumPy",
    "volume": "Dijkstra",
    "downward": "Fast Downward",
    "graphillion": "Graphillion",
    "networkx": "NetworkX",
    "rustworkx": "rustworkx",
}
PACKAGES = {"downward": "up_fast_downward"} | {job: job for job in ("graphillion", "networkx", "rustworkx")}

CHANCE = Random(1)
TIMES = [CHANCE.randint(1, 1000) for _ in range(1000)]
CONFLICTS = CHANCE.sample(list(combinations(range(22), 2)), 23)  # a tenth of the pairs
FLOORS = ["first", "second", "third", "fourth"]
LIFTED = [(0, 0), (1, 0), (1, 0), (2, 2), (2, 2), (0, 0), (0, 0)]  # the floors of each chip and its generator


def walkers(number, quarrels=0):
    cast = {f"w{n}": {"time": time} for n, time in enumerate(TIMES[:number])}
    rules = [{"never": f"w{n} and w{n + 1} and not w{n + 2}"} for n in range(0, 3 * quarrels, 3)]
    return {"scene": "bridge", "cast": cast, "boat": {"seats": 2}, "rules": rules}


def lift():
    start = {floor: {} for floor in FLOORS[1:3]}
    for pair, floors in enumerate(LIFTED, 1):
        for part, floor in zip(("chip", "generator"), floors, strict=True):
            if floor:
                start[FLOORS[floor]][f"{part}{pair}"] = 1
    return {
        "places": FLOORS,
        "routes": list(pairwise(FLOORS)),
        "families": {"count": len(LIFTED), "members": ["chip", "generator"]},
        "boat": {"seats": 2},
        "start": start,
        "rules": [{"never": "own.chip and generator and not own.generator"}],
    }


FILES = {
    "crowd.json": {
        "cast": {"shepherd": 1000, "wolf": 500},
        "boat": {"seats": 10},
        "rules": [{"never": "0 < shepherd < wolf"}],
    },
    "walkers.json": walkers(1000),
    "army.json": {
        "cast": {f"k{n}": {"count": 5000, "time": TIMES[n]} for n in range(20)},
        "boat": {"seats": 2},
    },
    "twenty.json": {"cast": {f"p{n}": 1 for n in range(20)}, "boat": {"seats": 4, "rowers": ["p0", "p1"]}},
    "ferryman.json": {
        "cast": {"ferryman": 1} | {f"item{n}": 1 for n in range(22)},
        "boat": {"seats": 12, "rowers": ["ferryman"]},
        "rules": [{"never": f"item{one} and item{other} and not ferryman"} for one, other in CONFLICTS],
    },
    "quarrel.json": walkers(18, quarrels=1),
    "quarrels.json": walkers(22, quarrels=3),
    "island.json": walkers(13) | {"places": ["left", "island", "right"]},
    "lift.json": lift(),
}


def spaced(*sequences):
    return " ".join(str(number) for numbers in sequences for number in numbers)


def by_peers(size):
    return [f"{job} {size}" for job in ("monks", "networkx", "rustworkx")]


# Each row's command, and then the arguments of its yardsticks.
ROWS = {
    "classic": ["solve", *by_peers("3 3 2")],
    "monks-300": ["solve monks=300 monsters=150 seats=10", *by_peers("300 150 10")],
    "monks-1000": ["solve monks=1000 monsters=500 seats=10", "monks 1000 500 10"],
    "monks-10000": ["solve monks=10000 monsters=5000 seats=10"],
    "monks-chain": ["solve monks=100000 monsters=100000 seats=4 --json", *by_peers("100000 100000 4")],
    "monks-sample": ["solve monks=1000 monsters=500 seats=10 --sample 10 --seed 1"],
    "monks-list": ["solve monks=6 --all --format classic", "list 6 3"],
    "monks-stream": ["solve monks=7 --all --json --limit 100000"],
    "count-1000": ["count --optimal crowd.json", "monks 1000 500 10"],
    "count-3000": ["count --optimal monks=3000 monsters=1500 seats=10"],
    "count-3004": ["count --optimal monks=3004 monsters=1500 seats=10"],
    "count-chain": ["count --optimal monks=100000 monsters=100000 seats=4", "monks 100000 100000 4"],
    "count-all": ["count monks=20 monsters=16 seats=3", "graphillion 20 16 3"],
    "couples-10": ["count --optimal couples couples=10 seats=4", "couples 10 4"],
    "couples-1000": ["count --optimal couples couples=1000 seats=4"],
    "walkers": ["solve walkers.json seats=3", f"bridge 3 {spaced(TIMES)}"],
    "army": ["solve army.json --json"],
    "twenty": ["solve twenty.json"],
    "ferryman": ["solve ferryman.json", f"conflicts 22 12 {spaced(*CONFLICTS)}"],
    "mixed-18": [
        "solve quarrel.json",
        *(f"{job} 0 1 2 {spaced(TIMES[:18])}" for job in ("timed", "downward")),
    ],
    "mixed-22": ["solve quarrels.json"],
    "mixed-island": ["solve island.json"],
    "mixed-lift": ["solve lift.json", f"lift {spaced(*LIFTED)}"],
    "jugs-long": ["solve jugs sizes=999979,999983 tap=true any=123455 --json", "jugs 123455 999979 999983"],
    "jugs-wide": ["solve jugs sizes=100003,50021,49999 tap=true any=1", "jugs 1 100003 50021 49999"],
    "jugs-volume": [
        "solve jugs sizes=61,47,37,29 tap=true goal=30,20,11,0 minimize=volume",
        "volume 61 47 37 29 30 20 11 0",
    ],
    "grade": ["grade answers.jsonl"],
    "generate": ["generate 1000"],
    "generate-impossible": ["generate 100 --impossible 0.5"],
    "generate-10": ["generate 10 --level 10"],
    "generate-14": ["generate 4 --level 14"],
}
SCRIPTS = {"reading": ["answers.py", "--read"], "rewards": ["rewards.py"]}  # these print their own figures


class Run(NamedTuple):
    seconds: float
    megabytes: float


def once(command):
    import resource

    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    child = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=confine
    )
    alarm = Timer(PATIENCE, child.kill)
    alarm.start()
    _, child.returncode, usage = os.wait4(child.pid, 0)
    alarm.cancel()
    if child.returncode:
        sys.exit(f"this failed: {' '.join(command)[:200]}")
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte)


def measure(commands):
    """Each command's best run. They take turns, so that a slow spell of the machine falls on all alike."""
    runs = [[] for _ in commands]
    for _ in range(MOST_RUNS):
        for command, taken in zip(commands, runs, strict=True):
            if sum(run.seconds for run in taken) < ENOUGH:
                taken.append(once(command))
    return map(min, runs)


@cache
def printed(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        if {"classic", "list"} & set(command):
            return hashlib.file_digest(child.stdout, "sha256").hexdigest()
        # The answer comes first. Reading on would swell this process, whose peak its children inherit.
        return child.stdout.read(10_000).decode()


def same_answer(ours, theirs):
    if "classic" in ours:
        return printed(*ours) == printed(*theirs)
    result = dict(re.findall(r'"(cost|count)": "?(\d+)', printed(*ours, "--json")))
    answer = [result[key] for key in ("cost", "count") if key in result]
    return bool(answer) and printed(*theirs).split()[: len(answer)] == answer


def print_row(name, work, *yardsticks):
    if name == "grade":  # in a process of its own, since a child's peak memory starts from its parent's
        code = "import answers, pathlib, sys; answers.write_answers(pathlib.Path(sys.argv[1]), 100_000)"
        subprocess.run([sys.executable, "-c", code, Path("answers.jsonl").resolve()], cwd=HERE, check=True)
    ours = [str(Path(sys.executable).with_name("rivercross")), *work.split()]
    jobs = [arguments.split() for arguments in yardsticks]
    jobs = [job for job in jobs if job[0] not in PACKAGES or find_spec(PACKAGES[job[0]])]
    theirs = [[sys.executable, str(HERE / "yardsticks.py"), *job] for job in jobs]
    mine, *others = measure([ours, *theirs])
    ratios = []
    for (job, *_), command, other in zip(jobs, theirs, others, strict=True):
        if not same_answer(ours, command):
            sys.exit(f"the answers differ: {name}, {job}")
        to_two_digits = float(f"{other.seconds / mine.seconds:.2g}")
        ratios.append(f"{LABELS.get(job, 'BFS')} {to_two_digits:g}×")
    print(
        f"| {name} | `{work}` | {mine.seconds:.2f} s | {mine.megabytes:.0f} MB | {', '.join(ratios)} |",
        flush=True,
    )


def chosen(table, names):
    return [name for name in table if name.startswith(names)]


if __name__ == "__main__":
    names = tuple(sys.argv[1:]) or ("",)
    if not all(chosen(ROWS | SCRIPTS, name) for name in names):
        sys.exit(f"the names are: {' '.join(ROWS | SCRIPTS)}")
    compileall.compile_dir(HERE.parent / "src", quiet=1)  # as an installed package is
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| name | command | time | memory | times faster than |\n|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for file, document in FILES.items():
            Path(file).write_text(json.dumps(document))
        for name in chosen(ROWS, names):
            print_row(name, *ROWS[name])
        for name in chosen(SCRIPTS, names):
            print(f"\n{name}:", flush=True)
            script, *arguments = SCRIPTS[name]
            subprocess.run([sys.executable, HERE / script, *arguments], check=True)
