"""The integral in any direction: the choice of a line through the saddle, and of a precision."""

import math
from functools import cached_property

from flint import arb

from ....inputs.directions import Direction
from ...arithmetic.balls import LOG2, SMALLEST_EXPONENT, Real, precision, within
from ...arithmetic.refinement import Budget, OutOfWork, Plan, unit_work
from ...search.optimisers import positive_root
from .integrand import Integrand, unit_sizes
from .leaves import NODES_PER_LEAF, leaf_sum

# Up to here the real axis, where arithmetic is cheaper, loses less than a line through the saddle.
_SMALL_BIAS = 8
# The same, in σ's past the last centre, where G(b) falls far quicker.
_PAST_THE_CENTRES = 6
# On the diagonal G(b) falls like a Gaussian whose variance is σ² and this, from the proof of L9.2.
_SPREAD = 1.5
_SADDLE_RANGE = 1e-12, 1e30  # The saddle is near b/σ², which the limits keep below 10²⁷.
# For the sum of the dismissed blocks, and for the rounding of the nodes. Both were found by trial.
_SPARE_NATS, _GUARD_BITS = 10, 30
# Fits to timings: a node costs as much as so many more coordinates, this share of that on the real
# axis, and the search for the leaves as much as so many nodes.
_NODE_OVERHEAD, _REAL_SHARE, _SEARCH_NODES = 8, 0.35, 60
# Unequal coordinates, up to so many, loosen the search's bounds. That doubles the nodes, and each
# distinct one costs so many more.
_MOST_LOOSENING, _LOOSE_NODES = 100, 6
# L28.3 ignores the Gaussian's damping of the peak. That adds about so many nodes, times σ√d.
_DAMPING_NODES = 5


class Contour:
    """Plans for G(b), with b ≥ 0. Everything in floats here only chooses."""

    def __init__(self, theta: Direction, sigma: Real, b: Real, power: int) -> None:
        self._theta, self._sigma, self._b, self._power = theta, sigma, b, power
        with precision(64):
            self._variance, self._rough_b = float(sigma()) ** 2, float(b())
            self._sizes = [(float(size), count) for size, count in unit_sizes(theta)]

    def _slope(self, y: float) -> float:
        """The derivative of log B(y)."""
        slope = self._variance * y - self._rough_b - self._power / y
        for size, count in self._sizes:
            tanh = math.tanh(size * y / 2)
            rate = 3 * tanh / (1 + tanh * tanh) if 2 * tanh * tanh < 1 else tanh + 1 / (2 * tanh)
            slope += count * size * rate
        return slope

    def _curvature(self, y: float) -> float:
        """About the second derivative of log B(y), without the pole's share."""
        spread = sum(n * size**2 / math.cosh(min(size * y, 500)) for size, n in self._sizes)
        return self._variance + _SPREAD * spread

    @cached_property
    def _saddle(self) -> float:
        return positive_root(self._slope, *_SADDLE_RANGE)

    def _integrand(self) -> Integrand:
        return Integrand(self._theta, self._sigma(), self._b(), self._power)

    def _guard_bits(self, y: float) -> float:
        size = self._theta.d * (1 + y) + y * (self._rough_b + y * self._variance)
        return math.log2(size) + math.log2(2 + 1 / self._variance) + _GUARD_BITS

    def crude(self) -> arb:
        """The bound of L28.3 alone."""
        with precision(30 + self._guard_bits(self._saddle)):
            return within(self._integrand().line(self._saddle).whole())

    def plan(self, bits: int, budget: Budget) -> Plan:
        """Aim at `bits` of relative accuracy. The work is spent as it is done."""
        nats, b, spread = bits * LOG2 + _SPARE_NATS, self._rough_b, _SPREAD + self._variance
        support = 1.5 * sum(size * count for size, count in self._sizes)
        outside = max(0, b - support) / math.sqrt(self._variance)
        if self._theta.d <= self._power:
            # Keep away from the pole, at the price of some cancellation.
            y = max(self._saddle, math.sqrt(nats / (2 * spread)))
            nats += (y - self._saddle) ** 2 * self._curvature(self._saddle) / 2
        elif b > _SMALL_BIAS * math.sqrt(spread / _SPREAD) or outside > _PAST_THE_CENTRES:
            y = self._saddle
        else:
            y, nats = 0.0, nats + b * b / (2 * spread) + outside * outside / 2
        period = math.sqrt(2 * nats * self._curvature(y))
        if not y:
            period = b + min(period, support + math.sqrt(2 * nats * self._variance))
        working = nats / LOG2 + self._guard_bits(y)
        work = (len(self._sizes) + _NODE_OVERHEAD) * unit_work(working) * (1 if y else _REAL_SHARE)
        length = 2 * math.pi * NODES_PER_LEAF / period

        def run() -> arb:
            with precision(working):
                return leaf_sum(self._integrand(), y, length, nats, budget, work)

        nodes = period * math.sqrt(2 * nats / self._variance) / (2 * math.pi)
        share = min(1.0, math.sqrt(nats / self._theta.d) / 2)
        damping = _DAMPING_NODES * math.sqrt(self._theta.d * min(1, self._variance))
        if y * y * self._variance / 2 > -SMALLEST_EXPONENT * math.log(10):
            raise OutOfWork  # No Decimal is small enough to show a digit.
        count, others = nodes * share + damping + _SEARCH_NODES, len(self._sizes) - 1
        if others:
            count *= 1 + min(1, self._theta.d / _MOST_LOOSENING)
            count += _LOOSE_NODES * min(others, _MOST_LOOSENING)
        return Plan(count * work, run, metered=True)
