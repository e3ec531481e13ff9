"""The quantities of the sine pair in one dimension."""

import math
from collections.abc import Collection, Mapping
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.features import FeaturesParameters, FeaturesWitness
from certsep.format.limits import MAX_NTK_K_SQUARED

from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..bounds import Derived, falls_short
from ..obligations import confirm, require
from ..pairs.constants import sine_sigma
from ..pairs.sine.mmd import asymptotic_series, coarse_bounds, power_series, scaled, two_series
from ..pairs.sine.tangent import tangent_bound, tangent_series
from ..pairs.sine.trough import Profile
from ..planning import Count, Real, ask
from ..plans import working_digits
from ..plans.sine import mmd_plan, profile_plan, tangent_plan

# Past a file's limit, so that rounding cannot matter there.
_SUMMED_K_SQUARED = MAX_NTK_K_SQUARED + 10_000
_CASE_WORK, _TANGENT_WORK = 20_000, 10_000


def _scales(pair: FeaturesParameters, precision: Precision) -> tuple[Interval, Interval]:
    """σ and ℓ."""
    sigma = precision(pair.sigma) if pair.sigma else sine_sigma(int(pair.d), precision)
    return sigma, precision(pair.ell) if pair.ell else precision(int(pair.d)).sqrt()


def _kernel(
    d: int,
    c: Fraction,
    x: Interval,
    y: Interval,
    digits: int,
    stated: Mapping[str, Enclosure],
    below: Collection[str],
) -> tuple[Interval, int]:
    """D_H at x = K² and y = 1/σ², and its lemma. The lower ends of `below` rest on it."""

    def leaky(square: Interval) -> Interval:
        """L31.2, where Λ² = 4xy·e^−x."""
        return ((1 + c) ** 2 * square.max(0) - (scaled(4 * c * x * y / d, -x) if c else 0)).sqrt()

    if not any(falls_short(stated, name, "lower", Wide(digits)(0)) for name in below):
        coarse = leaky(coarse_bounds(d, x, y))
        if not falls_short(stated, "mmd", "upper", coarse):
            return coarse, 41
    question = d, x.estimate(), y.estimate(), digits
    lemma, terms, choice = ask(tuple[int, Count, Count], mmd_plan, *question)
    if lemma == 19:
        return leaky(power_series(d, x, y, choice, terms)), 19
    if lemma == 20:
        return leaky(asymptotic_series(d, x, y, terms)), 20
    return leaky(two_series(d, x, y, terms, bool(choice))), 41


def _summed_tangent(
    pair: FeaturesParameters, sigma: Interval, ell: Interval, digits: int
) -> Interval:
    """D_NTK by L50."""
    d = int(pair.d)
    x, y = ((ell / sigma) ** 2).estimate(), (1 / sigma**2).estimate()
    more, *window = ask(tuple[int, Count, Count], tangent_plan, d, x, y, digits)
    sigma, ell = _scales(pair, Precision(sigma.precision.digits + more))
    return tangent_series(d, (ell / sigma) ** 2, 1 / sigma**2, *window)


def work(pair: FeaturesParameters, witness: object, digits: int, stated: object) -> int:
    """That of a case. L50 sums about 140√d terms there. Each plan also has a limit of its own."""
    return _CASE_WORK + _TANGENT_WORK * math.isqrt(min(int(pair.d), 10**4)) * bool(pair.also)


def derive(
    pair: FeaturesParameters, witness: FeaturesWitness, digits: int, stated: Mapping[str, Enclosure]
) -> dict[str, Derived]:
    d, c, trough, bias = int(pair.d), pair.c_minus, witness.trough, witness.bias
    sigma, ell = _scales(pair, Precision(ask(int, working_digits, d, digits)))
    pi, biases = sigma.precision.pi, []
    if witness.sigma is not None:
        confirm("witness.sigma", witness.sigma, sigma.enclosure())
    if trough is not None:
        biases.append(trough.upper)
        require(pi / ell > pi.precision(trough.upper), "witness.trough.upper must be below pi/ell")
    if bias is not None:
        biases.append(bias)
        b = pi.precision(bias)
        require(sigma * b <= 11 and ell * b <= 4, "witness.bias is above 11/sigma or 4/ell")
    question = d, digits, sigma.estimate(), (ell / sigma).estimate(), tuple(biases)
    finer, nats = ask(tuple[int, Real], profile_plan, *question)
    precision = Precision(finer)
    sigma, ell = _scales(pair, precision)
    g, wide, results = Profile(sigma, ell, nats), Wide(precision.digits), {}

    width, leaky = set() if pair.sigma else {2}, {31} if c else set()
    if trough is None:
        two_layer, used = g.mean - (1 + c) * g.shallow_trough(), width | {32}
        with_bias = precision(0)
    else:
        b1, b2 = precision(trough.lower), precision(trough.upper)
        two_layer, used = g.mean - (1 + c) * g.first_trough(b1, b2), width | leaky | {14, 15, 17}
        with_bias = two_layer / (1 + b2 * b2).sqrt()  # L15, as b* < b₂
        results["best_bias"] = (-wide(trough), used)
    results |= {"sigma": (sigma, width), "two_layer": (two_layer, used)}
    if bias is not None:
        b = precision(bias)
        with_bias = with_bias.max((g.mean - (1 + c) * g.at(b)[0]) / (1 + b * b).sqrt())  # L32.2
    by_bias = set() if bias is None else {14, 17, 32}
    results["two_layer_with_bias"] = (with_bias.up_to(two_layer), used | by_bias)

    is_bounded = pair.also and not g.k**2 <= _SUMMED_K_SQUARED
    if is_bounded:
        applies = (not pair.ell or pair.ell**2 == d) and (not pair.sigma or pair.sigma <= 1)
        require(
            applies, "quantities.ntk: past the limit of L50, L51 needs ell^2 = d and sigma <= 1"
        )
    below = ("mmd", "ntk") if is_bounded else ("mmd",)
    mmd, method = _kernel(d, c, g.k**2, 1 / sigma**2, digits, stated, below)
    results["mmd"] = (mmd, width | leaky | {method})
    if is_bounded:
        results["ntk"] = (mmd.up_to(tangent_bound(d, sigma)), width | {method, 50, 51})
    elif pair.also:
        results["ntk"] = (_summed_tangent(pair, sigma, ell, digits), width | {19, 50})
    return {name: Derived(bounds.enclosure(), used) for name, (bounds, used) in results.items()}
