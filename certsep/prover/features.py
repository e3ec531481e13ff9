"""The certificate of Proposition 5, and of the MMD bound (35), in one dimension."""

from typing import NamedTuple

from flint import arb

from ..format.certificate import Certificate
from ..format.parts import FeaturesParameters, FeaturesWitness
from .balls import Bounds, bits_for, precision
from .claims import Accuracy, Statement, conclude, lemmas
from .constants import sine_sigma
from .sine.mmd import mmd
from .sine.two_layer import first_trough


class FeaturesValues(NamedTuple):
    """The quantities of a features certificate, before rounding."""

    sigma: arb
    two_layer: arb
    mmd: arb
    two_layer_with_bias: Bounds
    best_bias: arb


def features_values(d: int, wanted: Accuracy) -> tuple[FeaturesValues, FeaturesWitness]:
    """Find the best bias, and enclose every quantity."""
    with precision(bits_for(wanted.sigma_digits) + 24):
        sigma = sine_sigma(d)
        bias, distance = first_trough(d, sigma)
        witness = FeaturesWitness(
            wanted.bracket(sigma, wanted.sigma_digits), wanted.bracket(bias, wanted.working + 6)
        )
        with_bias = Bounds(distance * (1 + bias * bias).rsqrt(), distance)  # L15
        kernel = mmd(d, sigma, wanted.bits)
        return FeaturesValues(sigma, distance, kernel, with_bias, -bias), witness


def features_statements(d: int) -> list[Statement]:
    """Proposition 5, (35) and the separation."""
    return [
        Statement(
            "proposition5",
            "D2b >= 1/(2*d*log(d))",
            lemmas(2, 14, 15, 16, 17),
            1 / (2 * d * arb(d).log()),
        ),
        Statement(
            "theorem2.mmd",
            "DH <= d*exp(-(sqrt(d) - 1)^2/16)",
            lemmas(2, 4, 16, 18, 19, 20),
            d * ((arb(d).sqrt() - 1) ** 2 / -16).exp(),
        ),
        Statement("features.separation", "D2 > DH", lemmas(2, 4, *range(14, 21))),
    ]


def certify_features(d: int, digits: int) -> Certificate:
    """The sine pair's certificate."""
    wanted = Accuracy(digits, d)
    values, witness = features_values(d, wanted)
    with precision(wanted.bits + d.bit_length() + 16):
        quantities, claims = conclude(values._asdict(), features_statements(d), wanted)
    return Certificate("features", FeaturesParameters(d), digits, quantities, claims, witness)
