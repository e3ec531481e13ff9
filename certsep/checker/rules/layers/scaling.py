"""A network in which each neuron is divided by its size, in fixed point (L48.2)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from certsep.format.weights import Weights

from ...arithmetic.fixed_point import shrunk
from ...arithmetic.interval import Interval


class Scaled(NamedTuple):
    """Each layer's rows end in their bias, and their entries add up to at most 1 in size."""

    layers: list[list[list[int]]]  # The last is the output, without w0.
    size: Interval  # of the output


def scaled(weights: Weights, unit: Interval, bits: int) -> Scaled:
    """The network on inputs that are divided by `unit`."""
    precision, layers = unit.precision, []
    sizes = [unit] * weights.d

    def neuron(row: Sequence[Fraction], bias: Fraction) -> tuple[list[int], Interval]:
        terms = [precision(x) * size for x, size in zip(row, sizes, strict=True)]
        terms.append(precision(bias))
        size = sum(map(abs, terms), precision(0)).upper_end()
        return [shrunk(term / size, bits) if size > 0 else 0 for term in terms], size

    first, last = (weights.theta, [-b for b in weights.b]), ([weights.w], [Fraction(0)])
    for matrix, biases in (first, *weights.layers, last):
        found = [neuron(row, bias) for row, bias in zip(matrix, biases, strict=True)]
        layers.append([row for row, _ in found])
        sizes = [size for _, size in found]
    return Scaled(layers, sizes[0])
