"""Every spelling of a number, a direction and a list of dimensions."""

import io
from decimal import Decimal
from fractions import Fraction
from itertools import count

import flint
import gmpy2
import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep.inputs.dimensions import dimensions
from certsep.inputs.directions import direction, read_theta
from certsep.inputs.parameters import exact


@pytest.mark.parametrize(
    ("spelling", "value"),
    [
        *((text, "1/10") for text in ("0.1", ".1", "+1e-1", " 1 / 10 ", "10^-1", "0.5/5", "1E-01")),
        *((number, "1/10") for number in (0.1, np.float32(0.1), np.float64(0.1), Decimal("0.10"))),
        *((number, "-3") for number in ("-3", "−3", "-3.", np.int8(-3), Fraction(-6, 2), -3.0)),
        (Fraction(np.int64(2**62), np.int64(3)), f"{2**62}/3"),
        ("1_000", "1000"),
        *((text, "1e-3") for text in ("1e−3", "10**-3", "10^(-3)", "10^{−3}", "10⁻³", "1/10**3")),
        *((text, "-2500") for text in ("-2.5*10**3", "–2.5 × 10³", "-2500.000", "-25e0002")),
        *((number, "-3/8") for number in (flint.fmpq(-3, 8), gmpy2.mpq(-3, 8), flint.arb(-0.375))),
        *((kind(7), "7") for kind in (flint.fmpz, gmpy2.mpz, np.array, np.longdouble, flint.arf)),
        *((kind(0.1), Fraction(0.1)) for kind in (mpmath.mpf, gmpy2.mpfr, flint.arb)),
        *((zero, "0") for zero in (mpmath.mpf(0), gmpy2.mpfr(0), Decimal("0e-99999999999"))),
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
        *("1e-999999999", "1e1501", "9^9999999999", "1" * 10**6, Decimal("1e999999999")),
        *(float("nan"), float("inf"), Decimal("NaN"), True, None, 1j, [1], b"1"),
        *(mpmath.pi, mpmath.nan, mpmath.inf, mpmath.mpf("1e-999999999"), mpmath.iv.mpf([1, 2])),
        *(gmpy2.nan(), gmpy2.inf(), flint.arb(1) / 3, flint.arb.nan(), mpmath.mpc(1, 1)),
        *(np.True_, np.timedelta64(3), np.ma.masked, np.array([1.0]), certsep.Enclosure(1, 1)),
        *("0·5", "0·5^2", "1 · 5^1", "1·10", "10²3", "2^1/2", "2**-1/2", "2×10−3"),
        *("1/2*10^3", "1e" + "9" * 30, "1.2.3*10^2"),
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
        (["10**6", "10⁶", "ALL", "All", "2−3", "2 - 3", "2...3"], [10**6, "all", 2, 3]),
        *((one, [100]) for one in (100, "100", 1e2, np.int64(100), np.array(100))),
        (np.arange(2, 4), [2, 3]),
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
        *(([text], "ambiguous") for text in ("10.000", "1.000", "1.000.000", "2..10.000")),
        ([], "no dimension"),
        (b"12", "not bytes"),
        (None, "not NoneType"),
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
    expected = (3, 3, {3: 2, -4: 1})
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
        *((kind, "in order") for kind in ({1, 2, 3}, {1: 1, 2: 1, 3: 1}, {1: 1}.values())),
        (b"123", "sequence"),
        (np.ones((3, 1)), "one axis"),
        ("1 2\n3", "rows and columns"),
        ("[[1, 2], [3]]", "rows and columns"),
        ("1,2,#N/A", "each entry of theta must be a number.*#N/A"),
        ("1\n2\n3\n#DIV/0!", "#DIV/0!"),
        ("1,,2,3", "must be a number"),
        ("1,5 2,5", "must be a number"),
        ("{1, 2, 3}", "must be a number"),
        ([0.5, 0.5, 0.5], r"length 0\.866025.*divide it by its length.*gap"),
        ("0,0,1.0011", "length 1.0011"),
        ("0,0,0.9989", "length 0.9989"),
        ("1e400,0,0.5", "length inf"),
    ],
    ids=lambda given: type(given).__name__,
)
def test_bad_directions(theta, cause):
    with pytest.raises(certsep.InputError, match=cause):
        direction(theta, 3)


def saved(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        *("[3, -4]", "(3,-4)", "3 -4", "3\t−4\r\n", "[ 3. -4.]", "3; -4", "(3, -4,)", "6 / 2 -4"),
        *(repr(np.array([3, -4], np.float32)), repr(list(np.array([3.0, -4]))), "[3\n -4]"),
        *(saved([3, -4]), saved([[3, -4]], header="a, b"), saved([[3, -4]], delimiter=",")),
        *(text(np.reshape([3, -4], shape)) for text in (str, repr) for shape in ((1, 2), (2, 1))),
        *('["3", "-4"]', "['3', '-4']", '"3","-4"\r\n', ",\r\n3,-4\r\n,\r\n", "3,-4 # a note"),
        "tensor([ 3., -4.], device='cuda:0', grad_fn=<DivBackward0>)",
    ],
)
def test_theta_as_people_bring_it(text):
    assert read_theta(text, 2) == (3, -4)


def test_a_unit_vector_is_kept_as_given():
    assert read_theta("[ 0.6 -0.8]", 2) == (Fraction(3, 5), Fraction(-4, 5))
    assert read_theta(np.array([0.6, -0.8], np.float32), 2) == (Fraction(3, 5), Fraction(-4, 5))
    assert [read_theta(x, 1) for x in ("1.001", "0.999")] == [
        (Fraction(n, 1000),) for n in (1001, 999)
    ]
    assert read_theta(" Diagonal", 5) == "diagonal"


@pytest.mark.parametrize("digits", [5, 60])
def test_no_librarys_settings_change_a_number(digits):
    with mpmath.workprec(200), gmpy2.context(precision=200):
        thirds = mpmath.mpf(1) / 3, gmpy2.mpfr(1) / 3
    floats = np.float64(1 / 3), np.float32(1 / 3)
    with mpmath.workdps(digits), gmpy2.context(precision=digits), np.printoptions(legacy="1.13"):
        assert {exact("b", third) for third in thirds} == {Fraction(2**201 // 3 + 1, 2**201)}
        assert [exact("b", x) for x in floats] == [
            Fraction("0." + "3" * 16),
            Fraction("0.33333334"),
        ]


def test_a_subclass_means_its_value_and_not_its_text():
    for base in (float, Decimal):
        rounded = type("Rounded", (base,), dict.fromkeys(("__str__", "__repr__"), lambda _: "0.1"))
        assert exact("b", rounded("0.125")) == Fraction(1, 8)


def test_a_certificates_own_sigma_is_a_parameter():
    sigma = certsep.certify("features", 4, 1000).quantities["sigma"]
    for end in (sigma.lower, str(sigma.upper), *certsep.to_mpmath(sigma)):
        assert certsep.integral("sine", 4, sigma=end).overlaps(certsep.integral("sine", 4))
        assert certsep.sample("sine", "mu", 4, 2, sigma=end).shape == (2, 4)
