"""The paper's three-layer network (L11)."""

from fractions import Fraction
from functools import lru_cache

from flint import arb, ctx

from ..arithmetic.balls import Bounds, ball, precision
from ..arithmetic.gaussian import tail_moment


def network_gap(d: int, sigma: arb, x0: Fraction) -> Bounds:
    """The gap of the paper's network F (L11)."""
    z = ball(x0) / sigma
    return Bounds((2 - 4 * d * tail_moment(z) / z).max(0), arb(2))


@lru_cache(maxsize=16)
def _knot_norms(x0: Fraction, bits: int) -> arb:
    """Their sum over x₀, which no d changes. The negative centres mirror the positive ones."""
    with precision(bits):
        step = ball(x0)
        knots = (arb(centre) / 2 + j * step for centre in (1, 3) for j in (-2, -1, 1, 2))
        return 2 * sum(((1 + knot * knot).sqrt() for knot in knots), arb(0)) / step


def path_norm(d: int, x0: Fraction) -> arb:
    """The path norm of F, with bias (L11)."""
    return 4 * d * ((d + 1) // 2) * _knot_norms(x0, ctx.prec) + (d * d + 1)
