"""The steps for one neuron's integral of power 1."""

import math
from fractions import Fraction

from ....format.certificate import Certificate
from ..steps import ELL, SIGMA, Argument, Array, Earlier, Nat, Step
from . import neurons, sine
from .accuracy import log, log_error


def _step(
    certificate: Certificate, name: str, leak: Fraction, sigma: float, error: float
) -> Step | None:
    given = certificate.parameters
    named = {"diagonal": [1] * given.d, "e1": [1] + [0] * (given.d - 1)}
    theta = list(map(Fraction, named.get(given.theta, given.theta)))
    own = (leak,) if name == "value" else ()
    neuron: tuple[Argument, ...] = Nat(given.d), *own, Array("coordinates"), given.b
    if given.pair == "sine":
        bits, how = sine.scales(certificate, sigma).neuron(leak, theta, given.b, error)
        return Step(sine.MODULE, name, bits, (SIGMA, ELL, *neuron, how))
    square = sum(x * x for x in theta) * 4**64
    length = Fraction(math.isqrt(square.numerator * square.denominator), square.denominator * 2**64)
    rows = [(Fraction(1), theta, given.b * length)]
    if not (found := neurons.choices(given.factor, rows, leak, sigma, error + log(length))):
        return None
    rational = length if length**2 * 4**64 == square and given.factor.middle else Fraction(0)
    return neurons.step(given.factor, name, found[0], SIGMA, *neuron, rational, *found[1])


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """The value, and the principal value, which is −π times the value at the leak 1."""
    given, c = certificate.parameters, certificate.parameters.c_minus
    if given.power != 1:
        return {}
    error, other = (
        log_error(certificate.quantities[name], certificate.digits) - math.log(size)
        for name, size in (("value", 1), ("principal_value", math.pi))
    )
    if given.pair == "sine" or given.d < 2 or c == -1:
        value = _step(certificate, "value", c, sigma, error)
        principal = _step(certificate, "principal_value", Fraction(1), sigma, other)
    else:
        value = _step(certificate, "value", c, sigma, min(error, other + log(abs(1 + c) / 2)))
        principal = value and neurons.step(
            given.factor, "principal_by_value", value.bits, Nat(given.d), c, Earlier("value")
        )
    steps = {"value": value, "principal_value": principal}
    return {name: step for name, step in steps.items() if step}
