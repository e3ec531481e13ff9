"""L40: each count of units is the lemma's, and covers the true error at a starved precision."""

from fractions import Fraction

import gmpy2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.checker.arithmetic.interval import Interval, Precision
from certsep.checker.arithmetic.node_values import Arithmetic, Complex, NodeValues
from certsep.checker.obligations import Unproved
from tests.checker.oracle import mp, real
from tests.checker.support import P, contains, ends, width

COARSE = Precision(9)
UNIT = Fraction(4, 2**COARSE.bits)
A = Arithmetic(COARSE)
numbers = st.fractions(-3, 3, max_denominator=99)


def box(x, y, precision=COARSE):
    return Complex(precision(x), precision(y))


def spread(x, units):
    return COARSE(x).up_to(COARSE(x + units * UNIT))


def values(numbers, units):
    return NodeValues([gmpy2.mpc(z) for z in numbers], units, A)


def as_mp(z):
    return mp.mpc(*(ends(Interval(part, part, P))[0] for part in (z.real, z.imag)))


def assert_stands_for(computed, truths):
    for value, truth in zip(computed.values, truths, strict=True):
        assert abs(mp.log(as_mp(value) / truth)) <= computed.units * real(UNIT)


def test_the_unit_is_that_of_the_lemma():
    assert ends(A.unit) == (real(UNIT), real(UNIT))


@given(numbers, numbers, numbers, st.integers(1, 30), st.integers(1, 9))
def test_a_chain_of_operations_stays_within_its_error(x, y, turn, count, power):
    x = -abs(x) - Fraction(1, 50)
    w = A.geometric(box(x, y), box(0, turn), count)
    below, above = A.around_one([(box(x, y), COARSE(turn))], count)
    line = A.vertical(box(-x, y), COARSE(turn), count)
    result, log_size = (below**power * above / line).rescaled()
    points = [mp.mpc(real(-x), real(y + j * turn)) for j in range(count)]
    exact = [mp.exp(-mp.conj(s)) for s in points]
    truths = [(1 - e) ** power * (1 + e) / s for e, s in zip(exact, points, strict=True)]
    assert_stands_for(w, exact)
    assert_stands_for(line, points)
    assert abs(abs(as_mp(result.values[0])) - 1) < 1e-7
    total = result.real_sum() * log_size.exp()
    assert contains(total, mp.fsum(truths).real)
    assert width(total) < 0.05 * count * max(map(abs, truths)) * power


@pytest.mark.parametrize("digits", [9, 300])
def test_mpc_rounds_once_and_at_the_precision_that_is_asked(digits):
    arithmetic = Arithmetic(Precision(digits))
    with gmpy2.context(precision=5), mp.workdps(400):
        fine = box(Fraction(1000, 3), Fraction(-(10**6), 7), Precision(350))
        z = arithmetic.geometric(fine, box(0, 0), 1)
        w = arithmetic.geometric(box(Fraction(-1, 4), 1), box(0, 0), 1)
        a, b, unit = as_mp(z.values[0]), as_mp(w.values[0]), ends(arithmetic.unit)[0]
        below, above = arithmetic.around_one([(box(Fraction(-1, 4), 1), COARSE(0))], 1)
        first = mp.exp(mp.mpc(ends(fine.real)[0], ends(fine.imaginary)[0]))
        for result, truth in [
            (z, first),
            (z * w, a * b),
            (z / w, a / b),
            (below, 1 - b),
            (above, 1 + b),
        ]:
            assert abs(as_mp(result.values[0]) / truth - 1) <= unit / 2


def test_the_units_of_products():
    a, b = values([2, 3j], 10), values([1j, 5], 100)
    assert ((a * b).units, (a / b).units, (a**5).units) == (111, 111, 54)
    assert (a**5).values == [32, 243j]
    first = Complex(spread(Fraction(1, 2), 3), spread(Fraction(1, 4), 20))
    assert a.running_products(first).units == (3 + 20 + 1) + 2 * 11
    assert a.rescaled()[0].units == 11


def test_the_width_of_a_box_is_rounded_up():
    barely = Complex(spread(Fraction(1, 2), 3), COARSE(0).up_to(COARSE(Fraction(1, 2**100))))
    assert values([1], 0).running_products(barely).units == 4 + 1 + 1


@given(st.lists(st.tuples(numbers, numbers, numbers), max_size=5), st.integers(1, 30))
def test_products_around_one(waves, count):
    waves = [(-abs(x) - Fraction(1, 50), y, turn) for x, y, turn in waves]
    found = A.around_one([(box(x, y), COARSE(turn)) for x, y, turn in waves], count)
    rows = [[mp.exp(mp.mpc(real(x), real(y + j * t))) for x, y, t in waves] for j in range(count)]
    for computed, sign in zip(found, (-1, 1), strict=True):
        assert_stands_for(computed, [mp.fprod(1 + sign * w for w in row) for row in rows])


def test_the_units_around_one():
    first = Complex(spread(Fraction(-1, 4), 3), spread(Fraction(1, 4), 20))
    wave, units = (first, spread(Fraction(1, 8), 100)), (3 + 20 + 1) + 7 * (100 + 1 + 1)
    each = int(mp.ceil(4 * units / (1 - mp.exp(-0.25)))) + 1
    for part in A.around_one([wave, wave], 7):
        assert (part.units, part.exponent) == (2 * (each + 1), 2 * COARSE.bits)
    with pytest.raises(Unproved, match="may vanish"):
        A.around_one([(box(1, 0), COARSE(0))], 1)
    with pytest.raises(Unproved, match="may underflow"):
        A.around_one([(Complex(COARSE(-(3 * 10**8)).up_to(COARSE(-1)), P(0)), P(0))], 1)


