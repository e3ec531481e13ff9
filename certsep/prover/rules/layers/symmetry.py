"""Whether a network is symmetric in the coordinates, however its neurons are written (L46.5)."""

import math
from fractions import Fraction

from flint import fmpz_mat

from ..path_norms import Layers, whole_numbers


def _plane(row: tuple[int, ...]) -> tuple[int, ...]:
    """The same for a row and for its negative."""
    return max(row, tuple(-x for x in row))


def is_symmetric(network: Layers) -> bool:
    """Whether the input of each neuron of the second layer is a symmetric function."""
    # Each (θ, b) is its scale times a row of whole numbers with no common divisor.
    rows, scales = [], []
    for theta, b in zip(network.theta, network.b, strict=True):
        row, denominator = whole_numbers(theta, b)
        divisor = math.gcd(*row) or 1
        rows.append(tuple(x // divisor for x in row))
        scales.append(Fraction(divisor, denominator))
    directions, whole_scales = fmpz_mat([row[:-1] for row in rows]), whole_numbers(scales)[0]

    labels: dict[tuple[int, ...], int] = {}
    swapped = ((row[1], row[0], *row[2:]) for row in rows)
    shifted = ((*row[1:-1], row[0], row[-1]) for row in rows)
    planes, *images = (
        [labels.setdefault(_plane(row), len(labels)) for row in each]
        for each in (rows, swapped, shifted)
    )

    for unit in network.layers[0][0]:
        weights = [x * scale for x, scale in zip(whole_numbers(unit)[0], whole_scales, strict=True)]
        first, *others = (fmpz_mat([weights]) * directions).entries()
        if any(x != first for x in others):
            return False
        totals = [0] * len(labels)
        for plane, weight in zip(planes, weights, strict=True):
            totals[plane] += weight
        if any(
            totals[p] != totals[q] for each in images for p, q in zip(planes, each, strict=True)
        ):
            return False
    return True
