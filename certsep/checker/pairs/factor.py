"""A factor's transform M(z) = Σ w·exp(zc): bounds on it, and its values at nodes (L36.1)."""

import math
from collections.abc import Sequence
from functools import cache, reduce
from itertools import count, pairwise
from operator import mul
from typing import NamedTuple, Protocol

from ..arithmetic.exact import Mpq, common_step, exact_sum
from ..arithmetic.interval import Interval, Precision
from ..arithmetic.node_values import Arithmetic, Complex, NodeValues
from ..obligations import require
from ..plans import factor as plans

# The τ within a radius of a middle, or with None all of them.
Stretch = tuple[Interval, Interval] | None


class Product(Protocol):
    """∏ M(sθ)·exp(−s·top) over some coordinates, on the line s = y + iτ."""

    def log_bound(self, stretch: Stretch) -> Interval:
        """At least the logarithm of its size there."""

    def nodes(
        self, arithmetic: Arithmetic, tau: Interval, step: Interval, count: int
    ) -> tuple[NodeValues, int]:
        """Its values at τ + j·step for y > 0, times 2 to a power; and that power."""


class Terms(NamedTuple):
    """A factor in intervals, from one end: its depths are the distances from that end."""

    centres: list[Interval]
    masses: list[Interval]
    depths: list[Interval]
    gaps: list[Mpq]


class Factor:
    """Rising centres and their masses. `centres` are taken from their mean under |w|."""

    is_tuned = False

    def __init__(self, centres: Sequence[Mpq], masses: Sequence[Mpq]) -> None:
        terms = list(zip(masses, centres, strict=True))
        self.mean, self.masses = exact_sum(abs(w) * c for w, c in terms), tuple(masses)
        self.centres = tuple(c - self.mean for c in centres)
        self.radius = max(map(abs, self.centres))
        # M(−z) = symmetry·M(z), or else it is 0.
        own = dict(zip(self.centres, masses, strict=True))
        even, odd = (all(own.get(-c) == sign * w for c, w in own.items()) for sign in (1, -1))
        self.symmetry = even - odd
        # M(z) = leading·z^order + …
        moments = ((j, exact_sum(w * c**j for w, c in terms)) for j in count())
        self.order, moment = next((j, moment) for j, moment in moments if moment)
        self.leading = moment / math.factorial(self.order)
        self.terms = cache(self._terms)

    def _terms(self, precision: Precision, from_top: bool) -> Terms:
        centres, masses = (x[:: -1 if from_top else 1] for x in (self.centres, self.masses))
        depths = [abs(c - centres[0]) for c in centres]
        lists = ([precision(x) for x in numbers] for numbers in (centres, masses, depths))
        return Terms(*lists, [b - a for a, b in pairwise(depths)])  # type: ignore[call-arg]

    def from_dominant_end(self, theta: Interval, y: Interval) -> Terms:
        x = theta * y
        require(x > 0 or x < 0, "a coordinate may be zero (L36)")
        return self.terms(y.precision, x > 0)

    def top(self, thetas: Sequence[Interval], y: Interval) -> Interval:
        """Σ θc, each with the c that makes yθc largest."""
        return sum((x * self.from_dominant_end(x, y).centres[0] for x in thetas), y.precision(0))

    def along(self, thetas: Sequence[Interval], y: Interval) -> Product:
        return _Product([_Coordinate(self, theta, y) for theta in thetas])

    def series(self, length: int, precision: Precision) -> list[Interval]:
        """The first coefficients of M(z)/z^order."""
        centres, masses, *_ = self.terms(precision, False)
        return [
            sum((w * c**j for w, c in zip(masses, centres, strict=True)), precision(0))
            / math.factorial(j)
            for j in range(self.order, self.order + length)
        ]

    def lattice(self) -> tuple[Mpq, Mpq, dict[int, int]]:
        """A step h and a unit of mass, and the whole mass at each centre c₀ + kh."""
        depths = [c - self.centres[0] for c in self.centres]
        step, unit = common_step(depths), common_step(self.masses)
        whole = {int(c / step): int(w / unit) for c, w in zip(depths, self.masses, strict=True)}
        return step, unit, whole

    def outline(self, precision: Precision) -> plans.Outline:
        """The factor for the plans, scaled to the radius 1."""
        gaps = self.terms(precision, False).gaps
        small = (min(gaps) / self.radius, min(map(abs, self.masses)), self.leading)
        log_gap, log_mass, log_leading = (precision(x).log_size() for x in small)
        log_radius = precision(self.radius).log_size()
        return plans.Outline(
            tuple(float(c / self.radius) for c in self.centres),
            tuple(map(float, self.masses)),
            self.is_tuned,
            len(set(gaps)),
            self.order,
            log_radius,
            log_leading - self.order * log_radius,
            log_gap,
            log_mass,
        )


