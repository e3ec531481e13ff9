"""The sine pair's D_NTK (L50), and the bounds on both kernels for ℓ = √d (L49, L51).

As in mmd.py, x = K² and y = 1/σ², which L50 calls u.
"""

from fractions import Fraction

from ...arithmetic.gaussian import geometric_tail
from ...arithmetic.interval import Interval
from .mmd import Recurrence, power_series, scaled


def excess(d: int, x: Interval, y: Interval, start: int, terms: int) -> Interval:
    """D_NTK² − D_H² by L50, with N = terms. The terms up to j = start are only bounded."""
    at, total, pi = Recurrence(d, x, y, start, terms), x.precision(0), x.precision.pi
    edge = y / at.q
    for j, u, v, w, power in at.steps(*at.given):
        total += w * (y * ((x - 2 * j) * (u - v) + edge * (1 - power)) + u + v)

    def size(j: int) -> Interval:
        return 2 + y * (1 + x + 2 * j)

    series = geometric_tail(at.ratio)
    after = w * at.ratio * series * (size(terms) + 2 * y * series)
    first = x * y * (1 + 2 * at.arcsine / pi) * (-at.log_scale).exp()
    left_out = size(start + 1) * at.skipped + after
    return scaled((first + total / pi).plus_minus(left_out), at.log_scale - x)


def tangent_series(d: int, x: Interval, y: Interval, start: int, terms: int) -> Interval:
    """D_NTK, as a wide interval."""
    return (power_series(d, x, y, start, terms) + excess(d, x, y, start, terms)).max(0).sqrt()


def decay(sigma: Interval) -> Interval:
    """The q of L49."""
    return (sigma**2 / (2 * sigma.precision(1).exp())).sqrt().sqrt()


def tangent_bound(d: int, sigma: Interval) -> Interval:
    """L51.1, as a wide interval. It needs ℓ = √d and σ ≤ 1."""
    logarithm = sigma.precision(d).log() * 3 / 4 + (d - 4) * decay(sigma).log()
    return scaled(sigma.precision(Fraction(84, 100)), logarithm)
