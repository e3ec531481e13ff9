"""Enclosures as the numbers of other libraries, with nothing lost."""

from typing import TYPE_CHECKING, Any

from . import Enclosure

if TYPE_CHECKING:
    from flint import arb


def _bits(enclosure: Enclosure) -> int:
    """A precision at which rounding is small beside the last digit of either end."""
    return 4 * max(len(end.as_tuple().digits) for end in (enclosure.lower, enclosure.upper)) + 128


def to_arb(enclosure: Enclosure) -> "arb":
    """A `flint.arb` that contains the enclosure and is barely wider, at any `flint.ctx.prec`."""
    from flint import arb, ctx

    with ctx.workprec(_bits(enclosure)):
        return arb(f"{enclosure.lower:e}").union(arb(f"{enclosure.upper:e}"))


def to_mpmath(enclosure: Enclosure) -> tuple[Any, Any]:
    """The ends as `mpmath.mpf` numbers, rounded outward, at any `mpmath.mp.prec`.

    mpmath's own decimal parser can round the wrong way, so Arb converts them.
    """
    import mpmath
    from flint import ctx

    bits = _bits(enclosure)
    lower, upper = (to_arb(Enclosure(end, end)) for end in (enclosure.lower, enclosure.upper))
    with ctx.workprec(bits), mpmath.workprec(bits):
        low, high = (tuple(map(int, end.man_exp())) for end in (lower.lower(), upper.upper()))
        return mpmath.mpf(low), mpmath.mpf(high)
