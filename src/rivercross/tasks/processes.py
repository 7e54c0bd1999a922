"""Worker processes that never outlive the process that started them, however it ends.

The workers of a `ProcessPoolExecutor` share one queue, so killing one in the middle of a message hangs
the pool. Here each has a pipe of its own, and any may be killed at any time.
"""

import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")


class WorkerPool(ThreadPoolExecutor):
    """Each thread hands its task to an idle process, and waits for the result."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        # Ctrl-C reaches every process, and only this one should answer it. Workers inherit the setting.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._workers = [self._start_worker() for _ in range(jobs)]
        finally:
            signal.signal(signal.SIGINT, handler)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """End the workers now, without waiting for their tasks."""
        self._kill_workers()
        super().shutdown(wait, cancel_futures=cancel_futures)
        for worker in self._workers:
            worker.join()

    def _start_worker(self) -> BaseProcess:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            worker.start()
        self._idle.put(ours)
        return worker

    def _run(self, task: Callable[[], Result]) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send(task)
            result, error = pipe.recv()
        except (EOFError, OSError):
            self._kill_workers()
            raise BrokenExecutor from None
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result

    def _kill_workers(self) -> None:
        for worker in self._workers:
            worker.kill()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(task: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return task(), None
    except Exception as error:
        return None, error.with_traceback(None)  # which would keep a search's memory


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
