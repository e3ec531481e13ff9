"""The rule of L37 in arrays: its remainders, its rounding, and its results against balls."""

import math
import subprocess
import sys
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import arb
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep.inputs.directions import direction
from certsep.prover.activations import Kernel
from certsep.prover.arithmetic.balls import given as exactly
from certsep.prover.arithmetic.balls import precision, within
from certsep.prover.arithmetic.elementary import ROUNDOFF
from certsep.prover.arithmetic.refinement import Budget, OutOfWork, refine
from certsep.prover.rules.axis import doubles, precise
from certsep.prover.rules.axis.nodes import Nodes
from certsep.prover.rules.axis.planning import Spectrum
from certsep.prover.rules.line.contour import Contour
from certsep.prover.tuned.axis import choice, grids, problem, summation
from certsep.prover.tuned.axis.problem import SPECTRUM
from certsep.prover.tuned.axis.recurrence import first_nodes_sum, spare_bits
from certsep.prover.tuned.axis.series import small_products
from certsep.prover.tuned.axis.survey import _log_bounds, survey
from tests.profiles import costly

from . import oracles, support
from .oracles import ball_holds, has_digits, holds, mp, real

generators = st.integers(0, 2**32).map(np.random.default_rng)
widths = st.fractions(Fraction(1, 20), 2, max_denominator=20)
offsets = st.fractions(Fraction(1, 10), 3, max_denominator=10)
few_sizes = st.lists(st.integers(1, 9), min_size=3, max_size=4)


def factor(x):
    return mp.sinpi(2 * x) + mp.sinpi(6 * x)


def term(turns, decay, power, k):
    """The node k of W, from its definition."""
    eta, *xi = map(mp.mpf, turns)
    wave = mp.cospi if (len(xi) - power) % 2 else mp.sinpi
    weight = 2 ** (-mp.mpf(decay) * k * k) / mp.mpf(k) ** (power + 1)
    return weight * wave(2 * eta * k) * mp.fprod(factor(x * k) for x in xi)


def share(turns, decay, power, rows, columns):
    nodes = (2 * (int(row) * columns + j) + 1 for row in rows for j in range(columns))
    return mp.fsum(term(turns, decay, power, k) for k in nodes)


def in_doubles(turns, decay, power, rows, columns, doubled=False, small=0):
    """The sum, the bound on its error, and the power of two that scales both."""
    nodes = Nodes(SPECTRUM, np.array(rows), columns, doubled)
    with np.errstate(all="ignore"):
        profile = doubles.Profile(len(turns) - 1, power, nodes, max(turns[1:]), turns[0], decay)
        sums = doubles.piece_sums(np.array(turns), profile, small)
    return *sums.parts.sum(1).tolist(), int(sums.exponent)


@st.composite
def sums(draw, most_d=300, last_row=10**5):
    """The arguments of `share`, with turns of all sizes."""
    rng, d = draw(generators), draw(st.integers(2, 9) | st.integers(2, most_d))
    turns = rng.random(d + 1) * draw(st.sampled_from([1, 1e-2, 1e-5]))
    rows = sorted(
        draw(
            st.sets(
                st.integers(0, 3) | st.integers(0, last_row), min_size=1, max_size=2 if d > 9 else 6
            )
        )
    )
    columns = draw(st.sampled_from([2, 4] if d > 9 else [2, 4, 32]))
    decay = draw(st.floats(0, 60)) / (2 * columns * (rows[-1] + 1)) ** 2
    return turns.tolist(), decay, draw(st.integers(1, 8)), rows, columns


@given(sums(), st.booleans())
@example(([0.01, 0.09, 0.1], 1e-5, 1, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], 8), True)
@example(([0.01, 0.09, 0.1], 1e-5, 1, [1, 2, 3, 7, 8, 9, 10, 11, 40], 16), True)
def test_doubles_hold_the_sum(arguments, doubled):
    with precision(200):
        assert ball_holds(doubles.enclosed(*in_doubles(*arguments, doubled)), share(*arguments))


