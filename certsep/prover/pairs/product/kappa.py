"""The κ of any factor whose centres lie on a short lattice (L42.1)."""

from functools import lru_cache, reduce

from flint import arb

from ...arithmetic.balls import accuracy, ball, precision
from .masses import Masses, Shifted

_FIRST_DEGREE, _MOST_DEGREE = 3, 160
# From this many halvings on, only a flat maximum keeps more and more pieces alive.
_SETTLED = 6


def reaches_one(masses: Masses) -> bool:
    """Whether κ = 1."""
    return (
        len({(mass > 0) == (place % 2 == 0) for place, mass in masses.lattice.masses.items()}) == 1
    )


@lru_cache(maxsize=16)
def kappa(masses: Masses, bits: int) -> arb:
    """The largest |m_w| over a half period, by halving each piece that may hold it."""
    pieces, degree, halvings = range(2 * masses.lattice.span), _FIRST_DEGREE, 0
    live: list[int] = list(pieces)
    with precision(bits + 40):
        radius, best = arb.pi() / (2 * len(pieces) * ball(masses.lattice.step)), arb(0)
        while True:
            line = Shifted(masses, arb(0), degree)
            values, bounds = zip(
                *(line.around(radius * (2 * j + 1), radius) for j in live), strict=True
            )
            best = reduce(arb.max, values, best).lower()
            value = best.union(reduce(arb.max, bounds).upper())
            if accuracy(value) >= bits:
                return value
            kept = [j for j, bound in zip(live, bounds, strict=True) if not bound < best]
            if halvings >= _SETTLED and 2 * len(kept) > len(live) + 2:
                degree = min(degree + 2, _MOST_DEGREE)
            live = [2 * j + side for j in kept for side in (0, 1)]
            radius, halvings = radius / 2, halvings + 1
