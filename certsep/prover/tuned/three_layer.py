"""D₃ of the parity pair with ReLU, and the networks that bound it from below (L11 to L13, L30)."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from flint import arb

from ...format.weights import Weights
from ..arithmetic.balls import Bounds, ball
from ..arithmetic.gaussian import tail_moment
from ..search.optimisers import maximiser
from . import small_networks, two_layer


def network_gap(d: int, sigma: arb, x0: Fraction) -> Bounds:
    """The gap of the paper's network F (L11)."""
    z = ball(x0) / sigma
    return Bounds((2 - 4 * d * tail_moment(z) / z).max(0), arb(2))


def path_norm(d: int, x0: Fraction) -> arb:
    """The path norm of F, with bias (L11). The negative centres mirror the positive ones."""
    step = ball(x0)
    knots = (arb(centre) / 2 + j * step for centre in (1, 3) for j in (-2, -1, 1, 2))
    norms = 2 * sum(((1 + knot * knot).sqrt() for knot in knots), arb(0))
    return 4 * d * ((d + 1) // 2) * norms / step + d * d + 1


def _central_binomial(d: int) -> arb:
    """b_k of L12."""
    k = arb((d - 1) // 2)
    return ((k + 0.5).lgamma() - (k + 1).lgamma()).exp() / arb.const_sqrt_pi()


def clipping_bound(d: int, sigma: arb, clip: Decimal) -> arb:
    """L12's lower bound on D₃, for 0 < clip < 1/2."""
    a = ball(clip)
    noise = d * sigma * (tail_moment((0.5 - a) / sigma) + tail_moment((1.5 - a) / sigma))
    return (a * _central_binomial(d) - noise) / (2 * d * (1 + a * a).sqrt())


def best_clip(d: int, sigma: arb) -> Decimal:
    """About the a at which L12's bound is largest."""
    width, slope = float(sigma), float(_central_binomial(d))

    def rough_bound(a: float) -> float:
        z = (0.5 - a) / width
        tail = math.exp(-z * z / 2) / math.sqrt(2 * math.pi) - z * math.erfc(z / math.sqrt(2)) / 2
        return (a * slope - d * width * tail) / math.hypot(1, a)

    return Decimal(f"{maximiser(rough_bound, 0.01, 0.499999, 1e-5):.6f}")


def ceiling(d: int) -> arb:
    """√5/d, which no network of any depth beats (L13)."""
    return arb(5).sqrt() / d


class Best(NamedTuple):
    """A lower bound on D₃, and the parts of the witness that show it."""

    bound: arb
    clip: Decimal
    neuron_bias: Decimal | None = None
    network: Weights | None = None


def best_network(d: int, sigma: arb, scaled_bias: Decimal, shallow: Bounds, bits: int) -> Best:
    """The best of L12's network, a symmetric one that a search finds, and a single neuron."""
    clip = best_clip(d, sigma)
    best = Best(clipping_bound(d, sigma, clip), clip)
    found = small_networks.proved_bound(d, sigma)
    if found is not None and found.bound > best.bound:
        best = Best(found.bound, clip, None, found.network)
    if best.bound > shallow.above:
        return best
    # A neuron is itself a three-layer network (L30).
    beta, gap = scaled_bias, shallow.below
    if d % 2:
        beta = two_layer.best_neuron_bias(d, sigma, scaled_bias)
        gap = two_layer.neuron_gap(d, sigma, beta, bits)
    neuron = gap / _norm(d, beta)
    return best if best.bound > neuron else Best(neuron, clip, beta)


def _norm(d: int, scaled_bias: Decimal) -> arb:
    """The path norm with bias of a neuron on the diagonal."""
    return (1 + ball(scaled_bias) ** 2 / d).sqrt()
