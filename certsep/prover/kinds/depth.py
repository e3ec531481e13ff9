"""A product pair's distances in one dimension."""

from decimal import Decimal

from flint import arb

from ...format.errors import InputError
from ...format.kinds.depth import DepthParameters, DepthWitness
from ..arithmetic.balls import Bounds, accuracy, ball, bits_for, precision
from ..pairs.choice import product_of
from ..pairs.product import three_layer, two_layer
from ..pairs.product.ceiling import ceiling
from ..pairs.product.kappa import kappa
from ..tuned import paper_network
from ..tuned.two_layer import closed_form
from . import Request, Values, bracket


def values(parameters: DepthParameters, wanted: Request) -> Values:
    """Search for a witness, and enclose every quantity with it."""
    pair, d, is_own = product_of(parameters.law), int(parameters.d), bool(parameters.centres)
    pair.work = wanted.work if is_own else None
    # The lattice sum cancels, so σ carries more bits than its bracket shows.
    with precision(bits_for(wanted.sigma_digits(d)) + wanted.bits // 4 + 32):
        sigma, leak = pair.sigma(), ball(1 + parameters.c_minus)
        scaled_bias = pair.best_bias(None) if d % 2 else Decimal(0)
        shallow = two_layer.distance(pair, scaled_bias, wanted.bits)
        sigma_bracket = None if parameters.sigma else bracket(sigma, wanted.sigma_digits(d))
    if is_own and min(map(accuracy, shallow)) < wanted.bits - 2:
        raise InputError(
            f"at d = {d}, D2 of this factor is past the limit on work; "
            "fewer digits or a larger sigma may fit"
        )
    with precision(wanted.bits + d.bit_length() + 32):
        best = three_layer.best_network(pair, scaled_bias, shallow, wanted.bits)
        below, above, deep = shallow.below * leak, shallow.above * leak, best.bound  # L31
        highest = ceiling(pair.masses, d, above)
        quantities: dict[str, arb | Bounds] = {"sigma": sigma}
        if is_own and parameters.factor.has_kappa:
            quantities["kappa"] = kappa(pair.masses, wanted.bits + 2)
        quantities["two_layer"] = Bounds(below, above) if d % 2 else below
        papers: dict[str, arb | Bounds] = {}
        if not is_own:
            gap = paper_network.network_gap(d, sigma, parameters.x0)
            norm = paper_network.path_norm(d, parameters.x0)
            papers, deep = {"network_gap": gap, "path_norm": norm}, deep.max(gap.below / norm)
            quantities["two_layer_closed_form"] = closed_form(d) * leak
        is_tie = d == 2 and not is_own and not parameters.c_minus  # L44
        quantities["three_layer"] = below if is_tie else Bounds(deep * leak * leak, highest)
    common = (2,) * (parameters.sigma is None) + (31,) * bool(parameters.c_minus)
    sums = (27, 28) if is_own else (1, 3, 5, 8, 9, *(29,) * (d % 2))
    networks = (44,) if is_tie else (3, 10, 12, 13) if is_own else (3, 10, 11, 12, 13, 30)
    lemmas = {
        "sigma": common,
        "kappa": (42,) * is_own,
        "two_layer": (*common, 4, 6, 7, *sums),
        "two_layer_closed_form": (*common, 1, 4, 5),
        "three_layer": (*common, 7, *networks),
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
    return Values(quantities | papers, lemmas, witness)
