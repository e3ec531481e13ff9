"""A factor's transform m_w: its values and bounds in balls, and its outline in floats."""

import cmath
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from operator import mul
from typing import Any

from flint import acb, acb_mat, acb_poly, arb, arb_mat, arb_poly, ctx

from ....format.pairs import Factor
from ...arithmetic.balls import ball
from ...rules.axis.planning import Spectrum
from ...rules.centres import Lattice

_WIDEST_BLOCK = 1.5  # in radians at the outer centres: past it, a series bounds nothing
# About those of |Z|, from Tukey's lambda law.
_QUANTILES = [4.91 * (((12.5 + j) / 24) ** 0.14 - ((11.5 - j) / 24) ** 0.14) for j in range(12)]
_LEVELS = 24


class Masses:
    """A factor whose middle is 0."""

    def __init__(self, factor: Factor) -> None:
        self.factor, self.mirror = factor, factor.mirror
        self.terms = list(zip(*factor, strict=True))
        self.rough = [(float(c), float(w)) for c, w in self.terms]
        self.reach = self.rough[-1][0]
        # m_w is i times a sum of sines, a sum of cosines, or else a sum of exponentials.
        halves = [(c, w * (1 + bool(c))) for c, w in self.terms if c >= 0]
        self.harmonics = halves if self.mirror else self.terms

    def moment(self, order: int) -> Fraction:
        """Σ w·c^order/order!"""
        return Fraction(sum(w * c**order for c, w in self.terms), math.factorial(order))

    @cached_property
    def order(self) -> int:
        """That of the zero of m_w at 0."""
        return next(j for j in range(1, len(self.terms)) if self.moment(j))

    @cached_property
    def energy(self) -> Fraction:
        """U of L42.2."""
        return Fraction(-sum(w * v * abs(c - e) for c, w in self.terms for e, v in self.terms))

    @cached_property
    def lattice(self) -> Lattice:
        """The factor in whole numbers."""
        (centres, masses), step = self.factor, self.factor.step
        total = math.lcm(*(mass.denominator for mass in masses))
        return Lattice({int((c - centres[0]) / step): int(w * total) for c, w in self.terms}, step)

    def _spectrum(self, log_kappa: float, order: int, log_lead: float, fall: float) -> Spectrum:
        masses, whole = dict(self.terms), math.lcm(*(x.denominator for x in chain(*self.factor)))
        harmonics = []
        for c in sorted(set(map(abs, masses)), key=lambda c: (not c, c)):
            right, left = masses.get(c, 0), masses.get(-c, 0)
            numbers = (c, right + left, right - left) if c else (c, right, 0)
            harmonics.append(tuple(int(2 * whole * number) for number in numbers))
        exact: Any = tuple(harmonics)
        return Spectrum(exact, whole, self.mirror, self.reach, log_kappa, order, log_lead, fall)

    @cached_property
    def spectrum(self) -> Spectrum:
        """For arrays. The model peaks at the level that a random direction reaches."""
        edge = self.terms[-1][0]
        leads = {j: abs(self.moment(j)) for j in range(self.order, self.order + 3)}
        order = max(leads, key=lambda j: leads[j] / edge**j)
        log_lead = math.log(leads[order].numerator) - math.log(leads[order].denominator)
        nearest = min(right - left for left, right in pairwise(self.factor.centres))
        ratio = float(12 * edge / nearest) ** (1 / _LEVELS)

        def level(t: float) -> float:
            values = (sum(w * cmath.exp(1j * c * t * z) for c, w in self.rough) for z in _QUANTILES)
            logs = (math.log(max(abs(x), 1e-9) / z**order) for x, z in zip(values, _QUANTILES))  # noqa: B905
            return sum(logs) / len(_QUANTILES)

        best = max(level(ratio**j / (4 * self.reach)) for j in range(_LEVELS + 1))
        fall = order / 2 * math.exp(min(2 * (log_lead - best) / order, 300) - 1)
        return self._spectrum(0, order, log_lead, fall)

    def _tilted(self, v: float) -> tuple[float, float]:
        """The mean and the variance of a centre under |w|·exp(cv)."""
        weights = [abs(w) * math.exp(c * v - self.reach * abs(v)) for c, w in self.rough]
        total, centres = sum(weights), [c for c, _ in self.rough]
        mean = sum(map(mul, weights, centres)) / total
        return mean, sum(w * (c - mean) ** 2 for w, c in zip(weights, centres, strict=True)) / total

    def slope(self, v: float) -> float:
        """The derivative in v of the logarithm of the bound on |m_w(u − iv)| for all u."""
        return self._tilted(v)[0]

    def curvature(self, v: float) -> float:
        """About its second derivative."""
        return self._tilted(v)[1]

    def _waves(self, x: Any) -> list[tuple[Any, Any]]:
        """The sine and the cosine of each harmonic."""
        return [(x * c).sin_cos() for c in _balls(self, ctx.prec)[0]]

    def grid(self, size: arb, starts: Sequence[Any], offsets: Sequence[arb]) -> list[Any]:
        """m_w(size·(start + offset)), over i if it is odd. The addition formula makes a matrix."""
        centres, amplitudes = _balls(self, ctx.prec)
        left: list[Any] = []
        right: list[Any] = []
        if self.mirror:
            for start in starts:
                for (sin, cos), a in zip(self._waves(size * start), amplitudes, strict=True):
                    left += a * sin, a * cos
            for offset in offsets:
                for sin, cos in self._waves(size * offset):
                    right += (cos, sin) if self.mirror < 0 else (-sin, cos)
        else:
            rates = [acb(0, size * c) for c in centres]
            pairs = list(zip(rates, amplitudes, strict=True))
            left = [a * (rate * start).exp() for start in starts for rate, a in pairs]
            right = [(rate * offset).exp() for offset in offsets for rate in rates]
        matrix: Any = arb_mat if type(left[0]) is arb else acb_mat
        width = len(left) // len(starts)
        product = matrix(len(starts), width, left) * matrix(len(offsets), width, right).transpose()
        return list(product.entries())

    def line(self, v: arb) -> "Shifted":
        """The line u − iv."""
        return Shifted(self, v)


