"""A factor as the rule of L37 takes it, and sizes for that rule. The functions only choose."""

import math
from typing import Any, NamedTuple

from ...arithmetic.balls import LOG2

MOST_NODES = 1 << 17  # that are evaluated, which keeps the arrays below 100 MB
MOST_COORDINATES = 1 << 20  # L38 needs this
MOST_POWER = 8  # so that k^(power+1) is far from overflow
MOST_LIMBS, _FEWEST_LIMBS = 24, 3  # L39 needs these
# With K limbs, an error is about that in doubles times 2^(_LIMB_LOSS − 24K)·k·√d/ROUNDOFF.
_LIMB_LOSS = 4
DOUBLE_BITS = 42  # about what doubles give, after what they lose
_MOST_COLUMNS = 64  # Longer rows are no quicker, by timing.
# G(b) falls about as a Gaussian whose variance is this times fall/order. Less is safe.
_SPREAD = 3.4


class Spectrum(NamedTuple):
    """The f of L37."""

    # Each ν, with the amplitudes of its cosine and its sine, times the denominator. ν₁ is not 0.
    harmonics: tuple[tuple[int, int, int], ...]
    denominator: int
    mirror: int  # f is a sum of sines if this is −1, of cosines if 1, and else complex.
    reach: float  # the largest size of a centre
    log_kappa: float  # at least log sup|m_w|
    # For plans: in a random direction, |m_w(u)| is about exp(log_lead − fall·u²)·u^order.
    order: int
    log_lead: float
    fall: float

    @property
    def first_multiple(self) -> float:
        """ν₁, as the nearest double."""
        return self.harmonics[0][0] / self.denominator

    @property
    def width(self) -> float:
        """The work of a factor, over that of two sines."""
        return len(self.harmonics) / (2 if self.mirror else 1)

    def amplitudes(self, quarter_turns: int) -> list[Any]:
        """Times the denominator, as [real part, the wave or f, harmonic, cosine or sine]."""
        one, others = self.denominator, [(0, 0)] * (len(self.harmonics) - 1)
        real, imaginary = ((0, one), (one, 0)) if quarter_turns % 2 else ((one, 0), (0, -one))
        if self.mirror:
            return [[[real, *others], [(cos, sin) for _, cos, sin in self.harmonics]]]
        return [
            [[real, *others], [(cos, 0) for _, cos, _ in self.harmonics]],
            [[imaginary, *others], [(0, sin) for _, _, sin in self.harmonics]],
        ]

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


def limbs_for(d: int, depth: float) -> int:
    """The limbs that leave the rounding so many bits below the terms."""
    return max(_FEWEST_LIMBS, math.ceil((depth + math.log2(d) / 2 + _LIMB_LOSS) / 24))


def limbs_work(d: int, count: float, rows: float, limbs: float) -> float:
    """The work of `count` nodes in limbs, among the first `rows` rows."""
    return float(400 + count + d * (3 + (limbs / 6) ** 1.5 * (4 + 0.05 * count + 0.1 * rows)))
