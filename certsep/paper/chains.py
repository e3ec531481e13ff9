"""What the paper's own method proves once its constants are right (docs/corrections.md)."""

from flint import arb

from ..prover.arithmetic.gaussian import density
from ..prover.pairs.constants import kappa, parity_sigma, sine_sigma
from .sine_terms import cap_bound, decay, middle_bound

# Below it, the window [ℓ−1, ℓ+1] of (86) reaches under t = 1.
LEAST_D_FOR_L = 4


def _hypot(x: arb, y: arb) -> arb:
    return (x * x + y * y).sqrt()


def parity_upper(d: int) -> arb:
    """U, an upper bound on the parity pair's D₂ (C7)."""
    sigma, k = parity_sigma(d), kappa()
    root, root_e = arb(d).sqrt(), arb.const_e().sqrt()
    b = d + root
    slope = _hypot(
        sigma * sigma + 1.25 + b * b + 3 * d * sigma / (k * root_e) + d * (9 * d - 5) / (4 * k * k),
        2 * b * sigma / root_e + 3 * d * b / k,
    )
    tail = _hypot(2 / arb.const_e() + 3 * d / (2 * sigma * k * root_e), b / (sigma * root_e))
    small_bias = 2 / arb.pi() * k**d * (slope + tail)
    return small_bias.max(sigma * density((d - root / 2) / sigma))


def _first_bound(ell: arb, sigma: arb) -> arb:
    """Lemma 14's first bound as corrected, over |b| (C5)."""
    return 2 * arb(2).sinh() * decay(ell, sigma)


def sine_lower(d: int) -> arb | None:
    """L, a lower bound on the sine pair's D₂ (C8). It may be negative, and is None for d < 4."""
    if d < LEAST_D_FOR_L:
        return None
    sigma, ell, epsilon = sine_sigma(d), arb(d).sqrt(), arb(d) ** -2
    oscillating = (
        (1 - epsilon) * arb.const_sqrt_pi() * sigma / (ell + 1) ** 2
        - 2 * decay(2 * ell - 1, sigma) / (ell - 1) ** 2
        - arb.pi() / (2 * ell) * _first_bound(ell, sigma)
        - middle_bound(ell, sigma)
        - (2 * arb.pi()).sqrt() * sigma * epsilon
    )
    return oscillating / arb.pi() - ell * decay(ell, sigma) / sigma**2


def mmd_upper(d: int) -> arb:
    """M, an upper bound on the sine pair's D_H (C9)."""
    sigma, ell = sine_sigma(d), arb(d).sqrt()
    oscillating = (
        4 * arb.pi() * sigma * sigma * cap_bound(d, ell, sigma)
        + _first_bound(ell, sigma) ** 2
        + 3 * middle_bound(ell, sigma) ** 2 / (d * (d + 2))
    )
    return 2 * ((decay(ell, sigma) / sigma**2) ** 2 + oscillating / arb.pi() ** 2).sqrt()
