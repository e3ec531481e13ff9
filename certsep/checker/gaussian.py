"""The Gaussian tail R(−z) (L3) and Dawson's integral E(K) (L17)."""

import math

from . import plans
from .interval import Interval
from .obligations import require


def geometric_tail(r: Interval) -> Interval:
    """The sum of a positive series from t_N on, over t_N, when later ratios are at most r."""
    require(r < 1, "a series stops before its terms decrease (L3, L17, L19)")
    return r.precision(1).up_to(1 / (1 - r))


def density(z: Interval) -> Interval:
    """φ(z)."""
    return (-(z**2) / 2).exp() / (2 * z.precision.pi).sqrt()


def ramp(z: Interval, nats: float) -> Interval:
    """R(−z) for z ≥ 0, with an absolute error near e^−nats."""
    require(z >= 0, "the argument of a Gaussian tail may be negative (L3)")
    terms = plans.ramp_terms(z, nats)
    return ramp_series(z, terms) if terms else z.precision(0).up_to(density(z))  # L3.1


def ramp_series(z: Interval, terms: int) -> Interval:
    """L3.2, with N = terms."""
    square = z * z
    tail = geometric_tail(square / (2 * terms + 3))
    total = square * square.series([(1, 2 * k + 1) for k in range(1, terms + 1)], tail)
    return density(z) * (1 + total) - z / 2


def dawson(k: Interval, nats: float) -> Interval:
    """E(K) for K > 0, with a relative error near e^−nats."""
    asymptotic, terms = plans.dawson_terms(k, nats)
    return (dawson_asymptotic if asymptotic else dawson_series)(k, terms)


def dawson_series(k: Interval, terms: int) -> Interval:
    """L17.1, with N = terms."""
    x = k * k / 2
    ratios = [(2 * j - 1, j * (2 * j + 1)) for j in range(1, terms + 1)]
    return k * (-x).exp() * x.series(ratios, geometric_tail(x / (terms + 1)))


def dawson_asymptotic(k: Interval, terms: int) -> Interval:
    """L17.2, with N = terms."""
    x, zero = k * k / 2, k.precision(0)
    total = (1 / x).series([(2 * j - 1, 2) for j in range(1, terms + 1)], zero)
    watson = (2 / x) ** terms * math.factorial(terms)
    beyond_half = x * (-x / 2).exp()
    return total.plus_minus(k.precision(2).sqrt() * (watson + beyond_half)) / k
