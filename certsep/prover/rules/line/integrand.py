"""The Fourier integrand F of L4 and L45: its values, and the bounds of L28."""

import math
from collections.abc import Sequence
from typing import Any

from flint import acb, arb

from ...activations import Kernel
from ..interface import Projection

SIDE = 64  # of a grid of nodes that is evaluated at once


class Integrand:
    """F, at the current precision."""

    def __init__(self, law: Projection, kernel: Kernel, b: arb) -> None:
        self.transform, self.kernel, self.b = law.transform(), kernel, b
        self.has_pole = law.order <= kernel.power

    def real_parts(self, starts: Sequence[arb], offsets: Sequence[arb], y: float) -> list[arb]:
        """Re F(start + offset − iy), for each start and each offset."""
        kernel, b, decay = self.kernel, self.b, self.transform.variance / -2
        order, shifted = kernel.power + 1, [acb(start, -y) for start in starts] if y else starts
        points: list[Any] = [start + offset for start in shifted for offset in offsets]
        products: list[Any] = self.transform.products(shifted, offsets)
        if not kernel.homogeneous:
            i = acb(0, 1)
            products = [x * kernel.multiplier(i * t) for x, t in zip(products, points, strict=True)]
        pairs, turns = (
            zip(products, points, strict=True),
            (self.transform.quarter_turns - order) % 4,
        )
        if type(products[0]) is arb:
            wave, sign = arb.sin if turns % 2 else arb.cos, arb(-1 if turns >= 2 else 1)
            return [sign * x * wave(b * t) * (decay * t * t).exp() / t**order for x, t in pairs]
        phase, turn = acb(1j**turns), acb(0, -b)
        return [(phase * x * ((decay * t + turn) * t).exp() / t**order).real for x, t in pairs]

    def node_sum(self, y: float, rows: Sequence[int], columns: int, spacing: arb) -> arb:
        """What the `columns` nodes from each row's index on add to G, by the rule of L4.2."""
        total, offsets = arb(0), [spacing * (j + 0.5) for j in range(columns)]
        for first in range(0, len(rows), SIDE):
            starts = [spacing * row for row in rows[first : first + SIDE]]
            total += sum(self.real_parts(starts, offsets, y))
        return total * spacing * math.factorial(self.kernel.power) / arb.pi()


class Line:
    """Upper bounds on |F| along the line Im t = −y (L28)."""

    def __init__(self, integrand: Integrand, y: float) -> None:
        self._kernel, self._y = integrand.kernel, arb(y)
        self._allowed = y > 0 or (y < 0 and not integrand.has_pole)
        self._envelope = integrand.transform.envelope(self._y)
        self._scale = (-integrand.b * y).exp()

    def _height(self, start: arb, end: arb | None) -> arb:
        height = self._scale * self._envelope(start, end)
        return height if self._kernel.homogeneous else height * self._kernel.bound(self._y, start)

    def block(self, start: arb, end: arb) -> arb:
        """L28.1: a bound on |F| over 0 ≤ start ≤ τ ≤ end. It is not finite if that holds t = 0."""
        distance = (self._y * self._y + start * start).sqrt()
        return self._height(start, end) / distance ** (self._kernel.power + 1)

    def beyond(self, start: arb) -> arb:
        """L28.2: a bound on Δ·Σ|F| over the nodes past start, a positive multiple of Δ."""
        return self._height(start, None) / (self._kernel.power * start**self._kernel.power)

    def whole(self) -> arb:
        """B(y) of L28.3, or infinity on a line that the pole at 0 rules out."""
        if not self._allowed:
            return arb.pos_inf()
        power = self._kernel.power
        return math.factorial(power) * self._height(arb(0), None) / (2 * abs(self._y) ** power)
