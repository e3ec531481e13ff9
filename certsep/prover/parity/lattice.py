"""γ_n as a sum over the lattice points near β (L8). It is fastest when s is small."""

import math

from flint import arb, ctx

from ..balls import LOG2, Real, precision, within
from ..gaussian import density, tail_moment
from ..refinement import Plan, erfc_work


def _beta_integral(n: int, twice_first: int) -> arb:
    """2ⁿ B(twice_first/2, n + ½)/2π."""
    first, second = arb(twice_first) / 2, arb(2 * n + 1) / 2
    ratio = (first.lgamma() + second.lgamma() - (first + second).lgamma()).exp()
    return ratio * arb((1, n - 1)) / arb.pi()


def absolute_integral(n: int) -> arb:
    """P_n of L5."""
    return _beta_integral(n, n - 1)


def _relative_values(n: int, count: int) -> dict[int, arb]:
    """p_x over the first of them, by 2x, for the `count` first points x ≥ 0 and their mirrors."""
    start, mirror = n % 2, (-1) ** (n % 2)
    values = {start: arb(1), start - 2: arb(-1) if start else arb(n + 2) / (3 * n)}
    for x in range(start, start + 2 * count, 2):
        following = (2 * (n + 2) * values[x] - (3 * n - x) * values[x - 2]) / (3 * n + x)
        values[x + 2], values[-x - 2] = following, mirror * following
    return values


def lattice_sum(n: int, s: arb, beta: arb, reach: float) -> arb:
    """γ_n(s, β) for β ≥ 0, from the lattice points within about `reach` of β."""
    # Points are held as 2x. The cell [left, left + 2] holds β, up to rounding.
    left = n % 2 + 2 * math.floor(float(beta) - n % 2 / 2)
    lowest = left - 2 * max(0, math.floor(reach - float(beta) + left / 2))
    highest = left + 2 * max(1, math.floor(reach + float(beta) - left / 2))
    symmetric = beta.is_zero() and n % 2 == 0
    if symmetric:
        lowest = -highest
    p = _relative_values(n, max(highest, -lowest) // 2 + 1)

    total = arb(0)
    bits, twice_beta, inverse = ctx.prec, 2 * beta, 1 / (2 * s)
    for x in range(0 if symmetric else lowest, highest + 1, 2):
        z = (x - twice_beta if x > left else twice_beta - x) * inverse
        # A small term needs only the bits that show in the sum.
        size = min(abs(float(z)), 1e6)
        with precision(max(min(bits, 30), bits - size * size * 0.72)):
            smoothing = tail_moment(z)
        weight = p[x - 2] - 2 * p[x] + p[x + 2]
        total += smoothing * (2 * weight if symmetric and x else weight)
    total = s * total + p[left] + (twice_beta - left) * (p[left + 2] - p[left]) / 2

    # L8: every point left out is at least `gap` from β.
    gap = (twice_beta - (lowest - 2)).min(highest + 2 - twice_beta).lower() / 2
    if not gap > 0:
        return arb.nan()
    first = _beta_integral(n, n - 1 + n % 2)
    largest = absolute_integral(n) if n % 2 else first
    tail = 8 * largest * s * density(gap / s) * (1 + s * s / gap)
    return (first if n // 2 % 2 else -first) * total + within(tail)


def plan(n: int, s: Real, beta: Real, rough_s: float, rough_beta: float, bits: int) -> Plan:
    """Aim at `bits` of relative accuracy."""
    cancellation = 0.76 * rough_s**2 + rough_beta**2 / (3 * n)
    reach = rough_s * math.sqrt(2 * (bits * LOG2 + cancellation + 4 + 2 * math.log1p(rough_s)))
    # The recurrence widens a ball by half a bit in each step.
    working = bits + cancellation / LOG2 + (reach + rough_beta) / 2 + n.bit_length() + 20

    def run() -> arb:
        with precision(working):
            return lattice_sum(n, s(), beta(), reach)

    points = (2 * reach if rough_beta else reach) + 2
    return Plan(points * erfc_work(working) + rough_beta, run)
