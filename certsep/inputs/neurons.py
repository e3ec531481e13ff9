"""Many directions and biases, of which either may be a single one."""

from collections.abc import Iterable, Iterator, Mapping, MappingView, Set
from typing import Any

from ..format.errors import InputError
from ..format.limits import MAX_D
from .directions import Direction, direction, is_name, listed_entries
from .parameters import Exact, NumberLike, integer, moderate


def _is_several(given: object) -> bool:
    is_text = isinstance(given, str | bytes | bytearray)
    return isinstance(given, Iterable) and getattr(given, "ndim", 1) > 0 and not is_text


def _listed(name: str, given: Any) -> list[Any]:
    if isinstance(given, Set | Mapping | MappingView):
        raise InputError(f"{name} must be a sequence, in order, not a {type(given).__name__}")
    if hasattr(given, "columns"):  # A data frame gives its labels, and not its rows.
        raise InputError(f"{name} must be an array, not a {type(given).__name__}: use to_numpy()")
    return list(given)


def _rows(theta: Any) -> list[Any]:
    if not _is_several(theta):
        return [theta]
    rows = _listed("theta", theta)
    return [rows] if rows and not _is_several(rows[0]) else rows


def _dimension(theta: Any, rows: list[Any], d: NumberLike | None) -> int:
    if d is not None:
        return integer("d", d, 1, MAX_D)
    if is_name(theta):
        raise InputError("a named direction needs the keyword d")
    return max(1, len(listed_entries(rows[0]))) if rows else 1


def _neurons(rows: list[Any], biases: list[Any], d: int) -> Iterator[tuple[Direction, Exact]]:
    for index in range(len(biases) if len(rows) == 1 else len(rows)):
        try:
            if index < len(rows):
                theta = direction(rows[index], d)
            if index < len(biases):
                b = moderate("b", biases[index])
        except InputError as error:
            raise InputError(f"row {index}: {error}") from None
        yield theta, b


def directions_and_biases(
    theta: Any, b: Any, d: NumberLike | None
) -> tuple[int, Iterator[tuple[Direction, Exact]]]:
    """The dimension, and each direction with its bias, read when it is wanted."""
    rows, biases = _rows(theta), _listed("b", b) if _is_several(b) else [b]
    if len(rows) != len(biases) and 1 not in (len(rows), len(biases)):
        raise InputError(
            f"theta has {len(rows)} rows and b has {len(biases)} entries: give as many, or one"
        )
    size = _dimension(theta, rows, d)
    return size, _neurons(rows, biases, size)
