"""A network's gap (L34 for two layers; L13 and L30 for three), and its path norms."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.network import NetworkParameters

from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron, Pair, direction, exact_sum
from ..obligations import Derived
from ..plans import work
from ..rules import layers
from ..rules.neurons import Part, Sums
from ..rules.path_norms import Mpq, first_layer, path_norm, rationals

_TWO_LAYERS, _ANY_DEPTH, _THREE_LAYERS = (26, 34), (13,), (13, 30, 35)


def _pair(parameters: NetworkParameters) -> Pair:
    return Pair(parameters.pair, parameters.d, parameters.sigma, parameters.ell)


def _two_layers(pair: Pair, parameters: NetworkParameters) -> Sums:
    """The gap as a sum in which neurons are merged exactly (L34)."""
    weights, (c, one) = parameters.weights, rationals([parameters.c_minus, 1])
    # Every linear part is a multiple of that of x₁, since the parity pair has one only at d = 1.
    linear = Part(Neuron(((one, 1),), one, 0), True)
    merged: dict[Part, list[Mpq]] = defaultdict(list)
    for (theta, b), w in zip(first_layer(weights), rationals(weights.w), strict=True):
        if found := direction(pair, theta):
            scale, neuron = found
            neuron = neuron._replace(bias_squared=(b / scale) ** 2 / neuron.length_squared)
            g, p = pair.reflect(1, b, 1 + c, -c)
            merged[Part(neuron, False)].append(w * scale * g)
            merged[linear].append(w * scale * p)

    def weighted(part: Part, weight: Mpq) -> Callable[[Precision], Interval]:
        return lambda precision: precision(weight) * part.neuron.length(precision)

    totals = {part: exact_sum(terms) for part, terms in merged.items()}
    return Sums(pair, 1, {"gap": {part: weighted(part, x) for part, x in totals.items() if x}})


def _any_depth(parameters: NetworkParameters, norm: Interval) -> Interval:
    """L13, from the path norm without bias."""
    return norm.precision(0).plus_minus(norm.precision(5).sqrt() * norm / parameters.d)


def _is_enough(bounds: Interval, stated: Enclosure) -> bool:
    ends = bounds.enclosure()
    return ends.lower in stated and ends.upper in stated


def _three_layers(
    pair: Pair, parameters: NetworkParameters, norm: Interval, stated: Enclosure
) -> Derived:
    bounds = _any_depth(parameters, norm)
    if _is_enough(bounds, stated):
        return Derived(bounds.enclosure(), _ANY_DEPTH)
    sharper = layers.gap_bounds(parameters.weights, pair.sigma(pair.precisions.rough))
    return Derived(bounds.max(sharper).up_to(bounds.min(sharper)).enclosure(), _THREE_LAYERS)


def require_affordable(
    parameters: NetworkParameters, digits: int, stated: Mapping[str, Enclosure]
) -> None:
    """Only plan, and refuse a file whose check would pass a limit on work."""
    pair, weights = _pair(parameters), parameters.weights
    if weights.W is None:
        _two_layers(pair, parameters).require_affordable(stated, digits)
        return
    norm = path_norm(weights, pair.precisions(work.slack_digits(digits)), with_bias=False)
    if not _is_enough(_any_depth(parameters, norm), stated["gap"]):
        layers.require_within_reach(weights)


def derive(
    parameters: NetworkParameters, witness: object, digits: int, stated: Mapping[str, Enclosure]
) -> dict[str, Derived]:
    pair, weights = _pair(parameters), parameters.weights
    precision = pair.precisions(work.slack_digits(digits))
    norm = path_norm(weights, precision, with_bias=False)
    if weights.W is None:
        gap = _two_layers(pair, parameters).derive(stated, digits, _TWO_LAYERS)["gap"]
    else:
        gap = _three_layers(pair, parameters, norm, stated["gap"])
    return {
        "sigma": pair.derived_sigma(digits),
        "gap": gap,
        "path_norm": Derived(path_norm(weights, precision).enclosure(), ()),
        "path_norm_without_bias": Derived(norm.enclosure(), ()),
    }
