"""For neurons on the parity pair: the cheaper of the midpoint rule and the sum over centres."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ..steps import Argument, Nat
from .accuracy import log
from .midpoint import midpoint

MODULE = "Digits.Parity.Gaps"
Row = tuple[Fraction, Sequence[Fraction], Fraction]
_LN2 = math.log(2)
# Past about an hour, in microseconds, a gap is left uncovered.
MOST_WORK = 4e9


class _Method(NamedTuple):
    """A `method` of Gaps.v but for its label, and its estimated microseconds."""

    work: float
    places: int = 1
    step: Fraction = Fraction(0)
    number: int = 0
    centres: tuple[int, int, int] = 0, 0, 0


class _Neuron(NamedTuple):
    """Sizes and a bias in units of `scale`, and the log of the error allowed in those units."""

    sizes: list[Fraction]
    scale: Fraction
    runs: list[tuple[float, int]]
    b: float
    sigma: float
    log_error: float

    @property
    def width(self) -> float:
        return self.sigma * math.sqrt(sum(times * x * x for x, times in self.runs))

    @property
    def reach(self) -> float:
        return 1.5 * sum(times * x for x, times in self.runs)


def rounding_places(tables: int, step: Fraction, nodes: int, log_error: float) -> int:
    """The binary places at which the rule's rounding, over so many tables, is within the error."""
    growth = math.log2(30 * (tables + 1) * (nodes + 1) ** 3)
    return math.ceil(growth + max(math.log2(4 / step) - log_error / _LN2, 4))


def product_time(places: float) -> float:
    """The microseconds of one product in fixed point."""
    return 2 * (1 + (places / 400) ** 2)


def _by_rule(n: _Neuron) -> _Method:
    d = len(n.sizes)
    if d < 2:
        return _Method(math.inf)
    step, _, count = midpoint(n.runs, n.b, n.sigma, n.log_error - _LN2)
    nodes = count.value
    places = rounding_places(d, step, nodes, n.log_error)
    products = sum(2 + 2 * times.bit_length() for _, times in n.runs) + 6
    work = (nodes * products + 10 * places * len(n.runs)) * product_time(places)
    return _Method(work, places, step / n.scale, nodes)


def _kept(whole: list[int], window: int, most: float) -> float:
    """How many distinct centres are within the window, or infinity if more than `most`."""
    found = {0} if window >= 0 else set()
    for a in whole:
        found = {x + k * a for x in found for k in range(4) if x + k * a <= window}
        if len(found) > most:
            return math.inf
    return len(found)


def _by_centres(n: _Neuron, budget: float) -> _Method:
    width, top = n.width, n.reach - n.b
    rest = math.floor((n.log_error + log(n.scale)) / _LN2) - 3
    edge = math.sqrt(2 * max(math.log(width) - n.log_error + 4 * _LN2 + 1, 1))
    common = math.lcm(*(x.denominator for x in n.sizes))
    window = max(math.floor(Fraction(top + edge * width) * n.scale * common), -1)
    nearest = max(-top / width, 0)
    nats = max(edge**2 - nearest**2, 0) / 2 + 2 * math.log(edge + 1)
    spread = 2 * math.log2(2 + (n.reach + n.b) / width + edge) + len(n.sizes).bit_length()
    if window < 0 or nearest**2 / 2 > nats + 5:
        terms, size = 1, 0.0
        while window >= 0 and size > -nats:
            terms, size = terms + 1, size + math.log((2 * terms - 1) / nearest**2)
        places, cut, operations = nats / _LN2 + spread, 0, 5 * terms
    else:
        terms, cut = 0, math.ceil(edge) + 1
        places, operations = cut**2 / 2 / _LN2 + spread, 3 * cut**2
    each = (operations + 2 * places + len(n.sizes) ** 1.5) * 5 * product_time(places)
    kept = _kept([int(x * common) for x in n.sizes], window, min(budget, MOST_WORK) / each)
    return _Method(kept * each, math.ceil(places), Fraction(0), terms, (window, rest, cut))


def _method(sizes: list[Fraction], b: Fraction, sigma: float, log_error: float) -> _Method:
    scale = Fraction(2) ** round(log(max(sizes)) / _LN2)
    runs = [(float(x / scale), len(list(same))) for x, same in groupby(sizes)]
    # Any farther bias leaves nothing above the smallest decimal of a file.
    neuron = _Neuron(
        sizes, scale, runs, float(min(b / scale, Fraction(10**20))), sigma, log_error - log(scale)
    )
    rule = _by_rule(neuron)
    return min(rule, _by_centres(neuron, rule.work))


def _sign(x: Fraction) -> int:
    return (x > 0) - (x < 0)


def methods(
    rows: Sequence[Row],
    c: Fraction,
    sigma: float,
    log_error: float,
    stretch: Fraction = Fraction(1),
) -> tuple[int, list[Argument]] | None:
    """The bits and each row's method, for a gap whose biases are multiplied by `stretch`."""
    merged: defaultdict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
    shapes = []
    for w, theta, b in rows:
        sizes = sorted(map(abs, theta))
        shapes.append(tuple(x / (sizes[-1] or 1) for x in (abs(b), *sizes)))
        signs = math.prod(map(_sign, theta)) * _sign(b) ** (len(theta) % 2)
        merged[shapes[-1]] += w * (1 + c) * signs * sizes[-1]
    labels = {shape: label for label, shape in enumerate(merged)}
    each = log_error - math.log(max(sum(map(bool, merged.values())), 1))
    chosen = []
    for (_, theta, b), shape in zip(rows, shapes, strict=True):
        sizes, weight = list(map(abs, theta)), abs(merged[shape])
        if weight and min(sizes):
            chosen.append(_method(sizes, abs(b) * stretch, sigma, each - log(weight / max(sizes))))
        else:
            chosen.append(_Method(0))
    if sum(method.work for method in chosen) > MOST_WORK:
        return None
    # The linear part, at d = 1, can be far larger than the error.
    linear = sum(abs(w * theta[0]) * (2 + 4 * abs(c)) for w, theta, _ in rows if len(theta) == 1)
    exact = min((log(Fraction(linear)) - log_error) / _LN2, 8000) if linear else 0
    bits = 40 + math.ceil(max(64, exact, *(method.places for method in chosen)))
    return bits, [
        (labels[shape], method.places, method.step, Nat(method.number), method.centres)
        for shape, method in zip(shapes, chosen, strict=True)
    ]
