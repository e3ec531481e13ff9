"""Whether a network is symmetric in the coordinates, however its neurons are written (L46.5)."""

import math
from fractions import Fraction

import numpy as np
from flint import fmpz_mat

from ...arithmetic.elementary import Floats
from ..path_norms import Layers, whole_numbers

# Far above the rounding in a sum of 10⁶ products, and above all its underflow.
_RELATIVE, _ABSOLUTE = 1e-8, 1e-290


def _is_plainly_not(theta: Floats, weights: Floats) -> bool:
    """Whether floats show that one neuron's linear part is not symmetric. It only saves time."""
    with np.errstate(all="ignore"):
        rounding = _RELATIVE * (np.abs(weights) @ np.abs(theta)).max() + _ABSOLUTE
        return bool(np.ptp(weights @ theta) > rounding)


def _plane(row: tuple[int, ...]) -> tuple[int, ...]:
    """The same for a row and for its negative."""
    return row if next(filter(None, row), 0) > 0 else tuple(-x for x in row)


def is_symmetric(network: Layers) -> bool:
    """Whether the input of each neuron of the second layer is a symmetric function."""
    W = network.layers[0][0]
    if _is_plainly_not(network.theta, W[0]):
        return False
    # Each (θ, b) is its scale times a row of whole numbers with no common divisor.
    rows, scales = [], []
    for theta, b in zip(network.theta, network.b, strict=True):
        row, denominator = whole_numbers(theta, b)
        divisor = math.gcd(*row) or 1
        rows.append(tuple(x // divisor for x in row))
        scales.append(Fraction(divisor, denominator))
    directions, whole_scales = fmpz_mat([row[:-1] for row in rows]), whole_numbers(scales)[0]

    labels: dict[tuple[int, ...], int] = {}
    planes = [labels.setdefault(_plane(row), len(labels)) for row in rows]
    swapped = ((row[1], row[0], *row[2:]) for row in rows)
    shifted = ((*row[1:-1], row[0], row[-1]) for row in rows)
    # A hyperplane that no neuron has gets one more label, whose weight stays 0.
    images = [[labels.get(_plane(row), len(labels)) for row in each] for each in (swapped, shifted)]

    for unit in W:
        weights = [x * scale for x, scale in zip(whole_numbers(unit)[0], whole_scales, strict=True)]
        first, *others = (fmpz_mat([weights]) * directions).entries()
        if any(x != first for x in others):
            return False
        totals = [0] * (len(labels) + 1)
        for plane, weight in zip(planes, weights, strict=True):
            totals[plane] += weight
        moves = (move for each in images for move in zip(planes, each, strict=True))
        if any(totals[plane] != totals[image] for plane, image in moves):
            return False
    return True
