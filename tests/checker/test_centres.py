"""L27 and the polynomial parts, against sums over every centre."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.checker.neuron import Pair, direction
from certsep.checker.plans.work import Job
from certsep.checker.rules.centres import Centres, centres_job, masses
from certsep.checker.rules.path_norms import rationals
from tests.checker import neuron_oracle as oracle
from tests.checker.oracle import mp, real
from tests.checker.support import contains, ends, width

F = Fraction
entries = st.lists(st.integers(1, 5), min_size=1, max_size=4)


def setting(theta, b, sigma):
    pair = Pair("parity", len(theta), sigma, None)
    return pair, direction(pair, rationals(theta))[1]._replace(bias_squared=rationals([b * b])[0])


@given(st.lists(st.integers(1, 4), min_size=1, max_size=9))
def test_the_masses_are_those_of_the_centres(theta):
    expected = {2 * x: count for x, count in oracle.projected(theta).items()}
    assert masses(list(Counter(theta).items())) == expected


@given(
    entries,
    st.fractions(0, 3, max_denominator=6),
    st.sampled_from([F(1, 10**9), F(1, 1000), F(1, 40)]),
    st.integers(1, 4),
)
def test_the_sum_is_true_and_tight(theta, b, sigma, power):
    result = centres_job(*setting(theta, b, sigma), power, -25, 10**6).run()
    assert contains(
        result.plus_minus(result.precision(F(1, 10**90))),
        oracle.parity(theta, b, real(sigma), power) * 10**25,
    )
    assert width(result) < 4


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("b", [F(1, 5), F(4, 5), F(6, 5)])
def test_a_starved_window_is_covered_by_the_nearest_point_on_each_side(b, power):
    """θ = (3, 4)/5, so that the point k is x = k/10."""
    theta, sigma, reach = [3, 4], F(1, 4), 2
    centres = Centres(*setting(theta, b, sigma), power, [(3, 1), (4, 1)])
    result = centres.job(-20, reach).run() / 10**20
    truth, error = oracle.parity(theta, b, real(sigma), power), 0
    for side in (1, -1):
        offsets = {side * (x / 5 - b): n for x, n in oracle.projected(theta).items()}
        far = {offset: abs(n) for offset, n in offsets.items() if offset > F(reach, 10)}
        ramp = real(sigma) ** power * oracle.power_ramp(-real(min(far) / sigma), power)
        error += ramp * sum(far.values()) / 8
    assert contains(result, truth)
    assert abs(sum(ends(result)) / 2 - truth) > 1e-6
    assert abs(width(result) / (2 * error) - 1) < 1e-10


def test_a_value_that_only_the_noise_makes():
    """Without noise, G is 0 between the clusters of centres. With it, G is below MPFR's range."""
    theta, b, sigma = [1, 1, 10], F(1), F(1, 10**6)
    z = (12 / mp.sqrt(102) - 1) / real(sigma)
    truth = 2 * real(sigma) * oracle.power_ramp(-z, 1) / 64
    unit = int(mp.log10(truth)) - 20
    job = centres_job(*setting(theta, b, sigma), 1, unit, 10**6)
    assert job.cost < 10**5
    result = job.run()
    assert contains(result, truth / mp.mpf(10) ** unit)
    assert width(result) < 4


@pytest.mark.parametrize("theta", [[7**k for k in range(1, 15)], list(range(1, 200)), [1] * 10**5])
def test_too_many_centres_are_not_listed(theta):
    assert centres_job(*setting(theta, F(0), F(1)), 1, 0, 5 * 10**6) is None


def test_the_work_counts_the_polynomial_and_the_far_points(monkeypatch):
    monkeypatch.setattr(
        "certsep.checker.rules.centres.formula_job", lambda *_: Job(10**6, (), None)
    )
    monkeypatch.setattr(Centres, "_ramp", lambda *_: Job(1, (), None))
    centres = Centres(*setting([3, 4], F(4, 5), F(1, 4)), 1, [(3, 1), (4, 1)])
    near = [x for x in oracle.projected([3, 4]) if abs(2 * x - 8) <= 2]
    assert centres.job(-20, 2).cost == 10**6 + 2 + len(near)
