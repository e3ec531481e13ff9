"""The sine pair in Coq: each series on both sides of its switch, and the corners."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest
from msgspec import structs

import certsep
from certsep.format.decimals import upward
from certsep.reports.coq.plans import plan
from certsep.reports.coq.runner import problems
from certsep.reports.coq.steps import Nat
from certsep.reports.coq.theorem import theorem

from .support import NETWORK, ROOT, needs_coq, unconfirmed, verdict

pytestmark = needs_coq
SUMS = upward(200)


@cache
def features(d, sigma=None, ell=None, leak=0):
    also = [] if leak else ["DNTK"]
    return certsep.certify("features", d, sigma=sigma, ell=ell, c_minus=leak, also=also)


def with_quantity(certificate, name, lower, upper):
    stated = {**certificate.quantities, name: certsep.Enclosure(lower, upper)}
    return structs.replace(certificate, quantities=stated, claims=())


@pytest.mark.parametrize(
    "parameters",
    [
        (2, "0.01"),  # Both copies descend, and nearly cancel.
        (1000, "0.01", None, "-0.5"),
        (3, "0.01", "1e9", "-0.1"),
        (13, "0.01", "0.13"),  # The most terms for the profile.
        (40, "1", "25"),  # One copy descends, and the other is a power series.
        (5, "10", "2.3", "-0.01"),  # The shallowest trough.
        (2, "10", "1e-9", "-0.999"),  # No trough.
    ],
    ids=str,
)
def test_own_parameters(parameters):
    assert verdict(features(*parameters)) == []


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(
    ("parameters", "name"),
    [((3,), "ntk"), ((2, "0.01"), "mmd"), ((2, "10", "1e-9", "-0.999"), "two_layer")],
    ids=str,
)
def test_an_enclosure_beside_the_truth_fails(parameters, name, side):
    true = features(*parameters).quantities[name]
    step = SUMS.multiply(SUMS.subtract(true.upper, true.lower), side)
    false = with_quantity(
        features(*parameters), name, SUMS.add(true.lower, step), SUMS.add(true.upper, step)
    )
    assert verdict(false) == unconfirmed(f"quantities.{name}")


def test_the_second_trough_is_not_the_best():
    true = features(2, "0.01")
    # The slope changes sign between these, near 5π/2ℓ, and D₂ is within the wide enclosure.
    second = structs.replace(true.witness.trough, lower=Decimal("5.5"), upper=Decimal("5.6"))
    false = with_quantity(true, "two_layer", Decimal(0), Decimal(1))
    false = structs.replace(false, witness=structs.replace(true.witness, trough=second))
    assert verdict(false) == unconfirmed("two_layer")


@pytest.mark.parametrize("first", [(0, 20), (20, 40), (300, 2)], ids=str)
def test_a_starved_plan_proves_nothing(first):
    true = features(2, "0.01")
    whole = plan(true)
    *pair, _, second = whole.steps["mmd"].arguments
    starved = replace(whole.steps["mmd"], arguments=(*pair, tuple(map(Nat, first)), second))
    written = theorem(true, replace(whole, steps=whole.steps | {"mmd": starved}))
    assert problems(written, 600) == unconfirmed("quantities.mmd")


@pytest.mark.parametrize(
    ("d", "theta", "b", "sigma", "ell", "leak"),
    [
        (1, [-1], "-0.2", "10", "1", "-1/2"),
        (2, [0, 1], "1", None, None, "0"),  # exactly 0
        (2, [1, 1], "0", "1", "1", "1"),  # exactly 0
        (1000, "e1", "0", "0.01", None, "0"),  # about 1e-2171000
        (1000, "e1", "-3", "0.01", None, "-0.1"),
        (3, [1, 2, 2], "1000", "10", "1", "0"),  # about 1e-21700000
        (3, [1, 2, 2], "-1000", "10", "1", "3"),
        (2, ["1e-40", 1], "1e-40", "1", "12", "0"),
        (2, [3, 4], "9", "1", "15", "0"),
    ],
)
def test_a_neuron(d, theta, b, sigma, ell, leak):
    made = certsep.certify_integral("sine", d, theta, b, sigma=sigma, ell=ell, c_minus=leak)
    assert verdict(made) == []


def test_neurons_merge_by_their_first_coordinate_and_bias_alone():
    def gap(last):
        network = certsep.Network([[1, 3, 4], [-2, 0, last]], [1, 2], w=[2, 1])
        return certsep.certify_network("sine", network, sigma="0.5")

    cancelling, other = gap(10), gap(10 + 2**-40)
    assert cancelling.quantities["gap"].upper == 0
    assert verdict(cancelling) == verdict(other) == []
    assert verdict(with_quantity(other, "gap", Decimal(0), Decimal(0))) == unconfirmed(
        "quantities.gap"
    )


def test_a_network_with_its_distance():
    assert verdict(certsep.certify_network("sine", NETWORK, c_minus="-0.1", also=["D2"])) == []


def test_a_false_rate_for_every_d_fails():
    true = certsep.load(ROOT / "certificates" / "features-all.json")
    decay = true.claim("features.mmd_decay")
    false = structs.replace(decay, statement=decay.statement.replace("1.17", "0.17"))
    assert verdict(structs.replace(true, claims=(false,))) == unconfirmed(f"claims[{decay.id}]")
