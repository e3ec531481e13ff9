"""Writing a file whole."""

import errno
import os
import re
import signal
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..format.errors import InputError, as_path, printable

_MOST_LINKS = 40  # as in Linux


def _descriptor(path: str) -> re.Match[str] | None:
    """The process and the open file that a name such as /dev/stdout or /dev/fd/3 leads to."""
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(os.path.dirname(path))
        path = os.path.join(folder, os.path.basename(path))
        found = re.fullmatch(r"(?:/dev|(?P<process>/proc/\d+)(?:/task/\d+)?)/fd/(?P<fd>\d+)", path)
        if found or not os.path.islink(path):
            return found
        path = os.path.join(folder, os.readlink(path))
    return None


def _is_protected(path: str, status: os.stat_result) -> bool:
    # The superuser may write to anything, so the mode counts too.
    return not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


@contextmanager
def deferred(stop: signal.Signals) -> Iterator[None]:
    """A block during which this thread does not take the signal."""
    mask = getattr(signal, "pthread_sigmask", None)  # Windows has none.
    before = mask and mask(signal.SIG_BLOCK, [stop])
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)


def _replace(path: str, data: bytes, old: os.stat_result | None) -> None:
    target = os.path.realpath(path)
    scratch = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    with deferred(signal.SIGTERM):
        try:
            with open(scratch, "xb") as file:
                if old:
                    with suppress(OSError, AttributeError):  # Not everyone may, nor on Windows.
                        os.chown(scratch, -1, old.st_gid)
                        os.chown(scratch, old.st_uid, -1)
                    os.chmod(scratch, stat.S_IMODE(old.st_mode))
                file.write(data)
            os.replace(scratch, target)
        except BaseException:
            with suppress(OSError):
                os.unlink(scratch)
            raise


def _write(path: str, data: bytes) -> None:
    old = None
    with suppress(FileNotFoundError):
        old = os.stat(path)
    descriptor = _descriptor(path)
    if descriptor and descriptor["process"] in (None, os.path.realpath("/proc/self")):
        # Write where this process's own output goes on, after what it has printed.
        if sys.stdout and not sys.stdout.closed:
            sys.stdout.flush()
        with open(int(descriptor["fd"]), "wb", closefd=False) as stream:
            stream.write(data)
    elif descriptor or (old and not stat.S_ISREG(old.st_mode)):
        with open(path, "ab") as stream:
            stream.write(data)
    elif old and _is_protected(path, old):
        raise OSError(errno.EACCES, "the file is write-protected, so it was kept")
    else:
        _replace(path, data, old)


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, so that an interruption leaves the old one or the new one.

    Its mode stays, and a write-protected file is refused. A device, a pipe or an open file such as
    /dev/stdout is written to, and never replaced.
    """
    try:
        _write(as_path(path), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def write_unless_foreign(
    path: str | os.PathLike[str], data: bytes, is_ours: Callable[[str], bool]
) -> None:
    """`write_whole` for a name that certsep chose: another's file stays, with an `InputError`."""
    name, reason = os.fspath(path), None
    if os.path.lexists(name):
        if not os.path.isfile(name) or _descriptor(name):
            reason = "not a regular file"
        elif _is_protected(name, os.stat(name)):
            reason = "write-protected"
        elif not is_ours(name):
            reason = "not a certificate for the same question"
    if reason:
        raise InputError(f"{printable(name)} was kept, as it is {reason}: move it, or use --out")
    write_whole(name, data)
