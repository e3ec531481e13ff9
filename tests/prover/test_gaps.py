"""A network's gap and path norms, against sums over centres, quadrature and samples."""

import math
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import Network
from certsep.prover.rules.layers import reach
from tests.profiles import costly

from . import oracles
from .oracles import has_digits, holds, mp, real

seeds = st.integers(0, 2**32)
widths = st.sampled_from([0.0625, 0.25, 1, 3])
# Halves and zeros put kinks on the centres, and make rows vanish and repeat.
styles = st.sampled_from(["normal", "halves"])


def drawn(seed, style, d, m1, m2=None):
    rng = np.random.default_rng(seed)

    def array(*shape):
        return rng.normal(size=shape) if style == "normal" else rng.integers(-2, 3, shape) / 2

    rows = rng.integers(0, m1, m1)
    theta, b = array(m1, d)[rows], array(m1)[rows]
    theta[rng.random(m1) < 0.15] = 0
    middle = (None, None) if m2 is None else (array(m2, m1), array(m2))
    return Network(theta, b, *middle, array(m2 or m1), array())


def centres(d):
    points = np.array(list(product([-1.5, -0.5, 0.5, 1.5], repeat=d)))
    return points, 2 * np.sign(points.prod(axis=1)) / 4**d


def two_layer_gap(pair, network, sigma, ell=None, c=0):
    total = mp.zero
    for row, b, w in zip(network.theta.tolist(), network.b, network.w, strict=True):
        row, b, w = [mp.mpf(x) for x in row], mp.mpf(float(b)), mp.mpf(float(w))
        if not (norm := mp.norm(row)):
            continue
        if pair == "sine":
            total += w * norm * oracles.sine(row, b / norm, sigma, ell, 1, c)
            continue
        for centre, mass in zip(*centres(network.d), strict=True):
            z = (mp.fdot(row, centre.tolist()) - b) / (sigma * norm)
            ramp = z * mp.ncdf(z) + mp.npdf(z)
            total += w * float(mass) * sigma * norm * (ramp + c * (ramp - z))
    return total


def path_norm(network, bias):
    norms = [
        mp.norm([*row, bias * b])
        for row, b in zip(network.theta.tolist(), network.b.tolist(), strict=True)
    ]
    if network.W is not None:
        rows = zip(abs(network.W).tolist(), abs(network.W0).tolist(), strict=True)
        norms = [mp.fdot(row, norms) + bias * c for row, c in rows]
    return mp.fdot(abs(network.w).tolist(), norms) + bias * abs(network.w0)


def verified(pair, network, **options):
    certificate = certsep.certify_network(pair, network, **options)
    assert certsep.verify(certificate).ok
    found = certificate.quantities
    assert found["gap"].overlaps(certsep.gap(pair, network, **options))
    for name, bias in (("path_norm", 1), ("path_norm_without_bias", 0)):
        assert holds(found[name], path_norm(network, bias))
        assert has_digits(found[name], certificate.digits)
    return found["gap"]


def assert_two_layers(pair, network, sigma, c=0, digits=10):
    ell = 1.5 if pair == "sine" else None
    found = verified(pair, network, sigma=sigma, ell=ell, c_minus=c, digits=digits)
    truth = two_layer_gap(pair, network, sigma, ell, c)
    lower, upper = real(found.lower), real(found.upper)
    # The oracle's own rounding, before its terms cancel.
    margin = (upper - lower) / 1000 - path_norm(network, 1) / mp.mpf(10) ** 125
    assert lower + margin <= truth <= upper - margin
    assert has_digits(found, digits)


@pytest.mark.parametrize("pair", ["parity", "sine"])
@given(
    st.builds(drawn, seeds, styles, st.integers(1, 3), st.integers(1, 4)),
    widths,
    st.sampled_from([0, -0.25]),
    st.integers(1, 40),
)
def test_two_layers(pair, network, sigma, c, digits):
    assert_two_layers(pair, network, sigma, c, digits)


