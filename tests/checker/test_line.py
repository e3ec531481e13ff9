"""L36: true values for any plan, and each remainder against its formula and starved."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.checker.activations import SMOOTH, Cosecant, Power
from certsep.checker.arithmetic.interval import Precision
from certsep.checker.arithmetic.node_values import Arithmetic, Complex
from certsep.checker.objects import factor_of
from certsep.checker.obligations import Unproved
from certsep.checker.pairs.integrand import Integrand, Wave
from certsep.checker.rules.line import Line, LinePlan, line_integral, line_jobs
from certsep.checker.work import Precisions
from certsep.format.pairs import PAPER_FACTOR
from tests.checker import neuron_oracle as oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, ends, width
from tests.checker.test_node_values import as_mp

F = Fraction
THETA, B, SIGMA = [F(1, 3), F(2, 3), F(2, 3)], F(2, 5), F(1, 2)
SIGNED = [F(1, 3), F(-2, 3), F(-2, 3)]
NAMES = {activation: name for name, activation in SMOOTH.items()}
TRANSFORMS = {
    "gelu": lambda s: (1 - s * s) * mp.exp(s * s / 2) / s**2,
    "tanh": lambda s: mp.pi / mp.sinpi(s / 2),
    "sigmoid": lambda s: mp.pi / mp.sinpi(s),
    "softplus": lambda s: mp.pi / (s * mp.sinpi(s)),
    "silu": lambda s: (mp.pi / mp.sinpi(s)) ** 2 * mp.cospi(s),
}


def activation(name):
    return SMOOTH.get(name) or Power(name)


def parity(p=P, theta=THETA, b=B, sigma=SIGMA, power=1, log_factor=0, record=PAPER_FACTOR):
    factor, coordinates = factor_of(record), [(p(x), theta.count(x)) for x in set(theta)]
    b = p(b - F(factor.mean) * sum(theta))
    return Integrand(p(2).log() + log_factor, p(sigma), b, activation(power), factor, coordinates)


def lopsided(p=P, **changes):
    return parity(p, **{"theta": SIGNED, "record": oracle.LOPSIDED} | changes)


def wave(power=2, centre=0, shift=-3):
    shifted = Wave(P(centre), P(shift), P(F(1, 3)))
    return Integrand(P(1), P(SIGMA), P(B), activation(power), wave=shifted)


def low(interval):
    return ends(interval)[0]


def transform(a, s):
    return TRANSFORMS[NAMES[a]](s) if a in NAMES else mp.factorial(a.degree) / s ** (a.degree + 1)


def envelope(a, y, distance):
    """K̄ and I of L36.4."""
    q, name = mp.hypot(y, distance), NAMES.get(a)
    if name is None:
        return mp.factorial(a.degree) / q ** (a.degree + 1), mp.pi * q / 2
    if name == "gelu":
        return (1 + 1 / q**2) * mp.exp((y * y - distance**2) / 2), mp.sqrt(mp.pi / 2)
    t, p, m = 1 + (name == "tanh"), 1 + (name == "silu"), name == "softplus"
    return 2 * (mp.pi / abs(mp.sinpi(y / t))) ** p * mp.exp(-mp.pi * distance / t) / q**m, t / mp.pi


def terms(factor):
    return [(real(F(w)), real(F(c))) for w, c in zip(factor.masses, factor.centres, strict=True)]


def coordinates(integrand):
    return [(low(x), count) for count, thetas in integrand.coordinates.items() for x in thetas]


def f(integrand, s):
    """The integrand of L36."""
    (g, k, omega), sigma = map(low, integrand.wave), low(integrand.sigma)
    value = mp.exp(low(integrand.log_factor) + 1j * omega + (sigma * (s - 1j * g)) ** 2 / 2)
    for theta, count in coordinates(integrand):
        value *= mp.fsum(w * mp.exp(s * theta * c) for w, c in terms(integrand.factor)) ** count
    return value * mp.exp(-s * low(integrand.bias)) * transform(integrand.activation, s - 1j * k)


def papers_bound(theta, y, stretch):
    """L36.6, in the form of L28."""
    s, least, most = mp.sinh(y * theta / 2) ** 2, 0, 1
    if stretch:
        a, h = (stretch[0] + stretch[1]) * theta / 4, (stretch[1] - stretch[0]) * theta / 4
        change = h * abs(mp.cos(a)) + h * h / 2
        least, most = max(abs(mp.sin(a)) - change, 0) ** 2, (abs(mp.sin(a)) + change) ** 2
    q = min(max((1 - s) / 3, least), most)
    return mp.sqrt(4 * (q + s) * (1 - q + s) ** 2)


def general_bounds(factor, theta, y, stretch):
    """Those of L36.1 that apply."""
    scaled = [(w * mp.exp(y * theta * c), c) for w, c in terms(factor)]
    yield sum(abs(a) for a, _ in scaled)
    if stretch:
        u, h = theta * (stretch[0] + stretch[1]) / 2, theta * (stretch[1] - stretch[0]) / 2
        v, slope = (sum(a * (1j * c) ** j * mp.expj(u * c) for a, c in scaled) for j in (0, 1))
        curvature = sum(abs(a) * c * c for a, c in scaled)
        yield max(abs(v + h * slope), abs(v - h * slope)) + h * h * curvature / 2
        z, r = abs(theta) * mp.hypot(y, stretch[1]), factor.order
        if (reach := z * max(abs(c) for _, c in scaled)) <= 1:
            leading = abs(sum(w * c**r for w, c in terms(factor))) / mp.factorial(r)
            yield leading * z**r + 3 * reach ** (r + 1) / mp.factorial(r + 1)


def height(integrand, y, stretch=None):
    """The H of L36.1."""
    total = mp.exp(low(integrand.log_factor) + (low(integrand.sigma) * y) ** 2 / 2)
    for theta, count in coordinates(integrand):
        if integrand.factor.is_tuned:
            total *= papers_bound(theta, y, stretch) ** count
        else:
            total *= min(general_bounds(integrand.factor, theta, y, stretch)) ** count
    return total * mp.exp(-y * low(integrand.bias))


def whole(integrand, y):
    """The B of L36.2."""
    return height(integrand, y) * mp.fprod(envelope(integrand.activation, y, 0)) / mp.pi


def beyond(integrand, y, start, stop=mp.inf):
    """The V of L36.3, and the length of a tail without its Δ."""
    gaussian, kernel = (max(0, start - abs(low(x)), abs(low(x)) - stop) for x in integrand.wave[:2])
    (size, reach), sigma = envelope(integrand.activation, y, kernel), low(integrand.sigma)
    size *= height(integrand, y, (start, stop) if stop < mp.inf else None)
    length = min(2 * reach, 1 / (sigma**2 * gaussian) if gaussian else mp.inf)
    return size * mp.exp(-((sigma * gaussian) ** 2) / 2), length


def plan(step=0.25, stretches=((120, True),), y=1, left=-20, right=20, run=512):
    return LinePlan(60, 0, y, stretches, step, left, right, run)


TRUTHS = {
    parity: oracle.parity(THETA, B, real(SIGMA)),
    lopsided: oracle.parity(SIGNED, B, real(SIGMA), record=oracle.LOPSIDED),
}


@pytest.mark.parametrize("build", TRUTHS)
@pytest.mark.parametrize("run", [512, 50])
def test_a_generous_plan_is_tight(build, run):
    result = line_integral(build(), plan(run=run))
    assert contains(result, TRUTHS[build])
    assert width(result) < 1e-45


@pytest.mark.parametrize("build", TRUTHS)
@pytest.mark.parametrize(
    "starved",
    [
        plan(stretches=((20, True),)),
        plan(stretches=((10, True), (30, False), (120, True))),
        plan(step=2, stretches=((20, True),), y=5, left=-3, right=9),
        plan(step=F(3, 2), stretches=((20, True),), y=F(1, 9), left=-5, right=5),
        plan(stretches=()),
    ],
    ids=["tail", "skipped stretch", "aliasing on the left", "aliasing on the right", "no nodes"],
)
def test_a_starved_plan_misses_by_far_but_for_its_remainder(build, starved):
    result = line_integral(build(), starved)
    assert contains(result, TRUTHS[build])
    assert abs(sum(ends(result)) / 2 - TRUTHS[build]) > 1e-9


@given(
    st.integers(1, 40),
    st.lists(st.tuples(st.integers(1, 20), st.booleans()), min_size=1, max_size=4),
    st.integers(1, 4),
    st.integers(1, 30),
    st.sampled_from([-8, -1, F(1, 20)]),
    st.sampled_from(oracle.FACTORS),
)
def test_any_plan_contains_the_value(tenths, parts, power, y, left, record):
    stops = [sum(n for n, _ in parts[: i + 1]) for i in range(len(parts))]
    stretches = [(stop, is_summed) for stop, (_, is_summed) in zip(stops, parts, strict=True)]
    chosen = plan(F(tenths, 10), stretches, F(y, 10), left if power < 3 else F(1, 20), 9)
    theta = THETA if record == PAPER_FACTOR else SIGNED
    truth = oracle.parity(theta, B, real(SIGMA), power, 0, record)
    assert contains(line_integral(parity(P, theta, power=power, record=record), chosen), truth)


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize(
    ("step", "nodes", "tight"), [(F(1, 25), 600, True), (F(1, 2), 60, False), (F(1, 25), 30, False)]
)
def test_a_smooth_activation_against_its_definition(name, step, nodes, tight):
    def less_its_limit(y):
        return oracle.SMOOTH[name](y - real(B)) + (name == "tanh")

    truth = oracle.normal_mean(less_its_limit, real(SIGMA))
    integrand = Integrand(P(0), P(SIGMA), P(B), SMOOTH[name])
    result = line_integral(integrand, plan(step, ((nodes, True),), F(1, 2), F(1, 9), F(8, 9)))
    assert contains(result, truth)
    assert width(result) < 1e-20 if tight else abs(sum(ends(result)) / 2 - truth) > 1e-9


@pytest.mark.parametrize("build", TRUTHS)
def test_rounding_is_bounded_at_a_starved_precision(build):
    result = line_integral(build(Precision(12)), plan())
    assert contains(result, TRUTHS[build])
    assert 1e-14 < abs(sum(ends(result)) / 2 - TRUTHS[build]) < width(result) < 1e-2


INTEGRANDS = [parity(power=2), lopsided(power=2), wave(), wave(1, 20, 0), wave(3, 1, 30)]
INTEGRANDS += [parity(theta=[F(3, 5), F(4, 5)]), lopsided(power="tanh")]
INTEGRANDS += [wave(name, 2, 4) for name in SMOOTH]


@pytest.mark.parametrize("integrand", INTEGRANDS)
def test_the_sum_and_the_remainders_are_those_of_the_lemma(integrand):
    y, step, left, right = F(2, 5), 3, F(1, 4), F(4, 5)
    stretches = ((1, True), (2, False), (5, True))
    line, y, period = Line(integrand, P(y)), real(y), 2 * mp.pi / step
    nodes = [sign * (j + 0.5) * step for j in (0, 2, 3, 4) for sign in (1, -1)]
    total = mp.fsum(f(integrand, mp.mpc(y, tau)) for tau in nodes).real / period
    for first in (1, 5):
        size, length = beyond(integrand, y, step * first)
        assert close(low(line.tail(P(step), first)), (step + length) * size)
    error = (step * beyond(integrand, y, 3, 6)[0] + (step + length) * size) / mp.pi
    for side in map(real, (left, right)):
        error += whole(integrand, side) / mp.expm1(abs(side - y) * period)
    result = line_integral(integrand, plan(step, stretches, F(2, 5), left, right))
    assert abs(sum(ends(result)) / 2 - total) < 1e-40 * error
    assert close(width(result), 2 * error)


@pytest.mark.parametrize("y", [F(1, 10), F(4, 5), 9])
@pytest.mark.parametrize(("first", "stop"), [(0, 1), (0, 4), (6, 9), (17, 19), (30, 99), (50, 51)])
def test_the_bound_on_a_stretch(y, first, stop):
    high_order = lopsided(theta=[F(-1, 5)], record=oracle.factor([0, 1, 2, 3], [1, -3, 3, -1]))
    for integrand in (*INTEGRANDS, high_order):
        if y < (integrand.activation.strip or 99):
            bound = ends(Line(integrand, P(y)).skipped(P(F(1, 4)), first, stop))[1]
            start, end = mp.mpf(first) / 4, mp.mpf(stop) / 4
            assert close(bound, (end - start) * beyond(integrand, real(y), start, end)[0])
            taus = (sign * tau for tau in mp.linspace(start, end, 4) for sign in (1, -1))
            sizes = [abs(f(integrand, mp.mpc(real(y), tau))) for tau in taus]
            assert (end - start) * max(sizes) <= bound * (1 + 1e-12)


@pytest.mark.parametrize("name", [1, 3, *SMOOTH])
@pytest.mark.parametrize("y", [F(-9, 10), F(1, 100), F(1, 2)])
@pytest.mark.parametrize("distance", [0, 2])
def test_an_envelope_bounds_the_transform_and_its_integral(name, y, distance):
    a = activation(name)
    size, reach = low(a.log_envelope(P(y), P(distance)).exp()), low(a.reach(P(y), P(distance)))
    assert all(map(close, (size, reach), envelope(a, real(y), distance)))
    for beyond_it in (0, 0.01, 0.3, 5):
        assert abs(transform(a, mp.mpc(real(y), distance + beyond_it))) <= size * (1 + 1e-15)
    with mp.workdps(12):
        area = mp.quad(lambda t: envelope(a, real(y), distance + t)[0], [0, 0.05, 1, 9, mp.inf])
    assert area <= size * reach * (1 + 1e-9)


@pytest.mark.parametrize("name", [2, *SMOOTH])
@pytest.mark.parametrize("tau", [-(10**9), -30, -1, F(1, 9), 10**9])
def test_a_transform_at_nodes_far_beyond_the_range_of_mpfr(name, tau):
    a, step = activation(name), F(1, 2) if abs(tau) < 99 else F(1, 10**9)
    ones = Arithmetic(P).ones(4, 0)
    values, log_size = a.times(ones, Complex(P(F(2, 5)), P(tau)), P(step))
    for j, value in enumerate(values.values):
        truth = transform(a, mp.mpc(real(F(2, 5)), real(tau + j * step)))
        assert abs(as_mp(value) * mp.exp(low(log_size)) / truth - 1) < 1e-35


def test_a_wide_coordinate_gets_the_larger_bound():
    def bound(theta):
        integrand = Integrand(P(0), P(1), P(0), Power(1), factor_of(PAPER_FACTOR), [(theta, 1)])
        return ends(Line(integrand, P(1)).log_bound())[1]

    assert bound(P(F(1, 2)).up_to(P(1))) >= bound(P(1)) > bound(P(F(1, 2)))
    assert bound(P(F(1, 10**80)).up_to(P(9))) >= bound(P(9))  # Its p cannot be told from 0.


@pytest.mark.parametrize("build", TRUTHS)
def test_the_bound_on_a_line_to_the_left(build):
    assert close(ends(Line(build(), P(-3)).log_bound().exp())[1], whole(build(), -3))


@pytest.mark.parametrize(
    ("integrand", "wrong", "words"),
    [
        (parity(power=3), plan(), "right of the pole"),
        (lopsided(theta=[1], record=oracle.EVEN, power=2), plan(), "right of the pole"),
        (wave(), plan(), "right of the pole"),
        (parity(), plan(left=0), "right of the pole"),
        (parity(), plan(y=-1), "positive step"),
        (parity(), plan(step=-1), "positive step"),
        (parity(), plan(run=-1), "positive step"),
        (parity(), plan(left=2), "wrong side"),
        (parity(), plan(right=F(1, 2)), "wrong side"),
        (parity(), plan(stretches=((9, True), (5, True), (99, True))), "overlap"),
        (parity(power="tanh"), plan(left=-1, right=2.5), "strip"),
        (parity(power="tanh"), plan(left=-2.5, right=1.5), "strip"),
        (parity(theta=[-1]), plan(), "may not be positive"),
        (lopsided(theta=[0]), plan(), "may be zero"),
    ],
)
def test_a_wrong_plan_proves_nothing(integrand, wrong, words):
    with pytest.raises(Unproved, match=words):
        line_integral(integrand, wrong)


def test_a_double_zero_cancels_the_pole_in_one_dimension():
    result = line_integral(lopsided(theta=[1], b=5, record=oracle.EVEN), plan())
    assert contains(result, oracle.parity([1], 5, real(SIGMA), record=oracle.EVEN))


def test_the_product_does_not_cancel_a_shifted_pole():
    product = factor_of(PAPER_FACTOR), [(P(1), 2)]
    shifted = Integrand(P(0), P(1), P(0), Power(1), *product, Wave(P(0), P(1), P(0)))
    with pytest.raises(Unproved, match="right of the pole"):
        Line(shifted, P(-1))


@pytest.mark.parametrize(("record", "top"), [(PAPER_FACTOR, F(5, 2)), (oracle.LOPSIDED, 5)])
def test_coordinates_that_the_line_does_not_feel(record, top):
    """At y = 10¹⁰, the other centres' terms are beyond MPFR's range."""
    sigma, b, mass = F(1, 10**6), top + F(1, 100), real(record.masses[-1] ** 3)
    log_truth = mp.log(2 * mass * real(sigma) * oracle.power_ramp(mp.mpf(-(10**4)), 1))
    scale = int(-log_truth) + 40
    jobs = line_jobs(lambda p: parity(p, THETA, b, sigma, 1, scale, record), Precisions())
    result = jobs(0).run()
    assert contains(result, mp.exp(log_truth + scale))
    assert width(result) < 2


@pytest.mark.parametrize(("record", "limit"), [(PAPER_FACTOR, F(1, 2)), (oracle.EVEN, 1)])
@pytest.mark.parametrize(("part", "is_felt"), [(F(99, 100), False), (F(101, 100), True)])
def test_a_term_is_left_out_only_as_the_lemma_allows(record, limit, part, is_felt):
    arithmetic = Arithmetic(P)
    line = Line(parity(theta=[1], record=record), -(arithmetic.unit * limit * part).log())
    factor, _ = line.products[1].nodes(arithmetic, P(1), P(1), 1)
    assert bool(factor.values[0].imag) == is_felt


@pytest.mark.parametrize("record", [PAPER_FACTOR, oracle.LOPSIDED])
def test_skipping_saves_work_and_keeps_the_value(record):
    """64 equal coordinates, so that the peaks of m stand apart."""
    theta, sigma = [F(1, 8)] * 64, F(1, 10)
    jobs = line_jobs(lambda p: parity(p, theta, B, sigma, 1, 200, record), Precisions())
    plain, searched = jobs(0), jobs(10**6)
    assert searched.cost <= plain.cost
    truth = oracle.parity(theta, B, real(sigma), record=record) * mp.exp(200)
    for job in (plain, searched):
        result = job.run()
        assert contains(result, truth)
        assert width(result) < 2


@pytest.mark.parametrize(
    ("name", "a"),
    [
        ("tanh", lambda: Cosecant(2)),
        ("sigmoid", lambda: Cosecant(1)),
        ("softplus", lambda: Cosecant(1, has_pole=True)),
        ("silu", lambda: Cosecant(1, has_cotangent=True)),
    ],
)
def test_an_activation_and_its_reflection_make_a_monomial(name, a):
    a, y = a(), mp.mpf(3)
    assert vars(a) == vars(SMOOTH[name])
    here, there = (oracle.SMOOTH[name](x) + (name == "tanh") for x in (y, -y))
    assert close(here + (-1) ** a.degree * there, a.coefficient * y**a.degree)


def test_two_coordinates_cancel_the_pole():
    assert not lopsided(theta=[F(3, 5), F(4, 5)]).has_pole
