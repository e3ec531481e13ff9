"""How closely Coq must compute a signed quantity."""

import math
from fractions import Fraction

from ....format.decimals import upward
from ....format.enclosure import Enclosure

# The truth is at least a thousandth of the width from each end.
_LOG_SHARE = -math.log(4000)


def log(x: Fraction) -> float:
    """The logarithm of a positive fraction of any size."""
    return math.log(x.numerator) - math.log(x.denominator)


def log_error(stated: Enclosure, digits: int) -> float:
    """The logarithm of an error that leaves the quantity inside its enclosure."""
    rough = upward(20)
    if width := rough.subtract(stated.upper, stated.lower):
        return float(rough.ln(width)) + _LOG_SHARE
    return float(rough.ln(stated.upper.copy_abs() or 1)) - digits * math.log(10) + _LOG_SHARE
