"""κ (L1) and the width σ_d (L2)."""

from fractions import Fraction

from certsep.format.limits import DEFAULT_EPSILON, DEFAULT_X0

from .. import plans
from ..arithmetic.interval import Interval, Precision
from ..obligations import require
from ..planning import ask


def kappa(precision: Precision) -> Interval:
    return 4 / precision(27).sqrt()


def _width(x0: Fraction, a: Interval) -> Interval:
    """The σ of L2, with A = a."""
    log_a, bits = a.log(), a.precision.bits
    ends = ask(tuple[int, int], plans.root_bracket, log_a.hi, bits)
    small, large = (a.precision(end) / (1 << bits) for end in ends)
    below, above = (z * z / 2 + z.log() - log_a for z in (small, large))
    require(below < 0 and above > 0, "sigma_d is not shown to be in its bracket (L2)")
    return x0 / small.up_to(large)


def parity_sigma(
    d: int, precision: Precision, x0: Fraction = DEFAULT_X0, epsilon: Fraction = DEFAULT_EPSILON
) -> Interval:
    """The parity pair's σ_d, to all but two of the precision's digits."""
    return _width(x0, d / ((2 * precision.pi).sqrt() * epsilon))


def sine_sigma(d: int, precision: Precision) -> Interval:
    """The sine pair's σ_d, to all but two of the precision's digits."""
    return _width(Fraction(1), (2 / precision.pi).sqrt() * d * d)
