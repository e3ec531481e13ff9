"""A network's weights, as exact numbers."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from .errors import InputError
from .numbers import default
from .parts import Part

Vector = tuple[Fraction, ...]
Matrix = tuple[Vector, ...]


def layer_names(index: int) -> tuple[str, str]:
    """The names of a hidden layer's two arrays, from the second layer (index 0) on."""
    return (f"W_{index + 1}", f"W0_{index + 1}") if index else ("W", "W0")


def require_shapes(shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Refuse arrays that make no network. Those of `layer_names` are left out for two layers."""
    wanted: dict[str, tuple[int, ...]] = {"theta": shapes["theta"], "b": shapes["theta"][:1]}
    matrices = ["theta"]
    while shapes.keys() - wanted.keys() - {"w", "w0"}:
        matrix, offset = layer_names(len(matrices) - 1)
        if matrix not in shapes or offset not in shapes:
            raise InputError(f"{len(matrices) + 2} layers need both {matrix} and {offset}")
        wanted[matrix] = shapes[matrix][:1] + shapes[matrices[-1]][:1]
        wanted[offset] = shapes[matrix][:1]
        matrices.append(matrix)
    if any(len(shapes[name]) != 2 for name in matrices):
        raise InputError("theta and W must be matrices, with one row for each neuron")
    for name, shape in (wanted | {"w": shapes[matrices[-1]][:1], "w0": ()}).items():
        if shapes.get(name, shape) != shape:
            raise InputError(f"{name} must have the shape {shape}, not {shapes[name]}")


class Layer(Part, frozen=True):
    """h ↦ a(W h + W0)."""

    W: Matrix
    W0: Vector


class Weights(Part, frozen=True):
    """w·h + w0, where h is a(theta x − b), passed through each of `layers` in turn."""

    theta: Matrix
    b: Vector
    w: Vector
    w0: Fraction = default(0)
    W: Matrix | None = None
    W0: Vector | None = None
    deeper: Annotated[tuple[Layer, ...], Meta(min_length=1)] | None = None

    def __post_init__(self) -> None:
        arrays: dict[str, Any] = {"theta": self.theta, "b": self.b, "w": self.w}
        later = ((layer.W, layer.W0) for layer in self.deeper or ())
        for index, both in enumerate([(self.W, self.W0), *later]):
            arrays.update(zip(layer_names(index), both, strict=True))
        require_shapes({name: _shape(x) for name, x in arrays.items() if x is not None})

    @property
    def d(self) -> int:
        """The dimension of the input."""
        return len(self.theta[0])

    @property
    def layers(self) -> list[tuple[Matrix, Vector]]:
        """The W and W0 of each hidden layer after the first."""
        second = [] if self.W is None or self.W0 is None else [(self.W, self.W0)]
        return second + [(layer.W, layer.W0) for layer in self.deeper or ()]

    def __str__(self) -> str:
        *widths, last = len(self.b), *(len(offsets) for _, offsets in self.layers)
        if not widths:
            return f"two layers of width {last}"
        count = "three" if len(widths) == 1 else len(widths) + 2
        return f"{count} layers of widths {', '.join(map(str, widths))} and {last}"


def _shape(array: Matrix | Vector) -> tuple[int, ...]:
    """Rows of several lengths give more than two axes."""
    return len(array), *{len(row) for row in array if isinstance(row, tuple)}
