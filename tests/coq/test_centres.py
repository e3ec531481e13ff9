"""Coq alone on integrals and two-layer gaps with own centres."""

from decimal import Decimal

import pytest
from msgspec import structs

import certsep

from .support import (
    NETWORK,
    SKEW,
    needs_coq,
    sample,
    unconfirmed,
    verdict,
    with_parameters,
    written,
)

SIX = {"centres": "-5/2,-3/2,-1/2,1/2,3/2,5/2", "masses": "-1,-1,1,-1,1,1"}


@needs_coq
@pytest.mark.parametrize(
    ("d", "theta", "b", "options"),
    [
        (1, [-1], "0.2", SKEW | {"c_minus": "-1/2"}),
        (4, [1, -2, 3, 5], "-0.3", SKEW | {"sigma": "10"}),
        (3, [1, 0, 2], "0.1", SKEW),  # exactly 0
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


def test_a_zero_by_symmetry_is_named_as_not_covered():
    made = certsep.certify_network("parity", NETWORK, **SIX)
    zero = {**made.quantities, "gap": certsep.Enclosure(Decimal(0), Decimal(0))}
    assert written(structs.replace(made, quantities=zero)).left == ["quantities.gap"]


def test_every_d_is_named_as_not_covered():
    assert written(certsep.certify("depth", "all", **SIX)).left == ["these claims about every d"]
