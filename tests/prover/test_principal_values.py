"""An integral's certificate, against the definition and quadrature of the principal value."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import strategies

from . import oracles
from .oracles import has_digits, real

directions = st.integers(1, 3).flatmap(strategies.directions)
widths = st.fractions(Fraction(1, 2), 2, max_denominator=10)
slopes = st.fractions(-2, 2, max_denominator=4)


def transform(pair, theta, sigma, ell):
    """ψ, from the characteristic function of a normal distribution."""
    unit = np.array(theta) / math.hypot(*theta)
    if pair == "sine":
        return lambda t: sum(
            sign / 1j * np.exp(-(t * t + 2 * sign * t * ell * unit[0] + ell**2) / (2 * sigma**2))
            for sign in (1, -1)
        )
    centres = np.array(list(product([-1.5, -0.5, 0.5, 1.5], repeat=len(theta))))
    masses = 2 * np.sign(centres.prod(axis=1)) / len(centres)
    return lambda t: (
        np.exp(1j * t[..., None] * (centres @ unit) - (sigma * t[..., None]) ** 2 / 2) @ masses
    )


def principal_value(psi, b, power):
    """The midpoint rule, symmetric about 0, on Cauchy's formula for the derivative."""
    t, circle = (np.arange(-150, 150) + 0.5) / 6, np.exp(2j * math.pi * np.arange(32) / 32) / 2
    z = t[:, None] + circle
    derivative = math.factorial(power) * (psi(z) * np.exp(-1j * z * b) / circle**power).mean(axis=1)
    return (derivative / t).sum() / 6


def assert_inside_with_slack(enclosure, truth):
    lower, upper = real(enclosure.lower), real(enclosure.upper)
    assert lower + (upper - lower) / 1000 <= truth <= upper - (upper - lower) / 1000
    assert has_digits(enclosure, 30)


@pytest.mark.parametrize("pair", ["parity", "sine"])
@given(directions, strategies.biases(2), widths, widths, st.integers(1, 4), slopes)
def test_both_quantities(pair, theta, b, sigma, ell, power, c):
    scales = {"sigma": sigma} | ({"ell": ell} if pair == "sine" else {})
    certificate = certsep.certify_integral(
        pair, len(theta), theta, b, power=power, c_minus=c, **scales
    )
    assert certsep.verify(certificate).ok
    value, principal = (certificate.quantities[name] for name in ("value", "principal_value"))
    assert_inside_with_slack(value, getattr(oracles, pair)(theta, b, *scales.values(), power, c))
    direct = principal_value(transform(pair, theta, float(sigma), float(ell)), float(b), power)
    assert float(principal) * (1 if power % 2 else 1j) == pytest.approx(direct, rel=1e-9, abs=1e-10)
    assert has_digits(principal, 30)


@pytest.mark.parametrize(
    ("pair", "theta", "options"),
    [("parity", [1, 0, 2], {"b": 1}), ("sine", [0, 1], {"b": 1}), ("parity", [1, 2, 3], {})],
)
def test_an_exact_zero(pair, theta, options):
    certificate = certsep.certify_integral(pair, len(theta), theta, claims="value <= 0", **options)
    assert str(certificate.quantities["principal_value"]) == "[0, 0]"
    assert certsep.verify(certificate).ok


def test_a_value_too_small_for_a_file_is_still_enclosed():
    with pytest.warns(certsep.WorkLimitWarning):
        certificate = certsep.certify_integral("parity", 2, b=10**6)
    assert 0 in certificate.quantities["value"]
    assert certsep.verify(certificate).ok
