"""The steps for D₂ and D₃ of an own factor."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import numpy as np

from ....format.certificate import Certificate
from ....format.kinds.depth import DepthParameters, DepthWitness
from ....format.pairs import Factor
from ..steps import SIGMA, Argument, Array, Earlier, Nat, Step
from .accuracy import log
from .depth import Diagonal, normal_cut
from .midpoint import midpoint
from .parity import rounding_places

_TWO, _THREE = "Digits.Product.TwoLayers", "Digits.Product.ThreeLayers"

# Coq holds several tables of this length. The rule has about √d times the centres' span over σ.
_MOST_NODES = 10**6
Pair = tuple[Fraction, Fraction, Fraction]  # the middle, the half distance and the probability
Rule = tuple[int, Fraction, Nat]


def coupling(factor: Factor) -> list[Pair]:
    """L13's pairs, from the nearest to the farthest."""
    terms = list(zip(*factor, strict=True))
    left = {c: abs(w) for c, w in terms}
    pairs: list[Pair] = []
    opposite = ((e - c, c, v) for c, w in terms for e, v in terms if c < e and w * v < 0)
    for distance, first, mass in sorted(opposite):
        if share := min(left[first], left[first + distance]):
            left[first] -= share
            left[first + distance] -= share
            half = distance / 2
            pairs.append((first + half, half if mass > 0 else -half, 2 * share))
    return pairs


def ceiling(factor: Factor) -> tuple[Argument, Argument]:
    """The coupling, as Digits/Product/Ceiling.v takes it."""
    pairs = coupling(factor)
    return [*pairs], abs(pairs[-1][1])


def crossings(factor: Factor) -> tuple[Argument, Argument]:
    """Each tᵢ of L12, and the opposite of the first mass's sign."""
    neighbours = pairwise(zip(*factor, strict=True))
    middles: list[Argument] = [(c + e) / 2 for (c, w), (e, v) in neighbours if w * v < 0]
    return middles, Fraction(-1 if factor.masses[0] > 0 else 1)


def _log_top(factor: Factor, n: int, sigma: float, step: Fraction, nodes: int) -> float:
    """The log of the largest number that Digits/Product/Alternating.v raises to a power."""
    u = float(step) * np.arange(1, 2 * nodes, 2)
    transform = sum(float(w) * np.exp(1j * float(c) * u) for c, w in zip(*factor, strict=True))
    return math.log(np.max(np.abs(transform) ** 2 * np.exp(-((sigma * u) ** 2) * n / (n - n % 2))))


def _alternating(factor: Factor, n: int, beta: Decimal, sigma: float, log_error: float) -> Rule:
    centred, bias = factor.centred, float(Fraction(beta) - factor.middle * (n % 2))
    far, centres = float(centred.centres[-1]), len(centred.centres)
    step, _, nodes = midpoint([(1, n)], bias, sigma, log_error - math.log(2), far, 0)
    if nodes.value > _MOST_NODES:
        raise OverflowError("the rule has too many nodes")
    top = _log_top(centred, n, sigma, step, nodes.value)
    scaled_error = min(log_error - n // 2 * top, 0) + top
    return rounding_places(3 * n * (centres + 2), step, nodes.value, scaled_error), step, nodes


def two_layer_rules(
    factor: Factor, d: int, sigma: float, beta: Decimal, log_error: float
) -> tuple[Rule, ...]:
    """For the neuron with this scaled bias, and for the even dimensions on each side of d."""
    neurons = (d, beta), (d - d % 2, Decimal(0)), (d + d % 2, Decimal(0))
    return tuple(
        _alternating(factor, n, b, sigma * math.sqrt(d / n), log_error) for n, b in neurons
    )


def distances(
    certificate: Certificate, pair: DepthParameters, witness: DepthWitness, sigma: float
) -> dict[str, Step]:
    """D₂ and, if the certificate states it, D₃."""
    d, leak, factor = int(pair.d), pair.c_minus, pair.factor
    diagonal, stated = Diagonal(d, sigma, certificate.digits), certificate.quantities
    two = stated["two_layer"]
    size = log(Fraction(two.lower if two.lower > 0 else two.upper) / (1 + leak))
    # One more coordinate scales a gap by about the d-th root of its size.
    error = size - 2 * abs(size) / d - diagonal.nats
    beta, start = witness.scaled_bias, (Array("factor"), SIGMA, Nat(d))
    rules = two_layer_rules(factor, d, sigma, beta, error)
    bits = 80 + max(places for places, _, _ in rules)
    steps = {"two_layer": Step(_TWO, "D2", bits, (*start, leak, Fraction(beta), *rules))}
    if "three_layer" in stated:
        bits, cut = diagonal.bits, normal_cut(diagonal.bits)
        neurons: list[Argument] = []
        if (bias := witness.neuron_bias) is not None:
            found = _alternating(factor, d, bias, sigma, error)
            bits, neurons = max(bits, 80 + found[0]), [(Fraction(bias), found)]
        clip = Fraction(witness.clip)
        below = clip, *crossings(factor), clip + (cut + 1) * Fraction(sigma), cut, neurons
        arguments = *start, Earlier("two_layer"), leak, *below, *ceiling(factor)
        steps["three_layer"] = Step(_THREE, "D3", bits, arguments)
    return steps


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """Both distances of a `depth` file."""
    return distances(certificate, certificate.parameters, certificate.witness, sigma)
