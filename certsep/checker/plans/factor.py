"""A factor's transform in floats: the bounds of L36, and the peaks of its size."""

import cmath
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import gmpy2  # type: ignore[import-untyped]

from . import NATS_PER_DIGIT

# A sum of the terms of M has about this much rounding in it, over the sum of their sizes.
_NOISE = 1e-14
# A peak of |m| is wider than this, at the radius 1.
_SPACING, _MOST_SAMPLES, _POLISHED_PEAKS = 0.2, 5000, 6


class Outline(NamedTuple):
    """A factor scaled to the radius 1. Each log is of a size; the last two are of the least."""

    centres: tuple[float, ...]
    masses: tuple[float, ...]
    is_papers: bool
    distinct_gaps: int
    order: int
    log_radius: float
    log_leading: float
    log_gap: float
    log_mass: float


# Each coordinate times the factor's radius, and its count.
Thetas = Sequence[tuple[float, int]]
# The logarithm of a bound on the product, less its largest exponent, between two values of τ.
Heights = Callable[[float, float], float]


class General:
    """The product over some coordinates, as L36.1 bounds it."""

    def __init__(self, factor: Outline, thetas: Thetas) -> None:
        self.factor, self.thetas, terms = factor, thetas, len(factor.centres)
        self._terms = list(zip(factor.masses, factor.centres, strict=True))
        self._from_end = [
            [(abs(w), -abs(c - factor.centres[end])) for w, c in self._terms] for end in (0, -1)
        ]
        # For one coordinate, in complex products: a node, a run's start, a stretch and a line.
        self.costs = 3 * terms + factor.distinct_gaps + 3, 150 + 200 * factor.distinct_gaps
        self.stretch_cost, self.line_cost = 130 * terms + 200, 50 * terms + 100

    def log_height(self, y: float) -> float:
        total, exp = 0.0, math.exp
        for theta, n in self.thetas:
            x, terms = abs(theta * y), self._from_end[theta * y > 0]
            total += n * math.log(sum([w * exp(x * depth) for w, depth in terms]))
        return total

    def heights(self, y: float) -> Heights:
        factor, coordinates = self.factor, []
        for theta, n in self.thetas:
            edge = factor.centres[-1 if theta > 0 else 0]
            terms = [(w * math.exp(y * theta * (c - edge)), 1j * c) for w, c in self._terms]
            whole, curvature = (sum(abs(a * c**j) for a, c in terms) for j in (0, 2))
            coordinates.append((abs(theta), n, y * theta * edge, terms, whole, curvature))
        log_rest = math.log(3) - math.lgamma(factor.order + 2)

        def height(start: float, stop: float) -> float:
            total = 0.0
            for theta, n, top, terms, whole, curvature in coordinates:
                angle, h = theta * (start + stop) / 2, theta * (stop - start) / 2
                value = slope = 0j
                for a, c in terms:
                    term = a * cmath.exp(c * angle)
                    value, slope = value + term, slope + term * c
                tangent = max(abs(value + h * slope), abs(value - h * slope))
                least = math.log(min(whole, tangent + h * h * curvature / 2 + _NOISE * whole))
                if (z := theta * math.hypot(y, stop)) < 0.999:
                    low, high = sorted((factor.log_leading, log_rest + math.log(z)))
                    series = factor.order * math.log(z) + high + math.log1p(math.exp(low - high))
                    least = min(least, series - top)
                total += n * least
            return total

        return height

    def cancellation(self, log_theta: float, y: float, far: float) -> float:
        """The nats by which a coordinate's M may be below its terms, if no |s| is above `far`."""
        factor, log_x = self.factor, log_theta + math.log(y)
        if log_theta + math.log(far) + 2 < factor.log_leading + math.lgamma(factor.order + 2) < 3:
            return 3 - factor.log_leading - factor.order * log_x
        # A zero's order is below the number of terms, and a node may come near one by chance.
        return (len(self._terms) - 1) * max(0.0, -log_x - factor.log_gap) - factor.log_mass + 12


