"""The tangent kernel, and both kernels' rates (L49 to L51)."""

from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from certsep.checker.kinds.features import derive
from certsep.checker.obligations import Unproved
from certsep.checker.pairs.sine import tangent
from certsep.checker.pairs.sine.mmd import Recurrence
from certsep.format.kinds.features import FeaturesParameters, FeaturesWitness
from certsep.results.certificate import with_conveniences
from tests.checker import oracle, samples
from tests.checker.oracle import mp
from tests.checker.samples import moved, reclaimed, with_bounds, with_parameters
from tests.checker.support import (
    P,
    assert_accepted,
    assert_ok,
    assert_rejected,
    close,
    deep_only,
    ends,
    width,
)

NTK = ("ntk",)


def derived(d, sigma=None, ell=None, digits=30):
    pair = FeaturesParameters(d, sigma and Fraction(sigma), ell and Fraction(ell), also=NTK)
    return derive(pair, FeaturesWitness(), digits, {})["ntk"]


@pytest.mark.parametrize(("d", "sigma", "ell"), [(2, 1, 1), (3, 0.7, 1.1), (3, 2, 3)])
def test_against_quadrature_of_the_features(d, sigma, ell):
    """In the plane of θ and e₁, the input has the coordinates s along θ, and t."""
    nodes, weights = np.polynomial.legendre.leggauss(80)
    nodes, weights = (nodes + 1) / 2, weights / 2
    cosines = np.cos(nodes * np.pi / 2) if d == 2 else nodes
    normal, masses = np.polynomial.hermite_e.hermegauss(80)
    masses, t, total = masses / masses.sum(), normal / sigma, 0
    for b, mass in zip(normal, masses, strict=True):
        first, last = np.clip([b, 9 / sigma], -9 / sigma, 9 / sigma)
        s = (first + (last - first) * nodes)[:, None]
        density = (last - first) * weights[:, None] * sigma * np.exp(-((sigma * s) ** 2) / 2)
        for cosine, weight in zip(cosines, weights, strict=True):
            x1 = cosine * s + np.sqrt(1 - cosine**2) * t
            rho = 2 * np.sin(ell * x1) * density * masses / np.sqrt(2 * np.pi)
            total += mass * weight * sum((rho * f).sum() ** 2 for f in (s - b, 1, s, t))
    assert float(derived(d, sigma, ell).enclosure.lower) == pytest.approx(total**0.5, rel=1e-6)


@pytest.mark.parametrize(
    ("d", "choices"),
    [
        *((d, {}) for d in (2, 3, 12, 100, 10**6, 10**9)),
        (3, {"sigma": "7/10", "ell": "11/10"}),
        (3, {"sigma": "1/2", "ell": 30}),
        (12, {"sigma": 2, "ell": "1e-9", "trough_places": None}),
        (100, {"sigma": "1/100", "ell": 10}),
    ],
)
def test_the_least_slack_is_accepted_and_no_less(d, choices):
    certificate = samples.features(d, also=NTK, **choices)
    assert_ok(certificate)
    below, above = samples.truth(certificate)["ntk"]
    for end in ({"lower": moved(below, 40, 1)}, {"upper": moved(above, 40, -1)}):
        assert_rejected(with_bounds(certificate, "ntk", **end), f"quantities.ntk.{next(iter(end))}")


@pytest.mark.parametrize(
    ("d", "sigma", "ell"),
    [
        (2, "1e9", "1e-9"),
        (2, "1e9", "1e9"),
        (5, "1e7", "3e8"),
        (2, "1e-9", "1e-9"),
        (5, "1e-9", "3e-8"),
        (10**9, "1/100", 6),
        pytest.param(10**4, None, None, marks=deep_only),
        pytest.param(2, "1e-9", "6.4e-7", marks=deep_only),
        pytest.param(2, "1e6", "6.4e8", marks=deep_only),
    ],
)
def test_the_corners_of_the_range_get_their_digits(d, sigma, ell):
    found = derived(d, sigma, ell)
    assert with_conveniences(found.enclosure).digits >= 34
    assert 50 in found.lemmas
    assert 51 not in found.lemmas


def test_the_series_reaches_a_little_past_the_limit_of_a_file():
    assert 51 not in derived(10**9, 1, 640).lemmas
    for d, sigma, ell in [(10**9, 1, 641), (10**9, "1001/1000", None), (4, "1/1000", 3)]:
        with pytest.raises(Unproved, match="L51 needs"):
            derived(d, sigma, ell)
    assert 51 in derived(4, "1/1000", 2).lemmas


def test_past_the_series_the_lower_end_is_the_kernels_whatever_the_file_says_of_that():
    loose = with_bounds(samples.features(10**6, also=NTK), "mmd", lower=0, upper=1)
    assert_accepted(reclaimed(loose))


