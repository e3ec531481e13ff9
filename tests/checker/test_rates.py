"""Each rate has its lemma's constant, and bounds the true distance from N on."""

import pytest

from certsep.checker.claims import rates
from certsep.checker.objects import factor_of
from certsep.checker.obligations import Unproved
from certsep.checker.pairs.constants import kappa
from certsep.format.pairs import PAPER_FACTOR
from tests.checker import oracle, samples
from tests.checker.oracle import mp, real
from tests.checker.support import P, close, contains, ends, width


def two_layer(n):
    return max(oracle.closed_form(d) * mp.sqrt(d) / oracle.kappa() ** d for d in range(n, n + 9))


def three_layer(n):
    """L12 at a = 1/3, with b_k ≥ √(2/πd) and R(−z) ≤ φ(z₁)/z² for the smaller argument z₁."""
    sigma = oracle.parity_sigma(n)
    near, far = 1 / (6 * sigma), 7 / (6 * sigma)
    noise = n * sigma * mp.npdf(near) * (near**-2 + far**-2)
    return mp.sqrt(n) * (mp.sqrt(2 / (mp.pi * n)) / 3 - noise) / (2 * mp.sqrt(10) / 3)


def with_bias(n):
    sigma, b = oracle.sine_sigma(n), mp.pi / (2 * mp.sqrt(n))
    k = mp.sqrt(n) / sigma
    size = -(1 / (sigma * b - 1j * k) ** 2).real - 18 / (5 * k**3)
    return n * mp.log(n) * 2 / sigma * mp.npdf(sigma * b) * size / mp.hypot(1, b)


def mmd(n):
    x = mp.mpf(n)
    return mp.sqrt(mp.exp(-x) + mp.exp(-x / 2) + 2 ** (-(x - 1) / 2)) * 2 ** (x / 4)


def decay(n):
    return mp.root(oracle.sine_sigma(n) ** 2 / (2 * mp.e), 4)


def ceiling(n):
    return n * oracle.ceiling(n, two_layer(n) * oracle.kappa() ** n / n, is_relu=False)


def start(n):
    return rates.Start(n, P, factor_of(PAPER_FACTOR), kappa(P))


CONSTANTS = {13: ceiling, 21: two_layer, 22: three_layer, 24: with_bias, 25: mmd}
CONSTANTS[49] = lambda n: mp.mpf("1.17") / decay(n) ** 2
CONSTANTS[51] = lambda n: mp.mpf("0.84") / decay(n) ** 4
EVERY_RATE = [(*key, rate) for key, choices in rates.RATES.items() for rate in choices]


@pytest.mark.parametrize(("kind", "name", "side", "rate"), EVERY_RATE)
@pytest.mark.parametrize("n", [2, 3, 4, 18, 10**9])
def test_a_rate(kind, name, side, rate, n):
    if name == "ntk" and n < 4:
        with pytest.raises(Unproved, match="L51"):
            rate(start(n))
        return
    (lemma, *_), constant, shape, ratio, _ = rate(start(n))
    c, q = CONSTANTS[lemma](n), decay(n) if lemma in (49, 51) else 1
    for value, truth in ((constant, c), (P(1) * ratio, q)):
        assert contains(value, truth)
        assert width(value) < 1e-40 * abs(truth)
    for d in (d for d in (2, 3, 12, 100, 10**6, 10**9) if d >= n):
        certificate = (
            samples.depth(d, clip="0.3333333333333333")
            if kind == "depth"
            else samples.features(d, also=("ntk",) if name == "ntk" else None)
        )
        below, above = samples.truth(certificate)[name]
        bound = c * oracle.value_of(shape, d=mp.mpf(d)) * q**d
        assert bound <= below if side == "below" else above <= bound * (1 + mp.mpf(10) ** -99)


def test_the_rate_of_two_layers_needs_both_parities(monkeypatch):
    """The true r_d decreases, so only a stand-in can make the second one count."""
    monkeypatch.setattr(rates, "closed_form", lambda d, precision: precision(d % 2))
    value = rates.RATES["depth", "two_layer", "above"][0](start(2)).constant
    assert close(ends(value)[0], mp.sqrt(3) / oracle.kappa() ** 3)


@pytest.mark.parametrize("p", [-2, 0, 1])
@pytest.mark.parametrize("r", [-1, 0, 3])
@pytest.mark.parametrize("n", [2, 30])
def test_the_growth_of_a_term(p, r, n):
    slope = max(0, real(p) + max(0, real(r)) / mp.log(n)) / n
    for step, expected in ((-1e-20, True), (1e-20, False)):
        log_q = P(samples.moved(step - slope, 50, 1))
        assert rates.does_not_increase(P(p), P(r), log_q, n) is expected
    for d in (n, 2 * n, 10**9):
        assert (real(p) + real(r) / mp.log(d)) / d <= slope * (1 + mp.mpf(10) ** -99)
