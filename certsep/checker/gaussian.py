"""The Gaussian tail R(−z) (L3) and Dawson's integral E(K) (L17).

Here and in the other modules, a function that takes `nats` only plans: it picks a method and a
number of terms from floats. The function that it calls is rigorous for any plan.
"""

import math
from collections.abc import Callable

from .interval import Interval
from .obligations import require


def terms_needed(ratio: Callable[[int], float], nats: float, limit: float) -> int:
    """The first n at which t_n = t_{n−1}·ratio(n) is e^−nats of the largest term, or the limit."""
    n, fall = 0, 0.0
    while fall > -nats and n < limit:
        n += 1
        fall = min(0.0, fall + math.log(max(ratio(n), 1e-300)))
    return n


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
    square = z.estimate() ** 2
    if square > 2 * nats:
        return z.precision(0).up_to(density(z))  # L3.1
    return ramp_series(z, terms_needed(lambda k: square / (2 * k + 1), nats, 10 * nats))


def ramp_series(z: Interval, terms: int) -> Interval:
    """L3.2, with N = terms."""
    square = z * z
    tail = geometric_tail(square / (2 * terms + 3))
    total = square * square.series([(1, 2 * k + 1) for k in range(1, terms + 1)], tail)
    return density(z) * (1 + total) - z / 2


def dawson(k: Interval, nats: float) -> Interval:
    """E(K) for K > 0, with a relative error near e^−nats."""
    x = k.estimate() ** 2 / 2
    if x / 2 - math.log(x) > nats:
        return dawson_asymptotic(k, terms_needed(lambda j: 2 * j / x, nats, x / 2))
    return dawson_series(k, terms_needed(lambda j: x / j, nats, 20 * nats))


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
