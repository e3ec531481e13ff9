"""A deep network's gap: the sum that is within reach, with the slack that a checker needs."""

from fractions import Fraction

from flint import arb

from ....format.pairs import PAPER_FACTOR, Factor
from ...arithmetic.balls import Bounds, accuracy, bits_for, power_of_two, precision
from ...arithmetic.refinement import Spread
from ..arrays import Arrays, quick_path_norm
from . import balls, doubles
from .reach import Sum, best_sum

# Balls take about a third of a second for so many centres times neurons, or products.
_NEURONS_IN_BALLS, _PRODUCTS_IN_BALLS = 25_000, 10**6
# An enclosure this many times narrower than the network's size is mostly rounding.
_NARROW = 10**11


def _slack(network: Arrays, chosen: Sum, sigma: arb, size: arb, width: arb) -> arb:
    """That of docs/format.md, for a certificate."""
    if chosen.is_fine:
        return balls.fine_slack(sigma, quick_path_norm(network))
    count = len(chosen.widths) ** 2 * (sum(chosen.widths) + chosen.d + 100)
    return count * size * power_of_two(-28) + width / 100


def deep_gap(
    network: Arrays,
    factor: Factor,
    sigma: arb,
    c_minus: Fraction,
    digits: int,
    certified: bool,
    spread: Spread = map,
) -> Bounds | None:
    """L46's bounds on ∫fρ, or None if no sum is within reach."""
    chosen = best_sum(network, len(factor.centres), certified)
    if chosen is None:
        return None
    (below, above), size = doubles.gap_bounds(network, factor, sigma, c_minus, chosen, spread)
    with precision(128):
        if certified or chosen.is_fine:
            slack = _slack(network, chosen, sigma, size, above - below)
            below, above = below - slack, above + slack
        is_short = accuracy(below.union(above)) < bits_for(digits)
        is_l30 = factor == PAPER_FACTOR and not c_minus and len(network.layers) == 1
        is_small = chosen.neurons <= _NEURONS_IN_BALLS and chosen.products <= _PRODUCTS_IN_BALLS
        if is_short and is_l30 and is_small and (above - below) * _NARROW < size:
            finer = balls.gap_bounds(network, sigma, chosen.is_sorted)
            below, above = below.max(finer.below), above.min(finer.above)
    return Bounds(below, above)
