"""The densities, against their definitions and against the samplers."""

import itertools

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import InputError, density

pytestmark = pytest.mark.filterwarnings("error")
POINTS = st.lists(st.integers(-2500, 2500).map(lambda n: n / 1000), min_size=1, max_size=3)


def assert_close(pair, x, expected, **options):
    for which, value in zip(("mu", "nu", "difference"), expected, strict=True):
        assert density(pair, which, x, **options) == pytest.approx(float(value), 1e-10, 1e-300)


@given(POINTS, st.sampled_from([0.05, 0.1, 0.5, 3, 100]))
def test_the_parity_pair_is_the_sum_over_the_centres(x, sigma):
    with mpmath.workdps(340):  # (8), with no cancellation above the least float
        sums = {1: 0, -1: 0}
        for centre in itertools.product((-1.5, -0.5, 0.5, 1.5), repeat=len(x)):
            terms = (mpmath.npdf(a, c, sigma) / 4 for a, c in zip(x, centre, strict=True))
            sums[np.sign(np.prod(centre))] += 2 * mpmath.fprod(terms)
        assert_close("parity", x, (sums[1], sums[-1], sums[1] - sums[-1]), sigma=sigma)


@pytest.mark.parametrize("ell", [1e-6, 0.1, 0.174, 0.176, 0.5, 2])
def test_the_sine_pair_is_the_papers(ell):
    with mpmath.workdps(20):
        k = mpmath.mpf(ell) / 0.5
        zeros = [n * mpmath.pi / k for n in range(int(10 * k / mpmath.pi) + 1)]
        mass = 2 * mpmath.quad(lambda z: abs(mpmath.sin(k * z)) * mpmath.npdf(z), [*zeros, 10])
        for x in ([0.7], [-3.0, 1.0], [2.5, 0.0, -4.0]):
            xi = mpmath.fprod(mpmath.npdf(a, 0, 2) for a in x)
            rho = 2 * xi * mpmath.sin(ell * x[0])  # (31)
            expected = (*((1 - mass) * xi + max(0, sign * rho) for sign in (1, -1)), rho)
            assert_close("sine", x, expected, sigma=0.5, ell=ell)


@pytest.mark.parametrize("which", ["mu", "nu"])
@pytest.mark.parametrize(
    ("pair", "reach", "options"),
    [
        ("parity", 2, {}),
        ("parity", 4, {"sigma": 0.4}),
        ("sine", 8, {}),
        ("sine", 6, {"sigma": 1, "ell": 0.3}),
    ],
)
def test_samples_fall_where_the_density_says(pair, reach, options, which):
    n, bins, fine = 200_000, 12, 30
    points = certsep.sample(pair, which, 2, n, seed=1, **options)
    counts = np.histogram2d(*points.T, bins, [(-reach, reach)] * 2)[0]
    step = 2 * reach / (bins * fine)
    x = -reach + step * (np.arange(bins * fine) + 0.5)
    grid = np.stack(np.meshgrid(x, x, indexing="ij"), axis=-1).reshape(-1, 2)
    values = density(pair, which, grid, **options).reshape(bins, fine, bins, fine)
    expected = n * step**2 * values.sum(axis=(1, 3))
    assert expected.sum() == pytest.approx(n, rel=1e-3)
    assert (np.abs(counts - expected) < 5 * np.sqrt(expected) + 3).all()


def test_extremes_give_no_nan():
    for pair, sigma in itertools.product(("parity", "sine"), (1e-9, 1e9)):
        x = np.array([[0, 0], [0.5, -1.5], [1e308, 1], [1e-300, -1]])
        mu, nu, rho = (density(pair, w, x, sigma=sigma) for w in ("mu", "nu", "difference"))
        assert (mu >= 0).all()
        assert (np.abs(mu - nu - rho) <= 1e-12 * (mu + nu)).all()
    assert density("parity", "nu", np.full(5000, 0.5)) >= 0
    assert density("sine", "mu", np.empty((0, 3))).shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("sin", "mu", [1]), "pair must be"),
        (("sine", "rho", [1]), "which must be"),
        (("sine", "mu", 1.0), "a point or an"),
        (("sine", "mu", []), "a point or an"),
        (("sine", "mu", [np.nan]), "NaN"),
        (("sine", "mu", ["a"]), "floats or integers"),
        (("sine", "mu", [[1], [1, 2]]), "one length"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        density(*arguments)
