"""Spreading rows of work over an executor, without losing their order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import TypeVar

from rivercross.support.errors import GaveUp
from rivercross.support.reasons import Reason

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
    from rivercross.tasks.processes import WorkerPool

    with WorkerPool(jobs) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise GaveUp(
                Reason(
                    "out_of_memory", "a worker process died, most likely for lack of memory; try fewer --jobs"
                )
            ) from None
