"""The steps for D₂ and D₃ of an own factor."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from ....format.certificate import Certificate
from ....format.kinds.depth import DepthParameters, DepthWitness
from ....format.pairs import Factor
from ..steps import SIGMA, Argument, Array, Earlier, Nat, Step
from .accuracy import log
from .depth import Diagonal, normal_cut
from .parity import MOST_WORK
from .product import rule

_TWO, _THREE = "Digits.Product.TwoLayers", "Digits.Product.ThreeLayers"


def _coupling(factor: Factor) -> tuple[list[Argument], Fraction]:
    """L13's pairs, each with its middle, half distance and probability, and the largest Δ."""
    terms = list(zip(*factor, strict=True))
    left, largest = {c: abs(w) for c, w in terms}, Fraction(0)
    pairs: list[Argument] = []
    opposite = ((e - c, c, v) for c, w in terms for e, v in terms if c < e and w * v < 0)
    for distance, first, mass in sorted(opposite):
        if share := min(left[first], left[first + distance]):
            left[first] -= share
            left[first + distance] -= share
            largest = distance / 2
            pairs.append((first + largest, largest if mass > 0 else -largest, 2 * share))
    return pairs, largest


def _crossings(factor: Factor) -> list[Argument]:
    """Each tᵢ of L12."""
    neighbours = pairwise(zip(*factor, strict=True))
    return [(c + e) / 2 for (c, w), (e, v) in neighbours if w * v < 0]


def distances(
    certificate: Certificate, pair: DepthParameters, witness: DepthWitness, sigma: float
) -> dict[str, Step]:
    """D₂ and, if the certificate states it, D₃."""
    d, leak, factor = int(pair.d), pair.c_minus, pair.factor
    diagonal, stated = Diagonal(d, sigma, max(certificate.digits, 30)), certificate.quantities
    two = stated["two_layer"]
    size = log(Fraction(two.lower if two.lower > 0 else two.upper) / (1 + leak))
    # One more coordinate scales a gap by about the d-th root of its size.
    error = size - 2 * abs(size) / d - diagonal.nats
    places: list[int] = []

    def method(n: int, beta: Decimal = Decimal(0)) -> Argument:
        direction = [Fraction(1)] * (n - n // 2) + [Fraction(-1)] * (n // 2)
        work, found = rule(factor, direction, Fraction(beta), sigma * math.sqrt(d / n), error)
        if work > MOST_WORK:
            raise OverflowError("the rule has too many nodes")
        places.append(found[0] + 80)
        return found

    beta = witness.scaled_bias
    rules = method(d, beta), method(d - d % 2), method(d + d % 2)
    start = Array("factor"), SIGMA, Nat(d)
    steps = {"two_layer": Step(_TWO, "D2", max(places), (*start, leak, Fraction(beta), *rules))}
    if "three_layer" in stated:
        places[:], cut = [diagonal.bits], normal_cut(diagonal.bits)
        neurons: list[Argument] = []
        if (bias := witness.neuron_bias) is not None:
            neurons.append((Fraction(bias), method(d, bias)))
        clip, sign = Fraction(witness.clip), Fraction(-1 if factor.masses[0] > 0 else 1)
        below = clip, _crossings(factor), sign, clip + (cut + 1) * Fraction(sigma), cut, neurons
        arguments = *start, Earlier("two_layer"), leak, *below, *_coupling(factor)
        steps["three_layer"] = Step(_THREE, "D3", max(places), arguments)
    return steps


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """Both distances of a `depth` file."""
    return distances(certificate, certificate.parameters, certificate.witness, sigma)
