"""What the commands share: exit codes, messages and progress."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, TypeVar

from .. import Batch, printable

PROVED, NOT_PROVED, BAD_INPUT = 0, 1, 2
Result = TypeVar("Result")


def complain(message: str) -> None:
    """One line on standard error."""
    with suppress(OSError):  # The exit code still tells.
        print(f"certsep: {printable(message)}", file=sys.stderr)


def _bar(total: int, unit: str, items: Iterable[Result] | None = None) -> Any:
    from tqdm import tqdm

    return tqdm(items, total=total, unit=unit, leave=False)


@contextmanager
def progress(batch: Batch[Result]) -> Iterator[tuple[Iterator[Result], Callable[[str], None]]]:
    """A batch's results, and a way to print above the bar that a terminal shows for them."""
    with closing(batch):
        if len(batch) <= 2 or not sys.stderr.isatty():
            yield batch.stream(), print
            return
        with _bar(len(batch), "file", batch.stream()) as bar:
            yield iter(bar), bar.write


@contextmanager
def progress_callback() -> Iterator[Callable[[int, int], None]]:
    """A function that takes the pieces done and their total, and shows a bar on a terminal."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def show(done: int, total: int) -> None:
            if total <= 2 or not sys.stderr.isatty():
                return
            if not bars:
                bars.append(stack.enter_context(_bar(total, "piece")))
            if done == 1:
                bars[0].reset(total)
            bars[0].update()

        yield show
