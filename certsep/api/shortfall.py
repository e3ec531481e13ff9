"""Results that have fewer digits than were asked for."""

import warnings

from flint import arb

from ..format.errors import WorkLimitWarning
from ..prover.arithmetic.balls import accuracy, bits_for
from ..results.enclosure import Enclosure


def is_short(ball: arb, value: Enclosure, digits: int) -> bool:
    """Counting digits is slow. An accurate ball keeps them, unless it is below every Decimal."""
    if accuracy(ball) >= bits_for(digits) and not value.lower < 0 < value.upper:
        return False
    return value.digits is not None and value.digits < digits


def warn_if_short(value: Enclosure, digits: int) -> Enclosure:
    """Tell a public function's caller if the value has fewer digits than were asked for."""
    reached = value.digits
    if reached is not None and reached < digits:
        message = f"a work limit came first: the enclosure has {reached} of {digits} digits"
        warnings.warn(message, WorkLimitWarning, stacklevel=3)
    return value
