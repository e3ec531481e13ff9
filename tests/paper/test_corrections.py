"""Each counterexample against known figures and mpmath, and each corrected form against both."""

import json
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import pytest
from flint import acb, arb, ctx
from hypothesis import given
from hypothesis import strategies as st
from mpmath import mp, mpf
from msgspec.structs import replace

import certsep
from certsep.paper.audit import audit
from certsep.paper.corrections import counterexample
from certsep.paper.sine_terms import cap_bound, middle_bound, v_integral
from certsep.prover.arithmetic.balls import ball, enclose, precision

from . import oracles
from .oracles import near, quad, rounds_to


def tenths(least, most):
    return st.integers(least, most).map(lambda n: Fraction(n, 10))


def real(number):
    return mpf(number.numerator) / number.denominator


def maximum():
    return mp.cos(mpf("0.61548")) * mp.sin(mpf("1.23096")), None


def frequencies():
    # The transform of (9), with the Gaussian's factor divided out.
    wave = quad(lambda x: -mp.sin(x) * oracles.parity_factor(x, 1), -14, -5, 0, 5, 14)
    scale = 2 / mp.sqrt(2 * mp.pi)
    return scale * wave * mp.exp(0.5), -scale * mp.cos(1) * mp.sin(2)


def printed_ab(c_minus):
    return (
        (1 + c_minus) / mp.sqrt(2 * mp.pi),
        1j * mp.sqrt(mp.pi / 2) * (1 + c_minus) - 1j * c_minus,
    )


def true_pairing(power, c_minus, centre):
    """The activation against the transform of exp(−(ω − centre)²/2)."""

    def integrand(x):
        waves = mp.expj(-centre * x) + c_minus * mp.expj(centre * x)
        return x**power * waves * mp.exp(-x * x / 2)

    return quad(integrand, 0, 3, 7, 13)


def lemma2_pairing(a, b, power, centre):
    """(15) against exp(−(ω − centre)²/2)."""

    def derivative(w):  # times (−1)^power
        y = (w - centre) / mp.sqrt(2)
        return mp.hermite(power, y) * mp.exp(-y * y) / mp.sqrt(2) ** power

    principal = quad(lambda w: (derivative(w) - derivative(-w)) / w, 0, 3, 7, 14)
    return a * principal / (1j * mp.pi) + b * derivative(0)


def coefficient_a():
    true, printed = true_pairing(1, 0, 0.5), lemma2_pairing(*printed_ab(0), 1, 0.5)
    assert abs(true.real - 0.769828) < 5e-7
    assert abs(printed.real) < 1e-25
    return true.imag, printed.imag


def coefficient_b():
    # Two test functions determine both coefficients of (15).
    c_minus, centres = mpf("-0.3"), (0.25, 1)
    matrix = [[lemma2_pairing(1, 0, 1, c), lemma2_pairing(0, 1, 1, c)] for c in centres]
    _, b = mp.lu_solve(mp.matrix(matrix), [true_pairing(1, c_minus, c) for c in centres])
    return b.imag, printed_ab(c_minus)[1].imag


def sign():
    sigma, step = mpf("0.1"), 1 / mp.sqrt(2)
    wave = quad(lambda x: mp.expj(step * x) * oracles.parity_factor(x, sigma), *range(-3, 4))
    printed = mp.sqrt(2 / mp.pi) * mp.exp(-(sigma**2) / 2) * (mp.cos(step) * mp.sin(2 * step)) ** 2
    return (2 * wave**2).real / mp.sqrt(2 * mp.pi), printed


def first_moment():
    assert abs(oracles.parity_diagonal(1, -3, mpf("0.1")) - 2) < 1e-20
    return quad(lambda x: 2 * x * oracles.parity_factor(x, 1), -14, -5, 0, 5, 14), mpf(0)


def large_bias():
    true = oracles.parity_diagonal(2, mpf("2.01") + mp.sqrt(2), mpf("0.5"))
    return true, mp.exp(-8) / mp.sqrt(8 * mp.pi)


def two_centres():
    # f₂ is a triangle wave, but for a mass of about 2^−1000, and ψ(mπ/2) is twice the Gaussian's.
    decay = mp.pi**2 * 1000 / mp.log(1000) ** 2 / 8
    waves = sum(mp.exp(-m * m * decay) / m**2 for m in (1, 3, 5))
    return 16 * waves / mp.pi**2, 1 / mpf(513 * 1000**2 + 512 * 1000 + 1)


def neuron_integral():
    theta1, (a, b) = mpf("0.6"), printed_ab(0)
    oscillating = oracles.v_integral(theta1, 0.5, 1, 1, 0, 13)
    printed = 1j * mp.sqrt(2 / mp.pi) * (-a * theta1 * mp.exp(-0.5) + b * oscillating)
    assert abs(printed.imag + 0.115839) < 5e-7
    return oracles.sine_neuron(theta1, mpf("0.5"), mpf(1), 1), printed.real


