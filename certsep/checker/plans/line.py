"""The line, the step and the nodes at which L36 gives an integral to within about 1."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from certsep.format.limits import MAX_WORK

from . import NATS_PER_DIGIT
from . import factor as factors
from .work import cost

# Nodes that are held in memory at once. The rounding error of a run grows with its square.
_RUN_LENGTH = 512
# Bounding a stretch costs as much as about 35 of its nodes.
_LEAST_STRETCH = 32
# Each of the four remainders is aimed at e^−this.
_MARGIN = 2.5
# Searches keep a line's logarithm within this. Smaller coordinates count as 10⁻¹⁰⁰, which only
# raises the bounds, and keeps their squares within the range of floats.
_LOG_RANGE, _LOG_LEAST_THETA = 115.0, -230.0
_MOST_NODES = 2**62
# A neuron with tiny weights has a bias past the range of floats. Any above this leaves no integral.
_MOST_BIAS = 1e100
# Past this deviation or coordinate, no line is in range.
_MOST_WIDTH = 1e40


class Kernel(NamedTuple):
    """An activation's K̄ of L36.4: a constant over powers of |s| and of a sine, or GELU's."""

    log_constant: float
    pole: int
    sines: int
    strip: float
    is_gaussian: bool = False

    @property
    def is_power(self) -> bool:
        return not (self.sines or self.is_gaussian)

    def log_envelope(self, y: float, distance: float) -> float:
        size = math.hypot(y, distance)
        total = self.log_constant - self.pole * math.log(size)
        if self.is_gaussian:
            total += math.log1p(1 / (size * size)) + (y * y - distance * distance) / 2
        if self.sines:
            rate = math.pi / self.strip
            total -= self.sines * math.log(abs(math.sin(rate * y))) + rate * distance
        return total

    def reach(self, y: float, distance: float) -> float:
        if self.is_power:
            return math.hypot(y, distance) * math.pi / 2
        return self.strip / math.pi if self.sines else math.sqrt(math.pi / 2)


class Outline(NamedTuple):
    """The integrand of L36."""

    kernel: Kernel
    factor: factors.Outline | None
    coordinates: tuple[tuple[float, bool, int], ...]  # log |θ|, whether θ > 0, and its count
    has_pole: bool
    is_real: bool
    log_factor: float
    sigma: float
    bias: float
    right_slope: float  # The exponent of |f|, but for its Gaussians, over |y|.
    left_slope: float
    centre: float  # σ|g|
    shift: float  # |k|
    phase: float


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


def _clamped(x: float) -> float:
    return max(-_MOST_BIAS, min(x, _MOST_BIAS))


def _apart(x: float, start: float, stop: float) -> float:
    return max(0.0, start - x, x - stop)


class _Landscape:
    """The logarithms of L36's bounds, in floats."""

    def __init__(self, f: Outline) -> None:
        self.f, self.kernel, self.sigma = f, f.kernel, max(f.sigma, 1e-150)
        radius = f.factor.log_radius if f.factor else 0.0
        self.log_thetas = [log_size + radius for log_size, _, _ in f.coordinates]
        thetas = [
            (math.exp(max(_LOG_LEAST_THETA, min(log_size + radius, 100))) * (2 * up - 1), n)
            for log_size, up, n in f.coordinates
        ]
        self.product = (
            factors.General(f.factor, thetas)
            if f.factor and not f.factor.is_papers
            else factors.Papers(thetas)
        )
        self.d, self.squares = sum(n for _, n in thetas), sum(n * x * x for x, n in thetas)
        self.slopes = _clamped(f.right_slope), _clamped(f.left_slope)
        # About the most that log B curves.
        self.variance = self.sigma * self.sigma + f.kernel.is_gaussian + self.squares / 1.5

    def level(self, y: float) -> float:
        return self.f.log_factor + (self.sigma * y) ** 2 / 2 + abs(y) * self.slopes[y < 0]

    def log_bound(self, y: float) -> float:
        if not 0 < abs(y) < self.kernel.strip:
            return math.inf
        kernel = self.kernel.log_envelope(y, 0) + math.log(self.kernel.reach(y, 0) / math.pi)
        return self.level(y) + self.product.log_height(y) + kernel

    def log_decay(self, y: float, start: float, stop: float) -> float:
        gaussian = _apart(self.f.centre, self.sigma * start, self.sigma * stop)
        return self.kernel.log_envelope(y, _apart(self.f.shift, start, stop)) - gaussian**2 / 2

    def log_tail(self, y: float, step: float, start: float) -> float:
        """Without the height."""
        reach = self.kernel.reach(y, max(0.0, start - self.f.shift))
        rate = max(self.sigma * (self.sigma * start - self.f.centre), 1 / (2 * reach))
        return self.log_decay(y, start, math.inf) + math.log(step + 1 / rate)

    def node_products(self) -> float:
        """The work of one node, in complex products."""
        counts = {n for _, _, n in self.f.coordinates}
        product = 1.0 * self.product.costs[0] * len(self.log_thetas)
        product += sum(5 + 1.5 * math.log2(n) for n in counts)
        kernel = 10 + 1.5 * math.log2(self.kernel.pole) if self.kernel.is_power else 30
        return product + kernel * (1 if self.f.is_real else 2)

    def products(self, stretches: Sequence[tuple[int, bool]]) -> float:
        """All the work: three lines' bounds, each run's start, and each skipped stretch's bound."""
        groups, node, product = len(self.log_thetas), self.node_products(), self.product
        total, first = 2000.0 + 3 * product.line_cost * groups, 0
        for stop, is_summed in stretches:
            if is_summed:
                runs = math.ceil((stop - first) / _RUN_LENGTH)
                total += (stop - first) * node + runs * (product.costs[1] * groups + 700)
            else:
                total += product.stretch_cost * groups + 300
            first = stop
        return total

    def guard_digits(self, y: float, far: float) -> float:
        """The digits that rounding takes (L40), if no |s| is above `far`."""
        f, kernel = self.f, self.kernel
        exponents = [
            self.d * (len(f.factor.centres) if f.factor else 0) + kernel.pole + 2,
            abs(f.log_factor) + _clamped(f.phase),
            (self.sigma * far + f.centre) ** 2 + far * (abs(self.slopes[0]) + abs(self.slopes[1])),
            (kernel.pole + 3 * (not kernel.is_power)) * (1 + far + f.shift) / y,
            0 if kernel.is_power else (far + f.shift + 1) ** 2 * (1 + 1 / (kernel.strip - y)),
        ]
        near_zeros = max((self.product.cancellation(x, y, far) for x in self.log_thetas), default=0)
        near_zeros += math.log(1 + self.d)
        return 6 + math.log10(_RUN_LENGTH * sum(exponents)) + near_zeros / NATS_PER_DIGIT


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


