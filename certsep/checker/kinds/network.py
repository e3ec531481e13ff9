"""A network's gap (L34 for two layers; L13 and L46 for more), its path norms, and its distances."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.depth import DepthParameters
from certsep.format.kinds.network import NetworkParameters, NetworkWitness
from certsep.format.steps import Step

from ..arithmetic.exact import Mpq, exact_sum, rationals
from ..arithmetic.interval import Interval
from ..arithmetic.wide import Wide
from ..bounds import Bound, Derived
from ..neuron import Neuron
from ..objects import activation_of, pair_of
from ..obligations import require, within
from ..pairs.pair import Pair
from ..rules import layers
from ..rules.neurons import Part, Sums, normal_form, weighted
from ..rules.path_norms import first_layer, path_norm
from . import depth, features

_TWO_LAYERS = (26, 34)
Stated = Mapping[str, Enclosure]


def _two_layers(pair: Pair, given: NetworkParameters) -> Sums:
    """The gap as a sum in which neurons are merged exactly (L34)."""
    activation, (zero, one, c) = activation_of(given.neuron), rationals([0, 1, given.c_minus])
    # Every linear part is a multiple of that of x₁, since a product pair has one only at d = 1.
    linear = Part(Neuron(((one, 1),), one, one, zero, zero), True)
    merged: dict[Part, list[Mpq]] = defaultdict(list)
    for (theta, b), w in zip(first_layer(given.weights), rationals(given.weights.w), strict=True):
        size, parts = normal_form(pair, activation, [(x, 1) for x in theta], b, zero, 1 + c, -c)
        for part, weight in parts.items():
            if part.is_polynomial:
                part, weight = linear, weight * part.neuron.runs[0][0]
            merged[part].append(w * size * weight)
    totals = {part: exact_sum(terms) for part, terms in merged.items()}
    gap = {part: weighted(total, part.neuron.scale) for part, total in totals.items() if total}
    return Sums(pair, activation, {"gap": gap})


def _is_enough(bound: Bound, stated: Enclosure) -> bool:
    ends = bound.value.enclosure()
    return stated.lower <= ends.lower and ends.upper <= stated.upper


def _ceiling(given: NetworkParameters, digits: int, norm: Interval, stated: Enclosure) -> Bound:
    """The gap by L13, from the path norm without bias. D₂ is used only if the file needs it."""
    _, parameters = given.distances
    assert isinstance(parameters, DepthParameters)
    found = depth.Distances(parameters, max(digits, 30))

    def gap(ceiling: Bound) -> Bound:
        *before, last = ceiling.steps
        value = found.wide(0).plus_minus(ceiling.value * found.wide(norm))
        numbers = {**last.values, "N": norm.enclosure()}
        step = Step(f"{last.rule}, times the norm", numbers, last.lemmas, value.enclosure())
        return Bound(value, ceiling.lemmas, (*before, step))

    plain = gap(found.ceiling(None))
    if _is_enough(plain, stated) or len(given.weights.layers) > 1:
        return plain
    return gap(found.ceiling(found.above(found.alternating.values(), is_sharp=True)))


def _deep(pair: Pair, given: NetworkParameters, ceiling: Bound, stated: Enclosure) -> Bound:
    """The ceiling, cut by as many of L46's sums as the file needs."""
    found, wide = ceiling, Wide(ceiling.value.precision.digits)
    sigma = pair.sigma(pair.precisions.rough)
    sums = layers.gap_bounds(given.weights, given.factor, given.c_minus, sigma)
    while not _is_enough(found, stated) and (bounds := next(sums, None)):
        cut = found.value.max(wide(bounds)).up_to(found.value.min(wide(bounds)))
        found = Bound(cut, {*ceiling.lemmas, *layers.LEMMAS})
    return found


def _on_demand(given: NetworkParameters, witness: NetworkWitness) -> tuple[Any, Any, Any]:
    """The module, the parameters and the witness of the distances in `also`."""
    kind, parameters = given.distances
    own, other = (witness.depth, witness.features)[:: 1 if kind == "depth" else -1]
    require(own is not None and other is None, f"witness must have just the field {kind}")
    return depth if kind == "depth" else features, parameters, own


def work(given: NetworkParameters, witness: NetworkWitness, digits: int, stated: Stated) -> int:
    pair, total = pair_of(given.law), 0
    if given.also:
        kind, parameters, own = _on_demand(given, witness)
        total = kind.work(parameters, own, digits, stated)
    if not given.weights.layers:
        sums = _two_layers(pair, given)
        return total + sums.work(sums.targets(stated, digits))
    norm = path_norm(given.weights, pair.with_slack(digits), with_bias=False)
    if not _is_enough(_ceiling(given, digits, norm, stated["gap"]), stated["gap"]):
        total += layers.work(given.weights, given.factor)
    return total


def derive(
    given: NetworkParameters, witness: NetworkWitness, digits: int, stated: Stated
) -> dict[str, Derived]:
    pair, weights = pair_of(given.law), given.weights
    norm = path_norm(weights, pair.with_slack(digits), with_bias=False)
    if weights.layers:
        ceiling = _ceiling(given, digits, norm, stated["gap"])
        gap = _deep(pair, given, ceiling, stated["gap"]).derived()
    else:
        gap = _two_layers(pair, given).derive(stated, digits, _TWO_LAYERS)["gap"]
    derived = {
        "sigma": pair.derived_sigma(digits),
        "gap": gap,
        "path_norm": Derived(path_norm(weights, norm.precision).enclosure(), ()),
        "path_norm_without_bias": Derived(norm.enclosure(), ()),
    }
    if not given.also:
        require(not (witness.depth or witness.features), "witness must be empty")
        return derived
    kind, parameters, own = _on_demand(given, witness)
    with within("witness"):
        distances = kind.derive(
            parameters, own, digits, {name: stated[name] for name in given.also}
        )
    return derived | {name: distances[name] for name in given.also}
