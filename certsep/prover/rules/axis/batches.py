"""Many neurons by the rule of L37 in doubles: their plans, their shared nodes, their remainders."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from flint import acb, arb

from ...activations import Kernel
from ...arithmetic.balls import LOG2, power_of_two, precision, within
from ...arithmetic.elementary import Floats, Integers
from ...arithmetic.refinement import OutOfWork, Spread
from ...arithmetic.seeds import to_double
from . import rule
from .doubles import Multiplier, Profile, Sums, block, decay_for, enclosed, piece_sums
from .nodes import Nodes
from .planning import DOUBLE_BITS, MOST_COORDINATES, Spectrum, columns_for

# More than the rounding of a norm, and of the few operations on it, for d ≤ MOST_COORDINATES.
_MARGIN = 1 + math.ldexp(1, -24)
_SPARE_BITS = 7  # for cancellation, which is about 8 times in a random network, and bad estimates
_OWN_SPARE_BITS = 3  # One neuron alone is often below its estimate.
_MOST_CLEARANCE = 1e12  # in σ's
_RUN = 32  # Factors are taken so many at a time, or more, so that neurons can share a group.
_SMOOTH_NATS = 5  # for the slowly growing factors in a multiplier's bound
_LENGTHS_IN_OCTAVE = 3  # Neurons with a smooth activation share nodes if their lengths are so near.
_LENGTHS = 1e-60, 1e60  # within which a neuron needs no scaling, which a smooth one cannot have


class Batch(NamedTuple):
    """Each neuron's η, ξ's and λ, and the nodes that they share. It can be pickled."""

    spectrum: Spectrum
    power: int
    turns: Floats
    decay: Floats | float
    rows: int
    columns: int
    multiplier: Multiplier | None

    def sums(self) -> tuple[Nodes, Sums]:
        """It raises `OutOfWork` if doubles cannot hold the Gaussian."""
        sizes, many = np.abs(self.turns), self.turns.shape[1] > 1
        nodes = Nodes(self.spectrum, np.arange(self.rows), self.columns, doubled=many)
        rates = sizes[1:].max(0), sizes[0] * self.spectrum.first_multiple, self.decay
        with np.errstate(all="ignore"):
            profile = Profile(len(sizes) - 1, self.power, nodes, *rates, self.multiplier)
            return nodes, piece_sums(self.turns, profile)


class Group(NamedTuple):
    """Neurons in one batch. `rest` holds what its nodes leave out, for each at length 1."""

    members: list[int]
    batch: Batch
    steps: list[float]
    rest: arb


def _multiplier(kernel: Kernel, step: float, count: int) -> Multiplier:
    """A at each node, without its power of i."""
    turned, pitch = acb((-1j) ** kernel.quarter_turns), acb(0, rule.pitch_for(step))
    values = [(kernel.multiplier(pitch * k) * turned).real for k in range(1, 2 * count, 2)]
    shifts = [int(e) + int(m).bit_length() for m, e in (x.mid().man_exp() for x in values)]
    if min(shifts) < -(1 << 24):
        raise OutOfWork
    mantissas = [to_double(x * power_of_two(-n)) for x, n in zip(values, shifts, strict=True)]
    return Multiplier(kernel.quarter_turns, np.array(mantissas), np.array(shifts, np.intc))


class Neurons:
    """Rows within a rounding of the truth, and biases within 7. Call it with NumPy's errors off.

    If the true rows have `unit` length, those of a group get the same step.
    """

    def __init__(
        self,
        spectrum: Spectrum,
        kernel: Kernel,
        sigma: arb,
        rows: Floats,
        biases: Floats,
        unit: bool = False,
    ) -> None:
        self.spectrum, self.kernel, self.sigma, self.d = spectrum, kernel, sigma, rows.shape[1]
        self.rows, self.biases, self.rough_sigma = rows.T, biases, to_double(sigma)
        sizes = np.abs(self.rows)
        self.norms = np.ones(len(rows)) if unit else np.sqrt((sizes * sizes).sum(0))
        self.reaches = spectrum.reach * sizes.sum(0)
        # The rest is for each neuron at length 1. Its bias is at least `outside` past the centres.
        beyond = (biases / _MARGIN - self.reaches * _MARGIN) / (_MARGIN * self.norms)
        self.outside = np.clip(beyond, 0, _MOST_CLEARANCE * self.rough_sigma)
        self.variances = self.rough_sigma**2 + kernel.variance / self.norms**2
        self.rates, self.strips = kernel.rate / self.norms, kernel.strip * self.norms
        b = np.minimum(biases / self.norms, 1e100)
        lost = spectrum.cancellation(self.variances) * b * b + self.outside**2 / (
            2 * self.variances
        )
        self.cancellations = np.fmin(lost, self.strips * b)
        logs = spectrum.order * np.log(np.maximum(sizes / self.norms, 1e-300)).sum(0)
        logs += spectrum.log_height(self.d, kernel.power, self.variances, self.rates, np)
        self.log_sizes: Floats = logs - self.cancellations

    def extents(self, log_tolerances: Floats) -> tuple[Floats, Floats]:
        """The clearance and the end that each neuron needs at length 1."""
        spectrum, kernel, widths = self.spectrum, self.kernel, np.sqrt(self.variances)
        if not kernel.homogeneous:
            log_tolerances = log_tolerances - _SMOOTH_NATS
        clearances, ends = spectrum.extents(self.d, kernel.power, widths, log_tolerances, np)
        if kernel.rate:
            nats = np.maximum(-log_tolerances - np.log(self.strips), 2)
            y = np.minimum(clearances / self.variances, rule.NEAR_EDGE * self.strips)
            clearances = np.maximum(clearances, nats / y + self.variances * y / 2)
            ends = np.minimum(ends, np.maximum(nats + self.d * spectrum.log_kappa, 2) / self.rates)
        return clearances, ends

    def _at_length(self, length: float) -> Kernel:
        return self.kernel.scaled(lambda: arb(length))

    def past_the_centres(self, index: int) -> arb:
        """L37.2's ball for a neuron at length 1, from its bias alone."""
        kernel = self._at_length(self.norms[index] / _MARGIN)
        return within(rule.aliasing(kernel, self.sigma, float(self.outside[index])))

    def _group(self, chosen: Integers, clearance: float, end: float) -> Group:
        """Nodes that give each chosen neuron at least this clearance and this end."""
        spectrum, kernel = self.spectrum, self.kernel
        norms, biases = self.norms[chosen], self.biases[chosen]
        periods = (biases + self.reaches[chosen] + clearance * norms) * _MARGIN
        # They share the Gaussian's values, or else the multiplier's. A pitch is p/4π at length 1.
        if kernel.homogeneous:
            pitches: Any = 0.25 / float((periods / norms).max())
            steps = pitches / norms
        else:
            steps = np.full(len(chosen), 0.25 / periods.max())
            pitches = steps * norms
        count = end * _MARGIN / (4 * math.tau * float((steps * norms).min()))
        columns = columns_for(count)
        rows, multiplier, shortest, longest = int(count / columns) + 1, None, kernel, kernel
        if not kernel.homogeneous:
            multiplier = _multiplier(kernel, float(steps[0]), rows * columns)
            shortest, longest = map(self._at_length, (norms.min() / _MARGIN, norms.max() * _MARGIN))
        turns = np.vstack((2 * biases / spectrum.first_multiple, self.rows[:, chosen])) * steps
        decay = decay_for(self.rough_sigma * pitches)
        rest = rule.aliasing(shortest, self.sigma, clearance)
        rest += rule.far_nodes(spectrum, longest, self.d, self.sigma, arb(end))
        batch = Batch(spectrum, kernel.power, turns, decay, rows, columns, multiplier)
        return Group(chosen.tolist(), batch, steps.tolist(), within(rest))

    def groups(self, clearances: Floats, ends: Floats, most_nodes: float) -> Iterator[Group]:
        """Neurons of about as many nodes, as many as fill a block. A NaN leaves one out."""
        counts = ends * ((self.biases + self.reaches) / self.norms + clearances) / math.tau
        classes = np.zeros(len(counts))
        if not self.kernel.homogeneous:
            classes = np.rint(np.log2(self.norms) * _LENGTHS_IN_OCTAVE)
        fits = (counts > 0) & (counts <= most_nodes) & (self.d <= MOST_COORDINATES)
        # A multiplier costs more than the cache saves.
        room = block(self.spectrum) * (1 if self.kernel.homogeneous else 2)
        for each in set(classes[fits].tolist()):
            order = np.flatnonzero(fits & (classes == each))
            order = order[np.argsort(-counts[order], kind="stable")]
            while len(order):
                most = counts[order[0]] + 32
                chosen = order[: max(1, int(room / (min(self.d + 1, _RUN) * most)))]
                chosen = chosen[1.25 * (counts[chosen] + 32) >= most]
                order = order[len(chosen) :]
                extents = float(clearances[chosen].max()), float(ends[chosen].max())
                try:
                    yield self._group(chosen, *extents)
                except OutOfWork:
                    continue

    def weight(self, step: float) -> arb:
        """What multiplies W."""
        power = self.kernel.power
        turns = self.spectrum.quarter_turns(self.d, power) + self.kernel.quarter_turns
        return rule.weight(self.d, power, turns, rule.pitch_for(step))


