"""The pairs of distributions, as data."""

import math
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta

from . import limits
from .errors import InputError
from .parts import Limited

Entries = Annotated[tuple[Fraction, ...], Meta(max_length=limits.MAX_CENTRES)]


def _denominator(numbers: tuple[Fraction, ...]) -> int:
    return math.lcm(*(number.denominator for number in numbers))


class Factor(NamedTuple):
    """Rising centres, and signed masses that add up to 0, and in size to 1."""

    centres: tuple[Fraction, ...]
    masses: tuple[Fraction, ...]

    @property
    def step(self) -> Fraction:
        """The largest number of which every difference of two centres is a whole multiple."""
        common = _denominator(self.centres)
        gaps = (int((right - left) * common) for left, right in pairwise(self.centres))
        return Fraction(math.gcd(*gaps), common)

    @property
    def has_kappa(self) -> bool:
        """Whether the centres span few enough steps for κ to be enclosed (L42)."""
        return self.centres[-1] - self.centres[0] <= limits.MAX_KAPPA_STEPS * self.step

    @property
    def middle(self) -> Fraction:
        """Halfway between the outer centres."""
        return (self.centres[0] + self.centres[-1]) / 2

    @property
    def centred(self) -> "Factor":
        """The factor moved by −`middle`, which lowers a bias by middle·Σθ (L26)."""
        middle = self.middle
        return Factor(tuple(centre - middle for centre in self.centres), self.masses)

    @property
    def mirror(self) -> int:
        """1 or −1 if negating every centre multiplies the masses by that, and otherwise 0."""
        if self.centres == tuple(-centre for centre in reversed(self.centres)):
            for sign in (1, -1):
                if self.masses == tuple(sign * mass for mass in reversed(self.masses)):
                    return sign
        return 0


PAPER_FACTOR = Factor(
    tuple(Fraction(n, 2) for n in (-3, -1, 1, 3)), tuple(Fraction(n, 4) for n in (-1, -1, 1, 1))
)


class WithFactor(Limited, frozen=True, kw_only=True):
    """Parameters that may name another factor than the paper's."""

    centres: Entries | None = None
    masses: Entries | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        centres, masses = self.centres, self.masses
        if centres is None and masses is None:
            return
        if centres is None or masses is None or not 2 <= len(centres) == len(masses):
            raise InputError("centres and masses must be two lists of one length, at least 2")
        if max(map(_denominator, (centres, masses))) > 10**limits.MAX_FACTOR_PLACES:
            raise InputError(
                "the common denominator of the centres, or of the scaled masses, is past the "
                f"limit of 10^{limits.MAX_FACTOR_PLACES}"
            )
        if any(left >= right for left, right in pairwise(centres)):
            raise InputError("centres must be distinct, and in rising order")
        if max(-centres[0], centres[-1]) > limits.MAX_MAGNITUDE:
            raise InputError("a centre is past the limit of 1e9 in size")
        if any((right - left) * limits.MAX_MAGNITUDE < 1 for left, right in pairwise(centres)):
            raise InputError("two centres are nearer than the limit of 1e-9")
        if not all(masses) or sum(masses) != 0 or sum(map(abs, masses)) != 1:
            raise InputError("masses must be nonzero and add up to 0, and their sizes to 1")
        if (centres, masses) == PAPER_FACTOR:
            raise InputError("the paper's factor is written by leaving out centres and masses")

    @property
    def factor(self) -> Factor:
        """The centres and masses on one axis."""
        return Factor(self.centres, self.masses) if self.centres and self.masses else PAPER_FACTOR


class ProductPair(NamedTuple):
    """The d-fold product of a factor, with noise. With no sigma, x0 and epsilon give σ_d (L2)."""

    d: int
    sigma: Fraction | None = None
    factor: Factor = PAPER_FACTOR
    x0: Fraction = limits.DEFAULT_X0
    epsilon: Fraction = limits.DEFAULT_EPSILON


class SinePair(NamedTuple):
    """With no sigma or ell, they are the paper's."""

    d: int
    sigma: Fraction | None = None
    ell: Fraction | None = None


Law = ProductPair | SinePair
