"""The two arithmetics of L48.1, on arrays of whole numbers. Nothing overflows, by L48.3."""

import math
from functools import cache, lru_cache
from typing import Any, Protocol

import numpy as np

from ..obligations import require
from . import fixed_point
from .fixed_point import BITS, DELTA, ONE

Array = Any

# A symmetric network meets the same few arguments again and again. This holds about 20 MB.
_REMEMBERED_ARGUMENTS = 2**15
_CELL_BITS, _LAST_CELL = 11, 9 << 11


class Arithmetic(Protocol):
    """Whole numbers that stand for multiples of u = 2^−bits. An argument z ≥ 0 was rounded down."""

    bits: int
    dtype: type
    tolerance: int  # of `ramp` and `tail`, in units of u

    def root(self, x: Array) -> Array:
        """The square roots of whole numbers, rounded down."""

    def ramp(self, z: Array) -> Array:
        """R(−z)."""

    def tail(self, z: Array) -> Array:
        """Φ(−z)."""

    def residual(self, z: Array) -> Array:
        """At least e(z)."""

    def root_tail(self, z: Array) -> Array:
        """At least √Φ(−z)."""


class Fine:
    """Python's integers, and the polynomials of L35."""

    bits: int = BITS
    dtype: type = object
    tolerance: int = 2 * DELTA

    def __init__(self) -> None:
        remembered = lru_cache(_REMEMBERED_ARGUMENTS)
        self._ramp, self._tail = remembered(fixed_point.ramp), remembered(fixed_point.tail)

    def root(self, x: Array) -> Array:
        return np.frompyfunc(math.isqrt, 1, 1)(x)

    def ramp(self, z: Array) -> Array:
        return np.frompyfunc(self._ramp, 1, 1)(z)

    def tail(self, z: Array) -> Array:
        return np.frompyfunc(self._tail, 1, 1)(z)

    def residual(self, z: Array) -> Array:
        ramp, tail = self.ramp(z), self.tail(z)
        return self.root((tail + 20 * DELTA) * ONE - z * ramp - ramp * ramp - tail * tail) + 1

    def root_tail(self, z: Array) -> Array:
        return self.root((self.tail(z) + DELTA) * ONE) + 1


@cache
def _tables(bits: int) -> list[Array]:
    """Each function at the start of every cell: two rounded down, and two up."""
    fine, z = Fine(), np.arange(_LAST_CELL + 2).astype(object) << BITS - _CELL_BITS
    near = [values(z) >> BITS - bits for values in (fine.ramp, fine.tail)]
    above = [-(-values(z) >> BITS - bits) for values in (fine.residual, fine.root_tail)]
    return [table.astype(np.int64) for table in near + above]


class Coarse:
    """64-bit integers, and tables."""

    bits: int = 30
    dtype: type = np.int64
    tolerance: int = 16

    def __init__(self) -> None:
        self._ramps, self._tails, self._residuals, self._root_tails = _tables(self.bits)
        self._shift = self.bits - _CELL_BITS

    def root(self, x: Array) -> Array:
        root = np.sqrt(x).astype(np.int64)  # Only a guess.
        root += ((root + 1) ** 2 <= x).astype(np.int64) - (root**2 > x)
        require(bool(((root**2 <= x) & (x < (root + 1) ** 2)).all()), "a square root is wrong")
        return root

    def _cell(self, z: Array) -> Array:
        return np.minimum(z >> self._shift, _LAST_CELL)

    def _chord(self, table: Array, z: Array) -> Array:
        cell, rest = self._cell(z), z & (1 << self._shift) - 1
        return table[cell] + ((table[cell + 1] - table[cell]) * rest >> self._shift)

    def ramp(self, z: Array) -> Array:
        return self._chord(self._ramps, z)

    def tail(self, z: Array) -> Array:
        return self._chord(self._tails, z)

    def residual(self, z: Array) -> Array:
        return self._residuals[self._cell(z)]

    def root_tail(self, z: Array) -> Array:
        return self._root_tails[self._cell(z)]
