"""Sweeping and grading in other processes: they give the same rows, and never outlive their use."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future
from contextlib import suppress
from pathlib import Path

import pytest

import rivercross as rc

PROGRAM = [sys.executable, "-m", "rivercross"]
HARD = "monks=3000000 monsters=3000000 seats=4"


class Stalled(Executor):
    """Finishes its first task once ten are waiting, and no other."""

    def __init__(self):
        self.tasks = []

    def submit(self, function, item):
        self.tasks.append((Future(), function, item))
        if len(self.tasks) == 10:
            first, function, item = self.tasks[0]
            first.set_result(function(item))
        return self.tasks[-1][0]


@pytest.mark.parametrize(
    "start",
    [
        lambda executor: rc.sweep("monks", {"monks": range(3, 99)}, executor=executor),
        lambda executor: rc.grade(
            ({"puzzle": "monks", "monks": n, "answer": ""} for n in range(3, 99)), executor=executor
        ),
    ],
    ids=["sweep", "grade"],
)
def test_closing_the_iterator_cancels_pending_work(start):
    executor = Stalled()
    rows = start(executor)
    next(rows)
    rows.close()
    assert [future.cancelled() for future, _, _ in executor.tasks] == [False] + [True] * 9


def children(pid):
    return [
        int(child)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]


@pytest.fixture
def busy(tmp_path):
    """Starts a command whose first row is quick, and whose other rows would keep two workers for minutes."""
    rows = [{"puzzle": "monks", "settings": settings, "answer": "No solution."} for settings in ("", HARD)]
    more = [rows[1] | {"settings": f"{HARD} max_cost={10**8 + n}"} for n in range(99)]
    (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows + more)))
    lines = {
        "grade": "grade rows",
        "sweep": "sweep seats=3..99 monks=3+3000000*(seats-3) monsters=monks",
    }
    started = []

    def start(command):
        child = subprocess.Popen(
            [*PROGRAM, *lines[command].split(), "--json", "--jobs", "2", "--timeout", "300"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
        started.append(child)
        assert child.stdout.readline()
        return child

    yield start
    for child in started:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux signals")
@pytest.mark.parametrize("command", ["sweep", "grade"])
class TestWorkersEnd:
    """Each worker holds the pipes open, so `communicate` returns only when the last has ended."""

    @pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL", "SIGHUP"])
    def test_with_their_parent(self, busy, command, name):
        child = busy(command)
        child.send_signal(signal.Signals[name])
        assert (child.communicate(timeout=10)[1], child.returncode) == (b"", -signal.Signals[name])

    def test_at_ctrl_c(self, busy, command):
        child = busy(command)
        os.killpg(child.pid, signal.SIGINT)
        assert (child.communicate(timeout=10)[1].strip(), child.returncode) == (
            b"rivercross: interrupted",
            130,
        )

    def test_when_one_of_them_is_killed(self, busy, command):
        child = busy(command)
        os.kill(children(child.pid)[-1], signal.SIGKILL)
        errors = child.communicate(timeout=10)[1]
        assert (child.returncode, errors.count(b"\n")) == (4, 1)


@pytest.mark.slow
def test_a_closed_pipe_ends_workers_that_are_sending_results(tmp_path):
    row = {"puzzle": "monks", "answer": [["monk", "monster"], ["monk", "monster"]] * 50}
    (tmp_path / "rows").write_text(f"{json.dumps(row)}\n" * 20_000)
    for _ in range(3):
        command = [*PROGRAM, "grade", tmp_path / "rows", "--jobs", "2"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
            assert len(child.stdout.read(500_000)) == 500_000
            child.stdout.close()
            try:
                assert (child.wait(timeout=20), child.stderr.read()) == (0, b"")
            finally:
                child.kill()


@pytest.mark.slow
def test_a_local_dask_cluster_whose_workers_cannot_see_the_puzzle_file(tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    settings = {"goat": range(1, 6), "seats": "goat-2"}
    rows = [{"puzzle": "own.toml", "goat": n % 2 + 1, "answer": [["goat"]], "n": n} for n in range(999)]
    rows.append({"puzzle": "missing.toml", "answer": ""})
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            local_directory=tmp_path,
        ) as cluster,
        Client(cluster) as client,
    ):
        monkeypatch.chdir(tmp_path)
        Path("own.toml").write_text("[cast]\ngoat = 1\n")
        assert set(client.run(os.path.exists, "own.toml").values()) == {False}
        swept = list(rc.sweep("own.toml", settings, executor=client.get_executor()))
        graded = list(rc.grade(rows, keep=["n"], executor=client.get_executor()))
    assert [row["cost"] for row in swept] == [None, None, None, 5, 3]
    assert [line["verdict"] for line in graded[-3:]] == ["unfinished", "optimal", "error"]
    assert graded == list(rc.grade(rows, keep=["n"]))
