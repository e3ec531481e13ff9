"""For one neuron on the parity pair: the rule on the real axis, and the sum over centres."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ..steps import Argument
from .accuracy import log
from .midpoint import midpoint

_LN2 = math.log(2)
# Past about an hour, in microseconds, a gap is left uncovered.
MOST_WORK = 4e9


@dataclass(frozen=True, order=True)
class Route:
    """A `route` of Digits/Product/Networks.v, its estimated microseconds, and its precision."""

    work: float
    bits: int = 0
    axis: list[Argument] = field(default_factory=list, compare=False)
    centres: list[Argument] = field(default_factory=list, compare=False)
    line: list[Argument] = field(default_factory=list, compare=False)
    parts: list[Argument] = field(default_factory=list, compare=False)

    @property
    def plan(self) -> Argument:
        return self.axis, self.centres, self.line, self.parts


@dataclass(frozen=True)
class Neuron:
    """Coordinates, and how often each occurs. The bias and the error are in units of `scale`."""

    sizes: Sequence[Fraction]
    counts: Mapping[Fraction, int]
    scale: Fraction
    b: float
    sigma: float
    log_error: float

    @cached_property
    def runs(self) -> list[tuple[float, int]]:
        return [(float(x / self.scale), times) for x, times in self.counts.items()]

    @cached_property
    def width(self) -> float:
        return self.sigma * math.sqrt(sum(times * x * x for x, times in self.runs))


def rounding_places(tables: int, step: Fraction, nodes: int, log_error: float) -> int:
    """The binary places at which the rule's rounding, over so many tables, is within the error."""
    growth = math.log2(30 * (tables + 1) * (nodes + 1) ** 3)
    return math.ceil(growth + max(math.log2(4 / step) - log_error / _LN2, 4))


def product_time(places: float) -> float:
    """The microseconds of one product in fixed point."""
    return 2 * (1 + (places / 400) ** 2)


def by_rule(n: Neuron) -> Route:
    """For `by_rule` of Digits/Parity/Rule.v."""
    d = len(n.sizes)
    if d < 2:
        return Route(math.inf)
    step, _, count = midpoint(n.runs, n.b, n.sigma, n.log_error - _LN2)
    nodes = count.value
    places = rounding_places(d, step, nodes, n.log_error)
    products = sum(2 + 2 * times.bit_length() for _, times in n.runs) + 6
    work = (nodes * products + 10 * places * len(n.runs)) * product_time(places)
    return Route(work, places, axis=[(places, step / n.scale, count)])


def _kept(whole: list[int], window: int, most: float) -> float:
    """How many distinct centres are within the window, or infinity if more than `most`."""
    found = {0} if window >= 0 else set()
    for a in whole:
        found = {x + k * a for x in found for k in range(4) if x + k * a <= window}
        if len(found) > most:
            return math.inf
    return len(found)


def by_centres(n: Neuron, budget: float) -> Route:
    """For `by_centres` of Digits/Parity/Centres.v, if its work is within the budget."""
    reach = 1.5 * sum(times * x for x, times in n.runs)
    width, top = n.width, reach - n.b
    rest = math.floor((n.log_error + log(n.scale)) / _LN2) - 3
    edge = math.sqrt(2 * max(math.log(width) - n.log_error + 4 * _LN2 + 1, 1))
    common = math.lcm(*(x.denominator for x in n.sizes))
    window = max(math.floor(Fraction(top + edge * width) * n.scale * common), -1)
    spread = 2 * math.log2(2 + (reach + n.b) / width + edge) + len(n.sizes).bit_length()
    cut = math.ceil(edge) + 1 if window >= 0 else 1
    places = math.ceil(cut**2 / 2 / _LN2 + spread)
    each = (3 * cut**2 + 2 * places + len(n.sizes) ** 1.5) * 5 * product_time(places)
    kept = _kept([int(x * common) for x in n.sizes], window, budget / each)
    return Route(kept * each, places, centres=[(places, window, rest, cut)])
