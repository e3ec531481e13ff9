"""The sine pair: the least slack is accepted, and the witness is not trusted."""

from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec.structs import replace

from certsep.checker.kinds import features
from certsep.checker.kinds.features import derive
from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError
from certsep.format.kinds.features import FeaturesParameters, FeaturesWitness
from certsep.results.certificate import with_conveniences
from tests.checker import oracle, samples
from tests.checker.oracle import mp, real
from tests.checker.samples import around, moved, reclaimed, with_bounds, with_witness
from tests.checker.support import assert_accepted, assert_ok, assert_rejected


def trough(certificate, index=0):
    return oracle.trough(*oracle.sine_scales(certificate.parameters), index)


@pytest.mark.parametrize("d", [2, 3, 9, 12, 50, 60, 100, 10**6, 10**9])
def test_the_least_slack_is_accepted(d):
    assert_ok(samples.features(d))
    assert_ok(samples.features(d, 36.01))


@pytest.mark.parametrize(
    ("d", "choices"),
    [
        (2, {"sigma": "1/5", "ell": 1}),
        (2, {"ell": "1/5", "bias": "1"}),
        (3, {"sigma": 4, "ell": 1, "bias": "2.5", "c_minus": "-1/100"}),
        (3, {"sigma": "1/2", "ell": 30, "c_minus": "-999/1000"}),
        (12, {"sigma": 2, "ell": "1e-9", "trough_places": None, "bias": "1.7"}),
        (10**9, {"sigma": 1, "ell": "1/10", "trough_places": None}),
        (2, {"sigma": "1/30", "ell": 1}),
        (10**9, {"sigma": "1/3", "c_minus": "-1/2"}),
    ],
)
def test_the_least_slack_is_accepted_for_own_parameters(d, choices):
    assert_ok(samples.features(d, **choices))


def test_the_leaky_kernel_distance_is_that_of_the_definition():
    """The mean of g² over θ and b, where at d = 3 the coordinate θ₁ is uniform."""
    c = -0.25

    def square(theta, b):
        g = [2 * mp.exp((theta**2 - 1) / 2) * oracle.moments(theta, z)[1].imag for z in (b, -b)]
        return (g[0] - c * g[1]) ** 2 * mp.npdf(b)

    with mp.workdps(8):
        mean = mp.quad(square, [0, 1], [-6, 0, 6], method="gauss-legendre", maxdegree=3)
    certificate = samples.features(3, bias="1", sigma=1, ell=1, c_minus="-1/4")
    derived = derive(certificate.parameters, certificate.witness, 30, {})
    assert abs(real(derived["mmd"].enclosure.lower) ** 2 / mean - 1) < 1e-5


def test_the_kernel_distance_of_a_narrow_pair():
    """As σ grows, a standard normal b is far out, where g is 0 on one side and Λθ₁ on the other."""
    pair = FeaturesParameters(12, Fraction(10**9), Fraction(10**9))
    bounds = derive(pair, FeaturesWitness(), 30, {})["mmd"].enclosure
    assert with_conveniences(bounds).digits >= 33
    assert abs(real(bounds.lower) * mp.sqrt(24) / oracle.sine_mean(1e9, 1e9) - 1) < 1e-8


@pytest.mark.parametrize(
    ("choices", "lemmas"),
    [
        ({"d": 100}, [(2, 14, 15, 17), (2, 14, 15, 17), (2, 20)]),
        (
            {"d": 3, "bias": "1", "sigma": 1, "ell": 1, "c_minus": "-1/4"},
            [(14, 15, 17, 31), (14, 15, 17, 31, 32), (19, 31)],
        ),
        ({"d": 2, "sigma": "1/50", "ell": 1}, [(14, 15, 17), (14, 15, 17), (41,)]),
        ({"d": 2, "trough_places": None, "ell": "1/5"}, [(2, 32), (2, 32), (2, 19)]),
    ],
)
def test_the_lemmas_that_are_reported(choices, lemmas):
    used = assert_accepted(samples.features(**choices)).lemmas
    assert [used[name] for name in ("two_layer", "two_layer_with_bias", "mmd")] == lemmas


