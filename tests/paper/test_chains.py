"""The repaired chains against known figures, mpmath and the certified distances."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest
from flint import arb
from hypothesis import example, given
from hypothesis import strategies as st
from mpmath import mp, mpf
from msgspec.structs import replace

from certsep import Enclosure, InputError, certify
from certsep.paper.audit import audit
from certsep.paper.comparison import chain

from . import oracles
from .oracles import near, rounds_to

dimensions = st.integers(2, 10**4) | st.integers(2, 10**9)

# U, the parity pair's D₂, (30), L, M and D_H.
TABLE = {
    10: "46.6967 7.15011e-3 1.77239e-5 9.27470e-3 0.206324 6.3462e-6",
    50: "2.44137e-2 3.46885e-8 7.64467e-7 2.34364e-3 2.28760e-4 9.2165e-26",
    100: "1.90996e-7 3.35201e-14 1.93005e-7 1.17365e-3 4.29585e-8 4.4746e-51",
    1000: "9.64923e-108 8.58495e-118 1.94737e-9 1.08047e-4 1.13298e-75 4.6747e-533",
}


@pytest.mark.parametrize("d", TABLE)
def test_table(d):
    r = audit(d)
    values = r.U.bound, r.U.distance, r.bound_30, r.L.bound, r.M.bound, r.M.distance
    for value, figure in zip(values, TABLE[d].split(), strict=True):
        assert rounds_to(value, figure)


def oracle_u(d):
    s, k, b, r = oracles.parity_sigma(d), 4 / mp.sqrt(27), d + mp.sqrt(d), mp.sqrt(mp.e)
    real = s**2 + 1.25 + b**2 + 3 * d * s / (k * r) + (9 * d * d - 5 * d) / (4 * k**2)
    m1 = mp.hypot(real, 2 * b * s / r + 3 * d * b / k)
    m2 = mp.hypot(2 / mp.e + 3 * d / (2 * s * k * r), b / (s * r))
    return max(2 / mp.pi * k**d * (m1 + m2), s * mp.npdf((d - mp.sqrt(d) / 2) / s))


def oracle_l_and_m(d):
    s, ell, eps, c = oracles.sine_sigma(d), mp.sqrt(d), mpf(d) ** -2, mp.e**2 - mp.e**-2
    e0, e1, e2 = (mp.exp(-(a**2) / (2 * s**2)) for a in (ell, ell - 1, 2 * ell - 1))
    window = (1 - eps) * mp.sqrt(mp.pi) * s / (ell + 1) ** 2 - 2 * e2 / (ell - 1) ** 2
    rest = c * mp.pi / (2 * ell) * e0 + d * e1 / (4 * s**4) + mp.sqrt(2 * mp.pi) * s * eps
    cap = mp.pi / 2 / mp.beta(mpf(d - 1) / 2, 0.5) * (2 ** (1 - mpf(d) / 2) + e0)
    squares = 2 * mp.pi * s**2 * cap + (c * e0) ** 2 + 3 * d * e1**2 / (16 * (d + 2) * s**8)
    lower = (window - rest) / mp.pi - ell * e0 / s**2
    return lower, 2 * mp.sqrt(e0**2 / s**4 + squares / mp.pi**2)


@given(dimensions)
@example(2)
@example(4)
@example(7)
@example(10**9)
def test_chains_and_factors_agree_with_mpmath(d):
    report = audit(d)
    with mp.workdps(60):
        for found, value in zip(
            report.chains.values(), (oracle_u(d), *oracle_l_and_m(d)), strict=True
        ):
            if found.bound is None:
                assert d < 4
                continue
            assert near(found.bound, value, 30)
            assert mpf(str(found.bound.lower)) <= value <= mpf(str(found.bound.upper))
            assert (found.factor is None) == (value < 0)
            if found.factor is not None:
                ratios = [value / mpf(str(x)) for x in (found.distance.lower, found.distance.upper)]
                low, high = sorted(ratios if found.relation == "<=" else [1 / r for r in ratios])
                assert low * (1 - mpf("1e-28")) < mpf(str(found.factor.lower)) <= low
                assert high <= mpf(str(found.factor.upper)) < high * (1 + mpf("1e-28"))
    assert Fraction(1, 513 * d * d + 512 * d + 1) in report.bound_30


def test_no_contradiction_and_the_thresholds():
    for d in [*range(2, 401), *(10**k + j for k in range(3, 10) for j in (-1, 0))]:
        report = audit(d)
        assert report.ok
        assert report.U.distance.upper < report.U.bound.lower
        assert report.M.distance.upper < report.M.bound.lower
        assert d < 4 or report.L.bound.upper < report.L.distance.lower
        found = report.U_below_30, report.L_positive, report.L_above_M
        assert found == (d >= 100, d >= 7, d >= 35)


def test_the_thresholds_fail_just_below():
    assert audit(99).U.bound.lower > audit(99).bound_30.upper
    assert audit(6).L.bound.upper < 0
    assert audit(34).L.bound.upper < audit(34).M.bound.lower


@given(dimensions)
@example(3)
@example(5)
@example(10**9)
def test_the_report_shows_the_certified_distances(d):
    report, features = audit(d), certify("features", d).quantities
    assert report.ok
    assert report.U.distance == certify("depth", d).quantities["two_layer"]
    assert (report.L.distance, report.M.distance) == (features["two_layer"], features["mmd"])
    text, document = report.to_text(), json.loads(report.to_json())
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 100
    assert repr(report) == text.rstrip()
    assert text.count("yes:") == report.U_below_30 + report.L_positive + report.L_above_M
    assert ("needs d >= 4" in text) == ("bound" not in document["L"]) == (d < 4)
    assert ("not positive" in text) == (4 <= d < 7)
    assert (document["ok"], document["d"]) == (True, d)
    assert Decimal(document["M"]["distance"]["lower"]) == features["mmd"].lower > 0


@pytest.mark.parametrize(
    ("relation", "bound", "consistent"),
    [
        ("<=", 1, False),
        ("<=", 3, True),
        ("<=", 5, True),
        (">=", -1, True),
        (">=", 3, True),
        (">=", 5, False),
    ],
)
def test_a_contradiction_is_reported(relation, bound, consistent):
    found = chain("D", Enclosure(Decimal(2), Decimal(4)), relation, arb(bound))
    report = replace(audit(10), M=found)
    assert report.ok == json.loads(report.to_json())["ok"] == consistent
    assert ("CONTRADICTION" in report.to_text()) != consistent


def test_d_is_read_exactly():
    assert audit("1e2") == audit("10^2") == audit(100.0) == audit(100)


@pytest.mark.parametrize(
    ("d", "cause"),
    [(1, "Lemma 12"), (0, "at least 2"), (2.5, "whole"), (10**9 + 1, "limit"), ("all", "number")],
)
def test_a_bad_d_is_refused(d, cause):
    with pytest.raises(InputError, match=cause):
        audit(d)
