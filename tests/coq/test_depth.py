"""Each bound that a `depth` file can rest on."""

import pytest

import certsep

from .support import needs_coq, tightened, unconfirmed, verdict, with_claims, written

pytestmark = needs_coq


@pytest.mark.parametrize(
    ("d", "options"),
    [
        (2, {"sigma": "0.01", "c_minus": "-0.5"}),
        (4, {"x0": "0.249", "epsilon": "0.01"}),
        (5, {"c_minus": "-0." + "9" * 24}),
        (13, {"sigma": "0.01"}),
        (14, {"digits": 60}),
        (1000, {"sigma": "10"}),
    ],
)
def test_corners(d, options):
    assert verdict(certsep.certify("depth", d, **options)) == []


@pytest.mark.parametrize(
    ("d", "sigma", "name", "side", "share"),
    [
        pytest.param(15, "0.05", "two_layer", "lower", "1e-29", id="the diagonal"),
        pytest.param(15, "2", "two_layer", "upper", "1e-29", id="L7"),
        pytest.param(15, "0.05", "two_layer", "upper", "1e-29", id="L29"),
        pytest.param(15, "0.05", "network_gap", "lower", "1e-29", id="L11"),
        pytest.param(15, "0.05", "three_layer", "lower", "1e-29", id="L12"),
        pytest.param(15, "2", "three_layer", "lower", "1e-29", id="a neuron"),
        pytest.param(4, "2", "three_layer", "lower", "1e-29", id="a neuron without bias"),
        pytest.param(5, "0.1", "three_layer", "lower", "1e-12", id="L30"),
        pytest.param(5, "0.1", "three_layer", "upper", "1e-29", id="H and D2"),
    ],
)
def test_coq_has_the_provers_bound_and_no_better(d, sigma, name, side, share):
    true = certsep.certify("depth", d, sigma=sigma, c_minus="-0.25")
    assert verdict(true) == []
    assert verdict(tightened(true, name, side, share)) == unconfirmed(f"quantities.{name}")


def test_facts_that_ranges_cannot_show():
    ceiling = "0.671*(1 + 0.84/d)/d + D2"
    facts = (f"D3 <= {ceiling}", "proved"), (f"{ceiling} < D3", "refuted")
    ties = ("D3 <= D2", "proved"), ("D2 <= D3", "proved"), ("D3 > D2", "refuted")
    plane, leaky = certsep.certify("depth", 2), certsep.certify("depth", 2, c_minus="-0.5")
    odd = certsep.certify("depth", 3, c_minus="-0.5")
    assert verdict(with_claims(plane, *facts, *ties)) == []
    assert verdict(with_claims(odd, *facts)) == []
    for certificate, claim in [
        (plane, ("D3 < D2", "proved")),
        (leaky, ties[0]),
        (odd, ties[0]),
        (odd, ("D3 <= 0.1/d + D2", "proved")),
    ]:
        assert verdict(with_claims(certificate, claim)) == unconfirmed("claims[own.1]")


def test_a_sigma_too_small_for_the_rule_is_left_out_at_once():
    left = written(certsep.certify("depth", 21, 12, sigma="1e-6")).left
    assert {"quantities.two_layer", "quantities.three_layer"} <= set(left)
