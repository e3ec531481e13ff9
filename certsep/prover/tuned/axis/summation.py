"""One integral by the rule of L37: doubles at every node that matters, and limbs near the peak."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from operator import mul

import numpy as np
from flint import arb

from ...arithmetic.balls import Real, log_size, precision, within
from ...arithmetic.elementary import Integers
from ...arithmetic.refinement import Budget, OutOfWork, Plan, run_cheapest
from ...rules.axis import rule
from ...rules.axis.doubles import Sums, enclosed, piece_sums
from ...rules.axis.planning import doubles_work
from ...rules.axis.tails import SPARE_BITS, depth_for, precise_pieces
from ...rules.interface import Neuron, Peak
from . import planning
from .grids import Grid, surveyed_grid, whole_grid
from .planning import is_surveyed, limbs_work, recurrence_work, series_work
from .precise import precise_sums, working_bits
from .problem import SPECTRUM, Problem
from .recurrence import first_nodes_sum, spare_bits

_GUARD_BITS = 24
# A coordinate is small if the terms of its series fall by this ratio, which was found by timing.
_SERIES_RATIO = 0.5


def _weight(d: int, power: int, step: float) -> arb:
    return rule.weight(d, power, SPECTRUM.quarter_turns(d, power), rule.pitch_for(step))


def rough_sums(problem: Problem, grid: Grid) -> Sums:
    """Every node in doubles."""
    return piece_sums(np.array([2 * problem.rough_b, *problem.theta]) * grid.step, grid.profile)


def _turns(entries: Sequence[int], b: Real, step: float) -> list[arb]:
    """η and the ξ's."""
    unit = step * arb(sum(map(mul, entries, entries))).rsqrt()
    return [b() * (2 * step), *(unit * entry for entry in entries)]


def _decay(sigma: Real, step: float) -> arb:
    """λ."""
    scaled = sigma() * rule.pitch_for(step)
    return scaled * scaled / (2 * arb.const_log2())


def shares_in_limbs(neurons: Sequence[Neuron], sigma: Real, power: int, peak: Peak) -> list[arb]:
    """The `Sharpener` in limbs."""
    d, (step, rows, columns, depth) = neurons[0].theta.d, peak
    limbs = planning.limbs_for(d, depth)
    with precision(working_bits(limbs)):
        turns, weight = [_turns(x.entries(), b, step) for x, b in neurons], _weight(d, power, step)
        sums = precise_sums(turns, _decay(sigma, step), power, rows, columns, limbs)
        return [weight * each for each in sums]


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
            turns, decay = _turns(problem.sizes, problem.b, step), _decay(problem.sigma, step)
            others, few = turns[1:start], turns[:1] + turns[start:]
            return precise_sums([few], decay, problem.power, rows, columns, limbs, others, bits)[0]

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
    limbs = planning.limbs_for(d, depth)
    in_limbs = _in_limbs(problem, grid.step, rows, columns, limbs, depth - math.log2(d * count))

    if last == chosen[-1] and (work := recurrence_work(d, count, bits)) < in_limbs.work:
        budget.spend(work)
        precise[:last] = True
        with precision(bits + _GUARD_BITS + 2 * d.bit_length()):
            turns = _turns(problem.sizes, problem.b, grid.step)
            decay = _decay(problem.sigma, grid.step)
            total = first_nodes_sum(turns, decay, problem.power, count, bits)
    elif limbs <= planning.MOST_LIMBS:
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
            weight = _weight(problem.d, problem.power, grid.step)
            total = weight * enclosed(value, error, int(sums.exponent))
            if not grid.rest > (allowed := total.abs_upper() * aim):
                break
            nats += min(log_size(grid.rest / allowed), nats) + 1
        if error > math.ldexp(size := max(abs(value), error / 8), -bits):
            total = weight * _sharpened(problem, grid, sums, size * aim, budget)
    return total + within(grid.rest)
