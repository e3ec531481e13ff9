"""The gap of a two-layer network (L34). Each neuron gets only the accuracy that the sum needs."""

import math
import sys
from contextlib import suppress
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from ...format.activations import Activation, Power
from ...inputs.directions import Direction, reduce_theta
from ..activations import Kernel, kernel_of
from ..arithmetic import refinement
from ..arithmetic.balls import (
    LOG2,
    accuracy,
    ball,
    bits_for,
    given,
    log_size,
    power_of_two,
    precision,
    within,
)
from ..arithmetic.elementary import Floats
from ..arithmetic.refinement import Budget, OutOfWork, Spread
from .interface import Pair
from .line.contour import Contour
from .merging import merge, whole_numbers
from .path_norms import exact_ball

# A network may take the work of so many integrals at their limit, and some more for each neuron.
_INTEGRALS, _WORK_PER_NEURON = 10, 50_000
_LEAST_WORK = 100  # that a neuron is charged in each round
# Enough to tell which neurons matter, and few enough for doubles.
_FIRST_BITS = 24
_MORE_BITS = 16  # that a neuron gets at least, each time it is computed again
_GUARD_BITS = 40
# Past this bias no Decimal is small enough for G, at any σ.
_FARTHEST = 10**20
_SATURATED = 100  # Past this bias a smooth neuron is dear, and likely not to matter.
_TINY_ROW = 1e-75  # Floats cannot plan for a smooth neuron with a shorter row.


class _Job(NamedTuple):
    """One neuron, the bits to aim at or 0 for a crude bound, and the work that it may take."""

    row: Floats
    bias: float | Fraction
    bits: int
    work: float


class _Result(NamedTuple):
    """A ball as mantissas and exponents, which can be pickled."""

    middle: tuple[Any, Any]
    radius: tuple[Any, Any]
    work: float
    final: bool  # whether the work ran out


class _Setting(NamedTuple):
    """A pair and an activation. It is sent to other processes."""

    pair: Pair
    activation: Activation

    def _any_neuron(self, theta: Direction) -> arb:
        """L45.1 with V ≤ 2. By L26.1, the ReLU's crude bounds at 0 cover every bias."""
        laws = map(self.pair.along, (theta, theta.negated()))
        relu = sum((abs(Contour(law, Kernel(1), given(0)).crude()) for law in laws), arb(0))
        return within(2 * (relu + abs(self.linear(32) if self.pair.has_linear else arb(0))))

    def neuron(self, job: _Job) -> _Result:
        """G(row, bias) of L34."""
        (sizes, exponent), budget = whole_numbers(job.row), Budget(job.work)
        theta, square = reduce_theta(tuple(sizes), len(sizes)), arb(sum(map(mul, sizes, sizes)))

        unit = power_of_two(exponent)

        def length() -> arb:
            return square.sqrt() * unit

        def b() -> arb:
            # The crude bounds decrease with the bias, so that a nearer one may stand in.
            return (limit if far else exact_ball(job.bias)) / length()

        law, kernel = self.pair.along(theta), kernel_of(self.activation).scaled(length)
        with precision(job.bits + 32):
            norm = length()
            limit = (_FARTHEST * (norm if kernel.homogeneous else norm.max(1))).upper()
            far, tiny = exact_ball(job.bias) > limit, not kernel.homogeneous and norm < _TINY_ROW
            tail = arb.nan()
            with suppress(OutOfWork):
                tail = (
                    tail if far or tiny or not job.bits else law.tail(kernel, b, job.bits, budget)
                )
            final = bool(job.bits) and not tail.is_finite()
            if not tail.is_finite():
                tail = self._any_neuron(theta) if tiny else Contour(law, kernel, b).crude()
            value = tail * norm * law.sign
        middle, radius = value.mid().man_exp(), value.rad().man_exp()
        return _Result(middle, radius, job.work - budget.left + _LEAST_WORK, final)

    def linear(self, bits: int) -> arb:
        """The gap of x₁."""
        return self.pair.along(reduce_theta("e1", self.pair.d)).polynomial(1, given(0), bits)


