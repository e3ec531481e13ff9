"""A network of any depth, as arrays of floats and an activation."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..format import limits
from ..format.activations import SMOOTH
from ..format.errors import InputError, as_path, quoted
from ..format.kinds.network import NetworkSetting
from ..format.weights import Layer, Weights
from ..system.files import write_whole
from .archives import opened, unpacked
from .arrays import Floats, doubles, real_array
from .parameters import NumberLike, moderate
from .shapes import hidden_names, require_shapes, require_within_limits, transpose_hint

_BATCH_ENTRIES = 2**20
# What a certificate's claims and quantities may need of the limits on a file.
_SPARE_ITEMS = 5000


def _sigmoid(y: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -y))


_SMOOTH: dict[str, Callable[[Floats], Floats]] = {
    "gelu": lambda y: y * np.vectorize(math.erfc, otypes="d")(-y / math.sqrt(2)) / 2,
    "tanh": np.tanh,
    "sigmoid": _sigmoid,
    "softplus": lambda y: np.logaddexp(0, y),
    "silu": lambda y: y * _sigmoid(y),
}


def activation_options(activation: str | None, c_minus: NumberLike | None) -> dict[str, Any]:
    """Those of the two that were given, and what they imply about each other."""
    if activation is not None and str(activation) not in ("relu", *SMOOTH):
        names = ", ".join(["relu", *SMOOTH])
        raise InputError(f"activation must be one of {names}, not {quoted(activation)}")
    smooth: Any = None if activation in (None, "relu") else str(activation)
    leak = None if c_minus is None else Fraction(moderate("c_minus", c_minus))
    NetworkSetting("parity", 1, c_minus=leak or Fraction(0), activation=smooth)
    if smooth:
        return {"activation": smooth, "c_minus": Fraction(0)}
    named = {"activation": "relu"} if activation or leak else {}
    return named | ({} if leak is None else {"c_minus": leak})


def _pairs(name: str, layers: Iterable[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    try:
        return [(weight, bias) for weight, bias in layers]
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a list of (weight, bias) pairs") from None


def _fractions(value: Any) -> Any:
    return tuple(map(_fractions, value)) if isinstance(value, list) else Fraction(value)


class Network:
    """x ↦ w·h + w0, where h is a(theta x − b), passed through a(W h + W0) for each of `layers`.

    It owns read-only copies of its arrays. An activation or a leak that is not given is ReLU's,
    unless `gap` is told another.
    """

    theta: Floats  # (m₁, d)
    b: Floats  # (m₁,)
    W: Floats | None  # (m₂, m₁)
    W0: Floats | None  # (m₂,)
    deeper: tuple[tuple[Floats, Floats], ...]  # the W and W0 of each hidden layer after that
    w: Floats  # as wide as the last hidden layer
    w0: float
    _options: Mapping[str, Any]

    def __init__(
        self,
        theta: ArrayLike,
        b: ArrayLike,
        W: ArrayLike | None = None,
        W0: ArrayLike | None = None,
        w: ArrayLike | None = None,
        w0: ArrayLike = 0.0,
        *,
        deeper: Iterable[tuple[ArrayLike, ArrayLike]] = (),
        activation: str | None = None,
        c_minus: NumberLike | None = None,
    ) -> None:
        if w is None:
            raise InputError("the outer weights are missing: two layers are Network(theta, b, w=w)")
        hidden = [(theta, b), (W, W0), *_pairs("deeper", deeper)]
        names, given = hidden_names(len(hidden)), dict[str, Any](w=w, w0=w0)
        for both, layer in zip(names, hidden, strict=True):
            given.update(zip(both, layer, strict=True))
        absent = [name for name in ("W", "W0") if given[name] is None]
        arrays = {name: doubles(name, x) for name, x in given.items() if name not in absent}
        require_shapes({name: array.shape for name, array in arrays.items()})
        vars(self).update(
            {name: arrays.get(name) for name in ("theta", "b", "W", "W0", "w")},
            deeper=tuple((arrays[matrix], arrays[bias]) for matrix, bias in names[2:]),
            w0=arrays["w0"].item(),
            _options=activation_options(activation, c_minus),
        )

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError("a Network cannot be changed: make a new one")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickled array would come back writable.
        make = partial(type(self), deeper=self.deeper, **self._options)
        return make, (self.theta, self.b, self.W, self.W0, self.w, self.w0)

    @classmethod
    def _of(cls, hidden: list[tuple[Any, Any]], w: Any, w0: Any, **options: Any) -> "Network":
        (theta, b), (W, W0), *_ = *hidden, (None, None)
        return cls(theta, b, W, W0, w, w0, deeper=hidden[2:], **options)

    @classmethod
    def from_layers(
        cls,
        layers: Iterable[tuple[ArrayLike, ArrayLike | None]],
        *,
        activation: str | None = None,
        c_minus: NumberLike | None = None,
    ) -> "Network":
        """From (weight, bias) pairs, each x ↦ weight·x + bias, as in PyTorch."""
        arrays = {}
        for number, (weight, bias) in enumerate(_pairs("layers", layers), 1):
            name = f"layer {number}"
            matrix = np.atleast_2d(doubles(name, weight))
            arrays[name] = matrix, None if bias is None else np.atleast_1d(doubles(name, bias))
        if len(arrays) < 2:
            raise InputError(f"a network has at least two layers, not {len(arrays)}")
        shapes = {name: matrix.shape for name, (matrix, _) in arrays.items()}
        biases = [None if bias is None else bias.shape for _, bias in arrays.values()]
        hint, rows = transpose_hint(shapes, biases), None
        for (name, shape), offset in zip(shapes.items(), biases, strict=True):
            if len(shape) != 2:
                raise InputError(f"the weights must be matrices, and {name} has the shape {shape}")
            if rows not in (None, shape[1]) or offset not in (None, shape[:1]):
                fault = f"its weight has the shape {shape}, and its bias {offset}"
                raise InputError(f"{name} does not fit its bias or the layer before: {fault}{hint}")
            rows = shape[0]
        if rows != 1:
            raise InputError(f"the last layer must have one output, not {rows}{hint}")
        (theta, minus_b), *middle, (w, w0) = (
            (matrix, np.zeros(len(matrix)) if bias is None else bias)
            for matrix, bias in arrays.values()
        )
        hidden = [(theta, -minus_b), *middle]
        return cls._of(hidden, w[0], w0, activation=activation, c_minus=c_minus)

    @classmethod
    def from_weights(cls, weights: Weights, **options: Any) -> "Network":
        """From a certificate's exact weights, each rounded to the nearest float."""
        given: list[tuple[Any, Any]] = [(weights.theta, weights.b), *weights.layers]
        given.append((weights.w, weights.w0))
        try:
            *hidden, (w, w0) = ((np.array(x, "d"), np.array(y, "d")) for x, y in given)
        except OverflowError:
            raise InputError("a weight is too large for a float") from None
        return cls._of(hidden, w, w0, **options)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Network":
        """From what `save` or `numpy.savez` wrote. Nothing in the file is unpickled."""
        with opened(as_path(path)) as file:
            found = unpacked(file)
            names = [both for both in hidden_names(len(found)) if both[0] in found]
            hidden = [(found.pop(matrix), found.pop(bias)) for matrix, bias in names]
            return cls._of(hidden, **{"w0": 0.0} | found)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that `load` and `certsep gap` read."""
        arrays: dict[str, Any] = {name: str(value) for name, value in self._options.items()}
        for both, layer in zip(hidden_names(len(self.widths)), self._hidden, strict=True):
            arrays.update(zip(both, layer, strict=True))
        packed = BytesIO()
        np.savez(packed, w=self.w, w0=self.w0, **arrays)
        write_whole(path, packed.getvalue())

    def with_options(
        self, activation: str | None = None, c_minus: NumberLike | None = None
    ) -> "Network":
        """The same weights with this activation and leak, unless the network has others."""
        options = activation_options(activation, c_minus)
        for name, own in self._options.items():
            if options.setdefault(name, own) != own:
                if name == "activation" and activation is None:
                    raise InputError(
                        f"c_minus is the leak of ReLU, and the network's {own} has none"
                    )
                raise InputError(f"{name} is {own} in the network, so it cannot be {options[name]}")
        network = object.__new__(type(self))
        vars(network).update(vars(self), _options=options)
        return network

    def require_measurable(self) -> None:
        """Refuse a network past the limits."""
        require_within_limits([matrix.shape for matrix, _ in self._hidden])

    def to_weights(self) -> Weights:
        """The exact weights, if a certificate can hold them."""
        count = sum(matrix.size + bias.size for matrix, bias in self._hidden) + self.w.size + 1
        most = limits.MAX_FILE_ITEMS - _SPARE_ITEMS, limits.MAX_FILE_BRACKETS - _SPARE_ITEMS
        if count > most[0] or sum(self.widths) > most[1]:
            limit = f"{most[0]:,} weights and {most[1]:,} neurons"
            raise InputError(f"the network is past a certificate's limit of {limit}")
        if not all(self.widths):
            raise InputError("a certificate needs a neuron in each layer")
        exact = [(_fractions(x.tolist()), _fractions(y.tolist())) for x, y in self._hidden]
        (theta, b), (W, W0), *_ = *exact, (None, None)
        deeper = tuple(Layer(*layer) for layer in exact[2:]) or None
        return Weights(theta, b, _fractions(self.w.tolist()), Fraction(self.w0), W, W0, deeper)

    @property
    def activation(self) -> str:
        """relu, which may have a leak, or the name of a smooth one."""
        return str(self._options.get("activation", "relu"))

    @property
    def c_minus(self) -> Fraction:
        """The leak c in y₊ + c·(−y)₊."""
        return Fraction(self._options.get("c_minus", 0))

    @property
    def layers(self) -> list[tuple[Floats, Floats]]:
        """The W and W0 of each hidden layer after the first."""
        return [] if self.W is None or self.W0 is None else [(self.W, self.W0), *self.deeper]

    @property
    def _hidden(self) -> list[tuple[Floats, Floats]]:
        return [(self.theta, self.b), *self.layers]

    @property
    def d(self) -> int:
        """The dimension of the input."""
        return int(self.theta.shape[1])

    @property
    def widths(self) -> tuple[int, ...]:
        """The number of neurons in each hidden layer."""
        return tuple(len(bias) for _, bias in self._hidden)

    def __call__(self, x: ArrayLike, c_minus: NumberLike | None = None) -> Floats:
        """The values at the rows of an (n, d) array, or at one point."""
        points, network = real_array("x", x), self.with_options(c_minus=c_minus)
        if points.ndim not in (1, 2) or points.shape[-1] != self.d:
            raise InputError(
                f"x must have the shape ({self.d},) or (n, {self.d}), not {points.shape}"
            )
        if points.ndim == 1:
            return network._forward(points)
        values = np.empty(len(points))
        rows = max(1, _BATCH_ENTRIES // max(1, self.d, *self.widths))
        for start in range(0, len(points), rows):
            values[start : start + rows] = network._forward(points[start : start + rows])
        return values

    def _activated(self, y: Floats) -> Floats:
        if self.activation != "relu":
            return _SMOOTH[self.activation](y)
        return np.maximum(y, -float(self.c_minus) * y if self.c_minus else 0)

    def _forward(self, points: NDArray[Any]) -> Floats:
        hidden = self._activated(points.astype(np.float64, copy=False) @ self.theta.T - self.b)
        for W, W0 in self.layers:
            hidden = self._activated(hidden @ W.T + W0)
        values: Floats = hidden @ self.w + self.w0
        return values

    def path_norm(self, bias: bool = True) -> float:
        """PN_b of (2), or PN_nb without the bias, in floating point."""
        squares = np.einsum("ij,ij->i", self.theta, self.theta)
        norms = np.sqrt(squares + self.b**2 if bias else squares)
        for W, W0 in self.layers:
            # Row by row, so that W is never copied.
            norms = np.array([np.abs(row) @ norms for row in W]) + bias * np.abs(W0)
        return float(np.abs(self.w) @ norms + bias * abs(self.w0))

    def __repr__(self) -> str:
        activation = f"{self.activation}, " * (self.activation != "relu")
        activation += f"c_minus {self.c_minus}, " * bool(self.c_minus)
        return (
            f"<Network d = {self.d}, widths {self.widths}, {activation}"
            f"path norm {self.path_norm():.6g}>"
        )
