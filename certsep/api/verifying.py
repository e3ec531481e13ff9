"""The public function that re-proves a certificate. It never imports the prover."""

import os

from ..checker import Verification, check
from ..format.certificate import Certificate
from ..format.errors import InputError
from ..format.reading import load, parse

Source = Certificate | str | os.PathLike[str]


def as_source(given: object) -> Source:
    """Refuse what is neither a certificate nor a path."""
    if not isinstance(given, Certificate | str | os.PathLike):
        raise InputError(f"expected a certificate or a path, not {type(given).__name__}")
    return given


def read(source: Source) -> Certificate:
    """The certificate as the reader gives it."""
    if isinstance(source, Certificate):
        # One built in memory is held to the format, like any file.
        return parse(source.to_json().encode())
    return load(source)


def verify(certificate: Source) -> Verification:
    """Re-prove a certificate, or the file at a path. The result is truthy only if it is `ok`.

    Raises `FormatError` if the certificate is unreadable, malformed or past a limit.
    """
    return check(read(as_source(certificate)))
