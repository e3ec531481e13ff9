"""What the check of an integral or a network aims for, and what it may cost.

The constants of these plans were measured on one AMD EPYC core.
"""

import math
from decimal import Decimal

from certsep.format.decimals import upward

from . import NATS_PER_DIGIT

# For all of a file's searches for a cheaper plan: by listing centres, and by skipping nodes.
_MOST_LISTING, _MOST_SKIPPING = 40_000_000, 5_000_000
# Each end of a stated enclosure is a thousandth of its width from the truth.
_DIGITS_BELOW_WIDTH = 4
_SPARE_DIGITS = 4

Ends = tuple[Decimal, Decimal]


def cost(products: float, digits: float) -> int:
    """The work of so many complex products. Above 200 digits it grows as in Karatsuba's method."""
    return math.ceil(products * 0.3 * (1 + math.pow(digits / 200, 1.58)))


def effort(jobs: int, best: int, is_listing: bool) -> int:
    """The work that one job's search for a cheaper plan may take, given its best cost so far."""
    return min((_MOST_LISTING if is_listing else _MOST_SKIPPING) // jobs, best // 4)


def target(stated: Ends, digits: int) -> int:
    """The power of ten of an error that the format's slack leaves room for."""
    lower, upper = stated
    if lower == upper:
        return (lower.adjusted() if lower else 0) - digits - _DIGITS_BELOW_WIDTH
    return upward(2).subtract(upper, lower).adjusted() - _DIGITS_BELOW_WIDTH


def finer_target(stated: Ends, found: Ends, tried: int) -> int:
    """If a bound is still undecided, a target below the last digit of each end.

    A true enclosure needs it if it was widened at one end only.
    """
    if found == stated or not any(found[0] <= end <= found[1] for end in stated):
        return tried
    places = (int(end.as_tuple().exponent) - _DIGITS_BELOW_WIDTH for end in stated if end)
    return min([tried, *places])


def relative_target(found: Ends, digits: int, tried: int) -> int:
    """If a value is far below its estimate, but not negligible, a target for its own digits."""
    needed = min(end.adjusted() for end in found) - digits - _DIGITS_BELOW_WIDTH
    return tried if found[0] <= 0 <= found[1] or tried <= needed else needed - 1


def unit(target: int, log_weight: float, terms: int) -> int:
    """The power of ten of an error in one term that its sum has room for."""
    return target - math.ceil((log_weight + math.log(terms)) / NATS_PER_DIGIT)


def formula(logs: tuple[float, ...], tried: int, d: int, power: int) -> tuple[int, int]:
    """The digits at which value·exp(factor) is right to within 1, and the work of a P.

    At `tried` digits, `logs` has log |value|, the logs of the two widths, and the factor.
    """
    size, width, factor_width, factor = logs
    error = max(width, size + max(factor_width, -tried * NATS_PER_DIGIT)) + 1
    digits = tried + math.ceil(max(0.0, (error + factor) / NATS_PER_DIGIT + _SPARE_DIGITS))
    products = 10 * power + min(d, power) * max(0, power - d + 4) ** 2
    return digits, cost(3 * products + 1500, digits)  # With σ_d, which takes twenty logarithms.
