"""σ_d, and a witness's bracket for it."""

from decimal import Decimal
from fractions import Fraction

import pytest

from certsep.checker import plans
from certsep.checker.obligations import Unproved
from certsep.checker.pairs import constants
from certsep.format.enclosure import Enclosure
from tests.checker import oracle, samples
from tests.checker.samples import moved, with_witness
from tests.checker.support import P, assert_ok, assert_rejected, contains, width

KINDS = [samples.depth, samples.features]


@pytest.mark.parametrize("d", [1, 2, 12, 10**9])
def test_the_widths(d):
    x0, epsilon = Fraction(1, 10**40), Fraction(249, 1000)
    for value, truth in [
        (constants.sine_sigma(d, P), oracle.sine_sigma(d)),
        (constants.parity_sigma(d, P), oracle.parity_sigma(d)),
        (constants.parity_sigma(d, P, x0, epsilon), oracle.parity_sigma(d, x0, epsilon)),
        (constants.parity_sigma(d, P, epsilon, x0), oracle.parity_sigma(d, epsilon, x0)),
    ]:
        assert contains(value, truth)
        assert width(value) < 1e-58 * truth


@pytest.mark.parametrize("sign", [-1, 1])
def test_the_plan_of_the_root_is_not_trusted(sign, monkeypatch):
    bracket, shift = plans.root_bracket, sign * 10**4
    monkeypatch.setattr(plans, "root_bracket", lambda *a: [z + shift for z in bracket(*a)])
    with pytest.raises(Unproved, match="L2"):
        constants.sine_sigma(12, P)


@pytest.mark.parametrize("build", KINDS)
@pytest.mark.parametrize("places", [1, 49, 100])
def test_a_bracket_beside_sigma_is_rejected(build, places):
    certificate = build(12)
    sigma = samples.truth(certificate)["sigma"][0]
    above = Enclosure(moved(sigma, places, 1), moved(sigma * 1.01, min(places, 40), 1))
    below = Enclosure(moved(sigma * 0.99, min(places, 40), -1), moved(sigma, places, -1))
    assert_rejected(with_witness(certificate, sigma=above), "witness.sigma.lower")
    assert_rejected(with_witness(certificate, sigma=below), "witness.sigma.upper")


@pytest.mark.parametrize("build", KINDS)
@pytest.mark.parametrize("bracket", [None, Enclosure(Decimal(-1), Decimal("9e50"))])
def test_no_bound_rests_on_the_bracket(build, bracket):
    assert_ok(with_witness(build(12), sigma=bracket))
