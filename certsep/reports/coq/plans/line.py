"""For one neuron on any product pair: the midpoint rule on a line through the saddle.

It follows the bounds of Digits/Line/Heights.v in floats. Every size here is a logarithm.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ....format.pairs import Factor
from ..steps import Nat
from .accuracy import log
from .midpoint import short_fraction
from .parity import Neuron, Route, product_time

Floats = NDArray[np.float64]
_LN2 = math.log(2)
_SMALLEST = 1e-150  # A smaller coordinate counts as this one, times a power of their ratio.
_SPARE = 3  # nats, since the tail, the rounding and the two sides' aliases share the error
_PAST_SADDLE = 8  # nats that may cancel, to keep the line from the pole and the factor's zeros
# Microseconds, by timing: a node's term, and a pair of centres in a block and in the bounds.
_TERM_TIME, _BLOCK_TIME, _BOUNDS_TIME = 700, 2.5, 5000


def _lowest(f: Callable[[float], float], low: float, high: float) -> float:
    """Where a function with one valley is lowest, on a logarithmic scale."""
    while high > low * (1 + 1e-9):
        middle = math.sqrt(low * high)
        above = middle * (high / low) ** 0.01
        low, high = (low, above) if f(middle) <= f(above) else (middle, high)
    return low


def _first(holds: Callable[[float], bool], low: float, step: float) -> float:
    """Nearly the least number past `low` from which a condition holds."""
    while not holds(low + step):
        low, step = low + step, 2 * step
    for _ in range(8):
        step /= 2
        low += 0 if holds(low + step) else step
    return low + step


def _bits(x: Fraction) -> int:
    return x.numerator.bit_length() - x.denominator.bit_length()


class _Integrand:
    """The gap of exp((y + iu)(⟨θ,x⟩ − b)), and Coq's bounds on its modulus."""

    def __init__(self, factor: Factor, n: Neuron) -> None:
        self.n, self.d = n, len(n.sizes)
        self.centres, self.masses = (np.array(part, float) for part in factor)
        self.far, self.pairs = float(factor.centres[-1]), len(set(map(abs, factor.centres)))
        moments = (sum(m * c**k for c, m in zip(*factor, strict=True)) for k in count())
        self.order, moment = next((k, Fraction(x)) for k, x in enumerate(moments) if x)
        self._leading = log(abs(moment) / math.factorial(self.order))
        self.times = np.array(list(n.counts.values()))
        sizes = np.array([log(abs(x) / n.scale) for x in n.counts])
        self._below = np.minimum(sizes - math.log(_SMALLEST), 0)
        self.x: Floats = np.exp(sizes - self._below) * [1 if x > 0 else -1 for x in n.counts]
        self.deviation = math.hypot(n.width, self.far * n.width / n.sigma)

    def _tilted(self, y: float) -> Floats:
        v = y * self.x[:, None]
        masses: Floats = self.masses * np.exp(v * self.centres - abs(v) * self.far) / 2
        return masses

    def level(self, y: float) -> float:
        top = float(self.times @ (abs(y * self.x) * self.far + _LN2))
        return _LN2 + (y * self.n.width) ** 2 / 2 - y * self.n.b + top

    def _values(self, y: float, u: Floats) -> NDArray[np.complex128]:
        waves = np.exp(1j * u[:, None, None] * self.x[:, None] * self.centres)
        values: NDArray[np.complex128] = (waves * self._tilted(y)).sum(axis=2)
        return values

    def factors(self, y: float, u: Floats) -> Floats:
        """Each factor at each u. Near 0 its terms cancel, and the leading power takes over."""
        z = np.log(np.hypot(y, u))[:, None] + np.log(abs(self.x))
        near = self._leading + self.order * (z + self._below) - _LN2
        direct = np.log(abs(self._values(y, u)) + 1e-300)
        sizes: Floats = np.where(self.order * (z + math.log(self.far)) < -25, near, direct)
        return sizes

    def terms(self, y: float, u: Floats, factors: Floats) -> Floats:
        gaussian = (u * self.n.width) ** 2 / 2
        sizes: Floats = self.level(y) - gaussian + factors @ self.times - np.log(y * y + u * u)
        return sizes

    def _slopes(self, y: float) -> Floats:
        slopes: Floats = abs(self._tilted(y) * self.centres).sum(axis=1) * abs(self.x)
        return slopes

    def beyond(self, y: float, start: float) -> float:
        """`beyond` of Heights.v, over the distance to the axis."""
        reach = max(start, math.sqrt(self.d) / self.n.width)
        at_0 = np.exp(self.factors(y, np.zeros(1))[0] - self._below)
        caps = np.minimum(abs(self._tilted(y)).sum(axis=1), at_0 + reach * self._slopes(y))
        product = float(self.times @ (np.log(caps) + self._below))
        return self.level(y) - (start * self.n.width) ** 2 / 2 + product - math.log(abs(y))

    def blocks(self, y: float, half: float, u: Floats) -> Floats:
        """The same for the blocks around each u. The rounding of tiny factors is replaced."""
        values = self._values(y, u)
        a, b = abs(values.real), abs(values.imag)
        z = np.hypot(y, u)[:, None] * self._slopes(y)
        sizes = np.where(z < 1e-12, 1.12 * z, (np.maximum(a, b) + a + b) / 2)
        product = (np.log(sizes + 1.001 * half * self._slopes(y)) + self._below) @ self.times
        caps: Floats = self.level(y) - ((u - half) * self.n.width) ** 2 / 2 + product - math.log(y)
        return caps

    def odd_multiples(self, step: float, number: int) -> list[Floats]:
        """In pieces that take little memory."""
        pieces = 1 + number * self.x.size * self.centres.size // 10**6
        return np.array_split((2 * np.arange(number) + 1.0) * step, pieces)


