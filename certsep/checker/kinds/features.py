"""The quantities of the sine pair in one dimension."""

import math
from collections.abc import Collection, Mapping
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.features import FeaturesParameters, FeaturesWitness
from certsep.format.limits import MAX_NTK_K_SQUARED

from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..bounds import Bound, Derived, between, by, falls_short, largest
from ..obligations import confirm, require
from ..pairs.constants import sine_sigma
from ..pairs.sine.mmd import asymptotic_series, coarse_bounds, power_series, scaled, two_series
from ..pairs.sine.tangent import decay, tangent_bound, tangent_series
from ..pairs.sine.trough import Profile
from ..planning import Count, Real, ask
from ..plans.sine import mmd_plan, profile_plan, scale_digits, tangent_plan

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
) -> Bound:
    """D_H at x = K² and y = 1/σ². The lower ends of `below` rest on it."""

    def leaky(square: Interval, lemma: int) -> Bound:
        """L31.2, where Λ² = 4xy·e^−x."""
        square = square.max(0)
        if not c:
            return by(f"L{lemma}", square.sqrt(), {lemma}, Q=square)
        mean_squared = scaled(4 * x * y, -x)
        value = ((1 + c) ** 2 * square - c * mean_squared / d).sqrt()
        return by(f"L{lemma}, leaky", value, {lemma, 31}, Q=square, Lambda=mean_squared.sqrt())

    if not any(falls_short(stated, name, "lower", Wide(digits)(0)) for name in below):
        coarse = leaky(coarse_bounds(d, x, y), 41)
        if not falls_short(stated, "mmd", "upper", coarse.value):
            return coarse
    question = d, x.estimate(), y.estimate(), digits
    lemma, terms, choice = ask(tuple[int, Count, Count], mmd_plan, *question)
    if lemma == 19:
        return leaky(power_series(d, x, y, choice, terms), 19)
    if lemma == 20:
        return leaky(asymptotic_series(d, x, y, terms), 20)
    return leaky(two_series(d, x, y, terms, bool(choice)), 41)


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
    sigma, ell = _scales(pair, Precision(ask(int, scale_digits, d, digits)))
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
    if finer > sigma.precision.digits:
        sigma, ell = _scales(pair, Precision(finer))
    precision = sigma.precision
    g, wide, results = Profile(sigma, ell, nats), Wide(precision.digits), dict[str, Bound]()

    width, leaky = set() if pair.sigma else {2}, {31} if c else set()
    if trough is None:
        depth = g.shallow_trough()
        value, xi = g.mean - (1 + c) * depth, wide(depth.enclosure().lower.copy_negate())
        two_layer = between(
            by("shallow below", value, {32}, K=g.k, Lambda=g.mean),
            by("shallow above", value, {32}, K=g.k, Lambda=g.mean, xi=xi),
            *width,
        )
        with_bias = [by("no bias", precision(0), ())]
    else:
        b1, b2 = precision(trough.lower), precision(trough.upper)
        depth, used = g.first_trough(b1, b2), width | leaky | {14, 15, 17}
        numbers = {"K": g.k, "Lambda": g.mean, "b_star": b1.up_to(b2), "g_star": depth}
        two_layer = by("trough", g.mean - (1 + c) * depth, used, **numbers)
        best = two_layer.value / (1 + b2 * b2).sqrt()  # L15, as b* < b₂
        with_bias = [two_layer.then("best neuron", best, b_star=b1.up_to(b2))]
        results["best_bias"] = Bound(-wide(trough), used)
    results |= {"sigma": Bound(sigma, width), "two_layer": two_layer}
    if bias is not None:
        b = precision(bias)
        at_b = g.at(b)[0]
        value = (g.mean - (1 + c) * at_b) / (1 + b * b).sqrt()  # L32.2
        with_bias.append(by("bias", value, {14, 17, 32}, Lambda=g.mean, b=wide(bias), g_b=at_b))
    above = two_layer.then("with bias", two_layer.value)
    results["two_layer_with_bias"] = between(largest(with_bias), above)

    is_bounded = pair.also and not g.k**2 <= _SUMMED_K_SQUARED
    if is_bounded:
        applies = (not pair.ell or pair.ell**2 == d) and (not pair.sigma or pair.sigma <= 1)
        require(
            applies, "quantities.ntk: past the limit of L50, L51 needs ell^2 = d and sigma <= 1"
        )
    below = ("mmd", "ntk") if is_bounded else ("mmd",)
    mmd = _kernel(d, c, g.k**2, 1 / sigma**2, digits, stated, below)
    results["mmd"] = mmd._replace(lemmas={*width, *mmd.lemmas})
    if is_bounded:
        above = by("tangent above", tangent_bound(d, sigma), {51}, q=decay(sigma))
        results["ntk"] = between(mmd.then("tangent below", mmd.value, 50), above, *width)
    elif pair.also:
        summed = _summed_tangent(pair, sigma, ell, digits)
        results["ntk"] = by("tangent", summed, width | {19, 50}, Q=summed**2)
    return {name: bound.derived() for name, bound in results.items()}
