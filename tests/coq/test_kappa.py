"""Coq alone on the kappa of an own factor."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from msgspec import structs

import certsep
from certsep.format.enclosure import Enclosure
from certsep.reports.coq.plans import plan
from certsep.reports.coq.runner import problems
from certsep.reports.coq.steps import Nat
from certsep.reports.coq.theorem import theorem

from .support import SKEW, needs_coq, unconfirmed, verdict, written

pytestmark = needs_coq
ONE = {"centres": "0,1/3", "masses": "1,-1"}
FLAT = {"centres": "-3,-1,1,3", "masses": "-1,-9,9,1"}  # kappa is 4/5, with no curvature there


@pytest.mark.parametrize(
    "factor",
    [
        SKEW,
        ONE,
        FLAT,
        {"centres": "-4,-1,0,1,4", "masses": "1,-1,-2,1,1"},  # two equal peaks in half a period
        {"centres": "-1/2,1,2,7/2", "masses": "1,3,3,-7"},  # a peak at the end of half a period
        {"centres": "1000.1,1001.1,1002.1,1003.1", "masses": "-1,-1,1,1"},
        {"centres": "-3,-2,0,1,2.5,4,5,7", "masses": "1,2,-4,3,-1,-2,5,-4"},
    ],
)
def test_a_true_file_is_proved_whole(factor):
    certificate = certsep.certify("kappa", **factor)
    assert written(certificate).left == []
    assert verdict(certificate) == []


def _stating(factor, lower, upper):
    bounds = Enclosure(Decimal(lower), Decimal(upper))
    return structs.replace(certsep.certify("kappa", **factor), quantities={"kappa": bounds})


@pytest.mark.parametrize(
    ("factor", "lower", "upper"),
    [
        (SKEW, "0.998587442502", "1"),
        (SKEW, "0.9", "0.998587442501"),
        (ONE, "0", "0." + "9" * 40),
        (FLAT, "0", "0.7" + "9" * 30),
        (FLAT, "0.8" + "0" * 30 + "1", "1"),
    ],
)
def test_bounds_that_miss_the_maximum_fail(factor, lower, upper):
    assert verdict(_stating(factor, lower, upper)) == unconfirmed("quantities.kappa")


def test_a_peak_that_is_not_the_highest_fails():
    u = np.linspace(0, 10 * np.pi, 100_000)
    size = abs(1 - 3 * np.exp(1j * u) + 2 * np.exp(2.7j * u)) / 6
    inner = size[1:-1]
    second = sorted(inner[(inner > size[:-2]) & (inner > size[2:])])[-2]
    certificate = _stating(SKEW, f"{second - 1e-5:.8f}", f"{second + 1e-5:.8f}")
    assert verdict(certificate) == unconfirmed("quantities.kappa")


def test_many_digits():
    true = certsep.certify("kappa", digits=300, **SKEW)
    assert verdict(true) == []
    for end in (true.quantities["kappa"].lower, true.quantities["kappa"].upper):
        false = structs.replace(true, quantities={"kappa": Enclosure(end, end)})
        assert verdict(false) == unconfirmed("quantities.kappa")


@pytest.mark.parametrize("point", [0, Fraction(3, 2)], ids=["convex", "concave only nearby"])
def test_a_false_window_hides_no_peak(point):
    false = _stating(SKEW, "0", "0.99")
    honest = plan(false)
    step = honest.steps["kappa"]
    window = Fraction(point), Fraction(40), Nat(1)
    step = replace(step, arguments=(*step.arguments[:-1], [window]))
    assert problems(theorem(false, replace(honest, steps={"kappa": step})), 600) == unconfirmed(
        "kappa"
    )


def test_a_nearly_flat_peak_is_left_out_at_once():
    certificate = certsep.certify("kappa", centres="-3,-1,1,3", masses="1,9.000001,-9.000001,-1")
    assert written(certificate).left == ["quantities.kappa", "claims[factor.kappa]"]
