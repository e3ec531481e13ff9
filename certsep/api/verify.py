"""Re-proving certificates, files and folders. This never imports the prover."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from ..checker import Verification, check
from ..format import certificate as record
from ..format.errors import FormatError, InputError, printable
from ..format.reading import STANDARD_INPUT, load, parse
from ..inputs.parameters import NumberLike
from ..results.certificate import Certificate, with_conveniences
from ..results.writing import to_json
from ..system.processor import require_default_modes
from .batch import Batch, process_count

Source = record.Certificate | str | os.PathLike[str]
_Checker = Callable[[record.Certificate], Verification]


def as_source(given: object) -> Source:
    """Refuse what is neither a certificate nor a path."""
    if not isinstance(given, record.Certificate | str | os.PathLike):
        raise InputError(f"expected a certificate or a path, not {type(given).__name__}")
    return given


def _read(source: Source) -> record.Certificate:
    require_default_modes()
    if isinstance(source, record.Certificate):
        # One built in memory is held to the format, like any file.
        return parse(to_json(source).encode())
    return load(source)


def _checker(coq: bool, timeout: NumberLike | None) -> _Checker:
    """The checker alone, or with Coq after it."""
    if coq:
        from .coq import CoqChecker

        return CoqChecker(timeout)
    if timeout is not None:
        raise InputError("timeout is the time that Coq gets, so it needs coq")
    return check


def verify(
    certificate: Source, *, coq: bool = False, timeout: NumberLike | None = None
) -> Verification:
    """Re-prove a certificate, or the file at a path. The result is truthy only if it is `ok`.

    With `coq`, it is ok only if Coq proves all of it too, within `timeout` seconds (600).
    Raises `FormatError` if the certificate is unreadable, malformed or past a limit.
    """
    return _checker(coq, timeout)(_read(as_source(certificate)))


class Checked(NamedTuple):
    """One source's result: a verification, or else why it could not be read."""

    name: str
    verification: Verification | None
    error: str | None = None
    certificate: Certificate | None = None

    def __bool__(self) -> bool:
        return bool(self.verification)

    @property
    def ok(self) -> bool:
        """Whether the source was read and verified."""
        return bool(self)


def _check(checker: _Checker, keep: bool, source: Source | Checked) -> Checked:
    if isinstance(source, Checked):
        return source
    name = source.title if isinstance(source, record.Certificate) else printable(os.fspath(source))
    try:
        certificate = _read(source)
    except FormatError as error:
        return Checked(name, None, str(error))
    kept = with_conveniences(certificate) if keep else None
    try:
        return Checked(name, checker(certificate), None, kept)
    except FormatError as error:  # past a limit on the checker's work
        return Checked(name, None, f"{name}: {error}")


def _natural_order(name: str) -> list[tuple[int, str]]:
    return [(len(word), word) for word in name.split("-")]


def _files(path: str | os.PathLike[str]) -> Iterable[str]:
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


def verify_files(
    sources: Source | Iterable[Source],
    *,
    jobs: NumberLike | None = 1,
    keep: bool = False,
    coq: bool = False,
    timeout: NumberLike | None = None,
) -> Batch[Checked]:
    """Verify certificates, files and folders when the result is iterated or tested.

    A bad file is one result among the others. `jobs=None` uses all cores, and `keep` puts each
    certificate into its result. `coq` and `timeout` are as for `verify`.
    """
    processes, checker = process_count(jobs), _checker(coq, timeout)
    work: list[Source | Checked] = []
    if isinstance(sources, str) or not isinstance(sources, Iterable):
        sources = [sources]
    for source in map(as_source, sources):
        if isinstance(source, record.Certificate):
            work.append(source)
        elif source == STANDARD_INPUT:
            # Workers cannot read it.
            work.append(_check(checker, keep, source))
        else:
            try:
                work += _files(source)
            except FormatError as error:
                work.append(Checked(printable(os.fspath(source)), None, str(error)))
    if not work:
        raise InputError("no certificate was given")
    return Batch(partial(_check, checker, keep), work, processes)
