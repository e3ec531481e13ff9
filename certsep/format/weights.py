"""A network's weights, as exact numbers."""

from collections.abc import Mapping
from fractions import Fraction

from .errors import InputError
from .numbers import default
from .parts import Part

Vector = tuple[Fraction, ...]


def require_shapes(shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Refuse arrays that make no network. W and W0 are left out for two layers."""
    if ("W" in shapes) != ("W0" in shapes):
        raise InputError("three layers need both W and W0, and two layers neither")
    if len(shapes["theta"]) != 2 or len(shapes.get("W", (0, 0))) != 2:
        raise InputError("theta and W must be matrices, with one row for each neuron")
    m1, m2 = shapes["theta"][0], shapes.get("W", shapes["theta"])[0]
    for name, shape in {"b": (m1,), "W": (m2, m1), "W0": (m2,), "w": (m2,), "w0": ()}.items():
        if shapes.get(name, shape) != shape:
            raise InputError(f"{name} must have the shape {shape}, not {shapes[name]}")


class Weights(Part, frozen=True):
    """w·a(theta x − b) + w0, or with W and W0 the paper's (1): w·a(W a(theta x − b) + W0) + w0."""

    theta: tuple[Vector, ...]
    b: Vector
    w: Vector
    w0: Fraction = default(0)
    W: tuple[Vector, ...] | None = None
    W0: Vector | None = None

    def __post_init__(self) -> None:
        shapes: dict[str, tuple[int, ...]] = {"b": (len(self.b),), "w": (len(self.w),)}
        for name, rows in (("theta", self.theta), ("W", self.W)):
            if rows is not None:
                shapes[name] = (len(rows), *set(map(len, rows)))
        require_shapes(shapes if self.W0 is None else shapes | {"W0": (len(self.W0),)})

    @property
    def d(self) -> int:
        """The dimension of the input."""
        return len(self.theta[0])

    def __str__(self) -> str:
        if self.W is None:
            return f"two layers of width {len(self.b)}"
        return f"three layers of widths {len(self.b)} and {len(self.w)}"
