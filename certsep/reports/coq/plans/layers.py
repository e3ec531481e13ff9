"""The step for the gap of a three-layer network on the parity pair."""

import math
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ....format.certificate import Certificate
from ....format.decimals import upward
from ....format.weights import Weights
from ..steps import SIGMA, Argument, Array, Nat, Step
from .depth import TIE, Diagonal
from .parity import MOST_WORK

ARRAYS = Array("first_layer"), Array("second_layer")
# L46's sums are stated to 10^−15 of the path norm, and a roughness is the root of a difference.
_CUT, _BITS = 13, 130
_CEILING_DIGITS = 18


def _is_symmetric(net: Weights) -> bool:
    """The test of L46.5, which Coq repeats."""

    def unit(weights: Sequence[Fraction], order: Sequence[int]) -> object:
        planes: dict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
        for w, theta, b in zip(weights, net.theta, net.b, strict=True):
            row = (b, *(theta[i] for i in order))
            if scale := next(filter(None, row), None):
                planes[tuple(x / scale for x in row)] += w * abs(scale)
        rows = list(zip(weights, net.theta, strict=True))
        linear = [sum(w * theta[i] for w, theta in rows) for i in order]
        return linear, {plane: w for plane, w in planes.items() if w}

    same = range(net.d)
    moves = (1, 0, *same[2:]), (*same[1:], 0)
    return all(unit(row, same) == unit(row, move) for row in net.W or () for move in moves)


def gap(certificate: Certificate, sigma: float) -> Step | None:
    """Each end rests on a ceiling of L13 or on a sum of L46. None if that sum takes too long."""
    given, stated = certificate.parameters, certificate.quantities["gap"]
    d, net = given.d, given.weights
    norm = certificate.quantities["path_norm_without_bias"].lower
    ends = [
        float(upward(20).divide(end, norm))
        for end in (stated.upper, stated.lower.copy_negate())
        if norm
    ]

    height = 3 * (1 + (math.sqrt(5) - 1.4) / d) / (d * math.sqrt(20))
    diagonal, lowest = Diagonal(d, sigma, _CEILING_DIGITS), 2 * height
    plans: list[Argument] = []
    if d >= 3 and diagonal.is_affordable:
        lowest = min(lowest, height + (1 + given.c_minus) * math.exp(diagonal.log_above))
        if any(lowest * (1 - TIE) <= end < 2 * height * (1 - TIE) for end in ends):
            plans.append((diagonal.neuron(Decimal(0))[1], *diagonal.above()))

    summed, is_sorted = any(end < lowest * (1 - TIE) for end in ends), False
    if summed:
        first, second = len(net.b), len(net.w)
        affordable = MOST_WORK / (3000 * first + second * (10_000 + 20 * first * (d + 2)))
        is_sorted = math.comb(d + 3, 3) <= affordable and _is_symmetric(net)
        if not is_sorted and affordable < 4**d:
            return None
    sums = summed, is_sorted, _CUT
    arguments = SIGMA, Nat(d), given.c_minus, *ARRAYS, net.w0, plans, *sums
    return Step("Digits.Parity.Layers", "three_layers", _BITS, arguments)
