"""The quantities of the parity pair in one dimension."""

from collections.abc import Mapping
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.depth import DepthParameters, DepthWitness
from certsep.format.limits import MAX_WITNESS_NETWORK_D

from ..arithmetic.gaussian import ramp
from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..obligations import Derived, confirm, require
from ..pairs.constants import parity_sigma
from ..plans import falls_short, target, working_precision
from ..plans.parity import best, tail_nats
from ..rules import layers
from ..tuned.closed_form import HALF, closed_form
from ..tuned.diagonal import gamma
from ..tuned.lattice import deepest_dip

MAX_L29_D, MAX_WITNESS_NEURONS, ZERO = 1001, 32, Fraction(0)


def path_norm(d: int, x0: Fraction, precision: Precision) -> Interval:
    """The path norm of L11."""
    biases = [Fraction(beta, 2) + j * x0 for beta in (-3, -1, 1, 3) for j in (-2, -1, 1, 2)]
    first_layer = sum((precision(1 + bias**2).sqrt() for bias in biases), precision(0))
    return first_layer * (4 * d * ((d + 1) // 2) / x0) + d * d + 1


def one_neuron(d: int, sigma: Interval, a: Fraction, nats: float) -> Interval:
    """The lower bound of L12."""
    require(0 < a < HALF, "witness.clip must be strictly between 0 and 1/2 (L12)")
    precision, k = sigma.precision, Fraction((d - 1) // 2)
    b = (precision.log_gamma(k + HALF) - precision.log_gamma(k + 1)).exp() / precision.pi.sqrt()
    delta = sigma / 2 * (ramp((HALF - a) / sigma, nats) + ramp((3 * HALF - a) / sigma, nats))
    return (b * a - 2 * d * delta) / (2 * d * precision(1 + a * a).sqrt())


def derive(
    pair: DepthParameters, witness: DepthWitness, digits: int, stated: Mapping[str, Enclosure]
) -> dict[str, Derived]:
    d, x0, leak, network = int(pair.d), pair.x0, 1 + pair.c_minus, witness.network
    precision, nats = working_precision(d, digits), target(digits)
    sigma = precision(pair.sigma) if pair.sigma else parity_sigma(d, precision, x0, pair.epsilon)
    if witness.sigma is not None:
        confirm("witness.sigma", witness.sigma, sigma.enclosure())
    wide, s, beta = (
        Wide(precision.digits),
        sigma * precision(d).sqrt(),
        Fraction(witness.scaled_bias),
    )
    other = beta if witness.neuron_bias is None else Fraction(witness.neuron_bias)
    for name, bias in (("scaled_bias", beta), ("neuron_bias", other)):
        require(d % 2 == 1 or bias == 0, f"witness.{name} must be 0 when d is even")
        require(4 * (1 + s) >= bias, f"witness.{name} must be at most 4*(1 + sigma*sqrt(d))")
    if network is not None:
        require(network.W is not None and network.d == d, "witness.network has the wrong shape")
        neurons = len(network.b) + len(network.w)
        require(d <= MAX_WITNESS_NETWORK_D, "witness.network is past the limit on d")
        require(neurons <= MAX_WITNESS_NEURONS, "witness.network is past the limit on neurons")

    # A bound comes with its lemmas. Until the end it is for ReLU, and on D₂ it is times √d.
    unit, closed = leak / wide(d).sqrt(), wide(closed_form(d, precision))
    value, method = gamma(d, s, beta, nats)
    above = [(abs(value), {7})]
    if d % 2:
        (before, _), (after, _) = (gamma(n, s, ZERO, nats) for n in (d - 1, d + 1))
        above = [((abs(before) * abs(after)).sqrt(), {7}), (closed, {5})]
        if d <= MAX_L29_D and falls_short(stated, "two_layer", "upper", unit * best(above, -1)[0]):
            smoothed, _ = gamma(d + 1, s * precision(2).sqrt(), ZERO, nats)
            dip = wide(closed_form(d - 1, precision) * (1 + deepest_dip(d - 1)))
            above.append(((dip * abs(smoothed) / 2).sqrt(), {29}))

    z, tails = x0 / sigma, tail_nats(d, nats)
    gap, norm = (2 - 4 * d * ramp(z, tails) / z).max(0), path_norm(d, x0, precision)  # L11
    below = [
        (wide(gap / norm), {3, 11}),
        (wide(one_neuron(d, sigma, Fraction(witness.clip), tails)), {3, 12}),
        (abs(value) / wide(d + beta**2).sqrt(), {7, method, 30}),
    ]
    if other != beta and falls_short(stated, "three_layer", "lower", best(below)[0] * leak**2):
        neuron = abs(gamma(d, s, other, nats)[0]) / wide(d + other**2).sqrt()
        below.append((neuron, {7, method, 30}))
    if network is not None and falls_short(
        stated, "three_layer", "lower", best(below)[0] * leak**2
    ):
        size = abs(layers.gap_bounds(network, sigma))
        below.append((wide(size / layers.path_norm(network, precision)), {30, 35}))

    (upper, by_upper), (lower, by_lower) = best(above, -1), best(below)
    width, leaky = set() if pair.sigma else {2}, {31} if pair.c_minus else set()
    results = {
        "sigma": (sigma, width),
        "two_layer": (unit * abs(value).up_to(upper), width | leaky | by_upper | {7, method}),
        "two_layer_closed_form": (unit * closed, leaky | {5}),
        "three_layer": (
            (lower * leak**2).up_to(wide(5).sqrt() / d),
            width | leaky | by_lower | {13},
        ),
        "network_gap": (gap.up_to(precision(2)), width | {3, 11}),
        "path_norm": (norm, {11}),
    }
    return {name: Derived(bounds.enclosure(), used) for name, (bounds, used) in results.items()}
