"""L3: accurate when planned, and still containing the truth when starved."""

from fractions import Fraction

import pytest

from certsep.checker.arithmetic import gaussian
from certsep.checker.arithmetic.interval import Precision
from certsep.checker.obligations import Unproved
from certsep.results.certificate import with_conveniences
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
    assert with_conveniences(value.enclosure()).digits >= 1000
    assert close(real(value.enclosure().lower), oracle.ramp(-mp.sqrt(6)))