def first_bound():
    sigma, b = oracles.sine_sigma(4), mp.pi / 4
    true = oracles.v_integral(1, b, sigma, 2, 0, sigma**2)
    return true, b * (mp.e + 1 / mp.e) * mp.exp(-2 / sigma**2)


def second_bound():
    return abs(oracles.v_integral(mpf("0.1"), 1, 1, 2, 10, 1)), mp.exp(-0.5) / 100


def sphere_mean(d, k):
    mass = quad(lambda t: mp.sin(t) ** (d - 2), 0, mp.pi)
    return quad(lambda t: mp.exp(-((k * mp.sin(t)) ** 2)) * mp.sin(t) ** (d - 2), 0, mp.pi) / mass


def sphere():
    return sphere_mean(3, 1), mp.pi / 8 * (1 / mp.sqrt(2) + mp.exp(-0.5))


def lower_bound():
    sigma, epsilon = oracles.sine_sigma(100), mpf("1e-4")

    def slope(b):
        return quad(lambda y: mp.sin(10 * y) * mp.npdf(y, 0, 1 / sigma), 0, b) - half

    half = quad(lambda y: mp.sin(10 * y) * mp.npdf(y, 0, 1 / sigma), *mp.linspace(0, 48, 12))
    trough = mp.findroot(slope, mp.pi / 20)
    # The other terms of (89) are below 1e-260.
    printed = (1 - epsilon) * mp.sqrt(mp.pi) * sigma / 121 - epsilon
    return abs(oracles.sine_neuron(1, -trough, sigma, 10)), printed


ROWS = {
    "Lemma 10": (maximum, "0.769800358919305", "0.76980035891792"),
    "(11), (12), and all that use them": (frequencies, "-0.589206", "-0.391997"),
    "Lemma 2, A": (coefficient_a, "-0.553023", "-0.798067"),
    "Lemma 2, B (right for ReLU)": (coefficient_b, "1.62931", "1.17732"),
    "(14), (17)": (sign, "-0.294885", "0.447696"),
    "(18), Lemma 12": (first_moment, "2.000", "0.000"),
    "Lemma 4": (large_bias, "9.06e-5", "6.69e-5"),
    "Section 5, the centres +-1": (two_centres, "9.58e-12", "1.95e-9"),
    "(33), (82), (83)": (neuron_integral, "0.216482", "-0.463186"),
    "Lemma 14, first bound": (first_bound, "1.990e-3", "1.295e-3"),
    "Lemma 14, second bound": (second_bound, "0.01411", "0.00607"),
    "(84)": (sphere, "0.53808", "0.51586"),
    "(89), (90)": (lower_bound, "2.046e-3", "3.651e-3"),
}


@pytest.fixture(scope="module")
def report():
    return audit()


@pytest.mark.parametrize("item", ROWS)
def test_counterexample(report, item):
    (case,) = (row.counterexample for row in report.corrections if row.item == item)
    oracle, true_figure, printed_figure = ROWS[item]
    assert case.disjoint
    assert not case.true.overlaps(case.printed)
    assert rounds_to(case.true, true_figure)
    assert rounds_to(case.printed, printed_figure)
    true, printed = oracle()
    assert near(case.true, true, 22)
    assert printed is None or near(case.printed, printed, 22)


def test_the_report_has_every_row_and_its_caveats(report):
    assert [row.item for row in report.corrections] == list(ROWS)
    assert report.ok
    assert report
    text = report.to_text()
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 100
    assert repr(report) == text.rstrip()
    assert set(ROWS) <= set(text.splitlines())
    assert text.count("the imaginary part of") == 3
    for words in ("theorems survive", "published version was not compared", "extraction"):
        assert words in text
        assert words in report.to_json()


def test_json_alone_shows_that_the_sides_are_disjoint(report):
    document = json.loads(report.to_json())
    assert document["ok"] is True
    assert [row["item"] for row in document["corrections"]] == list(ROWS)
    for row in document["corrections"]:
        sides = (row["counterexample"][side] for side in ("true", "printed"))
        low, high = sorted((Decimal(side["lower"]), Decimal(side["upper"])) for side in sides)
        assert low[1] < high[0]


