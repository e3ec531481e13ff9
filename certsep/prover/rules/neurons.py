"""The gap of a two-layer network (L34). Each neuron gets only the accuracy that the sum needs."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from flint import arb

from ...inputs.directions import reduce_theta
from ...inputs.parameters import Exact
from ..arithmetic import refinement
from ..arithmetic.balls import LOG2, Real, accuracy, ball, bits_for, log_size, precision
from ..arithmetic.refinement import Budget, OutOfWork, Spread
from ..pairs.scales import parity_width, sine_scales
from ..pairs.sine.integrals import SineIntegrals
from ..tuned.pair import ParityIntegrals
from .merging import Floats, merge, whole_numbers
from .neuron import Integrals

# A network may take the work of so many integrals at their limit, and some more for each neuron.
_INTEGRALS, _WORK_PER_NEURON = 10, 50_000
_LEAST_WORK = 100  # that a neuron is charged in each round
# Enough to tell which neurons matter, and few enough for doubles.
_FIRST_BITS = 24
_MORE_BITS = 16  # that a neuron gets at least, each time it is computed again
_GUARD_BITS = 40
# Past this bias no Decimal is small enough for G, at any σ.
_FARTHEST = 10**20


class _Job(NamedTuple):
    """One neuron, the bits to aim at, and the work that it may take."""

    row: Floats
    bias: float
    bits: int
    work: float


class _Result(NamedTuple):
    """A ball as mantissas and exponents, which can be pickled."""

    middle: tuple[int, ...]
    radius: tuple[int, ...]
    work: float
    final: bool  # whether the work ran out


class _Setting(NamedTuple):
    """A pair. It is sent to other processes."""

    pair: str
    d: int
    sigma: Exact | None
    ell: Exact | None

    def integrals(self, sizes: list[int], b: Real) -> Integrals:
        """G and P in the direction of `sizes`."""
        if self.pair == "sine":
            first, others = sizes[0] ** 2, sum(x * x for x in sizes[1:])
            scales = sine_scales(self.d, self.sigma, self.ell)
            return SineIntegrals(lambda: arb(others) / first, *scales, b, 1)
        theta = reduce_theta(tuple(sizes), self.d)
        return ParityIntegrals(theta, parity_width(self.d, self.sigma), b, 1)

    def neuron(self, job: _Job) -> _Result:
        """‖row‖·G(bias/‖row‖)."""
        sizes, bias, exponent = whole_numbers(job.row, job.bias)
        square, budget = sum(x * x for x in sizes), Budget(job.work)
        # The crude bounds decrease with the bias, so that a nearer one may stand in.
        far = bias * bias > _FARTHEST**2 * square
        b = (lambda: arb(_FARTHEST)) if far else (lambda: bias * arb(square).rsqrt())
        with precision(job.bits + 16):
            integrals = self.integrals(sizes, b)
            try:
                tail = arb.nan() if far else integrals.tail(job.bits, budget)
            except OutOfWork:
                tail = arb.nan()
            final = not tail.is_finite()
            value = (integrals.crude_tail() if final else tail) * arb((square, 2 * exponent)).sqrt()
        middle, radius = (tuple(map(int, part.man_exp())) for part in (value.mid(), value.rad()))
        return _Result(middle, radius, job.work - budget.left + _LEAST_WORK, final)

    def linear(self, bits: int) -> arb:
        """The gap of x₁, for the sine pair or d = 1."""
        return self.integrals([1], lambda: arb(0)).polynomial(bits)


class _Sum:
    """The neurons' balls, which narrow from round to round."""

    def __init__(
        self, setting: _Setting, theta: Floats, b: Floats, w: Floats, c_minus: Exact, spread: Spread
    ) -> None:
        with np.errstate(all="ignore"):
            self._merged = merge(setting.pair, theta, b, w, c_minus)
        self._setting, self._slope, self._spread = setting, 1 + c_minus, spread
        count = len(self._merged.weights)
        self._balls, self._bits = [arb.nan()] * count, [0] * count
        self._final: set[int] = set()
        self._left = refinement.WORK_LIMIT * min(count, _INTEGRALS) + _WORK_PER_NEURON * count

    def start(self, goal: int) -> None:
        """Find a first ball for each neuron."""
        (pair, d, sigma, _), (rows, biases, weights, _) = self._setting, self._merged
        bits = goal + len(weights).bit_length() + 4
        if pair == "parity" and d > 1 and weights:
            from .axis.batches import first_balls

            with precision(100):
                width = parity_width(d, sigma)()
            logs = np.array([_log(weight) for weight in weights])
            self._balls = first_balls(rows, biases, logs, width, goal, self._spread)
            bits = _FIRST_BITS
        self.compute({j: bits for j, found in enumerate(self._balls) if not found.is_finite()})

    def compute(self, wanted: dict[int, int]) -> None:
        """Aim at so many bits in each of these neurons."""
        if not wanted:
            return
        rows, biases, _, _ = self._merged
        work = min(refinement.WORK_LIMIT, self._left / len(wanted))
        for j, bits in wanted.items():
            # Until a neuron shows a digit, nothing tells how much it cancels.
            more = _MORE_BITS if accuracy(self._balls[j]) > 2 else self._bits[j]
            self._bits[j] = max(bits, self._bits[j] + more)
        jobs = [_Job(rows[j], float(biases[j]), self._bits[j], work) for j in wanted]
        for j, result in zip(wanted, self._spread(self._setting.neuron, jobs), strict=True):
            found = arb(result.middle, result.radius)
            if not (self._balls[j].is_finite() and self._balls[j].rad() < found.rad()):
                self._balls[j] = found
            self._left -= result.work
            if result.final:
                self._final.add(j)

    def terms(self, bits: int) -> list[arb]:
        """What each neuron adds to the gap, and last what the linear part does."""
        slope, linear = ball(self._slope), self._merged.linear
        terms = [
            found * (weight if isinstance(weight, float) else ball(weight)) * slope
            for found, weight in zip(self._balls, self._merged.weights, strict=True)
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


def _log(weight: float | Fraction) -> float:
    top, bottom = weight.as_integer_ratio()
    return math.log(abs(top)) - math.log(bottom)


def two_layer_gap(
    pair: str,
    theta: Floats,
    b: Floats,
    w: Floats,
    sigma: Exact | None,
    ell: Exact | None,
    c_minus: Exact,
    digits: int,
    spread: Spread = map,
) -> arb:
    """∫ Σ w·a(⟨θ,x⟩ − b) ρ, for the leaky ReLU a. It has fewer digits if the work runs out.

    `spread` is an ordered map, and gets functions and items that can be pickled.
    """
    neurons = _Sum(_Setting(pair, theta.shape[1], sigma, ell), theta, b, w, c_minus, spread)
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
