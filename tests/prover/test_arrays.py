"""The arithmetic of L38 and L39 against exact values."""

from fractions import Fraction

import numpy as np
import pytest
from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from certsep.prover.arithmetic import limbs, seeds
from certsep.prover.arithmetic.balls import ball, precision
from certsep.prover.arithmetic.elementary import ROUNDOFF, TICKS, phasors, powers_of_two

from .oracles import mp

generators = st.integers(0, 2**32).map(np.random.default_rng)
limb_counts = st.sampled_from([3, 4, 7, 24])
BASE = 1 << limbs.LIMB_BITS


def every_entry_and_some_more(scale):
    """Each entry of a table at the ends of its range, where the polynomial is at its worst."""
    rng = np.random.default_rng(0)
    ends = np.arange(TICKS) + rng.choice([-0.5, 0.4999], TICKS)
    return np.concatenate([ends, rng.normal(size=500) * scale ** rng.random(500)])


def test_phasors_are_within_two_roundoffs():
    ticks = every_entry_and_some_more(2.0**58)
    with mp.workdps(45):
        pairs = zip(phasors(ticks.copy()).tolist(), ticks.tolist(), strict=True)
        worst = max(abs(found - mp.expjpi(mp.mpf(t) * 2 / TICKS)) for found, t in pairs)
    assert ROUNDOFF / 2 < worst <= 2 * ROUNDOFF


def test_the_sine_of_a_small_angle_has_a_smaller_error():
    ticks = every_entry_and_some_more(300.0)
    ticks = ticks[abs(ticks) < TICKS / 8]
    with mp.workdps(45):
        for found, angle in zip(phasors(ticks.copy()).imag, ticks.tolist(), strict=True):
            angle = mp.mpf(angle) * 2 * mp.pi / TICKS
            assert abs(float(found) - mp.sin(angle)) <= (0.07 + 2 * abs(angle)) * ROUNDOFF


def test_powers_of_two_are_within_five_roundoffs():
    ticks = every_entry_and_some_more(2.0**37)
    mantissas, exponents = powers_of_two(ticks)
    with mp.workdps(45):
        rows = zip(mantissas.tolist(), exponents.tolist(), ticks.tolist(), strict=True)
        worst = max(abs(m / 2 ** (mp.mpf(t) / TICKS - n) - 1) for m, n, t in rows)
    assert ROUNDOFF < worst <= 5 * ROUNDOFF


@pytest.mark.parametrize(
    "convert",
    [seeds.to_double, lambda x: seeds.nearest_doubles([x]), lambda x: seeds.expansions([x], 60)],
)
@pytest.mark.parametrize("value", [arb(0.5, 1e-17), arb.nan()])
def test_a_wide_ball_is_no_seed(convert, value):
    with pytest.raises(ArithmeticError):
        convert(value)


def values(x):
    """The exact number in each column of slots."""
    columns = x.reshape(len(x), -1).T.tolist()
    return [sum(Fraction(slot) / BASE ** (n + 1) for n, slot in enumerate(c)) for c in columns]


def extreme_slots(rng, count, first, others, shape):
    """Slots near their limits and of one sign, so that nothing cancels in what a product drops."""
    x = np.rint(others * BASE) - rng.integers(0, 1000, (count + 1, *shape))
    x[0] = np.rint(first * BASE) - rng.integers(0, 1000, shape)
    return x * rng.choice([-1, 1], shape)


@given(limb_counts, st.lists(st.fractions(-1, 1)))
def test_balls_become_settled_limbs(count, drawn):
    numbers = [Fraction(-1), Fraction(1), Fraction(0), Fraction(-1, 3**700), Fraction(1, 3), *drawn]
    with precision(24 * (count + 2)):
        x = limbs.from_doubles(limbs.seed_doubles(list(map(ball, numbers)), count), count)
    assert all(abs(a - b) * BASE**count * 15 <= 1 for a, b in zip(values(x), numbers, strict=True))
    assert abs(x[1:]).max() <= 0.51 * BASE
    assert (x == np.rint(x)).all()


