"""What the rules need of an activation a: its Laplace transform K, and a bound on that (L36)."""

import math
from abc import ABC, abstractmethod
from fractions import Fraction

from .arithmetic.interval import Interval
from .arithmetic.node_values import Complex, NodeValues
from .plans.line import Kernel

_SMOOTH = (45,)


class Activation(ABC):
    """An a with a(−∞) = 0 and a(y) + (−1)^degree·a(−y) = coefficient·y^degree."""

    degree = 1
    coefficient = 1
    is_homogeneous = False
    strip: int | None = None  # K holds for 0 < Re s < strip.
    lemmas: tuple[int, ...] = _SMOOTH

    @abstractmethod
    def log_envelope(self, y: Interval, distance: Interval) -> Interval:
        """log K̄ of L36.4, which bounds |K(y + iτ)| for |τ| ≥ distance."""

    @abstractmethod
    def reach(self, y: Interval, distance: Interval) -> Interval:
        """The integral of K̄ from this distance on is at most so many times its value there."""

    @abstractmethod
    def times(self, values: NodeValues, s: Complex, step: Interval) -> tuple[NodeValues, Interval]:
        """Value j times K(s + i·j·step), and the logarithm of a constant that this leaves out."""

    @property
    @abstractmethod
    def outline(self) -> Kernel:
        """K̄, for the plans."""


class Power(Activation):
    """y₊^α, with K = α!/s^(α+1)."""

    is_homogeneous, lemmas = True, ()

    def __init__(self, degree: int) -> None:
        self.degree = degree

    def log_envelope(self, y: Interval, distance: Interval) -> Interval:
        square = y**2 + distance**2
        return (math.factorial(self.degree) ** 2 / square ** (self.degree + 1)).log() / 2

    def reach(self, y: Interval, distance: Interval) -> Interval:
        return (y**2 + distance**2).sqrt() * y.precision.pi / 2

    def times(self, values: NodeValues, s: Complex, step: Interval) -> tuple[NodeValues, Interval]:
        pole = values.arithmetic.vertical(s, step, len(values)) ** (self.degree + 1)
        return values / pole, step.precision(math.factorial(self.degree)).log()

    @property
    def outline(self) -> Kernel:
        return Kernel(math.lgamma(self.degree + 1), self.degree + 1, 0, math.inf)


class Gelu(Activation):
    """yΦ(y), with K = (1/s² − 1)·exp(s²/2)."""

    outline = Kernel(0, 0, 0, math.inf, is_gaussian=True)

    def log_envelope(self, y: Interval, distance: Interval) -> Interval:
        return (1 + 1 / (y**2 + distance**2)).log() + (y**2 - distance**2) / 2

    def reach(self, y: Interval, distance: Interval) -> Interval:
        return (y.precision.pi / 2).sqrt()

    def times(self, values: NodeValues, s: Complex, step: Interval) -> tuple[NodeValues, Interval]:
        arithmetic, (y, tau) = values.arithmetic, s
        square = arithmetic.vertical(s, step, len(values)) ** 2
        bell = arithmetic.bell(y * tau, Complex(-tau * step, y * step), step**2, len(values))
        return values * bell * (-square).plus_one() / square, (y**2 - tau**2) / 2


class Cosecant(Activation):
    """K = π/sin z, with z = πs/strip; times π·cot z, and over s, if the flags say so."""

    strip: int

    def __init__(self, strip: int, has_cotangent: bool = False, has_pole: bool = False) -> None:
        self.strip, self.sines, self.has_pole = strip, 1 + has_cotangent, has_pole
        self.degree = has_cotangent + has_pole
        self.coefficient = strip**self.sines

    def log_envelope(self, y: Interval, distance: Interval) -> Interval:
        pi = y.precision.pi
        size = 2 * (pi / abs((pi * y / self.strip).sin())) ** self.sines
        pole = (y**2 + distance**2).sqrt() ** self.has_pole
        return (size / pole).log() - pi * distance / self.strip

    def reach(self, y: Interval, distance: Interval) -> Interval:
        return self.strip / y.precision.pi

    def times(self, values: NodeValues, s: Complex, step: Interval) -> tuple[NodeValues, Interval]:
        """With E = exp(±iz): 1/sin z = ∓2iE/(1 − E²), and cot z = ∓i(1 + E²)/(1 − E²)."""
        arithmetic, count, pi = values.arithmetic, len(values), step.precision.pi
        sign = Fraction(1 if s.imaginary > 0 else -1)  # Either is right; this one keeps E small.
        turn, log_size = pi * sign / self.strip * s.real, -pi * sign / self.strip * s.imaginary
        fall, zero = -pi * sign / self.strip * step, step.precision(0)
        phase = turn - pi * sign * self.sines / 2
        values *= arithmetic.geometric(Complex(zero, phase), Complex(fall, zero), count)
        below = arithmetic.one_plus_exp(Complex(2 * log_size, 2 * turn + pi), 2 * fall, count)
        values /= below
        if self.sines == 2:
            above = arithmetic.one_plus_exp(Complex(2 * log_size, 2 * turn), 2 * fall, count)
            values *= above / below
        if self.has_pole:
            values /= arithmetic.vertical(s, step, count)
        return values, log_size + (2 * pi**self.sines).log()

    @property
    def outline(self) -> Kernel:
        return Kernel(math.log(2 * math.pi**self.sines), self.has_pole, self.sines, self.strip)


# A constant has the gap 0, so tanh stands for tanh + 1.
SMOOTH: dict[str, Activation] = {
    "gelu": Gelu(),
    "tanh": Cosecant(2),
    "sigmoid": Cosecant(1),
    "softplus": Cosecant(1, has_pole=True),
    "silu": Cosecant(1, has_cotangent=True),
}
