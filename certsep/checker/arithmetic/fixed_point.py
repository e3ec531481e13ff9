"""Whole numbers that stand for multiples of ε = 2^−BITS: the arithmetic of L35."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import Any

import gmpy2  # type: ignore[import-untyped]

from ..obligations import require
from .gaussian import density, ramp
from .interval import Interval, Precision

# L35 is proved for these values.
BITS = 144
ONE = 1 << BITS
DELTA = 1 << 8
_DEGREE = 28
_PIECES, _PIECE = 56, ONE // 4

# Enough for each Taylor coefficient to be within ε, which `rounded` confirms.
_TABLE_DIGITS, _TABLE_NATS = 52, 108


def floor(x: Any) -> int:
    """A rational, rounded down."""
    return int(x * ONE // 1)


def rounded(x: Interval) -> int:
    """A number within 2ε of all of x."""
    lower, upper = gmpy2.mpq(x.lo), gmpy2.mpq(x.hi)
    require((upper - lower) * ONE <= 1, "a Taylor coefficient is too wide (L35)")
    return floor(lower)


def _horner(coefficients: Sequence[int], h: int) -> int:
    total = 0
    for coefficient in coefficients:
        total = (total * h >> BITS) + coefficient
    return total


class GaussianTails:
    """R(−z) and Φ(−z) for z ≥ 0, each within δ (L35.1)."""

    def __init__(self) -> None:
        self._precision = Precision(_TABLE_DIGITS)
        self._pieces: dict[int, tuple[list[int], list[int]]] = {}

    def _expand(self, piece: int) -> tuple[list[int], list[int]]:
        """Both Taylor polynomials about the middle of a piece, highest power first."""
        z = self._precision(Fraction(2 * piece + 1, 8))
        before, term = self._precision(0), density(z)
        ramps = [ramp(z, _TABLE_NATS)]
        tails = [(term - ramps[0]) / z]
        for n in range(1, _DEGREE + 1):
            tails.append(term / -n)
            before, term = term, (z * term + before) / -n
        ramps += [tail / -n for n, tail in enumerate(tails, 1)]
        return list(map(rounded, ramps[::-1])), list(map(rounded, tails[::-1]))

    def _value(self, which: int, z: int) -> int:
        piece, rest = divmod(z, _PIECE)
        if piece >= _PIECES:
            return 0
        if piece not in self._pieces:
            self._pieces[piece] = self._expand(piece)
        return _horner(self._pieces[piece][which], rest - _PIECE // 2)

    def ramp(self, z: int) -> int:
        return self._value(0, z)

    def tail(self, z: int) -> int:
        return self._value(1, z)


def distance(y: int, t: int) -> int:
    """|y|/t rounded down, or a number beyond the table if t = 0."""
    return (abs(y) << BITS) // t if t else _PIECES * _PIECE


class Matrix:
    """Exact products with vectors whose entries are at most `limit` in size.

    Each column is packed into one long integer, so that GMP does the inner loop.
    """

    def __init__(self, columns: Sequence[Sequence[int]], limit: int) -> None:
        largest = max(max(map(abs, column)) for column in columns)
        self._offset = largest * limit * len(columns) + 1  # It keeps every slot positive.
        self._bits = (2 * self._offset).bit_length()
        self._offsets = gmpy2.pack([self._offset] * len(columns[0]), self._bits)
        self._columns = [
            gmpy2.pack([x + self._offset for x in column], self._bits) - self._offsets
            for column in columns
        ]

    def times(self, vector: Sequence[int]) -> list[int]:
        packed = sum(map(mul, self._columns, vector), self._offsets)
        return [int(slot) - self._offset for slot in gmpy2.unpack(packed, self._bits)]