@pytest.mark.parametrize("rows", [range(1), range(2), range(23), range(64), [1, 3, 6, 7, 63, 255]])
@pytest.mark.parametrize("columns", [2, 8, 64])
def test_each_doubled_factor_is_within_its_slack(rows, columns):
    turns, nodes = np.array([0, 3e-7, 1e-4, 0.37]), Nodes(SPECTRUM, np.array(rows), columns, True)
    found = nodes.harmonic_sums(turns, doubles.Profile(3, 1, nodes, 0, 0, 0.0).amplitudes)
    for x, values in zip(turns[1:].tolist(), found[1:], strict=True):
        slack = doubles.Profile(3, 1, nodes, x, 0, 0.0).slack
        for j in range(len(values) - 1, -1, -7):
            assert abs(values[j].item() - factor(mp.mpf(x) * int(nodes.k[j]))) < slack[j]


@pytest.mark.parametrize(
    ("turns", "decay", "row"),
    [
        pytest.param([0.1, 0.11, 0.07], 0.0, 0, id="the factors and their product"),
        pytest.param([1e-9, 0.123456, 0.654321], 0.0, 10**6 + 1, id="the angles"),
        pytest.param([0.654321, 1e-8, 2e-8], 0.0, 10**6 + 1, id="the wave"),
        pytest.param([1e-4, 1e-4, 2e-4], 1e-3 / 3, 300, id="the Gaussian"),
        pytest.param([0.1] + [1e-5] * 127 + [0.098] * 1400, 0.0, 0, id="underflow in a run"),
        pytest.param([0.1, 0.11, 0.07], 1100.0, 0, id="underflow in a term"),
    ],
)
def test_each_rounding_term_is_needed(turns, decay, row):
    value, error, exponent = in_doubles(turns, decay, 1, [row], 2)
    truth = share(turns, decay, 1, [row], 2)
    assert not ball_holds(arb(value) * arb((1, exponent)), truth)
    assert ball_holds(doubles.enclosed(value, error, exponent), truth)


@given(sums(), st.integers(0, 300))
def test_small_coordinates_keep_their_own_bounds(arguments, small):
    with precision(200):
        found = doubles.enclosed(*in_doubles(*arguments, small=small))
    assert ball_holds(found, share(*arguments))


