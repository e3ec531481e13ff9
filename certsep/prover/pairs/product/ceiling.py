"""What no network of path norm 1 beats on a product pair (L13)."""

from fractions import Fraction
from functools import lru_cache

from flint import arb

from ...arithmetic.balls import ball
from .masses import Masses


@lru_cache(maxsize=64)
def _coupled(masses: Masses) -> tuple[Fraction, Fraction, Fraction, Fraction]:
    """The mean and the largest of Δ, and λ and v."""
    left, law = {c: abs(w) for c, w in masses.terms}, []
    opposite = ((e - c, c) for c, w in masses.terms for e, v in masses.terms if c < e and w * v < 0)
    for distance, first in sorted(opposite):
        if share := min(left[first], left[first + distance]):
            left[first] -= share
            left[first + distance] -= share
            law.append((distance / 2, 2 * share))
    mean, second, fourth = (Fraction(sum(p * x**n for x, p in law)) for n in (1, -2, -4))
    return mean, law[-1][0], second, fourth / second**2 - 1


def ceiling(masses: Masses, d: int, two_layer: arb) -> arb:
    """For three layers, from a bound on the activation's D₂. With NaN, it is for any depth."""
    mean, largest, inverse, spread = map(ball, _coupled(masses))
    root = inverse.sqrt()
    q = 1 / (root * largest)
    h = mean.min((1 + (2 + q) * spread / (2 * q * (1 + q) ** 2 * d)) / root) / d
    return h + (h.min(two_layer) if d >= 3 and two_layer.is_finite() else h)
