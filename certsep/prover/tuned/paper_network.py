"""The paper's three-layer network (L11)."""

from fractions import Fraction

from flint import arb

from ..arithmetic.balls import Bounds, ball
from ..arithmetic.gaussian import tail_moment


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