@pytest.mark.parametrize(
    ("true", "relation", "printed", "refuted"),
    [
        (arb(1), "=", arb(2), True),
        (arb(2), "=", arb(1), True),
        (arb(1), "=", arb(1), False),
        (arb(1, 0.6), "=", arb(2, 0.6), False),
        (arb(2), "<=", arb(1), True),
        (arb(1), "<=", arb(2), False),
        (arb(1), "<=", arb(1), False),
        (arb(1), ">=", arb(2), True),
        (arb(2), ">=", arb(1), False),
    ],
)
def test_only_the_right_order_refutes(report, true, relation, printed, refuted):
    case = counterexample("here", "x", true, relation, printed)
    changed = replace(report, corrections=(replace(report.corrections[0], counterexample=case),))
    assert case.disjoint == changed.ok == bool(changed) == refuted
    assert json.loads(changed.to_json())["ok"] == refuted
    assert ("NOT REFUTED" in changed.to_text()) != refuted


def test_only_the_named_part_is_compared():
    assert counterexample("", "", acb(1, 2), "=", acb(1, 3), "imaginary").disjoint
    assert not counterexample("", "", acb(1, 2), "=", acb(1, 3), "real").disjoint


def test_a_side_that_is_not_finite_refutes_nothing():
    with pytest.raises(ArithmeticError):
        counterexample("", "", arb.nan(), "=", arb(1))


@given(
    tenths(-10, 10),
    tenths(-20, 20),
    tenths(7, 12),
    tenths(5, 20),
    st.none() | tenths(1, 40),
    st.integers(0, 12),
)
def test_the_series_stays_true_when_starved(theta1, b, sigma, ell, end, terms):
    arguments = theta1, b, sigma, ell
    with precision(160):
        balls = [*map(ball, arguments), end and ball(end)]
        full, starved = v_integral(*balls), v_integral(*balls, terms)
        assert full.is_finite()
        assert full.rad() < 1e-30
        assert not starved.is_finite() or starved.contains(full)
    with mp.workdps(20):
        expected = oracles.v_integral(*map(real, arguments), 0, real(end) if end else 16)
    assert abs(float(full) - expected) < 1e-14


def test_the_remainder_is_needed_and_nearly_attained():
    # Here the first omitted term is imaginary, and the later ones are tiny.
    arguments = arb(1), arb(1) / 8, arb(1), arb(1) / 8
    with precision(100):
        starved, full = v_integral(*arguments, terms=2), v_integral(*arguments)
        assert starved.contains(full)
        assert abs(starved.mid() - full) > 0.99 * starved.rad()


@pytest.mark.parametrize("power", [1, 2, 3])
def test_corrected_lemma_2(power):
    c_minus, scale = mpf("-0.3"), 1j**power * mp.sqrt(mp.pi / 2)
    a, b = (scale * (1 + s * (-1) ** power * c_minus) for s in (-1, 1))
    assert abs(lemma2_pairing(a, b, power, 0.5) - true_pairing(power, c_minus, 0.5)) < 1e-22


@given(st.integers(2, 6), tenths(1, 20), st.sampled_from([-1, 1]))
def test_corrected_lemma_4(d, sigma, side):
    value = certsep.integral("parity", d, b=side * (d + 1.5 * d**0.5 + 1e-9), sigma=sigma, digits=5)
    size = max(abs(mpf(str(end))) for end in (value.lower, value.upper))
    assert size <= real(sigma) * mp.npdf(d / real(sigma))


@given(tenths(1, 10), tenths(-30, 30).filter(bool), tenths(5, 12), tenths(10, 25))
def test_corrected_lemma_14_and_33(theta1, b, sigma, ell):
    g = certsep.integral("sine", 2, [theta1, (1 - theta1**2) ** 0.5], b, sigma=sigma, ell=ell)
    with precision(300):
        split = ball(min(1, 2 * sigma**2 / (ell * theta1)))
        theta1, b, sigma, ell = arguments = [*map(ball, (theta1, b, sigma, ell))]
        first, second, whole = (v_integral(*arguments, end) for end in (split, arb(1), None))
        height = (ell * ell / (-2 * sigma * sigma)).exp()
        assert abs(first) <= (arb(2).exp() - arb(-2).exp()) * abs(b) * height
        assert abs(second - first) <= theta1**2 * middle_bound(ell, sigma)
        assert abs(ell * theta1 * height / sigma**2 - whole / arb.pi() - ball(g.lower)) < 1e-13


@pytest.mark.parametrize("d", [2, 3, 4, 10])
@pytest.mark.parametrize("k", [1, 3])
def test_corrected_84(d, k):
    assert sphere_mean(d, k) < 2 * mpf(str(enclose(cap_bound(d, arb(k), arb(1)), 10).lower))


def test_the_ambient_precision_is_neither_used_nor_changed(report):
    expected = audit(101)
    with precision(7):
        assert (audit(), audit(101)) == (report, expected)
        with pytest.raises(certsep.InputError):
            audit(1)
        assert ctx.prec == 7


def test_the_audit_does_not_import_numpy():
    script = (
        "import sys; from certsep.paper.audit import audit; "
        "print(audit().ok, audit(11).ok, 'numpy' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert result.stdout.split() == [b"True", b"True", b"False"]
