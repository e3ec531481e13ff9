"""D₂ of the sine pair, from the first trough of g (L14, L15, L31, L32)."""

import math
from decimal import Decimal

from flint import arb, ctx

from ...arithmetic.balls import accuracy, precision
from ...arithmetic.gaussian import density, oscillating_tail_moment
from ...search.optimisers import maximiser, positive_root

# From this K on, Newton's method finds the trough from a quarter period.
_OSCILLATING = 1.8


def is_shallow(k: float, digits: int) -> bool:
    """Whether the trough is so shallow that L32 gives these digits without it."""
    return (math.pi / k) ** 2 / 2 >= 2.31 * (digits + 8) + 10


def _newton(z: arb, around: arb, k: arb) -> arb:
    """A step from z toward the zero of Im A₀, with the derivative taken over `around`."""
    return z + oscillating_tail_moment(z, k, 0).imag / (density(around) * (k * around).sin())


def _first_guess(k: arb) -> arb:
    rough = float(k)
    if rough >= _OSCILLATING:
        # For a large K the zero has tan(Kz) ≈ −K/z.
        return (arb.pi() / (2 * k) * (1 + 1 / (k * k))).mid()

    def slope(z: float) -> float:
        return -float(oscillating_tail_moment(arb(z), k, 0).imag / density(arb(z)))

    with precision(96):
        return arb(positive_root(slope, 0.1, math.pi / rough))


def _zero_of_slope(k: arb) -> arb:
    """σb*, the zero of g′ in (0, π/K), by an interval Newton step."""
    log_k = math.log2(float(k))
    bits, guard = ctx.prec, max(2 * log_k, -4 * log_k) + 16
    z, correct = _first_guess(k), 0.0
    for _ in range(50):
        with precision(min(bits, 4 * correct + 40 + guard)):
            following = _newton(z, z, k).mid()
            # The number of correct bits doubles in a step.
            correct = min(2 * accuracy(z.union(following)), ctx.prec - guard)
        z = following
        if 2 * correct > bits - guard + 16:
            break
    around = z * arb(1, (1, 8 - int(correct) + int(max(0, -2 * log_k))))
    zero = _newton(z, around, k)
    if not (zero.is_finite() and around.contains(zero) and around > 0 and k * around < arb.pi()):
        raise ArithmeticError("the trough of g was not isolated")
    return zero


class Neuron:
    """The neuron e₁ on the sine pair, with K = k and 1 + c = leak."""

    def __init__(self, sigma: arb, k: arb, leak: arb) -> None:
        self.sigma, self.k, self.leak = sigma, k, leak
        self.linear = 2 * k / sigma * (k * k / -2).exp()  # Λ

    def _g(self, z: arb) -> arb:
        """g(z/σ) with ReLU (L14.3)."""
        return 2 / self.sigma * oscillating_tail_moment(z, self.k, 1).imag

    def _envelope(self, half_periods: int) -> arb:
        """The bound on |g| from this many times π/ℓ on (L15)."""
        with precision(64 + 6 * abs(math.log2(float(self.k)))):
            z = half_periods * arb.pi() / self.k
            return 2 / self.sigma * abs(oscillating_tail_moment(z, self.k, 1))

    def first_trough(self) -> tuple[arb, arb]:
        """b* and D₂, once the hypotheses of L15 are checked."""
        z = _zero_of_slope(self.k)
        depth, near = -self._g(z), self._envelope(1)
        if not (near < depth or (self._envelope(2) < depth and near < self.linear + depth)):
            raise ArithmeticError("the first trough of g was not shown to be the deepest")
        return z / self.sigma, self.linear + self.leak * depth  # L31

    def shallow_distance(self) -> arb:
        """D₂ by L32."""
        epsilon = 2 / self.sigma * density(arb.pi() / self.k)
        return self.linear.union(self.linear + epsilon)

    def gap_over_norm(self, b: arb) -> arb:
        """The lower bound on D₂ᵇ from the bias −b (L31, L32)."""
        return (self.linear - self.leak * self._g(self.sigma * b)) * (1 + b * b).rsqrt()

    def bias_for_norm(self) -> Decimal:
        """About the b ≥ 0 at which `gap_over_norm` is largest."""
        top = math.log(min(9.9, 3.1 / float(self.k)) / float(self.sigma))
        with precision(64 + 6 * abs(math.log2(float(self.k)))):

            def height(log_b: float) -> float:
                return float(self.gap_over_norm(arb(math.exp(log_b))).max(arb((1, -4000))).log())

            return Decimal(f"{math.exp(maximiser(height, min(top, 0) - 7, top, 0.01)):.7g}")
