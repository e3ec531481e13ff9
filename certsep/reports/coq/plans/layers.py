"""The step for the gap of a network of three or more layers."""

import math
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from ....format import limits
from ....format.certificate import Certificate
from ....format.decimals import upward
from ....format.kinds.network import NetworkParameters
from ....format.weights import Weights
from ..steps import SIGMA, Argument, Array, Nat, Step
from . import own_depth
from .depth import TIE, Diagonal
from .parity import MOST_WORK

ARRAYS = Array("first_layer"), Array("later_layers"), Array("output")
# L46's sums are stated to 10^−15 of the path norm, and a roughness is the root of a difference.
_BITS, _BITS_FOR_A_LAYER = 130, 3
_CEILING_DIGITS = 18
# Up to this many centres, a file states the full sum. Where neurons cancel, the sorted one differs.
_FEW_CENTRES = 256
# Each is an `attempt` of Digits/Layers/Gap.v, with its microseconds for a neuron and for a product.
_COARSE = (True, 8, Nat(6), Nat(5)), 7, 0.3
_FINE = (True, 12, Nat(6), Nat(12)), 10, 0.3
_FINEST = (False, 12, Nat(6), Nat(17)), 600, 15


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


def _sums(given: NetworkParameters) -> tuple[bool, list[Argument]]:
    """Whether to sort the centres, and the attempts at L46's sum that are affordable."""
    d, k, net = given.d, len(given.factor.centres), given.weights
    widths = [len(net.b), *(len(offsets) for _, offsets in net.layers)]
    weights = sum(left * right for left, right in pairwise(widths))

    def attempts(centres: int) -> list[Argument]:
        is_fine = (
            centres * sum(widths) <= limits.MAX_CENTRE_NEURONS
            and centres * d * weights <= limits.MAX_CENTRE_PRODUCTS
        )
        products = (d + 3) * (weights + 2 * sum(widths))
        return [
            attempt
            for attempt, neuron, product in (_FINE if is_fine else _COARSE, _FINEST)
            if centres <= MOST_WORK / (40 + neuron * sum(widths) + product * products)
        ]

    short = attempts(math.comb(d + k - 1, d)) if k**d > _FEW_CENTRES else []
    return (True, short) if short and _is_symmetric(net) else (False, attempts(k**d))


def _height(pairs: Sequence[own_depth.Pair], d: int) -> float:
    """H of L13."""
    mean, inverse, fourth = (float(sum(p * abs(x) ** n for _, x, p in pairs)) for n in (1, -2, -4))
    q, spread = 1 / (math.sqrt(inverse) * abs(pairs[-1][1])), fourth / inverse**2 - 1
    return min(mean, (1 + (2 + q) * spread / (2 * q * (1 + q) ** 2 * d)) / math.sqrt(inverse)) / d


def _two_layers(given: NetworkParameters, sigma: float, height: float) -> list[Argument]:
    """The plans for D₂, as far as it shows beside H."""
    if given.centres:
        error = math.log(height) - _CEILING_DIGITS * math.log(10)
        return [own_depth.two_layer_rules(given.factor, given.d, sigma, Decimal(0), error)]
    diagonal = Diagonal(given.d, sigma, _CEILING_DIGITS)
    return [(diagonal.neuron(Decimal(0))[1], *diagonal.above())] if diagonal.is_affordable else []


def gap(certificate: Certificate, sigma: float) -> Step | None:
    """Each end rests on a ceiling of L13 or on a sum of L46. None if that sum takes too long."""
    given, stated = certificate.parameters, certificate.quantities["gap"]
    norm = certificate.quantities["path_norm_without_bias"].lower
    height, depth = _height(own_depth.coupling(given.factor), given.d), len(given.weights.layers)
    shares = [
        float(upward(20).divide(end, norm)) / (height * (1 - TIE))
        for end in (stated.upper, stated.lower.copy_negate())
        if norm
    ]
    has_two = given.d >= 3 and depth == 1
    is_sorted, attempts = _sums(given)
    if not attempts and any(share < 2 - has_two for share in shares):
        return None
    needs_two = has_two and any(1 <= share < 2 for share in shares)
    two = _two_layers(given, sigma, height) if needs_two else []
    ceiling = two, *own_depth.ceiling(given.factor)
    sums = (Fraction(stated.lower), Fraction(stated.upper)), is_sorted, attempts
    name, factor = ("own", [Array("factor")]) if given.centres else ("paper", [])
    arguments = *factor, SIGMA, Nat(given.d), given.c_minus, *ARRAYS, *ceiling, *sums
    return Step("Digits.Layers.Gap", name, _BITS + _BITS_FOR_A_LAYER * depth, arguments)
