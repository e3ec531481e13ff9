"""κ (L1) and the width σ_d (L2)."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from certsep.format.enclosure import Enclosure
from certsep.format.limits import DEFAULT_EPSILON, DEFAULT_X0

from . import plans
from .interval import Interval, Precision
from .obligations import require


def expand(scale: int, factors: Iterable[tuple[int, int]]) -> list[int]:
    """The coefficients of scale·∏(a + by) for the factors (a, b), constant term first."""
    product = [scale]
    for a, b in factors:
        product = [a * x + b * y for x, y in zip([*product, 0], [0, *product], strict=True)]
    return product


def kappa(precision: Precision) -> Interval:
    return 4 / precision(27).sqrt()


def kappa_quantities(precision: Precision) -> dict[str, Enclosure]:
    # L1, times 27: 108q(1−q)² + 4(3q−1)²(4−3q) = 16.
    square = expand(108, [(0, 1), (1, -1), (1, -1)])
    excess = expand(4, [(-1, 3), (-1, 3), (4, -3)])
    total = [a + b for a, b in zip(square, excess, strict=True)]
    require(total == [16, 0, 0, 0], "the identity of L1 fails")
    maximiser = (1 / precision(2).sqrt()).atan()
    return {"kappa": kappa(precision).enclosure(), "maximiser": maximiser.enclosure()}


class Width(NamedTuple):
    """σ_d, confirmed, and the accuracy that series aim for: a relative error of e^−nats."""

    sigma: Interval
    nats: float


def working_precision(d: int, digits: int) -> Precision:
    """Enough to decide the signs of L2 at the format's slack, and for all that follows."""
    return Precision(digits + 2 * len(str(d)) + 24)


def confirm_sigma(bracket: Enclosure, x0: Fraction, a: Interval, digits: int) -> Width:
    """The root of L2, with A = a."""
    precision = a.precision

    def excess(sigma: Interval) -> Interval:
        z = x0 / sigma
        return z * z / 2 + z.log() - a.log()

    require(bracket.lower > 0, "witness.sigma.lower must be positive")
    lower, upper = precision(bracket.lower), precision(bracket.upper)
    require(excess(lower) > 0, "witness.sigma.lower is not shown to be below sigma_d (L2)")
    require(excess(upper) < 0, "witness.sigma.upper is not shown to be above sigma_d (L2)")
    # Every plan is made from σ, so this bounds the work. No result can have more digits than σ.
    known_digits = bracket.digits or 0
    require(known_digits >= 1, "witness.sigma is too wide: it must fix one digit")
    return Width(lower.up_to(upper), (min(digits, known_digits) + 6) * math.log(10))


def _width(x0: Fraction, a: Interval) -> Interval:
    """The σ of L2, with A = a."""
    log_a = a.log()
    small, large = plans.root_bracket(log_a)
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