@lru_cache(maxsize=16)
def _balls(masses: Masses, _bits: int) -> tuple[list[arb], list[arb]]:
    return [ball(c) for c, _ in masses.harmonics], [ball(w) for _, w in masses.harmonics]


@lru_cache(maxsize=16)
def _series(masses: Masses, degree: int, _bits: int) -> tuple[list[arb], list[arb], acb_mat]:
    """The centres, the sizes of the masses, and each w·(ic)^j/j!"""
    centres, weights = ([ball(x) for x in numbers] for numbers in masses.factor)
    rows = [
        [acb(0, c) ** j * w / math.factorial(j) for j in range(degree + 1)]
        for c, w in zip(centres, weights, strict=True)
    ]
    return centres, [abs(w) for w in weights], acb_mat(rows)


class Shifted:
    """Bounds on |m_w(u − iv)|² for real u (L28.4)."""

    def __init__(self, masses: Masses, v: arb, degree: int = 0) -> None:
        self._v, self._degree, self._reach = v, degree or masses.order + 2, masses.reach
        self._centres, sizes, self._series = _series(masses, self._degree, ctx.prec)
        self._total = sum(
            ((c * v).exp() * w for c, w in zip(self._centres, sizes, strict=True)), arb(0)
        )
        self.everywhere = self._total * self._total

    def around(self, u: arb, radius: arb) -> tuple[arb, arb]:
        """|m_w| at u, and a bound on it within the radius, from its Taylor polynomial."""
        point, order = acb(self._v, u), self._degree + 1
        terms = (acb_mat([[(point * c).exp() for c in self._centres]]) * self._series).entries()
        square = acb_poly(terms) * acb_poly([term.conjugate() for term in terms])
        largest = arb_poly([x.real.abs_upper() for x in square.coeffs()])(radius)
        rest = self._total * (self._centres[-1] * radius) ** order / math.factorial(order)
        return abs(terms[0]), largest.abs_upper().sqrt() + rest

    def over(self, span: arb) -> arb:
        """The bound for the u in a ball."""
        if not span.rad() * self._reach < _WIDEST_BLOCK:
            return self.everywhere
        return (self.around(span.mid(), span.rad())[1] ** 2).min(self.everywhere)
