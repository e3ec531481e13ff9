"""A neuron's direction θ: a name, a vector of whole numbers, or a unit vector."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, MappingView, Set
from decimal import Decimal
from itertools import islice, repeat
from typing import Any, Literal, NamedTuple

from ..format.decimals import EXACT
from ..format.errors import InputError
from ..format.limits import MAX_THETA_ENTRIES
from ..system.processor import require_default_modes
from .parameters import Exact, NumberLike, exact, magnitude

DirectionLike = str | Iterable[NumberLike]
Theta = Literal["diagonal", "e1"] | tuple[Exact, ...]

# 10⁻³, and room for the rounding of the floats that measure the length.
_LENGTH_TOLERANCE = 1e-3 + 1e-14
_NUMPY_SCALAR = re.compile(r"np\.(?:float|int)[0-9]+\(([^()]*)\)")
_BRACKETED = re.compile(
    r"(?:(?:np\.)?array|tensor)\(\[(.*)\](?:,\s*\w+=[\w.:'<>]+)*\)|\[(.*)\]|\((.*)\)",
    re.DOTALL,
)
_ROW = re.compile(r"\[([^\[\]]*)\]")
_QUOTED = re.compile(r"""(["'])([^"'\s,;]+)\1""")
# A comment, which a spreadsheet's #N/A or #DIV/0! is not, or a row of empty cells.
_NO_ENTRY = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*|^[,;]+\r?$", re.MULTILINE)
_SEVERAL_ROWS = "has several rows and columns: give one row, or one column"


class Direction(NamedTuple):
    """A nonzero vector, up to the order of its coordinates after the first."""

    d: int
    first: Exact
    sign: int  # of the product of the coordinates
    sizes: tuple[tuple[Exact, int], ...]  # each nonzero |coordinate|, and how often it occurs


def _words(text: str, name: str) -> list[str]:
    """The entries of a vector as it is typed, or as Python, NumPy and spreadsheets write it."""
    text = _NUMPY_SCALAR.sub(r"\1", _NO_ENTRY.sub("", text)).strip()
    if brackets := _BRACKETED.fullmatch(text):
        text = brackets[brackets.lastindex or 0].strip()
    if rows := _ROW.findall(text):
        if len(rows) > 1 and any(len(row.replace(",", " ").split()) > 1 for row in rows):
            raise InputError(f"{name} {_SEVERAL_ROWS}")
        text = _ROW.sub(r"\1", text)
    text = _QUOTED.sub(r"\2", text)
    for separator in ";,":
        if separator in text:
            return text.removesuffix(separator).split(separator, MAX_THETA_ENTRIES)
    words = text.replace(" / ", "/").split(maxsplit=MAX_THETA_ENTRIES)
    if not brackets and "\n" in text and re.search(r"\S[ \t]+\S", text):
        raise InputError(f"{name} {_SEVERAL_ROWS}")
    return words


def listed_entries(theta: Any, name: str = "theta") -> list[NumberLike]:
    """The entries of a vector, from text, an array or an iterable."""
    if type(theta) in (list, tuple) and len(theta) <= MAX_THETA_ENTRIES:
        return list(theta)
    if isinstance(theta, Set | Mapping | MappingView):
        raise InputError(f"{name} must be a sequence, in order, not a {type(theta).__name__}")
    if getattr(theta, "ndim", 1) != 1:
        raise InputError(f"{name} must be a sequence of numbers: an array must have one axis")
    numpy = sys.modules.get("numpy")
    if numpy and type(theta) is numpy.ndarray and theta.dtype in (float, int):
        theta = theta[: MAX_THETA_ENTRIES + 1].tolist()  # the same numbers, quicker to read
    if isinstance(theta, bytes | bytearray) or not isinstance(theta, Iterable):
        names = "'diagonal', 'e1' or " if name == "theta" else ""
        raise InputError(f"{name} must be {names}a sequence of numbers")
    listed = list(
        islice(_words(theta, name) if isinstance(theta, str) else theta, MAX_THETA_ENTRIES + 1)
    )
    require_default_modes()  # An iterator is the caller's code.
    if len(listed) > MAX_THETA_ENTRIES:
        raise InputError(f"{name} is past the limit of {MAX_THETA_ENTRIES:,} entries")
    return listed


def _require_unit_length(entries: tuple[Exact, ...]) -> None:
    try:
        length = math.hypot(*(entry.numerator / entry.denominator for entry in entries))
    except OverflowError:
        length = math.inf
    if abs(length - 1) > _LENGTH_TOLERANCE:
        raise InputError(
            f"theta has length {length:.6g}, but must be whole numbers or a unit vector to within "
            "0.001: divide it by its length or, for a neuron's weights, use gap"
        )


def _name(theta: DirectionLike) -> Literal["diagonal", "e1"] | None:
    if isinstance(theta, str) and (name := theta.strip().lower()) in ("diagonal", "e1"):
        return "diagonal" if name == "diagonal" else "e1"
    return None


def _exact_entries(listed: list[NumberLike], d: int) -> tuple[Exact, ...]:
    name = "theta, if not 'diagonal' or 'e1'," if len(listed) == 1 else "each entry of theta"
    entries = tuple(exact(name, entry) for entry in listed)
    if len(entries) != d:
        raise InputError(f"theta has {len(entries)} entries, but d = {d}")
    if not any(entries):
        raise InputError("theta is the zero vector, which has no direction")
    if not all(isinstance(entry, int) for entry in entries):
        _require_unit_length(entries)
    return entries


def read_theta(theta: DirectionLike, d: int) -> Theta:
    """θ as it was given: a name, or d exact entries that are whole or have length about 1."""
    return _name(theta) or _exact_entries(listed_entries(theta), d)


def _scaled_floats(listed: list[Any], d: int) -> tuple[int, ...] | None:
    """A unit vector of floats times a power of ten, which is far quicker than its fractions."""
    if len(listed) != d or set(map(type, listed)) != {float}:
        return None
    if not abs(math.hypot(*listed) - 1) <= _LENGTH_TOLERANCE:
        return None
    # A float's shortest decimal has at most 17 digits. One more covers the logarithm's rounding.
    places = Decimal(17 - math.floor(math.log10(min(filter(None, map(abs, listed))))))
    return tuple(map(int, map(EXACT.scaleb, map(Decimal, map(repr, listed)), repeat(places))))


def reduce_theta(theta: Theta, d: int) -> Direction:
    """What the integrals need of a name, or of d exact entries of any length but 0."""
    if theta == "diagonal":
        return Direction(d, 1, 1, ((1, d),))
    if theta == "e1":
        return Direction(d, 1, int(d == 1), ((1, 1),))
    sign = (-1) ** len([entry for entry in theta if entry.numerator < 0]) if all(theta) else 0
    if set(map(type, theta)) == {int}:
        sizes = dict.fromkeys([abs(entry.numerator) for entry in theta], 1)
        if sign and len(sizes) == d:
            return Direction(d, theta[0], sign, tuple(sizes.items()))
    # Pairs of integers are far quicker than fractions to negate and to hash.
    keys = [(abs(entry.numerator), entry.denominator) for entry in theta]
    counts, examples = Counter(keys), dict(zip(keys, theta, strict=True))
    counts.pop((0, 1), 0)
    counted = tuple((magnitude(examples[key]), count) for key, count in counts.items())
    return Direction(d, theta[0], sign, counted)


def direction(theta: DirectionLike, d: int) -> Direction:
    """Read θ, and reduce it."""
    if name := _name(theta):
        return reduce_theta(name, d)
    listed = listed_entries(theta)
    return reduce_theta(_scaled_floats(listed, d) or _exact_entries(listed, d), d)
