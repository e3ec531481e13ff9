"""Decimal arithmetic with a stated direction of rounding, free of the ambient context."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import lru_cache


# Callers share a context and never change it. With no traps, its flags affect nothing.
@lru_cache(maxsize=256)
def _context(digits: int, rounding: str) -> Context:
    return Context(digits, rounding, MIN_EMIN, MAX_EMAX, capitals=0, clamp=0, flags=[], traps=[])


def downward(digits: int) -> Context:
    """Arithmetic that rounds toward minus infinity, to `digits` significant digits."""
    return _context(digits, ROUND_FLOOR)


def upward(digits: int) -> Context:
    """Arithmetic that rounds toward plus infinity, to `digits` significant digits."""
    return _context(digits, ROUND_CEILING)


# For products and shifts, which never round in it. A sum or a quotient could fill the memory.
EXACT = downward(MAX_PREC)


def to_text(number: Decimal) -> str:
    """The number with all its digits: plain from 0.001 to 999999, else with an exponent."""
    if not number:
        return "0"
    return format(number, "f" if -3 <= number.adjusted() < 6 else "e")
