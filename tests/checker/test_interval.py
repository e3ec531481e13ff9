"""The interval type against Arb, and against exact fractions."""

import operator
from decimal import Decimal
from fractions import Fraction

import gmpy2
import pytest
from flint import arb, ctx, fmpq
from hypothesis import example, given
from hypothesis import strategies as st

from certsep.checker.arithmetic.interval import Interval, Precision, increasing
from certsep.checker.obligations import Unproved
from certsep.results.certificate import with_conveniences

LOW = Precision(6)
GRID = [Fraction(k, 7) for k in (-22, -5, -1, 0, 2, 9, 31)]
SPANS = [(a, b) for a in GRID for b in GRID if a <= b]
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
precisions = st.sampled_from([LOW, Precision(30), Precision(300)])


@pytest.fixture(autouse=True)
def _arb_precision():
    with ctx.workprec(5000):
        yield


def span(a, b, precision=LOW):
    return precision(a).up_to(precision(b))


def fractions(x):
    return tuple(Fraction(*map(int, end.as_integer_ratio())) for end in (x.lo, x.hi))


def balls(x):
    return [arb(tuple(map(int, end.as_mantissa_exp()))) for end in (x.lo, x.hi)]


def assert_contains(x, ball):
    lo, hi = balls(x)
    assert ball.is_finite()
    assert lo <= ball
    assert ball <= hi


def assert_tight_hull(x, values):
    lo, hi = fractions(x)
    room = max(map(abs, values)) / 10**5
    assert min(values) - room <= lo <= min(values)
    assert max(values) <= hi <= max(values) + room


@st.composite
def intervals(draw, most_exponent):
    precision, scale = draw(precisions), draw(st.integers(-most_exponent, most_exponent))
    mantissas = sorted(draw(st.integers(-(2**19), 2**19)) for _ in range(2))
    mantissas[1] = draw(st.sampled_from(mantissas))
    return Interval(*(m * gmpy2.exp2(scale) for m in mantissas), precision)


@pytest.mark.parametrize("operation", ARITHMETIC)
def test_arithmetic_in_every_case_of_signs(operation):
    for x in (span(*ends) for ends in SPANS):
        for y in (span(*ends) for ends in SPANS):
            if operation is operator.truediv and y.lo <= 0 <= y.hi:
                with pytest.raises(Unproved):
                    x / y
            else:
                corners = [operation(a, b) for a in fractions(x) for b in fractions(y)]
                assert_tight_hull(operation(x, y), corners)


SIGNS = [(1, 5), (-5, -2), (-1, 5), (-5, 1)]


@pytest.mark.parametrize("first", SIGNS)
@pytest.mark.parametrize("second", SIGNS)
def test_each_end_of_a_product_is_its_corner_rounded_outward(first, second):
    x, y = span(*(Fraction(k, 7) for k in first)), span(*(Fraction(k, 11) for k in second))
    corners = [a * b for a in fractions(x) for b in fractions(y)]
    assert fractions(x * y) == fractions(span(min(corners), max(corners)))


@pytest.mark.parametrize("digits", [1, 10**7 + 1])
def test_a_precision_out_of_range_is_refused(digits):
    with pytest.raises(Unproved, match="out of range"):
        Precision(digits)


@pytest.mark.parametrize("width", [Fraction(1, 3), Fraction(1, 10**9)])
@pytest.mark.parametrize("start", [Fraction(1, 10**9), Fraction(1, 7)])
def test_a_sine_is_widened_by_the_whole_width(start, width):
    fine = span(start, start + width, Precision(30))
    x = Interval(fine.lo, fine.hi, LOW)
    (a, b), value = fractions(x), LOW.down.sin(x.lo)
    (lo, hi), (below, above) = (
        fractions(x.sin()),
        fractions(Interval(value, LOW.up.next_above(value), LOW)),
    )
    assert lo <= below - (b - a)
    assert hi >= above + (b - a)


@pytest.mark.parametrize("operation", ARITHMETIC)
def test_an_exact_operand_is_not_rounded_inward(operation):
    for number in (3**200 + 1, -(2**80) - 1, 2**62 + 1, Fraction(10**9, 3), Fraction(-1, 10**30)):
        for x in (LOW(1), LOW(-4), span(Fraction(1, 3), 5)):
            assert_tight_hull(operation(x, number), [operation(a, number) for a in fractions(x)])
            assert_tight_hull(operation(number, x), [operation(number, a) for a in fractions(x)])


@given(intervals(10**8), intervals(10**8), st.sampled_from([operator.mul, operator.truediv]))
def test_products_at_extreme_exponents(x, y, operation):
    if operation is operator.truediv and y.lo <= 0 <= y.hi:
        y = y.precision(3)
    for a in balls(x):
        for b in balls(y):
            lo, hi = balls(operation(x, y))
            assert not lo > operation(a, b)
            assert not hi < operation(a, b)
            assert operation(a, b).is_finite()


