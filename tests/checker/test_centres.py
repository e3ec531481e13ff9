"""L27 and the polynomial parts, against sums over every centre."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from certsep.checker.activations import SMOOTH, Power
from certsep.checker.arithmetic.exact import rationals
from certsep.checker.neuron import Neuron
from certsep.checker.objects import product_of
from certsep.checker.rules.centres import Centres, centres_job
from certsep.checker.work import Job
from certsep.format.pairs import PAPER_FACTOR, ProductPair
from tests.checker import neuron_oracle as oracle
from tests.checker.oracle import mp, real
from tests.checker.support import contains, ends, width

F = Fraction
factors = st.sampled_from(oracle.FACTORS)


def entries(most):
    return st.lists(st.sampled_from([1, -1, 1, -1, 2, -2, 3, F(1, 2)]), min_size=1, max_size=most)


def setting(theta, b, sigma, record=PAPER_FACTOR, is_unit=True):
    pair, square = product_of(ProductPair(len(theta), sigma, record)), sum(x * x for x in theta)
    runs = [(*rationals([x]), theta.count(x)) for x in set(theta)]
    numbers = square, square if is_unit else 1, -F(pair.mean) * sum(theta), b
    return pair, Neuron(runs, *rationals(numbers))


@given(entries(7), factors)
@example([1, -1, 1, -1, 1, -2, -2], oracle.LOPSIDED)
def test_the_masses_are_those_of_the_centres(theta, record):
    pair, neuron = setting(theta, 0, 1, record)
    masses, unit, origin, spacing = pair.atoms(neuron, 1, 10**6)
    found = {origin + k * spacing - neuron.offset: mass * unit for k, mass in masses.items()}
    assert found == oracle.projected(theta, record)


@given(
    entries(4),
    st.fractions(-3, 3, max_denominator=6),
    st.sampled_from([F(1, 10**9), F(1, 1000), F(1, 40)]),
    st.integers(1, 4),
    factors,
)
def test_the_sum_is_true_and_tight(theta, b, sigma, power, record):
    result = centres_job(*setting(theta, b, sigma, record), Power(power), -25, 10**6).run()
    truth = oracle.parity(theta, b, real(sigma), power, 0, record) * 10**25
    assert contains(result.plus_minus(result.precision(F(1, 10**80))), truth)
    assert width(result) < 4


@pytest.mark.parametrize("name", SMOOTH)
def test_the_sum_for_a_smooth_activation(name):
    """The points are far enough apart for some to be only bounded."""
    theta, b, sigma = [30, -7], F(20), F(1, 100)
    job = centres_job(*setting(theta, b, sigma, oracle.LOPSIDED, False), SMOOTH[name], -20, 10**6)
    p = SimpleNamespace(pair="parity", d=2, sigma=sigma, activation=name, factor=oracle.LOPSIDED)
    result = job.run()
    assert contains(result, oracle.smooth(p, theta, b) * 10**20)
    assert width(result) < 4


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("b", [F(1, 4), F(17, 20), F(5, 4)])
def test_a_starved_window_is_covered_by_the_nearest_point_on_each_side(b, power):
    """θ = (3, 4)/5, so that the points are 1/5 apart. Each side's B is within a factor of R."""
    theta, sigma = [3, 4], F(1, 4)
    pair, neuron = setting(theta, b, sigma)
    centres = Centres(pair, neuron, Power(power), pair.atoms(neuron, power, 10**6), -20)
    result = centres.job(pair.atoms(neuron, 1, 10**6).masses, 1).run() / 10**20
    truth, error = oracle.parity(theta, b, real(sigma), power), 0
    middle = (b - F(1, 10)) // F(1, 5) * F(1, 5) + F(1, 10)
    for side in (1, -1):
        far = {
            x / 5: abs(w)
            for x, w in oracle.projected(theta).items()
            if side * (x / 5 - middle) > 0.3
        }
        gap = real(min(abs(x - b) for x in far))
        y = (gap + mp.sqrt(gap**2 + power / 4)) * 8  # Where B is least.
        error += (
            real(sum(far.values()))
            * mp.factorial(power)
            * mp.exp(y * y / 32 - y * gap)
            / 2
            / y**power
        )
    assert contains(result, truth)
    assert abs(sum(ends(result)) / 2 - truth) > 1e-6
    assert 1 <= width(result) / (2 * error) < 1.5


def test_a_value_that_only_the_noise_makes():
    """Without noise, G is 0 between the clusters of centres. With it, G is below MPFR's range."""
    theta, b, sigma = [1, 1, 10], F(1), F(1, 10**6)
    z = (12 / mp.sqrt(102) - 1) / real(sigma)
    truth = 2 * real(sigma) * oracle.power_ramp(-z, 1) / 64
    unit = int(mp.log10(truth)) - 20
    job = centres_job(*setting(theta, b, sigma), Power(1), unit, 10**6)
    assert job.cost < 10**5
    result = job.run()
    assert contains(result, truth / mp.mpf(10) ** unit)
    assert width(result) < 4


@pytest.mark.parametrize("theta", [[7**k for k in range(1, 15)], list(range(1, 200)), [1] * 10**5])
def test_too_many_centres_are_not_listed(theta):
    assert centres_job(*setting(theta, F(0), F(1)), Power(1), 0, 5 * 10**6) is None


def test_the_work_counts_the_polynomial_and_the_far_points(monkeypatch):
    monkeypatch.setattr(
        "certsep.checker.rules.centres.formula_job", lambda *_: Job(10**6, (), None)
    )
    monkeypatch.setattr(
        Centres, "_term", lambda *_: lambda effort: Job(1 if effort is None else 1000, (), None)
    )
    pair, neuron = setting([3, 4], F(4, 5), F(1, 4))
    centres = Centres(pair, neuron, Power(1), pair.atoms(neuron, 1, 10**6), -20)
    near = [x for x in oracle.projected([3, 4]) if abs(x - F(7, 2)) <= 2]
    assert centres.job(pair.atoms(neuron, 1, 10**6).masses, 2).cost == 10**6 + 2 + 1000 * len(near)
