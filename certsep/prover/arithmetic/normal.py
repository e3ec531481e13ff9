"""The normal law's tails in doubles (L47.1), from a table that Arb fills."""

import math
from functools import cache

import numpy as np
from flint import arb

from .balls import precision
from .elementary import Floats
from .gaussian import density, tail_and_ramp
from .seeds import to_double

_STEPS, _FAR = 128, 12
# Of the coefficient φ/2: more than the error in e², which is a difference of larger terms.
_MARGIN = math.ldexp(1, -32)


@cache
def _taylor() -> Floats:
    """The coefficients of R(−t) up to the degree 6, as [degree, point]."""
    t = np.arange(_STEPS * _FAR + 1) / _STEPS
    with precision(100):
        seeds = [[*map(to_double, (*tail_and_ramp(x), density(x)))] for x in map(arb, t.tolist())]
    tail, ramp, peak = np.array(seeds).T
    square = t * t
    hermite = (1, 2), (t, -6), (square - 1, 24), (t * (square - 3), -120)
    last = square * (square - 6) + 3, 720
    return np.array([ramp, -tail, *(peak * x / divisor for x, divisor in (*hermite, last))])


def tails(t: Floats) -> tuple[Floats, Floats, Floats]:
    """R(−t), Φ(−t) and a bound on L30's e(t), for t ≥ 0."""
    t = np.minimum(t, _FAR)
    nearest = np.rint(t * _STEPS)
    offset = t - nearest / _STEPS
    table = _taylor().take(nearest.astype(np.intp), axis=1)
    # Horner's rule for the polynomial and its derivative, in the table's own rows.
    ramp, slope = table[6] * offset + table[5], table[6]
    for coefficient in table[4::-1]:
        slope *= offset
        slope += ramp
        ramp *= offset
        ramp += coefficient
    tail = -slope
    square = tail - tail * tail - ramp * (t + ramp) + _MARGIN * table[2]
    return ramp, tail, np.sqrt(square, out=square)


def root_of_tail(t: Floats) -> Floats:
    """A bound on √Φ(−t), for t ≥ 0, from the point of the table at or before t."""
    slopes: Floats = _taylor()[1].take((np.minimum(t, _FAR) * _STEPS).astype(np.intp))
    return np.sqrt(-slopes)
