"""Raising the precision until a ball is accurate enough, within a limit on work."""

from collections.abc import Callable
from typing import NamedTuple

from flint import arb

from .balls import accuracy

# Work is counted, not timed, so that a result does not depend on the machine. A unit is roughly a
# microsecond.
WORK_LIMIT = 30_000_000
MAX_BITS = 200_000
_FEWEST_BITS = 8


class OutOfWork(Exception):
    """The next step would pass the limit on work or on precision."""


class Budget:
    """The work that one quantity may still take."""

    __slots__ = ("left",)

    def __init__(self, left: float = WORK_LIMIT) -> None:
        self.left = left

    def spend(self, work: float) -> None:
        """Account for a step before it is taken, or refuse it."""
        if not work <= self.left:
            raise OutOfWork
        self.left -= work


class Plan(NamedTuple):
    """One way to compute a ball, with an estimate of its work."""

    work: float
    run: Callable[[], arb]
    metered: bool = False  # whether `run` spends from the budget by itself


def run_cheapest(plans: list[Plan], budget: Budget) -> arb:
    """Carry out the plan with the least estimated work."""
    best = min(plans, key=lambda plan: plan.work)
    if not best.metered:
        budget.spend(best.work)
    elif best.work > 2 * budget.left:
        raise OutOfWork
    return best.run()


def unit_work(bits: float) -> float:
    """The work of about one elementary function and a few multiplications."""
    return float(1 + (bits / 450) ** 1.7) if bits <= MAX_BITS else float("inf")


def erfc_work(bits: float) -> float:
    """The work of one error function, on average over the tail that matters."""
    return 7 * unit_work(bits)


def refine(attempt: Callable[[int, Budget], arb], goal: int) -> arb:
    """The narrowest ball found by attempts that aim at more and more bits.

    It is accurate to `goal` bits unless the work runs out, and NaN if no attempt could be made.
    """
    budget, best, bits, falling = Budget(WORK_LIMIT), arb.nan(), goal, False
    while bits >= _FEWEST_BITS:
        try:
            value = attempt(bits, budget)
        except OutOfWork:
            if best.is_finite():
                break
            # Fewer digits are better than none. A failed attempt may have used up the budget, so
            # the next one gets half of it afresh.
            budget, bits, falling = Budget(WORK_LIMIT / 2), bits // 2, True
            continue
        reached = accuracy(value)
        if reached >= goal:
            return value
        if value.is_finite() and not best.rad() < value.rad():
            best = value
        if falling:
            break
        bits += goal - int(reached) + 16 if reached > 2 else bits
    return best
