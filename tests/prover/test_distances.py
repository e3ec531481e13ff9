"""The certified distances against their definitions as suprema and means."""

import math
from functools import cache

import numpy as np
import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import strategies
from certsep.prover.arithmetic.balls import precision
from certsep.prover.pairs.constants import sine_sigma
from certsep.prover.pairs.sine.mmd import asymptotic_series, power_series

from . import oracles
from .oracles import climb, holds, mp, real


@cache
def quantities(kind, d):
    return certsep.certify(kind, d).quantities


@given(strategies.dimensions(), strategies.parity_parameters(), strategies.parity_parameters())
def test_sigma_solves_the_papers_equation(d, x0, epsilon):
    sigma = certsep.certify("depth", d, x0=x0, epsilon=epsilon).quantities["sigma"]
    assert holds(sigma, oracles.parity_sigma(d, x0, epsilon))
    assert holds(quantities("features", d)["sigma"], oracles.sine_sigma(d))


@given(
    st.sampled_from(["depth", "features"]),
    strategies.dimensions(2, 14),
    strategies.biases(),
    st.data(),
)
def test_no_neuron_beats_the_distance(kind, d, b, data):
    theta = data.draw(strategies.directions(d, zeros=kind == "features"))
    value = certsep.integral("parity" if kind == "depth" else "sine", d, theta, b)
    bound = quantities(kind, d)["two_layer"].upper
    assert value.lower <= bound
    assert value.upper.copy_negate() <= bound


@given(st.integers(2, 4).flatmap(strategies.directions), strategies.biases(2))
def test_no_local_optimum_beats_the_parity_distance(theta, b):
    found = quantities("depth", len(theta))
    sigma, norm = float(found["sigma"].upper), math.hypot(*theta)
    start = [float(b), *(entry / norm for entry in theta)]
    best = climb(lambda p: abs(oracles.rough_parity(p[1:], p[0], sigma)), start)
    assert best <= float(found["two_layer"].upper) * (1 + 1e-12)


@pytest.mark.parametrize("d", [2, 3, 4, 5])
def test_the_lower_bound_is_the_optimum_on_the_diagonal(d):
    found = quantities("depth", d)
    sigma = float(found["sigma"].upper)
    best = max(
        climb(lambda p: abs(oracles.rough_parity([1] * d, p[0], sigma)), [b]) for b in (0, 0.5, 1)
    )
    assert float(found["two_layer"].lower) == pytest.approx(best, rel=2e-3 if d % 2 else 1e-9)


@given(strategies.dimensions(2, 10**6), st.integers(-7, 7))
def test_no_peak_beats_the_sine_distance(d, peak):
    found = quantities("features", d)
    sigma, ell = oracles.sine_sigma(d), mp.sqrt(d)

    def size(b):
        return abs(oracles.sine([1], b, sigma, ell))

    with mp.workdps(40):
        # Vertices of parabolas close in on the peak.
        b = (peak + 0.5) * mp.pi / ell
        for step in (0.1 / ell, 1e-3 / ell, 1e-6 / ell):
            left, middle, right = size(b - step), size(b), size(b + step)
            b += step * (right - left) / (2 * (2 * middle - left - right))
        assert size(b) <= real(found["two_layer"].upper)
        assert size(b) / mp.hypot(1, b) <= real(found["two_layer_with_bias"].upper)


@given(strategies.dimensions())
def test_the_best_bias_attains_the_sine_distance(d):
    found = quantities("features", d)
    b = real(found["best_bias"].lower)
    value = abs(oracles.sine([1], b, oracles.sine_sigma(d), mp.sqrt(d)))
    assert holds(found["two_layer"], value)
    assert abs(value / mp.hypot(1, b) / real(found["two_layer_with_bias"].lower) - 1) < 1e-29


@pytest.mark.parametrize("d", [2, 3, 7, 20])
def test_mmd_is_the_root_mean_square_of_g(d):
    """Quadrature of (7) over the angle to e₁ and over b, with g from its Fourier integral."""
    sigma, ell = float(quantities("features", d)["sigma"].upper), math.sqrt(d)
    nodes, weights = np.polynomial.legendre.leggauss(120)
    angles = (nodes + 1) * math.pi / 2
    angle_weights = weights * np.sin(angles) ** (d - 2)
    b, b_weights = np.polynomial.hermite_e.hermegauss(160)
    t = (np.arange(600) + 0.5) * 0.025
    a = ell * np.cos(angles) / sigma**2
    bumps = np.sinh(np.outer(a, t)) * np.exp(-((t / sigma) ** 2) / 2) / t**2
    g = a[:, None] - 2 / math.pi * 0.025 * bumps @ np.sin(np.outer(t, b))
    mean = angle_weights @ g**2 @ b_weights / (angle_weights.sum() * b_weights.sum())
    expected = math.sqrt(mean) * math.exp(-d / (2 * sigma**2))
    assert float(quantities("features", d)["mmd"].lower) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("d", [60, 101, 300])
def test_the_two_series_for_the_mmd_agree(d):
    with precision(300):
        sigma, ell = sine_sigma(d), arb(d).sqrt()
        first, second = power_series(d, sigma, ell, 0, 30 * d), asymptotic_series(d, sigma, ell, 60)
    assert min(first.rel_accuracy_bits(), second.rel_accuracy_bits()) > 100
    assert first.overlaps(second)
