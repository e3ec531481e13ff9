"""For a sum of neurons on a product pair: which merge, and the cheapest route for each."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from ....format.pairs import PAPER_FACTOR, Factor
from ..steps import Argument, Array, Step
from . import parity, product
from .accuracy import log
from .line import by_line
from .parity import MOST_WORK, Neuron, Route

Row = tuple[Fraction, Sequence[Fraction], Fraction]
_Shape = tuple[Fraction, ...]
_LN2 = math.log(2)
# The log of |θ| over the length of all but its largest coordinate: below this the centres form no
# clusters, and above that the plan's floats overflow.
_LEAST_WIDER, _MOST_WIDER = 1, 250


def _neuron(theta: Sequence[Fraction], b: Fraction, sigma: float, error: float) -> Neuron:
    scale = Fraction(2) ** round(log(max(map(abs, theta))) / _LN2)
    # Any farther bias leaves nothing above the smallest decimal of a file.
    bias = float(min(b / scale, Fraction(max(sigma, 1) * 1e20)))
    return Neuron(theta, Counter(theta), scale, bias, sigma, error - log(scale))


def _by_parts(
    factor: Factor,
    theta: Sequence[Fraction],
    b: Fraction,
    sigma: float,
    error: float,
    budget: float,
) -> Route:
    """For Digits/Line/Parts.v. The other coordinates keep the whole neuron's deviation."""
    *rest, largest = sorted(theta)
    wider = log(1 + largest**2 / sum(x * x for x in rest)) / 2 if len(rest) > 1 else 0
    if not _LEAST_WIDER < wider < _MOST_WIDER:
        return Route(math.inf)
    work, bits, parts = 0.0, 0, list[Argument]()
    for bias in (b - largest * centre for centre in factor.centres):
        side = [-x if bias < 0 else x for x in rest]
        part = by_line(factor, _neuron(side, abs(bias), sigma * math.exp(wider), error), budget)
        work, bits = work + part.work, max(bits, part.bits)
        parts += [(bias < 0, line) for line in part.line]
    return Route(work, bits, parts=parts)


def _route(
    factor: Factor, theta: Sequence[Fraction], b: Fraction, sigma: float, error: float
) -> Route:
    n = _neuron(theta, b, sigma, error)
    if factor == PAPER_FACTOR:
        best = parity.by_rule(n)
        best = min(best, parity.by_centres(n, min(best.work, 1e7)))
    else:
        work, method = product.rule(factor, theta, Fraction(n.b) * n.scale, sigma, error)
        best = Route(work, method[0], axis=[method])
    best = min(best, by_line(factor, n, min(best.work, MOST_WORK)))
    budget = min(best.work, MOST_WORK) / len(factor.centres)
    return min(best, _by_parts(factor, theta, b, sigma, error, budget))


def _folded(mirror: int, theta: Sequence[Fraction], b: Fraction) -> tuple[_Shape, Fraction]:
    """The bias and the sorted coordinates over the largest, and the ratio of the gap to theirs."""
    largest, sign = max(map(abs, theta)), (mirror or 1) ** sum(x < 0 for x in theta)
    coordinates = sorted(map(abs, theta) if mirror else theta)
    return tuple(x / largest for x in (b, *coordinates)), sign * largest


def _reflected(
    mirror: int, theta: Sequence[Fraction], b: Fraction
) -> tuple[Fraction, _Shape, Fraction]:
    """The part of a neuron that Coq is to reflect, and the shape and the ratio of what results."""
    plain, image = _folded(mirror, theta, b), _folded(mirror, [-x for x in theta], -b)
    if plain == (image[0], -image[1]):
        return Fraction(1, 2), plain[0], Fraction(0)
    return (Fraction(0), *plain) if plain[0] >= image[0] else (Fraction(1), *image)


def choices(
    factor: Factor,
    rows: Sequence[Row],
    c: Fraction,
    sigma: float,
    log_error: float,
) -> tuple[int, list[Argument]] | None:
    """The bits, and each row's `choice` of Digits/Product/Merging.v."""
    centred, middle, mirror = factor.centred, factor.middle, factor.centred.mirror
    merged: defaultdict[_Shape, Fraction] = defaultdict(Fraction)
    parts: list[tuple[_Shape, Fraction]] = []
    last = {}
    for index, (w, theta, b) in enumerate(rows):
        if not (w * (1 + c) and all(theta)):
            parts.append(((), Fraction(0)))
            continue
        part, shape, ratio = _reflected(mirror, theta, b - (middle and middle * sum(theta)))
        parts.append((shape, part))
        merged[shape] += w * (1 + c) * ratio
        last[shape] = index  # Coq merges into the last of the rows.
    left = {shape: weight for shape, weight in merged.items() if weight}
    routes, each = {}, log_error - math.log(len(left) or 1)
    for shape, weight in left.items():
        largest = max(map(abs, rows[last[shape]][1]))
        b, *coordinates = (x * largest for x in shape)
        routes[last[shape]] = _route(
            centred, coordinates, b, sigma, each - log(abs(weight) / largest)
        )
    if sum(route.work for route in routes.values()) > MOST_WORK:
        return None
    # The linear part, at d = 1, can be far larger than the error.
    slopes = sum(abs(w * theta[0]) for w, theta, _ in rows if len(theta) == 1)
    linear = slopes * centred.centres[-1] * (2 + 4 * abs(c))
    exact = min((log(linear) - log_error) / _LN2, 8000) if linear else 0
    bits = 40 + math.ceil(max(64, exact, *(route.bits for route in routes.values())))
    labels = {shape: label for label, (shape, _) in enumerate(parts)}
    return bits, [
        (labels[shape], part, routes.get(index, Route(0)).plan)
        for index, (shape, part) in enumerate(parts)
    ]


def step(factor: Factor, name: str, bits: int, *arguments: Argument) -> Step:
    """A function of Digits/Product/Networks.v, or the parity pair's of the same name."""
    if factor == PAPER_FACTOR:
        return Step("Digits.Parity.Gaps", name, bits, arguments)
    return Step("Digits.Product.Networks", name, bits, (Array("factor"), *arguments))
