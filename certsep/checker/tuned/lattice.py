"""γ_n(s, β) by the lattice sum (L8), for a small s, and the q of L29."""

from collections import defaultdict
from fractions import Fraction

from ..arithmetic.exact import Mpq, rationals
from ..arithmetic.gaussian import density, ramp
from ..arithmetic.interval import Interval
from ..obligations import require
from .closed_form import HALF, beta_integral, closed_form


def _lattice_values(n: int, reach: Mpq) -> dict[Mpq, Mpq]:
    """The p_x of L8 for |x| < reach + 1, exactly, in units of the first one."""
    x, one = rationals([Fraction(n % 2, 2), 1])
    p = {x: one, x - 1: -one if n % 2 else one * (n + 2) / (3 * n)}
    while x < reach:
        p[x + 1] = (2 * (n + 2) * p[x] - (3 * n - 2 * x) * p[x - 1]) / (3 * n + 2 * x)
        x += 1
        p[-x] = -p[x] if n % 2 else p[x]
    return p


def deepest_dip(n: int) -> Fraction:
    """The q of L29, for an even n. The p_x are whole multiples of the last nonzero one."""
    after, p, values = 0, 1, [0, 1]
    for x in range(3 * n // 2 - 1, 0, -1):
        before, rest = divmod(2 * (n + 2) * p - (3 * n + 2 * x) * after, 3 * n - 2 * x)
        require(rest == 0, "the values of L8 are not whole")
        after, p = p, before
        values.append(p)
    return max(Fraction(-extreme(values), p) for extreme in (min, max))


def lattice_sum(n: int, s: Interval, beta: Mpq, radius: Mpq, nats: float) -> Interval:
    """L8, with T = radius."""
    require(radius > 0, "the window of L8 is empty")
    beta, radius = rationals([beta, radius])
    precision, p = s.precision, _lattice_values(n, abs(beta) + radius)
    left = max(x for x in p if x <= beta)
    total = precision(p[left] + (beta - left) * (p[left + 1] - p[left]))
    mass_at_distance: dict[Mpq, Mpq] = defaultdict(int)
    for x in p:
        if abs(x - beta) < radius:
            mass_at_distance[abs(x - beta)] += p[x - 1] - 2 * p[x] + p[x + 1]
    for distance, mass in mass_at_distance.items():
        total += s * ramp(precision(distance) / s, nats) * mass
    unit = beta_integral(n, (n + 1) // 2 - HALF, precision) * (1 if n // 2 % 2 else -1)
    tail = 8 * closed_form(n, precision) * s * density(precision(radius) / s) * (1 + s * s / radius)
    return (unit * total).plus_minus(tail)
