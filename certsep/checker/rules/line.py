"""The integral J of L36, by the midpoint rule on one vertical line."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import mul
from typing import NamedTuple

from ..arithmetic.interval import Interval, Precision
from ..arithmetic.node_values import Arithmetic, Complex
from ..obligations import require
from ..pairs.factor import Stretch
from ..pairs.integrand import Integrand
from ..planning import Count, Real, ask
from ..plans import line as plans
from ..work import Job, Precisions

LEMMAS = (4, 36, 40)
Build = Callable[[Precision], Integrand]


class LinePlan(NamedTuple):
    digits: int
    cost: Count
    y: Real
    # Where each stretch of nodes stops, and whether it is summed. With none, B(y) is the result.
    stretches: tuple[tuple[int, bool], ...] = ()
    step: Real = 0
    left: Real = 0  # The two lines on which aliasing is bounded.
    right: Real = 0
    run: int = 0  # The nodes that are held in memory at once.


def _apart(x: Interval, start: Interval, stop: Interval | None) -> Interval:
    """The distance from |x| to the τ from start to stop, or from start on."""
    before = (start - abs(x)).max(0)
    return before if stop is None else before.max(abs(x) - stop)


class Line:
    """The integrand on the line Re s = y."""

    def __init__(self, f: Integrand, y: Interval) -> None:
        require(y > 0 or (y < 0 and not f.has_pole), "a line is not right of the pole (L36)")
        strip = f.activation.strip
        require(strip is None or abs(y) < strip, "a line is outside the activation's strip (L36)")
        self.integrand, self.y, self.precision = f, y, y.precision
        self.products, self.slope = f.products(y), f.slope(y)
        # The logarithm of the part of |f| that does not depend on τ.
        self.level = f.log_factor + (f.sigma * y) ** 2 / 2 + y * self.slope
        self.log_height = self._log_height(None)

    def _log_height(self, stretch: Stretch) -> Interval:
        return sum((n * each.log_bound(stretch) for n, each in self.products.items()), self.level)

    def log_bound(self) -> Interval:
        """log B(y) of L36.2."""
        activation, zero = self.integrand.activation, self.precision(0)
        spread = activation.reach(self.y, zero) / self.precision.pi
        return self.log_height + activation.log_envelope(self.y, zero) + spread.log()

    def aliasing(self, distance: Interval, period: Interval) -> Interval:
        """L36.2, for a sum on a line at this distance."""
        require(distance > 0, "a bound on aliasing is taken on the wrong side (L36)")
        exponent = distance * period
        return (self.log_bound() - exponent).exp() / (1 - (-exponent).exp())

    def _size(self, start: Interval, stop: Interval | None, log_height: Interval) -> Interval:
        """The V of L36.3."""
        f = self.integrand
        kernel = f.activation.log_envelope(self.y, _apart(f.wave.shift, start, stop))
        return (log_height + kernel - (f.sigma * _apart(f.wave.centre, start, stop)) ** 2 / 2).exp()

    def skipped(self, step: Interval, first: int, stop: int) -> Interval:
        """A bound on Δ Σ|f| over some nodes (L36.3)."""
        length = (stop - first) * step
        log_height = self._log_height((step * (first + stop) / 2, length / 2))
        return length * self._size(first * step, stop * step, log_height)

    def tail(self, step: Interval, first: int) -> Interval:
        """A bound on Δ Σ|f| over the nodes from `first` on (L36.3)."""
        f, start = self.integrand, first * step
        reach = f.activation.reach(self.y, _apart(f.wave.shift, start, None))
        rate = (f.sigma**2 * _apart(f.wave.centre, start, None)).max(1 / (2 * reach))
        return (step + 1 / rate) * self._size(start, None, self.log_height)

    def nodes(self, step: Interval, first: int, count: int) -> Interval:
        """The real part of Σ f over `count` nodes and their mirror images."""
        f, y, arithmetic = self.integrand, self.y, Arithmetic(self.precision)
        variance, tau, factors, level = f.sigma**2, step * (2 * first + 1) / 2, [], self.level
        for n, product in self.products.items():
            values, twos = product.nodes(arithmetic, tau, step, count)
            # Without the rescaling, a power of 10⁹ would leave MPFR's range.
            values, log_size = values.rescaled()
            factors.append(values**n)
            level += n * (log_size - twos * self.precision(2).log())

        def half(centre: Interval, shift: Interval, phase: Interval) -> Interval:
            t = tau - centre
            phase += variance * y * t + self.slope * tau
            slope = Complex(-variance * t * step, (variance * y + self.slope) * step)
            values = reduce(mul, factors, arithmetic.bell(phase, slope, variance * step**2, count))
            values, log_size = f.activation.times(values, Complex(y, tau - shift), step)
            return values.real_sum() * (level + log_size - variance * t**2 / 2).exp()

        if f.is_real:
            return 2 * half(*f.wave)
        return half(*f.wave) + half(*(-x for x in f.wave))


def line_integral(f: Integrand, plan: LinePlan) -> Interval:
    """J, for any plan."""
    precision = f.sigma.precision
    y, step, left, right = (
        precision(Fraction(x)) for x in (plan.y, plan.step, plan.left, plan.right)
    )
    line = Line(f, y)
    if not plan.stretches:
        return precision(0).plus_minus(line.log_bound().exp())  # L36.2
    require(step > 0 and y > 0 and plan.run > 0, "L36 needs a positive step, line and run")
    total, left_out, first = precision(0), precision(0), 0
    for stop, is_summed in plan.stretches:
        require(stop > first, "the stretches of a line overlap (L36)")
        if is_summed:
            for start in range(first, stop, plan.run):
                total += line.nodes(step, start, min(plan.run, stop - start))
        else:
            left_out += line.skipped(step, first, stop)
        first = stop
    left_out += line.tail(step, first)
    period = 2 * precision.pi / step
    aliasing = Line(f, left).aliasing(y - left, period) + Line(f, right).aliasing(right - y, period)
    return (total / period).plus_minus(left_out / precision.pi + aliasing)


def outline(f: Integrand) -> plans.Outline:
    """The integrand in floats."""
    one = f.sigma.precision(1)
    thetas = [(theta, n) for n, thetas in f.coordinates.items() for theta in thetas]
    return plans.Outline(
        f.activation.outline,
        f.factor.outline(one.precision) if f.factor else None,
        tuple((theta.log_size(), theta > 0, n) for theta, n in thetas),
        f.has_pole,
        f.is_real,
        *(x.estimate() for x in (f.log_factor, f.sigma, f.bias, f.slope(one), -f.slope(-one))),
        *(abs(x).estimate() for x in (f.sigma * f.wave.centre, f.wave.shift, f.wave.phase)),
    )


def line_jobs(build: Build, precisions: Precisions) -> Callable[[int | None], Job]:
    """J to within about 1, given the effort of a search for stretches to skip.

    With None, the result is ±B(y) for some y.
    """
    floats = outline(build(precisions.rough))

    def job(effort: int | None) -> Job:
        plan = LinePlan(*ask(LinePlan, plans.line, floats, effort))
        if effort is None:
            plan = plan._replace(stretches=())
        return Job(plan.cost, LEMMAS, lambda: line_integral(build(precisions(plan.digits)), plan))

    return job
