"""Unit directions by the rule of L37: doubles at every node, and more bits near the peak."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import numpy as np
from flint import arb

from ...activations import Kernel
from ...arithmetic.balls import LOG2, Real, accuracy, log_size, power_of_two, precision
from ...arithmetic.elementary import ROUNDOFF, Floats, Integers
from ...arithmetic.refinement import Budget, OutOfWork
from ...arithmetic.seeds import SEED_BITS, to_double, unit_doubles
from ..interface import Neuron, Peak
from .batches import Group, Neurons
from .doubles import Sums, enclosed
from .planning import Spectrum, doubles_work

# The first remainders aim this much lower than asked, as the value is often below its estimate.
_ESTIMATE_BITS = 12
# Each error aims this much lower than asked, so that few results are short of it.
SPARE_BITS = 6
_ROUNDS = 3
# A bias that cancels more than this many times the nats asked for is left to another line.
_MOST_CANCELLATION = 2

# What a peak's nodes add to each neuron's G.
Sharpener = Callable[[Sequence[Neuron], Peak, Budget], list[arb]]


def precise_pieces(errors: Floats, allowed: Floats | float) -> np.ndarray:
    """The pieces whose errors in doubles would pass what some neuron is allowed."""
    large = np.greater(errors.T, allowed / (2 * errors.shape[-1]))
    return np.asarray(large.any(1) if large.ndim > 1 else large)


def depth_for(errors: Floats, rows: Integers, columns: int, allowed: Floats | float) -> float:
    """The bits that these pieces need. Errors over ROUNDOFF are d times their terms, or more."""
    ratio = errors @ (rows + 0.5) * columns / np.maximum(allowed, math.ulp(0))
    return math.log2(min(float(ratio.max()), 1e290) / ROUNDOFF)


class _Tails:
    """The balls so far, and the tolerance of each neuron that is still to be done."""

    def __init__(
        self, batch: Neurons, neurons: Sequence[Neuron], bits: int, sharpen: Sharpener
    ) -> None:
        self._batch, self._neurons, self._bits, self._sharpen = batch, neurons, bits, sharpen
        self._nats = (bits + _ESTIMATE_BITS) * LOG2
        near = batch.cancellations < _MOST_CANCELLATION * self._nats
        self.tolerances = np.where(near, batch.log_sizes - self._nats, np.nan)
        self.found = [arb.nan()] * len(neurons)

    def _short_of_bits(self, group: Group, sums: Sums, weight: arb) -> Iterator[tuple[int, float]]:
        """Keep each ball. Yield the places of those that need more than doubles, with sizes."""
        rest = group.rest.rad() * power_of_two(self._bits + SPARE_BITS)
        for place, (index, parts) in enumerate(zip(group.members, sums.totals(), strict=True)):
            total, size = weight * enclosed(*parts), max(abs(parts[0]), parts[1] / 8)
            self.found[index] = total + group.rest
            if rest > total.abs_upper():
                missed = log_size(rest / total.abs_upper())
                self.tolerances[index] = log_size(group.rest) - min(missed, self._nats) - 1
            else:
                self.tolerances[index] = np.nan
                if math.ldexp(size, -self._bits - 1) < parts[1]:
                    yield place, size

    def compute(self, group: Group, budget: Budget) -> None:
        """One round for these neurons."""
        batch, step = group.batch, group.steps[0]
        budget.spend(doubles_work(self._batch.d, batch.rows * batch.columns) * batch.spectrum.width)
        (nodes, sums), weight = batch.sums(), self._batch.weight(step)
        short = dict(self._short_of_bits(group, sums, weight))
        if not short:
            return
        places = list(short)
        errors = sums.parts[1, places]
        allowed = np.ldexp(list(short.values()), -self._bits - SPARE_BITS)
        precise = precise_pieces(errors, allowed)
        rows, columns = nodes.pieces(precise.nonzero()[0])
        depth = max(depth_for(errors[:, precise], rows, columns, allowed), self._bits)
        chosen = [self._neurons[group.members[place]] for place in places]
        shares, rough = (
            self._sharpen(chosen, Peak(step, rows, columns, depth), budget),
            sums.totals(~precise),
        )
        with precision(depth + 16):
            weight = self._batch.weight(step)
            for place, share in zip(places, shares, strict=True):
                value = share + weight * enclosed(*rough[place]) + group.rest
                if accuracy(value) > accuracy(self.found[group.members[place]]):
                    self.found[group.members[place]] = value


def tails(
    spectrum: Spectrum,
    kernel: Kernel,
    sigma: Real,
    neurons: Sequence[Neuron],
    bits: int,
    most_nodes: float,
    sharpen: Sharpener,
    budget: Budget,
) -> list[arb]:
    """G(b) for whole directions with d > power, and b ≥ 0, to about `bits`; or a wider ball.

    The remainders start from an estimate of each size. Once the doubles have shown it, they are
    set again where they are too large.
    """
    with precision(SEED_BITS + 20), np.errstate(all="ignore"):
        rows = np.array([unit_doubles(neuron.theta.entries()) for neuron in neurons])
        biases = np.array([to_double(neuron.b()) for neuron in neurons])
        batch = Neurons(spectrum, kernel, sigma(), rows, biases, unit=True)
        work = _Tails(batch, neurons, bits, sharpen)
        for _ in range(_ROUNDS):
            for group in batch.groups(*batch.extents(work.tolerances), most_nodes):
                with suppress(OutOfWork):
                    work.compute(group, budget)
            if np.isnan(work.tolerances).all():
                break
    return work.found
