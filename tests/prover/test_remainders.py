"""The remainders and slacks of the distances. Each test fails if one of them is dropped."""

from fractions import Fraction
from functools import cache

import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import strategies
from certsep.prover.arithmetic.balls import ball, precision
from certsep.prover.kinds import Request
from certsep.prover.kinds.integral import with_margin
from certsep.prover.pairs.sine import mmd
from certsep.prover.pairs.sine.trough import Neuron
from certsep.prover.rules.layers import balls as projection
from certsep.prover.tuned import two_layer

from . import oracles
from .oracles import ball_holds, mp, real

# d, σ and x = ℓ²/σ².
PAIRS = [
    (3, "1", 3),
    (5, "1/2", 20),
    (10, "1/5", 250),
    (30, "1/2", 120),
    (2, "1/20", 60),
    (3, "1/20", 200),
    (2, "3", 40),
    (40, "4", 70),
    (3, "20", 1),
    (200, "1/2", 100),
    (3, "3", 5),
    (2, "1/5", 1),
    (40, "1/5", 5),
]


def pair(d, sigma, x):
    return d, ball(Fraction(sigma)), ball(Fraction(sigma)) * arb(x).sqrt()


@cache
def square(d, sigma, x):
    """D_H² from all of L19, which other tests hold against (7)."""
    with precision(700):
        value = mmd.power_series(*pair(d, sigma, x), 0, 5 * x + 400)
    assert value.rel_accuracy_bits() > 500
    return value


@given(st.sampled_from(PAIRS), st.integers(0, 200), st.integers(1, 400), st.integers(8, 120))
def test_any_terms_and_precision_give_a_true_ball(case, first, count, bits):
    with precision(bits):
        values = [mmd.power_series(*pair(*case), first, first + count)]
        values += [f(*pair(*case), count % 40) for f in (mmd.asymptotic_series, mmd.two_series)]
    assert all(not value.is_finite() or value.overlaps(square(*case)) for value in values)


@pytest.mark.parametrize("case", PAIRS)
def test_the_window_of_l19(case):
    peak, end = max(0, case[2] - (case[0] + 1) // 2), 3 * case[2] + 100
    windows = [(0, peak + 2), (peak // 4, end), (peak // 2, end), (peak, end), (peak, peak + 2)]
    with precision(400):
        for window in windows:
            value = mmd.power_series(*pair(*case), *window)
            assert value.is_finite()
            assert value.contains(square(*case)), window


def test_the_terms_before_the_window_may_be_as_large_as_their_weights():
    """At a large σ the other doubts vanish, and this one is left."""
    d, x, first = 4, 30, 12
    weights = [
        mp.rf(0.5, j) / mp.factorial(j) * x**j / mp.rf(d / 2, j) for j in range(1, first + 1)
    ]
    with precision(200):
        value = mmd.power_series(*pair(d, "1e9", x), first, 200)
    assert mp.mpf(value.upper()) >= mp.exp(-x) * mp.fsum(weights)


def test_a_window_that_misses_the_peak_gives_no_bound():
    for window in ((0, 200), (260, 900)):
        assert not mmd.power_series(*pair(10, "1/5", 250), *window).is_finite()


@pytest.mark.parametrize("case", PAIRS)
def test_the_errors_of_l20_and_l41(case):
    d, _, x = case
    with precision(400):
        for terms in (0, 1, 3, max(0, x // 4 - d // 2), max(0, x // 2 - d // 2)):
            for series in [mmd.two_series] + [mmd.asymptotic_series] * (d > 2):
                value = series(*pair(*case), terms)
                assert value.is_finite()
                assert value.contains(square(*case)), (series, terms)
        assert mmd.crude_bound(*pair(*case)) > square(*case)


@pytest.mark.parametrize("k", ["1/2", "1", "3", "10"])
def test_the_shallow_trough_of_l32(k):
    found = certsep.certify("features", 2, sigma=1, ell=k).quantities["two_layer"]
    with precision(200):
        value = Neuron(arb(1), ball(Fraction(k)), arb(1)).shallow_distance()
    assert ball_holds(value, real(found.upper))


@pytest.mark.parametrize("d", [3, 5, 7, 9, 21])
def test_the_dip_of_l29(d):
    """Without noise, the gap is piecewise linear in β, with its corners at whole numbers."""
    with mp.workdps(40):
        n, root = d - 1, mp.sqrt(d - 1)
        values = [oracles.parity([1] * n, x / root, mp.mpf(10) ** -15) for x in range(2 * n)]
    dip = two_layer._deepest_dip(n, 3 * n // 2)
    assert float(dip) == pytest.approx(float(max(-p / values[0] for p in values)), abs=1e-12)
    found = certsep.certify("depth", d, sigma="0.05")
    reached = abs(oracles.parity([1] * d, real(found.witness.scaled_bias) / mp.sqrt(d), "0.05"))
    assert reached < real(found.quantities["two_layer"].upper) < 1.03 * reached


@pytest.mark.parametrize("z", [-45, -39, -1, 0, 2, 41])
def test_the_far_tails_of_l30(z):
    with mp.workdps(900), precision(3000):
        parts = projection._smoothed(arb(z), arb(1))
        low, high = projection._positive_part(arb(z), arb(1), arb(0))
        ramp, slope = z * mp.ncdf(z) + mp.npdf(z), mp.ncdf(z)
        rest = mp.sqrt((1 + z * z) * slope + z * mp.npdf(z) - ramp**2 - slope**2)
        noise = mp.mpf(10) ** -880
        for part, truth in ((parts[0], ramp), (parts[1], slope), (low.union(high), ramp)):
            assert mp.mpf(part.lower()) - noise <= truth <= mp.mpf(part.upper()) + noise
        assert rest <= mp.mpf(parts[2].upper()) + noise


@pytest.mark.parametrize(("m", "s"), [(-1, 0.5), (1, 1.5)])
def test_l30_takes_a_wide_mean_and_deviation(m, s):
    with precision(100):
        low, high = projection._positive_part(arb(0, 1), arb(0.25).union(arb(2.25)), arb(0))
    assert mp.mpf(low.lower()) <= s * oracles.tail(mp.mpf(-m) / s, 1) <= mp.mpf(high.upper())


@given(st.fractions(-10, 10).filter(bool), st.integers(1, 40), st.integers(1, 60))
def test_an_integrals_ends_keep_their_margin(value, lost, digits):
    with precision(300):
        wide = ball(value) * arb(1, arb(10) ** -lost)
        ends = mp.mpf(wide.lower()), mp.mpf(wide.upper())
    found = with_margin(wide, Request(digits))
    lower, upper = real(found.lower), real(found.upper)
    assert min(ends[0] - lower, upper - ends[1]) >= (upper - lower) / 1000


@given(strategies.dimensions(), st.integers(1, 50))
def test_quantities_and_brackets_keep_their_slack(d, digits):
    """A σ that decimals spell exactly would otherwise be its own bound."""
    working = max(digits, 30)

    def has_slack(found, truth, slack):
        margin = abs(truth) / mp.mpf(10) ** slack
        return real(found.lower) + margin <= truth <= real(found.upper) - margin

    found = certsep.certify("features", d, digits, sigma="0.5").quantities["sigma"]
    assert has_slack(found, real("0.5"), working + 3)
    witness = certsep.certify("features", d, digits).witness
    assert has_slack(witness.sigma, oracles.sine_sigma(d), working + 2 * len(str(d)) + 18)
