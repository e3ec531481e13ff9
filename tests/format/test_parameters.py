"""Every spelling of a number, a direction and a list of dimensions."""

from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep.format.dimensions import dimensions
from certsep.format.parameters import direction, exact


@pytest.mark.parametrize(
    ("spelling", "value"),
    [
        *((text, "1/10") for text in ("0.1", ".1", "+1e-1", " 1 / 10 ", "10^-1", "0.5/5", "1E-01")),
        *((number, "1/10") for number in (0.1, np.float32(0.1), np.float64(0.1), Decimal("0.10"))),
        *((number, "-3") for number in ("-3", "−3", "-3.", np.int8(-3), Fraction(-6, 2), -3.0)),
        (Fraction(np.int64(2**62), np.int64(3)), f"{2**62}/3"),
        ("1_000", "1000"),
        (5e-324, "5e-324"),
    ],
)
def test_numbers_are_exact(spelling, value):
    number = exact("b", spelling)
    assert number == Fraction(value)
    assert type(number.numerator) is int


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "",
            "-",
            "--1",
            "1/0",
            "1/2/3",
            "1,5",
            "nan",
            "inf",
            "0x10",
            "١٢",
            "1__0",
            "0^-1",
            "1/-2",
        ),
        *("1e-999999999", "1e401", "9^9999999999", "1" * 10**6, Decimal("1e999999999")),
        *(float("nan"), float("inf"), Decimal("NaN"), True, None, 1j, [1], b"1"),
        pytest.param(10**5000, id="huge"),
    ],
    ids=lambda spelling: repr(spelling)[:20],
)
def test_anything_else_is_refused_by_name(spelling):
    with pytest.raises(certsep.InputError, match=r"^b ") as caught:
        exact("b", spelling)
    assert len(str(caught.value)) < 150


@given(st.text("0123456789+-._/^eE ", max_size=12))
def test_a_number_agrees_with_pythons_own_reading(text):
    try:
        number = exact("b", text)
    except certsep.InputError:
        return
    top, _, bottom = text.replace(" ", "").partition("/")
    if "^" not in text:
        assert number == Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (["100", "1e2", "10^2", "1_00", "100.0", 100, np.int32(100)], [100]),
        (["2..4", "3-5"], [2, 3, 4, 5]),
        (["12,20,50"], [12, 20, 50]),
        (["12,", "20, 50"], [12, 20, 50]),
        (["1e6..1000001,all", "20e-1-3"], [10**6, 10**6 + 1, "all", 2, 3]),
        (["1e9"], [10**9]),
    ],
)
def test_dimensions(items, expected):
    assert dimensions(items) == expected


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        (["1"], "Lemma 12"),
        (["1..5"], "log d = 0"),
        (["0"], "at least 2"),
        (["10,000"], "comma always separates"),
        (["1,000,000"], "leading zero"),
        (["2.5"], "whole number"),
        (["5..2"], "backwards"),
        (["2.."], "must be a number"),
        (["2,,3"], "must be a number"),
        (["1000000001"], "1,000,000,000"),
        (["2..1e9"], "100,000 dimensions"),
        (["2..100001", "7", "1e9"], "100,000 dimensions"),
    ],
)
def test_bad_dimensions(items, cause):
    with pytest.raises(certsep.InputError, match=cause):
        dimensions(items)


def test_the_most_dimensions():
    assert len(dimensions(["2..100001", "all", "2..100001"])) == 10**5 + 1


def test_directions():
    expected = (3, 3, -1, ((3, 2), (4, 1)))
    for theta in ("3,-4,3", "3, -4, 3.0", [3, -4, 3], np.array([3.0, -4, 3]), iter((3, -4, 3))):
        assert direction(theta, 3) == expected


@pytest.mark.parametrize(
    ("theta", "cause"),
    [
        ("1,2", "2 entries, but d = 3"),
        ("0,0,0", "zero vector"),
        ("diag", "'diagonal' or 'e1'"),
        (3, "sequence"),
        (count(1), "10,000 entries"),
        ("1," * 10**6, "10,000 entries"),
    ],
    ids=range(6),
)
def test_bad_directions(theta, cause):
    with pytest.raises(certsep.InputError, match=cause):
        direction(theta, 3)
