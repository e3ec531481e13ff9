"""Running many independent jobs on all cores, in order and in flat memory."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Generic, TypeVar

from ..format.parameters import NumberLike, integer

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_JOBS = 1024
_TRIAL_SECONDS = 0.004
_WORTH_PROCESSES_SECONDS = 0.1
_CHUNK_SECONDS = 0.02


def process_count(jobs: NumberLike | None) -> int:
    """The number of processes to use: `jobs`, or for None one on each core."""
    if jobs is not None:
        return integer("jobs", jobs, 1, _MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    # On Ctrl-C a worker finishes its chunk, and the parent hands out no more.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _run_chunk(function: Callable[[Item], Result], chunk: Sequence[Item]) -> list[Result]:
    # SIGTERM waits for the end of the chunk, so that no file is left half written. Not on Windows.
    mask = getattr(signal, "pthread_sigmask", None)
    before = mask and mask(signal.SIG_BLOCK, [signal.SIGTERM])
    try:
        return [function(item) for item in chunk]
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)


def _in_processes(
    function: Callable[[Item], Result], items: Sequence[Item], processes: int, size: int
) -> Generator[Result, None, None]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pending: deque[Future[list[Result]]] = deque()
    # Windows waits on at most 61 processes.
    pool = ProcessPoolExecutor(min(processes, len(items), 61), initializer=_start_worker)
    try:
        for start in range(0, len(items), size):
            pending.append(pool.submit(_run_chunk, function, items[start : start + size]))
            if len(pending) > 4 * processes:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise ChildProcessError("a worker process ended abruptly") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _ordered_map(
    function: Callable[[Item], Result], items: Sequence[Item], processes: int
) -> Generator[Result, None, None]:
    """`map`, moving to worker processes once the first items show that they would pay."""
    spent = 0.0
    for done, item in enumerate(items, 1):
        start = time.perf_counter()
        result = function(item)
        spent += time.perf_counter() - start
        yield result
        left, each = len(items) - done, spent / done
        worthwhile = spent > _TRIAL_SECONDS and left * each > _WORTH_PROCESSES_SECONDS
        if processes > 1 and left > 1 and worthwhile:
            size = max(1, min(int(_CHUNK_SECONDS / each), left // (4 * processes)))
            yield from _in_processes(function, items[done:], processes, size)
            return


class Batch(Generic[Result]):
    """A function's results in order, computed as they are read. They can be read once."""

    def __init__(
        self, function: Callable[[Item], Result], items: Sequence[Item], processes: int
    ) -> None:
        self._count, self._results = len(items), _ordered_map(function, items, processes)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Result]:
        return self._results

    def close(self) -> None:
        """Wait for the jobs that have started, and drop the others."""
        self._results.close()
