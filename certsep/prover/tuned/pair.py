"""The parity pair's integrals: the cheapest method for G, and the polynomial P (L26)."""

import math
from contextlib import suppress
from functools import cached_property, partial

from flint import arb, arb_poly

from ...inputs.directions import Direction
from ..arithmetic.balls import Real, precision
from ..arithmetic.gaussian import moments
from ..arithmetic.refinement import Budget, OutOfWork, Plan, run_cheapest
from ..rules import centres
from ..rules.line.contour import Contour
from ..rules.line.integrand import unit_sizes
from ..rules.whole import integer_sizes
from . import diagonal
from .axis import problem as axis

# Below this much work, looking for a better method costs more than it can save.
_CHEAP = 600
# Whole coordinates up to this have few centres, whose sum can beat a cheap plan.
_SHORT = 100
# With fewer distinct coordinates, balls are as quick as arrays, by timing.
_UNEQUAL = 3
# Balls take each distinct coordinate once. They can win only if it occurs so often on average.
_REPEATED = 4
# They can also win at a far bias, where arrays take more than this work and so much a coordinate.
_DEAR, _DEAR_COORDINATE = 5000, 100


def _any_cheap(plans: list[Plan]) -> bool:
    return bool(plans) and min([plan.work for plan in plans]) < _CHEAP


class ParityIntegrals:
    """G and P of L26, for the direction with coordinates |θᵢ|."""

    def __init__(self, theta: Direction, sigma: Real, b: Real, power: int) -> None:
        self._theta, self._sigma, self._b, self._power = theta, sigma, b, power
        self.odd = theta.d % 2 == 1
        self.has_polynomial = theta.d <= power
        self.varies = len(theta.sizes) >= _UNEQUAL and theta.d > power

    def _distance(self) -> arb:
        return abs(self._b())

    @cached_property
    def _contour(self) -> Contour:
        return Contour(self._theta, self._sigma, self._distance, self._power)

    def tail(self, bits: int, budget: Budget) -> arb:
        """G(|b|), aiming at `bits` of relative accuracy."""
        theta, sigma, b, power = self._theta, self._sigma, self._distance, self._power
        plans = self._diagonal_plans(bits) if len(theta.sizes) == 1 else []
        if _any_cheap(plans):
            return run_cheapest(plans, budget)
        sizes = integer_sizes(theta)
        arrays = axis.plan(sizes, sigma, b, power, bits, budget) if sizes and self.varies else None
        # Where another method cannot win, even planning it would show in the time.
        ready = arrays.work if arrays and axis.is_loaded() else math.inf
        if sizes and ready >= (_CHEAP if sizes[0][0] > _SHORT else _CHEAP / 4):
            plans += centres.plans(sizes, sigma, b, power, bits)
        usual = ready < _DEAR + _DEAR_COORDINATE * theta.d and _REPEATED * len(sizes) > theta.d
        if not (usual or _any_cheap(plans)):
            plans.append(self._contour.plan(bits, budget))
        if arrays and axis.is_worth_running(arrays, plans):
            with suppress(OutOfWork):
                if (value := run_cheapest([arrays], budget)).is_finite():
                    return value
            plans.append(self._contour.plan(bits, budget))
        return run_cheapest(plans, budget)

    def _diagonal_plans(self, bits: int) -> list[Plan]:
        d, power = self._theta.d, self._power
        s, beta = (lambda: self._sigma() * arb(d).sqrt()), (lambda: abs(self._b()) * arb(d).sqrt())
        found = diagonal.plans(d, power, s, beta, bits)

        def unscaled(run: Real) -> arb:
            return run() / arb(d**power).sqrt()

        return [Plan(plan.work, partial(unscaled, plan.run)) for plan in found]

    def crude_tail(self) -> arb:
        """G(|b|) with no digits, at almost no cost."""
        return self._contour.crude()

    def polynomial(self, bits: int) -> arb:
        """P(b): the centres' exponential generating function, against the noise's moments."""
        power = self._power
        with precision(bits + 4 * power + 20):
            one = [
                arb(j % 2 * (1 + 3**j)) / (2 ** (j + 1) * math.factorial(j))
                for j in range(power + 1)
            ]
            series = arb_poly([2])
            for size, count in unit_sizes(self._theta):
                factor = arb_poly([c * size**j for j, c in enumerate(one)])
                for _ in range(count):
                    series = (series * factor).truncate(power + 1)
            noise = moments(-self._b(), self._sigma() ** 2, power)
            terms = (math.perm(power, j) * series[j] * noise[power - j] for j in range(power + 1))
            return sum(terms, arb(0))
