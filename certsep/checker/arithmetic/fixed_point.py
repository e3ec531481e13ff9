"""Whole numbers that stand for multiples of ω = 2^−BITS: the arithmetic of L35."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from ..obligations import require
from . import gaussian
from .interval import Interval, Precision

# L35 is proved for these values.
BITS = 144
ONE = 1 << BITS
DELTA = 1 << 8
_DEGREE = 28
_PIECES, _PIECE = 56, ONE // 4

# Enough for each Taylor coefficient and each weight to be within ω, which `rounded` confirms.
DIGITS, _TABLE_NATS = 52, 108


def rounded(x: Interval, bits: int = BITS) -> int:
    """The lower end, rounded down to a multiple of 2^−bits. All of x is within two steps."""
    x *= 1 << bits
    require(x - x <= 1, "a number is too wide for fixed point (L35, L48)")
    return int(x.precision.down.rint_floor(x.lo))


def shrunk(x: Interval, bits: int) -> int:
    """Likewise, but toward 0."""
    return rounded(abs(x), bits) * (-1 if x < 0 else 1)


def _horner(coefficients: Sequence[int], h: int) -> int:
    total = 0
    for coefficient in coefficients:
        total = (total * h >> BITS) + coefficient
    return total


@cache
def _expand(piece: int) -> tuple[list[int], list[int]]:
    """Both Taylor polynomials about the middle of a piece, highest power first."""
    z = Precision(DIGITS)(Fraction(2 * piece + 1, 8))
    before, term = z.precision(0), gaussian.density(z)
    ramps = [gaussian.ramp(z, _TABLE_NATS)]
    tails = [(term - ramps[0]) / z]
    for n in range(1, _DEGREE + 1):
        tails.append(term / -n)
        before, term = term, (z * term + before) / -n
    ramps += [tail / -n for n, tail in enumerate(tails, 1)]
    return list(map(rounded, ramps[::-1])), list(map(rounded, tails[::-1]))


def _value(which: int, z: int) -> int:
    piece, rest = divmod(z, _PIECE)
    return _horner(_expand(piece)[which], rest - _PIECE // 2) if piece < _PIECES else 0


def ramp(z: int) -> int:
    """R(−z) for z ≥ 0, within δ (L35.1)."""
    return _value(0, z)


def tail(z: int) -> int:
    """Φ(−z), likewise."""
    return _value(1, z)
