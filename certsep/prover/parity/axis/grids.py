"""The nodes for one integral, with the bound of L37 on all that they leave out."""

import math
from typing import NamedTuple

import numpy as np
from flint import arb

from ...arrays.elementary import Integers
from ...balls import LOG2, power_of_two
from ...refinement import Budget, OutOfWork
from ...seeds import to_double
from . import rule
from .doubles import Nodes, first_nodes
from .planning import columns_for
from .problem import MOST_NODES, Problem
from .survey import Survey, survey

# On the line Im t = −y, a survey's bounds grow like exp(_GROWTH·y²), on random directions.
_GROWTH = 1.7
_MARGIN = 2.0**-30  # far more than the rounding of a node's place


class Grid(NamedTuple):
    """Nodes at odd multiples of the pitch. `rest` bounds all that they leave out."""

    step: float
    pitch: arb
    nodes: Nodes
    rest: arb


def _aliasing(problem: Problem, step: float, pitch: arb, sigma: arb, b: arb) -> arb:
    period = arb.pi() / pitch
    clearance = (period - period * problem.reach() * (4 * step) - b) / sigma
    return rule.aliasing(problem.power, sigma, clearance)


def whole_grid(problem: Problem, sigma: arb, b: arb, period: float, end: float) -> Grid:
    """Every node up to `end`, with a period that clears the centres."""
    step, count = 0.25 / (period * problem.norm), end * period / math.tau
    if count > 2 * MOST_NODES:
        raise OutOfWork
    columns, pitch = columns_for(count), problem.pitch(step)
    rows = int(count / columns) + 1
    rest = rule.far_nodes(problem.d, problem.power, sigma, pitch * (2 * rows * columns))
    rest += _aliasing(problem, step, pitch, sigma, b)
    return Grid(step, pitch, first_nodes(rows, columns), rest)


def _rows(found: Survey, rows_per_length: float) -> Integers:
    """The rows that hold a node of some block, whatever the rounding."""
    firsts = (found.starts * rows_per_length * (1 - _MARGIN)).astype(np.int64)
    lasts = ((found.starts + found.length) * rows_per_length * (1 + _MARGIN)).astype(np.int64)
    wanted = np.zeros(lasts[-1] + 1, bool)
    for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
        wanted[first : last + 1] = True
    return np.flatnonzero(wanted)


def grid_from(problem: Problem, sigma: arb, b: arb, period: float, found: Survey) -> Grid:
    """The nodes in the blocks that a survey has kept, for any period."""
    d, power, step = problem.d, problem.power, 0.25 / (period * problem.norm)
    columns = columns_for(len(found.starts) * found.length * period / math.tau)
    rows = _rows(found, period / (math.tau * columns))
    if len(rows) * columns > 2 * MOST_NODES:
        raise OutOfWork
    pitch, y, scale = problem.pitch(step), arb(found.y), power_of_two(1 - d)
    height = rule.far_height(d, sigma, arb(found.end), y).max(scale * power_of_two(found.highest))
    strip = rule.strip_aliasing(power, sigma, height, y, arb.pi() / pitch - b)
    rest = strip.abs_upper().min(_aliasing(problem, step, pitch, sigma, b).abs_upper())
    if found.dropped is not None:
        rest += rule.dropped_nodes(power, scale * power_of_two(found.dropped), pitch)
    surveyed = 2 * pitch * (found.end / (2 * pitch)).lower().floor()
    return Grid(step, pitch, Nodes(rows, columns), rest + rule.far_nodes(d, power, sigma, surveyed))


def surveyed_grid(
    problem: Problem, sigma: arb, b: arb, period: float, end: float, nats: float, budget: Budget
) -> Grid:
    """The nodes within e^−nats of the peak, with a shorter period if the survey allows one."""
    power, rough_sigma = problem.power, to_double(sigma)
    theta = np.array(problem.floats) / problem.norm
    best = math.sqrt((nats + problem.d**0.5) / (_GROWTH + rough_sigma**2 / 2))
    y = min(best, 2 / 3 / float(theta[-1]))
    nats += math.log(1 + rough_sigma)  # The peak is that much narrower.
    depth = (nats + power * math.log(period / math.pi)) / LOG2
    found = survey(theta, rough_sigma, y, end, power, depth, budget)
    excess = (found.highest - found.peak) * LOG2 + (rough_sigma * y) ** 2 / 2 - power * math.log(y)
    period = min(period, problem.rough_b + max(excess + nats, 1) / y)
    return grid_from(problem, sigma, b, period, found)
