"""Bounds on the integrand over blocks of a strip (L38.6), to find the few nodes that matter."""

import math
from typing import NamedTuple

import numpy as np

from ...arithmetic.elementary import Floats, Integers
from ...arithmetic.refinement import Budget
from ...rules.axis.doubles import CACHED, MOST_FACTORS, UNDERFLOW
from ...rules.axis.nodes import Nodes
from ..masses import MASSES

# The first pass has so many rows of so many blocks, and later passes split a block in _SPLIT. On
# random directions, coarser first blocks dismiss nothing.
_FIRST_ROWS = _FIRST_COLUMNS = 16
_SPLIT = 8
# Blocks are split until they are this short, against a peak whose deviation is about 1.
_SHORT = 3.0
_SAMPLES = 4  # blocks of each pass in which the peak is looked for
_MOST_BLOCKS = 1 << 13
# A group has √d/_GROUPING coordinates. Each one more costs about 6 bits of the bounds.
_GROUPING = 6
_ENTRY_WORK = 0.01  # of one block and group, by timing
_MARGIN = math.ldexp(1, -30)  # for all rounding (L38.6)
_VALUE_AND_SLOPE = np.array([[1j, 1j], [1, 3]])  # the amplitudes of g and g′


class Survey(NamedTuple):
    """Bounds on log₂ of 2^(d−1)·H of L37, within y of the real axis and up to the end."""

    y: float
    end: float
    starts: Floats  # of the blocks that matter
    length: float
    highest: int  # on all blocks
    dropped: int | None  # on the others
    peak: float  # about the largest value on the real axis, over τ^(power+1)


def _groups(theta: Floats) -> tuple[Floats, Floats, int, int]:
    """Equally many neighbouring θ/2's each: their middles, half their ranges, and how many.

    The last result is the number of θ's in no group, which are the smallest.
    """
    size = max(1, round(math.sqrt(len(theta)) / _GROUPING))
    left_out = len(theta) % size
    groups = theta[left_out:].reshape(-1, size)
    return (groups[:, -1] + groups[:, 0]) / 4, (groups[:, -1] - groups[:, 0]) / 4, size, left_out


def _log_bounds(
    middles: Floats, spreads: Floats, y: float, rows: Integers, length: float, columns: int
) -> Floats:
    """For each block, a bound on log₂∏|f| over any one coordinate of each group."""
    centres = Nodes(MASSES.spectrum, rows, columns, doubled=True)  # in half lengths
    ends = (centres.k + 1) * (length / 2)
    slack = _MARGIN * (1 + float(ends[-1]) / 1024)
    mantissas, logs = np.ones(len(ends)), np.ones(len(ends))
    size = max(1, min(MOST_FACTORS, CACHED // (2 * len(ends))))
    for first in range(0, len(middles), size):
        middle, spread = middles[first : first + size, None], spreads[first : first + size, None]
        amplitudes = np.tile(_VALUE_AND_SLOPE, len(middle))
        both = np.abs(centres.harmonic_sums(middle[:, 0] * (length / 2 / math.tau), amplitudes))
        sizes, slopes = both[:, ::2].copy(), both[:, 1::2].copy()
        wide, lift = (
            spread * ends + (middle * (length / 2) + slack),
            np.square((middle + spread) * y),
        )
        bounds = slopes * wide + sizes
        bounds = np.sqrt(bounds * bounds + slopes * slopes * lift)
        bounds += (wide * wide + lift) * (5 + 25 * lift) + slack * (2 + wide)
        np.minimum(bounds, 1.54 * (1 + 4 * lift), out=bounds)
        mantissas, shifts = np.frexp((np.multiply.reduce(bounds) + UNDERFLOW) * mantissas)
        logs += shifts
    return logs


def _rough_log(theta: Floats, points: Floats) -> Floats:
    """About log₂∏|2m(tθᵢ)| at these t's. It only chooses."""
    sin = np.sin(points[:, None] * (theta / 2))
    logs: Floats = np.log2(np.maximum(np.abs(4 * sin * (1 - sin * sin)), 1e-300)).sum(1)
    return logs


def survey(
    theta: Floats, sigma: float, y: float, end: float, power: int, depth: float, budget: Budget
) -> Survey:
    """Split [0, end], and drop the blocks that are `depth` bits below the peak.

    θ increases, and y times its last entry is at most 2/3.
    """
    decay = sigma * sigma / (2 * math.log(2)) * (1 - _MARGIN)
    columns = _FIRST_COLUMNS
    # A length of few bits keeps every block's ends and centre exact.
    mantissa, exponent = math.frexp(end / (_FIRST_ROWS * columns))
    length = math.ldexp(math.ceil(mantissa * 16), exponent - 4)
    rows: Integers = np.arange(_FIRST_ROWS)
    middles, spreads, size, left_out = _groups(theta)
    peak = dropped = -math.inf
    while True:
        budget.spend(len(middles) * len(rows) * columns * _ENTRY_WORK)
        bounds = size * _log_bounds(middles, spreads, y, rows, length, columns) + 2 * left_out
        blocks = (rows[:, None] * columns + np.arange(columns)).ravel()
        starts = blocks * length
        bounds -= np.floor(decay * starts * starts)
        best = starts[np.argsort(bounds)[-_SAMPLES:]] + length / 2
        values = _rough_log(theta, best) - decay * best * best - (power + 1) * np.log2(best)
        peak = max(peak, float(values.max()))
        kept = bounds >= min(peak - depth, bounds.max())
        dropped = float(np.max(bounds, where=~kept, initial=dropped))
        rows, starts, columns = blocks[kept], starts[kept], _SPLIT
        if length * math.hypot(1, sigma) <= _SHORT or len(starts) * _SPLIT > _MOST_BLOCKS:
            others = int(dropped) if dropped > -math.inf else None
            return Survey(y, end, starts, length, int(max(dropped, bounds.max())), others, peak)
        length /= _SPLIT
