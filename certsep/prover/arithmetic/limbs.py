"""Fixed-point numbers of many bits, as arrays of small whole numbers held in doubles (L39).

A number of K limbs has the K + 1 slots x[0], …, x[K], and the value Σ x[l]·BASE^(−l−1). Every sum
and product of slots stays below 2⁵³, so it is exact, in any order and with any fused operations.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from flint import arb

from .balls import power_of_two
from .elementary import Complexes, Floats, Integers

Slots = TypeVar("Slots", Floats, Complexes)

LIMB_BITS = 24
BASE = float(1 << LIMB_BITS)
_UP, _DOWN = np.array(BASE), np.array(1 / BASE)  # NumPy takes these sooner than Python numbers
# After one carry, BASE times a number is within this of its first slot (L39.3).
_UNSETTLED = 64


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


def from_integers(numbers: Sequence[int], limbs: int) -> Floats:
    """Each number·BASE^(−K−1), which must be below 2 in size."""
    size = 3 * (limbs + 2)
    data = b"".join([number.to_bytes(size, signed=True) for number in numbers])
    high, middle, low = np.frombuffer(data, np.uint8).reshape(-1, limbs + 2, 3).T.astype(float, "C")
    digits = (high * 256 + middle) * 256 + low
    x: Floats = digits[1:]
    x[0] += BASE * (digits[0] - BASE * (digits[0] > 1))  # the units, with their sign
    _carry(x)
    return x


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


def as_matrices(rows: Complexes, columns: Complexes) -> tuple[Floats, Floats]:
    """Two tables in the form that `sines_of_sums` takes: a matrix for each pair of a's."""
    slots, pairs = len(rows), rows.shape[2] // 2
    left = rows.view(float).reshape(slots, -1, pairs, 4).transpose(2, 1, 0, 3)
    right = (
        (1j * columns[::-1].conj()).view(float).reshape(slots, -1, pairs, 4).transpose(2, 0, 3, 1)
    )
    return left.reshape(pairs, -1, 4 * slots).copy(), right.reshape(pairs, 4 * slots, -1).copy()


def sines_of_sums(left: Floats, right: Floats) -> Floats:
    """Σ Im(rows[:, r, a]·columns[:, c, a]) over each pair, as [slot, pair, node], uncarried."""
    pairs, rows, slots = len(left), left.shape[1], left.shape[2] // 4
    sums = np.empty((slots, pairs, rows, right.shape[2]))
    sums[0] = 0
    for slot in range(1, slots):
        np.matmul(left[..., : 4 * slot], right[:, -4 * slot :], sums[slot])
    return sums.reshape(slots, pairs, -1)


class Factors(NamedTuple):
    """For each node, numbers x[:, factor, node] with error bounds, and 2^−shift, to multiply."""

    x: Floats
    errors: Floats
    shifts: Integers


def normalised(x: Floats, errors: Floats, shifts: Integers) -> Factors:
    """Carry numbers of size at most 1 in place, and scale them towards 1 (L39.3)."""
    _carry(x)
    more = np.maximum(LIMB_BITS - np.frexp(np.abs(x[0]) + _UNSETTLED)[1], 0)
    scales = np.ldexp(1.0, more)
    x *= scales
    _carry(x)
    return Factors(x, errors * scales, shifts + np.add.reduce(more))


def times(a: Factors, b: Factors) -> Factors:
    """Multiply each factor of a by one of b, which has as many (L39.4)."""
    errors = a.errors * (1 + b.errors) + b.errors + product_error(len(a.x) - 1)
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


# A whole number for `from_integers`, the shift that it has had, and its bits of accuracy.
Scaled = tuple[int, int, int]


def scaled(ball: arb, limbs: int) -> Scaled:
    """A ball with at least one bit of accuracy, brought below 1/2 (L39.6)."""
    mantissa, exponent = ball.mid().man_exp()
    length, accuracy = mantissa.bit_length() + 1, min(ball.rel_accuracy_bits(), LIMB_BITS * limbs)
    if accuracy < 1:
        raise ArithmeticError("a weight is not accurate enough")
    return (int(mantissa) << LIMB_BITS * (limbs + 1)) >> length, -int(exponent) - length, accuracy


def from_scaled(numbers: list[Scaled], limbs: int, copies: int) -> Factors:
    """One factor for each number, with the whole list repeated."""
    whole, shifts, accuracies = zip(*numbers, strict=True)
    x, errors = from_integers(whole, limbs)[:, None], np.ldexp(2.0, [np.negative(accuracies)])
    parts = x, errors, np.array(shifts)
    return Factors(*(np.tile(part, copies) for part in parts) if copies > 1 else parts)


def node_sums(terms: Factors, count: int) -> list[arb]:
    """The exact sum over each of `count` equal runs of nodes, for one factor at each (L39.6)."""
    slots, shifts = len(terms.x), terms.shifts.reshape(count, -1)
    least, deepest, places = shifts.min(1), LIMB_BITS * slots, 2 * slots + 1
    excess = np.minimum(shifts - least[:, None], deepest).astype(np.intc)
    kept, (whole, part) = excess < deepest, np.divmod(excess, LIMB_BITS)
    scaled = terms.x.reshape(slots, count, -1) * np.ldexp(1.0 * kept, -part)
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
