"""`certsep.integral` against the definitions."""

from fractions import Fraction

import pytest
from flint import arb
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep import strategies
from certsep.format.decimals import EXACT
from certsep.prover.activations import Kernel
from certsep.prover.arithmetic import refinement
from certsep.prover.arithmetic.balls import ball, precision
from certsep.prover.rules.line.contour import Contour
from certsep.prover.tuned import lattice, lobes

from . import oracles
from .oracles import ball_holds, has_digits, holds, mp, real
from .support import law

pytestmark = pytest.mark.filterwarnings("error::certsep.WorkLimitWarning")

widths = st.fractions(Fraction(1, 20), 3, max_denominator=20)
slopes = st.fractions(-1, 1, max_denominator=4)
small_directions = strategies.dimensions(1, 4).flatmap(lambda d: strategies.directions(d, 4))
digit_counts = st.integers(1, 60)


@given(small_directions, strategies.biases(), widths, st.integers(1, 5), slopes, digit_counts)
def test_parity_is_the_sum_over_centres(theta, b, sigma, power, c_minus, digits):
    options = {"sigma": sigma, "power": power, "c_minus": c_minus}
    value = certsep.integral("parity", len(theta), theta, b, digits=digits, **options)
    assert holds(value, oracles.parity(theta, b, **options))
    assert has_digits(value, digits)


@given(strategies.dimensions(1, 80), strategies.biases(2), digit_counts)
def test_the_diagonal_at_the_papers_width(d, b, digits):
    value = certsep.integral("parity", d, b=b, digits=digits)
    assert holds(value, oracles.parity([1] * d, b, oracles.parity_sigma(d)))
    assert has_digits(value, digits)


@given(small_directions, strategies.biases(), widths, widths, st.integers(1, 5), slopes)
@example([1], Fraction(0), Fraction(1, 20), Fraction(8, 5), 1, Fraction(0))
def test_sine_is_the_closed_form(theta, b, sigma, ell, power, c_minus):
    options = {"sigma": sigma, "ell": ell, "power": power, "c_minus": c_minus}
    value = certsep.integral("sine", len(theta), theta, b, **options)
    assert holds(value, oracles.sine(theta, b, **options))
    assert has_digits(value, 30)


@pytest.mark.parametrize(("b", "power", "c_minus"), [(0.5, 1, 0), (-0.75, 2, -0.25), (0, 3, 0.5)])
def test_sine_is_the_integral_of_its_density(b, power, c_minus):
    def integrand(x):
        activation = (x - b) ** power if x > b else c_minus * (b - x) ** power
        return activation * 2 * mp.npdf(x, 0, 2) * mp.sin(x)

    with mp.workdps(25):
        expected = mp.quad(integrand, mp.linspace(b - 24, b + 24, 9))
    value = certsep.integral(
        "sine", 1, b=b, sigma=0.5, ell=1, power=power, c_minus=c_minus, digits=15
    )
    assert holds(value, expected)


@given(small_directions, st.fractions("1/10", 12, max_denominator=10), widths, st.integers(1, 4))
def test_each_general_method_alone(theta, b, sigma, power):
    theta = [abs(entry) for entry in theta]
    truth = oracles.parity(theta, b, sigma, power)
    found, arguments = law(theta, sigma), (Kernel(power), lambda: ball(b))
    contour, plans = Contour(found, *arguments), found.centre_plans(*arguments, 100)
    plans.append(contour.plan(100, refinement.Budget()))
    assert len(plans) == 2
    assert all(ball_holds(plan.run(), truth) for plan in plans)
    assert ball_holds(contour.crude(), truth)


@given(st.integers(2, 40), st.fractions(0, 2, max_denominator=10), widths, st.integers(1, 3))
def test_each_diagonal_method_alone(n, beta, s, power):
    power = min(power, n - 1)
    root = mp.sqrt(n)
    truth = oracles.parity([1] * n, real(beta) / root, real(s) / root, power) * root**power
    arguments = float(s), float(beta), 100
    methods = [lobes.method(n, power, *arguments)]
    for _, bits, gamma in methods + [lattice.method(n, *arguments)] * (power == 1):
        with precision(bits):
            assert ball_holds(gamma(ball(s), ball(beta)), truth)


