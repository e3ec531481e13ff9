"""The global maximum κ of any factor's |m_w| (L42.1), by cutting [0, π] into cells (L52)."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from ..arithmetic.interval import Interval, Precision
from ..obligations import require
from ..planning import Count, ask
from ..plans import factor as plans
from ..work import affordable
from .factor import Factor

LEMMAS = (42, 52)
# A first search to so few digits leaves only the cells near the highest peaks to the second.
_FIRST_DIGITS, _SPARE_DIGITS = 8, 8
Cell = tuple[Fraction, Fraction]  # of x/π


class Search:
    """Cells that cover every maximum of p, each with a bound on p. `least` is a value of p."""

    def __init__(self, factor: Factor, precision: Precision) -> None:
        _, unit, self.whole = factor.lattice()
        self.precision, self.span, self.least = precision, max(self.whole), precision(0)
        # In the variable z = nx, and about the middle of the centres.
        self.terms = [
            (precision(w * unit), Fraction(2 * k - self.span, 2)) for k, w in self.whole.items()
        ]
        self.taylor: Callable[[Fraction, int], list[Interval]] = cache(self._taylor)
        self.cells: list[tuple[object, Cell, Interval]] = []

    def _taylor(self, point: Fraction, order: int) -> list[Interval]:
        """The first Taylor coefficients of p, at x = π·point."""
        precision, zero = self.precision, self.precision(0)
        real, imaginary = [zero] * order, [zero] * order
        for mass, centre in self.terms:
            angle, rate = precision.pi * (centre * point % 2), precision(centre / self.span)
            x, y = mass * angle.cos(), mass * angle.sin()
            for j in range(order):
                real[j], imaginary[j] = real[j] + x, imaginary[j] + y
                x, y = -y * rate / (j + 1), x * rate / (j + 1)
        return [
            sum((m[i] * m[j - i] for m in (real, imaginary) for i in range(j + 1)), zero)
            for j in range(order)
        ]

    def add(self, cell: Cell) -> int:
        """Bound p on a cell (L52): two thirds from its higher end, and the rest from the other.

        Halves would not do beside a peak: the tangent from the far end would just reach it.
        """
        precision, (left, right) = self.precision, cell
        require(left < right, "a cell is empty (L52)")
        third, bounds = precision.pi * (self.span * (right - left) / 3), []
        question = len(self.terms), third.log_size(), precision.digits
        order, cost = ask(tuple[Count, Count], plans.cell, *question)
        ends = [(self.taylor(end, order + 1), sign) for end, sign in ((left, 1), (right, -1))]
        ends.sort(key=lambda end: end[0][0].lo)
        for (coefficients, sign), h in zip(ends, (third, 2 * third), strict=True):
            bound = 1 / precision(math.factorial(order + 1))
            for j in reversed(range(order + 1)):
                bound = sign**j * coefficients[j] + (h * bound).max(0)
            bounds.append(bound)
            self.least = self.least.max(coefficients[0])
        top = bounds[0].max(bounds[1]).upper_end()
        heappush(self.cells, ((-top).lo, cell, top))
        return cost

    def narrow(self, cells: list[Cell], digits: int, bits: int) -> Iterator[int]:
        """Cut the highest cell, until it is within 10^−digits of `least`. Yield the work."""
        yield from map(self.add, cells)
        terms, tolerance = tuple(self.whole.items()), self.precision(Fraction(1, 10**digits))
        while not self.cells[0][2] <= self.least + tolerance:
            left, right = heappop(self.cells)[1]
            cut = Fraction(ask(int, plans.cut, terms, left, right, bits), 2**bits)
            yield from map(self.add, pairwise((left, cut, right)))


@lru_cache(maxsize=1)
def kappa(factor: Factor, digits: int) -> Interval:
    """κ, to a little more than these digits. A search past the limit on work is refused."""
    finest, (_, unit, whole) = Precision(digits + 2 * _SPARE_DIGITS), factor.lattice()
    if abs(sum((-1) ** k * w for k, w in whole.items())) * unit == 1:  # At x = π.
        return finest(1)
    cells = [(Fraction(0), Fraction(1))]
    for goal in (_FIRST_DIGITS, digits + _SPARE_DIGITS):
        search = Search(factor, Precision(goal + _SPARE_DIGITS))
        affordable(search.narrow(cells, goal, finest.bits))
        cells = [cell for _, cell, top in search.cells if not top < search.least]
    return search.least.up_to(search.cells[0][2]).sqrt()
