"""For neurons on the pair of an own factor: the midpoint rule."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from ....format.enclosure import Enclosure
from ....format.pairs import Factor
from ..steps import Argument, Nat
from .accuracy import log
from .midpoint import midpoint
from .parity import MOST_WORK, Row, product_time, rounding_places

MODULE = "Digits.Product.Gaps"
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


def methods(
    factor: Factor,
    stated: Enclosure,
    rows: Sequence[Row],
    c: Fraction,
    sigma: float,
    log_error: float,
    stretch: Fraction = Fraction(1),
) -> tuple[int, list[Argument]] | None:
    """As `parity.methods`. Coq knows none of the symmetries that make a gap exactly 0."""
    each = log_error - math.log(len(rows))
    chosen = [
        rule(factor, theta, b * stretch, sigma, each - log(abs(w * (1 + c)) or Fraction(1)))
        if all(theta) and c != -1
        else (0.0, (1, Fraction(0), Nat(0)))
        for w, theta, b in rows
    ]
    work = sum(time for time, _ in chosen)
    if work > MOST_WORK or (work and not (stated.lower or stated.upper)):
        return None
    bits = 80 + max(math.ceil(-log_error / _LN2) if not work else 0, *(m[0] for _, m in chosen))
    return max(bits, 128), [method for _, method in chosen]
