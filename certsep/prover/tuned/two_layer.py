"""D₂ of the parity pair with ReLU (L5, L7, L29)."""

import math
from decimal import Decimal

from flint import arb, fmpq

from ..arithmetic.balls import Bounds, ball, precision
from ..search.optimisers import maximiser
from .diagonal import gamma
from .lattice import absolute_integral

# L29 takes 3d/2 exact steps, and gains less than 1% by then.
_MAX_D_OF_L29 = 1001
_SEARCH_BITS = 30


def closed_form(d: int) -> arb:
    """P_d/√d, which bounds D₂ for every σ (L5)."""
    return absolute_integral(d) / arb(d).sqrt()


def _size(n: int, s: arb, beta: arb, bits: int) -> arb:
    return abs(gamma(n, lambda: s, lambda: beta, bits))


def neuron_gap(d: int, sigma: arb, scaled_bias: Decimal, bits: int) -> arb:
    """|g| on the diagonal, at b = β/√d."""
    root = arb(d).sqrt()
    return _size(d, sigma * root, ball(scaled_bias), bits) / root


def best_scaled_bias(d: int, sigma: arb) -> Decimal:
    """About the β at which |g| is largest on the diagonal."""
    if d % 2 == 0:
        return Decimal(0)
    # It is a quarter period at the integrand's peak, which the Gaussian pulls toward 0.
    s, stretch = sigma * arb(d).sqrt(), math.sqrt(1 + 1.5 * float(sigma) ** 2)
    with precision(64):
        scale = _size(d, s, arb(1.3 * stretch), _SEARCH_BITS)

        def height(beta: float) -> float:
            return float(_size(d, s, arb(beta * stretch), _SEARCH_BITS) / scale)

        return Decimal(f"{maximiser(height, 1.1, 1.7, 0.02) * stretch:.7g}")


def best_neuron_bias(d: int, sigma: arb, scaled_bias: Decimal) -> Decimal:
    """About the β at which |g|/√(1+b²) is largest on the diagonal, for odd d."""
    with precision(128):
        s, top = sigma * arb(d).sqrt(), float(scaled_bias)
        scale = _size(d, s, arb(top), _SEARCH_BITS)

        def height(log_beta: float) -> float:
            beta = math.exp(log_beta)
            return float(_size(d, s, arb(beta), _SEARCH_BITS) / scale) / math.sqrt(d + beta * beta)

        return Decimal(f"{math.exp(maximiser(height, -1, math.log(top), 0.02)):.7g}")


def _deepest_dip(n: int, points: int) -> fmpq:
    """The largest −p_x/p₀ of L8 for 0 ≤ x ≤ points, or 0 if that is larger. n is even."""
    before, value, dip = fmpq(1), fmpq(n + 2, 3 * n), fmpq(0)
    for x in range(1, points):
        before, value = value, (2 * (n + 2) * value - (3 * n - 2 * x) * before) / (3 * n + 2 * x)
        dip = max(dip, -value)
    return dip


def _odd_bound(d: int, s: arb, points: int, bits: int) -> arb:
    """√d times L29's bound, if `points` is 3(d−1)/2, past which L8's values vanish."""
    damped = _size(d + 1, s * arb(2).sqrt(), arb(0), bits)
    return (absolute_integral(d - 1) * damped * arb(1 + _deepest_dip(d - 1, points)) / 2).sqrt()


def distance(d: int, sigma: arb, scaled_bias: Decimal, bits: int) -> Bounds:
    """D₂: the two bounds are one number for even d (L7)."""
    below = neuron_gap(d, sigma, scaled_bias, bits)
    if d % 2 == 0:
        return Bounds(below, below)
    root = arb(d).sqrt()
    s, points = sigma * root, 3 * (d - 1) // 2
    above = (_size(d - 1, s, arb(0), bits) * _size(d + 1, s, arb(0), bits)).sqrt()
    # A few points and few bits give at most L29's bound, which shows when it cannot win.
    if d <= _MAX_D_OF_L29 and not _odd_bound(d, s, min(points, 24), 16) > above:
        above = above.min(_odd_bound(d, s, points, bits))
    return Bounds(below, (above / root).min(closed_form(d)))
