"""Intervals with MPFR ends. The result of an operation contains every possible true result.

Each end is computed in a round-down or a round-up context. Outside `increasing`, an operator on an
end would round to nearest. An underflow rounds outward too. NaN and infinity raise.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, repeat
from operator import mul
from typing import Any, final

import gmpy2  # type: ignore[import-untyped]
from msgspec import Struct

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
        top, bottom = value.as_integer_ratio()  # gmpy2 rounds their exact quotient once.
        return Interval(self.down.div(top, bottom), self.up.div(top, bottom), self)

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
        value = self.down.lngamma(x.lo)  # It is 0 only at 1 and 2, and then exact.
        return Interval(value, self.up.next_above(value) if value else value, self)


@final
class Interval(Struct, eq=False):
    """The reals from lo to hi. A comparison is true only if it holds at every point."""

    lo: Mpfr
    hi: Mpfr
    precision: Precision

    def _ends(self, other: Operand) -> tuple[Mpfr, Mpfr]:
        if type(other) is Interval:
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
        return self if self.lo >= 0 else -self if self.hi <= 0 else self.max(-self).max(0)

    def __add__(self, other: Operand) -> Interval:
        p, (lo, hi) = self.precision, self._ends(other)
        return Interval(p.down.add(self.lo, lo), p.up.add(self.hi, hi), p)

    def __sub__(self, other: Operand) -> Interval:
        p, (lo, hi) = self.precision, self._ends(other)
        return Interval(p.down.sub(self.lo, hi), p.up.sub(self.hi, lo), p)

    def __mul__(self, other: Operand) -> Interval:
        p, a, b, (lo, hi) = self.precision, self.lo, self.hi, self._ends(other)
        if a >= 0 and lo >= 0:
            least, most = p.down.mul(a, lo), p.up.mul(b, hi)
        elif a >= 0:
            least, most = p.down.mul(b, lo), p.up.mul(b if hi >= 0 else a, hi)
        elif b <= 0:
            least, most = p.down.mul(a if hi >= 0 else b, hi), p.up.mul(b if lo >= 0 else a, lo)
        else:
            least = min(p.down.mul(a, hi), p.down.mul(b, lo))
            most = max(p.up.mul(a, lo), p.up.mul(b, hi))
        return Interval(least, most, p)

    def __truediv__(self, other: Operand) -> Interval:
        p, a, b, (lo, hi) = self.precision, self.lo, self.hi, self._ends(other)
        if not lo > 0:
            require(hi < 0, "a divisor may be zero")
            a, b = b, a
        return Interval(p.down.div(a, hi if a >= 0 else lo), p.up.div(b, lo if b >= 0 else hi), p)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: int | Fraction) -> Interval:
        p, (lo, hi) = self.precision, self._ends(other)
        return Interval(p.down.sub(lo, self.hi), p.up.sub(hi, self.lo), p)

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
        other = other if type(other) is Interval else self.precision(other)
        return Interval(min(self.lo, other.lo), min(self.hi, other.hi), self.precision)

    def max(self, other: Operand) -> Interval:
        other = other if type(other) is Interval else self.precision(other)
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
        """1 + (a₁/b₁)x·(1 + … (1 + (aₙ/bₙ)x·last)) at x = self, for ratios (a, b) of integers.

        The bracket at depth k is carried times x^(k mod m), so that few steps multiply by x.
        """
        require(all(a >= 0 and b > 0 for a, b in ratios), "a series may have a negative term")

        def formula(x: Mpfr, total: Mpfr) -> list[Mpfr]:
            m = math.isqrt(len(ratios)) + 1
            powers, r = list(accumulate(repeat(x, m), mul, initial=1)), len(ratios) % m
            total *= powers[r]
            for a, b in reversed(ratios):
                if not r:
                    total, r = total * powers[m], m
                r -= 1
                total = (total if a == 1 else total * a) / b + powers[r]
            return [total]

        return increasing(formula, self, last)[0]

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


def increasing(formula: Callable[..., Sequence[Mpfr]], *given: Interval) -> list[Interval]:
    """The values of a formula on numbers ≥ 0, from one run on each of their ends.

    It may only add and multiply them and whole numbers ≥ 0, and divide them by positive ones.
    """
    require(all(x >= 0 for x in given), "a series may have a negative term")
    p = given[0].precision
    with gmpy2.context(p.down):
        lower = formula(*(x.lo for x in given))
    with gmpy2.context(p.up):
        upper = formula(*(x.hi for x in given))
    return list(map(Interval, lower, upper, repeat(p)))


def _decimal(end: Mpfr, rounding: Any, digits: int) -> Decimal:
    if isinstance(end, Decimal):  # That of a wide interval.
        return end
    with gmpy2.context(rounding):
        mantissa, exponent, _ = end.digits(10, digits)
    return Decimal(f"{mantissa}e{exponent - digits}")
