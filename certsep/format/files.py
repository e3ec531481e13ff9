"""Writing a file whole, and finding the certificates that paths name."""

import os
from collections.abc import Iterable
from contextlib import suppress

from .errors import FormatError, printable

STANDARD_INPUT = "-"


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, so that an interruption leaves the old one or the new one."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe is written to, never replaced.
        with open(path, "wb") as stream:
            stream.write(data)
        return
    target = os.path.realpath(path)
    scratch = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    try:
        with open(scratch, "xb") as file:
            file.write(data)
        os.replace(scratch, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(scratch)
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise


def _natural_order(name: str) -> list[tuple[int, str]]:
    return [(len(word), word) for word in name.split("-")]


def certificate_files(path: str | os.PathLike[str]) -> Iterable[str]:
    """The path itself, or a folder's visible *.json files, by kind and then by d."""
    path = os.fspath(path)
    if not os.path.isdir(path):
        return [path]
    try:
        names = [n for n in os.listdir(path) if n.lower().endswith(".json") and n[0] != "."]
    except OSError as error:
        raise FormatError(f"{printable(path)}: {error.strerror}") from None
    if not names:
        raise FormatError(f"{printable(path)}: no certificate (*.json) in this folder")
    return [os.path.join(path, name) for name in sorted(names, key=_natural_order)]
