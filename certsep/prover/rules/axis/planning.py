"""Sizes for the rule of L37. Everything here only chooses."""

import math
from typing import Any

from ...arithmetic.balls import LOG2

_LOG_KAPPA = math.log(16 / 27) / 2
# m(u) is about u·exp(−_FALL·u²): 0.31 fits the diagonal and 0.35 a random direction. More is safe.
_FALL = 0.37
# About the variance of the Gaussian that bounds G(b), which is 1.5 on the diagonal. Less is safe.
_SPREAD = 1.25
_MOST_COLUMNS = 64  # Longer rows are no quicker, by timing.
# A survey, with the nodes that it keeps, costs as much as so many nodes, by timing.
SURVEY_NODES = 4500


def summit(d: int, power: int, sigma: float) -> float:
    """About where the integrand is largest."""
    return math.sqrt(max(d - power - 1, 1) / (2 * _FALL + sigma * sigma))


def log_height(d: int, power: int, sigma: float) -> float:
    """About log(∫|F|/∏θᵢ), and rather too small than too large."""
    top = (d - power - 1) * (math.log(summit(d, power, sigma)) - 0.5)
    return top + math.lgamma(power + 1) - math.log(2 * _FALL + sigma * sigma) / 2


def cancellation(sigma: float) -> float:
    """The sum loses about this many nats, times b²."""
    return 0.5 / (_SPREAD + sigma * sigma)


def extents(
    d: int, power: int, sigma: float, log_tolerance: Any, library: Any = math
) -> tuple[Any, Any]:
    """The clearance and the end at which each remainder is about the tolerance.

    With NumPy as the `library`, the tolerance and both results are arrays.
    """
    larger = max if library is math else library.maximum

    def deviations(nats: Any, order: int) -> Any:
        """About the z at which exp(−z²/2)/z^order is exp(−nats)."""
        square = larger(2 * nats, 2)
        return library.sqrt(larger(square - order * library.log(square) + 1, 2))

    nats = math.lgamma(power + 1) + power * math.log(sigma) - log_tolerance
    return deviations(nats + 1, power + 1), deviations(nats + d * _LOG_KAPPA, power) / sigma


def columns_for(count: float) -> int:
    """A power of two. A grid that is nearly square takes the fewest sines."""
    return min(_MOST_COLUMNS, 1 << max(1, round(math.log(count + 1) / LOG2 / 2)))


# The estimates of work below are fits to timings on random directions, in microseconds.


def is_surveyed(d: int, count: float) -> bool:
    """Whether a survey costs less than the nodes that it will dismiss."""
    return d >= 200 and count > SURVEY_NODES


def saving(d: int) -> float:
    """The share of the work that is left at a large d, where few nodes matter."""
    return min(1.0, math.cbrt(40 / d))


def doubles_work(d: int, count: float) -> float:
    """The work of `count` nodes in doubles."""
    return 50 + (d + 12) * (0.001 * count + 0.03 * math.sqrt(count))


def limbs_work(d: int, count: float, rows: float, limbs: float) -> float:
    """The work of `count` nodes in limbs, among the first `rows` rows."""
    return float(400 + count + d * (3 + (limbs / 6) ** 1.5 * (4 + 0.05 * count + 0.1 * rows)))


def recurrence_work(d: int, count: float, bits: float) -> float:
    """The work of the first `count` nodes in Python's integers."""
    return float((d + 1.7) * (4 + count * (0.18 + 0.1 * (bits / 140) ** 2)))


def series_work(d: int, count: float, bits: float) -> float:
    """The work of the series of d small coordinates, at `count` nodes."""
    scale = max(1, bits / 150) ** 1.5
    return float(scale * (d * (1 + 0.025 * bits) + (count + 60) * (1 + 0.05 * bits)))