@pytest.mark.parametrize("pair", ["parity", "sine"])
@pytest.mark.parametrize("d", [1, 2, 3])
def test_neurons_that_nearly_cancel(pair, d):
    """A fourth difference in b, with a step of one rounding error, cancels 60 digits."""
    theta, b = np.tile([0.3, -0.7, 1.1][:d], (5, 1)), 0.25 + 2.0**-50 * np.arange(5)
    assert_two_layers(pair, Network(theta, b, w=[1, -4, 6, -4, 1]), 0.5, digits=20)
    theta[1, 0] = np.nextafter(0.3, 1)
    assert_two_layers(pair, Network(theta[:2], [0.25, 0.25], w=[1e9, -1e9]), 0.5, -0.25)


@pytest.mark.parametrize(
    ("pair", "theta", "b", "w"),
    [
        ("parity", [[0, 0], [1, 0], [1, 2]], [-1, 1, 1], [1, 1, 0]),
        ("parity", [[1, 2], [3, 6]], [0.5, 1.5], [3, -1]),
        ("parity", [[1, 2], [-2, 1]], [0.5, -0.5], [1, 1]),
        ("parity", [[1, 2, 3], [-1, -2, -3]], [0.5, -0.5], [1, -1]),
        ("parity", [[1, 2, 3]], [0], [1]),
        ("sine", [[0, 1]], [0.5], [1]),
        ("sine", [[1, 3, 4], [1, 5, 0]], [0.5, 0.5], [1, -1]),
        ("sine", [[1, 2], [1, 2], [2, 7]], [0.5, -0.5, 0], [1, 1, -1]),
    ],
)
def test_neurons_that_cancel_exactly(pair, theta, b, w):
    network = Network(theta, b, w=w, w0=1)
    assert abs(two_layer_gap(pair, network, 0.5, 1.5)) < 1e-120
    assert str(verified(pair, network)) == "[0, 0]"


def assert_three_layers(network, sigma, truth, error):
    found = verified("parity", network, sigma=sigma)
    lower, upper = float(found.lower), float(found.upper)
    assert lower - error <= truth <= upper + error
    # L30's r is largest with every kink on the centre, where e(0) is below 0.302.
    assert upper - lower <= 0.604 * sigma * network.path_norm(False) + 1e-13 * network.path_norm()


@costly
@given(st.builds(drawn, seeds, styles, st.just(2), st.integers(1, 4), st.integers(1, 3)), widths)
def test_three_layers_by_quadrature(network, sigma):
    z = np.linspace(-6, 6, 241)
    noise = np.array(np.meshgrid(z, z)).reshape(2, -1).T
    weights = np.exp(-(noise**2).sum(axis=1) / 2)
    means = [network(centre + sigma * noise) @ weights / weights.sum() for centre in centres(2)[0]]
    # A kink costs the trapezoid rule at most φ(0)·step²/12 of its change in slope.
    error = 4e-4 * sigma * network.path_norm(False) + 1e-12
    assert_three_layers(network, sigma, centres(2)[1] @ means, error)


def sampled(network, sigma, n=4000):
    """The gap with the same noise at every centre, and five standard errors."""
    noise = sigma * np.random.default_rng(0).normal(size=(n, network.d))
    gaps = sum(
        mass * network(centre + noise) for centre, mass in zip(*centres(network.d), strict=True)
    )
    return gaps.mean(), 5 * gaps.std() / math.sqrt(n) + 1e-12


@given(
    st.builds(drawn, seeds, styles, st.integers(3, 4), st.integers(1, 5), st.integers(1, 3)), widths
)
def test_three_layers_by_samples(network, sigma):
    assert_three_layers(network, sigma, *sampled(network, sigma))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_rest_is_needed_where_kinks_meet_the_centres(sign):
    """h is ±(|x₁+x₂| − 1/20) near some centres, where its affine projection is nearly constant."""
    network = Network([[1, 1], [-1, -1]], [0, 0], [[sign, sign]], [-sign / 20], [1])
    assert_three_layers(network, 0.05, *sampled(network, 0.05, 100_000))


