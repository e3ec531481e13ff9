"""The parity pair's gap of a three-layer network: L30, in the fixed point of L35."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate, combinations_with_replacement, product
from operator import mul
from typing import NamedTuple

import gmpy2  # type: ignore[import-untyped]

from certsep.format.errors import FormatError
from certsep.format.limits import MAX_CENTRE_NEURONS, MAX_CENTRE_PRODUCTS
from certsep.format.weights import Weights

from ..arithmetic.exact import Mpq, rationals
from ..arithmetic.fixed_point import BITS, DELTA, ONE, GaussianTails, Matrix, distance, floor
from ..arithmetic.interval import Interval
from .path_norms import Row, first_layer, path_norm

__all__ = ["gap_bounds", "path_norm", "work"]

# A symmetric network meets the same few arguments again and again. This holds about 20 MB.
_REMEMBERED_ARGUMENTS = 2**15
_NEURON_WORK = 10  # At one centre.


def is_symmetric(rows: Sequence[Row], second_layer: Sequence[Sequence[Mpq]]) -> bool:
    """Whether a swap and a rotation of the coordinates leave each unit's neurons as they are."""
    names = {row: name for name, row in enumerate(rows)}
    same = [names[row] for row in rows]
    swapped = [names.get(Row(theta[1::-1] + theta[2:], b)) for theta, b in rows]
    rotated = [names.get(Row(theta[1:] + theta[:1], b)) for theta, b in rows]

    def neurons(unit: Sequence[Mpq], images: Sequence[int | None]) -> Counter[object]:
        return Counter(pair for pair in zip(unit, images, strict=True) if pair[0])

    return all(
        neurons(unit, swapped) == neurons(unit, same) == neurons(unit, rotated)
        for unit in second_layer
    )


def require_within_reach(weights: Weights) -> bool:
    """Refuse a network that is too large for L30. Return whether it is symmetric."""
    rows, second_layer = first_layer(weights), list(map(rationals, weights.W or ()))
    d, m1, m2 = len(rows[0].theta), len(rows), len(second_layer)
    symmetric = is_symmetric(rows, second_layer)
    centres = math.comb(d + 3, 3) if symmetric else 4**d
    if centres * (m1 + m2) > MAX_CENTRE_NEURONS or centres * m1 * m2 * d > MAX_CENTRE_PRODUCTS:
        raise FormatError("the three-layer network is past the checker's limit on work for L30")
    return symmetric


def work(weights: Weights) -> int:
    """Refuse a network that is out of reach. Return the work of one that is not."""
    d, is_sorted = len(weights.theta[0]), require_within_reach(weights)
    centres = math.comb(d + 3, 3) if is_sorted else 4**d
    return _NEURON_WORK * centres * (len(weights.b) + len(weights.w))


def _signed_counts(d: int, symmetric: bool) -> Iterator[int]:
    """For each centre, the sign of its product times the number of centres that it stands for."""
    if not symmetric:
        return map(math.prod, product((-1, -1, 1, 1), repeat=d))
    return (
        (-1) ** j * math.comb(d, k) * math.comb(k, j) * math.comb(j, i)
        for i, j, k in combinations_with_replacement(range(d + 1), 3)
    )


def _projections(theta: Sequence[int], b: int, symmetric: bool) -> Iterator[int]:
    """⟨θ,β⟩ − b for each centre β, in the order of `_signed_counts`."""
    if not symmetric:
        choices = [(-3 * x, -x, x, 3 * x) for x in theta]
        return ((sum(terms) >> 1) - b for terms in product(*choices))
    # A sorted centre is 3/2 everywhere, less 1 before each of three cuts.
    sums = [0, *accumulate(theta)]
    top = (3 * sums[-1] >> 1) - b
    return (top - sum(cuts) for cuts in combinations_with_replacement(sums, 3))


def neuron(tails: GaussianTails, y: int, t: int) -> tuple[int, int, int]:
    """L30's tR(z), Φ(z) and an upper bound of t·e(z), at z = y/t."""
    z = distance(y, t)
    ramp, tail = tails.ramp(z), tails.tail(z)
    e_squared = (tail + 20 * DELTA) * ONE - z * ramp - ramp * ramp - tail * tail  # L35.2
    residual = -(-t * (math.isqrt(e_squared) + 1) >> BITS)
    return max(y, 0) + (t * ramp >> BITS), ONE - tail if y > 0 else tail, residual


