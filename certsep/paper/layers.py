"""The two functions of one variable that make the paper's network, read from its weights."""

from typing import cast

import numpy as np

from ..inputs.arrays import Floats
from ..inputs.network import Network
from ..inputs.parameters import NumberLike
from .networks import paper_network


def first_layer(x0: NumberLike, x: Floats) -> Floats:
    """f₁ of (23), as corrected: what the first coordinate adds to the first neuron above it."""
    network = paper_network(2, x0)
    weights = cast(Floats, network.W)[0] * network.theta[:, 0]
    return np.asarray(Network(network.theta[:, :1], network.b, w=weights)(x[:, None]))


def second_layer(d: int, x: Floats) -> Floats:
    """f₂ of (24) or (25). Each neuron of the second layer takes the sum of the f₁, or minus it."""
    network = paper_network(d)
    weights, biases = cast(Floats, network.W), cast(Floats, network.W0)
    signs = weights[:, :1] / weights[0, 0]
    return np.asarray(Network(signs, -biases, w=network.w, w0=network.w0)(x[:, None]))
