"""Intervals with decimal ends, whose exponents reach 10^18: far past MPFR's, and past a file's."""

import decimal
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from certsep.format.decimals import EXACT
from certsep.format.enclosure import Enclosure

from ..obligations import require
from .interval import Interval, Precision

_TRAPS = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow]
_ARGUMENT_GUARD_DIGITS = 30  # exp loses up to 19: the digits before its argument's point.
_PAST_RANGE = Decimal(3 * 10**18)  # exp overflows above this, and underflows below minus this.
_MOST_SQUARED = 256  # A higher power is quicker through its logarithm.


@lru_cache(maxsize=16)
def _binary(digits: int) -> Precision:
    return Precision(digits + _ARGUMENT_GUARD_DIGITS + 2)


class _Directed:
    """What `Interval` needs of a context. MPFR computes exp and log, once the exponent is apart.

    The functions increase, so each may first round its argument, whose length then costs nothing.
    """

    def __init__(self, digits: int, is_down: bool) -> None:
        rounding = decimal.ROUND_FLOOR if is_down else decimal.ROUND_CEILING
        c = decimal.Context(digits, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, 0, 0, [], _TRAPS)
        self.context, self.minus, self.is_down = c, c.minus, is_down
        self.add, self.sub, self.mul, self.div = c.add, c.subtract, c.multiply, c.divide
        self.outward = c.next_minus if is_down else c.next_plus
        self.longer = c.copy()
        self.longer.prec += _ARGUMENT_GUARD_DIGITS

    def _end(self, x: Interval) -> Decimal:
        ends = x.enclosure()
        return ends.lower if self.is_down else ends.upper

    def sqrt(self, x: Decimal) -> Decimal:
        x = self.longer.plus(x)
        root = self.context.sqrt(x)  # To nearest.
        return root if EXACT.multiply(root, root) == x else self.outward(root)

    def exp(self, x: Decimal) -> Decimal:
        if not x or x.adjusted() < -self.longer.prec:
            return self.outward(Decimal(1)) if x else Decimal(1)
        x = max(_PAST_RANGE.copy_negate(), min(self.longer.plus(x), _PAST_RANGE))
        binary = _binary(self.context.prec)
        tens = int(((argument := binary(x)) / binary.log_ten).lo)
        return self.context.scaleb(self._end((argument - tens * binary.log_ten).exp()), tens)

    def _log(self, x: Decimal) -> Decimal:
        x, binary = self.longer.plus(x), _binary(self.context.prec)
        require(x > 0, "the argument of a logarithm may not be positive")
        tens = x.adjusted() if abs(x.adjusted()) > 1 else 0
        return self._end(binary(EXACT.scaleb(x, -tens)).log() + tens * binary.log_ten)

    def log(self, x: Decimal) -> Decimal:
        return self.context.plus(self._log(x))

    def pow(self, x: Decimal, n: int) -> Decimal:
        """For x ≥ 0 or an odd n."""
        if x < 0:
            opposite = _Directed(self.context.prec, not self.is_down)
            return opposite.pow(x.copy_negate(), n).copy_negate()
        if x and n > _MOST_SQUARED:
            return self.exp(self.longer.multiply(self._log(x), n))
        power, x = Decimal(1), self.longer.plus(x)
        for bit in f"{min(n, _MOST_SQUARED):b}":
            power = self.mul(power, power)
            power = self.mul(power, x) if bit == "1" else power
        return power


class Wide(Precision):
    """Calling it encloses a number, or converts an interval. It has no π, sin, cos or series."""

    def __init__(self, digits: int) -> None:
        self.digits = digits
        self.down, self.up = _Directed(digits, is_down=True), _Directed(digits, is_down=False)

    def power_of_ten(self, n: int) -> Interval:
        return Interval(self.down.context.scaleb(1, n), self.up.context.scaleb(1, n), self)

    def __call__(self, value: int | Fraction | Decimal | Enclosure | Interval) -> Interval:
        if isinstance(value, Interval):
            value = value.enclosure()
        if isinstance(value, Enclosure):
            return Interval(value.lower, value.upper, self)
        if isinstance(value, Fraction):
            return self(value.numerator) / value.denominator
        return Interval(Decimal(value), Decimal(value), self)