@pytest.mark.parametrize(("part", "is_felt"), [(49, False), (51, True)])
def test_a_wave_is_left_out_only_within_half_a_unit(part, is_felt):
    first = Complex(COARSE(UNIT * part / 100).log(), COARSE(1))
    for computed in A.around_one([(first, COARSE(1))], 2):
        assert bool(computed.values[0].imag) == is_felt
        assert computed.units >= 1


def test_the_units_of_a_line():
    first = Complex(spread(Fraction(1, 2), 1000), COARSE(-7))
    line = A.vertical(first, spread(Fraction(1, 4), 100), 8)
    assert line.units == 2 * (1000 + 8 * (100 + 0.5 + 7 + 2)) * 2 + 1
    assert A.vertical(box(1, 0), COARSE(-3), 8).units == 2 * 8 * (1 + 24)
    for x, y in ((Fraction(1, 2**50), 0), (1, 2**50)):
        assert 50 <= A.vertical(box(x, y), COARSE(1), 8).exponent <= 53
    with pytest.raises(Unproved, match="meet the pole"):
        A.vertical(box(-1, 0), COARSE(1), 2)


@pytest.mark.parametrize("largest", [4, -4, 4j, -4j])
def test_the_error_of_a_sum(largest):
    total = values([1 + 1j, largest, -1], 1000).real_sum()
    error = real(2 * 3 * 1000 * UNIT * 4)
    assert ends(total) == (largest.real - error, largest.real + error)


@pytest.mark.parametrize("small", [2.0**-70, -(2.0**-70)])
def test_a_sum_is_rounded_outward(small):
    assert contains(values([1, small], 0).real_sum(), 1 + mp.mpf(small))


def test_a_sum_needs_a_small_error():
    values([1], int(1 / UNIT) // 2).real_sum()
    with pytest.raises(Unproved, match="too few digits"):
        values([1], int(1 / UNIT) // 2 + 1).real_sum()


@pytest.mark.parametrize("exponent", [-(10**8), 10**8])
def test_leaving_the_range_of_exponents_raises(exponent):
    value = A.geometric(box(exponent, 1), box(0, 0), 1)
    for reach_too_far in (
        lambda: value**100,
        lambda: value * value,
        lambda: A.geometric(box(2 * exponent, 1), box(0, 0), 1),
        lambda: A.geometric(box(0, 1), box(exponent // 10, 0), 30),
    ):
        with pytest.raises(Unproved, match="may underflow"):
            reach_too_far()
    assert ((value / value) ** 100).exponent < 1000


def test_an_underflow_that_rounds_up_is_refused():
    """gmpy2 gives the least number for three quarters of it, and raises no flag."""
    least = gmpy2.mul_2exp(gmpy2.mpfr(1), A.context.emin - 1)
    with pytest.raises(Unproved, match="may underflow"):
        NodeValues([gmpy2.mpc(least)], 0, A) * values([0.75], 0)


@given(numbers, numbers, numbers, st.integers(1, 9))
def test_one_plus_a_value_of_any_size(x, y, step, count):
    computed = -A.one_plus_exp(box(x, y), COARSE(step), count)
    assert_stands_for(
        computed, [-1 - mp.exp(mp.mpc(real(x + j * step), real(y))) for j in range(count)]
    )


def test_the_units_of_one_plus_a_value():
    assert values([3, -0.75, 1j], 10).plus_one().units == 3 * 10 * (1 + 8) + 1
    assert (-values([3], 10)).units == 11
    assert values([2.0**99], 10).plus_one().exponent >= 99 + COARSE.bits
    with pytest.raises(Unproved, match="may be zero"):
        values([3, -1], 0).plus_one()


@pytest.mark.parametrize(
    ("part", "step", "is_felt"), [(49, -1, False), (51, -1, True), (9, 1, True)]
)
def test_an_exponential_is_left_out_only_within_half_a_unit(part, step, is_felt):
    first = Complex(COARSE(UNIT * part / 100).log(), COARSE(1))
    computed = A.one_plus_exp(first, COARSE(step), 2)
    assert len(computed) == 2
    assert bool(computed.values[0].imag) == is_felt
    assert computed.units >= 1


@given(numbers, numbers, numbers, st.integers(1, 9))
def test_a_bell(phase, x, y, count):
    computed = A.bell(COARSE(phase), box(x, y), COARSE(Fraction(1, 3)), count)
    slope = mp.mpc(real(x), real(y))
    truths = [mp.exp(1j * real(phase) + j * slope - mp.mpf(j * j) / 6) for j in range(count)]
    assert_stands_for(computed, truths)


@given(numbers, st.integers(1, 30))
def test_horners_rule_near_a_zero(turn, count):
    masses, x = [Fraction(1, 6), Fraction(-1, 2), Fraction(1, 3)], Fraction(-1, 1000)
    z = A.geometric(box(x, 0), box(0, turn), count)
    computed = A.horner(list(map(COARSE, masses)), [z, z * z], count)
    powers = [mp.exp(mp.mpc(real(x), real(j * turn))) for j in range(count)]
    assert_stands_for(computed, [(1 - 3 * w + 2 * w**3) / 6 for w in powers])


def test_the_units_of_horners_rule():
    masses = [COARSE(Fraction(1, 2)), COARSE(Fraction(-1, 4)), COARSE(Fraction(1, 4))]
    ratios = [values([1, 0.5], 10), values([-0.5, 1], 100)]
    assert A.horner(masses, ratios, 2).units == 3 * (2 + 12 + 102) * 16
    assert A.horner([COARSE(8)], [], 2).units == 6
