"""Smooth activations, against quadrature of the activations themselves."""

from fractions import Fraction

import numpy as np
import pytest
from flint import acb, arb
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep.format.activations import SMOOTH
from certsep.prover.activations import kernel_of
from certsep.prover.arithmetic.balls import precision
from certsep.prover.rules.axis import batches

from . import oracles, support
from .oracles import ACTIVATIONS, has_digits, mp, real

names = st.sampled_from(sorted(SMOOTH))
VARIATIONS = {"gelu": 1.5157, "tanh": 2, "sigmoid": 0.5, "softplus": 1, "silu": 1.3994}


def assert_near(found, truth, digits):
    assert real(found.lower) - 1e-26 <= truth <= real(found.upper) + 1e-26
    assert has_digits(found, digits)


@pytest.mark.parametrize("name", SMOOTH)
def test_the_multiplier_and_the_variation_are_those_of_the_second_derivative(name):
    step, a, record = mp.mpf(1) / 8, ACTIVATIONS[name], SMOOTH[name]
    with mp.workdps(40):
        points = [k * step for k in range(-480, 481)]
        bends = [mp.diff(a, t, 2) for t in points]
        s = mp.mpc(0.3, 0.7)
        truth = step * mp.fsum(x * mp.exp(-s * t) for x, t in zip(bends, points, strict=True))
    assert abs(complex(kernel_of(record).multiplier(acb(0.3, 0.7))) - truth) < 1e-12
    assert 0.99 * VARIATIONS[name] < step * mp.fsum(bends, absolute=True) < 1.002 * VARIATIONS[name]
    assert abs(step * mp.fsum(bends) - record.slope) < 1e-12
    assert abs(bends[490] - record.mirror * bends[470]) < 1e-25


@given(names, st.floats(-0.99, 0.99), st.floats(0, 4), st.floats(0, 3), st.floats(0.1, 9))
def test_the_bound_on_a_multiplier(name, share, start, more, scale):
    kernel = kernel_of(SMOOTH[name]).scaled(lambda: arb(scale))
    y = share * min(kernel.strip, 3 * scale)
    with precision(100):
        size = abs(kernel.multiplier(acb(y, -arb(start) - more)))
        assert not size > kernel.bound(arb(y), arb(start))
        assert name == "gelu" or not kernel.bound(arb(1.01 * kernel.strip), arb(0)).is_finite()


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize("own", ["paper", "lopsided", "moved"])
@pytest.mark.parametrize(
    ("theta", "b"), [([1, -2, 0.5], 0.25), ([1.5], -0.75), ([0.25, -0.125], -9), ([3, 1], 0)]
)
def test_a_neuron_on_a_product_pair(name, own, theta, b):
    network, factor = certsep.Network([theta], [b], w=[1], activation=name), support.factor(own)
    truth = oracles.smooth_product(name, theta, Fraction(b), "1/10", factor)
    for digits in (7, 24):
        found = certsep.gap("parity", network, sigma="0.1", digits=digits, **factor._asdict())
        assert found.lower == found.upper == 0 or has_digits(found, digits)
        assert real(found.lower) - 1e-26 <= truth <= real(found.upper) + 1e-26


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize(
    ("theta", "b", "sigma", "ell"),
    [([1, -2, 0.5], 0.25, 1, 1), ([-1.5], -2, "1/2", 2), ([0.5, 0.125], 12, 2, "1/2")],
)
def test_a_neuron_on_the_sine_pair(name, theta, b, sigma, ell):
    network = certsep.Network([theta], [b], w=[1], activation=name)
    found = certsep.gap("sine", network, sigma=sigma, ell=ell, digits=20)
    assert_near(found, oracles.smooth_sine(name, theta, Fraction(b), sigma, ell), 20)


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize("pair", ["parity", "sine"])
def test_neurons_merge_only_where_the_activation_allows(name, pair):
    """A reflection, a multiple, a repeat and a constant, at a bias of 0 too."""
    theta = [[1, 2], [-1, -2], [2, 4], [1, 2], [0, 0], [1, -1], [-1, 1]]
    b, w = [1, -1, 2, 1, 3, 0, 0], [3, 5, 7, 11, 13, 17, -19]
    truth = mp.fsum(
        weight * oracles.smooth_sine(name, row, bias, 1, 1)
        if pair == "sine"
        else weight * oracles.smooth_product(name, row, bias, 1)
        for row, bias, weight in zip(theta, b, w, strict=True)
        if any(row)
    )
    network = certsep.Network(theta, b, w=w, activation=name)
    found = certsep.gap(pair, network, sigma=1, ell=1 if pair == "sine" else None, digits=20)
    assert_near(found, truth, 20)


@pytest.mark.parametrize(("name", "d"), [("tanh", 2), ("sigmoid", 4), ("gelu", 3)])
def test_zero_by_symmetry_is_exact(name, d):
    found = certsep.gap("parity", certsep.Network([range(1, d + 1)], [0], w=[1], activation=name))
    assert found.lower == found.upper == 0


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize("extents", [(1.0, 60), (40, 0.7)], ids=["aliasing", "far nodes"])
def test_a_batch_that_is_starved(monkeypatch, name, extents):
    monkeypatch.setattr(batches.Neurons, "extents", lambda *_: np.array(extents)[:, None])
    arrays = np.array([[0.5, -0.75]]), np.array([0.25]), np.zeros(1)
    (found,) = support.pair(2, "1/10").rough_gaps(kernel_of(SMOOTH[name]), *arrays, 30, map)
    assert oracles.ball_holds(found, oracles.smooth_product(name, [0.5, -0.75], "1/4", "1/10"))


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize("pair", ["parity", "sine"])
def test_dead_and_saturated_neurons_cost_no_digits(name, pair):
    theta = np.array([[1, 0.5], [1e-300, 2e-300], [1e-40, 3e-40], [1, 2], [1e-30, 1e-30]])
    network = certsep.Network(theta, [0.5, 1, 1, 1e300, 1e4], w=np.ones(5), activation=name)
    alone = certsep.Network(theta[:1], [0.5], w=[1], activation=name)
    found = certsep.gap(pair, network)
    assert has_digits(found, 10)
    assert certsep.gap(pair, alone, digits=25) in found


@pytest.mark.parametrize("name", SMOOTH)
def test_the_exponential_bound_holds(name):
    rng, d = np.random.default_rng(0), 12
    theta = 3 * np.where(np.arange(d) % 2, 1, -1) + rng.normal(size=(20, d)) / 9
    network = certsep.Network(theta, rng.normal(size=20) / 9, w=np.ones(20), activation=name)
    bound = float(certsep.certify("depth", d).quantities["two_layer"]) * VARIATIONS[name]
    assert abs(float(certsep.gap("parity", network))) < bound * network.path_norm(bias=False)
