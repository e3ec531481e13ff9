"""κ and the widths σ_d."""

from fractions import Fraction

from flint import arb, fmpq, fmpq_poly

from ...format.limits import DEFAULT_EPSILON, DEFAULT_X0
from ..arithmetic.balls import ball

KAPPA_SQUARED = fmpq(16, 27)


def kappa() -> arb:
    """The maximum of |cos x sin 2x| (L1)."""
    return arb(KAPPA_SQUARED).sqrt()


def kappa_maximiser() -> arb:
    """The least positive x at which cos x sin 2x = κ (L1)."""
    return arb(2).rsqrt().atan()


def kappa_is_maximum() -> bool:
    """L1's identity in q = sin²x, whose right side is at least 0 on [0, 1] and is 0 at 1/3."""
    q = fmpq_poly([0, 1])
    return KAPPA_SQUARED - 4 * q * (1 - q) ** 2 == fmpq(4, 27) * (3 * q - 1) ** 2 * (4 - 3 * q)


def parity_sigma(d: int, x0: Fraction = DEFAULT_X0, epsilon: Fraction = DEFAULT_EPSILON) -> arb:
    """The parity pair's σ_d (L2)."""
    a_squared = arb((d * epsilon.denominator) ** 2) / (2 * epsilon.numerator**2) / arb.pi()
    return ball(x0) * a_squared.lambertw().rsqrt()


def sine_sigma(d: int) -> arb:
    """The sine pair's σ_d (L2)."""
    return (2 * d**4 / arb.pi()).lambertw().rsqrt()
