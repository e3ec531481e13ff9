"""Conversions into and out of Arb's balls, and control of its global precision."""

import math
import os
from _thread import RLock
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from operator import truediv
from typing import NamedTuple

from flint import arb, ctx, fmpz

from ...format.decimals import downward, upward
from ...results.enclosure import Enclosure

# A real number that can be had at any precision: calling it gives a ball at the current one.
Real = Callable[[], arb]
LOG2, _BITS_IN_A_DIGIT = math.log(2), math.log2(10)
# Decimal's exponents end near 10^18.
SMALLEST_EXPONENT = -(10**17)
_SHORT_EXPONENT = 300  # up to which a decimal's fraction is quicker to read than its text
_TEN = fmpz(10)
_lock = RLock()


def _renew_lock() -> None:
    """A forked process has none of the threads that may have held the lock."""
    global _lock
    _lock = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


class precision:
    """Set Arb's precision for a block. All threads share it, so they take turns."""

    __slots__ = ("_bits", "_outer")

    def __init__(self, bits: float) -> None:
        self._bits = int(bits) if bits > 2 else 2

    def __enter__(self) -> None:
        _lock.acquire()
        self._outer, ctx.prec = ctx.prec, self._bits

    def __exit__(self, *_: object) -> None:
        ctx.prec = self._outer
        _lock.release()


class Bounds(NamedTuple):
    """A quantity is at least the number in `below`, and at most the number in `above`."""

    below: arb
    above: arb


def power_of_two(exponent: int) -> arb:
    """2^exponent, exactly. Through a float it is six times as quick."""
    return arb(math.ldexp(1.0, exponent)) if -1000 < exponent < 1000 else arb((1, exponent))


def bits_for(digits: int) -> int:
    """The relative accuracy, in bits, of a ball that rounds outward to `digits` digits."""
    return int((digits + 1) * _BITS_IN_A_DIGIT) + 2


def ball(number: int | Fraction | Decimal) -> arb:
    """A ball that contains an exact number."""
    if isinstance(number, int):
        return arb(number)
    if isinstance(number, Decimal) and abs(number.adjusted()) > _SHORT_EXPONENT:
        return arb(f"{number:e}")
    top, bottom = number.as_integer_ratio()
    return arb(top) / bottom


def given(number: int | Fraction) -> Real:
    """An exact number, at any precision."""
    top, bottom = number.as_integer_ratio()
    return partial(arb, top) if bottom == 1 else partial(truediv, arb(top), bottom)


def within(bound: arb) -> arb:
    """A ball that contains every number no larger in size than the one in `bound`."""
    return arb(0, bound.abs_upper()) if bound.is_finite() else arb.nan()


def log_size(value: arb) -> float:
    """About log|value|, for choosing steps and precisions."""
    return float(value.abs_upper().log())


def accuracy(value: arb) -> float:
    """The relative accuracy in bits: infinite for an exact ball, and minus infinity for NaN."""
    if not value.is_finite():
        return -math.inf
    return math.inf if value.is_exact() else value.rel_accuracy_bits()


def enclose(value: arb, digits: int, slack: int | None = None) -> Enclosure:
    """Round outward, to two digits more than `digits`, at least 10^−slack·|value| from the ball."""
    if not value.is_finite():
        raise ArithmeticError("a bound is not finite")
    middle, radius, scale = value.mid_rad_10exp(max(digits, slack or 0) + 3)
    power = f"e{(exponent := int(scale))}"
    if slack is not None and not value.is_zero():
        radius += (abs(middle) + radius) // _TEN**slack + 1
    if exponent < SMALLEST_EXPONENT:
        tiny = f"1e{max(SMALLEST_EXPONENT, exponent + len(str(abs(middle) + radius)))}"
        return Enclosure(Decimal("-" + tiny), Decimal(tiny))
    return Enclosure(
        downward(digits + 2).create_decimal((middle - radius).str() + power),
        upward(digits + 2).create_decimal((middle + radius).str() + power),
    )


def enclose_quantity(value: arb | Bounds, digits: int, slack: int) -> Enclosure:
    """`enclose`, for a quantity that is known exactly or between two bounds."""
    if isinstance(value, arb):
        return enclose(value, digits, slack)
    below, above = enclose(value.below, digits, slack), enclose(value.above, digits, slack)
    return Enclosure(below.lower, above.upper)
