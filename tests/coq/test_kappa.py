"""Coq alone on the kappa of an own factor."""

from decimal import Decimal

import numpy as np
import pytest
from msgspec import structs

import certsep
from certsep.format.enclosure import Enclosure

from .support import SKEW, needs_coq, unconfirmed, verdict, written

pytestmark = needs_coq
ONE = {"centres": "0,1/3", "masses": "1,-1"}


@pytest.mark.parametrize(
    "factor",
    [
        SKEW,
        ONE,
        {"centres": "-4,-1,0,1,4", "masses": "1,-1,-2,1,1"},  # two equal peaks in half a period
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


def test_a_flat_peak_is_left_out_at_once():
    certificate = certsep.certify("kappa", centres="-3,-1,1,3", masses="-1,-9,9,1")
    assert written(certificate).left == ["quantities.kappa", "claims[factor.kappa]"]
