"""A network's gap and path norms."""

from typing import Any

from flint import arb

from ...format.kinds.network import NetworkParameters, NetworkSetting, NetworkWitness
from ...results.enclosure import Enclosure
from ..arithmetic.balls import Bounds, enclose_quantity, precision
from ..rules import layers as projection
from ..rules.path_norms import Layers, path_norm
from ..tuned.three_layer import ceiling
from . import Request, Values
from .integral import width, with_margin

# L30's bounds are widened by 10^−15, so they have no more digits than this to show.
_MOST_DIGITS_OF_L30 = 15


def _doubles(numbers: Any) -> Any:
    import numpy as np

    doubles = np.asarray(numbers, dtype=np.float64)
    if doubles is not numbers and (doubles != np.array(numbers, object)).any():
        raise ArithmeticError("a weight is not a double")
    return doubles


def gap(setting: NetworkSetting, network: Layers, wanted: Request) -> Enclosure:
    """∫fρ: to the digits for two layers, and by L30 and L13 for three."""
    if network.W is None:
        from ..rules.neurons import two_layer_gap

        theta, b, w = map(_doubles, (network.theta, network.b, network.w))
        scales = setting.sigma, setting.ell, setting.c_minus
        value = two_layer_gap(setting.pair, theta, b, w, *scales, wanted.digits, wanted.spread)
        return with_margin(value, wanted)
    with precision(wanted.bits + 32):
        sigma, largest = width(setting), ceiling(setting.d) * path_norm(network, with_bias=False)
    bounds = None if largest.is_zero() else projection.gap_bounds(network, sigma, wanted.spread)
    with precision(wanted.bits + 32):
        below, above = bounds or (-largest, largest)
        cut = Bounds(below.max(-largest), above.min(largest))  # L13
        return enclose_quantity(cut, min(wanted.digits, _MOST_DIGITS_OF_L30), wanted.slack)


def norms(network: Layers, wanted: Request) -> dict[str, arb]:
    """Both path norms."""
    with precision(wanted.bits + 32):
        without = path_norm(network, with_bias=False)
        return {"path_norm": path_norm(network), "path_norm_without_bias": without}


def values(parameters: NetworkParameters, wanted: Request) -> Values:
    """The gap, and both norms."""
    network = parameters.weights
    with precision(wanted.bits + 32):
        sigma = width(parameters)
    quantities: dict[str, arb | Enclosure] = {
        "sigma": sigma,
        "gap": gap(parameters, network, wanted),
    }
    quantities |= norms(network, wanted)
    neurons = (4, 28, 37, 38, 39) if parameters.pair == "parity" else (14,)
    used = (*neurons, 26, 34) if network.W is None else (13, 30)
    return Values(quantities, {"sigma": (2,), "gap": used}, NetworkWitness())
