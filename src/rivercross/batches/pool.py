"""Spreading rows of work over an executor, without losing their order."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from typing import TypeVar

from rivercross.errors import GaveUp
from rivercross.words import reasons

Item = TypeVar("Item")
Result = TypeVar("Result")

_IN_FLIGHT = 64


def in_order(
    function: Callable[[Item], Result], items: Iterable[Item], executor: Executor | None
) -> Iterator[Result]:
    """Like `executor.map`, but lazy: it reads only a little ahead, so memory stays flat."""
    if executor is None:
        yield from map(function, items)
        return
    waiting: deque[Future[Result]] = deque()
    for item in items:
        waiting.append(executor.submit(function, item))
        while waiting and (len(waiting) >= _IN_FLIGHT or waiting[0].done()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """So many processes, which end at once if the work is interrupted; or None for one job."""
    if jobs == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    others = set(active_children())
    # Ctrl-C reaches the whole process group, and only this process should answer it.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, get_context("spawn"), initializer=signal.signal, initargs=deaf) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise GaveUp(reasons.WORKER_DIED()) from None
        except BaseException:
            for worker in set(active_children()) - others:
                worker.terminate()
            # Otherwise the pool waits for ever for the rest of a result that a worker was sending.
            with suppress(KeyError, AttributeError):
                vars(pool)["_result_queue"]._writer.close()
            raise
