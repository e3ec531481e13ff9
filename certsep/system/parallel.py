"""Running many independent jobs on all cores, in order and in flat memory."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import TypeVar

from .processor import require_default_modes

Item = TypeVar("Item")
Result = TypeVar("Result")

_TRIAL_SECONDS = 0.004
_WORTH_PROCESSES_SECONDS = 1.0  # Starting two takes about a third of this.
_CHUNK_SECONDS = 0.02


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
            from .workers import in_processes  # loads loky

            size = max(1, min(int(_CHUNK_SECONDS / each), left // (4 * processes)))
            yield from in_processes(function, items[done:], processes, size)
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
                require_default_modes()
    return results
