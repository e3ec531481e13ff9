"""Certificates for Coq, and its verdict without the checker's."""

import shutil
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest
from msgspec import structs

import certsep
from certsep.format.decimals import upward
from certsep.reports.coq.plans import plan
from certsep.reports.coq.runner import problems
from certsep.reports.coq.theorem import theorem

ROOT = Path(__file__).parents[2]
needs_coq = pytest.mark.skipif(not shutil.which("coqc"), reason="needs Coq")
NETWORK = certsep.Network([[1, -2], [0.5, 3], [0, 0]], [0.25, -1, 2], w=[1, -0.75, 5], w0=-2)
SKEW = {"centres": "0,1,2.7", "masses": "1,-3,2"}
SUMS = upward(200)
_SAMPLES = {
    "kappa": lambda: certsep.certify("kappa"),
    "depth": lambda: certsep.certify("depth", 15, 10),
    "features": lambda: certsep.certify("features", 3, 10, also="DNTK"),
    "parity neuron": lambda: certsep.certify_integral("parity", 3, [1, -2, 2], "0.3", digits=10),
    "far neuron": lambda: certsep.certify_integral("parity", 3, [1, -2, 2], "-90", sigma=1),
    "sine neuron": lambda: certsep.certify_integral("sine", 3, [1, -2, 2], "0.3", digits=10),
    "parity network": lambda: certsep.certify_network("parity", NETWORK, c_minus="-0.1"),
    "own neuron": lambda: certsep.certify_integral("parity", 2, [3, -4], "0.3", digits=10, **SKEW),
    "own network": lambda: certsep.certify_network("parity", NETWORK, c_minus="-0.1", **SKEW),
    "sine network": lambda: certsep.certify_network("sine", NETWORK, c_minus="-0.1"),
    "parity gelu": lambda: certsep.certify_network("parity", NETWORK, activation="gelu"),
    "own tanh": lambda: certsep.certify_network("parity", NETWORK, activation="tanh", **SKEW),
    "sine silu": lambda: certsep.certify_network("sine", NETWORK, activation="silu"),
}
SAMPLES = list(_SAMPLES)


@cache
def sample(name):
    return _SAMPLES[name]()


def written(certificate):
    return theorem(certificate, plan(certificate))


def verdict(certificate):
    """What Coq alone holds against the certificate."""
    return problems(written(certificate), 600)


def with_parameters(certificate, **changes):
    return structs.replace(
        certificate, parameters=structs.replace(certificate.parameters, **changes)
    )


def with_claims(certificate, *claims):
    """The certificate with these (statement, verdict) for its claims, true or not."""
    made = (certsep.Claim(f"own.{n}", *claim, ()) for n, claim in enumerate(claims, 1))
    return structs.replace(certificate, claims=tuple(made))


def tightened(certificate, name, side, share):
    """With one end moved inward by a share of its size."""
    lower, upper = (true := certificate.quantities[name]).lower, true.upper
    if side == "lower":
        lower = SUMS.fma(lower.copy_abs(), Decimal(share), lower)
    else:
        upper = SUMS.fma(upper.copy_abs(), Decimal(f"-{share}"), upper)
    moved = {**certificate.quantities, name: certsep.Enclosure(lower, upper)}
    return structs.replace(certificate, quantities=moved)


def unconfirmed(subject):
    return [f"Coq proved nothing: it could not confirm {subject}"]
