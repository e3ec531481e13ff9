"""What the commands share: exit codes, messages, progress and options."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, TypeVar

import click

from ..api.batch import Batch
from ..format.errors import InputError
from ..format.errors import printable as printable

PROVED, NOT_PROVED, BAD_INPUT = 0, 1, 2
Result = TypeVar("Result")
_LONGEST_THETA_FILE = 2**24  # in characters: 10⁴ entries of 1,500 places fit


def _theta_text(_: click.Context, __: click.Parameter, theta: str | None) -> str | None:
    """The option's text, or for @FILE that file's."""
    if theta is None or not theta.startswith("@"):
        return theta
    try:
        with click.open_file(theta[1:], encoding="utf-8-sig") as file:
            text: str = file.read(_LONGEST_THETA_FILE + 1)
    except OSError as error:
        raise InputError(f"--theta {theta}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"--theta {theta}: not UTF-8 text, as numpy.savetxt writes it") from None
    if len(text) > _LONGEST_THETA_FILE:
        raise InputError(f"--theta {theta}: past the limit of {_LONGEST_THETA_FILE >> 20} MiB")
    return text


theta_option = click.option(
    "--theta",
    metavar="DIRECTION",
    callback=_theta_text,
    help="diagonal, e1, d whole numbers such as 3,-4,12, a unit vector, or @FILE with the numbers."
    "  [default: diagonal (parity), e1 (sine)]",
)
claim_option = click.option(
    "--claim",
    "claims",
    multiple=True,
    metavar="TEXT",
    help="An inequality of your own to prove or refute. It can be repeated.",
)
sigma_option = click.option(
    "--sigma", metavar="Q", help="The pair's sigma.  [default: the paper's sigma_d]"
)
ell_option = click.option(
    "--ell", metavar="Q", help="The sine pair's frequency.  [default: sqrt(d)]"
)
leak_option = click.option(
    "--c-minus", default="0", metavar="Q", help="Leaky ReLU, above -1: the slope 0.01 is -0.01."
)
jobs_option = click.option("--jobs", metavar="N", help="Processes to use.  [default: all cores]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
digits_option = click.option("--digits", default="30", metavar="N", help="Significant digits.")


def example(*lines: str) -> str:
    """The end of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  certsep {line}" for line in lines)


def complain(message: str) -> None:
    """One line on standard error."""
    with suppress(OSError):  # The exit code still tells.
        print(f"certsep: {printable(message)}", file=sys.stderr)


def _bar(total: int, unit: str, items: Iterable[Result] | None = None) -> Any:
    from tqdm import tqdm

    # The monitor is a thread, and workers are forked.
    tqdm.monitor_interval = 0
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
