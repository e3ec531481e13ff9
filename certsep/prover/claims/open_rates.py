"""What an own factor needs for a file about every d, and the constants that its rates get."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction

from flint import arb

from ...format.decimals import downward, upward
from ...format.errors import InputError
from ...format.kinds.kappa import NO_KAPPA
from ...format.pairs import Factor
from ...results.enclosure import Enclosure
from ..arithmetic.balls import ball, enclose, precision
from ..pairs.product import rates
from ..pairs.product.kappa import reaches_one
from ..pairs.product.pair import masses_of

_CUTOFFS = [1 << k for k in range(1, 11)]  # that are tried for the rate below D₃
_NEAR_ENOUGH = 0.9  # A cut-off will do if its constant has this share of the last one's.
_BITS, _DIGITS, _SPARE = 128, 3, Fraction(1, 10**9)


def _scaled(value: arb, d: int) -> arb:
    return value * arb(d**3).sqrt()


def require_rates(factor: Factor) -> None:
    """Refuse a factor for which L42 and L43 give no separation."""
    if not factor.has_kappa:
        raise InputError(f"'all' needs the factor's kappa, and {NO_KAPPA}")
    if reaches_one(masses_of(factor)):
        raise InputError(
            "'all' needs kappa < 1, but this factor has kappa = 1, as its signs alternate from "
            "step to step: certify single dimensions"
        )
    with precision(_BITS):
        if not rates.three_layer(factor, _CUTOFFS[-1]) > 0:
            raise InputError(
                "'all' needs room for the rate of D3: neighbouring centres of opposite sign must "
                "be at least about 0.33 apart. Spread them out, or certify single dimensions"
            )


def constants(
    factor: Factor, case: Callable[[int], Mapping[str, Enclosure]]
) -> dict[str, Fraction]:
    """For each open rate, a short constant with which it holds from d = 2."""

    def short(value: arb, side: int) -> Fraction:
        ends = enclose(value * ball(1 + side * _SPARE), 20)
        end: Decimal = (
            upward(_DIGITS).plus(ends.upper) if side > 0 else downward(_DIGITS).plus(ends.lower)
        )
        return Fraction(end)

    with precision(_BITS):
        tails = {n: _scaled(rates.three_layer(factor, n), n) for n in _CUTOFFS}
        cutoff = next(n for n, c in tails.items() if c > _NEAR_ENOUGH * tails[_CUTOFFS[-1]])
        least = tails[cutoff]
        for d in range(2, cutoff):
            least = least.min(_scaled(ball(case(d)["three_layer"].lower), d))
        two_layer = rates.two_layer(factor, 2) * arb(2).sqrt() / rates.own_kappa(factor) ** 2
        return {
            "factor.two_layer_rate": short(two_layer, 1),
            "factor.three_layer_rate": short(least, -1),
            "factor.three_layer_upper": short(2 * rates.three_layer_ceiling(factor, 2), 1),
        }
