"""The steps for a network's gap and path norms."""

import math

from ....format.certificate import Certificate
from ..steps import ELL, SIGMA, Array, Nat, Step
from . import features, parity, sine
from .accuracy import log_error

_THREE_LAYERS = Array("first_layer"), Array("second_layer")
# L46's sums are stated to 10^−15 of the path norm, and a roughness is the root of a difference.
_CUT, _BITS = 13, 130


def _three_layers(certificate: Certificate) -> Step | None:
    """The sum over all centres, unless it takes too long or the ceiling gives both ends."""
    given, stated = certificate.parameters, certificate.quantities["gap"]
    d, net = given.d, given.weights
    first, second = len(net.b), len(net.w)
    work = 4**d * (3000 * first + second * (10_000 + 20 * first * (d + 2)))
    norm = float(certificate.quantities["path_norm_without_bias"].lower)
    ceiling = 6 * (1 + (math.sqrt(5) - 1.4) / d) / (d * math.sqrt(20)) * norm
    summed = float(min(stated.upper, stated.lower.copy_negate())) < ceiling * (1 - 1e-6)
    if summed and work > parity.MOST_WORK:
        return None
    arguments = SIGMA, Nat(d), given.c_minus, *_THREE_LAYERS, net.w0, summed, _CUT
    return Step("Digits.Parity.Layers", "three_layers", _BITS, arguments)


def _gap(certificate: Certificate, sigma: float) -> Step | None:
    given = certificate.parameters
    net, error = given.weights, log_error(certificate.quantities["gap"], certificate.digits)
    if net.W is not None:
        return _three_layers(certificate)
    rows = list(zip(net.w, net.theta, net.b, strict=True))
    network = Nat(given.d), given.c_minus, Array("rows")
    if given.pair == "sine":
        bits, methods = sine.scales(certificate, sigma).network(given.c_minus, rows, error)
        return Step(sine.MODULE, "network", bits, (SIGMA, ELL, *network, methods))
    if not (found := parity.methods(rows, given.c_minus, sigma, error)):
        return None
    bits, methods = found
    return Step(parity.MODULE, "network", bits, (SIGMA, *network, methods))


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """The gap, where it is covered, and both norms."""
    net, bits = certificate.parameters.weights, 4 * certificate.digits + 64
    layers = (Array("rows"),) if net.W is None else _THREE_LAYERS
    norm, gap = f"norm{len(layers) + 1}", _gap(certificate, sigma)
    steps = {"gap": gap} if gap else {}
    if "two_layer" in certificate.quantities and (witness := certificate.witness.features):
        steps["two_layer"] = features.trough(certificate, witness, sigma)["two_layer"]
    return steps | {
        "path_norm": Step("Digits.Norms", f"{norm}_with_bias", bits, (*layers, net.w0)),
        "path_norm_without_bias": Step("Digits.Norms", norm, bits, layers),
    }
