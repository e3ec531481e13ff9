"""Samplers, densities and witnesses for own factors, against sums over the centres."""

import itertools
import math
from decimal import Decimal

import mpmath
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep import strategies
from certsep.format.kinds.depth import DepthParameters, DepthWitness
from certsep.inputs.factors import read_factor

pytestmark = pytest.mark.filterwarnings("error")
SKEWED = {"centres": [0, 1, 3], "masses": [1, -3, 2]}


def grid(factor, d):
    """Each centre, and its mass under μ − ν."""
    centres, masses = read_factor(**factor)
    signed = [2 * math.prod(each) for each in itertools.product(masses, repeat=d)]
    return np.array(list(itertools.product(centres, repeat=d)), float), signed


@given(
    strategies.factors(4),
    st.lists(st.integers(-3000, 5000).map(lambda n: n / 1000 + 1e-4), min_size=1, max_size=2),
    st.sampled_from([0.1, 0.5, 3, 100]),
)
@example({"centres": [0, 2, 3], "masses": ["1e-30", 1, "-1." + "0" * 29 + "1"]}, [0.1], 0.1)
def test_the_density_is_the_sum_over_the_centres(factor, x, sigma):
    with mpmath.workdps(60):
        sums = {True: 0, False: 0}
        for centre, mass in zip(*grid(factor, len(x)), strict=True):
            gaussians = (mpmath.npdf(a, c, sigma) for a, c in zip(x, centre, strict=True))
            sums[mass > 0] += mpmath.fprod(gaussians) * abs(mass.numerator) / mass.denominator
        expected = {"mu": sums[True], "nu": sums[False], "difference": sums[True] - sums[False]}
    for which, value in expected.items():
        found = certsep.density("parity", which, x, sigma=sigma, **factor)
        assert found == pytest.approx(float(value), 1e-7, 1e-300)


@pytest.mark.parametrize("d", [1, 3])
@pytest.mark.parametrize(("which", "sign"), [("mu", 1), ("nu", -1)])
@pytest.mark.parametrize("factor", [SKEWED, {"centres": [-2, -1, 1, 2], "masses": [3, -1, 1, -3]}])
def test_each_centre_is_sampled_by_its_mass(factor, which, sign, d):
    n = 60_000
    points = certsep.sample("parity", which, d, n, sigma=0.01, seed=1, **factor)
    assert (points - points.round()).std() == pytest.approx(0.01, rel=0.02)
    for centre, mass in zip(*grid(factor, d), strict=True):
        count, expected = (points.round() == centre).all(axis=1).sum(), n * max(0, sign * mass)
        assert abs(count - expected) <= 5 * math.sqrt(expected)


def test_a_seed_gives_the_points_of_the_last_release():
    points = certsep.sample("parity", "nu", 3, 4, sigma=1e-9, seed=0)
    assert (2 * points).round().tolist() == [[-3, 3, 3], [-1, 1, 3], [1, 3, -3], [-1, 3, 1]]


def witness(factor, d, **found):
    parameters = DepthParameters(d, **read_factor(**factor)._asdict())
    evidence = DepthWitness(clip=Decimal("0.2"), scaled_bias=Decimal(0), **found)
    return certsep.witness_network(certsep.Certificate("depth", parameters, 30, {}, (), evidence))


@given(strategies.factors(4), st.integers(2, 5))
@example(SKEWED, 3)
def test_the_clipping_network_has_the_gap_and_the_norm_of_l12(factor, d):
    if not (parameters := read_factor(**factor)).mirror:
        network, (points, masses), a = witness(factor, d), grid(factor, d), 0.2
        k = (d - 1) // 2
        gap = a * math.comb(2 * k, k) / 4**k
        assert abs(network(points) @ np.array(masses, float)) == pytest.approx(gap)
        neighbours = itertools.pairwise(zip(*parameters, strict=True))
        crossings = [(c + e) / 2 for (c, v), (e, w) in neighbours if v * w < 0]
        size = sum(math.hypot(1, t + side) for t in crossings for side in (-a, a))
        bias = 0 if len(crossings) % 2 else 2 * (d // 2) * a
        assert network.path_norm() == pytest.approx(d * size + bias)


def test_the_single_neuron_alternates():
    network = witness(SKEWED, 3, neuron_bias=Decimal(-2))
    assert network([5, 3, 1]) == pytest.approx((5 - 3 + 1 + 2) / 3**0.5)


def test_a_vast_witness_is_refused():
    with pytest.raises(certsep.InputError, match="past the limit of 256 MB"):
        witness({"centres": range(64), "masses": [1, -1] * 32}, 1000)


@pytest.mark.parametrize("factor", [SKEWED, {"centres": "-1,1", "masses": None}])
def test_the_population_gap_is_the_sum_over_the_centres(factor):
    theta, b, (points, masses) = np.array([[1, -2, 0.5]]), np.array([0.25]), grid(factor, 3)
    spread = 0.3 * np.linalg.norm(theta)
    z = (points @ theta[0] - b) / spread
    means = [spread * (t * mpmath.ncdf(t) + mpmath.npdf(t)) for t in z]
    found = certsep.population_gap("parity", theta, b, np.ones(1), sigma=0.3, **factor)
    assert found == pytest.approx(float(mpmath.fdot(means, map(float, masses))), 1e-10)


@pytest.mark.parametrize(
    ("d", "sigma"), [(2, "1/100"), (3, "1/2"), (4, "1/2"), (5, "1/100"), (7, "1/100")]
)
@pytest.mark.parametrize("factor", [SKEWED, {"centres": [-1, 0, 2, 3], "masses": [2, -1, 1, -2]}])
def test_a_witness_reaches_its_certificates_bound(factor, d, sigma):
    certificate = certsep.certify("depth", d, sigma=sigma, **factor)
    network = certsep.witness_network(certificate)
    if certificate.witness.neuron_bias is not None:  # It is exact as two layers.
        network = certsep.Network(network.theta, network.b, w=network.w)
    gap = certsep.gap("parity", network, sigma=sigma, **factor)
    reached = max(abs(float(gap.lower)), abs(float(gap.upper))) / network.path_norm()
    assert reached == pytest.approx(float(certificate.quantities["three_layer"].lower), 0.02)
