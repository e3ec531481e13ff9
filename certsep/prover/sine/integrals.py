"""The sine pair's integrals G and P (L26), in closed form (L14)."""

import math

from flint import acb, arb

from ...format.parameters import Direction, Exact, magnitude
from ..balls import Real, ball, precision, within
from ..gaussian import moments, oscillating_tail_moment
from ..refinement import Budget, erfc_work


class SineIntegrals:
    """G and P of L26, for the direction with first coordinate |θ₁|."""

    odd = True
    has_polynomial = True

    def __init__(self, theta: Direction, sigma: Real, ell: Real, b: Exact, power: int) -> None:
        self._theta, self._sigma, self._ell, self._b, self._power = theta, sigma, ell, b, power
        self.sign = (theta.first > 0) - (theta.first < 0)
        with precision(64):
            size = math.log2(2 + float(ell() / sigma() + abs(ball(b)) * sigma()))
        # exp(−K²/2) loses K², and each step of the recurrence cancels |w|².
        self._guard_bits = (2 * power + 2) * size + 16

    def _scaled(self) -> tuple[arb, arb, arb]:
        """σ, k = K|θ₁|, and K² − k²."""
        first = magnitude(self._theta.first)
        others = arb(0)
        for size, count in self._theta.sizes:
            others += ball(size) ** 2 * (count - (size == first))
        sigma = self._sigma()
        unit = self._ell() / sigma * (ball(first) ** 2 + others).rsqrt()
        return sigma, unit * ball(first), unit * unit * others

    def tail(self, bits: int, budget: Budget) -> arb:
        """G(|b|), aiming at `bits` of relative accuracy."""
        budget.spend(8 * erfc_work(bits + self._guard_bits))
        with precision(bits + self._guard_bits):
            sigma, k, lost = self._scaled()
            moment = oscillating_tail_moment(sigma * abs(ball(self._b)), k, self._power)
            return 2 * (lost / -2).exp() * moment.imag / sigma**self._power

    def crude_tail(self) -> arb:
        """G(|b|) with no digits: by L14.1 it is at most 2σ^−α E Z₊^α ≤ 2σ^−α α!."""
        with precision(64):
            return within(2 * math.factorial(self._power) / self._sigma() ** self._power)

    def polynomial(self, bits: int) -> arb:
        """P(b). Under the weight e^(ikZ), Z has the mean ik."""
        with precision(bits + self._guard_bits):
            sigma, k, lost = self._scaled()
            moment = moments(acb(-sigma * ball(self._b), k), arb(1), self._power)[-1]
            return 2 * ((lost + k * k) / -2).exp() * moment.imag / sigma**self._power