def test_sums_across_extreme_exponents_round_outward():
    tiny = LOW(Fraction(1, 2)) ** 10**9
    assert (1 + tiny).hi > 1 == (1 + tiny).lo
    assert (1 - tiny).lo < 1 == (1 - tiny).hi


def test_powers_signs_and_extremes():
    for x in (span(*ends) for ends in SPANS):
        a, b = fractions(x)
        points = [a, b, *([Fraction(0)] if a < 0 < b else [])]
        assert_tight_hull(-x, [-a, -b])
        assert_tight_hull(abs(x), [abs(point) for point in points])
        assert_tight_hull(x.min(Fraction(1, 3)), [min(p, Fraction(1, 3)) for p in points])
        assert_tight_hull(x.min(span(-1, 1)), [min(a, -1), min(b, 1)])
        assert_tight_hull(x.max(span(-1, 1)), [max(a, -1), max(b, 1)])
        assert_tight_hull(x.plus_minus(span(0, 2)), [a - 2, b + 2])
        for n in (0, 1, 2, 7, 10):
            assert_tight_hull(x**n, [point**n for point in points])
    with pytest.raises(Unproved):
        span(1, 2) ** -1


def test_negation_rounds_outward_when_the_ends_are_longer_than_the_precision():
    third = Precision(30)(Fraction(1, 3))
    assert_tight_hull(-Interval(third.lo, third.hi, LOW), [Fraction(-1, 3)])


def test_a_comparison_must_hold_at_every_point():
    for x in (span(*ends) for ends in SPANS):
        for y in (span(*ends) for ends in SPANS):
            for compare in (operator.lt, operator.le, operator.gt, operator.ge):
                expected = all(compare(a, b) for a in fractions(x) for b in fractions(y))
                assert compare(x, y) is expected


@pytest.mark.parametrize("name", ["sqrt", "exp", "log", "sin", "cos", "atan"])
@given(x=intervals(40), data=st.data())
@example(x=span(Fraction(1, 3), 5), data=None)
@example(x=LOW(Fraction(-5, 4)), data=None)
@example(x=span(Fraction(-1, 300), Fraction(1, 700)), data=None)
def test_functions_contain_arb(name, x, data):
    if name in ("sqrt", "log"):
        x = abs(x) + Fraction(1, 2**70)
    if name == "exp":
        x = x.min(10**8)
    lo, hi = balls(x)
    share = data.draw(st.integers(0, 64)) if data else 32
    for point in (lo, hi, lo + (hi - lo) * share / 64):
        assert_contains(getattr(x, name)(), getattr(point, name)())


@pytest.mark.parametrize("name", ["sqrt", "exp", "log", "sin", "cos", "atan"])
def test_functions_are_tight_on_narrow_intervals(name):
    for k in range(1, 200):
        x = span(Fraction(k, 16), Fraction(k, 16) + Fraction(k % 3, 2**30), Precision(9))
        y = getattr(x, name)()
        for point in balls(x):
            assert_contains(y, getattr(point, name)())
        assert y.hi - y.lo < 1e-7 * max(1, y.hi)


@pytest.mark.parametrize("quarter_turns", [0, 1, 2, 3, -5, 4 * 10**9 + 1])
@pytest.mark.parametrize("radius", [0, Fraction(1, 10**9), Fraction(1, 10), 4])
def test_sine_and_cosine_reach_their_extrema(quarter_turns, radius):
    precision = Precision(30)
    x = (precision.pi * quarter_turns / 2).plus_minus(precision(radius))
    assert_contains(x.sin(), arb([0, 1, 0, -1][quarter_turns % 4]))
    assert_contains(x.cos(), arb([1, 0, -1, 0][quarter_turns % 4]))


def test_underflow_rounds_outward():
    tiny = LOW(-(10**11)).exp()
    assert_contains(tiny, arb(-(10**11)).exp())
    assert_contains(-tiny * tiny / 7, -arb(-2 * 10**11).exp() / 7)
    assert_contains(LOW(Fraction(-1, 3)) ** (10**9 + 1), arb(fmpq(-1, 3)) ** (10**9 + 1))


@pytest.mark.parametrize(
    "compute", [span(-1, 1).sqrt, span(0, 1).log, span(-1, 1).log, LOW(10**11).exp]
)
def test_nan_and_infinity_raise(compute):
    with pytest.raises(ArithmeticError):
        compute()


@pytest.mark.parametrize("precision", [LOW, Precision(1050)])
def test_pi_and_log_gamma(precision):
    assert_contains(precision.pi, arb.pi())
    assert fractions(precision.log_gamma(Fraction(1))) == (0, 0)
    assert fractions(precision.log_gamma(Fraction(2))) == (0, 0)
    for twice in (1, 3, 5, 6, 101, 300_001):
        assert_contains(precision.log_gamma(Fraction(twice, 2)), arb(fmpq(twice, 2)).lgamma())
    with pytest.raises(Unproved):
        precision.log_gamma(Fraction(4, 3))


