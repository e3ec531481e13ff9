"""A pool of worker processes that ends with its parent, and inherits no lock."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import current_process, parent_process
from threading import Thread
from typing import Any, TypeVar

from .processor import require_default_modes

Item = TypeVar("Item")
Result = TypeVar("Result")

_function: Callable[[Any], Any]  # in a worker, what it applies to each item


def _forget_unfinished_imports() -> None:
    """A fork copies the imports that other threads had begun, with locks that nobody will free."""
    locks = getattr(sys.modules["_frozen_importlib"], "_module_locks", {})
    for name in list(locks):
        if getattr(getattr(sys.modules.get(name), "__spec__", None), "_initializing", False):
            del sys.modules[name]
    locks.clear()


def _end_with_parent() -> None:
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
    Thread(target=_end_with_parent, daemon=True).start()


def _run_chunk(chunk: Sequence[Any]) -> list[Any]:
    require_default_modes()
    return [_function(item) for item in chunk]


def in_processes(
    function: Callable[[Item], Result], items: Sequence[Item], processes: int, size: int
) -> Generator[Result, None, None]:
    """`map` in so many processes, which get `size` items at a time."""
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
