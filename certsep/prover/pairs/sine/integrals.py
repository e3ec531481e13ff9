"""The sine pair's integrals G and P (L26), in closed form (L14)."""

import math

from flint import acb, arb

from ...arithmetic.balls import Real, precision, within
from ...arithmetic.gaussian import moments, oscillating_tail_moment
from ...arithmetic.refinement import Budget, erfc_work


class SineIntegrals:
    """G and P of L26, for a direction with θ₁ > 0 and `slant` = (1 − θ₁²)/θ₁²."""

    odd = True
    has_polynomial = True
    varies = False

    def __init__(self, slant: Real, sigma: Real, ell: Real, b: Real, power: int) -> None:
        self._slant, self._sigma, self._ell, self._b, self._power = slant, sigma, ell, b, power
        with precision(64):
            size = math.log2(2 + float(ell() / sigma() + abs(b()) * sigma()))
        # exp(−K²/2) loses K², and each step of the recurrence cancels |w|².
        self._guard_bits = (2 * power + 2) * size + 16

    def _scaled(self) -> tuple[arb, arb, arb]:
        """σ, k = K|θ₁|, and K² − k²."""
        sigma, slant = self._sigma(), self._slant()
        k = self._ell() / sigma * (1 + slant).rsqrt()
        return sigma, k, k * k * slant

    def tail(self, bits: int, budget: Budget) -> arb:
        """G(|b|), aiming at `bits` of relative accuracy."""
        budget.spend(8 * erfc_work(bits + self._guard_bits))
        with precision(bits + self._guard_bits):
            sigma, k, lost = self._scaled()
            moment = oscillating_tail_moment(sigma * abs(self._b()), k, self._power)
            return 2 * (lost / -2).exp() * moment.imag / sigma**self._power

    def crude_tail(self) -> arb:
        """G(|b|) with no digits: by L14.1 it is at most 2σ^−α E(Z−z)₊^α ≤ 2σ^−α α! e^(−z²/2)."""
        with precision(64 + self._guard_bits):
            sigma = self._sigma()
            z = sigma * self._b()
            return within(2 * math.factorial(self._power) * (z * z / -2).exp() / sigma**self._power)

    def polynomial(self, bits: int) -> arb:
        """P(b). Under the weight e^(ikZ), Z has the mean ik."""
        with precision(bits + self._guard_bits):
            sigma, k, lost = self._scaled()
            moment = moments(acb(-sigma * self._b(), k), arb(1), self._power)[-1]
            return 2 * ((lost + k * k) / -2).exp() * moment.imag / sigma**self._power
