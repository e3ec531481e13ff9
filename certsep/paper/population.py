"""A two-layer gap in floats, on the array API, so that PyTorch and JAX can differentiate it.

A neuron a(⟨θ,x⟩ − b) has the gap −(1/π) ∫₀^∞ Re(ψ(t) e^(−itb) A(it)) dt/t², plus a′(∞)/2 times
that of ⟨θ,x⟩ (L4, L45). With the step 2π/L, the midpoint rule replaces |y| by a triangle wave of
period 2L. So it is exact but for the mass further than L from the kink, and for the nodes left out.
The number of nodes depends on no weight, so the function can be compiled.
"""

import math
from collections.abc import Callable
from typing import Any, Literal, Protocol

import numpy as np
from array_api_compat import array_namespace, device, is_array_api_obj

from ..format.activations import SMOOTH
from ..format.errors import InputError
from ..format.pairs import Factor
from ..inputs import parameters
from ..inputs.arrays import real_array
from ..inputs.factors import EntriesLike, read_factor
from ..inputs.network import activation_options
from ..inputs.parameters import NumberLike
from ..inputs.shapes import require_shapes
from .samplers import scales

MAX_NODES = 10**6
_BATCH_ENTRIES = 2**21
# In deviations, where a Gaussian falls to e^−40, and where it does times any Hermite polynomial.
_GAUSSIAN_TAIL, _HERMITE_TAIL = 9, 13
# Each smooth activation's a″ has fallen to e^−40 by here, and its A(it) has underflowed by there.
_SMOOTH_TAIL, _LAST_SMOOTH_NODE = 40, 480

Array = Any


class _Law(Protocol):
    """The signed law of ⟨θ,x⟩, for a unit θ."""

    reach: float  # It has no mass to speak of past this,
    band: float  # and its transform none past this.
    smooth_band: float  # The same for its transform times A(it), for a θ of any length.
    slope: float  # The gap of x₁

    def transform(self, xp: Any, unit: Array, t: Array) -> Array:
        """ψ, for (m, d) directions and (m, n) nodes."""


class _Product:
    def __init__(self, d: int, sigma: float, factor: Factor) -> None:
        self._sigma, masses = sigma, dict(zip(*factor, strict=True))
        # The centres ±c together give a sine and a cosine, of which the paper's factor has one.
        self._waves = [
            (
                float(c),
                float(masses.get(c, 0) + masses.get(-c, 0)),
                float(masses.get(c, 0) - masses.get(-c, 0)),
            )
            for c in sorted({abs(c) for c in masses} - {0})
        ]
        self.reach = self._waves[-1][0] * d**0.5 + _HERMITE_TAIL * sigma
        # ψ grows no faster than t^d, and A(it) falls like exp(−πt/2) or faster.
        self.band = (d**0.5 + _GAUSSIAN_TAIL) / sigma
        self.smooth_band = min((2 * d + _SMOOTH_TAIL + 10) * 2 / math.pi, _LAST_SMOOTH_NODE)
        self.slope = 2 * sum(c * odd for c, _, odd in self._waves) if d == 1 else 0

    def transform(self, xp: Any, unit: Array, t: Array) -> Array:
        u = t[:, :, None] * unit[:, None, :]
        # The masses add up to 0, so cos − 1 may stand for cos, and nothing cancels near 0.
        real = sum(-2 * even * xp.sin(u * (c / 2)) ** 2 for c, even, _ in self._waves if even)
        imaginary = sum(odd * xp.sin(u * c) for c, _, odd in self._waves if odd)
        damping = 2 * xp.exp(-((self._sigma * t) ** 2) / 2)
        if isinstance(real, int):
            return xp.prod(imaginary, axis=-1) * damping * 1j ** (unit.shape[1] % 4)
        return xp.prod(real + 1j * imaginary, axis=-1) * damping


class _Sine:
    def __init__(self, sigma: float, ell: float) -> None:
        self._sigma, self._ratio = sigma, ell / sigma
        self.reach, self.band = _HERMITE_TAIL / sigma, ell + _GAUSSIAN_TAIL * sigma
        self.smooth_band: float = _LAST_SMOOTH_NODE
        self.slope = 2 * self._ratio / sigma * math.exp(-(self._ratio**2) / 2)

    def transform(self, xp: Any, unit: Array, t: Array) -> Array:
        v, peak = t / self._sigma, self._ratio * unit[:, :1]
        depth = self._ratio**2 * xp.sum(unit[:, 1:] ** 2, axis=1, keepdims=True)
        # A zero row stands for any direction across x₁.
        depth = xp.where(xp.any(unit != 0, axis=1, keepdims=True), depth, depth + self._ratio**2)
        bumps = xp.exp(-(depth + (v - peak) ** 2) / 2) + xp.exp(-(depth + (v + peak) ** 2) / 2)
        return 1j * xp.tanh(v * peak) * bumps


def _over_sinh(xp: Any, x: Array) -> Array:
    return -2 * x * xp.exp(-x) / xp.expm1(-2 * x)


