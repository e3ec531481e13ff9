"""Complex values at a run of nodes, with one bound on the relative error of all of them (L40).

An interval for each value would be about twenty times slower.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate, repeat
from typing import Any, NamedTuple

import gmpy2  # type: ignore[import-untyped]

from ..obligations import require
from .interval import Interval, Mpfr, Precision

Mpc = Any  # gmpy2 has no type stubs.
# gmpy2 misses an underflow that rounds up to the least number, 2^(−2³⁰). Sizes stay far above it.
_MOST_EXPONENT = 2**28


class Complex(NamedTuple):
    real: Interval
    imaginary: Interval


def _ceiling(x: Mpfr) -> int:
    numerator, denominator = x.as_integer_ratio()
    return int(-(-numerator // denominator))


class Arithmetic:
    """MPC at a precision. Each operation has an error of at most one `unit`, in L40's sense."""

    def __init__(self, precision: Precision) -> None:
        self.precision = precision
        self.unit = precision(2) ** 2 / precision(2) ** precision.bits
        self.context = gmpy2.context(precision.up, round=gmpy2.RoundToNearest, trap_underflow=True)

    def _corner(self, z: Complex) -> tuple[Mpc, int]:
        """A corner of the box z, exactly, and how many units it may be from any point of it."""
        x, y = z.real.lo, z.imaginary.lo
        corner = gmpy2.mpc(x, y, precision=(x.precision, y.precision))
        up = self.precision.up
        width = up.add(up.sub(z.real.hi, x), up.sub(z.imaginary.hi, y))
        return corner, _ceiling(up.div(width, self.unit.lo))

    def _exp(self, z: Complex) -> tuple[Mpc, int]:
        corner, units = self._corner(z)
        return self.context.exp(corner), units + 1

    def exponent(self, *values: Mpc) -> int:
        """A bound on |log₂| of these numbers' sizes."""
        sizes = (self.precision.up.hypot(z.real, z.imag) for z in values)
        return max(abs(int(gmpy2.get_exp(size))) for size in sizes) + 1

    def ones(self, count: int, units: int) -> NodeValues:
        return NodeValues([gmpy2.mpc(1)] * count, units, self, 0)

    def geometric(self, first: Complex, step: Complex, count: int) -> NodeValues:
        """exp(first + j·step) for j < count."""
        ratio, units = self._exp(step)
        ratios = NodeValues([ratio] * count, units, self, self.exponent(ratio))
        return ratios.running_products(first)

    def bell(self, phase: Interval, slope: Complex, curvature: Interval, count: int) -> NodeValues:
        """exp(i·phase + j·slope − j²·curvature/2) for j < count."""
        zero = self.precision(0)
        first = Complex(slope.real - curvature / 2, slope.imaginary)
        ratios = self.geometric(first, Complex(-curvature, zero), count)
        return ratios.running_products(Complex(zero, phase))

    def one_plus_exp(self, first: Complex, step: Interval, count: int) -> NodeValues:
        """1 + exp(first + j·step) for j < count."""
        if 2 * (first.real + step.max(0) * count).exp() <= self.unit:
            return self.ones(count, 1)  # L40.2
        return self.geometric(first, Complex(step, self.precision(0)), count).plus_one()

    def around_one(self, waves: Iterable[tuple[Complex, Interval]], count: int) -> list[NodeValues]:
        """∏(1 − w) and ∏(1 + w) for j < count, with w = exp(first + i·j·turn) for each wave."""
        one, zero, units, exponent = gmpy2.mpc(1), self.precision(0), 0, 0
        below, above = [one] * count, [one] * count
        for first, turn in waves:
            if 2 * (size := first.real.exp()) <= self.unit:
                units += 1  # L40.2
                continue
            require(size < 1, "a factor of the integrand may vanish (L40)")
            (w, at_first), (ratio, each) = self._exp(first), self._exp(Complex(zero, turn))
            require(self.exponent(w) <= _MOST_EXPONENT, "a value at a node may underflow (L40)")
            # L40.1 and L40.2. So few units as L40 allows keep 1 − size above 2^−bits.
            units += _ceiling((4 * (at_first + count * (each + 1)) / (1 - size)).hi) + 2
            exponent += self.precision.bits
            with gmpy2.context(self.context):
                for j in range(count):
                    below[j], above[j], w = below[j] * (one - w), above[j] * (one + w), w * ratio
        return [NodeValues(values, units, self, exponent) for values in (below, above)]

    def inverse_size(self, values: Sequence[Mpc]) -> Interval:
        """At least 1/|z| for each of these numbers, and for those that were rounded to them."""
        least = min(map(self.context.norm, values))
        return 2 / Interval(least, least, self.precision).sqrt()

    def horner(
        self, masses: Sequence[Interval], ratios: Sequence[NodeValues], count: int
    ) -> NodeValues:
        """w₀ + z₁(w₁ + z₂(…)), with the hypotheses of L40.5. Each mass was rounded once."""
        add, multiply = self.context.add, self.context.mul
        *rest, last = (gmpy2.mpc(w.lo, precision=self.precision.bits) for w in masses)
        lazy: Iterable[Mpc] = repeat(last, count)
        for w, z in zip(reversed(rest), reversed(ratios), strict=True):
            lazy = map(add, map(multiply, lazy, z.values), repeat(w))
        values = list(lazy)
        units = 3 * (2 + sum(z.units + 2 for z in ratios)) * self.inverse_size(values).max(1)
        # So few units as L40 allows keep each size above 2^−bits.
        return NodeValues(values, _ceiling(units.hi), self, self.precision.bits)

    def vertical(self, first: Complex, step: Interval, count: int) -> NodeValues:
        """first + i·j·step for j < count, to the right of the imaginary axis (L40.3)."""
        require(first.real > 0, "a line of nodes may meet the pole (L40)")
        start, start_units = self._corner(first)
        rise, rise_units = self._corner(Complex(self.precision(0), step))
        reach = first.real + abs(first.imaginary) + count * abs(step)
        drift = start_units + count * (rise_units + reach)
        values = accumulate(repeat(rise, count - 1), self.context.add, initial=start)
        exponent = self.exponent(first.real.lo, reach.hi)
        return NodeValues(list(values), _ceiling((2 * drift / first.real).hi), self, exponent)


