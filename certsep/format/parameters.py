"""Exact parameters from what users type or pass, within the limits."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import NamedTuple, SupportsFloat, SupportsIndex

from . import limits
from .errors import InputError, quoted
from .parts import DepthParameters

Exact = int | Fraction
NumberLike = str | Fraction | Decimal | SupportsIndex | SupportsFloat
DirectionLike = str | Iterable[NumberLike]

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_DECIMAL = rf"(?:{_DIGITS}\.?(?:{_DIGITS})?|\.{_DIGITS})(?:[eE][-+]?(?P<exponent>[0-9]+))?"
_TERM = rf"(?P<base>{_DIGITS})\^(?P<power>[-+]?[0-9]+)|{_DECIMAL}"
_PLACES = limits.MAX_PARAMETER_PLACES
_LARGEST_TERM = 10**_PLACES
_LONGEST_TEXT = 2 * _PLACES + 10


def magnitude(number: Exact) -> Exact:
    """|number|, with its type known."""
    return -number if number < 0 else number


def _too_long(name: str, places: int = _PLACES) -> InputError:
    return InputError(f"{name} has a numerator or denominator past the limit of 10^{places}")


def _term(name: str, text: str, whole: str) -> Fraction:
    match = re.fullmatch(_TERM, text.strip())
    if match is None:
        raise InputError(
            f"{name} must be a number such as 2, 0.1, 1/8 or 1e-3, not {quoted(whole)}"
        )
    if match["base"]:
        base, power = int(match["base"]), int(match["power"])
        if base == 0 or base.bit_length() * abs(power) > 8 * _PLACES:
            raise _too_long(name)
        return Fraction(base) ** power
    if int(match["exponent"] or 0) > 2 * _LONGEST_TEXT:
        raise _too_long(name)
    return Fraction(Decimal(match[0]))


def _from_text(name: str, text: str) -> Fraction:
    if len(text) > _LONGEST_TEXT:
        raise _too_long(name)
    body = text.strip()
    sign = body[:1] if body.startswith(("-", "+", "−")) else ""
    top, slash, bottom = body.removeprefix(sign).partition("/")
    value = _term(name, top, text)
    if slash:
        divisor = _term(name, bottom, text)
        if not divisor:
            raise InputError(f"{name} divides by zero: {quoted(text)}")
        value /= divisor
    return value if sign in "+" else -value


def exact(name: str, value: NumberLike) -> Exact:
    """The number that `value` spells. A float is read as the decimal that it prints as."""
    number: Exact
    if type(value) is int:
        number = value
    elif isinstance(value, bool) or not isinstance(value, str | Decimal | Real):
        raise InputError(f"{name} must be a number, not {type(value).__name__}")
    elif isinstance(value, Rational):
        number = Fraction(int(value.numerator), int(value.denominator))
    else:
        number = _from_text(name, str(value))
    if abs(number.numerator) > _LARGEST_TERM or number.denominator > _LARGEST_TERM:
        raise _too_long(name)
    return number.numerator if number.denominator == 1 else number


def integer(name: str, value: NumberLike, least: int, most: int) -> int:
    """A whole number from `least` to `most`."""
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
    number = exact(name, value)
    if abs(number.numerator) > limits.MAX_MAGNITUDE * number.denominator:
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
    if exact("d", value) == 1:
        raise InputError("d must be at least 2: at d = 1 the paper's Lemma 12 fails, and log d = 0")
    return integer("d", value, 2, limits.MAX_D)


def depth_parameters(
    d: int | None, x0: NumberLike | None = None, epsilon: NumberLike | None = None
) -> DepthParameters:
    """The parity pair's parameters, by default the paper's. A d of None means every dimension."""
    values = []
    for name, value, default in (
        ("x0", x0, limits.DEFAULT_X0),
        ("epsilon", epsilon, limits.DEFAULT_EPSILON),
    ):
        number = default if value is None else Fraction(exact(name, value))
        if max(abs(number.numerator), number.denominator) > 10**limits.MAX_RATIONAL_PLACES:
            raise _too_long(name, limits.MAX_RATIONAL_PLACES)
        values.append(number)
    try:
        parameters = DepthParameters("all" if d is None else d, *values)
    except ValueError as error:
        raise InputError(str(error)) from None
    if d is None and values != [limits.DEFAULT_X0, limits.DEFAULT_EPSILON]:
        raise InputError("the statements about all d are proved for x0 = epsilon = 1/8 only")
    return parameters


def require_pair(pair: str, ell: NumberLike | None) -> None:
    """Refuse an unknown pair, and a frequency for the pair that has none."""
    if pair not in ("parity", "sine"):
        raise InputError(f"pair must be 'parity' or 'sine', not {quoted(pair)}")
    if pair == "parity" and ell is not None:
        raise InputError("ell belongs to the sine pair, not to the parity pair")


class Direction(NamedTuple):
    """A nonzero vector, up to the order of its coordinates after the first."""

    d: int
    first: Exact
    sign: int  # of the product of the coordinates
    sizes: tuple[tuple[Exact, int], ...]  # each nonzero |coordinate|, and how often it occurs


def direction(theta: DirectionLike, d: int) -> Direction:
    """Read "diagonal", "e1", or d coordinates, in a sequence or with commas between them."""
    if isinstance(theta, str):
        if theta == "diagonal":
            return Direction(d, 1, 1, ((1, d),))
        if theta == "e1":
            return Direction(d, 1, int(d == 1), ((1, 1),))
        theta = theta.split(",", limits.MAX_THETA_ENTRIES)
    if not isinstance(theta, Iterable):
        raise InputError("theta must be 'diagonal', 'e1' or a sequence of numbers")
    listed = [entry for _, entry in zip(range(limits.MAX_THETA_ENTRIES + 1), theta, strict=False)]
    if len(listed) > limits.MAX_THETA_ENTRIES:
        raise InputError(f"theta is past the limit of {limits.MAX_THETA_ENTRIES:,} entries")
    entries = [exact("theta, if not 'diagonal' or 'e1',", entry) for entry in listed]
    if len(entries) != d:
        raise InputError(f"theta has {len(entries)} entries, but d = {d}")
    sizes = Counter(magnitude(entry) for entry in entries if entry)
    if not sizes:
        raise InputError("theta is the zero vector, which has no direction")
    sign = (-1) ** sum(entry < 0 for entry in entries) if all(entries) else 0
    return Direction(d, entries[0], sign, tuple(sizes.items()))
