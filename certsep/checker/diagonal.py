"""The parity pair on the diagonal: P_n (L5), and γ_n(s, β) by L8 or by L9."""

import math
from collections import defaultdict
from fractions import Fraction

from .constants import kappa
from .gaussian import density, ramp
from .interval import Interval, Precision
from .obligations import require

HALF = Fraction(1, 2)
_PEAK = math.acos(1 / 3)  # Where m is largest.


def _beta_integral(n: int, a: Fraction, precision: Precision) -> Interval:
    """2ⁿ B(a, n+½)/2π."""
    log_gamma, b = precision.log_gamma, n + HALF
    log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b)
    return (n * precision(2).log() + log_beta).exp() / (2 * precision.pi)


def closed_form(n: int, precision: Precision) -> Interval:
    """P_n, by L5."""
    return _beta_integral(n, Fraction(n - 1, 2), precision)


def gamma(n: int, s: Interval, beta: Fraction, nats: float) -> Interval:
    """γ_n(s, β) for β ≥ 0, with an error near e^−nats of its largest value over β."""
    size = s.estimate()
    if size < nats**0.2 / 2:  # Where L8 is the cheaper method, as measured.
        nats += 8
        return lattice_sum(n, s, beta, Fraction(size * math.sqrt(2 * nats)), nats)
    nats += math.log(n)
    period = 2 * math.ceil((beta + math.sqrt((3 * n + 5.2 * size**2) * nats)) / 2)
    lobes = math.ceil(math.sqrt(2 * nats / size**2 + _PEAK**2) / math.pi)
    return midpoint_sum(n, s, beta, period, lobes, nats)


def _lattice_values(n: int, reach: Fraction) -> dict[Fraction, Fraction]:
    """The p_x of L8 for |x| < reach + 1, exactly, in units of the first one."""
    x = Fraction(n % 2, 2)
    p = {x: Fraction(1), x - 1: Fraction(-1) if n % 2 else Fraction(n + 2, 3 * n)}
    while x < reach:
        p[x + 1] = (2 * (n + 2) * p[x] - (3 * n - 2 * x) * p[x - 1]) / (3 * n + 2 * x)
        x += 1
        p[-x] = -p[x] if n % 2 else p[x]
    return p


def lattice_sum(n: int, s: Interval, beta: Fraction, radius: Fraction, nats: float) -> Interval:
    """L8, with T = radius."""
    require(radius > 0, "the window of L8 is empty")
    precision, p = s.precision, _lattice_values(n, abs(beta) + radius)
    left = max(x for x in p if x <= beta)
    total = precision(p[left] + (beta - left) * (p[left + 1] - p[left]))
    mass_at_distance: dict[Fraction, Fraction] = defaultdict(Fraction)
    for x in p:
        if abs(x - beta) < radius:
            mass_at_distance[abs(x - beta)] += p[x - 1] - 2 * p[x] + p[x + 1]
    for distance, mass in mass_at_distance.items():
        total += s * ramp(distance / s, nats) * mass
    unit = _beta_integral(n, (n + 1) // 2 - HALF, precision) * (1 if n // 2 % 2 else -1)
    tail = 8 * closed_form(n, precision) * s * density(radius / s) * (1 + s * s / radius)
    return (unit * total).plus_minus(tail)


def _m(u: Interval) -> Interval:
    return u.sin() * (u / 2).cos()


def height(n: int, s: Interval, u: Interval) -> Interval:
    """The H of L9.1, with u₁ = u."""
    require(u > 0 and u < s.precision.pi, "the point u1 of L9 is outside the first lobe")
    slope = n * (3 * u.cos() - 1) / (2 * u.sin()) - s * s * u
    rise = slope**2 / (2 * (Fraction(5 * n, 4) + s * s))
    return (n * _m(u).log() - (s * u) ** 2 / 2 + rise).exp()


def midpoint_sum(
    n: int, s: Interval, beta: Fraction, period: int, lobes: int, nats: float
) -> Interval:
    """L9 with α = 1 and N = period, over the first lobes, without nodes below e^−nats·H."""
    require(period % 2 == 0 and period > abs(beta), "the period of L9 must be even and above beta")
    precision, pi = s.precision, s.precision.pi
    half_step, decay, bias = pi / period, -s * s / 2, precision(beta)
    phase = (n - 2) % 4 * pi / 2
    shrink = 1 + 2 * s.estimate() ** 2 / (3 * n)  # The Gaussian pulls each peak toward 0.
    top = height(n, s, precision(Fraction(_PEAK / shrink)))
    negligible = top * precision(Fraction(-nats)).exp()
    # log f is concave enough to fall by `nats` within half this many nodes of its peak.
    reach = math.ceil(period / math.pi * math.sqrt(1.6 * nats / n)) + 2

    def node(j: int) -> tuple[Interval, Interval]:
        """f(u_j), and the term of S without its factor 4/N."""
        u = half_step * (2 * j + 1)
        square = u * u
        signed = _m(u) ** n * (decay * square).exp() / square
        return abs(signed), signed * (u * bias - phase).cos()

    def flank(previous: Interval, nodes: range) -> Interval:
        """The terms at `nodes`, which run from beside the node of `previous` to the lobe's end."""
        total = precision(0)
        for j in nodes[:reach]:
            size, term = node(j)
            total += term
            if size < negligible and size < previous:
                return total.plus_minus(size / (previous - size) * size)  # L9.3
            previous = size
        require(len(nodes) <= reach, "witness.sigma is too wide to show that L9's terms fall")
        return total

    total = precision(0)
    for k in range(lobes):
        first, last = k * period // 2, (k + 1) * period // 2 - 1
        peak = ((k + 1) * math.pi - _PEAK if k % 2 else k * math.pi + _PEAK) / shrink
        start = min(max(int(peak * period / (2 * math.pi)), first), last)
        size, term = node(start)
        total += term + flank(size, range(start + 1, last + 1))
        total += flank(size, range(start - 1, first - 1, -1))

    v, gap = Fraction(3 * n, 2) + (1 + pi / 2) * s * s, period - abs(beta)
    aliasing = 2 * top * v / gap * (-(gap**2) / (2 * v)).exp() / (1 - (-(gap**2) / v).exp())  # L9.2
    end = lobes * pi
    far_lobes = 2 / pi * kappa(precision) ** n * (decay * end * end).exp() / end  # L9.4
    return (4 * total / period).plus_minus(aliasing + far_lobes)
