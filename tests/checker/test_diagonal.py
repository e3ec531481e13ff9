"""L5, L8 and L9 against the sum over the Gaussian centres."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.checker.obligations import Unproved
from certsep.checker.plans import lobes as plans
from certsep.checker.tuned import diagonal, lattice, lobes
from certsep.checker.tuned.closed_form import closed_form
from tests.checker import oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, width

ZERO = Fraction(0)
biases = st.fractions(-4, 4, max_denominator=20)


def lobes_plan(n, s, beta, nats):
    return lobes.Lobes(*plans.lobes(n, s.estimate(), beta, nats))


def midpoint_sum(n, s, beta, period, count, nats):
    """γ by L9, with a plan that has been interfered with."""
    plan = lobes_plan(n, P(s).max(2), beta, nats)
    starts = [int(period * (0.3 if k % 2 else 0.19)) for k in range(count)]
    negligible = plan.log_negligible + math.log(10) * (plan.scale - 2)
    plan = plan._replace(
        period=period, starts=starts, reach=period, scale=2, log_negligible=negligible
    )
    return 100 * lobes.midpoint_sum(n, P(s), beta, plan)


@pytest.mark.parametrize("n", [2, 4, 10, 100])
def test_the_closed_form_is_gamma_without_noise(n):
    assert contains(closed_form(n, P), abs(oracle.gamma(n, Fraction(1, 10**100), 0)))


@pytest.mark.parametrize("n", [2, 3, 4, 5, 400, 401, 402, 403])
@pytest.mark.parametrize("s", ["1e-40", "0.1", "1.1", "1.2", "2"])
def test_gamma_is_accurate(n, s):
    s, beta = Fraction(s), Fraction(13, 10) * (n % 2)
    (value, lemma), truth = diagonal.gamma(n, P(s), beta, 70), oracle.gamma(n, s, beta)
    assert contains(value, truth)
    assert width(value) < 1e-28 * abs(truth)
    assert lemma == (8 if s < Fraction(6, 5) else 9)


@pytest.mark.parametrize("n", [2, 3, 12, 10**4 + 1, 10**9])
@pytest.mark.parametrize("sigma", [3, 10**9])
def test_gamma_under_wide_noise(n, sigma):
    s, beta = sigma * math.isqrt(n), Fraction(3 * sigma, 2) * (n % 2)
    value, truth = diagonal.gamma(n, P(s), beta, 70)[0], oracle.gamma(n, s, beta)
    assert contains(value, truth)
    assert width(value) < 1e-28 * abs(truth)


@pytest.mark.parametrize("n", [2, 4, 6, 10, 50])
def test_the_deepest_dip(n):
    values = [oracle.gamma(n, Fraction(1, 10**100), x) for x in range(2 * n)]
    assert abs(real(lattice.deepest_dip(n)) - max(-p / values[0] for p in values)) < 1e-50


@given(
    st.integers(2, 40),
    st.fractions(Fraction(1, 10), 3, max_denominator=10),
    biases,
    st.fractions(Fraction(1, 10), 8, max_denominator=10),
    st.sampled_from([4, 60]),
)
def test_a_starved_lattice_sum(n, s, beta, radius, nats):
    assert contains(lattice.lattice_sum(n, P(s), beta, radius, nats), oracle.gamma(n, s, beta))


def test_the_lattice_window_follows_a_negative_bias():
    value = lattice.lattice_sum(7, P(Fraction(1, 10)), Fraction(-13, 4), Fraction(2), 80)
    assert contains(value, oracle.gamma(7, Fraction(1, 10), Fraction(-13, 4)))
    assert width(value) < 1e-30


def test_the_lattice_tail_is_that_of_the_lemma():
    value = lattice.lattice_sum(6, P(2), ZERO, Fraction(3), 100)
    assert contains(value, oracle.gamma(6, 2, 0))
    assert close(width(value), 2 * 8 * oracle.closed_form(6) * 2 * mp.npdf(1.5) * 7 / 3)


def test_the_lattice_window_must_be_positive():
    with pytest.raises(Unproved, match="window"):
        lattice.lattice_sum(6, P(1), Fraction(1, 2), Fraction(-1, 4), 60)


@given(
    st.integers(2, 300),
    st.fractions(Fraction(1, 10), 4, max_denominator=10),
    biases,
    st.integers(3, 80),
    st.integers(1, 4),
    st.sampled_from([2, 8, 60]),
)
def test_a_starved_midpoint_sum(n, s, beta, half_period, count, nats):
    value = midpoint_sum(n, s, beta, 2 * half_period, count, nats)
    assert contains(value, oracle.gamma(n, s, beta))


@pytest.mark.parametrize(
    ("s", "period", "count", "nats"),
    [(4, 40, 3, 100), (4, 400, 3, 5), (Fraction(1, 2), 400, 1, 100)],
    ids=["step", "window", "lobes"],
)
def test_each_error_of_the_midpoint_sum_alone(s, period, count, nats):
    value, truth = (
        midpoint_sum(100, s, ZERO, period, count, nats),
        oracle.gamma(100, s, 0),
    )
    assert contains(value, truth)
    assert 1e-9 < width(value) / abs(truth) < 10


@pytest.mark.parametrize("beta", [Fraction(3, 2), Fraction(-3, 2)])
def test_the_errors_of_the_midpoint_sum_are_those_of_the_lemma(beta):
    n, s, period = 9, Fraction(5, 4), 10
    value = midpoint_sum(n, s, beta, period, 1, 100)
    u, variance = mp.mpf(lobes_plan(n, P(2), beta, 100).peak), real(s * s)

    def h(u):
        return n * mp.log(mp.sin(u) * mp.cos(u / 2)) - variance * u * u / 2

    top = mp.exp(h(u) + mp.diff(h, u) ** 2 / (2 * (1.25 * n + variance)))
    v, gap = 1.5 * n + (1 + mp.pi / 2) * variance, period - abs(real(beta))
    aliasing = 2 * top * v / gap * mp.exp(-gap * gap / (2 * v)) / -mp.expm1(-gap * gap / v)
    far = 2 / mp.pi**2 * oracle.kappa() ** n * mp.exp(-variance * mp.pi**2 / 2)
    assert abs(width(value) / (2 * (aliasing + far)) - 1) < 1e-12


def test_the_rest_of_a_lobe_is_that_of_the_lemma():
    """From the highest node, each flank stops after one step."""
    n, s, period = 10, 4, 400

    def f(j):
        u = (2 * j + 1) * mp.pi / period
        return (mp.sin(u) * mp.cos(u / 2)) ** n * mp.exp(-((s * u) ** 2) / 2) / u**2

    top = max(range(period // 2), key=f)
    plan = lobes_plan(n, P(s), ZERO, 60)
    plan = plan._replace(period=period, starts=[top], scale=0, log_negligible=0.0)
    value = lobes.midpoint_sum(n, P(s), ZERO, plan)
    rest = sum(f(j) ** 2 / (f(top) - f(j)) for j in (top - 1, top + 1))
    assert contains(value, oracle.gamma(n, s, 0))
    assert close(width(value), 2 * 4 * rest / period)


@pytest.mark.parametrize("u", ["0.2", "1", "1.2", "1.6", "3"])
def test_the_height_bounds_the_lobe_from_any_point(u):
    grid = (mp.mpf(k) / 50 for k in range(1, 157))
    highest = max((mp.sin(x) * mp.cos(x / 2)) ** 30 * mp.exp(-2 * x * x) for x in grid)
    assert real(lobes.log_height(30, P(2), P(Fraction(u))).exp().enclosure().lower) > highest


@pytest.mark.parametrize("u", [-7, 4])
def test_the_height_needs_a_point_of_the_first_lobe(u):
    with pytest.raises(Unproved, match="first lobe"):
        lobes.log_height(30, P(2), P(u))


@pytest.mark.parametrize(("period", "beta"), [(41, 0), (2, 3), (2, -3)])
def test_the_period_is_even_and_above_the_bias(period, beta):
    with pytest.raises(Unproved, match="period"):
        midpoint_sum(10, 2, Fraction(beta), period, 2, 60)


def test_a_flank_that_is_not_shown_to_fall_is_refused():
    plan = lobes_plan(10**6, P(30), ZERO, 60)
    with pytest.raises(Unproved, match="shown to fall"):
        lobes.midpoint_sum(10**6, P(30), ZERO, plan._replace(reach=plan.reach // 4))


def test_a_sum_that_starts_on_a_rising_flank_goes_over_the_peak():
    plan = lobes_plan(100, P(4), ZERO, 20)
    value = lobes.midpoint_sum(100, P(4), ZERO, plan._replace(starts=[0], reach=plan.period))
    truth = oracle.gamma(100, 4, 0) / mp.mpf(10) ** plan.scale
    assert contains(value, truth)
    assert width(value) < 1e-6 * abs(truth)
