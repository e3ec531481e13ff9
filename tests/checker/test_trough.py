"""L14, L15 and L32 against the complex error function."""

from fractions import Fraction

import pytest

from certsep.checker.obligations import Unproved
from certsep.checker.pairs.sine import trough
from certsep.checker.pairs.sine.dawson import dawson
from tests.checker import oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, ends, exact, width


def first_trough(k, b1, b2):
    """At σ = 2."""
    return trough.Profile(P(2), P(exact(2 * k)), 100).first_trough(P(exact(b1)), P(exact(b2)))


@pytest.mark.parametrize(("k", "z"), [(2, "1/8"), (2, "3/2"), (9, "1/3"), (400, "1/200")])
def test_moments_with_any_number_of_terms(k, z):
    z = Fraction(z)
    a0, a1 = oracle.moments(mp.mpf(k), real(z))
    arguments = P(k), dawson(P(k), 120), P(z)
    for terms in range(25):
        if terms + 1 < 2 * (k * z + z * z):
            with pytest.raises(Unproved, match="too early"):
                trough.moments(*arguments, terms)
        else:
            values = trough.moments(*arguments, terms)
            assert all(map(contains, values, (a0.imag, a1.real, a1.imag)))


def test_the_rest_of_the_moments_is_that_of_the_lemma():
    value = trough.moments(P(2), dawson(P(2), 120), P(Fraction(1, 8)), 2)
    t1 = 2 / 8
    assert close(width(value.a0_imaginary), 2 * mp.npdf(0) / 8 * 2 * t1)


def test_the_tangent_at_the_bracket_bounds_the_trough():
    k, b = mp.mpf(2), oracle.trough(mp.mpf(2), mp.mpf(4))
    value, slope = first_trough(k, b * 0.99, b * 1.02), -2 * oracle.moments(k, 1.98 * b)[0].imag
    assert contains(value, oracle.sine_g(2, 2 * k, b))
    assert abs(width(value) / (-0.03 * b * slope) - 1) < 1e-12


@pytest.mark.parametrize("k", [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 100])
def test_one_form_of_the_third_hypothesis_holds_at_the_trough(k):
    k = mp.mpf(k)
    b = oracle.trough(mp.mpf(2), 2 * k)
    assert contains(first_trough(k, b * (1 - 1e-9), b * (1 + 1e-9)), oracle.sine_g(2, 2 * k, b))


@pytest.mark.parametrize("k", [1, 1.5, 7])
def test_the_envelope_decides_how_far_the_bracket_may_reach(k):
    k = mp.mpf(k)
    b = oracle.trough(mp.mpf(2), 2 * k)
    envelope = min(abs(oracle.moments(k, mp.pi / k)[1]), mp.npdf(2 * mp.pi / k))
    edge = mp.findroot(
        lambda y: oracle.sine_g(2, 2 * k, y) + envelope, (b / 3, b), solver="anderson"
    )
    assert contains(first_trough(k, edge * (1 + 1e-9), b * 1.01), oracle.sine_g(2, 2 * k, b))
    with pytest.raises(Unproved, match="deepest"):
        first_trough(k, edge * (1 - 1e-9), b * 1.01)


def test_the_second_form_needs_the_crest_too():
    """The true Λ is always large enough, so only a stand-in can break this hypothesis."""
    b = oracle.trough(mp.mpf(2), mp.mpf(2))
    depth, crest = -oracle.sine_g(2, mp.mpf(2), b * 0.999), mp.npdf(mp.pi)
    profile, bracket = trough.Profile(P(2), P(2), 80), (P(exact(b * 0.999)), P(exact(b * 1.001)))
    profile.mean = P(exact((crest - depth) * 1.001))
    profile.first_trough(*bracket)
    profile.mean = P(exact((crest - depth) * 0.999))
    with pytest.raises(Unproved, match="deepest"):
        profile.first_trough(*bracket)


@pytest.mark.parametrize("k", [0.5, 1, 3])
def test_the_shallow_trough_holds_the_true_one(k):
    k = mp.mpf(k)
    value = trough.Profile(P(2), P(exact(2 * k)), 80).shallow_trough()
    assert contains(value, oracle.sine_g(2, 2 * k, oracle.trough(mp.mpf(2), 2 * k)))
    assert ends(value)[1] == 0
    assert close(width(value), mp.npdf(mp.pi / k))


def test_the_bracket_ends_before_the_sine_changes_sign():
    b = oracle.trough(mp.mpf(2), mp.mpf(14), 1)
    with pytest.raises(Unproved, match="below pi/ell"):
        first_trough(mp.mpf(7), b * 0.999, b * 1.001)
