"""The steps for a network's gap and path norms."""

from ....format.certificate import Certificate
from ..steps import ELL, SIGMA, Array, Nat, Step
from . import depth, features, layers, neurons, own_depth, sine, smooth
from .accuracy import log_error


def _gap(certificate: Certificate, sigma: float) -> Step | None:
    given = certificate.parameters
    net, error = given.weights, log_error(certificate.quantities["gap"], certificate.digits)
    if net.W is not None:
        return layers.gap(certificate, sigma)
    if given.activation:
        return smooth.gap(certificate, sigma)
    rows = list(zip(net.w, net.theta, net.b, strict=True))
    network = Nat(given.d), given.c_minus, Array("rows")
    if given.pair == "sine":
        bits, methods = sine.scales(certificate, sigma).network(given.c_minus, rows, error)
        return Step(sine.MODULE, "network", bits, (SIGMA, ELL, *network, methods))
    if not (found := neurons.choices(given.factor, rows, given.c_minus, sigma, error)):
        return None
    return neurons.step(given.factor, "network", found[0], SIGMA, *network, found[1])


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """The gap, where it is covered, the distances on demand, and both norms."""
    net, bits = certificate.parameters.weights, 4 * certificate.digits + 64
    norm, arrays, offset = "norm_deep", [*layers.ARRAYS], []
    if net.W is None:
        norm, arrays, offset = "norm2", [Array("rows")], [net.w0]
    gap = _gap(certificate, sigma)
    steps = {"gap": gap} if gap else {}
    if "two_layer" in certificate.quantities and (witness := certificate.witness.features):
        steps["two_layer"] = features.trough(certificate, witness, sigma)["two_layer"]
    if certificate.witness.depth:
        _, pair = certificate.parameters.distances
        planner = own_depth if pair.centres else depth
        steps |= planner.distances(certificate, pair, certificate.witness.depth, sigma)
    return steps | {
        "path_norm": Step("Digits.Norms", f"{norm}_with_bias", bits, (*arrays, *offset)),
        "path_norm_without_bias": Step("Digits.Norms", norm, bits, tuple(arrays)),
    }