def _totals(batch: Batch) -> list[tuple[float, float, int]]:
    """Each neuron's arguments of `enclosed`, or none if the batch is out of reach."""
    try:
        return batch.sums()[1].totals()
    except OutOfWork:
        return []


def rough_gaps(
    spectrum: Spectrum,
    kernel: Kernel,
    sigma: arb,
    arrays: tuple[Floats, Floats, Floats | None],
    bits: int,
    most_nodes: float,
    spread: Spread,
) -> list[arb]:
    """G of L34 for each row and bias ≥ 0 of `arrays`, with d ≥ 2, or NaN where that would be slow.

    The last array has the logarithms of the weights in a sum, which is to have `bits`. Without it,
    each neuron is to have them.
    """
    rows, biases, log_weights = arrays
    found, largest = [arb.nan()] * len(rows), np.abs(rows).max(1)
    with precision(100), np.errstate(all="ignore"):
        shifts, moderate = np.frexp(largest)[1], (_LENGTHS[0] < largest) & (largest < _LENGTHS[1])
        shifts *= kernel.homogeneous & ~moderate
        biases = np.where(moderate | kernel.homogeneous, biases, np.nan)
        scaled = np.ldexp(rows, -shifts[:, None]), np.ldexp(biases, -shifts)
        neurons = Neurons(spectrum, kernel, sigma, *scaled)
        sizes = neurons.log_sizes - _OWN_SPARE_BITS * LOG2
        if log_weights is not None:  # Each remainder need only be small beside the largest term.
            scales = log_weights + shifts * LOG2 + np.log(neurons.norms)
            top = max(np.fmax.reduce(scales + neurons.log_sizes), scales.max() - 1e6)
            sizes = top - math.log(len(rows)) - scales
        clearances, ends = neurons.extents(sizes - (min(bits, DOUBLE_BITS) + _SPARE_BITS) * LOG2)
        far = neurons.outside >= np.minimum(clearances, _MOST_CLEARANCE * neurons.rough_sigma)
        groups = list(neurons.groups(clearances, np.where(far, np.nan, ends), most_nodes))
        norms, exponents = (neurons.norms * _MARGIN).tolist(), shifts.tolist()
    results = list(spread(_totals, [group.batch for group in groups]))

    with precision(100):
        for index in np.flatnonzero(far).tolist():
            found[index] = neurons.past_the_centres(index) * norms[index]
        weight = neurons.weight(1)
        for (members, _, steps, rest), totals in zip(groups, results, strict=True):
            for index, step, parts in zip(members, steps, totals, strict=False):
                found[index] = enclosed(*parts) * weight / step + rest * norms[index]
        return [x * power_of_two(n) if n else x for x, n in zip(found, exponents, strict=True)]
