"""Assertions about the checker's outcomes and intervals."""

import os
from decimal import Decimal
from fractions import Fraction

import pytest

from certsep.checker import check
from certsep.checker.arithmetic.interval import Precision
from certsep.format.reading import parse
from tests.checker.oracle import mp, real

P = Precision(60)
deep_only = pytest.mark.skipif(
    os.environ.get("HYPOTHESIS_PROFILE") != "deep", reason="needs HYPOTHESIS_PROFILE=deep"
)


def verify(certificate):
    """Check the certificate as read from its file, so that it is known to be well formed."""
    return check(parse(certificate.to_json().encode()))


def assert_ok(certificate):
    outcome = verify(certificate)
    assert outcome.problems == ()
    assert outcome.accepted
    assert outcome.ok


def assert_rejected(certificate, words):
    outcome = verify(certificate)
    assert (outcome.accepted, outcome.ok, outcome.findings) == (False, False, ())
    assert words in outcome.problems[0]


def exact(number):
    """An mpmath number as a fraction."""
    mantissa, exponent = number.man_exp
    return Fraction(int(abs(mantissa))) * Fraction(2) ** int(exponent) * int(mp.sign(number))


def ends(interval):
    if isinstance(interval.lo, Decimal):
        return real(interval.lo), real(interval.hi)
    pairs = (end.as_mantissa_exp() for end in (interval.lo, interval.hi))
    return tuple(mp.ldexp(int(mantissa), int(exponent)) for mantissa, exponent in pairs)


def width(interval):
    lo, hi = ends(interval)
    return hi - lo


def contains(interval, value):
    lo, hi = ends(interval)
    return lo <= real(value) <= hi


def close(value, expected):
    return abs(value - expected) <= 1e-20 * abs(expected)


def assert_accepted(certificate):
    outcome = verify(certificate)
    assert outcome.accepted, outcome.problems
    return outcome