@given(
    precisions, st.fractions() | st.integers() | st.decimals(allow_nan=False, allow_infinity=False)
)
@example(LOW, Fraction(1, 3))
@example(LOW, Decimal("-0.1"))
def test_conversions_round_outward(precision, number):
    x = precision(number)
    assert_tight_hull(x, [Fraction(number)])
    assert all(end in x.enclosure() for end in fractions(x))
    assert number == 0 or (with_conveniences(x.enclosure()).digits or 999) >= precision.digits - 2


@given(precisions, st.integers(-(10**400), 10**400), st.integers(1, 10**400))
@example(LOW, 2**200 + 1, 2**200)
@example(LOW, 1 - 2**200, 2**200)
@example(LOW, 3, 4)
def test_a_fraction_lies_between_neighbours_whatever_the_callers_context(precision, top, bottom):
    for number in (Fraction(top, bottom), gmpy2.mpq(top, bottom), top):
        with gmpy2.context(precision=2, round=gmpy2.RoundAwayZero):
            x = precision(number)
        lo, hi = fractions(x)
        assert lo == number == hi or (lo < number < hi and precision.up.next_above(x.lo) == x.hi)


def test_an_estimate_is_the_upper_end():
    assert span(-1, 3).estimate() == 3


def test_series_contain_their_exact_sums():
    for k in range(1, 300):
        x = span(Fraction(k, 8), Fraction(k + k % 2, 8))
        last, ratios = (
            span(1, 1 + k % 5 // 4),
            [(k % 13 + 1, 3), (10**30 + k, 10**30)][: 1 + k % 7 // 6],
        )
        sums = []
        for point, total in zip(fractions(x), fractions(last), strict=True):
            for a, b in reversed(ratios):
                total = 1 + total * point * a / b
            sums.append(total)
        lo, hi = fractions(x.series(ratios, last))
        assert sums[0] * 0.9999 < lo <= sums[0] <= sums[1] <= hi < sums[1] * 1.0001


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 9)), max_size=40), st.integers(0, 30))
def test_a_series_of_any_length(ratios, sevenths):
    x, last = span(Fraction(sevenths, 7), Fraction(sevenths + 1, 7)), span(Fraction(1, 3), 2)
    sums = list(fractions(last))
    for a, b in reversed(ratios):
        sums = [1 + total * end * a / b for total, end in zip(sums, fractions(x), strict=True)]
    lo, hi = fractions(x.series(ratios, last))
    assert sums[0] * 0.999 <= lo <= sums[0] <= sums[1] <= hi <= sums[1] * 1.001


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(1, 3**200))
@example(1, 1, 2**80 + 1)
@example(1, 1, 2**80 - 1)
def test_an_increasing_formula_rounds_each_operation_outward(a, b, n):
    def formula(x, y):
        return [x + y, x * y, x + n, n + x, x * n, n * x, x / n, (x * y + x) / 3]

    x, y = LOW(Fraction(a, 2**19)), span(Fraction(b, 7), Fraction(b + 1, 7))
    with gmpy2.context(precision=2):
        found = increasing(formula, x, y)
        assert gmpy2.get_context().precision == 2
    for value, *truths in zip(found, *map(formula, fractions(x), fractions(y)), strict=True):
        assert_tight_hull(value, truths)
    with pytest.raises(Unproved):
        increasing(formula, x, y - 10**6)


@pytest.mark.parametrize(
    ("x", "ratio", "last"), [(-1, (1, 1), 1), (1, (-1, 1), 1), (1, (1, -1), 1), (1, (1, 1), -1)]
)
def test_a_series_with_a_negative_term_is_refused(x, ratio, last):
    with pytest.raises(Unproved):
        span(x, 2).series([ratio], span(last, 2))


def test_no_unit_in_the_last_place_is_lost_where_the_slope_is_1():
    for k in range(1, 300):
        near_zero = span(Fraction(-1, 10**8 + 999_983 * k), Fraction(k, 10**7 + k))
        assert_contains(near_zero.sin(), balls(near_zero)[1].sin())
        falling = span(Fraction(1570790 + k % 7, 10**6), Fraction(1570800 + k, 10**6))
        assert_contains(falling.cos(), balls(falling)[1].cos())
        long_ends = span(Fraction((-1) ** k, 10**20), Fraction(k, 10**7 + k), Precision(30))
        assert_contains(Interval(long_ends.lo, long_ends.hi, LOW).sin(), balls(long_ends)[1].sin())
        rising = span(Fraction(6283190, 10**6), Fraction(6283200 + k, 10**6))
        assert_contains(rising.sin(), balls(rising)[1].sin())
