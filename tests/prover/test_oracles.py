"""The oracles can tell a wrong enclosure from a right one, however small the value."""

from certsep import Enclosure

from . import oracles
from .oracles import holds, mp


def test_the_tolerance_is_relative():
    value = mp.mpf("7.1e-139")
    assert holds(Enclosure("7e-139", "8e-139"), value)
    assert not holds(Enclosure("-8e-139", "-7e-139"), value)
    assert not holds(Enclosure(0, 0), value)


def test_a_sum_that_cancels_keeps_its_digits():
    # At d = 2 the linear part vanishes, so the value is even in b. Only b < 0 cancels.
    small = oracles.parity([1, 1], 4, "1/20")
    assert 0 < small < mp.mpf("1e-300")
    assert abs(oracles.parity([1, 1], -4, "1/20") / small - 1) < oracles.RELATIVE_NOISE
    assert oracles.parity([1, 2, 2], 0, "1/2") == 0
