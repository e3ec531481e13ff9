"""Which sum over centres a network gets, and what would fit if it gets none."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....format import limits
from ..path_norms import Layers
from .symmetry import is_symmetric

# Summing over this many centres is quicker than the test of symmetry.
_FEW_CENTRES = 256


class Sum(NamedTuple):
    """A sum over the centres of a product of k-point factors: all, or only the sorted ones."""

    k: int
    d: int
    widths: Sequence[int]
    is_sorted: bool = False

    @classmethod
    def of(cls, network: Layers, k: int) -> "Sum":
        """The full sum for a network."""
        widths = [len(network.b), *(len(offsets) for _, offsets in network.layers)]
        return cls(k, len(network.theta[0]), widths)

    @property
    def centres(self) -> int:
        """Their number, or one past every limit."""
        if self.is_sorted:
            return math.comb(self.d + self.k - 1, self.k - 1)
        return int(self.k ** min(self.d, 64))

    @property
    def neurons(self) -> int:
        """n·m of docs/format.md."""
        return self.centres * sum(self.widths)

    @property
    def products(self) -> int:
        """P of docs/format.md."""
        return self.centres * self.d * sum(left * right for left, right in pairwise(self.widths))

    @property
    def is_fine(self) -> bool:
        """Whether a certificate needs only the fine slack."""
        small = self.neurons <= limits.MAX_CENTRE_NEURONS
        return small and self.products <= limits.MAX_CENTRE_PRODUCTS

    def fits(self, certified: bool) -> bool:
        """Whether it is within the reach of a certificate, or else of the prover alone."""
        if certified:
            small = self.neurons * (self.d + 32) <= limits.MAX_COARSE_NEURONS
            return small and self.products <= limits.MAX_COARSE_PRODUCTS
        # Listing a centre costs as much as four neurons.
        small = (self.neurons + 4 * self.centres) * (self.d + 32) <= limits.MAX_SUMMED_NEURONS
        return small and self.products <= limits.MAX_SUMMED_PRODUCTS


def best_sum(network: Layers, k: int, certified: bool) -> Sum | None:
    """The shorter of the sums that are valid and within reach."""
    full = Sum.of(network, k)
    short = full._replace(is_sorted=True)
    if full.centres > _FEW_CENTRES and short.fits(certified) and is_symmetric(network):
        return short
    return full if full.fits(certified) else None


def _what_fits(wanted: Sum, certified: bool) -> str:
    """The largest d for these widths, and the largest widths for this d."""

    def count(values: range, changed: Callable[[int], Sum]) -> int:
        return bisect_left(values, True, key=lambda value: not changed(value).fits(certified))

    def narrowed(most: int) -> Sum:
        return wanted._replace(widths=[min(width, most) for width in wanted.widths])

    d = 1 + count(range(2, wanted.d), lambda d: wanted._replace(d=d))
    width = count(range(1, max(wanted.widths)), narrowed)
    ways = [f"d <= {d}"] * (d > 1) + [f"at most {width:,} neurons in each layer"] * (width > 0)
    return " or ".join(ways) or "both a smaller d and fewer neurons"


def advice(network: Layers, k: int, certified: bool) -> str | None:
    """What would be within reach, if this network is not."""
    full = Sum.of(network, k)
    if not all(full.widths) or full.fits(certified) or best_sum(network, k, certified):
        return None
    short = full._replace(is_sorted=True)
    symmetric = (
        "with this d and width" if short.fits(certified) else f"with {_what_fits(short, certified)}"
    )
    return (
        f"It would fit with {_what_fits(full, certified)}, "
        f"and if it were symmetric in the coordinates, {symmetric}"
    )
