"""L19, L20 and L41 against quadrature, and against each other."""

from fractions import Fraction

import pytest

from certsep.checker.obligations import Unproved
from certsep.checker.pairs.sine import mmd, tangent
from certsep.checker.plans.sine import _window
from tests.checker import oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, ends, width


def squares(sigma, ell):
    """x and y."""
    return P(ell / Fraction(sigma)) ** 2, P(1 / Fraction(sigma)) ** 2


def square(d, sigma, ell):
    return oracle.mmd(d, real(Fraction(sigma)), real(ell)) ** 2


def bracket(p, j):
    """The integral of L18 with ζ^j for M, over π. Here r = p·sin(angle)."""

    def integrand(angle):
        r = p * mp.sin(angle)
        return min(1 - r, 2) * ((p - 1) / (p - r)) ** j

    with mp.workdps(30):
        return mp.quad(integrand, [-mp.pi / 2, -mp.asin(1 / p), mp.asin(1 / p)]) / mp.pi


def excess(d, sigma, ell):
    return oracle.ntk(d, real(Fraction(sigma)), real(ell)) ** 2 - square(d, sigma, ell)


@pytest.mark.parametrize(
    ("d", "sigma", "ell"), [(2, "1", 1), (3, "1", 1), (3, "1/2", 2), (12, "2", 9)]
)
@pytest.mark.parametrize(
    ("series", "truth"), [(mmd.power_series, square), (tangent.excess, excess)]
)
def test_a_power_series_with_any_window(series, truth, d, sigma, ell):
    x = (ell / Fraction(sigma)) ** 2
    for start in (-1, 0, 1, 2, 9, 14, 15):
        for terms in (0, 1, 2, 13, 14, 15, 16, 25, 60):
            if 0 <= start < terms and (start == 0 or start + d / 2 < x) and terms + d / 2 > x:
                value = series(d, *squares(sigma, ell), start, terms)
                assert contains(value, truth(d, sigma, ell))
            else:
                with pytest.raises(Unproved, match=r"L19|L50"):
                    series(d, *squares(sigma, ell), start, terms)


def test_the_tail_of_the_power_series_starts_after_its_last_term():
    last, r = bracket(mp.mpf(5) / 4, 1) / 4, mp.mpf(1) / 3
    assert close(width(mmd.power_series(4, *squares(2, 2), 0, 1)), last * r / (1 - r) / mp.e)


def test_the_terms_before_the_window_are_those_of_the_lemma():
    """With a small y, they are far larger than all else."""
    d, x, start, y = 4, mp.mpf(25), 10, Fraction(1, 10**30)
    value = mmd.power_series(d, P(25), P(y), start, 150)
    before = x**start / mp.rf(2, start) / (1 - (start + 2) / x)
    assert close(width(value), mp.exp(-x) * before)


@pytest.mark.parametrize(
    ("d", "sigma", "ell"), [(12, "1/3", 4), (30, "2/5", 6), (100, "1/4", 10), (3, "2", 30)]
)
def test_the_asymptotic_series_with_any_number_of_terms(d, sigma, ell):
    for terms in range(3, 25):
        value = mmd.asymptotic_series(d, *squares(sigma, ell), terms)
        assert contains(value, square(d, sigma, ell))


def test_the_errors_of_the_asymptotic_series_are_those_of_the_lemma():
    """They are generous, so that the loss of one would not show in a value."""
    d, terms, p = 30, 20, mp.mpf(29) / 4
    x, n, gamma = d * (p - 1), mp.mpf(d - 1) / 2, (p - 1) / (p + 1)
    scale = (p - 1) * mp.sqrt(gamma) * mp.gamma(d / 2) / (mp.pi**1.5 * x ** (n + 2))
    errors = [
        16 * 2**terms * mp.rf(n + 2, terms) / x**terms,
        (p + 1) ** 2 * mp.exp(-x / 2) / scale,
        mp.pi**1.5 / 2 * x * x * gamma ** (-d / 2) * mp.exp(-(1 - gamma) * x),
    ]
    assert min(errors) > 1e-15 * max(errors)
    y = P(Fraction(25, 4))
    assert close(width(mmd.asymptotic_series(d, d * y, y, terms)), 2 * scale * sum(errors))


def test_the_asymptotic_series_needs_three_dimensions():
    with pytest.raises(Unproved, match="L20"):
        mmd.asymptotic_series(2, *squares("1/10", 10), 5)


@pytest.mark.parametrize(
    ("d", "sigma", "ell"), [(3, "1/2", 12), (10, "1000000000", 3 * 10**10), (1000, "1/5", 20)]
)
def test_a_window_agrees_with_the_asymptotic_series(d, sigma, ell):
    x, y = squares(sigma, ell)
    _, terms, start = _window(d, x.estimate(), y.estimate(), 80, 10**4)
    windowed = mmd.power_series(d, x, y, start, terms)
    asymptotic = mmd.asymptotic_series(d, x, y, 60)
    assert start > 0
    assert width(windowed) + width(asymptotic) < 1e-25 * ends(windowed)[0]
    assert abs(ends(windowed)[0] - ends(asymptotic)[0]) <= width(windowed) + width(asymptotic)


@pytest.mark.parametrize(
    ("d", "sigma", "ell"), [(2, "1/10", 1), (2, "1/2", 1), (3, "1/2", 4), (12, "1/3", 4)]
)
@pytest.mark.parametrize("both", [False, True])
def test_the_two_series_with_any_number_of_terms(d, sigma, ell, both):
    for terms in range(0, 25, 4):
        assert contains(mmd.two_series(d, *squares(sigma, ell), terms, both), square(d, sigma, ell))


@pytest.mark.parametrize("both", [False, True])
def test_the_two_series_are_those_of_the_lemma(both):
    """Their errors are generous, and hide the first term of L41.1 from any test by a value."""
    d, x, y, a = 3, mp.mpf(16), mp.mpf(4), mp.mpf(3)
    gamma = y / (y + 2)

    def integral(x, c):
        """The ends of L41.3, with N = 1."""
        scale = mp.sqrt(c) * mp.gamma(d / 2) / (mp.pi**1.5 * x**a)
        error = scale * 16 * a / x + mp.exp(-x / 4) / c
        return scale - error, scale + error

    second = integral(gamma * x, 1 / gamma) if both else (0, gamma)
    found = ends(mmd.two_series(d, P(16), P(4), 1, both))
    for end, first, last in zip(found, integral(x, gamma), second[::-1], strict=True):
        subtracted = (y + 2) * mp.exp(-(1 - gamma) * x) * last
        assert close(end, mp.exp(-x) * (y * x / d - 1) + y * first - subtracted)


def test_the_second_series_needs_a_small_sigma():
    with pytest.raises(Unproved, match="L41"):
        mmd.two_series(2, *squares(1, 30), 5, True)


@pytest.mark.parametrize(("d", "sigma", "ell"), [(2, "1", 1), (3, "1/2", 2), (12, "1/3", 4)])
def test_the_coarse_bounds(d, sigma, ell):
    value, x = mmd.coarse_bounds(d, *squares(sigma, ell)), real((ell / Fraction(sigma)) ** 2)
    assert contains(value, square(d, sigma, ell))
    bound = x * x / (d * ell**2) * mp.exp(-x) + mp.exp(-x / 2) + mp.mpf(2) ** ((1 - d) / 2)
    assert abs(width(value) / bound - 1) < 1e-55
