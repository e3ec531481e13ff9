"""Coq alone on integrals and two-layer gaps with own centres."""

from decimal import Decimal

import pytest
from msgspec import structs

import certsep
from certsep.reports.coq.plans import plan
from certsep.reports.coq.runner import problems
from certsep.reports.coq.theorem import theorem

from .support import (
    SKEW,
    needs_coq,
    sample,
    unconfirmed,
    verdict,
    with_parameters,
    written,
)

ZERO = certsep.Enclosure(Decimal(0), Decimal(0))
EVEN = {"centres": "0,1,2", "masses": "1,-2,1"}
SIX = {"centres": "-5/2,-3/2,-1/2,1/2,3/2,5/2", "masses": "-1,-1,1,-1,1,1"}


@needs_coq
@pytest.mark.parametrize(
    ("d", "theta", "b", "options"),
    [
        (1, [-1], "0.2", SKEW | {"c_minus": "-1/2"}),
        (4, [1, -2, 3, 5], "-0.3", SKEW | {"sigma": "10"}),
        (3, [1, 0, 2], "0.1", SKEW),  # exactly 0
        (3, [1, 2, 2], "5/2", {"centres": "1,2", "masses": "-1,1"}),  # exactly 0, at the middle
        (3, [1, -2, 2], "-40", SKEW | {"sigma": "0.1"}),
        (1, [1], "9", EVEN | {"sigma": "0.01", "c_minus": "0"}),
        (40, "diagonal", "0.1", SIX),
    ],
)
def test_a_neuron(d, theta, b, options):
    assert verdict(certsep.certify_integral("parity", d, theta, b, **options)) == []


@needs_coq
def test_other_masses_fail():
    true = sample("own network")
    masses = true.parameters.masses[::-1]
    assert verdict(with_parameters(true, masses=masses)) == unconfirmed("quantities.gap")


def test_the_statement_is_about_the_files_own_factor():
    text = written(sample("own network")).text
    assert "(0 # 1, 1 # 6);\n    (1 # 1, -1 # 2);\n    (27 # 10, 1 # 3)" in text
    assert "gap d (product " in text
    assert "parity d" not in text


def test_the_papers_kappa_is_never_taken_for_an_own_factors():
    own = sample("own network")
    claim = certsep.Claim("own.1", "kappa < 1", "proved", ())
    text = written(structs.replace(own, claims=(claim,))).text
    assert "modulus factor u <= kappa" in text
    assert "is_kappa" not in text


@needs_coq
@pytest.mark.parametrize(
    ("theta", "b", "w", "options"),
    [
        ([[1, 2, 3], [6, 2, 4]], [1, 2], [2, -1], SKEW),
        ([[1, 2, 3], [-2, -1, -3]], [1, -1], [1, -1], SKEW),
        ([[1, 2, 3], [1, -2, 3]], [1, 1], [1, 1], SIX),
        ([[1, 2, 3], [1, -2, 3]], [1, -3], [1, -1], EVEN),
        ([[1, 2, 3]], [0], [1], SIX),
    ],
    ids=["permuted", "reflected", "odd masses", "even masses off 0", "its own negative"],
)
def test_a_gap_that_vanishes_by_symmetry(theta, b, w, options):
    made = certsep.certify_network("parity", certsep.Network(theta, b, w=w), **options)
    assert made.quantities["gap"] == ZERO
    assert verdict(made) == []


@needs_coq
@pytest.mark.parametrize(("options", "w"), [(SKEW, [1, 1]), (SKEW, [1, -1]), (EVEN, [1, -1])])
def test_a_symmetry_that_the_factor_lacks_gives_no_zero(options, w):
    """The plan is that of a factor for which the two neurons do cancel."""
    network = certsep.Network([[1, 2, 3], [1, -2, 3]], [1, 1], w=w)
    true = certsep.certify_network("parity", network, **options)
    cancelling = SIX if w[1] > 0 else {"centres": "-1,0,1", "masses": "1,-2,1"}
    steps = plan(certsep.certify_network("parity", network, **cancelling))
    false = structs.replace(true, quantities={**true.quantities, "gap": ZERO})
    assert problems(theorem(false, steps), 600) == unconfirmed("gap")
