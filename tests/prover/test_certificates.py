"""What the prover's certificates claim, and how tight they are."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import strategies

from .oracles import has_digits, mp, real

COMMITTED = Path(__file__).parents[2] / "certificates"
EXACT = {"sigma", "two_layer", "two_layer_closed_form", "path_norm", "mmd", "best_bias"}
SEPARATIONS = {"depth.separation", "features.separation"}


def verdicts(certificate):
    return {claim.id: claim.verdict for claim in certificate.claims}


@pytest.mark.parametrize("dimensions", [range(n, 1001, 4) for n in range(2, 6)] + [[10**6, 10**9]])
def test_every_claim_in_every_dimension(dimensions):
    for d in dimensions:
        depth, features = certsep.certify("depth", d), certsep.certify("features", d)
        assert verdicts(depth) | verdicts(features) == {
            "theorem4.two_layer": "proved",
            "theorem4.three_layer": "proved",
            "theorem4.paper_network": "proved",
            "depth.separation": "proved" if d >= 3 else "refuted",
            "proposition5": "proved",
            "theorem2.mmd": "proved",
            "features.separation": "proved",
        }
        two_layer = depth.quantities["two_layer"]
        most = 1.027 if d < 101 else 1.02
        assert real(two_layer.upper) / real(two_layer.lower) <= most
        assert real(depth.quantities["three_layer"].lower) * mp.mpf(d) ** 1.5 >= real("0.13")


@given(strategies.certificates(digits=st.integers(1, 100), vary_parameters=True))
def test_exact_quantities_have_the_digits_asked_for(certificate):
    two_sided = {"two_layer"} if certificate.kind == "depth" and certificate.d % 2 else set()
    for name in (certificate.quantities.keys() & EXACT) - two_sided:
        assert has_digits(certificate.quantities[name], certificate.digits), name
    assert all(c.verdict == "proved" for c in certificate.claims if c.id not in SEPARATIONS)


@given(st.sampled_from(["depth", "features"]), strategies.dimensions(), st.integers(1, 80))
def test_digits_change_no_verdict_and_no_value(kind, d, digits):
    usual, other = certsep.certify(kind, d), certsep.certify(kind, d, digits)
    assert verdicts(usual) == verdicts(other)
    assert all(usual.quantities[name].overlaps(q) for name, q in other.quantities.items())


def test_a_close_claim_keeps_more_digits():
    # D₂ is 0.0034507 here.
    close = certsep.certify("depth", 12, 1, claims="D2 < 0.003451")
    assert close.claim("own.1").verdict == "proved"
    assert len(close.quantities["two_layer"].upper.as_tuple().digits) > 3
    assert len(certsep.certify("depth", 13, 1).quantities["two_layer"].upper.as_tuple().digits) == 3


@pytest.mark.parametrize(("kind", "d"), [("depth", 7), ("depth", 10**9), ("features", 100)])
def test_a_thousand_digits(kind, d):
    certificate = certsep.certify(kind, d, 1000)
    name = "mmd" if kind == "features" else "path_norm" if d % 2 else "two_layer"
    assert has_digits(certificate.quantities[name], 1000)
    assert certificate.quantities[name].overlaps(certsep.certify(kind, d).quantities[name])


@given(strategies.certificates())
def test_the_factor_is_the_quotient_rounded_down(certificate):
    claim, q = certificate.claims[-1], certificate.quantities
    above, below = (
        ("three_layer", "two_layer") if certificate.kind == "depth" else ("two_layer", "mmd")
    )
    quotient = real(q[above].lower) / real(q[below].upper)
    if quotient > 1:
        assert 1 <= quotient / real(claim.factor) < 1 + 1e-5
    else:
        assert claim.factor is None


@pytest.mark.parametrize("digits", [1, 30, 5000])
def test_kappa(digits):
    quantities = certsep.certify("kappa", digits=digits).quantities
    assert quantities["kappa"] == certsep.kappa(digits)
    with mp.workdps(digits + 60):
        x = mp.findroot(lambda x: 2 * mp.cos(x) * mp.cos(2 * x) - mp.sin(x) * mp.sin(2 * x), 0.6)
        for name, value in (("maximiser", x), ("kappa", mp.cos(x) * mp.sin(2 * x))):
            lower, upper = certsep.to_mpmath(quantities[name])
            assert lower < value < upper < lower * (1 + mp.mpf(10) ** -digits)


def test_the_statements_about_every_d():
    claims = [*certsep.certify("depth", "all").claims, *certsep.certify("features", "all").claims]
    assert [claim.statement for claim in claims] == [
        "D2 <= (179/100)*kappa^d/d for all d >= 2",
        "D2 <= kappa^d*d^2 for all d >= 2",
        "D3 >= (1/8)/d^(3/2) for all d >= 2",
        "D3 >= 1/(513*d^2 + 512*d + 1) for all d >= 2",
        "D3 <= sqrt(5)/d for all d >= 2",
        "D3 <= 0.671*(1 + 0.84/d)/d + D2 for all d >= 2",
        "D3 > D2 for all d >= 3",
        "D2b >= 1/(2*d*log(d)) for all d >= 2",
        "DH <= d*exp(-(sqrt(d) - 1)^2/16) for all d >= 2",
        "DH <= (6/5)/2^(d/4) for all d >= 2",
        "DH <= 1.17*d^(1/4)*(sigma^2/(2*exp(1)))^((d - 2)/4) for all d >= 2",
        "D2 > DH for all d >= 2",
    ]


@given(strategies.dimensions())
def test_the_rates_hold_where_they_are_sampled(d):
    q = certsep.certify("depth", d).quantities
    assert real(q["two_layer"].upper) <= real("1.79") * (4 / mp.sqrt(27)) ** d / d
    assert real(q["three_layer"].lower) >= 1 / (8 * mp.mpf(d) ** 1.5)
    ceiling = 3 * (1 + (mp.sqrt(5) - real("1.4")) / d) / (d * mp.sqrt(20)) * (d > 2)
    assert abs(real(q["three_layer"].upper) / (ceiling + real(q["two_layer"].upper)) - 1) < 1e-30
    mmd = certsep.certify("features", d).quantities["mmd"]
    assert real(mmd.upper) <= real("1.2") / 2 ** (mp.mpf(d) / 4)


@pytest.mark.parametrize(
    ("kind", "d"),
    [("kappa", None)]
    + [
        (kind, d)
        for kind in ("depth", "features")
        for d in (2, 3, 10, 11, 12, 38, 100, 1000, 10**6, 10**9, "all")
    ],
)
def test_a_committed_certificate_verifies_and_agrees_with_the_prover(kind, d):
    fresh = certsep.certify(kind, d)
    committed = certsep.load(COMMITTED / fresh.file_name)
    assert certsep.verify(committed).ok
    assert [(c.id, c.statement, c.verdict) for c in committed.claims] == [
        (c.id, c.statement, c.verdict) for c in fresh.claims
    ]
    for name, enclosure in fresh.quantities.items():
        assert committed.quantities[name].overlaps(enclosure)
        for end in ("lower", "upper"):
            ratio = real(getattr(committed.quantities[name], end)) / real(getattr(enclosure, end))
            assert abs(ratio - 1) < 1e-6
