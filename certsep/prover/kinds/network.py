"""A network's gap and path norms."""

from collections.abc import Iterable
from typing import Any

from flint import arb

from ...format.kinds.network import NetworkParameters, NetworkSetting, NetworkWitness
from ...format.pairs import ProductPair
from ...results.enclosure import Enclosure
from .. import kinds
from ..arithmetic.balls import Bounds, accuracy, ball, bits_for, enclose_quantity, precision
from ..pairs.choice import pair_of, product_of
from ..pairs.product.ceiling import ceiling
from ..pairs.product.two_layer import upper_bound
from ..rules.arrays import Arrays, doubles, quick_path_norm
from ..rules.layers.bounds import deep_gap
from ..rules.path_norms import Layers, path_norm
from . import Request, Values
from .integral import neuron_lemmas, width, with_margin

# A deep network's bounds are widened by 10^−15, so they have no more digits than this to show.
_MOST_DEEP_DIGITS = 15
# Balls take a microsecond for each weight, and past this many doubles are tried first.
_WEIGHTS_IN_BALLS = 50_000


def _deep_gap(
    setting: NetworkSetting, network: Layers, wanted: Request, certified: bool
) -> Enclosure:
    """The tighter of L46's bounds and the ceiling of L13."""
    arrays, factor, c_minus = Arrays.of(network), setting.factor, setting.c_minus
    pair, bounds = product_of(ProductPair(setting.d, setting.sigma, factor)), None
    with precision(wanted.bits + 32):
        sigma, norm = pair.sigma(), quick_path_norm(arrays, False)
    if not norm.is_zero():
        bounds = deep_gap(arrays, factor, sigma, c_minus, wanted.digits, certified, wanted.spread)
    with precision(wanted.bits + 32):
        largest = ceiling(pair.masses, setting.d, arb.nan()) * norm
        # D₂ can at best halve that, and may take longer than the sum did.
        is_inside = bounds is not None and all(2 * abs(end) < largest for end in bounds)
        if len(arrays.layers) == 1 and setting.d >= 3 and not is_inside:
            two_layer = upper_bound(pair, wanted.bits) * ball(1 + c_minus)  # L31
            largest = ceiling(pair.masses, setting.d, two_layer) * norm
        below, above = bounds or (-largest, largest)
        cut = Bounds(below.max(-largest), above.min(largest))
        return enclose_quantity(cut, min(wanted.digits, _MOST_DEEP_DIGITS), wanted.slack)


def gap(
    setting: NetworkSetting, network: Layers, wanted: Request, certified: bool = False
) -> Enclosure:
    """∫fρ: to the digits for two layers. If `certified`, a checker can confirm a deeper one's."""
    if network.layers:
        return _deep_gap(setting, network, wanted, certified)
    from ..rules.neurons import two_layer_gap

    theta, b, w = map(doubles, (network.theta, network.b, network.w))
    value = two_layer_gap(
        pair_of(setting.law), setting.neuron, theta, b, w, wanted.digits, wanted.spread
    )
    return with_margin(value, wanted)


def norms(network: Layers, wanted: Request, certified: bool = False) -> dict[str, arb]:
    """Both path norms."""
    matrices = network.theta, *(W for W, _ in network.layers)
    is_large = not certified and sum(matrix.size for matrix in matrices) > _WEIGHTS_IN_BALLS

    def norm(with_bias: bool) -> arb:
        quick = quick_path_norm(Arrays.of(network), with_bias) if is_large else arb.nan()
        return (
            quick if accuracy(quick) >= bits_for(wanted.digits) else path_norm(network, with_bias)
        )

    with precision(wanted.bits + 32):
        return {"path_norm": norm(True), "path_norm_without_bias": norm(False)}


def values(parameters: NetworkParameters, wanted: Request) -> Values:
    """The gap, both norms, and the distances in `also`."""
    network = parameters.weights
    with precision(wanted.bits + 32):
        sigma = width(parameters)
    quantities: dict[str, arb | Bounds | Enclosure] = {
        "sigma": sigma,
        "gap": gap(parameters, network, wanted, certified=True),
    }
    quantities |= norms(network, wanted, certified=True)
    smooth = (28, 45, 55) if parameters.activation else ()
    used = (13, 30, 46, 47) if network.layers else (*neuron_lemmas(parameters), *smooth, 34)
    lemmas: dict[str, Iterable[int]] = {"sigma": (2,), "gap": used}
    if not parameters.also:
        return Values(quantities, lemmas, NetworkWitness())
    kind, pair = parameters.distances
    distances = kinds.values(kind, pair, wanted)
    for name in reversed(parameters.also):
        quantities[name], lemmas[name] = distances.quantities[name], distances.lemmas[name]
    witness: Any = {kind: distances.witness}
    return Values(quantities, lemmas, NetworkWitness(**witness))
