"""The certificate of Theorem 4 in one dimension."""

from fractions import Fraction
from typing import NamedTuple

from flint import arb

from ..format.certificate import Certificate
from ..format.limits import DEFAULT_EPSILON, DEFAULT_X0
from ..format.parts import DepthParameters, DepthWitness
from .balls import Bounds, ball, bits_for, precision
from .claims import Accuracy, Statement, conclude, lemmas
from .constants import kappa, parity_sigma
from .parity.three_layer import best_clip, network_gap, path_norm, three_layer
from .parity.two_layer import best_scaled_bias, closed_form, two_layer


class DepthValues(NamedTuple):
    """The quantities of a depth certificate, before rounding."""

    sigma: arb
    two_layer: arb | Bounds
    two_layer_closed_form: arb
    three_layer: Bounds
    network_gap: Bounds
    path_norm: arb


def depth_values(
    d: int, x0: Fraction, epsilon: Fraction, wanted: Accuracy
) -> tuple[DepthValues, DepthWitness]:
    """Search for a witness, and enclose every quantity with it."""
    # The lattice sum cancels, so σ carries more bits than its bracket shows.
    with precision(bits_for(wanted.sigma_digits) + wanted.bits // 4 + 32):
        sigma = parity_sigma(d, x0, epsilon)
        bracket = wanted.bracket(sigma, wanted.sigma_digits)
        witness = DepthWitness(bracket, best_clip(d, sigma), best_scaled_bias(d, sigma))
        distance = two_layer(d, sigma, witness.scaled_bias, wanted.bits)
    with precision(wanted.bits + d.bit_length() + 32):
        gap, norm = network_gap(d, sigma, x0), path_norm(d, x0)
        deep = three_layer(d, sigma, witness.clip, gap, norm)
        return DepthValues(sigma, distance, closed_form(d), deep, gap, norm), witness


def depth_statements(d: int, x0: Fraction, epsilon: Fraction) -> list[Statement]:
    """(29), (30) and the separation."""
    if (x0, epsilon) == (DEFAULT_X0, DEFAULT_EPSILON):
        text = "D3 >= 1/(513*d^2 + 512*d + 1)"
    else:
        text = "D3 >= (2 - 8*epsilon)/((64/x0 + 1)*d^2 + 64*d/x0 + 1)"
    bound = (2 - 8 * epsilon) / (64 * d * (d + 1) / x0 + d * d + 1)
    return [
        Statement("theorem4.two_layer", "D2 <= kappa^d*d^2", lemmas(1, 4, 5), kappa() ** d * d * d),
        Statement("theorem4.three_layer", text, lemmas(2, 3, 10, 11), ball(bound)),
        Statement("depth.separation", "D3 > D2", lemmas(*range(1, 13))),
    ]


def certify_depth(d: int, x0: Fraction, epsilon: Fraction, digits: int) -> Certificate:
    """The parity pair's certificate."""
    wanted = Accuracy(digits, d)
    values, witness = depth_values(d, x0, epsilon, wanted)
    with precision(wanted.bits + d.bit_length() + 16):
        quantities, claims = conclude(values._asdict(), depth_statements(d, x0, epsilon), wanted)
    parameters = DepthParameters(d, x0, epsilon)
    return Certificate("depth", parameters, digits, quantities, claims, witness)
