"""D₂ of the sine pair, from the first trough of g (L14, L15)."""

import math
from typing import NamedTuple

from flint import arb, ctx

from ..balls import accuracy, precision
from ..gaussian import density, oscillating_tail_moment


class Trough(NamedTuple):
    """b*, and D₂ = |g(−b*)|."""

    bias: arb
    distance: arb


def _newton(z: arb, around: arb, k: arb) -> arb:
    """A step from z toward the zero of Im A₀, with the derivative taken over `around`."""
    return z + oscillating_tail_moment(z, k, 0).imag / (density(around) * (k * around).sin())


def _zero_of_slope(k: arb) -> arb:
    """σb*, the zero of g′ in (0, π/K), by an interval Newton step."""
    bits, guard = ctx.prec, 2 * math.log2(float(k)) + 16
    z, correct = (arb.pi() / (2 * k)).mid(), 0.0
    for _ in range(50):
        with precision(min(bits, 4 * correct + 40 + guard)):
            following = _newton(z, z, k).mid()
            # The number of correct bits doubles in a step.
            correct = min(2 * accuracy(z.union(following)), ctx.prec - guard)
        z = following
        if 2 * correct > bits - guard + 16:
            break
    around = z * arb(1, (1, 8 - int(correct)))
    zero = _newton(z, around, k)
    if not (zero.is_finite() and around.contains(zero) and around > 0 and k * around < arb.pi()):
        raise ArithmeticError("the trough of g was not isolated")
    return zero


def first_trough(d: int, sigma: arb) -> Trough:
    """The hypotheses of L15, checked, and its conclusion."""
    k = arb(d).sqrt() / sigma
    z = _zero_of_slope(k)
    depth = -oscillating_tail_moment(z, k, 1).imag
    with precision(64 + 6 * math.log2(float(k))):
        envelope = abs(oscillating_tail_moment(arb.pi() / k, k, 1))
    if not envelope < depth:
        raise ArithmeticError("the first trough of g was not shown to be the deepest")
    return Trough(z / sigma, 2 * (k * (k * k / -2).exp() + depth) / sigma)
