"""The line, the step and the nodes at which L36 gives an integral to within about 1."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.interval import Interval
from ..rules.integrand import Integrand
from . import NATS_PER_DIGIT
from .work import MAX_WORK, cost, log_size

# Nodes that are held in memory at once. The rounding error of a run grows with its square.
RUN_LENGTH = 512
# Bounding a stretch costs as much as about 35 of its nodes.
_LEAST_STRETCH = 32
# Each of the four remainders is aimed at e^−this.
_MARGIN = 2.5
# Searches keep a line's logarithm within this. Smaller coordinates count as 10⁻¹⁰⁰, which only
# raises the bounds, and keeps their squares within the range of floats.
_LOG_RANGE, _LEAST_THETA = 80.0, 1e-100
_MOST_NODES = 2**62
# A neuron with tiny weights has a bias past the range of floats. Any above this leaves no integral.
_MOST_BIAS = 1e100


class Grid(NamedTuple):
    step: Fraction
    left: Fraction  # The two lines on which aliasing is bounded.
    right: Fraction
    stretches: Sequence[tuple[int, bool]]  # Where each stops, and whether its nodes are summed.


class LinePlan(NamedTuple):
    y: Fraction
    grid: Grid | None  # None if the bound B(y) is small enough.
    digits: int
    cost: int


def _minimise(f: Callable[[float], float], start: float, tolerance: float) -> tuple[float, float]:
    """A positive x near the one minimum of f, and f(x)."""

    def at(log_x: float) -> tuple[float, float]:
        log_x = max(-_LOG_RANGE, min(log_x, _LOG_RANGE))
        return f(math.exp(log_x)), log_x

    (value, place), stride = at(math.log(start)), 0.5
    for _ in range(200):
        better, worse = sorted((at(place - stride), at(place + stride)))
        if worse[0] - value <= tolerance and value - better[0] <= tolerance:
            break
        if better[0] < value:
            (value, place), stride = better, 1.5 * stride
        else:
            stride /= 3
    return math.exp(place), value


def _clamped(x: Interval) -> float:
    return max(-_MOST_BIAS, min(x.estimate(), _MOST_BIAS))


class _Landscape:
    """The logarithms of L36's bounds, in floats."""

    def __init__(self, f: Integrand) -> None:
        self.power, self.sigma, self.shift = f.power, f.sigma.estimate(), abs(f.shift).estimate()
        self.d, self.is_entire = f.d, f.is_entire
        self.thetas = [
            (max(theta.estimate(), _LEAST_THETA), n)
            for n, thetas in f.coordinates.items()
            for theta in thetas
        ]
        self.bias = _clamped(f.bias)
        self.slopes = _clamped(f.support - f.bias), _clamped(f.support + f.bias)
        self.level = f.log_factor.estimate() + math.lgamma(f.power + 1) - f.d * math.log(4)
        self.variance = self.sigma**2 + (1.5 if f.d else 0)  # log B curves at most this much.

    def _level(self, y: float) -> float:
        return self.level + (self.sigma * y) ** 2 / 2 + abs(y) * self.slopes[y < 0]

    def log_bound(self, y: float) -> float:
        total, decay = 0.0, -abs(y)
        for theta, n in self.thetas:
            rho = math.exp(decay * theta)
            low, high = (1 - rho) ** 2, (1 + rho) ** 2
            total += n * math.log(4 / 27 * (low + high) ** 3 if high > 2 * low else low * high**2)
        return self._level(y) + total / 2 - self.power * math.log(abs(y))

    def log_decay(self, y: float, tau: float) -> float:
        pole = math.hypot(y, max(0.0, tau - self.shift))
        return -((self.sigma * tau) ** 2) / 2 - (self.power + 1) * math.log(pole)

    def heights(self, y: float) -> Callable[[float, float], float]:
        """The bound on log |f| between two values of τ."""
        level, factors = self._level(y), []
        for theta, n in self.thetas:
            rho = math.exp(-y * theta)
            low, high = math.expm1(-y * theta) ** 2, (1 + rho) ** 2
            factors.append((theta / 4, n, 4 * rho, low, high, max(0, high - 2 * low) / 3))

        def height(start: float, stop: float) -> float:
            total, twice_middle, length = 0.0, start + stop, stop - start
            for quarter, n, scale, low, high, x in factors:
                angle, h = twice_middle * quarter, length * quarter
                sine, change = abs(math.sin(angle)), h * (abs(math.cos(angle)) + h / 2)
                least = scale * (sine - change) ** 2 if sine > change else 0.0
                x = least if x < least else min(x, scale * (sine + change) ** 2)
                total += n * math.log((low + x) * (high - x) ** 2)
            return level + total / 2 + self.log_decay(y, start)

        return height


def _side(
    land: _Landscape, y: float, line: Callable[[float], float], start: float
) -> tuple[float, float]:
    """The least period at which the aliasing from one side is small, and the line that shows it."""

    def log_period(x: float) -> float:
        distance = abs(line(x) - y)
        nats = max(land.log_bound(line(x)), 0) + _MARGIN
        return math.log(nats / distance) if distance else math.inf

    x, value = _minimise(log_period, start, 0.05)
    return math.exp(value), line(x)


