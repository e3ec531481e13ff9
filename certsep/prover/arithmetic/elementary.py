"""Sines and exponentials in doubles (L38.1, L38.2). A library's own promise no accuracy."""

import math
from functools import cache

import numpy as np
from flint import arb
from numpy.typing import NDArray

from .balls import precision
from .seeds import nearest_doubles, to_double

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]
Integers = NDArray[np.int64]

ROUNDOFF = math.ldexp(1, -53)
# Both tables have this many entries, so that a polynomial of degree 4 covers the rest.
_TABLE_BITS = 12
TICKS = 1 << _TABLE_BITS

# The C library hands a freed block back to the system, at a page fault for each 4 kB on its next
# use, unless it has seen a larger one freed. That doubles the time of a network.
np.empty(1 << 21)

# NumPy takes an array of no axes sooner than a Python number.
_MASK, _SHIFT = np.array(TICKS - 1, np.int64), np.array(_TABLE_BITS, np.int64)


@cache
def _circle() -> tuple[Complexes, list[Floats]]:
    """The seeds of L38.1, and the Taylor coefficients for an argument in ticks."""
    with precision(128):
        cosines = [(arb(2 * j) / TICKS).cos_pi() for j in range(TICKS // 4 + 1)]
        quarter = np.array(nearest_doubles(cosines))
        coefficients = _taylor(2 * arb.pi(), (1, -2, -6, 24))
    return np.outer([1, 1j, -1, -1j], quarter[:-1] + 1j * quarter[:0:-1]).ravel(), coefficients


@cache
def _doublings() -> tuple[Floats, list[Floats]]:
    """The same for L38.2."""
    with precision(128):
        coarse, fine = (
            nearest_doubles([2 ** (arb(j) / parts - 1) for j in range(64)]) for parts in (64, TICKS)
        )
        return np.outer(coarse, fine).ravel() * 4, _taylor(arb.const_log2(), (1, 2, 6))


def _taylor(rate: arb, divisors: tuple[int, ...]) -> list[Floats]:
    terms = ((rate / TICKS) ** n / divisor for n, divisor in enumerate(divisors, start=1))
    return [np.array(to_double(term)) for term in terms]


def phasors(ticks: Floats) -> Complexes:
    """exp(2πi·ticks/TICKS), to within 2·ROUNDOFF, for |ticks| < 2⁶²."""
    circle, (sin1, cos2, sin3, cos4) = _circle()
    whole = np.rint(ticks)
    seeds = circle.take(whole.astype(np.int64) & _MASK)
    rest = np.subtract(ticks, whole, whole)
    square = rest * rest
    result = np.empty(seeds.shape, complex)
    np.multiply(square * cos4 + cos2, square, result.real)
    np.multiply(square * sin3 + sin1, rest, result.imag)
    result *= seeds
    result += seeds
    return result


def powers_of_two(ticks: Floats) -> tuple[Floats, NDArray[np.intc]]:
    """2^(ticks/TICKS) as m·2ⁿ, to within 5·ROUNDOFF of its size, for |ticks| < 2⁴⁰."""
    doublings, (exp1, exp2, exp3) = _doublings()
    rounded = np.rint(ticks)
    whole, rest = rounded.astype(np.int64), ticks - rounded
    seeds = doublings.take(whole & _MASK)
    mantissas = ((rest * exp3 + exp2) * rest + exp1) * rest * seeds + seeds
    return mantissas, (whole >> _SHIFT).astype(np.intc)
