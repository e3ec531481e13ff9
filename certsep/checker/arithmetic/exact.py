"""Exact rationals."""

from collections.abc import Iterable
from typing import Any

import gmpy2  # type: ignore[import-untyped]

from certsep.format.errors import FormatError

Mpq = Any  # gmpy2 has no type stubs.
# In an exact sum. Floats and decimals need at most a tenth of it.
MAX_DENOMINATOR_BITS = 100_000


def rationals(numbers: Iterable[Any]) -> tuple[Mpq, ...]:
    return tuple(gmpy2.mpq(*number.as_integer_ratio()) for number in numbers)


def exact_sum(terms: Iterable[Mpq]) -> Mpq:
    total = gmpy2.mpq(0)
    for term in terms:
        total += term
        if total.denominator.bit_length() > MAX_DENOMINATOR_BITS:
            raise FormatError(
                f"a common denominator is past the checker's limit of {MAX_DENOMINATOR_BITS:,} bits"
            )
    return total


def common_step(numbers: Iterable[Mpq]) -> Mpq:
    """The largest rational of which they are all whole multiples."""
    tops, bottoms = zip(*(number.as_integer_ratio() for number in numbers), strict=True)
    return gmpy2.mpq(gmpy2.gcd(*tops), gmpy2.lcm(*bottoms))
