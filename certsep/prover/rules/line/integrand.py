"""The Fourier integrand F of L4 in any direction: its values, and the bounds of L28."""

import math
from collections.abc import Sequence
from operator import mul
from typing import Any

from flint import acb, acb_mat, arb, arb_mat

from ....inputs.directions import Direction
from ...arithmetic.balls import ball
from ...arithmetic.gaussian import Ball


def unit_sizes(theta: Direction) -> list[tuple[arb, int]]:
    """Each |θᵢ| of the unit vector, and how often it occurs."""
    sizes = [(ball(size), count) for size, count in theta.sizes]
    scale = sum((size * size * count for size, count in sizes), arb(0)).rsqrt()
    return [(size * scale, count) for size, count in sizes]


def _harmonics(half: arb, points: Sequence[Ball]) -> list[Ball]:
    """sin x, sin 3x, cos 3x and cos x, for x = half·point at each point in turn."""
    values: list[Ball] = []
    three, four = arb(3), arb(4)
    for point in points:
        sin, cos = (point * half).sin_cos()
        values += sin, sin * (three - four * sin * sin), cos * (four * cos * cos - three), cos
    return values


class Integrand:
    """F, for the direction with coordinates |θᵢ|."""

    def __init__(self, theta: Direction, sigma: arb, b: arb, power: int) -> None:
        self.halves = [(size / 2, count) for size, count in unit_sizes(theta)]
        self.d, self.sigma, self.b, self.power = theta.d, sigma, b, power

    def _products(self, matrix: Any, starts: Sequence[Ball], offsets: Sequence[arb]) -> list[Ball]:
        """∏ 2m(tθᵢ) at t = start + offset, for each start and each offset.

        2m(2x) = sin x + sin 3x, so the addition formula makes each factor a product of matrices.
        """
        products, backwards = None, offsets[::-1]
        for half, count in self.halves:
            left = matrix(len(starts), 4, _harmonics(half, starts))
            # Reversed, each row has a cosine where the left has a sine.
            right = matrix(len(offsets), 4, _harmonics(half, backwards)[::-1]).transpose()
            factors = (left * right).entries()
            if count > 1:
                factors = [factor**count for factor in factors]
            products = factors if products is None else list(map(mul, products, factors))
        return products or []

    def real_parts(self, starts: Sequence[arb], offsets: Sequence[arb], y: float) -> list[arb]:
        """Re F(start + offset − iy), for each start and each offset."""
        order, b, decay = self.power + 1, self.b, self.sigma * self.sigma / -2
        quarter_turns, scale = (self.d - order) % 4, arb((1, 1 - self.d))
        if y:
            shifted, phase = [acb(start, -y) for start in starts], acb(1j**quarter_turns) * scale
            points, turn = (start + offset for start in shifted for offset in offsets), acb(0, -b)
            return [
                (phase * product * ((decay * t + turn) * t).exp() / t**order).real
                for product, t in zip(
                    self._products(acb_mat, shifted, offsets), points, strict=True
                )
            ]
        wave = arb.sin if quarter_turns % 2 else arb.cos
        scale *= -1 if quarter_turns >= 2 else 1
        nodes = (start + offset for start in starts for offset in offsets)
        return [
            scale * product * wave(b * t) * (decay * t * t).exp() / t**order
            for product, t in zip(self._products(arb_mat, starts, offsets), nodes, strict=True)
        ]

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
        """L28.1: a bound on |F| over 0 ≤ start ≤ τ ≤ end, which must exclude t = 0."""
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

    def opening(self, end: arb) -> arb:
        """A bound on |F| over 0 ≤ τ ≤ end, by L28.1, or L28.4 on the real axis."""
        d, power = self.integrand.d, self.integrand.power
        if self.y > 0:
            return self.block(arb(0), end)
        if not (self.y.is_zero() and d > power):
            return arb.pos_inf()
        sizes = math.prod(((2 * half) ** count for half, count in self.integrand.halves), start=1)
        return 2 * end ** (d - power - 1) * sizes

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
