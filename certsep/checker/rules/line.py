"""The integral J of L36, by the midpoint rule on one vertical line."""

import math
from collections.abc import Callable
from functools import reduce
from operator import mul

from ..arithmetic.interval import Interval, Precision
from ..arithmetic.node_values import Arithmetic, Complex, NodeValues
from ..obligations import require
from ..plans.line import RUN_LENGTH, Grid, LinePlan, line_planner
from ..plans.work import Job, Planner, Precisions
from .integrand import Integrand

LEMMAS = (4, 28, 36, 40)


class _Coordinate:
    """One θ on one line, and the p of L36.1."""

    def __init__(self, theta: Interval, y: Interval) -> None:
        self.theta, self.rho = theta, (-abs(y) * theta).exp()
        self._low, self._high = (1 - self.rho) ** 2, (1 + self.rho) ** 2
        self._summit = ((self._high - 2 * self._low) / 3).max(0)

    def peak(self, stretch: tuple[Interval, Interval] | None) -> Interval:
        """At least the largest p: on the line, or for τ/2 within a radius of a middle."""
        x = self._summit
        if stretch is not None:
            angle, h = stretch[0] * self.theta, stretch[1] * self.theta
            sine, change, scale = abs(angle.sin()), h * (abs(angle.cos()) + h / 2), 4 * self.rho
            x = x.max(scale * (sine - change).max(0) ** 2).min(scale * (sine + change) ** 2)
        peak = (self._low + x) * (self._high - x) ** 2
        return Interval(peak.hi, peak.hi, peak.precision)


class Line:
    """The integrand on the line Re s = y."""

    def __init__(self, integrand: Integrand, y: Interval) -> None:
        require(y > 0 or (y < 0 and integrand.is_entire), "a line is not right of the pole (L36)")
        self.integrand, self.y, self.precision = integrand, y, y.precision
        self.coordinates = {
            count: [_Coordinate(theta, y) for theta in thetas]
            for count, thetas in integrand.coordinates.items()
        }
        # The logarithm of the part of |f| that does not depend on τ.
        self.level = (
            integrand.log_factor
            + self.precision(math.factorial(integrand.power)).log()
            - integrand.d * self.precision(4).log()
            + (integrand.sigma * y) ** 2 / 2
            + abs(y) * integrand.support
            - y * integrand.bias
        )
        self.log_height = self._log_height(None)

    def _log_height(self, stretch: tuple[Interval, Interval] | None) -> Interval:
        total = self.level
        for count, coordinates in self.coordinates.items():
            total += reduce(mul, (c.peak(stretch) for c in coordinates)).log() * count / 2
        return total

    def log_bound(self) -> Interval:
        """log B(y) of L36.2."""
        return self.log_height - self.integrand.power * abs(self.y).log()

    def aliasing(self, distance: Interval, period: Interval) -> Interval:
        """L36.2, for a sum on a line at this distance."""
        require(distance > 0, "a bound on aliasing is taken on the wrong side (L36)")
        exponent = distance * period
        return (self.log_bound() - exponent).exp() / (1 - (-exponent).exp())

    def _beyond(self, start: Interval, log_height: Interval) -> Interval:
        """A bound on |f| at |τ| ≥ start, where the height holds (L36.3)."""
        f = self.integrand
        square = self.y**2 + (start - abs(f.shift)).max(0) ** 2
        return (log_height - ((f.sigma * start) ** 2 + (f.power + 1) * square.log()) / 2).exp()

    def skipped(self, step: Interval, first: int, stop: int) -> Interval:
        """A bound on Δ Σ|f| over some nodes (L36.3)."""
        start, length = first * step, (stop - first) * step
        halves = step * (first + stop) / 4, length / 4
        return length * self._beyond(start, self._log_height(halves))

    def tail(self, step: Interval, first: int) -> Interval:
        """A bound on Δ Σ|f| over the nodes from `first` on (L36.3)."""
        start = first * step
        length = step + 1 / (self.integrand.sigma**2 * start)
        return length * self._beyond(start, self.log_height)

    def _product(
        self, arithmetic: Arithmetic, tau: Interval, step: Interval, count: int
    ) -> tuple[list[NodeValues], Interval]:
        """Factors of ∏(1−w)(1+w)², and the logarithm of a constant that they leave out."""
        factors, log_scale, zero = [], self.precision(0), self.precision(0)
        for n, coordinates in self.coordinates.items():
            felt = [c for c in coordinates if not 2 * c.rho <= arithmetic.unit]
            below = above = arithmetic.ones(count, len(coordinates))  # L40.2, for the others
            for coordinate in felt:
                rate, rho = -coordinate.theta, coordinate.rho
                first, turn = Complex(rate * self.y, rate * tau), Complex(zero, rate * step)
                minus, plus = arithmetic.geometric(first, turn, count).around_one(rho)
                below, above = below * minus, above * plus
            # Without the rescaling, a power of 10⁹ would leave MPFR's range.
            factor, log_size = (below * above * above).rescaled()
            factors.append(factor**n)
            log_scale += n * log_size
        return factors, log_scale

    def nodes(self, step: Interval, first: int, count: int) -> Interval:
        """The real part of Σ f over `count` nodes and their mirror images."""
        f, y, zero = self.integrand, self.y, self.precision(0)
        arithmetic, variance, tau = (
            Arithmetic(self.precision),
            f.sigma**2,
            step * (2 * first + 1) / 2,
        )
        factors, log_scale = self._product(arithmetic, tau, step, count)
        frequency = variance * y + f.support - f.bias
        ratios = arithmetic.geometric(
            Complex(-variance * step * (tau + step / 2), frequency * step),
            Complex(-variance * step**2, zero),
            count,
        )

        def half(shift: Interval, phase: Interval) -> Interval:
            start = Complex(self.level + log_scale - variance * tau**2 / 2, frequency * tau + phase)
            pole = arithmetic.vertical(Complex(y, tau - shift), step, count) ** (f.power + 1)
            return (reduce(mul, factors, ratios.running_products(start)) / pole).real_sum()

        if f.is_real:
            return 2 * half(zero, zero)
        return half(f.shift, f.phase) + half(-f.shift, -f.phase)


