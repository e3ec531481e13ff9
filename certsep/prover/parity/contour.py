"""The integral in any direction, by the midpoint rule on a line through the saddle (L4, L28).

The line is cut into leaves of equal length. Only those that a bound cannot dismiss get nodes.
"""

import heapq
import math
from functools import cached_property

from flint import arb

from ...format.parameters import Direction, Exact
from ..balls import LOG2, SMALLEST_EXPONENT, Real, ball, log_size, precision, within
from ..refinement import Budget, OutOfWork, Plan, unit_work
from ..search import positive_root, rough_minimiser
from .integrand import Integrand, unit_sizes

_NODES_PER_LEAF = 16
_SIDE = 64  # of a grid of nodes that is evaluated at once
# Up to here the real axis, where arithmetic is cheaper, loses less than a line through the saddle.
_SMALL_BIAS = 8


class _Leaves:
    """The half line as blocks of leaves, split in order of the bound on what they add to ∫|F|."""

    def __init__(self, integrand: Integrand, y: float, length: float, charge: Budget, work: float):
        self._line, self._length = integrand.line(y), arb(length)
        self._budget, self._work = charge, work
        self._blocks: list[tuple[arb, int, int]] = []  # (−bound, first leaf, end or 0 for none)
        self._add(0, 1)
        self._add(1, 0)

    def _add(self, first: int, end: int) -> None:
        self._budget.spend(self._work)
        start = first * self._length
        if not first:
            bound = self._line.opening(self._length) * self._length
        elif end:
            bound = self._line.block(start, end * self._length) * self._length * (end - first)
        else:
            bound = self._line.beyond(start)
        # Heap keys are exact, so they compare. NaN would not.
        most = bound.abs_upper() if bound.is_finite() else arb.pos_inf()
        heapq.heappush(self._blocks, (-most, first, end))

    def take(self, floor: arb) -> int | None:
        """Remove the leaf with the largest bound, unless every block is below `floor`."""
        while -self._blocks[0][0] > floor:
            _, first, end = heapq.heappop(self._blocks)
            if end == first + 1:
                return first
            middle = (first + end) // 2 if end else 2 * first
            self._add(first, middle)
            self._add(middle, end)
        return None

    def rest(self) -> arb:
        """A bound on Δ·Σ|F| over every leaf that was not taken."""
        return -sum((bound for bound, _, _ in self._blocks), arb(0))


def _alias_line(
    integrand: Integrand, y: float, first: float, tolerance: arb
) -> tuple[float, float]:
    """The period that one side needs, and the line, near y + first, that shows it."""

    def period(step: float) -> float:
        excess = log_size(integrand.line(y + step).whole() / tolerance)
        return max(excess, 1) / abs(step) if math.isfinite(excess) else math.inf

    step, needed = rough_minimiser(period, first)
    return needed, y + step


def _node_sum(integrand: Integrand, y: float, rows: list[int], columns: int, spacing: arb) -> arb:
    """The sum of Re F over the `columns` nodes that start at each row's index."""
    total, offsets = arb(0), [spacing * (j + 0.5) for j in range(columns)]
    for first in range(0, len(rows), _SIDE):
        starts = [spacing * row for row in rows[first : first + _SIDE]]
        total += sum(integrand.real_parts(starts, offsets, y))
    return total


def contour_sum(
    integrand: Integrand,
    y: float,
    length: float,
    nats: float,
    budget: Budget,
    work: float,
) -> arb:
    """G(b), from the line Im t = −y in leaves of this length, to about e^−nats of F's peak."""
    leaves = _Leaves(integrand, y, length, budget, 3 * work)
    weight = math.factorial(integrand.power) / arb.pi()
    size = arb(length)
    chosen: list[int] = []
    # The first leaf's bound is loose, so the peak is looked for in one more.
    while not any(chosen):
        leaf = leaves.take(arb(0))
        if leaf is None:
            return arb.nan()
        chosen.append(leaf)
    budget.spend(20 * work)
    samples = [size * part for part in (0.11, 0.37, 0.62, 0.87)]
    values = integrand.real_parts([size * leaf for leaf in chosen], samples, y)
    floor = (max(abs(value).mid() for value in values) * arb(-nats).exp()).mid()
    floor *= length / _NODES_PER_LEAF
    if not floor > 0:
        return arb.nan()
    while (leaf := leaves.take(floor)) is not None:
        chosen.append(leaf)

    step = nats * length / (math.pi * _NODES_PER_LEAF)
    down = step if integrand.d > integrand.power else min(step, 0.9 * y)
    sides = [_alias_line(integrand, y, first, weight * floor) for first in (step, -down)]
    nodes = max(needed for needed, _ in sides) * length / (2 * math.pi)
    budget.spend((nodes + 1) * len(chosen) * work)
    # A grid that is nearly square takes the fewest sines.
    rows_per_leaf = math.ceil(nodes / min(_SIDE, 1.4 * math.sqrt(nodes * len(chosen))))
    columns = math.ceil(nodes / rows_per_leaf)
    count = rows_per_leaf * columns
    spacing = size / count

    rows = [leaf * count + row * columns for leaf in chosen for row in range(rows_per_leaf)]
    total = _node_sum(integrand, y, rows, columns, spacing)
    value = weight * (total * spacing + within(leaves.rest()))
    period = 2 * arb.pi() / spacing
    for (_, other), sign in zip(sides, (1, -1), strict=True):
        distance = sign * (arb(other) - y)
        if not distance > 0:
            return arb.nan()
        value += within(integrand.line(other).whole() / (distance * period).expm1())  # L28.3
    return value