def test_a_later_window_keeps_the_first_term():
    """The remainders are symmetric, so the middle is the sum of the terms of L50."""
    d, x, u, start = 4, mp.mpf(4), mp.mpf(5), 1
    found = ends(tangent.excess(d, P(4), P(5), start, 4))
    at, total = Recurrence(d, P(4), P(5), start, 4), 0
    for j, (_, big, small, *_) in zip((2, 3, 4), at.steps(*at.given), strict=True):
        difference, both = (sum(ends(each)) / 2 for each in (big - small, big + small))
        inner = (x - 2 * j) * difference + mp.sqrt(u / (u + 2)) * (1 - (u / (u + 2)) ** j)
        total += x**j * mp.rf(0.5, j) / (mp.factorial(j) * mp.rf(2, j)) * (u * inner + both)
    first = x * u * (1 + 2 * mp.asin(1 / (u + 1)) / mp.pi)
    assert close(sum(found) / 2, (first + total / mp.pi) * mp.exp(-x))


def test_the_terms_after_the_window_are_those_of_the_lemma():
    d, x, u, n = 4, mp.mpf(3), mp.mpf(5), 2
    w, r = x**n * mp.rf(0.5, n) / (mp.factorial(n) * mp.rf(2, n)), x / (n + 2)
    after = w * r / (1 - r) * (2 + u * (1 + x + 2 * n) + 2 * u / (1 - r))
    assert close(width(tangent.excess(d, P(3), P(5), 0, n)), 2 * after * mp.exp(-x))


def test_the_terms_before_the_window_are_those_of_the_lemma(monkeypatch):
    """They are generous, and so is the start of the recurrences, which is taken out here."""
    start_of = tangent.Recurrence

    def settled(*arguments):
        at = start_of(*arguments)
        at.given = P(1), P(1), *at.given[2:]
        return at

    monkeypatch.setattr(tangent, "Recurrence", settled)
    d, x, u, first = 4, mp.mpf(25), mp.mpf(3), 11
    r = (first - 1 + 2) / x
    before = (2 + u * (1 + x + 2 * first)) * x**first / mp.rf(2, first) * r / (1 - r)
    assert close(width(tangent.excess(d, P(25), P(3), first - 1, 200)), 2 * before * mp.exp(-x))


def rate(name, n, d):
    q = mp.root(oracle.sine_sigma(n) ** 2 / (2 * mp.e), 4)
    c, power, shift = ("1.17", 0.25, 2) if name == "DH" else ("0.84", 0.75, 4)
    return mp.mpf(c) * mp.mpf(d) ** power * q ** (d - shift)


def every_d(text, cutoff):
    return with_parameters(samples.own_only("features", (text, cutoff, cutoff)), also=NTK)


@pytest.mark.parametrize(("name", "lemma"), [("DH", 49), ("DNTK", 51)])
@pytest.mark.parametrize("n", [20, 300])
def test_a_tail_holds_exactly_from_the_rate_on(name, lemma, n):
    value = rate(name, n, n) * mp.mpf(2) ** n
    outcome = assert_accepted(every_d(f"{name} <= {moved(value, 20, 1)}*2^(-d)", n))
    assert set(outcome.lemmas["own.1"]) == {23, lemma}
    assert_rejected(every_d(f"{name} <= {moved(value, 20, -1)}*2^(-d)", n), "rates fail")


@pytest.mark.parametrize(("name", "power"), [("DH", 0.25), ("DNTK", 0.75)])
def test_a_tail_may_not_fall_faster_than_the_rate(name, power):
    n = 50
    q = mp.root(oracle.sine_sigma(n) ** 2 / (2 * mp.e), 4) * mp.exp(mp.mpf(power) / n)
    assert_accepted(every_d(f"{name}^2 <= 1e9*{moved(q * q, 20, 1)}^d", n))
    assert_rejected(every_d(f"{name}^2 <= 1e9*{moved(q * q, 20, -1)}^d", n), "may increase")


def test_the_older_rate_still_serves_where_it_is_better():
    outcome = assert_accepted(every_d("DH <= 1.2", 2))
    assert set(outcome.lemmas["own.1"]) == {23, 25}


def test_the_tangent_kernel_has_no_rate_before_four_and_none_below():
    assert_accepted(every_d("DNTK < 9", 4))
    assert_rejected(every_d("DNTK < 9", 3), "L51")
    assert_rejected(every_d("DNTK > 1e-99^d", 9), "no rate bounds ntk from below")


def test_two_layers_beat_the_tangent_kernel():
    own = ("D2 > DNTK", 2, 18)
    certificate = with_parameters(
        samples.own_only("features", own, dimensions=range(2, 18)), also=NTK
    )
    assert {50, 51} <= set(assert_accepted(certificate).lemmas["own.1"])
    false = replace(certificate.claims[-1], statement="D2 > 1.4*DNTK for all d >= 2")
    assert_rejected(replace(certificate, claims=(*certificate.claims[:-1], false)), "at d = 2")
