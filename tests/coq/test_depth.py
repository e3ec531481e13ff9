"""Each bound that a `depth` file can rest on, and the two sums and ceilings of three layers."""

from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from msgspec import structs

import certsep
from certsep.format.decimals import upward
from certsep.reports.coq.plans import plan
from certsep.reports.coq.runner import problems
from certsep.reports.coq.theorem import theorem

from .support import needs_coq, unconfirmed, verdict, with_claims, written

pytestmark = needs_coq
SUMS = upward(200)


def tightened(certificate, name, side, share):
    """With one end moved inward by a share of its size."""
    lower, upper = (true := certificate.quantities[name]).lower, true.upper
    if side == "lower":
        lower = SUMS.fma(lower.copy_abs(), Decimal(share), lower)
    else:
        upper = SUMS.fma(upper.copy_abs(), Decimal(f"-{share}"), upper)
    moved = {**certificate.quantities, name: certsep.Enclosure(lower, upper)}
    return structs.replace(certificate, quantities=moved)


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


def symmetric(d, nudge=0):
    """Its neurons have unlike scales, so no row is a permutation of another."""
    scales = 2.0 ** np.arange(d)
    theta = np.vstack([(np.eye(d) - 0.25) * scales[:, None], np.ones(d), np.zeros(d)])
    theta[0, 0] += nudge
    b, weights = [*(-0.125 * scales), 0.5, -1], [*(1 / scales), -0.75, 0.25]
    return certsep.Network(theta, b, [weights], [0.125], [1])


def test_a_symmetric_network_is_summed_over_the_sorted_centres():
    true = certsep.certify_network("parity", symmetric(4), c_minus="-0.125")
    assert plan(true).steps["gap"].arguments[-2] is True
    assert verdict(true) == []
    for side in ("lower", "upper"):
        assert verdict(tightened(true, "gap", side, "1e-4")) == unconfirmed("quantities.gap")


def test_coq_tests_the_symmetry_itself():
    true = certsep.certify_network("parity", symmetric(3, nudge=2**-40))
    honest = plan(true)
    *before, is_sorted, cut = honest.steps["gap"].arguments
    assert not is_sorted
    assert verdict(true) == []
    step = replace(honest.steps["gap"], arguments=(*before, True, cut))
    hasty = replace(honest, steps=honest.steps | {"gap": step})
    assert problems(theorem(true, hasty), 600) == unconfirmed("quantities.gap")


@pytest.mark.parametrize("d", [20, 21])
def test_a_network_out_of_reach_rests_on_the_ceiling_with_d2(d):
    network = certsep.Network([np.arange(d), np.ones(d)], [0, 1], [[1, -2]], [0.5], [3])
    with pytest.warns(certsep.OutOfReachWarning):
        true = certsep.certify_network("parity", network, c_minus="-0.25", also=["D3"])
    assert verdict(true) == []
    assert verdict(tightened(true, "gap", "upper", "1e-8")) == unconfirmed("quantities.gap")
