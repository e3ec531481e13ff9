"""The quantities of the sine pair in one dimension."""

from collections.abc import Mapping

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.features import FeaturesParameters, FeaturesWitness

from ..constants import sine_sigma
from ..interval import Interval, Precision
from ..mmd import asymptotic_series, power_series
from ..obligations import Derived, confirm, require
from ..plans import falls_short, working_precision
from ..plans.sine import Window, mmd_plan, profile_plan
from ..trough import Profile
from ..wide import Wide


def _scales(pair: FeaturesParameters, precision: Precision) -> tuple[Interval, Interval]:
    """σ and ℓ."""
    sigma = precision(pair.sigma) if pair.sigma else sine_sigma(int(pair.d), precision)
    return sigma, precision(pair.ell) if pair.ell else precision(int(pair.d)).sqrt()


def derive(
    pair: FeaturesParameters, witness: FeaturesWitness, digits: int, stated: Mapping[str, Enclosure]
) -> dict[str, Derived]:
    d, c, trough, bias = int(pair.d), pair.c_minus, witness.trough, witness.bias
    sigma, ell = _scales(pair, working_precision(d, digits))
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
    precision, nats = profile_plan(d, digits, sigma, ell, biases)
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

    mmd = wide(0).up_to(wide(two_layer))  # L32.3
    results["mmd"] = (mmd, used | {32})
    if any(falls_short(stated, "mmd", end, mmd) for end in ("lower", "upper")):
        x, y = g.k**2, 1 / sigma**2
        if isinstance(plan := mmd_plan(d, x, y, digits), Window):
            log_square, method = power_series(d, x, y, *plan), 19
        else:
            log_square, method = asymptotic_series(d, x, y, plan), 20
        square = wide(log_square).exp()
        if c:  # L31.2. Λ² may be below MPFR's range too.
            square = (1 + c) ** 2 * square - c * wide(4 * x * y / d) * wide(-x).exp()
        results["mmd"] = (square.sqrt(), width | leaky | {method})
    return {name: Derived(bounds.enclosure(), used) for name, (bounds, used) in results.items()}
