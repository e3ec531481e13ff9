"""The explicit weights against (1), (2), (23) to (26), L12 and the certificates."""

import math
import tracemalloc
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import ctx
from hypothesis import example, given
from hypothesis import strategies as st

from certsep import InputError, certify, witness_network
from certsep.format.pairs import PAPER_FACTOR
from certsep.paper.networks import MAX_NETWORK_D, Network, one_neuron_network, paper_network
from certsep.paper.samplers import sample
from certsep.prover.arithmetic.balls import ball, precision
from certsep.prover.pairs.product.three_layer import clipping_bound, crossings
from tests.profiles import deep_only

from .oracles import CENTRES

dimensions = st.integers(2, 40)
seeds = st.integers(0, 2**32)
below_quarter = st.integers(1, 249).map(lambda n: Fraction(n, 1000))


def relu(x):
    return np.maximum(x, 0)


def f1(x, x0):
    total = 0
    for c in CENTRES:
        rising = relu(x - (c - 2 * x0)) - relu(x - (c - x0))
        total += np.sign(c) / x0 * (rising - relu(x - (c + x0)) + relu(x - (c + 2 * x0)))
    return total


def f2(x, d):
    if d % 2 == 0:
        teeth = sum((-1) ** i * (relu(x - 2 * i) + relu(-x - 2 * i)) for i in range(1, d // 2))
        return 1 - abs(x) - (-1) ** (d // 2) * (relu(x - d) + relu(-x - d)) - 2 * teeth
    teeth = sum((-1) ** i * (relu(-x - 2 * i - 1) - relu(x - 2 * i - 1)) for i in range(d // 2))
    return x + (-1) ** (d // 2) * (relu(-x - d) - relu(x - d)) + 2 * teeth


def points(d, spread, seed):
    """Near the centres, with every share of positive coordinates, and far from them."""
    rng = np.random.default_rng(seed)
    signs = np.where(rng.random((60, d)) < np.linspace(0, 1, 60)[:, None], 1, -1)
    near = signs * rng.choice([0.5, 1.5], (60, d)) + rng.normal(0, spread, (60, d))
    return np.vstack([near, rng.uniform(-3, 3, (20, d))])


@given(dimensions, below_quarter, seeds)
@example(2, Fraction(1, 8), 0)
@example(3, Fraction(1, 8), 0)
def test_the_weights_reproduce_26(d, x0, seed):
    network, x = paper_network(d, x0), points(d, float(x0), seed)
    assert network(x) == pytest.approx(f2(f1(x, float(x0)).sum(axis=1), d), abs=1e-8)
    assert network.widths == (16 * d, d + 2 + d % 2)
    assert network.path_norm(bias=False) == pytest.approx(float(32 * d * (d + d % 2) / x0))
    norm = certify("depth", d, x0=x0).quantities["path_norm"]
    assert network.path_norm() == pytest.approx(float(norm.lower), rel=1e-13)


@given(dimensions, st.floats(0.001, 0.499), seeds)
def test_the_weights_reproduce_g(d, a, seed):
    network, x = one_neuron_network(d, a), points(d, 0.3, seed)
    assert network(x) == pytest.approx(relu(x.clip(-a, a).sum(axis=1) - a * (d % 2)), abs=1e-12)
    assert network.widths == (2 * d, 1)
    assert network.path_norm() == pytest.approx(2 * d * math.hypot(1, a), rel=1e-13)


@given(dimensions, below_quarter, below_quarter)
def test_the_default_clip_is_the_witness(d, x0, epsilon):
    for options in ({}, {"x0": x0, "epsilon": epsilon}):
        clip = certify("depth", d, **options).witness.clip
        assert set(abs(one_neuron_network(d, **options).b)) == {float(clip)}


@pytest.mark.parametrize("d", range(2, 7))
def test_the_gaps_without_noise(d):
    centres = np.array(list(product(CENTRES, repeat=d)))
    signs = np.sign(centres.prod(axis=1))
    assert paper_network(d)(centres) == pytest.approx((-1) ** (d // 2) * signs, abs=1e-11)
    gap = 2 * np.mean(signs * one_neuron_network(d, "1/4")(centres))
    assert gap == pytest.approx(-((-1) ** (d // 2)) * math.comb(d - 2, d // 2 - 1) / 2**d)


def sampled_gap(network, n, sigma):
    """The estimate, and five standard errors."""
    rng = np.random.default_rng(network.d)
    mu, nu = (
        network(sample("parity", which, network.d, n, sigma=sigma, seed=rng))
        for which in ("mu", "nu")
    )
    return abs(mu.mean() - nu.mean()), 5 * math.sqrt((mu.var() + nu.var()) / n)


@pytest.mark.parametrize(
    ("d", "x0", "epsilon"),
    [(2, "1/8", "1/8"), (3, "1/8", "1/8"), (5, "1/5", "1/50"), (12, "1/8", "1/8")],
)
def test_the_gaps_on_samples_agree_with_the_certificate(d, x0, epsilon):
    certificate = certify("depth", d, x0=x0, epsilon=epsilon)
    quantities = certificate.quantities
    sigma = quantities["sigma"].lower
    gap, error = sampled_gap(paper_network(d, x0), 10_000, sigma)
    assert float(quantities["network_gap"].lower) - error <= gap <= 2 + 1e-9
    assert error < 0.02

    neuron = one_neuron_network(d, x0=x0, epsilon=epsilon)
    gap, error = sampled_gap(neuron, 200_000, sigma)
    with precision(64):
        bound = clipping_bound(crossings(PAPER_FACTOR), d, ball(sigma), certificate.witness.clip)
    assert float(bound) <= float(quantities["three_layer"].lower) * (1 + 1e-12)
    certified = float(bound) * neuron.path_norm()
    assert certified - error <= gap <= 1.15 * certified + error
    assert error < 0.15 * certified


@pytest.mark.parametrize(
    ("d", "options", "widths"),
    [
        (2, {}, (1, 1)),
        (3, {}, (5, 1)),
        (4, {}, (6, 1)),
        (4, {"sigma": "0.15"}, (6, 1)),
        (3, {"sigma": "0.8"}, (1, 1)),
        *(pytest.param(d, {}, (d + 2, 1), marks=deep_only) for d in range(5, 14)),
        pytest.param(14, {}, (28, 1), marks=deep_only),
    ],
)
def test_the_witness_network_reaches_the_certified_bound(d, options, widths):
    certificate = certify("depth", d, **options)
    network, quantities = witness_network(certificate), certificate.quantities
    assert network.widths == widths
    gap, error = sampled_gap(network, 100_000 if d < 5 else 3_000_000, quantities["sigma"].lower)
    certified = float(quantities["three_layer"].lower) * network.path_norm()
    assert certified - error <= gap <= 1.15 * certified + error
    assert error < 0.25 * certified


@given(st.integers(1, 4), st.integers(1, 4), st.integers(1, 4), seeds)
def test_any_weights_follow_1_and_2(d, m1, m2, seed):
    rng = np.random.default_rng(seed)
    shapes = (m1, d), m1, (m2, m1), m2, m2, None, d
    theta, b, W, W0, w, w0, x = (rng.normal(size=shape) for shape in shapes)
    value, with_bias, without = w0, abs(w0), 0
    for i in range(m2):
        value += w[i] * relu(sum(W[i, j] * relu(theta[j] @ x - b[j]) for j in range(m1)) + W0[i])
        with_bias += abs(w[i] * W0[i])
        for j in range(m1):
            with_bias += abs(w[i] * W[i, j]) * math.hypot(*theta[j], b[j])
            without += abs(w[i] * W[i, j]) * math.hypot(*theta[j])
    network = Network(theta.tolist(), b, W, W0, w, w0)
    assert isinstance(network(x.tolist()), float)
    assert [network(x), *network([x])] == pytest.approx([value, value])
    assert network(np.empty((0, d))).shape == (0,)
    assert [network.path_norm(), network.path_norm(False)] == pytest.approx([with_bias, without])


def test_many_samples_take_little_memory():
    network, x = paper_network(4), sample("parity", "mu", 4, 200_000, seed=0)
    tracemalloc.start()
    try:
        values = network(x)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30e6  # the first layer alone would take 102 MB
    assert np.abs(values - f2(f1(x, 1 / 8).sum(axis=1), 4)).max() < 1e-11


def test_the_limits_are_usable():
    x = points(MAX_NETWORK_D, 1e-6, 0)[::10]
    expected = f2(f1(x, 1e-6).sum(axis=1), MAX_NETWORK_D)
    assert paper_network(MAX_NETWORK_D, "1e-6")(x) == pytest.approx(expected, abs=1e-3)


def test_repr_and_precision():
    expected = repr(one_neuron_network(12))
    with precision(7):
        assert repr(one_neuron_network(12)) == expected
        assert ctx.prec == 7
    assert repr(paper_network(3)) == "<Network d = 3, widths (48, 6), path norm 4523>"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: paper_network(1001), "limit of 1,000 "),
        (lambda: one_neuron_network("1e12"), "limit of 1,000 "),
        (lambda: paper_network(1), "at least 2"),
        (lambda: paper_network(2.5), "whole number"),
        (lambda: paper_network(4, "1/4"), "x0 must be strictly between"),
        (lambda: paper_network(4, "1e-7"), "limit of 1e-6"),
        (lambda: one_neuron_network(4, 0.5), "less than 1/2"),
        (lambda: one_neuron_network(4, 0), "positive"),
        (lambda: one_neuron_network(4, math.nan), "clip must be a number"),
        (lambda: one_neuron_network(4, epsilon=1), "epsilon must be strictly between"),
        (lambda: one_neuron_network(4, 0.3, x0=0.1), "not both"),
        (lambda: paper_network(2)(np.zeros((2, 3))), r"shape \(2,\) or \(n, 2\)"),
        (lambda: paper_network(2)(1.0), "shape"),
        (lambda: paper_network(2)([1j, 0]), "floats or integers"),
        (lambda: paper_network(2)([[1, 2], [3]]), "one length"),
        (lambda: witness_network(certify("features", 3)), "holds a network"),
        (lambda: witness_network(certify("depth", 1001)), "limit of 1,000 "),
        (lambda: witness_network("depth-3.json"), "expected a certificate"),
        (lambda: Network([1], [0], [[1]], [0], [1]), "matrices"),
        (lambda: Network([[1]], [0, 0], [[1]], [0], [1]), "b must have the shape"),
        (lambda: Network([[1]], [0], [[1, 1]], [0], [1]), "W must have the shape"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        call()
    assert "\n" not in str(refusal.value)
