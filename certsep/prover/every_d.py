"""The certificates about every d: cases up to a cut-off, and a tail lemma from there."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from flint import arb

from ..format.certificate import Certificate
from ..format.limits import DEFAULT_DIGITS, DEFAULT_EPSILON, DEFAULT_X0, MAX_CUTOFF
from ..format.parts import (
    Claim,
    DepthCase,
    DepthCases,
    DepthParameters,
    FeaturesCase,
    FeaturesCases,
    FeaturesParameters,
)
from . import tails
from .balls import Bounds, ball, precision
from .claims import Accuracy, Statement, lemmas
from .constants import kappa
from .depth import depth_statements, depth_values
from .features import features_statements, features_values

_TWO_LAYER_CONSTANT = Fraction(179, 100)
_THREE_LAYER_CONSTANT = Fraction(1, 8)
_BITS = 128


class _Theorem(NamedTuple):
    statement: Statement
    constant: Fraction | None
    case: Callable[[int], bool]  # the inequality at d
    tail: Callable[[int], bool]  # the tail lemma's hypotheses at the cut-off


def _prove(theorem: _Theorem) -> Claim:
    """Find the least cut-off, then go down from it while the cases hold."""
    statement = theorem.statement
    cutoff = next((n for n in range(2, MAX_CUTOFF + 1) if theorem.tail(n) and theorem.case(n)), 0)
    if not cutoff:
        raise ArithmeticError(f"no cut-off was found for {statement.id}")
    first = cutoff
    while first > 2 and theorem.case(first - 1):
        first -= 1
    text = f"{statement.text} for all d >= {first}"
    return Claim(
        statement.id, text, "proved", statement.lemmas, None, None, theorem.constant, first, cutoff
    )


def _covered(claims: tuple[Claim, ...]) -> list[int]:
    return sorted({d for c in claims for d in range(c.first_d or 2, (c.cutoff or 2) + 1)})


def _threshold(statement: Statement) -> arb:
    return arb.nan() if statement.threshold is None else statement.threshold


def certify_depth_all(digits: int) -> Certificate:
    """Both rates, both halves of Theorem 4, and the separation."""
    defaults = DEFAULT_X0, DEFAULT_EPSILON
    case = cache(lambda d: depth_values(d, *defaults, Accuracy(DEFAULT_DIGITS, d)))

    def closed_form(d: int) -> arb:
        return case(d)[0].two_layer_closed_form

    def deep(d: int) -> arb:
        return case(d)[0].three_layer.below

    def shallow(d: int) -> arb:
        distance = case(d)[0].two_layer
        return distance.above if isinstance(distance, Bounds) else distance

    with precision(_BITS):
        c2, c3 = ball(_TWO_LAYER_CONSTANT), ball(_THREE_LAYER_CONSTANT)
        upper, lower, separation = depth_statements(2, *defaults)
        upper_rate = Statement(
            "depth.two_layer_rate", f"D2 <= ({_TWO_LAYER_CONSTANT})*kappa^d/d", lemmas(1, 4, 5, 21)
        )
        lower_rate = Statement(
            "depth.three_layer_rate",
            f"D3 >= ({_THREE_LAYER_CONSTANT})/d^(3/2)",
            lemmas(2, 3, 10, 11, 12, 22),
        )
        rates = (
            _prove(
                _Theorem(
                    upper_rate,
                    _TWO_LAYER_CONSTANT,
                    lambda d: closed_form(d) * d <= c2 * kappa() ** d,
                    lambda n: tails.two_layer_rate(n, c2),
                )
            ),
            _prove(
                _Theorem(
                    lower_rate,
                    _THREE_LAYER_CONSTANT,
                    lambda d: deep(d) * arb(d**3).sqrt() >= c3,
                    lambda n: tails.three_layer_rate(n, c3),
                )
            ),
        )
        start = max(rate.first_d or MAX_CUTOFF for rate in rates)
        corollaries = [
            _Theorem(
                upper._replace(lemmas=(*upper_rate.lemmas, "L23")),
                None,
                lambda d: closed_form(d) <= _threshold(depth_statements(d, *defaults)[0]),
                lambda n: n >= start and tails.implies_upper_bound(n, c2),
            ),
            _Theorem(
                lower._replace(lemmas=(*lower_rate.lemmas, "L23")),
                None,
                lambda d: deep(d) >= _threshold(depth_statements(d, *defaults)[1]),
                lambda n: n >= start and tails.implies_lower_bound(n, c3),
            ),
            _Theorem(
                separation._replace(lemmas=separation.lemmas + lemmas(21, 22, 23)),
                None,
                lambda d: deep(d) > shallow(d),
                lambda n: n >= start and tails.implies_separation(n, c2, c3),
            ),
        ]
        claims = (*rates, *map(_prove, corollaries))
    witness = DepthCases(tuple(DepthCase(d, case(d)[1]) for d in _covered(claims)))
    return Certificate("depth", DepthParameters("all", *defaults), digits, {}, claims, witness)


def certify_features_all(digits: int) -> Certificate:
    """Proposition 5 and (35)."""
    case = cache(lambda d: features_values(d, Accuracy(DEFAULT_DIGITS, d)))
    half = Fraction(1, 2)
    with precision(_BITS):
        lower, upper, _ = features_statements(2)
        theorems = [
            _Theorem(
                Statement(lower.id, f"D2b >= ({half})/(d*log(d))", (*lower.lemmas, "L24")),
                half,
                lambda d: (
                    case(d)[0].two_layer_with_bias.below >= _threshold(features_statements(d)[0])
                ),
                lambda n: tails.biased_rate(n, ball(half)),
            ),
            _Theorem(
                Statement(upper.id, upper.text.replace("<= ", "<= 1*"), (*upper.lemmas, "L25")),
                Fraction(1),
                lambda d: case(d)[0].mmd <= _threshold(features_statements(d)[1]),
                lambda n: tails.mmd_rate(n, arb(1)),
            ),
        ]
        claims = tuple(map(_prove, theorems))
    witness = FeaturesCases(tuple(FeaturesCase(d, case(d)[1]) for d in _covered(claims)))
    return Certificate("features", FeaturesParameters("all"), digits, {}, claims, witness)
