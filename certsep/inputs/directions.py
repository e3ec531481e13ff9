"""A neuron's direction θ: a name, a vector of whole numbers, or a unit vector."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, MappingView, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import islice, repeat
from typing import Any, Literal, NamedTuple

from ..format.decimals import EXACT
from ..format.errors import InputError
from ..format.limits import MAX_THETA_ENTRIES
from ..system.processor import require_default_modes
from .parameters import Exact, NumberLike, exact

DirectionLike = str | Iterable[NumberLike]
Theta = Literal["diagonal", "e1"] | tuple[Exact, ...]

# 10⁻³, and room for the rounding of the floats that measure the length.
LENGTH_TOLERANCE = 1e-3 + 1e-14
_MOST_BITS = 6000  # of a common denominator: enough for any decimals within the limit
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
    """A nonzero vector, up to its length and the order of its coordinates after the first."""

    d: int
    first: Exact
    # How often each coordinate occurs. They are whole numbers, unless those would be too long.
    counts: Mapping[Any, int]

    @property
    def is_whole(self) -> bool:
        """Whether the coordinates are integers."""
        return type(self.first) is int

    @property
    def total(self) -> Exact:
        """The sum of the coordinates."""
        return sum([x * count for x, count in self.counts.items()])

    @property
    def square(self) -> Exact:
        """The squared length."""
        return sum([x * x * count for x, count in self.counts.items()])

    def entries(self) -> list[Any]:
        """Every coordinate, in no particular order."""
        if len(self.counts) == self.d:
            return list(self.counts)
        return [x for x, count in self.counts.items() for _ in range(count)]

    def negated(self) -> "Direction":
        """The opposite direction."""
        return Direction(self.d, -self.first, {-x: count for x, count in self.counts.items()})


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
    if abs(length - 1) > LENGTH_TOLERANCE:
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
    entries = tuple(map(partial(exact, name), listed))
    if len(entries) != d:
        raise InputError(f"theta has {len(entries)} entries, but d = {d}")
    if not any(entries):
        raise InputError("theta is the zero vector, which has no direction")
    if set(map(type, entries)) != {int}:
        _require_unit_length(entries)
    return entries


def is_name(theta: Any) -> bool:
    """Whether θ is given by a name."""
    return _name(theta) is not None


def read_theta(theta: DirectionLike, d: int) -> Theta:
    """θ as it was given: a name, or d exact entries that are whole or have length about 1."""
    return _name(theta) or _exact_entries(listed_entries(theta), d)


def _scaled_floats(listed: list[Any], d: int) -> tuple[int, ...] | None:
    """A unit vector of floats times a power of ten, which is far quicker than its fractions."""
    if len(listed) != d or set(map(type, listed)) != {float}:
        return None
    if not abs(math.hypot(*listed) - 1) <= LENGTH_TOLERANCE:
        return None
    # A float's shortest decimal has at most 17 digits. One more covers the logarithm's rounding.
    places = Decimal(17 - math.floor(math.log10(min(filter(None, map(abs, listed))))))
    return tuple(map(int, map(EXACT.scaleb, map(Decimal, map(repr, listed)), repeat(places))))


def _whole(theta: tuple[Exact, ...]) -> Sequence[Any]:
    """The shortest integer vector in this direction, or fractions if that is too long."""
    whole: Sequence[Any] = theta
    if set(map(type, theta)) != {int}:
        multiple = 1
        for denominator in {entry.denominator for entry in theta}:
            multiple = math.lcm(multiple, denominator)
            if multiple.bit_length() > _MOST_BITS:
                return list(map(Fraction, theta))
        whole = [entry.numerator * (multiple // entry.denominator) for entry in theta]
    common = math.gcd(*whole)
    return [entry // common for entry in whole] if common > 1 else whole


def reduce_theta(theta: Theta, d: int) -> Direction:
    """What the integrals need of a name, or of d exact entries of any length but 0."""
    if isinstance(theta, str):
        return Direction(d, 1, {1: 1, 0: d - 1} if theta == "e1" and d > 1 else {1: d})
    entries = _whole(theta)
    counts = dict.fromkeys(entries, 1)
    return Direction(d, entries[0], counts if len(counts) == d else Counter(entries))


def direction(theta: DirectionLike, d: int) -> Direction:
    """Read θ, and reduce it."""
    if name := _name(theta):
        return reduce_theta(name, d)
    listed = listed_entries(theta)
    return reduce_theta(_scaled_floats(listed, d) or _exact_entries(listed, d), d)
