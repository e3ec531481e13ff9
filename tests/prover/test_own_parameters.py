"""The distances at any σ, ℓ and leak, against their definitions."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep import strategies
from tests.profiles import costly, deep_only

from . import oracles
from .oracles import climb, has_digits, holds, mp, real

widths = st.fractions(Fraction(1, 20), 3, max_denominator=20)
GAUSS = np.polynomial.legendre.leggauss(120)
leaks = st.sampled_from([0, Fraction(-1, 100), Fraction(-1, 2), Fraction(-99, 100)])
scales = st.builds(lambda m, e: m * Fraction(10) ** e, st.integers(1, 10), st.integers(-9, 8))


def verified(*arguments, **options):
    certificate = certsep.certify(*arguments, **options)
    assert certsep.verify(certificate).ok
    return certificate.quantities


@given(st.integers(1, 15), widths, leaks)
@example(2, Fraction(1, 10), 0)
def test_even_d_is_the_sum_over_centres(half, sigma, c):
    found = verified("depth", 2 * half, sigma=sigma, c_minus=c)
    assert holds(found["two_layer"], abs(oracles.parity([1] * 2 * half, 0, sigma, 1, c)))
    assert has_digits(found["two_layer"], 30)
    assert real(found["three_layer"].lower) >= real(found["two_layer"].lower) * real(1 + c) * 0.999


@costly
@given(st.integers(2, 5).flatmap(strategies.directions), strategies.biases(2), widths, leaks)
@example([1, 1, 1], 1, Fraction(1, 20), 0)
@example([1, 1, 1], 0, Fraction(15, 8), 0)
@example([1, 1, 1], 1, Fraction(1, 2), Fraction(-1, 2))
def test_no_local_optimum_beats_the_parity_distance(theta, b, sigma, c):
    d, norm = len(theta), math.hypot(*theta)
    found = certsep.certify("depth", d, sigma=sigma, c_minus=c).quantities["two_layer"]

    def size(direction, bias):
        mirror = [-entry for entry in direction]
        halves = (
            oracles.rough_parity(*n, float(sigma)) for n in ((direction, bias), (mirror, -bias))
        )
        return abs(next(halves) + float(c) * next(halves))

    best = climb(lambda p: size(p[1:], p[0]), [float(b), *(entry / norm for entry in theta)])
    assert best <= float(found.upper) + 1e-13
    diagonal = max(climb(lambda p: size([1] * d, p[0]), [start]) for start in (0, 0.6))
    assert float(found.lower) == pytest.approx(diagonal, rel=5e-3, abs=1e-10)
    # L7's bounds drift apart with σ, to a factor of √e at d = 3. The upper one is never passed.
    assert sigma > 1.8 or float(found.upper) <= 1.3 * float(found.lower)
    neighbours = [
        abs(oracles.parity([1] * n, 0, real(sigma) * mp.sqrt(mp.mpf(d) / n), 1, c)) * mp.sqrt(n)
        for n in (d - d % 2, d + d % 2)
    ]
    assert real(found.upper) <= mp.sqrt(mp.fprod(neighbours) / d) * (1 + mp.mpf(10) ** -29)


def sine_neuron(theta1, b, sigma, ell, c):
    """The gaps at each θ₁ and b. Given y = ⟨θ,x⟩, the mean of sin ℓx₁ is a damped sin ℓθ₁y."""
    nodes, weights = GAUSS
    theta1, b, reach = np.asarray(theta1)[:, None, None], np.asarray(b)[:, None], 9 / sigma
    kink, total = b.clip(-reach, reach), 0
    for end, slope in ((reach, 1), (-reach, c)):
        y = (end + kink + (end - kink) * nodes) / 2
        density = sigma * np.exp(-((sigma * y) ** 2) / 2) / math.sqrt(math.tau)
        factor = slope * abs(y - b) * density * abs(end - kink) * weights
        total += (factor * np.sin(ell * theta1 * y)).sum(axis=2)
    return total * np.exp((ell / sigma) ** 2 * (theta1[:, 0] ** 2 - 1) / 2)


frequencies = st.fractions(Fraction(1, 10), 6, max_denominator=20)


@costly
@given(st.integers(2, 12), widths, frequencies, leaks)
@example(4, Fraction(1, 5), 5, 0)
@example(2, 2, Fraction(1, 10), Fraction(-1, 2))
@example(3, 1, 1, Fraction(-1, 100))
def test_mmd_is_the_quadrature_of_7(d, sigma, k, c):
    found = verified("features", d, sigma=sigma, ell=k * sigma, c_minus=c)["mmd"]
    nodes, weights = np.polynomial.legendre.leggauss(60)
    angles = (nodes + 1) * math.pi / 4
    on_sphere = weights * np.sin(angles) ** (d - 2)
    b = np.linspace(-8, 8, 201)
    normal = np.exp(-b * b / 2)
    g = sine_neuron(np.cos(angles), b, float(sigma), float(k * sigma), float(c))
    mean = on_sphere @ g**2 @ normal / (on_sphere.sum() * normal.sum())
    assert float(found) == pytest.approx(math.sqrt(mean), rel=1e-9, abs=0)
    assert has_digits(found, 30)


@given(st.integers(2, 12), widths, frequencies, leaks)
@example(2, 1, Fraction(13, 10), 0)
@example(2, Fraction(1, 20), Fraction(1, 10), Fraction(-1, 2))
@example(2, 1, Fraction(1, 10), Fraction(-1, 2))
def test_the_sine_distances_are_the_suprema(d, sigma, k, c):
    found = verified("features", d, sigma=sigma, ell=k * sigma, c_minus=c)
    pair = float(sigma), float(k * sigma), float(c)
    b = np.linspace(-10, 10, 201) / pair[0]
    assert abs(sine_neuron([0.2, 0.6, 0.9, 0.99], b, *pair)).max() < float(found["two_layer"])

    def supremum(weight, b=b):
        for _ in range(7):
            sizes = abs(sine_neuron([1], b, *pair)[0]) * weight(b)
            b = b[sizes.argmax()] + np.linspace(-1, 1, 21) * (b[1] - b[0])
        return sizes.max()

    assert supremum(np.ones_like) == pytest.approx(float(found["two_layer"]), rel=1e-9, abs=0)
    assert has_digits(found["two_layer"], 30)
    with_bias = supremum(lambda b: 1 / np.hypot(1, b))
    assert 1 - 1e-9 <= with_bias / float(found["two_layer_with_bias"].lower) <= 1.001
    assert with_bias <= float(found["two_layer_with_bias"].upper)
    best = real(found["best_bias"].lower) if "best_bias" in found else -20 / real(sigma)
    assert holds(found["two_layer"], oracles.sine([1], best, sigma, k * sigma, 1, c))


def assert_complete(kind, d, digits, **options):
    found = verified(kind, d, digits, **options)
    assert found["two_layer"].lower > 0
    if kind == "features" or d % 2 == 0:
        assert found["two_layer"].digits >= digits
    if kind == "features":
        assert found["mmd"].lower <= found["two_layer"].upper
        assert found["mmd"].lower == 0 or found["mmd"].digits >= digits
        assert found["two_layer_with_bias"].lower > 0
    else:
        assert found["three_layer"].lower > 0
        assert found["network_gap"].lower >= 0


@given(strategies.dimensions(), scales, scales, leaks, st.integers(1, 60))
def test_the_whole_range_is_certified_and_verified(d, sigma, ell, c, digits):
    assert_complete("depth", d, digits, sigma=sigma, c_minus=c)
    assert_complete("features", d, digits, sigma=sigma, ell=ell, c_minus=c)


@deep_only
@pytest.mark.parametrize("d", [2, 3, 12, 13, 24, 25, 1001, 10**6, 10**9 - 1, 10**9])
def test_a_grid_with_its_corners(d):
    values = ["1e-9", "1e-4", "0.01", "0.2", "1", "1.3", "7", "100", "1e4", "1e9"]
    for sigma in values:
        assert_complete("depth", d, 30, sigma=sigma)
    for sigma, ell in product([None, *values], repeat=2):
        assert_complete("features", d, 30, sigma=sigma, ell=ell)


def test_past_the_limit_on_work_the_kernels_distance_starts_at_0():
    found = verified("features", 10**9, sigma=1, ell="22360.68")
    assert found["mmd"].lower == 0 < found["mmd"].upper < found["two_layer"].lower


def test_the_papers_claims_are_left_out():
    for kind, options in [
        ("depth", {"sigma": "0.1"}),
        ("depth", {"c_minus": "-0.01"}),
        ("features", {"ell": 1}),
    ]:
        certificate = certsep.certify(kind, 30, claims="D2 < 1", **options)
        assert [claim.id for claim in certificate.claims] == [f"{kind}.separation", "own.1"]


@given(st.integers(2, 9), leaks.filter(bool))
def test_a_leaky_network_reaches_the_bound_on_d3(d, c):
    """Each ReLU is (a(y) − c·a(−y))/(1−c²), which is checked here on samples."""
    plain = certsep.certify("depth", d)
    network, c = certsep.witness_network(plain), float(c)
    halves = np.array([1, -c]) / (1 - c * c)
    inner = np.kron(halves, network.W)
    leaky = certsep.Network(
        np.vstack([network.theta, -network.theta]),
        np.r_[network.b, -network.b],
        np.vstack([inner, -inner]),
        np.r_[network.W0, -network.W0],
        np.kron(halves, network.w),
    )
    x = certsep.sample("parity", "mu", d, 100, seed=0)
    assert leaky(x, c) == pytest.approx(network(x), abs=1e-9)
    reached = float(plain.quantities["three_layer"].lower) * network.path_norm() / leaky.path_norm()
    bound = certsep.certify("depth", d, c_minus=c).quantities["three_layer"].lower
    assert float(bound) == pytest.approx(reached, rel=1e-9)
