"""One neuron's integral, and its principal value (L33)."""

from decimal import Decimal
from fractions import Fraction

from flint import arb

from ...format.activations import Power
from ...format.kinds.integral import IntegralParameters, PairParameters
from ...format.limits import MAX_EXPONENT
from ...inputs.directions import reduce_theta
from ...results.enclosure import Enclosure
from ..arithmetic.balls import enclose, precision, within
from ..pairs.choice import pair_of
from ..rules.neuron import integral
from . import Request, Values

_TINY = Decimal(f"1e-{MAX_EXPONENT - 2000}")


def width(pair: PairParameters) -> arb:
    """The σ of either pair."""
    return pair_of(pair.law).sigma()


def neuron_lemmas(pair: PairParameters) -> tuple[int, ...]:
    """Those that a neuron's integral may rest on."""
    return (14, 26) if pair.pair == "sine" else (4, 26, 28, 37, 38, 39)


def with_margin(value: arb, wanted: Request) -> Enclosure:
    """Round outward, so that each end is a thousandth of the width from the truth."""
    if value.is_zero():
        return Enclosure(Decimal(0), Decimal(0))
    with precision(wanted.bits + 16):
        found = enclose(value + within(value.rad() / 100), wanted.digits, wanted.digits + 3)
    if max(found.lower.copy_abs(), found.upper.copy_abs()) < _TINY:
        # A file's exponents end here.
        return Enclosure(_TINY.copy_negate(), _TINY)
    return found


def values(neuron: IntegralParameters, wanted: Request) -> Values:
    """Both integrals. They have fewer digits than asked if the work runs out."""
    theta, power = reduce_theta(neuron.theta, neuron.d), neuron.power

    def at(c_minus: Fraction) -> arb:
        return integral(pair_of(neuron.law), theta, neuron.b, Power(power, c_minus), wanted.digits)

    value, odd_part = at(neuron.c_minus), Fraction(-((-1) ** power))
    signed = value if neuron.c_minus == odd_part else at(odd_part)
    with precision(wanted.bits + 16):
        principal = signed * arb.pi() * (-1) ** ((power + 1) // 2)  # L33
        sigma = width(neuron)
    both = {"value": with_margin(value, wanted), "principal_value": with_margin(principal, wanted)}
    used = neuron_lemmas(neuron)
    lemmas = {"sigma": (2,), "value": used, "principal_value": (*used, 33)}
    return Values({"sigma": sigma, **both}, lemmas)
