"""Any factor, against sums over its centres."""

import math
import warnings
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import arb
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep.format.pairs import ProductPair
from certsep.inputs.directions import direction
from certsep.inputs.factors import read_factor
from certsep.prover.activations import Kernel
from certsep.prover.arithmetic.balls import ball, precision
from certsep.prover.arithmetic.balls import given as exactly
from certsep.prover.arithmetic.elementary import ROUNDOFF
from certsep.prover.arithmetic.refinement import Budget
from certsep.prover.pairs.product import three_layer, two_layer
from certsep.prover.pairs.product.ceiling import ceiling
from certsep.prover.pairs.product.masses import Shifted
from certsep.prover.pairs.product.pair import Product, masses_of
from certsep.prover.rules.axis import doubles, precise
from certsep.prover.rules.axis.nodes import Nodes
from certsep.prover.rules.axis.planning import Spectrum
from certsep.prover.rules.interface import Neuron
from certsep.prover.rules.line import leaves
from certsep.prover.rules.line.contour import Contour
from certsep.prover.rules.line.integrand import Integrand
from certsep.prover.search.optimisers import maximiser
from certsep.prover.tuned.masses import MASSES
from tests.profiles import costly

from . import oracles, support
from .oracles import ball_holds, has_digits, holds, mp, real
from .support import FACTORS, factor, options

names = st.sampled_from(sorted(FACTORS))
coordinates = st.integers(-9, 9).filter(bool)
directions = st.lists(coordinates, min_size=1, max_size=4)
widths = st.fractions("1/10", 2, max_denominator=10)
biases = st.fractions(-4, 4, max_denominator=10)


def transform(own, u):
    return mp.fsum(real(w) * mp.expj(real(c) * u) for c, w in zip(*own, strict=True))


@given(names, directions, biases, widths, st.integers(1, 3), biases, st.sampled_from([6, 30]))
def test_an_integral_is_the_sum_over_centres(name, theta, b, sigma, power, c_minus, digits):
    truth = oracles.parity(theta, b, sigma, power, c_minus, factor(name))
    keywords = {"sigma": sigma, "power": power, "c_minus": c_minus, "digits": digits}
    if truth:
        found = certsep.integral("parity", len(theta), theta, b, **keywords, **options(name))
        assert holds(found, truth)
        assert has_digits(found, digits)


@given(names, directions, st.fractions("1/10", 6, max_denominator=10), widths, st.integers(1, 3))
def test_each_rule_alone(name, theta, b, sigma, power):
    own = factor(name).centred
    pair, truth = (
        support.pair(len(theta), sigma, own),
        oracles.parity(theta, b, sigma, power, 0, own),
    )
    law, arguments = support.law(theta, sigma, own), (Kernel(power), exactly(b))
    contour = Contour(law, *arguments)
    with precision(120):
        plans = [contour.plan(80, Budget()), *law.centre_plans(*arguments, 80)]
        found = [contour.crude(), *(plan.run() for plan in plans)]
        assert len(found) == 3
        assert all(ball_holds(x * law.sign, truth) for x in found)
        if len(theta) > power:
            neuron = Neuron(direction(theta, len(theta)), exactly(b))
            (arrays,) = pair.tails(Kernel(power), [neuron], 80)
            assert not arrays.is_finite() or ball_holds(arrays, truth)


@given(names, directions, widths, st.floats(0.5, 30), st.floats(0.5, 30), st.integers(8, 120))
def test_a_starved_line_stays_true(name, theta, sigma, length, nats, bits):
    own, b = factor(name).centred, Fraction(1, 3)
    law = support.law(theta, sigma, own)
    with precision(bits):
        integrand = Integrand(law, Kernel(1), ball(b))
        found = leaves.leaf_sum(integrand, 0.5 * (len(theta) % 2), length, nats, Budget(), 1)
    truth = oracles.parity(theta, b, sigma, factor=own) * law.sign
    assert not found.is_finite() or ball_holds(found, truth)


