"""The two three-layer discriminators as explicit weights, in floating point: nothing is proved."""

from dataclasses import dataclass, fields
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..format import parameters
from ..format.errors import InputError, quoted
from ..format.limits import DEFAULT_X0
from ..format.parameters import NumberLike
from ..prover.balls import precision
from ..prover.constants import parity_sigma
from ..prover.parity.three_layer import best_clip

Floats = NDArray[np.float64]

# F's dense weights take 256·d² bytes.
MAX_NETWORK_D = 1000
# F's ramps have the slope 1/x₀, which multiplies every rounding error.
MIN_NETWORK_X0 = Fraction(1, 10**6)
_BATCH_ENTRIES = 2**20


def _real_array(name: str, value: ArrayLike) -> NDArray[np.generic]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"{name} must be an array whose rows have one length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold floats or integers, not {array.dtype.name}")
    return array


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """The paper's form (1): x ↦ w·relu(W relu(theta x − b) + W0) + w0."""

    theta: Floats  # (m₁, d)
    b: Floats  # (m₁,)
    W: Floats  # (m₂, m₁)
    W0: Floats  # (m₂,)
    w: Floats  # (m₂,)
    w0: float = 0.0

    def __post_init__(self) -> None:
        weights = {f.name: _real_array(f.name, getattr(self, f.name)) for f in fields(self)}
        if weights["theta"].ndim != 2 or weights["W"].ndim != 2:
            raise InputError("theta and W must be matrices, with one row for each neuron")
        m1, m2 = len(weights["theta"]), len(weights["W"])
        for name, shape in {"b": (m1,), "W": (m2, m1), "W0": (m2,), "w": (m2,), "w0": ()}.items():
            if weights[name].shape != shape:
                raise InputError(f"{name} must have the shape {shape}, not {weights[name].shape}")
        for name, array in weights.items():
            floats = array.astype(np.float64, copy=False)
            object.__setattr__(self, name, floats if floats.ndim else float(floats))

    @property
    def d(self) -> int:
        """The dimension of the input."""
        return int(self.theta.shape[1])

    @property
    def widths(self) -> tuple[int, int]:
        """m₁ and m₂, the numbers of neurons in the two hidden layers."""
        return len(self.b), len(self.w)

    def __call__(self, x: ArrayLike) -> Floats:
        """The values at the rows of an (n, d) array, or the scalar value at one point."""
        points = _real_array("x", x)
        if points.ndim not in (1, 2) or points.shape[-1] != self.d:
            raise InputError(
                f"x must have the shape ({self.d},) or (n, {self.d}), not {points.shape}"
            )
        if points.ndim == 1:
            return self._forward(points)
        values = np.empty(len(points))
        rows = max(1, _BATCH_ENTRIES // max(1, self.d, *self.widths))
        for start in range(0, len(points), rows):
            values[start : start + rows] = self._forward(points[start : start + rows])
        return values

    def _forward(self, points: NDArray[np.generic]) -> Floats:
        first = np.maximum(points.astype(np.float64, copy=False) @ self.theta.T - self.b, 0)
        values: Floats = np.maximum(first @ self.W.T + self.W0, 0) @ self.w + self.w0
        return values

    def path_norm(self, bias: bool = True) -> float:
        """PN_b of (2), or PN_nb without the bias."""
        squares = np.einsum("ij,ij->i", self.theta, self.theta)
        norms = np.sqrt(squares + self.b**2 if bias else squares)
        # Row by row, so that W is never copied.
        inner = np.array([np.abs(row) @ norms for row in self.W])
        if bias:
            return float(np.abs(self.w) @ (inner + np.abs(self.W0)) + abs(self.w0))
        return float(np.abs(self.w) @ inner)

    def __repr__(self) -> str:
        return f"<Network d = {self.d}, widths {self.widths}, path norm {self.path_norm():.6g}>"


def _dimension(d: NumberLike) -> int:
    if parameters.exact("d", d) > MAX_NETWORK_D:
        raise InputError(f"d is past the limit of {MAX_NETWORK_D:,} for dense weights: {quoted(d)}")
    return parameters.dimension(d)


def _axes(signs: Floats, copies: int) -> Floats:
    """The rows signᵢ·eᵢ, each repeated."""
    return np.repeat(np.diag(signs), copies, axis=0)


def _zigzag(d: int) -> tuple[Floats, Floats, float]:
    """f₂ of (24) or (25), as c + Σ wₖ[(x − tₖ)₊ + (−1)^d (−x − tₖ)₊]: the tₖ, the wₖ and c."""
    knots = np.array([0, *range(2 - d % 2, d + 1, 2)], dtype=np.float64)
    # The slope alternates between ±1 from knot to knot, and is 0 past d.
    slopes = (-1.0) ** (np.arange(len(knots)) + d + 1)
    slopes[-1] = 0
    return knots, np.diff(slopes, prepend=0), 1.0 - d % 2


def paper_network(d: NumberLike, x0: NumberLike = DEFAULT_X0) -> Network:
    """The paper's F of (26), with the third term of (23) corrected (L11)."""
    size = _dimension(d)
    exact_step = parameters.depth_parameters(size, x0).x0
    if exact_step < MIN_NETWORK_X0:
        raise InputError(f"x0 is below the limit of 1e-6 for weights in floats: {quoted(x0)}")
    step, centres = float(exact_step), np.array([-1.5, -0.5, 0.5, 1.5])
    corners = np.add.outer(centres, step * np.array([-2, -1, 1, 2])).ravel()
    ramps = np.outer(np.sign(centres), [1, -1, -1, 1]).ravel() / step
    knots, changes, constant = _zigzag(size)
    return Network(
        theta=_axes(np.ones(size), len(corners)),
        b=np.tile(corners, size),
        W=np.outer(np.tile([1.0, -1.0], len(knots)), np.tile(ramps, size)),
        W0=np.repeat(0 - knots, 2),
        w=np.outer(changes, [1, (-1) ** size]).ravel(),
        w0=constant,
    )


def _clip(
    d: int, clip: NumberLike | None, x0: NumberLike | None, epsilon: NumberLike | None
) -> float:
    if clip is None:
        pair = parameters.depth_parameters(d, x0, epsilon)
        with precision(128):
            return float(best_clip(d, parity_sigma(d, pair.x0, pair.epsilon)))
    if x0 is not None or epsilon is not None:
        raise InputError("x0 and epsilon only choose the default clip: give them or clip, not both")
    level = parameters.positive("clip", clip)
    if 2 * level >= 1:
        raise InputError(f"clip must be less than 1/2, not {quoted(clip)}")
    return float(level)


def one_neuron_network(
    d: NumberLike,
    clip: NumberLike | None = None,
    *,
    x0: NumberLike | None = None,
    epsilon: NumberLike | None = None,
) -> Network:
    """G of L12, which clips each coordinate to ±clip, and has one neuron in its second layer.

    `clip` defaults to the witness of the depth certificate at `x0` and `epsilon`, both 1/8.
    """
    size = _dimension(d)
    a = _clip(size, clip, x0, epsilon)
    # (x+a)₊ − (x−a)₊ for ⌊d/2⌋ coordinates, and (−x−a)₊ − (a−x)₊ for the others.
    signs = np.where(np.arange(size) < size // 2, 1.0, -1.0)
    return Network(
        theta=_axes(signs, 2),
        b=np.outer(signs, [-a, a]).ravel(),
        W=np.tile([[1.0, -1.0]], size),
        W0=np.zeros(1),
        w=np.ones(1),
    )
