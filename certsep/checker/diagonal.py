"""The parity pair on the diagonal: P_n (L5), γ_n(s, β) by L8 or by L9, and L29's q."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from .constants import kappa
from .gaussian import density, ramp
from .interval import Interval, Precision
from .obligations import require
from .plans.parity import Lattice, Lobes, gamma_plan
from .wide import Wide

HALF = Fraction(1, 2)


def _beta_integral(n: int, a: Fraction, precision: Precision) -> Interval:
    """2ⁿ B(a, n+½)/2π."""
    log_gamma, b = precision.log_gamma, n + HALF
    log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b)
    return (n * precision(2).log() + log_beta).exp() / (2 * precision.pi)


def closed_form(n: int, precision: Precision) -> Interval:
    """P_n, by L5."""
    return _beta_integral(n, Fraction(n - 1, 2), precision)


def gamma(n: int, s: Interval, beta: Fraction, nats: float) -> tuple[Interval, int]:
    """γ_n(s, β) for β ≥ 0 as a wide interval, and the lemma that gave it."""
    wide, plan = Wide(s.precision.digits), gamma_plan(n, s, beta, nats)
    if isinstance(plan, Lattice):
        return wide(lattice_sum(n, s, beta, *plan)), 8
    return wide(midpoint_sum(n, s, beta, plan)) * wide(Decimal(f"1e{plan.scale}")), 9


def _lattice_values(n: int, reach: Fraction) -> dict[Fraction, Fraction]:
    """The p_x of L8 for |x| < reach + 1, exactly, in units of the first one."""
    x = Fraction(n % 2, 2)
    p = {x: Fraction(1), x - 1: Fraction(-1) if n % 2 else Fraction(n + 2, 3 * n)}
    while x < reach:
        p[x + 1] = (2 * (n + 2) * p[x] - (3 * n - 2 * x) * p[x - 1]) / (3 * n + 2 * x)
        x += 1
        p[-x] = -p[x] if n % 2 else p[x]
    return p


def deepest_dip(n: int) -> Fraction:
    """The q of L29, for an even n. The p_x vanish from x = 3n/2 on."""
    return -min(_lattice_values(n, Fraction(3 * n, 2)).values())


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
    decay, shift = s * s / (2 * n), precision(10).log() * plan.scale / n

    def node(j: int) -> tuple[Interval, Interval]:
        """f(u_j), and the term of S without its factor 4/N."""
        u = half_step * (2 * j + 1)
        square = u * u
        signed = (_m(u) / (decay * square + shift).exp()) ** n / square
        return abs(signed), signed * (u * bias - phase).cos()

    def flank(previous: Interval, nodes: range) -> Interval:
        """The terms at `nodes`, which run from beside the node of `previous` to the lobe's end."""
        total = precision(0)
        for j in nodes[: plan.reach]:
            size, term = node(j)
            total += term
            if size < plan.negligible and size < previous:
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

    top = (log_height(n, s, precision(plan.peak)) - n * shift).exp()
    v, gap = Fraction(3 * n, 2) + (1 + pi / 2) * s * s, period - abs(beta)
    aliasing = 2 * top * v / gap * (-(gap**2) / (2 * v)).exp() / (1 - (-(gap**2) / v).exp())  # L9.2
    end = len(plan.starts) * pi
    far_lobes = 2 / pi * (kappa(precision) * (-decay * end * end - shift).exp()) ** n / end  # L9.4
    return (4 * total / period).plus_minus(aliasing + far_lobes)