@given(names, st.floats(-9, 9), st.floats(-2, 2), st.floats(0, 1), st.integers(1, 6))
def test_the_bound_on_a_block(name, u, v, radius, degree):
    own = factor(name).centred
    with precision(100):
        line = Shifted(masses_of(own), arb(v), degree)
        value, bound = line.around(arb(u), arb(radius))
    assert ball_holds(value + arb(0, 1e-25), abs(transform(own, mp.mpc(u, -v))))
    for x in (-1, -0.4, 0.7, 1):
        size = abs(transform(own, mp.mpc(u + mp.mpf(x) * radius, -v)))
        assert size <= mp.mpf(bound.upper()) + 1e-40
        assert size**2 <= mp.mpf(line.everywhere.upper()) * (1 + 1e-12)


def terms_of_a_row(own, eta, xi, decay, row):
    """Each node k of W with the power 1, its weight, its wave and its factors."""
    odd = own.mirror < 0
    for k in (4 * row + 1, 4 * row + 3):
        wave = 1j ** (len(xi) * odd % 2) * mp.expjpi(-2 * mp.mpf(eta) * k)
        factors = [2 * transform(own, 4 * mp.pi * x * k) / 1j**odd for x in xi]
        yield k, 2 ** (-mp.mpf(decay) * k * k) / k**2, wave.real if own.mirror else wave, factors


def drawn_row(own, seed, d, row):
    eta, *xi = np.random.default_rng(seed).uniform(-1, 1, d + 1) / float(4 * own.centres[-1])
    return abs(float(eta)), list(map(float, xi)), 3.0 / (4 * row + 4) ** 2, row


@given(names, st.integers(0, 2**32), st.sampled_from([2, 5, 140]), st.integers(0, 10**4))
def test_doubles_hold_the_sum_with_the_lemmas_bound(name, seed, d, row):
    own = factor(name).centred
    eta, xi, decay, _ = arguments = drawn_row(own, seed, d, row)
    spectrum, fastest = masses_of(own).spectrum, max(map(abs, xi))
    with np.errstate(all="ignore"):
        profile = doubles.Profile(d, 1, Nodes(spectrum, np.array([row]), 2), fastest, eta, decay)
        sums = doubles.piece_sums(np.array([eta / spectrum.first_multiple, *xi]), profile)
    truth, expected, unit = mp.zero, mp.zero, ROUNDOFF * (1 if own.mirror else 1.5)
    count = len(set(map(abs, own.centres)))
    speed = sum(abs(4 * c * w) for c, w in zip(*own, strict=True))
    for k, weight, wave, factors in terms_of_a_row(own, *arguments):
        truth += weight * mp.re(wave * mp.fprod(factors))
        slack = (13 + 8 * count + 32 * k * fastest * speed) * unit
        majorant = (abs(wave) + slack + 70 * k * eta * unit) * mp.fprod(
            abs(x) + slack for x in factors
        )
        roundings = (6 if own.mirror else 12) * (d + 7) + 9 + (d + 24) * mp.mpf(decay) * k * k
        expected += weight * ((1 + roundings * ROUNDOFF) * majorant - abs(wave * mp.fprod(factors)))
    value, error = sums.parts.sum(1).tolist()
    assert ball_holds(doubles.enclosed(value, error, int(sums.exponent)), truth)
    assert 0.9 * expected <= mp.ldexp(error, int(sums.exponent)) <= 1.1 * expected + 2.0**-800


# Their harmonics are too many for one exact sum in limbs.
CROWDED = [
    read_factor(range(-31, 32, 2), [-1] * 16 + [1] * 16),
    read_factor([n * n for n in range(12)], [(-1) ** n for n in range(12)]),
]