class _Sum:
    """The neurons' balls, which narrow from round to round."""

    def __init__(
        self, setting: _Setting, theta: Floats, b: Floats, w: Floats, spread: Spread
    ) -> None:
        with np.errstate(all="ignore"):
            self._merged = merge(*setting, theta, b, w)
        self._setting, self._spread = setting, spread
        count = len(self._merged.weights)
        self._balls, self._bits = [arb.nan()] * count, [0] * count
        self._final: set[int] = set()
        self._left = refinement.WORK_LIMIT * min(count, _INTEGRALS) + _WORK_PER_NEURON * count

    def start(self, goal: int) -> None:
        """Find a first ball for each neuron."""
        (pair, activation), (rows, biases, weights, _, _) = self._setting, self._merged
        if len(weights):
            rough, logs, kernel = _nearest(biases), _logs(weights), kernel_of(activation)
            self._balls = pair.rough_gaps(kernel, rows, rough, logs, goal, self._spread)
        left = [j for j, found in enumerate(self._balls) if not found.is_finite()]
        # A pair with a linear part has no doubles to follow, and its neurons are cheap.
        bits = goal + len(weights).bit_length() + 4 if pair.has_linear else _FIRST_BITS
        deep = math.inf if isinstance(activation, Power) else _SATURATED
        self.compute({j: bits if biases[j] < deep else 0 for j in left})

    def compute(self, wanted: dict[int, int]) -> None:
        """Aim at so many bits in each of these neurons."""
        if not wanted:
            return
        rows, biases, *_ = self._merged
        work = min(refinement.WORK_LIMIT, self._left / len(wanted))
        for j, bits in wanted.items():
            # Until a neuron shows a digit, nothing tells how much it cancels.
            more = _MORE_BITS if accuracy(self._balls[j]) > 2 else self._bits[j]
            self._bits[j] = max(bits, self._bits[j] + more)
        jobs = [_Job(rows[j], biases[j], self._bits[j], work) for j in wanted]
        for j, result in zip(wanted, self._spread(self._setting.neuron, jobs), strict=True):
            found = arb(result.middle, result.radius)
            if not (self._balls[j].is_finite() and self._balls[j].rad() < found.rad()):
                self._balls[j] = found
            self._left -= result.work
            if result.final:
                self._final.add(j)

    def terms(self, bits: int) -> list[arb]:
        """What each neuron adds to the gap, and last what the linear part does."""
        slope, linear = ball(self._merged.slope), self._merged.linear
        terms = [
            found * (weight if isinstance(weight, float) else ball(weight)) * slope
            for found, weight in zip(self._balls, self._merged.weights.tolist(), strict=True)
        ]
        return [*terms, ball(linear) * self._setting.linear(bits) if linear else arb(0)]

    def settled(self, terms: list[arb]) -> arb:
        """The radii of the neurons whose work has run out."""
        return sum((terms[j].rad() for j in sorted(self._final)), arb(0))

    def needs(self, terms: list[arb], tolerance: arb) -> dict[int, int]:
        """The bits that the widest neurons need, for the radii to add up to the tolerance."""
        radii = [term.rad() for term in terms[:-1]]
        widest = sorted(set(range(len(radii))) - self._final, key=radii.__getitem__, reverse=True)
        spare = tolerance / 2
        while widest and radii[widest[-1]] < spare:
            spare -= radii[widest.pop()]
        share = tolerance / (2 * len(widest) + 1)
        return {j: math.ceil(log_size(terms[j] / share) / LOG2) + 1 for j in widest}


def _nearest(biases: Any) -> Any:
    """The nearest doubles, with NaN where that is not within a rounding of the bias."""
    if biases.dtype != object:
        return biases
    least, most = sys.float_info.min, sys.float_info.max
    return np.array([float(b) if not b or least < b < most else math.nan for b in biases])


def _logs(weights: Any) -> Any:
    """About the logarithm of each size."""
    if weights.dtype != object:
        return np.log(np.abs(weights))
    ratios = (abs(weight).as_integer_ratio() for weight in weights)
    return np.array([math.log(top) - math.log(bottom) for top, bottom in ratios])


def two_layer_gap(
    pair: Pair,
    activation: Activation,
    theta: Floats,
    b: Floats,
    w: Floats,
    digits: int,
    spread: Spread = map,
) -> arb:
    """∫ Σ w·a(⟨θ,x⟩ − b) ρ. It has fewer digits if the work runs out.

    `spread` is an ordered map, and gets functions and items that can be pickled.
    """
    neurons = _Sum(_Setting(pair, activation), theta, b, w, spread)
    goal = bits_for(digits)
    neurons.start(goal)
    # `depth` is about the bits between the largest term and the error that is aimed at.
    depth = goal
    while True:
        with precision(depth + _GUARD_BITS):
            terms = neurons.terms(depth + _GUARD_BITS)
            total = sum(terms, arb(0))
            if accuracy(total) >= goal:
                return total
            # While the sum may be 0, each round doubles the depth.
            size, bits = (total, goal + 2) if accuracy(total) > 2 else (total.rad(), depth)
            tolerance = (size.abs_upper() * arb((1, -bits))).max(neurons.settled(terms))
            wanted = neurons.needs(terms, tolerance)
            largest = sum((term.abs_upper() for term in terms), arb(0))
            deeper = math.ceil(log_size(largest / tolerance) / LOG2)
        if deeper > refinement.MAX_BITS or (not wanted and deeper <= depth):
            return total
        depth = max(depth, deeper)
        neurons.compute(wanted)
