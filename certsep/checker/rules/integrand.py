"""The integrand f of L36, which covers both pairs and a single Gaussian."""

from collections import defaultdict
from collections.abc import Iterable

from ..arithmetic.interval import Interval


class Integrand:
    """exp(γ + iω + σ²s²/2 − sb) α! (s − ik)^(−α−1) ∏ sinh(sθ) cosh(sθ/2), for positive θ."""

    def __init__(
        self,
        log_factor: Interval,
        sigma: Interval,
        bias: Interval,
        power: int,
        coordinates: Iterable[tuple[Interval, int]] = (),
        wave: tuple[Interval, Interval] | None = None,
    ) -> None:
        """Each coordinate comes with the number of times that it occurs. `wave` is (k, ω)."""
        zero = sigma.precision(0)
        self.log_factor, self.sigma, self.bias, self.power = log_factor, sigma, bias, power
        self.is_real = wave is None
        self.shift, self.phase = wave or (zero, zero)
        self.coordinates: dict[int, list[Interval]] = defaultdict(list)
        for theta, count in coordinates:
            self.coordinates[count].append(theta)
        classes = self.coordinates.items()
        self.d = sum(count * len(thetas) for count, thetas in classes)
        self.support = sum((count * sum(thetas, zero) for count, thetas in classes), zero) * 3 / 2
        self.is_entire = self.is_real and self.d > power
