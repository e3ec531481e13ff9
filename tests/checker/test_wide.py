"""Decimal intervals against exact fractions and mpmath."""

import operator
from decimal import Decimal
from fractions import Fraction

import pytest

from certsep.checker.arithmetic.interval import Precision
from certsep.checker.arithmetic.wide import Wide
from certsep.checker.obligations import Unproved
from certsep.format.enclosure import Enclosure
from tests.checker.oracle import mp, real
from tests.checker.support import P, contains, width

LOW = Wide(4)
GRID = [Decimal(x) for x in ("-31.41592", "-0.7071067", "0", "0.1234567", "2.718281", "99.99999")]
SPANS = [LOW(Enclosure(a, b)) for a in GRID for b in GRID if a <= b]


def assert_tight_hull(x, values, room=Fraction(1, 1000)):
    room *= max(map(abs, values))
    assert min(values) - room <= x.lo <= min(values)
    assert max(values) <= x.hi <= max(values) + room


def points(x):
    return [Fraction(x.lo), Fraction(x.hi)]


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_arithmetic_in_every_case_of_signs(operation):
    for x in SPANS:
        for y in SPANS:
            if operation is not operator.truediv or not y.lo <= 0 <= y.hi:
                corners = [operation(a, b) for a in points(x) for b in points(y)]
                assert_tight_hull(operation(x, y), corners)


@pytest.mark.parametrize("n", [0, 1, 2, 3, 6, 7, 21])
def test_powers_in_every_case_of_signs(n):
    for x in SPANS:
        inside = [*points(x), *[Fraction(0)] * (x.lo < 0 < x.hi)]
        assert_tight_hull(x**n, [point**n for point in inside], Fraction(n + 1, 400))


@pytest.mark.parametrize("name", ["sqrt", "exp", "log"])
def test_the_functions_round_outward(name):
    for x in (Decimal(k) / 37 for k in range(1, 150)):
        value, truth = getattr(LOW(x), name)(), getattr(mp, name)(real(x))
        assert contains(value, truth)
        assert width(value) <= 0.002 * abs(truth)


def test_exact_values_stay_exact():
    for value, truth in [(LOW(Decimal("6.25")).sqrt(), 2.5), (LOW(0).exp(), 1), (LOW(1).log(), 0)]:
        assert value.lo == value.hi == truth


def test_numbers_and_intervals_are_enclosed():
    assert_tight_hull(LOW(Fraction(-2, 3)), [Fraction(-2, 3)])
    assert contains(LOW(P.pi), mp.pi)
    assert LOW(10**50 + 1).enclosure() == Enclosure(Decimal(10**50 + 1), Decimal(10**50 + 1))


def test_exponents_past_those_of_mpfr():
    wide = Wide(40)
    assert contains(wide(-(10**12)).exp(), mp.exp(-(10**12)))
    assert contains(wide(Decimal("3e-9999999999")).log(), mp.log(3) - 9999999999 * mp.log(10))
    underflow = wide(-(10**36)).exp()
    assert underflow.lo == 0 < underflow.hi


def test_what_is_undefined_or_too_large_fails():
    for compute in (LOW(-1).sqrt, LOW(10**19).exp, lambda: LOW(9) ** 10**20):
        with pytest.raises(ArithmeticError):
            compute()
    for x in (0, -1):
        with pytest.raises(Unproved, match="logarithm"):
            LOW(x).log()


@pytest.mark.parametrize("n", [255, 256, 257, 258, 10**9 + 1, 10**17])
@pytest.mark.parametrize("x", ["-1.000000007", "0.3333333333", "-0.5", "7"])
def test_a_high_power(x, n):
    value, truth = Wide(40)(Decimal(x)) ** n, real(Decimal(x)) ** n
    assert contains(value, truth)
    assert width(value) < 1e-36 * abs(truth)


@pytest.mark.parametrize("x", ["1e-9999999999", "-1e-35", "1e-34", "-3e-5", "1.234567e17", "-2e18"])
def test_an_exponential_of_any_size(x):
    value, x = LOW(Decimal(x)).exp(), Decimal(x)
    assert contains(value, mp.exp(real(x))) if x.adjusted() > -99 else value.lo < 1 < value.hi
    assert value.hi <= value.lo.next_plus(LOW.up.context).next_plus(LOW.up.context)


def test_a_power_of_ten_is_exact_or_underflows_outward():
    assert LOW.power_of_ten(-7).enclosure() == Enclosure(Decimal("1e-7"), Decimal("1e-7"))
    assert LOW.power_of_ten(-(15 * 10**17)).lo == 0 < LOW.power_of_ten(-(15 * 10**17)).hi


@pytest.mark.parametrize("name", ["exp", "log"])
def test_the_ends_of_a_starved_binary_result_are_kept_apart(name, monkeypatch):
    monkeypatch.setattr("certsep.checker.arithmetic.wide._binary", lambda _: Precision(5))
    assert contains(getattr(Wide(20)(7), name)(), getattr(mp, name)(7))


def test_a_logarithm_just_below_one_keeps_its_digits():
    assert width(Wide(40)(Decimal("0." + "9" * 65)).log()) < 1e-69
    assert Wide(40)(Decimal("0." + "9" * 65)).log() < 0
