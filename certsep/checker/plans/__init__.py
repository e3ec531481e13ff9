"""Every float of the checker. A plan picks a method, a precision, a step or a number of terms.

Nothing here is trusted: a bad plan widens an interval or fails a `require`. `nats` is a target:
an error near e^−nats.
"""

import math
from collections.abc import Callable, Mapping

from certsep.format.enclosure import Enclosure
from certsep.format.limits import MAX_DIGITS

from ..arithmetic.interval import Interval, Precision

NATS_PER_DIGIT = math.log(10)


def working_precision(d: int, digits: int) -> Precision:
    """Enough for σ_d at the format's slack, and for all that follows."""
    return Precision(digits + 2 * len(str(d)) + 24)


def statement_digits(digits: int) -> int:
    """Past the format's slack by enough for a power of 10^9. Only κ has more than MAX_DIGITS."""
    return min(max(digits, 30), MAX_DIGITS) + 28


def target(digits: int) -> float:
    """The relative error that series aim for: a thousandth of the format's slack."""
    return (digits + 6) * NATS_PER_DIGIT


def falls_short(stated: Mapping[str, Enclosure], name: str, end: str, bound: Interval) -> bool:
    """Whether to try a sharper lemma for an end of a quantity. A case states none, so it does."""
    if name not in stated:
        return True
    return bool(bound.lo < stated[name].lower if end == "lower" else bound.hi > stated[name].upper)


def terms_needed(ratio: Callable[[int], float], nats: float, limit: float) -> int:
    """The first n at which t_n = t_{n−1}·ratio(n) is e^−nats of the largest term, or the limit."""
    n, fall = 0, 0.0
    while fall > -nats and n < limit:
        n += 1
        fall += math.log(ratio(n) + 1e-300)
        if fall > 0:
            fall = 0
    return n


def ramp_terms(z: Interval, nats: float) -> int:
    """The N of L3.2, or 0 where the bound of L3.1 is enough."""
    square = z.estimate() ** 2
    if square > 2 * nats:
        return 0
    return terms_needed(lambda k: square / (2 * k + 1), nats, 10 * nats)


def root_bracket(log_a: Interval) -> tuple[Interval, Interval]:
    """Points on both sides of the root of L2, by Newton's method."""
    precision = log_a.precision
    with precision.up.copy():
        z = precision.up.sqrt(2 * log_a.hi + 3)  # Above the root, if A > 1/2.
        for _ in range(4 + precision.digits.bit_length()):
            z -= (z * z / 2 + precision.up.log(z) - log_a.hi) / (z + 1 / z)
        room = z / 2 ** (precision.bits - 5)  # A few roundings.
        return Interval(z - room, z - room, precision), Interval(z + room, z + room, precision)
