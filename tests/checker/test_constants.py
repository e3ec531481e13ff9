"""κ, and the bracket for σ_d."""

from decimal import Decimal

import pytest

from certsep.checker import constants
from certsep.format.enclosure import Enclosure
from tests.checker import samples
from tests.checker.samples import moved, with_witness
from tests.checker.support import assert_ok, assert_rejected

KINDS = [samples.depth, samples.features]


@pytest.mark.parametrize("digits", [1, 30, 100])
def test_kappa_is_accepted(digits):
    assert_ok(samples.kappa(digits))


def test_kappa_rests_on_the_identity(monkeypatch):
    expand = constants.expand
    monkeypatch.setattr(constants, "expand", lambda scale, factors: expand(scale + 1, factors))
    assert_rejected(samples.kappa(), "identity")


def test_expand():
    assert constants.expand(2, [(1, 1), (3, -1)]) == [6, 4, -2]


@pytest.mark.parametrize("build", KINDS)
@pytest.mark.parametrize("places", [1, 20, 49, 53, 100])
def test_a_bracket_beside_sigma_is_rejected(build, places):
    certificate = build(12)
    sigma = samples.truth(certificate)["sigma"][0]
    above = Enclosure(moved(sigma, places, 1), moved(sigma * 1.01, places, 1))
    below = Enclosure(moved(sigma * 0.99, places, -1), moved(sigma, places, -1))
    assert_rejected(with_witness(certificate, sigma=above), "witness.sigma.lower")
    assert_rejected(with_witness(certificate, sigma=below), "witness.sigma.upper")


@pytest.mark.parametrize("build", KINDS)
@pytest.mark.parametrize(
    ("lower", "upper", "problem"),
    [
        ("0", "1", "witness.sigma.lower must be positive"),
        ("-1", "1", "witness.sigma.lower must be positive"),
        ("1e-50", "9e50", "witness.sigma is too wide"),
        ("0.01", "1", "witness.sigma is too wide"),
        ("1", "1", "witness.sigma.lower"),
    ],
)
def test_a_useless_bracket_is_rejected(build, lower, upper, problem):
    bracket = Enclosure(Decimal(lower), Decimal(upper))
    assert_rejected(with_witness(build(12), sigma=bracket), problem)