def mean_bounds(tails: GaussianTails, m: int, s: int, r: int) -> tuple[int, int]:
    """L30's bounds on the mean of a positive part."""
    normal = max(m, 0) + (s * tails.ramp(distance(m, s)) >> BITS)
    by_moments = (m + math.isqrt(m * m + s * s + r * r)) // 2
    return max(m, 0, normal - r // 2), min(normal + r // 2, by_moments)


class _Unit(NamedTuple):
    """A second-layer unit of L35.3: `scale` times one whose weights are at most 1, rounded."""

    scale: Mpq
    weights: list[int]
    bias: int


def _normalised(weights: Sequence[Mpq], bias: Mpq) -> _Unit:
    scale = max(map(abs, (*weights, bias)))
    *entries, last = (floor(x / scale) if x else 0 for x in (*weights, bias))
    return _Unit(scale, entries, last)


def _unit_gaps(
    rows: Sequence[_Unit], units: Sequence[_Unit], sigma: int, symmetric: bool
) -> list[list[int]]:
    """For each unit, the signed sums over the centres of L30's lower and upper bounds."""
    d, tails = len(rows[0].weights), GaussianTails()
    noise = [math.isqrt(sigma**2 * sum(x * x for x in row.weights)) >> BITS for row in rows]
    evaluate = lru_cache(_REMEMBERED_ARGUMENTS)(partial(neuron, tails))

    # Coordinates that every row weights alike have the same slope.
    repeats = Counter(zip(*(row.weights for row in rows), strict=True))
    counts, columns = list(repeats.values()), list(zip(*(u.weights for u in units), strict=True))
    limit = 4 * d * (ONE + sigma)  # No result of `neuron` is larger.
    means = Matrix(columns, limit)
    residuals = Matrix([list(map(abs, column)) for column in columns], limit)
    slopes = Matrix(
        [
            [v * sigma * x >> 2 * BITS for v in column for x in theta]
            for column, theta in zip(columns, zip(*repeats, strict=True), strict=True)
        ],
        limit,
    )

    sums = [[0, 0] for _ in units]
    centres = zip(*(_projections(row.weights, row.bias, symmetric) for row in rows), strict=True)
    for count, centre in zip(_signed_counts(d, symmetric), centres, strict=True):
        mean, slope, residual = zip(*map(evaluate, centre, noise), strict=True)
        squares = iter([x * x for x in slopes.times(slope)])
        for total, unit, m, r in zip(
            sums, units, means.times(mean), residuals.times(residual), strict=True
        ):
            # `map` stops at the end of `counts`, and so takes only this unit's squares.
            s = math.isqrt(sum(map(mul, counts, squares))) >> BITS
            lower, upper = mean_bounds(tails, (m >> BITS) + unit.bias, s, -(-r >> BITS))
            total[0] += count * (lower if count > 0 else upper)
            total[1] += count * (upper if count > 0 else lower)
    return sums


def gap_bounds(weights: Weights, sigma: Interval) -> Interval:
    """The signed gap. L30's ends move by under 10⁻¹⁸(1+σ) path norms, if σ has 30 digits."""
    symmetric, precision = require_within_reach(weights), sigma.precision
    second_layer = list(map(rationals, weights.W or ()))
    rows = {
        j: _normalised(*row)
        for j, row in enumerate(first_layer(weights))
        if any(unit[j] for unit in second_layer)
    }
    if not rows:
        return precision(0)
    units = [
        _normalised([unit[j] * row.scale for j, row in rows.items()], bias)
        for unit, bias in zip(second_layer, rationals(weights.W0 or ()), strict=True)
    ]
    d, least, most = len(weights.theta[0]), gmpy2.mpq(sigma.lo), gmpy2.mpq(sigma.hi)
    sums = _unit_gaps(list(rows.values()), units, floor(least), symmetric)
    step = precision(Fraction(DELTA, ONE)) + precision(most - least)
    error = 30 * (len(rows) + 1) * d * (1 + sigma) * step  # L35.3
    gap = precision(0)
    for w, unit, (lower, upper) in zip(rationals(weights.w), units, sums, strict=True):
        bounds = precision(lower).up_to(precision(upper)) * Fraction(2, 4**d * ONE)
        gap += bounds.plus_minus(error) * precision(w * unit.scale)
    return gap