@pytest.mark.parametrize("d", [1001, 10**4, 10**6 + 2, 10**9 - 1])
@pytest.mark.parametrize("b", ["1/3", "12"])
def test_two_methods_agree_in_high_dimension(d, b):
    sigma = Fraction(1, 40)
    contour = Contour(law("diagonal", sigma, d=d), Kernel(1), lambda: ball(Fraction(b)))
    other = contour.plan(100, refinement.Budget()).run()
    assert other.rel_accuracy_bits() > 80
    assert other.overlaps(certsep.to_arb(certsep.integral("parity", d, b=b, sigma=sigma)))


def test_many_unequal_coordinates():
    theta = [1 + n % 4 for n in range(60)]
    sigma = Fraction(1, 10)
    value = Contour(law(theta, sigma), Kernel(1), lambda: arb(1) / 3)
    result = value.plan(100, refinement.Budget()).run()
    assert result.rel_accuracy_bits() > 90
    assert ball_holds(result, oracles.parity(theta, "1/3", sigma))


@given(
    st.sampled_from(["parity", "sine"]),
    strategies.dimensions(1),
    strategies.biases(),
    st.integers(1, 3),
    st.integers(1, 150),
)
def test_precisions_overlap(pair, d, b, power, digits):
    first, second = (certsep.integral(pair, d, b=b, power=power, digits=n) for n in (30, digits))
    assert first.overlaps(second)
    assert has_digits(first, 30)
    assert has_digits(second, digits)


@pytest.mark.parametrize(("pair", "d"), [("parity", 100), ("parity", 10**9), ("sine", 10**9)])
def test_a_thousand_digits(pair, d):
    value = certsep.integral(pair, d, b="1/7", digits=1000)
    assert has_digits(value, 1000)
    assert value.overlaps(certsep.integral(pair, d, b="1/7"))


@pytest.mark.parametrize("b", [40, 10**6])
def test_a_tiny_value_keeps_its_digits(b):
    value = certsep.integral("parity", 2, b=b)
    truth = oracles.parity([1, 1], b, oracles.parity_sigma(2))
    assert real(value.lower) <= truth <= real(value.upper)
    assert has_digits(value, 30)


@pytest.mark.parametrize(
    ("pair", "d", "options"),
    [
        ("parity", 3, {}),
        ("parity", 10**9 - 1, {}),
        ("parity", 4, {"power": 2}),
        ("parity", 5, {"theta": "e1", "b": 1}),
        ("parity", 3, {"theta": [1, 0, 2], "b": "0.3", "power": 4}),
        ("parity", 2, {"b": "0.3", "c_minus": -1}),
        ("parity", 3, {"b": "0.3", "c_minus": 1, "power": 2}),
        ("sine", 2, {"theta": [0, 1], "b": 1}),
        ("sine", 2, {"c_minus": 1}),
    ],
)
def test_zero_by_symmetry_is_exact(pair, d, options):
    value = certsep.integral(pair, d, **options)
    assert (value.lower, value.upper, value.digits) == (0, 0, None)


def test_the_direction_is_normalised_exactly():
    value = certsep.integral("parity", 2, [3, -4], "1/4")
    for theta in ([0.6, -0.8], "3/5,-4/5", ["0.6003", "-0.8004"], ["3e300", "-4e300"]):
        assert value.overlaps(certsep.integral("parity", 2, theta, "1/4"))
    mirrored = certsep.integral("parity", 2, [3, 4], "1/4")
    assert mirrored.upper == EXACT.minus(value.lower)


@pytest.mark.parametrize(
    ("pair", "limit"), [("parity", 0), ("parity", 10_000), ("sine", 0), ("sine", 1000)]
)
def test_out_of_work_gives_a_true_wider_enclosure(monkeypatch, pair, limit):
    arguments = pair, 9, [11000, 23000, 37000, 49000, 53000, 61000, 79000, 83100, 90001], "1/3"
    full = certsep.integral(*arguments, digits=1000)
    monkeypatch.setattr(refinement, "WORK_LIMIT", limit)
    with pytest.warns(certsep.WorkLimitWarning, match="of 1000 digits"):
        short = certsep.integral(*arguments, digits=1000)
    assert short.lower <= full.lower
    assert full.upper <= short.upper
    assert (short.digits > 0) == (limit > 0)


def test_a_value_below_every_decimal_is_enclosed():
    with pytest.warns(certsep.WorkLimitWarning):
        value = certsep.integral("parity", 2, b=10**9, sigma="1e-9")
    assert value.lower < 0 < value.upper
    assert value.upper.adjusted() == -(10**17)
