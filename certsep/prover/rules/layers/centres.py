"""The centres of a product pair and their masses, in doubles, from their ranks (L47.4)."""

import math
from typing import Protocol

import numpy as np
from flint import arb

from ....format.pairs import Factor
from ...arithmetic.balls import ball, power_of_two, precision
from ...arithmetic.elementary import Floats, Integers
from ...arithmetic.seeds import to_double


class Centres(Protocol):
    """From ranks to a row of coordinates for each, and its mass times its count."""

    def __call__(self, ranks: Integers) -> tuple[Floats, Floats]: ...


class AllCentres:
    """The digits of a rank choose the coordinates."""

    def __init__(self, factor: Factor, d: int) -> None:
        self._values, self._masses = np.array(factor, dtype=np.float64)
        self._places = len(factor.centres) ** np.arange(d)[:, None]

    def __call__(self, ranks: Integers) -> tuple[Floats, Floats]:
        digits = ranks // self._places % len(self._values)
        return self._values.take(digits).T, self._masses.take(digits).prod(axis=0)


def _split(value: arb) -> tuple[float, int]:
    """A mantissa of size about 1/2 to 1, and an exponent."""
    mantissa, exponent = value.mid().man_exp()
    shift = int(exponent) + mantissa.bit_length()
    return to_double(value * power_of_two(-shift)), shift


class SortedCentres:
    """Those whose coordinates do not decrease, in the combinatorial number system."""

    def __init__(self, factor: Factor, d: int) -> None:
        self._d, self._values = d, np.array(factor.centres, dtype=np.float64)
        self._binomials = [
            np.array([math.comb(q + j - 1, j) for q in range(d + 1)])
            for j in range(1, len(factor.centres))
        ]
        # wₖⁿ/n!, with d! in the first row. They are far outside the range of doubles.
        rows = []
        with precision(128):
            for k, mass in enumerate(map(ball, factor.masses)):
                terms = [arb(1) if k else arb.fac_ui(d)]
                for n in range(1, d + 1):
                    terms.append(terms[-1] * mass / n)
                rows.append([_split(term) for term in terms])
        self._mantissas, exponents = np.array(rows).transpose(2, 0, 1)
        self._exponents = exponents.astype(np.intc)

    def __call__(self, ranks: Integers) -> tuple[Floats, Floats]:
        # Row j is the number of coordinates that take one of the first j values.
        taken = np.zeros((len(self._values) + 1, len(ranks)), np.int64)
        taken[-1] = self._d
        for j, binomials in reversed(list(enumerate(self._binomials, 1))):
            taken[j] = binomials.searchsorted(ranks, "right") - 1
            ranks = ranks - binomials[taken[j]]
        counts = np.diff(taken, axis=0)
        points = np.tile(self._values, len(ranks)).repeat(counts.T.ravel()).reshape(-1, self._d)
        mantissas, exponents = (
            np.take_along_axis(table, counts, 1) for table in (self._mantissas, self._exponents)
        )
        return points, np.ldexp(mantissas.prod(axis=0), exponents.sum(axis=0, dtype=np.intc))
