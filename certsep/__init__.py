"""Certified bounds for the separation of two-layer, three-layer and kernel discriminators.

Each name is imported on first use, so that verifying never loads the prover's library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .checker import Verification as Verification
    from .format.certificate import Certificate as Certificate
    from .format.documents import schema as schema
    from .format.enclosure import Enclosure as Enclosure
    from .format.errors import FormatError as FormatError
    from .format.errors import InputError as InputError
    from .format.errors import WorkLimitWarning as WorkLimitWarning
    from .format.parts import Claim as Claim
    from .format.reading import load as load
    from .proving import certify as certify
    from .proving import integral as integral
    from .proving import kappa as kappa
    from .verifying import verify as verify

_NAMES = {
    "checker": ["Verification"],
    "format.certificate": ["Certificate"],
    "format.documents": ["schema"],
    "format.enclosure": ["Enclosure"],
    "format.errors": ["FormatError", "InputError", "WorkLimitWarning"],
    "format.parts": ["Claim"],
    "format.reading": ["load"],
    "proving": ["certify", "integral", "kappa"],
    "verifying": ["verify"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}


def __dir__() -> list[str]:
    return sorted(_HOMES)


if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'certsep' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return value
