"""The value that a number of any library means, whatever that library's settings."""

import sys
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any, NamedTuple

from ..format.decimals import EXACT, downward, upward
from ..format.errors import InputError, quoted
from ..system.processor import require_default_modes
from .spellings import spelled_number, too_long

# An enclosure's end is a decimal, and 2^−n has n digits. This covers κ's million digits.
_LONGEST_SHIFT = 2**23


class Binary(NamedTuple):
    """mantissa·2^exponent, which may be far too long to write out."""

    mantissa: int
    exponent: int


Value = Fraction | Decimal | Binary


def _from_mpf(name: str, number: Any) -> Value:
    if callable(number):
        raise InputError(f"{name} is a constant whose value depends on mp.dps: convert it with mpf")
    negative, mantissa, exponent, _ = number._mpf_
    if not mantissa:
        return Decimal(repr(float(number)))  # zero, an infinity or NaN
    return Binary(-int(mantissa) if negative else int(mantissa), int(exponent))


def value_of(name: str, number: Any) -> Value:
    """A float's shortest decimal, or any other number's exact value. It may not be finite."""
    if isinstance(number, float):
        require_default_modes()
        return Decimal(float.__repr__(number))
    if isinstance(number, Decimal):
        return Decimal(number)
    if isinstance(number, str):
        return spelled_number(name, number)
    if numpy := sys.modules.get("numpy"):
        if type(number) is numpy.ndarray and not number.ndim:
            return value_of(name, number[()])
        if isinstance(number, numpy.floating):
            require_default_modes()
            return Decimal(numpy.format_float_scientific(number, unique=True))
        if isinstance(number, numpy.timedelta64):  # which NumPy counts as an integer
            raise InputError(f"{name} must be a number, not a time")
    library, kind = type(number).__module__.partition(".")[0], type(number).__name__
    if (library, kind) in (("flint", "fmpz"), ("flint", "fmpq")) or (
        isinstance(number, Rational) and not isinstance(number, bool)
    ):
        return Fraction(int(number.numerator), int(number.denominator))
    if (library, kind) == ("gmpy2", "mpfr") and not number.is_regular():
        return Decimal(repr(float(number)))
    if library == "flint" and kind in ("arb", "arf"):
        if not number.is_finite() or (kind == "arb" and not number.is_exact()):
            raise InputError(f"{name} must be one finite number, not a ball: give its mid()")
        return Binary(*map(int, number.man_exp()))
    if hasattr(number, "_mpf_"):  # mpmath, gmpy2 and SymPy
        return _from_mpf(name, number)
    if hasattr(type(number), "as_integer_ratio") and not isinstance(number, bool):
        with suppress(ValueError, OverflowError):
            return Fraction(*map(int, number.as_integer_ratio()))
    advice = ": give its lower or its upper" if kind == "Enclosure" else ""
    if library != "numpy" and hasattr(number, "__dlpack__"):
        advice = ": convert the array to NumPy first"
    raise InputError(f"{name} must be a number, not {kind}{advice}")


def as_fraction(name: str, number: object, places: int) -> Fraction:
    """The value, refused before it is written out if its terms are far past 10^places."""
    value = value_of(name, number)
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Binary):
        if abs(value.exponent) > 4 * places + value.mantissa.bit_length():
            raise too_long(name, places)
        return value.mantissa * Fraction(2) ** value.exponent
    if not value.is_finite():
        raise InputError(f"{name} must be a number, and finite, not {quoted(value)}")
    # Within the limit, a decimal has under 4·places digits, even if it is an integer over 2^n.
    short = downward(5 * places).plus(value)
    if value and (short != value or abs(value.adjusted()) > places):
        raise too_long(name, places)
    return Fraction(*short.as_integer_ratio())


def as_decimal(name: str, number: object) -> Decimal:
    """The value, which must have a finite decimal expansion."""
    value = value_of(name, number)
    if isinstance(value, Binary) and abs(value.exponent) <= _LONGEST_SHIFT:
        base = 2 if value.exponent >= 0 else 5
        whole = EXACT.multiply(value.mantissa, EXACT.power(base, abs(value.exponent)))
        return EXACT.scaleb(whole, min(value.exponent, 0))
    if isinstance(value, Fraction):
        context = downward(value.numerator.bit_length() + value.denominator.bit_length())
        quotient = context.divide(value.numerator, value.denominator)
        if quotient == value:
            return quotient
    if not isinstance(value, Decimal):
        raise InputError(f"{name} cannot be written exactly as a decimal: round it outward first")
    return value


def _size_bounds(value: Binary, digits: int) -> list[Decimal]:
    """Bounds on |value|. Either they are equal, or both are strict."""
    bounds = []
    for context in (downward(digits), upward(digits)):
        base, power = Decimal(2 if value.exponent > 0 else "0.5"), Decimal(1)
        for bit in f"{abs(value.exponent):b}":
            power = context.multiply(context.multiply(power, power), base if bit == "1" else 1)
        bounds.append(context.multiply(power, abs(value.mantissa)))
    return bounds


def compare(end: Decimal, value: Value) -> int:
    """The sign of end − value, exactly. The value is not NaN."""
    if not isinstance(value, Binary):
        return (end > value) - (end < value)
    if value.mantissa < 0:
        return -compare(end.copy_negate(), Binary(-value.mantissa, value.exponent))
    digits = 40
    while True:
        low, high = _size_bounds(value, digits)
        if low == high:
            return compare(end, low)
        if not low < end < high:
            return 1 if end >= high else -1
        digits *= 4
