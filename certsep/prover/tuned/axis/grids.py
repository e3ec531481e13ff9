"""The nodes for one integral, with the bound of L37 on all that they leave out."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from flint import arb

from ...activations import Kernel
from ...arithmetic.balls import LOG2, power_of_two, precision
from ...arithmetic.elementary import Integers
from ...arithmetic.refinement import Budget, OutOfWork
from ...rules.axis import rule
from ...rules.axis.doubles import Profile, decay_for
from ...rules.axis.nodes import Nodes
from ...rules.axis.planning import MOST_NODES, columns_for
from .problem import SPECTRUM, Problem
from .survey import Survey, survey

# On the line Im t = −y, a survey's bounds grow like exp(_GROWTH·y²), on random directions.
_GROWTH = 1.7
_MARGIN = math.ldexp(1, -30)  # far more than the rounding of a node's place, of σ, or of a period
_REMEMBERED_NODES = 1500  # up to which laying out a grid shows in the time


class Grid(NamedTuple):
    """Nodes at odd multiples of 4π·step. `rest` bounds all that they leave out."""

    step: float
    profile: Profile
    rest: arb
    weight: arb  # of W, good enough for its sum in doubles


def weight_for(d: int, power: int, step: float) -> arb:
    """What multiplies W."""
    return rule.weight(d, power, SPECTRUM.quarter_turns(d, power), rule.pitch_for(step))


def _clearance(problem: Problem, step: float) -> float:
    """At most the clearance of L37.2, if that is positive."""
    return (0.25 / step - problem.period(0) * (1 + _MARGIN)) / (1 + _MARGIN)


def far_height(d: int, sigma: arb, end: arb, y: arb) -> arb:
    """L37.3: a bound on H over the part of the line Im t = −y that is beyond `end`."""
    scaled = sigma * end
    return 2 * (arb(SPECTRUM.log_kappa) * d + y * y * 0.75 - scaled * scaled / 2).exp()


def strip_aliasing(power: int, sigma: arb, height: arb, y: arb, distance: arb) -> arb:
    """L37.3, where H ≤ `height` on the line Im t = −y, and `distance` is L − b."""
    if not distance > 0:
        return arb.pos_inf()
    lifted = height * (sigma * sigma * y * y / 2).exp()
    return math.factorial(power) * lifted / (y**power * (y * distance).expm1())


def _first_rows(
    d: int, power: int, sigma: float, step: float, largest: float, clearance: float, end: float
) -> Grid:
    """The grid for any θ whose coordinates are at most `largest`, and any b with that clearance."""
    count = end / (4 * math.tau * step)
    if count > 2 * MOST_NODES:
        raise OutOfWork
    columns = columns_for(count)
    nodes = Nodes(SPECTRUM, np.arange(int(count / columns) + 1), columns)
    # With a positive clearance b < L, and so η < 1/2. Without one the rest is infinite.
    profile = Profile(d, power, nodes, largest * step, 0.5, decay_for(sigma * step))
    with precision(64):
        width, covered = sigma * arb(1, _MARGIN), rule.pitch_for(step) * (2 * len(nodes.k))
        rest = rule.far_nodes(SPECTRUM, Kernel(power), d, width, covered)
        rest += rule.aliasing(Kernel(power), width, clearance)
        return Grid(step, profile, rest, weight_for(d, power, step))


_remembered_rows = lru_cache(maxsize=128)(_first_rows)


def whole_grid(problem: Problem, clearance: float, end: float) -> Grid:
    """Every node up to `end`. The step has few bits, so that integrals can share a small grid."""
    mantissa, exponent = math.frexp(0.2499 / problem.period(clearance))
    step = math.ldexp(int(16 * mantissa), exponent - 4)
    mantissa, exponent = math.frexp(problem.theta[-1])
    largest = math.ldexp(math.ceil(4 * mantissa), exponent - 2)
    lay_out = _remembered_rows if end < _REMEMBERED_NODES * 4 * math.tau * step else _first_rows
    least = min(clearance, _clearance(problem, step))
    return lay_out(problem.d, problem.power, problem.rough_sigma, step, largest, least, end)


def _rows(found: Survey, rows_per_length: float) -> Integers:
    """The rows that hold a node of some block, whatever the rounding."""
    firsts = (found.starts * rows_per_length * (1 - _MARGIN)).astype(np.int64)
    lasts = ((found.starts + found.length) * rows_per_length * (1 + _MARGIN)).astype(np.int64)
    wanted = np.zeros(lasts[-1] + 1, bool)
    for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
        wanted[first : last + 1] = True
    return np.flatnonzero(wanted)


def grid_from(problem: Problem, period: float, found: Survey) -> Grid:
    """The nodes in the blocks that a survey has kept, for any period above b."""
    d, power, step = problem.d, problem.power, 0.25 / period
    columns = columns_for(len(found.starts) * found.length * period / math.tau)
    rows = _rows(found, period / (math.tau * columns))
    if len(rows) * columns > 2 * MOST_NODES:
        raise OutOfWork
    rates = problem.theta[-1] * step, 2 * problem.rough_b * step
    profile = Profile(
        d, power, Nodes(SPECTRUM, rows, columns), *rates, decay_for(problem.rough_sigma * step)
    )

    sigma, pitch = problem.sigma(), rule.pitch_for(step)
    y, scale = arb(found.y), power_of_two(1 - d)
    height = far_height(d, sigma, arb(found.end), y).max(scale * power_of_two(found.highest))
    strip = strip_aliasing(power, sigma, height, y, arb.pi() / pitch - problem.b())
    images = rule.aliasing(Kernel(power), sigma, _clearance(problem, step))
    rest = strip.abs_upper().min(images.abs_upper())
    if found.dropped is not None:
        rest += math.factorial(power) * scale * power_of_two(found.dropped) / pitch**power  # L37.4
    surveyed = 2 * pitch * (found.end / (2 * pitch)).lower().floor()
    rest += rule.far_nodes(SPECTRUM, Kernel(power), d, sigma, surveyed)
    return Grid(step, profile, rest, weight_for(d, power, step))


def surveyed_grid(problem: Problem, period: float, end: float, nats: float, budget: Budget) -> Grid:
    """The nodes within e^−nats of the peak, with a shorter period if the survey allows one."""
    power, sigma = problem.power, problem.rough_sigma
    best = math.sqrt((nats + problem.d**0.5) / (_GROWTH + sigma**2 / 2))
    y = min(best, 2 / 3 / problem.theta[-1])
    nats += math.log(1 + sigma)  # The peak is that much narrower.
    depth = (nats + power * math.log(period / math.pi)) / LOG2
    found = survey(np.array(problem.theta), sigma, y, end, power, depth, budget)
    excess = (found.highest - found.peak) * LOG2 + (sigma * y) ** 2 / 2 - power * math.log(y)
    return grid_from(problem, min(period, problem.rough_b + max(excess + nats, 1) / y), found)