class Papers:
    """The same for the paper's factor, as L36.6 bounds it."""

    costs, stretch_cost, line_cost = (4, 140), 150, 133

    def __init__(self, thetas: Thetas) -> None:
        self.thetas = [(theta / 1.5, n) for theta, n in thetas]

    def log_height(self, y: float) -> float:
        total, decay = 0.0, -abs(y)
        for theta, n in self.thetas:
            rho = math.exp(decay * theta)
            low, high = (1 - rho) ** 2, (1 + rho) ** 2
            peak = 4 / 27 * (low + high) ** 3 if high > 2 * low else low * high**2
            total += n * math.log(peak / 16)
        return total / 2

    def heights(self, y: float) -> Heights:
        factors = []
        for theta, n in self.thetas:
            rho = math.exp(-y * theta)
            low, high = math.expm1(-y * theta) ** 2 + 1e-300, (1 + rho) ** 2
            factors.append((theta / 4, n, 4 * rho, low, high, max(0, high - 2 * low) / 3))

        def height(start: float, stop: float) -> float:
            total, twice_middle, length = 0.0, start + stop, stop - start
            for quarter, n, scale, low, high, x in factors:
                angle, h = twice_middle * quarter, length * quarter
                sine, change = abs(math.sin(angle)), h * (abs(math.cos(angle)) + h / 2)
                least = scale * (sine - change) ** 2 if sine > change else 0.0
                x = least if x < least else min(x, scale * (sine + change) ** 2)
                total += n * math.log((low + x) * (high - x) ** 2 / 16)
            return total / 2

        return height

    def cancellation(self, log_theta: float, y: float, far: float) -> float:
        return max(0.0, -log_theta - math.log(y))


def _log_size(factor: Outline, u: float) -> float:
    """log |m(u)|, or less where rounding hides it."""
    size = abs(sum(map(cmath.rect, factor.masses, [c * u for c in factor.centres])))
    if size > 1e4 * _NOISE:
        return math.log(size)
    is_near_0 = math.log(u) + 3 < factor.log_leading + math.lgamma(factor.order + 2)
    return factor.log_leading + factor.order * math.log(u) if is_near_0 else -math.inf


def alternating_target(factor: Outline, n: int, s: float, digits: int) -> int:
    """The power of ten of the error that Y_n(s, β)/√n may have, from the highest peak in L6."""
    s /= math.exp(factor.log_radius)

    def height(u: float) -> float:
        return n * _log_size(factor, u) - (s * u) ** 2 / 2 - 2 * math.log(u)

    samples: list[tuple[float, float]] = []
    u, best = min(0.01 / s, 0.01), -math.inf
    while len(samples) < _MOST_SAMPLES and -((s * u) ** 2) / 2 - 2 * math.log(u) > best:
        samples.append((height(u), u))
        best, u = max(best, samples[-1][0]), u + min(_SPACING, u / 3)
    samples.append((-math.inf, u))
    peaks = [
        (here, left, right)
        for (before, left), (here, _), (after, right) in zip(
            samples, samples[1:], samples[2:], strict=False
        )
        if before <= here >= after
    ]
    for _, left, right in sorted(peaks)[-_POLISHED_PEAKS:]:
        for _ in range(4 + n.bit_length()):
            first, second = (2 * left + right) / 3, (left + 2 * right) / 3
            left, right = (first, right) if height(first) < height(second) else (left, second)
        best = max(best, height(left))
    if best == -math.inf:
        best = n * (factor.log_mass + len(factor.centres) * factor.log_gap + math.log(_NOISE))
    log_area = best - math.log(n + s * s) / 2 + factor.log_radius - math.log(n) / 2
    return math.floor(log_area / NATS_PER_DIGIT) - digits - 8


def cut(terms: tuple[tuple[int, int], ...], left: Fraction, right: Fraction, bits: int) -> int:
    """Where to cut a cell of L42's x/π, in multiples of 2^−bits: at a peak, or else in half.

    A term is a centre and its mass, in whole steps and units.
    """

    def slopes(x: Any) -> tuple[Any, Any]:
        """p′/2 and p″/2."""
        waves = [(w * gmpy2.exp(gmpy2.mpc(0, k * x)), k) for k, w in terms]
        m, first, second = (sum(z * k**j for z, k in waves) for j in range(3))
        return (m * first.conjugate()).imag, gmpy2.norm(first) - (m * second.conjugate()).real

    with gmpy2.context(precision=bits + 16):
        pi, margin = gmpy2.const_pi(), (right - left) / 1000
        low, high = (pi * gmpy2.mpq(end) for end in (left + margin, right - margin))
        x = (low + high) / 2
        if (high - low) * terms[-1][0] < 2 and slopes(low)[0] > 0 > slopes(high)[0]:
            for _ in range(8 + bits.bit_length()):
                slope, curvature = slopes(x)
                if curvature >= 0 or not low < x - slope / curvature < high:
                    break
                x -= slope / curvature
        return int(x / pi * 2**bits)


def cell(terms: int, log_width: float, digits: int) -> tuple[int, int]:
    """The order of L52 on a cell, and its work. Narrow cells are few, and may be at a flat peak."""
    order = min(4 + 4 * int(max(0.0, -log_width)), 4 + 2 * terms)
    return order, math.ceil((terms * (60 + 16 * order) + 5 * order**2) * (1 + digits / 100))
