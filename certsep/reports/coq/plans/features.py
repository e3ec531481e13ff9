"""The steps for the sine pair's distances."""

import math
from fractions import Fraction

from ....format.certificate import Certificate
from ....format.decimals import upward
from ....format.enclosure import Enclosure
from ....format.kinds.features import FeaturesWitness
from ..steps import ELL, SIGMA, Argument, Earlier, Nat, Step
from . import sine
from .kernel import kernel

_TROUGH = "Digits.Sine.Trough"
# Every bound has a slack of three digits, and the trough's ends have nine.
_SPARE_DIGITS, _TROUGH_DIGITS = 6, 13
# A lower end that is further below the upper one needs no digits.
_WIDEST = 100 * math.log(10)


def _log_size(stated: Enclosure) -> float:
    rough = upward(20)
    lower, upper = (float(rough.ln(rough.max(end, 0))) for end in (stated.lower, stated.upper))
    return max(lower, upper - _WIDEST) if stated.upper > 0 else 0.0


def _pair(certificate: Certificate) -> tuple[Argument, ...]:
    return SIGMA, ELL, Nat(certificate.parameters.d), certificate.parameters.c_minus


def _nats(certificate: Certificate, spare: int) -> float:
    return (certificate.digits + spare) * math.log(10)


def trough(certificate: Certificate, witness: FeaturesWitness, sigma: float) -> dict[str, Step]:
    """`two_layer` and, if the witness has a trough, `best_bias`."""
    k, pair = sine.scales(certificate, sigma).k, _pair(certificate)
    nats = _nats(certificate, _TROUGH_DIGITS) + 2 * abs(math.log(k))
    if witness.trough is None:
        return {"two_layer": Step(_TROUGH, "shallow", sine.bits_for(nats), pair)}
    ends = Fraction(witness.trough.lower), Fraction(witness.trough.upper)
    z = sigma * abs(float(ends[0]))
    bits, how = sine.series(k, z, nats + 2 * math.log1p(z))
    return {
        name: Step(_TROUGH, name, bits, (*pair, *ends, how)) for name in ("two_layer", "best_bias")
    }


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """The witness's trough and bias serve as they are."""
    given, witness, stated = certificate.parameters, certificate.witness, certificate.quantities
    scales, pair = sine.scales(certificate, sigma), _pair(certificate)
    steps, nats = trough(certificate, witness, sigma), _nats(certificate, _SPARE_DIGITS)

    error = _log_size(stated["two_layer_with_bias"]) - nats
    found = witness.bias, witness.trough and witness.trough.lower
    biases = [-Fraction(b) for b in found if b is not None]
    tries = {b: scales.neuron(given.c_minus, [Fraction(1)], b, error) for b in biases}
    bits = max([sine.bits_for(nats), *(series.bits for series in tries.values())])
    listed: list[Argument] = [(b, series.how) for b, series in tries.items()]
    arguments = *pair, Earlier("two_layer"), listed
    steps["two_layer_with_bias"] = Step(_TROUGH, "with_bias", bits, arguments)

    # The tangent kernel has no leak, and weighs the same integrals by up to K² more.
    for name, head, weight in ("mmd", pair, 0.0), ("ntk", pair[:-1], math.log1p(scales.k**2)):
        if name in stated:
            bits, copies = kernel(given.d, scales, 2 * _log_size(stated[name]) - nats - weight)
            steps[name] = Step("Digits.Sine.Kernel", name, bits, (*head, *copies))
    return {name: step for name, step in steps.items() if name in stated}
