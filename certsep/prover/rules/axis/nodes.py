"""The nodes of L37 as rows of a grid, and sums of harmonics at all of them, in doubles (L38.3)."""

import math
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from ...arithmetic.elementary import TICKS, Complexes, Floats, Integers, phasors
from ...arithmetic.refinement import OutOfWork
from .planning import Spectrum

_LAST_NODE, _MOST_TERMS = 1 << 26, 1 << 19  # L38 needs these
# Sums are kept for pieces of rows this long, so that the nodes near a peak bring few others.
_PIECE = 16


@lru_cache(maxsize=128)
def _points(rows: tuple[int, ...], columns: int, halved: bool) -> tuple[Floats, list[slice], Any]:
    """Four lists of numbers in one column, the place of each, and those of the rows among sums.

    Sums from the first two include the rows' starts. Those from the others are the offsets,
    negated. Unless they are `halved`, the second and the last are only 0.
    """
    side, short = (math.isqrt(n) if halved else 1 for n in (len(rows), columns))
    short = 1 << short.bit_length() - 1
    runs = {run: place for place, run in enumerate(dict.fromkeys(row // side for row in rows))}
    lists = (
        [2 * columns * side * run + 1 for run in runs],
        range(0, 2 * columns * side, 2 * columns),
        range(0, -2 * columns, -2 * short),
        range(0, -2 * short, -2),
    )
    places = [slice(*ends) for ends in pairwise(accumulate(map(len, lists), initial=0))]
    chosen = [runs[row // side] * side + row % side for row in rows]
    points = np.array(list(chain(*lists)), float)[:, None]
    return points, places, slice(len(rows)) if chosen[-1] < len(rows) else np.array(chosen)


def odd_numbers(rows: Integers, columns: int) -> Integers:
    """k = 2·(row·columns + j) + 1, for each of the rows and each j < columns."""
    return (rows[:, None] * (2 * columns) + np.arange(1, 2 * columns, 2)).ravel()


class Nodes:
    """Rising rows. The number of columns is a power of two.

    If they are `halved`, each phasor is a product of two. That suits many, and loses a bit.
    """

    def __init__(
        self, spectrum: Spectrum, rows: Integers, columns: int, halved: bool = False
    ) -> None:
        self.spectrum, self.rows, self.columns, self.halved = spectrum, rows, columns, halved
        self.k: Floats = odd_numbers(rows, columns).astype(float)
        if self.k[-1] > _LAST_NODE or len(self.k) > _MOST_TERMS:
            raise OutOfWork
        self._points, self._places, self._chosen = _points(tuple(rows.tolist()), columns, halved)
        self._ticks = np.array([n * TICKS / spectrum.denominator for n, _, _ in spectrum.harmonics])
        self.piece = min(columns, _PIECE)
        self.ones = np.ones(self.piece)

    def pieces(self, chosen: Integers) -> tuple[Integers, int]:
        """Some of the pieces, as rows of their own length."""
        row, part = np.divmod(chosen, self.columns // self.piece)
        return self.rows[row] * (self.columns // self.piece) + part, self.piece

    def harmonic_sums(self, turns: Floats, amplitudes: Complexes) -> Floats:
        """Σ Re(a)·cos(2πνk·turn) + Im(a)·sin(2πνk·turn), as [*turns.shape, node and part].

        `amplitudes` has a row for each part, with an entry for each turn and each ν.
        """
        seeds = phasors(self._points * (turns[..., None] * self._ticks).ravel())
        starts, near, offsets, fine = self._places
        left, right = seeds[starts], seeds[offsets, None] * amplitudes
        if self.halved:
            left = (left[:, None] * seeds[near]).reshape(-1, len(left[0]))[self._chosen]
            right = right[:, None] * seeds[fine, None]
        shape = -1, turns.size, 2 * len(self._ticks)
        first, second = left.view(float).reshape(shape), right.view(float).reshape(shape)
        sums: Floats = first.swapaxes(0, 1) @ second.transpose(1, 2, 0)
        return sums.reshape(*turns.shape, -1)
