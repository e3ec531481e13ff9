"""L3 and L17: accurate when planned, and still containing the truth when starved."""

from fractions import Fraction

import pytest

from certsep.checker import gaussian
from certsep.checker.interval import Precision
from certsep.checker.obligations import Unproved
from tests.checker import oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, width


@pytest.mark.parametrize("z", ["0", "1/1000", "1", "7/4", "5", "12", "13", "39"])
@pytest.mark.parametrize("nats", [3, 80])
def test_ramp(z, nats):
    z = Fraction(z)
    value = gaussian.ramp(P(z), nats)
    assert contains(value, oracle.ramp(-real(z)))
    assert width(value) < 20 * mp.exp(-nats)


@pytest.mark.parametrize("z", [Fraction(1, 2), 2, 5])
def test_ramp_series_with_any_number_of_terms(z):
    for terms in range(30):
        if z * z < 2 * terms + 3:
            assert contains(gaussian.ramp_series(P(z), terms), oracle.ramp(-real(z)))
        else:
            with pytest.raises(Unproved, match="stops before"):
                gaussian.ramp_series(P(z), terms)


def test_ramp_refuses_a_negative_argument():
    with pytest.raises(Unproved):
        gaussian.ramp(P(-20), 80)


def test_ramp_where_a_partial_sum_of_erf_vanishes():
    value = gaussian.ramp(Precision(1024)(6).sqrt(), 2310)
    assert value.enclosure().digits >= 1000
    assert close(real(value.enclosure().lower), oracle.ramp(-mp.sqrt(6)))


@pytest.mark.parametrize("k", [1, 2, 7, 18, 19, 20, 300, 300_000])
def test_dawson(k):
    value = gaussian.dawson(P(k), 80)
    assert contains(value, oracle.dawson(mp.mpf(k)))
    assert width(value) * k < 1e-33


@pytest.mark.parametrize("k", [1, 3, 6])
def test_dawson_with_any_number_of_terms(k):
    truth, x = oracle.dawson(mp.mpf(k)), mp.mpf(k * k) / 2
    for terms in range(30):
        value = gaussian.dawson_asymptotic(P(k), terms)
        assert contains(value, truth)
        # Either part of this remainder is generous enough to hide the loss of the other.
        error = mp.sqrt(2) * (mp.factorial(terms) * (2 / x) ** terms + x * mp.exp(-x / 2))
        assert close(width(value), 2 * error / k)
        if x < terms + 1:
            assert contains(gaussian.dawson_series(P(k), terms), truth)
        else:
            with pytest.raises(Unproved, match="stops before"):
                gaussian.dawson_series(P(k), terms)


def test_the_tail_of_the_dawson_series_starts_after_its_last_term():
    last, r = mp.mpf(2) ** 3 / (6 * 7), mp.mpf(2) / 4
    assert close(width(gaussian.dawson_series(P(2), 3)), 2 * mp.exp(-2) * last * r / (1 - r))
