"""L46 at many centres at once, rounded as in L48.3. An array's first axis is over the centres."""

import math
from collections import Counter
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
        # Coordinates that every neuron weights alike have the same entry in each v.
        columns = Counter(zip(*(row[:-1] for row in layers[0]), strict=True))
        self.repeats: Array = np.array(list(columns.values()), dtype)
        self._v = np.array([list(columns)], dtype) * shrunk(least / unit, self.bits) >> self.bits

        d, neurons = weights.d, sum(map(len, self._hidden))
        each_layer = 3 * self.numbers.tolerance + 20 + 2 * (math.isqrt(d) + 1)
        steps = 2 * (d + neurons) + len(self._hidden) * each_layer
        self._drift = precision(Fraction(steps, self.one)) + (-least + sigma) / unit
        require(self._drift <= Fraction(1, 4), "the rounding drifts too far (L48)")

    def _up(self, product: Array) -> Array:
        return -(-product >> self.bits)

    def _times(self, x: Array, matrix: Array) -> Array:
        return np.einsum("...j,ij->...i", x, matrix)

    def summed(self, x: Description, layer: Array) -> Description:
        """L46.1."""
        matrix, biases = layer[:, :-1], layer[:, -1]
        mean, v = (self._times(each, matrix) >> self.bits for each in (x.mean, x.v))
        omega, r = (self._up(self._times(each, abs(matrix))) for each in (x.omega, x.r))
        return Description(mean + biases, v, omega, r)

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

    def activated(self, x: Description) -> Description:
        """L46.2."""
        (s, z, ramp, delta), most = self._parts(x), 5 * self.one // 2
        tail = self.numbers.tail(z)
        slope = self._mixed(np.where(x.mean > 0, self.one - tail, tail), self.one) >> self.bits
        rest = self._up(self._mixed(self._up(s * self.numbers.residual(z)), 0))
        return Description(
            self._mixed(ramp, x.mean) >> self.bits,
            slope[:, None] * x.v >> self.bits,
            np.minimum(self._up(self._mixed(delta, x.omega)), most),
            np.minimum(x.r + rest, most),
        )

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
        first, *later = self._hidden
        mean = (self._times(self._centres[centres], first[:, :-1]) >> self.bits) + first[:, -1]
        x = Description(mean, self._v, 0 * mean, 0 * mean)
        for layer in later:
            x = self.summed(self.activated(x), layer)
        lower, upper = self.mean_bounds(x, len(later) == 1)
        gains, losses = np.maximum(self._output, 0), np.minimum(self._output, 0)
        return lower @ gains + upper @ losses, upper @ gains + lower @ losses

    def gap(self, centres: Iterator[tuple[Centre, int]]) -> Interval:
        """From each centre of a sum, with its mass times its count."""
        entries = self._hidden[0].shape[1] + len(self.repeats) * max(map(len, self._hidden))
        lower = upper = count = 0
        while batch := list(islice(centres, 1 + _BATCH_ENTRIES // (entries + 16))):
            below, above = self._outputs(np.array([centre for centre, _ in batch]))
            for (_, weight), *ends in zip(batch, below.tolist(), above.tolist(), strict=True):
                lower += weight * ends[weight < 0]
                upper += weight * ends[weight >= 0]
            count += len(batch)
        precision = self._size.precision
        total = precision(lower).up_to(precision(upper)) / (ONE * self.one**2)
        return total.plus_minus(self._drift + Fraction(3 * count, ONE)) * self._size * 2
