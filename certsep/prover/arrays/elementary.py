"""Sines and exponentials in doubles (L38.1, L38.2). A library's own promise no accuracy."""

import numpy as np
from flint import arb
from numpy.typing import NDArray

from ..balls import precision
from ..seeds import nearest_doubles, to_double

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]
Integers = NDArray[np.int64]

ROUNDOFF = 2.0**-53
# Both tables have this many entries, so that a polynomial of degree 4 covers the rest.
_TABLE_BITS = 12
TICKS = 1 << _TABLE_BITS

# The C library hands a freed block back to the system, at a page fault for each 4 kB on its next
# use, unless it has seen a larger one freed. That cost four times the arithmetic here.
np.empty(1 << 21)

# NumPy takes an array of no axes sooner than a Python number.
_MASK, _SHIFT = np.array(TICKS - 1, np.int64), np.array(_TABLE_BITS, np.int64)

with precision(128):
    _quarter = np.array(
        nearest_doubles([(arb(2 * j) / TICKS).cos_pi() for j in range(TICKS // 4 + 1)])
    )
    _CIRCLE = np.outer([1, 1j, -1, -1j], _quarter[:-1] + 1j * _quarter[:0:-1]).ravel()
    _DOUBLINGS = (
        np.outer(
            nearest_doubles([2 ** (arb(j) / 64 - 1) for j in range(64)]),
            nearest_doubles([2 ** (arb(j) / TICKS - 1) for j in range(64)]),
        ).ravel()
        * 4
    )
    # The Taylor coefficients, for an argument in ticks.
    _SIN1, _COS2, _SIN3, _COS4 = (
        np.array(to_double((2 * arb.pi() / TICKS) ** n / divisor))
        for n, divisor in enumerate((1, -2, -6, 24), start=1)
    )
    _EXP1, _EXP2, _EXP3 = (
        np.array(to_double((arb.const_log2() / TICKS) ** n / divisor))
        for n, divisor in enumerate((1, 2, 6), start=1)
    )


def phasors(ticks: Floats) -> Complexes:
    """exp(2πi·ticks/TICKS), to within 2·ROUNDOFF, for |ticks| < 2⁶²."""
    whole = np.rint(ticks)
    seeds = _CIRCLE.take(whole.astype(np.int64) & _MASK)
    rest = np.subtract(ticks, whole, whole)
    square = rest * rest
    result = np.empty(seeds.shape, complex)
    np.multiply(square * _COS4 + _COS2, square, result.real)
    np.multiply(square * _SIN3 + _SIN1, rest, result.imag)
    result *= seeds
    result += seeds
    return result


def powers_of_two(ticks: Floats) -> tuple[Floats, NDArray[np.intc]]:
    """2^(ticks/TICKS) as m·2ⁿ, to within 5·ROUNDOFF of its size, for |ticks| < 2⁴⁰."""
    rounded = np.rint(ticks)
    whole, rest = rounded.astype(np.int64), ticks - rounded
    seeds = _DOUBLINGS.take(whole & _MASK)
    mantissas = ((rest * _EXP3 + _EXP2) * rest + _EXP1) * rest * seeds + seeds
    return mantissas, (whole >> _SHIFT).astype(np.intc)
