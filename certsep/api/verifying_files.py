"""Re-proving many certificates, files and folders."""

import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..checker import Verification, check
from ..format.certificate import Certificate
from ..format.errors import FormatError, InputError, printable
from ..format.reading import STANDARD_INPUT
from .batch import Batch
from .folders import certificate_files
from .parallel import process_count
from .verifying import Source, as_source, read

if TYPE_CHECKING:
    from ..inputs.parameters import NumberLike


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


def _check(keep: bool, source: Source | Checked) -> Checked:
    if isinstance(source, Checked):
        return source
    name = source.title if isinstance(source, Certificate) else printable(os.fspath(source))
    try:
        certificate = read(source)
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
