"""Dawson's integral E(K) (L17)."""

import math

from ...arithmetic.gaussian import geometric_tail
from ...arithmetic.interval import Interval
from ...planning import Count, ask
from ...plans.sine import dawson_terms


def dawson(k: Interval, nats: float) -> Interval:
    """E(K) for K > 0, with a relative error near e^−nats."""
    asymptotic, terms = ask(tuple[bool, Count], dawson_terms, k.estimate(), nats)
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