# A(it) of L45.
_MULTIPLIERS: dict[str, Callable[[Any, Array], Array]] = {
    "gelu": lambda xp, t: (1 + t**2) * xp.exp(-(t**2) / 2),
    "tanh": lambda xp, t: 2j * t * _over_sinh(xp, math.pi * t / 2),
    "sigmoid": lambda xp, t: 1j * t * _over_sinh(xp, math.pi * t),
    "softplus": lambda xp, t: _over_sinh(xp, math.pi * t),
    "silu": lambda xp, t: _over_sinh(xp, math.pi * t) * math.pi * t / xp.tanh(math.pi * t),
}


def _arrays(**given: Any) -> tuple[Any, list[Array]]:
    """The arguments' library, and each of them in it, in one float type."""
    try:
        own = [x for x in given.values() if is_array_api_obj(x)] or [np.empty(0)]
        xp = array_namespace(*own)
    except TypeError:
        raise InputError("theta, b and w must be arrays of one library") from None
    arrays = {
        name: x if is_array_api_obj(x) else xp.asarray(real_array(name, x), device=device(own[0]))
        for name, x in given.items()
    }
    require_shapes({name: tuple(x.shape) for name, x in arrays.items()})
    if any(xp.isdtype(x.dtype, "complex floating") for x in own):
        raise InputError("theta, b and w must hold real numbers")
    widths = [xp.finfo(x.dtype).bits for x in own if xp.isdtype(x.dtype, "real floating")]
    dtype = xp.float64 if max(widths, default=64) >= 64 else xp.float32
    return xp, [xp.astype(x, dtype, copy=False) for x in arrays.values()]


def _polar(xp: Any, theta: Array) -> tuple[Array, Array]:
    """The rows' lengths and directions. A zero row gets a tiny length, and so a finite gradient."""
    largest = xp.max(xp.abs(theta), axis=1, keepdims=True)
    zero, one = largest == 0, xp.ones_like(largest)
    largest = xp.where(zero, one, largest)
    squares = xp.sum((theta / largest) ** 2, axis=1, keepdims=True)
    length = largest * xp.sqrt(xp.where(zero, one * xp.finfo(theta.dtype).eps ** 2, squares))
    return length, theta / length


def _curved_parts(xp: Any, law: _Law, theta: Array, b: Array, activation: str) -> Array:
    """Each neuron's integral."""
    (length, unit), b = _polar(xp, theta), b[:, None]
    smooth = activation in SMOOTH
    span = law.reach * law.band + smooth * _SMOOTH_TAIL * law.smooth_band
    count = math.ceil(span / math.pi)
    if count > MAX_NODES:
        raise InputError(f"sigma is too small: the rule is past the limit of {MAX_NODES:,} nodes")
    # A bias past all the mass gives the same gap as one at its edge.
    edge = law.reach * length + smooth * _SMOOTH_TAIL
    b = xp.where(xp.abs(b) > edge, xp.sign(b) * edge, b)
    step, turn = math.pi * (length / edge), math.pi * (b / edge)
    total, batch = 0, max(1, _BATCH_ENTRIES // max(1, math.prod(theta.shape)))
    for start in range(0, count, batch):
        k = xp.arange(start, min(start + batch, count), dtype=b.dtype, device=device(b)) + 0.5
        terms = law.transform(xp, unit, k * step) * xp.exp(-1j * (k * turn))
        if smooth:
            terms = terms * _MULTIPLIERS[activation](xp, k * (math.pi / edge))
        total = total + xp.sum(xp.real(terms) / k**2, axis=1)
    return -total * edge[:, 0] / math.pi**2


def population_gap(
    pair: Literal["parity", "sine"],
    theta: Array,
    b: Array,
    w: Array,
    *,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    activation: str | None = None,
    c_minus: NumberLike | None = None,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
) -> Array:
    """The gap of w·a(theta x − b) in floats, in the library of its arrays. It proves nothing.

    It is a scalar that PyTorch and JAX can differentiate, and it has no sampling noise. The
    keywords are those of `gap`.
    """
    parameters.require_pair(pair, ell)
    options: dict[str, Any] = {"activation": "relu", "c_minus": 0} | activation_options(
        activation, c_minus
    )
    name, leak = str(options["activation"]), float(options["c_minus"])
    xp, (theta, b, w) = _arrays(theta=theta, b=b, w=w)
    d = theta.shape[1]
    if d < 1:
        raise InputError("theta must have at least one column")
    factor = read_factor(centres, masses, pair)
    width, frequency = scales(pair, d, sigma, ell)
    law: _Law = _Sine(width, frequency) if pair == "sine" else _Product(d, width, factor)
    linear = (SMOOTH[name].slope if name in SMOOTH else 1 - leak) / 2 * law.slope * theta[:, 0]
    return xp.sum(w * ((1 + leak) * _curved_parts(xp, law, theta, b, name) + linear))
