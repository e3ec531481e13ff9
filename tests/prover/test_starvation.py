"""Steps, windows, numbers of terms and precision change a ball's width, and never its truth.

Each sweep starves one remainder at a time, so that it fails if that remainder is dropped.
"""

from collections import Counter
from fractions import Fraction

import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from certsep import strategies
from certsep.prover.activations import Kernel
from certsep.prover.arithmetic.balls import ball, precision
from certsep.prover.arithmetic.gaussian import tail_moment
from certsep.prover.arithmetic.refinement import Budget
from certsep.prover.rules.centres import centre_sum
from certsep.prover.rules.line import leaves
from certsep.prover.rules.line.integrand import Integrand
from certsep.prover.tuned.lattice import lattice_sum
from certsep.prover.tuned.lobes import height, lobe_sum
from certsep.prover.tuned.masses import MASSES

from . import oracles
from .oracles import ball_holds, mp, real
from .support import law

bit_counts = st.integers(8, 120)
widths = st.fractions(Fraction(1, 10), 3, max_denominator=10)
offsets = st.fractions(0, 3, max_denominator=10)
HALF = Fraction(1, 2)


def true_or_silent(value, truth):
    return not value.is_finite() or ball_holds(value, truth)


def gamma(n, s, beta, power=1):
    root = mp.sqrt(n)
    return oracles.parity([1] * n, real(beta) / root, real(s) / root, power) * root**power


def by_contour(theta, sigma, b, power, y, length, nats):
    integrand = Integrand(law(theta, sigma), Kernel(power), ball(b))
    return leaves.leaf_sum(integrand, y, length, nats, Budget(), 1)


@given(st.integers(2, 20), widths, offsets, st.floats(0, 12), bit_counts)
def test_lattice(n, s, beta, reach, bits):
    with precision(bits):
        value = lattice_sum(n, ball(s), ball(beta), reach)
    assert true_or_silent(value, gamma(n, s, beta))


@given(
    st.integers(3, 20),
    st.integers(1, 2),
    widths,
    offsets,
    st.integers(1, 25),
    st.integers(0, 60),
    bit_counts,
)
def test_lobes(n, power, s, beta, per_lobe, cut, bits):
    with precision(bits):
        value = lobe_sum(n, power, ball(s), ball(beta), per_lobe, arb((1, -cut)))
    assert true_or_silent(value, gamma(n, s, beta, power))


@given(
    st.integers(1, 3).flatmap(strategies.directions), widths, offsets, st.integers(1, 3), st.data()
)
def test_contour_and_centres(theta, sigma, b, power, data):
    theta = [abs(entry) for entry in theta]
    y = data.draw(st.sampled_from([0.5, 1.0, 3.0] + [0.0] * (len(theta) > power)))
    length, nats = data.draw(st.floats(0.5, 30)), data.draw(st.floats(0.5, 30))
    with precision(data.draw(bit_counts)):
        values = [
            by_contour(theta, sigma, b, power, y, length, nats),
            centre_sum(MASSES.lattice, Counter(theta), ball(sigma), ball(b), power, nats),
        ]
    truth = oracles.parity(theta, b, sigma, power)
    assert all(true_or_silent(value, truth) for value in values)


@pytest.mark.parametrize("reach", [0, 1, 2, 3, 5])
def test_the_lattices_tail(reach):
    with precision(200):
        assert ball_holds(lattice_sum(9, arb(1), ball(HALF), reach), gamma(9, 1, HALF))


@pytest.mark.parametrize(
    ("n", "s", "per_lobe", "cut"),
    [
        (8, 1, 3, 150),
        (8, HALF, 40, 12),
        (60, 5, 60, 70),
        (60, 5, 60, 80),
        (6, Fraction(1, 5), 9, 8),
    ],
)
def test_the_lobes_aliasing_and_cuts(n, s, per_lobe, cut):
    with precision(200):
        value = lobe_sum(n, 1, ball(s), arb(0), per_lobe, arb((1, -cut)))
    assert ball_holds(value, gamma(n, s, 0))


@pytest.mark.parametrize("cut", range(12))
def test_the_far_lobes(cut):
    s = Fraction(1, 20)
    with precision(200):
        value = lobe_sum(2, 1, ball(s), arb(0), 6, arb((1, -cut)))
    assert ball_holds(value, gamma(2, s, 0))


def test_a_tangent_outside_the_first_lobe_gives_no_bound():
    assert not height(4, arb(1), 5.0).is_finite()


def test_a_period_below_the_bias_gives_no_bound():
    assert not lobe_sum(20, 1, arb(1), arb(24), 1, arb((1, -60))).is_finite()


@pytest.mark.parametrize("y", [0.0, 1.0])
@pytest.mark.parametrize("starved", ["blocks", "above", "below"])
def test_the_contours_blocks_and_aliasing(monkeypatch, starved, y):
    def alias_line(_integrand, y, first, _tolerance):
        if starved == "blocks":
            return 40.0, y + first / abs(first) * 2
        return 1.0, y + (first / abs(first)) * (1.5 if (first > 0) == (starved == "above") else 3)

    monkeypatch.setattr(leaves, "_alias_line", alias_line)
    with precision(200):
        value = by_contour([1, 2, 2], HALF, HALF, 1, y, 2.0, 1 if starved == "blocks" else 60)
    assert ball_holds(value, oracles.parity([1, 2, 2], HALF, HALF))


def test_the_centres_tail():
    with precision(200):
        value = centre_sum(MASSES.lattice, {1: 1, 2: 2}, ball(HALF), ball(HALF), 2, 1)
    assert ball_holds(value, oracles.parity([1, 2, 2], HALF, HALF, 2))


def test_a_wide_argument_of_the_gaussian_tail():
    with precision(100):
        value = tail_moment(arb(1, 0.01), 0)
    assert all(ball_holds(value, mp.ncdf(-z)) for z in (0.991, 1.009))
