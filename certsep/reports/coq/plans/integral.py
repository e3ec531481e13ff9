"""The steps for one neuron's integral of power 1."""

import math
from fractions import Fraction

from ....format.certificate import Certificate
from ..steps import ELL, SIGMA, Argument, Array, Nat, Step
from . import parity, product, sine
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
    rows = [(Fraction(1), theta, given.b)]
    problem = rows, leak, sigma, error + log(length), length
    if given.centres:
        if not (found := product.methods(given.factor, certificate.quantities[name], *problem)):
            return None
        return Step(product.MODULE, name, found[0], (Array("factor"), SIGMA, *neuron, *found[1]))
    if not (found := parity.methods(*problem)):
        return None
    bits, (method,) = found
    return Step(parity.MODULE, name, bits, (SIGMA, *neuron, method))


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """The value, and the principal value, which is −π times the value at the leak 1."""
    given, steps = certificate.parameters, {}
    if given.power != 1:
        return {}
    for name, leak, size in (("value", given.c_minus, 1.0), ("principal_value", 1, math.pi)):
        error = log_error(certificate.quantities[name], certificate.digits) - math.log(size)
        if step := _step(certificate, name, Fraction(leak), sigma, error):
            steps[name] = step
    return steps
