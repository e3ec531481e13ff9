"""One integral by the rule of L37: doubles at every node that matters, and limbs near the peak."""

import math
from bisect import bisect_left

import numpy as np
from flint import arb

from ...arithmetic.balls import log_size, precision, within
from ...arithmetic.elementary import Integers
from ...arithmetic.refinement import Budget, OutOfWork, Plan, run_cheapest
from ...rules.axis.doubles import Sums, enclosed, piece_sums
from ...rules.axis.nodes import odd_numbers
from ...rules.axis.planning import MOST_LIMBS, doubles_work, limbs_for, limbs_work
from ...rules.axis.precise import exact_decay, precise_sums, turns_for, working_bits
from ...rules.axis.tails import SPARE_BITS, depth_for, precise_pieces
from . import planning
from .grids import Grid, surveyed_grid, weight_for, whole_grid
from .planning import is_surveyed, recurrence_work, series_work
from .problem import SPECTRUM, Problem
from .recurrence import first_nodes_sum, spare_bits
from .series import small_products

_GUARD_BITS = 24
_MANY = 20  # From this d on, sharper bounds for the smaller coordinates repay their work.
# A coordinate is small if the terms of its series fall by this ratio, which was found by timing.
_SERIES_RATIO = 0.5


def rough_sums(problem: Problem, grid: Grid) -> Sums:
    """Every node in doubles."""
    turns = np.array([2 * problem.rough_b, *problem.theta]) * grid.step
    return piece_sums(turns, grid.profile, problem.d // 2 if problem.d >= _MANY else 0)


def _in_limbs(
    problem: Problem, step: float, rows: Integers, columns: int, limbs: int, bits: float
) -> Plan:
    """The rows' share of W. Small coordinates go through their series, to `bits`, if that pays."""
    d, count, last = problem.d, len(rows) * columns, int(rows[-1])
    limit = math.sqrt(_SERIES_RATIO) / (8 * (last + 1) * columns * step)
    small = bisect_left(problem.theta, limit) if d >= planning.FEWEST_SMALL else 0
    work = limbs_work(d, count, last, limbs)
    split_work = limbs_work(d - small, count, last, limbs) + series_work(small, count, bits)
    start = 1 + small * (split_work < work)

    def run() -> arb:
        with precision(working_bits(limbs)):
            turns, decay = (
                turns_for(problem.sizes, problem.b, step),
                exact_decay(problem.sigma, step),
            )
            nodes, few = odd_numbers(rows, columns).tolist(), turns[:1] + turns[start:]
            others = small_products(turns[1:start], nodes, bits) if start > 1 else None
            powers = problem.power, SPECTRUM.quarter_turns(d, problem.power)
            return precise_sums(SPECTRUM, [few], decay, *powers, rows, columns, limbs, others)[0]

    return Plan(min(work, split_work), run)


def _sharpened(problem: Problem, grid: Grid, sums: Sums, allowed: float, budget: Budget) -> arb:
    """W, with more bits for the pieces whose errors in doubles would pass the allowed one."""
    d, errors, exponent = problem.d, sums.parts[1], int(sums.exponent)
    precise = precise_pieces(errors, allowed)
    chosen = precise.nonzero()[0]
    rows, columns = grid.profile.nodes.pieces(chosen)
    last, log_allowed = int(rows[-1]), math.log2(allowed or math.ulp(0.0))
    count = (last + 1) * columns
    bits = spare_bits(d, count) + max(8, 1 - int(log_allowed) - exponent)
    depth = depth_for(errors[chosen], rows, columns, allowed)
    limbs = limbs_for(d, depth)
    in_limbs = _in_limbs(problem, grid.step, rows, columns, limbs, depth - math.log2(d * count))

    if last == chosen[-1] and (work := recurrence_work(d, count, bits)) < in_limbs.work:
        budget.spend(work)
        precise[:last] = True
        with precision(bits + _GUARD_BITS + 2 * d.bit_length()):
            turns = turns_for(problem.sizes, problem.b, grid.step)
            decay = exact_decay(problem.sigma, grid.step)
            total = first_nodes_sum(turns, decay, problem.power, count, bits)
    elif limbs <= MOST_LIMBS:
        total = run_cheapest([in_limbs], budget)
    else:
        raise OutOfWork
    value, error = (sums.parts @ ~precise).tolist()
    return total + enclosed(value, error, exponent)


def _grid(problem: Problem, log_height: float, nats: float, budget: Budget) -> Grid:
    clearance, end = problem.extents(log_height - nats)
    if is_surveyed(problem.d, end * (period := problem.period(clearance)) / math.tau):
        return surveyed_grid(problem, period, end, nats, budget)
    return whole_grid(problem, clearance, end)


def integrate(problem: Problem, log_height: float, nats: float, bits: int, budget: Budget) -> arb:
    """G(b) to about `bits`. It raises `OutOfWork` if that would take too many nodes or limbs.

    The remainders start at e^−nats of the estimated height of ∫|F|. Once the doubles have shown the
    size of the value, they are set again if they are too large.
    """
    aim = math.ldexp(1, -bits - SPARE_BITS)
    with np.errstate(all="ignore"):  # Underflow is in the bounds, whatever NumPy has been told.
        for _ in range(2):
            grid = _grid(problem, log_height, nats, budget)
            budget.spend(doubles_work(problem.d, len(grid.profile.slack)))
            sums = rough_sums(problem, grid)
            value, error = np.add.reduce(sums.parts, 1).tolist()
            total = grid.weight * enclosed(value, error, int(sums.exponent))
            if not grid.rest > (allowed := total.abs_upper() * aim):
                break
            nats += min(log_size(grid.rest / allowed), nats) + 1
        if error > math.ldexp(size := max(abs(value), error / 8), -bits):
            weight = weight_for(problem.d, problem.power, grid.step)
            total = weight * _sharpened(problem, grid, sums, size * aim, budget)
    return total + within(grid.rest)
