"""Coq alone on D₂ and D₃ with own centres."""

from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from msgspec import structs

import certsep
from certsep.reports.coq.plans import own_depth
from certsep.reports.coq.steps import Nat

from .support import NETWORK, SKEW, needs_coq, unconfirmed, verdict, written

SIX = {"centres": "-5/2,-3/2,-1/2,1/2,3/2,5/2", "masses": "-1,-1,1,-1,1,1"}
VALLEY = {"centres": "0,1,2,3.1", "masses": "1,-1,-1,1"}
UNEVEN = {"centres": "0,0.02,1,3", "masses": "1,-1,99,-99"}


def proves_whole(certificate):
    return written(certificate).left == [] and verdict(certificate) == []


@needs_coq
@pytest.mark.parametrize(
    ("d", "options"),
    [
        (2, SKEW),  # a neuron is the best network
        (5, SKEW | {"c_minus": "-1/4"}),
        (30, VALLEY),  # two crossings leave a bias
        (21, SIX),
        (7, {"centres": "-41,-40,-38.5", "masses": "2,-3,1"}),  # centring moves the bias
        (3, UNEVEN | {"sigma": "0.7"}),  # the ceiling is the mean of Δ over d
    ],
)
def test_a_true_file(d, options):
    assert proves_whole(certsep.certify("depth", d, **options))


@needs_coq
def test_a_tiny_distance_at_large_d_keeps_its_digits():
    true = certsep.certify("depth", 1000, sigma="2", centres="100,101,102.7", masses="1,-3,2")
    stated = true.quantities["two_layer"]
    assert stated.upper < Decimal("1e-500")
    assert proves_whole(true)
    for end in (stated.lower, stated.upper):
        false = {**true.quantities, "two_layer": certsep.Enclosure(end, end)}
        assert verdict(structs.replace(true, quantities=false)) == unconfirmed(
            "quantities.two_layer"
        )


@needs_coq
@pytest.mark.parametrize(
    "starved",
    [
        lambda places, step, nodes: (places // 2, step, nodes),
        lambda places, step, nodes: (places, step * Fraction(11, 10), nodes),
        lambda places, step, nodes: (places, step, Nat(nodes.value // 2)),
    ],
    ids=["places", "step", "nodes"],
)
def test_a_starved_rule_fails(monkeypatch, starved):
    true, honest = certsep.certify("depth", 30, sigma="0.3", **VALLEY), own_depth._alternating
    monkeypatch.setattr(own_depth, "_alternating", lambda *given: starved(*honest(*given)))
    assert verdict(true) == unconfirmed("quantities.two_layer")


@needs_coq
def test_a_networks_distances():
    assert proves_whole(certsep.certify_network("parity", NETWORK, also=["D2", "D3"], **SKEW))


@needs_coq
@pytest.mark.parametrize("name", ["two_layer", "three_layer"])
@pytest.mark.parametrize("end", ["lower", "upper"])
def test_an_end_moved_inwards_fails(name, end):
    true = certsep.certify("depth", 31, 10, **VALLEY)
    stated = true.quantities[name]
    with localcontext(prec=60):
        moved = getattr(stated, end) * Decimal("1.000001" if end == "lower" else "0.999999")
    ends = {"lower": stated.lower, "upper": stated.upper, end: moved}
    false = {**true.quantities, name: certsep.Enclosure(ends["lower"], ends["upper"])}
    assert verdict(structs.replace(true, quantities=false)) == unconfirmed(f"quantities.{name}")


@needs_coq
@pytest.mark.parametrize(
    ("part", "spoil"),
    [("coupling", lambda pairs: pairs[:1]), ("crossings", lambda x: (x[0][:1], x[1]))],
    ids=["a pair", "a crossing"],
)
def test_a_plan_that_omits_a_pair_or_a_crossing_fails(monkeypatch, part, spoil):
    true = certsep.certify("depth", 30, 10, **VALLEY)
    assert true.witness.neuron_bias is None  # so the lower end rests on L12
    wrong = spoil(getattr(own_depth, part)(true.parameters.factor))
    monkeypatch.setattr(own_depth, part, lambda _: wrong)
    assert verdict(true) == unconfirmed("three_layer")


def test_a_rule_too_long_to_hold_is_left_out_at_once():
    left = written(certsep.certify("depth", 4, sigma="1e-6", **SKEW)).left
    assert {"quantities.two_layer", "quantities.three_layer"} <= set(left)