def _midpoint_rule(line: Line, grid: Grid) -> Interval:
    precision, y = line.precision, line.y
    step = precision(grid.step)
    require(step > 0 and y > 0, "the nodes of L36 must have a positive step and line")
    total, left_out, first = precision(0), precision(0), 0
    for stop, is_summed in grid.stretches:
        require(stop > first, "the stretches of a line overlap (L36)")
        if is_summed:
            for start in range(first, stop, RUN_LENGTH):
                total += line.nodes(step, start, min(RUN_LENGTH, stop - start))
        else:
            left_out += line.skipped(step, first, stop)
        first = stop
    left_out += line.tail(step, first)
    period = 2 * precision.pi / step
    left, right = (Line(line.integrand, precision(side)) for side in (grid.left, grid.right))
    aliasing = left.aliasing(y - left.y, period) + right.aliasing(right.y - y, period)
    return (total / period).plus_minus(left_out / precision.pi + aliasing)


def line_integral(integrand: Integrand, plan: LinePlan) -> Interval:
    """J, for any plan."""
    precision = integrand.sigma.precision
    line = Line(integrand, precision(plan.y))
    if plan.grid is None:
        return precision(0).plus_minus(line.log_bound().exp())  # L36.2
    return _midpoint_rule(line, plan.grid)


def line_jobs(build: Callable[[Precision], Integrand], precisions: Precisions) -> Planner:
    """J to within about 1, for an integrand that can be built at any precision."""
    planner = line_planner(build(precisions.rough))

    def job(effort: int) -> Job:
        plan = planner(effort)
        return Job(plan.cost, LEMMAS, lambda: line_integral(build(precisions(plan.digits)), plan))

    return job
