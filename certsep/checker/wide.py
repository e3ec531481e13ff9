"""Intervals with decimal ends, whose exponents reach 10^18: far past MPFR's, and past a file's."""

import decimal
from decimal import Decimal
from fractions import Fraction

from certsep.format.decimals import EXACT
from certsep.format.enclosure import Enclosure

from .interval import Interval, Precision
from .obligations import require

_TRAPS = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow]


class _Directed:
    """What `Interval` needs of a context. `decimal` rounds sqrt, exp and ln only to nearest."""

    def __init__(self, digits: int, rounding: str) -> None:
        c = decimal.Context(digits, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, 0, 0, [], _TRAPS)
        self.context, self.minus = c, c.minus
        self.add, self.sub, self.mul, self.div = c.add, c.subtract, c.multiply, c.divide
        self.outward = c.next_minus if rounding == decimal.ROUND_FLOOR else c.next_plus

    def sqrt(self, x: Decimal) -> Decimal:
        root = self.context.sqrt(x)
        return root if EXACT.multiply(root, root) == x else self.outward(root)

    def exp(self, x: Decimal) -> Decimal:
        return max(Decimal(0), self.outward(self.context.exp(x))) if x else Decimal(1)

    def log(self, x: Decimal) -> Decimal:
        require(x > 0, "the argument of a logarithm may not be positive")
        return Decimal(0) if x == 1 else self.outward(self.context.ln(x))

    def pow(self, x: Decimal, n: int) -> Decimal:
        """For x ≥ 0 or an odd n. Each product keeps the sign of x, and so rounds the right way."""
        power = Decimal(-1 if x < 0 else 1)
        for bit in f"{n:b}":
            power = self.mul(power, power.copy_abs())
            power = self.mul(power, x.copy_abs()) if bit == "1" else power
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
