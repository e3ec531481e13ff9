"""The peers: Arb's rigorous integrator and `mpmath.quad`, on the integrals of L4.

Each is set up with care: a tolerance scaled to the integrand's peak, a cut where the Gaussian is
negligible, and sinc at the origin. The cut-off tail is left out, which favours them.
"""

import math
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import mpmath
import numpy as np
from flint import acb, acb_poly, arb, ctx, fmpq

LOG_KAPPA = math.log(16 / 27) / 2


class Case(NamedTuple):
    """An integral at the paper's σ_d and ℓ. No θ means the pair's default direction."""

    pair: str
    d: int
    digits: int = 30
    b: Fraction = Fraction(0)
    theta: tuple[float, ...] | None = None
    power: int = 1

    @property
    def label(self):
        words = [self.pair, f"d={self.d}"]
        words += ["unequal θ"] * (self.theta is not None)
        words += [f"b={self.b}"] * (self.b != 0) + [f"power {self.power}"] * (self.power != 1)
        return ", ".join(words + [f"{self.digits} digits"] * (self.digits != 30))


def _sigma(case):
    if case.pair == "sine":
        return (2 * arb(case.d) ** 4 / arb.pi()).lambertw().rsqrt()
    return (32 * arb(case.d) ** 2 / arb.pi()).lambertw().rsqrt() / 8


def _halves(case):
    """Each θᵢ/2, and how often it occurs. A float means the decimal that it prints as."""
    counts = Counter(case.theta) if case.theta else {1: case.d}
    entries = [(arb(str(x)), count) for x, count in counts.items()]
    scale = (4 * sum(x * x * count for x, count in entries)).rsqrt()
    return [(x * scale, count) for x, count in entries]


def _parity_window(case, sigma, halves):
    """In floats: where the integrand peaks, its logarithm there, the tolerance's, and the cut."""
    sizes = np.array([float(half) for half, _ in halves])
    counts = np.array([count for _, count in halves])
    low, high = 1e-3, (1.24 if len(halves) == 1 else 2) * math.sqrt(case.d)
    for _ in range(6):
        t = np.linspace(low, high, 101)
        x = np.outer(t, sizes)
        logs = np.log(np.abs(np.cos(x) * np.sin(2 * x))) @ counts
        logs -= (sigma * t) ** 2 / 2 + (case.power + 1) * np.log(t)
        best = int(np.argmax(logs))
        low, high = t[max(best - 1, 0)], t[min(best + 1, 100)]
    log_tolerance = logs[best] - math.log(10) * case.digits - 8
    cut = math.sqrt(2 * (case.d * LOG_KAPPA - log_tolerance)) / sigma
    return float(t[best]), float(logs[best]), float(log_tolerance), cut


def _integrate(integrand, low, high, case, log_tolerance):
    return acb.integral(
        integrand,
        low,
        high,
        rel_tol=arb(10) ** -case.digits,
        abs_tol=arb(log_tolerance).exp(),
        eval_limit=1_500_000,
        depth_limit=10_000,
        use_heap=True,
    ).real


