"""D₂ at odd d for the paper's factor: its best bias, and sharper bounds (L5, L29)."""

import math
from collections.abc import Callable
from decimal import Decimal

from flint import arb, fmpq

from ..arithmetic.balls import Real, precision
from ..search.optimisers import maximiser
from .lattice import absolute_integral

# |γ_n(s, β)|, to so many bits.
Size = Callable[[int, Real, Decimal, int], arb]

# L29 takes 3d/2 exact steps, and gains less than 1% by then.
_MAX_D_OF_L29 = 1001
_SEARCH_BITS = 30


def closed_form(d: int) -> arb:
    """P_d/√d, which bounds D₂ for every σ (L5)."""
    return absolute_integral(d) / arb(d).sqrt()


def best_bias(size: Size, d: int, s: arb, without_norm: Decimal | None) -> Decimal:
    """About the β at which |γ_d| is largest or, if that β is given, |γ_d|/√(d+β²)."""
    values: list[arb] = []

    def at(beta: float) -> float:
        """Over the first value, as the values themselves can be too small for floats."""
        values.append(size(d, lambda: s, Decimal(f"{beta:.7g}"), _SEARCH_BITS))
        return float(values[-1] / values[0])

    with precision(64):
        if without_norm is None:
            # It is a quarter period at the integrand's peak, which the Gaussian pulls toward 0.
            stretch = math.sqrt(1 + 1.5 * float(s) ** 2 / d)
            best = maximiser(lambda x: at(x * stretch), 1.1, 1.7, 0.02) * stretch
        else:

            def height(log_beta: float) -> float:
                return at(math.exp(log_beta)) / math.sqrt(d + math.exp(2 * log_beta))

            best = math.exp(maximiser(height, -1, math.log(without_norm), 0.02))
    return Decimal(f"{best:.7g}")


def _deepest_dip(n: int, points: int) -> fmpq:
    """The largest −p_x/p₀ of L8 for 0 ≤ x ≤ points, or 0 if that is larger. n is even."""
    before, value, dip = fmpq(1), fmpq(n + 2, 3 * n), fmpq(0)
    for x in range(1, points):
        before, value = value, (2 * (n + 2) * value - (3 * n - 2 * x) * before) / (3 * n + 2 * x)
        dip = max(dip, -value)
    return dip


def _odd_bound(size: Size, d: int, s: arb, points: int, bits: int) -> arb:
    """√d times L29's bound, if `points` is 3(d−1)/2, past which L8's values vanish."""
    wider = s * arb(2).sqrt()
    damped = size(d + 1, lambda: wider, Decimal(0), bits)
    return (absolute_integral(d - 1) * damped * arb(1 + _deepest_dip(d - 1, points)) / 2).sqrt()


def sharpened(size: Size, d: int, s: arb, above: arb, bits: int) -> arb:
    """The least of three bounds on √d·D₂: the one given, L5's and L29's."""
    points = 3 * (d - 1) // 2
    # A few points and few bits give at most L29's bound, which shows when it cannot win.
    if d <= _MAX_D_OF_L29 and not _odd_bound(size, d, s, min(points, 24), 16) > above:
        above = above.min(_odd_bound(size, d, s, points, bits))
    return above.min(absolute_integral(d))
