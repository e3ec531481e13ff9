"""Numbers as people type and paste them."""

import re
from decimal import Decimal
from fractions import Fraction

from ..format.errors import InputError, quoted
from ..format.limits import MAX_PARAMETER_PLACES as _PLACES

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_DECIMAL = (
    rf"(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?0*(?P<exponent>[1-9][0-9]*|0))?"
)
_POWER = rf"(?:(?P<factor>[0-9.]+) ?[*×·] ?)?(?P<base>{_DIGITS})\^(?P<power>[-+]?[0-9]+)"
_LONGEST_TEXT = 2 * _PLACES + 10
_LONGEST_EXPONENT = 17  # in digits: Decimal's exponents end near 10^18
PLAIN = str.maketrans("−–⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "---+0123456789")
_RAISED = "[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
# 0·5^2 may be 0.5^2, 10²3 is no 10^23, and 2^1/2 may be a root.
_AMBIGUOUS = rf"[0-9] ?· ?(?!10[\^*⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹])[0-9]|{_RAISED}[0-9]|(?:\^|\*\*)[-−–+]?[0-9]+ ?/"


def too_long(name: str, places: int = _PLACES) -> InputError:
    """The error for a number with too many places."""
    return InputError(f"{name} has a numerator or denominator past the limit of 10^{places}")


def _not_a_number(name: str, text: str) -> InputError:
    return InputError(f"{name} must be a number such as 2, 0.1, 1/8 or 1e-3, not {quoted(text)}")


def _decimal(name: str, term: str) -> Decimal | None:
    match = re.fullmatch(_DECIMAL, term)
    if match and len(match["exponent"] or "") > _LONGEST_EXPONENT:
        raise too_long(name)
    return Decimal(term) if match else None


def _term(name: str, term: str, text: str) -> Fraction:
    match = re.fullmatch(_POWER, term)
    factor = _decimal(name, (match["factor"] or "1") if match else term)
    if factor is None:
        raise _not_a_number(name, text)
    base, power = (int(Decimal(match[part])) if match else 1 for part in ("base", "power"))
    if not base or max(base.bit_length() * abs(power), abs(factor.adjusted())) > 8 * _PLACES:
        raise too_long(name)
    return Fraction(factor) * Fraction(base) ** power


def spelled_number(name: str, text: str) -> Decimal | Fraction:
    """A decimal such as -1.5e3, a power such as 10^6, 10**6 or 2×10⁻³, or a quotient of two."""
    if len(text) > _LONGEST_TEXT:
        raise too_long(name)
    body = text.strip()
    if re.search(_AMBIGUOUS, body):
        raise InputError(
            f"{name} must be a number with one reading, not {quoted(text)}: "
            "write 0.5, 2*10^3 or 10^(3)/2"
        )
    if not body.isascii():
        body = re.sub(_RAISED, r"^\g<0>", body).translate(PLAIN)
    negative = body.startswith("-")
    body = body[1:].lstrip() if body.startswith(("-", "+")) else body
    if (plain := _decimal(name, body)) is not None:
        return plain.copy_negate() if negative else plain
    body = re.sub(r"\^(?:\(([^()]*)\)|\{([^{}]*)\})(?= ?/|$)", r"^\1\2", body.replace("**", "^"))
    top, slash, bottom = body.partition("/")
    value = _term(name, top.strip(), text)
    if slash:
        if re.search("[*×·]", bottom):  # 1/2*10^3 has two readings.
            raise _not_a_number(name, text)
        divisor = _term(name, bottom.strip(), text)
        if not divisor:
            raise InputError(f"{name} divides by zero: {quoted(text)}")
        value /= divisor
    return -value if negative else value