def _line(f: _Integrand) -> float:
    last = (math.sqrt(f.d * f.order) + 1) / f.n.width
    u = np.append(0, np.geomspace(0.1 / f.deviation, last, 48))

    def peak(y: float) -> float:
        return float(f.terms(y, u, f.factors(y, u)).max())

    saddle = _lowest(peak, 0.1 / f.deviation, last + 2 * f.n.b / f.n.width**2)
    most = peak(saddle) + _PAST_SADDLE
    return _first(lambda y: peak(y) > most, saddle, max(1 / f.deviation, saddle * 1e-9))


def _alias(f: _Integrand, y: float, side: int, error: float) -> tuple[float, float]:
    """The period that one side needs, and the line that shows it."""

    def period(distance: float) -> float:
        return max(f.beyond(y + side * distance or y / 1e9, 0) - error, 1) / distance

    nats = max(f.beyond(y, 0) - error, 1)
    farthest = 0.99 * y if side < 0 and f.d < 2 else y + (nats + f.d) / f.n.width
    distance = _lowest(period, min(1 / f.deviation, y / 2), farthest)
    return period(distance), y + side * distance or y / 1e9


def _tail(
    f: _Integrand, y: float, h: float, error: float, each: float, budget: float
) -> tuple[float, int, Fraction, int]:
    """The least work, with its nodes, and the half width and number of the blocks past them."""
    end = _first(lambda u: f.beyond(y, u) <= error, 0, h)
    nodes = math.ceil((end / h - 1) / 2)
    best, half = (nodes * each, nodes, Fraction(0), 0), short_fraction(end / 32)
    while half > h:
        blocks = math.ceil(end / half / 2)
        work = blocks * (f.x.size * f.pairs * _BLOCK_TIME + _TERM_TIME / 2)
        if (work := work + f.x.size * f.pairs * _BOUNDS_TIME) > min(best[0], budget):
            break
        caps = [f.blocks(y, float(half), u) for u in f.odd_multiples(float(half), blocks)]
        kept = np.flatnonzero(np.concatenate(caps) > error).max(initial=-1) + 1
        nodes = math.ceil(kept * half / h) + 1
        best, half = min(best, (work + nodes * each, nodes, half, blocks)), half / 2
    return best


@np.errstate(over="raise", invalid="raise", divide="raise", under="ignore")
def _route(factor: Factor, n: Neuron, budget: float) -> Route:
    f, error = _Integrand(factor, n), n.log_error - _SPARE
    products = float((2 * f.pairs + 6 + 8 * np.log2(f.times)).sum())

    def work(nodes: int, places: float) -> float:
        setup = f.x.size * f.pairs * (_BOUNDS_TIME + 5 * places * product_time(places))
        return setup + nodes * (products * product_time(places) + _TERM_TIME)

    if work(50, 200) > budget:
        return Route(math.inf)
    y = _line(f)
    (one, left), (other, right) = (_alias(f, y, side, error) for side in (-1, 1))
    step = short_fraction(math.pi / max(one, other))
    h, each = float(step), work(1, 200) - work(0, 200)
    tail_work, nodes, half, blocks = _tail(f, y, h, error, each, budget)
    if tail_work > budget:
        return Route(math.inf)

    # `places_for` gives each coordinate these bits more.
    more = [f.order * max(0, -_bits(step / n.scale) - _bits(abs(x))) for x in n.counts]
    total, least = error, 0.0
    for u in f.odd_multiples(h, nodes):
        factors = f.factors(y, u)
        total = np.logaddexp.reduce(f.terms(y, u, factors) + math.log(h), initial=total)
        least = min(least, (factors / _LN2 + more).min(initial=0))
    growth = math.log2(100 * (f.d + 1) * (f.pairs + 2) * (nodes + 1) ** 2)
    digits, slack = math.ceil((total - error) / _LN2 + growth), math.ceil(10 - least)
    farthest = max(-left, right) + max(2 * nodes * h + h, 2 * blocks * float(half))
    exponent = farthest * (n.b + f.far * float(f.times @ abs(f.x)) + farthest * n.width**2)
    narrow = f.d.bit_length() + max(0, -math.floor(math.log2(f.far)))
    powers = 2 * math.lcm(*(c.denominator for c in factor.centres)) * factor.centres[-1]
    guard = math.ceil(math.log2(2 + exponent) + 2 * log(powers) / _LN2) + narrow + 8
    base = 2 * blocks.bit_length() + f.pairs.bit_length() + narrow + 14
    lines = short_fraction(left, 53) / n.scale, short_fraction(right, 53) / n.scale
    rule = short_fraction(y, 53) / n.scale, step / n.scale, Nat(nodes)
    plan = *rule, lines, (half / n.scale, Nat(blocks), base), (digits, slack, f.order, guard)
    places = digits + slack + sum(more) / len(more)
    return Route(
        tail_work - nodes * each + work(nodes, places), digits + slack + guard, line=[plan]
    )


def by_line(factor: Factor, n: Neuron, budget: float) -> Route:
    """A `line` of Digits/Line/Gap.v for a centred factor, if its work is within the budget."""
    try:
        return _route(factor, n, budget)
    except ArithmeticError:  # Past the range of floats, another route may still serve.
        return Route(math.inf)
