"""γ_n(s, β) by the midpoint rule on the lobes (L9), for a large s."""

from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.interval import Interval
from ..obligations import require
from ..pairs.constants import kappa
from ..planning import Real


class Lobes(NamedTuple):
    """L9's N and u₁, a power of ten near H, and the node of each lobe at which its sum starts.

    From there the sum goes both ways, for at most `reach` nodes, until f/10^scale is negligible.
    """

    period: int
    peak: Real
    scale: int
    starts: tuple[int, ...]
    reach: int
    log_negligible: Real


def _m(u: Interval) -> Interval:
    """sin u·cos(u/2), from one sine."""
    sine = (u / 2).sin()
    return 2 * sine * (1 - sine * sine)


def log_height(n: int, s: Interval, u: Interval) -> Interval:
    """The log H of L9.1, with u₁ = u."""
    require(u > 0 and u < s.precision.pi, "the point u1 of L9 is outside the first lobe")
    slope = n * (3 * u.cos() - 1) / (2 * u.sin()) - s * s * u
    rise = slope**2 / (2 * (Fraction(5 * n, 4) + s * s))
    return n * _m(u).log() - (s * u) ** 2 / 2 + rise


def midpoint_sum(n: int, s: Interval, beta: Fraction, plan: Lobes) -> Interval:
    """γ_n(s, β)/10^scale, by L9 with α = 1 and N = period."""
    period, precision, pi = plan.period, s.precision, s.precision.pi
    require(period % 2 == 0 and period > abs(beta), "the period of L9 must be even and above beta")
    half_step, bias, phase = pi / period, precision(beta), (n - 2) % 4 * pi / 2
    # The Gaussian and the scale go inside the n-th power, which then stays in MPFR's range.
    decay, shift = s * s / (2 * n), precision.log_ten * plan.scale / n
    negligible, unbiased = precision(Fraction(plan.log_negligible)).exp(), phase.cos()

    def node(j: int) -> tuple[Interval, Interval]:
        """f(u_j), and the term of S without its factor 4/N."""
        u = half_step * (2 * j + 1)
        square = u * u
        signed = (_m(u) / (decay * square + shift).exp()) ** n / square
        return abs(signed), signed * ((u * bias - phase).cos() if beta else unbiased)

    def flank(previous: Interval, nodes: range) -> Interval:
        """The terms at `nodes`, which run from beside the node of `previous` to the lobe's end."""
        total = precision(0)
        for j in nodes[: plan.reach]:
            size, term = node(j)
            total += term
            if size < negligible and size < previous:
                return total.plus_minus(size / (previous - size) * size)  # L9.3
            previous = size
        require(len(nodes) <= plan.reach, "the terms of L9 are not shown to fall")
        return total

    total = precision(0)
    for k, offset in enumerate(plan.starts):
        lobe = range(k * period // 2, (k + 1) * period // 2)
        start = offset % len(lobe)
        size, term = node(lobe[start])
        total += term + flank(size, lobe[start + 1 :]) + flank(size, lobe[:start][::-1])

    top = (log_height(n, s, precision(Fraction(plan.peak))) - n * shift).exp()
    v, gap = Fraction(3 * n, 2) + (1 + pi / 2) * s * s, period - abs(beta)
    aliasing = 2 * top * v / gap * (-(gap**2) / (2 * v)).exp() / (1 - (-(gap**2) / v).exp())  # L9.2
    end = len(plan.starts) * pi
    far_lobes = 2 / pi * (kappa(precision) * (-decay * end * end - shift).exp()) ** n / end  # L9.4
    return (4 * total / period).plus_minus(aliasing + far_lobes)
