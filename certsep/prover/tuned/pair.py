"""The paper's parity pair, with the cheapest of its own methods and the general ones."""

import math
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial

from flint import arb

from ...format.weights import Weights
from ...inputs.directions import reduce_theta
from ..activations import Kernel
from ..arithmetic.balls import Real, ball, precision
from ..arithmetic.refinement import Budget, OutOfWork, refine, run_cheapest
from ..pairs.product.masses import Masses
from ..pairs.product.pair import Product
from ..pairs.product.projection import CHEAP, REPEATED, Projection
from ..rules.axis.planning import DOUBLE_BITS, MOST_NODES
from ..rules.interface import Neuron
from ..rules.line.contour import Contour
from . import diagonal, small_networks, two_layer
from .axis import choice as axis
from .axis import planning
from .masses import MASSES

# Whole coordinates up to this have few centres, whose sum can beat a cheap plan.
_SHORT = 100
# Balls can win at a far bias, where arrays take more than this work and so much a coordinate.
_DEAR, _DEAR_COORDINATE = 5000, 100
_NO_SHIFT = Fraction(0)


class _Projection(Projection):
    def tail(self, kernel: Kernel, b: Real, bits: int, budget: Budget) -> arb:
        if not kernel.homogeneous:
            return super().tail(kernel, b, bits, budget)
        theta, d, power, sizes = self.theta, self.order, kernel.power, self.theta.counts
        plans = diagonal.plans(d, power, self.sigma, b, bits, d) if len(sizes) == 1 else []
        if plans and plans[0].work < CHEAP:
            return run_cheapest(plans, budget)
        arrays = (
            axis.plan(theta, self.sigma, b, power, bits, budget) if self.varies(kernel) else None
        )
        # Where another method cannot win, even planning it would show in the time.
        ready = arrays.work if arrays and axis.is_loaded() else math.inf
        if ready >= (CHEAP if next(iter(sizes)) > _SHORT else CHEAP / 4):
            plans += self.centre_plans(kernel, b, bits)
        usual = ready < _DEAR + _DEAR_COORDINATE * d and REPEATED * len(sizes) > d
        if not (usual or any(plan.work < CHEAP for plan in plans)):
            plans.append(Contour(self, kernel, b).plan(bits, budget))
        if arrays and axis.is_worth_running(arrays, plans):
            with suppress(OutOfWork):
                if (value := run_cheapest([arrays], budget)).is_finite():
                    return value
            plans.append(Contour(self, kernel, b).plan(bits, budget))
        return run_cheapest(plans, budget)


class Paper(Product):
    """The product pair of the paper's factor."""

    projection = _Projection

    def _moved(self) -> tuple[Masses, Fraction]:
        return MASSES, _NO_SHIFT

    def _most_nodes(self, kernel: Kernel) -> float:
        surveyed = kernel.homogeneous and planning.is_surveyed(self.d, MOST_NODES)
        return planning.SURVEY_NODES if surveyed else MOST_NODES

    def tails(
        self, kernel: Kernel, neurons: Sequence[Neuron], bits: int, budget: Budget | None = None
    ) -> list[arb]:
        shares_little = bits > DOUBLE_BITS and (
            self.d >= planning.FEWEST_SMALL or bits > planning.LIMB_BITS
        )
        if kernel.homogeneous and shares_little:
            return [arb.nan()] * len(neurons)
        return super().tails(kernel, neurons, bits, budget)

    def alternating(self, n: int, s: Real, beta: Decimal, bits: int) -> arb:
        """|γ_n(s, β)|, for β ≥ 0, by whichever of L8 and L9 is cheaper unless β is far out."""

        def attempt(bits: int, budget: Budget) -> arb:
            with precision(bits + 16):
                if found := diagonal.plans(n, 1, s, partial(ball, beta), bits, 1):
                    return run_cheapest(found, budget)
                width, b = (lambda: s() / arb(n).sqrt()), (lambda: ball(beta) / arb(n).sqrt())
                far = _Projection(MASSES, width, reduce_theta("diagonal", n), self.tails)
                return far.tail(Kernel(1), b, bits + 2, budget) * arb(n).sqrt()

        return abs(refine(attempt, bits)) if beta or n % 2 == 0 else arb(0)

    def best_bias(self, without_norm: Decimal | None) -> Decimal:
        return two_layer.best_bias(self.alternating, self.d, self.scaled_width(), without_norm)

    def sharpened(self, above: arb, bits: int) -> arb:
        return two_layer.sharpened(self.alternating, self.d, self.scaled_width(), above, bits)

    def small_network(self) -> tuple[arb, Weights] | None:
        return small_networks.proved_bound(self.d, self.sigma())
