"""The public names, and how values look and convert."""

import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath
import msgspec
import numpy as np
import pytest
from flint import arb, ctx
from hypothesis import find, given
from hypothesis import strategies as st

import certsep
from certsep import strategies

from .prover.oracles import real


def test_every_public_name_exists_and_is_documented():
    page = (Path(__file__).parents[1] / "docs/python.md").read_text("utf-8")
    assert [name for name in certsep.__all__ if not re.search(rf"`{name}\b", page)] == []
    assert dir(certsep) == certsep.__all__
    assert all(getattr(certsep, name).__doc__ for name in certsep.__all__)
    assert not hasattr(certsep, "prove")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: certsep.certify("width", 3), "kind must be"),
        (lambda: certsep.certify("depth"), "needs a dimension"),
        (lambda: certsep.certify("kappa", 3), "does not depend on d"),
        (lambda: certsep.certify("features", 3, x0="1/8"), "x0 does not belong to features"),
        (lambda: certsep.certify("depth", True), "must be a number"),
        (lambda: certsep.certify_files([3], only="width"), "only must be"),
        (lambda: certsep.verify(3), "a certificate or a path"),
        (lambda: certsep.verify_files([3]), "a certificate or a path"),
        (lambda: certsep.table([]), "no certificate"),
        (lambda: certsep.summary("depth-3.json"), "expected a certificate"),
        (lambda: certsep.load(None), "must be a path"),
        (lambda: certsep.load("a\0"), "null character"),
        (lambda: certsep.certify("kappa").save(3), "must be a path"),
        (lambda: certsep.certify("kappa").save_in(None), "folder must be a path"),
        (lambda: certsep.certify_files(3, None), "out must be a path"),
        (lambda: certsep.Network.load(None), "must be a path"),
        (lambda: certsep.Network(np.ma.masked_equal([[1, 2]], 2), [0], w=[1]), "masked"),
        (lambda: certsep.paper_network(2)([0, 0], c_minus="leaky"), "c_minus must be a number"),
        (lambda: certsep.kappa().shortened(0), "digits must be at least 1"),
        (lambda: certsep.kappa().overlaps(1), "expected an Enclosure"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(certsep.InputError, match=cause):
        call()


def test_a_certificate_in_memory_is_held_to_the_format():
    certificate = certsep.certify("depth", 4)
    with pytest.raises(certsep.FormatError, match="digits"):
        certsep.verify(msgspec.structs.replace(certificate, digits=10**9))
    del certificate.quantities["sigma"]
    with pytest.raises(certsep.FormatError, match="sigma"):
        certsep.verify(certificate)


@given(strategies.certificates(digits=st.integers(1, 60)), st.integers(2, 300))
def test_conversions_lose_nothing_at_any_precision(certificate, bits):
    for enclosure in certificate.quantities.values():
        with ctx.workprec(bits), mpmath.workprec(bits):
            ball, (low, high) = certsep.to_arb(enclosure), certsep.to_mpmath(enclosure)
        lower, upper = real(enclosure.lower), real(enclosure.upper)
        assert 0 <= lower - low <= (upper - lower) / 10**6
        assert 0 <= high - upper <= (upper - lower) / 10**6
        assert mpmath.mpf(ball.rad()) <= (upper - lower) * 0.50001
        with ctx.workprec(1000):
            assert ball.contains(arb(str(enclosure.lower)))
            assert ball.contains(arb(str(enclosure.upper)))


def test_an_enclosure():
    enclosure = certsep.Enclosure(Decimal("0.3333"), Decimal("0.33334"))
    assert Fraction(1, 3) in enclosure
    assert Decimal("0.333341") not in enclosure
    assert (enclosure.digits, repr(enclosure)) == (3, "Enclosure[0.3333, 0.33334]")
    assert str(enclosure.shortened(2)) == "[0.33, 0.34]"
    assert len(repr(certsep.kappa(1000))) < 120
    assert "0.7698003589" in certsep.kappa()._repr_html_()


def test_a_certificate_shows_its_text_as_text():
    certificate = certsep.certify("features", 10**9)
    assert "mmd                     [8.43894634053e-656971225, " in repr(certificate)
    claim = msgspec.structs.replace(certificate.claims[0], statement="<script>\x1b[2J")
    edited = msgspec.structs.replace(certificate, claims=(claim,))
    assert "\x1b" not in repr(edited) + certsep.summary(edited)
    assert "&lt;script&gt;" in edited._repr_html_()


def test_strategies_reach_far_and_shrink():
    assert find(strategies.dimensions(), lambda d: d > 10**6) > 10**6
    assert find(strategies.dimensions(5, 9), lambda d: True) == 5
    assert find(strategies.directions(3), lambda theta: True) == [1, 1, 1]
    assert find(strategies.biases(), lambda b: True) == 0
    assert find(strategies.certificates("features"), lambda c: True).d == 2
