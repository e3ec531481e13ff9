"""Fixed-point numbers of many bits, as arrays of small whole numbers held in doubles (L39).

A number of K limbs has the K + 1 slots x[0], …, x[K], and the value Σ x[l]·BASE^(−l−1). Every sum
and product of slots stays below 2⁵³, so it is exact, in any order and with any fused operations.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np
from flint import arb

from .balls import power_of_two
from .elementary import Complexes, Floats, Integers
from .seeds import expansions

Slots = TypeVar("Slots", Floats, Complexes)

LIMB_BITS = 24
BASE = float(1 << LIMB_BITS)
_UP, _DOWN = np.array(BASE), np.array(1 / BASE)  # NumPy takes these sooner than Python numbers
# After one carry, BASE times a number is within this of its first slot (L39.3).
_UNSETTLED = 64
_MOST_PRODUCTS = 104  # So many over K + 2 add up exactly (L39.1).


def product_error(limbs: int) -> float:
    """μ of L39.1: what one product of real numbers loses with the slots that it drops."""
    return math.ldexp(limbs + 2, -LIMB_BITS * limbs)


def _carry(x: Floats) -> None:
    """Move what is above BASE/2 in size one slot up."""
    above, below = x[:-1], x[1:]
    high = below * _DOWN
    np.rint(high, high)
    above += high
    high *= _UP
    below -= high


def _uncarried_product(a: Slots, b: Slots) -> Slots:
    """The shape is that of a."""
    product = np.empty(a.shape, a.dtype)
    product[0] = 0
    np.multiply(a[:-1], b[0], product[1:])
    for slot in range(2, len(a)):
        later = product[slot:]
        later += a[:-slot] * b[slot - 1]
    return product


def seed_doubles(balls: list[arb], limbs: int) -> list[list[float]]:
    """The argument of `from_doubles`, for numbers of size at most 1 (L39.2)."""
    return expansions(balls, LIMB_BITS * limbs + 4)


def from_doubles(terms: Any, limbs: int) -> Floats:
    """The sum of each column, with each term rounded to the last slot."""
    x = np.multiply.outer(np.ldexp(1.0, LIMB_BITS * np.arange(1, limbs + 2)), terms)
    np.rint(x, x)
    x[1:] -= x[:-1] * _UP
    sums: Floats = np.add.reduce(x, 1)
    _carry(sums)
    return sums


def rotate(table: Complexes, factors: Complexes) -> Complexes:
    """table[:, n, a] times factors[:, a], for numbers of size about 1 or less."""
    product = _uncarried_product(table, factors)
    parts = product.view(float)
    _carry(parts)
    _carry(parts)
    return product


def progression(first: Complexes, ratio: Complexes, count: int) -> tuple[Complexes, Complexes]:
    """first·ratioⁿ for n < count, by doubling; and ratio^count, if count is a power of two."""
    table = np.empty((len(first), count + 1, first.shape[1]), complex)
    table[:, 0], table[:, 1], known = ratio, first, 1
    while known < count:
        more = min(known, count - known)
        products = rotate(table[:, : more + 1], table[:, 0])
        table[:, 0], table[:, known + 1 : known + 1 + more] = products[:, 0], products[:, 1:]
        known += more
    return table[:, 1:], table[:, 0]


def advanced(first: Complexes, ratio: Complexes, steps: int) -> Complexes:
    """first·ratio^steps, by squaring."""
    both = np.stack((ratio, first), 1)
    while steps:
        taken = both[:, : 1 + steps % 2]
        taken[...] = rotate(taken, both[:, 0])
        steps //= 2
    return both[:, 1]


def as_matrices(rows: Floats, columns: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Two tables [slot, n, a, j] as matrices for each a, with as many j's as add up exactly."""
    slots, _, count, width = rows.shape
    for first in range(0, width, most := _MOST_PRODUCTS // (slots + 1)):
        left = rows[:-1, ..., first : first + most].transpose(2, 1, 0, 3)
        right = columns[-2::-1, ..., first : first + most].transpose(2, 0, 3, 1)
        yield left.reshape(count, rows.shape[1], -1), right.reshape(count, -1, columns.shape[1])


def inner_products(matrices: list[tuple[Floats, Floats]], chosen: slice, limbs: int) -> Floats:
    """Σ rows[:, r, a, j]·columns[:, c, a, j] over j, as [slot, a, r, c], uncarried (L39.1)."""
    total = None
    for left, right in ((left[chosen], right[chosen]) for left, right in matrices):
        sums, width = np.empty((limbs + 1, *left.shape[:2], right.shape[2])), len(right[0]) // limbs
        sums[0] = 0
        for slot in range(1, limbs + 1):
            np.matmul(left[..., : width * slot], right[:, -width * slot :], sums[slot])
        if total is not None:
            _carry(total)
            sums += total
        total = sums
    return sums


class Factors(NamedTuple):
    """For each node, numbers x[:, factor, node] with error bounds, and 2^−shift, to multiply."""

    x: Any  # real or complex
    errors: Floats
    shifts: Integers


def normalised(x: Any, errors: Floats, shifts: Integers) -> Factors:
    """Carry numbers of size at most 1 in place, and scale them towards 1 (L39.3)."""
    _carry(parts := x.view(float))
    sizes = np.abs(parts[0]) + _UNSETTLED
    if x.dtype == complex:
        sizes = sizes[..., ::2] + sizes[..., 1::2]
    more = np.maximum(LIMB_BITS - np.frexp(sizes)[1], 0)
    scales = np.ldexp(1.0, more)
    x *= scales
    _carry(parts)
    return Factors(x, errors * scales, shifts + np.add.reduce(more))


def times(a: Factors, b: Factors) -> Factors:
    """Multiply each factor of a by one of b, which has as many and the same type (L39.4)."""
    dropped = product_error(len(a.x) - 1) * (3 if a.x.dtype == complex else 1)
    errors = a.errors * (1 + b.errors) + b.errors + dropped
    return normalised(_uncarried_product(a.x, b.x), errors, a.shifts + b.shifts)


def joined(parts: list[Factors]) -> Factors:
    """The factors of all the parts."""
    if len(parts) == 1:
        return parts[0]
    x, errors, shifts = zip(*parts, strict=True)
    return Factors(np.concatenate(x, 1), np.concatenate(errors), np.add.reduce(shifts))


def folded(factors: Factors) -> Factors:
    """The same product, as one factor."""
    none = np.zeros_like(factors.shifts)
    while (count := len(factors.errors)) > 1:
        x, errors, shifts = factors
        half, even = count // 2, count & -2
        first = Factors(x[:, :half], errors[:half], shifts)
        factors = times(first, Factors(x[:, half:even], errors[half:even], none))
        if even < count:
            factors = joined([factors, Factors(x[:, even:], errors[even:], none)])
    return factors


def scaled(balls: list[arb], limbs: int) -> Floats:
    """A column for each ball: its doubles once it is below 1/2, its shift and its error (L39.6)."""
    middles, shifts, errors = [], [], []
    for ball in balls:
        if (accuracy := min(ball.rel_accuracy_bits(), LIMB_BITS * limbs)) < 1:
            raise ArithmeticError("a weight is not accurate enough")
        mantissa, exponent = (middle := ball.mid()).man_exp()
        shifts.append(-int(exponent) - mantissa.bit_length() - 1)
        middles.append(middle * power_of_two(shifts[-1]))
        errors.append(math.ldexp(2, -accuracy))
    return np.array([*seed_doubles(middles, limbs), shifts, errors])


def from_scaled(columns: Floats, limbs: int, copies: int, kind: Any) -> Factors:
    """One factor of this type for each column, with all of them repeated."""
    x = from_doubles(columns[:-2], limbs)[:, None].astype(kind)
    parts = x, columns[-1:], columns[-2].astype(np.int64)
    return Factors(*(np.tile(part, copies) for part in parts) if copies > 1 else parts)


def node_sums(terms: Factors, count: int) -> list[arb]:
    """The real part of the sum over each of `count` equal runs of nodes, of one factor (L39.6)."""
    slots, shifts = len(terms.x), terms.shifts.reshape(count, -1)
    least, deepest, places = shifts.min(1), LIMB_BITS * slots, 2 * slots + 1
    excess = np.minimum(shifts - least[:, None], deepest).astype(np.intc)
    kept, (whole, part) = excess < deepest, np.divmod(excess, LIMB_BITS)
    scaled = terms.x.real.reshape(slots, count, -1) * np.ldexp(1.0 * kept, -part)
    high = np.rint(scaled)
    where = (whole + np.arange(count)[:, None] * places + np.arange(slots)[:, None, None]).ravel()
    sums = np.bincount(where, high.ravel(), count * places)
    sums = sums + np.bincount(where + 1, (scaled - high).ravel() * BASE, count * places)
    errors = np.ldexp(terms.errors.reshape(count, -1) + ~kept, -excess).sum(1)
    totals, table = [], sums.astype(np.int64).reshape(count, -1).tolist()
    for digits, error, shift in zip(table, errors.tolist(), least.tolist(), strict=True):
        total = 0
        for digit in digits:
            total = (total << LIMB_BITS) + digit
        totals.append(arb((total, -LIMB_BITS * places), 2 * error) * power_of_two(-shift))
    return totals
