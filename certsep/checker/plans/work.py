"""What the check of an integral or a two-layer network aims for, and what it may cost.

Work is counted, never timed. Its unit is about a microsecond on one AMD EPYC core, where the
constants of these plans were measured.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from certsep.format.decimals import upward
from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError

from ..arithmetic.interval import Interval, Precision
from ..obligations import Derived
from . import NATS_PER_DIGIT

Key = TypeVar("Key")

MAX_WORK = 400_000_000
# For all of a file's searches for a cheaper plan. Past it, the plain plan is taken.
MAX_PLANNING = 5_000_000
# In an exact sum. Floats and decimals need at most a tenth of it.
MAX_DENOMINATOR_BITS = 100_000

# Each end of a stated enclosure is a thousandth of its width from the truth.
_DIGITS_BELOW_WIDTH = 4
# Logarithms in a plan reach 10³⁶ (K² of the sine pair), and must be right to well within 1.
ROUGH_DIGITS = 57
_DIGITS_IN_A_WORD = 19
_SPARE_DIGITS = 4


class Job(NamedTuple):
    """An enclosure that is planned, but not yet computed."""

    cost: int
    lemmas: Collection[int]
    run: Callable[[], Interval]


# A job, given the work that may go into a search for a cheaper one.
Planner = Callable[[int], Job]


class Precisions:
    """Precisions in whole words, so that many neurons share a few, and σ_d at each."""

    def __init__(self) -> None:
        self._made: dict[int, Precision] = {}
        self.rough = self(ROUGH_DIGITS)

    def __call__(self, digits: int) -> Precision:
        words = math.ceil(max(digits, ROUGH_DIGITS) / _DIGITS_IN_A_WORD)
        if words not in self._made:
            self._made[words] = Precision(words * _DIGITS_IN_A_WORD)
        return self._made[words]


def cost(products: float, digits: float) -> int:
    """The work of so many complex products. Above 200 digits it grows as in Karatsuba's method."""
    return math.ceil(products * 0.3 * (1 + math.pow(digits / 200, 1.58)))


def affordable(jobs: Iterable[Job]) -> list[Job]:
    """The jobs, unless together they pass the limit. Planning stops as soon as they do."""
    accepted, total = [], 0
    for job in jobs:
        total += job.cost
        if total > MAX_WORK:
            raise FormatError(
                f"checking it would pass the checker's limit of {MAX_WORK:,} units of work; "
                "fewer digits may fit"
            )
        accepted.append(job)
    return accepted


def planning_share(jobs: int) -> int:
    return MAX_PLANNING // max(jobs, 1)


def cheapest(line: Planner, centres: Callable[[int], Job | None], effort: int) -> Job:
    """Each search may take a quarter of the work of the best job so far."""
    best = line(0)
    for planner in (centres, line):
        rival = planner(min(effort, best.cost // 4))
        if rival and rival.cost < best.cost:
            best = rival
    return best


def log_size(x: Interval) -> float:
    """log |x| at its largest, also beyond the range of floats."""
    size = abs(x)
    return float(x.precision.up.log(size.hi)) if size.hi else -math.inf


def slack_digits(digits: int) -> int:
    """Enough for a bound with the usual slack, max(digits, 30) + 3, on a sum of 10⁶ terms."""
    return max(digits, 30) + 12


def target(stated: Enclosure, digits: int) -> int:
    """The power of ten of an error that the format's slack leaves room for."""
    if stated.lower == stated.upper:
        return (stated.lower.adjusted() if stated.lower else 0) - digits - _DIGITS_BELOW_WIDTH
    return upward(2).subtract(stated.upper, stated.lower).adjusted() - _DIGITS_BELOW_WIDTH


def finer_targets(
    stated: Mapping[str, Enclosure], derived: Mapping[str, Derived], targets: Mapping[str, int]
) -> dict[str, int] | None:
    """For bounds that are still undecided, targets below the last digit of each end.

    A true enclosure needs them if it was widened at one end only.
    """
    finer = dict(targets)
    for name, (found, _) in derived.items():
        ends = stated[name].lower, stated[name].upper
        if any(end in found for end in ends) and found != stated[name]:
            places = (int(end.as_tuple().exponent) - _DIGITS_BELOW_WIDTH for end in ends if end)
            finer[name] = min([targets[name], *places])
    return finer if finer != targets else None


def unit_of(
    part: Key,
    sums: Mapping[str, Mapping[Key, Callable[[Precision], Interval]]],
    targets: Mapping[str, int],
    precision: Precision,
) -> int:
    """The power of ten of an error in the part that every sum has room for."""
    return min(
        targets[name]
        - math.ceil((log_size(terms[part](precision)) + math.log(len(terms))) / NATS_PER_DIGIT)
        for name, terms in sums.items()
        if part in terms
    )


def formula_digits(value: Interval, log_factor: Interval) -> int:
    """The digits at which value·exp(log_factor) is right to within 1, from a rough evaluation."""
    rounding = value.precision(Fraction(1, 10**value.precision.digits))
    error = (value - value) + abs(value) * (log_factor - log_factor + rounding)
    lost = (log_size(error) + log_factor.estimate()) / NATS_PER_DIGIT + _SPARE_DIGITS
    return value.precision.digits + math.ceil(max(0.0, lost))


def formula_cost(products: int, digits: int) -> int:
    """With σ_d, whose search takes about twenty logarithms."""
    return cost(3 * products + 1500, digits)


def series_products(d: int, power: int) -> int:
    """The products of intervals in a P."""
    return 10 * power + min(d, power) * max(0, power - d + 4) ** 2 // 4


def finest(parts: Iterable[Interval], least: Precision) -> Precision:
    """A precision at which their sum loses nothing."""
    return max([least, *(part.precision for part in parts)], key=lambda p: p.digits)
