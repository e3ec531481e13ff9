"""The plan for one integral by the rule of L37. NumPy is loaded only once that will pay."""

import math
import sys
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import mul

from flint import arb

from ...arithmetic.balls import LOG2, Real, precision
from ...arithmetic.refinement import Budget, Plan
from ...arithmetic.seeds import to_double
from ...rules.axis import planning
from ...rules.whole import IntegerSizes

MOST_LIMBS = 24  # L39 needs this
MOST_NODES = 1 << 17  # that are evaluated, which keeps the arrays below 100 MB
_MOST_SURVEYED = 1 << 22
MOST_COORDINATES = 1 << 20  # L38 needs this
_MOST_POWER = 8  # so that k^(power+1) is far from overflow
# Doubles do about this many bits, and limbs at most this many, after what they lose.
_DOUBLE_BITS, _LIMB_BITS = 42, 540
# The first remainders aim this much lower than asked, as the value is often below its estimate.
_SPARE_BITS = 12
_SEED_BITS = 80  # enough for a number to be right to a double
# A product of 128 factors must stay well above the floor of L38.4, which is e^−589.
_LEAST_LOG_PRODUCT = -450
_IMPORT_WORK = 70_000  # NumPy's import takes about 70 ms

_extents = lru_cache(maxsize=256)(planning.extents)
_forgone = 0.0  # the work that arrays would have saved so far


class Problem:
    """G(b) for the direction of `sizes`, which are positive. Its floats are as L38 needs them."""

    def __init__(self, sizes: Sequence[int], sigma: Real, b: Real, power: int) -> None:
        self.sizes = sizes = sorted(sizes)
        self.d, self.sigma, self.b, self.power = len(sizes), sigma, b, power
        self.square = sum(map(mul, sizes, sizes))
        # A quotient of integers is rounded correctly.
        root = math.isqrt(self.square << 2 * _SEED_BITS)
        self.theta = [(size << _SEED_BITS) / root for size in sizes]
        self.reach = (3 * sum(sizes) << _SEED_BITS - 1) / root
        with precision(_SEED_BITS):
            self.rough_sigma, self.rough_b = to_double(sigma()), to_double(b())

    def extents(self, log_tolerance: float) -> tuple[float, float]:
        """The clearance and the end. The tolerance is rounded, so that many integrals share it."""
        return _extents(self.d, self.power, self.rough_sigma, log_tolerance // 2 * 2)

    def period(self, clearance: float) -> float:
        """About the L that leaves so many σ's between the centres and the nearest image."""
        return self.rough_b + self.reach + clearance * self.rough_sigma


@cache
def _integrator() -> Callable[[Problem, float, float, int, Budget], arb]:
    from .summation import integrate

    return integrate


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
    sizes: IntegerSizes, sigma: Real, b: Real, power: int, bits: int, budget: Budget
) -> Plan | None:
    """Aim at `bits` of relative accuracy, for d > power and b ≥ 0, if arrays can do that."""
    listed, counts = zip(*sizes, strict=True)
    if power > _MOST_POWER or bits > _LIMB_BITS or sum(counts) > MOST_COORDINATES:
        return None
    if max(counts) > 1:
        listed = tuple(size for size, count in sizes for _ in range(count))
    problem = Problem(listed, sigma, b, power)
    d, rough_sigma, rough_b = problem.d, problem.rough_sigma, problem.rough_b
    summit, smallest = planning.summit(d, power, rough_sigma), problem.theta[0]
    wave = min(1, rough_b * summit) if (d - power) % 2 == 0 else 1
    if not smallest * wave > 0:
        return None
    log_product = sum(map(math.log, problem.theta))
    outside = max(0, rough_b - problem.reach) / rough_sigma
    lost = planning.cancellation(rough_sigma) * rough_b * rough_b + outside * outside / 2
    lost -= math.log(wave)
    needed = bits + lost / LOG2 - math.log2(min(1, 4 * smallest * summit))
    least_product = min(d, 128) * (log_product / d + math.log(summit))
    if needed > _LIMB_BITS or least_product < _LEAST_LOG_PRODUCT:
        return None

    nats = (bits + _SPARE_BITS) * LOG2 + lost
    log_height = log_product + planning.log_height(d, power, rough_sigma)
    clearance, end = problem.extents(log_height - nats)
    count = problem.period(clearance) * end / math.tau
    surveyed = planning.is_surveyed(d, count)
    if count > (_MOST_SURVEYED if surveyed else MOST_NODES):
        return None
    work = planning.doubles_work(d, planning.SURVEY_NODES if surveyed else count)
    if needed > _DOUBLE_BITS:
        near = min(count, 4 * nats) if d >= 100 else count
        in_limbs = planning.limbs_work(d, near, near / 16, needed / 24 + 1.5)
        work += min(in_limbs, planning.recurrence_work(d, count, needed + 2 * d + 20))

    def run() -> arb:
        return _integrator()(problem, log_height, nats, bits, budget)

    return Plan(work * planning.saving(d), run, metered=True)
