"""L19 and L20 against quadrature."""

from fractions import Fraction

import pytest

from certsep.checker import mmd
from certsep.checker.obligations import Unproved
from tests.checker import oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, ends, width


def log_square(d, sigma):
    return 2 * mp.log(oracle.mmd(d, real(sigma)))


@pytest.mark.parametrize(("d", "sigma"), [(2, "1"), (3, "1/2"), (12, "1/2")])
def test_the_power_series_with_any_number_of_terms(d, sigma):
    sigma = Fraction(sigma)
    for terms in range(60 if d > 2 else 30):
        if terms == 0 or terms + d / 2 <= d / sigma**2:
            with pytest.raises(Unproved, match="L19"):
                mmd.power_series(d, P(sigma), terms)
        else:
            assert contains(mmd.power_series(d, P(sigma), terms), log_square(d, sigma))


def test_the_power_series_needs_a_term_even_if_the_ratio_is_small():
    with pytest.raises(Unproved, match="needs a term"):
        mmd.power_series(4, P(2), 0)


@pytest.mark.parametrize(("d", "sigma"), [(12, "1/3"), (30, "2/5"), (100, "1/4")])
def test_the_asymptotic_series_with_any_number_of_terms(d, sigma):
    sigma = Fraction(sigma)
    for terms in range(3, 25):
        assert contains(mmd.asymptotic_series(d, P(sigma), terms), log_square(d, sigma))


def test_the_errors_of_the_asymptotic_series_are_those_of_the_lemma():
    """They are generous, so that the loss of one would not show in a value."""
    d, terms, p = 30, 20, mp.mpf(29) / 4
    x, n, gamma = d * (p - 1), mp.mpf(d - 1) / 2, (p - 1) / (p + 1)
    scale = (p - 1) * mp.sqrt(gamma) * mp.gamma(d / 2) / (mp.pi**1.5 * x ** (n + 2))
    errors = [
        16 * 2**terms * mp.rf(n + 2, terms) / x**terms,
        p * p * mp.exp(-x / 2) / scale,
        mp.pi**1.5 / 2 * x * x * gamma ** (-d / 2) * mp.exp(-(1 - gamma) * x),
    ]
    assert min(errors) > 1e-15 * max(errors)
    lo, hi = map(mp.exp, ends(mmd.asymptotic_series(d, P(Fraction(2, 5)), terms)))
    assert close(hi - lo, 2 * scale * sum(errors))


@pytest.mark.parametrize(("d", "sigma"), [(2, "1/10"), (1000, "11/10")])
def test_the_asymptotic_series_has_hypotheses(d, sigma):
    with pytest.raises(Unproved, match="L20"):
        mmd.asymptotic_series(d, P(Fraction(sigma)), 5)


@pytest.mark.parametrize("d", [2, 12, 30, 60, 1000])
@pytest.mark.parametrize("nats", [16, 80])
def test_the_plan_reaches_its_accuracy(d, nats):
    value = mmd.log_mmd(d, P(Fraction(1, 3)), nats)
    assert contains(value, log_square(d, Fraction(1, 3)) / 2)
    assert width(value) < 50 * mp.exp(-nats)


def test_the_tail_of_the_power_series_starts_after_its_last_term():
    d, x, p = 4, mp.mpf(1), mp.mpf(5) / 4

    def integrand(angle):  # That of L18 with ζ for M, at r = p·sin(angle).
        r = p * mp.sin(angle)
        return min(1 - r, 2) * (p - 1) / (p - r)

    edge = mp.asin(1 / p)
    last, r = x / d * mp.quad(integrand, [-mp.pi / 2, -edge, edge]) / mp.pi, x / (1 + d / 2)
    lo, hi = map(mp.exp, ends(mmd.power_series(d, P(2), 1)))
    assert close(hi - lo, mp.exp(-x) * last * r / (1 - r))