def _stretches(
    land: _Landscape, y: float, step: float, nodes: int, tries: int, node_products: float
) -> tuple[list[tuple[int, bool]], float]:
    """Halve the nodes until each part is negligible or short. Also the largest log |f| summed."""
    height, negligible = land.heights(y), -_MARGIN - math.log(nodes * step)
    waiting, done, top = deque([(0, nodes)]), [], negligible
    while waiting:
        first, stop = waiting.popleft()
        log_height = height(first * step, stop * step)
        if len(waiting).bit_count() == 1 and tries:
            # Now and then, see from one node whether the work is past the limit anyway.
            middle_height = height(*[(first + stop) * step / 2] * 2)
            digits = (middle_height - negligible) / NATS_PER_DIGIT
            if (
                digits > 0
                and cost(len(waiting) * _LEAST_STRETCH * node_products, digits) > MAX_WORK
            ):
                return [(nodes, True)], height(0, nodes * step)
        if log_height > negligible and stop - first >= 2 * _LEAST_STRETCH and tries >= 2:
            middle, tries = (first + stop) // 2, tries - 2
            waiting += [(first, middle), (middle, stop)]
        else:
            done.append((stop, log_height > negligible))
            top = max(top, log_height)
    joined: list[tuple[int, bool]] = []
    for stop, is_summed in sorted(done):
        if is_summed and joined and joined[-1][1]:
            joined.pop()
        joined.append((stop, is_summed))
    return joined, top


def _node_products(f: Integrand) -> float:
    """The work of one node, in complex products."""
    factors = sum(4 * len(thetas) + 5 + 1.5 * math.log2(n) for n, thetas in f.coordinates.items())
    return factors + (10 + 1.5 * math.log2(f.power + 1)) * (1 if f.is_real else 2)


def _products(f: Integrand, stretches: Sequence[tuple[int, bool]]) -> float:
    """All the work: the three lines' bounds, each run's start, and each skipped stretch's bound."""
    groups, node = sum(map(len, f.coordinates.values())), _node_products(f)
    total, first = 2000.0 + 400 * groups, 0
    for stop, is_summed in stretches:
        runs = math.ceil((stop - first) / RUN_LENGTH)
        total += (
            (stop - first) * node + runs * 140 * (groups + 5) if is_summed else 150 * (groups + 2)
        )
        first = stop
    return total


def _guard_digits(f: Integrand, land: _Landscape, y: float, far: float) -> float:
    """The digits that rounding takes (L40), if no |s| is above `far`."""
    exponents = [
        f.d + f.power,
        abs(land.level),
        abs(_clamped(f.phase)),
        (land.sigma * far) ** 2 + far * (abs(land.slopes[0]) + abs(land.slopes[1])),
        f.power * (far + land.shift) / y,
    ]
    least = min((log_size(t) for thetas in f.coordinates.values() for t in thetas), default=0.0)
    near_zeros = max(0.0, -least - math.log(y)) + math.log(1 + f.d)
    return 6 + math.log10(RUN_LENGTH * sum(exponents)) + near_zeros / NATS_PER_DIGIT


def _period(land: _Landscape, y: float, spread: float) -> tuple[float, float, float]:
    """The period L, and the lines to the left and right that bound the aliasing."""
    lefts = []
    if land.is_entire:
        lefts.append(_side(land, y, lambda x: -x, spread))
    if not land.is_entire or y > spread / 2:
        lefts.append(_side(land, y, lambda x: y / (1 + x), spread / y))
    left_period, left = min(lefts)
    right_period, right = _side(land, y, lambda x: y + x, spread)
    return max(left_period, right_period), left, right


def line_planner(f: Integrand) -> Callable[[int], LinePlan]:
    """The plan, given the work that may go into a search for stretches to skip."""
    land = _Landscape(f)
    saddles = math.sqrt(f.power / land.variance), land.bias / land.variance
    start = max(*saddles, -land.slopes[0] / land.sigma**2)
    y, nats = _minimise(lambda y: max(land.log_bound(y), -_MARGIN), start, 1)
    if nats < 0:
        digits = math.ceil(_guard_digits(f, land, y, y))
        return lambda _: LinePlan(Fraction(y), None, digits, cost(_products(f, ()), digits))

    spread = math.sqrt(2 * (nats + _MARGIN) / land.variance)
    if not land.is_entire:
        y += spread / 3  # Away from the pole: a ninth more digits, for far fewer nodes.
    period, left, right = _period(land, y, spread)
    step, height = 2 * math.pi / period, land.log_bound(y) + f.power * math.log(y)

    def tail_is_small(nodes: int) -> bool:
        tau = (nodes + 1) * step
        length = step + 1 / (land.sigma**2 * tau)
        return height + land.log_decay(y, tau) + math.log(length) < -_MARGIN

    nodes = 1 + bisect_left(range(_MOST_NODES), True, key=tail_is_small)
    guard = _guard_digits(f, land, y, y + nodes * step + max(abs(left), right))

    def plan(effort: int) -> LinePlan:
        stretches, top = [(nodes, True)], height + land.log_decay(y, 0)
        tries = effort // (4 + 2 * len(land.thetas) // 3)
        # A stretch that turns a typical coordinate by radians meets every factor's peak.
        if max(_LEAST_STRETCH, 8 * nodes / (tries + 1)) * step < 2 * math.sqrt(f.d):
            stretches, top = _stretches(land, y, step, nodes, tries, _node_products(f))
        digits = math.ceil(max(0.0, top + math.log(nodes * step)) / NATS_PER_DIGIT + guard)
        grid = Grid(Fraction(step), Fraction(left), Fraction(right), stretches)
        return LinePlan(Fraction(y), grid, digits, cost(_products(f, stretches), digits))

    return plan
