"""Each tail lemma's hypothesis changes its answer exactly where the lemma says."""

from fractions import Fraction

import pytest

from certsep.checker import tails
from tests.checker import oracle
from tests.checker.oracle import mp
from tests.checker.support import P, exact

HAIR = Fraction(1, 10**20)


def assert_least(holds, c):
    assert holds(exact(c) * (1 + HAIR))
    assert not holds(exact(c) * (1 - HAIR))


def assert_greatest(holds, c):
    assert holds(exact(c) * (1 - HAIR))
    assert not holds(exact(c) * (1 + HAIR))


def rate(d):
    return oracle.closed_form(d) * mp.sqrt(d) / oracle.kappa() ** d


@pytest.mark.parametrize("n", [2, 3, 17, 200])
def test_two_layer_rate(n):
    assert_least(lambda c: tails.two_layer_rate(n, c, P), max(rate(d) for d in range(n, n + 9)))


def test_two_layer_rate_needs_both_parities_and_the_polynomial(monkeypatch):
    """The true r_d decreases, so only a stand-in can break these hypotheses."""
    with monkeypatch.context() as patch:
        patch.setattr(tails, "closed_form", lambda d, precision: precision(d % 2))
        assert not tails.two_layer_rate(2, Fraction(2), P)
    monkeypatch.setattr(tails, "ratio_decreases", lambda n: False)
    assert not tails.two_layer_rate(2, Fraction(2), P)


def test_the_polynomial_changes_sign():
    assert [tails.ratio_decreases(n) for n in (0, 1, 2, 200)] == [False, True, True, True]


@pytest.mark.parametrize("n", [2, 3, 200])
def test_the_polynomial_is_the_ratio_of_rates(n, monkeypatch):
    expand, sides = tails.expand, []
    monkeypatch.setattr(tails, "expand", lambda *args: sides.append(expand(*args)) or sides[-1])
    tails.ratio_decreases(n)
    for y in range(8):
        larger, smaller = (sum(c * y**k for k, c in enumerate(side)) for side in sides)
        assert abs((rate(n + y + 2) / rate(n + y)) ** 2 * larger / smaller - 1) < 1e-50


@pytest.mark.parametrize("n", [2, 16, 200])
def test_three_layer_rate(n):
    sigma = oracle.parity_sigma(n)
    # L12 at a = 1/3, with b_k ≥ √(2/πd) and R(−z) ≤ φ(z₁)/z² for the smaller argument z₁.
    near, far = 1 / (6 * sigma), 7 / (6 * sigma)
    noise = n * sigma * mp.npdf(near) * (near**-2 + far**-2)
    c = mp.sqrt(n) * (mp.sqrt(2 / (mp.pi * n)) / 3 - noise) / (2 * mp.sqrt(10) / 3)
    assert_greatest(lambda c: tails.three_layer_rate(n, c, P(exact(sigma))), c)
    for d in (n, n + 1, 10 * n, 10**9):
        assert oracle.one_neuron(d, oracle.parity_sigma(d), mp.mpf(1) / 3) * d**1.5 > c


@pytest.mark.parametrize("n", [2, 16, 200])
def test_what_the_rates_imply(n):
    assert_least(lambda c: tails.three_layer_theorem(n, c), 1 / (513 * mp.sqrt(n)))
    assert_greatest(lambda c: tails.two_layer_theorem(n, c), mp.mpf(n**3))
    least = 2 * oracle.kappa() ** n * mp.sqrt(n)
    assert_least(lambda c: tails.separation(n, Fraction(2), c), least)


@pytest.mark.parametrize("n", [5, 18, 200])
def test_with_bias_rate(n):
    sigma, b = oracle.sine_sigma(n), mp.pi / (2 * mp.sqrt(n))
    k = mp.sqrt(n) / sigma
    size = -(1 / (sigma * b - 1j * k) ** 2).real - 18 / (5 * k**3)
    c = n * mp.log(n) * 2 / sigma * mp.npdf(sigma * b) * size / mp.hypot(1, b)
    assert_greatest(lambda c: tails.with_bias_rate(n, c, P(exact(sigma))), c)
    for d in (n, n + 1, 10 * n, 10**9):
        b = mp.pi / (2 * mp.sqrt(d))
        assert -oracle.sine_g(d, b) / mp.hypot(1, b) * d * mp.log(d) > c


@pytest.mark.parametrize("n", [2, 12, 60])
def test_mmd_rate(n):
    x = mp.mpf(n)
    c = mp.sqrt((mp.exp(-x) + mp.exp(-x / 2) + 2 ** (-(x - 1) / 2)) * mp.exp(x / 8)) / n
    assert_least(lambda c: tails.mmd_rate(n, c, P), c)
    assert oracle.features(n)["mmd"][1] < c * oracle.threshold("theorem2.mmd", n)
