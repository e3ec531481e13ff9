"""An activation as the rules see it: the multiplier A of L45, against 1/s^(power+1)."""

import math
from typing import ClassVar, Self

from flint import acb, arb

from ..format.activations import SMOOTH, Activation, Power
from .arithmetic.balls import Real, precision


class Kernel:
    """y₊^power. A subclass is a(scale·y)/scale, for a smooth a."""

    homogeneous: ClassVar[bool] = True
    quarter_turns = 0  # On the imaginary axis, A is i to this power times a positive number.
    strip = math.inf  # A line may have any |y| below this.
    # For plans: on the imaginary axis A falls about as exp(−variance·t²/2 − rate·t).
    variance = rate = 0.0

    def __init__(self, power: int) -> None:
        self.power = power

    def scaled(self, scale: Real) -> Self:
        """The kernel for a neuron whose weights are this multiple of those given to the rule."""
        return self

    def multiplier(self, s: acb) -> acb:
        """A(s)."""
        return acb(1)

    def bound(self, y: arb, start: arb) -> arb:
        """At least |A(±y + iτ)| for all |τ| ≥ start ≥ 0. It is infinite outside the strip."""
        return arb(1)


class _Smooth(Kernel):
    """A subclass gives A at scale 1, and its bound of L55."""

    homogeneous = False
    name: ClassVar[str]
    falls: ClassVar[tuple[float, float]]  # the variance and the rate, at scale 1

    def __init__(self, scale: Real = lambda: arb(1)) -> None:
        self.power, self._scale, self._record = 1, scale, SMOOTH[self.name]
        with precision(64):
            rough = min(max(float(scale()), 1e-100), 1e100)
        self.quarter_turns = (1 - self._record.mirror) // 2
        self.strip = (self._record.strip or math.inf) * rough
        self.variance, self.rate = self.falls[0] / rough**2, self.falls[1] / rough

    def scaled(self, scale: Real) -> Self:
        return type(self)(lambda: self._scale() * scale())

    def multiplier(self, s: acb) -> acb:
        return self._at(s / self._scale())

    def bound(self, y: arb, start: arb) -> arb:
        scale = self._scale()
        y, start = abs(y / scale), start / scale
        if self._record.strip and not y < self._record.strip:
            return arb.pos_inf()
        return self._beyond(y, start).abs_upper()

    def _at(self, s: acb) -> acb:
        raise NotImplementedError

    def _beyond(self, y: arb, start: arb) -> arb:
        raise NotImplementedError


class _Gelu(_Smooth):
    name, falls = "gelu", (1, 0)

    def _at(self, s: acb) -> acb:
        return (1 - s * s) * (s * s / 2).exp()

    def _beyond(self, y: arb, start: arb) -> arb:
        return (1 + y * y + start.max(1) ** 2) * ((y * y - start * start) / 2).exp()


def _softplus(s: acb) -> acb:
    return 1 / s.sinc_pi()


class _Softplus(_Smooth):
    name, falls = "softplus", (0, math.pi)

    def _at(self, s: acb) -> acb:
        return _softplus(s)

    def _beyond(self, y: arb, start: arb) -> arb:
        return abs(_softplus(acb(y, start)))


class _Sigmoid(_Smooth):
    name, falls = "sigmoid", (0, math.pi)

    def _at(self, s: acb) -> acb:
        return s * _softplus(s)

    def _beyond(self, y: arb, start: arb) -> arb:
        return abs(acb(y, start.max(1)) * _softplus(acb(y, start)))


class _Tanh(_Sigmoid):
    name, falls = "tanh", (0, math.pi / 2)

    def _at(self, s: acb) -> acb:
        return 4 * super()._at(s / 2)

    def _beyond(self, y: arb, start: arb) -> arb:
        return 4 * super()._beyond(y / 2, start / 2)


class _Silu(_Smooth):
    name, falls = "silu", (0, math.pi)

    def _at(self, s: acb) -> acb:
        return _softplus(s) ** 2 * s.cos_pi()

    def _beyond(self, y: arb, start: arb) -> arb:
        return abs(_softplus(acb(y, start))) ** 2 * (arb.pi() * start.max(1)).cosh()


_SMOOTH = {kind.name: kind for kind in (_Gelu, _Tanh, _Sigmoid, _Softplus, _Silu)}


def kernel_of(activation: Activation) -> Kernel:
    """The kernel of an activation. A leak is not its concern (L26, L34)."""
    return Kernel(activation.power) if isinstance(activation, Power) else _SMOOTH[activation.name]()
