"""The integral in any direction: the choice of a line through the saddle, and of a precision."""

import math
from functools import cached_property

from flint import arb

from ...activations import Kernel
from ...arithmetic.balls import LOG2, SMALLEST_EXPONENT, Real, precision, within
from ...arithmetic.refinement import Budget, OutOfWork, Plan, unit_work
from ...search.optimisers import positive_root
from ..interface import Projection
from .integrand import Integrand, Line
from .leaves import NODES_PER_LEAF, leaf_sum

# Up to so many deviations of the whole law, the real axis, where arithmetic is cheaper, loses less
# than a line through the saddle.
_SMALL_BIAS = 6.5
# The same, in σ's past the last centre, where G(b) falls far quicker.
_PAST_THE_CENTRES = 6
_SADDLE_RANGE = 1e-130, 1e50  # The saddle is near b/σ², which the limits keep inside this.
# For the sum of the dismissed blocks, and for the rounding of the nodes. Both were found by trial.
_SPARE_NATS, _GUARD_BITS = 10, 30
_MULTIPLIER_WORK = 12  # at one node, by timing
_NEAREST_TO_EDGE = 1e-6  # of the strip, as a share of it


class Contour:
    """Plans for G(b), with b ≥ 0. Everything in floats here only chooses."""

    def __init__(self, law: Projection, kernel: Kernel, b: Real) -> None:
        self._law, self._kernel, self._b = law, kernel, b
        with precision(64):
            self._outline, self._rough_b = law.outline(), float(b())
        self._variance = self._outline.variance + kernel.variance

    def _slope(self, y: float) -> float:
        """The derivative of log B(y)."""
        own = self._kernel.variance * y - self._kernel.power / y
        return self._outline.slope(y) + own - self._rough_b

    def _curvature(self, y: float) -> float:
        return self._outline.curvature(y) + self._kernel.variance

    @cached_property
    def _saddle(self) -> float:
        return positive_root(self._slope, *_SADDLE_RANGE)

    def _in_strip(self, y: float, nats: float) -> float:
        """The line, moved so far from the strip's edge that the bias loses about `nats` there."""
        strip = self._kernel.strip
        share = min(0.5, nats / (1 + self._rough_b * strip)) if strip < math.inf else 0
        return min(y, strip * (1 - max(share, _NEAREST_TO_EDGE)))

    def _guard_bits(self, y: float) -> float:
        size = 1 + y * (self._rough_b + y * self._variance)
        return self._outline.lost_bits(y) + math.log2(size) + _GUARD_BITS

    def _integrand(self) -> Integrand:
        return Integrand(self._law, self._kernel, self._b())

    def crude(self) -> arb:
        """The bound of L28.3 alone."""
        y = self._in_strip(self._saddle, 1)
        with precision(30 + self._guard_bits(y)):
            return within(Line(self._integrand(), y).whole())

    def _line(self, nats: float) -> tuple[float, float]:
        """The y to take, and the nats that cancel there."""
        b, spread = self._rough_b, self._outline.spread + self._variance
        outside = max(0, b - self._outline.support) / math.sqrt(self._variance)
        if self._law.order <= self._kernel.power:
            # Keep away from the pole, at the price of some cancellation.
            best = max(self._saddle, math.sqrt(nats / (2 * spread)))
        elif b > _SMALL_BIAS * math.sqrt(spread) or outside > _PAST_THE_CENTRES:
            best = self._saddle
        else:
            return 0.0, b * b / (2 * spread) + outside * outside / 2
        y = self._in_strip(best, nats / 2)
        if y < self._saddle:
            return y, b * (min(self._saddle, self._kernel.strip) - y)
        return y, (y - self._saddle) ** 2 * self._curvature(self._saddle) / 2

    def plan(self, bits: int, budget: Budget) -> Plan:
        """Aim at `bits` of relative accuracy. The work is spent as it is done."""
        kernel, nats = self._kernel, bits * LOG2 + _SPARE_NATS
        y, lost = self._line(nats)
        if y * y * self._variance / 2 > -SMALLEST_EXPONENT * math.log(10):
            raise OutOfWork  # No Decimal is small enough to show a digit.
        nats += lost
        period = math.sqrt(2 * nats * self._curvature(y))
        if not y:
            reach = self._outline.support + math.sqrt(2 * nats * self._variance)
            period = self._rough_b + min(period, reach)
        period += nats / (kernel.strip - y)
        end = 1 / max(math.sqrt(self._variance / (2 * nats)), kernel.rate / nats)
        count, each = self._outline.cost(y, nats, period * end / math.tau)
        working = nats / LOG2 + self._guard_bits(y)
        work = (each + _MULTIPLIER_WORK * (not kernel.homogeneous)) * unit_work(working)
        length = math.tau * NODES_PER_LEAF / period

        def run() -> arb:
            with precision(working):
                return leaf_sum(self._integrand(), y, length, nats, budget, work)

        return Plan(count * work, run, metered=True)
