"""One integral by the rule of L37, in floats."""

from collections.abc import Sequence
from functools import lru_cache

from ...arithmetic.balls import Real, precision
from ...arithmetic.seeds import SEED_BITS, to_double, unit_doubles
from ..masses import MASSES

SPECTRUM = MASSES.spectrum


@lru_cache(maxsize=256)
def _extents(d: int, power: int, sigma: float, log_tolerance: float) -> tuple[float, float]:
    return SPECTRUM.extents(d, power, sigma, log_tolerance)


class Problem:
    """G(b) for the direction of `sizes`, which are positive. Its floats are as L38 needs them."""

    def __init__(self, sizes: Sequence[int], sigma: Real, b: Real, power: int) -> None:
        self.sizes = sorted(sizes)
        self.d, self.sigma, self.b, self.power = len(sizes), sigma, b, power
        self.theta = unit_doubles(self.sizes)
        self.reach = SPECTRUM.reach * sum(self.theta)
        with precision(SEED_BITS):
            self.rough_sigma, self.rough_b = to_double(sigma()), to_double(b())

    def extents(self, log_tolerance: float) -> tuple[float, float]:
        """The clearance and the end. The tolerance is rounded, so that many integrals share it."""
        return _extents(self.d, self.power, self.rough_sigma, log_tolerance // 2 * 2)

    def period(self, clearance: float) -> float:
        """About the L that leaves the clearance between the centres and the nearest image."""
        return self.rough_b + self.reach + clearance
