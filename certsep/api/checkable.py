"""certsep hands out no certificate that its own reader or checker would refuse."""

from importlib import import_module

from ..format.certificate import Certificate
from ..format.errors import FormatError, InputError
from ..format.reading import require_size


def checkable(certificate: Certificate) -> Certificate:
    """The certificate of an integral or a network, if it is within the checker's limits."""
    checker = import_module(f"..checker.kinds.{certificate.kind}", __package__)
    try:
        require_size(certificate.to_json().encode())
        checker.require_affordable(
            certificate.parameters, certificate.digits, certificate.quantities
        )
    except FormatError as error:
        raise InputError(f"no certificate was made, as it could not be verified: {error}") from None
    return certificate
