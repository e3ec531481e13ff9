"""The command line: it parses, calls the public API, and prints."""

import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from .. import InputError, RejectedError
from . import certify, measure, reports, verify
from .console import BAD_INPUT, NOT_PROVED, complain

_INTERRUPTED, _PIPE_CLOSED = 130, 141


@contextmanager
def _exit_codes() -> Iterator[None]:
    """End with our own line and code, where Click would exit 1 or show a traceback."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
        return
    except InputError as error:
        code, message = BAD_INPUT, str(error)
    except (RejectedError, ArithmeticError) as error:
        code, message = NOT_PROVED, str(error)
    except KeyboardInterrupt:
        code, message = _INTERRUPTED, "interrupted"
    except OSError as error:
        code, message = BAD_INPUT, f"{error.filename}: {error.strerror}"
        if error.filename is None:
            # Standard output may have failed. Python would flush it again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                raise click.exceptions.Exit(_PIPE_CLOSED) from None
            message = "standard output is closed" if error.errno == errno.EBADF else str(error)
    complain(message)
    raise click.exceptions.Exit(code)


class _Program(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_codes():
            return super().invoke(ctx)


@click.group(
    cls=_Program,
    commands=[*certify.COMMANDS, *measure.COMMANDS, verify.verify, *reports.COMMANDS],
    context_settings={
        "help_option_names": ["-h", "--help"],
        "show_default": True,
        "token_normalize_func": str.lower,
    },
    epilog="\b\nExample:\n  certsep certify 100\n  certsep verify certificates",
)
@click.version_option(package_name="certsep")
def certsep() -> None:
    """Certified bounds that separate three-layer, two-layer and kernel discriminators.

    The exit code is 0 if everything was proved, 1 if something was not, and 2 for bad input.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run one command line, by default the process's own, and return its exit code."""
    try:
        return int(certsep.main(arguments, "certsep", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        complain(" ".join(error.format_message().split()))
    except click.Abort:
        return _INTERRUPTED
    return BAD_INPUT


class _ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> NoReturn:
        raise OSError(errno.EBADF, "standard input is closed")


def _stand_in_for_closed_streams() -> None:
    """Python makes them None. Input and output then fail when used, and messages are dropped."""
    if sys.stdin is None:
        os.open(os.devnull, os.O_RDONLY)  # No file may get the stream's descriptor.
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()))
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")


def main() -> NoReturn:
    """The `certsep` program."""
    _stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["PYTHONSAFEPATH"] = "1"  # Workers import nothing from the working folder.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(10_000)  # Imports make many objects, and no garbage.
    code = run()
    gc.freeze()  # Collecting every module on the way out would take a fifth of a short run.
    sys.exit(code)
