"""Estimates of work, in microseconds: fits to timings on random directions. They only choose."""

import math

LIMB_BITS = 540  # Limbs do at most this many bits, after what they lose.
FEWEST_SMALL = 64  # From so many coordinates on, the small ones may go through their series.
SURVEY_NODES = 4500  # A survey, with the nodes that it keeps, costs as much as so many nodes.


def is_surveyed(d: int, count: float) -> bool:
    """Whether a survey costs less than the nodes that it will dismiss."""
    return d >= 200 and count > SURVEY_NODES


def saving(d: int) -> float:
    """The share of the work that is left at a large d, where few nodes matter."""
    return min(1.0, math.cbrt(40 / d))


def recurrence_work(d: int, count: float, bits: float) -> float:
    """The work of the first `count` nodes in Python's integers."""
    return float((d + 1.7) * (4 + count * (0.18 + 0.1 * (bits / 140) ** 2)))


def series_work(d: int, count: float, bits: float) -> float:
    """The work of the series of d small coordinates, at `count` nodes."""
    scale = max(1, bits / 150) ** 1.5
    return float(scale * (d * (1 + 0.025 * bits) + (count + 60) * (1 + 0.05 * bits)))
