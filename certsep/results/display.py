"""An enclosure as formatted text, and as a float."""

import re
import sys
from decimal import Context, Decimal, localcontext

from ..format.decimals import EXACT, downward, upward
from ..format.errors import InputError, UndecidedError, quoted
from ..system.processor import require_default_modes

_SPECIFICATION = re.compile(
    r"(?P<layout>(?:.?[<>^])?)(?P<sign>[-+ ]?)(?P<width>(?:[1-9][0-9]*)?)"
    r"(?P<grouping>,?)(?P<places>(?:\.[0-9]+)?)(?P<style>[eEfFgG%]?)"
)
_FLOAT_DIGITS = 6


def _end(number: Decimal, specification: str, rounding: Context) -> str:
    if not number:  # Decimal gives a zero an arbitrary exponent.
        return re.sub(r"(?<=[eE]\+)0", "", format(0.0, specification))
    with localcontext(rounding):
        return format(number, specification)


def formatted(lower: Decimal, upper: Decimal, whole: str, specification: str) -> str:
    """The ends rounded outward, or `whole` if no style is given. A width is that of the pair."""
    parts = _SPECIFICATION.fullmatch(specification)
    if parts is None:
        raise InputError(f"an enclosure takes a format such as '.3e', not {quoted(specification)}")
    layout, sign, width, grouping, places, style = parts.groups()
    if each := sign + grouping + (places or (".6" if style else "")) + style:
        whole = f"[{_end(lower, each, downward(1))}, {_end(upper, each, upward(1))}]"
    return format(whole, layout + width)


def midpoint(lower: Decimal, upper: Decimal, digits: int | None) -> float:
    """The nearest float to the midpoint, if that says what the enclosure does."""
    if digits is not None and digits < _FLOAT_DIGITS:
        raise UndecidedError(
            f"a float needs {_FLOAT_DIGITS} digits, and this enclosure has {digits}: use its ends"
        )
    require_default_modes()
    middle = EXACT.multiply(EXACT.add(lower, upper), Decimal("0.5"))
    if middle and not sys.float_info.min <= abs(float(middle)) <= sys.float_info.max:
        raise UndecidedError(f"a float cannot hold a number near 1e{middle.adjusted()}")
    return float(middle)
