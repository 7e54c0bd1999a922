"""Spreading rows of work over processes, without losing their order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from rivercross.support.errors import GaveUp
from rivercross.support.reasons import Reason

if TYPE_CHECKING:  # multiprocessing is slow to import, and one job does without it
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Item = TypeVar("Item")
Result = TypeVar("Result")

_IN_FLIGHT = 64


def in_order(
    function: Callable[[Item], Result], items: Iterable[Item], executor: Executor | None
) -> Generator[Result]:
    """Like `executor.map`, but it reads only a little ahead. Closing it cancels the work not yet begun."""
    if executor is None:
        yield from map(function, items)
        return
    waiting: deque[Future[Result]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(function, item))
            while waiting and (len(waiting) >= _IN_FLIGHT or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


@contextmanager
def workers(jobs: int) -> Generator[Executor | None]:
    """So many processes, which end with the block or with this process; or None for one job."""
    if jobs == 1:
        yield None
        return
    with _WorkerPool(jobs) as pool:
        try:
            yield pool
        except BrokenExecutor:
            died = Reason(
                "out_of_memory", "a worker process died, most likely for lack of memory; try fewer --jobs"
            )
            raise GaveUp(died) from None


class _WorkerPool(ThreadPoolExecutor):
    """Each thread hands its work to an idle process, and waits for the result.

    The workers of a `ProcessPoolExecutor` share one queue, so killing one in the middle of a message hangs
    the pool. Here each has a pipe of its own, and any may be killed at any time.
    """

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        # Ctrl-C reaches every process, and only this one should answer it. Workers inherit the setting.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._workers = [self._start_worker() for _ in range(jobs)]
        finally:
            signal.signal(signal.SIGINT, handler)

    def submit(self, fn: Callable[..., Result], /, *args: object, **kwargs: object) -> Future[Result]:
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """End the workers now, without waiting for their work."""
        self._kill_workers()
        super().shutdown(wait, cancel_futures=cancel_futures)
        for worker in self._workers:
            worker.join()

    def _start_worker(self) -> "BaseProcess":
        from multiprocessing import get_context

        context = get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            worker.start()
        self._idle.put(ours)
        return worker

    def _run(self, work: Callable[[], Result]) -> Result:
        pipe = self._idle.get()
        try:
            pipe.send(work)
            outcome: Result | Exception = pipe.recv()
        except (EOFError, OSError):
            self._kill_workers()
            raise BrokenExecutor from None
        finally:
            self._idle.put(pipe)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _kill_workers(self) -> None:
        for worker in self._workers:
            worker.kill()


def _serve(pipe: "Connection") -> None:
    """A worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(work: Callable[[], object]) -> object:
    try:
        return work()
    except Exception as error:
        return error.with_traceback(None)  # which would keep a search's memory


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
