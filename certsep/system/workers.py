"""A pool of fresh interpreters, which inherit no lock and end with their parent."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Future
from multiprocessing import Pipe, current_process, resource_tracker
from threading import Event, Thread
from typing import Any

from loky import ProcessPoolExecutor

from .files import deferred
from .processor import require_default_modes

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_function: Callable[[Any], Any]  # in a worker, what it applies to each item


def _end_with_parent(lifeline: Any) -> None:
    with deferred(signal.SIGTERM):  # It must go to the main thread, which may be writing a file.
        lifeline.poll(None)
        os.kill(os.getpid(), signal.SIGTERM)
        Event().wait()


def _start_worker(function: Callable[[Any], Any], lifeline: Any) -> None:
    global _function
    _function = function
    # On Ctrl-C a worker finishes its chunk, and the parent hands out no more.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()


def _run_chunk(chunk: Sequence[Any]) -> list[Any]:
    require_default_modes()
    results = [_function(item) for item in chunk]
    require_default_modes()  # A library that the chunk loaded may have changed them.
    return results


def in_processes(
    function: Callable[[Any], Any], items: Sequence[Any], processes: int, size: int
) -> Generator[Any, None, None]:
    """`map` in so many processes, which get `size` items at a time."""
    if current_process().daemon:  # A worker of the user's own pool may have no children.
        yield from (function(item) for item in items)
        return
    if os.name == "posix":
        resource_tracker.ensure_running()  # loky would start it below, which ends the deferral.
    pending: deque[Future[list[Any]]] = deque()
    lifeline, held = Pipe(duplex=False)
    count = min(processes, len(items), 61)  # Windows waits on at most 61 processes.
    pool = ProcessPoolExecutor(
        count, initializer=_start_worker, initargs=(function, lifeline), env=_ONE_THREAD
    )
    with lifeline, held, pool:
        try:
            for start in range(0, len(items), size):
                with deferred(signal.SIGINT):  # A worker inherits this while it starts.
                    pending.append(pool.submit(_run_chunk, items[start : start + size]))
                if len(pending) > 4 * processes:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor:
            raise ChildProcessError("a worker process was killed, or ran out of memory") from None
        finally:
            for future in pending:
                future.cancel()
