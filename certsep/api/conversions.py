"""Enclosures as the numbers of other libraries, with nothing lost."""

from typing import Any

from flint import arb

from ..format.errors import InputError
from ..prover.arithmetic.balls import ball, precision
from ..results.enclosure import Enclosure
from ..system.processor import require_default_modes


def _fine(enclosure: Enclosure) -> precision:
    """A precision at which rounding is small beside the last digit of either end."""
    if not isinstance(enclosure, Enclosure):
        raise InputError(f"expected an Enclosure, not {type(enclosure).__name__}")
    require_default_modes()
    digits = max(len(end.as_tuple().digits) for end in (enclosure.lower, enclosure.upper))
    return precision(4 * digits + 128)


def to_arb(enclosure: Enclosure) -> arb:
    """A `flint.arb` that contains the enclosure and is barely wider, at any `flint.ctx.prec`."""
    with _fine(enclosure):
        return ball(enclosure.lower).union(ball(enclosure.upper))


def to_mpmath(enclosure: Enclosure) -> tuple[Any, Any]:
    """The ends as `mpmath.mpf` numbers, rounded outward, at any `mpmath.mp.prec`."""
    import mpmath

    # mpmath's decimal parser can round the wrong way, and its constructor rounds to nearest.
    with _fine(enclosure):
        ends = ball(enclosure.lower).lower(), ball(enclosure.upper).upper()
    lower, upper = (mpmath.libmp.from_man_exp(*map(int, end.man_exp())) for end in ends)
    return mpmath.mp.make_mpf(lower), mpmath.mp.make_mpf(upper)
