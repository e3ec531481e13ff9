"""Certified bounds for the separation of two-layer, three-layer and kernel discriminators.

Each name is imported on first use, so that verifying never loads the prover's library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api.certifying import Written as Written
    from .api.certifying import certify_files as certify_files
    from .api.illustrating import paper_figure as paper_figure
    from .api.integrating import certify_integral as certify_integral
    from .api.integrating import integral as integral
    from .api.interop import to_arb as to_arb
    from .api.interop import to_mpmath as to_mpmath
    from .api.measuring import certify_network as certify_network
    from .api.measuring import gap as gap
    from .api.proving import certify as certify
    from .api.proving import kappa as kappa
    from .api.reporting import explain as explain
    from .api.reporting import plot as plot
    from .api.reporting import table as table
    from .api.verifying import verify as verify
    from .api.verifying_files import Checked as Checked
    from .api.verifying_files import verify_files as verify_files
    from .checker import Verification as Verification
    from .format.certificate import Certificate as Certificate
    from .format.enclosure import Enclosure as Enclosure
    from .format.errors import FormatError as FormatError
    from .format.errors import InputError as InputError
    from .format.errors import RejectedError as RejectedError
    from .format.errors import UndecidedError as UndecidedError
    from .format.errors import WorkLimitWarning as WorkLimitWarning
    from .format.parts import Claim as Claim
    from .format.reading import load as load
    from .inputs.network import Network as Network
    from .paper.audit import audit as audit
    from .paper.densities import density as density
    from .paper.networks import one_neuron_network as one_neuron_network
    from .paper.networks import paper_network as paper_network
    from .paper.networks import witness_network as witness_network
    from .paper.samplers import sample as sample
    from .reports.summary import summary as summary
    from .results.schema import schema as schema

_NAMES = {
    "api.certifying": ["Written", "certify_files"],
    "api.illustrating": ["paper_figure"],
    "api.interop": ["to_arb", "to_mpmath"],
    "api.integrating": ["certify_integral", "integral"],
    "api.measuring": ["certify_network", "gap"],
    "api.proving": ["certify", "kappa"],
    "api.reporting": ["explain", "plot", "table"],
    "api.verifying": ["verify"],
    "api.verifying_files": ["Checked", "verify_files"],
    "checker": ["Verification"],
    "format.certificate": ["Certificate"],
    "results.schema": ["schema"],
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
    "paper.densities": ["density"],
    "inputs.network": ["Network"],
    "paper.networks": ["one_neuron_network", "paper_network", "witness_network"],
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
