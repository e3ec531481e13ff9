"""The gap of three or more layers on a product pair: L46, in the fixed point of L48."""

from collections.abc import Iterator
from fractions import Fraction

from certsep.format.pairs import Factor
from certsep.format.weights import Weights

from ...arithmetic.interval import Interval
from .sums import sums_within_reach

LEMMAS = (46, 48)


def work(weights: Weights, factor: Factor, only_fine: bool = False) -> int:
    """Refuse a network that is out of reach. Return the work of one that is not."""
    return sum(each.work for each in sums_within_reach(weights, factor, only_fine))


def gap_bounds(
    weights: Weights, factor: Factor, c_minus: Fraction, sigma: Interval, only_fine: bool = False
) -> Iterator[Interval]:
    """An enclosure of the gap from each sum, which runs only when it is asked for."""
    from .descriptions import Network  # NumPy is slow to import.

    for each in sums_within_reach(weights, factor, only_fine):
        yield Network(weights, factor, c_minus, sigma, each.is_fine).gap(each.centres())
