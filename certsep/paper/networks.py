"""The three-layer discriminators of the proofs as explicit weights, in floating point."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from ..format.errors import InputError, quoted
from ..format.limits import DEFAULT_X0
from ..format.pairs import PAPER_FACTOR, Factor
from ..inputs import parameters
from ..inputs.arrays import Floats
from ..inputs.network import Network
from ..inputs.parameters import NumberLike
from ..prover.arithmetic.balls import precision
from ..prover.pairs.product.three_layer import best_clip, crossings
from ..prover.pairs.scales import parity_width
from ..results.certificate import Certificate
from ..system.processor import require_default_modes

# F's dense weights take 256·d² bytes.
MAX_NETWORK_D = 1000
# F's ramps have the slope 1/x₀, which multiplies every rounding error.
MIN_NETWORK_X0 = Fraction(1, 10**6)


def _dimension(d: NumberLike) -> int:
    require_default_modes()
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
    exact_step = parameters.of_kind("depth", size, x0=x0).x0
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
        pair = parameters.of_kind("depth", d, x0=x0, epsilon=epsilon)
        with precision(128):
            return float(best_clip(crossings(pair.factor), d, parity_width(pair.law)()))
    if x0 is not None or epsilon is not None:
        raise InputError("x0 and epsilon only choose the default clip: give them or clip, not both")
    level = parameters.positive("clip", clip)
    if 2 * level >= 1:
        raise InputError(f"clip must be less than 1/2, not {quoted(clip)}")
    return float(level)


def _clipping_network(d: int, a: float, factor: Factor) -> Network:
    """L12's network, which has a slope of width 2a at each crossing t."""
    neighbours = pairwise(zip(*factor, strict=True))
    crossings = [float(c + e) / 2 for (c, v), (e, w) in neighbours if v * w < 0]
    if len(crossings) * d * d > 16 * MAX_NETWORK_D**2:
        raise InputError(
            f"dense weights for d = {d} and {len(crossings)} changes of sign are past the limit of "
            "256 MB"
        )
    # A coordinate has (x−t+a)₊ − (x−t−a)₊, or with the sign −1, (t−x−a)₊ − (t−x+a)₊.
    odd = len(crossings) % 2
    signs = np.where(np.arange(d) < (d // 2 if odd else d), 1.0, -1.0)
    slopes = np.resize([1.0, -1.0] if odd else [-1.0, 1.0], len(crossings))
    return Network(
        theta=_axes(signs, 2 * len(crossings)),
        b=np.outer(signs, np.add.outer(crossings, [-a, a])).ravel(),
        W=np.tile(np.outer(slopes, [1, -1]).ravel(), (1, d)),
        W0=np.array([0 if odd else d // 2 * 2 * a]),
        w=np.ones(1),
    )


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
    return _clipping_network(size, _clip(size, clip, x0, epsilon), PAPER_FACTOR)


def witness_network(certificate: Certificate) -> Network:
    """The ReLU network behind a depth certificate's lower bound on D₃, or a network file's own."""
    if not isinstance(certificate, Certificate):
        raise InputError(f"expected a certificate, not {type(certificate).__name__}")
    if certificate.kind == "network":
        own = certificate.parameters
        activation = own.activation or "relu"
        return Network.from_weights(own.weights, activation=activation, c_minus=own.c_minus)
    if certificate.kind != "depth" or certificate.d == "all":
        raise InputError("only a depth certificate for one d, or a network's, holds a network")
    witness, d = certificate.witness, _dimension(certificate.parameters.d)
    if witness.network is not None:
        return Network.from_weights(witness.network)
    if witness.neuron_bias is None:
        return _clipping_network(d, float(witness.clip), certificate.parameters.factor)
    # The paper's factor is odd, so its alternating neuron is the diagonal one.
    signs, root = [1, -1] if certificate.parameters.centres else [1], d**0.5
    theta, b = np.resize(signs, (1, d)) / root, np.array([float(witness.neuron_bias) / root])
    return Network(theta, b, np.ones((1, 1)), np.zeros(1), np.ones(1))
