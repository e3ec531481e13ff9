"""The parity pair's P_n (L5)."""

from fractions import Fraction
from functools import lru_cache

from ..arithmetic.interval import Interval, Precision

HALF = Fraction(1, 2)


@lru_cache(maxsize=4)
def beta_integral(n: int, a: Fraction, precision: Precision) -> Interval:
    """2ⁿ B(a, n+½)/2π."""
    log_gamma, b = precision.log_gamma, n + HALF
    log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b)
    return (n * precision(2).log() + log_beta).exp() / (2 * precision.pi)


def closed_form(n: int, precision: Precision) -> Interval:
    """P_n, by L5."""
    return beta_integral(n, Fraction(n - 1, 2), precision)
