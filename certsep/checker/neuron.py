"""A pair, and a neuron with a bias b ≥ 0, in exact numbers. Reflection gives the others (L26)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from certsep.format.errors import FormatError

from .arithmetic.interval import Interval, Precision
from .obligations import Derived
from .pairs.constants import parity_sigma, sine_sigma
from .plans.work import MAX_DENOMINATOR_BITS, Precisions, slack_digits
from .rules.path_norms import Mpq


class Pair:
    """Either pair in dimension d. With no sigma or ell, they are the paper's."""

    def __init__(self, name: str, d: int, sigma: Fraction | None, ell: Fraction | None) -> None:
        self.is_parity, self.d, self.precisions = name == "parity", d, Precisions()
        self._sigma, self._ell = sigma, ell
        self._widths: dict[Precision, Interval] = {}

    def sigma(self, precision: Precision) -> Interval:
        if self._sigma is not None:
            return precision(self._sigma)
        if precision not in self._widths:
            paper = parity_sigma if self.is_parity else sine_sigma
            self._widths[precision] = paper(self.d, precision)
        return self._widths[precision]

    def derived_sigma(self, digits: int) -> Derived:
        sigma = self.sigma(self.precisions(slack_digits(digits)))
        return Derived(sigma.enclosure(), (2,) if self._sigma is None else ())

    def frequency(self, precision: Precision) -> Interval:
        """The sine pair's K."""
        ell = precision(self.d).sqrt() if self._ell is None else precision(self._ell)
        return ell / self.sigma(precision)

    def reflect(self, power: int, b: Mpq, g: Mpq, p: Mpq) -> tuple[Mpq, Mpq]:
        """The weights of G(|b|) and P(|b|) in g·G(b) + p·P(b), with those that vanish 0 (L26)."""
        e = (-1) ** (power + (self.d if self.is_parity else 1))
        if b < 0:
            g, p = -e * g, e * (g + p)
        elif b == 0:
            g, p = (0, p + g / 2) if e == 1 else (g, 0)
        return g, 0 if self.is_parity and self.d > power else p


class Neuron(NamedTuple):
    """(⟨θ,x⟩ − b) for a unit θ and b ≥ 0. Neurons with equal fields have equal integrals (L34.3).

    `sizes` has positive multiples of the coordinates that matter, and how often each occurs: all
    of them for the parity pair, and the first for the sine pair.
    """

    sizes: tuple[tuple[Mpq, int], ...]
    length_squared: Mpq
    bias_squared: Mpq

    def length(self, precision: Precision) -> Interval:
        return precision(self.length_squared).sqrt()

    def bias(self, precision: Precision) -> Interval:
        return precision(self.bias_squared).sqrt()

    def coordinates(self, precision: Precision) -> list[tuple[Interval, int]]:
        length = self.length(precision)
        return [(precision(size) / length, count) for size, count in self.sizes]


def exact_sum(terms: Iterable[Mpq]) -> Mpq:
    total = 0
    for term in terms:
        total += term
        if total.denominator.bit_length() > MAX_DENOMINATOR_BITS:
            raise FormatError(
                f"a common denominator is past the checker's limit of {MAX_DENOMINATOR_BITS:,} bits"
            )
    return total


def direction(pair: Pair, theta: Sequence[Mpq]) -> tuple[Mpq, Neuron] | None:
    """θ as a number times a neuron's `sizes`, up to L26's symmetries; None if its integrals vanish.

    The neuron's bias is 0.
    """
    deciding = theta if pair.is_parity else theta[:1]
    if not all(deciding):
        return None
    counts = Counter(map(abs, deciding))
    scale, negatives = max(counts), sum(x < 0 for x in deciding)
    sizes = tuple((size / scale, count) for size, count in sorted(counts.items()))
    length_squared = exact_sum(x * x for x in theta) / scale**2
    return (-1) ** negatives * scale, Neuron(sizes, length_squared, 0)
