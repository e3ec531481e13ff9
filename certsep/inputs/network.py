"""A network of two or three layers, as arrays of floats."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from msgspec.structs import asdict
from numpy.typing import ArrayLike, NDArray

from ..format import limits
from ..format.errors import InputError, as_path, printable
from ..format.weights import Weights, require_shapes
from .parameters import NumberLike, moderate

Floats = NDArray[np.float64]

_NAMES = ("theta", "b", "W", "W0", "w", "w0")
_BATCH_ENTRIES = 2**20
# What a certificate's claims and quantities may need of the limits on a file.
_SPARE_ITEMS = 5000
_SUBNORMAL = np.uint64(1).view(np.float64)


def real_array(name: str, value: Any) -> NDArray[Any]:
    """An array of floats or integers, from whatever a user passes for one."""
    if hasattr(value, "detach"):  # a PyTorch tensor, on any device and of any float type
        value = value.detach().cpu()
        value = value.double() if value.is_floating_point() else value
    if isinstance(value, np.ndarray) and np.any(getattr(value, "mask", False)):
        raise InputError(f"{name} has masked entries: fill them first")
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"{name} must be an array whose rows have one length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold floats or integers, not {array.dtype.name}")
    return array


def _doubles(name: str, array: NDArray[Any]) -> Floats:
    if not np.isfinite(array).all():
        raise InputError(f"{name} holds NaN or an infinity")
    with np.errstate(all="ignore"):
        doubles = array.astype(np.float64, copy=False)
        if doubles is not array and (doubles.astype(array.dtype) != array).any():
            raise InputError(f"{name} holds a number that is no 64-bit float: round it first")
    return doubles


def _require_no_flushing(name: str, array: Floats) -> None:
    """A library can make the processor read subnormal numbers as 0, and only their bits show it."""
    if (
        not _SUBNORMAL * 2 > 0
        and ((array == 0) & (array.view(np.uint64) << np.uint64(1) != 0)).any()
    ):
        raise InputError(f"{name} holds a subnormal number, which this process is set to read as 0")


def _require_count(arrays: Iterable[NDArray[Any]]) -> None:
    if sum(array.size for array in arrays) > limits.MAX_NETWORK_WEIGHTS:
        raise InputError(f"the network is past the limit of {limits.MAX_NETWORK_WEIGHTS:,} weights")


def _fractions(value: Any) -> Any:
    return tuple(map(_fractions, value)) if isinstance(value, list) else Fraction(value)


class Network:
    """x ↦ w·relu(theta x − b) + w0, or the paper's (1): w·relu(W relu(theta x − b) + W0) + w0."""

    theta: Floats  # (m₁, d)
    b: Floats  # (m₁,)
    W: Floats | None  # (m₂, m₁)
    W0: Floats | None  # (m₂,)
    w: Floats  # (m₂,), or (m₁,) for two layers
    w0: float

    def __init__(
        self,
        theta: ArrayLike,
        b: ArrayLike,
        W: ArrayLike | None = None,
        W0: ArrayLike | None = None,
        w: ArrayLike | None = None,
        w0: ArrayLike = 0.0,
    ) -> None:
        if w is None:
            raise InputError("the outer weights are missing: two layers are Network(theta, b, w=w)")
        given = dict(zip(_NAMES, (theta, b, W, W0, w, w0), strict=True))
        optional = [name for name in ("W", "W0") if given[name] is None]
        arrays = {name: real_array(name, x) for name, x in given.items() if name not in optional}
        if arrays["w0"].shape == (1,):
            arrays["w0"] = arrays["w0"].reshape(())
        require_shapes({name: array.shape for name, array in arrays.items()})
        doubles = {name: _doubles(name, array) for name, array in arrays.items()}
        vars(self).update(dict.fromkeys(optional), **doubles | {"w0": float(doubles["w0"])})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Network cannot be changed: make a new one")

    @classmethod
    def from_layers(cls, layers: Iterable[tuple[ArrayLike, ArrayLike | None]]) -> "Network":
        """From two or three (weight, bias) pairs, each x ↦ weight·x + bias, as in PyTorch."""
        try:
            pairs = [(weight, bias) for weight, bias in layers]
        except (TypeError, ValueError):
            raise InputError("layers must be a list of (weight, bias) pairs") from None
        if len(pairs) not in (2, 3):
            raise InputError(f"a network has two or three layers, not {len(pairs)}")
        arrays = []
        for number, (weight, bias) in enumerate(pairs, 1):
            name = f"layer {number}"
            matrix = np.atleast_2d(_doubles(name, real_array(name, weight)))
            offset = np.zeros(len(matrix)) if bias is None else real_array(name, bias)
            # Copies, so that further training does not change the network.
            arrays.append((matrix.copy(), _doubles(name, offset).copy()))
        (theta, minus_b), *middle, (w, w0) = arrays
        if len(w) != 1:
            raise InputError(f"the last layer must have one output, not {len(w)}")
        W, W0 = middle[0] if middle else (None, None)
        return cls(theta, -minus_b, W, W0, w[0], w0)

    @classmethod
    def from_weights(cls, weights: Weights) -> "Network":
        """From a certificate's exact weights, each rounded to the nearest float."""
        given = {name: x for name, x in asdict(weights).items() if x is not None}
        try:
            return cls(**{name: np.array(x, dtype=np.float64) for name, x in given.items()})
        except OverflowError:
            raise InputError("a weight is too large for a float") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Network":
        """From what `numpy.savez` wrote. Nothing in the file is unpickled."""
        from .archives import unpacked

        path = as_path(path)
        try:
            arrays = unpacked(path, _NAMES)
            _require_count(arrays.values())
            return cls(**arrays)
        except InputError as error:
            raise InputError(printable(f"{path}: {error}")) from None

    @property
    def _arrays(self) -> Mapping[str, Floats]:
        return {name: np.asarray(x) for name, x in vars(self).items() if x is not None}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that `load` and `certsep gap` read."""
        from io import BytesIO

        from ..system.files import write_whole

        packed = BytesIO()
        np.savez(packed, **self._arrays)  # type: ignore[arg-type]
        write_whole(path, packed.getvalue())

    def require_measurable(self) -> None:
        """Refuse a network past the limits, or one whose arrays have since been spoiled."""
        if self.d < 1:
            raise InputError("theta must have at least one column")
        _require_count(self._arrays.values())
        for name, array in self._arrays.items():
            _require_no_flushing(name, _doubles(name, array))

    def to_weights(self) -> Weights:
        """The exact weights, if a certificate can hold them."""
        arrays, rows = self._arrays, sum(self.widths)
        most = limits.MAX_FILE_ITEMS - _SPARE_ITEMS, limits.MAX_FILE_BRACKETS - _SPARE_ITEMS
        if sum(array.size for array in arrays.values()) > most[0] or rows > most[1]:
            limit = f"{most[0]:,} weights and {most[1]:,} neurons"
            raise InputError(f"the network is past a certificate's limit of {limit}")
        if not all(self.widths):
            raise InputError("a certificate needs a neuron in each layer")
        return Weights(**{name: _fractions(array.tolist()) for name, array in arrays.items()})

    @property
    def d(self) -> int:
        """The dimension of the input."""
        return int(self.theta.shape[1])

    @property
    def layers(self) -> list[tuple[Floats, Floats]]:
        """The W and W0 of each hidden layer after the first."""
        return [] if self.W is None or self.W0 is None else [(self.W, self.W0)]

    @property
    def widths(self) -> tuple[int, ...]:
        """The number of neurons in each hidden layer."""
        return (len(self.b),) if self.W is None else (len(self.b), len(self.w))

    def __call__(self, x: ArrayLike, c_minus: NumberLike = 0) -> Floats:
        """The values at the rows of an (n, d) array, or at one point, with this leak."""
        points, leak = real_array("x", x), float(moderate("c_minus", c_minus))
        if points.ndim not in (1, 2) or points.shape[-1] != self.d:
            raise InputError(
                f"x must have the shape ({self.d},) or (n, {self.d}), not {points.shape}"
            )
        if points.ndim == 1:
            return self._forward(points, leak)
        values = np.empty(len(points))
        rows = max(1, _BATCH_ENTRIES // max(1, self.d, *self.widths))
        for start in range(0, len(points), rows):
            values[start : start + rows] = self._forward(points[start : start + rows], leak)
        return values

    def _forward(self, points: NDArray[Any], c_minus: float) -> Floats:
        def activation(y: Floats) -> Floats:
            return np.maximum(y, 0) - c_minus * np.minimum(y, 0) if c_minus else np.maximum(y, 0)

        hidden = activation(points.astype(np.float64, copy=False) @ self.theta.T - self.b)
        if self.W is not None and self.W0 is not None:
            hidden = activation(hidden @ self.W.T + self.W0)
        values: Floats = hidden @ self.w + self.w0
        return values

    def path_norm(self, bias: bool = True) -> float:
        """PN_b of (2), or PN_nb without the bias, in floating point."""
        squares = np.einsum("ij,ij->i", self.theta, self.theta)
        norms = np.sqrt(squares + self.b**2 if bias else squares)
        if self.W is not None and self.W0 is not None:
            # Row by row, so that W is never copied.
            norms = np.array([np.abs(row) @ norms for row in self.W]) + bias * np.abs(self.W0)
        return float(np.abs(self.w) @ norms + bias * abs(self.w0))

    def __repr__(self) -> str:
        return f"<Network d = {self.d}, widths {self.widths}, path norm {self.path_norm():.6g}>"
