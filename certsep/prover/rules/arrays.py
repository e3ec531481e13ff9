"""A network's weights as arrays of doubles, and its path norms in them (L47.2)."""

from typing import Any, NamedTuple

import numpy as np
from flint import arb

from ..arithmetic import wide
from ..arithmetic.balls import power_of_two
from ..arithmetic.elementary import ROUNDOFF, Floats
from .path_norms import Layers


def doubles(numbers: Any) -> Floats:
    """The same numbers, in an array."""
    array = np.asarray(numbers, dtype=np.float64)
    if array is not numbers and (array != np.array(numbers, object)).any():
        raise ArithmeticError("a weight is not a double")
    return array


class Arrays(NamedTuple):
    """The parts of `Layers`."""

    theta: Floats
    b: Floats
    layers: list[tuple[Floats, Floats]]
    w: Floats
    w0: float

    @classmethod
    def of(cls, network: Layers) -> "Arrays":
        """Arrays of doubles are taken as they are."""
        layers = [(doubles(W), doubles(W0)) for W, W0 in network.layers]
        theta, b, w, w0 = map(doubles, (network.theta, network.b, network.w, network.w0))
        return cls(theta, b, layers, w, float(w0))


def quick_path_norm(network: Arrays, with_bias: bool = True) -> arb:
    """`path_norm`, to about twelve digits. It is exactly 0 if the norm is."""
    norms = wide.lengths(network.theta, network.b if with_bias else None)
    count = wide.roundings(network.theta.shape[1])
    for W, W0 in (*network.layers, (network.w[None], np.array([network.w0]))):
        norms = wide.weighted(W, W0 if with_bias else None, norms)
        count += wide.roundings(W.shape[1])
    factor = arb(0, count * ROUNDOFF).exp()
    return factor * float(norms.mantissas[0]) * power_of_two(int(norms.exponents[0]))
