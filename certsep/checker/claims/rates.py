"""The distances' rates from N on, and the growth of a term (L23)."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.exact import rationals
from ..arithmetic.gaussian import density
from ..arithmetic.interval import Interval, Precision
from ..obligations import require
from ..pairs.constants import parity_sigma, sine_sigma
from ..pairs.factor import Factor
from ..pairs.sine.tangent import decay
from ..rules.three_layers import Clipping, height
from ..tuned.closed_form import closed_form

_L43_ROOM = Fraction(1531, 10**4)


class Start(NamedTuple):
    """What a rate may depend on: N, and the pair's factor and its κ."""

    n: int
    precision: Precision
    factor: Factor
    kappa: Interval


class Rate(NamedTuple):
    """A distance is above, or below, constant·shape·ratio^d for all d ≥ N: a term of L23."""

    lemmas: tuple[int, ...]
    constant: Interval
    shape: str
    ratio: Interval | int = 1
    numbers: Mapping[str, Interval] = {}  # from which the constant follows, for a reader


def _two_layer(at: Start) -> Rate:
    precision, factor = at.precision, at.factor
    if factor.is_tuned:
        first, second = (
            closed_form(d, precision) * precision(d).sqrt() / at.kappa**d for d in (at.n, at.n + 1)
        )
        return Rate((21,), first.max(second), "kappa^d/d", 1, {"r_N": first, "r_next": second})
    terms = list(zip(factor.masses, factor.centres, strict=True))
    area = -sum(v * w * abs(a - b) for v, a in terms for w, b in terms)
    return Rate((42,), precision(area) / at.kappa**2, "kappa^d/sqrt(d)", 1, {"U": precision(area)})


def _three_layer(at: Start) -> Rate:
    n, precision = at.n, at.precision
    square, mean = 1 / (8 * parity_sigma(n, precision)) ** 2, (2 / precision.pi).sqrt()
    if at.factor.is_tuned:
        e = precision(n).sqrt() * Fraction(225, 25088) * (-7 * square / 18).exp() / square
        constant = (mean - 3 * e) / (2 * precision(10).sqrt())
        return Rate((22,), constant, "1/d^(3/2)", 1, {"z": square.sqrt(), "e_N": e})
    clipping, rho_squared = Clipping(at.factor), (8 * _L43_ROOM) ** 2
    a = clipping.room - rationals([_L43_ROOM])[0]
    require(a > 0, "L43 gives no rate for this factor")
    e = precision(n).sqrt() * (square * (1 - rho_squared) / 2).exp() / (16 * rho_squared * square)
    s = clipping.first_layer(a, precision)
    constant = (precision(a) * mean - e) / (s + precision(clipping.has_bias * a))
    numbers = {"a": precision(a), "S": s, "z": square.sqrt(), "e_N": e}
    return Rate((43,), constant, "1/d^(3/2)", 1, numbers)


def _ceiling(at: Start) -> Rate:
    """L13 at N. Times d, H does not increase; nor does D₂'s rate, under the condition here."""
    n, h = at.n, height(at.factor, at.n, at.precision)
    if n >= 3 and (at.factor.is_tuned or 2 * n * at.kappa.log() <= -1):
        lemmas, constant, *_ = _two_layer(at)
        root = 1 if at.factor.is_tuned else at.precision(n).sqrt()
        rest = constant * at.kappa**n * root
        numbers = {"H": h, "D2": rest / n}
        return Rate((13, *lemmas), (2 * n * h).min(n * h + rest), "1/d", 1, numbers)
    return Rate((13,), 2 * n * h, "1/d", 1, {"H": h})


def _with_bias(at: Start) -> Rate:
    n, precision = at.n, at.precision
    sigma, pi = sine_sigma(n, precision), precision.pi
    k = precision(n).sqrt() / sigma
    z = pi / (2 * k)
    tau = (z / k) ** 2
    bracket = (1 - tau) / (1 + tau) ** 2 - Fraction(18, 5) / k
    constant = 2 * sigma * precision(n).log() * density(z) * bracket
    constant /= (1 + pi * pi / (4 * n)).sqrt()
    return Rate((24,), constant, "1/(d*log(d))", 1, {"sigma_N": sigma, "K": k, "z": z})


def _mmd(at: Start) -> Rate:
    """Each term under L25's root, times 2^(N/2)."""
    log_2 = at.precision(2).log()
    first, second = ((at.n * (log_2 / 2 - decay)).exp() for decay in (1, Fraction(1, 2)))
    return Rate((25,), (first + second + at.precision(2).sqrt()).sqrt(), "2^(-d/4)")


def _fast_mmd(at: Start) -> Rate:
    q = decay(sigma := sine_sigma(at.n, at.precision))
    return Rate((49,), Fraction(117, 100) / q**2, "d^(1/4)", q, {"sigma_N": sigma, "q": q})


def _tangent(at: Start) -> Rate:
    require(at.n >= 4, "L51 gives no rate before d = 4")
    q = decay(sigma := sine_sigma(at.n, at.precision))
    return Rate((51,), Fraction(84, 100) / q**4, "d^(3/4)", q, {"sigma_N": sigma, "q": q})


# Every rate of a distance on one side is tried. One that does not apply fails a `require`.
RATES: dict[tuple[str, str, str], list[Callable[[Start], Rate]]] = {
    ("depth", "two_layer", "above"): [_two_layer],
    ("depth", "three_layer", "below"): [_three_layer],
    ("depth", "three_layer", "above"): [_ceiling],
    ("features", "two_layer", "below"): [_with_bias],
    ("features", "two_layer_with_bias", "below"): [_with_bias],
    ("features", "mmd", "above"): [_mmd, _fast_mmd],
    ("features", "ntk", "above"): [_tangent],
}


def does_not_increase(p: Interval, r: Interval, log_q: Interval, n: int) -> bool:
    """L23.1."""
    return (p + r.max(0) / p.precision(n).log()).max(0) / n + log_q <= 0