class NodeValues:
    """Each of `values` is the true one times exp(ζ), where |ζ| is at most `units` units.

    `exponent` bounds |log₂| of their sizes, up to rounding. Failing that, they are measured.
    """

    __slots__ = ("arithmetic", "exponent", "units", "values")

    def __init__(
        self, values: list[Mpc], units: int, arithmetic: Arithmetic, exponent: int | None = None
    ) -> None:
        if exponent is None or exponent > _MOST_EXPONENT:
            exponent = arithmetic.exponent(*values)
            require(exponent <= _MOST_EXPONENT, "a value at a node may underflow (L40)")
        self.values, self.units = values, units
        self.arithmetic, self.exponent = arithmetic, exponent

    def __len__(self) -> int:
        return len(self.values)

    def __neg__(self) -> NodeValues:
        values = list(map(self.arithmetic.context.minus, self.values))
        return NodeValues(values, self.units + 1, self.arithmetic, self.exponent)

    def _combined(self, operation: Callable[[Mpc, Mpc], Mpc], other: NodeValues) -> NodeValues:
        values = list(map(operation, self.values, other.values))
        units = self.units + other.units + 1  # L40.1
        return NodeValues(values, units, self.arithmetic, self.exponent + other.exponent)

    def __mul__(self, other: NodeValues) -> NodeValues:
        return self._combined(self.arithmetic.context.mul, other)

    def __truediv__(self, other: NodeValues) -> NodeValues:
        return self._combined(self.arithmetic.context.div, other)

    def __pow__(self, n: int) -> NodeValues:
        """For n ≥ 1, by squaring."""
        if n == 1:
            return self
        square = (self * self) ** (n // 2)
        return square * self if n % 2 else square

    def running_products(self, first: Complex) -> NodeValues:
        """exp(first) times the product of the values before each place."""
        start, units = self.arithmetic._exp(first)
        values = accumulate(self.values[:-1], self.arithmetic.context.mul, initial=start)
        units += len(self.values) * (self.units + 1)  # L40.1
        exponent = self.arithmetic.exponent(start) + len(self.values) * self.exponent
        return NodeValues(list(values), units, self.arithmetic, exponent)

    def plus_one(self) -> NodeValues:
        """1 + w, for true values w of any size (L40.2)."""
        arithmetic = self.arithmetic
        values = list(map(arithmetic.context.add, self.values, repeat(gmpy2.mpc(1))))
        units = _ceiling((3 * self.units * (1 + arithmetic.inverse_size(values))).hi) + 1
        return NodeValues(values, units, arithmetic, self.exponent + arithmetic.precision.bits)

    def rescaled(self) -> tuple[NodeValues, Interval]:
        """The values over a number near the size of the first, and that number's logarithm."""
        precision, first = self.arithmetic.precision, self.values[0]
        factor = precision.up.div(1, precision.up.hypot(first.real, first.imag))
        factors = NodeValues([factor] * len(self.values), 0, self.arithmetic, self.exponent)
        return self * factors, -Interval(factor, factor, precision).log()

    def real_sum(self) -> Interval:
        """The real part of the sum of the true values (L40.4)."""
        precision = self.arithmetic.precision
        down, up, error = precision.down, precision.up, self.units * self.arithmetic.unit
        require(2 * error <= 1, "too few digits for a sum over nodes (L40)")
        reals = [z.real for z in self.values]
        parts = reals + [z.imag for z in self.values]
        size = abs(Interval(min(parts), max(parts), precision))
        total = Interval(reduce(down.add, reals), reduce(up.add, reals), precision)
        return total.plus_minus(2 * len(reals) * error * size)
