"""The distances' rates from N on (L13, L21 to L25, L49, L51), and a term's growth (L23)."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.gaussian import density
from ..arithmetic.interval import Interval, Precision
from ..obligations import require
from ..pairs.constants import kappa, parity_sigma, sine_sigma
from ..pairs.sine.tangent import decay
from ..tuned.closed_form import closed_form


class Rate(NamedTuple):
    """A distance is above, or below, constant(N)·shape·ratio(N)^d for all d ≥ N."""

    lemma: int
    shape: str
    constant: Callable[[int, Precision], Interval]
    ratio: Callable[[int, Precision], Interval] = lambda _, precision: precision(1)


def _two_layer(n: int, precision: Precision) -> Interval:
    first, second = (
        closed_form(d, precision) * precision(d).sqrt() / kappa(precision) ** d for d in (n, n + 1)
    )
    return first.max(second)


def _three_layer(n: int, precision: Precision) -> Interval:
    square = 1 / (8 * parity_sigma(n, precision)) ** 2
    e = precision(n).sqrt() * Fraction(225, 25088) * (-7 * square / 18).exp() / square
    return ((2 / precision.pi).sqrt() - 3 * e) / (2 * precision(10).sqrt())


def _with_bias(n: int, precision: Precision) -> Interval:
    sigma, pi = sine_sigma(n, precision), precision.pi
    k = precision(n).sqrt() / sigma
    z = pi / (2 * k)
    tau = (z / k) ** 2
    bracket = (1 - tau) / (1 + tau) ** 2 - Fraction(18, 5) / k
    return 2 * sigma * precision(n).log() * density(z) * bracket / (1 + pi * pi / (4 * n)).sqrt()


def _mmd(n: int, precision: Precision) -> Interval:
    """Each term under L25's root, times 2^(N/2)."""
    log_2 = precision(2).log()
    first, second = ((n * (log_2 / 2 - decay)).exp() for decay in (1, Fraction(1, 2)))
    return (first + second + precision(2).sqrt()).sqrt()


def _decay(n: int, precision: Precision) -> Interval:
    return decay(sine_sigma(n, precision))


def _fast_mmd(n: int, precision: Precision) -> Interval:
    return Fraction(117, 100) / _decay(n, precision) ** 2


def _tangent(n: int, precision: Precision) -> Interval:
    require(n >= 4, "L51 gives no rate before d = 4")
    return Fraction(84, 100) / _decay(n, precision) ** 4


_FROM_L24 = Rate(24, "1/(d*log(d))", _with_bias)
# Any one of a distance's rates will do.
RATES = {
    ("depth", "two_layer", "above"): [Rate(21, "kappa^d/d", _two_layer)],
    ("depth", "three_layer", "below"): [Rate(22, "1/d^(3/2)", _three_layer)],
    ("depth", "three_layer", "above"): [Rate(13, "1/d", lambda _, precision: precision(5).sqrt())],
    ("features", "two_layer", "below"): [_FROM_L24],
    ("features", "two_layer_with_bias", "below"): [_FROM_L24],
    ("features", "mmd", "above"): [
        Rate(25, "2^(-d/4)", _mmd),
        Rate(49, "d^(1/4)", _fast_mmd, _decay),
    ],
    ("features", "ntk", "above"): [Rate(51, "d^(3/4)", _tangent, _decay)],
}


def does_not_increase(p: Interval, r: Interval, log_q: Interval, n: int) -> bool:
    """L23.1."""
    return (p + r.max(0) / p.precision(n).log()).max(0) / n + log_q <= 0
