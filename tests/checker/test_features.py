"""The sine pair: the least slack is accepted, and the trough is not trusted."""

from decimal import Decimal
from fractions import Fraction

import pytest

from certsep.checker import features
from certsep.checker.gaussian import dawson
from certsep.checker.obligations import Unproved
from certsep.format.enclosure import Enclosure
from tests.checker import oracle, samples
from tests.checker.oracle import mp, real
from tests.checker.samples import around, moved, with_witness
from tests.checker.support import P, assert_ok, assert_rejected, close, contains, exact, width


@pytest.mark.parametrize("d", [2, 3, 9, 12, 50, 60, 100, 10**6, 10**9])
def test_the_least_slack_is_accepted(d):
    assert_ok(samples.features(d))
    assert_ok(samples.features(d, spare=15.01, trough_places=36.01))


@pytest.mark.parametrize(("k", "z"), [(2, "1/8"), (2, "3/2"), (9, "1/3"), (400, "1/200")])
def test_moments_with_any_number_of_terms(k, z):
    z = Fraction(z)
    a0, a1 = oracle.moments(mp.mpf(k), real(z))
    arguments = P(k), dawson(P(k), 120), P(z)
    for terms in range(25):
        if terms + 1 < 2 * (k * z + z * z):
            with pytest.raises(Unproved, match="too early"):
                features.moments(*arguments, terms)
        else:
            values = features.moments(*arguments, terms)
            assert all(map(contains, values, (a0.imag, a1.real, a1.imag)))


def test_the_rest_of_the_moments_is_that_of_the_lemma():
    value = features.moments(P(2), dawson(P(2), 120), P(Fraction(1, 8)), 2)
    t1 = 2 / 8
    assert close(width(value.a0_imaginary), 2 * mp.npdf(0) / 8 * 2 * t1)


def test_the_tangent_at_the_bracket_bounds_the_trough():
    sigma, b1, b2 = oracle.sine_sigma(2), mp.mpf(13) / 8, mp.mpf(7) / 4
    value = features.trough_depth(2, P(exact(sigma)), P(exact(b1)), P(exact(b2)), 80)
    slope = -2 * oracle.moments(mp.sqrt(2) / sigma, sigma * b1)[0].imag
    assert contains(value, oracle.features(2)["two_layer"][0])
    assert close(width(value), (b1 - b2) * slope)


@pytest.mark.parametrize("d", [2, 12, 10**6])
@pytest.mark.parametrize("places", [1, 20, 39, 100])
def test_a_bracket_beside_the_trough_is_rejected(d, places):
    b = oracle.trough(d)
    after = Enclosure(moved(b, places, 1), moved(b * 1.01, places, 1))
    before = Enclosure(moved(b * 0.99, places, -1), moved(b, places, -1))
    assert_rejected(with_witness(samples.features(d), trough=after), "shown to fall")
    assert_rejected(with_witness(samples.features(d), trough=before), "shown to rise")


@pytest.mark.parametrize("d", [12, 10**6])
def test_the_second_trough_is_rejected(d):
    changed = with_witness(samples.features(d), trough=around(oracle.trough(d, 1), 39))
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


@pytest.mark.parametrize("d", [2, 12])
def test_the_envelope_decides_how_far_the_bracket_may_reach(d):
    sigma, b = oracle.sine_sigma(d), oracle.trough(d)
    k = mp.sqrt(d) / sigma
    envelope = 2 / sigma * abs(oracle.moments(k, mp.pi / k)[1])
    edge = mp.findroot(lambda y: oracle.sine_g(d, y) + envelope, (b / 2, b), solver="anderson")

    def depth_from(b1):
        return features.trough_depth(d, P(exact(sigma)), P(exact(b1)), P(exact(b * 1.1)), 80)

    assert contains(depth_from(edge * (1 + 1e-9)), oracle.sine_g(d, -b))
    with pytest.raises(Unproved, match="deepest"):
        depth_from(edge * (1 - 1e-9))


@pytest.mark.parametrize("d", [2, 12, 100])
@pytest.mark.parametrize(("left", "right"), [(2, 30), (30, 2), (3, 3)])
def test_a_coarse_witness_gives_bounds_that_are_still_true(d, left, right):
    b, bracket = oracle.trough(d), around(oracle.sine_sigma(d), 36)
    trough = Enclosure(moved(b, left, -1), moved(b, right, 1))
    witness = with_witness(samples.features(d), sigma=bracket, trough=trough).witness
    derived = features.features_quantities(d, witness, 30)
    for name, (below, above) in oracle.features(d).items():
        assert real(derived[name].lower) <= below
        assert real(derived[name].upper) >= above
