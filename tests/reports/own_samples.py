"""Accepted certificates with own claims and own parameters, and of integrals and networks."""

from fractions import Fraction
from functools import cache

import numpy as np

import certsep

LONG_CLAIM = "-(" + " + ".join(f"{n}.123456789*sqrt(D2 + {n})" for n in range(1, 20)) + ") < 0"
TOWER = "D2 < 1 + " + "^".join("1" * 20)
NAMES = ["$a_b$ & 50% \\x `|-- *y*", "模型 é ß α Ж 😀 ǫ", "=1+1", "w" * 200, "net-10", "net-9"]
FACTORS = [
    {"centres": "-1,0,2", "masses": "1,-3,2"},
    {"centres": "-5/2,-3/2,-1/2,1/2,3/2,5/2", "masses": "-1,-1,1,-1,1,1"},
]


def network(seed, d=2, layers=2):
    rng = np.random.default_rng(seed)
    shapes = [(2, d), *[(2, 2)] * (layers - 2), (1, 2)]
    return certsep.Network.from_layers((rng.normal(size=s), rng.normal(size=s[0])) for s in shapes)


@cache
def own():
    """Lists of certificates, by what they show."""
    certify, integral, gap = certsep.certify, certsep.certify_integral, certsep.certify_network
    shared = ["D2 <= 1e-6", "D3 >= 1000*D2"]
    floats = {"b": 0.1 + 0.2, "sigma": 1 / 7, "ell": 2 / 3, "c_minus": -1 / 3}
    return {
        "claims": [certify("depth", d, claims=shared) for d in (20, 30, 40, 50)],
        "mixed": [
            certify("depth", 80, claims="D2 <= 1e-10"),
            certify("depth", 80, claims="D2 <= 1e-12"),
            certify("depth", 82, claims=["D3 <= 0.005", LONG_CLAIM, TOWER]),
            certify("depth", 84, claims="+D3 > 0"),
        ],
        "every-d": [
            certify("depth", "all", claims=["D3 >= 1000*D2", "D2 >= 1/d", "D2 <= 0.8^d/100"]),
            certify("features", "all"),
        ],
        "sigmas": [
            *(certify("depth", 4, sigma=sigma) for sigma in ("0.05", "0.1", "1/3", "1")),
            certify("depth", 4, c_minus="-1/7"),
            *(certify("features", 3, sigma="0.2", ell=ell) for ell in (1, 2)),
        ],
        "extreme": [
            certify("features", 10**9, sigma="1e9", ell="1e9"),
            certify("features", 2, sigma="1e-9", ell=Fraction(10**90 + 1, 3 * 10**90)),
        ],
        "biases": [integral("sine", 2, b=f"{b}/2", claims="value > 0") for b in range(-8, 9)],
        "decay": [integral("parity", d, b="1/10", digits=6) for d in (2, 3, 4, 10, 20, 40, 41)],
        "directions": [
            integral("sine", 2, (-3, 4), digits=6),
            integral("sine", 2, (4, 3), digits=6, power=2, b=1),
            *(integral("sine", 50, (*range(1, 50), last), digits=6) for last in (7, 8)),
        ],
        "floats": [
            integral("sine", 2, digits=6, **{name: k * x for name, x in floats.items()})
            for k in (1, 1.1)
        ],
        "factors": [
            *(certify("depth", d, **given) for d in (4, 9, 20) for given in ({}, *FACTORS)),
            *(certify("depth", "all", **given) for given in ({}, FACTORS[1])),
        ],
        "kappas": [certify("kappa", **given) for given in ({}, *FACTORS)],
        "named": [gap("parity", network(n, 4), name=name) for n, name in enumerate(NAMES)],
        "beside": [
            gap("parity", network(seed, d, layers), name=f"net-{seed}", also="D2,D3")
            for seed, d, layers in ((1, 4, 2), (2, 3, 3), (3, 4, 2))
        ],
        "networks": [
            *(gap("parity", network(seed), claims="abs(gap) < 0.1") for seed in range(3)),
            gap("parity", network(3, layers=3)),
        ],
    }