@given(sums(most_d=140, last_row=100), st.booleans(), st.integers(0, 140))
@example(([0.01, 0.09, 0.1], 50.0, 1, [0], 2), False, 0)
@example(([0.01, 0.09, 0.1], 0.0, 1, list(range(40)), 2), False, 0)
@example(([0.01, 0.009, 0.01], 0.0, 1, [0], 4), True, 0)
@example(([1e-4, 1e-4, 2e-4], 0.0, 1, [7], 32), True, 0)
@example(([0.1, 1e-9, 0.1], 0.0, 1, [0], 2), False, 1)
@example(([0.1, *[0.01] * 127, 1e-3, 1e-4, 0.01], 0.0, 1, [0], 2), False, 128)
def test_the_rounding_bound_is_that_of_the_lemma(arguments, doubled, small):
    """Rounding is rarely at its worst, so a constant that is too small shows only here."""
    turns, decay, power, rows, columns = arguments
    (eta, *xi), expected, d = map(mp.mpf, turns), mp.zero, len(turns) - 1
    wave, piece = mp.cospi if (d - power) % 2 else mp.sinpi, min(columns, 16)
    small, additions = 0 if doubled else small, piece + len(rows) * columns // piece
    for k in (2 * (row * columns + j) + 1 for row in rows for j in range(columns)):
        slack = (29 + 20 * doubled * (k // 2).bit_count() + 128 * k * max(xi)) * ROUNDOFF
        majorant = abs(wave(2 * eta * k)) + slack + 70 * k * eta * ROUNDOFF
        majorant *= mp.fprod(abs(factor(x * k)) + slack for x in xi[small:])
        majorant *= mp.fprod(
            abs(factor(x * k)) + (0.5 + 490 * k * x) * ROUNDOFF for x in xi[:small]
        )
        roundings = 6 * (d + power + 6) + 3 * additions + (d + 24) * mp.mpf(decay) * k * k
        weight = 2 ** (-mp.mpf(decay) * k * k) / mp.mpf(k) ** (power + 1)
        expected += (1 + roundings * ROUNDOFF) * majorant * weight
        expected -= abs(term(turns, decay, power, k))
    _, error, exponent = in_doubles(*arguments, doubled, small)
    floor = mp.ldexp(1, -800)
    assert 0.93 * expected - floor <= mp.ldexp(error, exponent) <= 1.07 * expected + floor


@pytest.mark.parametrize(("decay", "row"), [(2.0**25, 0), (math.nan, 0), (0.0, 2**24)])
def test_doubles_refuse_what_the_lemma_does_not_cover(decay, row):
    with pytest.raises(OutOfWork):
        in_doubles([0.1, 0.2, 0.3], decay, 1, [row], 2)


def in_limbs(turns, decay, power, rows, columns, limbs, copies=1):
    with precision(precise.working_bits(limbs)):
        exact = [list(map(arb, turns))] * copies, arb(decay), power
        quarter_turns = SPECTRUM.quarter_turns(len(turns) - 1, power)
        return precise.precise_sums(SPECTRUM, *exact, quarter_turns, np.array(rows), columns, limbs)


@given(sums(most_d=140, last_row=300), st.sampled_from([3, 4, 5, 12]))
def test_limbs_hold_the_sum(arguments, limbs):
    assert all(ball_holds(x, share(*arguments)) for x in in_limbs(*arguments, limbs, copies=2))


@pytest.mark.parametrize("limbs", [3, 6])
@pytest.mark.parametrize("row", [0, 1000])
def test_limbs_are_tight(limbs, row):
    turns = [0.1, 0.11, 0.07, 0.123]
    (found,) = in_limbs(turns, 0, 1, [row], 2, limbs)
    assert ball_holds(found, share(turns, 0, 1, [row], 2))
    assert 24 * limbs - 30 < found.rel_accuracy_bits() < 24 * limbs


@given(sums(most_d=12), st.integers(1, 60), st.integers(0, 60))
def test_long_integers_hold_the_sum(arguments, count, more):
    turns, decay, power, _, _ = arguments
    bits = spare_bits(len(turns) - 1, count) + more
    with precision(bits + 40):
        found = first_nodes_sum(list(map(arb, turns)), arb(decay), power, count, bits)
    assert found.is_finite() == (more >= 8)
    assert more < 8 or ball_holds(found, share(turns, decay, power, [0], count))


@given(generators, st.integers(1, 150), st.floats(0.01, 0.99), st.integers(1, 100))
def test_the_series_of_small_coordinates(rng, count, ratio, bits):
    turns = (np.sort(1 - rng.random(count)) * math.sqrt(ratio) / 36).tolist()
    for k, found in zip([1, 9], small_products(list(map(arb, turns)), [1, 9], bits), strict=True):
        assert ball_holds(found, mp.fprod(factor(mp.mpf(x) * k) for x in turns))
        assert ratio > 0.5 or found.rel_accuracy_bits() > bits - 4


def test_the_series_tail_and_its_range():
    (starved,) = small_products([arb(0.125)], [1], 1)
    assert ball_holds(starved, factor(0.125))
    assert not small_products([arb(0.25)], [1], 50)[0].is_finite()


def on_grid(sizes, sigma, b, power, lay_out):
    """G(b) in doubles, on the nodes that `lay_out` chooses."""
    with precision(100), np.errstate(all="ignore"):
        posed = problem.Problem(sizes, exactly(sigma), exactly(b), power)
        grid = lay_out(posed)
        found = summation.rough_sums(posed, grid)
        total = doubles.enclosed(*found.parts.sum(1).tolist(), int(found.exponent))
        return grid.weight * total + within(grid.rest)


def whole(sizes, sigma, b, power, clearance, end):
    def lay_out(posed):
        return grids.whole_grid(posed, clearance * float(sigma), end / float(sigma))

    return on_grid(sizes, sigma, b, power, lay_out)


@given(few_sizes, widths, offsets, st.integers(1, 2), st.floats(-0.5, 9), st.floats(0.1, 9))
def test_any_period_and_any_end(sizes, sigma, b, power, clearance, end):
    found = whole(sizes, sigma, b, power, clearance, end)
    assert not found.is_finite() or ball_holds(found, oracles.parity(sizes, b, sigma, power))
    assert clearance < 0.01 or found.is_finite()


@pytest.mark.parametrize(("clearance", "end"), [(1.5, 12), (3, 12), (12, 0.5), (12, 2)])
def test_the_aliasing_and_the_far_nodes(clearance, end):
    arguments = [2, 3, 3], Fraction(1, 10), Fraction(1, 2), 1
    assert ball_holds(whole(*arguments, clearance, end), oracles.parity([2, 3, 3], "1/2", "1/10"))


@given(few_sizes, widths, offsets, st.floats(1, 9))
def test_a_shared_grid_covers_the_integral_that_asked(sizes, sigma, b, clearance):
    posed = problem.Problem(sizes, exactly(sigma), exactly(b), 1)
    grid, norm = grids.whole_grid(posed, clearance * float(sigma), 50.0), mp.norm(sizes)
    assert 1 / (4 * grid.step) >= real(b) + 1.5 * sum(sizes) / norm + clearance * real(sigma)
    assert (
        grid.profile.slack[-1]
        >= 128 * ROUNDOFF * grid.profile.nodes.k[-1] * grid.step * max(sizes) / norm
    )
    assert (grid.profile.wave_slack - grid.profile.slack)[0] >= 70 * ROUNDOFF * 2 * real(
        b
    ) * grid.step


@pytest.mark.parametrize("extents", [(0.15, 120.0), (1.2, 5.0)], ids=["aliasing", "far nodes"])
def test_a_whole_integral_that_is_starved(monkeypatch, extents):
    monkeypatch.setattr(problem.Problem, "extents", lambda *_: extents)
    with precision(100):
        posed = problem.Problem([2, 3, 6], exactly(Fraction(1, 10)), exactly(Fraction(1, 2)), 1)
        found = summation.integrate(posed, 0, 30, 80, Budget())
    assert ball_holds(found, oracles.parity([2, 3, 6], "1/2", "1/10"))


def test_a_period_within_the_centres_gives_no_bound():
    assert not whole([2, 3, 3], Fraction(1, 10), Fraction(1, 2), 1, -3, 12).is_finite()


MANY = [1 + n % 4 for n in range(40)]


@pytest.mark.parametrize(
    ("period", "end", "depth"),
    [
        pytest.param(4, 150, 80, id="aliasing"),
        pytest.param(7, 150, 80, id="less aliasing"),
        pytest.param(14, 150, -1, id="dropped blocks"),
        pytest.param(14, 3, 80, id="far nodes"),
        pytest.param(14, 150, 30, id="nothing"),
    ],
)
def test_a_surveyed_grid_that_is_starved(period, end, depth):
    sigma, b = Fraction(1, 10), Fraction(1, 3)

    def lay_out(posed):
        theta = np.array(posed.theta)
        found = survey(theta, 0.1, 0.6 / theta[-1], end, 1, depth, Budget())
        if depth < 0:  # Keep only a block away from the peak.
            found = found._replace(starts=np.array([100.0]), dropped=found.highest)
        return grids.grid_from(posed, period, found)

    assert ball_holds(on_grid(MANY, sigma, b, 1, lay_out), oracles.parity(MANY, b, sigma))


def log_height(theta, sigma, tau, y):
    """log₂ of 2^(d−1)·H, at each τ."""
    u = np.outer(tau - 1j * y, theta)
    logs = np.log2(abs(2 * np.sin(u) * np.cos(u / 2)) + 1e-300).sum(1)
    return logs - (sigma * tau) ** 2 / (2 * math.log(2))


@given(generators, st.integers(2, 700), st.floats(0.01, 1), st.floats(0, 1), st.floats(0, 100))
def test_a_survey_bounds_every_block(rng, d, sigma, height, depth):
    theta = np.sort(abs(rng.normal(size=d)) if d % 2 else 1 + rng.random(d) / 50)
    theta /= np.linalg.norm(theta)
    y, end = height * 2 / 3 / theta[-1], 10 / sigma
    found = survey(theta, sigma, y, end, 1, depth, Budget())
    tau = np.concatenate([rng.random(300) * end, rng.random(300) * min(end, 2 * math.sqrt(d))])
    logs = np.maximum(log_height(theta, sigma, tau, y), log_height(theta, sigma, tau, 0))
    kept = ((tau[:, None] >= found.starts) & (tau[:, None] <= found.starts + found.length)).any(1)
    assert logs.max() <= found.highest
    assert kept.all() or logs[~kept].max() <= found.dropped


@given(st.floats(0.01, 0.3), st.floats(0, 0.02), st.floats(0, 1), st.floats(0.01, 1))
@example(0.1, 0.0, 0.0, 1.0)
@example(0.1, 0.02, 0.0, 0.01)
def test_the_bound_on_a_block(middle, spread, y, length):
    """Sixty equal groups show an error of a sixtieth of a bit, at the corners of each block."""
    rows, groups = np.arange(8) * math.ceil(4 / length), np.ones(60)
    starts = rows * length
    bounds = _log_bounds(middle * groups, spread * groups, y, rows, length, 1)
    for half, tau in product((middle - spread, middle + spread), (starts, starts + length)):
        assert (log_height(2 * half * groups, 0, tau, y) <= bounds).all()


def test_the_strip_reaches_past_the_surveys_end():
    sigma, y, end = arb(1), 3.0, 1.0
    theta = np.ones(40) / math.sqrt(40)
    truth = 2 ** (log_height(theta, 1, np.linspace(end, 9, 200), y).max() - 39)
    assert truth <= grids.far_height(40, sigma, arb(end), arb(y))
    posed = problem.Problem([1] * 40, lambda: sigma, lambda: arb(0), 1)
    found = survey(theta, 1, y, end, 1, 80, Budget())._replace(end=12.6, highest=-9999)
    grid, height = (
        grids.grid_from(posed, 1, found),
        grids.far_height(40, sigma, arb(12.6), arb(y)),
    )
    assert grid.rest > grids.strip_aliasing(1, sigma, height, arb(y), arb(1)) * 0.99


@pytest.mark.parametrize("d", [3, 24])
@pytest.mark.parametrize("allowed", [2.0**-n for n in (48, 52, 56, 60, 70, 110)])
def test_doubles_and_longer_numbers_share_the_nodes(d, allowed):
    sigma, b = Fraction(1, 20), Fraction(1, 3)
    with precision(200):
        posed = problem.Problem(range(5, 5 + d), exactly(sigma), exactly(b), 1)
        grid = grids.whole_grid(posed, 35, 60)
        found = summation.rough_sums(posed, grid)
        size = found.parts[1].sum() * 2.0**45
        total = summation._sharpened(posed, grid, found, allowed * size, Budget())
        turns = precise.turns_for(posed.sizes, posed.b, grid.step)
        decay = precise.exact_decay(posed.sigma, grid.step)
        assert total.contains(first_nodes_sum(turns, decay, 1, len(grid.profile.slack), 170).mid())

        # One piece needs more bits, and the others keep a large error.
        found.parts[1], found.parts[1, 0] = size / 1000, size
        total = summation._sharpened(
            posed, grid, found, size * found.parts.shape[1] / 400, Budget()
        )
        assert total.rad() > size / 1000 * (found.parts.shape[1] - 1) * 2.0**found.exponent


@pytest.mark.parametrize("middle", [0.5, 0.3, -0.75])
def test_a_settled_result_holds_the_ball(middle):
    balls = []

    def attempt(bits, _budget):
        balls.append(arb(middle, (1, -bits - 8)))
        return balls[-1]

    found = refine(attempt, 20, settle=True)
    assert found.contains(balls[-1])
    assert found.rel_accuracy_bits() >= 20


def both_paths(theta, sigma, b, power, bits):
    law = support.law(theta, sigma)
    with precision(bits + 16):
        arrays = choice.plan(law.theta, law.sigma, exactly(b), power, bits, Budget())
        return arrays.run(), Contour(law, Kernel(power), exactly(b)).plan(bits, Budget()).run()


@costly
@given(generators, st.integers(4, 60), widths, offsets, st.integers(1, 3), st.integers(10, 250))
def test_arrays_agree_with_balls(rng, d, sigma, b, power, bits):
    arrays, balls = both_paths(rng.integers(10**4, 10**6, d).tolist(), sigma, b, power, bits)
    assert arrays.overlaps(balls)
    assert min(arrays.rel_accuracy_bits(), balls.rel_accuracy_bits()) > bits - 12


@pytest.mark.parametrize(("d", "bits"), [(400, 30), (401, 110), (1500, 110)])
def test_products_far_below_the_doubles(d, bits):
    theta = np.random.default_rng(d).normal(size=d)
    theta = abs(theta) / np.linalg.norm(theta)
    arrays, balls = both_paths(theta, Fraction(1, 25), Fraction(1, 2), 1, bits)
    assert arrays.overlaps(balls)
    assert arrays.rel_accuracy_bits() >= bits - 2


@given(few_sizes, widths, st.fractions(-8, 8, max_denominator=10), st.integers(1, 100))
def test_arrays_give_the_sum_over_centres(sizes, sigma, b, bits):
    with precision(bits + 16):
        listed = direction(sizes, len(sizes))
        plan = choice.plan(listed, exactly(sigma), exactly(abs(b)), 1, bits, Budget())
        assert plan is None or ball_holds(plan.run(), oracles.parity(sizes, abs(b), sigma))


@given(generators, st.integers(2, 4), widths, st.integers(-20, 60), st.integers(-1000, 1000))
def test_each_ball_of_a_batch(rng, d, sigma, bits, exponent):
    """The weights and the bits only choose, so any of them must give true balls."""
    rows, biases = rng.integers(1, 6, (4, d)), rng.integers(1, 40, 4) / 4 * [1, 1, 3, 1e4]
    arrays = np.ldexp(rows, exponent), np.ldexp(biases, exponent), rng.normal(size=4) * 10
    found = support.pair(d, sigma).rough_gaps(Kernel(1), *arrays, bits, map)
    for row, bias, value in zip(rows.tolist(), biases.tolist(), found, strict=True):
        truth = mp.norm(row) * oracles.parity(row, bias / mp.norm(row), sigma)
        assert ball_holds(value, mp.ldexp(truth, exponent))


@pytest.mark.parametrize("extents", [(0.15, 120), (1.2, 5)], ids=["aliasing", "far nodes"])
def test_a_batch_that_is_starved(monkeypatch, extents):
    monkeypatch.setattr(Spectrum, "extents", lambda *_: np.array(extents)[:, None])
    with precision(100):
        arrays = np.array([[2.0, 3, 6]]), np.array([3.5]), np.zeros(1)
        (found,) = support.pair(3, "1/10").rough_gaps(Kernel(1), *arrays, 30, map)
    assert ball_holds(found, 7 * oracles.parity([2, 3, 6], "1/2", "1/10"))


@pytest.mark.parametrize("d", [12, 25])
def test_a_networks_gap_is_the_sum_of_its_integrals(d):
    rng = np.random.default_rng(d)
    theta, b, w = rng.integers(-999, 999, (30, d)), rng.normal(size=30) * 2000, rng.normal(size=30)
    total = mp.zero
    for row, bias, weight in zip(theta.tolist(), b.tolist(), w.tolist(), strict=True):
        one = certsep.integral("parity", d, row, mp.nstr(bias / mp.norm(row), 60), digits=45)
        total += weight * mp.norm(row) * real(one.lower)
    for digits in (8, 30):
        found = certsep.gap("parity", certsep.Network(theta, b, w=w), digits=digits)
        assert holds(found, total)
        assert has_digits(found, digits)


@pytest.mark.parametrize("b", [3.9, 5, 7.5])
def test_a_bias_past_the_centres_gets_its_bits_at_once(b):
    theta = [101, 211, 307, 401, 503]
    contour = Contour(support.law(theta, "1/20"), Kernel(1), lambda: arb(b))
    found = contour.plan(60, Budget()).run()
    assert ball_holds(found, oracles.parity(theta, b, "1/20"))
    assert found.rel_accuracy_bits() > 50


def test_numpys_error_settings_change_nothing():
    theta = np.random.default_rng(0).integers(1, 10**6, 300)
    expected = certsep.integral("parity", 300, theta, 1, digits=20)
    with np.errstate(all="raise"):
        assert certsep.integral("parity", 300, theta, 1, digits=20) == expected


def test_a_small_call_does_without_numpy_and_gives_the_same_digits():
    call = "certsep.integral('parity', 8, [n**7 + 1 for n in range(3, 11)], 0.5, digits=20)"
    program = f"import sys, certsep; print({call}, 'numpy' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    here = certsep.integral("parity", 8, [n**7 + 1 for n in range(3, 11)], 0.5, digits=20)
    assert printed == f"{here} False\n"