class _Coordinate:
    """v(τ) = M(sθ)·exp(−sθc) for one θ on one line, where c is the dominant centre."""

    def __init__(self, factor: Factor, theta: Interval, y: Interval) -> None:
        self.factor, self.theta, self.y = factor, theta, y
        self.terms, rate = factor.from_dominant_end(theta, y), -abs(theta * y)
        self.decays = [(rate * depth).exp() for depth in self.terms.depths]
        self.amplitudes = list(map(mul, self.terms.masses, self.decays))

    def _by_tangent(self, angle: Interval, h: Interval) -> Interval:
        real = imaginary = real_slope = imaginary_slope = curvature = h.precision(0)
        for a, c in zip(self.amplitudes, self.terms.centres, strict=True):
            turn = angle * c
            x, y = a * turn.cos(), a * turn.sin()
            real, imaginary = real + x, imaginary + y
            real_slope, imaginary_slope = real_slope - c * y, imaginary_slope + c * x
            curvature += abs(a) * c**2
        below, above = (
            (real + t * real_slope) ** 2 + (imaginary + t * imaginary_slope) ** 2 for t in (-h, h)
        )
        return below.max(above).sqrt() + h**2 * curvature / 2

    def bound(self, stretch: Stretch) -> Interval:
        """The least of L36.1's bounds on |v|."""
        factor, size, precision = self.factor, abs(self.theta), self.y.precision
        bound = sum(map(abs, self.amplitudes), precision(0))
        if stretch is not None:
            middle, radius = stretch
            bound = bound.min(self._by_tangent(size * middle, size * radius))
            z = size * (self.y**2 + (middle + radius) ** 2).sqrt()
            if (reach := z * precision(factor.radius)) <= 1:
                rest = 3 * reach ** (factor.order + 1) / math.factorial(factor.order + 1)
                series = precision(abs(factor.leading)) * z**factor.order + rest
                bound = bound.min(series * (-self.y * self.theta * self.terms.centres[0]).exp())
        return bound.upper_end()

    def nodes(
        self, arithmetic: Arithmetic, tau: Interval, step: Interval, count: int
    ) -> NodeValues:
        """By Horner's rule, without the terms that L40.5 lets go."""
        felt = next((k for k, x in enumerate(self.decays) if x <= arithmetic.unit), None)
        masses, precision = self.terms.masses[:felt], tau.precision

        @cache
        def ratio(gap: Mpq) -> NodeValues:
            rate = -abs(self.theta) * precision(gap)
            first, turn = Complex(rate * self.y, rate * tau), Complex(precision(0), rate * step)
            return arithmetic.geometric(first, turn, count)

        ratios = list(map(ratio, self.terms.gaps[: len(masses) - 1]))
        return arithmetic.horner(masses, ratios, count)


class _Product(NamedTuple):
    coordinates: list[_Coordinate]

    def log_bound(self, stretch: Stretch) -> Interval:
        return reduce(mul, (each.bound(stretch) for each in self.coordinates)).log()

    def nodes(
        self, arithmetic: Arithmetic, tau: Interval, step: Interval, count: int
    ) -> tuple[NodeValues, int]:
        values = (each.nodes(arithmetic, tau, step, count) for each in self.coordinates)
        return reduce(mul, values), 0
