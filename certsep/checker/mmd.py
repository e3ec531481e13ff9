"""The sine pair's D_H, by L19 or by L20. It can be below MPFR's range, so this gives its log."""

import math
from fractions import Fraction

from .gaussian import geometric_tail
from .interval import Interval
from .obligations import require
from .plans import terms_needed


def log_mmd(d: int, sigma: Interval, nats: float) -> Interval:
    """log D_H, with an error near e^−nats."""
    y = (1 / sigma).estimate() ** 2
    x, gamma = d * y, y / (y + 2)
    # L20's last error is its largest, and it falls like e^−2d. So L19 is left only d < nats.
    if (1 - gamma) * x + d / 2 * math.log(gamma) - 2 * math.log(x) > nats:
        terms = terms_needed(lambda j: (d + 1 + 2 * j) / x, nats, (x - d) / 2)
        return asymptotic_series(d, sigma, terms) / 2
    terms = terms_needed(lambda j: x / (j - 1 + d / 2), nats, 3 * x + nats)
    return power_series(d, sigma, terms) / 2


def power_series(d: int, sigma: Interval, terms: int) -> Interval:
    """log D_H² by L19, with N = terms."""
    require(terms >= 1, "L19 needs a term")
    precision, y = sigma.precision, 1 / (sigma * sigma)  # y is p − 1.
    x, p, q, gamma = d * y, y + 1, (y * (y + 2)).sqrt(), y / (y + 2)
    arcsine = (1 / q).atan()
    w, u, v = precision(1), precision.pi / 2 + arcsine, precision.pi / 2 - arcsine
    # The recurrences are divided by p, and the terms by (p − 1)/π.
    carry, u_source, v_source = y / p, q / p, q / p
    total = term = precision(0)
    for j in range(1, terms + 1):
        total += term
        w = w * x * (2 * j - 1) / (j * (d + 2 * j - 2))
        v_source *= gamma
        weight, before = carry * (j - 1), u - v
        u, v = (weight * u + u_source) / (2 * j - 1), (weight * v + v_source) / (2 * j - 1)
        term = w * (before - u + v / gamma)
    total += term * geometric_tail(x / (terms + Fraction(d, 2)))
    return (y * y + total * y / precision.pi).log() - x


def asymptotic_series(d: int, sigma: Interval, terms: int) -> Interval:
    """log D_H² by L20, with N = terms."""
    require(d >= 3 and sigma <= 1, "L20 needs d >= 3 and sigma <= 1")
    precision, y = sigma.precision, 1 / (sigma * sigma)  # y is p − 1.
    x, gamma, one = d * y, y / (y + 2), precision(1)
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
    small_part = (y + 1) ** 2 * (-x / 2 - log_scale).exp()
    subtracted = pi_cubed_root / 2 * x * x * (-d * gamma.log() / 2 - 2 * x / (y + 2)).exp()
    return total.plus_minus(watson + small_part + subtracted).log() + log_scale
