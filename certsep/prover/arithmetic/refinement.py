"""Raising the precision until a ball is accurate enough, within a limit on work."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from flint import arb

from .balls import accuracy, power_of_two

# Work is counted, not timed, so that a result does not depend on the machine. A unit is roughly a
# microsecond.
WORK_LIMIT = 30_000_000
MAX_BITS = 200_000
_FEWEST_BITS = 8
_EDGE_BITS = 24  # past which one value in ten million is still that close to an edge

# An ordered map, which may use other processes.
Spread = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]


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
    if not plans:
        raise OutOfWork
    best = plans[0] if len(plans) == 1 else min(plans, key=lambda plan: plan.work)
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


def _cell(value: arb, goal: int) -> arb | None:
    """The interval between two neighbouring numbers of goal + 1 bits, if it holds the ball."""
    mantissa, exponent = map(int, value.mid().man_exp())
    dropped = mantissa.bit_length() - goal - 1
    half = exponent + dropped - 1
    index = mantissa >> dropped if dropped >= 0 else mantissa << -dropped
    cell = arb((2 * index + 1, half), power_of_two(half))
    return cell if cell.contains(value) else None


def refine(
    attempt: Callable[[int, Budget], arb], goal: int, settle: bool = False, work: int | None = None
) -> arb:
    """The narrowest ball found by attempts that aim at more and more bits.

    It is accurate to `goal` bits unless the work runs out, and NaN if no attempt could be made.
    With `settle` it is widened to a cell of a fixed grid, which hides how it was computed.
    `work` replaces the usual limit on the first budget.
    """
    budget, best, bits, falling = Budget(work or WORK_LIMIT), arb.nan(), goal, False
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
            if not settle or value.is_exact():
                return value
            # A value on the edge of a cell, such as 1/2, would never fit in one.
            if (cell := _cell(value, goal)) is not None or bits > goal + _EDGE_BITS:
                return value if cell is None else cell
            reached = goal
        if value.is_finite() and not best.rad() < value.rad():
            best = value
        if falling:
            break
        bits += goal - int(reached) + 16 if reached > 2 else bits
    return best
