"""The hypotheses of L21 to L25, each of which carries a statement from N = n to every d ≥ N."""

from fractions import Fraction

from .constants import expand, kappa
from .diagonal import closed_form
from .gaussian import density
from .interval import Interval, Precision


def ratio_decreases(n: int) -> bool:
    """Whether Q(N + y) of L21 has no negative coefficient."""
    larger = expand(16, [(n, 1)] * 3 + [(3 * n + 2, 3), (3 * n + 4, 3)] * 2)
    smaller = expand(81, [(n + 2, 1)] + [(n - 1, 1), (2 * n + 1, 2), (2 * n + 3, 2)] * 2)
    return all(a >= b for a, b in zip(larger, smaller, strict=True))


def two_layer_rate(n: int, c: Fraction, precision: Precision) -> bool:
    """L21."""

    def r(d: int) -> Interval:
        return closed_form(d, precision) * precision(d).sqrt() / kappa(precision) ** d

    return r(n) <= c and r(n + 1) <= c and ratio_decreases(n)


def three_layer_rate(n: int, c: Fraction, sigma: Interval) -> bool:
    """L22."""
    precision, square = sigma.precision, 1 / (8 * sigma) ** 2
    e = precision(n).sqrt() * Fraction(225, 25088) * (-7 * square / 18).exp() / square
    return ((2 / precision.pi).sqrt() - 3 * e) / (2 * precision(10).sqrt()) >= c


def two_layer_theorem(n: int, c2: Fraction) -> bool:
    """L23 (a)."""
    return c2 <= n**3


def three_layer_theorem(n: int, c3: Fraction) -> bool:
    """L23 (b), squared, since c₃ > 0."""
    return (513 * c3) ** 2 * n >= 1


def separation(n: int, c2: Fraction, c3: Fraction) -> bool:
    """L23 (c), squared, since c₂ and c₃ are positive."""
    return c2**2 * Fraction(16, 27) ** n * n < c3**2


def with_bias_rate(n: int, c: Fraction, sigma: Interval) -> bool:
    """L24."""
    precision, pi = sigma.precision, sigma.precision.pi
    k = precision(n).sqrt() / sigma
    z = pi / (2 * k)
    tau = (z / k) ** 2
    bracket = (1 - tau) / (1 + tau) ** 2 - Fraction(18, 5) / k
    bound = 2 * sigma * precision(n).log() * density(z) * bracket / (1 + pi * pi / (4 * n)).sqrt()
    return tau < 1 and bound >= c


def mmd_rate(n: int, c: Fraction, precision: Precision) -> bool:
    """L25."""
    x = precision(n)
    total = (-x).exp() + (-x / 2).exp() + 1 / precision(2 ** (n - 1)).sqrt()
    return total * (x / 8).exp() <= (c * n) ** 2
