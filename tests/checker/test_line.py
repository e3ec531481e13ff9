"""L36: true values for any plan, and each remainder against its formula and starved."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.checker.arithmetic.interval import Precision
from certsep.checker.arithmetic.node_values import Arithmetic
from certsep.checker.obligations import Unproved
from certsep.checker.plans.line import Grid, LinePlan
from certsep.checker.plans.work import Precisions
from certsep.checker.rules.integrand import Integrand
from certsep.checker.rules.line import Line, line_integral, line_jobs
from tests.checker import neuron_oracle as oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, ends, width

F = Fraction
THETA, B, SIGMA = [F(1, 3), F(2, 3), F(2, 3)], F(2, 5), F(1, 2)
K, OMEGA = F(-3), F(1, 3)


def parity(p=P, theta=THETA, b=B, sigma=SIGMA, power=1, log_factor=0):
    coordinates = [(p(x), theta.count(x)) for x in set(theta)]
    return Integrand(p(2).log() + log_factor, p(sigma), p(b), power, coordinates)


def wave(p=P, power=2):
    return Integrand(p(1), p(SIGMA), p(B), power, wave=(p(K), p(OMEGA)))


def f(integrand, s):
    """The integrand of L36."""
    log_factor, sigma, b, k, omega = (
        ends(getattr(integrand, name))[0]
        for name in ("log_factor", "sigma", "bias", "shift", "phase")
    )
    value = mp.exp(log_factor + 1j * omega + (sigma * s) ** 2 / 2 - s * b)
    for count, thetas in integrand.coordinates.items():
        for theta, _ in map(ends, thetas):
            value *= (mp.sinh(s * theta) * mp.cosh(s * theta / 2)) ** count
    return value * mp.factorial(integrand.power) / (s - 1j * k) ** (integrand.power + 1)


def height(integrand, y, stretch=None):
    """The H of L36.1, in the form of L28."""
    sigma, b = ends(integrand.sigma)[0], ends(integrand.bias)[0]
    total = mp.exp(ends(integrand.log_factor)[0] + (sigma * y) ** 2 / 2 - y * b)
    for count, thetas in integrand.coordinates.items():
        for theta, _ in map(ends, thetas):
            s, least, most = mp.sinh(y * theta / 2) ** 2, 0, 1
            if stretch:
                a, h = (stretch[0] + stretch[1]) * theta / 4, (stretch[1] - stretch[0]) * theta / 4
                change = h * abs(mp.cos(a)) + h * h / 2
                least, most = max(abs(mp.sin(a)) - change, 0) ** 2, (abs(mp.sin(a)) + change) ** 2
            q = min(max((1 - s) / 3, least), most)
            total *= mp.sqrt(4 * (q + s) * (1 - q + s) ** 2) ** count
    return total * mp.factorial(integrand.power)


def beyond(integrand, y, start, stretch=None):
    """The V of L36.3."""
    pole = mp.hypot(y, max(0, start - abs(ends(integrand.shift)[0]))) ** (integrand.power + 1)
    return height(integrand, y, stretch) * mp.npdf(real(SIGMA) * start) / mp.npdf(0) / pole


def plan(step=0.25, stretches=((120, True),), y=1, left=-20, right=20):
    return LinePlan(F(y), Grid(F(step), F(left), F(right), stretches), 60, 0)


TRUTH = oracle.parity(THETA, B, real(SIGMA))


def test_a_generous_plan_is_tight():
    result = line_integral(parity(), plan())
    assert contains(result, TRUTH)
    assert width(result) < 1e-45


@pytest.mark.parametrize(
    "starved",
    [
        plan(stretches=((20, True),)),
        plan(stretches=((10, True), (30, False), (120, True))),
        plan(step=2, stretches=((20, True),), y=5, left=-3, right=9),
        plan(step=F(3, 2), stretches=((20, True),), y=F(1, 9), left=-5, right=5),
        LinePlan(F(1), None, 60, 0),
    ],
    ids=["tail", "skipped stretch", "aliasing on the left", "aliasing on the right", "no nodes"],
)
def test_a_starved_plan_misses_by_far_but_for_its_remainder(starved):
    result = line_integral(parity(), starved)
    assert contains(result, TRUTH)
    assert abs(sum(ends(result)) / 2 - TRUTH) > 1e-9


@given(
    st.integers(1, 40),
    st.lists(st.tuples(st.integers(1, 20), st.booleans()), min_size=1, max_size=4),
    st.integers(1, 4),
    st.integers(1, 30),
    st.sampled_from([-8, -1, F(1, 20)]),
)
def test_any_plan_contains_the_value(tenths, parts, power, y, left):
    stops = [sum(n for n, _ in parts[: i + 1]) for i in range(len(parts))]
    stretches = [(stop, is_summed) for stop, (_, is_summed) in zip(stops, parts, strict=True)]
    chosen = plan(F(tenths, 10), stretches, F(y, 10), left if power < 3 else F(1, 20), 9)
    truth = oracle.parity(THETA, B, real(SIGMA), power)
    assert contains(line_integral(parity(power=power), chosen), truth)


def test_rounding_is_bounded_at_a_starved_precision():
    result = line_integral(parity(Precision(12)), plan())
    assert contains(result, TRUTH)
    assert 1e-14 < abs(sum(ends(result)) / 2 - TRUTH) < width(result) < 1e-3


@pytest.mark.parametrize("integrand", [parity(power=2), wave()], ids=["parity", "wave"])
def test_the_sum_and_the_remainders_are_those_of_the_lemma(integrand):
    y, step, left, right = 2, 3, F(1, 2), 5
    stretches = ((1, True), (2, False), (3, True))
    result = line_integral(integrand, plan(step, stretches, y, left, right))
    period = 2 * mp.pi / step
    nodes = [sign * (j + 0.5) * step for j in (0, 2) for sign in (1, -1)]
    total = mp.fsum(f(integrand, mp.mpc(y, tau)) for tau in nodes).real / period
    error = step * beyond(integrand, y, 3, (3, 6))
    error += (step + 1 / (real(SIGMA) ** 2 * 9)) * beyond(integrand, y, 9)
    error /= mp.pi
    for side in map(real, (left, right)):
        error += height(integrand, side) / side**2 / mp.expm1(abs(side - y) * period)
    assert close(sum(ends(result)) / 2, total)
    assert close(width(result), 2 * error)


@pytest.mark.parametrize("y", [F(1, 10), 2, 9])
@pytest.mark.parametrize(("first", "stop"), [(0, 1), (0, 4), (6, 9), (17, 19), (30, 99), (50, 51)])
def test_the_bound_on_a_stretch(y, first, stop):
    for integrand in (parity(), wave()):
        bound = ends(Line(integrand, P(y)).skipped(P(F(1, 4)), first, stop))[1]
        start, end = mp.mpf(first) / 4, mp.mpf(stop) / 4
        assert close(bound, (end - start) * beyond(integrand, real(y), start, (start, end)))
        sizes = [abs(f(integrand, mp.mpc(real(y), tau))) for tau in mp.linspace(start, end, 9)]
        assert (end - start) * max(sizes) <= bound * (1 + 1e-12)


def test_a_wide_coordinate_gets_the_larger_bound():
    def bound(theta):
        return ends(Line(Integrand(P(0), P(1), P(0), 1, [(theta, 1)]), P(1)).log_bound())[1]

    assert bound(P(F(1, 2)).up_to(P(1))) >= bound(P(1)) > bound(P(F(1, 2)))
    assert bound(P(F(1, 10**80)).up_to(P(9))) >= bound(P(9))  # Its p cannot be told from 0.


def test_the_bound_on_a_line_to_the_left():
    bound = Line(parity(), P(-3)).log_bound().exp()
    assert close(ends(bound)[1], height(parity(), -3) / 3)


@pytest.mark.parametrize(
    ("integrand", "wrong", "words"),
    [
        (parity(power=3), plan(), "right of the pole"),
        (wave(), plan(), "right of the pole"),
        (parity(), plan(left=0), "right of the pole"),
        (parity(), plan(y=-1), "positive step and line"),
        (parity(), plan(step=-1), "positive step and line"),
        (parity(), plan(left=2), "wrong side"),
        (parity(), plan(right=F(1, 2)), "wrong side"),
        (parity(), plan(stretches=((9, True), (5, True), (99, True))), "overlap"),
    ],
)
def test_a_wrong_plan_proves_nothing(integrand, wrong, words):
    with pytest.raises(Unproved, match=words):
        line_integral(integrand, wrong)


def test_the_product_does_not_cancel_a_shifted_pole():
    shifted = Integrand(P(0), P(1), P(0), 1, [(P(1), 2)], (P(1), P(0)))
    with pytest.raises(Unproved, match="right of the pole"):
        Line(shifted, P(-1))


def test_a_run_longer_than_memory_holds_is_split():
    result = line_integral(parity(), plan(F(1, 60), ((1100, True), (1700, True))))
    assert contains(result, TRUTH)
    assert width(result) < 1e-40


def test_coordinates_that_the_line_does_not_feel():
    """At y = 10¹⁰, w is beyond MPFR's range. Only the centre at the top counts."""
    sigma, b = F(1, 10**6), F(5, 2) + F(1, 100)
    log_truth = mp.log(2 * real(sigma) * oracle.power_ramp(mp.mpf(-(10**4)), 1) / 64)
    scale = int(-log_truth) + 40
    job = line_jobs(lambda p: parity(p, b=b, sigma=sigma, log_factor=scale), Precisions())(0)
    result = job.run()
    assert contains(result, mp.exp(log_truth + scale))
    assert width(result) < 2


@pytest.mark.parametrize(("units", "is_felt"), [(F(49, 100), False), (F(51, 100), True)])
def test_a_factor_is_taken_as_one_only_within_half_a_unit(units, is_felt):
    arithmetic = Arithmetic(P)
    line = Line(parity(theta=[1]), -(arithmetic.unit * units).log())
    [factor], _ = line._product(arithmetic, P(1), P(1), 1)
    assert bool(factor.values[0].imag) == is_felt


def test_skipping_saves_work_and_keeps_the_value():
    """100 equal coordinates, with a lobe of m for each multiple of 10π."""
    theta, sigma = [F(1, 10)] * 100, F(1, 2)
    jobs = line_jobs(lambda p: parity(p, theta, B, sigma, log_factor=400), Precisions())
    plain, searched = jobs(0), jobs(10**6)
    assert searched.cost <= plain.cost
    truth = oracle.parity(theta, B, real(sigma))
    for job in (plain, searched):
        result = job.run()
        assert width(result) < 2
        assert abs(ends(result)[0] / mp.exp(400) / truth - 1) < 1e-80
