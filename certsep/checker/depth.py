"""The quantities of the parity pair in one dimension (L7 and L11 to L13)."""

import math
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.parts import DepthWitness

from .constants import confirm_sigma, working_precision
from .diagonal import HALF, closed_form, gamma
from .gaussian import ramp
from .interval import Interval, Precision
from .obligations import require


def depth_quantities(
    d: int, x0: Fraction, epsilon: Fraction, witness: DepthWitness, digits: int
) -> dict[str, Enclosure]:
    """For each quantity, bounds on the format's "below" and "above" values."""
    clip, beta = Fraction(witness.clip), Fraction(witness.scaled_bias)
    require(0 < clip < HALF, "witness.clip must be strictly between 0 and 1/2 (L12)")
    require(d % 2 == 1 or beta == 0, "witness.scaled_bias must be 0 when d is even")
    precision = working_precision(d, digits)
    a = d / ((2 * precision.pi).sqrt() * epsilon)
    sigma, nats = confirm_sigma(witness.sigma, x0, a, digits)
    root = precision(d).sqrt()

    s, closed = sigma * root, closed_form(d, precision)
    two_layer = abs(gamma(d, s, beta, nats))  # L7
    if d % 2:
        below, above = (abs(gamma(n, s, Fraction(0), nats)).sqrt() for n in (d - 1, d + 1))
        two_layer = two_layer.up_to((below * above).min(closed))  # L7, L5

    nats += 2 * math.log(d) + 10  # An error in R is compared with a bound as small as x₀/d².
    z = x0 / sigma
    gap, norm = 2 - 4 * d * ramp(z, nats) / z, path_norm(d, x0, precision)  # L11
    three_layer = (gap / norm).max(one_neuron(d, sigma, clip, nats))
    return {
        "sigma": witness.sigma,
        "two_layer": (two_layer / root).enclosure(),
        "two_layer_closed_form": (closed / root).enclosure(),
        "three_layer": three_layer.up_to(2 / root).enclosure(),  # L13
        "network_gap": gap.up_to(precision(2)).enclosure(),
        "path_norm": norm.enclosure(),
    }


def path_norm(d: int, x0: Fraction, precision: Precision) -> Interval:
    """The path norm of L11."""
    biases = [Fraction(beta, 2) + j * x0 for beta in (-3, -1, 1, 3) for j in (-2, -1, 1, 2)]
    first_layer = sum((precision(1 + bias**2).sqrt() for bias in biases), precision(0))
    return first_layer * (4 * d * ((d + 1) // 2) / x0) + d * d + 1


def one_neuron(d: int, sigma: Interval, a: Fraction, nats: float) -> Interval:
    """The lower bound of L12."""
    precision, k = sigma.precision, Fraction((d - 1) // 2)
    b = (precision.log_gamma(k + HALF) - precision.log_gamma(k + 1)).exp() / precision.pi.sqrt()
    delta = sigma / 2 * (ramp((HALF - a) / sigma, nats) + ramp((3 * HALF - a) / sigma, nats))
    return (b * a - 2 * d * delta) / (2 * d * precision(1 + a * a).sqrt())
