"""L30 in fixed point: against its formula, and against the definition of the gap."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from certsep.checker.arithmetic.fixed_point import DELTA, ONE, GaussianTails
from certsep.checker.rules import layers
from certsep.checker.rules.layers import gap_bounds, mean_bounds, neuron, require_within_reach
from certsep.format.errors import FormatError
from certsep.format.weights import Weights
from tests.checker import neuron_oracle as oracle
from tests.checker.oracle import mp, ramp, real
from tests.checker.support import P, close, contains, ends, width

F = Fraction
fewer = settings(max_examples=settings().max_examples // 3)
# Halves put kinks on the centres.
modest = st.sampled_from([F(k, 2) for k in range(-4, 5)]) | st.fractions(-3, 3, max_denominator=99)
extreme = modest | st.sampled_from([F(1, 10**60), F(-(10**60))])


def weights(theta, b, second_layer, biases, w):
    def vector(numbers):
        return tuple(map(F, numbers))

    rows, units = (tuple(map(vector, matrix)) for matrix in (theta, second_layer))
    return Weights(rows, vector(b), vector(w), F(1, 3), units, vector(biases))


@st.composite
def networks(draw, d, numbers):
    def vector(size):
        return draw(st.lists(numbers, min_size=size, max_size=size))

    m1, m2 = draw(st.integers(1, 3)), draw(st.integers(1, 2))
    theta, second_layer = [vector(d) for _ in range(m1)], [vector(m1) for _ in range(m2)]
    return weights(theta, vector(m1), second_layer, vector(m2), vector(m2))


def symmetric(d):
    theta = [[(i == j) - F(1, 3) for i in range(d)] for j in range(d)] + [[1] * d, [-1] * d]
    second_layer = [[1] * d + [F(-1, 2), -1], [0] * d + [1, 2]]
    return weights(theta, [F(-2, 5)] * d + [1, F(-2, 3)], second_layer, [0, -1], [1, F(-1, 9)])


def assert_is_the_lemma(network, sigma):
    lower, upper = ends(gap_bounds(network, P(sigma)))
    below, above = oracle.three_layers(network, real(sigma))
    room = oracle.path_norm(network) * (1 + real(sigma))
    assert -room * 1e-100 <= below - lower <= room * 1e-18
    assert -room * 1e-100 <= upper - above <= room * 1e-18


@fewer
@given(networks(2, extreme), st.sampled_from([F(1, 10**9), F(1, 20), F(1), F(10**9)]))
def test_the_bounds_are_just_outside_those_of_the_lemma(network, sigma):
    assert_is_the_lemma(network, sigma)


@pytest.mark.parametrize(
    "network",
    [
        symmetric(2),
        symmetric(3),
        weights([[1, 1, 1]], [F(1, 2)], [[2]], [-1], [-3]),
        weights([[1, 1, 2], [2, 2, -1], [0, 0, 0]], [0, 1, -1], [[1, -2, 1]], [F(1, 5)], [1]),
        weights([[1, 2], [5, 1]], [0, 1], [[0, 1], [0, 0]], [0, 1], [1, 1]),
        weights([[1, 2], [0, 0]], [1, 0], [[1, 1], [0, 0]], [-1, 0], [1, 1]),
    ],
    ids=["symmetric, even", "symmetric, odd", "one column", "equal columns", "unused", "zeros"],
)
def test_the_shortcuts_change_nothing(network):
    assert_is_the_lemma(network, F(1, 4))


def test_a_constant_has_no_gap():
    assert ends(gap_bounds(weights([[1, 2]], [0], [[0]], [1], [1]), P(1))) == (0, 0)


def gap_under(network, sigma, noise, probabilities):
    """The gap for each draw of the noise, or its mean under these probabilities."""
    theta, b, w, second, biases = (
        np.array(getattr(network, name), float) for name in ("theta", "b", "w", "W", "W0")
    )
    gaps = 0
    for centre in product([-1.5, -0.5, 0.5, 1.5], repeat=network.d):
        hidden = np.maximum((centre + sigma * noise) @ theta.T - b, 0)
        gaps += np.sign(np.prod(centre)) * (np.maximum(hidden @ second.T + biases, 0) @ w)
    gaps *= 2 / 4**network.d
    return gaps if probabilities is None else gaps @ probabilities


@fewer
@given(networks(2, modest), st.sampled_from([0.05, 0.5]))
def test_the_bounds_contain_quadrature(network, sigma):
    noise = np.array(list(product(np.linspace(-6, 6, 121), repeat=2)))
    density = np.exp(-(noise**2).sum(axis=1) / 2)
    gap = gap_under(network, sigma, noise, density / density.sum())
    lower, upper = ends(gap_bounds(network, P(F(sigma))))
    error = 1e-3 * sigma * oracle.path_norm(network)
    assert lower - error <= gap <= upper + error


@fewer
@given(networks(3, modest) | st.just(symmetric(4)))
def test_the_bounds_contain_sample_means(network):
    gaps = gap_under(network, 0.125, np.random.default_rng(0).normal(size=(900, network.d)), None)
    lower, upper = ends(gap_bounds(network, P(F(1, 8))))
    error = 5 * gaps.std() / 30 + 1e-12
    assert lower - error <= gaps.mean() <= upper + error


@given(st.integers(-20 * ONE, 20 * ONE) | st.integers(-20, 20).map(ONE.__mul__))
def test_a_neurons_residual_is_an_upper_bound(y):
    z, t = mp.mpf(y) / ONE, 2**200 + 1
    mean, slope, residual = neuron(GaussianTails(), y * t // ONE + (y > 0), t)
    assert abs(mean - t * ramp(z)) <= 2 * DELTA * t / ONE
    assert abs(slope - mp.ncdf(z) * ONE) <= DELTA
    # L35.2 allows for a fall of 20δ, of which the table's values use less than 1.
    excess = (mp.mpf(residual) / t) ** 2 - oracle.residual(z) ** 2
    assert 19 * DELTA <= excess * ONE <= 21 * DELTA


def test_a_residual_is_rounded_up():
    assert neuron(GaussianTails(), ONE, 1)[2] == 1
    assert (mp.mpf(neuron(GaussianTails(), 99 * ONE, ONE)[2]) / ONE) ** 2 * ONE > 20 * DELTA


@pytest.mark.parametrize(
    ("m", "s", "r"),
    [(1, 2, 1), (-1, 2, 1), (3, 1, 2), (-3, 1, 2), (1, 5, 0), (2, 0, 1), (-2, 0, 0)],
)
def test_the_bounds_on_one_mean(m, s, r):
    found = mean_bounds(GaussianTails(), m * ONE, s * ONE, r * ONE)
    for end, expected in zip(found, oracle.mean_bounds(*map(mp.mpf, (m, s, r))), strict=True):
        assert abs(end - expected * ONE) <= 6 * DELTA


@pytest.mark.parametrize("spread", [F(0), F(1, 1000)])
def test_the_allowance_for_rounding_is_that_of_the_lemma(spread):
    """The unit is never active and its neurons are constant, so nothing else gives a width."""
    network = weights([[0, 0]] * 2, [-2, -1], [[-3, -1]], [-1], [5])
    result = gap_bounds(network, P(2).up_to(P(2 + spread)))
    allowance = 30 * 3 * 2 * (3 + spread) * (F(DELTA, ONE) + spread)
    assert close(width(result), real(2 * allowance * 5 * 6))


def test_a_wide_sigma_is_covered():
    network = weights([[1, 1]], [0], [[1]], [0], [1])
    result = gap_bounds(network, P(F(1, 10)).up_to(P(1)))
    assert not contains(gap_bounds(network, P(F(1, 10))), oracle.three_layers(network, 1)[0])
    assert all(contains(result, end) for end in oracle.three_layers(network, 1))


@pytest.mark.parametrize(
    ("theta", "b", "second_layer", "expected"),
    [
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [1, 1, 1], [[2, 2, 2]], True),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [1, 1, 1], [[2, 2, 2], [2, 2, 1]], False),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [1, 1, 2], [[2, 2, 2]], False),
        ([[1, 2, 3], [2, 3, 1], [3, 1, 2]], [1, 1, 1], [[2, 2, 2]], False),
        ([[1, 1, 2]], [0], [[1]], False),
        ([[1, 1, 2], [1, 1, 1]], [0, 0], [[0, 1]], True),
        ([[1, 0], [1, 0], [0, 1]], [0, 0, 0], [[1, 1, 1]], False),
        ([[1, 0], [1, 0], [0, 1], [0, 1]], [0, 0, 0, 0], [[1, 2, 2, 1]], True),
    ],
    ids=["yes", "a weight", "a bias", "rotation only", "swap only", "unused", "count", "repeats"],
)
def test_the_symmetry_test(theta, b, second_layer, expected):
    ones = [1] * len(second_layer)
    assert require_within_reach(weights(theta, b, second_layer, ones, ones)) is expected


@pytest.mark.parametrize(
    ("limit", "work"), [("MAX_CENTRE_NEURONS", 5 + 2), ("MAX_CENTRE_PRODUCTS", 5 * 2 * 3)]
)
def test_the_limits_are_those_of_the_format(monkeypatch, limit, work):
    skewed = replace(symmetric(3), b=(F(9), *symmetric(3).b[1:]))
    for network, centres in ((symmetric(3), 20), (skewed, 64)):
        monkeypatch.setattr(layers, limit, centres * work)
        require_within_reach(network)
        monkeypatch.setattr(layers, limit, centres * work - 1)
        with pytest.raises(FormatError, match="limit on work"):
            gap_bounds(network, P(1))
