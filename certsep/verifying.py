"""The public function that re-proves a certificate. It never imports the prover."""

from os import PathLike

from .checker import Verification, check
from .format.certificate import Certificate
from .format.reading import load, parse


def verify(certificate: Certificate | str | PathLike[str]) -> Verification:
    """Re-prove a certificate, or the file at a path. The result is truthy only if it is `ok`.

    Raises `FormatError` if the certificate is unreadable or malformed.
    """
    if isinstance(certificate, Certificate):
        # One built in memory is held to the format, like any file.
        return check(parse(certificate.to_json().encode()))
    return check(load(certificate))
