"""The results of many files, which read as a success only if every one is."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Generic

from ..inputs.parameters import NumberLike, integer
from ..system.parallel import Item, Result, lazy_map

_MAX_JOBS = 1024


def process_count(jobs: NumberLike | None) -> int:
    """The number of processes to use: `jobs`, or for None one on each core."""
    if jobs is not None:
        return integer("jobs", jobs, 1, _MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Batch(Generic[Result]):
    """Results in order, computed when they are first read. It is true if all of them are.

    If the work was cut short, reading what is missing raises `RuntimeError`.
    """

    def __init__(
        self, function: Callable[[Item], Result], items: Sequence[Item], processes: int
    ) -> None:
        self._count, self._pending = len(items), lazy_map(function, items, processes)
        self._kept: list[Result] = []
        self._used = self._streamed = False

    def _next(self) -> Result:
        self._used = True
        for result in self._pending:
            return result
        raise RuntimeError("this batch was closed or failed before its end: make a new one")

    def _result(self, index: int) -> Result:
        if self._streamed:
            raise RuntimeError("this batch was streamed, and has kept no results")
        while len(self._kept) <= index:
            self._kept.append(self._next())
        if len(self._kept) == self._count:
            self.close()
        return self._kept[index]

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Result]:
        return map(self._result, range(self._count))

    def __bool__(self) -> bool:
        # The list does all the work, also after a failure.
        return self._count > 0 and all(list(self))

    @property
    def ok(self) -> bool:
        """Do all the work, and say whether every result is ok."""
        return bool(self)

    def stream(self) -> Iterator[Result]:
        """The results in flat memory, in place of any other use."""
        if self._used or self._streamed:
            raise RuntimeError("only a new batch can be streamed")
        self._streamed = True
        return (self._next() for _ in range(self._count))

    def close(self) -> None:
        """Wait for the jobs that have started, and drop the others."""
        self._used = True
        self._pending.close()

    def __repr__(self) -> str:
        good = sum(map(bool, self._kept))
        unread = self._count - len(self._kept)
        return f"<Batch: {good} ok, {len(self._kept) - good} not ok, {unread} unread>"

    def __del__(self) -> None:
        if not self._used:
            message = "a batch was never read, so it did nothing: iterate over it, or assert it"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