@given(
    names.map(factor) | st.sampled_from(CROWDED),
    st.integers(0, 2**32),
    st.sampled_from([2, 5, 9]),
    st.integers(0, 300),
    st.sampled_from([3, 4, 9]),
)
@example(CROWDED[0], 0, 2, 1, 9)
@example(CROWDED[1], 0, 3, 1, 9)
def test_limbs_hold_the_sum_tightly(own, seed, d, row, limbs):
    eta, xi, decay, _ = arguments = drawn_row(own.centred, seed, d, row)
    spectrum = masses_of(own).spectrum
    with precision(precise.working_bits(limbs)):
        turns = [list(map(arb, [eta, *xi]))] * 2
        both = precise.precise_sums(
            spectrum, turns, arb(decay), 1, spectrum.quarter_turns(d, 1), np.array([row]), 2, limbs
        )
    terms = list(terms_of_a_row(own.centred, *arguments))
    truth = sum(weight * mp.re(wave * mp.fprod(factors)) for _, weight, wave, factors in terms)
    # An error in any one factor, times the others.
    scale = sum(
        w * k * mp.fprod(map(abs, f)) * (1 + sum(1 / abs(x) for x in f)) for k, w, _, f in terms
    )
    for found in both:
        assert ball_holds(found, truth)
        assert mp.mpf(found.rad()) < mp.ldexp(scale, 22 - 24 * limbs)


@pytest.mark.parametrize("extents", [(0.15, 120), (1.2, 5)], ids=["aliasing", "far nodes"])
@pytest.mark.parametrize("name", ["six", "lopsided"])
def test_arrays_that_are_starved(monkeypatch, extents, name):
    monkeypatch.setattr(Spectrum, "extents", lambda *_: np.array(extents)[:, None])
    own, neuron = factor(name).centred, Neuron(direction([2, -3, 6], 3), exactly(Fraction(1, 2)))
    (found,) = support.pair(3, "1/10", own).tails(Kernel(1), [neuron], 60)
    assert ball_holds(found, oracles.parity([2, -3, 6], "1/2", "1/10", factor=own))


@pytest.mark.parametrize(
    ("name", "theta", "b", "power"),
    [
        ("six", [1, -2, 5], 0, 1),
        ("even", [1, 2, 3], 0, 2),
        ("moved", [1, 2, 2], "5/6", 1),
        ("lopsided", [1, 0, 2], 1, 1),
        ("lopsided", [1, -1, 2, -2], 0, 2),
    ],
)
def test_zero_by_symmetry_is_exact(name, theta, b, power):
    found = certsep.integral("parity", len(theta), theta, b, power=power, **options(name))
    assert found.lower == found.upper == 0
    assert abs(oracles.parity(theta, b, "1/10", power, factor=factor(name))) < 1e-100


@given(names, st.integers(1, 3), st.sampled_from([0, "-1/5"]), st.data())
def test_a_network_is_the_sum_of_its_neurons(name, d, leak, data):
    """Small entries make neurons reflect, vanish and merge."""
    small = st.integers(-2, 2)
    neurons = st.tuples(st.lists(small, min_size=d, max_size=d), small, coordinates)
    theta, b, w = zip(*data.draw(st.lists(neurons, min_size=1, max_size=6)), strict=True)
    terms = [
        weight
        * mp.norm(row)
        * oracles.parity(row, bias / mp.norm(row), "1/5", 1, leak, factor(name))
        for row, bias, weight in zip(theta, b, w, strict=True)
        if any(row)
    ]
    if abs(truth := mp.fsum(terms)) > 1e-100:
        network = certsep.Network(theta, b, w=w)
        found = certsep.gap("parity", network, sigma="1/5", c_minus=leak, **options(name))
        assert holds(found, truth)
        assert has_digits(found, 10)


@pytest.mark.parametrize("name", ["paper", *FACTORS])
@pytest.mark.parametrize("digits", [8, 30])
def test_many_integrals_are_the_single_ones(name, digits):
    rng, keywords = np.random.default_rng(digits), {} if name == "paper" else options(name)
    theta, b = rng.normal(size=(12, 5)), rng.normal(size=12) * np.repeat([0, 1, 1, 6], 3)
    theta[0], theta[1, 2] = 1, 0
    theta /= np.linalg.norm(theta, axis=1, keepdims=True)
    b[[0, 2]] = 0.25
    many = certsep.integrals("parity", theta, b, digits=digits, **keywords)
    for row, bias, found in zip(theta, b, many, strict=True):
        finer = certsep.integral("parity", 5, row, bias, digits=digits + 15, **keywords)
        assert finer in found
        assert found.digits is None or has_digits(found, digits)


