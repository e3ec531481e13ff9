"""Rows of the sum W of L37 in limbs, where doubles are not enough (L39)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import mul
from typing import Any

import numpy as np
from flint import arb

from ...arithmetic import limbs as fixed
from ...arithmetic.balls import Real, power_of_two, precision
from ...arithmetic.elementary import Complexes, Floats, Integers
from ...arithmetic.limbs import LIMB_BITS, Factors
from ..interface import Neuron, Peak
from . import rule
from .doubles import CACHED
from .nodes import odd_numbers
from .planning import Spectrum, limbs_for

# The error of a factor at the node k is at most this, times J·(k + 1)·μ (L39.2).
_FACTOR_ERROR = 2
_WORTH_SKIPPING = 16
_KEPT_ROWS = 512  # of weights, since integrals with the same d and σ often share their step
_MOST_SEEDS = 128  # coordinates at a time: more would leave the cache


def working_bits(limbs: int) -> int:
    """The precision at which to call `precise_sums`, and to find its arguments."""
    return LIMB_BITS * (limbs + 2)


def turns_for(entries: Sequence[int], b: Real, step: float) -> list[arb]:
    """η and the ξ's."""
    unit = step * arb(sum(map(mul, entries, entries))).rsqrt()
    return [b() * (2 * step), *(unit * entry for entry in entries)]


def exact_decay(sigma: Real, step: float) -> arb:
    """λ."""
    scaled = sigma() * rule.pitch_for(step)
    return scaled * scaled / (2 * arb.const_log2())


def _settled(parts: list[arb], limbs: int) -> Complexes:
    return fixed.from_doubles(fixed.seed_doubles(parts, limbs), limbs).view(complex)


@lru_cache(maxsize=64)
def _amplitudes(spectrum: Spectrum, odd: int, limbs: int) -> Complexes:
    """A quarter of each, as [slot, real part, the wave or f, harmonic]."""
    exact = np.array(spectrum.amplitudes(odd), object)
    quarters = [arb(number) / (4 * spectrum.denominator) for number in exact.flat]
    return _settled(quarters, limbs).reshape(-1, *exact.shape[:-1])


def _tables(
    angles: list[arb], amplitudes: Complexes, rows: Integers, columns: int
) -> list[tuple[Floats, Floats]]:
    """Matrices for the factors with these amplitudes, as [slot, real part, factor, harmonic]."""
    slots, parts, count, _ = amplitudes.shape
    z = _settled([part for angle in angles for part in angle.sin_cos()[::-1]], slots - 1)
    back = np.tile(fixed.rotate(z[:, None], z)[:, 0].conj(), parts)
    offsets, stride = fixed.progression(amplitudes.reshape(slots, -1), back, columns)
    stride = stride[:, : len(angles)].conj()
    # Skipping to the first row pays once there are more rows before it than after.
    skipped = int(rows[0]) if 2 * rows[0] > rows[-1] + _WORTH_SKIPPING else 0
    first = fixed.advanced(z, stride, skipped)
    starts = fixed.progression(first, stride, int(rows[-1]) - skipped + 1)[0]
    left = starts.take(rows - skipped, 1).view(float).reshape(slots, len(rows), count, -1)
    right = offsets.view(float).reshape(slots, columns * parts, count, -1)
    return list(fixed.as_matrices(left, right))


def _round_down(size: float) -> int:
    """To a power of two, so that chunks pair up."""
    return 1 << max(int(size).bit_length() - 1, 0)


def _factors(
    spectrum: Spectrum, turns: list[list[arb]], odd: int, rows: Integers, columns: int, limbs: int
) -> Iterator[Factors]:
    """A quarter of the wave and of each coordinate's factor, in chunks that stay in the cache.

    The neurons' nodes follow one another.
    """
    count, k, full = len(turns), np.tile(odd_numbers(rows, columns), len(turns)), 2 * arb.pi()
    rates = [full * n / spectrum.denominator for n, _, _ in spectrum.harmonics]
    errors: Any = (k + 1) * (_FACTOR_ERROR * len(rates) * fixed.product_error(limbs))
    none, flat = np.zeros_like(k), [turn for each in zip(*turns, strict=True) for turn in each]
    amplitudes, kind = _amplitudes(spectrum, odd, limbs), float if spectrum.mirror else complex
    seeded = min(_MOST_SEEDS, 8 * CACHED / (limbs * (int(rows[-1]) + columns))) / spectrum.width
    size = CACHED / (limbs * len(k) * amplitudes.shape[1])
    seeded, size = (count * _round_down(n) for n in (seeded / count, size))
    for first in range(0, len(flat), seeded):
        chunk, waves = flat[first : first + seeded], 0 if first else count
        angles = [turn * full for turn in chunk[:waves] for _ in rates]
        angles += [turn * rate for turn in chunk[waves:] for rate in rates]
        tables = _tables(angles, amplitudes.repeat([waves, len(chunk) - waves], 2), rows, columns)
        for start in range(0, len(chunk), size):
            sums = fixed.inner_products(tables, slice(start, start + size), limbs).view(kind)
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
def _weights(decay: tuple[Any, ...], power: int, start: int, columns: int, limbs: int) -> Floats:
    """2^(−λk²)/k^(power+1) along a row, where the Gaussian advances by products."""
    rate, weights = -arb(*decay) * arb.const_log2(), []
    gaussian, ratio, growth = ((rate * n).exp() for n in (start * start, 4 * start + 4, 8))
    for k in range(start, start + 2 * columns, 2):
        weights.append(gaussian / k ** (power + 1))
        gaussian *= ratio
        ratio *= growth
    return fixed.scaled(weights, limbs)


def precise_sums(
    spectrum: Spectrum,
    turns: list[list[arb]],
    decay: arb,
    power: int,
    quarter_turns: int,
    rows: Integers,
    columns: int,
    limbs: int,
    others: list[arb] | None = None,
) -> list[arb]:
    """The rows' share of W for each neuron, from its η and ξ's. They share λ, which is `decay`.

    They may also share `others`: at each node, the product of the factors of further ξ's.
    """
    key = tuple(x.man_exp() for x in (decay.mid(), decay.rad()))
    starts = (rows * (2 * columns) + 1).tolist()
    shared = [np.concatenate([_weights(key, power, k, columns, limbs) for k in starts], 1)]
    if others:
        if not all(x.rel_accuracy_bits() > 0 for x in others):
            return [arb.nan()] * len(turns)
        shared.append(fixed.scaled(others, limbs))
    own = _factors(spectrum, turns, quarter_turns % 2, rows, columns, limbs)
    kind = float if spectrum.mirror else complex
    terms = _product(chain(own, (fixed.from_scaled(x, limbs, len(turns), kind) for x in shared)))
    return [total * power_of_two(2 * len(turns[0])) for total in fixed.node_sums(terms, len(turns))]


def shares_in_limbs(
    spectrum: Spectrum, neurons: Sequence[Neuron], sigma: Real, power: int, peak: Peak
) -> list[arb]:
    """The `Sharpener` in limbs."""
    d, (step, rows, columns, depth) = neurons[0].theta.d, peak
    limbs, quarter_turns = limbs_for(d, depth), spectrum.quarter_turns(d, power)
    with precision(working_bits(limbs)):
        turns = [turns_for(theta.entries(), b, step) for theta, b in neurons]
        weight, decay = (
            rule.weight(d, power, quarter_turns, rule.pitch_for(step)),
            exact_decay(sigma, step),
        )
        sums = precise_sums(spectrum, turns, decay, power, quarter_turns, rows, columns, limbs)
        return [weight * each for each in sums]
