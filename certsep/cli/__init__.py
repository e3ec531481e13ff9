"""The command line: it parses, calls the public API, and prints."""

import io
import os
import signal
import sys
from typing import NoReturn

import click

from .. import InputError, RejectedError
from . import compute, read
from .console import BAD_INPUT, NOT_PROVED, complain

_INTERRUPTED, _PIPE_CLOSED = 130, 141


@click.group(
    commands=[*compute.COMMANDS, *read.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog="\b\nExample:\n  certsep certify 100\n  certsep verify certificates",
)
@click.version_option(package_name="certsep")
def certsep() -> None:
    """Certified bounds that separate three-layer, two-layer and kernel discriminators.

    The exit code is 0 if everything was proved, 1 if something was not, and 2 for bad input.
    """


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit code."""
    try:
        try:
            with certsep.make_context("certsep", arguments) as context:
                return int(certsep.invoke(context) or 0)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        complain(" ".join(error.format_message().split()))
    except InputError as error:
        complain(str(error))
    except (RejectedError, ArithmeticError) as error:
        complain(str(error))
        return NOT_PROVED
    except KeyboardInterrupt:
        complain("interrupted")
        return _INTERRUPTED
    except OSError as error:
        if error.filename is not None:
            complain(f"{error.filename}: {error.strerror}")
            return BAD_INPUT
        # Standard output failed. Python would flush it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        complain(str(error))
    return BAD_INPUT


def main() -> NoReturn:
    """The `certsep` program."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(run(sys.argv[1:]))
