"""The Fourier integrand F of L4 in any direction: its values, and the bounds of L28."""

import math

from flint import acb, arb

from ...format.parameters import Direction
from ..balls import ball


def unit_sizes(theta: Direction) -> list[tuple[arb, int]]:
    """Each |θᵢ| of the unit vector, and how often it occurs."""
    sizes = [(ball(size), count) for size, count in theta.sizes]
    scale = sum((size * size * count for size, count in sizes), arb(0)).rsqrt()
    return [(size * scale, count) for size, count in sizes]


class Integrand:
    """F, for the direction with coordinates |θᵢ|."""

    def __init__(self, theta: Direction, sigma: arb, b: arb, power: int) -> None:
        self.halves = [(size / 2, count) for size, count in unit_sizes(theta)]
        self.d, self.sigma, self.b, self.power = theta.d, sigma, b, power
        self._decay = sigma * sigma / -2
        self._factor = acb(1j ** ((theta.d - power - 1) % 4)) * arb((1, theta.d + 1))

    def __call__(self, tau: arb, y: float) -> acb:
        """F(τ − iy)."""
        t = acb(tau, -y) if y else tau
        product: arb | acb = arb(1)
        for half, count in self.halves:
            sin = (t * half).sin()
            factor = sin - sin * sin * sin
            product *= factor if count == 1 else factor**count
        rest = ((self._decay * t + acb(0, -self.b)) * t).exp() / t ** (self.power + 1)
        return self._factor * product * rest

    def line(self, y: float) -> "Line":
        """The line Im t = −y."""
        return Line(self, y)


class Line:
    """Upper bounds on |F| along one horizontal line (L28)."""

    def __init__(self, integrand: Integrand, y: float) -> None:
        self.integrand, self.y = integrand, arb(y)
        self._factors = []
        zero, everywhere = arb(0), arb(1)
        for half, count in integrand.halves:
            sinh = (half * y).sinh()
            lift = sinh * sinh
            peak = ((1 - lift) / 3).max(zero)
            self._factors.append((half, count, lift, 1 + lift, peak))
            everywhere *= ((peak + lift) * (1 + lift - peak) ** 2) ** count
        self._everywhere = everywhere
        exponent = (integrand.sigma * y) ** 2 / 2 - integrand.b * y if y else zero
        self._scale = exponent.exp() * arb((1, integrand.d + 1))

    def _envelope(self, squared_product: arb, start: arb) -> arb:
        gaussian = ((self.integrand.sigma * start) ** 2 / -2).exp()
        return self._scale * squared_product.abs_upper().sqrt() * gaussian

    def block(self, start: arb, end: arb) -> arb:
        """L28.1: a bound on |F| over 0 < start ≤ τ ≤ end."""
        span, product = start.union(end), arb(1)
        for half, count, lift, top, peak in self._factors:
            sin = (span * half).sin()
            least, most = sin.abs_lower(), sin.abs_upper()
            q = peak.min(most * most).max(least * least)
            cos = top - q
            factor = (q + lift) * cos * cos
            product *= factor if count == 1 else factor.abs_upper() ** count
        distance = (self.y * self.y + start * start).sqrt()
        return self._envelope(product, start) / distance ** (self.integrand.power + 1)

    def beyond(self, start: arb) -> arb:
        """L28.2: a bound on Δ·Σ|F| over the nodes past start, a positive multiple of Δ."""
        power = self.integrand.power
        return self._envelope(self._everywhere, start) / (power * start**power)

    def whole(self) -> arb:
        """B(y) of L28.3, or infinity on a line that the pole at 0 rules out."""
        power = self.integrand.power
        if self.y.is_zero() or (self.integrand.d <= power and not self.y > 0):
            return arb.pos_inf()
        envelope = self._envelope(self._everywhere, arb(0))
        return math.factorial(power) * envelope / (2 * abs(self.y) ** power)
