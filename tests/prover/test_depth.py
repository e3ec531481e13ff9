"""Three layers win from d = 3, and no depth beats the ceiling."""

from decimal import Decimal
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from tests.profiles import DEEP, costly

from .oracles import real


def test_the_separation_verifies():
    for d in range(3, 1001 if DEEP else 16):
        certificate = certsep.certify("depth", d)
        assert certsep.verify(certificate).ok
        least = {3: "1.03", 4: "1.12"}.get(d, "1.11")
        assert certificate.claim("depth.separation").factor >= Decimal(least)


@pytest.mark.parametrize("digits", [30, 100])
def test_at_d_2_three_layers_do_as_well_as_two(digits):
    certificate = certsep.certify("depth", 2, digits)
    assert certificate.claim("depth.separation").verdict == "refuted"
    found = certificate.quantities
    assert 1 - real(found["three_layer"].lower) / real(found["two_layer"].upper) < 10.0**-digits
    assert certsep.verify(certificate).ok


@pytest.mark.parametrize("d", [3, 4, 5, 8, 13])
def test_the_witness_networks_own_certificate_gives_the_bound(d):
    certificate = certsep.certify("depth", d)
    found = certsep.certify_network("parity", certsep.witness_network(certificate)).quantities
    size = min(abs(real(found["gap"].lower)), abs(real(found["gap"].upper)))
    bound = real(certificate.quantities["three_layer"].lower)
    # A network's own file has L46's bounds, which are a little tighter than L30's.
    assert 1 <= size / real(found["path_norm"].upper) / bound < 1.02


@costly
@given(st.integers(2, 4), st.integers(2, 3), st.sampled_from([0, -0.3]), st.integers(0, 2**32))
def test_no_local_optimum_of_any_depth_beats_the_ceiling(d, hidden_layers, c, seed):
    """L13 holds for each value of the noise, and so for a mean over a few."""
    rng = np.random.default_rng(seed)
    centres = np.array(list(product([-1.5, -0.5, 0.5, 1.5], repeat=d)))
    masses = 2 * np.sign(centres.prod(axis=1)) / 4**d
    points = centres + rng.choice([0, 0.1, 0.5]) * rng.normal(size=(2, 1, d))
    sizes = [d, *rng.integers(1, 6, hidden_layers), 1]

    def ratio(layers):
        x, norms = points, None
        for layer in layers:
            weights, bias = layer[:-1], layer[-1]
            y = x @ weights + bias
            x = np.maximum(y, 0) + c * np.maximum(-y, 0)
            norms = np.linalg.norm(weights, axis=0) if norms is None else norms @ abs(weights)
        return abs((y[..., 0] @ masses).mean()) / norms[0]

    layers = [rng.normal(size=(m + 1, n)) for m, n in pairwise(sizes)]
    best = ratio(layers)
    for step in np.geomspace(1, 0.01, 1500):
        trial = [x + step * rng.normal(size=x.shape) * (rng.random(x.shape) < 0.3) for x in layers]
        if (value := ratio(trial)) >= best:
            best, layers = value, trial
    assert best <= 6 * (1 + (5**0.5 - 1.4) / d) / (d * 20**0.5)