def test_a_coarse_bound_on_the_kernel_needs_no_series():
    certificate = samples.features(3, bias="1", sigma=1, ell=1, c_minus="-1/4")
    relu = 1 / (3 * mp.e) + 1 / mp.sqrt(mp.e) + 0.5
    above = mp.sqrt(relu * 9 / 16 + oracle.sine_mean(mp.mpf(1), 1) ** 2 / 12)
    for sign, lemmas in ((1, (31, 41)), (-1, (19, 31))):
        loose = with_bounds(certificate, "mmd", lower=Decimal(0), upper=moved(above, 33, sign))
        assert assert_accepted(reclaimed(loose)).lemmas["mmd"] == lemmas


def test_a_starved_kernel_distance_is_still_enclosed(monkeypatch):
    """The interval for its square reaches below 0."""
    monkeypatch.setattr(features, "mmd_plan", lambda *_: (41, 0, 1))
    certificate = samples.features(12)
    bounds = derive(certificate.parameters, certificate.witness, 30, {})["mmd"].enclosure
    assert bounds.lower == 0
    assert real(bounds.upper) >= samples.truth(certificate)["mmd"][1]


def test_a_series_past_the_limit_is_refused():
    pair = FeaturesParameters(10**9, Fraction(1), Fraction(25_000))
    with pytest.raises(FormatError, match="mmd"):
        derive(pair, FeaturesWitness(), 30, {})


def test_a_trough_past_the_limit_is_refused():
    pair, bracket = FeaturesParameters(2, Fraction(100), Fraction(1)), Enclosure(0, Decimal("3.1"))
    with pytest.raises(FormatError, match="limit on work"):
        derive(pair, FeaturesWitness(trough=bracket), 30, {})


@pytest.mark.parametrize(("sigma", "ell", "bias"), [(4, 1, "2.76"), (1, 1, "4.01")])
def test_the_range_of_the_bias(sigma, ell, bias):
    certificate = samples.features(3, sigma=sigma, ell=ell)
    assert_ok(with_witness(certificate, bias=Decimal(bias) - Decimal("0.02")))
    assert_rejected(with_witness(certificate, bias=Decimal(bias)), "witness.bias")


def test_the_best_bias_needs_a_trough():
    certificate = samples.features(2, None, ell="1/5")
    claimed = certificate.quantities | {"best_bias": Enclosure(Decimal(-99), Decimal(99))}
    assert_rejected(replace(certificate, quantities=claimed), "best_bias")


@pytest.mark.parametrize("d", [2, 10**6])
@pytest.mark.parametrize("places", [1, 39, 100])
def test_a_bracket_beside_the_trough_is_rejected(d, places):
    b = trough(samples.features(d))
    after = Enclosure(moved(b, places, 1), moved(b * 1.01, places, 1))
    before = Enclosure(moved(b * 0.99, places, -1), moved(b, places, -1))
    assert_rejected(with_witness(samples.features(d), trough=after), "shown to fall")
    assert_rejected(with_witness(samples.features(d), trough=before), "shown to rise")


@pytest.mark.parametrize("d", [12, 10**6])
def test_the_second_trough_is_rejected(d):
    changed = with_witness(samples.features(d), trough=around(trough(samples.features(d), 1), 39))
    assert_rejected(changed, "witness.trough.upper must be below")


@pytest.mark.parametrize(
    ("lower", "upper", "problem"),
    [
        ("0", "0.6", "must be positive"),
        ("-9e50", "0.6", "must be positive"),
        ("0.4", "9e50", "must be below"),
        ("1e-50", "0.6", "deepest"),
        ("0.3", "0.6", "deepest"),
    ],
)
def test_a_wide_trough_is_rejected(lower, upper, problem):
    bracket = Enclosure(Decimal(lower), Decimal(upper))
    assert_rejected(with_witness(samples.features(12), trough=bracket), problem)


@pytest.mark.parametrize("d", [2, 12, 100])
@pytest.mark.parametrize(("left", "right"), [(2, 30), (30, 2), (3, 3)])
def test_a_coarse_witness_gives_bounds_that_are_still_true(d, left, right):
    certificate = samples.features(d)
    bracket = Enclosure(moved(trough(certificate), left, -1), moved(trough(certificate), right, 1))
    derived = derive(certificate.parameters, replace(certificate.witness, trough=bracket), 30, {})
    for name, (below, above) in samples.truth(certificate).items():
        assert real(derived[name].enclosure.lower) <= below
        assert real(derived[name].enclosure.upper) >= above
