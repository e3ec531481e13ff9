"""Intervals with decimal ends, whose exponents reach 10^18: far past MPFR's, and past a file's."""

import decimal
from decimal import Decimal
from fractions import Fraction

from certsep.format.decimals import EXACT
from certsep.format.enclosure import Enclosure

from ..obligations import require
from .interval import Interval, Precision

_TRAPS = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow]
_ARGUMENT_GUARD_DIGITS = 30  # exp loses up to 19: the digits before its argument's point.


class _Directed:
    """What `Interval` needs of a context. `decimal` rounds sqrt, exp and ln only to nearest.

    The functions increase, so each may first round its argument, whose length then costs nothing.
    """

    def __init__(self, digits: int, rounding: str) -> None:
        c = decimal.Context(digits, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, 0, 0, [], _TRAPS)
        self.context, self.minus = c, c.minus
        self.add, self.sub, self.mul, self.div = c.add, c.subtract, c.multiply, c.divide
        self.outward = c.next_minus if rounding == decimal.ROUND_FLOOR else c.next_plus
        longer = c.copy()
        longer.prec += _ARGUMENT_GUARD_DIGITS
        self.shorten = longer.plus

    def sqrt(self, x: Decimal) -> Decimal:
        x = self.shorten(x)
        root = self.context.sqrt(x)
        return root if EXACT.multiply(root, root) == x else self.outward(root)

    def exp(self, x: Decimal) -> Decimal:
        x = self.shorten(x)
        return max(Decimal(0), self.outward(self.context.exp(x))) if x else Decimal(1)

    def log(self, x: Decimal) -> Decimal:
        x = self.shorten(x)
        require(x > 0, "the argument of a logarithm may not be positive")
        return Decimal(0) if x == 1 else self.outward(self.context.ln(x))

    def pow(self, x: Decimal, n: int) -> Decimal:
        """For x ≥ 0 or an odd n. Each product keeps the sign of x, and so rounds the right way."""
        power, size = Decimal(-1 if x < 0 else 1), self.shorten(x).copy_abs()
        for bit in f"{n:b}":
            square = self.mul(power, power.copy_abs())
            if square == power == self.mul(power, size):  # At ±1, or after an underflow.
                break
            power = self.mul(square, size) if bit == "1" else square
        return power


class Wide(Precision):
    """Calling it encloses a number, or converts an interval. It has no π, sin, cos or series."""

    def __init__(self, digits: int) -> None:
        self.digits = digits
        self.down = _Directed(digits, decimal.ROUND_FLOOR)
        self.up = _Directed(digits, decimal.ROUND_CEILING)

    def __call__(self, value: int | Fraction | Decimal | Enclosure | Interval) -> Interval:
        if isinstance(value, Interval):
            value = value.enclosure()
        if isinstance(value, Enclosure):
            return Interval(value.lower, value.upper, self)
        if isinstance(value, Fraction):
            return self(value.numerator) / value.denominator
        return Interval(Decimal(value), Decimal(value), self)
