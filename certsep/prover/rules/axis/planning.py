"""A factor as the rule of L37 takes it, and sizes for that rule. The functions only choose."""

import math
from typing import Any, NamedTuple

from ...arithmetic.balls import LOG2

MOST_NODES = 1 << 17  # that are evaluated, which keeps the arrays below 100 MB
MOST_COORDINATES = 1 << 20  # L38 needs this
MOST_POWER = 8  # so that k^(power+1) is far from overflow
DOUBLE_BITS = 42  # about what doubles give, after what they lose
_MOST_COLUMNS = 64  # Longer rows are no quicker, by timing.
# G(b) falls about as a Gaussian whose variance is this times fall/order. Less is safe.
_SPREAD = 3.4


class Spectrum(NamedTuple):
    """The f of L37, with each number the nearest double."""

    multiples: tuple[float, ...]
    amplitudes: tuple[float, ...]
    mirror: int  # f is a sum of sines if this is −1, of cosines if 1, and else of exponentials.
    reach: float  # the largest size of a centre
    log_kappa: float  # at least log sup|m_w|
    # For plans: in a random direction, |m_w(u)| is about exp(log_lead − fall·u²)·u^order.
    order: int
    log_lead: float
    fall: float

    def quarter_turns(self, d: int, power: int) -> int:
        """The power of i in F, for an activation that adds none."""
        return d * (self.mirror < 0) - power - 1

    def summit(self, d: int, power: int, variance: Any, rate: Any = 0) -> Any:
        """About where the integrand is largest, if the noise and the kernel fall like this."""
        rise, curvature = max(self.order * d - power - 1, 1), 2 * self.fall + variance
        return 2 * rise / (rate + (rate * rate + 4 * rise * curvature) ** 0.5)

    def log_height(self, d: int, power: int, variance: Any, rate: Any, library: Any = math) -> Any:
        """About log(∫|F|/∏|θᵢ|^order), and rather too small than too large."""
        t, curvature = self.summit(d, power, variance, rate), 2 * self.fall + variance
        top = (self.order * d - power - 1) * library.log(t) - (curvature * t / 2 + rate) * t
        width = library.log(curvature + rate / t) / -2
        return top + width + d * self.log_lead + math.lgamma(power + 1)

    def cancellation(self, variance: Any) -> Any:
        """The sum loses about this many nats, times b²."""
        return 0.5 / (_SPREAD * self.fall / self.order + variance)

    def extents(
        self, d: int, power: int, sigma: Any, log_tolerance: Any, library: Any = math
    ) -> tuple[Any, Any]:
        """The clearance and the end at which each remainder is about the tolerance.

        With NumPy as the `library`, σ, the tolerance and both results are arrays.
        """
        larger = max if library is math else library.maximum

        def deviations(nats: Any) -> Any:
            """About the z at which exp(−z²/2)/z^power is exp(−nats)."""
            square = larger(2 * nats, 2)
            return library.sqrt(larger(square - power * library.log(square) + 1, 2))

        nats = math.lgamma(power + 1) + power * library.log(sigma) - log_tolerance
        return deviations(nats + 1) * sigma, deviations(nats + d * self.log_kappa) / sigma


def columns_for(count: float) -> int:
    """A power of two. A grid that is nearly square takes the fewest sines."""
    return min(_MOST_COLUMNS, 1 << max(1, round(math.log(count + 1) / LOG2 / 2)))


def doubles_work(d: int, count: float) -> float:
    """The work of `count` nodes in doubles, for two sines: a fit to timings, in microseconds."""
    return 50 + (d + 12) * (0.001 * count + 0.03 * math.sqrt(count))