@pytest.mark.parametrize("count", [3, 7, 24])
def test_long_inner_products_stay_exact(count):
    """Every product has one sign, and the first slots are small, so that the sum is below 1."""
    rng = np.random.default_rng(count)
    rows, columns = (abs(extreme_slots(rng, count, 0.1, 0.51, (1, 1, 90))) for _ in range(2))
    found = limbs.inner_products(list(limbs.as_matrices(rows, columns)), slice(None), count)
    a, b = (x.reshape(count + 1, -1).astype(np.int64).astype(object) for x in (rows, columns))
    pairs = ((i, j) for i in range(count) for j in range(count - i))
    assert values(found) == [sum(Fraction(a[i] @ b[j], BASE ** (i + j + 2)) for i, j in pairs)]


@given(generators, limb_counts)
def test_a_complex_product_loses_less_than_mu(rng, count):
    a, b = (extreme_slots(rng, count, 0.707, 0.51, (8,)) for _ in range(2))
    product = limbs.rotate(a.view(complex)[:, None], b.view(complex)).view(float)
    assert abs(product[1:]).max() <= 0.51 * BASE
    a, b, found, mu = values(a), values(b), values(product), Fraction(limbs.product_error(count))
    for n in range(0, 8, 2):
        real, imaginary = a[n] * b[n] - a[n + 1] * b[n + 1], a[n] * b[n + 1] + a[n + 1] * b[n]
        lost = (found[n] - real) ** 2 + (found[n + 1] - imaginary) ** 2
        assert (mu / 10) ** 2 < lost <= (mu * Fraction(95, 100)) ** 2


@given(generators, limb_counts, st.sampled_from([0.999, 0.3, 1e-3]), st.integers(0, 1))
def test_a_product_keeps_its_error_bound(rng, count, size, inexact):
    errors = inexact * np.array([[0.25, 1e-9, 0, 0]]), inexact * np.array([[0.5, 0, 1e-9, 0]])
    a, b = (
        limbs.Factors(extreme_slots(rng, count, size, 0.72, (1, 4)), each, np.zeros(4, int))
        for each in errors
    )
    product = limbs.times(a, b)
    assert abs(product.x[1:]).max() <= 0.72 * BASE
    for n, (x, y, found) in enumerate(zip(*map(values, (a.x, b.x, product.x)), strict=True)):
        x += Fraction(a.errors[0, n]) * (1 if x > 0 else -1)
        y += Fraction(b.errors[0, n]) * (1 if y > 0 else -1)
        assert abs(found) < 1
        assert abs(x * y * 2 ** int(product.shifts[n]) - found) <= product.errors[0, n]


@given(generators, limb_counts, st.sampled_from([0.706, 0.3, 1e-3]))
def test_a_complex_product_keeps_its_error_bound(rng, count, size):
    a, b = (extreme_slots(rng, count, size, 0.72, (1, 16)) for _ in range(2))
    product = limbs.times(
        *(limbs.Factors(x.view(complex), np.zeros((1, 8)), np.zeros(8, int)) for x in (a, b))
    )
    assert abs(product.x.view(float)[1:]).max() <= 0.72 * BASE
    a, b, found = values(a), values(b), values(product.x.view(float))
    for n in range(0, 16, 2):
        real, imaginary = a[n] * b[n] - a[n + 1] * b[n + 1], a[n] * b[n + 1] + a[n + 1] * b[n]
        scale, error = 2 ** int(product.shifts[n // 2]), Fraction(product.errors[0, n // 2])
        assert Fraction(1, 100) < found[n] ** 2 + found[n + 1] ** 2 < 1
        assert (found[n] - real * scale) ** 2 + (found[n + 1] - imaginary * scale) ** 2 <= error**2