def _period(land: _Landscape, y: float, spread: float) -> tuple[float, float, float]:
    """The period L, and the lines to the left and right that bound the aliasing."""
    lefts, strip = [], land.kernel.strip
    if not land.f.has_pole:
        lefts.append(_side(land, y, lambda x: -x / (1 + x / strip), spread))
    if land.f.has_pole or y > spread / 2:
        lefts.append(_side(land, y, lambda x: y / (1 + x), spread / y))
    left_period, left = min(lefts)
    right_period, right = _side(land, y, lambda x: y + x / (1 + x / (strip - y)), spread)
    return max(left_period, right_period), left, right


def _stretches(
    land: _Landscape, y: float, step: float, nodes: int, tries: int
) -> tuple[list[tuple[int, bool]], float]:
    """Halve the nodes until each part is negligible or short. Also the largest log |f| summed."""
    level, product = land.level(y), land.product.heights(y)

    def height(first: float, stop: float) -> float:
        ends = first * step, stop * step
        return level + product(*ends) + land.log_decay(y, *ends)

    negligible, node = -_MARGIN - math.log(nodes * step), land.node_products()
    waiting, done, top = deque([(0, nodes)]), [], negligible
    while waiting:
        first, stop = waiting.popleft()
        log_height = height(first, stop)
        if len(waiting).bit_count() == 1 and tries:
            # Now and then, see from one node whether the work is past the limit anyway.
            digits = (height(*[(first + stop) / 2] * 2) - negligible) / NATS_PER_DIGIT
            if digits > 0 and cost(len(waiting) * _LEAST_STRETCH * node, digits) > MAX_WORK:
                return [(nodes, True)], height(0, nodes)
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


