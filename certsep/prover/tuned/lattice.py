"""γ_n as a sum over the lattice points near β (L8). It is fastest when s is small."""

import math
from collections.abc import Callable
from functools import partial

from flint import arb

from ..arithmetic.balls import LOG2, power_of_two, precision, within
from ..arithmetic.refinement import erfc_work

# A way to γ: its work, its precision, and the function of s and β.
Method = tuple[float, float, Callable[[arb, arb], arb]]

# The sum loses about this many nats times s², which is (arccos 1/3)²/2: the Gaussian at m's peak.
_DAMPING = 0.76
# Nats for the constant in the tail of L8.
_SPARE_NATS = 4
# For the gamma functions, and for the sum's own rounding. Found by trial.
_GUARD_BITS = 12
# A small term's two halves cancel about 7 bits, and the terms' errors add up.
_TERM_BITS = 8
# A term's precision is lowered only by so many bits or more, as less would not repay the change.
_WORTH_LOWERING = 16


def _beta_integral(n: int, twice_first: int) -> arb:
    """2ⁿ B(twice_first/2, n + ½)/2π."""
    first, second = arb(twice_first / 2), arb(n + 0.5)  # These floats are exact.
    ratio = first.gamma() * second.gamma() / (first + second).gamma()
    return ratio * power_of_two(n - 1) / arb.pi()


def absolute_integral(n: int) -> arb:
    """P_n of L5."""
    return _beta_integral(n, n - 1)


def _relative_values(n: int, count: int) -> list[arb]:
    """p_x over the first of them, at the `count` first points x ≥ 0 and at one on either side."""
    start = n % 2
    before, value = arb(-1) if start else arb(n + 2) / (3 * n), arb(1)
    values, middle = [before, value], arb(2 * (n + 2))
    for x in range(start, start + 2 * count, 2):
        before, value = value, (middle * value - (3 * n - x) * before) / (3 * n + x)
        values.append(value)
    return values


def _smoothing(x: arb, root_pi: arb, bits: float) -> arb:
    """√(2π)·R(−√2·x), to within about 2^−bits."""
    size = abs(float(x))
    hidden = size * size / LOG2  # A small term needs only the bits that show in the sum.
    square = x * x
    if hidden < _WORTH_LOWERING:
        return (-square).exp() - root_pi * x * x.erfc()
    if hidden > bits and x > 0:
        return within((-square).exp() / (square + square))  # L3.1
    with precision(bits - hidden + _TERM_BITS):
        return (-square).exp() - root_pi * x * x.erfc()


def lattice_sum(n: int, s: arb, beta: arb, reach: float) -> arb:
    """γ_n(s, β) for β ≥ 0, from the lattice points within about `reach` of β."""
    # Points are held as 2x. The cell [left, left + 2] holds β, up to rounding.
    odd, rough = n % 2, float(beta)
    left = odd + 2 * math.floor(rough - odd / 2)
    lowest = left - 2 * max(0, math.floor(reach - rough + left / 2))
    highest = left + 2 * max(1, math.floor(reach + rough - left / 2))
    symmetric = not odd and beta.is_zero()
    if symmetric:
        lowest = -highest
    p = _relative_values(n, max(highest, -lowest) // 2 + 1)
    masses = [a + c - b - b for a, b, c in zip(p, p[1:], p[2:], strict=False)]

    # No term needs more accuracy than the tail leaves.
    bits = (reach / float(s)) ** 2 / (2 * LOG2)
    twice_beta, root_pi, unit = beta + beta, arb.const_sqrt_pi(), (8 * s * s).rsqrt()
    total = arb(0)
    for x in range(2 if symmetric else lowest, highest + 1, 2):
        distance = x - twice_beta if x > left else twice_beta - x
        term = masses[abs(x) // 2] * _smoothing(distance * unit, root_pi, bits)
        total = total - term if odd and x < 0 else total + term
    if symmetric:
        total += total + masses[0]
    near, far = p[left // 2 + 1], p[left // 2 + 2]
    scale = 0.25 / (unit * root_pi)  # s/√(2π)
    total = scale * total + near + (twice_beta - left) * (far - near) / 2

    # L8: every point left out is at least `gap` from β.
    gap = (twice_beta - (lowest - 2)).min(highest + 2 - twice_beta).lower() / 2
    if not gap > 0:
        return arb.nan()
    first = _beta_integral(n, n - 1 + odd)
    largest, z = absolute_integral(n) if odd else first, gap / s
    tail = 8 * largest * scale * (z * z / -2).exp() * (1 + s / z)
    return (first if n // 2 % 2 else -first) * total + within(tail)


def method(n: int, s: float, beta: float, bits: int) -> Method:
    """Aim at `bits` of relative accuracy, for about this s and β."""
    # γ falls with β like a Gaussian of variance 3n/2.
    cancellation = _DAMPING * s * s + beta * beta / (3 * n)
    reach = s * math.sqrt(2 * (bits * LOG2 + cancellation + _SPARE_NATS + 2 * math.log1p(s)))
    # The recurrence widens a ball by half a bit in each step.
    working = bits + cancellation / LOG2 + (reach + beta) / 2 + _GUARD_BITS
    points = (2 * reach if beta else reach) + 2
    return points * erfc_work(working) + beta, working, partial(lattice_sum, n, reach=reach)
