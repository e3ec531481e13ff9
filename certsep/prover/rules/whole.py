"""A direction as a vector of whole numbers."""

import math
from collections.abc import Sequence
from typing import Any

from ...inputs.directions import Direction

_MOST_BITS = 6000  # of the common denominator: enough for any decimals within the limit

IntegerSizes = list[tuple[int, int]]


def integer_sizes(theta: Direction) -> IntegerSizes:
    """The coordinates of the shortest integer vector in this direction, with their counts.

    The list is empty if they would be too long.
    """
    sizes: Sequence[Any]
    sizes, counts = zip(*theta.sizes, strict=True)
    if set(map(type, sizes)) != {int}:
        multiple = 1
        for denominator in {size.denominator for size in sizes}:
            multiple = math.lcm(multiple, denominator)
            if multiple.bit_length() > _MOST_BITS:
                return []
        sizes = [size.numerator * (multiple // size.denominator) for size in sizes]
    if (common := math.gcd(*sizes)) > 1:
        sizes = [size // common for size in sizes]
    return list(zip(sizes, counts, strict=True))
