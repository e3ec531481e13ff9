"""Whether the centres of L27 can be listed, and which of them are near enough to the bias."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..arithmetic.interval import Interval, Precision
from . import NATS_PER_DIGIT

# Listing stops here: 128 distinct coordinates have at least 25,000 distinct centres, and their
# common denominator may take a second.
_MOST_SIZES = 128
# Up to 10¹⁸ = |b|/σ of x − b cancels.
_OFFSET_DIGITS = 19


def may_list(sizes: Sequence[object], effort: int) -> bool:
    return len(sizes) <= _MOST_SIZES and 10 * len(sizes) ** 3 <= effort


def listing_cost(entries: Sequence[tuple[int, int]], power: int) -> int:
    """The work of finding the masses and their moments."""
    steps, points, span, d = 0, 1, 0, 0
    for entry, n in entries:
        steps += (points + 2) * (3 * n + 1)
        span, d = span + 3 * n * entry, d + n
        points = min(points * (3 * n + 1), span + 1)
    # Each step slows with the length of its numbers. This also keeps memory below about 400 MB.
    point_bits = span.bit_length()
    bits = 2 * d + point_bits
    product = (1000 + bits + power * point_bits) * (1000 + point_bits)
    moments = points * (power + 1) * product // 10**7
    return 500 + (steps + 4 * points) * (400 + bits) // 1000 + moments


def last_below(bias_squared: Any, spacing_squared: Fraction) -> int:
    """The last point at or below the bias."""
    return math.isqrt(int(bias_squared * spacing_squared.denominator))


def reach(sigma: Interval, power: int, unit: int, spacing_squared: Fraction) -> int:
    """A number of points beyond which all ramps together are below 10^unit."""
    width = sigma.estimate()
    nats = math.lgamma(power + 1) + power * math.log(width) - unit * NATS_PER_DIGIT + 3
    distance = Fraction(width * math.sqrt(max(1.0, 2 * nats)))
    return math.isqrt(int(distance**2 / spacing_squared)) + 2


def offset_digits(precision: Precision) -> int:
    return precision.digits + _OFFSET_DIGITS


def sum_cost(near: Mapping[int, int], middle: int, ramp_cost: Callable[[int, int], int]) -> int:
    """At most the work of the near points: each as the nearest on its side, at the largest mass."""
    sides = ([k for k in near if k > middle], [k for k in near if k <= middle])
    mass = max(map(abs, near.values()), default=0)
    return sum(
        len(side) * ramp_cost(min(side, key=lambda k: abs(k - middle)), mass)
        for side in sides
        if side
    )
