"""The sine pair's D_H with ReLU, by L19 or L20. It can be below MPFR's range, so these give logs.

Throughout, x = K² and y = 1/σ² = p − 1.
"""

from fractions import Fraction

from .gaussian import geometric_tail
from .interval import Interval
from .obligations import require


def power_series(d: int, x: Interval, y: Interval, start: int, terms: int) -> Interval:
    """log D_H² by L19, with N = terms. The terms up to j = start are only bounded."""
    require(0 <= start < terms, "L19 needs a term")
    precision, half = x.precision, Fraction(d, 2)
    p, q, gamma, pi = y + 1, (y * (y + 2)).sqrt(), y / (y + 2), precision.pi
    # The recurrences are divided by p, and the terms by (p − 1)/π and by e^log_scale.
    total = term = log_scale = precision(0)
    arcsine = (1 / q).atan()
    w, u, v = precision(1), pi / 2 + arcsine, pi / 2 - arcsine
    if start:  # The window, scaled by its v_start.
        log_gamma = precision.log_gamma
        log_scale = start * x.log() + log_gamma(half) - log_gamma(half + start)
        w = (log_gamma(start + Fraction(1, 2)) - log_gamma(Fraction(start + 1))).exp() / pi.sqrt()
        u = v = precision(0).up_to(pi)
        total = u / y * geometric_tail((start + half) / x)
    carry, u_source, v_source = y / p, q / p, q / p * gamma**start
    for j in range(start + 1, terms + 1):
        total += term
        w = w * x * (2 * j - 1) / (j * (d + 2 * j - 2))
        v_source *= gamma
        weight, before = carry * (j - 1), u - v
        u, v = (weight * u + u_source) / (2 * j - 1), (weight * v + v_source) / (2 * j - 1)
        term = w * (before - u + v / gamma)
    total += term * geometric_tail(x / (terms + half))
    return ((x / d * (-log_scale).exp() + total.max(0) / pi) * y).log() + log_scale - x


def asymptotic_series(d: int, x: Interval, y: Interval, terms: int) -> Interval:
    """log D_H² by L20, with N = terms."""
    require(d >= 3, "L20 needs d >= 3")
    precision = x.precision
    gamma, one = y / (y + 2), precision(1)
    pi_cubed_root = (precision.pi**3).sqrt()
    log_scale = (y * gamma.sqrt() / pi_cubed_root).log() + precision.log_gamma(Fraction(d, 2))
    log_scale -= x.log() * Fraction(d + 3, 2)  # n + 2 is (d + 3)/2.
    # At step j, `power` is (n+2)_j/x^j and `rising` is (5/2)_j/j!.
    total, power, rising = precision(0), one, one
    for j in range(terms):
        ratios = [
            (2 * (j - k) * (2 * k + 1) * (k + 2), (k + 1) * (2 * k + 5) * (d + 3 + 2 * k))
            for k in range(j)
        ]
        total += rising * gamma.series(ratios, one) * power
        power = power * (d + 3 + 2 * j) / (2 * x)
        rising = rising * (2 * j + 5) / (2 * j + 2)
    watson = power * (16 * 2**terms)
    small_part = (y + 2) ** 2 * (-x / 2 - log_scale).exp()
    subtracted = pi_cubed_root / 2 * x * x * (-d * gamma.log() / 2 - 2 * x / (y + 2)).exp()
    return total.plus_minus(watson + small_part + subtracted).log() + log_scale
