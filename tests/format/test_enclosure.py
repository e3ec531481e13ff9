"""An enclosure beside the numbers of a notebook."""

import operator
from decimal import Decimal, localcontext
from fractions import Fraction

import flint
import gmpy2
import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import Enclosure, UndecidedError

RELATIONS = [operator.lt, operator.le, operator.gt, operator.ge]


def test_ends_become_plain_decimals():
    subclass = type("Subclass", (Decimal,), {})
    for end in ("0.125", "1/8", 0.125, Fraction(1, 8), mpmath.mpf(0.125), subclass("0.125")):
        enclosure = Enclosure(end, np.int64(10))
        assert (type(enclosure.lower), type(enclosure.upper)) == (Decimal, Decimal)
        assert str(enclosure) == "[0.125, 10]"
    assert len({Enclosure("9", "10"), Enclosure(9, 10.0)}) == 1


@pytest.mark.parametrize(
    "ends",
    [("10", "9"), (Decimal("NaN"), 1), (0, np.nan), (0, np.inf), (0, "1/3"), (None, 1), (0, True)],
)
def test_bad_ends_are_refused_whatever_the_traps(ends):
    with localcontext(traps=[]), pytest.raises(certsep.InputError):
        Enclosure(*ends)


def test_membership_is_by_value():
    kappa = certsep.kappa(30)
    with mpmath.workdps(60):
        fine = 4 / mpmath.sqrt(27)
    for digits in (5, 60):
        with mpmath.workdps(digits):
            assert fine in kappa
            assert mpmath.mpf(0.769800358919501) not in kappa
    tenth = Enclosure("0.1", "0.1")
    assert all(x in tenth for x in (0.1, np.float32(0.1), flint.fmpq(1, 10), gmpy2.mpq(1, 10)))
    assert not any(x in tenth for x in (mpmath.mpf(0.1), gmpy2.mpfr(0.1), np.nan, mpmath.inf))
    assert np.int64(0) in Enclosure(0, 1)
    assert tenth in Enclosure(0, 1)
    assert Enclosure(0, 1) not in tenth


@given(st.integers(-(2**200), 2**200), st.integers(-900, 900), st.integers(1, 1000))
def test_a_binary_number_is_compared_exactly(mantissa, exponent, digits):
    with mpmath.workprec(300):
        number = mpmath.ldexp(mantissa, exponent)
    value, point = mantissa * Fraction(2) ** exponent, Enclosure(number, number)
    assert point.lower == value
    near = point.shortened(digits)
    for end in (near.lower, near.upper):
        for relation in RELATIONS:
            assert relation(Enclosure(end, end), number) == relation(Fraction(end), value)


def test_huge_exponents_are_compared_without_being_written_out():
    tiny = Enclosure("8.4e-656971225", "8.5e-656971225")
    lower, upper = certsep.to_mpmath(tiny)
    assert lower < tiny < upper
    assert (lower + upper) / 2 in tiny
    assert 0 < tiny < 1e-300
    assert Enclosure(0, 0) < mpmath.ldexp(1, -(10**30)) < tiny < mpmath.ldexp(1, 10**30)


@pytest.mark.parametrize("relation", RELATIONS)
@pytest.mark.parametrize("kind", [int, float, np.float32, np.int64, Fraction, Decimal, mpmath.mpf])
def test_a_comparison_holds_for_every_point_or_raises(relation, kind):
    for x in range(5):
        for sides, points in (
            ((Enclosure(1, 3), kind(x)), [(1, x), (3, x)]),
            ((kind(x), Enclosure(1, 3)), [(x, 1), (x, 3)]),
            ((Enclosure(1, 2), Enclosure(x, x + 1)), [(1, x + 1), (2, x)]),
        ):
            answers = {relation(*pair) for pair in points}
            if len(answers) == 1:
                assert relation(*sides) is answers.pop()
            else:
                with pytest.raises(UndecidedError):
                    relation(*sides)
    with pytest.raises(UndecidedError):
        relation(Enclosure(1, 3), np.nan)


def test_a_numpy_float_on_the_left_is_its_shortest_decimal():
    assert np.float32(0.1) <= Enclosure("0.1", "0.1")


@pytest.mark.parametrize(
    ("ends", "specification", "text"),
    [
        (("1.2349", "1.2351"), ".2e", "[1.23e+0, 1.24e+0]"),
        (("-1.2301", "-1.2299"), ".2f", "[-1.24, -1.22]"),
        (("1e-113821", "1e-113821"), ".3f", "[0.000, 0.001]"),
        (("1e-9999999999", "1e-9999999999"), "f", "[0.000000, 0.000001]"),
        (("0", "9.9991e-113821"), ".3e", "[0.000e+0, 1.000e-113820]"),
        (("0.12345", "0.12346"), "+.1%", "[+12.3%, +12.4%]"),
        (("0.129", "0.131"), ">14.2g", "  [0.12, 0.14]"),
        (("0.129", "0.131"), "", "[0.129, 0.131]"),
    ],
)
def test_formatting_rounds_outward(ends, specification, text):
    with localcontext(prec=1, rounding="ROUND_DOWN"):
        assert format(Enclosure(*ends), specification) == text


def test_a_float_is_the_midpoint_or_an_error():
    assert float(Enclosure("1", "1.000001")) == 1.0000005
    assert float(Enclosure(0, 0)) == 0
    for ends in [(1, "1.00001"), (-1, 1), ("1e-113821",) * 2, ("1e-320",) * 2, ("-1e400",) * 2]:
        with pytest.raises(UndecidedError):
            float(Enclosure(*ends))
