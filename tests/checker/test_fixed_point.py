"""L35.1."""

from fractions import Fraction

import pytest

from certsep.checker.arithmetic import fixed_point
from certsep.checker.arithmetic.fixed_point import DELTA, ONE, rounded
from certsep.checker.obligations import Unproved
from tests.checker.oracle import mp, ramp
from tests.checker.support import P


def test_both_tails_are_within_delta_at_the_ends_of_every_piece():
    for z in [0, *(k * ONE // 4 + side for k in range(1, 60) for side in (-1, 0))]:
        x = mp.mpf(z) / ONE
        assert abs(fixed_point.ramp(z) - ramp(-x) * ONE) <= DELTA
        assert abs(fixed_point.tail(z) - mp.ncdf(-x) * ONE) <= DELTA


@pytest.mark.parametrize("piece", [0, 9, 55])
def test_the_polynomials_are_taylors_of_the_lemmas_degrees(piece):
    z = mp.mpf(2 * piece + 1) / 8
    density = [(-1) ** n * mp.hermite(n, z / mp.sqrt(2)) / 2 ** (n / mp.mpf(2)) for n in range(28)]
    tail = [mp.ncdf(-z), *(-mp.npdf(z) * x for x in density)]
    derivatives = [ramp(-z), *(-x for x in tail)], tail
    for found, expected in zip(fixed_point._expand.__wrapped__(piece), derivatives, strict=True):
        for n, (coefficient, derivative) in enumerate(zip(found[::-1], expected, strict=True)):
            assert abs(coefficient - derivative / mp.factorial(n) * ONE) <= 2


def test_a_coefficient_must_be_known_to_one_unit():
    assert rounded(P(Fraction(1, 2)).up_to(P(Fraction(ONE + 2, 2 * ONE)))) == ONE // 2
    with pytest.raises(Unproved, match="too wide"):
        rounded(P(0).up_to(P(Fraction(2, ONE))))
