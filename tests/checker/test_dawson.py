"""L17: accurate when planned, and still containing the truth when starved."""

import pytest

from certsep.checker.obligations import Unproved
from certsep.checker.pairs.sine import dawson
from tests.checker import oracle
from tests.checker.oracle import mp
from tests.checker.support import P, close, contains, width


@pytest.mark.parametrize("k", [1, 2, 7, 18, 19, 20, 300, 300_000])
def test_dawson(k):
    value = dawson.dawson(P(k), 80)
    assert contains(value, oracle.dawson(mp.mpf(k)))
    assert width(value) * k < 1e-33


@pytest.mark.parametrize("k", [1, 3, 6])
def test_dawson_with_any_number_of_terms(k):
    truth, x = oracle.dawson(mp.mpf(k)), mp.mpf(k * k) / 2
    for terms in range(30):
        value = dawson.dawson_asymptotic(P(k), terms)
        assert contains(value, truth)
        # Either part of this remainder is generous enough to hide the loss of the other.
        error = mp.sqrt(2) * (mp.factorial(terms) * (2 / x) ** terms + x * mp.exp(-x / 2))
        assert close(width(value), 2 * error / k)
        if x < terms + 1:
            assert contains(dawson.dawson_series(P(k), terms), truth)
        else:
            with pytest.raises(Unproved, match="stops before"):
                dawson.dawson_series(P(k), terms)


def test_the_tail_of_the_dawson_series_starts_after_its_last_term():
    last, r = mp.mpf(2) ** 3 / (6 * 7), mp.mpf(2) / 4
    assert close(width(dawson.dawson_series(P(2), 3)), 2 * mp.exp(-2) * last * r / (1 - r))
