"""Certified bounds for the separation of two-layer, three-layer and kernel discriminators.

Each name is imported on first use, so that verifying never loads the prover's library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api.certifying import Written as Written
    from .api.certifying import certify_files as certify_files
    from .api.interop import to_arb as to_arb
    from .api.interop import to_mpmath as to_mpmath
    from .api.proving import certify as certify
    from .api.proving import integral as integral
    from .api.proving import kappa as kappa
    from .api.reporting import explain as explain
    from .api.reporting import plot as plot
    from .api.reporting import table as table
    from .api.verifying import Checked as Checked
    from .api.verifying import verify as verify
    from .api.verifying import verify_files as verify_files
    from .checker import Verification as Verification
    from .format.certificate import Certificate as Certificate
    from .format.documents import schema as schema
    from .format.enclosure import Enclosure as Enclosure
    from .format.errors import FormatError as FormatError
    from .format.errors import InputError as InputError
    from .format.errors import RejectedError as RejectedError
    from .format.errors import UndecidedError as UndecidedError
    from .format.errors import WorkLimitWarning as WorkLimitWarning
    from .format.parts import Claim as Claim
    from .format.reading import load as load
    from .paper.audit import audit as audit
    from .paper.networks import Network as Network
    from .paper.networks import one_neuron_network as one_neuron_network
    from .paper.networks import paper_network as paper_network
    from .paper.samplers import sample as sample
    from .reports.summary import summary as summary

_NAMES = {
    "api.certifying": ["Written", "certify_files"],
    "api.interop": ["to_arb", "to_mpmath"],
    "api.proving": ["certify", "integral", "kappa"],
    "api.reporting": ["explain", "plot", "table"],
    "api.verifying": ["Checked", "verify", "verify_files"],
    "checker": ["Verification"],
    "format.certificate": ["Certificate"],
    "format.documents": ["schema"],
    "format.enclosure": ["Enclosure"],
    "format.errors": [
        "FormatError",
        "InputError",
        "RejectedError",
        "UndecidedError",
        "WorkLimitWarning",
    ],
    "format.parts": ["Claim"],
    "format.reading": ["load"],
    "paper.audit": ["audit"],
    "paper.networks": ["Network", "one_neuron_network", "paper_network"],
    "paper.samplers": ["sample"],
    "reports.summary": ["summary"],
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
