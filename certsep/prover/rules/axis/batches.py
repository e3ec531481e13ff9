"""A first ball for each neuron of a network, by the rule of L37 in doubles, many at a time."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from flint import arb

from ...arithmetic.balls import LOG2, power_of_two, precision, within
from ...arithmetic.elementary import Floats, Integers
from ...arithmetic.refinement import OutOfWork, Spread
from ...arithmetic.seeds import to_double
from ...tuned.axis.problem import MOST_COORDINATES, MOST_NODES
from . import planning, rule
from .doubles import CACHED, Nodes, Profile, decay_for, enclosed, piece_sums

# More than the rounding of a norm, and of the few operations on it, for d ≤ MOST_COORDINATES.
_MARGIN = 1 + math.ldexp(1, -24)
# Doubles reach no further, so neither do the remainders.
_MOST_BITS = 42
_SPARE_BITS = 9  # for cancellation, which is about 8 times in a random network, and bad estimates
_MOST_CLEARANCE = 1e12


class _Batch(NamedTuple):
    """Each neuron's η, ξ's and λ, and the nodes that they share."""

    turns: Floats
    decay: Floats
    rows: int
    columns: int


def _run(batch: _Batch) -> list[tuple[float, float, int]]:
    """Each neuron's arguments of `enclosed`. There are none if doubles cannot hold the Gaussian."""
    try:
        nodes, turns = Nodes(np.arange(batch.rows), batch.columns), batch.turns
        with np.errstate(all="ignore"):
            profile = Profile(len(turns) - 1, 1, nodes, turns[1:].max(0), turns[0], batch.decay)
            sums = piece_sums(turns, profile)
            values, errors = sums.parts.sum(-1).tolist()
    except OutOfWork:
        return []
    exponents = np.broadcast_to(sums.exponent, len(values)).tolist()
    return list(zip(values, errors, exponents, strict=True))


class _Neurons:
    """Rows scaled by powers of two, so that the largest coordinate of each is in [1/2, 1)."""

    def __init__(self, rows: Floats, biases: Floats, sigma: arb) -> None:
        self.d, self.sigma, self.rough_sigma = rows.shape[1], sigma, to_double(sigma)
        self.shifts = np.frexp(rows.max(1))[1]
        self.rows, self.biases = (np.ldexp(x.T, -self.shifts) for x in (rows, biases))
        self.norms = np.sqrt((self.rows * self.rows).sum(0))
        self.reaches = 1.5 * self.rows.sum(0)
        # How many σ's each bias is past the last centre, or less.
        beyond = (self.biases / _MARGIN - self.reaches * _MARGIN) / _MARGIN
        self.outside = np.clip(beyond / (self.rough_sigma * self.norms), 0, _MOST_CLEARANCE)

    def log_tolerances(self, log_weights: Floats, bits: int) -> Floats:
        """For each neuron at length 1, the error that leaves about `bits` in the largest term."""
        d, sigma, b = self.d, self.rough_sigma, np.minimum(self.biases / self.norms, 1e100)
        scales = log_weights + self.shifts * LOG2 + np.log(self.norms)
        sizes = np.log(np.maximum(self.rows / self.norms, 1e-300)).sum(0)
        sizes += planning.log_height(d, 1, sigma) - self.outside**2 / 2
        sizes -= planning.cancellation(sigma) * b * b
        largest = max(float((scales + sizes).max()), float(scales.max()) - 1e6)
        logs: Floats = largest - (bits + _SPARE_BITS) * LOG2 - math.log(len(scales)) - scales
        return logs

    def batch(self, chosen: Integers, clearance: float, end: float) -> tuple[_Batch, Floats]:
        """Nodes that give each chosen neuron at least this clearance and this end, and its step."""
        norms, biases = self.norms[chosen], self.biases[chosen]
        widths = self.rough_sigma * norms
        steps = 0.25 / ((biases + self.reaches[chosen] + clearance * widths) * _MARGIN)
        count = end * _MARGIN / (4 * math.tau * float((steps * norms).min()))
        columns = planning.columns_for(count)
        turns = np.vstack((2 * biases, self.rows[:, chosen])) * steps
        return _Batch(turns, decay_for(widths * steps), int(count / columns) + 1, columns), steps


def _groups(d: int, counts: Floats) -> Iterator[Integers]:
    """Neurons of about the same number of nodes, as many at a time as stay in the cache."""
    most = planning.SURVEY_NODES if planning.is_surveyed(d, MOST_NODES) else MOST_NODES
    order = np.argsort(-counts, kind="stable")
    order = order[(counts[order] > 0) & (counts[order] <= most)]
    while len(order):
        size = max(1, int(CACHED / ((d + 1) * (counts[order[0]] + 32))))
        yield order[:size]
        order = order[size:]


def first_balls(
    rows: Floats, biases: Floats, log_weights: Floats, sigma: arb, bits: int, spread: Spread
) -> list[arb]:
    """‖row‖·G(bias/‖row‖) for each row, with d ≥ 2, or NaN where doubles would be slow.

    The remainders are as small as a sum with these weights needs, to have `bits`.
    """
    found, d = [arb.nan()] * len(rows), rows.shape[1]
    if d > MOST_COORDINATES:
        return found
    with precision(100), np.errstate(all="ignore"):
        neurons = _Neurons(rows, biases, sigma)
        tolerances = neurons.log_tolerances(log_weights, min(bits, _MOST_BITS))
        clearances, ends = planning.extents(d, 1, neurons.rough_sigma, tolerances, np)
        periods = (neurons.biases + neurons.reaches) / neurons.norms
        counts = ends * (periods + clearances * neurons.rough_sigma) / math.tau
        far = neurons.outside >= np.minimum(clearances, _MOST_CLEARANCE)
        groups = list(_groups(d, np.where(far, 0, counts)))
        extents = [(float(clearances[each].max()), float(ends[each].max())) for each in groups]
        planned = [neurons.batch(each, *both) for each, both in zip(groups, extents, strict=True)]
        norms, shifts = (neurons.norms * _MARGIN).tolist(), neurons.shifts.tolist()
    results = list(spread(_run, [batch for batch, _ in planned]))

    with precision(100):
        for index in np.flatnonzero(far).tolist():
            bound = rule.aliasing(1, sigma, arb(float(neurons.outside[index])))
            found[index] = within(bound * norms[index]) * power_of_two(shifts[index])
        weight = rule.weight(d, 1, 4 * arb.pi())
        for group, (clearance, end), (_, steps), sums in zip(
            groups, extents, planned, results, strict=True
        ):
            rest = rule.aliasing(1, sigma, arb(clearance)) + rule.far_nodes(d, 1, sigma, arb(end))
            rest = within(rest)
            for index, step, parts in zip(group.tolist(), steps.tolist(), sums, strict=False):
                value = enclosed(*parts) * weight / step + rest * norms[index]
                found[index] = value * power_of_two(shifts[index])
    return found
