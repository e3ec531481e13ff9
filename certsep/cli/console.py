"""What the commands share: exit codes, messages, progress and options."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

import click

from ..api.parallel import Batch
from ..format.errors import printable

PROVED, NOT_PROVED, BAD_INPUT = 0, 1, 2
Result = TypeVar("Result")

jobs_option = click.option("--jobs", metavar="N", help="Processes to use.  [default: all cores]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
digits_option = click.option("--digits", default="30", metavar="N", help="Significant digits.")


def example(*lines: str) -> str:
    """The end of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  certsep {line}" for line in lines)


def complain(message: str) -> None:
    """One line on standard error."""
    print(f"certsep: {printable(message)}", file=sys.stderr)


@contextmanager
def progress(batch: Batch[Result]) -> Iterator[tuple[Iterator[Result], Callable[[str], None]]]:
    """A batch's results, and a way to print above the bar that a terminal shows for them."""
    with closing(batch):
        if len(batch) <= 2 or not sys.stderr.isatty():
            yield iter(batch), print
            return
        from tqdm import tqdm

        # The monitor is a thread, and workers are forked.
        tqdm.monitor_interval = 0
        with tqdm(batch, unit="file", leave=False) as bar:
            yield iter(bar), bar.write