def _arb_parity(case, sigma, b):
    halves, order = _halves(case), case.power + 1
    *_, log_tolerance, cut = _parity_window(case, float(sigma), halves)
    decay, quarter_turns = -sigma * sigma / 2, case.d - order

    def at_origin(t):
        """The product over t^order, with that many of its sines written as sinc."""
        value, left = 1, order
        for half, count in halves:
            x = half * t
            sin, cos = x.sin_cos()
            taken = min(left, count)
            left -= taken
            if taken:
                value *= (2 * half * x.sinc() * cos * cos) ** taken
            value *= (2 * sin * cos * cos) ** (count - taken)
        return value

    def integrand(t, _analytic):
        if t.contains(0):
            value = at_origin(t)
        else:
            value = None
            for half, count in halves:
                sin, cos = (half * t).sin_cos()
                m = 2 * sin * cos * cos
                factor = m**count if count > 1 else m
                value = factor if value is None else value * factor
            value /= t * t if order == 2 else t**order
        value *= (decay * t * t).exp()
        if quarter_turns % 2:
            return value * (b * t).sin()
        return value * (b * t).cos() if case.b else value

    total = _integrate(integrand, 0, cut, case, log_tolerance)
    return (-1) ** (quarter_turns // 2) * 2 * math.factorial(case.power) * total / arb.pi()


def _sine_window(case, sigma):
    """The bump's centre ℓθ₁, its half width, and the logarithm of its height."""
    first = case.theta[0] / arb(sum(n * n for n in case.theta)).sqrt() if case.theta else arb(1)
    centre = arb(case.d).sqrt() * first
    reach = float(sigma) * math.sqrt(2 * (math.log(10) * case.digits + 8))
    return centre, reach, (centre * centre - case.d) / (2 * sigma * sigma)


def _arb_sine(case, sigma, b):
    centre, reach, log_height = _sine_window(case, sigma)
    decay, slope = -1 / (2 * sigma * sigma), centre / (sigma * sigma)
    at_zero = (decay * centre * centre).exp()

    def integrand(t, _analytic):
        if t.contains(0):
            sinhc = (acb(0, 1) * slope * t).sinc()
            return 2 * b * slope * (b * t).sinc() * sinhc * (decay * t * t).exp() * at_zero
        bumps = (decay * (t - centre) ** 2).exp() - (decay * (t + centre) ** 2).exp()
        return (b * t).sin() * bumps / (t * t)

    middle = float(centre)
    log_tolerance = -math.log(10) * case.digits - 8 - 2 * math.log(max(1, middle))
    total = _integrate(integrand, max(0, middle - reach), middle + reach, case, log_tolerance)
    return log_height.exp() * (slope * at_zero - total / arb.pi())


def _bits(case):
    return int(3.33 * case.digits) + 24 + case.d.bit_length()


def arb_integral(case):
    """A ball from Arb's integrator."""
    with ctx.workprec(_bits(case)):
        b = arb(fmpq(case.b.numerator, case.b.denominator))
        return (_arb_sine if case.pair == "sine" else _arb_parity)(case, _sigma(case), b)


def _mpmath_parity(case, sigma, b):
    halves, order = _halves(case), case.power + 1
    peak, log_peak, log_tolerance, cut = _parity_window(case, float(sigma), halves)
    halves = [(mpmath.mpf(half), count) for half, count in halves]
    scale, phase = mpmath.exp(-log_peak), (case.d - order) * mpmath.pi / 2

    def integrand(t):
        value = scale * mpmath.exp(-((sigma * t) ** 2) / 2) / t**order
        for half, count in halves:
            cos, sin = mpmath.cos_sin(half * t)
            value *= (2 * sin * cos * cos) ** count
        return value * mpmath.cos(t * b - phase)

    # Split at the first peak, at its feet, and at every later lobe of the diagonal.
    foot, lobe = math.sqrt((log_peak - log_tolerance) / 0.75), math.pi * math.sqrt(case.d)
    points = {0, max(0, peak - foot), peak, peak + foot, cut, *np.arange(0, cut, lobe).tolist()}
    total = mpmath.quad(integrand, sorted(points), method="gauss-legendre", maxdegree=6)
    return 2 * math.factorial(case.power) * total / (mpmath.pi * scale)


def _mpmath_sine(case, sigma, b):
    centre, reach, log_height = map(mpmath.mpf, _sine_window(case, _sigma(case)))

    def bump(t):
        return mpmath.exp(-((t / sigma) ** 2) / 2)

    points = [max(0, centre - reach), centre, centre + reach]
    total = mpmath.quad(
        lambda t: mpmath.sin(t * b) * (bump(t - centre) - bump(t + centre)) / t**2,
        points,
        method="gauss-legendre",
        maxdegree=6,
    )
    return mpmath.exp(log_height) * (centre * bump(centre) / sigma**2 - total / mpmath.pi)


def mpmath_integral(case):
    """A number from `mpmath.quad`, with no guarantee."""
    with ctx.workprec(_bits(case)), mpmath.workprec(_bits(case)):
        b = mpmath.mpf(case.b.numerator) / case.b.denominator
        method = _mpmath_sine if case.pair == "sine" else _mpmath_parity
        return method(case, mpmath.mpf(_sigma(case)), b)


def arb_neuron(theta, b, digits, masses, gelu=False):
    """The gap of a neuron whose weights are exact floats, on centres 1 apart around 0."""
    d, span, total = len(theta), len(masses) - 1, sum(map(abs, masses))
    case = Case("parity", d, digits)
    # A product of complex balls loses about half a bit for each factor.
    with ctx.workprec(_bits(case) + d // 2):
        entries, sigma = [arb(x) for x in theta], _sigma(case)
        variance = sigma * sigma * sum(x * x for x in entries) + int(gelu)

        def log_sizes(u):
            return np.log(np.abs(np.polyval(masses, np.exp(1j * u))) / total + 1e-300)

        t = np.linspace(0.05, 4 * math.sqrt(d), 400) / math.hypot(*theta)
        logs = log_sizes(np.outer(t, theta)).sum(1) - 2 * np.log(t) - float(variance) * t * t / 2
        log_tolerance = float(logs.max()) - math.log(10) * digits - 8
        log_kappa = log_sizes(np.linspace(0, math.pi, 2000)).max()
        cut = math.sqrt(2 * (d * log_kappa - log_tolerance) / float(variance))
        whole = acb_poly(list(masses)) * (1 / arb(total))
        without_root, phase = whole // acb_poly([-1, 1]), acb(0, -b - sum(entries) * span / 2)

        def integrand(t, _analytic):
            value = (t * (phase - variance * t / 2)).exp() * (1 + t * t if gelu else 1)
            sincs = 2 if t.contains(0) else 0
            for x in entries[:sincs]:
                half = (acb(0, x / 2) * t).exp()
                value *= without_root(half * half) * half * acb(0, x) * (x * t / 2).sinc()
            for x in entries[sincs:]:
                value *= whole((acb(0, x) * t).exp())
            return value if sincs else value / (t * t)

        return -2 * _integrate(integrand, 0, cut, case, log_tolerance) / arb.pi()
