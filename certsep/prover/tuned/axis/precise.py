"""Rows of the sum W of L37 in limbs, where doubles are not enough (L39)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from flint import arb

from ...arithmetic import limbs as fixed
from ...arithmetic.balls import power_of_two
from ...arithmetic.elementary import Complexes, Floats, Integers
from ...arithmetic.limbs import BASE, LIMB_BITS, Factors, Scaled
from ...arithmetic.seeds import fixed_point
from ...rules.axis.doubles import CACHED
from .series import small_products

# The error of a factor at the node k is at most this, times (k + 1)·μ (L39.2).
_FACTOR_ERROR = 7
_WORTH_SKIPPING = 16
_KEPT_ROWS = 512  # of weights, since integrals with the same d and σ often share their step
_MOST_SEEDS = 128  # coordinates at a time: more would leave the cache


def working_bits(limbs: int) -> int:
    """The precision at which to call `precise_sums`, and to find its arguments."""
    return LIMB_BITS * (limbs + 2)


def _seeds(turns: list[arb], limbs: int, waves: int) -> Complexes:
    """exp(ix) and exp(3ix), for each x = 2π·turn. The first are waves, with no third harmonic."""
    bits, full = LIMB_BITS * (limbs + 1), 2 * arb.pi()
    parts = iter(fixed_point([part for turn in turns for part in (turn * full).sin_cos()], bits))
    seeds: list[int] = []
    for sin, cos in zip(parts, parts, strict=True):
        square = sin * sin >> bits - 2
        seeds += cos, sin, cos - (cos * square >> bits), 3 * sin - (sin * square >> bits)
    seeds[2 : 4 * waves : 4] = seeds[3 : 4 * waves : 4] = [0] * waves
    return fixed.from_integers(seeds, limbs).view(complex)


def _tables(z: Complexes, rows: Integers, columns: int, cosines: int) -> tuple[Floats, Floats]:
    """Matrices for half of each factor at each node. The first factors may be made cosines."""
    offsets, stride = fixed.progression(z, fixed.rotate(z[:, None], z)[:, 0], columns)
    half = np.zeros(z.shape, complex)
    half[0] = BASE / 2
    half[0, : 2 * cosines] *= 1j
    # Skipping to the first row pays once there are more rows before it than after.
    skipped = int(rows[0]) if 2 * rows[0] > rows[-1] + _WORTH_SKIPPING else 0
    first = fixed.advanced(half, stride, skipped)
    starts, _ = fixed.progression(first, stride, int(rows[-1]) - skipped + 1)
    return fixed.as_matrices(starts.take(rows - skipped, 1), offsets)


def _nodes(rows: Integers, columns: int) -> Integers:
    return (rows[:, None] * (2 * columns) + np.arange(1, 2 * columns, 2)).ravel()


def _round_down(size: int) -> int:
    """To a power of two, so that chunks pair up."""
    return 1 << max(size.bit_length() - 1, 0)


def _factors(
    turns: list[list[arb]], cosine: bool, rows: Integers, columns: int, limbs: int
) -> Iterator[Factors]:
    """Half of the wave and of each coordinate's factor, as many at a time as stay in the cache.

    The neurons' nodes follow one another.
    """
    count, k = len(turns), np.tile(_nodes(rows, columns), len(turns))
    errors = (k + 1).astype(np.float64) * (_FACTOR_ERROR * fixed.product_error(limbs))
    none, flat = np.zeros_like(k), [turn for each in zip(*turns, strict=True) for turn in each]
    seeded = min(_MOST_SEEDS, 8 * CACHED // (limbs * (int(rows[-1]) + columns)))
    seeded, size = (count * _round_down(n) for n in (seeded // count, CACHED // (limbs * len(k))))
    for first in range(0, len(flat), seeded):
        waves = 0 if first else count
        z = _seeds(flat[first : first + seeded], limbs, waves)
        left, right = _tables(z, rows, columns, waves * cosine)
        for start in range(0, len(left), size):
            sums = fixed.sines_of_sums(left[start : start + size], right[start : start + size])
            yield fixed.normalised(sums.reshape(limbs + 1, -1, len(k)), errors, none)


def _product(chunks: Iterator[Factors]) -> Factors:
    """One factor for each node. Chunks of equal depth are paired, as each level loses a bit."""
    stack: list[tuple[int, Factors]] = []
    for factors in chunks:
        depth = 0
        while stack and stack[-1][0] == depth and stack[-1][1].x.shape == factors.x.shape:
            depth, factors = depth + 1, fixed.times(stack.pop()[1], factors)
        stack.append((depth, factors))
    return fixed.folded(fixed.joined([factors for _, factors in stack]))


@lru_cache(maxsize=_KEPT_ROWS)
def _weights(
    decay: tuple[Any, ...], power: int, start: int, columns: int, limbs: int
) -> list[Scaled]:
    """2^(−λk²)/k^(power+1) along a row, where the Gaussian advances by products."""
    rate, weights = -arb(*decay) * arb.const_log2(), []
    gaussian, ratio, growth = ((rate * n).exp() for n in (start * start, 4 * start + 4, 8))
    for k in range(start, start + 2 * columns, 2):
        weights.append(fixed.scaled(gaussian / k ** (power + 1), limbs))
        gaussian *= ratio
        ratio *= growth
    return weights


def precise_sums(
    turns: list[list[arb]],
    decay: arb,
    power: int,
    rows: Integers,
    columns: int,
    limbs: int,
    small: Sequence[arb] = (),
    bits: float = 0,
) -> list[arb]:
    """The rows' share of W for each neuron, from its η and ξ's. They share λ, which is `decay`.

    They also share further ξ's, which are `small`, and enter through their series, to `bits`.
    """
    count, key = len(turns[0]), tuple(x.man_exp() for x in (decay.mid(), decay.rad()))
    starts = (rows * (2 * columns) + 1).tolist()
    shared = [[x for start in starts for x in _weights(key, power, start, columns, limbs)]]
    if small:
        products = small_products(list(small), _nodes(rows, columns).tolist(), bits)
        if not all(x.rel_accuracy_bits() > 0 for x in products):
            return [arb.nan()] * len(turns)
        shared.append([fixed.scaled(x, limbs) for x in products])
    cosine = (count + len(small) - power) % 2 == 0
    others = (fixed.from_scaled(each, limbs, len(turns)) for each in shared)
    terms = _product(chain(_factors(turns, cosine, rows, columns, limbs), others))
    return [total * power_of_two(count) for total in fixed.node_sums(terms, len(turns))]
