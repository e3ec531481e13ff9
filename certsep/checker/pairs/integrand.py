"""The integrand f of L36, which covers every pair and activation, and a single Gaussian."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..activations import Activation
from ..arithmetic.interval import Interval
from .factor import Factor, Product


class Wave(NamedTuple):
    """The g, k and ω of L36."""

    centre: Interval
    shift: Interval
    phase: Interval


class Integrand:
    """exp(γ + iω + σ²(s − ig)²/2 − sb)·K(s − ik)·∏ M(sθ). A coordinate comes with its count."""

    def __init__(
        self,
        log_factor: Interval,
        sigma: Interval,
        bias: Interval,
        activation: Activation,
        factor: Factor | None = None,
        coordinates: Iterable[tuple[Interval, int]] = (),
        wave: Wave | None = None,
    ) -> None:
        self.log_factor, self.sigma, self.bias = log_factor, sigma, bias
        self.activation, self.factor = activation, factor
        self.is_real, self.wave = wave is None, wave or Wave(*[sigma.precision(0)] * 3)
        self.coordinates: dict[int, list[Interval]] = defaultdict(list)
        for theta, count in coordinates:
            self.coordinates[count].append(theta)
        d = sum(count * len(thetas) for count, thetas in self.coordinates.items())
        self.has_pole = not (factor and self.is_real and d * factor.order > activation.degree)

    def products(self, y: Interval) -> dict[int, Product]:
        """For each count, the product of the M(sθ) that have it, on the line Re s = y."""
        factor = self.factor
        return {n: factor.along(x, y) for n, x in self.coordinates.items()} if factor else {}

    def slope(self, y: Interval) -> Interval:
        """The largest exponent of the product on this side of 0, less b."""
        factor = self.factor
        tops = (n * factor.top(x, y) for n, x in self.coordinates.items()) if factor else ()
        return sum(tops, -self.bias)
