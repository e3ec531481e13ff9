"""The Gaussian tail R(−z) (L3)."""

from .. import plans
from ..obligations import require
from ..planning import Count, ask
from .interval import Interval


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
    terms = ask(Count, plans.ramp_terms, z.estimate(), nats)
    return ramp_series(z, terms) if terms else z.precision(0).up_to(density(z))  # L3.1


def ramp_series(z: Interval, terms: int) -> Interval:
    """L3.2, with N = terms."""
    square = z * z
    tail = geometric_tail(square / (2 * terms + 3))
    total = square * square.series([(1, 2 * k + 1) for k in range(1, terms + 1)], tail)
    return density(z) * (1 + total) - z / 2