@lru_cache(maxsize=1)
def _saddle(f: Outline) -> tuple[_Landscape, float, float]:
    """A line on which B is least or negligible, and log B there."""
    land = _Landscape(f)
    saddles = math.sqrt(max(f.kernel.pole - 1, 1) / land.variance), _clamped(f.bias) / land.variance
    start = min(max(*saddles, -land.slopes[0] / land.sigma**2), f.kernel.strip / 2)
    return land, *_minimise(lambda y: max(land.log_bound(y), -_MARGIN), start, 1)


@lru_cache(maxsize=1)
def _grid(f: Outline) -> tuple[float, float, float, float, int]:
    """The line, the step, the lines to the left and right, and the number of nodes."""
    (land, y, nats), strip = _saddle(f), f.kernel.strip
    spread = min(math.sqrt(2 * (nats + _MARGIN) / land.variance), 3 * strip)
    if f.has_pole:
        y += spread / 3  # Away from the pole: a ninth more digits, for far fewer nodes.
    if strip < math.inf:  # And away from the strip's end, for a third more.
        room = (nats + 10) / (3 * abs(_clamped(f.bias)) + 1)
        y = min(y, strip - max(min(room, strip * (0.5 if f.has_pole else 0.8)), 1e-12))
    period, left, right = _period(land, y, spread)
    step, height = 2 * math.pi / period, land.level(y) + land.product.log_height(y)

    def tail_is_small(nodes: int) -> bool:
        return height + land.log_tail(y, step, (nodes + 1) * step) < -_MARGIN

    most = 256
    while most < _MOST_NODES and not tail_is_small(most):
        most *= 64
    return y, step, left, right, 1 + bisect_left(range(most), True, key=tail_is_small)


def line(f: Outline, effort: int | None) -> tuple[Any, ...]:
    """A `LinePlan`, given the work that may go into a search for stretches to skip."""
    if f.sigma > _MOST_WIDTH:
        return 0, MAX_WORK + 1, 0.0
    land, y, nats = _saddle(f)
    if nats < 0 or effort is None:
        digits = math.ceil(land.guard_digits(y, y))
        return digits, cost(land.products(()), digits), y
    y, step, left, right, nodes = _grid(f)
    stretches = [(nodes, True)]
    top = land.level(y) + land.product.log_height(y) + land.log_decay(y, 0, nodes * step)
    tries = effort // (4 + len(f.coordinates) * land.product.stretch_cost // 200)
    # A stretch that turns a typical coordinate by radians meets every factor's peak.
    shortest = max(_LEAST_STRETCH, 8 * nodes / (tries + 1)) * step
    if shortest * math.sqrt(land.squares) < 3 * math.sqrt(land.d) or not (land.d or f.is_real):
        stretches, top = _stretches(land, y, step, nodes, tries)
    digits = math.ceil(
        max(0.0, top + math.log(nodes * step)) / NATS_PER_DIGIT
        + land.guard_digits(y, y + nodes * step + max(abs(left), right))
    )
    work = cost(land.products(stretches), digits)
    return digits, work, y, stretches, step, left, right, _RUN_LENGTH
