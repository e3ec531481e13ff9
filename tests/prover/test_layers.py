"""Deep networks' gaps, against exact sums, quadrature and samples (L46, L47)."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, permutations, product

import numpy as np
import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from certsep.format.pairs import PAPER_FACTOR, Factor
from certsep.prover.arithmetic import normal
from certsep.prover.arithmetic.balls import ball, precision
from certsep.prover.rules.arrays import Arrays, quick_path_norm
from certsep.prover.rules.layers import doubles
from certsep.prover.rules.layers.bounds import deep_gap
from certsep.prover.rules.layers.centres import AllCentres, SortedCentres
from certsep.prover.rules.layers.reach import Sum
from certsep.prover.rules.layers.symmetry import is_symmetric
from certsep.prover.rules.path_norms import path_norm

from .oracles import mp

U = math.ldexp(1, -53)


def factor_of(centres, masses):
    total = sum(map(abs, masses))
    return Factor(tuple(map(Fraction, centres)), tuple(Fraction(x, total) for x in masses))


LOPSIDED = factor_of([0, "1/3", 3], [1, -3, 2])
factors = st.sampled_from([PAPER_FACTOR, LOPSIDED, factor_of([-1, 1], [-1, 1])])
leaks = st.sampled_from([0, Fraction(-1, 100), Fraction(-2, 3)])
seeds = st.integers(0, 2**32)
hidden_widths = st.lists(st.integers(1, 4), min_size=2, max_size=5)


def drawn(seed, d, widths, halves=False):
    """Halves and zeros put kinks on the centres, and make neurons vanish."""
    rng = np.random.default_rng(seed)

    def array(*shape):
        return rng.integers(-2, 3, shape) / 2 if halves else rng.normal(size=shape)

    (theta, b), *layers = [(array(m, n), array(m)) for n, m in pairwise([d, *widths])]
    return Arrays(theta, b, layers, array(widths[-1]), float(array()))


def exact(array):
    return np.vectorize(Fraction, [object])(array)


def run(network, points, c=0, number=np.asarray):
    for W, W0 in [(network.theta, -network.b), *network.layers]:
        points = points @ number(W).T + number(W0)
        points = np.where(points > 0, points, -c * points)
    return points @ number(network.w)


def centres(factor, d):
    """The points, and twice their masses, as fractions."""
    points, masses = (np.array(list(product(part, repeat=d))) for part in factor)
    return points, 2 * masses.prod(axis=1)


def summed(network, factor, sigma, c=0, is_sorted=False):
    """The ends with no slack, as fractions, and the size."""
    chosen = Sum.of(network, len(factor.centres))._replace(is_sorted=is_sorted)
    with precision(128):
        ends, size = doubles.gap_bounds(network, factor, ball(Fraction(sigma)), c, chosen)
        points = ends.below.lower(), ends.above.upper(), size.mid()
    return [Fraction(int(q.p), int(q.q)) for q in (x.fmpq() for x in points)]


def normal_parts(t):
    tail = mp.ncdf(-t)
    ramp = mp.npdf(t) - t * tail
    return ramp, tail, mp.sqrt(tail - t * ramp - ramp**2 - tail**2)


def assert_tails():
    edges = (np.arange(0, 1536, 7) + 0.5) / 128
    t = np.concatenate([edges, np.random.default_rng(0).uniform(0, 12, 200), [0, 12, 12.5, 40]])
    with mp.workdps(40):
        for x, *found, root in zip(t, *normal.tails(t), normal.root_of_tail(t), strict=True):
            ramp, tail, spread = normal_parts(mp.mpf(x))
            assert abs(found[0] - ramp) <= 4 * U
            assert abs(found[1] - tail) <= 4 * U
            assert spread <= found[2] <= spread * (1 + 1e-6) + U * (x > 12)
            assert mp.sqrt(tail) * (1 - 4 * U) <= root <= mp.sqrt(tail) * 1.05 + U


def test_the_tails():
    assert_tails()


def test_the_tails_need_their_margin(monkeypatch):
    monkeypatch.setattr(normal, "_MARGIN", 0)
    with pytest.raises(AssertionError):
        assert_tails()


@given(seeds, hidden_widths, st.booleans(), factors, leaks, st.sampled_from([1 / 64, 1 / 8, 1]))
def test_by_quadrature(seed, widths, halves, factor, c, sigma):
    network, z = drawn(seed, 2, widths, halves), np.linspace(-6, 6, 121)
    noise = np.array(np.meshgrid(z, z)).reshape(2, -1).T
    weights = np.exp(-(noise**2).sum(axis=1) / 2)
    points, masses = (x.astype(float) for x in centres(factor, 2))
    means = [run(network, x + sigma * noise, float(c)) @ weights / weights.sum() for x in points]
    lower, upper, _ = summed(network, factor, sigma, c)
    scale = sigma * float(path_norm(network, with_bias=False))
    # A kink costs the trapezoid rule at most φ(0)·step²/12 of its change in slope.
    error = 7e-4 * len(widths) * scale + 1e-12
    assert lower - error <= masses @ means <= upper + error
    # With every kink on a centre, r grows by e(0) < 0.302 in each layer, and ω stays below it.
    assert upper - lower <= 4 * 0.302 * (len(widths) - 1) * scale + 1e-9


@pytest.mark.parametrize("widths", [(6, 5), (5, 4, 3), (4, 4, 4, 4)])
@pytest.mark.parametrize(("factor", "c"), [(PAPER_FACTOR, 0), (LOPSIDED, Fraction(-1, 5))])
def test_by_samples(widths, factor, c):
    network, sigma = drawn(len(widths), 3, widths), 1 / 16
    noise = sigma * np.random.default_rng(0).normal(size=(2000, 3))
    gaps = sum(
        float(mass) * run(network, x.astype(float) + sign * noise, float(c)) / 2
        for x, mass in zip(*centres(factor, 3), strict=True)
        for sign in (1, -1)
    )
    lower, upper, _ = summed(network, factor, sigma, c)
    error = 5 * gaps.std() / math.sqrt(len(gaps))
    assert lower - error <= gaps.mean() <= upper + error
    assert upper - lower < 0.002 * float(path_norm(network, with_bias=False))


def by_the_lemma(network, factor, sigma, c):
    """The two ends that docs/format.md specifies, in 40 digits."""
    real = np.vectorize(lambda x: mp.mpf(Fraction(x).numerator) / Fraction(x).denominator, [object])
    c, maps = real(c)[()], [(real(W), real(W0)) for W, W0 in network.layers]

    def activated(M, v, eps, r):
        s = mp.norm(v)
        t = min(abs(M) / s, 200) if s else mp.mpf(200)
        ramp, tail, e = normal_parts(t)
        second = (M > 0) * eps + r * mp.sqrt(mp.ncdf(-t / 2)) + (r * r / 2 / abs(M) if M else r)
        delta, mean = min((eps + r) / 2, second), max(M, 0) + s * ramp
        low, high = max(mean - delta, M - eps, 0), mean + delta
        if len(maps) == 1:
            high = min(high, (M + mp.sqrt(M * M + s * s + r * r)) / 2)
        unit = (1 + c) * mean - c * M, v * ((1 + c) * abs((M > 0) - tail) - c)
        bounds = (1 + c) * low - c * M + c * eps, (1 + c) * high - c * M - c * eps
        return *unit, (1 + c) * delta - c * eps, r + (1 + c) * s * e, bounds

    ends = np.zeros(2, object)
    for point, mass in zip(*map(real, centres(factor, network.theta.shape[1])), strict=True):
        theta, none = real(network.theta), [0] * len(network.b)
        units = theta @ point - real(network.b), theta * real(sigma), none, none
        for W, W0 in maps:
            M, v, eps, r, _ = map(np.array, zip(*map(activated, *units), strict=True))
            units = W @ M + W0, W @ v, abs(W) @ eps, abs(W) @ r
        for weight, (*_, bounds) in zip(real(network.w), map(activated, *units), strict=True):
            ends += sorted(weight * mass * bound for bound in bounds)
    return ends


@pytest.mark.parametrize("seed", range(12))
def test_the_ends_are_the_formats_with_its_slack(seed):
    factor, c = (PAPER_FACTOR, LOPSIDED)[seed % 2], Fraction(-(seed % 3), 4)
    network = drawn(seed, 2, [3, 2, 3, 2][: 2 + seed % 4], halves=seed > 7)
    with precision(128):
        found = deep_gap(network, factor, arb(0.125), c, 1, certified=True)
    with mp.workdps(40):
        lower, upper = by_the_lemma(network, factor, 0.125, c)
        norm = mp.mpf(path_norm(network).mid())
        for margin in lower - mp.mpf(found.below.mid()), mp.mpf(found.above.mid()) - upper:
            assert 1.125e-15 * norm <= margin <= (upper - lower) / 200 + 1e-11 * norm


def misses_far_from_kinks(seed, factor, c, is_wide=False):
    """Whether the ends miss the exact sum, where the noise changes less than 10⁻¹⁰⁰⁰."""
    network = drawn(seed, 2, [40, 30] if is_wide else [3, 4, 3])
    points, masses = centres(factor, 2)
    lower, upper, size = summed(network, factor, 1e-12, c)
    assert upper - lower <= size / 10**12
    return not lower <= masses @ run(network, points, c, exact) <= upper


@given(st.integers(0, 200), factors, leaks, st.booleans())
def test_the_ends_are_exact_far_from_kinks(seed, factor, c, is_wide):
    assert not misses_far_from_kinks(seed, factor, c, is_wide)


def test_the_layers_need_their_rounding(monkeypatch):
    monkeypatch.setattr(doubles, "_rounding", lambda *_: 0)
    monkeypatch.setattr(doubles, "_summing", lambda *_: 0)
    assert any(misses_far_from_kinks(seed, LOPSIDED, 0) for seed in range(4))


def test_the_masses_need_their_rounding(monkeypatch):
    """The network is 1 everywhere, which doubles compute exactly, so only the masses err."""
    network = Arrays(np.zeros((1, 3)), -np.ones(1), [(np.eye(1), np.zeros(1))], np.ones(1), 0.0)
    factor = factor_of([0, 1, 2], [1, -7, 6])
    monkeypatch.setattr(doubles, "_rounding", lambda *_: 0)
    lower, upper, _ = summed(network, factor, 1e-9)
    assert lower <= 0 <= upper
    monkeypatch.setattr(doubles, "_summing", lambda *_: 0)
    lower, upper, _ = summed(network, factor, 1e-9)
    assert not lower <= 0 <= upper


@pytest.mark.parametrize("depth", [1, 2, 12])
@pytest.mark.parametrize("c", [0, Fraction(-1, 4)])
def test_layers_that_only_shift_leave_a_neuron(depth, c):
    """The last neuron is a(x₁ − 2x₂ − 1/4), whose mean at a centre is that of a normal law."""
    shifts = [(np.eye(2), np.zeros(2))] * (depth - 1)
    last = np.array([[1.0, -2.0]]), np.array([15.75])
    network = Arrays(np.eye(2), np.full(2, -16.0), [*shifts, last], np.ones(1), 0.0)
    lower, upper, size = summed(network, LOPSIDED, 0.25, c)
    with mp.workdps(40):
        truth, s = 0, mp.sqrt(5) / 4
        for (x, y), mass in zip(*centres(LOPSIDED, 2), strict=True):
            z = (x - 2 * y - Fraction(1, 4)) * (1 / s)
            truth += mass * s * ((1 + c) * (z * mp.ncdf(z) + mp.npdf(z)) - c * z)
        assert lower * mp.one <= truth <= upper * mp.one
    assert upper - lower < size / 10**11


@pytest.mark.parametrize("mean", [-3, -1, -0.25, 0, 0.25, 1, 3])
def test_delta_holds_for_rests_that_aim_at_the_kink(mean):
    """The rest is one number on a stretch of Z and another elsewhere."""
    z, worst = np.linspace(-8, 8, 3201), 0
    weights = np.exp(-z * z / 2) / np.exp(-z * z / 2).sum()
    for s, cut, size, shift in product([0.1, 1], [-3, -2, -1, 0, 1, 2], [-2, -0.3, 0.3, 2], [0, 1]):
        stretch = (z > cut) & (z < cut + 1)
        rest = size * (stretch - shift * (weights @ stretch))
        change = weights @ (np.maximum(mean + s * z + rest, 0) - np.maximum(mean + s * z, 0))
        units = doubles._Units(*np.array([[mean, s, abs(weights @ rest), 0]]).T)
        units = units._replace(rest=np.sqrt([weights @ rest**2]))
        worst = max(worst, abs(change) / doubles._delta(units, np.array([abs(mean) / s]))[0])
    assert 0.1 < worst <= 1.001


@pytest.mark.parametrize("exponents", [(1000, -1000, 0), (-1000, -1000, -1000), (1000, 1000, 900)])
def test_scales_past_the_range_of_doubles(exponents):
    first, second, last = exponents
    network = drawn(5, 2, [4, 3], halves=False)
    network.layers[0][1][:] = 0
    scaled = Arrays(
        *(np.ldexp(x, first) for x in (network.theta, network.b)),
        [(np.ldexp(network.layers[0][0], second), np.zeros(3))],
        np.ldexp(network.w, last),
        0.0,
    )
    factor = Fraction(2) ** sum(exponents)
    assert summed(scaled, LOPSIDED, 0.1) == [x * factor for x in summed(network, LOPSIDED, 0.1)]


def test_a_huge_weight_on_a_neuron_that_is_zero():
    theta, W = np.array([[0, 0], [5e-324, 5e-324]]), np.array([[1e308, 1]])
    network = Arrays(theta, np.zeros(2), [(W, np.zeros(1))], np.ones(1), 0.0)
    lower, upper, _ = (x * 2**1074 for x in summed(network, factor_of([-1, 1], [-1, 1]), 1e-9))
    assert 1 - 1e-8 < lower < upper < 1 + 1e-8


@pytest.mark.parametrize("factor", [PAPER_FACTOR, LOPSIDED, factor_of([-1, 1], [-1, 1])])
@pytest.mark.parametrize("d", [2, 5])
def test_the_centres_and_their_masses(factor, d):
    points, masses = centres(factor, d)
    everywhere = dict(zip(map(tuple, points), masses / 2, strict=True))
    rising = {
        point: sum(everywhere[other] for other in set(permutations(point)))
        for point in combinations_with_replacement(factor.centres, d)
    }
    for kind, truth in ((AllCentres, everywhere), (SortedCentres, rising)):
        points, masses = kind(factor, d)(np.arange(len(truth)))
        found = dict(zip(map(tuple, points.tolist()), masses.tolist(), strict=True))
        assert len(found) == len(truth)
        for point, mass in truth.items():
            assert abs(Fraction(found[tuple(map(float, point))]) / mass - 1) <= 20 * U


def test_sorted_masses_whose_factors_pass_the_range_of_doubles():
    d = 3000
    masses = SortedCentres(factor_of([-1, 1], [-1, 1]), d)(np.arange(d + 1))[1]
    for n in (0, 1001, 1500):
        assert masses[n] == pytest.approx(
            (-1) ** n * math.comb(d, n) / 2**d, rel=10 * U, abs=1e-320
        )


def symmetric(seed, d, spoil=None):
    """Whole orbits of neurons, each then scaled, split, or turned round with its linear part."""
    rng = np.random.default_rng(seed)
    orbits = [set(permutations(rng.integers(-2, 3, d).tolist())) for _ in range(2)]
    rows, weights = [], []
    for orbit in orbits:
        b, weight = rng.integers(-2, 3), rng.integers(1, 4, 2)
        for theta in sorted(orbit):
            row, form = np.array([*theta, b]), rng.integers(3)
            rows += [row, 3 * row] if form == 0 else [-row] if form == 1 else [row / 4]
            weights += [-2 * weight, weight] if form == 0 else [weight * (4 if form == 2 else 1)]
            for axis, sign in product(range(d), (1, -1)) if form == 1 else ():
                rows.append(sign * np.eye(d + 1)[axis])
                weights.append(sign * theta[axis] * weight)
    rows, W = np.array(rows, float), np.array(weights, float).T
    if spoil:
        spoiled = {"theta": rows[:, :-1], "b": rows[:, -1], "W": W[1]}[spoil]
        spoiled[np.unravel_index(rng.integers(spoiled.size), spoiled.shape)] += 1
    later = rng.normal(size=(2, 2)), rng.normal(size=2)
    return Arrays(rows[:, :-1], rows[:, -1], [(W, np.ones(2)), later], np.ones(2), 0.0)


@given(seeds, st.integers(2, 4), st.sampled_from([None, "theta", "b", "W"]), leaks)
def test_symmetry_is_that_of_the_function(seed, d, spoil, c):
    network = symmetric(seed, d, spoil)
    points = np.random.default_rng(0).normal(size=(500, d)) * 3

    def second_layer(x):
        y = x @ network.theta.T - network.b
        return np.where(y > 0, y, -float(c) * y) @ network.layers[0][0].T

    moved = (second_layer(points[:, order]) for order in permutations(range(d)))
    assert is_symmetric(network) == all(np.allclose(x, second_layer(points)) for x in moved)
    assert spoil or is_symmetric(network)


def test_symmetry_needs_the_linear_part_and_both_generators():
    def of(theta):
        ones = np.ones((1, len(theta)))
        return Arrays(np.array(theta, float), 0 * ones[0], [(ones, np.zeros(1))], np.ones(1), 0.0)

    assert is_symmetric(of(np.eye(3)))
    assert not is_symmetric(of(np.diag([1, 1, -1])))
    assert not is_symmetric(of([*np.eye(3), *np.diag([1, 1, -1]) / 2**40]))
    assert is_symmetric(of([[1e308, 1e308]] * 3 + [[0.1, 0.3], [0.3, 0.1]]))
    assert not is_symmetric(of([np.roll([1, -0.5, 0.25], shift) for shift in range(3)]))
    assert not is_symmetric(of([[1, 1, 0], [0, 0, 1]]))


@given(st.integers(0, 100), factors, leaks)
def test_the_sorted_sum_is_the_same_gap(seed, factor, c):
    network = symmetric(seed, 3)
    full, short = (summed(network, factor, 1e-9, c, is_sorted) for is_sorted in (False, True))
    assert max(full[0], short[0]) <= min(full[1], short[1])
    assert short[1] - short[0] < short[2] / 10**8


def exact_norm(network, bias):
    rows = zip(network.theta.tolist(), network.b.tolist(), strict=True)
    norms = [mp.norm([*row, bias * b]) for row, b in rows]
    for W, W0 in [*network.layers, (network.w[None], np.array([network.w0]))]:
        rows = zip(abs(W).tolist(), abs(W0).tolist(), strict=True)
        norms = [mp.fdot(row, norms) + bias * offset for row, offset in rows]
    return norms[0]


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("spread", [0, 1000])
@pytest.mark.parametrize(
    "shape", [(3, 4), (2, 3, 4, 5, 1), (5000, 2), (2, 1100, 2), (2, 0), (2, 3, 0)]
)
def test_path_norms(shape, spread, bias):
    network, rng = drawn(1, shape[0], shape[1:], halves=bool(spread)), np.random.default_rng(0)
    for array in (network.theta, network.b, network.w, *(W for W, _ in network.layers)):
        array[:] = np.ldexp(array, rng.integers(-spread, spread + 1, array.shape))
    with mp.workdps(80), precision(200):
        truth = exact_norm(network, bias)
        for method, digits in ((quick_path_norm, 11), (path_norm, 55)):
            found = method(network, bias)
            assert abs(mp.mpf(found.mid()) - truth) <= mp.mpf(found.rad()) + truth / 10**75
            assert mp.mpf(found.rad()) <= truth / 10**digits
