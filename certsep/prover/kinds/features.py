"""The sine pair's distances in one dimension."""

import math

from flint import arb

from ...format.errors import InputError
from ...format.kinds.features import FeaturesParameters, FeaturesWitness
from ...format.limits import MAX_NTK_K_SQUARED
from ..arithmetic.balls import Bounds, ball, bits_for, precision
from ..pairs.scales import sine_scales
from ..pairs.sine import trough as two_layer
from ..pairs.sine.mmd import crude_bound, mmd_squared, ntk_ceiling, ntk_squared
from . import Request, Values, bracket


def values(pair: FeaturesParameters, wanted: Request) -> Values:
    """Find the best bias, and enclose every quantity."""
    d, own = int(pair.d), pair.sigma is not None or pair.ell is not None
    width, frequency = sine_scales(d, pair.sigma, pair.ell)
    tangent = ntk_squared(d, width, frequency, wanted.working) if pair.also else None
    has_rate = (pair.ell is None or pair.ell**2 == d) and (pair.sigma or 1) <= 1
    if pair.also and tangent is None and not has_rate:
        raise InputError(
            f"DNTK needs (ell/sigma)^2 within the limit of {MAX_NTK_K_SQUARED:,}, "
            "or else ell = sqrt(d) and sigma <= 1"
        )
    with precision(64):
        rough_k = float(frequency() / width())
    # exp(−K²/2) loses K², and A₁ cancels as much. The digits of σ_d cover the paper's K.
    guard = 24 + own * (6 * abs(math.log2(rough_k)) + 16)
    with precision(bits_for(wanted.sigma_digits(d)) + guard):
        sigma, ell, c = width(), frequency(), ball(pair.c_minus)
        neuron = two_layer.Neuron(sigma, ell / sigma, ball(1 + pair.c_minus))
        quantities: dict[str, arb | Bounds] = {"sigma": sigma}
        if two_layer.is_shallow(rough_k, wanted.working):
            trough, distance, with_bias = None, neuron.shallow_distance(), arb(0)
        else:
            trough, distance = neuron.first_trough()
            with_bias = distance * (1 + trough * trough).rsqrt()  # L15
        bias = neuron.bias_for_norm() if own else None
        if bias is not None:
            with_bias = with_bias.max(neuron.gap_over_norm(ball(bias)))
        square = mmd_squared(d, width, frequency, wanted.working)
        most = crude_bound(d, sigma, ell) if square is None else square
        kernel = (neuron.leak**2 * most - c * neuron.linear**2 / d).sqrt()  # L31
        quantities["two_layer"] = distance
        quantities["mmd"] = Bounds(arb(0), kernel) if square is None else kernel
        quantities["two_layer_with_bias"] = Bounds(with_bias, distance)
        if trough is not None:
            quantities["best_bias"] = -trough
        if tangent is not None:
            quantities["ntk"] = tangent.sqrt()
        elif pair.also:
            quantities["ntk"] = Bounds(arb(0) if square is None else kernel, ntk_ceiling(d, sigma))
        witness = FeaturesWitness(
            None if pair.sigma else bracket(sigma, wanted.sigma_digits(d)),
            None if trough is None else bracket(trough, wanted.working + 6),
            bias,
        )
    common = (2,) * (pair.sigma is None) + (31,) * bool(pair.c_minus)
    lemmas = dict.fromkeys(quantities, (*common, 14, 32 if trough is None else 15, 16, 17))
    lemmas |= {"sigma": common, "mmd": (*common, 4, 16, 18, 19, 20, 41)}
    lemmas["ntk"] = (*lemmas["mmd"], 50, 51) if tangent is None else (*common, 4, 18, 19, 50)
    return Values(quantities, lemmas, witness)
