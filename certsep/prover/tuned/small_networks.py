"""Symmetric three-layer networks that beat L12's at small d. Each is proved afresh, by L30.

With S = Σxᵢ they are h₊, where h(x) = Σᵢ (xᵢ − γS − b)₊ − w₁(S − b₁)₊ − w₂(−S − b₂)₊.
"""

from fractions import Fraction

from flint import arb

from ...format.limits import MAX_WITNESS_NETWORK_D
from ...format.weights import Weights
from ..pairs.constants import parity_sigma
from ..rules.layers.balls import gap_bounds
from ..rules.path_norms import path_norm

Shape = tuple[float, ...]  # γ, b, w₁, b₁, w₂, b₂

# Local optima of L30's bound at the paper's σ_d, where L12's network is better from d = 14.
STARTS: dict[int, Shape] = {
    3: (0.343, -0.402, 0, 0, 1.051, -0.651),
    4: (0.333, -0.088, 0.462, 0.046, 0.853, 0.041),
    5: (0.271, -0.379, 0.785, 1.354, 1.753, -0.854),
    6: (0.277, -0.053, 0.815, 0.054, 1.493, 0.054),
    7: (0.253, -0.367, 1.036, 1.386, 2.297, -1.158),
    8: (0.255, -0.042, 1.093, 0.056, 2.171, 0.052),
    9: (0.243, -0.356, 1.388, 1.385, 2.931, -1.207),
    10: (0.243, -0.049, 1.381, 0.059, 2.854, 0.055),
    11: (0.229, -0.341, 1.712, 1.393, 3.530, -1.235),
    12: (0.229, -0.055, 1.719, 0.054, 3.509, 0.047),
    13: (0.211, -0.328, 2.161, 1.391, 4.104, -1.248),
}
# Weights on this grid are floats too, so the witness's network can be run as it is.
_GRID = 2**16
# Past this σ the noise drowns L30's bound, and a single neuron does better.
_MAX_SIGMA = 1


def weights(d: int, shape: Shape) -> Weights:
    """The network of this shape, which is symmetric as L30.3 asks."""
    gamma, b, w1, b1, w2, b2 = (Fraction(round(x * _GRID), _GRID) for x in shape)
    one, others = Fraction(1), (-gamma,) * d
    rows = tuple((*others[:i], one - gamma, *others[i + 1 :]) for i in range(d))
    return Weights(
        theta=(*rows, (one,) * d, (-one,) * d),
        b=(*(b,) * d, b1, b2),
        w=(one,),
        W=((*(one,) * d, -w1, -w2),),
        W0=(Fraction(0),),
    )


def _shape(d: int, sigma: float) -> Shape | None:
    if not 3 <= d <= MAX_WITNESS_NETWORK_D or sigma > _MAX_SIGMA:
        return None
    excess = sigma / float(parity_sigma(d)) - 1
    if abs(excess) < 1e-3 or (d not in STARTS and excess < 0):
        return STARTS.get(d)
    from ..search.shapes import improved

    gamma, b, w1, b1, w2, b2 = STARTS.get(d) or STARTS[12 + d % 2]
    growth = max(1, d / (12 + d % 2))
    return improved(d, sigma, (gamma, b, w1 * growth, b1, w2 * growth, b2))


def proved_bound(d: int, sigma: arb) -> tuple[arb, Weights] | None:
    """A lower bound on D₃ from the best network of this family, where one is worth trying."""
    shape = _shape(d, float(sigma))
    if shape is None:
        return None
    network = weights(d, shape)
    gap = gap_bounds(network, sigma, symmetric=True)
    return (gap.below.max(-gap.above) / path_norm(network)).lower(), network
