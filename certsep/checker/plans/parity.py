"""Plans for a product pair's distances."""

import math
from decimal import Decimal


def lattice(s: float, nats: float) -> tuple[float, float]:
    """The T of L8 and the target of each Gaussian tail. T is 0 where L9 is cheaper."""
    if s >= nats**0.2 / 2:  # As measured.
        return 0.0, nats
    nats += 8  # The smoothing takes γ below P_n by less than this.
    return s * math.sqrt(2 * nats), nats


def tail_nats(d: int, nats: float, log_sigma: float, clip: Decimal) -> float:
    """For the R of L11 and L12, whose error, times σ, is compared with a bound as small as a/d²."""
    return nats + 2 * math.log(d) + 10 + max(0.0, log_sigma) + max(0, -3 * clip.adjusted() - 3)
