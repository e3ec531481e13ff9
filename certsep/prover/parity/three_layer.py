"""D₃ of the parity pair, and the two networks that bound it from below (L11, L12, L13)."""

import math
from decimal import Decimal
from fractions import Fraction

from flint import arb

from ..balls import Bounds, ball
from ..gaussian import tail_moment
from ..search import maximiser


def network_gap(d: int, sigma: arb, x0: Fraction) -> Bounds:
    """The gap of the paper's network F (L11)."""
    z = ball(x0) / sigma
    return Bounds(2 - 4 * d * tail_moment(z) / z, arb(2))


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


def neuron_bound(d: int, sigma: arb, clip: Decimal) -> arb:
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


def three_layer(d: int, sigma: arb, clip: Decimal, gap: Bounds, norm: arb) -> Bounds:
    """D₃, between the better of the two networks and L13's bound."""
    return Bounds(neuron_bound(d, sigma, clip).max(gap.below / norm), 2 / arb(d).sqrt())
