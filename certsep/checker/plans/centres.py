"""Whether the centres of L27 can be listed, and which of them are near enough to the bias."""

import math

from certsep.format.limits import MAX_WORK

from . import NATS_PER_DIGIT
from .line import Kernel

# Listing stops here: 128 distinct coordinates have thousands of distinct centres, and their
# common denominator may take a second.
_MOST_SIZES = 128
# The masses may take this many bits, each with its place in a dictionary: about 400 MB.
_MOST_BITS, _PLACE_BITS = 3 * 10**9, 1200


def may_list(sizes: int, effort: int) -> bool:
    return sizes <= _MOST_SIZES and 10 * sizes**3 <= effort


def listing_cost(
    powers: tuple[tuple[int, int, int, int], ...], total: int, d: int, degree: int
) -> int:
    """The work of finding whole masses whose sizes add up to total^d, and their moments.

    They are a product of powers: each has its base's terms and span, its exponent and its stride.
    """
    steps, points, span = 0, 1, 0
    for terms, own_span, n, stride in powers:
        own = min(n * own_span + 1, math.comb(n + terms - 1, terms - 1))
        steps += own * (points + terms)
        span += n * own_span * stride
        points = min(points * own, span + 1)
    # Each step slows with the length of its numbers.
    point_bits = span.bit_length()
    bits = math.ceil(d * math.log2(total)) + point_bits
    product = (1000 + bits + degree * point_bits) * (1000 + point_bits)
    moments = points * (degree + 1) * product // 10**7
    if points * (bits + _PLACE_BITS) > _MOST_BITS:
        return MAX_WORK
    return 500 + (steps + 4 * points) * (6000 + bits) // 15000 + moments


def reach(kernel: Kernel, sigma: float, unit: int) -> float:
    """A distance beyond which all terms together are below 10^unit."""
    width = math.hypot(sigma, kernel.is_gaussian)
    scale = (kernel.pole - 1) * math.log(width) if kernel.is_power else 8 + 2 * math.log1p(sigma)
    nats = max(1.0, kernel.log_constant + scale - unit * NATS_PER_DIGIT + 4)
    return width * math.sqrt(2 * nats) + 1.1 * nats / kernel.strip
