"""Running many independent jobs on all cores, in order and in flat memory."""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from ..format.parameters import NumberLike

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_JOBS = 1024
_TRIAL_SECONDS = 0.004
_WORTH_PROCESSES_SECONDS = 0.1
_CHUNK_SECONDS = 0.02

_function: Callable[[Any], Any]  # in a worker, what it applies to each item


def process_count(jobs: "NumberLike | None") -> int:
    """The number of processes to use: `jobs`, or for None one on each core."""
    if jobs is not None:
        from ..format.parameters import integer

        return integer("jobs", jobs, 1, _MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _forget_unfinished_imports() -> None:
    """A fork copies the imports that other threads had begun, with locks that nobody will free."""
    locks = getattr(sys.modules["_frozen_importlib"], "_module_locks", {})
    for name in list(locks):
        if getattr(getattr(sys.modules.get(name), "__spec__", None), "_initializing", False):
            del sys.modules[name]
    locks.clear()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if hasattr(signal, "pthread_sigmask"):  # The main thread defers it while it writes a file.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    # On Ctrl-C a worker finishes its chunk, and the parent hands out no more.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _forget_unfinished_imports()
    from threading import Thread

    Thread(target=_end_with_parent, daemon=True).start()


def _run_chunk(chunk: Sequence[Any]) -> list[Any]:
    return [_function(item) for item in chunk]


def _in_processes(
    function: Callable[[Item], Result], items: Sequence[Item], processes: int, size: int
) -> Generator[Result, None, None]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import current_process

    if current_process().daemon:  # A worker of the user's own pool may have no children.
        yield from (function(item) for item in items)
        return
    pending: deque[Future[list[Result]]] = deque()
    # Windows waits on at most 61 processes.
    count = min(processes, len(items), 61)
    pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(function,))
    try:
        for start in range(0, len(items), size):
            pending.append(pool.submit(_run_chunk, items[start : start + size]))
            if len(pending) > 4 * processes:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise ChildProcessError(
            "a worker process ended abruptly: it was killed, or a script that uses several jobs "
            'lacks the guard if __name__ == "__main__"'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def lazy_map(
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


def ordered_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    processes: int,
    progress: Callable[[int, int], object] | None = None,
) -> list[Result]:
    """Every result, in order. After each, `progress` gets the number done and the total.

    The function, which each worker gets once, the items and the results must be picklable.
    """
    results = []
    with closing(lazy_map(function, items, processes)) as computed:
        for result in computed:
            results.append(result)
            if progress:
                progress(len(results), len(items))
    return results
