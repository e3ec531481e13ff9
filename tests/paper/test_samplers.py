"""The samplers against the densities (8) and (31), and against the certified integrals."""

import math
from itertools import product

import numpy as np
import pytest
from flint import ctx
from hypothesis import example, given
from hypothesis import strategies as st

from certsep import InputError, certify, integral
from certsep.paper.samplers import sample
from certsep.prover.arithmetic.balls import precision

PAIRS = ("parity", "sine")
SIDES = (("mu", 1), ("nu", -1))
directions = st.lists(st.sampled_from([-3, -1, 1, 2, 4]), min_size=1, max_size=3)


def tenths(least, most):
    return st.integers(least, most).map(lambda n: n / 10)


def check_neuron(pair, theta, b, **options):
    """The sampled mean is within six standard errors of the integral. Returns it in such errors."""
    d, n, unit = len(theta), 100_000, np.array(theta) / np.linalg.norm(theta)
    mu, nu = (
        np.maximum(sample(pair, which, d, n, seed=seed, **options) @ unit - b, 0)
        for seed, which in enumerate(("mu", "nu"))
    )
    true = float(integral(pair, d, theta, b, digits=6, **options).lower)
    error = math.sqrt((mu.var() + nu.var()) / n)
    assert abs(mu.mean() - nu.mean() - true) <= 6 * error + 1e-4
    return abs(true) / (error + 1e-9)


@given(directions, tenths(-15, 15), st.none() | tenths(1, 8))
def test_parity_samples_reproduce_the_integral(theta, b, sigma):
    check_neuron("parity", theta, b, sigma=sigma)


@given(directions, tenths(-15, 15), st.none() | tenths(5, 15), st.none() | tenths(2, 20))
@example([1, 0], -1.6, None, None)
def test_sine_samples_reproduce_the_integral(theta, b, sigma, ell):
    check_neuron("sine", theta, b, sigma=sigma, ell=ell)


@pytest.mark.parametrize(
    ("pair", "theta", "kind"), [("parity", [1, 1], "depth"), ("sine", [1, 0], "features")]
)
def test_samples_resolve_the_two_layer_distance(pair, theta, kind):
    quantities = certify(kind, 2).quantities
    b = quantities["best_bias"].lower if pair == "sine" else 0
    assert check_neuron(pair, theta, float(b)) > 100


def assert_frequencies(counts, probabilities):
    expected = counts.sum() * probabilities
    assert np.all(np.abs(counts - expected) <= 5 * np.sqrt(expected))


@pytest.mark.parametrize(("which", "sign"), SIDES)
@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_parity_law(which, sign, d):
    x = sample("parity", which, d, 100_000, sigma=0.05, seed=d)
    centres = np.floor(x) + 0.5
    counts, _ = np.histogramdd(centres, [np.arange(-2, 3)] * d)
    allowed = [sign * math.prod(c) > 0 for c in product((-1.5, -0.5, 0.5, 1.5), repeat=d)]
    assert counts.sum() == len(x)
    assert_frequencies(counts.ravel(), np.array(allowed) * 2 / 4**d)
    noise = (x - centres) / 0.05
    assert np.abs(noise.T @ noise / len(x) - np.eye(d)).max() < 0.02
    assert np.abs(noise.T @ centres / len(x)).max() < 0.02


@pytest.mark.parametrize(("which", "sign"), SIDES)
@pytest.mark.parametrize(("sigma", "ell"), [(0.5, 1), (1, 0.2), (2, 9)])
def test_the_sine_law(which, sign, sigma, ell):
    x = sample("sine", which, 3, 400_000, sigma=sigma, ell=ell, seed=1) * sigma
    z, step = np.linspace(-8, 8, 64_000, endpoint=False, retstep=True)
    gaussian = np.exp(-((z + step / 2) ** 2) / 2) / math.sqrt(2 * math.pi) * step
    rho = 2 * np.sin(ell * (z + step / 2) / sigma) * gaussian
    law = (1 - np.abs(rho).sum() / 2) * gaussian + np.maximum(sign * rho, 0)
    for column, masses in zip(x.T, (law, gaussian, gaussian), strict=True):
        counts, _ = np.histogram(column, 64, (-8, 8))
        probabilities = masses.reshape(64, -1).sum(axis=1)
        assert_frequencies(counts[18:-18], probabilities[18:-18] / probabilities[18:-18].sum())
    assert np.abs(np.corrcoef(x.T) - np.eye(3)).max() < 0.01


@pytest.mark.parametrize(("which", "sign"), SIDES)
def test_every_batch_has_the_parity(which, sign):
    x = sample("parity", which, 301, 8000, sigma="1e-3", seed=0)
    assert np.all(np.sign(x).prod(axis=1) == sign)


@pytest.mark.parametrize(("pair", "kind"), [("parity", "depth"), ("sine", "features")])
def test_the_defaults_are_the_certificate_s(pair, kind):
    sigma = certify(kind, 9).quantities["sigma"].lower
    given = sample(pair, "mu", 9, 50, sigma=sigma, ell=3 if pair == "sine" else None, seed=0)
    with precision(7):
        assert np.array_equal(sample(pair, "mu", 9, 50, seed=0), given)
        assert ctx.prec == 7


@pytest.mark.parametrize("pair", PAIRS)
def test_seeds(pair):
    first, rng = sample(pair, "nu", "1e1", np.int64(4), seed=5), np.random.default_rng(5)
    assert (first.shape, first.dtype) == ((4, 10), np.float64)
    assert np.array_equal(first, sample(pair, "nu", 10, 4, seed=rng))
    for seed in (rng, 6, None):
        assert not np.array_equal(first, sample(pair, "nu", 10, 4, seed=seed))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pair": "depth"}, "pair must be"),
        ({"which": "rho"}, "which must be"),
        ({"d": 0}, "d must be at least 1"),
        ({"n": 0}, "n must be at least 1"),
        ({"n": 1.5}, "n must be a whole number"),
        ({"d": 10**5, "n": 1001}, r"n\*d is past the limit of 100,000,000"),
        ({"sigma": 0}, "sigma must be positive"),
        ({"sigma": math.inf}, "sigma must be a number"),
        ({"ell": -1}, "ell must be positive"),
        ({"pair": "parity", "ell": 1}, "ell belongs to the sine pair"),
        ({"seed": -1}, "seed must be"),
        ({"seed": 0.5}, "seed must be"),
        ({"seed": "a\nb"}, "seed must be"),
    ],
)
def test_bad_input_is_refused(change, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        sample(**{"pair": "sine", "which": "mu", "d": 2, "n": 3} | change)
    assert "\n" not in str(refusal.value)
