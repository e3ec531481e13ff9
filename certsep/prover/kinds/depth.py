"""The parity pair's distances in one dimension."""

from flint import arb

from ...format.kinds.depth import DepthParameters, DepthWitness
from ..arithmetic.balls import Bounds, ball, bits_for, precision
from ..pairs.constants import parity_sigma
from ..tuned import three_layer, two_layer
from . import Request, Values, bracket


def width(pair: DepthParameters) -> arb:
    """The pair's σ."""
    if pair.sigma is not None:
        return ball(pair.sigma)
    return parity_sigma(int(pair.d), pair.x0, pair.epsilon)


def values(pair: DepthParameters, wanted: Request) -> Values:
    """Search for a witness, and enclose every quantity with it."""
    d = int(pair.d)
    # The lattice sum cancels, so σ carries more bits than its bracket shows.
    with precision(bits_for(wanted.sigma_digits(d)) + wanted.bits // 4 + 32):
        sigma, leak = width(pair), ball(1 + pair.c_minus)
        scaled_bias = two_layer.best_scaled_bias(d, sigma)
        shallow = two_layer.distance(d, sigma, scaled_bias, wanted.bits)
        sigma_bracket = None if pair.sigma else bracket(sigma, wanted.sigma_digits(d))
    with precision(wanted.bits + d.bit_length() + 32):
        gap, norm = three_layer.network_gap(d, sigma, pair.x0), three_layer.path_norm(d, pair.x0)
        best = three_layer.best_network(d, sigma, scaled_bias, shallow, wanted.bits)
        below = shallow.below * leak  # L31
        deep = best.bound.max(gap.below / norm)
        quantities: dict[str, arb | Bounds] = {
            "sigma": sigma,
            "two_layer": Bounds(below, shallow.above * leak) if d % 2 else below,
            "two_layer_closed_form": two_layer.closed_form(d) * leak,
            "three_layer": Bounds(deep * leak * leak, three_layer.ceiling(d)),  # L31
            "network_gap": gap,
            "path_norm": norm,
        }
    common = (2,) * (pair.sigma is None) + (31,) * bool(pair.c_minus)
    lemmas = {
        "sigma": common,
        "two_layer": (*common, 1, *range(3, 10), *(29,) * (d % 2)),
        "two_layer_closed_form": (*common, 1, 4, 5),
        "three_layer": (*common, 3, 10, 11, 12, 13, 30),
        "network_gap": (*common, 3, 10, 11),
        "path_norm": (11,),
    }
    witness = DepthWitness(
        sigma=sigma_bracket,
        clip=best.clip,
        scaled_bias=scaled_bias,
        neuron_bias=best.neuron_bias,
        network=best.network,
    )
    return Values(quantities, lemmas, witness)
