"""Plans for the parity pair."""

import math
from fractions import Fraction

from ..arithmetic.interval import Interval


def lattice_plan(s: Interval, nats: float) -> tuple[Fraction, float] | None:
    """The T of L8 and the target of each Gaussian tail, or None where L9 is cheaper."""
    if s.estimate() >= nats**0.2 / 2:  # As measured.
        return None
    nats += 8  # The smoothing takes γ below P_n by less than this.
    return Fraction(s.estimate() * math.sqrt(2 * nats)), nats


def tail_nats(d: int, nats: float) -> float:
    """For the R of L11 and L12, whose error is compared with a bound as small as x₀/d²."""
    return nats + 2 * math.log(d) + 10


def best(bounds: list[tuple[Interval, set[int]]], side: int = 1) -> tuple[Interval, set[int]]:
    """The largest of some lower bounds or, on the side −1, the least of some upper bounds."""
    return max(bounds, key=lambda bound: (bound[0] * side).lo)