@pytest.mark.parametrize("d", [2, 3, 8, 101, 10**4])
def test_the_general_path_agrees_with_the_tuned_one(d):
    general, tuned = Product(ProductPair(d)), support.product_of(ProductPair(d))
    assert type(tuned) is not Product
    with precision(200):
        bias = tuned.best_bias(None) if d % 2 else Fraction(0)
        own, paper = (two_layer.distance(pair, bias, 105) for pair in (general, tuned))
        assert own.below.overlaps(paper.below)
        assert own.below.rel_accuracy_bits() > 100
        assert own.above.overlaps(paper.above) or (d % 2 and paper.above < own.above)
        if d % 2:
            assert two_layer.neuron_gap(general, general.best_bias(None), 40) > own.below * 0.99999


def test_the_papers_factor_however_it_is_spelled():
    spelled = certsep.certify("depth", 5, centres=[1.5, -0.5, 7, 0.5, -1.5], masses="3,-3,0,3,-3")
    assert spelled == certsep.certify("depth", 5)
    assert mp.log(4 / mp.sqrt(27)) < MASSES.spectrum.log_kappa < mp.log(4 / mp.sqrt(27)) + 1e-8


@pytest.mark.parametrize("name", FACTORS)
@pytest.mark.parametrize("d", [2, 3, 4])
def test_no_neuron_beats_the_two_layer_distance_and_the_witness_reaches_it(name, d):
    own, found = factor(name), certsep.certify("depth", d, sigma="0.15", **options(name))
    centres = np.array(list(product(map(float, own.centres), repeat=d)))
    masses = 2 * np.array(list(product(map(float, own.masses), repeat=d))).prod(1)

    def size(point):
        z = (centres @ point[:-1] - point[-1]) / (0.15 * np.linalg.norm(point[:-1]))
        tails = np.array([math.erfc(-x / 2**0.5) / 2 for x in z])
        return abs(0.15 * masses @ (z * tails + np.exp(-z * z / 2) / math.tau**0.5))

    distance, start = found.quantities["two_layer"], [(-1.0) ** j for j in range(d)]
    assert size(np.array([*start, float(found.witness.scaled_bias)])) == pytest.approx(
        float(distance.lower), rel=1e-10
    )
    scan = max(size(np.array([*start, b])) for b in np.linspace(-4, 5, 181))
    assert scan <= float(distance.lower) * (1 + 1e-4)
    for point in np.random.default_rng(d).normal(size=(2, d + 1)).tolist():
        assert oracles.climb(lambda x: size(np.array(x)), point) <= float(distance.upper) + 1e-12


@pytest.mark.parametrize(
    ("keywords", "d", "value"),
    [
        (options("six"), 100, "7.485402790579471e-27"),
        ({"centres": "-1,1"}, 1000, "1.562902685844430e-4"),
        (options("lopsided") | {"sigma": "0.1"}, 6, "0.04131987691821820"),
    ],
)
def test_known_distances(keywords, d, value):
    found = certsep.certify("depth", d, **keywords).quantities["two_layer"]
    assert abs(real(found.lower) / mp.mpf(value) - 1) < 1e-15
    assert has_digits(found, 30)


