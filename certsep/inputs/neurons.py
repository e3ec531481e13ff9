"""Many directions and biases, of which either may be a single one."""

from collections.abc import Iterable, Iterator, Mapping, MappingView, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..format.errors import InputError
from ..format.limits import MAX_D, MAX_MAGNITUDE, MAX_THETA_ENTRIES
from .directions import LENGTH_TOLERANCE, Direction, direction, is_name, listed_entries
from .parameters import Exact, NumberLike, integer, moderate

Floats = NDArray[np.float64]
_FLOATS = {float, np.float64}


def _is_several(given: object) -> bool:
    is_text = isinstance(given, str | bytes | bytearray)
    return isinstance(given, Iterable) and getattr(given, "ndim", 1) > 0 and not is_text


def _listed(name: str, given: Any) -> list[Any]:
    if isinstance(given, Set | Mapping | MappingView):
        raise InputError(f"{name} must be a sequence, in order, not a {type(given).__name__}")
    if hasattr(given, "columns"):  # A data frame gives its labels, and not its rows.
        raise InputError(f"{name} must be an array, not a {type(given).__name__}: use to_numpy()")
    return list(given)


class Neurons:
    """Each direction with its bias. They are read exactly only when that is wanted."""

    def __init__(self, theta: Any, b: Any, d: NumberLike | None) -> None:
        rows = _listed("theta", theta) if _is_several(theta) else None
        self._rows = (
            [theta] if rows is None else [rows] if rows and not _is_several(rows[0]) else rows
        )
        self._biases = _listed("b", b) if _is_several(b) else [b]
        counts = len(self._rows), len(self._biases)
        if counts[0] != counts[1] and 1 not in counts:
            raise InputError(
                "theta has {} rows and b has {} entries: give as many, or one".format(*counts)
            )
        self.count = counts[counts[0] == 1]
        if d is None and is_name(theta):
            raise InputError("a named direction needs the keyword d")
        if d is None:
            d = max(1, len(listed_entries(self._rows[0]))) if self._rows else 1
        self.d = integer("d", d, 1, MAX_D)

    def exact(self, indices: Iterable[int]) -> Iterator[tuple[Direction, Exact]]:
        """What `integral` makes of these rows."""
        theta = None
        for index in indices:
            try:
                if theta is None or len(self._rows) > 1:
                    theta = direction(self._rows[index % len(self._rows)], self.d)
                b = moderate("b", self._biases[index % len(self._biases)])
            except InputError as error:
                raise InputError(f"row {index}: {error}") from None
            yield theta, b

    def _is_floats(self, row: Any) -> bool:
        if type(row) is np.ndarray:
            return bool(row.shape == (self.d,) and row.dtype == np.float64)
        return type(row) in (list, tuple) and len(row) == self.d and set(map(type, row)) <= _FLOATS

    def doubles(self, indices: Iterable[int]) -> tuple[list[int], Floats, Floats]:
        """Those of these rows that are unit vectors of doubles, with their rows and their biases.

        A double is within a rounding of the shortest decimal that it means.
        """
        plain, rows, biases = [], [], []
        for index in indices if self.d <= MAX_THETA_ENTRIES else ():
            row, b = self._rows[index % len(self._rows)], self._biases[index % len(self._biases)]
            if (
                (type(b) in _FLOATS or type(b) is int)
                and abs(b) < MAX_MAGNITUDE
                and self._is_floats(row)
            ):
                plain.append(index)
                rows.append(row)
                biases.append(b)
        theta = np.array(rows, np.float64).reshape(-1, self.d)
        with np.errstate(all="ignore"):
            unit = np.abs(np.linalg.norm(theta, axis=1) - 1) < LENGTH_TOLERANCE / 2
        return np.array(plain, int)[unit].tolist(), theta[unit], np.array(biases, np.float64)[unit]
