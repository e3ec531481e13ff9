"""Sums of nonnegative numbers in doubles, with the exponents kept apart (L47.2).

Nothing overflows, and a matrix is read in small tiles, so the memory is that of the result.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .elementary import Floats

_GROUP, _TILE = 1024, 2**15
_BELOW_ALL = -(2**30)


class Wide(NamedTuple):
    """The numbers mantissas·2^exponents. A mantissa is 0, or from 1/2 to 1."""

    mantissas: Floats
    exponents: NDArray[np.intc]


def sizes(numbers: Floats) -> Wide:
    """The absolute values."""
    return Wide(*np.frexp(np.abs(numbers)))


def roundings(columns: int) -> int:
    """A bound on the relative error that one call adds, in units of 2⁻⁵³."""
    return min(columns, 3 * _GROUP) + 8


def _total(terms: Wide) -> Wide:
    """The sum of each column."""
    top = np.where(terms.mantissas > 0, terms.exponents, _BELOW_ALL).max(axis=0)
    with np.errstate(under="ignore"):
        mantissas, more = np.frexp(np.ldexp(terms.mantissas, terms.exponents - top).sum(axis=0))
    return Wide(mantissas, np.where(mantissas > 0, top + more, 0))


def _row_sums(
    matrix: Floats, offsets: Floats | None, term: Callable[[Wide, slice | None], Wide]
) -> Wide:
    """`term` gets the sizes of some columns, transposed, and their place: None for the offsets."""
    rows, columns = matrix.shape
    sums = Wide(np.zeros(rows), np.zeros(rows, np.intc))
    height = _TILE // max(1, min(columns, _GROUP))
    for block in (slice(start, start + height) for start in range(0, rows, height)):
        places = (slice(start, start + _GROUP) for start in range(0, columns, _GROUP))
        parts = [_total(term(sizes(matrix[block, place].T.copy()), place)) for place in places]
        if offsets is not None:
            parts.append(_total(term(sizes(offsets[None, block]), None)))
        while len(parts) > 1:
            groups = (parts[start : start + _GROUP] for start in range(0, len(parts), _GROUP))
            parts = [_total(Wide(*map(np.stack, zip(*group, strict=True)))) for group in groups]
        if parts:
            sums.mantissas[block], sums.exponents[block] = parts[0]
    return sums


def weighted(matrix: Floats, offsets: Floats | None, inputs: Wide) -> Wide:
    """|matrix|·inputs + |offsets|."""

    def term(weights: Wide, place: slice | None) -> Wide:
        if place is None:
            return weights
        mantissas, exponents = inputs.mantissas[place, None], inputs.exponents[place, None]
        return Wide(weights.mantissas * mantissas, weights.exponents + exponents)

    return _row_sums(matrix, offsets, term)


def lengths(matrix: Floats, offsets: Floats | None) -> Wide:
    """The Euclidean length of each row, with its offset as one more entry."""
    sums = _row_sums(matrix, offsets, lambda x, _: Wide(x.mantissas * x.mantissas, 2 * x.exponents))
    mantissas, exponents = sums
    np.sqrt(np.ldexp(mantissas, -(exponents & 1), out=mantissas), out=mantissas)
    exponents += 1
    exponents >>= 1
    return sums
