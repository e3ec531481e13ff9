"""The plan for one integral by the rule of L37. NumPy is loaded only once that will pay."""

import math
import sys
from collections.abc import Callable, Sequence
from functools import cache
from operator import mul

from flint import arb

from ...balls import LOG2, Real, power_of_two
from ...refinement import Budget, Plan
from ..whole import IntegerSizes
from . import planning

MOST_LIMBS = 24  # L39 needs this
MOST_NODES = 1 << 17  # that are evaluated, which keeps the arrays below 100 MB
_MOST_SURVEYED = 1 << 22
MOST_COORDINATES = 1 << 20  # L38 needs this
_MOST_POWER = 8  # so that k^(power+1) is far from overflow
# Doubles do about this many bits, and limbs at most this many, after what they lose.
_DOUBLE_BITS, _LIMB_BITS = 42, 540
# The first remainders aim this much lower than asked, as the value is often below its estimate.
_SPARE_BITS = 9
# A product of 128 factors must stay well above the floor of L38.4, which is e^−589.
_LEAST_LOG_PRODUCT = -450
_IMPORT_WORK = 70_000  # NumPy's import takes about 70 ms

_forgone = 0.0  # the work that arrays would have saved so far


class Problem:
    """G(b) for the direction of v = sizes/2^shift, whose coordinates increase within (0, 1)."""

    def __init__(self, sizes: Sequence[int], sigma: Real, b: Real, power: int) -> None:
        self.sizes = sizes = sorted(sizes)
        self.d, self.sigma, self.b, self.power = len(sizes), sigma, b, power
        self.log_height = 0.0  # about that of ∫|F|, once it is planned
        self._extents = math.nan, (0.0, 0.0)
        self.shift = sizes[-1].bit_length()
        unit = 1 << self.shift
        self.floats = [size / unit for size in sizes]  # correctly rounded
        self._square, self._total = sum(map(mul, sizes, sizes)), sum(sizes)
        self.norm = math.sqrt(self._square / (unit * unit))  # to within 2⁻⁵² of its size
        self.rough_reach = 1.5 * (self._total / unit) / self.norm
        self.rough_sigma, self.rough_b = float(sigma()), float(b())

    def extents(self, nats: float) -> tuple[float, float]:
        """The period and the end at which the remainders are about e^−nats of the height."""
        if nats != self._extents[0]:
            sigma = self.rough_sigma
            clearance, end = planning.extents(self.d, self.power, sigma, self.log_height - nats)
            self._extents = nats, (self.rough_b + self.rough_reach + clearance * sigma, end)
        return self._extents[1]

    def pitch(self, step: float) -> arb:
        """p of L37, when each ξ is `step` times a coordinate of v."""
        return arb(self._square).sqrt() * power_of_two(2 - self.shift) * step * arb.pi()

    def reach(self) -> arb:
        """The largest ⟨v, centre⟩."""
        return 3 * self._total * power_of_two(-self.shift - 1)


@cache
def _integrator() -> Callable[[Problem, float, int, Budget], arb]:
    from .summation import integrate

    return integrate


def is_loaded() -> bool:
    """Whether arrays can be had at no cost."""
    return "numpy" in sys.modules


def is_worth_running(arrays: Plan, others: list[Plan]) -> bool:
    """Whether arrays are cheapest, and this call and earlier ones have paid for the import."""
    global _forgone
    saving = min((other.work for other in others), default=math.inf) - arrays.work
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
    summit, smallest = planning.summit(d, power, rough_sigma), problem.floats[0]
    wave = min(1, rough_b * summit) if (d - power) % 2 == 0 else 1
    if not smallest * wave > 0:
        return None
    log_product = sum(map(math.log, problem.floats)) - d * math.log(problem.norm)
    outside = max(0, rough_b - problem.rough_reach) / rough_sigma
    lost = planning.cancellation(rough_sigma) * rough_b * rough_b + outside * outside / 2
    lost -= math.log(wave)
    needed = bits + lost / LOG2 - math.log2(min(1, 4 * smallest * summit))
    least_product = min(d, 128) * (log_product / d + math.log(summit))
    if needed > _LIMB_BITS or least_product < _LEAST_LOG_PRODUCT:
        return None

    nats = (bits + _SPARE_BITS) * LOG2 + lost
    problem.log_height = log_product + planning.log_height(d, power, rough_sigma)
    count = math.prod(problem.extents(nats)) / math.tau
    surveyed = planning.is_surveyed(d, count)
    if count > (_MOST_SURVEYED if surveyed else MOST_NODES):
        return None
    work = planning.doubles_work(d, planning.SURVEY_NODES if surveyed else count)
    if needed > _DOUBLE_BITS:
        near = min(count, 4 * nats) if d >= 100 else count
        in_limbs = planning.limbs_work(d, near, near / 16, needed / 24 + 1.5)
        work += min(in_limbs, planning.recurrence_work(d, count, needed + 2 * d + 20))

    def run() -> arb:
        return _integrator()(problem, nats, bits, budget)

    return Plan(work * planning.saving(d), run, metered=True)
