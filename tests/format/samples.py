"""A small certificate of every shape."""

from functools import cache

import certsep

TWO_LAYERS = certsep.Network([[1, -2], [0.5, 0.25]], [0.5, -1], w=[1, -3], w0=2)
THREE_LAYERS = certsep.Network([[1, -2], [0.5, 0.25]], [0.5, -1], [[1, -1]], [0.25], [2])
FACTOR = {"centres": [0, 1, 3], "masses": [1, -3, 2]}
SAMPLES = {
    "kappa": lambda: certsep.certify("kappa"),
    "depth": lambda: certsep.certify("depth", 3, claims=["D2 < 1/d", "2*D2 > D3 + 1"]),
    "depth-own": lambda: certsep.certify("depth", 5, sigma=2, c_minus="-0.1"),
    "depth-all": lambda: certsep.certify("depth", "all", claims=["D3 > 2*D2", "D2 > 1"]),
    "features": lambda: certsep.certify("features", 12),
    "features-own": lambda: certsep.certify("features", 4, sigma=5, ell="1/2", c_minus="-0.1"),
    "features-all": lambda: certsep.certify("features", "all"),
    "integral": lambda: certsep.certify_integral("parity", 3, [1, -2, 2], "1/2", claims="value<1"),
    "integral-sine": lambda: certsep.certify_integral("sine", 1, b=1, ell=2, power=2, c_minus=3),
    "two-layers": lambda: certsep.certify_network("sine", TWO_LAYERS, c_minus="-0.01"),
    "three-layers": lambda: certsep.certify_network("parity", THREE_LAYERS, claims="gap < 9"),
    "kappa-factor": lambda: certsep.certify("kappa", **FACTOR),
    "depth-factor": lambda: certsep.certify("depth", 3, claims="D2 < kappa", **FACTOR),
    "features-ntk": lambda: certsep.certify("features", 3, also="DNTK"),
    "smooth": lambda: certsep.certify_network(
        "parity", TWO_LAYERS, activation="tanh", also="D2,D3", name="критик", **FACTOR
    ),
}


@cache
def sample(name):
    return SAMPLES[name]()
