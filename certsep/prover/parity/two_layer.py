"""D₂ of the parity pair (L5, L7)."""

from decimal import Decimal

from flint import arb

from ..balls import Bounds, ball, precision
from ..search import maximiser
from .diagonal import gamma
from .lattice import absolute_integral


def closed_form(d: int) -> arb:
    """P_d/√d, which bounds D₂ for every σ (L5)."""
    return absolute_integral(d) / arb(d).sqrt()


def best_scaled_bias(d: int, sigma: arb) -> Decimal:
    """About the β = b√d at which |g| is largest on the diagonal."""
    if d % 2 == 0:
        return Decimal(0)
    s = sigma * arb(d).sqrt()

    def size(beta: float) -> arb:
        return abs(gamma(d, lambda: s, lambda: arb(beta), 30))

    scale = size(1.3)
    with precision(64):
        best = maximiser(lambda beta: float(size(beta) / scale), 1.1, 1.7, 0.02)
    return Decimal(f"{best:.6f}")


def two_layer(d: int, sigma: arb, scaled_bias: Decimal, bits: int) -> arb | Bounds:
    """D₂: exactly for even d, and between two bounds for odd d (L7)."""
    root = arb(d).sqrt()
    s = sigma * root

    def size(n: int, beta: Decimal | int) -> arb:
        return abs(gamma(n, lambda: s, lambda: ball(beta), bits)) / root

    if d % 2 == 0:
        return size(d, 0)
    cauchy_schwarz = (size(d - 1, 0) * size(d + 1, 0)).sqrt()
    return Bounds(size(d, scaled_bias), cauchy_schwarz.min(closed_form(d)))
