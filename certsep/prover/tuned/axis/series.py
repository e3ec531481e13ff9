"""The product of the factors of many small coordinates, from their power sums (L37.5)."""

import math
from functools import reduce
from operator import mul

from flint import arb, arb_mat, arb_poly

from ...arithmetic.balls import LOG2, log_size, precision, within

# Coordinates that share a number of terms. Fewer cost more in calls than they save, by timing.
_CHUNK = 64
_GUARD_BITS = 16


def _power_sums(numbers: list[arb], side: int) -> list[arb]:
    """Σ xⁿ for n = 1, …, side², as the entries of one product of matrices."""
    low = [numbers]
    for _ in range(side - 1):
        low.append(list(map(mul, low[-1], numbers)))
    high = [[arb(1)] * len(numbers), low[-1]][:side]
    while len(high) < side:
        high.append(list(map(mul, high[-1], low[-1])))
    return list((arb_mat(high) * arb_mat(low).transpose()).entries())


def small_products(turns: list[arb], nodes: list[int], bits: float) -> list[arb]:
    """∏ f(ξk) over these ξ's at each node k, to about `bits`. It is quickest if they are sorted."""
    count, farthest = len(turns), 16 * max(nodes) ** 2
    bits = max(bits, 1) + math.log2(count)
    with precision(bits + _GUARD_BITS):
        sums, tail = arb_poly(), arb(0)
        for first in range(0, count, _CHUNK):
            squares = [turn * turn for turn in turns[first : first + _CHUNK]]
            ratio = (farthest * reduce(arb.max, squares)).abs_upper()
            if not ratio < 1:
                return [arb.nan()] * len(nodes)
            side = math.ceil(math.sqrt(bits * LOG2 / -log_size(ratio)))
            sums += arb_poly(_power_sums(squares, side))
            tail += 2 * len(squares) * ratio ** (side * side + 1) / (1 - ratio)

        leading = math.prod(turns, start=(8 * arb.pi()) ** count)
        coefficients, quarter = [within(tail)], arb(1)
        for n, power_sum in enumerate(sums.coeffs(), start=1):
            quarter /= 4
            coefficients.append((quarter - 2) * arb(2 * n).zeta() * power_sum / n)
        series = arb_poly(coefficients)
        return [series(arb(16 * k * k)).exp() * arb(k) ** count * leading for k in nodes]
