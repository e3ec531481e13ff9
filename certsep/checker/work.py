"""Work is counted before it is done, and never timed. Its unit is about a microsecond."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from certsep.format.errors import FormatError
from certsep.format.limits import MAX_WORK

from .arithmetic.interval import Interval, Precision

# Logarithms in a plan reach 10³⁶ (K² of the sine pair), and must be right to well within 1.
_ROUGH_DIGITS = 57
_DIGITS_IN_A_WORD = 19


class Job(NamedTuple):
    """An enclosure that is planned, but not yet computed."""

    cost: int
    lemmas: Collection[int]
    run: Callable[[], Interval]


def affordable(costs: Iterable[int]) -> int:
    """Their total. Counting stops with a refusal as soon as it passes the limit."""
    total = 0
    for cost in costs:
        total += cost
        if total > MAX_WORK:
            raise FormatError(
                f"checking it would pass the checker's limit of {MAX_WORK:,} units of work; "
                "fewer digits, neurons, centres or claims may fit, or a larger sigma"
            )
    return total


class Precisions:
    """Precisions in whole words, so that many neurons share a few, and σ_d at each."""

    def __init__(self) -> None:
        self._made: dict[int, Precision] = {}
        self.rough = self(_ROUGH_DIGITS)

    def __call__(self, digits: int) -> Precision:
        words = -(-max(digits, _ROUGH_DIGITS) // _DIGITS_IN_A_WORD)
        if words not in self._made:
            self._made[words] = Precision(words * _DIGITS_IN_A_WORD)
        return self._made[words]

    def finest(self, parts: Iterable[Interval]) -> Precision:
        """A precision at which their sum loses nothing."""
        return max([self.rough, *(part.precision for part in parts)], key=lambda p: p.digits)
