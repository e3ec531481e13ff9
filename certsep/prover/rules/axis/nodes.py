"""The nodes of L37 as rows of a grid, and sums of harmonics at all of them, in doubles (L38.3)."""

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
_SCATTERED_RUN = 4  # Rows with gaps between them are doubled in runs of this power of two.


@lru_cache(maxsize=128)
def _points(rows: tuple[int, ...], columns: int, side: int) -> tuple[Floats, list[slice], Any]:
    """Three lists of numbers in one column, the place of each, and those of the rows in a table.

    They are the starts of the runs of `side` rows, the steps that double a run, and the negated
    steps that double a row. With no side, they are the rows' starts, nothing, and all the offsets.
    """
    if side:
        runs = {run: j for j, run in enumerate(dict.fromkeys(row // side for row in rows))}
        starts = [run * side for run in runs]
        strides, offsets = ([1 << bit for bit in _bits(count)[::2]] for count in (side, columns))
        chosen = [row % side * len(runs) + runs[row // side] for row in rows]
    else:
        starts, strides, offsets, chosen = list(rows), [], list(range(columns)), []
    lists = (
        [2 * columns * row + 1 for row in starts],
        [2 * columns * stride for stride in strides],
        [-2 * offset for offset in offsets],
    )
    places = [slice(*ends) for ends in pairwise(accumulate(map(len, lists), initial=0))]
    points = np.array(list(chain(*lists)), float)[:, None]
    return points, places, slice(None) if len(rows) == side == rows[-1] + 1 else np.array(chosen)


def _bits(count: int) -> range:
    return range((count - 1).bit_length())


def _doubled(first: Complexes, steps: Complexes, count: int) -> Complexes:
    """first·zⁿ for n < count, from the steps z, z⁴, z¹⁶, … and their squares."""
    table = np.empty((count, *first.shape), complex)
    table[0] = first
    for bit in _bits(count):
        step, later = steps[bit // 2], table[1 << bit : 2 << bit]
        np.multiply(table[: len(later)], step * step if bit % 2 else step, later)
    return table


def odd_numbers(rows: Integers, columns: int) -> Integers:
    """k = 2·(row·columns + j) + 1, for each of the rows and each j < columns."""
    return (rows[:, None] * (2 * columns) + np.arange(1, 2 * columns, 2)).ravel()


class Nodes:
    """Rising rows. The number of columns is a power of two.

    If they are `doubled`, most phasors are products of others. That suits many, and loses a bit.
    """

    def __init__(
        self, spectrum: Spectrum, rows: Integers, columns: int, doubled: bool = False
    ) -> None:
        self.spectrum, self.rows, self.columns = spectrum, rows, columns
        self._side = doubled and (len(rows) if len(rows) > int(rows[-1]) else _SCATTERED_RUN)
        self.k: Floats = odd_numbers(rows, columns).astype(float)
        if self.k[-1] > _LAST_NODE or len(self.k) > _MOST_TERMS:
            raise OutOfWork
        self._points, self._places, self._chosen = _points(
            tuple(rows.tolist()), columns, self._side
        )
        self._ticks = np.array([n * TICKS / spectrum.denominator for n, _, _ in spectrum.harmonics])
        self.piece = min(columns, _PIECE)
        self.ones = np.ones(self.piece)

    def products(self) -> Any:
        """The n of L38.3 at each node."""
        if not self._side:
            return 0
        ones = ([n.bit_count() for n in each] for each in (self.rows.tolist(), range(self.columns)))
        return np.add.outer(*ones).ravel()

    def pieces(self, chosen: Integers) -> tuple[Integers, int]:
        """Some of the pieces, as rows of their own length."""
        row, part = np.divmod(chosen, self.columns // self.piece)
        return self.rows[row] * (self.columns // self.piece) + part, self.piece

    def harmonic_sums(self, turns: Floats, amplitudes: Complexes) -> Floats:
        """Σ Re(a)·cos(2πνk·turn) + Im(a)·sin(2πνk·turn), as [*turns.shape, node and part].

        `amplitudes` has a row for each part, with an entry for each turn and each ν.
        """
        seeds = phasors(self._points * (turns[..., None] * self._ticks).ravel())
        starts, strides, offsets = self._places
        if self._side:
            left = _doubled(seeds[starts], seeds[strides], self._side)
            left = left.reshape(-1, len(seeds[0]))[self._chosen]
            right = _doubled(amplitudes, seeds[offsets], self.columns)
        else:
            left, right = seeds[starts], seeds[offsets, None] * amplitudes
        shape = -1, turns.size, 2 * len(self._ticks)
        first, second = left.view(float).reshape(shape), right.view(float).reshape(shape)
        # With the copy, OpenBLAS takes its kernels for small matrices, which are thrice as quick.
        sums: Floats = first.swapaxes(0, 1) @ second.transpose(1, 2, 0).copy()
        return sums.reshape(*turns.shape, -1)
