"""L46 at many centres at once, rounded as in L48.3. An array's first axis is over the centres."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np

from certsep.format.pairs import Factor
from certsep.format.weights import Weights

from ...arithmetic.fixed_point import DIGITS, ONE, shrunk
from ...arithmetic.integer_arrays import Arithmetic, Array, Coarse, Fine
from ...arithmetic.interval import Interval, Precision
from ...obligations import require
from .scaling import scaled
from .sums import Centre

_BATCH_ENTRIES = 2**17


class Description(NamedTuple):
    """L46's numbers for each neuron of a layer. The middle axis of v is over the coordinates."""

    mean: Array
    v: Array
    omega: Array
    r: Array


def _times(x: Array, matrix: Array) -> Array:
    return np.einsum("...j,ij->...i", x, matrix)  # For whole numbers, it is quicker than @.


class Network:
    """A network that is scaled and rounded, on a product pair."""

    def __init__(
        self, weights: Weights, factor: Factor, c_minus: Fraction, sigma: Interval, is_fine: bool
    ) -> None:
        self.numbers: Arithmetic = Fine() if is_fine else Coarse()
        self.bits, precision, dtype = self.numbers.bits, Precision(DIGITS), self.numbers.dtype
        self.one, least = 1 << self.bits, Interval(sigma.lo, sigma.lo, precision)
        unit = (precision(max(map(abs, factor.centres))) + sigma).upper_end()
        layers, self._size = scaled(weights, unit, self.bits)
        self._hidden: list[Array] = [np.array(rows, dtype) for rows in layers[:-1]]
        self._output: Array = np.array(layers[-1][0][:-1], dtype)
        self._centres: Array = np.array(
            [shrunk(c / unit, self.bits) for c in factor.centres], dtype
        )
        self.leak = shrunk(precision(-c_minus), self.bits)  # This is −c.
        # Coordinates that every neuron weights alike form a group, with one entry in each v.
        groups: dict[tuple[int, ...], int] = {}
        columns = zip(*(row[:-1] for row in layers[0]), strict=True)
        self._groups = np.array([groups.setdefault(column, len(groups)) for column in columns])
        self.repeats: Array = np.bincount(self._groups).astype(dtype)
        self._first: Array = np.array(list(groups), dtype).T.copy()
        self._v = self._first.T[None] * shrunk(least / unit, self.bits) >> self.bits

        d, neurons = weights.d, sum(map(len, self._hidden))
        each_layer = 3 * self.numbers.tolerance + 20 + 2 * (math.isqrt(d) + 1)
        steps = 2 * (d + neurons) + len(self._hidden) * each_layer
        self._drift = precision(Fraction(steps, self.one)) + (-least + sigma) / unit
        require(self._drift <= Fraction(1, 4), "the rounding drifts too far (L48)")

    def _up(self, product: Array) -> Array:
        return -(-product >> self.bits)

    def summed(self, x: Description, slope: Array, layer: Array) -> Description:
        """L46.1, where each neuron's v is that of x times its slope, rounded down."""
        matrix, biases, bits = layer[:, :-1], layer[:, -1], self.bits
        # In a symmetric network most entries of a neuron's v are equal. Any entry would do here.
        usual = np.sort(x.v[0], axis=0)[len(self.repeats) // 2]
        shared, changes = slope * usual >> bits, []
        for entries in x.v.swapaxes(0, 1):
            [j] = (entries != usual).any(axis=0).nonzero()
            change = (slope.take(j, 1) * entries.take(j, 1) >> bits) - shared.take(j, 1)
            changes.append(_times(change, matrix.take(j, 1)))
        v = np.stack(changes, axis=1) + _times(shared, matrix)[:, None] >> bits
        omega, r = (self._up(_times(each, abs(matrix))) for each in (x.omega, x.r))
        return Description((_times(x.mean, matrix) >> bits) + biases, v, omega, r)

    def _parts(self, x: Description) -> tuple[Array, Array, Array, Array]:
        """s, |z|, sR(z) and δ."""
        numbers, size = self.numbers, abs(x.mean)
        s = numbers.root(self.repeats @ (x.v * x.v))
        z = (size << self.bits) // np.maximum(s, 1)
        ramp = np.maximum(x.mean, 0) + (s * numbers.ramp(z) >> self.bits)
        delta = x.omega + x.r + 1 >> 1
        if delta.any():
            second = x.omega * (x.mean > 0) + self._up(x.r * numbers.root_tail(z >> 1))
            second -= -x.r * x.r // np.maximum(2 * size, 1)
            delta = np.where(size > 0, np.minimum(delta, second), delta)
        return s, z, ramp, delta

    def _mixed(self, curved: Array, straight: Array) -> Array:
        """(1+c)·curved − c·straight, times 1/u."""
        return (self.one - self.leak) * curved + self.leak * straight

    def activated(self, x: Description) -> tuple[Description, Array]:
        """L46.2, but for v, which is still to be multiplied by the slope that comes second."""
        (s, z, ramp, delta), most = self._parts(x), 5 * self.one // 2
        tail = self.numbers.tail(z)
        slope = self._mixed(np.where(x.mean > 0, self.one - tail, tail), self.one) >> self.bits
        rest = self._up(self._mixed(self._up(s * self.numbers.residual(z)), 0))
        omega, r = (
            np.minimum(y, most) for y in (self._up(self._mixed(delta, x.omega)), x.r + rest)
        )
        return Description(self._mixed(ramp, x.mean) >> self.bits, x.v, omega, r), slope

    def mean_bounds(self, x: Description, is_second_layer: bool) -> tuple[Array, Array]:
        """L46.3."""
        s, _, ramp, delta = self._parts(x)
        below, above = np.maximum(np.maximum(ramp - delta, x.mean - x.omega), 0), ramp + delta
        if is_second_layer:
            length = self.numbers.root(x.mean * x.mean + s * s + x.r * x.r)
            above = np.minimum(above, x.mean + length + 2 >> 1)
        lower, upper = (
            self._mixed(below, x.mean - x.omega),
            self._mixed(above, x.mean + x.omega),
        )
        return lower >> self.bits, self._up(upper)

    def _outputs(self, centres: Array) -> tuple[Array, Array]:
        """Bounds on the output's mean at these centres, times 1/u²."""
        first, first_biases, later = self._first, self._hidden[0][:, -1], self._hidden[1:]
        # How often each group has each of the factor's centres.
        counts = np.zeros((len(centres), len(self.repeats), len(self._centres)), int)
        np.add.at(counts, (np.arange(len(centres))[:, None], self._groups, centres), 1)
        mean = (_times(counts @ self._centres, first) >> self.bits) + first_biases
        x = Description(mean, self._v, 0 * mean, 0 * mean)
        for layer in later:
            x = self.summed(*self.activated(x), layer)
        lower, upper = self.mean_bounds(x, len(later) == 1)
        gains, losses = np.maximum(self._output, 0), np.minimum(self._output, 0)
        return lower @ gains + upper @ losses, upper @ gains + lower @ losses

    def gap(self, centres: Iterator[tuple[Centre, int]]) -> Interval:
        """From each centre of a sum, with its mass times its count."""
        entries = self._hidden[0].shape[1] + len(self.repeats) * max(map(len, self._hidden))
        lower = upper = count = 0
        while batch := list(islice(centres, 1 + _BATCH_ENTRIES // (entries + 16))):
            indices = np.frombuffer(b"".join(centre for centre, _ in batch), np.uint8)
            below, above = self._outputs(indices.reshape(len(batch), -1))
            for (_, weight), *ends in zip(batch, below.tolist(), above.tolist(), strict=True):
                lower += weight * ends[weight < 0]
                upper += weight * ends[weight >= 0]
            count += len(batch)
        precision = self._size.precision
        total = precision(lower).up_to(precision(upper)) / (ONE * self.one**2)
        return total.plus_minus(self._drift + Fraction(3 * count, ONE)) * self._size * 2