@given(
    st.builds(
        drawn, seeds, st.just("normal"), st.integers(2, 4), st.integers(1, 5), st.integers(1, 3)
    )
)
def test_three_layers_are_exact_far_from_the_first_kinks(network):
    points, masses = centres(network.d)
    found, size = certsep.gap("parity", network, sigma="1e-9", digits=15), network.path_norm()
    for end in (found.lower, found.upper):
        assert float(end) == pytest.approx(masses @ network(points), abs=3e-14 * size)


@given(seeds, st.integers(2, 3), widths)
def test_an_affine_first_layer_leaves_two_layers(seed, d, sigma):
    inner, offset = drawn(seed, "halves", d, 3), np.full(d, 1024.0)
    network = Network(np.eye(d), -offset, inner.theta, -inner.b - inner.theta @ offset, inner.w)
    found, truth = verified("parity", network, sigma=sigma), two_layer_gap("parity", inner, sigma)
    slack = (1 + sigma) * network.path_norm() * 1e-15 * bool(network.path_norm(False))
    assert real(found.lower) - 1e-100 <= truth - 0.99 * slack
    assert truth + 0.99 * slack <= real(found.upper) + 1e-100
    assert real(found.upper) - real(found.lower) <= 3 * slack + 1e-10 * abs(truth)


def symmetric(d=3, **changes):
    arrays = {
        "theta": np.vstack([np.eye(d) - 0.3, np.ones(d)]),
        "b": np.r_[np.full(d, -0.4), 0.6],
        "W": np.array([np.r_[np.ones(d), -1.1]]),
    }
    for name, (index, value) in changes.items():
        arrays[name][index] = value
    return Network(**arrays, W0=[-0.1], w=[1])


CYCLIC = np.array([np.roll([1, -0.6, 0.2], shift) for shift in range(3)])


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"theta": (slice(3), CYCLIC)},
        {"theta": ((3, 2), 0.5)},
        {"b": (2, 0.3)},
        {"b": (0, -0.4 + 1e-9)},
        {"W": ((0, 2), 0)},
    ],
)
def test_symmetry_changes_only_the_work(monkeypatch, changes):
    network = symmetric(**changes)
    monkeypatch.setattr(reach, "_FEW_CENTRES", 0)
    assert reach.best_sum(network, 4, False).is_sorted == (not changes)
    assert_three_layers(network, 0.1, *sampled(network, 0.1))
    found = certsep.gap("parity", network, digits=13)
    monkeypatch.setattr(reach, "is_symmetric", lambda _: False)
    plain = certsep.gap("parity", network, digits=13)
    assert abs(found.lower - plain.lower) + abs(found.upper - plain.upper) < 1e-13


def test_past_the_reach_of_the_sum_only_the_ceiling_is_left():
    network = symmetric(12, b=(0, 0))
    with pytest.warns(certsep.WorkLimitWarning, match="holds for every network"):
        found = verified("parity", network)
    ceiling = float(certsep.certify("depth", 12).quantities["three_layer"].upper)
    ceiling *= network.path_norm(False)
    assert [float(found.lower), float(found.upper)] == pytest.approx([-ceiling, ceiling])
    assert certsep.gap("parity", symmetric(12)).upper < ceiling / 10


def test_the_witness_is_symmetric_though_half_its_neurons_face_the_other_way():
    certificate = certsep.certify("depth", 14)
    network = certsep.witness_network(certificate)
    found = certsep.gap("parity", network)
    # L12 bounds this gap from below.
    least = float(certificate.quantities["three_layer"].lower) * network.path_norm()
    assert least < found.upper
    assert certsep.verify(certsep.certify_network("parity", network)).ok
    assert 0.08 < found.lower < 0.085 < found.upper < 0.09


