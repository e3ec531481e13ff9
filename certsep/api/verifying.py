"""The public functions that re-prove certificates. They never import the prover."""

import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..checker import Verification, check
from ..format.certificate import Certificate
from ..format.errors import FormatError, InputError, printable
from ..format.files import STANDARD_INPUT, certificate_files
from ..format.reading import load, parse
from .batch import Batch
from .parallel import process_count

if TYPE_CHECKING:
    from ..format.parameters import NumberLike

Source = Certificate | str | os.PathLike[str]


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


def as_source(given: object) -> Source:
    """Refuse what is neither a certificate nor a path."""
    if not isinstance(given, Certificate | str | os.PathLike):
        raise InputError(f"expected a certificate or a path, not {type(given).__name__}")
    return given


def _read(source: Source) -> Certificate:
    if isinstance(source, Certificate):
        # One built in memory is held to the format, like any file.
        return parse(source.to_json().encode())
    return load(source)


def verify(certificate: Source) -> Verification:
    """Re-prove a certificate, or the file at a path. The result is truthy only if it is `ok`.

    Raises `FormatError` if the certificate is unreadable, malformed or past a limit.
    """
    return check(_read(as_source(certificate)))


def _check(keep: bool, source: Source | Checked) -> Checked:
    if isinstance(source, Checked):
        return source
    name = source.title if isinstance(source, Certificate) else printable(os.fspath(source))
    try:
        certificate = _read(source)
    except FormatError as error:
        return Checked(name, None, str(error))
    try:
        return Checked(name, check(certificate), None, certificate if keep else None)
    except FormatError as error:  # past a limit on the checker's work
        return Checked(name, None, f"{name}: {error}")


def verify_files(
    sources: Source | Iterable[Source], *, jobs: "NumberLike | None" = 1, keep: bool = False
) -> Batch[Checked]:
    """Verify certificates, files and folders when the result is iterated or tested.

    A bad file is one result among the others. `jobs=None` uses all cores, and `keep` puts each
    certificate into its result.
    """
    processes = process_count(jobs)
    work: list[Source | Checked] = []
    if isinstance(sources, str) or not isinstance(sources, Iterable):
        sources = [sources]
    for source in map(as_source, sources):
        if isinstance(source, Certificate):
            work.append(source)
        elif source == STANDARD_INPUT:
            # Workers cannot read it.
            work.append(_check(keep, source))
        else:
            try:
                work += certificate_files(source)
            except FormatError as error:
                work.append(Checked(printable(os.fspath(source)), None, str(error)))
    if not work:
        raise InputError("no certificate was given")
    return Batch(partial(_check, keep), work, processes)
