"""The plan for one integral by the rule of L37. NumPy is loaded only once that will pay.

Its import would add half to the time of a small command. Results are widened to a fixed grid, so
they do not show which way they went.
"""

import math
import sys
from collections.abc import Callable
from functools import cache, lru_cache

from flint import arb

from ....inputs.directions import Direction
from ...arithmetic.balls import LOG2, Real
from ...arithmetic.refinement import Budget, Plan
from ...rules.axis.planning import (
    DOUBLE_BITS,
    MOST_COORDINATES,
    MOST_NODES,
    doubles_work,
    limbs_work,
)
from . import planning
from .problem import SPECTRUM, Problem

_MOST_SURVEYED = 1 << 22
# The first remainders aim this much lower than asked, as the value is often below its estimate.
_SPARE_BITS = 12
# A product of 128 factors must stay well above the floor of L38.4, which is e^−589.
_LEAST_LOG_PRODUCT = -450
_IMPORT_WORK = 70_000  # NumPy's import takes about 70 ms

_forgone = 0.0  # the work that arrays would have saved so far


@cache
def _integrator() -> Callable[[Problem, float, float, int, Budget], arb]:
    from .summation import integrate  # loads NumPy

    return integrate


@lru_cache(maxsize=16)
def _model(d: int, power: int, sigma: float) -> tuple[float, float, float]:
    """What all directions share."""
    height = SPECTRUM.log_height(d, power, sigma**2, 0)
    return SPECTRUM.summit(d, power, sigma**2), height, SPECTRUM.cancellation(sigma**2)


def is_loaded() -> bool:
    """Whether arrays can be had at no cost."""
    return "numpy" in sys.modules


def is_worth_running(arrays: Plan, others: list[Plan]) -> bool:
    """Whether arrays are cheapest, and this call and earlier ones have paid for the import."""
    global _forgone
    if not others:
        return True
    saving = min(other.work for other in others) - arrays.work
    if not saving > 0 or is_loaded():
        return saving > 0
    _forgone += saving
    return _forgone > _IMPORT_WORK


def plan(
    theta: Direction, sigma: Real, b: Real, power: int, bits: int, budget: Budget
) -> Plan | None:
    """Aim at `bits` of relative accuracy, for d > power and b ≥ 0, if arrays can do that."""
    if bits > planning.LIMB_BITS or theta.d > MOST_COORDINATES:
        return None
    problem = Problem(theta.entries(), sigma, b, power)
    d, rough_sigma, rough_b = problem.d, problem.rough_sigma, problem.rough_b
    (summit, log_height, cancellation), smallest = _model(d, power, rough_sigma), problem.theta[0]
    wave = min(1, rough_b * summit) if (d - power) % 2 == 0 else 1
    if not smallest * wave > 0:
        return None
    log_product = sum(map(math.log, problem.theta))
    outside = max(0, rough_b - problem.reach) / rough_sigma
    lost = cancellation * rough_b * rough_b + outside * outside / 2
    lost -= math.log(wave)
    needed = bits + lost / LOG2 - math.log2(min(1, 4 * smallest * summit))
    least_product = min(d, 128) * (log_product / d + math.log(summit))
    if needed > planning.LIMB_BITS or least_product < _LEAST_LOG_PRODUCT:
        return None

    nats = (bits + _SPARE_BITS) * LOG2 + lost
    log_height += log_product
    clearance, end = problem.extents(log_height - nats)
    count = problem.period(clearance) * end / math.tau
    surveyed = planning.is_surveyed(d, count)
    if count > (_MOST_SURVEYED if surveyed else MOST_NODES):
        return None
    work = doubles_work(d, planning.SURVEY_NODES if surveyed else count)
    if needed > DOUBLE_BITS:
        near = min(count, 4 * nats) if d >= 100 else count
        in_limbs = limbs_work(d, near, near / 16, needed / 24 + 1.5)
        work += min(in_limbs, planning.recurrence_work(d, count, needed + 2 * d + 20))

    def run() -> arb:
        return _integrator()(problem, log_height, nats, bits, budget)

    return Plan(work * planning.saving(d), run, metered=True)