@pytest.mark.parametrize(
    ("d", "widths", "advice"),
    [
        (
            12,
            (64, 64),
            "with d <= 10 or at most 4 neurons in each layer, and if .* this d and width",
        ),
        (10, (300, 20), "with d <= 9 or at most 203 neurons in each layer"),
        (400, (2, 1), "with d <= 12, and if it were symmetric .* with d <= 29[0-9]$"),
    ],
)
def test_out_of_reach_the_warning_says_what_would_fit(d, widths, advice):
    with pytest.warns(certsep.OutOfReachWarning, match=advice):
        found = certsep.gap("parity", drawn(1, "normal", d, *widths))
    assert found.lower == -found.upper


def test_the_reach_covers_128_neurons():
    for first in (1, 64, 127):
        assert reach.Sum(4, 10, (first, 128 - first)).fits(certified=False)
        assert reach.Sum(4, 8, (first, 128 - first)).fits(certified=True)


def test_processes_change_nothing():
    network = drawn(2, "normal", 8, 24, 8)
    assert certsep.gap("parity", network, jobs=2) == certsep.gap("parity", network)


@pytest.mark.parametrize("digits", [10, 20])
def test_the_norms_of_a_large_network(digits):
    network = Network(np.full((400, 144), -0.25), np.full(400, 4), w=np.full(400, 0.5), w0=-1)
    found = certsep.path_norms(network, digits)
    for name, truth in (("path_norm", 1001), ("path_norm_without_bias", 600)):
        assert truth in found[name]
        assert has_digits(found[name], digits)


def deep(seed, style, sizes, c=0):
    rng = np.random.default_rng(seed)
    draw = rng.normal if style == "normal" else lambda size: rng.integers(-2, 3, size) / 2
    layers = [(draw(size=(m, n)), draw(size=m)) for n, m in pairwise([*sizes, 1])]
    return Network.from_layers(layers, c_minus=c)


@given(
    seeds,
    styles,
    st.integers(2, 3),
    st.lists(st.integers(1, 4), min_size=2, max_size=6),
    st.sampled_from([0, "-1/100", "-9/10"]),
    st.sampled_from(["1e-9", "1/64", "1/8", "3"]),
)
def test_a_certificate_of_any_depth_verifies(seed, style, d, hidden, c, sigma):
    network = deep(seed, style, [d, *hidden], c)
    certificate = certsep.certify_network("parity", network, sigma=sigma)
    assert certsep.verify(certificate).ok
    assert certificate.quantities["gap"] == certsep.gap("parity", network, sigma=sigma)


@pytest.mark.parametrize(("hidden", "sigma"), [([20, 6], None), ([10, 8, 6], "1e-9")])
def test_a_certificate_in_the_coarse_reach_is_a_little_wider(hidden, sigma):
    network = deep(3, "normal", [8, *hidden], "-1/100")
    certificate = certsep.certify_network("parity", network, sigma=sigma)
    assert certsep.verify(certificate).ok
    stated, found = certificate.quantities["gap"], certsep.gap("parity", network, sigma=sigma)
    assert stated.lower < found.lower < found.upper < stated.upper
    widths = [float(each.upper - each.lower) for each in (stated, found)]
    assert widths[0] < 1.021 * widths[1] + 1e-4 * network.path_norm()


def test_a_certificate_reaches_less_far():
    network = deep(3, "normal", [11, 4, 2])
    with pytest.warns(certsep.OutOfReachWarning, match="for a certificate.* d <= 10 or at most 3 "):
        certificate = certsep.certify_network("parity", network)
    assert certsep.verify(certificate).ok


@pytest.mark.parametrize(
    ("pair", "activation", "d", "reason"),
    [
        ("sine", "relu", 2, "centres, and the sine pair has none"),
        ("parity", "tanh", 2, "linear pieces, and tanh has none"),
        ("parity", "relu", 1, "d >= 2"),
    ],
)
def test_what_deep_networks_cannot_have(pair, activation, d, reason):
    layers = [(np.ones((m, n)), None) for n, m in pairwise([d, 2, 2, 2, 1])]
    with pytest.raises(certsep.InputError, match=reason):
        certsep.gap(pair, Network.from_layers(layers, activation=activation))
