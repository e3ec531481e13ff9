"""The paper's factor on a line: M(z) = sinh(z)·cosh(z/2), whose peaks are known (L36.6)."""

from collections.abc import Sequence
from functools import reduce
from operator import mul

from ..arithmetic.interval import Interval
from ..arithmetic.node_values import Arithmetic, Complex, NodeValues
from ..obligations import require
from ..pairs.factor import Factor, Product, Stretch


class _Coordinate:
    """One θ on one line, and the p of L36.6."""

    def __init__(self, theta: Interval, y: Interval) -> None:
        require(theta > 0, "a coordinate may not be positive (L36)")
        self.theta, self.rho = theta, (-abs(y) * theta).exp()
        self._low, self._high = (1 - self.rho) ** 2, (1 + self.rho) ** 2
        self._summit = ((self._high - 2 * self._low) / 3).max(0)

    def peak(self, stretch: Stretch) -> Interval:
        """At least the largest p: on the line, or for τ/2 within a radius of a middle."""
        x = self._summit
        if stretch is not None:
            angle, h = stretch[0] * self.theta, stretch[1] * self.theta
            sine, change, scale = abs(angle.sin()), h * (abs(angle.cos()) + h / 2), 4 * self.rho
            x = x.max(scale * (sine - change).max(0) ** 2).min(scale * (sine + change) ** 2)
        return ((self._low + x) * (self._high - x) ** 2).upper_end()


class _Product:
    """∏(1−w)(1+w)²/4."""

    def __init__(self, thetas: Sequence[Interval], y: Interval) -> None:
        self.y, self.coordinates = y, [_Coordinate(theta, y) for theta in thetas]

    def log_bound(self, stretch: Stretch) -> Interval:
        halves = stretch and (stretch[0] / 2, stretch[1] / 2)
        peaks = reduce(mul, (each.peak(halves) for each in self.coordinates))
        return (peaks / (1 << 4 * len(self.coordinates))).log() / 2

    def nodes(
        self, arithmetic: Arithmetic, tau: Interval, step: Interval, count: int
    ) -> tuple[NodeValues, int]:
        rates = (-each.theta for each in self.coordinates)
        waves = ((Complex(rate * self.y, rate * tau), rate * step) for rate in rates)
        below, above = arithmetic.around_one(waves, count)
        return below * above * above, 2 * len(self.coordinates)


class PaperFactor(Factor):
    is_tuned = True

    def top(self, thetas: Sequence[Interval], y: Interval) -> Interval:
        return super().top([sum(thetas, y.precision(0))], y)  # They are all positive.

    def along(self, thetas: Sequence[Interval], y: Interval) -> Product:
        return _Product(thetas, y)
