"""For one neuron on the pair of an own factor: the rule on the real axis."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from ....format.pairs import Factor
from ..steps import Nat
from .accuracy import log
from .midpoint import midpoint
from .parity import product_time, rounding_places

_LN2 = math.log(2)


def rule(
    factor: Factor, theta: Sequence[Fraction], b: Fraction, sigma: float, log_error: float
) -> tuple[float, tuple[int, Fraction, Nat]]:
    """The estimated microseconds, and a `method` of Digits/Product/Gaps.v."""
    scale = Fraction(2) ** round(log(max(map(abs, theta))) / _LN2)
    runs = [(float(x / scale), len(list(same))) for x, same in groupby(theta)]
    far, centres, error = max(map(abs, factor.centres)), len(factor.centres), log_error - log(scale)
    step, _, nodes = midpoint(runs, float(b / scale), sigma, error - _LN2, float(far), 0)
    places = rounding_places(len(theta) * (centres + 2), step, nodes.value, error)
    products = sum(2 * centres + 4 * times.bit_length() for _, times in runs)
    work = (nodes.value * products + 20 * places * centres * len(runs)) * product_time(places)
    return work, (places, step / scale, nodes)
