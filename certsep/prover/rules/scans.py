"""A quick first ball for many ReLU integrals, straight from arrays of doubles."""

import math

import numpy as np
from flint import arb

from ...format.activations import Power
from ..activations import Kernel
from ..arithmetic.balls import ball, bits_for, precision
from ..arithmetic.elementary import ROUNDOFF, Floats
from .axis.planning import DOUBLE_BITS
from .interface import Pair

_LENGTH_ERROR = 4 * ROUNDOFF  # L38.7


def first_integrals(
    pair: Pair, rows: Floats, biases: Floats, activation: Power, digits: int
) -> list[arb]:
    """Rows of length about 1, and biases, each within a rounding of its value. NaN is no answer."""
    bits = bits_for(digits)
    if (
        bits > DOUBLE_BITS
        or activation.power > 1
        or pair.middle
        or pair.has_linear
        or not len(rows)
    ):
        return [arb.nan()] * len(rows)
    with np.errstate(all="ignore"):
        lengths = np.sqrt(list(map(math.fsum, (rows * rows).tolist())))
        # With no linear part, a neuron has the gap of its reflection, and a leak is a factor (L34).
        reflected = rows * np.where(biases < 0, -1.0, 1.0)[:, None], np.abs(biases) * lengths
    gaps = pair.rough_gaps(Kernel(1), *reflected, None, bits, map)
    with precision(64):
        scale = ball(1 + activation.c_minus) * arb(1, _LENGTH_ERROR)
        return [gap * scale / length for gap, length in zip(gaps, lengths.tolist(), strict=True)]
