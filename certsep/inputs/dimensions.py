"""Lists and ranges of dimensions, as they are typed on a command line."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from ..format.errors import InputError, quoted
from ..format.limits import MAX_DIMENSIONS
from .parameters import NumberLike, dimension

Choice = int | Literal["all"]
# A hyphen after "e" or "^" belongs to an exponent.
_RANGE = re.compile(r"\.{2,3}|…|(?<=[0-9⁰¹²³⁴⁵⁶⁷⁸⁹]) ?[-–−]")


def is_all(given: object) -> bool:
    """Whether this is the word for every dimension."""
    return isinstance(given, str) and given.strip().lower() == "all"


def _span(item: str) -> range:
    first, *rest = (dimension(end) for end in _RANGE.split(item, maxsplit=1))
    last = rest[0] if rest else first
    if last < first:
        raise InputError(f"the range {quoted(item)} runs backwards")
    return range(first, last + 1)


def _spans(given: NumberLike) -> Iterator[Iterable[Choice]]:
    if not isinstance(given, str):
        yield [dimension(given)]
        return
    if re.search(r"(^|[,\s])0[0-9]", given):
        raise InputError(
            f"{quoted(given)} has an item with a leading zero: a comma always separates "
            "dimensions, so write 10000, 10_000 or 1e4"
        )
    for item in given.removesuffix(",").split(","):
        yield ["all"] if is_all(item) else _span(item)[: MAX_DIMENSIONS + 1]


def _items(given: Any) -> Iterable[NumberLike]:
    several = isinstance(given, Iterable) and getattr(given, "ndim", 1) == 1
    return given if several and not isinstance(given, str | bytes | bytearray) else [given]


def dimensions(specifications: NumberLike | Iterable[NumberLike]) -> list[Choice]:
    """The distinct dimensions that items such as 100, "1e6", "2..200", "12,20" and "all" name."""
    found: dict[Choice, None] = {}
    for given in _items(specifications):
        for span in _spans(given):
            found.update(dict.fromkeys(span))
            if len(found) > MAX_DIMENSIONS + ("all" in found):
                raise InputError(f"one call is past the limit of {MAX_DIMENSIONS:,} dimensions")
    if not found:
        raise InputError("no dimension was given")
    return list(found)
