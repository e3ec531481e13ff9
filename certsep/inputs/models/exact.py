"""Arithmetic on arrays of doubles that gives the exact result, or refuses."""

import math

import numpy as np

from ...format.errors import InputError
from ..arrays import Floats

_BATCH_ENTRIES = 2**18


def inexact() -> InputError:
    """The refusal."""
    return InputError(
        "the model has a scale or a shift that cannot be folded into the weights without "
        "rounding them: fold it in yourself or, in float32, multiply by 1/k where you divide by k"
    )


def _odd_part(x: Floats) -> Floats:
    whole = np.ldexp(np.abs(np.frexp(x)[0]), 53).astype(np.int64)
    return np.asarray(whole / np.maximum(whole & -whole, 1))


def product(x: Floats, y: Floats) -> Floats:
    """x·y in the shape of x. It is exact if it is normal, and its odd part fits in 53 bits."""
    with np.errstate(all="ignore"):
        result = x * y
    for rows in np.array_split(np.arange(len(x)), 1 + x.size // _BATCH_ENTRIES):
        factor, size = np.broadcast_to(y, x.shape)[rows], np.abs(result[rows])
        odd = _odd_part(x[rows]) * _odd_part(factor)
        normal = (size > np.finfo(np.float64).smallest_normal) & (size < np.inf)
        if not ((odd == 0) | (np.abs(factor) == 1) | (normal & (odd < 2**53))).all():
            raise inexact()
    return result


def quotient(x: Floats, y: Floats) -> Floats:
    """x/y in the shape of x."""
    with np.errstate(all="ignore"):
        result = x / y
    if not np.isfinite(result).all() or (product(result, y) != x).any():
        raise inexact()
    return result


def plus_rows(start: Floats, terms: Floats) -> Floats:
    """Each entry plus the sum of its row. `fsum` is correctly rounded, so it sees any remainder."""
    sums = []
    for first, row in zip(start.tolist(), terms, strict=True):
        try:
            sums.append(math.fsum([first, *row.tolist()]))
            if math.fsum([first, *row.tolist(), -sums[-1]]):
                raise inexact()
        except OverflowError:
            raise inexact() from None
    return np.array(sums)
