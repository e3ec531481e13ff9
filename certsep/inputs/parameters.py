"""Exact parameters from what users type or pass, within the limits."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, SupportsFloat, SupportsIndex

from ..format import limits
from ..format.errors import InputError, quoted
from ..format.kinds import record, suits_every_d
from .reals import as_fraction
from .spellings import too_long

Exact = int | Fraction
NumberLike = str | Fraction | Decimal | SupportsIndex | SupportsFloat

_LARGEST_TERM = 10**limits.MAX_PARAMETER_PLACES


def magnitude(number: Exact) -> Exact:
    """|number|, with its type known."""
    return -number if number.numerator < 0 else number


def exact(name: str, value: NumberLike) -> Exact:
    """The number that `value` means: a float its shortest decimal, and all else its exact value."""
    if type(value) is int and abs(value) <= _LARGEST_TERM:
        return value
    if type(value) is float and math.isfinite(value):  # the common case, always within the limit
        top, bottom = Decimal(repr(value)).as_integer_ratio()
    elif type(value) is Fraction or type(value) is int:
        top, bottom = value.as_integer_ratio()
        if type(top) is type(bottom) is int and abs(top) <= _LARGEST_TERM >= bottom:
            return top if bottom == 1 else value  # Making it again would cost a gcd.
        top, bottom = int(top), int(bottom)
    else:
        top, bottom = as_fraction(name, value, limits.MAX_PARAMETER_PLACES).as_integer_ratio()
    if abs(top) > _LARGEST_TERM or bottom > _LARGEST_TERM:
        raise too_long(name)
    return top if bottom == 1 else Fraction(top, bottom)


def _require_no_grouping(name: str, value: NumberLike) -> None:
    if isinstance(value, str) and re.fullmatch(r"\+?[1-9][0-9]{0,2}(\.[0-9]{3})+", value.strip()):
        raise InputError(
            f"{name} is ambiguous, since a point may separate thousands or decimals: "
            f"{quoted(value)}. Write a whole number as 10000, 10_000 or 1e4"
        )


def integer(name: str, value: NumberLike, least: int, most: int) -> int:
    """A whole number from `least` to `most`."""
    if type(value) is int and least <= value <= most:
        return value
    _require_no_grouping(name, value)
    number = exact(name, value)
    if not isinstance(number, int):
        raise InputError(f"{name} must be a whole number, not {quoted(value)}")
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {quoted(value)}")
    if number > most:
        raise InputError(f"{name} is past the limit of {most:,}: {quoted(value)}")
    return number


def moderate(name: str, value: NumberLike) -> Exact:
    """A number of either sign, within the limit on size."""
    top, bottom = (number := exact(name, value)).as_integer_ratio()
    if abs(top) > limits.MAX_MAGNITUDE * bottom:
        raise InputError(f"{name} is past the limit of 1e9 in size: {quoted(value)}")
    return number


def positive(name: str, value: NumberLike) -> Exact:
    """A width or a frequency."""
    number = moderate(name, value)
    if number <= 0:
        raise InputError(f"{name} must be positive, not {quoted(value)}")
    if number.numerator * limits.MAX_MAGNITUDE < number.denominator:
        raise InputError(f"{name} is below the limit of 1e-9: {quoted(value)}")
    return number


def dimension(value: NumberLike) -> int:
    """A dimension in which the theorems hold."""
    _require_no_grouping("d", value)
    if exact("d", value) == 1:
        raise InputError("d must be at least 2: at d = 1 the paper's Lemma 12 fails, and log d = 0")
    return integer("d", value, 2, limits.MAX_D)


def fractions(**options: NumberLike | None) -> dict[str, Any]:
    """The options that were given, as a certificate holds them."""
    return {name: Fraction(exact(name, x)) for name, x in options.items() if x is not None}


def of_kind(
    kind: str, d: int | str, read: Mapping[str, Any] | None = None, **options: NumberLike | None
) -> Any:
    """A pair's parameters in dimension d, or "all". An option that is None keeps its default.

    `read` holds the parameters that are not single numbers, as a certificate does.
    """
    typed, given = record(kind).parameters, fractions(**options)
    for name in given.keys() - set(typed.__struct_fields__):
        raise InputError(f"{name} does not belong to {kind} certificates")
    found = typed(d=d, **given, **read or {})
    if d == "all" and not suits_every_d(found):
        raise InputError(
            "the statements about all d are proved for the paper's parameters only: "
            "x0 = epsilon = 1/8, and no sigma, ell or c_minus"
        )
    return found


def require_pair(pair: str, ell: NumberLike | None) -> None:
    """Refuse an unknown pair, and a frequency for the pair that has none."""
    if pair not in ("parity", "sine"):
        raise InputError(f"pair must be 'parity' or 'sine', not {quoted(pair)}")
    if pair == "parity" and ell is not None:
        raise InputError("ell belongs to the sine pair, not to the parity pair")