class Contour:
    """The choice of a line and a precision for G(b), with b ≥ 0."""

    def __init__(self, theta: Direction, sigma: Real, b: Exact, power: int) -> None:
        self._theta, self._sigma, self._b, self._power = theta, sigma, b, power
        with precision(64):
            self._variance = float(sigma()) ** 2
            self._sizes = [(float(size), count) for size, count in unit_sizes(theta)]

    def _slope(self, y: float) -> float:
        """The derivative of log B(y)."""
        slope = self._variance * y - float(self._b) - self._power / y
        for size, count in self._sizes:
            tanh = math.tanh(size * y / 2)
            rate = 3 * tanh / (1 + tanh * tanh) if 2 * tanh * tanh < 1 else tanh + 1 / (2 * tanh)
            slope += count * size * rate
        return slope

    def _curvature(self, y: float) -> float:
        """About the second derivative of log B(y), without the pole's share."""
        spread = sum(n * size**2 / math.cosh(min(size * y, 500)) for size, n in self._sizes)
        return self._variance + 1.5 * spread

    @cached_property
    def _saddle(self) -> float:
        return positive_root(self._slope, 1e-12, 1e30)

    def _integrand(self) -> Integrand:
        return Integrand(self._theta, self._sigma(), ball(self._b), self._power)

    def _guard_bits(self, y: float) -> float:
        size = self._theta.d * (1 + y) + y * (float(self._b) + y * self._variance)
        return math.log2(size) + math.log2(2 + 1 / self._variance) + 30

    def crude(self) -> arb:
        """The bound of L28.3 alone."""
        with precision(30 + self._guard_bits(self._saddle)):
            return within(self._integrand().line(self._saddle).whole())

    def plan(self, bits: int, budget: Budget) -> Plan:
        """Aim at `bits` of relative accuracy. The work is spent as it is done."""
        nats, b, spread = bits * LOG2 + 10, float(self._b), 1.5 + self._variance
        if self._theta.d <= self._power:
            # Keep away from the pole, at the price of some cancellation.
            y = max(self._saddle, math.sqrt(nats / (2 * spread)))
            nats += (y - self._saddle) ** 2 * self._curvature(self._saddle) / 2
        elif b > _SMALL_BIAS * math.sqrt(spread / 1.5):
            y = self._saddle
        else:
            y, nats = 0.0, nats + b * b / (2 * spread)
        period = math.sqrt(2 * nats * self._curvature(y))
        if not y:
            support = 1.5 * sum(size * count for size, count in self._sizes)
            period = b + min(period, support + math.sqrt(2 * nats * self._variance))
        working = nats / LOG2 + self._guard_bits(y)
        work = (len(self._sizes) + 8) * unit_work(working) * (1 if y else 0.35)
        length = 2 * math.pi * _NODES_PER_LEAF / period

        def run() -> arb:
            with precision(working):
                return contour_sum(self._integrand(), y, length, nats, budget, work)

        nodes = period * math.sqrt(2 * nats / self._variance) / (2 * math.pi)
        share = min(1.0, math.sqrt(nats / self._theta.d) / 2)
        # L28.3 ignores the Gaussian's damping of the peak, and that lengthens the period.
        damping = 5 * math.sqrt(self._theta.d * min(1, self._variance))
        if y * y * self._variance / 2 > -SMALLEST_EXPONENT * math.log(10):
            raise OutOfWork  # No Decimal is small enough to show a digit.
        return Plan((nodes * share + damping + 60) * work, run, metered=True)
