"""How a file spells a number, and the ranges that a number's type can carry."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, field

from . import limits
from .errors import quoted

if TYPE_CHECKING:
    Number = Decimal
else:

    class Number(Decimal):
        """A decimal in a file. Its own type sends it to `read_number`: msgspec would take NaN."""


DECIMAL = re.compile(r"^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$")
FRACTION = re.compile(r"^(-?[0-9]+)(?:/(0*[1-9][0-9]*))?$")
_LARGEST_TERM = 10**limits.MAX_PARAMETER_PLACES


def read_number(longest: int, kind: type, text: object) -> Decimal | Fraction:
    """A decimal of at most `longest` characters, or a fraction."""
    name, pattern = ("fraction", FRACTION) if kind is Fraction else ("decimal number", DECIMAL)
    longest = 2 * limits.MAX_PARAMETER_PLACES + 4 if kind is Fraction else longest
    if isinstance(text, str) and len(text) > longest:
        raise ValueError(f"a number is past the limit of {longest} characters")
    match = pattern.fullmatch(text) if isinstance(text, str) else None
    if match is None:
        shown = quoted(text) if isinstance(text, str | int) else "another type"
        raise ValueError(f"expected a {name} in quotes, got {shown}")
    if kind is Fraction:
        top, bottom = int(match[1]), int(match[2] or 1)
        if max(abs(top), bottom) > _LARGEST_TERM:
            raise ValueError(f"a fraction is past the limit of 10^{limits.MAX_PARAMETER_PLACES}")
        return Fraction(top, bottom)
    if len(match[2] or "") > 14 or abs(Decimal(match[0]).adjusted()) > limits.MAX_EXPONENT:
        raise ValueError(f"an exponent is past the limit of {limits.MAX_EXPONENT}")
    return Number(match[0])


def rule(words: str, holds: Callable[[Any], bool]) -> Meta:
    """A range for a field of a `Limited` part. `words` completes "it must be"."""
    return Meta(description=words, extra={"holds": holds})


def default(value: int | Fraction) -> Any:
    """A fraction's default. It comes from a factory, since msgspec's schema cannot spell it."""
    exact = Fraction(value)
    return field(default_factory=lambda: exact)


def is_modest(number: Decimal) -> bool:
    """Whether a witness may hold this number."""
    return abs(number.adjusted()) <= limits.MAX_WITNESS_EXPONENT


_BILLION = limits.MAX_MAGNITUDE
Positive = Annotated[
    Fraction | None,
    rule("positive, within the limits 1e-9 and 1e9", lambda q: q * _BILLION >= 1 and q <= _BILLION),
]
Moderate = Annotated[
    Fraction, rule("within the limit of 1e9 in size", lambda q: abs(q) <= _BILLION)
]
Leak = Annotated[
    Fraction, rule("above -1 and at most 0 (the slope 0.01 is -0.01)", lambda q: -1 < q <= 0)
]
BIAS = rule("0, or within the limits 1e-50 and 1e11", lambda b: is_modest(b) and 0 <= b <= 10**11)
