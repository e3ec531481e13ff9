"""The quantities of the sine pair in one dimension (L14 and L15)."""

import math
from fractions import Fraction
from typing import NamedTuple

from certsep.format.enclosure import Enclosure
from certsep.format.parts import FeaturesWitness

from .constants import confirm_sigma, working_precision
from .gaussian import dawson, density
from .interval import Interval
from .mmd import log_mmd
from .obligations import require
from .plans import terms_needed


class Moments(NamedTuple):
    """The parts of A₀(z) and A₁(z) that L15 uses."""

    a0_imaginary: Interval
    a1_real: Interval
    a1_imaginary: Interval


def moments(k: Interval, dawson_k: Interval, z: Interval, terms: int) -> Moments:
    """L14.4 for z ≥ 0, with N = terms, given E(K)."""
    precision, angle, square = z.precision, k * z, z * z
    require(2 * (angle + square) <= terms + 1, "the series of L14 stops too early")
    before, term = precision(0), precision(1)
    by_power_of_i = [term, before, before, before]
    for j in range(1, terms + 1):
        before, term = term, (angle * term + square * before) / j
        by_power_of_i[j % 4] += term / (j + 1)
    rest = 2 * before.max(term)
    sum_real = (by_power_of_i[0] - by_power_of_i[2]).plus_minus(rest)
    sum_imaginary = (by_power_of_i[1] - by_power_of_i[3]).plus_minus(rest)
    peak = density(precision(0))
    real = (-k * k / 2).exp() / 2 - peak * z * sum_real
    imaginary = peak * (dawson_k - z * sum_imaginary)
    return Moments(
        imaginary,
        density(z) * angle.cos() - z * real - k * imaginary,
        density(z) * angle.sin() - z * imaginary + k * real,
    )


def trough_depth(d: int, sigma: Interval, b1: Interval, b2: Interval, nats: float) -> Interval:
    """D₂, once the hypotheses of L15 are confirmed for the bracket [b₁, b₂]."""
    pi, ell = sigma.precision.pi, sigma.precision(d).sqrt()
    require(b1 > 0, "witness.trough.lower must be positive (L15)")
    require(b2 < pi / ell, "witness.trough.upper must be below pi/sqrt(d) (L15)")
    k = ell / sigma
    nats += 2 * math.log(k.estimate()) + 16  # A₁ is near 1/K², and g′ is nearly 0 at b₁ and b₂.
    dawson_k = dawson(k, nats)

    def at(z: Interval) -> Moments:
        angle, square = (k * z).estimate(), z.estimate() ** 2
        terms = terms_needed(lambda j: angle / j + math.sqrt(square / j), nats, 10 * nats)
        return moments(k, dawson_k, z, terms + math.ceil(2 * (angle + square)))

    left, right, far = at(sigma * b1), at(sigma * b2), at(pi / k)
    value, slope = 2 / sigma * left.a1_imaginary, -2 * left.a0_imaginary  # L14.3
    require(slope < 0, "witness.trough.lower: g is not shown to fall there (L15)")
    require(-2 * right.a0_imaginary > 0, "witness.trough.upper: g is not shown to rise there (L15)")
    envelope = 2 / sigma * (far.a1_real**2 + far.a1_imaginary**2).sqrt()
    require(envelope < -value, "witness.trough.lower: g is not shown to be deepest here (L15)")
    least = (value + (b2 - b1) * slope).up_to(value)  # L15
    return 2 * k / sigma * (-k * k / 2).exp() - least


def features_quantities(d: int, witness: FeaturesWitness, digits: int) -> dict[str, Enclosure]:
    """For each quantity, bounds on the format's "below" and "above" values."""
    precision, trough = working_precision(d, digits), witness.trough
    a = (2 / precision.pi).sqrt() * d * d
    sigma, nats = confirm_sigma(witness.sigma, Fraction(1), a, digits)
    b1, b2 = precision(trough.lower), precision(trough.upper)
    two_layer = trough_depth(d, sigma, b1, b2, nats)
    with_bias = (two_layer / (1 + b2 * b2).sqrt()).up_to(two_layer)  # L15, as b* < b₂
    return {
        "sigma": witness.sigma,
        "two_layer": two_layer.enclosure(),
        "mmd": log_mmd(d, sigma, nats).exp_enclosure(),
        "two_layer_with_bias": with_bias.enclosure(),
        "best_bias": Enclosure(trough.upper.copy_negate(), trough.lower.copy_negate()),
    }
