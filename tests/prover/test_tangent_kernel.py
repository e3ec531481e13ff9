"""D_NTK against quadrature of its features, and the claims that the kernels' rates prove."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from flint import arb

import certsep
from certsep.prover.arithmetic.balls import precision
from certsep.prover.pairs.sine import mmd
from tests.lemmas.test_kernels import PAIRS, distances

COMMITTED = Path(__file__).parents[2] / "certificates"


def certify(d, **options):
    return certsep.certify("features", d, also="DNTK", **options)


@pytest.mark.parametrize(("d", "sigma", "ell"), PAIRS)
def test_the_value_is_the_mean_square_of_the_features(d, sigma, ell):
    certificate = certify(d, sigma=sigma, ell=ell)
    assert float(certificate.quantities["ntk"]) == pytest.approx(
        distances(d, sigma, ell)[1], 1e-10, 0
    )
    assert certsep.verify(certificate)


@pytest.mark.parametrize(
    ("d", "value"),
    [
        (2, 0.664091967617215),
        (3, 0.154130162297688),
        (12, 1.3844735274543e-5),
        (100, 1.20954521757794e-48),
    ],
)
def test_the_papers_pair(d, value):
    assert float(certify(d).quantities["ntk"]) == pytest.approx(value, 1e-13, 0)


@pytest.mark.parametrize(
    ("d", "sigma", "ell", "digits"),
    [
        (10**4, None, None, 30),
        (40, "1/100", None, 30),  # at the limit exactly
        (10**9, 1, 600, 30),
        (2, "1e9", "1e-9", 30),
        (3, "1e9", "1e9", 30),
        (3, "1e7", "1e9", 30),
        (2, "1e-9", "1e-7", 30),
        (5, None, None, 1000),
    ],
)
def test_every_digit_is_reached_within_the_limit(d, sigma, ell, digits):
    certificate = certify(d, sigma=sigma, ell=ell, digits=digits)
    assert certificate.quantities["ntk"].digits >= digits
    assert certsep.verify(certificate).accepted


@pytest.mark.parametrize(
    ("d", "ell", "first", "last"),
    [(64, 0.125, 0, 40), (4, 0.125, 0, 90), (4, 0.125, 15, 400), (16_184, 2, 8191, 11_000)],
)
def test_a_starved_window_still_contains_the_value(d, ell, first, last):
    with precision(300):
        arguments = d, arb(1) / 64, arb(ell)
        value = mmd.power_series(*arguments, 0, last + 500, tangent=True)
        starved = mmd.power_series(*arguments, first, last, tangent=True)
        assert value.rel_accuracy_bits() > 200
        assert starved.is_finite()
        assert starved.contains(value)


@pytest.mark.parametrize(
    "options", [{"d": 20_000}, {"d": 10**9}, {"d": 4, "ell": 2, "sigma": "1e-3"}]
)
def test_past_the_limit_it_lies_between_the_kernel_and_its_rate(options):
    certificate = certify(**options, claims="DNTK >= DH")
    quantities = certificate.quantities
    assert quantities["ntk"].lower == quantities["mmd"].lower < quantities["ntk"].upper
    assert quantities["ntk"].upper.adjusted() < quantities["mmd"].upper.adjusted() + 25
    assert certsep.verify(certificate)


@pytest.mark.parametrize(("d", "sigma", "ell"), [(4, 1, 633), (10**6, Fraction(11, 10), None)])
def test_past_the_limit_and_without_a_rate_it_is_refused(d, sigma, ell):
    with pytest.raises(certsep.InputError, match="within the limit of 400,000"):
        certify(d, sigma=sigma, ell=ell)


@pytest.mark.parametrize(
    ("claim", "first"),
    [("DH <= 2^(-d/2)", 2), ("DH <= 3^(-d)", 4), ("D2 > DNTK", 2), ("D_NTK <= 2^(-d)", 4)],
)
def test_a_claim_is_proved_from_the_least_possible_d(claim, first):
    certificate = certsep.certify("features", "all", claims=claim)
    found = certificate.claim("own.1")
    assert (found.first_d, found.just_below) == (first, "refuted" if first > 2 else None)
    assert certsep.verify(certificate)
    for d in (found.cutoff, 10 * found.cutoff):
        assert certsep.certify("features", d, claims=claim).claim("own.1")


def test_the_rate_is_within_four_orders_at_d_100():
    claim = certsep.certify("features", "all").claim("features.mmd_decay").statement
    certificate = certsep.certify("features", 100, claims=claim.partition(" for all")[0])
    assert (
        certificate.claim("own.1").threshold < Decimal("1e4") * certificate.quantities["mmd"].lower
    )


def test_the_shipped_certificate_says_that_two_layers_beat_the_tangent_kernel():
    fresh = certsep.certify("features", "all", claims="D2 > DNTK")
    shipped = COMMITTED / fresh.file_name
    assert certsep.load(shipped).claim("own.1").statement == "D2 > DNTK for all d >= 2"
    assert certsep.verify(shipped)
    assert "L51" in certsep.explain(shipped, brief=True)
