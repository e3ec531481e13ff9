"""The sine pair behind the rules' interface. A power has a closed form (L14)."""

import math
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any

from flint import acb, arb

from ....format.pairs import SinePair
from ....inputs.directions import Direction
from ...activations import Kernel
from ...arithmetic.balls import Real, ball, precision
from ...arithmetic.gaussian import moments, oscillating_tail_moment
from ...arithmetic.refinement import Budget, Spread, erfc_work, run_cheapest
from ...rules.interface import Envelope, Neuron
from ...rules.line.contour import Contour
from ..scales import sine_scales

_NODE_WORK, _SEARCH_NODES = 10, 60  # by timing


class _Transform:
    """ψ in balls, from σ, k = K|θ₁|, and K² − k²."""

    quarter_turns = 1

    def __init__(self, sigma: arb, k: arb, lost: arb) -> None:
        self._sigma, self._k, self._lost, self.variance = sigma, k, lost, 1 / (sigma * sigma)

    def products(self, starts: Sequence[Any], offsets: Sequence[arb]) -> list[Any]:
        scale, rate = 2 * ((self._lost + self._k**2) / -2).exp(), self._k / self._sigma
        return [scale * (rate * (start + offset)).sinh() for start in starts for offset in offsets]

    def envelope(self, y: arb) -> Envelope:
        def bound(start: arb, end: arb | None) -> arb:
            """L28.1."""
            distance = (start / self._sigma - self._k).max(0)
            if end is not None:
                distance = distance.max(self._k - end / self._sigma)
            return 2 * ((y * y * self.variance - self._lost - distance * distance) / 2).exp()

        return bound


class _Outline:
    """ψ in floats."""

    spread = support = 0.0

    def __init__(self, sigma: float, k: float) -> None:
        self.variance, self._k = sigma**-2, k

    def slope(self, y: float) -> float:
        return self.variance * y

    def curvature(self, y: float) -> float:
        return self.variance

    def lost_bits(self, y: float) -> float:
        return 2 * math.log2(2 + self._k)

    def cost(self, y: float, nats: float, nodes: float) -> tuple[float, float]:
        return 2 * nodes + _SEARCH_NODES, _NODE_WORK


class _Projection:
    """The law for the direction with |θ₁|."""

    reflection, order = -1, 1

    def __init__(self, pair: "Sine", theta: Direction) -> None:
        self._pair, self._theta = pair, theta
        self.sign = (theta.first > 0) - (theta.first < 0)

    def _scaled(self) -> tuple[arb, arb, arb]:
        """σ, k = K|θ₁|, and K² − k²."""
        sigma, first = self._pair.sigma(), self._theta.first**2
        slant = ball(self._theta.square - first) / ball(first)
        k = self._pair.ell() / sigma * (1 + slant).rsqrt()
        return sigma, k, k * k * slant

    def _guard_bits(self, power: int, b: Real) -> float:
        """exp(−K²/2) loses K², and each step of the recurrence cancels |w|²."""
        sigma = self._pair.sigma()
        size = math.log2(2 + float(self._pair.ell() / sigma + b() * sigma))
        return (2 * power + 2) * size + 16

    def transform(self) -> _Transform:
        return _Transform(*self._scaled())

    def outline(self) -> _Outline:
        sigma = self._pair.sigma()
        return _Outline(float(sigma), float(self._pair.ell() / sigma))

    def varies(self, kernel: Kernel) -> bool:
        return False

    def tail(self, kernel: Kernel, b: Real, bits: int, budget: Budget) -> arb:
        if not kernel.homogeneous:
            return run_cheapest([Contour(self, kernel, b).plan(bits, budget)], budget)
        working = bits + self._guard_bits(kernel.power, b)
        budget.spend(8 * erfc_work(working))
        with precision(working):
            sigma, k, lost = self._scaled()
            moment = oscillating_tail_moment(sigma * b(), k, kernel.power)
            return 2 * (lost / -2).exp() * moment.imag / sigma**kernel.power

    def polynomial(self, power: int, b: Real, bits: int) -> arb:
        """Under the weight e^(ikZ), Z has the mean ik."""
        with precision(bits + self._guard_bits(power, b)):
            sigma, k, lost = self._scaled()
            moment = moments(acb(-sigma * b(), k), arb(1), power)[-1]
            return 2 * ((lost + k * k) / -2).exp() * moment.imag / sigma**power


class Sine:
    """The sine pair. Its neurons share no work."""

    middle, has_linear = Fraction(0), True

    def __init__(self, law: SinePair) -> None:
        self._law, self.d = law, law.d
        self.sigma, self.ell = sine_scales(*law)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sine, (self._law,)

    def along(self, theta: Direction) -> _Projection:
        return _Projection(self, theta)

    def folded(self, theta: Any) -> tuple[Any, Any, Any]:
        first = theta[:, 0]
        return abs(theta), (first > 0) * 1 - (first < 0), abs(first)

    def shape(self, row: list[int]) -> Hashable:
        return Fraction(sum(x * x for x in row), row[0] ** 2)

    def rough_gaps(
        self, kernel: Kernel, rows: Any, biases: Any, log_weights: Any, bits: int, spread: Spread
    ) -> list[arb]:
        return [arb.nan()] * len(rows)

    def tails(self, kernel: Kernel, neurons: Sequence[Neuron], bits: int) -> list[arb]:
        return [arb.nan()] * len(neurons)
