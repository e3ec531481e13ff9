"""Intervals with MPFR ends. The result of an operation contains every possible true result.

Each end is computed by a method of a round-down or a round-up context, never by an operator,
which would round to nearest. An underflow rounds outward too. NaN and infinity raise.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import gmpy2  # type: ignore[import-untyped]

from certsep.format.enclosure import Enclosure

from ..obligations import require

Mpfr = Any  # gmpy2 has no type stubs.
_LEAST_DIGITS, _MOST_DIGITS = 2, 10**7


class Precision:
    """Arithmetic to a number of decimal digits. Calling it encloses an exact number."""

    def __init__(self, digits: int) -> None:
        require(_LEAST_DIGITS <= digits <= _MOST_DIGITS, "a precision is out of range")
        self.digits = digits
        self.bits = math.ceil(digits * math.log2(10))
        traps = {"trap_invalid": True, "trap_divzero": True, "trap_overflow": True}
        self.down = gmpy2.context(precision=self.bits, round=gmpy2.RoundDown, **traps)
        self.up = gmpy2.context(precision=self.bits, round=gmpy2.RoundUp, **traps)

    def __call__(self, value: int | Fraction | Decimal) -> Interval:
        numerator, denominator = value.as_integer_ratio()
        exact = gmpy2.mpfr(numerator, max(2, numerator.bit_length()))
        return Interval(exact, exact, self) / int(denominator)

    @property
    def pi(self) -> Interval:
        return Interval(self.down.const_pi(), self.up.const_pi(), self)

    @cached_property
    def log_ten(self) -> Interval:
        return self(10).log()

    def log_gamma(self, half_integer: Fraction) -> Interval:
        """log Γ, which is not monotonic, and so is taken only at a point."""
        x = self(half_integer)
        require(x.lo == x.hi, "log gamma needs an exact argument")
        return Interval(self.down.lngamma(x.lo), self.up.lngamma(x.lo), self)


class Interval:
    """The reals from lo to hi. A comparison is true only if it holds at every point."""

    __slots__ = ("hi", "lo", "precision")

    def __init__(self, lo: Mpfr, hi: Mpfr, precision: Precision) -> None:
        self.lo, self.hi, self.precision = lo, hi, precision

    def _ends(self, other: Operand) -> tuple[Mpfr, Mpfr]:
        if isinstance(other, Interval):
            return other.lo, other.hi
        if isinstance(other, int):  # gmpy2 takes an integer exactly, but would round a fraction.
            return other, other
        return self._ends(self.precision(other))

    def __lt__(self, other: Operand) -> bool:
        return bool(self.hi < self._ends(other)[0])

    def __le__(self, other: Operand) -> bool:
        return bool(self.hi <= self._ends(other)[0])

    def __gt__(self, other: Operand) -> bool:
        return bool(self.lo > self._ends(other)[1])

    def __ge__(self, other: Operand) -> bool:
        return bool(self.lo >= self._ends(other)[1])

    def __neg__(self) -> Interval:
        p = self.precision
        return Interval(p.down.minus(self.hi), p.up.minus(self.lo), p)

    def __abs__(self) -> Interval:
        return self.max(-self).max(0)

    def __add__(self, other: Operand) -> Interval:
        p, (lo, hi) = self.precision, self._ends(other)
        return Interval(p.down.add(self.lo, lo), p.up.add(self.hi, hi), p)

    def __sub__(self, other: Operand) -> Interval:
        p, (lo, hi) = self.precision, self._ends(other)
        return Interval(p.down.sub(self.lo, hi), p.up.sub(self.hi, lo), p)

    def __mul__(self, other: Operand) -> Interval:
        p, (lo, hi) = self.precision, self._ends(other)
        if self.lo >= 0 and lo >= 0:
            return Interval(p.down.mul(self.lo, lo), p.up.mul(self.hi, hi), p)
        return self._corners(p.down.mul, p.up.mul, lo, hi)

    def __truediv__(self, other: Operand) -> Interval:
        p, (lo, hi) = self.precision, self._ends(other)
        if self.lo >= 0 and lo > 0:
            return Interval(p.down.div(self.lo, hi), p.up.div(self.hi, lo), p)
        require(lo > 0 or hi < 0, "a divisor may be zero")
        return self._corners(p.down.div, p.up.div, lo, hi)

    def _corners(self, down: Any, up: Any, lo: Mpfr, hi: Mpfr) -> Interval:
        a, b = self.lo, self.hi
        least = min(down(a, lo), down(a, hi), down(b, lo), down(b, hi))
        return Interval(least, max(up(a, lo), up(a, hi), up(b, lo), up(b, hi)), self.precision)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: int | Fraction) -> Interval:
        return -self + other

    def __rtruediv__(self, other: int | Fraction) -> Interval:
        return self.precision(other) / self

    def __pow__(self, n: int) -> Interval:
        require(n >= 0, "a power is negative")
        p, base = self.precision, self if n % 2 or self.lo >= 0 else abs(self)
        return Interval(p.down.pow(base.lo, n), p.up.pow(base.hi, n), p)

    def _increasing(self, name: str) -> Interval:
        p = self.precision
        return Interval(getattr(p.down, name)(self.lo), getattr(p.up, name)(self.hi), p)

    def _lipschitz(self, name: str) -> Interval:
        """A function with slope at most 1 in size, from one evaluation."""
        p = self.precision
        value, width = getattr(p.down, name)(self.lo), p.up.sub(self.hi, self.lo)
        return Interval(p.down.sub(value, width), p.up.add(p.up.next_above(value), width), p)

    def sqrt(self) -> Interval:
        return self._increasing("sqrt")

    def exp(self) -> Interval:
        return self._increasing("exp")

    def log(self) -> Interval:
        return self._increasing("log")

    def sin(self) -> Interval:
        return self._lipschitz("sin")

    def cos(self) -> Interval:
        return self._lipschitz("cos")

    def atan(self) -> Interval:
        return self._lipschitz("atan")

    def min(self, other: Operand) -> Interval:
        return -(-self).max(-other)

    def max(self, other: Operand) -> Interval:
        other = other if isinstance(other, Interval) else self.precision(other)
        return Interval(max(self.lo, other.lo), max(self.hi, other.hi), self.precision)

    def up_to(self, above: Interval) -> Interval:
        """For a number known to be at least this one, and at most `above`."""
        return Interval(self.lo, above.hi, self.precision)

    def upper_end(self) -> Interval:
        return Interval(self.hi, self.hi, self.precision)

    def plus_minus(self, error: Interval) -> Interval:
        """For a number known to be within `error` of this one."""
        return (self - error).up_to(self + error)

    def series(self, ratios: Sequence[tuple[int, int]], last: Interval) -> Interval:
        """1 + (a₁/b₁)x·(1 + … (1 + (aₙ/bₙ)x·last)) at x = self, for ratios (a, b) of integers."""
        positive = all(a >= 0 and b > 0 for a, b in ratios)
        require(positive and self >= 0 and last >= 0, "a series may have a negative term")
        p, ends = self.precision, []
        for context, x, total in ((p.down, self.lo, last.lo), (p.up, self.hi, last.hi)):
            add, mul, div, one = context.add, context.mul, context.div, gmpy2.mpfr(1, 2)
            for a, b in reversed(ratios):
                total = add(div(mul(x if a == 1 else mul(x, a), total), b), one)
            ends.append(total)
        return Interval(ends[0], ends[1], p)

    def estimate(self) -> float:
        """A float near the upper end. It may guide a plan, but proves nothing."""
        return float(self.hi)

    def log_size(self) -> float:
        """An estimate of log |x| at its largest, also beyond the range of floats."""
        mantissa, exponent = abs(self).hi.as_mantissa_exp()
        return math.log(int(mantissa)) + int(exponent) * math.log(2) if mantissa else -math.inf

    def enclosure(self) -> Enclosure:
        """The ends as decimals, rounded outward."""
        p = self.precision
        return Enclosure(_decimal(self.lo, p.down, p.digits), _decimal(self.hi, p.up, p.digits))


Operand = Interval | int | Fraction


def _decimal(end: Mpfr, rounding: Any, digits: int) -> Decimal:
    if isinstance(end, Decimal):  # That of a wide interval.
        return end
    with gmpy2.context(rounding):
        mantissa, exponent, _ = end.digits(10, digits)
    return Decimal(f"{mantissa}e{exponent - digits}")
