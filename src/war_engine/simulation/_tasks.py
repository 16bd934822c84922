"""Sharing a range of games out among workers, and getting the results back in order."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from functools import partial
from queue import SimpleQueue
from typing import Any, SupportsIndex, TypeVar

from war_engine._checks import check_number, quote
from war_engine.simulation._job import Job
from war_engine.simulation._numba import has_numba

T = TypeVar("T")

# Takes the first game's number, a count of games, and the job that they belong to.
Task = Callable[[int, int, Job], T]

_MAX_GAMES = 2**17  # In one task. This bounds the memory.
# How long a task should take: far longer than handing it over, yet brief to a person.
_SECONDS = 0.25
_FIRST_GAMES, _MAX_GROWTH = 8, 1000  # The size of the first tasks, and how fast that may grow.
_QUEUED_A_WORKER = 4  # Tasks, finished ones included.


def check_workers(workers: SupportsIndex | None) -> int:
    """Return a valid number of workers; by default, the cores that this process may use."""
    if workers is not None:
        return check_number(workers, "workers", 1, 10_000, ValueError)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def add_up(
    task: Task[T],
    games: int,
    add: Callable[[T, T], T],
    workers: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> T:
    """Add up the results of `task` over `range(games)`, telling `progress` the games done."""
    total = None
    parts = run_tasks(partial(_with_end, task), games, check_workers(workers), executor)
    with closing(parts):
        for part, done in parts:
            total = part if total is None else add(total, part)
            if progress is not None:
                progress(done)
    assert total is not None
    return total


def _with_end(task: Task[T], first: int, count: int, job: Job) -> tuple[T, int]:
    return task(first, count, job), first + count


def run_tasks(
    task: Task[T], games: int, workers: int, executor: Executor | None = None
) -> Generator[T, None, None]:
    """Yield the results of `task` over consecutive parts of `range(games)`."""
    if not isinstance(executor, Executor | None):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
            "a Dask client gives one by get_executor()"
        )
    if executor is not None:
        yield from _run_on(executor.submit, task, games, workers)
    elif has_numba():
        # A thread even for one worker: compiled code cannot see Ctrl-C, but its caller can.
        with closing(_Daemons(workers)) as threads:
            yield from _run_on(threads.submit, task, games, workers)
    else:  # Threads gain pure Python nothing, and a browser has none.
        yield from _run_on(_run_now, task, games, 1)


def _run_on(
    submit: Callable[[Callable[[], tuple[T, float]]], Future[tuple[T, float]]],
    task: Task[T],
    games: int,
    workers: int,
) -> Generator[T, None, None]:
    queue: deque[Future[tuple[T, float]]] = deque()  # In order; finished ones wait their turn.
    job, first, size = Job(games), 0, _FIRST_GAMES
    try:
        while first < games or queue:
            running = [future for future in queue if not future.done()]
            has_room = len(running) < workers and len(queue) < _QUEUED_A_WORKER * workers
            if first < games and has_room:
                # Smaller tasks toward the end let the workers finish together.
                share = max((games - first) // workers, size // 8, 1)
                count = min(size, share, games - first)
                queue.append(submit(partial(_paced, task, first, count, job)))
                first += count
                if not queue[0].done():
                    continue
            if queue[0].done():
                result, games_that_fit = queue.popleft().result()
                size = max(1, int(min(games_that_fit, _MAX_GAMES)))
                yield result
            else:
                # With a timeout, since a bare wait is deaf to Ctrl-C on Windows.
                wait(running, timeout=0.25, return_when=FIRST_COMPLETED)
    finally:
        job.stop[0] = 1
        for future in queue:
            future.cancel()


def _paced(task: Task[T], first: int, count: int, job: Job) -> tuple[T, float]:
    """Return the task's result, and how many games the next task should have."""
    start = time.perf_counter()
    result = task(first, count, job)
    seconds = max(time.perf_counter() - start, _SECONDS / _MAX_GROWTH)
    return result, count * _SECONDS / seconds


def _run_now(call: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(call())
    return future


class _Daemons:
    """Threads for tasks. A `ThreadPoolExecutor` would hold up the exit until its tasks end.

    It also refuses work once the main thread has ended, though other threads may still want odds.
    """

    def __init__(self, workers: int) -> None:
        self._unstarted, self._calls = workers, SimpleQueue[Any]()

    def submit(self, call: Callable[[], T]) -> Future[T]:
        if self._unstarted:
            try:
                threading.Thread(target=self._work, daemon=True).start()
            except RuntimeError:  # Some Pythons start no thread once the main one has ended.
                return _run_now(call)
            self._unstarted -= 1
        self._calls.put((future := Future[T](), call))
        return future

    def close(self) -> None:
        self._calls.put(None)

    def _work(self) -> None:
        for future, call in iter(self._calls.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except BaseException as error:
                    future.set_exception(error)
        self.close()  # For the next thread.
