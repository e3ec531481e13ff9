"""The affine function inside a neuron, in exact numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from .arithmetic.exact import Mpq
from .arithmetic.interval import Interval, Precision

# Coordinates, each with the number of times that it occurs in a row.
Runs = Sequence[tuple[Mpq, int]]


class Neuron(NamedTuple):
    """(⟨θ,x⟩ − offset)/scale − bias, where x is taken from the pair's `mean`.

    Neurons with equal fields have equal integrals (L26). `runs` has the coordinates that the
    pair's `direction` keeps, and `length_squared` is that of all of θ.
    """

    runs: Runs
    length_squared: Mpq
    scale_squared: Mpq
    offset: Mpq
    bias: Mpq

    def scale(self, precision: Precision) -> Interval:
        return precision(self.scale_squared).sqrt()

    def length(self, precision: Precision) -> Interval:
        return precision(self.length_squared / self.scale_squared).sqrt()

    def coordinates(self, precision: Precision) -> list[tuple[Interval, int]]:
        scale = self.scale(precision)
        return [(precision(x) / scale, count) for x, count in self.runs]

    @property
    def signed_square(self) -> Mpq:
        """A rational with the sign of the threshold."""
        return self.offset * abs(self.offset) / self.scale_squared + self.bias * abs(self.bias)

    def threshold(self, precision: Precision) -> Interval:
        """offset/scale + bias, in a form that does not cancel."""
        first, second = precision(self.offset) / self.scale(precision), precision(self.bias)
        if self.offset * self.bias >= 0:
            return first + second
        return precision(self.signed_square) / abs(first - second)
