"""L5, L8 and L9 against the sum over the Gaussian centres."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.checker import diagonal
from certsep.checker.obligations import Unproved
from tests.checker import oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, width

ZERO = Fraction(0)
biases = st.fractions(0, 4, max_denominator=20)


@pytest.mark.parametrize("n", [2, 4, 10, 100])
def test_the_closed_form_is_gamma_without_noise(n):
    assert contains(diagonal.closed_form(n, P), abs(oracle.gamma(n, Fraction(1, 10**100), 0)))


@pytest.mark.parametrize("n", [2, 3, 4, 5, 400, 401, 402, 403])
@pytest.mark.parametrize("s", ["1e-40", "0.1", "1.1", "1.2", "2"])
def test_gamma_is_accurate(n, s):
    s, beta = Fraction(s), Fraction(13, 10) * (n % 2)
    value, truth = diagonal.gamma(n, P(s), beta, 70), oracle.gamma(n, s, beta)
    assert contains(value, truth)
    assert width(value) < 1e-28 * abs(truth)


@given(
    st.integers(2, 40),
    st.fractions(Fraction(1, 10), 3, max_denominator=10),
    biases,
    st.fractions(Fraction(1, 10), 8, max_denominator=10),
    st.sampled_from([4, 60]),
)
def test_a_starved_lattice_sum(n, s, beta, radius, nats):
    assert contains(diagonal.lattice_sum(n, P(s), beta, radius, nats), oracle.gamma(n, s, beta))


def test_the_lattice_tail_is_that_of_the_lemma():
    value = diagonal.lattice_sum(6, P(2), ZERO, Fraction(3), 100)
    assert contains(value, oracle.gamma(6, 2, 0))
    assert close(width(value), 2 * 8 * oracle.closed_form(6) * 2 * mp.npdf(1.5) * 7 / 3)


def test_the_lattice_window_must_be_positive():
    with pytest.raises(Unproved, match="window"):
        diagonal.lattice_sum(6, P(1), Fraction(1, 2), Fraction(-1, 4), 60)


@given(
    st.integers(2, 300),
    st.fractions(Fraction(1, 10), 4, max_denominator=10),
    biases,
    st.integers(3, 80),
    st.integers(1, 4),
    st.sampled_from([2, 8, 60]),
)
def test_a_starved_midpoint_sum(n, s, beta, half_period, lobes, nats):
    try:
        value = diagonal.midpoint_sum(n, P(s), beta, 2 * half_period, lobes, nats)
    except Unproved as error:
        assert "terms fall" in str(error)  # noqa: PT017
    else:
        assert contains(value, oracle.gamma(n, s, beta))


@pytest.mark.parametrize(
    ("s", "period", "lobes", "nats"),
    [(4, 40, 3, 100), (4, 400, 3, 5), (Fraction(1, 2), 400, 1, 100)],
    ids=["step", "window", "lobes"],
)
def test_each_error_of_the_midpoint_sum_alone(s, period, lobes, nats):
    value, truth = (
        diagonal.midpoint_sum(100, P(s), ZERO, period, lobes, nats),
        oracle.gamma(100, s, 0),
    )
    assert contains(value, truth)
    assert 1e-9 < width(value) / abs(truth) < 10


def test_the_errors_of_the_midpoint_sum_are_those_of_the_lemma():
    n, s, beta, period = 9, 1, Fraction(3, 2), 10
    value = diagonal.midpoint_sum(n, P(s), beta, period, 1, 100)
    u = mp.acos(mp.mpf(1) / 3) / (1 + mp.mpf(2) / 27)

    def h(u):
        return n * mp.log(mp.sin(u) * mp.cos(u / 2)) - u * u / 2

    top = mp.exp(h(u) + mp.diff(h, u) ** 2 / (2 * (1.25 * n + 1)))
    v, gap = 1.5 * n + 1 + mp.pi / 2, period - real(beta)
    aliasing = 2 * top * v / gap * mp.exp(-gap * gap / (2 * v)) / -mp.expm1(-gap * gap / v)
    far = 2 / mp.pi**2 * oracle.kappa() ** n * mp.exp(-(mp.pi**2) / 2)
    assert abs(width(value) / (2 * (aliasing + far)) - 1) < 1e-12


@pytest.mark.parametrize("u", ["0.2", "1", "1.2", "1.6", "3"])
def test_the_height_bounds_the_lobe_from_any_point(u):
    grid = (mp.mpf(k) / 50 for k in range(1, 157))
    highest = max((mp.sin(x) * mp.cos(x / 2)) ** 30 * mp.exp(-2 * x * x) for x in grid)
    assert real(diagonal.height(30, P(2), P(Fraction(u))).enclosure().lower) > highest


@pytest.mark.parametrize("u", [-7, 4])
def test_the_height_needs_a_point_of_the_first_lobe(u):
    with pytest.raises(Unproved, match="first lobe"):
        diagonal.height(30, P(2), P(u))


@pytest.mark.parametrize(("period", "beta"), [(41, 0), (2, 3), (2, -3)])
def test_the_period_is_even_and_above_the_bias(period, beta):
    with pytest.raises(Unproved, match="period"):
        diagonal.midpoint_sum(10, P(2), Fraction(beta), period, 2, 60)


def test_a_flank_that_is_not_shown_to_fall_is_refused():
    with pytest.raises(Unproved, match="terms fall"):
        diagonal.midpoint_sum(10**6, P(30).up_to(P(31)), ZERO, 20_000, 1, 60)