@pytest.mark.parametrize("name", FACTORS)
@pytest.mark.parametrize("d", [2, 3])
def test_the_clipping_network_reaches_its_bound(name, d):
    own, clip, sigma = factor(name), Fraction(1, 16), Fraction(1, 10**6)
    found = three_layer.crossings(own)
    signs = [(1 if w > 0 else -1, abs(w)) for w in own.masses]
    gap = Fraction(0)
    for each in product(signs, repeat=d):
        level = sum(sign for sign, _ in each) * signs[0][0] - d % 2
        gap += 2 * math.prod(sign * w for sign, w in each) * clip * max(level, 0)
    norm = d * sum(math.hypot(1, t + side) for t in found.middles for side in (clip, -clip))
    norm += 2 * (d // 2) * clip * (signs[0][0] == signs[-1][0])
    with precision(100):
        bound = three_layer.clipping_bound(found, d, ball(sigma), clip)
        noisy = three_layer.clipping_bound(found, d, ball(found.room / 3), clip)
    assert float(bound) == pytest.approx(abs(gap) / norm, rel=1e-12)
    assert noisy < bound * 0.9999


@pytest.mark.parametrize("name", ["paper", *FACTORS])
def test_the_ceiling_is_just_above_the_mean_that_it_bounds(name):
    """The coupling is redone here by its definition, on masses in whole units."""
    own = factor(name)
    total = math.lcm(*(w.denominator for w in own.masses))
    units = [(c, w > 0) for c, w in zip(*own, strict=True) for _ in range(int(abs(w) * total))]
    halves = []
    while units:
        pairs = ((x, y) for x in units for y in units if x[0] < y[0] and x[1] != y[1])
        first, second = min(pairs, key=lambda both: (both[1][0] - both[0][0], both[0][0]))
        units.remove(first)
        units.remove(second)
        halves.append(float(second[0] - first[0]) / 2)
    for d in (2, 4):
        mean = np.mean(
            [(d * sum(x**-2 for x in each)) ** -0.5 for each in product(halves, repeat=d)]
        )
        with precision(100):
            bound = float(ceiling(masses_of(own), d, arb.nan())) / 2
        assert mean * (1 - 1e-12) <= bound <= 2 * mean
    limit = 2e-6 / np.mean(np.array(halves) ** -2) ** 0.5
    assert float(ceiling(masses_of(own), 10**6, arb.nan())) == pytest.approx(limit, rel=1e-4)


def test_the_papers_ceiling():
    found = certsep.certify("depth", 100).quantities["three_layer"]
    assert found.upper < 51 * found.lower
    assert float(found.upper) == pytest.approx(3 * (1 + (5**0.5 - 1.4) / 100) / 20**0.5 / 100)


def test_depth_does_not_help_in_the_plane():
    found = certsep.certify("depth", 2, claims=["D2 >= D3", "D3 < D2"])
    assert found.quantities["three_layer"] == found.quantities["two_layer"]
    assert [found.claim(x).verdict for x in ("depth.separation", "own.1", "own.2")] == [
        "refuted",
        "proved",
        "refuted",
    ]
    assert certsep.certify("depth", "all").claim("depth.separation").just_below == "refuted"
    for others in ({"c_minus": "-0.1"}, options("six")):
        assert (
            certsep.certify("depth", 2, **others).claim("depth.separation").verdict == "undecided"
        )


@costly
@given(st.lists(st.integers(-5, 5), min_size=2, max_size=9).filter(any))
def test_kappa_is_the_global_maximum(masses):
    own = read_factor(range(len(masses) + 1), [*masses, -sum(masses)])
    found = certsep.kappa(40, centres=own.centres, masses=own.masses)
    grid = np.linspace(0, math.pi, 4001)
    sizes = abs(
        np.exp(1j * np.outer(grid, np.array(own.centres, float))) @ np.array(own.masses, float)
    )
    assert sizes.max() * (1 - 1e-14) <= float(found.upper) <= sizes.max() * (1 + 1e-4)
    assert has_digits(found, 40)


def test_a_flat_maximum():
    """This is 1 − cos⁴(u/2)(1 + 2sin²(u/2)), over its norm, which is flat to the fourth order."""
    found = certsep.kappa(60, centres=range(-3, 4), masses=[1, 0, -9, 16, -9, 0, 1])
    assert Fraction(32, 36) in found
    assert has_digits(found, 60)


@pytest.mark.parametrize(
    ("centres", "masses", "cause"),
    [
        ("-1,1", None, "kappa < 1"),
        ("0,1,1002", "1,1,-2", "span at most 1,000"),
        ("0,0.1,0.3", "1,-3,2", "room"),
    ],
)
def test_every_d_says_what_is_missing(centres, masses, cause):
    with pytest.raises(certsep.InputError, match=cause):
        certsep.certify("depth", "all", centres=centres, masses=masses)


@pytest.mark.parametrize("name", ["six", "lopsided"])
def test_the_rates_hold_where_no_case_shows_them(name):
    claims = ["D2 <= 0.77^d", "kappa^d <= 0.77^d"]
    every = certsep.certify("depth", "all", claims=claims, **options(name))
    # Only the six centres have a κ below the paper's.
    assert [bool(every.claim(x)) for x in ("own.1", "own.2")] == [name == "six"] * 2
    stated = [claim for claim in every.claims if not claim.is_own]
    assert [claim.first_d for claim in stated[:3]] == [2, 2, 2]
    for d in (stated[3].cutoff, 3000, 3001):
        texts = [claim.statement.partition(" for")[0] for claim in stated]
        assert certsep.certify("depth", d, claims=texts, **options(name))


def test_the_papers_kappa_never_stands_in_for_a_missing_one():
    with pytest.raises(certsep.InputError, match="'kappa' is not one of"):
        certsep.certify("depth", 4, claims="kappa < 1", centres="0,1,1002", masses="1,1,-2")
    assert certsep.certify("depth", 4, claims="sqrt(kappa - 0.8) > 0", **options("lopsided"))


@pytest.mark.parametrize("shift", [0, 10**6])
def test_a_far_bias_and_far_centres(shift):
    own = read_factor([shift, shift + 1, shift + 3], [1, -3, 2])
    for b in (-40, 40):
        with warnings.catch_warnings(action="error"):
            found = certsep.integral("parity", 3, [1, 2, 2], b, sigma=1, **own._asdict())
        side = 1 if b > shift else -1  # The oracle needs the centres below the bias.
        assert holds(found, oracles.parity([side, 2 * side, 2 * side], side * b, 1, factor=own))


@pytest.mark.parametrize("peak", [5e8, -5e8])
def test_a_search_ends_where_floats_run_out(peak):
    calls = iter(range(100))

    def height(x):
        next(calls)
        return -abs(x - peak)

    assert abs(maximiser(height, peak - 1, peak + 1, 1e-12) - peak) < 1e-6


def test_centres_whose_distances_differ_by_more_than_a_float_holds():
    own = read_factor([-(10**9), 0, "1e-9"], [1, -3, 2])
    certificate = certsep.certify("depth", 3, sigma="1e-9", **own._asdict())
    assert certsep.verify(certificate)
    beta = real(certificate.witness.scaled_bias)
    reached = abs(oracles.parity([1, -1, 1], beta / mp.sqrt(3), "1e-9", factor=own))
    assert 0 < real(certificate.quantities["two_layer"].lower) <= reached


@costly
@given(names, st.integers(2, 40), st.none() | widths, st.sampled_from([0, "-0.3"]))
def test_a_depth_file_verifies(name, d, sigma, c_minus):
    assert certsep.verify(
        certsep.certify("depth", d, sigma=sigma, c_minus=c_minus, **options(name))
    )


@pytest.mark.parametrize("name", ["six", "lopsided", "flat"])
def test_the_other_kinds_verify(name):
    network = certsep.Network([[1, -2, 0.5], [-1, 2, -0.5], [1, 1, 1]], [1, -1, 0], w=[1, 2, 3])
    assert certsep.verify(certsep.certify("kappa", digits=80, **options(name)))
    assert certsep.verify(certsep.certify("depth", 10**4 + 1, **options(name)))
    assert certsep.verify(
        certsep.certify_integral("parity", 3, [1, -2, 5], "-1/3", **options(name))
    )
    for activation in ("relu", "tanh"):
        keywords = {"activation": activation, "also": "D2,D3"} | options(name)
        assert certsep.verify(certsep.certify_network("parity", network, **keywords))
    assert name == "flat" or certsep.verify(certsep.certify("depth", "all", **options(name)))


def test_a_neuron_that_runs_out_of_work_leaves_the_network_as_the_witness(monkeypatch):
    options = {"centres": [0, 1, 3], "masses": [1, -3, 2], "sigma": 2}
    assert certsep.certify("depth", 3, **options).witness.neuron_bias is not None
    monkeypatch.setattr("certsep.prover.pairs.product.three_layer.neuron_gap", lambda *_: arb.nan())
    certificate = certsep.certify("depth", 3, **options)
    assert certificate.witness.neuron_bias is None
    assert certsep.verify(certificate).accepted
